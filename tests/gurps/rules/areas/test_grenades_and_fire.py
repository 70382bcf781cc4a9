import pytest

from tests.gurps.field import field, parts
from tests.random_play import assert_survives_saving
from tests.table import Table

rule = pytest.mark.rule
BIG = "ST 40; HP 100"
GRENADE = "Skills: Throwing-14; Grenade (14): 2d cr ex, Range 35, thrown"
MOLOTOV = "Molotov cocktail (14): 3d burn, Range 25, thrown"


def labels(table):
    markings = table.system.markings(table.fight)
    return [(str(each.hexes[0]), each.label) for each in markings if each.label and each.style == "hexes"]


def thrown(**others):
    table = field(Ann=f"10,20 N; {BIG}; {GRENADE}", Bo=f"10,10 S; {BIG}", **others)
    return table.play("Ann arms the grenade", "turn Ann", "Ann attacks Bo, ground", "roll 10")


@rule("wpn.grenade")
def test_a_grenade_must_be_armed():
    assert "not armed" in field(Ann=f"10,20 N; {GRENADE}", Bo="10,10 S").play("Ann attacks Bo with Grenade").refusal


@rule("wpn.grenade")
def test_the_fuse_counts_down_where_the_grenade_lies(tmp_path):
    table = thrown()
    assert labels(table) == [("10,10", "3 s")]
    assert_survives_saving(table.controller, tmp_path / "fight.json")
    table.play("turn Ann", "turn Ann")
    assert labels(table) == [("10,10", "1 s")]
    table.play("turn Ann", "choose ok, Bo dives off", "roll damage 12")
    assert (table["Bo"]["hp"], labels(table)) == (96, [])


@rule("wpn.grenade")
def test_a_grenade_can_be_thrown_back():
    table = thrown().play("turn Bo", "Bo goes kneeling", "turn Ann", "turn Bo", "Bo snatches the grenade")
    table.play("turn Ann", "turn Bo", "Bo attacks Ann, ground")
    assert table.target == 7
    table.play("roll 7", "turn Ann", "choose ok, Ann dives off", "roll damage 9")
    assert (table["Ann"]["hp"], table["Bo"]["hp"]) == (97, 100)


@rule("wpn.grenade", "area.explosion")
def test_one_who_dives_on_a_grenade_takes_the_most_and_covers_the_rest():
    table = thrown(Cy="10,9 S").play("Bo dives on the grenade", "roll 11", "turn Ann", "turn Ann", "turn Ann")
    table.play("choose ok, Cy dives off", "roll damage 12")
    assert (table["Bo"]["hp"], table["Cy"]["hp"]) == (88, 10)


@rule("wpn.grenade")
def test_a_grenade_that_is_held_too_long_goes_off_in_the_hand():
    table = Table(f"add Ann: {BIG}; {GRENADE}\nAnn arms the grenade for 2 seconds")
    assert "Live Grenade" in table.badges("Ann")
    table.play("turn Ann", "turn Ann", "choose ok", "roll damage 9")
    assert (table["Ann"]["hp"], "Live Grenade" in table.badges("Ann")) == (91, False)


def molotov(victim):
    table = field(Ann=f"10,12 N; {MOLOTOV}", Bo=f"10,10 S; {BIG}; {victim}")
    return table.play("Ann lights the molotov", "turn Ann", "Ann attacks Bo")


@rule("wpn.incendiary")
def test_a_molotov_bursts_on_hard_armor_and_burns_on():
    table = molotov("DR 5").play("roll 10", "choose none", "roll 30", "roll fire 10")
    assert table["Bo"]["hp"] == 91
    assert table.play("turn Bo", "roll fire 4")["Bo"]["hp"] == 88


@rule("wpn.incendiary")
def test_a_molotov_bounces_off_the_unarmored_and_fires_the_hex():
    table = molotov("DX 10").play("roll 10", "choose none", "roll 30")
    assert (table["Bo"]["hp"], labels(table)) == (100, [("10,10", "Fire, 30 s")])


@rule("wpn.incendiary")
def test_a_molotov_is_a_dud_on_12():
    table = molotov("DR 5").play("roll 12", "choose none")
    assert (table["Bo"]["hp"], labels(table), table.question) == (100, [], None)


