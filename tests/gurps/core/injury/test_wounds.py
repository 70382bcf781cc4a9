import pytest

from tests.table import Table

rule = pytest.mark.rule
QUIET = "switch table.no-injury-checks on\n"


def orc(script, stats="ST 10"):
    return Table(f"add Orc: {stats}\n{script}")


@rule("inj.shock", "inj.cripple", "inj.consciousness", "inj.death-check", "inj.reeling")
def test_the_fate_of_friedrick():
    table = orc("Orc -4 hp", "HT 12; HP 14")
    assert (table["Orc"]["hp"], table["Orc"]["shock"]) == (10, -4)
    state = table.play("Orc takes 11 cr nkb to right arm\nroll knockdown 12")["Orc"]
    assert (state["hp"], state["crippled"], state["move"], state["dodge"]) == (2, ["right arm"], 3, 4)
    table.play("start\nnext\nOrc -2 hp\nnext\nroll consciousness 12")
    assert (table["Orc"]["hp"], table["Orc"]["shock"]) == (0, -2)
    assert "unconscious" in table.play("Orc -3 hp\nnext\nroll consciousness 13")["Orc"]["conditions"]
    assert table.play("Orc -10 hp").question is None
    table.play("Orc -1 hp\nroll death 12", *["Orc -14 hp\nroll death 12"] * 3, "Orc -13 hp")
    assert "dead" not in table["Orc"]["conditions"]
    assert table.play("Orc -1 hp")["Orc"]["conditions"] == ["dead"]
    assert "destroyed" in table.play("Orc -70 hp").log


@rule("inj.shock")
@pytest.mark.parametrize(("hp", "injury", "shock"), [(19, 3, -3), (20, 3, -1), (25, 1, 0), (30, 11, -3), (30, 20, -4)])
def test_shock_scales_from_twenty_hp(hp, injury, shock):
    assert orc(f"{QUIET}Orc -{injury} hp", f"HP {hp}")["Orc"]["shock"] == shock


@rule("inj.shock")
def test_shock_adds_up_spares_defenses_and_lasts_one_turn():
    table = orc("add Imp\nOrc -1 hp\nOrc -2 hp\nturn Orc\nOrc attacks Imp", "DX 12")
    assert (table.target, table["Orc"]["dodge"]) == (9, 8)
    assert table.play("cancel\nturn Orc\nOrc attacks Imp").target == 12


@rule("loc.groin")
@pytest.mark.parametrize(("blow", "shock"), [("3 cr", -6), ("5 cr", -8), ("3 burn", -3)])
def test_crushing_to_the_groin_doubles_shock(blow, shock):
    assert orc(f"Orc takes {blow} to groin")["Orc"]["shock"] == shock


@rule("inj.reeling")
def test_reeling_is_under_a_third():
    assert orc(f"{QUIET}Orc -8 hp", "HP 12")["Orc"]["conditions"] == []
    assert orc(f"{QUIET}Orc -9 hp", "HP 12")["Orc"]["conditions"] == ["reeling"]
    state = orc(f"{QUIET}Orc -7 hp", "Speed 6; Move 5")["Orc"]
    assert (state["move"], state["dodge"]) == (3, 5)


def test_nobody_reels_on_the_way_to_dead():
    log = orc("Orc takes 70 cut").log
    assert "is dead" in log
    assert "reeling" not in log and "shock" not in log


@rule("inj.major-wound")
@pytest.mark.parametrize(
    ("hp", "injuries", "major"),
    [(10, [5], False), (10, [6], True), (11, [5], False), (11, [6], True), (10, [3, 3], False)],
)
def test_a_major_wound_is_one_injury_over_half_hp(hp, injuries, major):
    table = orc("\n".join(f"Orc -{injury} hp" for injury in injuries), f"HP {hp}")
    assert (table.purpose == "knockdown") == major


@rule("inj.knockdown", "loc.groin", "loc.head", "trait.injury-tolerance")
@pytest.mark.parametrize(
    ("stats", "blow", "target"),
    [
        ("HP 10", "1 cr to face", 10),
        ("HP 20", "1 cr to face", None),
        ("HP 10", "6 cr to face", 5),
        ("HP 10", "4 cr to skull", 0),
        ("HP 10", "6 cr to groin", 5),
        ("HP 10", "2 imp to vitals", 5),
        ("Traits: Injury Tolerance (No Brain)", "1 cr to face", None),
        ("Traits: Injury Tolerance (No Brain)", "6 cr to face", 10),
        ("Traits: Injury Tolerance (No Vitals)", "6 cr to groin", 10),
    ],
)
def test_who_rolls_against_knockdown(stats, blow, target):
    table = orc(f"Orc takes {blow}", stats)
    assert (table.question and table.target) == target


@rule("inj.knockdown")
@pytest.mark.parametrize(("roll", "condition"), [(14, "stunned"), (15, "unconscious")])
def test_a_failed_knockdown_roll_fells_and_disarms(roll, condition):
    table = orc(f"Orc -6 hp\nroll knockdown {roll}", "Attacks: Axe (12): 1d+2 cut, Reach 1")
    assert (table["Orc"]["conditions"], table["Orc"]["posture"]) == ([condition], "prone")
    assert "drops the Axe" in table.log


