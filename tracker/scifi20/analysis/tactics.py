"""Automatic turns, and what SciFi20 offers to the turn card and the forecast."""

import types
from collections.abc import Awaitable, Generator

from tracker.engine.attempts import check_turn, turn_to_play
from tracker.engine.commands import Command, command
from tracker.engine.encounter import Id
from tracker.engine.fight import Reply, at_checkpoint, at_checkpoint_if_rolled
from tracker.engine.parameters import Who
from tracker.engine.questions import Asking, Choice, Question, Roll
from tracker.engine.roster import end_turn
from tracker.engine.stepwise import Stepwise
from tracker.engine.tactics import Suggestion
from tracker.scifi20.analysis.crews import is_open, performing, vessel_suggestions
from tracker.scifi20.analysis.cunning import Scored, flight, scored_gambits
from tracker.scifi20.analysis.fates import FATES, fate_of, usual_fates, vessel_fate
from tracker.scifi20.analysis.gambits import follow, play_gambit, tried
from tracker.scifi20.analysis.orders import is_cunning
from tracker.scifi20.analysis.outlook import Idle
from tracker.scifi20.analysis.simple import GROUP_FROM, play_simply
from tracker.scifi20.core.actions import INTERRUPTING, actions_left
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_win
from tracker.scifi20.core.rounds import party
from tracker.scifi20.rules.attacks.attack_odds import hit_chances
from tracker.scifi20.rules.attacks.card import draw_up
from tracker.scifi20.rules.attacks.full_attack import CHARGING, attacks_left
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.footprints import personal_board
from tracker.scifi20.rules.people.scores import is_dying
from tracker.scifi20.rules.people.threats import is_sheltered
from tracker.scifi20.rules.vessels.gunnery import fire_burst, fire_mount
from tracker.scifi20.rules.vessels.status import has_vessels

_MOST_GAMBITS, _MOST_RANKED = 7, 8
_SHOTS = (fire_mount.name, fire_burst.name)
_DECLARED = ("launch", "squadron fire")
"""The choices that wait for the GM only because they declare an action."""


@types.coroutine
def _unprompted(procedure: Awaitable[object]) -> Generator[Asking, Reply, None]:
    """Run a procedure whose action is decided, so that automatic dice need not wait on its cards."""

    def decided(question: Question | None) -> Question | None:
        if isinstance(question, Roll) and question.confirm:
            return question.__replace__(confirm=False, tentative=False)
        if isinstance(question, Choice) and question.purpose in _DECLARED:
            return question.__replace__(automatic=True, tentative=False)
        return question

    def wrapped(asking: Asking) -> Asking:
        return asking if asking in (at_checkpoint, at_checkpoint_if_rolled) else lambda: decided(asking())

    steps, reply = procedure.__await__(), None
    try:
        while True:
            reply = yield wrapped(steps.send(reply))
    except StopIteration:
        return
    finally:
        steps.close()


def _is_fit(fight: Fight, who: Id) -> bool:
    return fight.can_act(who) and not is_dying(fight, who)


async def _play_person(fight: Fight, who: Id) -> None:
    turn, has_attacked = (fight.encounter.round, fight.encounter.active), False
    for _ in range(_MOST_GAMBITS):
        if not _is_fit(fight, who) or turn != (fight.encounter.round, fight.encounter.active):
            return
        best = flight(fight, who)
        if best is None and not is_cunning(fight, who):
            await play_simply(fight, who)
            return
        best = best or scored_gambits(fight, who)[0]
        if not best.label:
            break
        before = fight[who]
        fight.log_reason(who, best.label, best.reason)
        await play_gambit(fight, who, best.gambit, confirm=False)
        await fight.checkpoint()
        has_attacked = has_attacked or best.gambit.deed in ("attack", "throw")
        goes_on = actions_left(fight, who) or attacks_left(fight, who) or CHARGING in fight.turn(who).marks
        if fight[who] is before or not (goes_on or any(each.is_ranged for each in arms.held(fight, who))):
            break
    idle = fight[who].status.one(Idle)
    fight.end_effect(who, Idle)
    if not has_attacked:
        turns = min(20, idle.turns + 1) if idle else 1
        fight.add_effect(who, Idle(turns, until=fight.until_next_turn(who, end=True)))


async def _play_vessel(fight: Fight, who: Id) -> None:
    turn, seen = (fight.encounter.round, fight.encounter.active), list[Command]()
    while turn == (fight.encounter.round, fight.encounter.active) and not fight.is_out(who):
        for best in vessel_suggestions(fight, who, is_cunning(fight, who)):
            if best.command not in seen:
                seen.append(best.command)
                if is_open(fight, best):
                    break
        else:
            return
        fight.log_reason(who, best.label, best.reason)
        await _unprompted(tried(fight, performing(fight, best.command)))
        await fight.checkpoint()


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
    """Play the turn of the person or vessel that is named, even a PC, and end it."""
    check_turn(fight, who)
    turn = fight.encounter.round, who
    members = [who] if fight.is_person(who) else sorted(party(fight, who), key=fight.is_person)
    for each in members:
        is_theirs = fight[each].player and not fight[who].player and fight.is_watched
        if turn == (fight.encounter.round, fight.encounter.active) and not is_theirs:
            if fight.is_vessel(each):
                await _play_vessel(fight, each)
            elif fight.is_person(each) and (each == who or actions_left(fight, each)):
                await _play_person(fight, each)
    if turn == (fight.encounter.round, fight.encounter.active):
        await _unprompted(fight.end_turn())


