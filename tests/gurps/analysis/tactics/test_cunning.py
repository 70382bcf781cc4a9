"""Each case is one in which a player who knows the rules would see the same answer at a glance."""

import pytest

from tests.table import Table
from tracker.engine.answerers import by_dice_mode, nobody
from tracker.files.encounter_format import decode_encounter, encode_encounter
from tracker.files.snapshot import Snapshot
from tracker.forecast.trial import play_trial
from tracker.gurps.analysis.tactics.levels import tactics_of
from tracker.gurps.analysis.tactics.scorer import ideas_for
from tracker.gurps.analysis.worth import builds
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.views.sheet.tactics_lines import tactics_lines

SWORD = "Sword (14): 2d cut, Reach 1"
SPEAR = "Spear (14): 1d+2 imp, Reach 1-2"
RIFLE = "Rifle (12): 5d pi, Acc 5, Range 500/3000, RoF 1, Shots 5(3)"
MAGE = "IQ 14; FP 14; Traits: Magery 3; Skills: Innate Attack (Projectile)-15"


def duel(orc=SWORD, ann=SWORD, hexes=1, more=""):
    return Table(
        f"add Orc: Speed 6; {orc}\nadd Ann: Speed 5; {ann}\nAnn is a PC\nAnn joins side Heroes\nmap 15 by 70\n"
        f"place Orc at 7,5 facing S\nplace Ann at 7,{5 + hexes} facing N\n{more}\nstart"
    )


def ally(name, side, at, arms=SWORD):
    return f"add {name}: Speed 1; {arms}\n{name} joins side {side}\nplace {name} at {at}\n"


def ranked(table):
    return table.system.tactics.ranked(table.fight, table.fight.encounter.active)


def best(table):
    return ranked(table)[0].label


def chosen(table):
    table.play("play turn")
    return [entry.text for entry in table.controller.log if entry.page == "Tactics"][-1]


@pytest.mark.parametrize(
    ("sheet", "more", "level"),
    [
        ("IQ 10", "", "cunning"),
        ("IQ 5", "", "simple"),
        ("IQ 8; Traits: Slave Mentality", "", "simple"),
        ("IQ 10; Tactics simple", "", "simple"),
        ("IQ 10; Tactics simple", "edit Orc: Tactics usual", "cunning"),
        ("IQ 10; Tactics simple", "tactics for Orc cunning", "cunning"),
    ],
)
def test_the_level_follows_the_fight_then_the_sheet_then_the_mind(sheet, more, level):
    assert tactics_of(Table(f"add Orc: {sheet}\n{more}").combatant("Orc")) == level


def test_the_sheet_shows_the_level_and_a_click_keeps_another_on_it():
    table = Table("add Orc: IQ 9")
    line, policy = tactics_lines(table.combatant("Orc"))
    assert (line.value, policy.value) == ("Cunning", "By tactics")
    table.controller.do(line.offers[0].command)
    assert [each.value for each in tactics_lines(table.combatant("Orc"))] == ["Simple", "Hold ground"]
    assert table.combatant("Orc").sheet.tactics == "simple"


def test_a_stat_blocks_prose_on_tactics_is_still_a_note():
    sheet = read_statblock("Orc\nST 12; DX 11; IQ 9; HT 11\nTactics: Cunning, and never alone.").sheet
    assert (sheet.tactics, "never alone" in sheet.notes) == (None, True)


def test_a_blow_goes_for_the_gap_in_the_armor_and_the_log_says_why():
    table = duel(SWORD, f"{SWORD}; DR 15 (torso, groin, skull, face, neck, arms, hands, feet)")
    assert "to fell the foe" in [each.reason for each in ranked(table)]
    assert chosen(table).startswith("Orc: Sword at Ann, right leg")
    assert (table.question.subject.location, table.purpose) == ("right leg", "attack")


