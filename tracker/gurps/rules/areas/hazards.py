"""What an area does to those who stand in it, enter it or cross it (B107, B433, B439)."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal
from tracker.gurps.catalogue.bestowing import bestow
from tracker.gurps.core.capabilities import HELD_FAST
from tracker.gurps.core.clock import DUE, TIME_PASSED, Jump, Span
from tracker.gurps.core.conditions import IMMUNE, LYING, Onset, afflict, fall, has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, at_least, effective_dr
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.core.rolls.success import best_target, margin_of, success_roll, table_roll
from tracker.gurps.core.turn.sequence import TURN_CAME, TURN_ENDED, has_ended_turn
from tracker.gurps.model.catalogue import effect_sources
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Hazard
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import Damage, parse_damage
from tracker.gurps.rules.areas.burning import burn, can_burn
from tracker.gurps.rules.areas.lasting import AREA_ENDED, Area, areas, is_inside
from tracker.gurps.rules.positions.stages import DANGERS, HEX_ENTERED, Stride
from tracker.gurps.rules.wounds.delivery import obstacle

IN_FIRE = "standing in fire"
"""The condition that stands for a fire of one's own, where there is no map."""
_FUMES = Damage(kind="aff", riders=Riders("respiratory"))


class Stay(Effect, frozen=True, tag="exposure"):
    """How a fighter has fared in the areas of one name."""

    name: str
    seconds: int = 0
    """The turns in a row that have begun inside."""
    struck: bool = False
    """It has done its harm for this turn."""
    lingers: int = 0
    """The seconds for which its condition outlasts the stay."""
    stuck: bool = False


def _hazards_of(area: Area) -> list[Hazard]:
    return [each for each in area.row.features if type(each) is Hazard] or [Hazard()] * bool(area.damage)


def _damage_of(area: Area, hazard: Hazard) -> Damage | None:
    if area.damage or not hazard.damage:
        return area.damage
    damage, times = parse_damage(hazard.damage), area.level if hazard.per_level else 1
    return damage.__replace__(dice=Dice(damage.dice.count * times, damage.dice.adds * times))


def _worst(area: Area) -> int:
    return max([(_damage_of(area, each) or Damage()).dice.highest for each in _hazards_of(area)], default=0)


def _around(fight: Fight, who: Id) -> dict[str, tuple[Area, list[Hazard]]]:
    """The areas that can do something to a fighter, by name. Of two with one name, only the worse acts."""
    if has(fight, who, "dead") or fight[who].presence != "present":
        return {}
    near = [area for area in areas(fight) if who not in (area.holder, *area.spared) and is_inside(fight, who, area)]
    near = [area for area in near if not area.fills.in_water or _is_in_water(fight, who)]
    if has(fight, who, IN_FIRE):
        near.append(Area("Fire"))
    return {
        area.name: (area, hazards)
        for area in sorted(near, key=_worst)
        if (hazards := [each for each in _hazards_of(area) if not _holds_out(fight, who, each)])
    }


def _is_in_water(fight: Fight, who: Id) -> bool:
    """Off a map, the GM has said so by putting the fighter in the area."""
    board, place = fight.encounter.board, fight[who].place
    return board is None or place is None or bool(board.terrain(place.hex).water)


def _holds_out(fight: Fight, who: Id, hazard: Hazard) -> bool:
    return hazard.breathed and bool(obstacle(fight, Blow(who, _FUMES, 0, fight[who].sheet.body.torso.name)))


def _stay(fight: Fight, who: Id, name: str) -> Stay:
    return next((each for each in fight[who].status.all(Stay) if each.name == name), Stay(name))


def _record(fight: Fight, who: Id, now: Stay) -> None:
    fight.replace_effect(who, _stay(fight, who, now.name), now)


def _is_each_second(hazard: Hazard) -> bool:
    """Damage with no delay. It is done once a turn, and less of it to one who is inside for only part of the turn."""
    return (
        hazard.when == "inside" and hazard.every == 1 and not (hazard.delay or hazard.resisted_by or hazard.strikes_on)
    )


def _is_due(hazard: Hazard, seconds: int) -> bool:
    since = seconds - max(1, hazard.delay)
    return since == 0 or (since > 0 and hazard.every > 0 and since % hazard.every == 0)


