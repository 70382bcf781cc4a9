"""Sheets that are built with clicks, Tab and plain words alone, and then fight."""

import pytest

from tests.ui.editor.desk import Desk
from tracker.engine.dice import Dice
from tracker.files.gurps.own_catalogue import OWN_RULES
from tracker.gurps.model.sheet.weapons import Ammunition, Ranged
from tracker.ui import mime

THUG = "add Thug: HP 20; Speed 4\ndice ask"


def new(gm, kind):
    gm.menu("Combatant", "New combatant", kind)
    return Desk(gm)


def play(gm, *lines):
    for line in lines:
        gm.command(line)
        assert not gm.window.command_bar.text(), (line, gm.notices, gm.document.question)


def test_the_drawings_character_shoots_and_is_shot(sit):
    gm = sit(THUG)
    desk = new(gm, "Person")
    desk.tab("Mara Voss", "player", "", "", "11", "13", "12", "11", "", "13", "", "", "", "", "", "8")
    desk.click("skills.add new")
    desk.tab("guns pist", "DX+2", "", "Knife", "", "", "Stelth", "", "14")
    desk.click("traits.add new")
    desk.tab("combat ref", "Cowardise (12)", "high pain tres")
    desk.click("weapons.add ranged")
    desk.tab("Service Pistol", "", "", "", "9", "2.5", "2d+2", "pi", "", "2", "150", "1,800", "3", "16", "3", "-2", "2")
    desk.click("weapons.add melee")
    desk.tab("Knife", "", "", "", "", "", "swing-2", "", "", "c, 1")
    desk.click("armor.add new")
    desk.tab("Ballistic vest", "8", "piercing")
    desk.click("armor.0.against", "cutting")
    desk.fill("armor.0.else", "2")
    desk.click("armor.0.flexible")
    desk.click("gear.add new")
    desk.tab("Magazine", "2", "0.5 lb", "reloads", "Stimulant", "", "0.1", "restores 1d FP")
    desk.fill("notes", "Owes the harbor master a favor.")
    assert desk.window.block.figures.text().split()[:2] == ["Dodge", "10"]  # Speed 6, +3, and Combat Reflexes.
    desk.done()

    mara = gm.combatant("Mara Voss")
    sheet, (pistol, knife) = mara.sheet, mara.sheet.weapons
    assert (mara.player, mara.side) == (True, "Heroes")
    assert (sheet.st, sheet.dx, sheet.iq, sheet.ht, sheet.will, sheet.per, sheet.tl) == (11, 13, 12, 11, None, 13, 8)
    assert [(each.name, each.level) for each in sheet.skills] == [("Guns (Pistol)", 15), ("Knife", 13), ("Stealth", 14)]
    traits = [(each.name, each.self_control) for each in sheet.traits]
    assert traits == [("Combat Reflexes", 0), ("Cowardice", 12), ("High Pain Threshold", 0)]
    figures = {
        "half_damage": 150,
        "maximum": 1800,
        "rate_of_fire": 3,
        "shots": 16,
        "reload": 3,
        "bulk": -2,
        "recoil": 2,
    }
    assert pistol.modes[0].ranged == Ranged("firearm", 2, **figures)
    assert (pistol.held, pistol.ammunition) == ("main", (Ammunition("Magazine", 32),))
    assert (str(knife.modes[0].damage), knife.modes[0].reach, knife.held) == ("sw-2 cut", (0, 1), "")
    assert sheet.notes == "Owes the harbor master a favor."

    play(gm, "start", "Mara attacks Thug", "roll 11", "choose dodge", "roll 16", "roll 7")  # 15, −4 for 10 yards.
    assert gm["Thug"]["hp"] == 20 - 7
    play(
        gm,
        "end turn",
        "end turn",
        "Mara takes 10 pi to torso",
        "Mara takes 3 cr to torso",
        "Mara takes 1 cr to left leg",
        "Mara -6 fp",
    )
    assert gm["Mara"]["hp"] == 11 - (10 - 8) - (3 - 2) - 1
    play(gm, "Mara uses Stimulant")
    assert gm.purpose
    play(gm, "roll 4")
    assert gm["Mara"]["fp"] == 11 - 6 + 4


