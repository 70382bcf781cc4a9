"""How the window and `play --json` show a fighter."""

from typing import Any

from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.modifiers import signed
from tracker.engine.views import Badge, Pool, Row
from tracker.gurps.catalogue.named_effects import NamedEffect
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import held_weapons, is_ready, shield_of
from tracker.gurps.core.conditions import condition_names, conditions_of, is_out
from tracker.gurps.core.display import BADGES
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import maneuver_of
from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import all_weapons, max_hp, mode_level
from tracker.gurps.model.status import basic_speed_of, full_fp
from tracker.gurps.model.wording import describe
from tracker.gurps.rules.magic.spell_figures import SpellEffect


def shown_shock(fight: Fight, who: Id) -> int:
    return min(vitals.shock(fight, who), vitals.coming_shock(fight, who))


def _dodge_with_db(fight: Fight, who: Id) -> int:
    shield = shield_of(fight[who])
    return vitals.dodge(fight, who).total + (shield.db if shield and is_ready(fight[who], shield) else 0)


def row(fight: Fight, who: Id) -> Row:
    fighter, names = fight[who], condition_names(fight, who)
    pools = [Pool("HP", vitals.hp(fighter), max_hp(fighter.sheet))]
    if full_fp(fighter):
        pools.append(Pool("FP", vitals.fp(fighter), full_fp(fighter)))
    posture = fighter.status.posture
    health = next((word for word in ("dead", "unconscious", "reeling") if word in names), None)
    return Row(
        initiative=f"{basic_speed_of(fighter):.2f}",
        pools=tuple(pools),
        badges=tuple(_badges(fight, who)),
        figures=(("Dodge", str(_dodge_with_db(fight, who))), ("Move", str(vitals.move(fight, who).total))),
        posture="" if posture == "standing" else posture,
        out=is_out(fight, who),
        health=health or ("hurt" if fighter.status.injury else "unhurt"),
    )


def badge_of(fight: Fight, effect: Effect) -> Badge | None:
    badge = effect.badge(fight.encounter)
    is_spell = isinstance(effect, SpellEffect) or (isinstance(effect, NamedEffect) and spell_row(effect.name))
    return badge.__replace__(magic=True) if badge and is_spell else badge


def _badges(fight: Fight, who: Id) -> list[Badge]:
    fighter = fight[who]
    badges = [
        Badge(kind.name.capitalize(), kind.tone, f"{describe(kind)} ({kind.page})", True, stops=bool(kind.bars))
        for kind in conditions_of(fight, who)
    ]
    if is_out(fight, who):
        return badges
    effects = [badge for effect in fighter.status.effects if (badge := badge_of(fight, effect))]
    if fighter.status.turn.maneuver:
        maneuver = maneuver_of(fight, who)
        label = maneuver.label.partition(" (")[0]
        if not any(badge.id == maneuver.name for badge in effects):
            tone: Tone = "bad" if maneuver.name == "all-out attack" else "plain"
            badges.append(Badge(label, tone, f"{maneuver.label}: {maneuver.summary} ({maneuver.page})", public=True))
    if fighter.status.posture != "standing":
        badges.append(Badge(fighter.status.posture.capitalize(), tip="Posture (B551)", public=True))
    if shock := shown_shock(fight, who):
        badges.append(Badge(f"Shock {signed(shock)}", "warning", "On DX and IQ for one turn (B419)"))
    if vitals.is_reeling(fighter):
        badges.append(
            Badge("Reeling", "bad", "Reeling: {} ({})".format(*vitals.reeling_effect(fight, who)), public=True)
        )
    if vitals.is_tired(fighter):
        badges.append(Badge("Tired", "warning", "Very tired: {} ({})".format(*vitals.tired_effect(fight, who))))
    badges += [Badge(f"{each.location.capitalize()} crippled", "bad", "B421", True) for each in fighter.status.crippled]
    return [*badges, *effects, *BADGES(fight, who)]


def report(fight: Fight, who: Id) -> dict[str, Any]:
    fighter = fight[who]
    return {
        "hp": vitals.hp(fighter),
        "fp": vitals.fp(fighter),
        "shock": shown_shock(fight, who),
        "move": vitals.move(fight, who).total,
        "dodge": vitals.dodge(fight, who).total,
        "posture": fighter.status.posture,
        "conditions": condition_names(fight, who),
        "crippled": [crippling.location for crippling in fighter.status.crippled],
        "maneuver": maneuver_of(fight, who).key,
        "held": [weapon.name for weapon in held_weapons(fighter)],
        "effects": [effect.title for effect in fighter.status.effects if effect.badge(fight.encounter)],
    }


def blurb(sheet: Sheet) -> str:
    arms = (weapon for weapon in all_weapons(sheet) if weapon.modes and not weapon.db)
    weapon = min(arms, key=lambda weapon: bool(weapon.limb), default=None)
    return f"HP {max_hp(sheet)}" + (f" · {weapon.name}-{mode_level(sheet, weapon.modes[0])}" if weapon else "")
