"""Retreat (B377)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Event, Gather, Refine
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.capabilities import why_not_step_away
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, DEFENSE_MODIFIERS, DEFENSE_NOTES, Defense, Threat
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import DefenseOptions

RETREATED: Event[Defense] = Event("the defender gives ground")
USUAL_RETREAT: Refine[Strike, bool] = Refine("whether the defense card starts with a retreat")
STEPPED_AWAY: Event[Id] = Event("a fighter has retreated or dived, with or without a map")

_MOBILE_SKILLS = ("boxing", "judo", "karate", "main-gauche", "rapier", "saber", "smallsword")


def _has_retreated(fight: Fight, strike: Strike) -> bool:
    return fight.turn(strike.attack.target).retreated_from == strike.attack.who


def _refusals(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    who = strike.attack.target
    if fight.turn(who).retreated_from is not None:
        yield Refusal("Only one retreat a turn is allowed.", "B377")
    if (posture := fight[who].status.posture) in ("sitting", "kneeling"):
        yield Refusal(f"Nobody can retreat while {posture}.", "B377")
    if refusal := why_not_step_away(fight, who):
        yield refusal


RETREAT_REFUSALS: Gather[Strike, Refusal] = Gather("why the defender cannot retreat", _refusals)


@per_state
def retreat_refusals(fight: Fight, strike: Strike) -> list[Refusal]:
    return RETREAT_REFUSALS(fight, strike)


@DEFENSE_FIELDS.hook("melee")
def _field(fight: Fight, threat: Threat) -> Iterator[Field]:
    if refusals := retreat_refusals(fight, threat.strike):
        if not _has_retreated(fight, threat.strike):
            is_set, (reason, page, _) = bool(threat.options.get("barred retreat")), refusals[0]
            yield Field("barred retreat", "Retreat anyway", is_set, folded=True, page=page, tip=reason)
    else:
        tip = "Step back, for +3 to Dodge and +1 to Parry or Block."
        yield Field("retreat", "Retreat", bool(threat.options.get("retreat")), page="B377", tip=tip)


async def with_retreat_allowed(fight: Fight, defense: Defense) -> Defense | None:
    """A barred retreat needs the GM's leave. None without it."""
    if not defense.options.get("barred retreat"):
        return defense
    refusals = retreat_refusals(fight, defense.strike)
    if refusals and not await fight.overruled(refusals[0]):
        return None
    return defense.__replace__(options={**defense.options, "retreat": True})


@DEFENSE_NOTES.hook("melee")
def _why_not(fight: Fight, strike: Strike) -> Iterator[str]:
    if _has_retreated(fight, strike):
        yield "The retreat from this foe still counts (B377)."
    elif refusals := retreat_refusals(fight, strike):
        yield f"{refusals[0].reason.rstrip('.')} ({refusals[0].page})."


def usual_options(fight: Fight, strike: Strike) -> DefenseOptions:
    """The defense card's settings before anyone changes them."""
    retreats = USUAL_RETREAT(fight, strike, fight[strike.attack.target].status.policy == "retreat")
    return {"retreat": True} if retreats else {}


@DEFENSE_MODIFIERS.hook(("melee", "retreat"))
def _bonus(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """It holds against all of that foe's melee attacks until the defender's next turn."""
    is_wanted = defense.options.get("retreat") or defense.options.get("barred retreat")
    if is_wanted or (_has_retreated(fight, defense.strike) and defense.attack.is_melee):
        mode = defense.mode
        is_mobile = (
            defense.kind == "parry" and mode is not None and (mode.fencing or mode.skill.lower() in _MOBILE_SKILLS)
        )
        yield Modifier("Retreat", 3 if defense.kind == "dodge" or is_mobile else 1, "B377")


async def give_ground(fight: Fight, defense: Defense) -> None:
    if defense.options.get("retreat") and not _has_retreated(fight, defense.strike):
        fight.update_turn(defense.who, lambda turn: turn.__replace__(retreated_from=defense.attack.who))
        fight.log_public(fight[defense.who], " retreats.", page="B377", tone="detail")
        await RETREATED(fight, defense)
        await STEPPED_AWAY(fight, defense.who)
