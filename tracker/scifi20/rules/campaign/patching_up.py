"""Mending after a fight: stabilize the dying, then rest (Healing Damage)."""

from collections.abc import Iterator, Sequence

from tracker.engine.adventure import span_text
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.names import listing
from tracker.engine.patching_up import PatchUpRules
from tracker.engine.questions import Field, Option
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import Interval, pass_time, spend_time
from tracker.scifi20.core.views import row
from tracker.scifi20.rules.activities.recovery import give_first_aid, hours_to_recover
from tracker.scifi20.rules.campaign.aftermath import cases, close_fight
from tracker.scifi20.rules.people.arms import set_fired, weapons
from tracker.scifi20.rules.people.scores import lifeblood

_RESTS = {"stamina": "Until Stamina is back", "night": "8 hours", "lifeblood": "Until all is healed", "none": "None"}
_MOST_ROUNDS = 20
_HOURS_IN_A_WEEK = 168


def _people(fight: Fight, party: Sequence[Id]) -> list[Id]:
    return [who for who in party if fight.is_person(who) and not fight[who].status.has("dead")]


def _spent_guns(fight: Fight, party: Sequence[Id]) -> list[tuple[Id, str]]:
    carried = ((who, each) for who in _people(fight, party) for each in weapons(fight, who) if not each.has("thrown"))
    return [(who, each.name) for who, each in carried if fight[who].status.fired.get(each.name)]


def _fields(fight: Fight, party: Sequence[Id], settings: Settings) -> Iterator[Field]:
    options = tuple(Option(*pair) for pair in _RESTS.items())
    yield Field("rest", "Rest", settings.get("rest", "stamina"), options, page="Healing")
    if _spent_guns(fight, party):
        yield Field("reload", "Reload", settings.get("reload", True), page="Reload")


async def _stabilize(fight: Fight, party: Sequence[Id]) -> str:
    """The best medic at hand tries for the worst hurt, a try to a round."""
    done: dict[str, None] = {}
    for _ in range(_MOST_ROUNDS):
        if not (dying := {who: medic for who, medic in cases(fight).items() if who in party}):
            break
        patient = min(dying, key=lambda who: lifeblood(fight, who))
        done[f"{fight[dying[patient]].name} stabilizes {fight[patient].name}"] = None
        await give_first_aid(fight, dying[patient], patient)
        await pass_time(fight, Interval(6, is_jump=True))
    return ", ".join(done)


def _hours(fight: Fight, who: Id, how_long: str) -> int:
    lost, hours = fight[who].status.lifeblood_lost, hours_to_recover(fight, who)
    weeks = lost and max(1, lost - fight.person(who).modifier("Con"))
    return {"stamina": hours, "night": 8, "lifeblood": max(hours, weeks * _HOURS_IN_A_WEEK)}.get(how_long, 0)


async def _mend(fight: Fight, party: Sequence[Id], chosen: Settings) -> list[str]:
    steps = []
    if fight.encounter.round:
        await close_fight(fight)
        steps.append("End the fight")
    steps.append(await _stabilize(fight, party))
    if guns := _spent_guns(fight, party) if chosen.get("reload") else []:
        for who, name in guns:
            set_fired(fight, who, next(each for each in weapons(fight, who) if each.name == name), 0)
        steps.append("Reload " + listing([f"{fight[who].name}’s {name}" for who, name in guns]))
        fight.log_gm(f"{steps[-1]}.", "Reload", "plain")
    if hours := max((_hours(fight, who, str(chosen["rest"])) for who in _people(fight, party)), default=0):
        await spend_time(fight, hours, "hours")
        steps.append(f"Rest ({span_text(hours * 3600)})")
    return [*filter(None, steps)]


RULES = (PatchUpRules(_fields, _mend, lambda fight, who: row(fight, who).pools),)
