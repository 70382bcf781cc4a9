"""The optional rule for misfires, stoppages and worse (B407)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log_events import About
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.stages import Final, Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import held_weapons
from tracker.gurps.core.attack.landing import deal_damage
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack, Strike
from tracker.gurps.core.clock import advance_clock
from tracker.gurps.core.defense.limits import is_gunfire
from tracker.gurps.core.exchange.sequence import RESOLVE, ROLLED, ResolvePhase, RolledPhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.success import Check, Outcome, success_roll, table_roll, target_for
from tracker.gurps.core.switches import MALFUNCTIONS
from tracker.gurps.core.turn.maneuvers import Declared, take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.criticals.misses import IS_FUMBLE
from tracker.gurps.rules.defenses.breakage import break_weapon
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.maneuvers.ready import gear_named
from tracker.gurps.rules.maneuvers.tasks import work_on
from tracker.gurps.rules.ranged.ammunition import spend_shots
from tracker.gurps.rules.ranged.rapid_fire import shots_fired
from tracker.gurps.rules.ranged.suppression import Suppression

Trouble = Literal["misfire", "stoppage", "fault"]

_QUALITY = {"cheap": -1, "good": 0, "fine": 1, "very fine": 1}
_BURST_BARREL = Mode(damage=Damage(Dice(1, 2), "cr", flags=("ex",), fragments=Dice(2)))


class Jam(Effect, frozen=True, tag="jam"):
    weapon: str
    trouble: Trouble
    known: bool = False
    """It has been diagnosed."""
    shown = Badge("{weapon}: {trouble}", "warning", "Clear it from the Ready menu (B407)")


def _tech_level(fight: Fight, attack: Attack, ranged: Ranged) -> int:
    """The shooter's; but a beam or an automatic weapon is at least TL6."""
    return max(fight[attack.who].sheet.tl, 6 if ranged.propulsion == "beam" or ranged.rate_of_fire > 3 else 3)


def malfunction_number(fight: Fight, attack: Attack, ranged: Ranged) -> int:
    usual = {3: 12, 4: 14, 5: 16}.get(_tech_level(fight, attack, ranged), 17)
    return ranged.malfunction or usual + _QUALITY[attack.weapon.quality]


@ROLLED.hook(MALFUNCTIONS, "ranged", phase=RolledPhase.MALFUNCTION)
async def _roll_malfunction(fight: Fight, strike: Strike) -> Strike | Final[Strike]:
    attack, outcome, ranged = strike.attack, strike.outcome, strike.attack.mode.ranged
    rolled = outcome.total or (18 if outcome.critical and not outcome.succeeded else 0)
    if not ranged or not is_gunfire(attack) or attack.weapon.limb or rolled < malfunction_number(fight, attack, ranged):
        return strike
    who, weapon = attack.who, attack.weapon
    total = await table_roll(fight, who, "malfunction", f"{fight[who].name}'s {weapon.name} malfunctions", "B407")
    if total is None:
        return strike
    trouble: Trouble = "fault" if total <= 4 or total >= 15 else "stoppage" if 9 <= total <= 11 else "misfire"
    trouble = "fault" if trouble == "stoppage" and ranged.propulsion == "beam" else trouble
    fight.log_public(fight[who], f"'s {weapon.name} has a {trouble}.", page="B407", tone="warning")
    fight.end_effect(who, Suppression)
    spend_shots(fight, who, weapon, attack.mode, (trouble != "fault") - shots_fired(fight, attack))
    if not (trouble == "misfire" and "revolver" in (*weapon.tags, *weapon.name.lower().split())):
        fight.add_effect(who, Jam(weapon.name, trouble))
    if trouble == "stoppage":
        one_shot = attack.__replace__(options={**attack.options, "fired": 1})
        return strike.__replace__(attack=one_shot, tags=strike.tags | {"malfunction"})
    tl = _tech_level(fight, attack, ranged)
    if total >= 15 and (tl == 3 or (tl == 4 and ranged.shots > 1)):
        await _explode(fight, attack, outcome)
    return Final(strike.__replace__(hits=0, tags=strike.tags | {"no shot"}))