@rule("inj.stun")
def test_the_penalty_of_stun_lasts_until_the_next_turn():
    table = orc(
        "add Imp: DX 8\nOrc -6 hp\nroll knockdown 11\nstart\nnext\nroll stun recovery 10\nImp hits Orc for 1 cr"
    )
    assert (table["Orc"]["conditions"], table.options["dodge"]) == ([], 1)
    assert table.play("cancel\nturn Orc\nOrc attacks Imp").purpose == "attack"


@rule("inj.death-check", "inj.consciousness")
def test_each_multiple_passed_is_a_check_at_full_ht():
    table = orc("Orc -4 hp\nOrc -4 hp\nOrc -35 hp")
    for _ in range(3):
        assert table.target == 10
        table.play("roll death 10")
    assert table.play("roll knockdown 10\nstart").target == 7


@rule("inj.consciousness")
def test_doing_nothing_spares_the_roll():
    table = orc("Orc -5 hp\nOrc -5 hp\nstart\nset do nothing")
    assert (table.question, table["Orc"]["conditions"]) == (None, ["reeling"])


@rule("inj.mortal-wound", "inj.death-check")
@pytest.mark.parametrize(("roll", "condition"), [(12, "mortally wounded"), (13, "dead")])
def test_a_death_check_missed_by_one_or_two_is_a_mortal_wound(roll, condition):
    assert condition in orc(f"Orc -20 hp\nroll death {roll}")["Orc"]["conditions"]


@rule("inj.instant-death")
def test_only_the_helpless_are_killed_outright():
    assert "not helpless" in orc("kill Orc").refusal
    state = orc("Orc is unconscious\nkill Orc")["Orc"]
    assert (state["hp"], state["conditions"]) == (-50, ["dead"])


@rule("inj.cripple", "inj.dismember")
@pytest.mark.parametrize(
    ("hp", "part", "injury", "lost", "state"),
    [
        (10, "left arm", 5, 5, None),
        (10, "left arm", 6, 6, "crippled"),
        (10, "left arm", 11, 6, "crippled"),
        (10, "left arm", 12, 6, "destroyed"),
        (10, "left hand", 3, 3, None),
        (10, "left hand", 4, 4, "crippled"),
        (10, "left hand", 8, 4, "destroyed"),
        (12, "left hand", 4, 4, None),
    ],
)
def test_crippling_thresholds(hp, part, injury, lost, state):
    table = orc(f"Orc takes {injury} burn to {part}", f"HP {hp}")
    assert (table["Orc"]["hp"], table.purpose) == (hp - lost, state and "knockdown")
    assert f"{part} is {state}" in table.log if state else not table["Orc"]["crippled"]


@rule("inj.dismember")
def test_a_destroyed_part_stays_destroyed():
    table = orc(f"{QUIET}Orc takes 12 burn to left arm\nOrc takes 6 burn to left arm")
    assert table.combatant("Orc").status.crippled[0].destroyed


@rule("loc.head")
@pytest.mark.parametrize(
    ("blow", "eyes"), [("2 pi to left eye", 1), ("4 cor to face", 1), ("8 cor to face", 2), ("3 cor to face", 0)]
)
def test_what_blinds(blow, eyes):
    assert len(orc(f"{QUIET}Orc takes {blow}")["Orc"]["crippled"]) == eyes


@rule("loc.body-plans")
def test_four_legs_cripple_sooner_but_three_still_carry():
    table = orc(f"{QUIET}Orc takes 3 burn to left foreleg", "HP 12; Move 8; Body: Quadruped")
    assert not table["Orc"]["crippled"]
    state = table.play("Orc +3 hp\nOrc takes 3 burn to left fore foot")["Orc"]
    assert (state["crippled"], state["posture"], state["move"]) == (["left fore foot"], "standing", 4)
    assert table.play("Orc takes 4 burn to right hind leg")["Orc"]["posture"] == "prone"


@rule("loc.body-plans")
def test_a_random_hit_uses_the_body_plan_and_a_crippled_tail_upsets_balance():
    table = orc(
        f"add Imp\n{QUIET}Orc takes 4 burn to random\nroll location 17\nOrc attacks Imp",
        "Body: Quadruped; Attacks: Bite (12): 1d cut",
    )
    assert (table["Orc"]["crippled"], table.target) == (["tail"], 12 - 4 - 1)


@rule("inj.cripple-effects")
def test_a_crippled_arm_drops_and_a_crippled_leg_fells():
    table = orc(f"{QUIET}cripple right arm of Orc\ncripple left leg of Orc", "Attacks: Axe (12): 1d+2 cut, Reach 1")
    assert "drops the Axe" in table.log
    assert table["Orc"]["posture"] == "prone"
    assert "crippled left leg" in table.play("Orc goes kneeling").refusal
    assert table.play("cancel\nrestore left leg of Orc")["Orc"]["crippled"] == ["right arm"]


