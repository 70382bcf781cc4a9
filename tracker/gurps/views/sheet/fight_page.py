"""The sheet's first page: what is going on, what is in hand and at hand, and what to remember."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from tracker.engine.encounter import Id
from tracker.engine.log import Entry
from tracker.engine.log_events import Wounded
from tracker.engine.memo import per_object
from tracker.engine.sheet_lines import Line, joined
from tracker.engine.token_figures import weapon_glyph
from tracker.engine.views import Badge, Offer
from tracker.gurps.core import arms
from tracker.gurps.core.conditions import add_condition, condition_rows
from tracker.gurps.core.display import ENTRY_OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.crippling import uncripple_part
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.effects import Condition, Effect
from tracker.gurps.model.features import Bane, CatalogueRow, InjuryFrom, Procedure
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.rider_words import damage_words, use_words
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.status import Fighter, traits_of, worn_armor
from tracker.gurps.model.wording import describe
from tracker.gurps.rules.campaign.loadout import strike_out_effect
from tracker.gurps.rules.using.usables import usables
from tracker.gurps.rules.wounds.quick_entry import take_damage
from tracker.gurps.statblock.writing import write_reach, write_trait
from tracker.gurps.views.sheet.entries import heading, shots_of, weapon_line
from tracker.gurps.views.sheet.tiles import Part as BodyPart
from tracker.gurps.views.sheet.tiles import body_parts, plural_part
from tracker.gurps.views.turn_order import badge_of, row

_REMINDERS = {"manual": "left to you", "prompted": "asked when it applies"}
_TOLERANCES = {"unliving", "homogenous", "diffuse", "damage reduction", "no brain", "no vitals", "no neck", "no eyes"}
_TELLING = {
    "regeneration",
    "stated regeneration",
    "unkillable",
    "supernatural durability",
    "diffuse",
    "blind",
    "invisible",
}
"""These play by themselves, but the GM must know of them to run their owner."""
_MOST_REMINDERS = 6
_MOST_DRS = 3
_described = per_object(describe)


def fight_page(fight: Fight, who: Id) -> Iterator[Line]:
    yield from _going_on(fight, who)
    yield from _things(fight, who)
    yield from _armor_and_wounds(fight, who)
    yield from _reminders(fight[who].sheet)


def _going_on(fight: Fight, who: Id) -> Iterator[Line]:
    """The turn order's badges in full, those that stop the fighter first. An effect can be ended here."""
    fighter = fight[who]
    lines = [
        line for number, each in enumerate(fighter.status.effects, 1) if (line := _effect(fight, who, number, each))
    ]
    told = {badge.text for each in fighter.status.effects if (badge := each.badge(fight.encounter))}
    told |= {each.name.capitalize() for each in fighter.status.all(Condition)}
    told |= {f"{each.location.capitalize()} crippled" for each in fighter.status.crippled}
    badges = row(fight, who).badges
    lines += [
        Line(each.text, tip=each.tip, tone=each.tone, icon="information-outline")
        for each in badges
        if each.text not in told and each.id != "pool"
    ]
    stopping = {each.text for each in badges if each.stops}
    offers = _condition_offers(who, tuple(condition_rows(fight).values()))
    yield Line("Going on", "" if lines else "nothing", tone="heading", tip="Add a condition", offers=offers)
    yield from sorted(lines, key=lambda line: (line.text not in stopping, line.tone not in ("bad", "warning")))


def _effect(fight: Fight, who: Id, number: int, effect: Effect) -> Line | None:
    badge = badge_of(fight, effect)
    if isinstance(effect, Condition):
        kind = effect.row
        name = effect.name.capitalize() + (f" {effect.level}" if effect.level else "")
        badge = Badge(name, kind.tone, _described(kind) + (f" ({kind.page})" if kind.page else ""))
    if badge is None:
        return None
    text, left = re.split(r", (?=\d+ (?:s|min|h)$)|$", badge.text, maxsplit=1)
    if until := effect.until:
        now = fight.encounter.clock if until.who is None else fight.turn(until.who).number
        left = _duration(max(1, until.count - now))
    ending = Offer(f"End “{badge.text}”", strike_out_effect(number, who))
    return Line(
        text,
        badge.left or (left and f"{left} left"),
        tip=badge.tip,
        tone=badge.tone,
        offers=(ending,),
        icon="spell" if badge.magic else "information-outline",
        magic=badge.magic,
    )


