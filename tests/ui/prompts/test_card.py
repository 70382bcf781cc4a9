"""The prompt card and the maneuver bar."""

import pytest
from PySide6.QtWidgets import QApplication, QSpinBox

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Choice, Field, Option, Roll
from tracker.engine.views import Figure, Odds

DUEL = """
add Ann: DX 12; Speed 7; Sword (14): sw+1 cut, thr+1 imp, Reach 1
add Bob: Sword (12): sw cut, Reach 1
Ann is PC
Ann joins side Heroes
dice ask
start
"""


def offer(gm, procedure):
    """Run a rule that is written for the test."""
    declaration = command("Test", "test")(procedure)
    gm.monkeypatch.setitem(gm.document.system.commands, declaration.name, declaration)
    gm.document.do(declaration())
    gm.settle()


def test_stray_enter_never_rolls_for_a_player(sit):
    gm = sit(DUEL + "dice players")
    gm.click("Attack", gm.window.maneuvers)
    log = gm.log
    gm.press("Return", "Return")
    assert (gm.purpose, gm.log, gm.card.hint.text()) == ("attack", log, "Type the roll first")
    gm.load_dice(5, 5, 6)
    gm.click("Roll for me")
    assert "16 against 14" in gm.log


@pytest.mark.parametrize(
    ("called", "then"), [("9", "defense"), ("3 3 3", "defense"), ("+3", "defense"), ("miss", None)]
)
def test_roll_prompt_takes_what_players_call_out(sit, called, then):
    gm = sit(DUEL + "Ann attacks Bob")
    gm.enter(called)
    assert gm.purpose == then


def test_impossible_roll_is_explained_and_the_question_stays(sit):
    gm = sit(DUEL + "Ann attacks Bob")
    gm.enter("19")
    assert "3d cannot show 19" in gm.notices
    gm.enter("9")
    assert (gm.purpose, gm.notices) == ("defense", "")


def test_target_is_itemised_with_pages_and_follows_the_settings(sit):
    gm = sit(DUEL + "Ann attacks Bob")
    gm.click("Location")
    gm.pick("Neck")
    assert gm.card.target.total.figure == "9"
    assert [line[1:] for line in gm.card.target.parts.lines if "eck" in line[0]] == [("B399", "−5")]
    assert gm.card.entry.hasFocus()


def test_a_modifier_is_given_beside_the_card_and_then_named_on_it(sit):
    gm = sit(DUEL + "Ann attacks Bob")
    gm.click("+ modifier", gm.card)
    assert isinstance(QApplication.focusWidget(), QSpinBox)
    gm.enter("-2")
    assert (gm.purpose, gm.card.target.total.figure, gm.card.entry.hasFocus()) == ("attack", "12", True)
    assert gm.card.fields.options_cell.value == "Modifier -2"


def test_enter_takes_the_default_defense_and_arrows_move_it(sit):
    gm = sit(DUEL + "Ann attacks Bob\nroll 9")
    gm.press("Return")
    assert gm.purpose == "parry"
    gm.click("Back")
    gm.press("Right", "Return")
    assert gm.purpose == "dodge"


def test_pass_fail_skip_and_cancel(sit):
    gm = sit(DUEL)
    for button, posture in (("Pass", "standing"), ("Skip", "standing"), ("Fail", "prone")):
        gm.command("Bob -6 hp")
        gm.click(button, gm.card)
        while gm.purpose:
            gm.enter("1")
        assert (gm["Bob"]["hp"], gm["Bob"]["posture"]) == (4, posture)
        gm.click("Undo")
    gm.command("Bob -6 hp")
    gm.click("Cancel", gm.card)
    assert (gm["Bob"]["hp"], gm.purpose) == (10, None)


def test_space_does_not_end_the_turn_in_the_middle_of_an_action(sit):
    gm = sit(DUEL + "Ann attacks Bob\nroll 9")
    gm.press("Space")
    assert (gm.active, gm.purpose) == ("Ann", "defense")
    assert "open question" in gm.notices


def test_escape_closes_a_card_on_which_nothing_has_happened(sit):
    gm = sit(DUEL + "Ann attacks Bob")
    gm.press("Escape")
    assert (gm.purpose, gm.card.title.text()) == (None, "Ann’s turn")


def test_refusal_offers_do_it_anyway_and_logs_a_ruling(sit):
    gm = sit(DUEL + "Ann is stunned")
    gm.click("Attack", gm.window.maneuvers)
    assert gm.card.title.text().startswith("Against the rules")
    gm.click("Do it anyway")
    assert "Ruling" in gm.log


def test_maneuver_with_options_opens_a_menu(sit):
    gm = sit(DUEL)
    gm.click("All-Out", gm.window.maneuvers)
    gm.pick("All-Out Attack (Determined")
    assert gm.card.target.total.figure == "18"


