"""Which form each kind of sheet has, what New offers, and the stat line."""

from collections.abc import Iterable

from tracker.engine.dice import Dice
from tracker.engine.editing.cells import Cell, Section
from tracker.engine.editing.completion import Name
from tracker.engine.editing.fields import field
from tracker.engine.editing.places import Place
from tracker.engine.editing.sheet_editor import Blank, Preview, SheetEditor, Written
from tracker.engine.encounter import Id
from tracker.engine.fight import AnyFight
from tracker.engine.rulebook import Rulebook
from tracker.scifi20.core.editing import read_sheet
from tracker.scifi20.core.fight import Fight, sheet_kind
from tracker.scifi20.model.person import Person, Thing
from tracker.scifi20.model.sheets import Sheet
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.views.editor.parts import SKILLS, feat_names
from tracker.scifi20.views.editor.people import person_sections, thing_sections
from tracker.scifi20.views.editor.vessels import vessel_sections
from tracker.scifi20.views.layouts import LAYOUTS


class SciFi20Editor(SheetEditor):
    spec_files = ("scifi20",)
    blanks = (
        Blank("Person", Person()),
        Blank("Object", Thing(si=5)),
        Blank(
            "Robot",
            Vessel(size="medium", si=12, ar=2, agility=1, top_speed=20, medium="legged", crew=2, systems={"brain": 1}),
        ),
        Blank("Vehicle", Vessel(si=50, ar=2, agility=1, crew=2)),
        Blank("Starship", Vessel("ship", ar=1, agility=1, computer=1, sensors=1, comms=1, crew=2)),
    )

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook

    def head_cells(self, top: Place) -> Iterable[Cell]:
        return [field(top, "scale", width=140)] if isinstance(top.value, Vessel) else []

    def sections(self, fight: AnyFight, who: Id, top: Place) -> Iterable[Section]:
        assert isinstance(fight, Fight)
        if isinstance(top.value, Vessel):
            return vessel_sections(fight, who, top)
        return person_sections(top) if isinstance(top.value, Person) else thing_sections(top)

    def settled(self, old: Sheet, new: Sheet) -> Sheet:
        """Ships and vehicles have different systems, and only a mount that attacks has dice."""
        if not (isinstance(old, Vessel) and isinstance(new, Vessel)):
            return new
        mounts = (
            each.__replace__(dice=Dice(1, sides=10)) if each.is_weapon and not each.dice.count else each
            for each in new.mounts
        )
        fitted = {system: count for system, count in new.systems.items() if system in new.usual_systems}
        return new.__replace__(mounts=tuple(mounts), systems=fitted)

    def names(self, kind: str) -> Iterable[Name]:
        return feat_names() if kind == "feat" else map(Name, SKILLS if kind == "skill" else ())

    def preview(self, fight: AnyFight, who: Id) -> Preview:
        assert isinstance(fight, Fight)
        head = LAYOUTS[type(fight[who].sheet)].head(fight, who)
        pools = [f"{pool.name} {pool.maximum}" for pool, _ in head.pools]
        return Preview([(each.text, each.value, each.tip) for each in head.chips if each.value], pools)

    def write(self, name: str, sheet: Sheet) -> str:
        return f"{name}:\n{sheet_kind(self.rulebook, sheet).write(sheet)}"

    def read(self, text: str) -> Written:
        """The name stands before a colon, on a line of its own or at the start of the first."""
        first, _, rest = text.strip().partition("\n")
        name, colon, stats = (first.rstrip()[:-1], ":", "") if first.rstrip().endswith(":") else first.partition(":")
        is_named = colon and (not stats or (";" not in name and name.lower() not in ("armor", "skills", "feats")))
        return Written(
            name.strip() if is_named else "", read_sheet(self.rulebook, f"{stats}\n{rest}" if is_named else text)
        )
