"""The figures at the head of the sheet, and on its body diagram."""

from typing import get_args

from msgspec import Struct

from tracker.engine.calls import whole_number
from tracker.engine.commands import Command
from tracker.engine.dice import plain_signs
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally, signed
from tracker.engine.sheet_lines import Edit, Head, Line, itemised
from tracker.engine.views import Offer, Pool
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.defense.options import NO_DEFENSE, Defense, defenses_against, ranked_defenses
from tracker.gurps.core.display import LOCATIONS_SHOWN
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, layers_against
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import KIND_NAMES, Damage
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.model.status import Posture, full_fp, worn_armor
from tracker.gurps.rules.campaign.editing import set_points
from tracker.gurps.rules.checks.any_roll import check
from tracker.gurps.rules.maneuvers.postures import set_posture
from tracker.gurps.rules.wounds.quick_entry import change_fp, change_hp
from tracker.gurps.views.sheet.retyping import stat_edit

_PLAIN_BLOW = Mode("thrust", Damage(kind="cut"))


class Part(Struct, frozen=True):
    """A hit location as it now stands."""

    location: Location
    dr: int
    """Against a cut from the front."""
    varies: bool
    """Other attacks meet another DR."""
    injury: int
    crippled: bool
    tip: str


def head(fight: Fight, who: Id) -> Head:
    return Head(posture(fight, who), attributes(fight, who), pools(fight, who), defenses(fight, who))


def attributes(fight: Fight, who: Id) -> list[Line]:
    sheet = fight[who].sheet
    lines = []
    for name in scores.ATTRIBUTES:
        score = scores.attribute(sheet, name)
        now = vitals.strength(fight, who) if name == "ST" else score
        tip = f"{name} {score}" + (f", for now {now}" if now != score else "")
        edit = stat_edit(who, name, score)
        lines.append(Line(name, str(now), "", tip, "plain" if now == score else "warning", edit, check((who,), name)))
    return lines


def posture(fight: Fight, who: Id) -> Line:
    fighter = fight[who]
    now, size = fighter.status.posture, fighter.sheet.sm
    offers = (Offer(each.capitalize(), set_posture((who,), each), chosen=each == now) for each in get_args(Posture))
    text = now.capitalize() + (f" · SM {signed(size)}" if size else "")
    return Line(text, tip="Posture (B551) and Size Modifier (B19)", offers=tuple(offers))


def pools(fight: Fight, who: Id) -> list[tuple[Pool, Edit]]:
    fighter = fight[who]
    both = (
        Pool("HP", vitals.hp(fighter), scores.max_hp(fighter.sheet)),
        Pool("FP", vitals.fp(fighter), full_fp(fighter)),
    )
    return [(pool, _pool_edit(who, pool)) for pool in both]


def _pool_edit(who: Id, pool: Pool) -> Edit:
    def command(text: str) -> Command:
        value, slash, maximum = (part.strip() for part in plain_signs(text).partition("/"))
        if value.startswith(("+", "-")) and not slash:
            return (change_hp if pool.name == "HP" else change_fp)((who,), whole_number(value))
        most = whole_number(maximum) if slash else None
        return set_points("hp" if pool.name == "HP" else "fp", who, whole_number(value), most)

    hint = f"-3 or +2 changes {pool.name}, with its checks; 7 or 7/12 just sets it"
    return Edit(lambda: f"{pool.value}/{pool.maximum}", command, hint)


def defenses(fight: Fight, who: Id) -> list[Line]:
    """Dodge, Parry and Block against a plain blow from the front, by the defense card's own sums; then Move."""
    sheet = fight[who].sheet
    blow = Attack(who, who, Weapon("Blow", (_PLAIN_BLOW,), weight=1), _PLAIN_BLOW)
    strike = Strike(blow, Outcome(who, "attack", Tally((), 10), succeeded=True, margin=0))
    barred, legal = NO_DEFENSE(fight, strike), ranked_defenses(fight, strike, {})
    proper = [defense for defense in defenses_against(fight, strike, {}) if not defense.is_improvised]
    lines = []
    for kind in ("dodge", "parry", "block"):
        name = kind.capitalize()
        best = next((pair for pair in legal if pair[0].kind == kind and not pair[0].is_improvised), None)
        means = best[0] if best else next((each for each in proper if each.kind == kind), None)
        edit = _defense_edit(who, sheet, kind, means)
        if barred:
            tip = f"No defense: {barred[0].reason} ({barred[0].page})"
            lines.append(Line(name, "none", tip=tip, tone="bad", edit=edit))
        elif best is None or means is None:
            lines.append(Line(name, "none", tip=f"Nothing is ready to {kind} with now.", tone="detail", edit=edit))
        else:
            is_worse = any(part.value < 0 and part.id != ModifierId.LOAD_CARRIED for part in best[1].parts)
            tip = f"Against a blow from the front:\n{itemised(best[1])}"
            lines.append(
                Line(name, str(best[1].total).replace("-", "−"), "", tip, "warning" if is_worse else "plain", edit)
            )
    move = vitals.move(fight, who)
    tip = f"{itemised(move)}\nStep {vitals.step(fight, who)} (B368)"
    is_slowed = bool(vitals.move_halvings(fight, who))
    edit = stat_edit(who, "Basic Move", scores.basic_move(sheet))
    return [*lines, Line("Move", str(move.total), "", tip, "warning" if is_slowed else "plain", edit)]


def _defense_edit(who: Id, sheet: Sheet, kind: str, means: Defense | None) -> Edit:
    if kind == "dodge":
        return stat_edit(who, "Dodge", scores.basic_dodge(sheet) - sheet.encumbrance, " (without DB)")
    if means is None or means.weapon is None or means.mode is None:
        return stat_edit(who, kind.capitalize(), "", " (without DB)")
    printed = scores.printed_defense(sheet, means.mode, "parry" if kind == "parry" else "block")
    return stat_edit(who, kind.capitalize(), printed, f" ({means.weapon.name}, without DB)")


def plural_part(kind: str) -> str:
    return f"{kind}s".replace("foots", "feet")


def body_parts(fight: Fight, who: Id) -> list[Part]:
    return [_part(fight, who, location) for location in LOCATIONS_SHOWN(fight, who, fight[who].sheet.body.locations)]


def _part(fight: Fight, who: Id, location: Location) -> Part:
    fighter = fight[who]
    layers = layers_against(fight, Blow(who, _PLAIN_BLOW.damage, 0, location.name))
    dr = sum(layer.dr for layer in layers)
    worn = [armor for armor in worn_armor(fighter) if armor.protects(location)]
    wounds = [wound for wound in fighter.status.wounds if wound.location == location.name]
    crippling = next((each for each in fighter.status.crippled if each.location == location.name), None)
    tip = [f"{location.name.capitalize()}: DR {dr}, {signed(location.penalty)} to hit (B552)"]
    tip += [f"{each.armor.name or 'Armor'}: {each.dr}{', flexible' * each.armor.flexible}" for each in layers]
    for armor in worn:
        name = armor.name or "Armor"
        tip += [f"{name}: {each} against {KIND_NAMES.get(kind, kind)}" for kind, each in armor.against.items()]
        tip += [f"{name}: {armor.dr}, {armor.side} only"] if armor.side else []
    tip += [f"Wound: {wound.injury} {wound.kind}" for wound in wounds]
    tip += [("Destroyed" if crippling.destroyed else "Crippled") + " (B421)"] if crippling else []
    varies = any(armor.against or armor.side for armor in worn)
    return Part(location, dr, varies, sum(wound.injury for wound in wounds), crippling is not None, "\n".join(tip))
