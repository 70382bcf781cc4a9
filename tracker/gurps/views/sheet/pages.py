"""The lists on the sheet's pages."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import get_args

from tracker.engine.calls import whole_number
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.log import Entry
from tracker.engine.log_events import Wounded
from tracker.engine.modifiers import signed
from tracker.engine.sheet_lines import NOTES_HINT, Edit, Line, choice_line, joined, notes_line, role_lines
from tracker.engine.views import Badge, Offer
from tracker.gurps.core import arms
from tracker.gurps.core.conditions import add_condition
from tracker.gurps.core.defense.sequence import set_policy
from tracker.gurps.core.display import ENTRY_OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.crippling import uncripple_part
from tracker.gurps.model.abilities.ability import HEADINGS, Ability, Play
from tracker.gurps.model.abilities.items import item_ability
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.catalogue import condition_row, rows
from tracker.gurps.model.effects import Condition, Effect
from tracker.gurps.model.features import Counted
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.model.sheet.character import Trait
from tracker.gurps.model.sheet.rider_words import damage_words, use_words
from tracker.gurps.model.sheet.strength import basic_lift, swing, thrust
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.status import DefensePolicy, Fighter, traits_of
from tracker.gurps.model.techniques import techniques_of
from tracker.gurps.model.wording import describe
from tracker.gurps.rules.campaign.editing import Part, edit, entry_text, rewrite_entry, write_sheet_notes
from tracker.gurps.rules.campaign.loadout import SPOTS, set_loadout, set_shots, spot_of, strike_out_effect
from tracker.gurps.rules.checks.any_roll import check
from tracker.gurps.rules.gear.carrying import gear_offers
from tracker.gurps.rules.magic.casting import cast
from tracker.gurps.rules.magic.picking import pick_effect
from tracker.gurps.rules.using.command import offer_of
from tracker.gurps.rules.using.usables import usables
from tracker.gurps.rules.wounds.quick_entry import take_damage
from tracker.gurps.statblock.attributes import LOADS
from tracker.gurps.statblock.writing import mode_figures, write_armor, write_reach, write_trait
from tracker.gurps.views.sheet.retyping import stat_edit

_EXAMPLES = {
    "skills": "Stealth-12",
    "traits": "Combat Reflexes",
    "spells": "Fireball-14",
    "weapons": "Axe (12): sw+2 cut, Reach 1",
    "armor": "DR 4 (torso, arms)",
    "gear": "Torch x3",
}


def _heading(text: str, who: Id, part: Part) -> Line:
    adding = Edit(str, partial(rewrite_entry, part, 0, who), f"Such as {_EXAMPLES[part]}")
    return Line(text, tone="heading", tip=f"Add to the {part}", edit=adding)


def _entry(fighter: Fighter, part: Part, number: int, line: Line) -> Line:
    """A line that can be rewritten or removed."""
    rewrite = partial(rewrite_entry, part, number, fighter.id)
    editing = Edit(partial(entry_text, fighter.sheet, part, number), rewrite, f"Such as {_EXAMPLES[part]}")
    return line.__replace__(edit=editing, offers=(*line.offers, Offer("Remove from the sheet", rewrite(""))))


def _whereabouts(fighter: Fighter, weapon: Weapon) -> str:
    state = arms.state_of(fighter, weapon)
    if weapon.limb:
        return ""
    if arms.is_parted_from(fighter, weapon):
        return "gone"
    if state.broken or state.dropped:
        return "broken" if state.broken else "dropped"
    return spot_of(weapon, state.hand) + (", unready" if state.unready else "")


def _shots(fighter: Fighter, weapon: Weapon) -> tuple[int, int] | None:
    """Left, and when full."""
    counted = ((arms.shots_left(fighter, weapon, mode), mode.ranged.shots) for mode in weapon.modes if mode.ranged)
    return max(((left, most) for left, most in counted if left is not None), default=None)


def _loadout_offers(fighter: Fighter, weapon: Weapon) -> tuple[Offer, ...]:
    if weapon.limb:
        return ()
    now, shots = _whereabouts(fighter, weapon), _shots(fighter, weapon)
    offers = [
        Offer(spot.capitalize(), set_loadout(fighter.id, weapon.name, spot), chosen=spot == now) for spot in SPOTS
    ]
    if shots:
        offers.append(Offer("Fully loaded", set_shots(fighter.id, weapon.name, shots[1]), chosen=shots[0] == shots[1]))
    return tuple(offers)


def _mode_in_brief(fighter: Fighter, mode: Mode) -> str:
    reach = f"Acc {mode.ranged.accuracy}" if mode.ranged else mode.reach and f"reach {write_reach(mode)}"
    ranged, damage = mode.ranged or Ranged(), scores.mode_damage(fighter.sheet, mode)
    shape = "cone" if ranged.cone else f"radius {ranged.radius:g} yd" if ranged.radius else ""
    riders = [*(f"follow-up {each}" for each in mode.follow_ups), *(f"linked {each}" for each in mode.linked)]
    riders += damage_words(damage.__replace__(riders=damage.riders.__replace__(unprinted=(), element="")))
    return joined(damage, shape or ("" if mode.use.emanation else reach), *riders, *use_words(mode.use))


def _weapon(fighter: Fighter, weapon: Weapon, in_full: bool) -> Line:
    sheet, modes = fighter.sheet, weapon.modes
    full = [
        f"{mode.usage.capitalize() or 'Skill'} {scores.mode_level(sheet, mode)}: "
        + ", ".join(mode_figures(mode.__replace__(damage=scores.mode_damage(sheet, mode))))
        + (f". {mode.notes}" if mode.notes else "")
        for mode in modes
    ]
    whereabouts, shots = _whereabouts(fighter, weapon), _shots(fighter, weapon)
    state = joined(whereabouts, weapon.db and f"DB {weapon.db}", shots and f"{shots[0]}/{shots[1]} shots")
    stack = f" ×{weapon.quantity}" if weapon.quantity != 1 else ""
    name = weapon.name + stack
    is_amiss = whereabouts.endswith(("unready", "dropped", "broken", "gone")) or (shots is not None and not shots[0])
    brief = [] if weapon.db else list(dict.fromkeys(_mode_in_brief(fighter, mode) for mode in modes))
    line = Line(
        name if in_full or not modes else f"{weapon.name}-{scores.mode_level(sheet, modes[0])}{stack}",
        whereabouts if in_full else "",
        "\n".join(
            filter(None, [*full, f"DB {weapon.db}" if weapon.db else "", weapon.notes] if in_full else [*brief, state])
        ),
        "\n".join(filter(None, [joined(name, state), *full, weapon.notes])),
        "warning" if is_amiss else "plain",
        offers=_loadout_offers(fighter, weapon),
    )
    if weapon in sheet.weapons:
        return _entry(fighter, "weapons", sheet.weapons.index(weapon) + 1, line)
    return line


def _effect(fight: Fight, who: Id, number: int, effect: Effect) -> Line | None:
    badge = effect.badge(fight.encounter)
    if isinstance(effect, Condition):
        kind = condition_row(effect.name)
        name = effect.name.capitalize() + (f" {effect.level}" if effect.level else "")
        badge = Badge(name, kind.tone, describe(kind) + (f" ({kind.page})" if kind.page else ""))
    if badge is None:
        return None
    left = ""
    if until := effect.until:
        now = fight.encounter.clock if until.who is None else fight.turn(until.who).number
        left = _duration(max(1, until.count - now))
    ending = Offer(f"End “{badge.text}”", strike_out_effect(number, who))
    return Line(
        re.sub(r", \d+ (s|min|h)$", "", badge.text) if left else badge.text,
        left,
        tip=badge.tip,
        tone=badge.tone,
        offers=(ending,),
    )


def _duration(seconds: int) -> str:
    size, unit = next(pair for pair in ((86_400, "d"), (3600, "h"), (60, "min"), (0, "s")) if seconds >= 2 * pair[0])
    return f"{round(seconds / max(size, 1))} {unit}"


@lru_cache(maxsize=64)
def _condition_offers(who: Id) -> tuple[Offer, ...]:
    """Wording every condition would be a tenth of each input's time."""
    kinds = rows("condition").values()
    return tuple(Offer(kind.name.capitalize(), add_condition((who,), kind.name), describe(kind)) for kind in kinds)