def _duration(seconds: int) -> str:
    size, unit = next(pair for pair in ((86_400, "d"), (3600, "h"), (60, "min"), (0, "s")) if seconds >= 2 * pair[0])
    return f"{round(seconds / max(size, 1))} {unit}"


@lru_cache(maxsize=64)
def _condition_offers(who: Id, kinds: tuple[CatalogueRow, ...]) -> tuple[Offer, ...]:
    return tuple(Offer(kind.name.capitalize(), add_condition((who,), kind.name), _described(kind)) for kind in kinds)


def _things(fight: Fight, who: Id) -> Iterator[Line]:
    """A bare fist or foot is listed only for one who has no weapon."""
    fighter = fight[who]
    weapons = [each for each in scores.all_weapons(fighter.sheet) if not each.stowed and "spell" not in each.tags]
    if any(not each.limb for each in weapons):
        weapons = [each for each in weapons if each in fighter.sheet.weapons or not each.limb]
    held = [each for each in weapons if arms.state_of(fighter, each).hand]
    ready = held or [each for each in weapons if each.limb]
    yield heading("In hand" if held or not ready else "Attacks", who, "weapons").__replace__(
        value="" if ready else "nothing"
    )
    yield from (_in_hand(fighter, each) for each in ready)
    lines = [_at_hand(fighter, each) for each in weapons if each not in ready and not each.limb]
    for name, usable in usables(fight, who).items():
        from tracker.gurps.rules.using.command import offer_of  # Not at launch, for a fighter who has none.
        from tracker.gurps.rules.using.limits import uses_left

        left, offer = uses_left(fight, who, usable), offer_of(fight, who, usable)
        count = "" if left is None else f"{left} left"
        offers = offer.more or (offer.__replace__(label=f"Use {name}"),)
        lines.append(Line(name, count, tip=offer.tip, offers=offers, icon="item" if usable.is_item else "creation"))
    for name, size in fighter.sheet.pools.items():
        from tracker.gurps.rules.magic.energy import change_pool, pool_left

        change = Offer("Spend or recharge", change_pool.partly(who=who, pool=name))
        lines.append(Line(name, f"{pool_left(fighter, name)} of {size}", offers=(change,), icon="diamond-stone"))
    lines += [_in_hand(fighter, each) for each in weapons if each not in ready and each.limb]
    yield from (heading("At hand", who, "gear"), *lines) if lines else ()


def _at_hand(fighter: Fighter, weapon: Weapon) -> Line:
    line, modes = weapon_line(fighter, weapon), weapon.modes
    level = f"-{scores.mode_level(fighter.sheet, modes[0])}" if modes else ""
    is_ranged, skill = bool(modes and modes[0].ranged), modes[0].skill if modes else ""
    usual = "defend" if weapon.db else "aim" if is_ranged else "grapple" if weapon.limb else "attack"
    text = weapon.name + level + line.text.removeprefix(weapon.name)
    return line.__replace__(text=text, detail="", icon=weapon_glyph(f"{skill} {weapon.name}", usual))


def _in_hand(fighter: Fighter, weapon: Weapon) -> Line:
    line, shots = _at_hand(fighter, weapon), shots_of(fighter, weapon)
    modes = dict.fromkeys(_mode_in_brief(fighter, mode) for mode in weapon.modes)
    first, *others = [f"DB {weapon.db}"] if weapon.db else list(modes) or [""]
    spent = arms.state_of(fighter, weapon).progress if shots else 0
    reloading = f"{spent} s into a reload" * bool(spent)
    state = joined(line.tone == "warning" and line.value, shots and _shots_in_words(*shots), reloading)
    return line.__replace__(value=first, detail="\n".join(filter(None, [*(f"or {each}" for each in others), state])))


def _shots_in_words(left: int, most: int) -> str:
    return f"{left} of {most} shots" if most > 1 else "loaded" if left else "not loaded"


def _mode_in_brief(fighter: Fighter, mode: Mode) -> str:
    reach = f"Acc {mode.ranged.accuracy}" if mode.ranged else mode.reach and f"reach {write_reach(mode)}"
    ranged, damage = mode.ranged or Ranged(), scores.mode_damage(fighter.sheet, mode)
    shape = "cone" if ranged.cone else f"radius {ranged.radius:g} yd" if ranged.radius else ""
    riders = [*(f"follow-up {each}" for each in mode.follow_ups), *(f"linked {each}" for each in mode.linked)]
    riders += damage_words(damage.__replace__(riders=damage.riders.__replace__(unprinted=(), element="")))
    return joined(damage, shape or ("" if mode.use.emanation else reach), *riders, *use_words(mode.use))