def test_maneuvers_that_do_not_fit_on_one_line_are_in_a_menu(sit):
    gm = sit(DUEL)
    bar = gm.window.maneuvers
    bar.setFixedWidth(300)
    gm.settle()
    assert {button.y() for button in gm.buttons(bar).values()} == {0}
    gm.click("More maneuvers")
    gm.pick("Posture", "Kneeling")
    assert gm["Ann"]["posture"] == "kneeling"


def test_a_long_card_scrolls_and_the_map_keeps_still(sit):
    gm = sit(DUEL + "map 20 by 14")
    usual, notes = gm.window.map.geometry(), ("A long note.",) * 99

    async def tall(fight):
        options = (Option("a", "A"),)
        await fight.choose(lambda: Choice(who=None, purpose="x", title="X", options=options, default="a", notes=notes))

    offer(gm, tall)
    assert gm.card.area.verticalScrollBar().maximum() > 0
    assert gm.window.map.geometry() == usual


def test_command_asks_for_its_missing_arguments_and_a_click_keeps_what_was_typed(sit):
    gm = sit(DUEL)
    gm.press("F2")
    gm.type("Anna Lee")
    gm.click("OK", gm.card)
    assert gm.active == "Anna Lee"


def test_edit_in_the_middle_of_a_question_keeps_the_half_typed_roll(sit):
    gm = sit(DUEL + "Ann attacks Bob")
    gm.type("1")
    gm.document.run_line("Ann is kneeling")
    assert (gm.card.entry.text(), gm.card.target.total.figure) == ("1", "12")


def test_batch_is_filled_in_any_order(sit):
    gm, results = sit(DUEL), []

    async def together(fight):
        def roll(name):
            target = Tally.of(Modifier("Will", 10))
            return lambda: Roll(who=0, purpose="nerve", title=name, dice=Dice(3), style="under", target=target)

        results[:] = await fight.roll_together("Nerve", [roll(name) for name in ("First", "Second", "Third", "Last")])

    offer(gm, together)
    gm.click("Third", gm.card)
    gm.enter("13")
    gm.press("Down", "Down")
    gm.enter("12")
    gm.load_dice(1, 1, 2, 6, 6, 5)
    gm.click("Roll them all")
    assert [rolled.total for _, rolled in results] == [4, 12, 13, 17]


def test_many_options_fold_into_a_list_that_is_searched(sit):
    gm, picked = sit(DUEL), []

    async def many(fight):
        options = tuple(Option(f"k{number}", f"Option {number}") for number in range(30))
        picked.append(
            await fight.choose(lambda: Choice(who=None, purpose="x", title="X", options=options, default="k20"))
        )

    offer(gm, many)
    assert "Option 20" in gm.buttons(gm.card)
    gm.click("22 more")
    gm.enter("29")
    assert picked == ["k29"]


def test_odds_show_with_their_suggestions_and_can_be_hidden(sit, monkeypatch):
    gm, settings = sit(DUEL), {}
    odds = Odds((Figure("Hit", "47%"),), {"a": "26%"}, (("the bold way", {"bold": True}),))
    monkeypatch.setattr(gm.document.system, "odds", lambda fight, question: odds)

    async def ask(fight):
        def card():
            options = Option("a", "Duck"), Option("b", "Stand")
            fields = (Field("bold", "Bold", settings.get("bold", False), folded=True),)
            return Choice(who=None, purpose="x", title="X", options=options, default="a", fields=fields)

        await fight.choose(card, settings)

    offer(gm, ask)
    assert gm.card.odds.isVisible()
    assert "Duck · 26%" in gm.buttons()
    gm.click("Better ways")
    gm.pick("the bold way")
    assert settings == {"bold": True}
    gm.menu("View", "Appearance", "Show the odds")
    assert not gm.card.odds.isVisible()
    assert "Duck" in gm.buttons()


def test_everything_that_takes_the_keyboard_on_a_card_has_a_name_and_tab_reaches_it(sit):
    gm, reached = sit(DUEL + "Ann attacks Bob"), []
    gm.card.setFocus()
    gm.press("Tab")
    while gm.card.isAncestorOf(focus := QApplication.focusWidget()):
        reached.append(focus.accessibleName())
        gm.press("Tab")
    assert all(reached)
    assert set(gm.buttons(gm.card)) <= set(reached)
    assert reached[-2:] == ["Back", "Cancel"]


def test_escape_takes_the_cancel_that_a_card_shows(sit):
    gm, answers = sit(DUEL), []

    async def correct(fight) -> None:
        """Ask."""
        options = (Option("apply", "Apply it"), Option("cancel", "Cancel"))
        card = Choice(who=None, purpose="mend", title="Mend", options=options, default="apply")
        answers.append(await fight.choose(lambda: card))

    offer(gm, correct)
    gm.press("Esc")
    assert (gm.purpose, answers) == (None, ["cancel"])
