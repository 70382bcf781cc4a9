"""Alchemical grenades and holy water. One is drawn with a Ready, and is then a thrown weapon like any other."""

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import Parted, is_ready, mode_name, state_of, weapon_named
from tracker.gurps.core.attack.landing import LAND, LandPhase
from tracker.gurps.core.attack.plan import WEAPONS, Attack, Strike
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED, attack
from tracker.gurps.core.fight import EQUIPPED, Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.vitals import strength
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import Action
from tracker.gurps.model.item_names import item_row
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.areas.attacks import ARRIVE, Landing, use_up
from tracker.gurps.rules.areas.bursts import caught, disc_of
from tracker.gurps.rules.areas.lasting import Area, open_area
from tracker.gurps.rules.gear.carrying import gear_named, take_from
from tracker.gurps.rules.maneuvers.ready import ready, wield
from tracker.gurps.rules.using.outcome import attempt, lasts_until, remind
from tracker.gurps.rules.using.usables import SUBJECTS, USE, Usable, Usage
from tracker.gurps.rules.wounds.delivery import obstacle

_FLASK = "flask"
_FUMES = Damage(kind="tox", riders=Riders(delivery="respiratory"))
_THROWN = Action(rule="flask")


def _usable(weapon: Weapon) -> Usable | None:
    row = None if weapon.limb else item_row(weapon.name)
    actions = [each for each in row.features if type(each) is Action and each.rule == _FLASK] if row else []
    return Usable(weapon.name, Source(row), actions[0], is_item=True) if row and actions else None


def as_a_flask(fight: Fight, who: Id, weapon: Weapon) -> Weapon:
    """Whatever a sheet prints for it, it does what its row says. It flies twice ST in yards."""
    if (usable := _usable(weapon)) is None:
        return weapon
    sheet = fight[who].sheet
    skill, ranged = sheet.skill("Throwing"), Ranged("thrown", maximum=2 * strength(fight, who), bulk=-2)
    mode = Mode(
        damage=Damage(kind="", text="its contents"),
        skill=skill.name if skill else "DX",
        level=skill.level if skill else sheet.dx - 3,
        parry=None,
        ranged=ranged,
    )
    action, burst = usable.action, mode.__replace__(ranged=ranged.__replace__(radius=usable.action.radius))
    is_either = action.area and action.effect
    modes = (mode.__replace__(usage="Direct"), burst.__replace__(usage="Area")) if is_either else (burst,)
    return weapon.__replace__(modes=modes, tags=(_FLASK, "special"), notes="")


@WEAPONS.hook(EQUIPPED)
def _flasks(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    return tuple(as_a_flask(fight, who, weapon) for weapon in weapons)


@SUBJECTS.hook(_THROWN)
async def _on_the_attack_card(fight: Fight, usage: Usage, usual: Usual[Usage, tuple[Id, ...]]) -> tuple[Id, ...]:
    return ()


def _among_the_weapons(fight: Fight, who: Id, name: str) -> Weapon:
    """One from the gear is moved there, in place of any that has been thrown."""
    weapon = weapon_named(fight[who], name)
    if (weapon and Parted(name) not in fight[who].status.effects) or (gear := gear_named(fight[who], name)) is None:
        assert weapon is not None
        return weapon
    take_from(fight, who, name, 1)
    weapon, sheet = as_a_flask(fight, who, Weapon(name, weight=gear.weight)), fight[who].sheet
    weapons = (*(each for each in sheet.weapons if each.name != name), weapon)
    fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet.__replace__(weapons=weapons)))
    fight.end_effect(who, Parted(name))
    return weapon


@USE.hook(_THROWN)
async def _draw_or_throw(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    who, name = usage.who, usage.usable.name
    weapon = _among_the_weapons(fight, who, name)
    if not is_ready(fight[who], weapon):
        if fight.encounter.round:
            await ready.run(fight, who, name)
            fight.log_gm(f"Use the {name} again, or attack with it, to throw it.", "B382", "plain")
            return
        await wield.run(fight, who, name)
    flask = as_a_flask(fight, who, weapon)
    await attack.run(fight, who, next(iter(usage.subjects), None), mode_name(flask, flask.modes[0]), as_before=False)


async def _spill(fight: Fight, throw: Attack, subjects: list[Id]) -> None:
    usable = _usable(throw.weapon)
    assert usable is not None
    for who in list(subjects) if usable.action.breathed else ():
        if reason := obstacle(fight, Blow(who, _FUMES, 0, tags=frozenset({"area"}))):
            fight.log_gm(f"{usable.name} does not reach {fight[who].name}: {reason}.", "B437")
            subjects.remove(who)
    if subjects:
        await attempt(fight, Usage(throw.who, usable, tuple(subjects)))
    remind(fight, Usage(throw.who, usable, ()))


@LAND.hook(Tagged(_FLASK), phase=LandPhase.INSTEAD_OF_DAMAGE)
async def _breaks_on_its_target(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    if _usable(strike.attack.weapon):
        await _spill(fight, strike.attack, [strike.attack.target])
    else:
        await usual(strike)


@ARRIVE.hook(Tagged(_FLASK), phase=Phase.EARLY)
async def _bursts(fight: Fight, landing: Landing, usual: Usual[Landing, None]) -> None:
    throw = landing.strike.attack
    if (usable := _usable(throw.weapon)) is None:
        await usual(landing)
        return
    subjects, board, centre = (
        list(caught(fight, landing.burst, landing.site)),
        fight.encounter.board,
        landing.site.centre,
    )
    over = (" over ", fight.each(subjects)) if subjects else (", and catches nobody",)
    fight.log_public("The flask bursts", *over, ".", page="B413", tone="warning")
    if not usable.action.area:
        await _spill(fight, throw, subjects)
        return
    hexes = tuple(disc_of(board, centre, usable.action.radius)) if board and centre is not None else ()
    until = await lasts_until(fight, Usage(throw.who, usable, (throw.who,)))
    open_area(fight, Area(usable.action.area, hexes, () if hexes else tuple(subjects), caster=throw.who, until=until))


@ATTACK_ENDED.hook(Tagged(_FLASK))
async def _is_gone(fight: Fight, strike: Strike) -> None:
    """Hit or miss, it is not there to be picked up."""
    who, weapon, usable = strike.attack.who, strike.attack.weapon, _usable(strike.attack.weapon)
    is_direct = not (strike.attack.mode.ranged and strike.attack.mode.ranged.radius)
    if usable and is_direct and state_of(fight[who], weapon).hand:
        use_up(fight, who, weapon)
