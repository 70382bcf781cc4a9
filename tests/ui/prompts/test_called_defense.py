"""A player calls the defense and its roll in one breath, and the GM types the number."""

from tracker.ui import theme
from tracker.ui.painting import text_width
from tracker.ui.prompts.editors import first_that_fit

DUEL = "add Ann: DX 12; Sword (14): 1d+2 cut, Reach 1\nAnn is pc\nadd Orc\nend turn\n"
BLOW = "Orc hits Ann by 2 for 3 cut"


def test_digits_on_the_defense_card_are_the_roll(sit):
    gm = sit(DUEL)
    gm.command(BLOW)
    gm.enter("14")
    assert "14 against" in gm.log
    assert gm["Ann"]["hp"] == 6  # 3 cut, ×1.5, rounded down


def test_the_roll_goes_with_the_defense_that_is_clicked(sit):
    gm = sit(DUEL)
    gm.command(BLOW)
    gm.type("7")
    gm.click("Dodge", gm.card)
    assert "dodge: 7 against" in gm.log
    assert gm["Ann"]["hp"] == 10


def test_without_a_roll_enter_only_chooses(sit):
    gm = sit(DUEL)
    gm.command(BLOW)
    gm.press("Return")
    assert gm.card.roll is not None and gm.card.entry.text() == ""


def test_a_mistyped_roll_stays_to_be_corrected(sit):
    gm = sit(DUEL)
    gm.command(BLOW)
    gm.enter("41")
    assert gm.card.roll is not None and gm.card.entry.selectedText() == "41"
    assert "41" in gm.notices


def test_a_roll_typed_for_no_defense_answers_nothing_else(sit):
    gm = sit(DUEL)
    gm.command("Orc hits Ann by 2 for 5 cut")
    gm.type("7")
    gm.click("No defense", gm.card)
    assert gm.purpose == "knockdown" and gm.card.entry.text() == ""


def test_a_roll_typed_on_a_plain_choice_neither_chooses_nor_rolls(sit):
    gm = sit(DUEL)
    gm.command("end the fight")
    asked = gm.document.question
    gm.type("12")
    assert gm.document.question == asked
    assert gm.card.options.current == asked.default
    assert "Choose first" in gm.card.hint.text()


def test_roll_on_the_defense_card_takes_the_highlighted_defense_and_rolls_it(sit):
    gm = sit("add Ann: Sword (14): sw cut, Reach 1\nadd Bob\nBob is PC\ndice ask\nstart\nAnn attacks Bob\nroll 9")
    gm.load_dice(1, 2, 2)
    gm.click("Roll for me")
    assert (gm.purpose, "5 against 8" in gm.log) == (None, True)


def test_a_defense_below_zero_is_captioned_by_its_name(sit):
    gm = sit("add Ann\nAnn is pc\nadd Orc\nend turn\nAnn -7 hp\nskip\nAnn is prone\nAnn is stunned\n")
    gm.command(BLOW)
    gm.card.options.previewed.emit("dodge")
    assert (gm.card.target.total.caption, gm.card.target.total.figure) == ("Dodge", "−3")  # 8 halved, −3, −4


def test_a_defense_with_three_settings_fits_its_card(sit):
    gm = sit(DUEL + "Ann is kneeling\n")
    gm.command(BLOW)
    assert len(gm.card.fields.items) == 3
    assert len({each.y() for each in gm.card.fields.items}) == 1


def test_options_that_do_not_fit_are_counted_and_keep_their_own_figures(qapp):
    font, listed = theme.font(), "Shots 9, Darkness 3, Step north"
    assert first_that_fit(listed, font, text_width(listed, font)) == listed
    assert first_that_fit(listed, font, text_width("Shots 9 +2 more", font)) == "Shots 9 +2 more"
    assert first_that_fit(listed, font, text_width("Shots 9", font)) == "3 options"
