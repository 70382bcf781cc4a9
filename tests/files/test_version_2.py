"""The files in version_2/ were written by the second release. Never write them again: add a migration."""

import json
import shutil
from pathlib import Path

import pytest

from tests.files.test_version_1 import figures
from tracker import ScriptedFight
from tracker.files.gurps.own_catalogue import OWN_RULES
from tracker.files.library import Library
from tracker.files.recovery import abandoned_fights
from tracker.systems import system_for

FROZEN = Path(__file__).with_name("version_2")
FIGHTS = ("gurps-own-rules.encounter", "gurps-crypt.encounter", "gurps-barrow.adventure", "scifi20-intercept.encounter")


@pytest.mark.parametrize("name", FIGHTS)
def test_a_file_opens_without_a_notice_and_saves_all_that_it_held(name, tmp_path):
    fight = ScriptedFight.open(FROZEN / name)
    fight.save(tmp_path / name)
    assert fight.notices == []
    assert json.loads((tmp_path / name).read_bytes()) == json.loads((FROZEN / name).read_bytes())


def test_the_gms_own_trait_spell_and_condition_still_work_with_no_catalogue():
    fight = ScriptedFight.open(FROZEN / FIGHTS[0])
    fight.play("Ann takes 9 cr")  # Barkskin 2 is DR 4, and Shell DR 3.
    assert (figures(fight, "Ann", "hp"), figures(fight, "Drake", "move")) == ((12 - 2,), (5 - 2,))


def test_the_catalogue_the_library_and_the_recovery_data(home):
    shutil.copytree(FROZEN / "home", home)
    assert [rule.row.name for rule in OWN_RULES.own()] == ["Barkskin", "Tonic", "Shell", "Soggy"]
    (ann,) = (each for each in Library(system_for("gurps")).entries() if not each.bundled)
    assert ann.content.traits[0].own == OWN_RULES.own()[0].row
    (fight,), notices = abandoned_fights()
    fight.leave()
    assert (fight.title, fight.opened.controller.question.purpose, notices) == ("The mill", "defense", [])
