"""GURPS on the map, played in the whole window by dragging. Everyone has DX 10, and so Dodge 8 at Basic Speed 5."""

import pytest

from tests.ui.map.hand import RIGHT, Hand, Key, Keys
from tracker.board.hexes import Hex

SWORD = "Broadsword (14): sw+1 cut, Reach 1"
PISTOL = "Pistol (14): 2d pi, Acc 2, Range 150/1800, RoF 1, Shots 15(3), Bulk -2, Rcl 2"


@pytest.fixture
def play(sit):
    def start(script, ann=SWORD, orc=SWORD):
        cast = f"map 16 by 11\nadd Ann: Basic Speed 6; {ann}\nAnn joins side Heroes\nadd Orc: Basic Speed 5; {orc}\n"
        seat = sit(f"{cast}dice ask\n{script}")
        seat.window.map.view.frame(whole=True)
        return seat, Hand(seat.window.map)

    return start


def defenses(seat):
    return {option.key: option.target and option.target.total for option in seat.document.question.options}


def caption(hand):
    return "\n".join(text for text, _ in hand.view.tool.plan.lines())


def test_the_preview_shows_what_the_drop_then_does(play):
    seat, hand = play("place Ann at 4,2 facing S\nplace Orc at 14,9\nstart")
    hand.press("4,2")
    hand.move("4,6")
    reachable = hand.view.tool.plan.mover.reachable
    assert [Hex.at(4, row) in reachable for row in (3, 8, 9)] == [True, True, False]
    assert caption(hand) == "Move · 4 of 6 points · facing S"
    hand.keys(Key.Key_BracketRight)
    hand.release("4,6")
    assert (hand.where("Ann"), seat["Ann"]["maneuver"]) == (("4,6", 4), "move")


def test_a_move_too_far_is_refused_with_its_reason_but_alt_is_free(play):
    seat, hand = play("place Ann at 4,1 facing S\nplace Orc at 14,9\nstart")
    hand.drag("4,1", "4,9")
    assert (seat.purpose, hand.where("Ann")) == ("refusal", ("4,1", 3))
    seat.click("Cancel", seat.card)
    hand.drag("4,1", "4,9", keys=Keys.AltModifier)
    assert (seat.purpose, hand.where("Ann")) == (None, ("4,9", 3))


def test_a_plan_is_kept_with_shift_and_its_handle_sets_the_facing(play):
    _, hand = play("place Ann at 4,2 facing S\nplace Orc at 14,9\nstart")
    hand.drag("4,2", "4,4", keys=Keys.ShiftModifier)
    assert hand.where("Ann") == ("4,2", 3)
    x, y = Hex.at(4, 4).centre
    hand.drag((x, y + 0.8), "6,3")
    assert hand.where("Ann") == ("4,4", 1)


def test_keys_move_the_active_token_and_space_does_not_end_its_turn(play):
    seat, hand = play("place Ann at 4,2 facing S\nplace Orc at 14,9\nstart")
    seat.press("Alt+1", "Down", "Down", "Space", "Right", "Return")
    assert (hand.where("Ann"), seat.active) == (("5,4", 2), "Ann")


def test_a_drop_on_a_foe_steps_up_and_opens_the_attack(play):
    seat, hand = play("place Ann at 6,3 facing S\nplace Orc at 6,5 facing N\nstart")
    hand.drag("6,3", "6,5")
    assert (hand.where("Ann"), seat.purpose, seat.document.question.target.total) == (("6,4", 3), "attack", 14)


def test_a_drop_on_a_foe_is_one_step_to_undo(play):
    seat, hand = play("place Ann at 6,3 facing S\nplace Orc at 6,5 facing N\nstart")
    before = seat.document.encounter
    hand.drag("6,3", "6,5")
    seat.enter("16")
    after = seat.document.encounter
    assert (seat.purpose, hand.where("Ann")) == (None, ("6,4", 3))
    seat.document.undo()
    assert seat.document.encounter == before
    seat.document.redo()
    assert seat.document.encounter == after


def test_after_clicking_a_target_the_roll_is_typed_straight_in(play):
    seat, hand = play("add Imp\nplace Ann at 6,4 facing S\nplace Orc at 6,5\nplace Imp at 7,4\nstart\nAnn attacks Orc")
    hand.click("7,4")
    seat.enter("9")
    assert seat.document.question.who == seat.id("Imp")


