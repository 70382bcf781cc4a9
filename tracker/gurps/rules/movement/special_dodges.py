"""Acrobatic and vehicular dodges, dodge and drop, and diving for cover (B375, B377)."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.sight import in_sight
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.questions import Field
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.capabilities import why_not_step_away
from tracker.gurps.core.conditions import LYING, has
from tracker.gurps.core.defense.options import (
    DEFENSE_FIELDS,
    DEFENSE_MODIFIERS,
    DEFENSE_REFUSALS,
    DEFENSES,
    NO_DEFENSE,
    Defense,
    Threat,
)
from tracker.gurps.core.defense.retreat import STEPPED_AWAY
from tracker.gurps.core.defense.sequence import DEFENSE_MADE, TRY_DEFENSE, Attempt, try_defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.core.vitals import dodge, step
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.movement.walking import displace

_BLAST = Weapon("blast", (Mode(ranged=Ranged()),), tags=("area", "special"))


class Steering(Effect, frozen=True, tag="steering"):
    """The fighter dodges with a vehicle."""

    skill: int
    handling: int = 0
    shown = Badge("Steering", "plain", "Dodges with half of skill {skill}, Handling {handling:+} (B375)")


def _tumbling_skill(fight: Fight, who: Id) -> str:
    return "Aerobatics" if has(fight, who, "flying") else "Acrobatics"


@DEFENSE_FIELDS.hook()
def _fields(fight: Fight, threat: Threat) -> Iterator[Field]:
    attack, options = threat.strike.attack, threat.options
    who = attack.target
    if not attack.is_melee and fight[who].status.posture not in LYING and not why_not_step_away(fight, who):
        yield Field("drop", "Dodge and drop", bool(options.get("drop")), page="B377", tip="+3 to Dodge, ending prone.")
    if fight[who].sheet.skill(_tumbling_skill(fight, who)) and "tumbled" not in fight.turn(who).marks:
        tip = "An Acrobatics roll first: +2 to Dodge, or −2 if it fails. Once a turn."
        yield Field("acrobatic", "Acrobatic dodge", bool(options.get("acrobatic")), page="B375", tip=tip)


@DEFENSE_MODIFIERS.hook(("ranged", "drop", "tumble"), "dodge")
def _bonuses(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """A drop counts against all of that foe's shots until the defender's next turn."""
    has_dropped = not defense.attack.is_melee and defense.attack.who in fight.turn(defense.who).dropped_for
    if defense.options.get("drop") or has_dropped:
        yield Modifier("Dodge and drop", 3, "B377")
    if "tumble" in defense.options:
        yield Modifier("Acrobatic dodge", int(defense.options["tumble"]), "B375")


@TRY_DEFENSE.hook("acrobatic")
async def _acrobatic_roll(fight: Fight, defense: Defense, usual: Usual[Defense, Attempt | None]) -> Attempt | None:
    who = defense.who
    if defense.kind == "dodge" and defense.options.get("acrobatic"):
        skill = _tumbling_skill(fight, who)
        scores = [skill if fight[who].sheet.skill(skill) else "DX"]
        if roll := await roll_against(fight, who, "acrobatics", scores, "tries an acrobatic dodge", "B375"):
            fight.set_turn_flag(who, "tumbled")
            defense = defense.__replace__(options={**defense.options, "tumble": 2 if roll.succeeded else -2})
    return await usual(defense)


def go_prone(fight: Fight, who: Id) -> None:
    """A swimmer or flier stays as they were."""
    if fight[who].status.posture not in LYING and not has(fight, who, "flying", "swimming"):
        fight.update_status(who, lambda status: status.__replace__(posture="prone"))
        fight.log_public(fight[who], " drops prone.", page="B377")


@DEFENSE_MADE.hook("drop")
async def _drop_prone(fight: Fight, defense: Defense) -> None:
    if defense.kind == "dodge" and defense.options.get("drop"):
        foe = defense.attack.who
        fight.update_turn(defense.who, lambda turn: turn.__replace__(dropped_for=(*turn.dropped_for, foe)))
        go_prone(fight, defense.who)


async def dive_for_cover(fight: Fight, who: Id, blast: Hex | None = None, attacker: Id | None = None) -> bool:
    """Dodge and drop out of an area (B377). True if the fighter got a step away in time, and has been moved."""
    attack = Attack(who if attacker is None else attacker, who, _BLAST, _BLAST.modes[0])
    strike = Strike(attack, Outcome(attack.who, "attack", Tally((), 0), succeeded=True))
    defense = Defense(strike, "dodge", dodge(fight, who), options={"drop": True})
    if reasons := NO_DEFENSE(fight, strike) or DEFENSE_REFUSALS(fight, defense):
        fight.log_gm(f"{fight[who].name} cannot dive for cover: {reasons[0].reason.rstrip('.')}.", reasons[0].page)
        return False
    if (refusal := why_not_step_away(fight, who)) and not await fight.overruled(refusal):
        return False
    attempt = await try_defense(fight, defense, ["dives for cover"])
    if attempt is None or not attempt.outcome.succeeded:
        fight.log_public(fight[who], " is caught before getting away.", page="B377", tone="warning")
        return False
    if blast is not None:
        for _ in range(step(fight, who)):
            await _step_away(fight, who, blast)
    await STEPPED_AWAY(fight, who)
    return True


def safest_step(fight: Fight, board: Board, start: Hex, blast: Hex) -> Hex:
    """Behind cover if there is any, and otherwise farther off."""
    taken = {other.place.hex for other in fight.encounter.present() if other.place}
    free = [hex for hex in start.neighbours() if hex not in taken and board.can_step(start, hex)]
    return max([start, *free], key=lambda hex: (not in_sight(board, blast, hex), hex.distance(blast)))


async def _step_away(fight: Fight, who: Id, blast: Hex) -> None:
    board, place = fight.encounter.board, fight[who].place
    if board and place:
        await displace(fight, who, place.__replace__(hex=safest_step(fight, board, place.hex, blast)), "retreat")


@command("Dive for cover", "{who} dives|dive for cover [from {blast}]", menu="Combatant/Defense")
async def dive(fight: Fight, who: Many, blast: Hex | None = None) -> None:
    """Dodge and drop, to get a step away from a blast or an area attack."""
    async for each in fight.one_by_one(who):
        await dive_for_cover(fight, each, blast)


@command("Steer a vehicle", "{who} steers at skill {skill} [handling {handling}]", menu="Combatant/Defense")
async def steer(fight: Fight, who: Who, skill: Count, handling: int = 0) -> None:
    """Dodge with half the operator's skill, plus the vehicle's Handling."""
    fight.set_effect(who, Steering(skill, handling))
    fight.log_gm(f"{fight[who].name} steers evasively: Dodge {skill // 2 + handling}.", "B375")


@command("Stop steering", "{who} stops steering", menu="Combatant/Defense", offered=while_anyone_has(Steering))
async def stop_steering(fight: Fight, who: Who) -> None:
    """Go back to the fighter's own Dodge."""
    if not fight[who].status.one(Steering):
        raise BadInput(f"{fight[who].name} is not steering a vehicle.")
    fight.end_effect(who, Steering)
    fight.log_gm(f"{fight[who].name} stops steering.", "B375")


@DEFENSES.hook(Steering)
def _with_the_vehicle(fight: Fight, threat: Threat, defenses: list[Defense]) -> list[Defense]:
    steering = fight[threat.strike.attack.target].status.one(Steering)
    if steering is None:
        return defenses
    half = Modifier("Vehicular dodge", steering.skill // 2, "B375")
    base = Tally.of(half, [Modifier("Handling", steering.handling, "B375")])
    return [each.__replace__(base=base) if each.kind == "dodge" else each for each in defenses]
