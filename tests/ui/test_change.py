"""A change names what an input touched, and the views that go by it never fall behind."""

from random import Random

import pytest

from tests.random_play import SEEDS, step
from tracker.files.examples import example_names
from tracker.ui.map.scene import gm_scene
from tracker.ui.sheets.tiles import appearance

THREE = "add Ann: Speed 7\nadd Bo: Speed 6\nadd Cy: Speed 5\nend turn"
FLAGS = ("encounter", "order", "board", "scene", "switches", "log", "question", "replaced")


@pytest.mark.parametrize(
    ("line", "combatants", "flags"),
    [
        ("Cy -2 hp", {2}, {"encounter", "log"}),
        ("end turn", {0, 1}, {"encounter", "order"}),
        ("map 8 by 8", {0, 1, 2}, {"encounter", "board"}),
        ("no such line", set(), set()),
    ],
)
def test_a_change_names_what_the_input_touched_and_so_does_its_undo(make_document, line, combatants, flags):
    document, changes = make_document(THREE), []
    document.changed.connect(changes.append)
    if document.run_line(line):
        document.undo()
    assert len(changes) == 1 + bool(flags)
    for change in changes:
        assert (change.combatants, {flag for flag in FLAGS if getattr(change, flag)}) == (combatants, flags)


def test_those_who_have_fought_are_not_named_by_every_later_change(make_document):
    document, changes = make_document(f"{THREE}\nAnn attacks Bo\nroll 16\nend turn"), []
    assert document.encounter[0].status.effects
    document.changed.connect(changes.append)
    document.run_line("Cy -2 hp")
    assert [change.combatants for change in changes] == [{2}]


def shown_on(sheet):
    spots = (sheet.title, sheet.posture, *sheet.tiles, *sheet.bars, *sheet.chips)
    return [appearance(line) for line in (*(spot.line for spot in spots), *sheet.lists[sheet.page].lines.entries)]


@pytest.mark.parametrize("seed", SEEDS[: max(1, len(SEEDS) // 3)])
@pytest.mark.parametrize("example", example_names())
def test_after_random_inputs_what_is_shown_is_what_is_worked_out_afresh(sit, example, seed):
    window, random = sit(launch=f"example:{example}").window, Random(seed)
    document, system, sheet = window.document, window.document.system, window.sheet_dock.content
    assert document.encounter.order
    document.controller.random.seed(seed)
    for number in range(80):
        document.attempt(lambda: step(document.controller, random))
        encounter, fresh = document.encounter, system.fight(document.encounter, document.controller.log)
        rows = {who: system.row(fresh, who) for who in encounter.order}
        assert {who: document.row(who) for who in rows} == rows, f"input {number}"
        out = [each.id for each in encounter.listed() if each.presence != "present" or rows[each.id].out]
        assert window.order.out == [who for who in out if who != encounter.active]
        assert window.map.view.scene == gm_scene(document)
        assert window.log.log.log == document.controller.log
        offers = [] if encounter.active is None else system.turn_offers(fresh)
        assert window.maneuvers.offers == list(offers)
        shown = shown_on(sheet)
        sheet.refresh()
        assert shown == shown_on(sheet)