def fight_page(fight: Fight, who: Id) -> Iterator[Line]:
    """Beside the body diagram: what is in hand, and what has happened."""
    fighter, status = fight[who], fight[who].status
    weapons = [
        weapon for weapon in scores.all_weapons(fighter.sheet) if not weapon.stowed and "spell" not in weapon.tags
    ]
    weapons.sort(key=lambda weapon: (not arms.state_of(fighter, weapon).hand, bool(weapon.limb)))
    is_armed = any(not weapon.limb for weapon in weapons)
    effects = [line for number, each in enumerate(status.effects, 1) if (line := _effect(fight, who, number, each))]
    conditions = [Line("Conditions", tone="heading", tip="Add a condition", offers=_condition_offers(who)), *effects]
    shown = [weapon for weapon in weapons if weapon in fighter.sheet.weapons or not is_armed]
    at_hand = [weapon for weapon in shown if weapon.limb or arms.state_of(fighter, weapon).hand]
    yield from conditions if effects else ()
    yield _heading("Weapons", who, "weapons")
    yield from (_weapon(fighter, weapon, in_full=False) for weapon in at_hand or shown)
    yield from _wounds(fight, who)
    if at_hand and len(at_hand) < len(shown):
        yield Line("Not in hand", tone="heading")
        yield from (_weapon(fighter, weapon, in_full=False) for weapon in shown if weapon not in at_hand)
    yield from () if effects else conditions


