"""Real files, checked against the values that they store. They are not part of the project."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.engine.questions import Batch, Choice, Chose, Rolled
from tracker.files.importers.detect import import_file
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.statblock.writing import write_statblock

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
INDEX = SAMPLES / "expected.json"
pytestmark = pytest.mark.skipif(not INDEX.exists(), reason="the sample files in ../shared/samples are not here")
EXPECTED = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.exists() else {}
TOO_OLD = [name for name in EXPECTED if re.match("gcs/(v1|xml)", name)]
SUPPORTED = [name for name in EXPECTED if name not in TOO_OLD]
SHIELD_IN_SCORES = {"gcs/v5-orc-sergeant.gcs": 2, "gcs/v4-draug.gcs": 2, "gcs/v5-skeleton.gcs": 1}
LIMITED_IN_TOTAL = {"gcs/v5-dragon-large-acid.gcs": 9, "gcs/v5-electric-jelly.gcs": 31, "gcs/v4-ciuacla.gcs": 8}
LIMITED_IN_TOTAL |= {"gcs/v5-rock-mite.gcs": 25}
RESPELLED = {"1d+3 cr [1d tox]": "1d+3 cr", "~2d knock": "2d cr nw"}
RESPELLED |= {"1d+2(5)": "1d+2(5) burn"}
RESPELLED |= {"R-HT-2 or KO": "HT-2 aff or KO", "R-HT-3 or KO": "HT-3 aff or KO"}


@cache
def character(name):
    (only,) = import_file(SAMPLES / name).characters
    return only


@pytest.mark.parametrize("name", TOO_OLD)
def test_old_versions_are_named(name):
    with pytest.raises(BadInput, match=r"version \d.*too old"):
        import_file(SAMPLES / name)


@pytest.mark.parametrize("name", SUPPORTED)
def test_attributes(name):
    found, expected = character(name), EXPECTED[name]
    sheet = found.sheet
    figures = {key: scores.attribute(sheet, key) for key in ("st", "dx", "iq", "ht", "will", "per", "sm")}
    hp, fp = sheet.st if sheet.hp is None else sheet.hp, scores.max_fp(sheet)
    figures |= {"name": found.name, "basic_speed": scores.basic_speed(sheet), "basic_move": scores.basic_move(sheet)}
    figures |= {"hp_max": hp, "hp_current": hp - found.hp_lost}
    figures |= {"fp_max": fp, "fp_current": fp - found.fp_lost}
    stored = {key: expected[key] for key in figures if expected[key] is not None}
    assert {key: figures[key] for key in stored} == stored
    if expected["dodge"] is not None:
        unhalved = (
            int(scores.basic_speed(sheet)) + 3 + (expected["dodge_bonus"] or 0) if "gcs" in name else expected["dodge"]
        )
        assert scores.basic_dodge(sheet) == unhalved - SHIELD_IN_SCORES.get(name, 0)


@pytest.mark.parametrize("name", SUPPORTED)
def test_weapons(name):
    sheet = character(name).sheet
    modes = [(weapon, mode) for weapon in sheet.weapons for mode in weapon.modes]
    for stored in EXPECTED[name]["weapons"]:
        if stored.get("hidden") or not stored["level"] or stored["damage"] == "0d" or not stored.get("active", True):
            continue
        damage = RESPELLED.get(stored["damage"], stored["damage"] or "").lstrip("~").replace(",", "")
        damage += "/point" if (stored["damage"] or "").startswith("~") else ""
        alike = [
            (weapon, mode)
            for weapon, mode in modes
            if mode.level == stored["level"] + scores.handicap(sheet, mode)
            and str(mode.damage.as_printed).replace(",", "").lower() == damage.lower()
        ]
        assert alike, stored
        for kind in ("parry", "block"):
            if score := re.match(r"[1-9]\d*", stored.get(kind) or ""):
                printed = [(w, m.__replace__(level=stored["level"])) for w, m in alike]
                db = SHIELD_IN_SCORES.get(name, 0)
                own = {
                    scores.printed_defense(sheet, m, kind) + (w.db if "gca" in name else db)
                    for w, m in printed
                    if getattr(m, kind) is not None
                }
                assert int(score[0]) in own, stored


@pytest.mark.parametrize("name", SUPPORTED)
def test_dr(name, dr):
    sheet = character(name).sheet
    for stored in {each["name"]: each for each in reversed(EXPECTED[name]["dr"])}.values():
        value, place = stored["dr"], stored["name"].lower()
        if place not in {location.name for location in sheet.body.locations}:
            place = stored.get("id")
            if not sheet.body.of_kind(place):
                continue
        if isinstance(value, str):
            figures = [int(figure) for figure in re.findall(r"\d+", value)]
            value = {
                "all": figures["foot" in place and -1],
                "crushing": 0 if "foot" in place else figures[-1] - figures[0],
            }
        value = {"all": value} if isinstance(value, int) else value
        plain = value["all"] and value["all"] - LIMITED_IN_TOTAL.get(name, 0)
        assert (dr(sheet, place, "imp"), dr(sheet, place, "cr")) == (plain, plain + value.get("crushing", 0)), stored


@pytest.mark.parametrize("name", SUPPORTED)
def test_the_stat_block_reads_back_the_same(name):
    found = character(name)
    assert read_statblock(write_statblock(found.name, found.sheet))[:2] == (found.name, found.sheet)


def joined(name):
    """The character and a foe who always comes second."""
    table = Table("add Foe: HP 500; Speed 0; Axe (16): 1d cut")
    table.controller.do(table.system.add("Hero", character(name).sheet))
    return table


def played_out(table):
    """Overrule each refusal, take each default, hit, and fail every defense."""
    for _ in range(200):
        question = table.question
        if question is None:
            return table
        if isinstance(question, Choice):
            table.controller.answer(
                Chose(question.options[-1].key if question.purpose == "refusal" else question.default)
            )
        else:
            slot, roll = next(iter(question.rolls.items())) if isinstance(question, Batch) else (0, question)
            face = 2 if roll.purpose == "attack" else 6 if roll.purpose in ("dodge", "parry", "block") else 3
            faces = (face,) * roll.dice.count
            table.controller.answer(Rolled(roll.dice.total(faces), faces, slot=slot))
    raise AssertionError(table.log)


@pytest.mark.parametrize("name", SUPPORTED)
def test_each_can_attack_with_every_weapon(name):
    table = joined(name).play("start")
    for weapon in scores.all_weapons(character(name).sheet):
        before = len(table.controller.log)
        table.controller.do(attack(table.id("Hero"), table.id("Foe"), weapon.name))
        played_out(table)
        assert len(table.controller.log) > before, weapon.name
        table = joined(name).play("start")
    played_out(table.play("Hero attacks Foe"))
    assert "Hero attacks Foe" in table.log
    assert "Hero misses" not in table.log


@pytest.mark.parametrize("name", SUPPORTED)
def test_each_can_defend_and_be_wounded(name):
    table = joined(name).play("Foe hits Hero by 3 for 200 cr")
    assert table.options["dodge"] > 3
    before = table["Hero"]["hp"]
    assert played_out(table.play("choose dodge"))["Hero"]["hp"] < before


def test_libraries_and_bodies():
    gear = {item.name: item for item in import_file(SAMPLES / "gcs/basic-set-equipment.eqp").gear}
    assert (gear["Medium Shield"].weapon.db, gear["Medium Shield"].weapon.hp) == (2, 40)
    assert str(gear["Broadsword"].weapon.modes[0].damage) == "sw+1 cut"
    assert import_file(SAMPLES / "gcs/quadruped.body").bodies == (PLANS["Quadruped"],)
    assert import_file(SAMPLES / "gcs/humanoid-low-tech.body").bodies[0].location("abdomen").rolls == (11,)
