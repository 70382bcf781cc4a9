"""Ideas for the traits and items that are used: potions, Terror, Healing, Mind Control and the like."""

from collections.abc import Iterator

from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.tactics.ideas import URGENT, Idea, in_turns
from tracker.gurps.analysis.tactics.outlook import Outlook, Sized
from tracker.gurps.analysis.tactics.subjects import Subjects
from tracker.gurps.analysis.worth.builds import sparring
from tracker.gurps.analysis.worth.chances import overcoming
from tracker.gurps.analysis.worth.matchups import resistance
from tracker.gurps.analysis.worth.rows import fright_share, mean_of
from tracker.gurps.core import vitals
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import CatalogueRow, Feature, Heal, Inflict, Only, Procedure
from tracker.gurps.rules.checks.any_roll import score_target
from tracker.gurps.rules.using.command import use
from tracker.gurps.rules.using.limits import limit_refusals
from tracker.gurps.rules.using.terror import has_faced
from tracker.gurps.rules.using.turning import KeptOff
from tracker.gurps.rules.using.usables import USE_MODIFIERS, USE_REFUSALS, Usable, Usage, usables

LONGEST_USE = 5
_AS_FEATURES: dict[str, tuple[Feature, ...]] = {
    "healing": (Heal("8"),),
    "wit": (Inflict("mentally stunned"),),
    "faith": (Only("the undead"), Procedure("rooted")),
}
"""Roughly what the powers that are written in Python do."""


def power_ideas(outlook: Outlook) -> Iterator[Idea]:
    fight, me = outlook.fight, outlook.me
    own = [each for each in usables(fight, me.id).values() if each.action.seconds <= LONGEST_USE]
    subjects = Subjects(outlook) if own else None
    for usable in own:
        action = usable.action
        is_dear = action.fp and action.fp >= vitals.fp(me.fighter) > 0
        if not subjects or is_dear or action.rule == "flask" or any(limit_refusals(fight, Usage(me.id, usable, ()))):
            continue
        if action.rule == "terror":
            yield from _terror(subjects, usable)
        elif not action.judged and (row := _row_of(usable)):
            yield from _uses(subjects, usable, Source(row, round(mean_of(action.level)) or usable.source.level))


def _row_of(usable: Usable) -> CatalogueRow | None:
    features = _AS_FEATURES.get(usable.action.rule)
    return CatalogueRow(usable.name, features=features) if features else usable.effect


def _idea(outlook: Outlook, usable: Usable, gain: float, on: list[Sized], reason: str, chance: float | None) -> Idea:
    action, me = usable.action, outlook.me
    is_free = action.maneuver == "free"
    label = f"Use {usable.name}" + (f" on {on[0].name}" if len(on) == 1 and on[0] is not me else "")
    worth = gain + URGENT / 2 if is_free else in_turns(gain, action.seconds)
    return Idea(worth, label, reason, use(me.id, usable.name, tuple(each.id for each in on)), chance, is_free, True)


def _terror(subjects: Subjects, usable: Usable) -> Iterator[Idea]:
    outlook = subjects.outlook
    fresh = [each for each in outlook.foes if not has_faced(outlook.fight, each.id, outlook.who) and each.is_able]
    gain = sum(each.worth * fright_share(each.build, outlook.me.build, -usable.source.level) for each in fresh)
    if gain and any(each in subjects.foes for each in fresh):
        yield _idea(outlook, usable, gain, [], "they have not faced it yet", None)


def _uses(subjects: Subjects, usable: Usable, source: Source) -> Iterator[Idea]:
    outlook, action, me = subjects.outlook, usable.action, subjects.outlook.me
    helped = [] if outlook.is_ordered or action.on in ("another", "foes") else subjects.friends
    harmed = [] if action.on in ("self", "weapon") or (usable.is_item and action.yards == 1) else subjects.foes
    found = []
    for subject in (*helped[: None if action.on == "anyone" else 1], *harmed):
        usage = Usage(me.id, usable, (subject.id,))
        if (action.yards and (subject.yards or 0) > action.yards) or subject.fighter.status.one(KeptOff):
            continue
        gain, reason = subjects.gain(source, subject)
        if gain > 0 and not USE_REFUSALS(outlook.fight, usage):
            chance = _chance(outlook, usage, subject)
            found.append(_idea(outlook, usable, gain * (1 if chance is None else chance), [subject], reason, chance))
    if action.on == "foes" and found:
        yield _idea(outlook, usable, sum(each.score for each in found), [], found[0].reason, found[0].chance)
    else:
        yield from found


def _chance(outlook: Outlook, usage: Usage, subject: Sized) -> float | None:
    action, fight = usage.usable.action, outlook.fight
    resists = resistance(sparring(outlook.me.build, subject.build), action.resisted_by) if action.resisted_by else None
    if action.roll and (
        roll := score_target(fight, usage.who, action.roll, "ability", USE_MODIFIERS(fight, usage), "IQ-5")
    ):
        return overcoming(roll.total + action.bonus, resists)
    return None if resists is None else 1 - success_chance(resists + action.bonus)
