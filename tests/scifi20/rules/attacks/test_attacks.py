import pytest

from tests.scifi20.fights import ac, fight, pools, table
from tracker.engine.errors import BadInput

rule = pytest.mark.rule
SWORD, GUN, TOUGH = "Sword 1d8", "Gun 3d6, range 15, rof 4/10/30, ammo 60", "Bo: Stamina 90; Lifeblood 90"


@rule("sf.attack-roll")
@pytest.mark.parametrize(("bab", "die", "hit"), [(2, 8, True), (2, 7, False), (30, 1, False), (-30, 20, True)])
def test_a_roll_hits_by_reaching_ac_but_1_and_20_decide(bab, die, hit):
    played = fight(f"Al: BAB {bab}; {SWORD}", "Bo").play("Al attacks Bo", f"roll {die}")
    assert (played.question is not None) == hit


@rule("sf.attack-bonus")
@rule("sf.size")
@rule("sf.ac")
def test_the_attack_bonus_and_ac_add_up():
    bo = "Bo: Dex 18; Large; Armor 4, max dex 2; Shield 1; Natural armor 2; Enhancement 1"
    played = fight(f"Al: Str 18; Dex 14; BAB 3; Small; {SWORD}", bo).play("Al attacks Bo")
    assert (played.target, ac(played)) == (3 + 2 + 1, 10 + 4 + 2 + 1 + 2 + 1 - 1)


@rule("sf.dodge-bonus")
@rule("sf.total-defense")
def test_dodge_bonuses_stack_and_go_with_dexterity():
    played = fight("Al: Dex 14; Dodge 1", "Bo").play("Al defends", "next")
    assert played["Al"]["ac"] == 17
    assert played.play("Al is flat-footed")["Al"]["ac"] == 10
    assert played.play("Al is not flat-footed", "next")["Al"]["ac"] == 13


@rule("sf.defensive")
def test_fighting_defensively_trades_4_for_2():
    played = fight(f"Al: {SWORD}", "Bo").play("Al attacks Bo: defensive")
    assert (played.target, played.play("roll 2")["Al"]["ac"]) == (-4, 12)


@rule("sf.reach")
@pytest.mark.parametrize(
    ("weapon", "at", "fine"), [("Pike", "2,3", False), ("Pike", "2,4", True), ("Unarmed", "2,4", False)]
)
def test_a_reach_weapon_strikes_at_two_hexes_only(weapon, at, fine):
    played = fight("Al: Pike 1d8, reach", "Bo", at=("2,2", at)).play(f"Al attacks Bo with {weapon}")
    assert (played.refusal is None) == fine


@rule("sf.range")
@rule("sf.max-range")
def test_each_increment_costs_2_and_a_die_up_to_ten():
    played = fight(f"Al: {GUN}", TOUGH)
    assert [played.play(f"Al shoots Bo: range {far}").target for far in (15, 16, 150, 31)] == [0, -2, -18, -4]
    assert pools(played.play("roll 15", "roll 2 5 3"), "Bo") == (85, 85)
    assert "carries 150 m" in played.play("next", "next", "Al shoots Bo: range 151").refusal


@rule("sf.into-melee")
@pytest.mark.parametrize(("feats", "penalty"), [("", -4), ("Precise Shot", 0)])
def test_shooting_into_a_melee(feats, penalty):
    played = fight(f"Al: {GUN}; Feats: {feats}", f"Amy: {SWORD}", "Bo", at=("2,2", "2,8", "2,7"))
    assert played.play("Al shoots Bo").target == penalty


@rule("sf.full-attack")
def test_a_second_attack_is_5_lower_and_takes_the_move():
    played = fight(f"Al: BAB 6; {SWORD}", "Bo").play("Al attacks Bo", "roll 1")
    assert (played["Al"]["actions"], played.play("Al attacks Bo").target) == (1, 1)
    assert "no more attacks" in played.play("roll 1", "Al attacks Bo").refusal
    played.play("choose cancel", "next", "next", "Al attacks Bo", "roll 1", "Al moves")
    assert "full round" in played.play("Al attacks Bo").refusal


@rule("sf.two-weapon")
@pytest.mark.parametrize(
    ("extra", "main", "off"),
    [
        ("", -6, -10),
        (", light", -4, -8),
        ("; Feats: Two-Weapon Fighting", -4, -4),
        (", light; Feats: Two-Weapon Fighting", -2, -2),
    ],
)
def test_two_weapon_penalties(extra, main, off):
    played = fight(f"Al: {SWORD}; Dirk 1d4{extra}", "Bo", before="Al draws Dirk").play("Al attacks Bo: two weapons")
    assert (played.target, played.play("roll 1", "Al attacks Bo").target) == (main, off)
    assert "Dirk" in played.question.title


