"""A turn that the program plays, through the same commands that a GM would give."""

from collections.abc import Awaitable, Iterable
from itertools import islice

from tracker.engine.attempts import check_turn, if_allowed, turn_to_play
from tracker.engine.commands import Command, command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Who
from tracker.gurps.analysis.tactics.armament import to_reload
from tracker.gurps.analysis.tactics.duties import duties, getting_clear, getting_up, letting_go
from tracker.gurps.analysis.tactics.ideas import Idea
from tracker.gurps.analysis.tactics.levels import is_cunning
from tracker.gurps.analysis.tactics.moves import perform, take_up
from tracker.gurps.analysis.tactics.perception import all_foes, nearest_known_foe
from tracker.gurps.analysis.tactics.plain import fight_plainly, search_for, throw_live_grenade
from tracker.gurps.analysis.tactics.positioning import take_position
from tracker.gurps.analysis.tactics.retreats import be_ready_to_retreat
from tracker.gurps.analysis.worth.arsenal import has_abilities
from tracker.gurps.core.attack.targets import Habit
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.ledger import Ledger
from tracker.gurps.core.turn.maneuvers import begin_next_maneuver, maneuvers_left
from tracker.gurps.rules.areas.grenades import Grenade
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.maneuvers.wait import wait
from tracker.gurps.rules.movement.allowance import Trail
from tracker.gurps.rules.movement.sprinting import Run
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.recovery.aftermath import Fought
from tracker.gurps.rules.special_attacks.binding import Bound
from tracker.gurps.rules.unarmed.holds import Grip

_EFFECTS_THAT_ASK_NOTHING = frozenset({Aim, Fought, Habit, Ledger, Run, Trail})
_MOST_TRIED, _MOST_FREE_ACTIONS, _LONGEST_REACH, _NEAR = 8, 4, 3, 4


async def unattended(fight: Fight, who: Id, turn: Awaitable[None]) -> None:
    """The program plays this turn. If that is cancelled midway, the rest of the turn is the GM's again."""
    if fight.is_watched:
        fight.set_turn_flag(who, "unattended")
    try:
        await turn
    except GeneratorExit:
        fight.clear_turn_flag(who, "unattended")
        raise


async def play(fight: Fight, who: Id, target: Id | None = None) -> None:
    """With a target, the fighter goes for that one, and charges if a step is not enough."""
    turn = fight.turn(who)
    if turn.acted or "idle" in turn.marks or is_out(fight, who):
        return
    if cunning := is_cunning(fight[who]):
        be_ready_to_retreat(fight, who)
    await _maneuver(fight, who, target, cunning)
    for _ in range(maneuvers_left(fight, who)):
        if fight.encounter.active == who and can_act(fight, who) and maneuvers_left(fight, who):
            begin_next_maneuver(fight, who)
            await _maneuver(fight, who, target, cunning)


async def _maneuver(fight: Fight, who: Id, target: Id | None, cunning: bool) -> None:
    only = None if target is None or is_out(fight, target) else target
    has_more_to_do = _may_have_more_to_do(fight, who)
    if has_more_to_do and (
        await _first_allowed(fight, who, list(duties(fight, who, only is not None))) or not can_act(fight, who)
    ):
        return
    for idea in list(letting_go(fight, who)) if fight.has_owner(Grip) else ():
        await _first_allowed(fight, who, [idea])
    is_wary = cunning and only is None and fight.has_owner(Grenade)
    if is_wary and await _first_allowed(fight, who, getting_clear(fight, who)):
        return
    foe = nearest_known_foe(fight, who) if only is None else only
    if foe is None:
        await _with_no_foe(fight, who)
        return
    if has_more_to_do and await take_position(fight, who, foe):
        return
    if fight[who].status.posture != "standing" and (
        await throw_live_grenade(fight, who, foe) or await _first_allowed(fight, who, getting_up(fight, who))
    ):
        return
    if cunning and only is None and fight[who].status.arms and await _reloads_in_peace(fight, who, foe):
        return
    if (cunning or has_more_to_do or has_abilities(fight[who].sheet)) and await _by_the_scorer(
        fight, who, only, cunning
    ):
        return
    if fight.encounter.scene.effects and await throw_live_grenade(fight, who, foe):
        return
    if fight.keeps_log:
        fight.log_reason(who, f"Go for {fight[foe].name}", "the nearest foe" if only is None else "as ordered")
    await fight_plainly(fight, who, foe, charging=only is not None)


