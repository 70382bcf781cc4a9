"""Aim (B364, B372)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.views import Badge
from tracker.gurps.arms import held_weapons, is_ready
from tracker.gurps.attack.plan import ATTACK_MADE, ATTACK_MODIFIERS, Attack
from tracker.gurps.attack.targets import Foe
from tracker.gurps.defense.options import Defense
from tracker.gurps.defense.sequence import DEFENSE_MADE
from tracker.gurps.effects import Effect
from tracker.gurps.fight import Fight
from tracker.gurps.injury.wounds import INJURED, Injury
from tracker.gurps.rolls.success import best_target, success_roll
from tracker.gurps.turn.maneuvers import take_maneuver


class Aim(Effect, frozen=True, tag="aim"):
    target: Id
    weapon: str
    seconds: int = 1

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"Aim {self.seconds} s", "good", f"{self.weapon} at {encounter[self.target].name} (B364)")


@command("Aim", "{who} aims at {target}", turn_action=True, menu="Turn")
async def aim(fight: Fight, who: Who, target: Foe) -> None:
    """Aim the ready ranged weapon. Each further second adds +1, up to +2."""
    fighter = fight[who]
    ranged = [
        weapon for weapon in (*held_weapons(fighter), *fighter.sheet.weapons) if any(m.ranged for m in weapon.modes)
    ]
    if not ranged:
        raise BadInput(f"{fighter.name} has no ranged weapon to aim.")
    weapon = next((weapon for weapon in ranged if is_ready(fighter, weapon)), None)
    if weapon is None:
        await fight.refuse(f"{fighter.name} has no ranged weapon ready.", "B364")
    name = (weapon or ranged[0]).name
    if not await take_maneuver(fight, who, "aim"):
        return
    held = fight[who].status.one(Aim)
    seconds = held.seconds + 1 if held and (held.target, held.weapon) == (target, name) else 1
    fight.set_effect(who, Aim(target, name, seconds, until=fight.through_next_turn(who)))
    fight.tell(
        f"{fight[who].name} aims at {fight[target].name}" + (f": {seconds} seconds." if seconds > 1 else "."), "B364"
    )


def aim_for(fight: Fight, attack: Attack) -> Aim | None:
    held = fight[attack.who].status.one(Aim)
    counts = held and attack.mode.ranged and fight.turn(attack.who).maneuver != "move and attack"
    return held if held and counts and (held.target, held.weapon) == (attack.target, attack.weapon.name) else None


def _aimed(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    held, ranged = aim_for(fight, attack), attack.mode.ranged
    if held and ranged:
        extras = [
            Modifier("Scope", min(ranged.scope, ranged.accuracy), "B364"),
            Modifier(f"Aimed {held.seconds} seconds", min(2, held.seconds - 1), "B364"),
        ]
        yield Modifier("Accuracy", ranged.accuracy, "B372")
        yield from extras
        yield Modifier("At most twice Acc", min(0, ranged.accuracy - sum(extra.value for extra in extras)), "B372")


def lose_aim(fight: Fight, who: Id) -> None:
    if fight[who].status.one(Aim):
        fight.end_effect(who, Aim)
        fight.tell(f"{fight[who].name}'s aim is spoiled.", "B364")


async def _spent(fight: Fight, attack: Attack) -> None:
    fight.end_effect(attack.who, Aim)


async def _spoiled_by_defense(fight: Fight, defense: Defense) -> None:
    lose_aim(fight, defense.who)


async def _shaken_by_injury(fight: Fight, injury: Injury) -> None:
    who = injury.victim

    def target() -> Tally | None:
        return best_target(fight, who, "keep aim", ["Will"]) if fight[who].status.one(Aim) else None

    roll = await success_roll(fight, who, "keep aim", target, f"{fight[who].name} tries to keep the aim", "B364")
    if roll and not roll.succeeded:
        lose_aim(fight, who)


RULES = (
    Aim,
    aim,
    ATTACK_MODIFIERS.plug(_aimed),
    ATTACK_MADE.plug(_spent),
    DEFENSE_MADE.plug(_spoiled_by_defense),
    INJURED.plug(_shaken_by_injury, order=10),
)
