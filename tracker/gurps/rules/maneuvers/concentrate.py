"""Concentrate (B366)."""

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Count, Who
from tracker.engine.stages import Event
from tracker.engine.views import Badge
from tracker.gurps.core.capabilities import can_focus
from tracker.gurps.core.conditions import FELL
from tracker.gurps.core.defense.options import Defense
from tracker.gurps.core.defense.sequence import DEFENSE_MADE
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.model.effects import Effect


class Concentration(Effect, frozen=True, tag="concentration"):
    task: str = ""
    seconds: int = 1
    needed: int = 0
    """0 for a task with no set length."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        of = f"/{self.needed}" if self.needed else ""
        return Badge(
            f"Concentrate {self.seconds}{of} s", tip=f"{self.task or 'A mental task'} (B366)", id="concentrate"
        )


class Lost(Struct, frozen=True):
    who: Id
    task: str


CONCENTRATION_LOST: Event[Lost] = Event("a task is broken off before it is finished")


def _has_a_spare_mind(fight: Fight, who: Id, task: str) -> bool:
    """Each level of Compartmentalized Mind concentrates beside the turn's maneuver, but not on one task twice (B43)."""
    marks, held = fight.turn(who).marks, fight[who].status.one(Concentration)
    is_repeated = "concentrated" in marks and held is not None and held.task == task
    is_able = fight.encounter.active == who and can_focus(fight, who)
    return is_able and not is_repeated and marks.count("spare mind") < fight.features(who).bonus("mental maneuvers")


async def concentrate_on(fight: Fight, who: Id, task: str, needed: int = 0) -> bool:
    """Take Concentrate for one more second of a task. True if that was the last of the seconds needed."""
    if _has_a_spare_mind(fight, who, task):
        fight.update_turn(who, lambda turn: turn.__replace__(marks=(*turn.marks, "spare mind")))
        fight.log_gm(f"{fight[who].name} uses a further mind, which takes no maneuver.", "B43", "detail")
    elif not await take_maneuver(fight, who, "concentrate"):
        return False
    held = fight[who].status.one(Concentration)
    if held and held.task != task:
        await lose_concentration(fight, who)
        held = None
    seconds, needed = (held.seconds + 1, needed or held.needed) if held else (1, needed)
    count = f": {seconds} of {needed} seconds" if needed > 1 else f": {seconds} seconds" if seconds > 1 else ""
    fight.log_public(fight[who], f" concentrates{task and ' on ' + task}{count}.", page="B366")
    fight.set_turn_flag(who, "concentrated")
    if 0 < needed <= seconds:
        fight.end_effect(who, Concentration)
        return True
    fight.set_effect(who, Concentration(task, seconds, needed))
    return False


@command(
    "Concentrate",
    "{who} concentrates [on {task}] [for {seconds} s|second|seconds]",
    turn_action=True,
    menu="Turn",
)
async def concentrate(fight: Fight, who: Who, task: str = "", seconds: Count = 0) -> None:
    """Spend the turn on a mental task; by default, the one already begun."""
    held = fight[who].status.one(Concentration)
    task = task or (held.task if held else "")
    if await concentrate_on(fight, who, task, seconds):
        fight.log_public(fight[who], f" has finished{task and ' ' + task}.", page="B366", tone="good")


async def lose_concentration(fight: Fight, who: Id, by_choice: bool = False) -> None:
    if held := fight[who].status.one(Concentration):
        fight.end_effect(who, Concentration)
        words = " stops concentrating." if by_choice else " loses concentration, and must start over."
        fight.log_public(fight[who], words, page="B366", tone="detail" if by_choice else "warning")
        await CONCENTRATION_LOST(fight, Lost(who, held.task))


@FELL.hook(Concentration)
async def disturb(fight: Fight, who: Id) -> None:
    """Will−3 to keep concentrating."""
    penalty, task = Modifier("Disturbed", -3, "B366"), lambda: fight[who].status.one(Concentration)
    roll = await roll_against(
        fight, who, "concentration", ["Will"], "tries to concentrate", "B366", penalty, only_if=task
    )
    if roll and not roll.succeeded:
        await lose_concentration(fight, who)


@command("Disturb concentration", "disturb {who}", menu="Combatant", offered=while_anyone_has(Concentration))
async def disturb_concentration(fight: Fight, who: Who) -> None:
    """Something other than a defense, a wound or a fall distracts a fighter who is concentrating."""
    if not fight[who].status.one(Concentration):
        raise BadInput(f"{fight[who].name} is not concentrating.")
    await disturb(fight, who)


@DEFENSE_MADE.hook(Concentration)
async def _defended(fight: Fight, defense: Defense) -> None:
    await disturb(fight, defense.who)


@INJURED.hook(Concentration, phase=InjuryPhase.DISTRACTION)
async def _injured(fight: Fight, injury: Injury) -> None:
    await disturb(fight, injury.victim)


@BODY_CHANGED.hook(Concentration)
async def _keep_concentrating(fight: Fight, who: Id) -> None:
    if fight[who].status.one(Concentration) and not can_focus(fight, who):
        await lose_concentration(fight, who)


@TURN_ENDED.hook(Concentration)
async def _did_something_else(fight: Fight, who: Id) -> None:
    if "concentrated" not in fight.turn(who).marks:
        await lose_concentration(fight, who, by_choice=True)
