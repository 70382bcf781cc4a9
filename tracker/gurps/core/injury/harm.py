"""From basic damage to injury (B378-379, B398-399, B420-421). All of it is pure."""

import re
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners, joined
from tracker.engine.memo import kept, per_state
from tracker.engine.stages import Refine
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.features import Against
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.riders import NO_RIDERS
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import EXTREMITIES, LIMBS, Location
from tracker.gurps.model.sheet.damage import DIRECT, IGNORES_DR, PIERCING, Damage
from tracker.gurps.model.sheet.damage_threats import threats_of
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import worn_armor
from tracker.gurps.model.threats import NO_THREATS, Threats, essence, threats_in, widened

_ONE = Fraction(1)
_ELECTRIC = re.compile(r"electr|lightning|taser|stun gun|cattle prod", re.I)
_DIVISOR_STEPS = (100, 10, 5, 3, 2, 1)
_WOUNDING = {
    "pi-": Fraction(1, 2),
    "cut": Fraction(3, 2),
    "pi+": Fraction(3, 2),
    "imp": Fraction(2),
    "pi++": Fraction(2),
}


def is_electric(damage: Damage, source: str) -> bool:
    """By its element, or by what the weapon or its damage is called."""
    return damage.kind in ("burn", "aff") and bool(_ELECTRIC.search(f"{source} {damage.text} {damage.riders.element}"))


class Blow(Struct, frozen=True, dict=True):
    """Basic damage on its way to a victim."""

    victim: Id
    damage: Damage
    """Its type, divisor and flags. The dice have been rolled."""
    basic: int
    location: str = "torso"
    attacker: Id | None = None
    source: str = ""
    ranged: bool = False
    from_behind: bool = False
    generated: bool = False
    """The program rolled it."""
    tags: frozenset[HitTag] = frozenset()
    remarks: tuple[str, ...] = ()
    """What changed the basic damage, for the log."""
    follow_ups: tuple[Damage, ...] = ()
    linked: tuple[Damage, ...] = ()
    rolled_for: int = 1
    cover_dr: int = 0
    mass: int = 1
    """What pellets that strike as one multiply DR by."""
    bare_part: str = ""
    """The attacker's own location, in an unarmed blow."""
    nature: Threats = NO_THREATS
    """What it is besides what its damage shows: a spell's is magic."""
    counts_as: tuple[str, ...] = ()
    """What the GM says it is, of the things that a bane or a vulnerability names."""

    @kept
    def owners(self) -> Owners:
        damage = self.damage
        is_special = self.follow_ups or self.linked or damage.text or damage.resist is not None or damage.kind == "aff"
        is_special = is_special or damage.riders != NO_RIDERS
        more = bool(is_special) and "special damage", self.generated and "rolled by the program"
        return joined(self.tags, damage.kind, *damage.flags, *more)

    @property
    def description(self) -> str:
        """What Limited DR and Vulnerability look through for a word such as "fire"."""
        return f"{self.source} {self.damage.text} {' '.join((*self.tags, *self.counts_as))}".lower()

    @cached_property
    def threats(self) -> Threats:
        materials = threats_in(" ".join(sorted(tag for tag in self.tags if tag.endswith(" weapon"))))
        return threats_of(self.damage, self.source) | widened(self.nature | materials)

    def is_named_by(self, feature: Against) -> bool:
        if feature.covers(self.threats) or any(each in self.counts_as for each in feature.unseen):
            return True
        return any(essence(each).removesuffix("s") in self.source.lower() for each in feature.named)

    @property
    def is_area(self) -> bool:
        return "area" in self.tags or "ex" in self.damage.flags


class Layer(NamedTuple):
    dr: int
    armor: Armor


class Harm(Struct, frozen=True):
    """What a blow does."""

    location: Location
    dr: int = 0
    penetrating: int = 0
    multiplier: Fraction = _ONE
    uncapped: int = 0
    injury: int = 0
    cripples: bool = False
    destroys: bool = False
    major: bool = False
    remarks: tuple[str, ...] = ()


