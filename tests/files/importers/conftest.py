from pathlib import Path

import pytest


@pytest.fixture
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def dr():
    """A sheet's whole DR at a location."""

    def total(sheet, place, kind="cut"):
        location = sheet.body.location(place)
        return location.dr + sum(layer.dr_against(kind) for layer in sheet.armor if layer.protects(location))

    return total
