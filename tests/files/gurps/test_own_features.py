"""What a GCS row says of itself."""

import json

import pytest

from tracker.files.gurps.documents import read_json
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.statblock.writing import write_statblock


def read(**lists):
    attributes = [{"attr_id": name, "calc": {"value": 10}} for name in ("st", "dx", "iq", "ht")]
    return read_json(json.dumps({"version": 5, "attributes": attributes, **lists}), "Ann").characters[0].sheet


def bonus(situation, amount=2):
    return [{"type": "conditional_modifier", "situation": situation, "amount": amount}]


def costing(points):
    return {"calc": {"points": points}}


@pytest.mark.parametrize(
    ("row", "play"),
    [
        ({"name": "Hums old songs", **costing(-1)}, "none"),
        ({"name": "Purple hair", **costing(0)}, "none"),
        ({"name": "Never takes damage from swamps", **costing(0)}, "manual"),
        ({"name": "Odd Gift", **costing(10)}, "manual"),
        ({"name": "Odd Gift", **costing(10), "features": [{"type": "skill_bonus", "amount": 1}]}, "automatic"),
        ({"name": "Odd Gift", "local_notes": "Does 1d", "features": [{"type": "skill_bonus", "amount": 1}]}, "manual"),
        ({"name": "Odd Gift", **costing(5), "features": bonus("to Fright Checks")}, "automatic"),
        ({"name": "Odd Gift", **costing(5), "features": bonus("to Dodge against traps")}, "prompted"),
        ({"name": "Odd Gift", **costing(5), "features": bonus("to reaction rolls from cats")}, "none"),
    ],
)
def test_a_home_made_trait_plays_as_far_as_its_row_tells(row, play):
    sheet = read(traits=[row])
    assert [each.play for each in abilities_of(sheet) if each.kind == "trait"] == [play]
    assert "Exactly" not in write_statblock("Ann", sheet)


def test_only_gear_in_use_gives_its_bonus():
    gear = [
        {"description": name, "quantity": 1, "equipped": worn, "features": bonus("to resist glare", 5)}
        for name, worn in (("Goggles", True), ("Spare Visor", False))
    ]
    assert [(each.name, each.bonuses) for each in read(equipment=gear).traits] == [("Goggles", ("+5 to resist glare",))]