LAYERS: Refine[Blow, list[Layer]] = Refine("the armor in the way, from the outside in")
EFFECTIVE_DR: Refine[Blow, int] = Refine("DR, after the divisor")
WOUNDING: Refine[Blow, Fraction] = Refine("the wounding multiplier")
INJURY: Refine[Blow, Harm] = Refine("the injury, before crippling caps it")
CRIPPLING_THRESHOLD: Refine[Blow, Fraction | None] = Refine("the injury that a part can take without being crippled")
HARM: Refine[Blow, Harm] = Refine("the whole result")


def at_least(rolled: int, damage: Damage) -> int:
    """A damage roll is at least 0 if crushing, and otherwise 1 (B378)."""
    return max(rolled, 0 if damage.kind in ("cr", DIRECT) or not damage.dice.count else 1)


def is_tight_beam(damage: Damage, ranged: bool) -> bool:
    return ranged and damage.kind == "burn" and "ex" not in damage.flags


def location_of(fight: Fight, blow: Blow) -> Location:
    """Fatigue damage and large-area injury ignore hit location (B398, B400)."""
    body = fight[blow.victim].sheet.body
    is_all_over = blow.damage.kind in ("fat", DIRECT) or "large area" in blow.tags
    return body.torso if is_all_over else body.location(blow.location)


def layers_against(fight: Fight, blow: Blow) -> list[Layer]:
    """From the outside in, before any divisor."""
    return _averaged(fight, blow) if "large area" in blow.tags else _layers_at(fight, blow)


def _averaged(fight: Fight, blow: Blow) -> list[Layer]:
    """The torso's layers, thinned to the mean of its DR and the weakest exposed, rounded up (B400)."""
    body, tags = fight[blow.victim].sheet.body, blow.tags - {"large area"}
    masked = ("vitals", "face", "eye") if blow.from_behind else ("vitals",)
    exposed = {
        location.name: _layers_at(fight, blow.__replace__(location=location.name, tags=tags))
        for location in body.locations
        if location.kind not in masked or location == body.torso
    }
    totals = {name: sum(layer.dr for layer in layers) for name, layers in exposed.items()}
    excess, thinned = (totals[body.torso.name] - min(totals.values())) // 2, []
    for layer in exposed[body.torso.name]:
        thinned.append(layer._replace(dr=max(0, layer.dr - excess)))
        excess = max(0, excess - layer.dr)
    return thinned


def _layers_at(fight: Fight, blow: Blow) -> list[Layer]:
    location, kind = location_of(fight, blow), blow.damage.kind
    layers = [
        Layer(armor.dr_against(kind, blow.description) if armor.against else armor.dr, armor)
        for armor in worn_armor(fight[blow.victim])
        if armor.protects(location) and armor.side in ("", "back" if blow.from_behind else "front")
        if not (location.kind == "eye" and armor.spares_eyes)
    ]
    if location.dr and kind != "tox":
        layers.append(Layer(location.dr, Armor(location.dr, location.name, natural=True)))
    return LAYERS(fight, blow, layers)


def divided(dr: int, divisor: float) -> int:
    """Round down; against a fractional divisor, bare skin is DR 1 (B378-379)."""
    if divisor == IGNORES_DR:
        return 0
    return max(dr if divisor == 1 else int(dr / Fraction(divisor).limit_denominator(100)), divisor < 1)


def hardened(divisor: float, levels: int) -> float:
    """Each level of Hardened takes a divisor one step down (B47)."""
    for _ in range(min(levels, len(_DIVISOR_STEPS))):
        divisor = next((step for step in _DIVISOR_STEPS if divisor == IGNORES_DR or step < divisor), divisor)
    return divisor


def dr_of(layers: list[Layer], divisor: float) -> int:
    """What some layers stop together, each against the divisor that its hardening leaves."""
    if divisor == 1:
        return sum([layer.dr for layer in layers])
    if 0 < divisor < 1:
        return divided(sum(layer.dr for layer in layers), divisor)
    shares = [(layer.dr, hardened(divisor, layer.armor.hardened)) for layer in layers]
    return int(sum(dr / Fraction(own).limit_denominator(100) for dr, own in shares if own != IGNORES_DR))