async def _explode(fight: Fight, attack: Attack, outcome: Outcome) -> None:
    who, weapon = attack.who, attack.weapon
    fight.log_public(f"The {weapon.name} blows up.", page="B407", tone="bad", event=About(who))
    fight.end_effect(who, Jam(weapon.name, "fault"))
    break_weapon(fight, who, weapon, "B407")
    mode = Mode(damage=attack.mode.damage) if "ex" in attack.mode.damage.flags else _BURST_BARREL
    await deal_damage(fight, Strike(Attack(who, who, weapon, mode), outcome.__replace__(critical=False)))


@RESOLVE.hook(MALFUNCTIONS, "no shot", phase=ResolvePhase.MALFUNCTION)
async def _nothing_fired(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    if "no shot" not in strike.tags:
        await usual(strike)


@IS_FUMBLE.hook(MALFUNCTIONS, "malfunction")
def _outranks_a_fumble(fight: Fight, strike: Strike, is_fumble: bool) -> bool:
    return is_fumble and "malfunction" not in strike.tags


@ATTACK_REFUSALS.hook(MALFUNCTIONS, Jam)
def _jammed(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    for jam in fight[attack.who].status.all(Jam):
        if jam.weapon == attack.weapon.name and not attack.is_melee:
            yield Refusal(f"The {jam.weapon} has a {jam.trouble}, and will not fire.", "B407", RefusalId.JAMMED)


def _fixing_target(fight: Fight, who: Id, weapon: Weapon, jam: Jam) -> Tally:
    """The better of Armoury and the weapon's skill based on IQ. Only Armoury mends a fault."""
    sheet = fight[who].sheet
    armoury = sheet.best_skill("Armoury", "Armory")
    ways = [Modifier("Armoury", (armoury.level if armoury else sheet.iq - 5) + 2 * (jam.trouble == "misfire"))]
    if not (jam.trouble == "fault" and jam.known):
        level = max((mode_level(sheet, mode) for mode in weapon.modes if mode.ranged), default=sheet.dx)
        ways.append(Modifier("IQ-based weapon skill", level - sheet.dx + sheet.iq - 4 * (jam.trouble == "stoppage")))
    return target_for(fight, Check(who, "clear", "IQ"), max(ways, key=lambda way: way.value))


@command(
    "Clear a malfunction", "{who} clears the gun", turn_action=True, menu="Turn/Gear", offered=while_anyone_has(Jam)
)
async def clear_jam(fight: Fight, who: Who) -> None:
    """A Ready to find a misfire or fault; three to clear a misfire or stoppage; an hour to mend a fault."""
    jam, name = fight[who].status.one(Jam), fight[who].name
    if jam is None:
        raise BadInput(f"{name} has no weapon that has malfunctioned.")
    weapon, is_searching = gear_named(fight, who, jam.weapon), not jam.known and jam.trouble != "stoppage"
    if not is_searching and any(other.name != weapon.name for other in held_weapons(fight[who])):
        await fight.refuse(f"{name} needs both hands for this.", "B407")
    if jam.trouble == "fault" and jam.known:
        await fight.refuse("A repair takes an hour, which the clock will skip.", "B407")
        await advance_clock(fight, 3600)
    elif not await take_maneuver(fight, who, "ready") or not (
        is_searching or work_on(fight, who, f"clearing the {weapon.name}", 3)
    ):
        return
    title = f"{name} tries to {'find' if is_searching else 'fix'} the {jam.trouble}"
    roll = await success_roll(fight, who, "clear", lambda: _fixing_target(fight, who, weapon, jam), title, "B407")
    if roll is None or not (roll.succeeded or (roll.critical and not is_searching)):
        return
    fight.end_effect(who, jam)
    if is_searching:
        fight.add_effect(who, jam.__replace__(known=True))
        fight.log_public(fight[who], " finds the trouble.", page="B407")
    elif roll.succeeded:
        fight.log_public(fight[who], f"'s {weapon.name} works again.", page="B407", tone="good")
    elif jam.trouble == "fault":
        break_weapon(fight, who, weapon, "B407")
    else:
        fight.add_effect(who, Jam(weapon.name, "fault"))
        fight.log_public(fight[who], f" makes it worse: the {weapon.name} has a fault.", page="B407", tone="bad")


@MANEUVER_OFFER.hook(MALFUNCTIONS, Jam)
def _offer(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    if declared.maneuver.name != "ready" or not (jam := fight[declared.who].status.one(Jam)):
        return offer
    return offer.__replace__(more=(Offer(f"Clear {jam.weapon}", clear_jam(declared.who)), *offer.more))
