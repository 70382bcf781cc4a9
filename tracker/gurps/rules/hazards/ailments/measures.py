"""How the amount of an exposure, and the victim's own nature, change an ailment's form. All of it is pure."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.stages import Refine
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, effective_dr
from tracker.gurps.core.vitals import encumbrance
from tracker.gurps.model.durations import DAY, HOUR
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.rules.hazards.ailments.form import Ailment, parse_resistance
from tracker.gurps.rules.hazards.ailments.state import Course, catalog, intakes, running_courses
from tracker.gurps.rules.hazards.ailments.weather import minutes_between_chills, warmth, wind_of, wrapping_of
from tracker.gurps.rules.hazards.gravity import native


class Tuned(NamedTuple):
    ailment: Ailment
    modifiers: tuple[Modifier, ...] = ()
    strength: int = 1
    """Multiplies damage."""
    pace: Fraction = Fraction(1)
    """Multiplies the delay and the cycle."""
    spared: str = ""
    """Why it does nothing."""


class Case(NamedTuple):
    fight: Fight
    who: Id
    ailment: Ailment
    amount: float

    @property
    def features(self) -> FeatureSet:
        return self.fight.features(self.who)

    def times_native(self, procedure: Literal["home gravity", "native pressure"], least: float = 0) -> float:
        return self.amount / max(least, native(self.fight, self.who, procedure))


class Measure(Struct, frozen=True):
    tune: Callable[[Case], Tuned] | None = None
    label: str = ""
    """What the amount counts; empty if there is none to give."""
    usual: float = 1
    accumulates: bool = False
    signed: bool = False


SLEEP_INTERVAL: Refine[Id, int] = Refine("the seconds awake that cost each FP after the first")

RADIATION_EFFECTS = (
    (10, 0, "--AB"),
    (20, 0, "-ABC"),
    (40, 0, "ABCD"),
    (80, -1, "ABCD"),
    (160, -3, "ABCD"),
    (800, -4, "ABCD"),
    (4000, -5, "CDEE"),
    (math.inf, -5, "DEEE"),
)
"""Up to a dose: the HT modifier, and the result from critical success to critical failure (B436)."""
_BLOOD = "then Blood syndrome{at} after HT hours"
_SYNDROMES = {
    "-": "ends",
    "A": "then Radiation burns{at} after HT hours",
    "B": _BLOOD,
    "C": _BLOOD + ", then Gut syndrome{at} after 1d x 84 hours",
    "D": _BLOOD + ", then Terminal sickness{at} after 1d x 12 hours",
    "E": "then Brain syndrome{at} after 1 hour",
}
AIR_BANDS = ((0.01, "Vacuum"), (0.5, "Very thin air"), (0.8, "Thin air"), (1.2, ""), (math.inf, "Dense air"))
"""Up to a multiple of native pressure (B429-430)."""


def _doses(case: Case, total: float = 0) -> Tuned:
    """Each doubling halves the times, doubles the damage and gives −2 (B438)."""
    doublings = min(10, int(math.log2(max(1, total or case.amount))))
    modifier = Modifier(f"{total or case.amount:g} doses", -2 * doublings, "B438")
    return Tuned(case.ailment, (modifier,), 2**doublings, Fraction(1, 2**doublings))


def _depressant(case: Case) -> Tuned:
    """Any drink counts as a dose, and with two doses a critical failure is an overdose (B441)."""
    fight, who, ailment, _ = case
    total = sum(each.amount for each in intakes(fight, who, "depressant", DAY)) + bool(
        intakes(fight, who, "drinks", DAY)
    )
    if total < 2 or not ailment.resistance:
        return _doses(case)
    overdose = f"unconscious for margin hours, then Overdose at {parse_resistance(ailment.resistance)[1]:+}"
    return _doses(case, total)._replace(ailment=ailment.__replace__(critical_failure=overdose))


def _stimulant(case: Case) -> Tuned:
    earlier = len(intakes(case.fight, case.who, "stimulant", DAY)) - 1
    strain = f", then Strain on the heart at {-min(99, earlier)}" if earlier > 0 else ""
    return Tuned(case.ailment.__replace__(onset=case.ailment.onset + strain))


def _drinks(case: Case) -> Tuned:
    sheet = case.fight[case.who].sheet
    if case.amount <= sheet.st / 4:
        return Tuned(case.ailment, spared=f"that is no more than ST/4 drinks, {sheet.st / 4:g}")
    over = Modifier("Drinks over ST/4", -int(case.amount - sheet.st // 4), "B440")
    return Tuned(case.ailment, (over, *case.features.modifiers("drink")))


def _sobering(case: Case) -> Tuned:
    drinks = sum(each.amount for each in intakes(case.fight, case.who, "drinks"))
    wait = f"{min(999_999, max(30, round(30 * drinks)))} minutes"
    return Tuned(case.ailment.__replace__(delay=wait, cycle=wait))


def _tolerance(case: Case) -> int:
    """Each level adds HT degrees to the comfort zone, taken as half at either end (B93)."""
    return case.features.level("comfort zone") * case.fight[case.who].sheet.ht // 2


def _cold(case: Case) -> Tuned:
    fight, who, ailment, degrees = case
    felt = degrees - wind_of(fight).chill
    if felt >= (limit := 35 - _tolerance(case)):
        return Tuned(ailment, spared=f"it is not below {limit}°F")
    bitter = Modifier(f"{felt:g}°F{' with wind chill' * (felt != degrees)}", -int(max(0, -felt) // 10), "B430")
    return Tuned(ailment, (bitter, *warmth(fight, who)), pace=Fraction(minutes_between_chills(fight), 30))


def _icy_water(case: Case) -> Tuned:
    if wrapping_of(case.fight, case.who).garb != "dry suit":
        return Tuned(case.ailment)
    return Tuned(catalog(case.fight)["cold"].__replace__(name=case.ailment.name))


def _heat(case: Case) -> Tuned:
    if case.amount <= (limit := 80 + _tolerance(case)):
        return Tuned(case.ailment, spared=f"it is not above {limit}°F")
    load = Modifier("Encumbrance", -encumbrance(case.fight, case.who), "B434")
    heat = Modifier(f"{case.amount:g}°F", -int((case.amount - limit) // 10), "B434")
    return Tuned(case.ailment.__replace__(exertion=(case.amount > 90) + (case.amount > 120)), (load, heat))


def _insulation(case: Case) -> Tuned:
    dr = effective_dr(case.fight, Blow(case.who, Damage(kind="burn"), 0, tags=frozenset({"large area"})))
    return Tuned(case.ailment.__replace__(delay=f"{min(999_999, max(1, 3 * dr))} seconds"))


def _thirst(case: Case) -> Tuned:
    """Heat makes it worse (B434)."""
    courses = [each for each in running_courses(case.fight, case.who) if each.ailment.measure == "heat"]
    extra = max((tuned(case.fight, case.who, each).ailment.exertion for each in courses), default=0)
    return Tuned(case.ailment.__replace__(failure=f"{case.ailment.failure}, {extra} fp"))


def _sleep(case: Case) -> Tuned:
    if case.features.has("no sleep"):
        return Tuned(case.ailment, spared="they do not sleep")
    day, cycle = round(60 * (16 - 2 * max(0, 8 - case.amount))), SLEEP_INTERVAL(case.fight, case.who, 4 * HOUR)
    return Tuned(case.ailment.__replace__(delay=f"{day} minutes", cycle=f"{cycle} seconds"))


def _air(case: Case) -> Tuned:
    ratio = round(case.times_native("native pressure"), 6)
    band = next(name for most, name in AIR_BANDS if ratio <= most)
    if not band:
        return Tuned(case.ailment, spared="that is close to their native pressure")
    return Tuned(case.ailment.__replace__(onset=f"then {band}" + ", then Crushing pressure" * (ratio > 10)))


def _vacuum(case: Case) -> Tuned:
    return Tuned(case.ailment, spared="of Vacuum Support" * case.features.has("vacuum support"))


def _pressure(case: Case) -> Tuned:
    sheet, support = case.fight[case.who].sheet, case.features.level("pressure support")
    times = case.times_native("native pressure") / (100 if support == 2 else 10)
    if support > 2 or times <= 1:
        return Tuned(case.ailment, spared="they can bear that pressure")
    return Tuned(case.ailment, (Modifier(f"{case.amount:g} atm", -int(times), "B435"),), max(1, sheet.sm))


def _bends(case: Case) -> Tuned:
    return Tuned(case.ailment, spared="of Pressure Support" * (case.features.level("pressure support") > 1))


def _acceleration(case: Case) -> Tuned:
    times = case.times_native("home gravity", least=0.1) / 2.5
    if times < 1:
        return Tuned(case.ailment, spared="that is under 2.5 times their home gravity")
    return Tuned(case.ailment, (Modifier(f"{case.amount:g} G", -2 * int(math.log2(times)), "B434"),))


def _free_fall(case: Case) -> Tuned:
    if not case.features.has("space sickness"):
        return Tuned(case.ailment)
    never_adapts = case.ailment.__replace__(failure="nauseated, rolls stop")
    return Tuned(never_adapts, (Modifier("Space Sickness", -4, "B434"),))


def _sea(case: Case) -> Tuned:
    if case.features.has("motion sickness"):
        return Tuned(case.ailment.__replace__(critical_success=""))
    return Tuned(case.ailment.__replace__(clear_by=5), (Modifier("No Motion Sickness", 5, "B436"),))


def accumulated_rads(fight: Fight, who: Id) -> float:
    """From its thirtieth day each dose fades by 10 a day, down to a tenth (B435)."""
    now = fight.encounter.clock
    doses = [(_absorbed(fight, who, each.amount, each.since), each.since) for each in intakes(fight, who, "rads")]
    return sum(max(rads / 10, rads - 10 * max(0, (now - since) // DAY - 30)) for rads, since in doses)


def _absorbed(fight: Fight, who: Id, rads: float, second: int) -> float:
    """A drug taken one to three hours before halves it (B436)."""
    is_drugged = any(HOUR <= second - each.since <= 3 * HOUR for each in intakes(fight, who, "rad drug"))
    return rads / 2 if is_drugged else rads


def _rads(case: Case) -> Tuned:
    fight, who, ailment, amount = case
    amount = _absorbed(fight, who, amount, fight.encounter.clock)
    dose = accumulated_rads(fight, who) / max(1, case.features.level("radiation tolerance"))
    if case.features.has("machine"):
        if dose < 100 or not case.features.has("electrical"):
            return Tuned(ailment, spared="the machine can bear it")
        broken = ailment.__replace__(resistance="HT+4", failure="unconscious, rolls stop", critical_failure="dead")
        return Tuned(broken, (Modifier(f"{dose:g} rads", -int(dose // 100), "B436"),))
    if dose < 1:
        return Tuned(ailment, spared="the dose is under 1 rad so far")
    _, modifier, letters = next(row for row in RADIATION_EFFECTS if dose <= row[0])
    best, good, bad, worst = (_SYNDROMES[letter].format(at=f" at {modifier:+}") for letter in letters)
    blinding = "blinded for 1d months" if amount < 500 else "trait Blindness for good, trait Sterile for good"
    scars = blinding if amount >= 200 else ""
    row = ailment.__replace__(onset=scars, critical_success=best, success=good, failure=bad, critical_failure=worst)
    return Tuned(row, (Modifier(f"{dose:g} rads in all", modifier, "B436"),))


MEASURES = {
    "doses": Measure(_doses, "Doses"),
    "depressant": Measure(_depressant, "Doses", accumulates=True),
    "stimulant": Measure(_stimulant, accumulates=True),
    "drinks": Measure(_drinks, "Drinks this hour", 4, accumulates=True),
    "sobering": Measure(_sobering),
    "cold": Measure(_cold, "Degrees F", 20, signed=True),
    "icy water": Measure(_icy_water),
    "rad drug": Measure(accumulates=True),
    "rad cure": Measure(accumulates=True),
    "heat": Measure(_heat, "Degrees F", 85),
    "insulation": Measure(_insulation),
    "thirst": Measure(_thirst),
    "sleep": Measure(_sleep, "Hours slept", 8),
    "air": Measure(_air, "Atmospheres", 0.7),
    "vacuum": Measure(_vacuum),
    "pressure": Measure(_pressure, "Atmospheres", 15),
    "bends": Measure(_bends),
    "acceleration": Measure(_acceleration, "Gs", 5),
    "free fall": Measure(_free_fall),
    "sea": Measure(_sea),
    "rads": Measure(_rads, "Rads", 50, accumulates=True),
}


def tuned(fight: Fight, who: Id, course: Course) -> Tuned:
    measure = MEASURES.get(course.ailment.measure)
    if measure is None or measure.tune is None:
        return Tuned(course.ailment)
    return measure.tune(Case(fight, who, course.ailment, measure.usual if course.amount is None else course.amount))