def effective_dr(fight: Fight, blow: Blow) -> int:
    if "internal" in blow.tags:
        return 0
    return EFFECTIVE_DR(fight, blow, dr_of(layers_against(fight, blow), blow.damage.divisor))


def usual_wounding(kind: str) -> Fraction:
    return _WOUNDING.get(kind, _ONE)


def wounding_at(blow: Blow, part: str) -> Fraction:
    """A location's multiplier replaces that of the damage type."""
    kind = blow.damage.kind
    if part in ("skull", "eye") and kind != "tox":
        return Fraction(4)
    if part == "vitals" and (kind == "imp" or kind in PIERCING):
        return Fraction(3)
    if (part == "vitals" and is_tight_beam(blow.damage, blow.ranged)) or (part, kind) == ("neck", "cut"):
        return Fraction(2)
    if (part, kind) in (("neck", "cr"), ("neck", "cor"), ("face", "cor")):
        return Fraction(3, 2)
    if kind in ("imp", "pi+", "pi++") and part in LIMBS | EXTREMITIES:
        return _ONE
    return usual_wounding(kind)


def crippling_threshold(fight: Fight, blow: Blow, location: Location) -> Fraction | None:
    sheet = fight[blow.victim].sheet
    hp, alike = max_hp(sheet), max(2, len(sheet.body.of_kind(location.kind)))
    if location.kind in LIMBS:
        return Fraction(hp, alike)
    if location.kind in EXTREMITIES:
        return Fraction(2 * hp, 3 * alike)
    return Fraction(hp, 10) if location.kind == "eye" and blow.damage.kind != "tox" else None


@per_state
def assess(fight: Fight, blow: Blow) -> Harm:
    location = location_of(fight, blow)
    dr = effective_dr(fight, blow)
    penetrating = max(0, blow.basic - dr)
    multiplier = WOUNDING(fight, blow, wounding_at(blow, location.kind))
    injury = max(1, penetrating * multiplier.numerator // multiplier.denominator) if penetrating else 0
    harm = INJURY(fight, blow, Harm(location, dr, penetrating, multiplier, injury, injury))
    if "nw" in blow.damage.flags:
        harm = harm.__replace__(multiplier=_ONE, injury=0, remarks=("it does not wound",))
    injury = harm.injury
    threshold = CRIPPLING_THRESHOLD(fight, blow, crippling_threshold(fight, blow, location))
    if threshold is not None and injury > threshold:
        needed = int(threshold) + 1
        lost = injury if location.kind == "eye" or "fall" in blow.tags else needed
        harm = harm.__replace__(injury=lost, cripples=True, destroys=injury >= 2 * needed)
    is_major = harm.cripples or 2 * harm.injury > max_hp(fight[blow.victim].sheet)
    return HARM(fight, blow, harm.__replace__(uncapped=injury, major=is_major and blow.damage.kind != "fat"))


def explanation(blow: Blow, harm: Harm) -> str:
    """ "9 cut − DR 2 = 7, ×2 = 14 injury, neck"."""
    damage = blow.damage
    divisor = "" if damage.divisor == 1 else "(∞)" if damage.divisor == IGNORES_DR else f"({damage.divisor:g})"
    text = f"{blow.basic}{divisor} {damage.kind}" + "".join(f" ({remark})" for remark in blow.remarks)
    if "large area" in blow.tags:
        text += " over a large area"
    if harm.dr:
        text += f" − DR {harm.dr} = {harm.penetrating}"
    if harm.multiplier != 1 and harm.penetrating:
        times = f"{float(harm.multiplier):g}" if harm.multiplier.denominator <= 2 else harm.multiplier
        text += f", ×{times}"
    text += f": {harm.injury or 'no'} {'fatigue' if damage.kind == 'fat' else 'injury'}, {harm.location.name}"
    capped = [f"{harm.uncapped - harm.injury} more is lost"] if harm.cripples and harm.uncapped > harm.injury else []
    return "; ".join((text, *capped, *harm.remarks))
