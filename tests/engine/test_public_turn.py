"""The prompt, its result, legal moves and what is acted out, as the players get them."""

import pytest

from tests.table import Table
from tracker.board.hexes import Hex
from tracker.engine.happenings import happenings
from tracker.engine.public import public_view
from tracker.engine.public_turn import Prompt, Result

SWORD = "Broadsword (14): 2d cut, Reach 1"
GURPS = f"""
map 20 by 12
add Ann: HP 30; Speed 6; Move 2; {SWORD}; Bow (13): 1d imp, Acc 1, Range 100/150, sheathed
Ann is a PC
add Orc: HP 40; Speed 5; {SWORD}
place Ann at 5,5 facing N
place Orc at 5,4 facing S
"""
SCIFI = """
map 20 by 12
add Ann: Dex 14; BAB 3; Pistol 1d6, range 30
Ann is a PC
add Orc: Dex 18; Stamina 40; Pistol 1d6, range 30
place Ann at 5,5
place Orc at 5,2
initiative Ann 20
initiative Orc 10
"""
BLUR = "edit Orc: Spells: Blur-14\nOrc casts Blur on Orc, energy 2\nchoose cast\nroll 9"


def view(table):
    return public_view(table.system, table.fight, table.question, table.controller.latest_entries)


def acted(table, gm=False):
    found = happenings(table.fight.encounter, table.controller.latest_entries) if gm else view(table).happenings
    return [(each.kind, each.who, each.text) for each in found]


def test_a_player_is_told_what_to_roll_and_then_how_it_went():
    table = Table(GURPS).play("start", "Ann attacks Orc, location neck")
    assert view(table).prompt == Prompt(
        "Ann", "roll to hit Orc", ("Broadsword 14", "Neck −5"), "3d against", "9", "Orc"
    )
    table.play("roll 8")
    assert (view(table).prompt, view(table).result) == (None, Result("Ann", 8, True, False, "to hit"))
    table.play("choose none")
    assert view(table).prompt == Prompt("Ann", "roll damage", figure="2d", target="Orc")


def test_a_defender_is_shown_her_defenses_and_the_attackers_roll_is_not():
    table = Table(GURPS).play("turn Orc", "Orc attacks Ann")
    assert view(table).prompt is None
    shown = view(table.play("roll 10"))
    assert (shown.prompt.text, shown.result) == ("defend against Orc", None)
    assert (set(shown.prompt.terms), shown.prompt.figure) == ({"Parry 10", "Dodge 9"}, "10")  # 3 + 14/2; 3 + 6


def test_a_d20_shows_the_bonus_and_never_the_armor_class():
    table = Table(SCIFI, "scifi20").play("start", "Ann attacks Orc")
    prompt = view(table).prompt
    assert (prompt.text, prompt.dice, prompt.figure) == ("roll to hit Orc", "d20", "+5")  # BAB 3, Dex +2
    assert "14" not in repr(prompt)
    assert view(table.play("roll 2")).result == Result("Ann", 7, False, False, "to hit")
    assert acted(table) == [("shot", "Ann", "Orc"), ("word", "Orc", "Miss")]


@pytest.mark.parametrize("secret", ["effect Cursed on Ann: attack -2", BLUR])
def test_a_secret_modifier_is_in_neither_the_terms_nor_the_target(secret):
    table = Table(GURPS).play(secret, "start", "Ann attacks Orc")
    assert table.target == 12
    assert (view(table).prompt.terms, view(table).prompt.figure) == (("Broadsword 14",), "14")


def test_an_attack_on_a_hidden_foe_gives_neither_its_name_nor_its_range():
    table = Table(SCIFI, "scifi20").play("hide Orc", "start", "Ann attacks Orc")
    assert view(table).prompt == Prompt("Ann", "roll to hit", figure="d20")
    assert acted(table.play("roll 2")) == []


def test_a_roll_to_resist_does_not_name_the_poison():
    table = Table(GURPS).play("start", "Ann suffers cobra venom")
    while table.question is None:
        table.play("pass 1 minute")
    assert "enom" in repr(table.question)
    assert view(table).prompt == Prompt("Ann", "roll HT", figure="3d")


def test_legal_moves_go_through_a_hidden_foe_as_through_empty_ground():
    open_ground = Table(GURPS).play("place Orc at 15,9", "hide Orc", "start")
    lurking = Table(GURPS).play("hide Orc", "start")
    assert view(lurking).moves == view(open_ground).moves
    assert set(Hex.at(5, 5).neighbours()) <= set(view(lurking).moves[0])
    assert max(Hex.at(5, 5).distance(hex) for band in view(lurking).moves for hex in band) == 2
    assert view(lurking).move_names == ("A step", "Half Move", "Full Move")
    assert view(Table(GURPS).play("turn Orc")).moves == ()


def test_the_gm_gets_an_npcs_injury_and_the_players_only_the_hit():
    table = Table(GURPS).play("start", "Ann attacks Orc", "roll 10", "choose none", "roll 4")
    assert acted(table, gm=True) == [("shot", "Ann", "Orc"), ("injury", "Orc", "−6")]  # 4 cutting × 1.5
    assert acted(table) == [("shot", "Ann", "Orc"), ("word", "Orc", "Hit")]


