from random import Random

import pytest

from tests.table import Table
from tracker.engine.answerers import by_dice_mode
from tracker.engine.controller import Controller

AXE = "Axe (12): sw+2 cut, Reach 1"
BOW = "Bow (13): 1d imp, Acc 2, Range 150/200, Shots 1(2), ST 10†; Knife (12): 1d-2 cut, Reach C-1, sheathed"


def facing(arms=AXE, hexes=1, more=""):
    return Table(
        f"add Orc: Speed 6; {arms}\nadd Ann: HP 40; HT 12; Speed 5\nAnn is a PC\nAnn joins side Heroes\nmap 3 by 30\n"
        f"place Orc at 1,0 facing S\nplace Ann at 1,{hexes} facing N\n{more}\ntactics for Orc simple\nstart"
    )


def test_a_foe_in_reach_is_attacked_and_the_turn_stops_for_the_players_answer():
    table = facing()
    before = table.fight.encounter
    assert table.play("play turn", "roll attack 9").question.who == table.id("Ann")
    assert table.play("choose dodge", "roll 7").active == "Ann"
    assert table.play("undo").fight.encounter == before


@pytest.mark.parametrize(
    ("hexes", "more", "row", "purpose"), [(2, "", 1, "attack"), (9, "", 6, None), (9, "Orc holds position", 0, None)]
)
def test_a_fighter_steps_in_or_runs_up_unless_told_to_hold(hexes, more, row, purpose):
    table = facing(hexes=hexes, more=more).play("play turn")
    assert (table.combatant("Orc").place.hex.row, table.purpose) == (row, purpose)


def test_an_archer_aims_shoots_and_reloads():
    table = facing(BOW, 10).play("play turn", "next")
    assert table.play("play turn").target == 13 - 4 + 2
    table.play("roll 16", "next", "play turn")
    assert table["Orc"]["maneuver"] == "ready"


def test_an_archer_with_an_empty_bow_and_a_foe_at_hand_draws_a_blade():
    table = facing(BOW, 2).play("play turn", "roll 16", "next", "play turn")
    assert "Knife" in table.log


def test_a_fallen_fighter_kneels_picks_up_the_weapon_and_stands():
    table = facing(more="Orc drops Axe\nOrc is prone").play("play turn", "choose here", "next")
    assert table["Orc"]["posture"] == "kneeling"
    table.play("play turn", "next", "play turn")
    assert (table["Orc"]["posture"], table.target) == ("standing", 12)


def test_a_fighter_flees_at_the_point_set():
    table = facing(more="Orc flees at 70 percent\nOrc -3 hp").play("play turn")
    assert (table.combatant("Orc").presence, table.active) == ("fled", "Ann")


def crowd():
    table = Table(
        "add Rudolf: Speed 4; DR 30; ST 30\nRudolf is a PC\nRudolf joins side Heroes\n"
        f"add Orc: {AXE}\nduplicate Orc x 14\nstart"
    )
    table.controller.answerer, table.controller.random = by_dice_mode, Random(2)
    return table


def players_answer(table):
    """Whatever is asked is Rudolf's to answer."""
    while table.question:
        assert table.question.who == table.id("Rudolf")
        table.play("choose none" if table.purpose == "defense" else "skip")


def test_fifteen_foes_cost_the_gm_one_input_a_second():
    table = crowd().play("all attack Rudolf")
    players_answer(table)
    assert (table.log.count("attacks Rudolf"), table.active) == (15, "Rudolf")


def test_same_as_last_turn_repeats_the_maneuver_and_the_location():
    table = Table(f"add Orc: Speed 6; {AXE}\nadd Ann: Speed 5\nAnn joins side Heroes")
    table.play("Orc attacks Ann at left leg, maneuver all-out attack determined", "roll 16", "next", "next")
    assert table.play("same as last turn").target == 12 - 2 + 4


def test_orders_wait_for_each_fighters_own_turn():
    table = Table(f"add Orc: Speed 7; {AXE}\nduplicate Orc\nedit Orc 2: Speed 4\nadd Ann\nAnn joins side Heroes\nstart")
    assert table.play("tactics for all Orcs simple", "all Orcs attack Ann", "roll 16").active == "Ann"
    assert table.play("next").question.title == "Orc 2 attacks Ann"


