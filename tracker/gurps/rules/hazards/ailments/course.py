"""An ailment runs its course on the clock: onset, delay, and a check each cycle (B437-438, B442-443)."""

from fractions import Fraction
from typing import Any

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import folded
from tracker.engine.triggers import on_lapse, on_onset
from tracker.gurps.catalogue.named_effects import NamedEffect, describe, pin
from tracker.gurps.core.clock import again_in
from tracker.gurps.core.conditions import afflict, has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.crippling import cripple
from tracker.gurps.core.injury.fatigue import lose_fp, regain_fp
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.rolls.success import Outcome, best_target, margin_of, success_roll
from tracker.gurps.core.vitals import is_crippled
from tracker.gurps.model.durations import DAY, HOUR, duration_text
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.features import IMMUNE, RollBonus
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.threats import Threat, Threats, widened
from tracker.gurps.rules.checks.hazard_rolls import roll_number
from tracker.gurps.rules.hazards.ailments.borrowed_traits import lend_trait
from tracker.gurps.rules.hazards.ailments.clauses import Clause, Time, dice_of, parse_cycles, parse_results, parse_time
from tracker.gurps.rules.hazards.ailments.drink import drunker, forget_drinks, soberer, stage_of
from tracker.gurps.rules.hazards.ailments.form import Ailment, parse_resistance
from tracker.gurps.rules.hazards.ailments.measures import MEASURES, tuned
from tracker.gurps.rules.hazards.ailments.state import Course, Intake, catalog, course_of, intakes, keep
from tracker.gurps.rules.hazards.ailments.symptoms import MORTAL, end_course, hold_on, show_symptoms
from tracker.gurps.rules.wounds.delivery import obstacle

_THREATS: dict[str, Threat] = {"poison": "poison", "drug": "poison", "disease": "disease"}
_BY_FORM: dict[str, Threat] = {"vision": "vision", "blood": "blood agent", "cold": "cold", "heat": "fire"}
_OF_THE_LIVING = ("drinks", "air", "bends", "sea", "free fall")
"""The measures of what is a metabolic hazard, though no poison or disease (B81)."""
_LONGEST_CHAIN = 4
"""Of ailments that start one another with no time between."""


def _threats(ailment: Ailment) -> Threats:
    found = [_THREATS[ailment.sort]] if ailment.sort in _THREATS else []
    if ailment.measure in _OF_THE_LIVING:
        found.append("metabolic hazard")
    found += [_BY_FORM[each] for each in (ailment.delivery, ailment.measure) if each in _BY_FORM]
    return widened(found)


def _naming(features: FeatureSet, ailment: Ailment) -> int:
    """The bonus against this one ailment, or this way of taking poison: Resistant to Arsenic, or to Ingested Poison."""
    names = {folded(ailment.name), *["ingested poison"] * (ailment.delivery == "digestive")}
    unticked = (each for each in features.situational if each[0].situation not in features.ticked)
    return sum(each.at(by.level) for each, by in unticked if type(each) is RollBonus and folded(each.hazard) in names)


def _why_spared(fight: Fight, who: Id, course: Course, is_delivered: bool) -> str:
    ailment, sheet = course.ailment, fight[who].sheet
    features = fight.features(who)
    is_immune = features.immunity(_threats(ailment)) or _naming(features, ailment) >= IMMUNE
    if is_immune or intakes(fight, who, f"immune to {ailment.name}"):
        return "they are immune"
    if not max_fp(sheet) and ailment.sort in ("exposure", "privation") and ailment.failure.endswith(" fp"):
        return "they do not tire"
    if is_delivered:
        return tuned(fight, who, course).spared
    riders = (
        Riders() if ailment.delivery == "digestive" or ailment.delivery == "follow-up" else Riders(ailment.delivery)
    )
    cloud = Blow(who, Damage(kind="tox", riders=riders), 0, tags=frozenset({"area"}))
    is_shielded = ailment.delivery == "vision" and fight.features(who).has("protected eyes", "sealed")
    return "their eyes are protected" * is_shielded or obstacle(fight, cloud) or tuned(fight, who, course).spared


def _edit(fight: Fight, who: Id, number: int, **changes: Any) -> None:
    if course := course_of(fight, who, number):
        keep(fight, who, course.__replace__(**changes))


def _running(fight: Fight, who: Id, number: int) -> Course | None:
    course = course_of(fight, who, number)
    return course if course and not course.over and not has(fight, who, "dead") else None


