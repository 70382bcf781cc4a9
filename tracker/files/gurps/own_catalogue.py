"""The traits, spells, items, conditions and riders that the GM has made. An export has the same format."""

from typing import Any, cast

from tracker.engine.names import folded
from tracker.files.formats import Format
from tracker.files.own_lists import OwnList
from tracker.gurps.model.own_rules import OwnRule

CATALOGUE = Format("combat-tracker-catalogue", "file of your own rules", version=1, migrations={})
OWN_RULES: OwnList[OwnRule] = OwnList(
    CATALOGUE, "rules", cast(Any, OwnRule), lambda rule: (type(rule), folded(rule.row.name))
)
