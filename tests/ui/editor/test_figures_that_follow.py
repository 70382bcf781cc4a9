"""What follows from a change in the form, in play: spare shots, an attack's dice, ranges and a trait's bonuses."""

import pytest

from tests.ui.editor.desk import Desk
from tests.ui.editor.test_building import THUG, new, play
from tracker.engine.dice import Dice
from tracker.gurps.rules.ranged.ammunition import spare
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.views.sheet import pages


def editing(sit, stats):
    gm = sit(f"{THUG}\nadd Ann: Speed 7; {stats}")
    gm.click_row("Ann")
    gm.press("Ctrl+I")
    return gm, Desk(gm)


def first_mode(gm, who="Ann"):
    return gm.combatant(who).sheet.weapons[0].modes[0]


def spares(gm):
    ann = gm.combatant("Ann")
    (pistol,) = ann.sheet.weapons
    return spare(ann, pistol, pistol.ammunition[0])


def magazines(gm):
    line = list(pages.gear_page(gm.document.fight, gm.id("Ann")))[-1]
    return line.text, line.detail


def test_magazines_are_emptied_by_reloading_and_take_their_shots_with_them(sit):
    gm, desk = editing(sit, "Pistol (14): 2d pi, Range 100/1000, Shots 2(1)")
    desk.click("gear.add new")
    desk.tab("Magazine", "3", "", "reloads")
    desk.done()
    assert magazines(gm) == ("Magazine ×3", "6 of 6 shots")
    play(gm, "start", *["Ann attacks Thug", "roll 14", "end turn", "end turn"] * 2, "Ann reloads Pistol")
    assert magazines(gm) == ("Magazine ×2", "4 of 6 shots")
    play(gm, "end turn", "end turn", "Ann drops Magazine")
    assert (spares(gm), magazines(gm)[0]) == (0, "Magazine ×0")
    assert "It is Magazine ×2" in gm.log
    play(gm, "undo")
    assert spares(gm) == 4


def test_the_fallen_are_looted_of_the_magazines_that_they_have_not_emptied(sit):
    gun = "Pistol (14): 2d pi, Range 100/1000, Shots 1(1), ammo Clip"
    gm = sit(f"{THUG}\nadd Ann: Speed 7; {gun} 1; Equipment: Clip, Rope")
    play(gm, "start", "Ann attacks Thug", "roll 14", "end turn", "end turn", "Ann reloads Pistol", "end turn")
    play(gm, "Ann is unconscious", "Thug loots Ann", "choose anyway")
    assert [each.name for each in gm.combatant("Thug").sheet.gear] == ["Rope"]


@pytest.mark.parametrize(
    ("was", "now", "attack"),
    [
        ("Burning Attack 2", "Burning Attack 5", ("Burning Attack", "5d burn", 0)),
        ("Innate Attack 3 (cutting)", "Innate Attack 1 (cutting)", ("Innate Attack", "1d cut", 0)),
        ("Burning Attack 3d", "Burning Attack 4d", ("Burning Attack 4d", "4d burn", 0)),
        ("Burning Attack", "Burning Attack 3", ("Burning Attack", "3d burn", 0)),
        ("Affliction 1", "Affliction 4", ("Affliction", "HT-3 aff", 0)),
        ("Binding 10", "Binding 14", ("Binding", "", 14)),
    ],
)
def test_an_attack_follows_the_level_of_its_trait(sit, was, now, attack):
    gm, desk = editing(sit, f"Traits: {was}")
    before = gm.combatant("Ann").sheet
    desk.fill("traits.0.name", now)
    (weapon,) = gm.combatant("Ann").sheet.weapons
    assert (weapon.name, str(weapon.modes[0].damage), weapon.modes[0].damage.riders.hold_st) == attack
    gm.press("Ctrl+Z")
    assert gm.combatant("Ann").sheet == before


def test_an_innate_attack_completes_and_hits_at_its_new_level(sit):
    gm, desk = editing(sit, "DX 18")
    desk.click("traits.add new")
    desk.tab("crushing att 2")
    assert desk["traits.0.play"].cell.text == "● automatic"
    desk.click("traits.0.fold")
    desk.fill("traits.0.level", "4")
    desk.done()
    play(gm, "start", "Ann attacks Thug with Crushing Attack", "roll 8", "choose dodge", "roll 16")
    assert gm.document.question.dice == Dice(4)