@rule("wpn.incendiary")
def test_a_bottle_broken_in_a_fall_leaves_its_bearer_ready_to_burn():
    table = Table(f"add Ann: {BIG}; {MOLOTOV}, sheathed\nAnn is unconscious\nroll bottle 4\nAnn takes 1 burn")
    assert "covered in burning fuel" in table["Ann"]["conditions"]


@rule("wpn.incendiary")
def test_a_flaming_arrow_is_clumsy_and_adds_a_point():
    table = Table(f"add Ann: Bow (14): 1d imp, Acc 2, Range 100/200, Shots 1(2)\nadd Bo: {BIG}")
    table.play("Ann attacks Bo, flaming")
    assert parts(table)["Flaming arrow"] == -2
    assert table.play("roll 7", "choose none", "roll 3")["Bo"]["hp"] == 93


@rule("haz.fire")
@pytest.mark.parametrize(
    ("line", "conditions"), [("2 burn", []), ("3 burn", ["partly alight"]), ("10 burn", ["ablaze"]), ("10 cut", [])]
)
def test_clothes_catch_at_3_and_at_10(line, conditions):
    assert Table(f"add Bo: {BIG}\nBo takes {line}")["Bo"]["conditions"] == conditions


@rule("haz.fire")
def test_a_small_fire_burns_each_second_until_it_is_beaten_out():
    table = Table(f"add Bo: {BIG}; Traits: High Pain Threshold\nBo takes 3 burn\nturn Bo")
    assert str(table.question.dice) == "1d-4"
    table.play("roll fire 2", "Bo puts out the flames")
    assert table.target == 8
    table.play("roll 8")
    assert (table["Bo"]["hp"], table["Bo"]["conditions"]) == (95, [])


@rule("haz.fire")
def test_a_large_fire_takes_three_seconds_of_rolling():
    table = Table(f"add Bo: {BIG}; Traits: High Pain Threshold\nBo takes 10 burn")
    for _ in range(3):
        table.play("turn Bo", "roll fire 1", "Bo puts out the flames")
    assert table.target == 10
    table.play("roll 10")
    assert (table["Bo"]["hp"], table["Bo"]["conditions"], table["Bo"]["posture"]) == (87, [], "prone")


@rule("haz.fire")
def test_crossing_a_fire_singes_once_and_standing_in_it_burns():
    table = field("fire at 10,9\nfire at 10,8", Ann=f"10,10 N; {BIG}; DR 1").play("Ann moves to 10,8")
    assert str(table.question.dice) == "1d-3"
    table.play("roll 3", "turn Ann")
    assert (table["Ann"]["hp"], table.question) == (98, None)
    table.play("turn Ann")
    assert str(table.question.dice) == "1d-1"
    assert table.play("roll 5")["Ann"]["hp"] == 94


@rule("haz.fire")
@pytest.mark.parametrize(("flame", "highest"), [("0d+1", 16), ("1d-6", 6)])
def test_e104_prolonged_contact(flame, highest):
    for total, fires in ((highest, 1), (highest + 1, 0)):
        table = Table(f"map 9 by 9\nkindle flammable with {flame} for 10 seconds at 3,3\nroll {total}")
        assert len(labels(table)) == fires


@rule("haz.fire")
def test_smoke_hides_and_after_ten_seconds_chokes():
    table = field("smoke at 10,9 radius 1", Ann="10,10 N; Broadsword (14): 1d cut", Bo="10,9 S")
    assert parts(table.play("Ann attacks Bo"))["Smoke"] == -4
    table.controller.cancel()
    table.play(*["turn Bo"] * 10, "roll smoke 12")
    assert "coughing" in table["Bo"]["conditions"]


@rule("wpn.grenade", "haz.fire")
def test_a_smoke_grenade_leaves_a_cloud_and_one_fewer_on_the_belt():
    table = field(Ann="10,20 N; Smoke grenade (14): Radius 2, Range 30, thrown, impact, x2", Bo="10,10 S")
    table.play("Ann arms the grenade", "turn Ann", "Ann attacks Bo, ground", "roll 10")
    assert [len(each.hexes) for each in table.system.markings(table.fight)] == [7]
    assert "1 left to draw" in table.log


