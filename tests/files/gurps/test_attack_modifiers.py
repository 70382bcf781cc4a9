"""The modifiers and notes of a GCS file's attacks, and how each attack is said to play."""

import pytest

from tests.files.gurps.test_gcs_shapes import character, mode, trait
from tests.table import Table
from tracker.engine.dice import Dice
from tracker.files.gurps.sheet_json import figures
from tracker.files.migrations import library_from_version_1
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.riders import Infliction, Riders, Use
from tracker.gurps.model.sheet.scores import all_weapons


def modifier(name, notes="", levels=0):
    return {"id": "m1", "name": name, "local_notes": notes, "levels": levels}


def power(name, *modifiers, modes=(), **more):
    return trait(name, *modes, modifiers=[modifier(each) if type(each) is str else each for each in modifiers], **more)


def only_mode(*traits):
    (weapon,) = character(traits=list(traits)).sheet.weapons
    (only,) = weapon.modes
    return only


def plays(*traits):
    return {(each.kind, each.name): each.play for each in abilities_of(character(traits=list(traits)).sheet)}


def test_a_breath_has_all_its_modifiers_and_its_damage_prints_as_in_the_file():
    modifiers = [modifier("Cone", "3 yards"), modifier("Costs Fatigue", levels=2), "Double Knockback (dkb)", "Magical"]
    modifiers += [modifier("Takes Recharge", "5 seconds between uses, or 2x the time required to use the ability")]
    modifiers += [modifier("Cyclic", "1 sec", 2), modifier("Armor Divisor", "2")]
    breath = power("Innate Attack (Burn)", *modifiers, modes=[mode("3d burn", id="W1", range="10")])
    read = only_mode(breath)
    assert (str(read.damage), read.damage.riders.cycles, read.ranged.cone) == ("3d(2) burn dkb", 3, 3)
    assert read.use == Use(fp=2, recharge=5)
    assert figures(character(traits=[breath]))["weapons"][0]["damage"] == "3d burn"
    assert set(plays(breath).values()) == {"automatic"}


@pytest.mark.parametrize(
    ("notes", "riders"),
    [
        ("Follow-Up: 1d-3 cor every second for 10 seconds.", Riders(cycles=10)),
        ("FOLLOW UP:  4d tox, or 2d with successful HT roll", Riders(if_resisted=Dice(2))),
        ("Follow-Up: 2 cold", Riders(element="cold")),
        (
            "Follow-up 1d tox. Anyone who loses more than HP/2 to toxic damage is paralyzed until fully healed.",
            Riders(inflicts=(Infliction("symptom", "paralyzed"),)),
        ),
        ("Follow-Up: 2d burn. Inflicts 2d burning every turn thereafter!", Riders(while_held=True)),
    ],
)
def test_what_a_note_says_after_a_follow_up_is_about_that(notes, riders):
    bite = only_mode(power("Fangs", "Follow-Up", modes=[mode("1d imp", usage_notes=notes)]))
    assert (bite.damage.riders, [each.riders for each in bite.follow_ups], bite.use) == (Riders(), [riders], Use())


@pytest.mark.parametrize(
    ("name", "level", "modifiers", "damage", "ranges"),
    [
        ("Innate Attack (Cut)", 3, ["5x Increased 1/2 D Range"], "3d cut", (50, 100)),
        ("Corrosion Attack 1d-1", 0, ["Jet", modifier("Reduced Damage", levels=1)], "1d-2 cor", (5, 10)),
        ("Toxic Attack 1 point", 0, [modifier("Reduced Range", "5 Range Divisor")], "1 tox", (2, 20)),
        ("Affliction", 3, ["Based on Will"], "Will-2 aff", (10, 100)),
        ("Binding", 12, [], "", (0, 100)),
    ],
)
def test_a_trait_with_no_line_has_the_books_figures(name, level, modifiers, damage, ranges):
    read = character(traits=[power(name, *modifiers, levels=level)]).sheet.weapons[0].modes[0]
    assert (str(read.damage), (read.ranged.half_damage, read.ranged.maximum), read.use.unread) == (damage, ranges, ())
    assert read.damage.riders.hold_st == (0 if damage else level)