def _wounds(fight: Fight, who: Id) -> Iterator[Line]:
    status = fight[who].status
    yield Line(
        "Wounds", tone="heading", tip="Take damage", offers=(Offer("Take damage", take_damage.partly(who=(who,))),)
    )
    for each in status.crippled:
        state = "destroyed" if each.destroyed else "crippled"
        lasting = "" if each.duration == "unknown" else each.duration
        mending = (Offer(f"Restore the {each.location}", uncripple_part(who, each.location)),)
        yield Line(f"{each.location.capitalize()} {state}", detail=lasting, tip="B421", tone="bad", offers=mending)
    for wound in reversed(status.wounds):
        text = f"{wound.location.capitalize() or 'Injury'}: {wound.injury} {wound.kind}".strip()
        tip = joined(text, wound.major and "major wound (B420)", wound.source)
        offers = ENTRY_OFFERS(fight, Entry(text, event=Wounded(who, wound.number)))
        yield Line(text, "major" if wound.major else "", tip=tip, offers=tuple(offers))


def skills_page(fight: Fight, who: Id) -> Iterator[Line]:
    fighter = fight[who]
    yield _heading("Skills", who, "skills")
    techniques = {each.listed: technique_ability(fighter.sheet, each) for each in techniques_of(fighter.sheet)}
    lines: list[Line] = []
    for number, skill in enumerate(fighter.sheet.skills, 1):
        line = _entry(fighter, "skills", number, Line(skill.name, str(skill.level), roll=check((who,), skill.name)))
        if ability := techniques.get(skill):
            lines.append(line.__replace__(detail=ability.does, tone="warning" if ability.play == "manual" else "plain"))
        else:
            yield line
    yield from (_heading("Techniques", who, "skills"), *lines) if lines else ()
    yield _heading("Spells", who, "spells")
    for number, spell in enumerate(fighter.sheet.spells, 1):
        figures = {"cost": spell.cost, "upkeep": spell.upkeep, "time": spell.time, "lasts": spell.duration}
        figures["resisted by"] = spell.resisted_by
        ability = spell_ability(spell)
        detail = joined(spell.kind, *(f"{label} {text}" for label, text in figures.items() if text), ability.does)
        yield _entry(
            fighter,
            "spells",
            number,
            Line(
                spell.name,
                str(spell.level),
                detail,
                spell.notes,
                roll=cast(who, spell.name),
                offers=(
                    Offer(f"Cast {spell.name}", cast(who, spell.name)),
                    Offer("Pick its effect", pick_effect(who, spell.name)),
                ),
                tone="warning" if ability.play == "manual" else "plain",
            ),
        )