@rule("sf.crit")
@rule("sf.crit-armor")
def test_a_confirmed_threat_multiplies_passes_armor_and_damages_it():
    played = fight("Al: Str 14; Axe 1d8, crit 19 x3, explosive 1", f"{TOUGH}; Armor 4")
    played.play("Al attacks Bo", "roll 19", "roll critical 14", "roll 1 2 3 4")
    assert (pools(played, "Bo"), played["Bo"]["ac"], played["Bo"]["ar"]) == ((74, 74), 13, 3)
    played.play("next", "next", "Al attacks Bo", "roll 20", "roll critical 12")
    assert str(played.question.dice) == "2d8+2"


@rule("sf.burst")
def test_a_burst_adds_to_hit_or_to_damage():
    played = fight(f"Al: {GUN}", TOUGH)
    assert [played.play(f"Al shoots Bo: burst {size}").target for size in (4, 10, 30)] == [2, 3, 5]
    assert played.play("set burst 4, grouped").target == 0
    assert "Ammo 56" in played.play("roll 12", "roll 1 1 1 1 1").badges("Al")


@rule("sf.armor-piercing")
@rule("sf.high-explosive")
def test_ap_lowers_ar_and_explosive_adds_a_die():
    played = fight("Al: Gun 2d6, range 15, ap 4, tl 9, explosive 1", f"{TOUGH}; Armor 5").play("Al shoots Bo")
    assert (ac(played), pools(played.play("roll 15", "roll 1 4 5"), "Bo")) == (15, (80, 81))
    with pytest.raises(BadInput, match="at most AP 4"):
        table("add Al: Gun 2d6, range 15, ap 5, tl 9")


@rule("sf.unarmed")
def test_a_punch_provokes_the_armed_and_subdues_unless_lethal():
    played = fight("Al: Str 14", f"Bo: {SWORD}").play("Al attacks Bo", "choose go", "choose attack", "roll 1")
    assert pools(played.play("roll attack 10", "roll 3"), "Bo") == (5, 10)
    played = fight("Al: Large", "Bo").play("Al attacks Bo: lethal")
    assert (played.target, pools(played.play("roll 15", "roll 4"), "Bo")) == (-5, (6, 6))


@rule("sf.no-wound-penalty")
def test_wounds_bring_no_penalty():
    played = fight(f"Al: {SWORD}", "Bo").play("Al takes 9", "Al attacks Bo")
    assert (pools(played, "Al"), played.target, played["Al"]["ac"], played["Al"]["speed"]) == ((1, 1), 0, 10, 9)


@rule("sf.attacker-conditions")
@pytest.mark.parametrize(
    ("state", "bonus"), [("dazzled", -1), ("shaken", -2), ("entangled", -4), ("invisible", 2), ("prone", -4)]
)
def test_the_attackers_state(state, bonus):
    assert fight(f"Al: {SWORD}", "Bo").play(f"Al is {state}", "Al attacks Bo").target == bonus


@rule("sf.defender-conditions")
@rule("sf.helpless")
@pytest.mark.parametrize(
    ("state", "melee", "ranged"),
    [
        ("kneeling", 10, 14),
        ("prone", 8, 16),
        ("stunned", 8, 8),
        ("blinded", 8, 8),
        ("entangled", 10, 10),
        ("helpless", 1, 5),
    ],
)
def test_the_defenders_state(state, melee, ranged):
    played = fight(f"Al: {GUN}", "Bo: Dex 14").play(f"Bo is {state}")
    assert [ac(played.play(f"Al attacks Bo with {each}")) for each in ("Unarmed", "Gun")] == [melee, ranged]


@rule("sf.cover")
@rule("sf.cover-kinds")
@pytest.mark.parametrize(
    ("line", "armor"),
    [("paint crates at 2,8", 14), ("paint crates at 2,3", 10), ("place Cy at 2,4", 14), ("Bo is entrenched", 18)],
)
def test_cover(line, armor):
    assert ac(fight(f"Al: {GUN}", "Bo", "Cy", at=("2,2", "2,10", "9,9")).play(line, "Al shoots Bo")) == armor


@rule("sf.cover")
def test_a_wall_is_total_cover():
    played = fight(f"Al: {GUN}", "Bo", at=("2,2", "2,10")).play("wall from 0,6 to 9,6", "Al shoots Bo")
    assert "total cover" in played.refusal


@rule("sf.concealment")
@pytest.mark.parametrize(
    ("dark", "die", "after"), [(5, 20, None), (5, 21, "damage"), (10, 50, None), (10, 51, "damage")]
)
def test_concealment_loses_a_hit(dark, die, after):
    played = fight(f"Al: {GUN}", "Bo", at=("2,2", "2,6")).play(f"darkness {dark}", "Bo is concealed", "Al shoots Bo")
    assert played.play("roll 15", f"roll concealment {die}").purpose == after