async def expose(
    fight: Fight, who: Id, ailment: Ailment, amount: float | None = None, modifier: int = 0, is_delivered: bool = False
) -> None:
    """Unless it `is_delivered` already, as by a wound, it comes as a cloud or spray that gear may keep out."""
    if has(fight, who, "dead"):
        return
    measure = MEASURES.get(ailment.measure)
    if ailment.measure == "drinks":
        await _keep_drinking(fight, who)
    if measure and measure.accumulates:
        fight.add_effect(
            who, Intake(ailment.measure, measure.usual if amount is None else amount, fight.encounter.clock)
        )
    how_much = f" ({measure.label.lower()}: {amount:g})" if measure and measure.label and amount is not None else ""
    fight.log_gm(f"{fight[who].name}: {ailment.name}{how_much}.", ailment.page, "warning")
    await _start(fight, who, Course(0, ailment, ailment.name, amount, modifier), is_delivered=is_delivered)


async def _keep_drinking(fight: Fight, who: Id) -> None:
    """Nobody sobers up while drinking, and one who is sober starts a fresh count."""
    for course in fight[who].status.all(Course):
        if course.ailment.name in ("Sobering up", "Hangover"):
            await end_course(fight, who, course.number)
    if not stage_of(fight, who):
        forget_drinks(fight, who, older_than=2 * HOUR)


async def _after_drinking(fight: Fight, who: Id, course: Course) -> None:
    if stage := stage_of(fight, who):
        hangover = -2 * (min(stage, 3) - 1)
        await _apply_result(fight, who, course, f"then Sobering up, then Hangover at {hangover:+}", None, 0)


async def _start(
    fight: Fight, who: Id, course: Course, wait: int = 0, depth: int = 0, is_delivered: bool = False
) -> None:
    """Doses of poison stack. Anything else takes over from a course of its own name, with what that has cost."""
    ailment, others = course.ailment, fight[who].status.all(Course)
    course = course.__replace__(number=1 + max((each.number for each in others), default=0))
    is_spared = _why_spared(fight, who, course, is_delivered)
    stacks = ailment.sort in ("poison", "drug") and bool(ailment.cycles)
    for other in others:
        if other.ailment.name == ailment.name and not stacks and not wait:
            await end_course(fight, who, other.number)
            if not is_spared:
                _edit(fight, who, other.number, injury=0, fatigue=0)
                await show_symptoms(fight, who, other.number)
                course = course.__replace__(injury=course.injury + other.injury, fatigue=course.fatigue + other.fatigue)
    if is_spared:
        because = "because" if is_spared.startswith("of ") else "since"
        fight.log_gm(f"{ailment.name} has no effect on {fight[who].name}, {because} {is_spared}.", ailment.page, "good")
        if ailment.measure == "drinks":
            await _after_drinking(fight, who, course)
    elif wait:
        keep(fight, who, course.__replace__(waiting=True, until=fight.for_seconds(wait)))
    else:
        keep(fight, who, course)
        await _set_in(fight, who, course.number, depth)


async def _set_in(fight: Fight, who: Id, number: int, depth: int = 0) -> None:
    course = _running(fight, who, number)
    if course is None:
        return
    tuning, sheet = tuned(fight, who, course), fight[who].sheet
    ailment, dice = tuning.ailment, parse_cycles(course.ailment.cycles)
    title = f"{ailment.name}: how many cycles?"
    cycles = None if dice is None else max(1, await roll_number(fight, "cycles", title, ailment.page, dice))
    keep(fight, who, course.__replace__(waiting=False, cycles=cycles, until=None))
    if ailment.sort == "disease" and not await _catches(fight, who, number):
        return
    verbs = await _apply_result(fight, who, course, ailment.onset, None, depth)
    if "rolls stop" in verbs or _running(fight, who, number) is None:
        return
    pace = tuning.pace * (Fraction(2) ** max(-20, min(20, sheet.sm)) if ailment.sort == "poison" else 1)
    if delay := await _seconds(fight, who, ailment, parse_time(ailment.delay), 0, pace) if ailment.delay else 0:
        _edit(fight, who, number, until=fight.for_seconds(delay))
        fight.log_gm(f"{ailment.name} takes effect in {duration_text(delay)}.", ailment.page)
    else:
        await _checks(fight, who, number, depth)


async def _catches(fight: Fight, who: Id, number: int) -> bool:
    """The GM rolls in secret, and a 3 or 4 is immunity for life (B443)."""
    course = _running(fight, who, number)
    if course is None or not course.ailment.resistance:
        return course is not None
    roll = await _resist(fight, who, number, secret=True)
    if roll and not roll.succeeded:
        _edit(fight, who, number, modifier=0)
        return True
    is_immune = bool(roll and roll.total and roll.total <= 4)
    if is_immune:
        fight.add_effect(who, Intake(f"immune to {course.ailment.name}", 1, fight.encounter.clock))
    fight.log_gm(
        f"{fight[who].name} {'is immune to' if is_immune else 'escapes'} {course.ailment.name}.", "B443", "good"
    )
    await end_course(fight, who, number)
    return False