@TURN_CAME.hook((Area, IN_FIRE, Stay))
async def _turn_came(fight: Fight, who: Id) -> None:
    around = _around(fight, who)
    for stay in fight[who].status.all(Stay):
        if stay.name not in around:
            fight.end_effect(who, stay)
    for name, (area, hazards) in around.items():
        before = _stay(fight, who, name)
        _record(fight, who, before.__replace__(seconds=before.seconds + 1, struck=False))
        for hazard in hazards:
            if before.lingers and hazard.condition:
                await _keep_afflicted(fight, who, area, hazard, before.lingers)
            elif _is_each_second(hazard):
                if is_out(fight, who):
                    await _strike(fight, who, area, hazard)
            elif hazard.when == "inside" and _is_due(hazard, before.seconds + 1):
                await _strike(fight, who, area, hazard)


@HEX_ENTERED.hook((Area, IN_FIRE))
async def _entered(fight: Fight, stride: Stride) -> None:
    who, around = stride.who, _around(fight, stride.who)
    for name, (area, hazards) in around.items():
        stay = _stay(fight, who, name)
        is_first_touch = not stay.seconds and not stay.struck
        for hazard in hazards:
            if (is_first_touch and not hazard.delay) or hazard.when == "each hex" or hazard.sticks:
                await _strike(fight, who, area, hazard, in_passing=_is_each_second(hazard))
            if is_first_touch and hazard.every != 1 and not hazard.delay:
                _record(fight, who, _stay(fight, who, name).__replace__(seconds=1))
    for area in () if has_ended_turn(fight, who) else areas(fight):
        stay = _stay(fight, who, area.name)
        if area.name not in around and stride.start.hex in area.hexes and stay.seconds and not stay.struck:
            for hazard in filter(_is_each_second, _hazards_of(area)):
                await _strike(fight, who, area, hazard, in_passing=True)


@TURN_ENDED.hook((Area, IN_FIRE))
async def _turn_ended(fight: Fight, who: Id) -> None:
    for name, (area, hazards) in _around(fight, who).items():
        stay = _stay(fight, who, name)
        for hazard in filter(_is_each_second, hazards) if not stay.struck else ():
            await _strike(fight, who, area, hazard, in_passing=not stay.seconds)


@DANGERS.hook(Area)
def _to_go_round(fight: Fight, who: Id, found: dict[Hex, str]) -> dict[Hex, str]:
    """Those that the fighter can see, or that their own side has made, and that could do something to them."""
    for area in areas(fight):
        is_known = area.fills.looks or (area.caster is not None and fight[area.caster].side == fight[who].side)
        if is_known and who not in (area.holder, *area.spared) and not area.is_beneath(fight[who]):
            hazards = (each for each in _hazards_of(area) if not each.delay and not _holds_out(fight, who, each))
            if any(_can_affect(fight, who, area, each) for each in hazards):
                found = found | dict.fromkeys(area.hexes, area.name)
    return found


@HELD_FAST.hook(Stay)
def _stuck(fight: Fight, who: Id) -> Iterator[Refusal]:
    for stay in fight[who].status.all(Stay):
        if stay.stuck and (found := _around(fight, who).get(stay.name)):
            yield Refusal(f"{fight[who].name} is stuck in the {stay.name}.", found[0].row.page)


@AREA_ENDED.hook(Stay)
async def _forget(fight: Fight, area: Area) -> None:
    for who in fight.encounter.order:
        if area.name not in _around(fight, who):
            fight.end_effect(who, _stay(fight, who, area.name))


async def _strike(fight: Fight, who: Id, area: Area, hazard: Hazard, in_passing: bool = False) -> bool:
    """False if a roll was skipped."""
    page, margin = area.row.page, 1
    _record(fight, who, _stay(fight, who, area.name).__replace__(struck=True, stuck=False))
    if not _can_affect(fight, who, area, hazard):
        return True
    if hazard.strikes_on:
        title = f"{area.name} strikes {fight[who].name} on {hazard.strikes_on} or less"
        if (total := await table_roll(fight, area.caster, "strike", title, page)) is None or total > hazard.strikes_on:
            return total is not None
    if hazard.resisted_by:

        def target() -> Tally:
            modifier = Modifier(area.name, hazard.at, page)
            return best_target(
                fight, who, hazard.roll, hazard.resisted_by.split(" or "), [modifier], threats=area.threats
            )

        looks = area.fills.looks.removeprefix("a ") or area.name
        roll = await success_roll(fight, who, hazard.roll, target, f"{fight[who].name} is in the {looks}", page)
        if roll is None or roll.succeeded:
            return roll is not None
        margin = -await margin_of(fight, roll) if hazard.condition and hazard.lingers is None else 1
    if hazard.fells:
        await fall(fight, who, page)
    if hazard.sticks:
        _record(fight, who, _stay(fight, who, area.name).__replace__(stuck=True))
        fight.log_public(fight[who], " is stuck fast.", page=page, tone="warning")
    if hazard.condition:
        lingers = margin * MINUTE if hazard.lingers is None else max(2, hazard.lingers)
        _record(fight, who, _stay(fight, who, area.name).__replace__(lingers=lingers))
        await _keep_afflicted(fight, who, area, hazard, lingers)
    for source in effect_sources(hazard.effect, area.level) if hazard.effect else ():
        await bestow(fight, who, source, area.caster)
    damage = _damage_of(area, hazard)
    return damage is None or await _harm(fight, who, area, hazard, damage, in_passing)


