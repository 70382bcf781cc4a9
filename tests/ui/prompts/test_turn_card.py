"""The turn card, and how many inputs the common turns take. A typed number with its Enter is one input."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.seat import LEFT
from tracker.board.hexes import Hex
from tracker.engine.calls import VERDICTS
from tracker.engine.map_offers import offers_at
from tracker.gurps.views.sheet.fight_page import _in_hand
from tracker.systems import system_for
from tracker.ui import theme
from tracker.ui.prompts.maneuver_bar import flattened
from tracker.ui.prompts.turn_card import TILE_KEYS

HALL = """
map 20 by 14
add Ann: ST 12; DX 12; Speed 7; Sword (14): sw+1 cut, thr+1 imp, Reach 1; Gear: Minor Healing Potion
add Mage: IQ 14; Speed 4; FP 20; Traits: Magery 3; Spells: Armor-14, Blur-14 (time 1 sec), Haste-14
add Wren: Speed 3; Pistol (14): 2d pi, Acc 2, Range 150/1800, RoF 3, Shots 2(3)
add Orc: HP 60; Speed 5; Club (10): 1d cr, Reach 1
add Imp: HP 60; Speed 2
Ann, Mage, Wren is a PC
Ann, Mage, Wren joins side Heroes
place Ann at 5,6 facing S
place Orc at 5,7 facing N
place Mage at 5,5 facing S
place Wren at 8,3 facing S
place Imp at 15,10
door from 7.5,6.5 to 8.5,6.5
start
"""
DECK = """
map 20 by 14
add Ann: Dex 18; BAB 6; Stamina 30; Lifeblood 14; Club 1d6
add Orc: Dex 4; Stamina 90; Lifeblood 90; Club 1d6
Ann is a PC
Ann joins side Heroes
place Ann at 5,6
place Orc at 5,7
initiative Ann 20
initiative Orc 5
start
"""


def tiles(gm):
    return [button for button in gm.card.turn.buttons if button.isVisible()]


def click_hex(gm, column, row):
    QTest.mouseClick(gm.window.map.view, LEFT, pos=gm.on_map(Hex.at(column, row)))
    gm.settle()


def count(gm, *inputs):
    for each in inputs:
        each()
        gm.settle()
    assert gm.purpose is None
    return len(inputs)


def test_an_attack_takes_four_inputs_and_so_does_the_same_again_with_no_drag(sit):
    gm = sit(HALL)
    gm.load_dice(*[5, 5, 5] * 9)
    rolls = (lambda: gm.enter("9"), lambda: gm.enter("4"), lambda: gm.press("Space"))
    assert count(gm, lambda: gm.drag_token("Ann", Hex.at(5, 7)), *rolls) == 4
    assert (gm["Orc"]["hp"], gm.active) == (60 - 6, "Orc")
    gm.press("Space", "Space", "Space", "Space")
    assert (gm.active, tiles(gm)[0].accessibleName()) == ("Ann", "Attack again")
    assert count(gm, lambda: gm.press("Q"), *rolls) == 4
    assert (gm["Orc"]["hp"], gm.active) == (60 - 12, "Orc")


def test_again_keeps_the_maneuver_and_the_settings_and_shows_the_cards_own_odds(sit):
    gm = sit(HALL + "Ann attacks Orc with Sword thrust at neck, maneuver all-out attack determined\nroll 16")
    gm.press(*["Space"] * 5)
    first = tiles(gm)[0]
    assert "Sword thrust, Neck, Orc" in first.accessibleDescription()
    figure = first.figure
    gm.press("Q")
    assert (gm.card.target.total.figure, gm.card.odds.figures[0].text) == (str(14 + 4 - 5), figure)


def test_a_defense_is_offered_again_by_its_name_and_a_move_is_not(sit):
    gm = sit(HALL + "Ann declares all-out defense dodge\nnext")
    gm.press("M")
    click_hex(gm, 5, 9)
    gm.press(*["Space"] * 4)
    assert tiles(gm)[0].accessibleName() == "All-Out Defense (Increased Dodge) again"
    gm.press("Space")
    assert (gm.active, [tile.why for tile in gm.card.turn.tiles if tile.why]) == ("Orc", [])


def test_a_fallen_foe_is_not_offered_again(sit):
    gm = sit(HALL + "Ann attacks Orc\nroll 16\nOrc is unconscious")
    gm.press(*["Space"] * 4)
    assert gm.active == "Ann"
    assert "Attack again" not in gm.buttons(gm.card)


def test_a_scifi20_attack_is_offered_again_and_counts_its_blows(sit, make_document):
    gm = sit()
    gm.document.replace(make_document(DECK, automatic=True, system="scifi20").controller)
    gm.drag_token("Ann", Hex.at(5, 7))
    gm.enter("1")
    gm.press("A")
    assert gm.card.title.text().endswith("2 of 2")
    gm.enter("1")
    gm.press("Space", "Space")
    assert tiles(gm)[0].accessibleName() == "Attack again"
    gm.press("Q")
    assert gm.card.title.text().startswith("Ann attacks Orc")


def test_a_buff_takes_three_inputs_and_its_roll(sit):
    gm = sit(HALL + "turn Mage")
    chosen = (lambda: gm.press("S"), lambda: gm.enter("armor"), lambda: click_hex(gm, 5, 6))
    assert count(gm, *chosen, lambda: gm.enter("9")) == 3 + 1
    assert "Mage casts Armor on Ann" in gm.log


def test_a_potion_takes_two_inputs(sit):
    gm = sit(HALL + "Ann -4 hp\ndice auto")
    gm.load_dice(3)
    assert count(gm, lambda: gm.click("Items"), lambda: gm.press("Return")) == 2
    assert "Minor Healing Potion: 1 of 2 seconds" in gm.log
    gm.press(*["Space"] * 5, "Q")
    assert gm["Ann"]["hp"] == 12 - 4 + 3


def test_covering_a_doorway_takes_three_inputs(sit):
    gm = sit(HALL + "turn Wren")
    assert count(gm, lambda: gm.click("Wait"), lambda: gm.pick("Cover a doorway"), lambda: click_hex(gm, 8, 6)) == 3
    assert "Wren covers hex 8,6" in gm.log


def test_what_is_under_way_or_forced_comes_first(sit):
    gm = sit(HALL + "turn Mage\nMage casts Haste on Ann\nchoose cast")
    gm.press(*["Space"] * 5)
    assert (gm.active, gm.card.turn.tiles[0].why) == ("Mage", "urgent")
    gm.press("Q")
    assert gm.card.title.text() == "Mage casts Haste"
    gm.enter("9")
    gm.command("Wren is stunned")
    gm.press("Space")
    assert (gm.active, [each.accessibleName() for each in tiles(gm)]) == ("Wren", ["Do nothing"])


def test_after_the_deed_the_card_tells_it_and_offers_to_end_the_turn(sit):
    gm = sit(HALL + "Ann attacks Orc")
    gm.enter("16")
    assert [(each.accessibleName(), each.key) for each in tiles(gm)] == [("End turn", "Space")]
    assert "Ann misses" in gm.card.turn.text.text()


def test_no_called_roll_and_no_maneuver_has_a_key_of_the_tiles(sit):
    gm = sit(HALL)
    declared = {each.shortcut for key in ("gurps", "scifi20") for each in system_for(key).commands.values()}
    offered = {each.shortcut for each in flattened(gm.window.maneuvers.offers)}
    assert set(TILE_KEYS).isdisjoint({*"".join(VERDICTS).upper(), *declared, *offered})
    gm.enter("14")
    assert (gm.purpose, gm.active, gm.document.controller.can_undo) == (None, "Ann", True)
    assert "attacks" not in gm.log


def test_the_ranking_can_be_hidden_for_pcs_alone(sit):
    gm = sit(HALL)
    assert tiles(gm)
    gm.menu("View", "Appearance", "Suggest actions for PCs")
    assert not tiles(gm)
    gm.press("Space")
    assert (gm.active, bool(tiles(gm))) == ("Orc", True)


def test_other_finds_any_action_and_says_why_one_is_refused(sit):
    gm = sit(HALL)
    gm.press("/")
    gm.enter("kneel")
    assert gm["Ann"]["posture"] == "kneeling"
    gm.command("Ann attacks Orc")
    gm.enter("16")
    gm.click("Other")
    gm.type("evaluate")
    (row, *_) = QApplication.activePopupWidget().shown
    assert row.dimmed and "Ann" in row.cells[0]
    gm.press("Escape")


def places(gm, within):
    shown = gm.buttons(within).values()
    return {id(each): (each.mapTo(gm.window, QPoint()), each.size()) for each in shown}


def test_the_map_has_45_percent_of_the_window_and_never_moves(sit):
    gm = sit(HALL)
    usual = gm.window.map.geometry()
    assert usual.width() * usual.height() >= 0.45 * 1366 * 768
    for line in ("dice ask", "Ann attacks Orc", "roll 9", "choose dodge", "roll 16", "roll 3", "Mage casts Armor"):
        gm.document.run_line(line)
        gm.settle()
        assert gm.window.map.geometry() == usual, line


def test_nothing_shifts_when_an_option_is_toggled_or_a_door_comes_in_reach(sit):
    gm = sit(HALL + "Ann attacks Orc")
    before = places(gm, gm.card)
    gm.click("Rapid Strike")
    assert gm.card.target.total.figure == str(14 - 6)
    assert places(gm, gm.card) == before
    gm.press("Escape")
    # The arrow to those that do not fit comes after the last that does, and which that is depends on the font.
    before = {key: place for key, place in places(gm, gm.window.maneuvers).items() if place[1].width() > 25}
    gm.command("place Ann at 8,6")
    assert "Open door" in gm.buttons(gm.window.maneuvers)
    assert before.items() <= places(gm, gm.window.maneuvers).items()


def test_the_roll_is_typed_in_the_same_place_on_every_card(sit):
    gm, seen = sit(HALL + "dice ask\nAnn attacks Orc"), set()
    for called in ("9", "16", "3"):
        seen.add((gm.card.entry.mapTo(gm.window, QPoint()).toTuple(), gm.card.entry.size().toTuple()))
        gm.enter(called)
    assert (len(seen), gm["Orc"]["hp"]) == (1, 60 - 4)


@pytest.mark.parametrize(("figure", "tone"), [("60%", "good"), (">99%", "good"), ("44%", "warning"), ("<1%", "bad")])
def test_odds_are_coloured_by_their_size(figure, tone):
    assert theme.odds_colour(figure) == theme.tone_colour(tone)


def test_a_refusal_offers_its_remedy(sit):
    gm = sit(HALL + "place Orc at 5,9\nAnn attacks Orc")
    gm.click("Close in", gm.card)
    assert (gm.purpose, gm.combatant("Ann").place.hex) == ("attack", Hex.at(5, 8))
    gm.press("Escape")
    gm.command("turn Wren")
    gm.command("Wren attacks Imp, shots 2")
    gm.enter("16")
    gm.command("turn Wren")
    gm.command("Wren attacks Imp with Pistol")
    gm.click("Reload Pistol", gm.card)
    assert (gm.purpose, "reload" in gm.log.lower()) == (None, True)


def test_a_scifi20_attack_out_of_reach_offers_to_close_in(sit, make_document):
    gm = sit()
    gm.document.replace(make_document(DECK + "place Orc at 5,10", automatic=True, system="scifi20").controller)
    gm.press("A")
    gm.click("Close in", gm.card)
    assert (gm.purpose, gm.combatant("Ann").place.hex) == ("attack", Hex.at(5, 9))


def test_tiles_that_take_long_are_worked_out_between_events_and_dropped_at_a_change(sit):
    gm = sit(launch="example:crypt")
    turn, document = gm.card.turn, gm.window.document
    wanted = [each.accessibleName() for each in tiles(gm)]
    document.run_line("turn to Isaude")
    turn.work_out(0)
    assert (turn.is_due, tiles(gm)) == (True, [])
    document.undo()
    while turn.is_due:
        turn.work_out(0.001)
    assert wanted and [each.accessibleName() for each in tiles(gm)] == wanted


def test_the_tiles_are_there_once_the_foes_have_been_played(sit):
    gm = sit(HALL + "dice auto\nnext")
    gm.click("Play the foes")
    gm.qtbot.waitUntil(lambda: gm.active == "Mage" and gm.document.controller.foes_played is None)
    gm.qtbot.waitUntil(lambda: bool(tiles(gm)), timeout=2000)


def test_a_spells_rarer_settings_are_in_reach_beside_its_title(sit):
    gm = sit(HALL + "turn Mage\nMage casts Armor")
    link = gm.card.fields.options_link
    assert link.visibleRegion().boundingRect() == link.rect()
    gm.click("Subject unseen")
    assert link.value == "Subject unseen"


def names(gm):
    return [each.accessibleName() for each in tiles(gm)]


WIZARD = HALL + "add Zed: IQ 14; Speed 1; FP 20; Traits: Magery 3; Spells: Fireball-14, Armor-14\n"
WIZARD += "Zed is a PC\nZed joins side Heroes\nplace Zed at 12,10 facing SE\nturn Zed\n"
ROUND = ["Space"] * 6


@pytest.mark.parametrize(
    "deed",
    [
        "Ann moves to 5,12",
        "Ann declares all-out defense dodge",
        "Ann waits",
        "turn Wren\nWren aims at Imp",
        "turn Mage\nMage casts Armor\nchoose cast\nroll 9",
    ],
)
def test_a_spent_turn_leads_with_end_turn(sit, deed):
    gm = sit(HALL + "place Orc at 18,1\n" + deed)
    assert (gm.purpose, names(gm)[0]) == (None, "End turn")


def test_a_crouch_that_is_still_free_comes_after_end_turn(sit):
    gm = sit(launch="example:warehouse")
    gm.press("Q")
    assert "opens the door" in gm.log
    assert names(gm) == ["End turn", "Crouch"]


def test_a_held_missile_is_thrown_or_enlarged_and_not_cast_again(sit):
    gm = sit(WIZARD + "Zed casts Fireball, energy 2\nchoose cast\nroll 9")
    gm.press(*ROUND)
    assert (gm.active, names(gm)[0].startswith("Fireball at "), "Cast again" in names(gm)) == ("Zed", True, False)
    enlarge = tiles(gm)[names(gm).index("Enlarge Fireball")]
    assert (enlarge.figure, enlarge.note) == ("4d", "for 2 energy")
    gm.command("Zed casts Armor")
    gm.click("Cast", gm.card)
    assert gm.card.title.text() == "Against the rules: Zed cannot cast while holding Fireball."


@pytest.mark.parametrize(("roll", "is_offered"), [(9, False), (16, True)])
def test_a_spell_is_offered_again_only_if_it_is_not_running(sit, roll, is_offered):
    gm = sit(WIZARD + f"Zed casts Armor, energy 4\nchoose cast\nroll {roll}")
    gm.press(*ROUND)
    first = tiles(gm)[0]
    assert (first.tile.why == "again") == is_offered
    if is_offered:  # 196 of 216 throws are 14 or less.
        assert (first.reason, first.figure) == ("Armor, Zed, Energy 4 · roll against 14", "91%")


def test_two_ways_to_close_in_are_enough_and_each_says_how_far_the_foe_is(sit):
    gm = sit(launch="example:crypt")
    assert tiles(gm)[0].reason == "7 yd away, to use Mace"  # From column 6 to column 13.
    for _ in range(2):
        assert sum(name.startswith(("Close in", "Flank")) for name in names(gm)) == 2
        gm.press("Space")


def test_aim_and_defense_have_a_figure(sit):
    gm = sit(HALL + "turn Wren")
    aim = next(each for each in tiles(gm) if each.accessibleName().startswith("Aim at"))
    assert (aim.figure, aim.note) == ("+2", "to hit next turn")  # The pistol's Acc.
    gm = sit(launch="example:warehouse")
    defense = tiles(gm)[names(gm).index("All-Out Defense")]
    assert (defense.figure, defense.note) == ("+2", "to Dodge")


def test_a_shot_that_was_aimed_comes_first(sit):
    gm = sit(HALL + "turn Wren\nWren aims at Imp")
    gm.press(*["Space"] * 5)
    assert (names(gm)[0].startswith("Pistol at Imp"), gm.card.turn.tiles[0].why) == (True, "urgent")


def test_a_move_that_is_called_off_leaves_the_turn_as_it_was(sit):
    gm = sit(HALL)
    before = gm.document.encounter, gm.log
    gm.press("M", "Escape")
    assert (gm.document.encounter, gm.log) == before


def test_a_flier_is_offered_no_bite_that_it_is_too_high_for(sit):
    gm = sit(launch="example:dragon")
    while gm.active != "Dragon":
        gm.press("Q", "Space")
    assert tiles(gm) and not any(name.startswith("Bite at Harl") for name in names(gm))


def test_a_vessels_bar_marks_the_posts_that_have_acted(sit):
    gm = sit(launch="example:intercept")
    gm.command("dice auto")

    def bar():
        return {each.label for each in gm.window.maneuvers.offers}

    assert {"Captain", "Sensors", "Guns 3/3"} <= bar()
    for deed in ("Rally the crew", "Lock sensors"):  # A standard action, which leaves a move; a full round's.
        gm.click(deed, gm.card)
        while gm.purpose:
            gm.click("Roll", gm.card)
    assert {"Captain ½", "Sensors ✓", "Comms", "Guns 3/3"} <= bar()


def test_all_whom_a_cone_catches_are_in_sight(sit):
    gm = sit(launch="example:dragon")
    gm.command("turn Dragon")
    gm.command("Dragon attacks Harl with Fire Breath")
    caught = gm.card.footnote
    assert caught.text().startswith("Catches Harl") and caught.heightForWidth(caught.width()) <= caught.height()
    assert caught.visibleRegion().boundingRect() == caught.rect()


def test_the_odds_say_why_more_lands_than_the_roll_gives(sit):
    gm = sit(HALL + "Ann attacks Orc at skull")
    shown = {each.label: each.text for each in gm.card.odds.figures}
    assert (shown["Roll"], shown["Near miss"]) == ("16%", "+10%")  # Of 216 throws 35 make 14 - 7, and 21 are an 8.


@pytest.mark.parametrize(
    ("script", "name", "figure"),
    [
        ("place Orc at 18,1\nAnn -3 hp\nAnn -3 hp\nAnn -2 hp", "Use Minor Healing Potion", ("1d", "HP restored")),
        ("Ann is prone", "Get to the knees", ("+1", "to defend")),  # B551: from -3 to -2.
        ("Ann is kneeling", "Stand up", ("+2", "to defend")),
        ("turn Wren\nWren drops Pistol", "Pick up Pistol", ("2d", "pi damage")),
        ("remove Orc\nremove Imp", "Wait", ("1st", "to strike")),
    ],
)
def test_a_tile_with_no_roll_shows_what_it_gives(sit, script, name, figure):
    gm = sit(HALL + script)
    assert {each.accessibleName(): (each.figure, each.note) for each in tiles(gm)}.get(name) == figure


def test_one_door_takes_one_tile(sit):
    gm = sit(launch="example:warehouse")
    assert len([each for each in tiles(gm) if "door" in each.accessibleDescription()]) == 1


def test_a_burn_that_cannot_fail_shows_the_new_speed(sit):
    gm = sit(launch="example:intercept")
    gm.press("Space")
    burn = next(each for each in tiles(gm) if "Accelerate" in each.accessibleName())
    now, hexes = gm["Flint"]["speed"], int(burn.accessibleName().split()[-1])
    assert (burn.figure, burn.note) == (f"Speed {now + hexes}", f"from {now}")


def test_a_punch_is_not_offered_as_the_lost_swords_attack_again(sit):
    gm = sit(HALL + "Ann attacks Orc\nroll 15\nAnn drops Sword")
    gm.press(*ROUND[:5])
    assert (gm.active, "Attack again" in names(gm)) == ("Ann", False)


def test_the_maps_own_darkness_is_not_listed_as_an_option(sit):
    gm = sit(launch="example:warehouse")
    gm.command("turn Inspector Vey")
    gm.command("Inspector Vey attacks Docker")
    assert "Darkness" not in gm.card.fields.options_cell.value
    gm.command("set darkness 8")
    assert "Darkness 8" in gm.card.fields.options_cell.value


def test_the_arrows_step_a_spells_energy_by_a_level(sit):
    gm = sit(WIZARD + "Zed casts Armor")
    gm.card.fields.editors["cost"].spin.stepUp()
    gm.settle()
    assert "Pays 4 FP. +2 to DR." in gm.card.notes.text()


def test_a_reload_under_way_shows_beside_the_weapon(sit):
    gm = sit(HALL + "turn Wren\nWren attacks Imp\nroll 16\nturn Ann\nturn Wren\nWren reloads Pistol")
    weapon = gm.combatant("Wren").sheet.weapons[0]
    assert _in_hand(gm.combatant("Wren"), weapon).detail == "1 of 2 shots · 1 s into a reload"


@pytest.mark.parametrize(("who", "has_automatic"), [("Agent Okoro", True), ("Inspector Vey", False)])
def test_the_menu_of_a_hex_offers_suppression_fire_with_an_automatic_weapon(sit, who, has_automatic):
    gm = sit(launch="example:warehouse")
    gm.command(f"turn {who}")
    controller = gm.card.document.controller
    found = [each for each in offers_at(controller, Hex.at(12, 11)) if each.label == "Suppression fire"]
    assert len(found) == has_automatic
    if found:
        controller.do(found[0].command)
        assert (controller.question.purpose, controller.question.fields[0].value) == ("zone", "12,11")


def test_better_ways_is_the_only_way_to_ask_for_suggestions(sit):
    gm = sit(HALL + "Ann attacks Orc")
    gm.card.fields.open_options()
    assert gm.card.better.isVisible()
    assert "modifier" in gm.card.fields.rest.editors
    assert "suggest" not in gm.card.fields.rest.editors


def test_better_ways_lists_only_what_is_better_than_the_cards_choice(sit):
    gm = sit(HALL + "Ann attacks Orc, suggest")
    best = gm.card._better[0]
    gm.card._apply(best[1])
    gm.settle()
    assert gm.card._better == []