def _is_radiation_eased(fight: Fight, who: Id, course: Course) -> bool:
    return course.cause == "Radiation" and bool(intakes(fight, who, "rad cure", 14 * DAY))


async def _resist(fight: Fight, who: Id, number: int, secret: bool = False) -> Outcome | None:
    def target() -> Tally | None:
        course = _running(fight, who, number)
        if course is None:
            return None
        ailment, modifiers, *_ = tuned(fight, who, course)
        names, modifier = parse_resistance(ailment.resistance)
        parts = (
            Modifier(ailment.name, modifier, ailment.page),
            Modifier("Circumstances", course.modifier, ailment.page),
            Modifier("Treatment", course.treatment, "B439"),
            Modifier("Resistant", _naming(fight.features(who), ailment), "B80"),
            Modifier("Anti-radiation drug", 3 * _is_radiation_eased(fight, who, course), "B436"),
        )
        tally = best_target(fight, who, "resistance", names, (*parts, *modifiers), threats=_threats(ailment))
        return tally.becoming(min(tally.total, ailment.cap or tally.total), f"At most {ailment.cap}", ailment.page)

    course = course_of(fight, who, number)
    if course is None:
        return None
    title = f"{fight[who].name} resists: {course.ailment.name}"
    return await success_roll(fight, who, "resistance", target, title, course.ailment.page, secret)


async def _checks(fight: Fight, who: Id, number: int, depth: int = 0) -> None:
    """One check, or all of them if no time lies between."""
    while course := _running(fight, who, number):
        tuning = tuned(fight, who, course)
        ailment = tuning.ailment
        is_rolled = bool(ailment.resistance) and not (ailment.sort == "disease" and not course.checks)
        roll = await _resist(fight, who, number) if is_rolled else None
        is_skipped = is_rolled and roll is None
        _edit(fight, who, number, checks=course.checks + 1, until=None)
        text = "" if is_skipped else await _result(fight, ailment, roll)
        if roll and roll.succeeded and text == "ends":
            verb = "shakes off" if course.checks else "resists"
            fight.log_gm(f"{fight[who].name} {verb} {ailment.name}.", ailment.page, "good")
        verbs = await _apply_result(fight, who, course_of(fight, who, number) or course, text, roll, depth)
        if "does not count" in verbs and ailment.cycle:
            _edit(fight, who, number, checks=course.checks)
        if ailment.measure == "drinks":
            await _after_drinking(fight, who, course)
        now = _running(fight, who, number)
        if now is None or "rolls stop" in verbs:
            return
        if now.cycles is not None and now.checks >= now.cycles:
            if now.cycles > 1:
                fight.log_gm(f"{ailment.name} has run its course in {fight[who].name}.", ailment.page, "good")
            await end_course(fight, who, number)
        elif ailment.cycle:
            seconds = await _seconds(fight, who, ailment, parse_time(ailment.cycle), 0, tuning.pace)
            due = again_in(fight, max(1, seconds), skipped=is_skipped)
            if now := _running(fight, who, number):
                keep(fight, who, now.__replace__(until=due))
            return


async def _result(fight: Fight, ailment: Ailment, roll: Outcome | None) -> str:
    if roll is None or not roll.succeeded:
        return (roll and roll.critical and ailment.critical_failure) or ailment.failure
    is_clear = roll.critical or (ailment.clear_by and await margin_of(fight, roll) >= ailment.clear_by)
    return (is_clear and ailment.critical_success) or ailment.success


async def _number(fight: Fight, who: Id, ailment: Ailment, number: str, margin: int, purpose: str) -> int:
    dice = dice_of(number, fight[who].sheet.ht, margin)
    return await roll_number(fight, purpose, f"{ailment.name}, {fight[who].name}: {purpose}", ailment.page, dice)


async def _seconds(
    fight: Fight, who: Id, ailment: Ailment, time: Time, margin: int, pace: Fraction = Fraction(1)
) -> int:
    return round(await _number(fight, who, ailment, time.number, margin, "duration") * time.factor * time.unit * pace)


async def _apply_result(fight: Fight, who: Id, course: Course, text: str, roll: Outcome | None, depth: int) -> set[str]:
    """Carry out a result, and tell which verbs it had."""
    clauses = [each for each in parse_results(fight, text) if not course.checks % each.every]
    margin = max(1, abs(await margin_of(fight, roll))) if roll and "margin" in text.lower() else 1
    timed: dict[int, dict[str, int]] = {}
    for clause in clauses:
        if has(fight, who, "dead"):
            break
        seconds = await _seconds(fight, who, course.ailment, clause.time, margin) if clause.time else 0
        if clause.verb == "modifier" and seconds:
            timed.setdefault(seconds, {})[clause.name] = int(clause.number)
        elif clause.verb == "then":
            await _start_sequel(fight, who, course, clause, seconds, depth)
        elif clause.number and clause.verb != "modifier":
            await _apply_amount(fight, who, course, clause, margin, roll)
        else:
            await _apply_state(fight, who, course, clause, seconds)
    for seconds, modifiers in timed.items():
        pin(fight, who, NamedEffect(f"{course.ailment.name}, effect", modifiers, until=fight.for_seconds(seconds)))
        fight.log_gm(
            f"{fight[who].name}: {describe(modifiers)} for {duration_text(seconds)}.", course.ailment.page, "warning"
        )
    await show_symptoms(fight, who, course.number)
    return {clause.verb for clause in clauses}