@pytest.mark.rule("tac.runaround")
def test_a_runaround_attack_is_defended_as_one_from_the_side(play):
    seat, hand = play("place Ann at 6,3 facing S\nplace Orc at 6,5 facing N\nstart", ann=f"Basic Move 10; {SWORD}")
    hand.press("6,3")
    for waypoint in ("7,4", "6,6"):
        hand.move(waypoint)
        hand.click(waypoint, button=RIGHT)
    hand.move("6,5")
    hand.release("6,5")
    assert (hand.where("Ann"), seat.purpose, seat.document.question.target.total) == (("6,6", 0), "attack", 9)
    seat.enter("8")
    assert defenses(seat)["dodge"] == 8 - 2


@pytest.mark.rule("tac.wait")
def test_a_wait_cuts_a_dragged_move_short(play):
    seat, hand = play("place Ann at 7,4 facing NW\nplace Orc at 6,2 facing S\nstart\nAnn waits\nnext")
    hand.drag("6,2", "6,7")
    assert (hand.where("Orc"), seat.document.question.who) == (("6,4", 3), seat.id("Ann"))
    for line in ("choose", "roll attack 9", "choose none", "roll damage 5", "roll knockdown 14"):
        seat.command(line)
    assert (hand.where("Orc")[0], seat["Orc"]["posture"], seat.purpose) == ("6,4", "prone", None), seat.notices


@pytest.mark.rule("tac.retreat")
@pytest.mark.parametrize(("behind", "dodge", "ends_at"), [("grass", 8 + 3, "6,6"), ("rock", 8, "6,5")])
def test_a_retreat_needs_a_free_hex(play, behind, dodge, ends_at):
    seat, hand = play(f"paint {behind} at 6,6\nplace Ann at 6,3 facing S\nplace Orc at 6,5 facing N\nstart")
    hand.drag("6,3", "6,5")
    seat.enter("9")
    seat.command("choose dodge, retreat")
    if behind == "rock":
        assert seat.document.question.title == "Orc has no free hex to retreat into."
        seat.command("choose cancel")
        seat.command("choose dodge")
    assert seat.document.question.target.total == dodge
    seat.command("roll 7")
    assert hand.where("Orc")[0] == ends_at


@pytest.mark.rule("tac.line-of-fire")
def test_a_shot_past_an_ally_is_at_minus_four(play):
    cast = "add Bo: Basic Speed 4\nBo joins side Heroes\nplace Bo at 6,5\n"
    seat, hand = play(f"{cast}place Ann at 6,2 facing S\nplace Orc at 6,7 facing N\nstart", ann=PISTOL)
    hand.move("6,7")
    orc = next(token for token in hand.view.scene.tokens if token.name == "Orc")
    told = "\n".join(text for text, _ in hand.view.tool.about(orc))
    assert [part in told for part in ("5 yards", "Bo", "8 to hit")] == [True] * 3
    hand.drag("6,2", "6,7")
    assert (hand.where("Ann"), seat.document.question.target.total) == (("6,2", 3), 14 - 2 - 4)


def test_a_shut_door_bars_the_way_until_it_is_opened(play):
    walls = "wall from -1,4.5 to 17,4.5\ndoor from 5.5,4.5 to 6.5,4.5\n"
    seat, hand = play(f"{walls}place Ann at 6,4 facing S\nplace Orc at 14,9\nstart")
    hand.drag("6,4", "6,5")
    assert (hand.where("Ann")[0], "no way" in seat.notices) == ("6,4", True)
    seat.click("Open door")
    hand.drag("6,4", "6,5")
    assert (hand.where("Ann")[0], seat["Ann"]["maneuver"]) == ("6,5", "ready")


def test_a_lying_figure_is_picked_by_its_legs_and_arcs_can_be_shown(play):
    seat, hand = play("place Ann at 4,4\nplace Orc at 8,4 facing N\nOrc is prone\nstart")
    hand.click("8,5")
    assert hand.selected() == ["Orc"]
    hand.click("4,4")
    seat.press("Alt+9")
    assert {marking.label: len(marking.hexes) for marking in hand.view.arcs} == {"Front": 3, "Side": 2, "Back": 1}
