import pytest

from tests.scifi20.fights import ac, fight, hex_of, pools, table

rule = pytest.mark.rule
LINE = ("2,2", "2,3")


def bonuses(played):
    return [roll.target.total for roll in played.question.rolls.values()]


@rule("sf.trip")
def test_a_trip_floors_the_foe_or_invites_a_counter():
    played = fight("Al: Str 14", "Bo: Dex 16; Legs 4").play("Al trips Bo", "choose go", "roll touch 13")
    assert bonuses(played) == [2, 7]
    assert played.play("roll 16", "roll 10")["Bo"]["posture"] == "prone"
    assert played.play("back", "roll 12", "choose yes", "roll 15", "roll 2")["Al"]["posture"] == "prone"


@rule("sf.bull-rush")
def test_a_bull_rush_pushes_a_hex_and_one_more_for_each_5():
    played = fight("Al: Str 14", "Bo", at=LINE).play("Al rushes Bo", "choose go", "roll 14", "roll 5", "choose follow")
    assert (hex_of(played, "Al"), hex_of(played, "Bo")) == ("2,5", "2,6")


@rule("sf.overrun")
def test_an_overrun_passes_a_foe_who_yields_or_falls():
    played = fight("Al", "Bo", at=LINE).play("Al overruns Bo", "choose go", "choose avoid")
    assert (hex_of(played, "Al"), played["Al"]["actions"]) == ("2,4", 2)
    played.play("back", "choose block", "roll 15", "roll 5")
    assert (hex_of(played, "Al"), played["Al"]["actions"], played["Bo"]["posture"]) == ("2,4", 1, "prone")


@rule("sf.disarm")
def test_a_disarm_is_opposed_and_can_be_countered():
    played = fight("Al: Axe 1d12, two-handed", "Bo: Dirk 1d4, light").play("Al disarms Bo", "choose go", "choose pass")
    assert bonuses(played) == [4, -4]
    assert played.play("roll 5", "roll 12").combatant("Bo").status.lost == ("Dirk",)
    assert played.play("back", "roll 13", "choose yes", "roll 20", "roll 1").combatant("Al").status.lost == ("Axe",)


@rule("sf.grab-item")
def test_a_loose_item_is_snatched_at_plus_4_and_a_secured_one_needs_a_pin():
    played = fight("Al", "Bo: Gun 2d6, range 9; Dirk 1d4")
    assert "pinned" in played.play("Al snatches from Bo: fastening secured").refusal
    assert bonuses(played.play("choose cancel", "Al snatches from Bo: fastening loose", "choose go")) == [0, -4]
    assert played.play("roll 10", "roll 10").combatant("Al").status.held == ("Dirk",)


@rule("sf.sunder")
def test_sundering_must_get_past_the_items_ar():
    played = fight("Al: Axe 1d12", "Bo: Sword 1d8").play(
        "Al sunders Bo", "choose go", "choose pass", "roll 15", "roll 5"
    )
    assert played.play("roll 6").combatant("Bo").status.lost == ()
    assert played.play("back", "roll 7").combatant("Bo").status.lost == ("Sword",)


@rule("sf.called-shot")
def test_a_called_shot_at_a_weapon_takes_the_round_and_may_knock_it_away():
    played = fight("Al: Gun 1d6, range 9", "Bo: Sword 1d8").play("Al shoots Bo: called Sword")
    assert (played.target, ac(played.play("roll 14", "roll 2"))) == (-4, 25)
    assert (played.play("roll 19").combatant("Bo").status.lost, played["Al"]["actions"]) == (("Sword",), 0)
    assert pools(played, "Bo") == (10, 10)


@rule("sf.gear-damage")
def test_damaged_gear_fails_5_percent_a_point():
    played = fight("Al: Gun 1d6, range 9, si 5", "Bo").play("damage Gun of Al by 2", "Al shoots Bo", "roll 15")
    assert played.play("roll malfunction 11").purpose == "damage"
    assert (played.play("back", "roll 10", "roll 50").question, pools(played, "Bo")) == (None, (10, 10))


@rule("sf.coup")
def test_a_coup_de_grace_is_critical_and_forces_a_save():
    played = fight("Al: Dirk 1d4", "Bo: Armor 5").play("Bo is helpless", "Al finishes Bo", "choose go", "roll 2 3")
    assert ac(played) == 15
    assert "dead" in played.play("roll 14")["Bo"]["conditions"]


@rule("sf.mounted")
def test_a_rider_has_high_ground_shoots_worse_at_speed_and_may_fall():
    people = "Al: Gun 1d6, range 90", "Ass: Large; Legs 4; Feats: War-Trained", "Bo"
    played = fight(*people, at=("2,0", "2,1", "12,15"), before="Al mounts Ass").play("Al moves to 2,10")
    assert (hex_of(played, "Al"), played.play("Al shoots Bo").target) == ("2,10", -4)
    assert played.play("cancel", "place Bo at 2,9", "Al attacks Bo with Unarmed").target == 1
    assert pools(played.play("cancel", "Ass is dead", "roll ride 14", "roll 4"), "Al") == (6, 6)


@rule("sf.objects")
def test_objects_take_what_passes_ar_and_a_wall_is_breached_at_35_an_ar():
    played = table("add Wall: object; steel 60 mm; barrier", "add Box: object; AR 2; SI 9", "add Al", "Al boards Box")
    assert (played["Wall"]["ar"], played.play("Wall takes 71")["Wall"]["conditions"]) == (2, [])
    assert played.play("Wall takes 3")["Wall"]["conditions"] == ["destroyed"]
    assert (played.play("Box takes 2 6", "choose Al")["Box"]["si"], pools(played, "Al")) == (4, (5, 5))


@rule("sf.indirect")
@rule("sf.indirect-scatter")
def test_indirect_fire_walks_onto_its_target():
    people = "Al: Skills: Forward Observer 8", "Amy: Mortar 1d6, range 90, radius 1; Skills: Gunnery 10", "Bo"
    played = fight(*people, at=("9,0", "2,0", "2,10")).play("Al ranges Bo for Amy", *["next"] * 3)
    assert ac(played.play("Al calls fire on Bo from Amy", *["next"] * 6)) == 30
    assert "lands at 2,14" in played.play("roll shell 19", "roll distance 3", "roll scatter 1").log
    assert ac(played.play("Al calls fire on Bo from Amy", *["next"] * 6)) == 28
    played.play("roll 18", "roll reflex 1", "roll 2", "Al calls fire on Bo from Amy", *["next"] * 3)
    assert played.purpose == "reflex"


@rule("sf.demolitions")
def test_a_tamped_breaching_charge_does_twenty_times_its_die():
    played = table("add Al", "add Safe: object; AR 5; SI 99", "Al sets a breaching charge on Safe placed tamped")
    assert ac(played) == 20
    assert played.play("roll 20", "detonate Charge", "roll 3")["Safe"]["si"] == 39
    played.play(
        "Al sets a penetrating charge on Safe", "roll 14", "Charge takes 6", "roll charge 5", "roll 15", "roll 8"
    )
    assert played["Safe"]["si"] == 35


def test_skip_on_a_throw_at_a_hex_spends_no_action():
    played = fight("A: Grenade 3d6, range 6, radius 3, thrown", "B", at=("2,2", "12,2"))
    assert played.play("A throws Grenade at 10,2", "skip")["A"]["actions"] == 2
