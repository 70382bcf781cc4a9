"""The GM's word on a spell, as it passes from a sheet in the fight to those in the library."""

from collections.abc import Callable

from tracker.gurps.model.sheet.character import Sheet, Spell
from tracker.gurps.model.sheet.weapons import Weapon


def _attacks(sheet: Sheet) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons if "spell" in weapon.tags]


def spell_rulings(before: Sheet, after: Sheet) -> Callable[[Sheet, bool], Sheet] | None:
    """A picked effect is for all who know the spell, and its figures are for the one character. Skill is neither."""
    old, new = ({spell.name: spell.__replace__(level=0) for spell in sheet.spells} for sheet in (before, after))
    if old.keys() != new.keys() or (old == new and before.spells != after.spells):
        return None
    if old == new and (_attacks(before) == _attacks(after) or before.__replace__(weapons=after.weapons) != after):
        return None

    def ruled(spell: Spell, is_theirs: bool) -> Spell:
        if spell.name not in old or spell.effects != old[spell.name].effects:
            return spell
        if is_theirs and spell.__replace__(level=0) == old[spell.name]:
            return new[spell.name].__replace__(level=spell.level)
        return spell.__replace__(effects=new[spell.name].effects)

    def carried(sheet: Sheet, is_theirs: bool) -> Sheet:
        if is_theirs and _attacks(sheet) == _attacks(before) != _attacks(after):
            others = (weapon for weapon in sheet.weapons if "spell" not in weapon.tags)
            sheet = sheet.__replace__(weapons=(*others, *_attacks(after)))
        return sheet.__replace__(spells=tuple(ruled(spell, is_theirs) for spell in sheet.spells))

    return carried
