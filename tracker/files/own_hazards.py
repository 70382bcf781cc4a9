"""The hazards that the GM has kept for later fights."""

from pathlib import Path

from tracker.engine.names import folded
from tracker.files.own_lists import OwnList
from tracker.gurps.hazards.ailments.form import Ailment

_HAZARDS = OwnList("hazards", "hazards", Ailment)

own_hazards = _HAZARDS.own


def hazards_path() -> Path:
    return _HAZARDS.path


def _all_but(name: str) -> list[Ailment]:
    return [each for each in own_hazards() if folded(each.name) != folded(name)]


def keep_hazard(hazard: Ailment) -> None:
    """It takes the place of any with the same name."""
    _HAZARDS.write(hazards_path(), [*_all_but(hazard.name), hazard])


def forget_hazard(name: str) -> None:
    _HAZARDS.write(hazards_path(), _all_but(name))