@rule("inj.cripple-effects")
@pytest.mark.parametrize(("roll", "dropped"), [(10, False), (11, True)])
def test_two_hands_keep_hold_on_a_dx_roll(roll, dropped):
    table = orc(f"cripple left hand of Orc\nroll grip {roll}", "Attacks: Maul (12): 1d+4 cr, Reach 1, ST 10†")
    assert ("drops the Maul" in table.log) == dropped


@rule("inj.attribute-penalty")
def test_lowered_attributes_reach_skills_but_not_defenses():
    table = orc("add Imp\neffect Hex on Orc: -2 DX, -2 IQ\nOrc attacks Imp", "Attacks: Axe (12): 1d+2 cut, Reach 1")
    assert table.target == 10
    assert table.play("cancel\nImp hits Orc for 1 cr").options["dodge"] == 8


@rule("inj.bleeding")
def test_bleeding_until_three_dry_minutes():
    table = orc("switch inj.bleeding on\nOrc takes 5 pi\npass 1 hour")
    assert table.target == 9
    table.play("roll bleeding 10\nroll bleeding 18\nroll bleeding 9\nroll bleeding 9")
    assert (table["Orc"]["hp"], table.purpose) == (1, "bleeding")
    assert table.play("roll bleeding 9").question is None


@rule("inj.bleeding")
@pytest.mark.parametrize(
    ("script", "stats"),
    [
        ("Orc takes 2 cut", "ST 10"),
        ("switch inj.bleeding on\nOrc takes 2 cr", "ST 10"),
        ("switch inj.bleeding on\nOrc takes 2 cut", "Traits: Injury Tolerance (No Blood)"),
        ("switch inj.bleeding on\nOrc takes 2 cut\nOrc bandages Orc\nroll first aid 4", "ST 10"),
    ],
)
def test_who_does_not_bleed(script, stats):
    assert orc(f"{script}\npass 5 minutes", stats).question is None


@rule("inj.accumulated")
def test_wounds_to_a_limb_add_up_and_cannot_kill():
    table = orc(f"{QUIET}switch inj.accumulated on\nOrc takes 3 cr to left arm\nOrc takes 4 cr to left arm", "HP 11")
    assert (table["Orc"]["hp"], table["Orc"]["crippled"]) == (5, ["left arm"])
    assert "destroyed" not in table.play("Orc takes 4 cr to left arm").log
    assert "left arm is destroyed" in table.play("Orc takes 1 cr to left arm").log
    assert table["Orc"]["hp"] == 5


@rule("inj.accumulated")
def test_last_wounds_ignores_scratches_to_limbs():
    table = orc(f"{QUIET}switch inj.last-wounds on\nOrc -7 hp\nOrc takes 3 cr to left leg")
    assert table["Orc"]["hp"] == 3
    assert table.play("Orc takes 4 cr to left leg")["Orc"]["hp"] == -1


@rule("fat.tired")
def test_under_a_third_of_fp_halves_move_dodge_and_st():
    assert orc("Orc -6 fp")["Orc"]["move"] == 5
    table = orc("add Imp\nOrc -7 fp\nOrc attacks Imp", "Attacks: Axe (12): 1d+2 cut, Reach 1, ST 8")
    assert (table["Orc"]["move"], table["Orc"]["dodge"], table.target) == (3, 4, 9)


@rule("fat.exhausted")
def test_fp_below_zero_cost_hp():
    state = orc("Orc -9 fp\nOrc -3 fp")["Orc"]
    assert (state["fp"], state["hp"]) == (-2, 8)
    state = orc("Orc -19 fp\nOrc +9 hp\nOrc -3 fp")["Orc"]
    assert (state["fp"], state["hp"], "unconscious" in state["conditions"]) == (-10, 7, True)


@rule("fat.exhausted", "aff.mortal")
def test_the_exhausted_need_will_and_risk_their_hearts():
    table = orc("add Imp\nOrc -10 fp\nOrc attacks Imp\nroll exhaustion 18\nroll heart 11")
    assert {"collapsed", "in cardiac arrest"} <= set(table["Orc"]["conditions"])


def test_the_gm_sees_an_automatic_blow_that_could_kill_a_pc():
    table = orc("Orc is a pc\nadd Ogre: Attacks: Club (12): 30d burn, Reach 1\nOgre attacks Orc\nroll attack 10")
    table.play("choose dodge\nroll dodge 12\nroll")
    assert (table.purpose, table["Orc"]["hp"]) == ("grave blow", 10)
    assert table.play("choose apply, damage 3")["Orc"]["hp"] == 7


@pytest.mark.parametrize(("lost", "pauses"), [(21, False), (29, True)])
def test_below_the_first_threshold_only_a_blow_that_passes_the_next_could_kill(lost, pauses):
    table = orc(f"Orc is a pc\nOrc -{lost} hp\nskip\nskip\nadd Ogre: Attacks: Club (12): 1d burn, Reach 1")
    table.play("Ogre attacks Orc\nroll attack 10\nchoose none\nroll")
    assert (table.purpose == "grave blow", table["Orc"]["hp"] == 10 - lost) == (pauses, pauses)
