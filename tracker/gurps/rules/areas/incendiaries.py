"""Molotov cocktails, oil flasks and flaming arrows (B410-411)."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log_events import About
from tracker.engine.questions import Field
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import gear_of, state_of
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, WEAPONS, Attack, Strike
from tracker.gurps.core.conditions import FELL, afflict
from tracker.gurps.core.defense.sequence import DEFEND, defend
from tracker.gurps.core.exchange.simple_rules import no_parry, to_hit, toggle
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, effective_dr
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.areas.attacks import AIMED_AT_PERSON, ARRIVE, Landing, use_up
from tracker.gurps.rules.areas.burning import FUEL, SHIELD, SOAKED, burn
from tracker.gurps.rules.areas.bursts import disc_of, is_firebomb
from tracker.gurps.rules.areas.fires import light
from tracker.gurps.rules.areas.hazards import IN_FIRE
from tracker.gurps.rules.ranged.thrown import Thrown

_MALFUNCTION = 12
_HARD = 3
_MOST_BOTTLES = 20


def _as_a_bomb(mode: Mode) -> Mode:
    """Whatever a sheet prints, it flies as an explosive does, which can be blocked."""
    damage = Damage(Dice(3), "burn", flags=("ex",))
    ranged = (mode.ranged or Ranged()).__replace__(propulsion="thrown", radius=0, cone=0)
    return mode.__replace__(damage=damage, ranged=ranged)


@WEAPONS.hook(Carried(WeaponKind.FIREBOMB))
def _bottles(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    return tuple(
        weapon.__replace__(modes=tuple(map(_as_a_bomb, weapon.modes))) if is_firebomb(weapon) else weapon
        for weapon in weapons
    )


@AIMED_AT_PERSON.hook(WeaponKind.FIREBOMB)
async def _at_the_feet(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    """A bottle that is dodged does not scatter."""
    return (await DEFEND(fight, strike, defend)).__replace__(dodged_by=None)


@ARRIVE.hook(WeaponKind.FIREBOMB)
async def _shatter(fight: Fight, landing: Landing, usual: Usual[Landing, None]) -> None:
    strike, _, site = landing
    attack, outcome = strike.attack, strike.outcome
    who, name = attack.target, attack.weapon.name
    if (outcome.total or 0) >= _MALFUNCTION:
        fight.log_public(f"The {name} fails to catch.", page="B411", event=About(who))
        return
    body = Blow(who, Damage(), 0, fight[who].sheet.body.location(attack.location).name)
    seconds = await table_roll(fight, None, "burning time", f"The {name} burns for 10d seconds", "B411", Dice(10)) or 35
    until = fight.for_seconds(seconds)
    if "blocked" in strike.tags:
        fight.log_public(f"The {name} bursts on ", fight[who], "'s shield.", page="B411", tone="warning")
        await afflict(fight, who, SHIELD, until, page="B434")
    elif strike.hits and effective_dr(fight, body) >= _HARD:
        fight.log_public(f"The {name} bursts on ", fight[who], ".", page="B411", tone="bad")
        await burn(fight, who, Dice(3), "burning fuel", "B411", "already alight", FUEL)
        await afflict(fight, who, FUEL, until, page="B411")
    else:
        words = f"The {name} shatters on the ground, and burns for {seconds} seconds."
        fight.log_public(words, page="B411", tone="warning", event=About(who))
        if (board := fight.encounter.board) and site.centre is not None:
            light(fight, disc_of(board, site.centre, 1), seconds)
        elif site.named == ((who, 0),):
            await afflict(fight, who, IN_FIRE, until, page="B411")


@FELL.hook(Carried(WeaponKind.FIREBOMB))
async def _break_in_a_fall(fight: Fight, who: Id) -> None:
    for weapon in [each for each in gear_of(fight[who]) if is_firebomb(each)]:
        gone = sum(each.count for each in fight[who].status.all(Thrown) if each.weapon == weapon.name)
        for _ in range(min(_MOST_BOTTLES, weapon.quantity - gone) * (not state_of(fight[who], weapon).dropped)):
            title = f"{fight[who].name}'s {weapon.name} breaks in the fall on 1 to 4"
            if (await table_roll(fight, who, "bottle", title, "B411", Dice(1)) or 6) <= 4:
                use_up(fight, who, weapon)
                await afflict(fight, who, SOAKED, page="B411")


@ATTACK_FIELDS.hook("muscle", phase=Phase.LATE)
def _flaming_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if attack.mode.ranged and attack.mode.ranged.propulsion == "muscle" and attack.mode.damage.kind == "imp":
        tip = "−2 to hit, for a linked point of burning damage. It takes 10 seconds to prepare."
        yield toggle(attack, "flaming", "Flaming arrow", "B410", tip, folded=True)


@BLOW.hook("flaming")
def _aflame(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if not strike.attack.options.get("flaming"):
        return blow
    return blow.__replace__(linked=(*blow.linked, Damage(Dice(0, 1), "burn")))


RULES = (
    no_parry("A bottle of burning fuel cannot be parried.", "B411", WeaponKind.FIREBOMB, "ranged"),
    to_hit("Flaming arrow", -2, "B410", option="flaming"),
)