def test_a_fighter_goes_round_a_friend_who_is_in_the_way():
    table = facing(
        hexes=3, more="add Pal: Speed 1\nPal joins side Foes\nplace Pal at 1,2 facing S\nplace Orc at 1,1 facing S"
    )
    table.play("play turn")
    assert table.combatant("Orc").place.hex.distance(table.combatant("Ann").place.hex) == 1


def test_an_archer_does_not_aim_at_a_foe_behind_a_wall():
    table = facing(BOW, 10, more="wall from -1,5.25 to 3,5.25").play("play turn")
    assert ("aims" in table.log, "perceives no foe" in table.log) == (False, True)


BREATH = "Breath (14): 4d burn, Range 10, Cone 3; Claw (12): 1d cut, Reach 1"


def suggested(table):
    table.play("Orc attacks Ann, suggest")
    return {settings["weapon"] for _, settings in table.system.odds(table.fight, table.question).suggestions}


@pytest.mark.parametrize(
    ("side", "row", "weapon"),
    [("Foes", 3, "Claw"), ("Neutral", 3, "Claw"), ("Heroes", 3, "Breath"), ("Foes", 20, "Breath")],
)
def test_a_cone_is_neither_used_nor_suggested_with_a_friend_in_it(side, row, weapon):
    more = f"add Cy: Speed 1\nOrc joins side Foes\nCy joins side {side}\nplace Cy at 1,{row}\nOrc holds position"
    assert facing(BREATH, more=more).play("play turn").question.subject.weapon.name == weapon
    assert ("Breath" in suggested(facing(BREATH, more=more))) == (weapon == "Breath")


@pytest.mark.parametrize("imported", [{"level": None, "skill": ""}, {"usage": "Follow-Up"}])
def test_an_aura_or_a_follow_up_is_neither_used_nor_suggested(imported):
    def orc():
        table = facing(f"{AXE}; Flames (14): 6d burn, Reach 1, natural body")
        sheet = table.combatant("Orc").sheet
        axe, flames = sheet.weapons
        flames = flames.__replace__(modes=(flames.modes[0].__replace__(**imported),))
        fight = table.fight
        fight.update(table.id("Orc"), lambda each: each.__replace__(sheet=sheet.__replace__(weapons=(axe, flames))))
        table.controller = Controller(table.system, fight.encounter, random=Random(0))
        return table

    assert orc().play("play turn").question.subject.weapon.name == "Axe"
    assert suggested(orc()) == {"Axe"}


def test_a_fighter_on_a_map_in_feet_strikes_the_foe_in_the_next_hex():
    assert facing(more="scale 3 ft").play("play turn").question.subject.weapon.name == "Axe"


PISTOL = "Pistol (14): 2d pi, Acc 0, Range 150/1800, Shots 16(3)"


def at_a_window(arms, more):
    """Ann lies under a window, and the orc stands just outside it."""
    return Table(
        f"add Orc: Speed 6; {arms}\nadd Ann: HP 40; Speed 5\nAnn is a PC\nAnn joins side Heroes\nmap 12 by 12\n"
        f"wall from -1,5.5 to 1.5,5.5\nwindow from 1.5,5.5 to 2.5,5.5\nwall from 2.5,5.5 to 7.5,5.5\n{more}\n"
        "place Orc at 2,5 facing S\nplace Ann at 2,6 facing N\nAnn is prone\nstart"
    )


def first_attack(table):
    for _ in range(12):
        if table.play("play turn" if table.active == "Orc" else "next").purpose == "attack":
            return table.question.title.partition(",")[0]
    return None


def test_a_shooter_goes_round_to_a_foe_who_lies_under_a_window():
    assert first_attack(at_a_window(PISTOL, "")) == "Orc attacks Ann"


def test_a_shut_door_on_the_way_round_is_opened():
    table = at_a_window("Knife (12): 1d cut, Reach C", "door from 7.5,5.5 to 9.5,5.5\nwall from 9.5,5.5 to 13,5.5")
    assert (first_attack(table), "Orc opens the door" in table.log) == ("Orc attacks Ann", True)


@pytest.mark.parametrize("arms", [PISTOL, "Knife (12): 1d cut, Reach C"])
def test_a_foe_who_cannot_be_got_at_is_left_for_another(arms):
    more = "wall from 7.5,5.5 to 13,5.5\nadd Bo: Speed 4\nBo is a PC\nBo joins side Heroes\nplace Bo at 10,0"
    assert first_attack(at_a_window(arms, more)) == "Orc attacks Bo"