def _blow(fight: Fight, who: Id, area: Area, hazard: Hazard, damage: Damage, basic: int) -> Blow:
    torso, source = fight[who].sheet.body.torso.name, area.name
    blow = Blow(
        who, damage, basic, torso, area.caster, source, tags=frozenset({"area", "large area"}), nature=area.threats
    )
    return blow.__replace__(tags=blow.tags | {"internal"} if hazard.breathed else blow.tags, linked=area.linked)


def _can_affect(fight: Fight, who: Id, area: Area, hazard: Hazard) -> bool:
    """Nobody is asked for a roll that could change nothing."""
    damage = _damage_of(area, hazard)
    if fight.features(who).immunity(area.threats):
        return False
    if damage and area.fills.of == "fire":
        return can_burn(fight, who, damage.dice)
    if damage:
        worst = _blow(fight, who, area, hazard, damage, damage.dice.highest)
        is_plain = damage.kind not in ("aff", "cor") and not (damage.text or damage.riders.delivery or area.linked)
        return not is_plain or worst.basic > effective_dr(fight, worst)
    if hazard.condition:
        return not IMMUNE(fight, Onset(who, hazard.condition), False)
    return not hazard.fells or fight[who].status.posture not in (*LYING, "crawling")


async def _harm(fight: Fight, who: Id, area: Area, hazard: Hazard, damage: Damage, in_passing: bool) -> bool:
    """Part of a turn in a fire is 2 less a die: 1d−3 in an ordinary one."""
    page, dice = area.row.page, damage.dice
    if area.fills.of == "fire" and dice.count:
        dice = dice.plus(-2 * dice.count * in_passing)
        if fight.encounter.scene.one(Jump):  # Clothes do not catch, since fires on people go out in a jump.
            return await burn(fight, who, dice, "the flames", page, "already alight")
        return await burn(fight, who, dice, "the flames", page)
    title = f"{area.name}: {dice} {damage.kind} to {fight[who].name}"
    rolled = await amount_roll(fight, area.caster, title, dice, page) if dice.count else (dice.lowest, False)
    if rolled is None:
        return False
    is_halved = in_passing and hazard.half_in_passing
    blow = _blow(fight, who, area, hazard, damage, at_least(rolled[0], damage) // (1 + is_halved))
    if blow.basic or damage.kind == "aff":
        fight.log_gm(f"{fight[who].name} is in the {area.name}.", page, "warning")
        await suffer(fight, blow.__replace__(generated=rolled[1], remarks=("halved for part of a turn",) * is_halved))
    return True


async def _keep_afflicted(fight: Fight, who: Id, area: Area, hazard: Hazard, seconds: int) -> None:
    until, held = fight.for_seconds(seconds), fight[who].status.condition(hazard.condition)
    if held is None:
        await afflict(fight, who, hazard.condition, until, page=area.row.page)
    elif held.until and held.until.who is None and held.until.count < until.count:
        fight.replace_effect(who, held, held.__replace__(until=until))


def _harming_in_a_jump(fight: Fight) -> list[tuple[Id, Area, Hazard]]:
    """A skipped roll is not asked for again in the same jump."""
    return [
        (who, area, hazard)
        for who in fight.encounter.order
        if "fire skipped" not in fight.turn(who).marks
        for area, hazards in _around(fight, who).values()
        for hazard in hazards
        if hazard.when == "inside" and _damage_of(area, hazard) and _can_affect(fight, who, area, hazard)
    ]


@DUE.hook((Area, IN_FIRE))
def _due_each_second(fight: Fight, _: None) -> list[int]:
    return [fight.encounter.clock + 1] if _harming_in_a_jump(fight) else []


@TIME_PASSED.hook((Area, IN_FIRE))
async def _harm_in_a_jump(fight: Fight, span: Span) -> None:
    for who, area, hazard in _harming_in_a_jump(fight) if span.jump else ():
        before = _stay(fight, who, area.name)
        _record(fight, who, before.__replace__(seconds=before.seconds + 1))
        if _is_due(hazard, before.seconds + 1) and not await _strike(fight, who, area, hazard):
            fight.set_turn_flag(who, "fire skipped")