@rule("sf.flanking")
@pytest.mark.parametrize(("at", "bonus"), [("2,4", 2), ("3,3", 0)])
def test_flanking_needs_the_opposite_hex(at, bonus):
    played = fight(f"Al: {SWORD}", f"Amy: {SWORD}", "Bo", at=("2,2", at, "2,3"))
    assert played.play("Al attacks Bo").target == bonus


@rule("sf.relative-speed")
def test_relative_speed():
    played = fight(f"Al: {GUN}", "Bo")
    assert [ac(played.play(f"Al shoots Bo: kph {kph}")) for kph in (25, 26, 101, 1001)] == [10, 11, 14, 26]


@rule("sf.suppress")
def test_suppression_fires_once_at_whoever_acts_in_the_lane():
    played = fight("Al: Gun 2d6, range 15, rof 10", TOUGH, "Cy", at=("2,2", "2,8", "12,4")).play(
        "Al suppresses Bo", "next"
    )
    assert played.play("Bo defends").target == -4
    assert played.play("roll 15", "roll 1 1 1", "Bo moves to 2,10", "next", "Cy defends").question is None


@rule("sf.aid")
def test_aid_gives_2_on_one_attack():
    played = fight(f"Al: {SWORD}", f"Amy: BAB 6; {SWORD}", "Bo").play("Al aids Amy against Bo", "roll 10", "next")
    assert (played.play("Amy attacks Bo").target, played.play("roll 1", "Amy attacks Bo").target) == (8, 1)


@rule("sf.feint")
def test_a_feint_must_beat_sense_motive_and_bab():
    played = fight(f"Al: {SWORD}; Skills: Bluff 5", "Bo: Dex 16; BAB 2").play("Al feints Bo", "roll 8", "roll 11")
    assert "Feinted" not in played.badges("Bo")
    assert ac(played.play("back", "roll 10", "next", "next", "Al attacks Bo")) == 10


@rule("sf.area")
def test_a_blast_is_full_half_or_nothing():
    people = "Al: Bomb 2d6, range 30, radius 3, thrown", *(f"{name}: Stamina 20" for name in ("Bo", "Cy", "Di", "Ed"))
    played = fight(*people, at=("2,0", "2,10", "2,12", "2,13", "2,14")).play("Al attacks Bo", "roll 15")
    played.play("roll reflex 14", "roll reflex 15", "roll reflex 14", "roll reflex 15", "roll 5 4")
    assert [played[name]["stamina"] for name in ("Bo", "Cy", "Di", "Ed")] == [11, 16, 16, 20]


@rule("sf.splash")
def test_a_missed_flask_scatters_and_splashes():
    played = fight("Al: Acid 1d6, range 6, splash 2, thrown", "Bo", at=("2,2", "2,13")).play("Al throws Acid at 2,10")
    assert (played.target, ac(played)) == (-2, 5)
    assert pools(played.play("roll 6", "roll scatter 4"), "Bo") == (8, 8)


@rule("sf.two-weapon")
def test_a_double_weapons_off_end_counts_as_light_and_strikes_once():
    played = fight("Al: Staff 1d6, double", "Bo").play("Al attacks Bo: two weapons")
    assert (played.target, played.play("roll 1", "Al attacks Bo").target) == (-4, -8)
    assert "no more attacks" in played.play("roll 1", "Al attacks Bo").refusal


@rule("sf.two-weapon")
def test_two_weapons_take_the_whole_round():
    played = fight("Al: Staff 1d6, double", "Bo").play("Al spends a move action", "Al attacks Bo: two weapons")
    assert "full round" in played.refusal


@rule("sf.aoo-provoke")
@pytest.mark.parametrize(("kind", "purpose"), [(", muscle", "strike"), ("", "attack")])
def test_a_bow_provokes_and_a_gun_does_not(kind, purpose):
    played = fight(f"Al: Arm 1d6, range 15{kind}", f"Bo: {SWORD}", at=("2,2", "2,3")).play("Al shoots Bo")
    assert played.purpose == purpose
    assert not kind or played.play("choose go").purpose == "opportunity"


def test_off_the_map_each_targets_cover_is_remembered_apart():
    played = fight(f"Al: BAB 16; {GUN}", "Bo", "Cy")
    played.play("Al shoots Bo: cover cover", "roll 1", "Al shoots Cy: cover cover", "roll 1")
    played.play("Al shoots Cy: cover improved", "roll 1")
    assert [ac(played.play(f"Al shoots {name}")) for name in ("Bo", "Cy")] == [14, 18]


