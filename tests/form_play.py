"""Works a form's description at random, with no window."""

from functools import cache, partial

from tracker.engine.commands import Command
from tracker.engine.editing.cells import Request, Reveal
from tracker.engine.editing.completion import NameList
from tracker.engine.errors import BadInput

FIGURES = ["0", "1", "2", "3", "5", "12", "14", "-2", "+1", "2.5", "150", "", "2d+1", "sw+1", "HT-2", "DX+1", "C,1"]
FIGURES += ["10 min", "3d6 burn", "no", "DX-2, ST-1", "lots", "99999999999", "1e9", "nan", "<b>&"]
NAMES = ["Knife", "Pistol", "Fire breath", "Bite", "Shield", "Bow", "Vest", "Helmet", "Rope", "Beam laser", "Odd one"]
NAMES += ["Stealth", "Karate", "Kicking", "Combat Reflexes", "Cowardice (12)", "Damage Resistance 3", "Fireball"]
NAMES += ["Magery 2", "Sandcaster", "Precise Shot", 'A "quoted"; name: 3', "Żółć"]


def cells_of(sections):
    return [cell for each in sections for cell in (*(cell for row in each.rows for cell in row.cells), *each.links)]


def flat(result):
    return [each for part in result for each in flat(part)] if isinstance(result, list) else [result]


def any_input(sections, random):
    """What a click or some typing in one of the cells comes to."""
    cells = [each for each in cells_of(sections) if each.typed or each.run or each.picks]
    weights = [
        8 if each.names and not each.text else 0.3 if each.key.endswith("remove") else 3 if each.kind == "menu" else 1
        for each in cells
    ]
    (cell,) = random.choices(cells, weights)
    if cell.typed:
        return flat(cell.typed(random.choice(NAMES if cell.key.endswith("name") else FIGURES)))
    return flat(cell.run() if cell.run else random.choice(cell.picks()).run() if cell.picks() else [])


class Editing:
    def __init__(self, controller, who):
        self.controller, self.who, self.editor, self.shown = controller, who, controller.system.editor(), {}
        self.names = cache(lambda kind: NameList(self.editor.names(kind)))

    @property
    def sheet(self):
        return self.controller.encounter[self.who].sheet

    def form(self):
        return list(self.editor.form(self.controller.fight, self.who, self.shown, self.names))

    def take(self, results):
        for each in flat(results):
            if isinstance(each, Reveal):
                self.shown[each.key] = each.shown
            elif not isinstance(each, Request):
                command = partial(self.editor.command, self.controller.fight, self.who)
                self.controller.do(each if isinstance(each, Command) else command(each))

    def cell(self, key):
        return next(each for each in cells_of(self.form()) if each.key == key)

    def type(self, key, text):
        self.take(self.cell(key).typed(text))

    def click(self, key, label=""):
        cell = self.cell(key)
        self.take(next(each for each in cell.picks() if each.label.startswith(label)).run() if label else cell.run())

    def step(self, random):
        before = self.sheet
        try:
            self.take(any_input(self.form(), random))
        except BadInput:
            assert self.sheet == before

    def unfold_all(self):
        self.shown |= {f"{row.entry}.open": True for each in self.form() for row in each.rows}
