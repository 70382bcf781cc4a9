"""A spell, skill or trait that a sheet does not list, but that its owner can call on."""

from msgspec.structs import replace

from tracker.engine.cards import CANCEL, OK, fill_in, gm_card
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.roster import checked_name
from tracker.gurps.core.fight import SHEET_REPLACED, Fight
from tracker.gurps.model.abilities.spells import what_it_does
from tracker.gurps.model.catalogue import rows
from tracker.gurps.model.sheet.character import Sheet, Skill, Spell, Trait
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.wording import describe

Entry = Spell | Skill | Trait


def _options(sheet: Sheet, kind: str) -> tuple[Option, ...]:
    """Those that matter in a fight, and that the sheet lacks. A skill is typed."""
    known = {each.name for each in sheet.spells} | {each.name for each in sheet.traits}
    listed = () if kind == "skills" else rows("spell" if kind == "spells" else "trait").values()
    does = {row.name: what_it_does(row) if isinstance(row, SpellRow) else describe(row) for row in listed}
    return tuple(Option(name, name, cells=(does[name],)) for name in sorted(does) if does[name] and name not in known)


async def learn(fight: Fight, who: Id, by: str, page: str, kinds: tuple[str, ...], level: int = 0) -> tuple[str, str]:
    """Adds what the GM picks to one of these lists of the sheet, and gives the list and the name.

    With no `level`, a spell is at IQ and a skill at DX until the GM says otherwise.
    """
    sheet, settings = fight[who].sheet, Settings(kind=kinds[0])

    def fields() -> tuple[Field, Field]:
        kind = str(settings["kind"])
        options, key = _options(sheet, kind), kind.removesuffix("s")
        usual = 1 if kind == "traits" else level or (sheet.iq if kind == "spells" else sheet.dx)
        name = Field(key, key.capitalize(), settings.get(key, options[0].key if options else "Acrobatics"), options)
        return name, Field("level", "Level", settings.get("level", usual), low=1, high=99)

    def card() -> Choice:
        options = tuple(Option(each, f"A {each.removesuffix('s')}") for each in kinds)
        which = [Field("kind", "Calls on", settings["kind"], options)] if kinds[1:] else []
        return gm_card("learning", f"{fight[who].name}: {by}", page, [*which, *fields()], OK, CANCEL)

    def read() -> Entry:
        name, at = checked_name(str(fields()[0].value)), int(fields()[1].value)
        if sheet.skill(name):
            raise BadInput(f"{fight[who].name} knows {name} already.")
        if settings["kind"] == "traits":
            return Trait(name, at if at > 1 else 0)
        return Spell(name, at) if settings["kind"] == "spells" else Skill(name, at)

    entry, kind = await fill_in(fight, card, settings, read), str(settings["kind"])
    await _set_list(fight, who, kind, (*getattr(fight[who].sheet, kind), entry))
    fight.log_gm(f"{fight[who].name} has {entry.name}{f' {entry.level}' * bool(entry.level)}, by {by}.", page, "plain")
    return kind, entry.name


async def forget(fight: Fight, who: Id, kind: str, name: str) -> None:
    await _set_list(fight, who, kind, tuple(each for each in getattr(fight[who].sheet, kind) if each.name != name))


async def _set_list(fight: Fight, who: Id, kind: str, entries: tuple[Entry, ...]) -> None:
    if kind in ("spells", "skills", "traits"):  # It may come from a file.
        fight.update(who, lambda fighter: replace(fighter, sheet=replace(fighter.sheet, **{kind: entries})))
        await SHEET_REPLACED(fight, who)
