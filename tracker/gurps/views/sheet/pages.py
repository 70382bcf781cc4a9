"""The lists on the sheet's pages."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.calls import whole_number
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import signed
from tracker.engine.sheet_lines import NOTES_HINT, Edit, InForm, Line, choice_line, joined, notes_line, role_lines
from tracker.engine.views import Offer
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.abilities.ability import HEADINGS, Ability, Play
from tracker.gurps.model.abilities.items import item_ability
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.features import Counted
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.model.sheet.character import Trait
from tracker.gurps.model.sheet.strength import basic_lift, swing, thrust
from tracker.gurps.model.status import Fighter, traits_of
from tracker.gurps.model.techniques import techniques_of
from tracker.gurps.rules.campaign.editing import edit, rewrite_entry, write_sheet_notes
from tracker.gurps.rules.campaign.loadout import set_shots
from tracker.gurps.rules.checks.any_roll import check
from tracker.gurps.rules.ranged.ammunition import pieces_left, shots_in
from tracker.gurps.rules.using.usables import usables
from tracker.gurps.statblock.attributes import LOADS
from tracker.gurps.statblock.writing import write_armor, write_trait
from tracker.gurps.views.sheet.entries import entry, heading, shots_of, weapon_line
from tracker.gurps.views.sheet.retyping import stat_edit
from tracker.gurps.views.sheet.tactics_lines import tactics_lines


def skills_page(fight: Fight, who: Id) -> Iterator[Line]:
    fighter = fight[who]
    yield heading("Skills", who, "skills")
    techniques = {each.listed: technique_ability(fighter.sheet, each) for each in techniques_of(fighter.sheet)}
    lines: list[Line] = []
    for number, skill in enumerate(fighter.sheet.skills, 1):
        line = entry(fighter, "skills", number, Line(skill.name, str(skill.level), roll=check((who,), skill.name)))
        if ability := techniques.get(skill):
            lines.append(line.__replace__(detail=ability.does, tone="warning" if ability.play == "manual" else "plain"))
        else:
            yield line
    yield from (heading("Techniques", who, "skills"), *lines) if lines else ()
    if not fighter.sheet.spells:
        yield heading("Spells", who, "spells")


def spells_page(fight: Fight, who: Id) -> Iterator[Line]:
    from tracker.gurps.rules.magic.casting import cast
    from tracker.gurps.rules.magic.picking import pick_effect

    fighter = fight[who]
    yield heading("Spells", who, "spells")
    for number, spell in enumerate(fighter.sheet.spells, 1):
        figures = {"cost": spell.cost, "upkeep": spell.upkeep, "time": spell.time, "lasts": spell.duration}
        figures["resisted by"] = spell.resisted_by
        ability = spell_ability(spell)
        detail = joined(spell.kind, *(f"{label} {text}" for label, text in figures.items() if text), ability.does)
        yield entry(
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
        groups[ability.play].append(entry(fighter, "traits", number, line))
    groups["manual"] += [
        Line(each.name, each.kind, each.does, tone="warning")
        for each in abilities_of(sheet)
        if each.play == "manual" and each.kind not in ("trait", "spell")
    ]
    for play, lines in groups.items():
        yield from (heading(HEADINGS[play], who, "traits"), *lines) if lines else ()
    if not any(groups.values()):
        yield heading("Traits", who, "traits")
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
    from tracker.gurps.rules.gear.carrying import gear_offers

    fighter = fight[who]
    yield heading("Weapons and loadout", who, "weapons")
    for weapon in scores.all_weapons(fighter.sheet):
        yield weapon_line(fighter, weapon)
        if shots := shots_of(fighter, weapon):
            yield Line("Shots", f"{shots[0]}/{shots[1]}", tone="detail", edit=_shots_edit(who, weapon.name, shots[0]))
    yield heading("Armor, from the outside in", who, "armor")
    for number, armor in enumerate(fighter.sheet.armor, 1):
        figure, _, detail = write_armor(armor.__replace__(name="")).removesuffix(")").partition(" (")
        yield entry(fighter, "armor", number, Line(armor.name or "Armor", figure, detail or "everywhere"))
    yield heading("Equipment", who, "gear")
    for number, item in enumerate(fighter.sheet.gear, 1):
        count, shots = pieces_left(fighter, item), shots_in(fighter, item)
        name = item.name + (f" ×{count}" if count != 1 or item.quantity != 1 else "")
        ability, offers = item_ability(item), (*_use_offers(fight, who, item.name), *gear_offers(who, item))
        left = "{} of {} shots".format(*shots) if shots else item.max_uses and f"{item.uses} of {item.max_uses} uses"
        detail = joined(left, ability and ability.does)
        line = Line(name, f"{item.weight:g} lb" if item.weight else "", detail, item.notes, offers=offers)
        yield entry(
            fighter, "gear", number, line.__replace__(tone="warning") if ability and ability.play == "manual" else line
        )


def _use_offers(fight: Fight, who: Id, name: str) -> tuple[Offer, ...]:
    from tracker.gurps.rules.using.command import offer_of

    offers = (offer_of(fight, who, each) for key, each in usables(fight, who).items() if key.startswith(name))
    return tuple(each.__replace__(label=f"Use {each.label}") for each in offers)


def armor_edits(fighter: Fighter, location: Location) -> Iterator[tuple[str, Edit | InForm]]:
    """Each layer over a hit location, to change, and then a new one."""
    for at, armor in enumerate(fighter.sheet.armor):
        if armor.protects(location):
            yield f"Change {write_armor(armor)}", InForm(fighter.id, f"armor.{at}")

    def add(text: str) -> Command:
        return rewrite_entry("armor", 0, fighter.id, f"DR {text} ({location.name})" if text.isdecimal() else text)

    yield "Add armor here", Edit(str, add, f"More DR for the {location.name}, such as 2")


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
    yield from tactics_lines(fighter)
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
