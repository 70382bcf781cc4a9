"""What a GCS file leaves out, or keeps in an odd place, of Enhanced Move, Flight, Weapon Master and Arm ST."""

import pytest

from tests.files.gurps.test_figures_in_play import gcs
from tests.table import Table
from tracker.gurps.rules.movement.sprinting import top_speed
from tracker.gurps.statblock.writing import write_statblock

MASTER = {"name": "Weapon Master (Rapier)"}
PER_DIE = {"type": "weapon_bonus", "amount": 2, "per_die": True}


@pytest.mark.parametrize(("levels", "speed"), [(0.5, 7.5), (1, 10), (1.5, 15)])
def test_half_levels_of_enhanced_move_at_move_5(levels, speed):
    sheet = gcs(traits=[{"name": "Enhanced Move (Ground)", "levels": levels}])
    stats = "; ".join(line.rstrip(".") for line in write_statblock("Sam", sheet).splitlines()[1:])
    assert top_speed(Table(f"add Sam: {stats}").fight, 0) == speed


def test_slow_flight_is_at_basic_speed():
    assert gcs(traits=[{"name": "Flight", "modifiers": [{"name": "Slow"}]}]).air_move == 5


def damage(trait, name, printed, features=()):
    """ST 10 thrusts for 1d-2, and the weapon adds 1. The skill is DX+2."""
    line = {
        "type": "melee_weapon",
        "usage": "Thrust",
        "reach": "1",
        "damage": {"st": "thr", "base": "1", "type": "imp"},
    }
    line |= {"defaults": [{"type": "skill", "name": name}], "calc": {"level": 14, "damage": f"{printed} imp"}}
    item = {"description": name, "quantity": 1, "equipped": True, "weapons": [line], "features": list(features)}
    skills = [{"name": each, "difficulty": "dx/a", "calc": {"level": 14}} for each in ("Rapier", "Spear")]
    return str(gcs(traits=[trait], skills=skills, equipment=[item]).weapons[0].modes[0].damage.dice)


@pytest.mark.parametrize(
    ("trait", "name", "printed", "features", "dice"),
    [
        (MASTER, "Rapier", "1d-1", [], "1d+1"),
        (MASTER, "Spear", "1d-1", [], "1d-1"),
        (MASTER | {"features": [PER_DIE]}, "Rapier", "1d+1", [], "1d+1"),
        (MASTER, "Rapier", "1d+1", [PER_DIE], "1d+1"),
        (MASTER, "Rapier", "1d+1", [{"type": "weapon_bonus", "amount": 2}], "1d+3"),
        ({"name": "Arm ST", "levels": 3}, "Rapier", "1d-1", [], "1d+1"),
    ],
)
def test_damage_that_the_file_leaves_out_is_added_once(trait, name, printed, features, dice):
    assert damage(trait, name, printed, features) == dice