def traits_page(fight: Fight, who: Id) -> Iterator[Line]:
    """Under a heading for each way of playing, with what the GM must do first."""
    fighter, sheet = fight[who], fight[who].sheet
    groups: dict[Play, list[Line]] = {play: [] for play in HEADINGS}
    for number, trait in enumerate(sheet.traits, 1):
        ability = trait_ability(sheet, trait)
        line = _trait_line(trait, ability)
        if trait.is_unknown and ability.play == "manual":
            marked = write_trait(trait.__replace__(marked="no bearing"))
            line = line.__replace__(offers=(Offer(HEADINGS["none"], rewrite_entry("traits", number, who, marked)),))
        line = line.__replace__(offers=(*_use_offers(fight, who, trait.name), *line.offers))
        groups[ability.play].append(_entry(fighter, "traits", number, line))
    groups["manual"] += [
        Line(each.name, each.kind, each.does, tone="warning")
        for each in abilities_of(sheet)
        if each.play == "manual" and each.kind not in ("trait", "spell")
    ]
    for play, lines in groups.items():
        yield from (_heading(HEADINGS[play], who, "traits"), *lines) if lines else ()
    if not any(groups.values()):
        yield _heading("Traits", who, "traits")
    if lent := traits_of(fighter)[len(sheet.traits) :]:
        yield Line("For a time", tone="heading")
        yield from (_trait_line(trait, trait_ability(sheet, trait)) for trait in lent)


def _trait_line(trait: Trait, ability: Ability) -> Line:
    details = ", ".join(filter(None, (*trait.details, str(trait.self_control or ""))))
    text = trait.name + (f" {trait.level}" if trait.level else "") + (f" ({details})" if details else "")
    if ability.play == "none":
        return Line(text, tip=trait.notes)
    acting = (each.row for each in trait.sources() if any(type(one) is not Counted for one in each.row.features))
    page = next((row.page for row in acting), "")
    notes = trait.notes if trait.is_unknown or not trait.notes else f"Its notes: {trait.notes}"
    detail = "\n".join(filter(None, (ability.does, notes)))
    return Line(text, page, detail, tone="warning" if ability.play == "manual" else "plain")


def gear_page(fight: Fight, who: Id) -> Iterator[Line]:
    fighter = fight[who]
    yield _heading("Weapons and loadout", who, "weapons")
    for weapon in scores.all_weapons(fighter.sheet):
        yield _weapon(fighter, weapon, in_full=True)
        if shots := _shots(fighter, weapon):
            yield Line("Shots", f"{shots[0]}/{shots[1]}", tone="detail", edit=_shots_edit(who, weapon.name, shots[0]))
    yield _heading("Armor, from the outside in", who, "armor")
    for number, armor in enumerate(fighter.sheet.armor, 1):
        figure, _, detail = write_armor(armor.__replace__(name="")).removesuffix(")").partition(" (")
        yield _entry(fighter, "armor", number, Line(armor.name or "Armor", figure, detail or "everywhere"))
    yield _heading("Equipment", who, "gear")
    for number, item in enumerate(fighter.sheet.gear, 1):
        name = item.name + (f" ×{item.quantity}" if item.quantity != 1 else "")
        ability, offers = item_ability(item), (*_use_offers(fight, who, item.name), *gear_offers(who, item))
        detail = joined(item.max_uses and f"{item.uses} of {item.max_uses} uses", ability and ability.does)
        line = Line(name, f"{item.weight:g} lb" if item.weight else "", detail, item.notes, offers=offers)
        yield _entry(
            fighter, "gear", number, line.__replace__(tone="warning") if ability and ability.play == "manual" else line
        )


