"""What GCS says of items and of traits that are actions."""

import json

import pytest

from tracker import ScriptedFight
from tracker.gurps.model.features import Action

GUN = {"usage": "", "damage": {"base": "2d", "type": "pi"}, "shots": "6(3)", "range": "100/1000", "accuracy": "2"}


def sheet_of(tmp_path, **lists):
    attributes = [{"attr_id": each, "calc": {"value": 10}} for each in ("st", "dx", "iq", "ht")]
    file = {"version": 5, "profile": {"name": "Ann"}, "attributes": attributes, **lists}
    (tmp_path / "ann.gcs").write_text(json.dumps(file), encoding="utf-8")
    fight = ScriptedFight.new()
    fight.add(tmp_path / "ann.gcs")
    return fight._controller.fight[0].sheet


def test_uses_are_read_and_a_powerstone_is_a_pool(tmp_path):
    rows = [
        {"description": "Paut", "quantity": 1, "uses": 2, "max_uses": 3},
        {"description": "Powerstone (Energy 4)", "quantity": 2},
    ]
    sheet = sheet_of(tmp_path, equipment=rows)
    assert (sheet.gear[0].uses, sheet.gear[0].max_uses) == (2, 3)
    assert sheet.pools == {"Powerstone": 4, "Powerstone B": 4}


@pytest.mark.parametrize(
    ("name", "quantity", "spare"),
    [("Box of .38 Bullets", 20, [20]), ("Magazine, .38", 2, [12]), (".45 Bullets", 9, [])],
)
def test_shots_go_with_the_gun_of_their_calibre(tmp_path, name, quantity, spare):
    mode = {**GUN, "id": "W1", "defaults": [{"type": "skill", "name": "Guns", "specialization": "Pistol"}]}
    gun = {"description": "Revolver, .38", "quantity": 1, "equipped": True, "weapons": [mode]}
    sheet = sheet_of(tmp_path, equipment=[gun, {"description": name, "quantity": quantity}])
    assert [each.count for weapon in sheet.weapons for each in weapon.ammunition] == spare


def test_a_renamed_trait_is_known_by_its_pages_and_keeps_its_limits(tmp_path):
    modifiers = [
        {"name": "Limited Use", "local_notes": "3 uses per day"},
        {"name": "Takes Recharge", "local_notes": "15 seconds between uses, or 5x the time"},
    ]
    sheet = sheet_of(tmp_path, traits=[{"name": "Knit Flesh", "reference": "B59,P51", "modifiers": modifiers}])
    ((action, source),) = sheet.features.all(Action)
    assert (source.row.name, action.uses, action.recharge) == ("Healing", 3, 15)