def test_a_range_is_typed_as_a_multiple_of_st_and_follows_it(sit):
    gm, desk = editing(sit, "ST 12")
    desk.click("weapons.add ranged")
    desk.tab("Javelin", "", "", "", "", "", "thr+1", "imp", "", "", "x1.5", "ST×2.5")
    assert (first_mode(gm).ranged.half_damage, first_mode(gm).ranged.maximum) == (18, 30)
    desk.fill("st", "14")
    assert (first_mode(gm).ranged.half_damage, first_mode(gm).ranged.maximum) == (21, 35)


def test_a_guns_range_does_not_follow_st(sit):
    gm, desk = editing(sit, "Pistol: 2d pi, Range 100/1000")
    desk.fill("st", "14")
    assert first_mode(gm).ranged.maximum == 1000


def test_more_damage_at_speed_is_made_in_the_form_and_rolled(sit):
    gm, desk = editing(sit, "Horn (14): 1d imp, Reach 1")
    desk.click("weapons.0.modes.0.more", "Damage", "More damage at speed")
    desk.tab("2d", "7")
    assert first_mode(gm).use.at_speed == ((7, Dice(2)),)
    desk.done()
    play(gm, "start", "Ann attacks Thug with Horn, velocity 8", "roll 10", "choose dodge", "roll 16")
    assert gm.document.question.dice == Dice(3)


def test_a_traits_own_bonus_is_played_and_one_that_would_not_be_is_refused(sit):
    gm, desk = editing(sit, "Traits: Demon Bane, Combat Reflexes")
    for entry in ("traits.0", "traits.1"):
        desk.click(f"{entry}.fold")
        desk.click(f"{entry}.more", "Its own bonuses")
    desk.fill("traits.0.bonuses", "good with poison")
    desk.fill("traits.1.bonuses", "+2 to resist poison")
    assert list(desk.problems()) == ["traits.0.bonuses", "traits.1.bonuses"]
    desk.fill("traits.0.bonuses", "+2 to attacks against demons")
    assert [each.bonuses for each in gm.combatant("Ann").sheet.traits] == [("+2 to attacks against demons",), ()]
    desk.fill("traits.1.bonuses", "")
    desk.done()
    play(gm, "start", "Ann attacks Thug")
    assert any("demons" in each.label for each in gm.document.question.fields)


def test_a_monsters_first_attack_goes_by_its_name_and_can_be_turned(sit):
    gm = sit(THUG)
    desk = new(gm, "Monster")
    desk.tab("Wyrm")
    desk.fill("weapons.0.name", "Fire breath", "", "", "", "", "", "3d")
    assert first_mode(gm, "Wyrm").ranged
    desk.click("weapons.0.modes.0.more", "Make it a melee attack")
    assert (first_mode(gm, "Wyrm").ranged, str(first_mode(gm, "Wyrm").damage)) == (None, "3d burn")


def test_the_log_says_what_changed_in_a_damage_that_is_written_alike(sit):
    gm, desk = editing(sit, "Sting (12): 1d imp")
    desk.click("weapons.0.modes.0.more", "Inflicts a condition")
    desk.tab("nauseated")
    assert "damage: condition stunned → nauseated" in gm.log


def test_typing_at_an_open_list_picks_by_name(sit):
    gm, desk = editing(sit, "ST 10")
    desk.click("body")
    gm.type("quadr")
    gm.press("Return")
    assert gm.combatant("Ann").sheet.body.name == "Quadruped"


def test_the_librarys_weapons_are_found_by_their_skill(sit):
    gm, desk = editing(sit, "ST 10")
    desk.click("weapons.library")
    gm.type("knife dirk")
    gm.press("Return")
    assert [each.name for each in gm.combatant("Ann").sheet.weapons] == ["Boot Dirk"]