def _use_offers(fight: Fight, who: Id, name: str) -> tuple[Offer, ...]:
    offers = (offer_of(fight, who, each) for key, each in usables(fight, who).items() if key.startswith(name))
    return tuple(each.__replace__(label=f"Use {each.label}") for each in offers)


def armor_edits(fighter: Fighter, location: Location) -> Iterator[tuple[str, Edit]]:
    """Each layer over a hit location, to rewrite, and then a new one."""
    for number, armor in enumerate(fighter.sheet.armor, 1):
        if armor.protects(location) and (edit := _entry(fighter, "armor", number, Line("")).edit):
            yield f"Change {write_armor(armor)}", edit

    def add(text: str) -> Command:
        return rewrite_entry("armor", 0, fighter.id, f"DR {text} ({location.name})" if text.isdecimal() else text)

    yield "Add armor here", Edit(str, add, f"More DR for the {location.name}, such as 2; or {_EXAMPLES['armor']}")


def _shots_edit(who: Id, weapon: str, left: int) -> Edit:
    return Edit(lambda: str(left), lambda text: set_shots(who, weapon, whole_number(text)), f"Shots in the {weapon}")


def more_page(fight: Fight, who: Id) -> Iterator[Line]:
    """Notes, how the fighter is run, and the figures that are seldom wanted."""
    fighter, sheet, one = fight[who], fight[who].sheet, (who,)
    yield Line("Notes", tone="heading")
    yield notes_line(fight.encounter, who)
    kept = Edit(lambda: sheet.notes, partial(write_sheet_notes, who), NOTES_HINT)
    yield Line("On the sheet", "" if sheet.notes else "none", sheet.notes, "These go into the library too", edit=kept)
    yield from role_lines(fight.encounter, who)
    policy = fighter.status.policy
    policies = [
        Offer(each.capitalize(), set_policy(one, each), chosen=each == policy) for each in get_args(DefensePolicy)
    ]
    yield choice_line("Defense policy", "How they defend when their dice are automatic", policies)
    yield Line("Figures", tone="heading")
    figures = {
        "Basic Speed": f"{scores.basic_speed(sheet):.2f}",
        "Basic Move": scores.basic_move(sheet),
        "Air Move": sheet.air_move,
        "SM": signed(sheet.sm) if sheet.sm else 0,
        "Length": sheet.length,
        "TL": sheet.tl,
    }
    yield from (Line(label, str(value), edit=stat_edit(who, label, value)) for label, value in figures.items())
    yield Line("Weight", f"{sheet.weight:g} lb", edit=stat_edit(who, "Weight", f"{sheet.weight:g} lb"))
    for name, size in sheet.pools.items():
        yield Line(name, str(size), edit=stat_edit(who, name if name == "Energy Reserve" else f"Pool {name}", size))
    loads = [
        Offer(name.capitalize(), edit(one, f"Encumbrance {n}"), chosen=n == sheet.encumbrance)
        for n, name in enumerate(LOADS)
    ]
    yield choice_line("Encumbrance", "B17", loads)
    hands = {"Right-handed": not sheet.left_handed, "Left-handed": sheet.left_handed}
    yield choice_line("Hand", "B14", [Offer(word, edit(one, word), chosen=now) for word, now in hands.items()])
    sexes = {"Male": sheet.male, "Female": not sheet.male}
    yield choice_line(
        "Sex", "For groin hits (B399)", [Offer(word, edit(one, word), chosen=now) for word, now in sexes.items()]
    )
    plans = [Offer(name, edit(one, f"Body: {name}"), chosen=name == sheet.body.name) for name in PLANS]
    yield choice_line("Body plan", "B552", plans).__replace__(value=sheet.body.name)
    st, lifting = scores.striking_st(sheet), sheet.st + sheet.features.bonus("lifting ST")
    yield Line("Thrust and swing", f"{thrust(st)}, {swing(st)}", tip="From ST (B16)", tone="detail")
    yield Line("Basic Lift", f"{basic_lift(lifting):g} lb", tip="B15", tone="detail")