def test_a_monster_breathes_fire_and_must_wait_to_do_it_again(sit):
    gm = sit(THUG)
    desk = new(gm, "Monster")
    desk.tab("Cinder drake")
    desk.click("body", "Winged Quadruped")
    desk.click("weapons.add ranged")
    desk.tab("Fire breath", "", "14", "", "", "", "3d", "burn", "", "", "20")
    desk.click("weapons.0.modes.0.more", "Recharge, costs", "Recharge")
    desk.tab("5 seconds")
    desk.click("weapons.0.modes.0.more", "Area", "Jet")
    desk.click("armor.add new")
    desk.tab("Scales", "4")
    desk.done()

    sheet = gm.combatant("Cinder drake").sheet
    (breath,) = sheet.weapons
    assert (breath.limb, breath.modes[0].damage.dice, breath.modes[0].use.recharge) == ("body", Dice(3), 5)
    assert [(each.dr, each.natural, each.covers) for each in sheet.armor] == [(4, True, ())]
    play(gm, "start", "Cinder attacks Thug with Fire breath", "roll 14", "choose dodge", "roll 16", "roll 2")
    assert gm["Thug"]["hp"] == 20 - 2
    play(gm, "end turn", "end turn", "Cinder attacks Thug with Fire breath")
    assert "recharg" in f"{gm.document.question}".lower()


def test_a_spell_of_the_gms_own_is_cast(sit):
    gm = sit(f"{THUG}\nadd Mage: Speed 6; IQ 14")
    gm.click_row("Mage")
    gm.press("Ctrl+I")
    desk = Desk(gm)
    desk.click("spells.add new")
    gm.type("Glass Skin")
    gm.press("Up", "Return")  # Make a spell of my own.
    rule = Desk(gm)
    assert rule["name"].text() == "Glass Skin"
    rule.fill("row.energy", "3")
    rule.fill("row.lasts", "2 min")
    rule.click("row.features.add", "While it lasts", "Damage Resistance")
    rule.tab("4")
    rule.done()
    assert [each.row.name for each in OWN_RULES.own()] == ["Glass Skin"]
    assert desk["spells.0.play"].cell.text == "● automatic"
    gm.activate(desk.window)
    desk.fill("spells.0.level", "14")
    desk.done()

    play(gm, "Mage casts Glass Skin on Mage, energy 3", "choose cast", "roll 10", "Mage takes 6 cr")
    assert (gm["Mage"]["fp"], gm["Mage"]["hp"]) == (10 - 3, 10 - (6 - 4))
    play(gm, "pass 5 minutes", "Mage takes 1 cr")
    assert gm["Mage"]["hp"] == 7


@pytest.fixture
def space(sit):
    gm = sit()
    gm.menu("File", "New", "New SciFi20 fight")
    play(gm, "add Hulk: ship; SI 200", "add Ilse: Skills: Pilot 8", "add Teo: Skills: Gunnery 7", "dice ask")
    return gm


def test_a_starship_is_armed_and_crewed_and_fires(space):
    gm, desk = space, new(space, "Starship")
    desk.tab("Patience", "player")
    desk.fill("tons", "400", "", "160", "4")
    desk.click("systems.more", "Cargo")
    desk.tab("2")
    desk.click("mounts.add new")
    desk.tab("Bow laser", "", "4d8", "3", "medium")
    desk.click("crew.pilot", "Ilse")
    gm.drop(mime.combatants_mime([gm.id("Teo")]), desk["crew.mount:Bow laser"])
    desk.click("crew.captain", "Someone new")
    gm.press("Ctrl+Z")
    desk.click("crew.engineer", "Someone new")
    desk.fill("mounts.0.name", "Long laser")
    assert desk["crew.mount:Long laser"].cell.text.startswith("Teo")
    desk.done()

    ship = gm.combatant("Patience")
    (laser,) = ship.sheet.mounts
    assert (ship.sheet.tons, ship.sheet.si, ship.sheet.ar, ship.sheet.systems) == (400, 160, 4, {"cargo": 2})
    assert (laser.kind, laser.dice, laser.usp, laser.band) == ("laser", Dice(4, sides=8), 3, "medium")
    aboard = [each.name for each in gm.document.encounter.listed() if each.carrier == ship.id]
    assert sorted(aboard) == ["Engineer of Patience", "Ilse", "Teo"]
    play(gm, "Patience fires Long laser at Hulk")
    assert gm.document.question.who == gm.id("Teo")
    play(gm, "roll 19", "roll 5 5 5 5")
    assert gm["Hulk"]["si"] == 200 - 20
