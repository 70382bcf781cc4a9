"""Attack spells in hand. None is among a caster's weapons until it is cast."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.engine.triggers import ends, on_onset
from tracker.engine.views import Badge
from tracker.gurps.catalogue.bestowing import nature_of
from tracker.gurps.core.arms import held_weapons
from tracker.gurps.core.attack.card import URGENT_WEAPON
from tracker.gurps.core.attack.landing import BLOW, LAND, LandPhase
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_MADE, ATTACK_REFUSALS, WEAPONS, Attack, AttackPhase, Strike
from tracker.gurps.core.clock import TIME_PASSING, Jump
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, Defense
from tracker.gurps.core.fight import CASTER, Fight
from tracker.gurps.core.injury.harm import LAYERS, Blow, Layer
from tracker.gurps.core.rolls.contests import resisted, rule_of_16
from tracker.gurps.core.rolls.success import Check, success_roll, target_for
from tracker.gurps.model.durations import HOUR
from tracker.gurps.model.effects import Until
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import IGNORES_DR, Damage
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Ranged, Weapon
from tracker.gurps.model.spell_rows import SpellAttack
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.magic.kept_spells import keep_running, take_effect
from tracker.gurps.rules.magic.missiles import Missile
from tracker.gurps.rules.magic.rolls import magic_resistance_of, resistance_of
from tracker.gurps.rules.magic.running import Running
from tracker.gurps.rules.magic.spell_figures import ATTACKS, PAGE, Figures, SpellEffect, damage_for, scaled
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, SPELL_ENDED, Cast
from tracker.gurps.rules.magic.usual_figures import PER_POINT, kind_of, stated_points, weapon_of
from tracker.gurps.rules.recovery.rest import Resting

_MARKS = {"face": ("face", "eye", "skull"), "limb": ("arm", "leg")}
_USUAL_ATTACK = SpellAttack(accuracy=1, half_damage=25, maximum=50)


@ends(on_onset(("dead", "unconscious")))
class Charge(SpellEffect, frozen=True, tag="spell charge"):
    """A jet or a touch that has been cast, and waits for its attack."""

    shown = Badge("{figures.spell} ready", "good", f"Cast, and used with an Attack ({PAGE})")


class Striking(SpellEffect, frozen=True, tag="spell striking"):
    """The spell that an attack of this turn was made with."""


def charge(fight: Fight, cast: Cast) -> None:
    """A touch is held until it lands, and a jet lasts for as long as it runs. Anything else is good for a turn."""
    who, figures = cast.who, cast.figures
    if figures.kind == "jet" and figures.duration:
        keep_running(fight, cast._replace(target=who))
    else:
        until = None if figures.kind == "melee" else fight.through_next_turn(who)
        fight.set_effect(who, Charge(figures, until=until))


@CASTING_REFUSALS.hook((Missile, Charge))
def _hand_is_full(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    for held in (*fight[cast.who].status.all(Missile), *fight[cast.who].status.all(Charge)):
        if held.figures.kind in ("missile", "melee") and cast.figures.kind != "blocking":
            yield Refusal(f"{fight[cast.who].name} cannot cast while holding {held.figures.spell}.", "B240")


def let_spells_go(fight: Fight, who: Id) -> None:
    """A held missile or touch comes to nothing, and its energy is lost."""
    for held in (*fight[who].status.all(Missile), *fight[who].status.all(Charge)):
        fight.end_effect(who, held)
        fight.log_public(fight[who], f" lets the {held.figures.spell} fade.", page=PAGE)


@TIME_PASSING.hook((Missile, Charge))
async def _not_held_for_long(fight: Fight, _: None) -> None:
    """Nobody rests with a spell in hand, or holds one through an hour of other work."""
    is_long = any(jump.ends - fight.encounter.clock >= HOUR for jump in fight.encounter.scene.all(Jump))
    for who in fight.encounter.order:
        if is_long or fight[who].status.one(Resting):
            let_spells_go(fight, who)


@SPELL_ENDED.hook(Charge)
async def _spent_with_its_spell(fight: Fight, cast: Cast) -> None:
    if (held := fight[cast.who].status.one(Charge)) and held.figures == cast.figures:
        fight.end_effect(cast.who, held)


def spells_in_hand(fighter: Fighter) -> dict[str, Figures]:
    """By name. A missile has all its energy for its cost."""
    status = fighter.status
    lasting = [
        each.figures for each in status.all(Running) if each.figures.kind == "jet" or not each.figures.rules.page
    ]
    found = [*lasting, *(each.figures for each in status.all(Charge))]
    for missile in status.all(Missile):
        levels = max(1, missile.energy // missile.figures.points)
        found.append(missile.figures.__replace__(cost=missile.energy, levels=levels))
    return {each.spell: each for each in found if each.kind in ATTACKS or weapon_of(fighter.sheet, each.spell)}


@WEAPONS.hook((CASTER, Missile, Charge, Running))
def _spells_in_hand(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    fighter, sheet = fight[who], fight[who].sheet
    held, spells = spells_in_hand(fighter), {spell.name: spell for spell in sheet.spells}

    def is_a_spell(weapon: Weapon) -> bool:
        spell = spells.get(weapon.name)
        if spell is None or "spell" in weapon.tags:
            return weapon.name in held or spell is not None
        return weapon_of(sheet, spell.name) is not None and (weapon.name in held or kind_of(sheet, spell) in ATTACKS)

    return (
        *(as_a_weapon(fighter, each) for each in held.values()),
        *(each for each in weapons if not is_a_spell(each)),
    )


def as_a_weapon(fighter: Fighter, figures: Figures) -> Weapon:
    """The sheet's own line for the spell gives its skill and range; and all of it, if the spell is not known."""
    sheet, attack = fighter.sheet, figures.rules.attack or _USUAL_ATTACK
    own, damage = weapon_of(sheet, figures.spell), damage_for(figures, figures.cost)
    tags = ("spell", "jet") if figures.kind == "jet" else ("spell",)
    if own and figures.kind != "missile" and not figures.rules.attack and not figures.damage:
        return own.__replace__(modes=tuple(_powered(mode, figures.cost) for mode in own.modes), tags=(*own.tags, *tags))
    damage = damage.__replace__(
        divisor=IGNORES_DR if attack.ignores == "all DR" else damage.divisor,
        riders=own.modes[0].damage.riders if own and attack.riders == Riders() else attack.riders,
    )
    if figures.kind == "melee":
        return Weapon(figures.spell, _touches(fighter, damage), limb="body", tags=tags)
    skill = sheet.skill(f"Innate Attack ({attack.skill})") or sheet.skill("Innate Attack")
    mode = Mode(skill=skill.name if skill else "Innate Attack", level=skill.level if skill else sheet.dx - 4)
    mode = (own.modes[0] if own else mode).__replace__(damage=damage, parry=None)
    if figures.kind == "jet":
        mode = mode.__replace__(ranged=None, reach=tuple(range(max(figures.levels, *mode.reach) + 1)))
    elif not (mode.ranged and mode.ranged.maximum):
        flight = Ranged(accuracy=attack.accuracy, half_damage=attack.half_damage, maximum=attack.maximum)
        mode = mode.__replace__(ranged=flight)
    return Weapon(figures.spell, (mode,), limb="body", tags=tags)


