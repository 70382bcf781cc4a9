"""A sheet made tougher or weaker."""

from tracker.scifi20.model.person import Person, Thing
from tracker.scifi20.model.sheets import Sheet


def tougher(sheet: Sheet, steps: int) -> Sheet:
    """A step is a quarter of Stamina or SI, and 1 to level, BAB, abilities, skills or AR. Below 0 it weakens."""

    def grown(figure: int) -> int:
        return figure and max(1, figure + steps * max(1, round(figure / 4)))

    def raised(figure: int) -> int:
        return figure and max(1, figure + steps)

    if isinstance(sheet, Person):
        return sheet.__replace__(
            strength=raised(sheet.strength),
            dexterity=raised(sheet.dexterity),
            constitution=raised(sheet.constitution),
            lifeblood=sheet.lifeblood and raised(sheet.lifeblood),
            level=raised(sheet.level),
            bab=max(min(0, sheet.bab), sheet.bab + steps),
            stamina=grown(sheet.stamina),
            skills=tuple(each.__replace__(total=each.total + steps) for each in sheet.skills),
        )
    if isinstance(sheet, Thing):
        return sheet.__replace__(si=grown(sheet.si), ar=max(0, sheet.ar + steps))
    return sheet.__replace__(
        si=grown(sheet.si),
        ar=max(0, sheet.ar + steps),
        crew=None if sheet.crew is None else sheet.crew + steps,
        posts={post: skill + steps for post, skill in sheet.posts.items()},
    )