def test_great_skill_goes_into_a_deceptive_attack_and_a_masters_into_a_rapid_strike():
    guarded = "HP 60; Sword (18): 2d cut, Reach 1; Traits: Injury Tolerance (Homogenous)"
    assert "Deceptive" in best(duel("Sword (16): 2d cut, Reach 1", guarded))
    master = "Sword (22): 2d cut, Reach 1; Traits: Trained By A Master"
    assert "Rapid Strike" in best(duel(master, f"HP 60; {SWORD}; Traits: Injury Tolerance (Homogenous)"))


def test_all_out_attack_is_for_a_foe_who_cannot_answer_and_not_among_those_who_can():
    assert "All-Out" in best(duel(ann=f"HP 30; {SWORD}", more="Ann is stunned"))
    others = ally("Bo", "Heroes", "6,6 facing NE") + ally("Cy", "Heroes", "8,6 facing NW")
    assert "All-Out" not in best(duel(f"HP 30; {SWORD}", f"HP 30; {SWORD}", more=f"{others}Ann is stunned"))


def test_a_fighter_in_shock_defends_until_it_passes():
    table = duel("HP 20; Sword (10): 2d cut, Reach 1").play("next", "Orc takes 8 cr", "next")
    assert (best(table), ranked(table)[0].reason) == ("Double Defense", "until the shock passes")


def test_a_master_of_the_feint_uses_it_on_a_guard_that_no_blow_gets_past():
    wall = "Sword (12): 2d cut, Reach 1, Parry +8"
    assert best(duel("Sword (12): 2d cut, Reach 1; Skills: Feint-22 (from Sword)", wall)) == "Feint at Ann"


def test_a_long_shot_is_aimed_and_a_short_one_is_not():
    assert (best(duel(RIFLE, hexes=60)), best(duel(RIFLE, hexes=2))[:12]) == ("Aim at Ann", "Rifle at Ann")


def test_a_fighter_waits_for_a_foe_who_must_come_and_not_twice_for_one_who_does_not():
    table = duel(hexes=5)
    assert "Wait for Ann" in chosen(table)
    assert "Wait" not in chosen(table.play("next"))


def test_the_step_goes_to_a_foes_flank():
    table = duel(ann=f"{SWORD}; Shield (14): DB 3", more="place Orc at 8,6 facing SW")
    assert "from the flank" in chosen(table)
    assert table.question.subject.position.arc == "side"


def test_a_spear_steps_back_out_of_a_swords_reach_after_its_blow():
    table = duel(f"HP 30; {SPEAR}", f"HP 30; {SWORD}", 2).play("play turn", "roll 16")
    assert table.combatant("Orc").place.hex.distance(table.combatant("Ann").place.hex) == 3


def test_a_shooter_under_fire_crouches_and_makes_for_cover():
    table = duel("Pistol (10): 2d pi, Range 150/1800", RIFLE.replace("12", "18"), 30, "paint brush at 9,6")
    table.play("play turn")
    assert ("Crouch" in table.log, "Take cover" in table.log) == (True, True)


def test_a_wrestler_grapples_whom_no_punch_can_hurt_and_then_takes_them_down():
    table = duel("ST 18; Skills: Wrestling-16", "DR 20")
    assert "Grapple at Ann" in best(table)
    assert best(table.play("Orc holds Ann", "next", "next")) == "Take Ann down"


@pytest.mark.parametrize(
    ("order", "parry"),
    [("", 11), ("policy for Orc hold ground", 10), ("Orc holds position", 10), ("tactics for Orc simple", 10)],
)
def test_a_cunning_fighter_retreats_unless_told_otherwise(order, parry):
    """Parry is 3 + 14/2, and a retreat adds 1."""
    table = duel(f"HP 30; {SWORD}", f"HP 30; {SWORD}", more=order).play(
        "play turn", "roll 16", "Ann attacks Orc", "roll 10"
    )
    assert table.options["parry"] == parry