def _touches(fighter: Fighter, damage: Damage) -> tuple[Mode, ...]:
    """With a hand, or with a staff or wand that is in it (B240)."""
    skill, dx = fighter.sheet.best_skill("Brawling", "Karate", "Boxing"), fighter.sheet.dx
    name, level = (skill.name, skill.level) if skill and skill.level > dx else ("DX", dx)
    staffs = (each for each in held_weapons(fighter) if "staff" in each.name.lower() or "wand" in each.name.lower())
    through = [mode for staff in staffs for mode in staff.modes if not mode.ranged][:1]
    by_hand = Mode("hand", damage, name, level, reach=(CLOSE,), parry=None)
    return (*(Mode("staff", damage, each.skill, each.level, each.reach, parry=None) for each in through), by_hand)


def _powered(mode: Mode, energy: int) -> Mode:
    """Damage "/point" is for each point of energy that the spell was cast with."""

    def bought(damage: Damage) -> Damage:
        if not (points := stated_points(damage)):
            return damage
        return scaled(damage, max(1, energy // points)).__replace__(text=PER_POINT.sub("", damage.text).strip())

    return mode.__replace__(damage=bought(mode.damage), follow_ups=tuple(map(bought, mode.follow_ups)))


@URGENT_WEAPON.hook((Missile, Charge, Running))
def _offered_first(fight: Fight, who: Id, usual: str) -> str:
    return usual or next(reversed(spells_in_hand(fight[who])), "")


def _marks(fight: Fight, attack: Attack, figures: Figures) -> list[str]:
    """The locations that it must strike; none if any will do."""
    kinds = _MARKS.get((figures.rules.attack or _USUAL_ATTACK).at, ())
    return [each.name for kind in kinds for each in fight[attack.target].sheet.body.of_kind(kind)]


@ATTACK.hook(Tagged("spell"), phase=AttackPhase.OPTIONS)
def _at_its_mark(fight: Fight, _: None, attack: Attack) -> Attack:
    figures = spells_in_hand(fight[attack.who]).get(attack.weapon.name)
    marks = _marks(fight, attack, figures) if figures else []
    return attack.__replace__(location=marks[0]) if marks and attack.location not in marks else attack


@ATTACK_REFUSALS.hook(Tagged("spell"))
def _not_cast(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if attack.weapon.name not in spells_in_hand(fight[attack.who]):
        yield Refusal(f"{fight[attack.who].name} has not cast {attack.weapon.name}.", PAGE)


@DEFENSE_REFUSALS.hook(Tagged("spell"))
def _no_parry(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if defense.kind == "parry" and "jet" in defense.attack.weapon.tags:
        yield Refusal("A jet can be dodged or blocked, but not parried.", "M73")
    elif defense.kind == "parry" and "spell" in defense.attack.weapon.tags and defense.attack.mode.ranged:
        yield Refusal("A missile spell can be dodged or blocked, but not parried.", "B241")


@ATTACK_MADE.hook(Tagged("spell"))
async def _spent(fight: Fight, attack: Attack) -> None:
    """A touch that misses is still in hand (B240)."""
    who = attack.who
    if figures := spells_in_hand(fight[who]).get(attack.weapon.name):
        fight.set_effect(who, Striking(figures, until=Until(fight.turn(who).number, who, end=True)))
        if figures.kind != "melee":
            _let_go(fight, who, figures.spell)


def _let_go(fight: Fight, who: Id, spell: str) -> None:
    for held in (fight[who].status.one(Charge), fight[who].status.one(Missile)):
        if held and held.figures.spell == spell:
            fight.end_effect(who, held)


@LAND.hook(Tagged("spell"), Striking, phase=LandPhase.AMMUNITION)
async def _lands(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    attack, striking = strike.attack, fight[strike.attack.who].status.one(Striking)
    if striking is None or striking.figures.spell != attack.weapon.name or striking.figures.kind not in ATTACKS:
        await usual(strike)
        return
    cast = Cast(attack.who, attack.target, striking.figures, strike.outcome)
    _let_go(fight, attack.who, striking.title)
    if attack.mode.damage.kind or attack.mode.damage.riders != Riders() or cast.figures.is_unknown:
        await usual(strike)
    else:
        fight.log_public(fight[attack.target], f" is struck by {striking.title}.", page="B240")
    marks = _marks(fight, attack, cast.figures)
    if marks and attack.location not in marks:
        fight.log_gm(f"{striking.title} does no more there.", cast.figures.rules.page, "plain")
    elif (cast.figures.rules.features or cast.figures.effect) and (won := await _overcome(fight, cast)):
        if cast.figures.kind == "jet":
            won = won._replace(figures=won.figures.__replace__(duration=0))
        keep_running(fight, won)
        await take_effect(fight, won, attack.target)


async def _overcome(fight: Fight, cast: Cast) -> Cast | None:
    """A touch that is resisted takes a second roll against the spell (B240). Any other hit, a plain roll."""
    who, victim, figures, _ = cast
    if figures.resisted == "none":
        return cast

    def resistance() -> Tally:
        return resistance_of(fight, cast, victim)

    def skill() -> Tally:
        modifiers = [Modifier("Low mana", figures.mana, PAGE, ModifierId.LOW_MANA), *magic_resistance_of(fight, victim)]
        check = Check(who, "spell", "IQ", figures.spell)
        return rule_of_16(target_for(fight, check, Modifier(figures.spell, figures.level), modifiers), resistance())

    if figures.kind == "melee":
        roll = await success_roll(fight, who, "spell", skill, f"{figures.spell} on {fight[victim].name}", "B240")
        cast, has_resisted = cast._replace(roll=roll), roll is None or await resisted(fight, roll, victim, resistance)
    else:
        roll = await success_roll(fight, victim, "resistance", resistance, f"{fight[victim].name} resists", PAGE)
        has_resisted = roll is not None and roll.succeeded
    if has_resisted:
        fight.log_public(fight[victim], f" resists the {figures.spell}.", page="B241")
    return None if has_resisted else cast


@BLOW.hook(Tagged("spell"), Striking)
def _is_what_its_row_is(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    striking = fight[strike.attack.who].status.one(Striking)
    is_it = striking is not None and striking.figures.spell == strike.attack.weapon.name
    return blow.__replace__(nature=blow.nature | nature_of(striking.figures.rules)) if striking and is_it else blow


@LAYERS.hook(Striking, phase=Phase.LATE)
def _past_armor(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    striking = None if blow.attacker is None else fight[blow.attacker].status.one(Striking)
    attack = striking.figures.rules.attack if striking and striking.figures.spell == blow.source else None
    return [each for each in layers if each.armor.natural] if attack and attack.ignores == "armor" else layers