@rule("sf.concealment")
@pytest.mark.parametrize(
    ("feats", "line", "chance"),
    [("", "Bo is invisible", 50), ("", "paint brush at 2,4", 20), ("Darkvision", "darkness 10", None)],
)
def test_the_unseen_and_brush_conceal_but_darkvision_sees_in_the_dark(feats, line, chance):
    played = fight(f"Al: {GUN}; Feats: {feats}", "Bo", at=("2,2", "2,6")).play(line, "Al shoots Bo", "roll 15")
    assert (played.question.subject.chance if played.purpose == "concealment" else None) == chance


@rule("sf.suppress")
def test_suppression_needs_three_rounds():
    assert "too few" in fight("Al: Gun 2d6, range 15, rof 4, ammo 2", "Bo").play("Al suppresses Bo").refusal


@rule("sf.suppress")
@pytest.mark.parametrize(("rof", "at", "bonus"), [(4, "2,5", None), (10, "2,5", -8), (10, "2,7", -10)])
def test_only_ten_rounds_or_more_suppress_past_the_first_increment(rof, at, bonus):
    played = fight(f"Al: Gun 2d6, range 3, rof {rof}", "Bo", at=("2,2", at)).play("Al suppresses Bo", "next")
    assert [each.label for each in played.system.markings(played.fight)] == ["Suppressive fire"]
    assert (played.play("Bo defends").question and played.target) == bonus


@rule("sf.suppress")
def test_off_the_map_suppression_covers_foes_up_to_half_the_rate_of_fire():
    played = fight("Al: Gun 2d6, range 15, rof 4", "Amy", "Bo", "Cy", "Di").play("Al suppresses", "next", "Amy defends")
    played.play("next", "Bo defends", "roll attack 1", "next", "Cy defends", "roll attack 1", "next", "Di defends")
    assert played.question is None


@rule("sf.aid")
def test_aid_in_defense_gives_2_ac_against_one_attack():
    played = fight(f"Al: {SWORD}", f"Bo: BAB 6; {SWORD}", "Amy").play("Al aids Amy against Bo for defense", "roll 10")
    assert (ac(played.play("next", "Bo attacks Amy")), ac(played.play("roll 1", "Bo attacks Amy"))) == (12, 10)


@rule("sf.feint")
def test_the_mindless_cannot_be_feinted():
    assert "no mind" in fight("Al", "Bo: Int 0").play("Al feints Bo").refusal


@rule("sf.area")
def test_an_object_has_no_save_against_a_blast():
    played = fight("Al: Bomb 2d6, range 30, radius 3, thrown", "Bo", at=("2,0", "20,10"))
    played.play("add Box: object; SI 20", "place Box at 2,10", "Al throws Bomb at 2,10", "roll 15", "roll damage 5 4")
    assert played["Box"]["si"] == 11


@rule("sf.splash")
def test_a_flask_that_hits_splashes_only_the_neighbours():
    played = fight("Al: Acid 1d6, range 6, splash 2, thrown", "Bo", "Cy", "Di", at=("2,2", "2,5", "2,6", "2,7"))
    played.play("Al attacks Bo", "roll 15", "roll 5")
    assert [played[name]["stamina"] for name in ("Bo", "Cy", "Di")] == [5, 8, 10]


@rule("sf.splash")
def test_a_wall_stops_a_scattering_flask():
    played = fight("Al: Acid 1d6, range 6, splash 2, thrown", "Bo", at=("2,2", "9,9")).play("paint rock at 2,12")
    assert "lands at 2,11" in played.play("Al throws Acid at 2,10", "roll 1", "roll scatter 4").log


@rule("sf.max-range", "sf.cover")
@pytest.mark.parametrize(
    ("before", "at", "cause"),
    [("Al stows Bomb", "2,5", "in hand"), ("", "2,13", "carries 15 m"), ("wall from 0,6 to 9,6", "2,10", "no line")],
)
def test_a_throw_at_a_hex_needs_the_weapon_the_range_and_a_line(before, at, cause):
    played = fight("Al: Bomb 2d6, range 3, radius 3, thrown", "Bo", at=("2,2", "9,9"))
    assert cause in played.play(before, f"Al throws Bomb at {at}").refusal


@rule("sf.concealment")
@pytest.mark.parametrize(
    ("light", "chance"),
    [
        ("Al carries a light of 3 m", 50),
        ("Al carries a light", None),
        ("Al carries a light\nAl puts out the light", 50),
        ("light torch at 2,8", None),
        ("light candle at 2,7", 20),
        ("light torch at 2,8\nwall from 0,6.75 to 6,6.75", 50),
    ],
)
def test_a_light_that_reaches_the_target_lessens_its_concealment(light, chance):
    played = fight(f"Al: {GUN}", "Bo", at=("2,2", "2,6")).play("darkness 10", light, "Al shoots Bo", "roll 15")
    assert (played.question.subject.chance if played.purpose == "concealment" else None) == chance
