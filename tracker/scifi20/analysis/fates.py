"""How a person, a vessel or an object ends a run of the forecast."""

from tracker.engine.encounter import Id
from tracker.scifi20.analysis.gunlaying import working_guns
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.people.injury import NO_SAVES
from tracker.scifi20.rules.people.scores import is_dying
from tracker.scifi20.rules.vessels.defense import adrift
from tracker.scifi20.rules.vessels.status import is_destroyed, is_disabled

FATES = ("unconscious", "dying", "dead", "disabled", "adrift", "destroyed", "surrendered", "fled")


def usual_fates(fight: Fight, who: Id) -> tuple[str, ...]:
    if fight.is_vessel(who):
        return "disabled", "adrift", "destroyed", "fled"
    return ("unconscious", "dying", "dead") if fight.is_person(who) else ("destroyed",)


def fate_of(fight: Fight, who: Id) -> str:
    """The worst that has befallen it, or nothing."""
    if fight.is_vessel(who):
        return vessel_fate(fight, who)
    if not fight.is_person(who):
        return _way_out(fight, who) or ("destroyed" if fight[who].presence == "present" and fight.is_out(who) else "")
    if is_dying(fight, who):
        return "dead" if _is_left_to_die(fight, who) else "dying"
    return next(filter(fight[who].status.has, ("dead", "unconscious")), "") or _way_out(fight, who)


def vessel_fate(fight: Fight, who: Id) -> str:
    """Why a vessel is beaten, or nothing if it fights on."""
    if is_destroyed(fight, who) or fight[who].status.has("destroyed"):
        return "destroyed"
    if is_disabled(fight, who):
        return "disabled"
    if fight[who].presence == "fled" and _drifted_off(fight, who):
        return "adrift"
    return _way_out(fight, who) or ("adrift" if adrift(fight, who) and not working_guns(fight, who) else "")


def _way_out(fight: Fight, who: Id) -> str:
    if fight[who].status.has("surrendered"):
        return "surrendered"
    vessel = fight.vessel_of(who)
    is_carried_off = vessel is not None and vessel != who and vessel_fate(fight, vessel) != "fled"
    return "fled" if fight[who].presence == "fled" and not is_carried_off else ""


def _drifted_off(fight: Fight, vessel: Id) -> bool:
    """It is judged as if it were still here, since a crew that has left the fight mans no post."""
    here = fight.scratch()
    for each in fight.encounter.listed():
        if vessel in (each.id, each.carrier):
            here.update(each.id, lambda gone: gone.__replace__(presence="present"))
    return bool(adrift(here, vessel))


def _is_left_to_die(fight: Fight, who: Id) -> bool:
    """The dying never stop bleeding by themselves (Dying)."""
    own = fight[who]
    if own.status.has("stable") or fight.is_on(NO_SAVES.id):
        return False
    friends = (each.id for each in fight.encounter.listed() if (each.side, each.presence) == (own.side, own.presence))
    return not any(_can_help(fight, each) for each in friends)


def _can_help(fight: Fight, who: Id) -> bool:
    if fight.is_vessel(who):
        return not vessel_fate(fight, who)
    return fight.is_person(who) and not is_dying(fight, who) and not any(kind.out for kind in fight.conditions(who))
