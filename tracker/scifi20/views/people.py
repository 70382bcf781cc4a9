"""A person's sheet."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.modifiers import signed
from tracker.engine.sheet_lines import Head, InForm, Line, choice_line, itemised, joined
from tracker.engine.token_figures import weapon_glyph
from tracker.engine.views import Offer
from tracker.scifi20.core.editing import edit
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Aim
from tracker.scifi20.model.person import ABILITIES, Armor, Weapon
from tracker.scifi20.model.sizes import HEX, SIZES, metres
from tracker.scifi20.model.status import Posture
from tracker.scifi20.rules.attacks.plan import base_attack, weapon_damage
from tracker.scifi20.rules.campaign.called_checks import call_for_check
from tracker.scifi20.rules.movement.postures import set_posture
from tracker.scifi20.rules.people import arms, scores
from tracker.scifi20.statline.parts import spelled
from tracker.scifi20.views import common
from tracker.scifi20.views.common import figure, stat_edit, total


def head(fight: Fight, who: Id) -> Head:
    sheet, now = fight.person(who), fight[who].status.posture
    postures = (Offer(each.capitalize(), set_posture((who,), each), chosen=each == now) for each in get_args(Posture))
    aside = Line(
        joined(now.capitalize(), sheet.size != "medium" and sheet.size.capitalize()),
        tip="Posture and size",
        offers=tuple(postures),
    )
    tiles = [
        figure(
            who, name, sheet.score(name), tip=f"{name} {sheet.score(name)}: {signed(sheet.modifier(name))}"
        ).__replace__(roll=_roll(who, name))
        for name in ABILITIES
    ]
    armor = InForm(who, "armor.0")
    rating, pace = scores.armor_rating(fight, who), scores.speed(fight, who)
    worn: Tone = "warning" if fight[who].status.armor_lost else "plain"
    chips = [
        total("AC", scores.armor_class(fight, Aim(None, who)), armor),
        Line("AR", str(rating), tip="Armor Rating: takes dice off a hit’s Lifeblood damage", tone=worn, edit=armor),
        figure(who, "BAB", sheet.bab, tip="Base attack bonus").__replace__(value=signed(sheet.bab)),
        figure(who, "Speed", sheet.speed, tip=f"{metres(pace * HEX)}, or {pace} hexes, to a move action").__replace__(
            text="Move", value=metres(pace * HEX)
        ),
    ]
    return Head(aside, tiles, common.pools(fight, who), chips)


def _roll(who: Id, name: str) -> Command:
    return call_for_check.partly(who=(who,), score=name)


def _check(fight: Fight, who: Id, name: str) -> Line:
    tally = scores.bonus(fight, who, name)
    return Line(name, signed(tally.total), tip=itemised(tally), roll=_roll(who, name))


def _weapon(fight: Fight, who: Id, weapon: Weapon) -> Line:
    is_lost, left = weapon not in arms.weapons(fight, who), arms.rounds_left(fight, who, weapon)
    to_hit = base_attack(fight, who, weapon)
    detail = joined(
        is_lost and "lost",
        f"range {metres(weapon.increment)}" if weapon.is_ranged else "melee",
        weapon.magazine and f"{left} of {weapon.magazine} shots",
        weapon.bursts and "RoF " + "/".join(map(str, weapon.bursts)),
        (weapon.threat, weapon.multiple) != (20, 2) and f"crit {weapon.threat} ×{weapon.multiple}",
        weapon.ap and f"AP {weapon.ap}",
        weapon.radius and f"radius {metres(weapon.radius)}",
        weapon.scale != "person" and f"{weapon.scale} scale",
        *weapon.qualities,
    )
    value = f"{signed(to_hit.total)} to hit · {spelled(weapon_damage(fight, who, weapon).dice)}"
    icon = weapon_glyph(weapon.name, "pistol" if weapon.is_ranged else "attack")
    return Line(weapon.name, value, detail, f"To hit:\n{itemised(to_hit)}", "detail" if is_lost else "plain", icon=icon)


def fight_page(fight: Fight, who: Id) -> Iterator[Line]:
    sheet = fight.person(who)
    yield from common.state(fight, who)
    heading, *lines = common.entries(fight, who, "weapons", partial(_weapon, fight, who), "In hand")
    taken, held = fight[who].status.taken, arms.held(fight, who)
    weapons = list(zip((*sheet.weapons, *taken), (*lines, *(_weapon(fight, who, each) for each in taken)), strict=True))
    in_hand = [line for weapon, line in weapons if weapon in held]
    at_hand = [line for weapon, line in weapons if weapon not in held]
    yield from (heading.__replace__(value="" if in_hand else "nothing"), *in_hand)
    yield from (heading.__replace__(text="At hand"), *at_hand) if at_hand else ()
    yield Line("Saves", tone="heading")
    for name, ability in scores.SAVES.items():
        stated = getattr(sheet, name.lower())
        editing = stat_edit(who, name, sheet.modifier(ability) if stated is None else stated)
        yield _check(fight, who, name).__replace__(edit=editing)


def skills_page(fight: Fight, who: Id) -> Iterator[Line]:
    yield from common.entries(fight, who, "skills", lambda skill: _check(fight, who, skill.name))
    yield from common.entries(fight, who, "feats", Line)


def gear_page(fight: Fight, who: Id) -> Iterator[Line]:
    sheet, status = fight.person(who), fight[who].status
    armor = sheet.armor
    detail = joined(
        status.armor_lost and f"{status.armor_lost} lost to critical hits",
        armor.max_dex is not None and f"max Dex {signed(armor.max_dex)}",
        armor.check and f"check −{armor.check}",
        armor.speed is not None and f"speed {metres(armor.speed)}",
        *(word for word in ("heavy", "sealed", "foreign") if getattr(armor, word)),
    )
    bare = armor == Armor()
    yield Line("Protection", tone="heading")
    yield Line(
        armor.name or "Armor",
        "none" if bare else signed(armor.bonus),
        detail,
        edit=InForm(who, "armor.0"),
        offers=() if bare else (Offer("Remove from the sheet", edit((who,), "Armor 0")),),
    )
    yield figure(who, "Shield", sheet.shield, tip="Adds to AC, but not to AR")
    yield figure(who, "Natural armor", sheet.natural_armor, tip="Adds to AC, and a third of it to AR")
    yield figure(who, "Enhancement", sheet.enhancement, tip="Adds to the armor’s AC")
    yield figure(who, "Dodge", sheet.dodge, tip="Adds to AC while Dexterity does")
    yield total("Touch AC", scores.armor_class(fight, Aim(None, who, touch=True)), None).__replace__(tone="detail")
    yield from common.ammunition(fight, who)


def more_page(fight: Fight, who: Id) -> Iterator[Line]:
    sheet = fight.person(who)
    yield from common.general(fight, who)
    yield Line("Figures", tone="heading")
    yield figure(who, "Level", sheet.level)
    yield figure(who, "Init", sheet.initiative, tip="Besides Dexterity", label="Initiative bonus")
    yield common.word_choice(who, "Size", SIZES, sheet.size)
    if sheet.reach is None:
        yield Line("Reach", "by size", edit=stat_edit(who, "Reach", "", "Reach in metres"))
    else:
        yield figure(who, "Reach", sheet.reach, " m")
    yield figure(who, "Legs", sheet.legs)
    shapes = {"Humanoid": sheet.humanoid, "Nonhumanoid": not sheet.humanoid}
    yield choice_line("Shape", "", [Offer(word, edit((who,), word), chosen=now) for word, now in shapes.items()])