@rule("wpn.grenade", "gun.malfunction")
@pytest.mark.parametrize(("rolls", "left"), [(["roll malfunction 10"], []), (["roll 4", "roll 2"], ["5 s"])])
def test_a_grenade_that_malfunctions_is_a_dud_or_late(rolls, left):
    table = field("switch basic.malfunctions on", Ann=f"10,20 N; TL 4; {GRENADE}", Bo="10,10 S")
    table.play("Ann arms the grenade", "turn Ann", "Ann attacks Bo, ground", "roll 14", *rolls)
    assert [label for _, label in labels(table)] == left


@rule("area.fragments")
def test_a_hot_fragment_burns_again_after_ten_seconds():
    table = field(Ann="10,20 N; Phosphorus shell (14): 1d cr ex [1d], Range 100", Bo=f"10,10 S; {BIG}")
    table.play("Ann attacks Bo", "roll 9", "choose none", "roll 1", "roll location 10", "roll damage 2")
    assert table.play(*["turn Ann"] * 10, "roll damage 6")["Bo"]["hp"] == 100 - 1 - 3 - 5


@rule("wpn.incendiary")
def test_a_blocked_molotov_burns_on_the_shield_until_it_is_dropped():
    table = molotov("Shield (14): DB 2").play("roll 10", "choose block", "roll 8", "roll 30", "turn Bo")
    assert str(table.question.dice) == "1d-5"
    assert table.play("roll fire 1")["Bo"]["hp"] == 99
    table.play("Bo drops Shield", "turn Bo")
    assert (table["Bo"]["conditions"], table.question) == ([], None)


def test_the_card_offers_a_live_grenade_ahead_of_the_gun_last_used():
    table = Table(
        "add Sapper: Speed 7; Pistol (14): 2d pi, Range 160/1700, Shots 9(3); "
        "Grenade (14): 4d cr ex, Range 35, thrown, x3, Fuse 4\nadd Bob\nSapper is a PC"
    )
    table.play("Sapper attacks Bob", "roll 16", "next", "next", "Sapper readies Grenade", "next", "next")
    assert table.play("Sapper arms the grenade", "next", "next", "Sapper attacks Bob").fields["weapon"] == "Grenade"


@rule("vis.darkness")
def test_smoke_in_the_dark_is_ten_at_worst():
    table = field("darkness 8\nsmoke at 10,9 radius 1", Ann="10,10 N; Broadsword (14): 1d cut", Bo="10,9 S")
    assert table.play("Ann attacks Bo").target == 14 - 10


@rule("wpn.grenade")
def test_a_throw_at_a_hex_goes_by_the_light_there_and_not_by_any_foe():
    script = "darkness 6\ndarkness 2 at 10,15\nBo is invisible"
    table = field(script, Ann=f"10,20 N; Traits: Infravision; {GRENADE}", Bo="10,10 S")
    table.play("Ann arms the grenade", "turn Ann", "Ann attacks Bo, hex 10,15")
    assert table.target == 14 - 2 + 4 - 2


@rule("wpn.grenade")
def test_a_throw_at_the_ground_leaves_the_foe_their_cover():
    gun = "Pistol (14): 2d pi, Range 100/1000"
    table = field("paint crates at 10,11", Ann=f"10,20 N; {GRENADE}; {gun}", Bo="10,10 S")
    table.play("Ann arms the grenade", "turn Ann", "Ann attacks Bo, ground", "roll 10")
    table.play("turn Ann", "Ann readies Pistol", "turn Ann", "Ann shoots Bo with Pistol")
    assert parts(table)["Half exposed"] == -2


def test_a_shot_at_the_ground_keeps_the_accuracy_of_its_aim():
    """14, −4 for 10 yards, +4 for an area (B414), and Acc 3 (B372)."""
    table = field(Ann="10,20 N; Launcher (14): 2d cr ex, Acc 3, Range 100/400", Bo="10,10 S; SM +2")
    table.play("Ann aims at Bo", "turn Ann", "Ann attacks Bo, ground")
    assert table.target == 17


@pytest.mark.parametrize("aim", ["ground", "hex 10,18"])
def test_a_change_of_weapon_on_the_card_is_no_longer_at_the_ground(aim):
    arms = "Pistol (14): 2d pi, Range 100/1000; Spit (14): 2d cr ex, Range 35, natural mouth"
    table = field(Ann=f"10,20 N; {arms}", Bo="10,10 S").play(f"Ann attacks Bo with Spit, {aim}", "set weapon Pistol")
    assert parts(table) == {"Range 10 yd": -4}