async def _start_sequel(fight: Fight, who: Id, course: Course, clause: Clause, wait: int, depth: int) -> None:
    sequel = catalog(fight).get(folded(clause.name))
    if sequel is None or depth >= _LONGEST_CHAIN:
        reason = "too many start at once" if sequel else "it is not defined"
        fight.log_gm(f"{clause.name} does not follow: {reason}.", tone="warning")
        return
    inherited = course.modifier if course.ailment.sort == "sequel" or not course.ailment.resistance else 0
    amount = course.amount if course.ailment.measure == "air" else None
    modifier = int(clause.number) if clause.number else inherited
    await _start(fight, who, Course(0, sequel, course.cause, amount, modifier), wait, depth + 1)


async def _apply_amount(
    fight: Fight, who: Id, course: Course, clause: Clause, margin: int, roll: Outcome | None
) -> None:
    """The clauses that have an amount."""
    ailment, number, verb = course.ailment, course.number, clause.verb
    purpose = {"hp": "damage", "fp": "fatigue"}.get(verb, "amount")
    amount = await _number(fight, who, ailment, clause.number, margin, purpose)
    amount *= tuned(fight, who, course).strength if verb in ("hp", "fp") else 1
    before = fight[who].status
    if verb == "hp":
        await injure(fight, who, amount, ailment.name, gradual=True)
    elif verb in ("fp", "drain"):
        await lose_fp(fight, who, amount, ailment.name, ailment.page)
    elif verb in ("regain", "restore") and before.fatigue:
        await regain_fp(fight, who, amount, ailment.page)
    elif verb == "drunker":
        await drunker(fight, who, amount + bool(roll and roll.critical and roll.target.total <= 2))
    injury, fatigue = fight[who].status.injury - before.injury, fight[who].status.fatigue - before.fatigue
    drain = {"drain": amount, "restore": -amount}.get(verb, 0)
    if now := course_of(fight, who, number):
        now = now.__replace__(injury=now.injury + max(0, injury), drain=max(0, now.drain + drain))
        if verb == "regain":
            now = now.__replace__(regained=now.regained - fatigue)
        else:
            now = now.__replace__(fatigue=max(0, now.fatigue + fatigue))
        keep(fight, who, now)
        if verb == "restore" and not now.drain:
            await end_course(fight, who, number)


async def _apply_state(fight: Fight, who: Id, course: Course, clause: Clause, seconds: int) -> None:
    """The clauses that have none."""
    number, page, name = course.number, course.ailment.page, clause.name
    now, until = course_of(fight, who, number) or course, fight.for_seconds(seconds) if seconds else None
    match clause.verb:
        case "condition" if until or clause.for_good or name in MORTAL:
            await afflict(fight, who, name, until, page=page)
        case "condition":
            _edit(fight, who, number, conditions=tuple(dict.fromkeys((*now.conditions, name))))
            await hold_on(fight, who, name, page)
        case "modifier":
            _edit(fight, who, number, modifiers=now.modifiers | {name: int(clause.number)})
        case "trait":
            lend_trait(fight, who, name, course, until, clause.for_good)
        case "lingers":
            _edit(fight, who, number, lingers=seconds)
        case "repay":
            await lose_fp(fight, who, 2 * course.regained, course.ailment.name, page)
        case "cripple eye":
            eyes = [each for each in fight[who].sheet.body.of_kind("eye") if not is_crippled(fight[who], each.name)]
            if eyes:
                await cripple(fight, who, eyes[0])
        case "soberer" if await soberer(fight, who):
            await end_course(fight, who, number)
        case "ends":
            await end_course(fight, who, number)


@on_lapse(Course)
async def _next_check(fight: Fight, who: Id, course: Course) -> None:
    if not has(fight, who, "dead"):
        keep(fight, who, course.__replace__(until=None))
        await (_set_in if course.waiting else _checks)(fight, who, course.number)


@on_onset("asleep")
async def _fell_asleep(fight: Fight, who: Id) -> None:
    for course in fight[who].status.all(Course):
        if course.ailment.measure == "sleep":
            await end_course(fight, who, course.number)