def dr_in_words(parts: list[BodyPart]) -> str:
    """Such as "DR 1, skull 3", or where the torso's is not the commonest, "DR torso 4, skull 2"."""
    main = next((each for each in parts if each.location.kind == "torso"), parts[0]).dr
    usual = Counter(each.dr for each in parts).most_common(1)[0][0]
    odd = [each for each in parts if each.dr != usual and (each.location.kind != "vitals" or each.dr != main)]
    odd.sort(key=lambda each: (each.location.kind != "torso", -each.dr))
    kinds = Counter(each.location.kind for each in parts)
    alike = Counter((each.location.kind, each.dr) for each in odd)
    has_gaps = main == usual and len({each.location.kind for each in odd if not each.dr}) > 1
    odd = [each for each in odd if each.dr or not has_gaps]
    words = dict.fromkeys(
        f"{plural_part(kind) if 1 < kinds[kind] == alike[kind, each.dr] else each.location.name} {each.dr}"
        for each in odd
        for kind in [each.location.kind]
    )
    named = [*list(words)[:_MOST_DRS], *(["…"] if len(words) > _MOST_DRS else [])]
    if main == usual:
        return ", ".join([f"DR {usual}", *named, *(["some parts 0"] if has_gaps else [])])
    return ", ".join([f"DR {named[0]}", *named[1:], *([f"elsewhere {usual}"] if usual else [])])


def _armor_and_wounds(fight: Fight, who: Id) -> Iterator[Line]:
    status = fight[who].status
    hurting = (Offer("Take damage", take_damage.partly(who=(who,))),)
    yield Line("Armor and wounds", tone="heading", tip="Take damage", offers=hurting)
    state = f"{status.injury} HP lost" if status.injury else "unhurt"
    tip = "Damage Resistance against a cut from the front. Click for every location."
    ablative = sum(each.dr for each in worn_armor(fight[who]) if each.ablative and not each.covers)
    yield Line(
        dr_in_words(body_parts(fight, who)) + f" ({ablative} ablative)" * bool(ablative),
        state,
        tip=tip,
        icon="human",
        opens="Body",
    )
    for each in status.crippled:
        state = "destroyed" if each.destroyed else "crippled"
        lasting = "" if each.duration == "unknown" else each.duration
        mending = (Offer(f"Restore the {each.location}", uncripple_part(who, each.location)),)
        yield Line(f"{each.location.capitalize()} {state}", lasting, "", "B421", "bad", offers=mending, icon="bone")
    for wound in reversed(status.wounds):
        text = f"{wound.location.capitalize()} wound" if wound.location else "Wound"
        value = joined(f"{wound.injury} injury", wound.kind, wound.major and "major")
        tip = joined(text, value, wound.source)
        offers = ENTRY_OFFERS(fight, Entry(text, event=Wounded(who, wound.number)))
        yield Line(text, value, tip=tip, offers=tuple(offers), icon="bandage")


@per_object
def _reminders(sheet: Sheet) -> list[Line]:
    """Spells, items and techniques say their piece when they are used."""
    named = {trait.name: write_trait(trait) for trait in sheet.traits}
    lines = [
        Line(write_trait(trait), tip=trait_ability(sheet, trait).does, icon="star-four-points", opens="Traits")
        for trait in sheet.traits
        if any(
            type(each) is Procedure and each.name in _TELLING for one in trait.sources() for each in one.row.features
        )
    ]
    lines += [
        Line(named.get(each.name, each.name), _REMINDERS[play], tip=each.does, icon="warning", opens="Traits")
        for play in _REMINDERS
        for each in abilities_of(sheet)
        if each.play == play
        and each.kind in ("trait", "attack")
        and all(named.get(each.name) != had.text for had in lines)
    ]
    if more := lines[_MOST_REMINDERS + 1 :]:
        lines[_MOST_REMINDERS:] = [Line(f"{len(more) + 1} more", tone="detail", icon="dots-horizontal", opens="Traits")]
    return [Line("Remember", tone="heading"), *lines] if lines else []


def body_page(fight: Fight, who: Id) -> Iterator[Line]:
    """Under the diagram: the traits that change what a blow does."""
    for trait in traits_of(fight[who]):
        features = (each for source in trait.sources() for each in source.row.features)
        if any(
            isinstance(each, InjuryFrom | Bane) or (type(each) is Procedure and each.name in _TOLERANCES)
            for each in features
        ):
            does = trait_ability(fight[who].sheet, trait).does
            yield Line(write_trait(trait), detail=does, tip=does, icon="warning")
