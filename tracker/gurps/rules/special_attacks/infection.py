"""Infectious Attack: those whom its bearer wounds may turn into the same thing (B140)."""

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge
from tracker.gurps.core.attack.landing import HIT_LANDED, Landed
from tracker.gurps.core.clock import TURNS_STOPPED
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.durations import DAY
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.status import traits_of


class Tainted(Effect, frozen=True, tag="tainted"):
    """The injury from infectious attacks in this fight."""

    other: Id
    injury: int
    shown = Badge(
        "Tainted {injury}", "warning", "After the fight, a roll of {injury} or less infects (B140)", secret=True
    )


class Infected(Effect, frozen=True, tag="infected"):
    other: Id
    shown = Badge("Infected", "bad", "Will become what {other} is, unless cured (B140)", secret=True)


@HIT_LANDED.hook("infectious attack", "natural attack")
async def _taint(fight: Fight, landed: Landed) -> None:
    who, victim = landed.strike.attack.who, landed.blow.victim
    is_spared = fight.features(victim).has("infectious attack", "machine") or fight[victim].status.one(Infected)
    if landed.harm.injury and fight.features(who).has("infectious attack") and not is_spared:
        earlier = fight[victim].status.one(Tainted)
        fight.set_effect(victim, Tainted(who, landed.harm.injury + (earlier.injury if earlier else 0)))


def _must_kill(fight: Fight, who: Id) -> bool:
    infectious = (trait for trait in traits_of(fight[who]) if "infectious" in trait.name.lower())
    return any("kill" in " ".join((trait.name, *trait.details, trait.notes)).lower() for trait in infectious)


@TURNS_STOPPED.hook(Tainted)
async def _after_the_fight(fight: Fight, _: None) -> None:
    """The GM rolls 3d against the injury. The change comes in 2d days."""
    for victim in fight.encounter.listed():
        if (taint := victim.status.one(Tainted)) is None:
            continue
        fight.end_effect(victim.id, Tainted)
        if _must_kill(fight, taint.other) and not has(fight, victim.id, "dead"):
            continue
        total = await table_roll(fight, None, "infection", f"{taint.injury} or less infects {victim.name}", "B140")
        if total is None or total > taint.injury:
            fight.log_gm(f"{victim.name} is not infected.", "B140", "good")
            continue
        days = await table_roll(fight, None, "days", f"Days until {victim.name} turns", "B140", Dice(2)) or 7
        fight.set_effect(victim.id, Infected(taint.other, until=fight.for_seconds(days * DAY)))
        fight.log_gm(f"{victim.name} is infected, and turns in {days} days unless cured.", "B140", "bad")


@on_lapse(Infected)
async def _turn(fight: Fight, who: Id, infection: Infected) -> None:
    fight.log_gm(f"{fight[who].name} becomes what {fight[infection.other].name} is: replace the sheet.", "B140", "bad")
