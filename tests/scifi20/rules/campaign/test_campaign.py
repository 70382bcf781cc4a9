import pytest

from tests.scenes import go_on
from tests.scifi20.fights import fight, pools, table
from tracker.engine.errors import BadInput

CREW = (
    "add Ann: Stamina 12; Con 12; Gun 1d10, range 15, ammo 12",
    "add Gull: ship; SI 100; Beam laser 2d8, usp 2",
    "Ann is PC",
    "Ann crews Gull as Beam laser",
    "Gull is hit in Beam laser",
)


def test_a_renamed_mount_keeps_its_damage_and_its_gunner():
    played = table(*CREW, "rewrite mounts 1 of Gull: Bow laser 2d8, usp 2")
    assert played["Gull"]["damaged"] == {"Bow laser": 1}
    assert played.combatant("Ann").status.effects[0].stations == ("mount:Bow laser",)


def test_a_second_of_the_same_gear_is_numbered():
    played = table(*CREW, "equip Gull with Beam laser 2d8, usp 2")
    assert [mount.name for mount in played.combatant("Gull").sheet.mounts] == ["Beam laser", "Beam laser 2"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set stamina of Ann to 13", "at most 12"),
        ("set si of Ann to 3", "has no SI"),
        ("set shots of Ann in Gun to 13", "at most 12"),
        ("rewrite weapons 0 of Ann: gun 1d4", "already has"),
        ("rewrite mounts 0 of Ann: Gun 1d4", "no mounts"),
        ("equip Gull with Armor: Vest 2", "cannot wear"),
        ("set stamina of Ann to -1", "below zero"),
        ("set shots of Gull in Beam laser to 1", "no weapon whose shots"),
        ("rewrite weapons 0 of Ann", "Give the weapon"),
        ("rewrite weapons 0 of Ann: Club", "not a weapon"),
        ("add Box: object\nequip Box with Club 1d6", "carries nothing"),
        ("edit Gull: no Torpedo", "no mount, feat or post"),
        ("initiative Ann 12", "no turn of their own"),
    ],
)
def test_a_senseless_correction_is_refused(line, cause):
    with pytest.raises(BadInput, match=cause):
        table(*CREW, line)


def test_the_party_brings_its_wounds_its_ammunition_and_its_ship():
    hurt = ("set stamina of Ann to 5", "set shots of Ann in Gun to 4", "set si of Gull to 60", "Ann is shaken")
    earlier = table("add Foe", "add Bo", "Bo is PC", "Bo is dead", *CREW, *hurt)
    later = table("add Pirate")
    later = go_on(earlier, later)
    ann = later.combatant("Ann")
    assert sorted(each.name for each in later.fight.encounter.listed()) == ["Ann", "Gull", "Pirate"]
    assert (pools(later, "Ann"), ann.status.fired, later["Ann"]["conditions"]) == ((5, 12), {"Gun": 8}, [])
    assert (later["Gull"]["si"], later["Gull"]["damaged"]) == (60, {"Beam laser": 1})
    assert ann.carrier == later.combatant("Gull").id


def test_a_member_who_is_there_already_is_updated_and_leaves_the_last_fights_stances_behind():
    earlier = fight("Ann: Stamina 12", "Foe", before="Ann is PC")
    earlier.play("Ann attacks Foe: defensive", "roll 1", "Ann -4 stamina")
    later = go_on(earlier, table("add Ann", "Ann is PC"))
    assert [each.name for each in later.fight.encounter.listed()] == ["Ann"]
    assert (pools(later, "Ann"), later["Ann"]["ac"]) == ((8, 10), 10)
