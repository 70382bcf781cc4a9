"""Spraying one burst over several targets (B409)."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Annotated

from tracker.board.lines import between, line
from tracker.board.sight import in_sight
from tracker.engine.calls import whole_number
from tracker.engine.commands import command
from tracker.engine.dice import MAX_NUMBER
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.log import Word
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Arguments, Kind, Many, Who, plain
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack, Strike, plan_attack
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.exchange.sequence import ModeName, fire
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.core.turn.maneuvers import maneuver_of, take_maneuver
from tracker.gurps.model.sheet.weapons import Ranged
from tracker.gurps.rules.movement.line_of_fire import hexes_in_range
from tracker.gurps.rules.movement.stray import stray_into
from tracker.gurps.rules.positions.footprints import others_in, yards_per_hex
from tracker.gurps.rules.ranged.ammunition import spend_shots
from tracker.gurps.rules.ranged.automatics import automatic_weapon, has_automatic


def _figures(text: str) -> tuple[int, ...]:
    figures = tuple(whole_number(word) for word in text.replace(",", " ").split())
    if any(figure < 1 for figure in figures):
        raise BadInput(f"“{text}” holds a number below 1.")
    return figures


def _bearings(fight: Fight, who: Id, targets: tuple[Id, ...]) -> list[float] | None:
    """In degrees from the first target. None unless all are on the map."""
    centres = [place.hex.centre for each in (who, *targets) if (place := fight[each].place)]
    if len(centres) <= len(targets):
        return None
    (x, y), *others = centres
    angles = [math.degrees(math.atan2(there[1] - y, there[0] - x)) for there in others]
    return [(angle - angles[0] + 180) % 360 - 180 for angle in angles]


def _gaps(fight: Fight, targets: tuple[Id, ...], given: tuple[int, ...]) -> list[int]:
    """Yards from each target to the next: as given, as on the map, or else 1."""
    if given and len(given) != len(targets) - 1:
        raise BadInput(f"{len(targets)} targets have {len(targets) - 1} gaps between them, not {len(given)}.")
    scale = yards_per_hex(fight.encounter.board) if fight.encounter.board else 1
    places = pairwise(fight[each].place for each in targets)
    return list(given) or [round(one.hex.distance(two.hex) * scale) if one and two else 1 for one, two in places]


def _lost(fight: Fight, targets: tuple[Id, ...], yards_apart: tuple[int, ...], ranged: Ranged) -> list[int]:
    """The shots wasted in each gap."""
    return [max(0, gap - 1) * (1 + (ranged.rate_of_fire > 16)) for gap in _gaps(fight, targets, yards_apart)]


def _shared(shots: int, count: int) -> tuple[int, ...]:
    share, extra = divmod(shots, count)
    return tuple(max(1, share + (index < extra)) for index in range(count))


def _usual_shots(fight: Fight, given: Arguments) -> dict[str, int]:
    targets = given.get("targets", ())
    if len(targets) < 2:
        return {}
    try:
        _, _, ranged, most = automatic_weapon(fight, given["who"], given.get("weapon", ""))
    except BadInput:
        return {}
    shots = _shared(most - sum(_lost(fight, targets, given.get("yards_apart", ()), ranged)), len(targets))
    return {f"Shots at {each.name}": count for each, count in zip(fight.each(targets), shots, strict=True)}


def _usual_gaps(fight: Fight, given: Arguments) -> dict[str, int]:
    """Those that the map does not give."""
    targets = fight.each(given.get("targets", ()))
    if all(each.place for each in targets):
        return {}
    return {f"Yards on to {each.name}": 1 for each in targets[1:]}


def _figures_for(each: Callable[[Fight, Arguments], dict[str, int]]) -> Kind:
    return plain(_figures, "5 4 2").__replace__(each=each)


@command(
    "Spray fire",
    "{who} sprays {targets} [with {weapon}] [shots {shots}] [gaps {yards_apart}] [range {yards_away}]",
    turn_action=True,
    menu="Turn",
    offered=while_anyone(has_automatic),
)
async def spray(
    fight: Fight,
    who: Who,
    targets: Many,
    weapon: ModeName = "",
    yards_apart: Annotated[tuple[int, ...], _figures_for(_usual_gaps)] = (),
    shots: Annotated[tuple[int, ...], _figures_for(_usual_shots)] = (),
    yards_away: Annotated[tuple[int, ...], plain(_figures, "10")] = (),
) -> None:
    """Sweep a burst across targets, named from one side to the other. Unless given, the shots are shared evenly."""
    if len(targets) < 2 or who in targets:
        raise BadInput("Name two or more others to spray.")
    gun, mode, ranged, most = automatic_weapon(fight, who, weapon)
    lost = _lost(fight, targets, yards_apart, ranged)
    wasted = sum(lost)
    shots = shots or _shared(most - wasted, len(targets))
    if len(shots) != len(targets) or len(yards_away) not in (0, 1, len(targets)):
        raise BadInput(f"Give one number for each of the {len(targets)} targets.")
    if sum(shots) + wasted > most:
        raise BadInput(f"That takes {sum(shots)} shots and wastes {wasted}, but the {gun.name} can fire {most}.")
    if bearings := _bearings(fight, who, targets):
        if max(bearings) - min(bearings) > 30.001:
            await fight.refuse("The targets must lie within 30 degrees of each other.", "B409")
        if bearings not in (sorted(bearings), sorted(bearings, reverse=True)):
            await fight.refuse("The targets must be taken in order, from one side to the other.", "B409")

    def planned(index: int) -> Attack:
        options: Settings = {**standoff(fight, who, targets[index]), "fired": shots[index], "traverse": index}
        if yards_away:
            options["range"] = yards_away[index % len(yards_away)]
        return plan_attack(fight, who, targets[index], gun, mode, "torso", options)

    declared = maneuver_of(fight, who)
    if not await take_maneuver(fight, who, declared.key if declared.attacks else "attack"):
        return
    waived = {each for index in range(len(targets)) for each in _objections(fight, planned(index))}
    for refusal in sorted(waived):
        await fight.refuse(*refusal)
    fight.update_turn(who, lambda turn: turn.__replace__(attacks=(*turn.attacks, gun.name)))
    fight.log_public(
        fight[who], f" sprays the {gun.name}", f", wasting {wasted} shots." if wasted else ".", page="B409"
    )
    could_act = can_act(fight, who)
    for index, target in enumerate(targets):
        if (could_act and not can_act(fight, who)) or not waived.issuperset(_objections(fight, planned(index))):
            return
        if index and lost[index - 1]:
            spend_shots(fight, who, gun, mode, lost[index - 1])
            await _traverse(fight, planned(index), targets[index - 1], lost[index - 1], targets)
        words: list[Word] = [fight[who], f" fires {shots[index]} at ", fight[target]]
        await fire(fight, partial(planned, index), words, "B409", costs=True)
        await fight.checkpoint()


async def _traverse(fight: Fight, attack: Attack, last: Id, shots: int, targets: tuple[Id, ...]) -> None:
    """On a map, the wasted shots pass through the hexes between two targets, and may hit anyone else (B389, B409)."""
    board, gun, start, end = fight.encounter.board, *(fight[each].place for each in (attack.who, last, attack.target))
    if not (board and gun and start and end and attack.mode.ranged) or not (gap := between(start.hex, end.hex)):
        return
    farthest = hexes_in_range(board, attack.mode.ranged)
    miss = Strike(attack, Outcome(attack.who, "attack", Tally((), 0), succeeded=False), hits=0)
    for shot in range(shots):
        through = gap[shot * len(gap) // shots][0]
        path = [hexes[0] for hexes in line(gun.hex, through, farthest)] if through != gun.hex else []
        exposed = (each for hex in path for each in others_in(fight, attack.who, hex) if in_sight(board, gun.hex, hex))
        for other in dict.fromkeys(exposed):
            if other not in targets and await stray_into(fight, miss, [other]):
                break


def _objections(fight: Fight, attack: Attack) -> list[Refusal]:
    """The shortest burst of a full-auto weapon is judged on the whole spray, not on each target's share."""
    return ATTACK_REFUSALS(fight, attack.__replace__(options={**attack.options, "fired": MAX_NUMBER}))
