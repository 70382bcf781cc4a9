"""What holds of every form, whatever is done in it."""

import re
from random import Random

import pytest

from tests.form_play import Editing, any_input, cells_of, flat
from tests.random_play import SEEDS, assert_survives_saving, play_at_random
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.editing.cells import Request, Reveal
from tracker.engine.editing.fields import field_specs
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_script
from tracker.files.library import Library
from tracker.gurps.model import riders
from tracker.gurps.model.sheet import armor, body, character, damage, weapons
from tracker.gurps.rules.campaign.own_rules import use_own_rule
from tracker.gurps.views.editor.own_rules import RULE_KINDS, checked_change, new_rule, rule_form
from tracker.scifi20.model import person, vessel
from tracker.systems import system_for

BLANKS = [(key, blank) for key in ("gurps", "scifi20") for blank in system_for(key).editor().blanks]


def editing(system, sheet):
    rules = system_for(system)
    controller = Controller(rules, rules.new_encounter())
    controller.do(rules.add("Subject", sheet, player=True))
    run_script(controller, "add Foe\nadd Other")
    return Editing(controller, 0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("system", "blank"), BLANKS, ids=[f"{key} {each.label}" for key, each in BLANKS])
def test_whatever_is_built_is_saved_played_and_undone(system, blank, seed, tmp_path):
    at, random = editing(system, blank.sheet), Random(f"{seed} {blank.label}")
    for _ in range(70):
        at.step(random)
        keys = [each.key for each in cells_of(at.form())]
        assert len(keys) == len(set(keys))
    at.editor.preview(at.controller.fight, 0)
    assert_survives_saving(at.controller, tmp_path / "built.encounter")
    play_at_random(at.controller, seed, tmp_path, inputs=40)
    while at.controller.can_undo and len(at.controller.encounter.order) > 1:
        at.controller.undo()
    assert at.sheet == blank.sheet


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("system", "blank"), BLANKS, ids=[f"{key} {each.label}" for key, each in BLANKS])
def test_the_form_and_the_stat_block_agree(system, blank, seed):
    """Typing the stat block that a change in the form leads to makes that very change.

    And a figure that is retyped changes nothing else, not even what the text cannot spell.
    """
    at, random = editing(system, blank.sheet), Random(f"{seed} {blank.label}")
    editor, agreed = at.editor, 0
    for _ in range(40):
        old = at.sheet
        at.step(random)
        before, after = editor.write("Subject", old), editor.write("Subject", at.sheet)
        word, field = (
            ("IQ", "iq") if system == "gurps" else ("Level", "level") if blank.label == "Person" else ("AR", "ar")
        )
        retyped = re.sub(rf"\b{word} \d+", f"{word} 7", after, count=1) if system == "gurps" else f"{after}; {word} 7"
        assert editor.retyped(at.sheet, after, retyped).sheet == at.sheet.__replace__(**{field: 7})
        if editor.read(before).sheet == old and editor.read(after).sheet == at.sheet:
            assert editor.retyped(old, before, after).sheet == at.sheet
            agreed += before != after
    assert agreed


def assert_each_cell_takes_its_own_text(at):
    at.unfold_all()
    for cell in cells_of(at.form()):
        for each in flat(cell.typed(cell.text)) if cell.typed and cell.text and ";" not in cell.text else ():
            assert isinstance(each, Command) or each == at.sheet, (cell.key, cell.text)


@pytest.mark.parametrize("system", ["gurps", "scifi20"])
def test_each_cell_of_the_bestiary_takes_its_own_text(system):
    for entry in Library(system_for(system)).entries():
        if entry.record.kind == "character":
            assert_each_cell_takes_its_own_text(editing(system, entry.content))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", RULE_KINDS)
def test_any_rule_that_can_be_picked_is_played(kind, seed, tmp_path):
    at, random, shown = editing("gurps", character.Sheet()), Random(f"{seed} {kind}"), {}
    rule = new_rule(kind, "Mine", at.names)
    for _ in range(40):
        try:
            for each in any_input(rule_form(rule, shown, at.names)[1:], random):
                if isinstance(each, Reveal):
                    shown[each.key] = each.shown
                elif not isinstance(each, Request):
                    rule = checked_change(rule, each)
        except BadInput:
            continue
    run_script(at.controller, "edit Subject: Traits: Mine 2; Spells: Mine-18; Gear: Mine x3")
    at.controller.do(use_own_rule(rule))
    line = {
        "spell": "Subject casts Mine on Foe",
        "item": "Subject uses Mine",
        "trait": "Subject uses Mine",
        "condition": "Foe is mine",
    }
    try:
        run_script(at.controller, f"dice auto\n{line.get(kind, '')}")
    except BadInput:
        assert kind in ("trait", "item"), rule  # It has nothing to use.
    at.controller.cancel() if at.controller.question else None
    play_at_random(at.controller, seed, tmp_path, inputs=40)


OWN_CELLS = {
    character.Sheet: "body skills traits spells weapons armor gear notes",
    character.Skill: "name basis defaults_to",
    character.Trait: "name own",
    character.Spell: "name own effects",
    character.Gear: "own",
    armor.Armor: "covers spares_vitals against",
    weapons.Weapon: "modes limb held stowed ammunition",
    weapons.Ammunition: "damage",
    weapons.Mode: "damage skill reach ready_to_change_reach ranged follow_ups linked use",
    weapons.Ranged: "",
    damage.Damage: "dice kind strength relative riders",
    riders.Riders: "inflicts",
    riders.Infliction: "penalties share",
    riders.Use: "",
    body.Location: "",
    person.Person: "armor weapons skills feats",
    person.Weapon: "",
    person.Armor: "",
    person.Skill: "",
    person.Thing: "",
    vessel.Vessel: "mounts feats",
    vessel.Mount: "",
}
ONLY_FROM_FILES = {"bonuses", "range_by_st", "unprinted", "at_speed", "traits", "parts"}


@pytest.mark.parametrize("struct", OWN_CELLS)
def test_no_field_of_a_sheet_is_forgotten(struct):
    """A new field needs a line in resources/editor, or a cell of its own."""
    described = field_specs(struct.__module__.split(".")[1])[struct.__name__]
    assert set(struct.__struct_fields__) - {*described, *OWN_CELLS[struct].split()} <= ONLY_FROM_FILES
    assert set(described) <= set(struct.__struct_fields__)