def test_a_parry_a_critical_and_a_condition_rise_from_their_tokens():
    table = Table(GURPS).play("turn Orc", "Orc attacks Ann", "roll 10", "choose parry", "roll 3")
    assert {("word", "Ann", "Parried"), ("word", "Ann", "Critical!")} <= set(acted(table))
    assert acted(Table(GURPS).play("start", "Orc is stunned")) == [("word", "Orc", "Stunned")]


def test_a_hidden_foes_move_and_blow_show_nothing_of_it():
    table = Table(GURPS).play("place Orc at 5,3 facing S", "hide Orc", "turn Orc", "Orc moves to 5,4")
    assert (acted(table), acted(table, gm=True)) == ([], [("path", "Orc", "")])
    table.play("Orc attacks Ann", "roll 10", "choose none", "roll 4")
    assert acted(table) == [("injury", "Ann", "−6")]


def test_a_path_that_dips_into_fog_shows_only_its_last_stretch():
    table = Table(GURPS).play("fog painted", "clear fog at 9,2 9,4 9,5", "place Orc at 9,2 facing S", "turn Orc")
    (path,) = view(table.play("Orc moves to 9,5")).happenings
    assert path.hexes == (Hex.at(9, 4), Hex.at(9, 5))


def test_a_template_is_shown_as_it_is_aimed_and_the_blast_flashes_only_where_they_see():
    table = Table(GURPS.replace(SWORD, "Bomb (14): 1d cr, Acc 0, Range 20, Radius 2, natural hand", 1))
    table.play("fog painted", "clear fog at 5,5 5,4 5,3", "start", "Ann attacks Orc with Bomb")
    seen = {Hex.at(5, row) for row in (3, 4, 5)}
    assert [set(each.hexes) for each in view(table).markings] == [seen]
    table.play("roll 9")
    while table.question and not any(each.kind == "blast" for each in view(table).happenings):
        table.play("skip")
    assert [set(each.hexes) for each in view(table).happenings if each.kind == "blast"] == [seen]


def test_a_hidden_figure_in_the_line_of_fire_is_not_among_the_modifiers():
    table = Table(GURPS.replace(SWORD, "Dart (14): 1d imp, Acc 0, Range 20, natural hand", 1))
    table.play("add Spy", "place Orc at 5,3", "place Spy at 5,4", "turn Ann", "Ann attacks Orc")
    assert (view(table).prompt.terms, view(table).prompt.figure) == (("Dart 14", "Spy in the way −4"), "10")
    assert (view(table.play("hide Spy")).prompt.terms, view(table).prompt.figure) == (("Dart 14",), "14")


def test_a_result_says_which_roll_it_was_and_goes_when_something_else_is_told():
    table = Table(GURPS).play("turn Orc", "Orc attacks Ann", "roll 10", "choose dodge", "roll 15", "roll 12")
    assert view(table).prompt.text == "roll to stay standing"  # 18 injury is a major wound.
    assert view(table).result == Result("Ann", 15, False, False, "to dodge")
    assert view(table.play("roll 9")).result.what == "to stay standing"
    assert view(table.play("Orc is stunned")).result is None


def test_the_outcome_of_a_blow_stands_apart_for_its_turn_and_nothing_from_before_the_fight_is_news():
    table = Table(GURPS).play("start")
    assert (view(table).news, view(table).outcome) == ((), "")
    table.play("Ann attacks Orc", "roll 10", "choose dodge", "roll 5")
    assert (view(table).news, view(table).outcome) == (("Ann attacks Orc with Broadsword.",), "Orc dodges.")
    table.play("end turn")
    assert (view(table).news[-1], view(table).outcome) == ("Orc dodges.", "")


@pytest.mark.parametrize(
    ("speed", "turns"),
    [(7, ["Ann", "Ann", "Orc", "Orc", "Ann"]), (5.5, ["Ann", "Ann", "Orc", "Ann"]), (1, ["Ann", "Orc", "Orc", "Ann"])],
)
def test_an_unseen_foe_s_turn_leaves_no_gap(speed, turns):
    table = Table(GURPS).play(f"add Spy: Speed {speed}", "hide Spy", "start")
    for turn, expected in enumerate(turns, 1):
        shown = view(table)
        assert [each.name for each in shown.fighters if each.active] == [expected]
        assert [each.name for each in shown.fighters if each.next] == list({"Ann", "Orc"} - {expected})
        assert shown.round == f"Second {2 if turn == len(turns) else 1}"
        table.play("end turn")


def test_a_player_is_shown_a_choice_that_is_theirs():
    table = Table(GURPS).play("edit Ann: Spells: Blur-14", "Ann casts Blur on Ann, energy 2", "choose cast", "roll 9")
    table.play("pass 2 minutes")
    assert view(table).prompt == Prompt("Ann", "keep the spell up?", ("Keep it up (2 FP)", "Let it end"))