def test_an_affliction_joins_the_carrier_that_it_names():
    venom = power(
        "Affliction", "Follow-Up (@Carrier@)", modifier("DX Penalty", "Gives -1 to DX per level", 4), levels=2
    )
    venom["modifiers"] += [modifier("Secondary Paralysis"), modifier("10x Duration")]
    venom["replacements"] = {"Carrier": "Teeth"}
    traits = [trait("Fangs", mode("1d imp")), trait("Horn", mode("2d cr")), venom]
    fangs, horn = (weapon.modes[0] for weapon in character(traits=traits).sheet.weapons)
    assert (horn.follow_ups, [str(each) for each in fangs.follow_ups]) == ((), ["HT-1 aff"])
    assert fangs.follow_ups[0].riders.inflicts == (
        Infliction(penalties=(("DX", -4),), lasts_times=10),
        Infliction("failure by 5", "paralyzed", lasts_times=10),
    )
    assert plays(*traits)["trait", "Affliction"] == "automatic"


@pytest.mark.parametrize(
    ("modifiers", "play"),
    [
        (["Low Signature"], "automatic"),
        (["Accessibility, Only at night"], "prompted"),
        (["Bombardment"], "manual"),
        (["Cone"], "manual"),
        ([modifier("Limited Use", "2 uses per day, Fast Reload")], "manual"),
        (["Follow-Up, Tail"], "manual"),
        (["Side Effect, Turns to glass"], "manual"),
    ],
)
def test_a_home_made_trait_is_as_automatic_as_its_attack(modifiers, play):
    found = plays(power("Glass Ray", *modifiers, modes=[mode("2d burn")]))
    assert found == {("trait", "Glass Ray"): play, ("attack", "Glass Ray"): play}


def test_damage_that_is_left_to_the_gm_is_manual():
    assert plays(trait("Odd", mode("see notes"), mode("1d cr")))["attack", "Odd"] == "manual"


def test_a_sense_is_no_attack_and_a_limbless_thing_has_no_punch_or_bite():
    senses = trait("Vibration Sense", mode("cr", "Ooze Senses", level=0, usage_notes="It feels footsteps."))
    sheet = character(traits=[senses, trait("No Manipulators"), trait("Acid", mode("1d cor"))]).sheet
    assert ([each.name for each in all_weapons(sheet)], sheet.notes) == (["Acid"], "Ooze Senses: It feels footsteps.")


def test_release_1_kept_riders_in_the_text():
    damage = {"kind": "aff", "resist": -2, "text": "contact agent, blindness for 10 seconds"}
    library_from_version_1({"entries": [[{}, {"weapons": [{"modes": [{"follow_ups": [damage]}]}]}]]})
    (blindness,) = damage["riders"]["inflicts"]
    assert (damage["riders"]["delivery"], blindness["condition"], blindness["seconds"]) == ("contact", "blinded", 10)


def hit_by(figures, *answers):
    table = Table(f"add Imp: Speed 9; Zap (16): {figures}\nadd Ann: HP 30\nstart")
    return table.play("Imp attacks Ann with Zap\nroll 9\nchoose none", *answers)


@pytest.mark.parametrize(("roll", "hp"), [(10, 26), (11, 21)])
def test_a_made_roll_halves_the_damage(roll, hp):
    table = hit_by("3d tox, resisted by HT, half if resisted", "roll damage 9", f"roll resistance {roll}")
    assert table["Ann"]["hp"] == hp


@pytest.mark.parametrize(
    ("words", "alight"), [("fire", True), ("element cold", False), ("no incendiary effect", False)]
)
def test_only_flame_lights_clothes(words, alight):
    assert ("alight" in hit_by(f"1d burn, {words}", "roll damage 5").log) == alight


def test_a_one_shot_binding_is_not_layered():
    table = hit_by("binds (ST 12), one-shot, Range 10").play("turn Imp\nImp attacks Ann with Zap\nroll 9\nchoose none")
    assert "cannot be layered" in table.log
    assert "has ST 13" not in table.log


def test_a_narrow_blade_finds_chinks_at_2_less():
    estoc = mode("1d imp", level=16, usage_notes="Reduce penalty for targeting chinks in armor by -2", reach="1")
    sheet = character(
        equipment=[{"id": "e1", "description": "Estoc", "quantity": 1, "equipped": True, "weapons": [estoc]}]
    ).sheet
    table = Table("add Ann: Speed 1; DR 4 (torso)")
    table.controller.do(table.system.add("Bo", sheet))
    assert table.play("start\nBo attacks Ann with Estoc, chinks on").target == 16 - 6


def test_typed_damage_has_riders():
    table = Table("add Orc: HP 30\nOrc takes 2 cor every second for 3 seconds\npass 5 seconds")
    assert table["Orc"]["hp"] == 24