def test_a_fighter_who_holds_position_does_not_step():
    table = duel(hexes=2, more="Orc holds position").play("play turn")
    assert table.combatant("Orc").place.hex.row == 5


GRENADE = "Grenade (14): 8d cr ex [2d], Range 40, thrown, 1 lb"


@pytest.mark.parametrize(("friend", "thrown"), [("", True), (ally("Pal", "Foes", "7,19"), False)])
def test_a_grenade_is_armed_and_thrown_but_not_at_a_friend(friend, thrown):
    table = duel(GRENADE, hexes=15, more=friend)
    assert ("Arm Grenade" in chosen(table)) == thrown
    if thrown:
        table.play("next", "play turn")
        assert table.question.subject.options["ground"]


def automatic(table):
    table.controller.answerer = by_dice_mode
    return table


def test_a_caster_makes_a_missile_with_no_question_to_the_gm_and_then_throws_it():
    table = automatic(duel(f"{MAGE}; Spells: Fireball-20", hexes=3)).play("play turn")
    assert (table.active, "Fireball 3d" in table.badges("Orc")) == ("Ann", True)
    assert any("Fireball at Ann" in each.label for each in ranked(table.play("next")))


def test_a_casting_that_is_begun_comes_first():
    table = automatic(duel(f"{MAGE}; Spells: Sleep-18", "HT 8", hexes=2)).play("play turn", "next")
    assert (ranked(table)[0].label, ranked(table)[0].urgent) == ("Go on casting Sleep", True)


def test_a_spell_is_not_wasted_on_one_whom_it_cannot_affect():
    spells = f"{MAGE}; Spells: Turn Spirit-18"
    assert "Turn Spirit" not in str(ranked(duel(spells, hexes=2)))
    assert best(duel(spells, "Traits: Spirit", hexes=2)) == "Cast Turn Spirit on Ann"


def test_the_gms_own_spell_is_cast_for_what_its_features_do():
    table = duel(f"{MAGE}; Spells: Zap-18", hexes=2)
    assert "Zap" not in str(ranked(table))
    sheet = table.combatant("Orc").sheet
    spells = (sheet.spells[0].__replace__(effects=("inflicts paralyzed",), resisted_by="HT"),)
    table.fight.update(0, lambda each: each.__replace__(sheet=sheet.__replace__(spells=spells)))
    assert best(table) == "Cast Zap on Ann"


def test_an_area_spell_takes_in_the_foes_and_leaves_out_a_friend():
    others = ally("Bo", "Heroes", "8,9") + ally("Pal", "Foes", "6,9")
    table = duel(f"{MAGE}; Spells: Panic-18", hexes=4, more=others)
    preset = ranked(table)[0].command.arguments["preset"]
    assert (preset["radius"], preset["Pal inside"]) == (2, False)


@pytest.mark.parametrize(("lost", "drinks"), [(2, False), (9, True)])
def test_a_potion_is_for_a_bad_wound(lost, drinks):
    table = duel(f"{SWORD}; Equipment: Major Healing Potion", hexes=30, more=f"Orc -{lost} hp")
    assert ("Use Major Healing Potion" in chosen(table)) == drinks


@pytest.mark.parametrize("level", ["simple", "cunning"])
def test_a_free_power_comes_before_the_blow_and_only_once(level):
    table = automatic(duel(f"{SWORD}; Traits: Terror", more=f"tactics for Orc {level}\nAnn is an NPC"))
    table.play("play turn")
    assert (table.log.count("uses Terror"), table.log.count("Orc attacks Ann") > 0) == (1, True)
    assert table.play("turn Orc", "play turn").log.count("uses Terror") == 1


UNSEEN = ["Ann is invisible", "wall from -1,6.75 to 9,6.75", "darkness 10"]