def test_a_combatant_has_a_tougher_copy(sit):
    gm = sit("add Orc: ST 20; Skills: Brawling-12")
    gm.click_row("Orc")
    gm.menu("Combatant", "New combatant", "Tougher copy of Orc")
    copy = gm.combatant("Tougher Orc")
    assert (copy.side, copy.sheet.st, copy.sheet.skills[0].level) == ("Foes", 22, 13)


def test_a_ship_and_those_who_take_its_posts_are_of_one_side(sit):
    gm = sit()
    gm.menu("File", "New", "New SciFi20 fight")
    play(gm, "add Ilse", "Ilse is a pc", "add Teo")
    desk = new(gm, "Starship")
    desk.tab("Patience")
    desk.click("crew.pilot", "Ilse")
    desk.click("crew.engineer", "Teo")
    assert [gm.combatant(each).side for each in ("Ilse", "Patience", "Teo")] == ["Heroes"] * 3


@pytest.mark.parametrize(
    ("text", "covers"),
    [
        ("Vest DR 8", ("torso",)),
        ("Vest: DR 8", ("torso",)),
        ("DR 8 vest", ("torso",)),
        ("Helmet DR 8 (flexible)", ("skull",)),
        ("Vest DR 8 (torso, groin)", ("torso", "groin")),
        ("Leather armor DR 8", ()),
        ('DR 8 ("Vest")', ()),
        ("Equipment: Vest (DR 8)", ()),
    ],
)
def test_a_garment_covers_its_own_places_except_in_release_1s_notation(text, covers):
    assert [(each.dr, each.covers) for each in read_statblock(f"Ann: ST 10; {text}").sheet.armor] == [(8, covers)]


def test_a_range_that_a_typed_edit_states_stays(sit):
    gm = sit("add Ann: Javelin (12): thr+1 imp, Range 15/25")
    play(gm, "edit Ann: ST 12")
    assert first_mode(gm).ranged.maximum == 30
    play(gm, "edit Ann: ST 14; Javelin (12): thr+1 imp, Range 18/30")
    assert first_mode(gm).ranged.maximum == 30


def test_a_missile_and_a_blocking_spell_of_the_gms_own_fight(sit):
    gm, desk = editing(sit, "DX 18; Traits: Magery 1")
    for name, kind in (("Ice Needle", "missile"), ("Mirror Ward", "blocking")):
        desk.click("spells.add new")
        gm.type(name)
        gm.press("Up", "Return")
        rule = Desk(gm)
        rule.click("row.kind", kind)
        rule.done()
        gm.activate(desk.window)
        desk.tab("14")
    desk.done()
    assert [each.own.lasts for each in gm.combatant("Ann").sheet.spells] == [0, 0]
    play(gm, "start", "Ann casts Ice Needle, energy 1", "choose cast", "roll 10", "end turn")
    play(gm, "Thug attacks Ann", "roll 10", "choose spell", "roll 12", "end turn")
    assert (gm["Ann"]["hp"], gm["Ann"]["fp"]) == (10, 10 - 1 - 1)
    play(gm, "Ann attacks Thug with Ice Needle", "roll 8", "choose dodge", "roll 16", "roll 2")
    assert gm["Thug"]["hp"] == 20 - 2


@pytest.mark.parametrize("dice", ["1d", "2d seconds"])
def test_dice_for_a_time_are_not_taken_for_days(sit, dice):
    gm, desk = editing(sit, "Breath (12): 2d burn, Range 10, recharge 5 seconds")
    desk.fill("weapons.0.modes.0.use.recharge", dice)
    assert "cannot be rolled" in desk.problems()["weapons.0.modes.0.use.recharge"]
    assert first_mode(gm).use.recharge == 5


def test_what_a_skill_follows_is_picked(sit):
    gm, desk = editing(sit, "DX 10; Skills: Karate-12, Kicking-10")
    desk.click("skills.1.base", "A technique of", "Karate")
    assert desk["skills.1.relative"].text() == "Karate−2"
    desk.fill("skills.0.level", "14")
    assert gm.combatant("Ann").sheet.skill("Kicking").level == 12
    desk.click("skills.0.base", "DX")
    assert desk["skills.0.relative"].text() == "DX+4"
