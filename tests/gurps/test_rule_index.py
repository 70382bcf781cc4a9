import os
import subprocess
import sys
from random import Random

import pytest

from tests.table import Table
from tracker.engine.hooks import Hook
from tracker.engine.rule_modules import RuleModules, listing, topic_of
from tracker.engine.rulebook import Rulebook
from tracker.engine.stages import Gather, Refine
from tracker.files.encounters import save_encounter
from tracker.gurps.rulebook import MODULES, RULEBOOK
from tracker.gurps.rules.hazards.acid import Immersed

INDEX = RULEBOOK.modules.index
STALE = "Run `python -m tests.index_rules`."


def covered_hooks():
    return [hook for hook in RULEBOOK.all(Hook) if topic_of(hook.stage) in INDEX.topics]


def in_a_new_process(code, folder, *words):
    names = {"COMBAT_TRACKER_HOME": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([sys.executable, "-c", code, *words], env=os.environ | names, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_index_says_what_its_modules_declare():
    modules = RULEBOOK.modules
    declared = {name: listing(modules.rules_of(name), INDEX.topics) for name in modules.names if name in INDEX.modules}
    assert INDEX.modules == declared, STALE


def test_every_topic_exists_and_none_runs_procedures():
    hooks = covered_hooks()
    assert INDEX.topics <= {topic_of(hook.stage) for hook in hooks} | {type(each).__name__ for each in RULEBOOK.modules}
    assert {type(hook.stage) for hook in hooks} == {Gather, Refine}


@pytest.mark.parametrize("seed", range(8))
def test_the_index_gives_the_hooks_of_the_whole_rulebook_in_their_order(seed):
    random, hooks = Random(seed), covered_hooks()
    owners = sorted({owner for hook in hooks for any_of in hook.owners for owner in any_of}, key=repr)
    in_fight, in_context = (frozenset(random.sample(owners, seed * 10)) for _ in range(2))
    switches = frozenset(random.sample(sorted(RULEBOOK.switches), seed * 5))
    indexed = Rulebook((), RuleModules("tracker.gurps", MODULES, INDEX))
    for stage in {hook.stage for hook in hooks}:
        whole, partial = (
            [hook.function for hook in book.table(switches, book.bits(in_fight))[stage][in_context]]
            for book in (RULEBOOK, indexed)
        )
        assert partial == whole, f"{stage}. {STALE}"
    assert not indexed.is_whole


def test_a_fight_seen_before_the_rest_was_imported_has_the_rest_afterwards():
    indexed = Rulebook((), RuleModules("tracker.gurps", MODULES, INDEX))
    hook = next(each for each in RULEBOOK.all(Hook) if each not in covered_hooks() and each.owners and not each.switch)
    table = indexed.table(frozenset(), indexed.bits(frozenset().union(*hook.owners)))
    assert hook.function in [each.function for each in table[hook.stage][frozenset()]]
    assert indexed.is_whole


def test_the_example_is_painted_without_the_whole_rulebook(tmp_path):
    code = """
import os, sys, traceback
from benchmarks.launched import program
from tracker.engine.rulebook import Rulebook
from tracker.ui.first_paint import FirstPaint

FirstPaint.release = lambda self: None
usual = Rulebook.make_whole
Rulebook.make_whole = lambda self: (traceback.print_stack(file=sys.stdout), usual(self))
program(["example:bridge"])
unwanted = ("rules.magic.casting", "analysis.tactics.play", "statblock.reading", "views.sheet.pages")
unwanted = (*(f"gurps.{name}" for name in unwanted), "engine.rules", "ui.map.brush_tools", "ui.gurps.body_diagram")
print(*(name for name in unwanted if f"tracker.{name}" in sys.modules), flush=True)
os._exit(0)
"""
    assert in_a_new_process(code, tmp_path) == "", "Import it later, or add the stage to the index's topics."


def test_a_file_with_an_effect_of_a_rule_not_yet_imported_opens(tmp_path):
    table, path = Table("add Victim: HP 30"), tmp_path / "acid.encounter"
    table.controller.fight.set_effect(0, Immersed(False))
    save_encounter(path, table.controller)
    code = """
import sys
from tracker.files.encounters import open_encounter

victim = open_encounter(sys.argv[1]).controller.encounter.combatants[-1]
print(*(type(each).__name__ for each in victim.status.effects))
"""
    assert "Immersed" in in_a_new_process(code, tmp_path, str(path))