def test_deflect_adds_to_defenses_by_itself():
    bonus = {"type": "conditional_modifier", "situation": "to Dodge, Parry and Block from Deflect", "amount": 2}
    plate = {"id": "e1", "description": "Plate", "quantity": 1, "equipped": True, "features": [bonus]}
    table = Table("add Ann: Speed 9")
    table.controller.do(table.system.add("Bo", character(equipment=[plate]).sheet))
    assert table.play("start\nAnn hits Bo by 3 for 2 cr").options["dodge"] == 5 + 3 + 2


@pytest.mark.parametrize(
    ("printed", "notes", "does"),
    [
        ("2d cr", "Drains 1 FP.", "2d cr; follow-up 1 fat"),
        (
            "1d cut",
            "Venom: 2d toxic (HT for half).",
            "1d cut; follow-up 2d tox, resisted by HT, half if resisted",
        ),
        ("1d cut", "Follow-Up: paralysis (HT-2 to resist).", "1d cut; follow-up HT-2 aff, inflicts (paralyzed)"),
        ("1d cut", "Plus 1 point of burning damage.", "1d cut; linked 1 burn"),
        ("3d burn", "Metal armor counts as DR 1.", "3d burn, element electricity"),
        ("2d cr", "May only be dodged.", "2d cr, no block against it, no parry against it"),
        ("2d cr", "Includes +1 for Brawling. Usually aims for the neck.", "2d cr"),
        ("2d cr", "+1 damage at Move 6-9, +1d damage at Move 10+.", "2d cr, plus 1 at Move 6, plus 1d at Move 10"),
        ("1d imp", "Figure damage for each tusk separately.", "1d imp; linked 1d imp"),
        ("1d+1 ctrl", "", "grapples"),
        ("", "Binding ST 15. Sticky.", "binds (ST 15), sticky"),
        ("", "Quick Contest of Will; loser is stunned.", "Will aff, inflicts (stunned), malediction 1"),
        (
            "",
            "Anyone within 5 yards must roll HT at -2 or be nauseated.",
            "HT-2 aff, inflicts (nauseated), emanation (5 yd)",
        ),
        (
            "",
            "Those who see it must roll HT-4 or be petrified.",
            "HT-4 aff, vision-based, inflicts (petrified)",
        ),
    ],
)
def test_the_sentences_of_a_monsters_notes(printed, notes, does):
    sheet = character(traits=[power("Horror", modes=[mode(printed, usage="Zap", usage_notes=notes)])]).sheet
    attack = next(each for each in abilities_of(sheet) if each.kind == "attack")
    assert (attack.play, attack.does) == ("automatic", f"Zap: {does}.")


def test_a_roll_against_something_unknown_does_not_become_a_roll_against_the_damage():
    bite = only_mode(power("Fangs", modes=[mode("1d cut", usage_notes="Victim must roll HT or contract the shakes.")]))
    assert (bite.damage.resist, bite.use.unread) == (None, ("Victim must roll HT or contract the shakes",))


def test_two_linked_traits_with_no_lines_are_one_attack():
    zap = only_mode(power("Crushing Attack", "Link", levels=2), power("Burning Attack", "Link", levels=1))
    assert (str(zap.damage), [str(each) for each in zap.linked], zap.use.unread) == ("2d cr", ["1d burn"], ())


def test_a_link_to_obscure_leaves_a_haze():
    gas = only_mode(power("Affliction", "Link", "Area Effect", levels=1), power("Obscure (Vision)", "Link", levels=4))
    assert gas.use == Use(persists=10, obscures=4)


def test_fangs_follow_up_with_their_owners_one_poison():
    traits = [power("Fangs", "Follow-Up", modes=[mode("1d imp")]), power("Venom Spit", modes=[mode("2d tox")])]
    fangs = next(each for each in character(traits=traits).sheet.weapons if each.name == "Fangs")
    assert [str(each) for each in fangs.modes[0].follow_ups] == ["2d tox"]


@pytest.mark.parametrize(("other", "bites"), [("Weak Bite", ["Weak Bite"]), ("Sharp Beak", ["Bite", "Sharp Beak"])])
def test_weak_bite_leaves_no_bite_at_full_damage_beside_it(other, bites):
    usual = trait("Natural Attacks", mode("1d-1 cr", usage="Bite"), mode("1d cr", usage="Kick"))
    read = character(traits=[usual, trait(other, mode("1d-3 cr", usage="Bite"))])
    assert [each.name for each in read.sheet.weapons if each.limb == "mouth"] == bites
    assert "Kick" in [each.name for each in read.sheet.weapons]
    assert any("usual bite is left out" in each for each in read.warnings) == (other == "Weak Bite")