def _suggestion(who: Id, scored: Scored) -> Suggestion:
    gambit, chance = scored.gambit, None
    if gambit.deed == "attack" and gambit.target is not None:
        plan = draw_up(scored.staged, who, gambit.target, gambit.settings)
        chance = hit_chances(scored.staged, plan)[0]
        if plan.technique.contest:
            own, other = plan.technique.contest(scored.staged, plan)
            chance = chance_to_win(own.total, other.total) * (chance if plan.technique.touch else 1)
    if not scored.label:
        return Suggestion("End turn", end_turn(), "nothing more is worth doing", None, scored.score)
    is_free = gambit.deed in ("prone", "kneeling") or not (gambit.deed or gambit.path)
    figure = ("+4", "to AC") if gambit.deed == "defend" else ("", "")
    told = scored.label, follow(who, gambit), scored.reason, chance, scored.score
    return Suggestion(*told, scored.urgent, *figure, is_free)


def _ranked_for_person(fight: Fight, who: Id) -> list[Suggestion]:
    """The best of each deed on each foe. Going on with an attack comes first, if it is worth making."""
    if not _is_fit(fight, who):
        return []
    best: dict[object, Scored] = {}
    for each in filter(None, [flight(fight, who), *scored_gambits(fight, who)]):
        gambit = each.gambit
        kind = gambit.deed, gambit.target, gambit.settings.get("kind"), "called" in gambit.settings
        best.setdefault((*kind, gambit.settings.get("weapon"), bool(each.label)), each)
    found = [_suggestion(who, each) for each in list(best.values())[:_MOST_RANKED]]
    return sorted(found, key=lambda each: not each.urgent)


class SciFiTactics:
    fate_names: tuple[str, ...] = FATES

    def play_turn(self, who: Id) -> Command:
        return play_turn_for(who)

    def ranking(self, fight: Fight, who: Id) -> Stepwise[list[Suggestion]]:
        yield
        return self.ranked(fight, who)

    def ranked(self, fight: Fight, who: Id) -> list[Suggestion]:
        who = next((each for each in fight.encounter.order if INTERRUPTING in fight.turn(each).marks), who)
        if fight.is_person(who):
            found = _ranked_for_person(fight, who)
        else:
            fleet = [each for each in party(fight, who) if fight.is_vessel(each)]
            found = [
                best if len(fleet) == 1 else best.__replace__(label=f"{fight[each].name}: {best.label}")
                for each in fleet
                for best in vessel_suggestions(fight, each)
                if is_open(fight, best)
            ]
            found.sort(key=lambda each: -each.score)
            # What helps the gunners comes before they fire, but must not crowd the best shot off the card.
            if (at := next((at for at, each in enumerate(found) if each.command.name in _SHOTS), 0)) > 2:
                found.insert(2, found.pop(at))
        return found or [Suggestion("End turn", end_turn(), "nothing is left to do")]

    def is_fighting(self, fight: Fight, who: Id) -> bool:
        """A vessel that can neither fire nor move is beaten, and its crew with it unless they can get at a foe."""
        if fight[who].side == "Neutral" or fight.is_out(who):
            return False
        if fight.is_vessel(who):
            return not vessel_fate(fight, who)
        if not fight.is_person(who) or is_dying(fight, who):
            return False
        vessel = fight.vessel_of(who)
        if vessel is None or (personal_board(fight) and not is_sheltered(fight, who)):
            return True
        mates = (each.id for each in fight.encounter.present() if each.carrier == vessel)
        return any(fight.are_foes(who, each) and not fight.is_out(each) for each in mates)

    def harm(self, fight: Fight) -> int:
        statuses = (each.status for each in fight.encounter.listed())
        return sum(each.stamina_lost + each.lifeblood_lost + each.si_lost for each in statuses)

    def usual_fates(self, fight: Fight, who: Id) -> tuple[str, ...]:
        return usual_fates(fight, who)

    def fates(self, fight: Fight, who: Id) -> list[str]:
        return [fate] if (fate := fate_of(fight, who)) else []

    def assumptions(self, fight: Fight) -> list[str]:
        lines = [
            "Everyone, PCs too, plays by their tactics. The cunning weigh each action against its risk.",
            "The simple attack the nearest foe with the weapon in hand, in bursts of up to 10 rounds, grouped if one "
            f"shot has {GROUP_FROM:.0%} to hit.",
            "Nobody uses doors, suppression, feints or two weapons.",
            "The dying stop fighting. Those left bleeding at the end, with no friend up to tend them, count as dead.",
            "Off the map, every melee attack is in reach, and shots are at the last range given.",
        ]
        vessels = [
            "Vessels fight until they are disabled or adrift, unless told when to flee. An unarmed one runs, and a "
            "side that has fled has lost.",
            "They never ram, board, launch craft, change altitude or overpower a weapon.",
            "Adrift means that a vessel cannot maneuver, and has no gun that works or has drifted off the plot.",
            "The loss of a PC vessel counts as a PC’s death only if it has no PC aboard.",
        ]
        return lines + vessels * has_vessels(fight)
