"""Missile spells: built and held. `charges` makes a weapon of one."""

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import needed
from tracker.engine.log_events import OUTCOME
from tracker.engine.parameters import Count, Who
from tracker.engine.triggers import ends, on_onset
from tracker.engine.views import Badge
from tracker.gurps.core.clock import jump_clock
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, at_least
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase, suffer
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.rules.magic.energy import pay
from tracker.gurps.rules.magic.spell_figures import SpellEffect, damage_for, discounted

PAGE = "B240"
MOST_SECONDS = 3


@ends(on_onset(("dead", "unconscious")))
class Missile(SpellEffect, frozen=True, tag="missile spell"):
    energy: int
    seconds: int = 1

    @property
    def damage(self) -> Damage:
        return damage_for(self.figures, self.energy)

    def badge(self, encounter: AnyEncounter) -> Badge:
        size = self.damage.dice if self.damage.kind else "ready"
        return Badge(f"{self.title} {size}", "good", f"Held, and thrown with an Attack ({PAGE})")


@command(
    "Enlarge a missile",
    "{who} enlarges [the] missile [by {energy}]",
    turn_action=True,
    menu="Turn",
    offered=while_anyone_has(Missile),
)
async def enlarge(fight: Fight, who: Who, energy: Count | None = None) -> None:
    """Concentrate to put more energy in the held missile; by default, as much as at first."""
    missile = needed(fight[who].status.one(Missile), f"{fight[who].name} holds no missile spell.")
    figures, more = missile.figures, missile.figures.cost if energy is None else energy
    if missile.seconds >= MOST_SECONDS:
        await fight.refuse(f"A missile is built for {MOST_SECONDS} seconds at most.", PAGE)
    if more > figures.most > 0:
        fight.log_gm(f"{fight[who].name} can put no more than {figures.most} energy a second into it.", PAGE, "warning")
        more = figures.most
    if not fight.encounter.round:
        await jump_clock(fight, 1)
    elif not await take_maneuver(fight, who, "concentrate"):
        return
    grown = Missile(figures, missile.energy + more, missile.seconds + 1)
    fight.set_effect(who, grown)
    fight.log_public(fight[who], f"'s {figures.spell} grows.", page=PAGE, event=OUTCOME)
    cost = discounted(figures, grown.energy) - discounted(figures, missile.energy)
    await pay(fight, who, cost, figures.source, figures.spell)


async def go_off(fight: Fight, who: Id, victim: Id, spell: str, damage: Damage) -> None:
    """It hits with no roll and no defense."""
    rolled = await table_roll(fight, who, "damage", f"{damage} to {fight[victim].name}", PAGE, damage.dice)
    if rolled is not None:
        await suffer(fight, Blow(victim, damage, at_least(rolled, damage), source=spell))


@INJURED.hook(Missile, phase=InjuryPhase.DISTRACTION)
async def _keep_hold(fight: Fight, injury: Injury) -> None:
    """One who is hurt rolls Will, or the missile goes off in the hand."""
    who = injury.victim

    def is_at_risk() -> object:
        return injury.blow and fight[who].status.one(Missile)

    roll = await roll_against(
        fight, who, "hold missile", ["Will"], "tries to hold the missile", PAGE, only_if=is_at_risk
    )
    if roll and not roll.succeeded and (missile := fight[who].status.one(Missile)):
        fight.end_effect(who, Missile)
        fight.log_public(fight[who], f" loses hold of the {missile.title}.", page=PAGE, tone="bad")
        if missile.damage.dice.count:
            await go_off(fight, who, who, missile.title, missile.damage)