def _may_have_more_to_do(fight: Fight, who: Id) -> bool:
    """Most fighters have no order, condition, hold or mount to see to before they fight."""
    fighter = fight[who]
    return (
        not _EFFECTS_THAT_ASK_NOTHING.issuperset(map(type, fighter.status.effects))
        or fighter.carrier is not None
        or fight.features(who).has("flees")
    )


async def _reloads_in_peace(fight: Fight, who: Id, foe: Id) -> bool:
    """With no foe near and no ability to use, there is nothing to weigh."""
    fighter = fight[who]
    weapon = to_reload(fighter) if not has_abilities(fighter.sheet) else None
    if weapon is None or fighter.status.posture == "kneeling" or (gap(fight, who, foe) or 0) <= _NEAR:
        return False
    reload = Idea(0, f"Reload {weapon.name}", "no foe is near", take_up(who, weapon.name))
    return await _first_allowed(fight, who, [reload]) is not None


async def _by_the_scorer(fight: Fight, who: Id, only: Id | None, cunning: bool) -> bool:
    """True if that took the maneuver. Simple tactics take only an ability, and only if it beats their plain blow."""
    status = fight[who].status
    if not (cunning or has_abilities(fight[who].sheet) or status.one(Grip) or status.one(Bound)):
        return False
    from tracker.gurps.analysis.tactics.scorer import ideas_for, ways_back

    done: list[Command] = []
    for _ in range(_MOST_FREE_ACTIONS):
        ideas = ideas_for(fight, who, only, cunning)
        ideas = (each for each in ideas if each.command not in done) if done else ideas
        idea = await _first_allowed(fight, who, ideas, abilities_only=not cunning)
        if idea is None:
            return False
        if not idea.is_free or fight.turn(who).acted or not can_act(fight, who):
            if cunning and _has_struck_from_afar(fight, who):
                await _first_allowed(fight, who, ways_back(fight, who))
            return True
        done.append(idea.command)
    return False


def _has_struck_from_afar(fight: Fight, who: Id) -> bool:
    turn, last = fight.turn(who), fight[who].status.one(Habit)
    has_its_step = turn.maneuver == "attack" and not turn.moved and fight.encounter.active == who
    return has_its_step and last is not None and 1 < (gap(fight, who, last.target) or 0) <= _LONGEST_REACH


async def _first_allowed(fight: Fight, who: Id, ideas: Iterable[Idea], abilities_only: bool = False) -> Idea | None:
    for idea in islice(ideas, _MOST_TRIED):
        if abilities_only and not idea.is_ability:
            break
        if await if_allowed(fight, _carry_out(fight, who, idea)):
            return idea
    return None


async def _carry_out(fight: Fight, who: Id, idea: Idea) -> None:
    if fight.keeps_log:
        fight.log_reason(who, idea.label, idea.reason)
    await perform(fight, idea.command)


async def _with_no_foe(fight: Fight, who: Id) -> None:
    """It stands on guard. In a forecast, which has no GM to bring the sides together, it goes looking."""
    if await _first_allowed(fight, who, getting_up(fight, who)):
        return
    unknown = next(iter(all_foes(fight, who)), None)
    if unknown is not None and (fight.is_watched or not await search_for(fight, who, unknown)):
        await _first_allowed(fight, who, [Idea(0, "Wait", "it perceives no foe", wait(who))])


@command(
    "Play this turn for me",
    "play turn",
    "auto",
    menu="Turn",
    shortcut="Shift+Space",
    turn_action=True,
    passes_turn=True,
)
async def play_turn(fight: Fight) -> None:
    """Play the active NPC's turn by its tactics, and end it. It stops wherever a player must answer."""
    await play_turn_for.run(fight, await turn_to_play(fight))


@command("Play the turn of", "play turn for {who}", "auto for {who}", passes_turn=True)
async def play_turn_for(fight: Fight, who: Who) -> None:
    """Play the turn of the fighter who is named, even a PC, and end it."""
    check_turn(fight, who)
    if fight.is_watched:
        await unattended(fight, who, play(fight, who))
        await fight.checkpoint(if_rolled=True)
    else:
        await play(fight, who)
    if fight.encounter.active == who:
        await fight.end_turn()