@rule("wpn.grenade")
@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("turn Bo\nBo snatches the grenade", "must kneel"),
        ("turn Cy\nCy snatches the grenade", "3 hexes from Cy"),
        ("place Cy at 10,9\nCy is kneeling\nturn Cy\nCy snatches the grenade", "no hand free"),
        ("turn Bo\nBo declares all-out attack strong\nBo dives on the grenade", "no defense"),
    ],
)
def test_what_it_takes_to_reach_a_live_grenade(script, reason):
    assert reason in thrown(Cy="10,7 S; Staff (12): 1d cr, both hands").play(script).refusal


@rule("wpn.grenade")
def test_a_dive_that_fails_covers_nobody():
    table = thrown(Cy=f"10,9 S; {BIG}").play("Cy dives on the grenade", "roll 12")
    assert (str(table.combatant("Cy").place.hex), table["Cy"]["posture"]) == ("10,9", "prone")
    table.play("turn Ann", "turn Ann", "turn Ann", "choose ok, Bo dives off, Cy dives off")
    while table.question:
        table.play("roll damage 12")
    assert (table["Bo"]["hp"], table["Cy"]["hp"]) == (96, 96)


@rule("wpn.grenade")
def test_a_live_grenade_that_is_dropped_stays_there_and_can_be_snatched():
    table = field(Ann=f"10,20 N; {GRENADE}", Bo="10,19 S").play("Ann arms the grenade", "Ann drops Grenade")
    assert labels(table.play("place Ann at 2,2")) == [("10,20", "4 s")]
    table.play("Bo is kneeling", "turn Bo", "Bo snatches the grenade")
    assert (labels(table), "Live Grenade" in table.badges("Bo")) == ([("10,19", "4 s")], True)


@rule("wpn.grenade")
def test_a_fuse_runs_on_when_its_thrower_is_removed():
    table = thrown(Cy="2,2 S").play("turn Bo", "remove Cy", "remove Ann", "pass 2 seconds")
    assert labels(table) == [("10,10", "1 s")]
    assert table.play("pass 1 second", "choose ok, Bo dives off", "roll damage 12")["Bo"]["hp"] == 96


def lobbed(tl, roll):
    table = field("switch basic.malfunctions on", Ann=f"10,20 N; TL {tl}; {BIG}; {GRENADE}", Bo="10,10 S")
    return table.play("Ann arms the grenade", "turn Ann", "Ann attacks Bo, ground", f"roll {roll}")


@rule("wpn.grenade", "gun.malfunction")
def test_a_grenade_under_its_malf_works():
    assert labels(lobbed(4, 13)) == [("10,10", "3 s")]


@rule("wpn.grenade", "gun.malfunction")
def test_on_15_a_tl4_grenade_goes_off_in_the_hand():
    table = lobbed(4, 14).play("roll malfunction 15")
    assert str(table.question.dice) == "2d"
    assert (table.play("roll damage 9")["Ann"]["hp"], labels(table), table.question) == (91, [], None)


@rule("haz.fire")
def test_a_failed_roll_leaves_the_fire_and_water_puts_it_out():
    table = field("paint shallow water at 10,9", Ann=f"10,10 N; {BIG}").play("Ann takes 3 burn", "Ann takes 3 burn")
    assert table.play("Ann puts out the flames", "roll 12")["Ann"]["conditions"] == ["partly alight"]
    assert table.play("turn Ann", "roll fire 0", "Ann moves to 10,9")["Ann"]["conditions"] == []


@rule("haz.fire")
@pytest.mark.parametrize(
    ("weapon", "catches"), [("Torch", True), ("Lightning Rod", False), ("Cattle Prod", False), ("Taser", False)]
)
def test_no_electric_weapon_sets_clothes_alight(weapon, catches):
    table = Table(f"add Al: ST 12; Speed 7; {weapon} (14): 1d burn, Reach 1\nadd Bo: {BIG}\nstart")
    table.play(f"Al attacks Bo with {weapon}", "roll 10", "choose dodge", "roll 16", "roll 5")
    if not catches:
        table.play("roll shock 6")
    assert table["Bo"]["hp"] == 95
    assert ("partly alight" in table["Bo"]["conditions"]) == catches
