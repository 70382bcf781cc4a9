"""A sheet made tougher or weaker."""

from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.rules.campaign.editing import followed


def tougher(sheet: Sheet, steps: int) -> Sheet:
    """A step is a tenth of ST and HP, 1 to each skill and spell, and by turns 1 to HT and to DX. Below 0 it weakens."""

    def grown(figure: int) -> int:
        return figure and max(1, figure + steps * max(1, round(figure / 10)))

    def raised(level: int, by: int = steps) -> int:
        return level and max(1, level + by)

    def mode(each: Mode) -> Mode:
        """One with a skill on the sheet has followed that skill, and one with DX has followed DX."""
        if each.level is None or sheet.skill(each.skill):
            return each
        return each.__replace__(level=raised(each.level, steps - agility * (each.skill == "DX")))

    agility = int(steps / 2)
    new = sheet.__replace__(
        st=grown(sheet.st),
        dx=raised(sheet.dx, agility),
        ht=raised(sheet.ht, steps - agility),
        hp=sheet.hp and grown(sheet.hp),
        skills=tuple(each.__replace__(level=raised(each.level)) for each in sheet.skills),
        spells=tuple(each.__replace__(level=raised(each.level)) for each in sheet.spells),
    )
    new = followed(sheet, new)
    return new.__replace__(weapons=tuple(each.__replace__(modes=tuple(map(mode, each.modes))) for each in new.weapons))