@pytest.mark.parametrize("level", ["simple", "cunning"])
@pytest.mark.parametrize("hiding", UNSEEN)
def test_nobody_acts_on_a_foe_that_it_cannot_perceive(hiding, level):
    table = duel(hexes=4, more=f"{hiding}\ntactics for Orc {level}")
    assert "Ann" not in str(ranked(table))
    assert ("perceives no foe" in chosen(table), table.combatant("Orc").place.hex.row) == (True, 5)


def test_an_invisible_foe_is_passed_over_until_it_strikes():
    table = duel(more=ally("Bo", "Heroes", "7,9") + "Ann is invisible")
    assert "Ann" not in str(ranked(table))
    assert "Ann" in str(ranked(table.play("next", "Ann attacks Orc", "roll 16", "turn Orc")))


def test_a_pc_does_not_know_of_a_foe_who_is_hidden_from_the_players():
    assert "Orc" not in str(ranked(duel(more="hide Orc").play("next")))


@pytest.mark.parametrize("hexes", [1, 2, 3, 5, 12])
def test_what_is_ranked_is_in_order_and_legal_and_one_step_to_undo(hexes):
    table = duel(f"{SPEAR}; {MAGE}; Spells: Fireball-15, Stun-15", hexes=hexes)
    before, offers = table.fight.encounter, ranked(table)
    assert len(offers) > 3
    assert [each.score for each in offers] == sorted((each.score for each in offers), reverse=True)
    for offer in offers:
        table.controller.do(offer.command)
        assert offer.reason
        assert table.purpose not in ("refusal", "details"), offer.label
        assert table.play("undo").fight.encounter == before


def test_the_chance_on_the_card_is_that_of_the_roll_and_the_defense():
    """Skill 10 hits 108 times in 216, 4 of them critical, and Dodge 8 fails 160 times in 216."""
    offers = ranked(
        duel("Pistol (10): 2d pi, Range 100", "Traits: Injury Tolerance (Homogenous)", 2, "Orc holds position")
    )
    plain = next(each for each in offers if each.label == "Pistol at Ann")
    assert plain.chance == pytest.approx((4 + 104 * 160 / 216) / 216)


@pytest.mark.parametrize("state", ["", "Ann is prone", "Ann is stunned", "Ann -8 hp", "policy for Ann retreat"])
def test_a_guess_at_an_ordinary_blow_agrees_with_the_real_rules(state):
    table = duel(ann=f"{SWORD}; Shield (12): DB 2", more=state)
    guessed, exact = (next(ideas_for(table.fight, 0, is_exact=each)) for each in (False, True))
    assert (guessed.label, guessed.chance) == (exact.label, exact.chance)


def test_a_step_and_its_attack_survive_a_save():
    table = duel(hexes=2).play("play turn")
    reopened = decode_encounter(encode_encounter(Snapshot.of(table.controller)), "fight").reopened(nobody)[0]
    assert reopened.question.title.startswith("Orc attacks Ann")
    assert reopened.encounter[0].place.hex.row == 6


def test_an_attack_that_must_recharge_is_not_planned_twice_in_a_turn():
    labels = [each.label for each in ranked(duel("Sting (14): 3d imp, recharge 5 seconds, Reach 1, natural body", ""))]
    assert "Sting at Ann" in labels[0]
    assert not any("Double" in each or "Rapid" in each for each in labels if "Sting" in each)


def test_what_is_known_of_matchups_is_bounded_and_forgetting_it_changes_no_run(monkeypatch):
    start = duel(f"{MAGE}; Spells: Armor-15, Fireball-15; {SWORD}", hexes=6).controller

    def runs():
        return [play_trial(start.system, start.system.tactics, start.encounter, 0, number)[0] for number in range(3)]

    remembering = runs()
    monkeypatch.setattr(builds, "MOST_KEPT", 20)
    start = duel(f"{MAGE}; Spells: Armor-15, Fireball-15; {SWORD}; Notes: a sheet not met before", hexes=6).controller
    assert runs() == remembering
    assert len(builds._kept) <= 20
