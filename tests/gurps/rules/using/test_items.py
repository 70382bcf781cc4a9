"""Potions, poisons, flasks and amulets."""

import pytest

from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.item_names import item_row
from tracker.gurps.rules.areas.lasting import areas
from tracker.gurps.views.sheet.pages import gear_page

ROUND = ("next", "next", "next")


def party(gear, *lines):
    return Table(f"""
add Ann: DX 14; HP 15; Skills: Throwing-14; Knife (12): 1d cut, Reach 1; Equipment: {gear}
add Bo: DX 12; HP 15; Spells: Light-12
add Orc: DX 8; HP 19; Club (12): 1d cr, Reach 1
Ann, Bo join side Heroes
Ann is a pc
dice ask
""").play(*lines)


def gear(table, name="Ann"):
    return {each.name: each.quantity for each in table.combatant(name).sheet.gear}


def labels(offers):
    return [label for offer in offers for label in (offer.label, *labels(offer.more))]


def test_a_potion_takes_two_readies_heals_and_is_counted_down(tmp_path):
    table = party("Healing Potion x2", "Ann -6 hp", "start", "Ann uses Healing Potion")
    assert (table["Ann"]["hp"], gear(table), table.question) == (9, {"Healing Potion": 2}, None)
    save_encounter(tmp_path / "a.encounter", table.play(*ROUND).controller)
    table.controller = open_encounter(tmp_path / "a.encounter").controller
    assert "Continue Healing Potion, 2 of 2" in labels(table.system.turn_offers(table.fight))
    table.play("Ann uses Healing Potion", "roll 4")
    assert (table["Ann"]["hp"], gear(table)) == (13, {"Healing Potion": 1})
    assert (table.play("undo")["Ann"]["hp"], gear(table)) == (9, {"Healing Potion": 2})


def test_a_turn_spent_otherwise_starts_it_over():
    table = party("Healing Potion", "start", "Ann uses Healing Potion", *ROUND, *ROUND, "Ann uses Healing Potion")
    assert "Healing Potion 1/2 s" in table.badges("Ann")


def test_outside_a_fight_it_passes_on_the_clock_and_the_last_one_is_gone():
    table = party("Potion of Healing", "Bo -6 hp", "Ann uses Healing Potion on Bo", "roll 5")
    assert (table["Bo"]["hp"], table.fight.encounter.clock, table.fight.encounter.round, gear(table)) == (14, 2, 0, {})
    with pytest.raises(BadInput, match="nothing to use"):
        table.play("Ann uses Healing Potion")


def test_doses_are_counted_before_bottles():
    table = party("Paut x2 (2/3 uses)", "Ann -9 fp", "Ann uses Paut", "Ann uses Paut")
    (paut,) = table.combatant("Ann").sheet.gear
    assert (table["Ann"]["fp"], paut.quantity, paut.uses) == (1 + 4 + 4, 1, 3)


def test_nobody_doses_a_foe_who_can_resist():
    assert "neither willing" in party("Bladeblack", "start", "Ann uses Bladeblack on Orc").refusal


def test_it_is_offered_on_the_card_the_menu_and_the_sheet():
    table = party("Healing Potion x2", "start")
    (line,) = [each for each in gear_page(table.fight, 0) if each.text.startswith("Healing")]
    for offers in (table.system.turn_offers(table.fight), table.system.offers(table.fight, 0), line.offers):
        assert "On Bo" in labels(offers)


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("Healing Potion, Major", "Major Healing Potion"),
        ("Vials of Healing Elixir", "Minor Healing Potion"),
        ("Potion (Strength)", "Strength Potion"),
        ("Alchemist’s Fire (grenade)", "Alchemist's Fire"),
        ("Nageteppo, Flash", "Flash Nageteppo"),
        ("Potion Belt", None),
    ],
)
def test_names_as_sheets_have_them(name, row):
    assert getattr(item_row(name), "name", None) == row


@pytest.mark.parametrize(
    ("name", "rolls", "hp"),
    [("Major Healing Potion", ["roll 7"], 12), ("Greater Healing Potion", ["roll 9"], 14), ("Gem of Healing", [], 13)],
)
def test_healing(name, rolls, hp):
    table = party(name, "Ann -5 hp", "Ann -5 hp", f"Ann uses {name}")
    assert table.play(*rolls)["Ann"]["hp"] == hp


@pytest.mark.parametrize(
    ("name", "rolls", "check", "target"),
    [
        ("Strength Potion", ["roll 4"], "ST", 14),
        ("Agility Potion", ["roll 3"], "DX", 17),
        ("Wisdom Potion", [], "IQ", 11),
    ],
)
def test_an_attribute_is_raised_for_an_hour(name, rolls, check, target):
    table = party(name, f"Ann uses {name}", *rolls, f"Ann rolls {check}")
    assert table.target == target
    assert name not in table.play("cancel", "1 hour passes").badges("Ann")


def test_speed_potions_add_up_and_an_alchemical_antidote_ends_them():
    table = party("Speed Potion x2, Alchemical Antidote", *["Ann uses Speed Potion", "roll 40"] * 2)
    assert table["Ann"]["move"] == 6 + 2
    assert table.play("Ann uses Alchemical Antidote")["Ann"]["move"] == 6


@pytest.mark.parametrize(
    ("name", "uses", "damage", "lost"),
    [
        ("Invulnerability Potion", True, "5 cr", 2),
        ("Fire Resistance Potion", True, "2 burn", 0),
        ("Salamander Amulet", False, "2 burn", 0),
        ("Serpent's Amulet", False, "4 tox from poison", 0),
    ],
)
def test_protection(name, uses, damage, lost):
    table = party(name, *[f"Ann uses {name}", "roll 3"] * uses, f"Ann takes {damage}")
    assert table["Ann"]["hp"] == 15 - lost


@pytest.mark.parametrize(
    ("name", "lines", "score"),
    [
        ("Moly Amulet", [], "magic resistance"),
        ("Magic Resistance Potion", ["Ann uses Magic"], "magic resistance"),
        ("Thieves' Oil", ["Ann uses Thieves", "roll 2"], "breaking free"),
    ],
)
def test_five_points_of_a_score(name, lines, score):
    assert party(name, *lines).fight.features(0).bonus(score) == 5


def test_a_perception_potion_and_a_flight_potion():
    table = party("Perception Potion, Flight Potion", "Ann uses Perception", "roll 50", "Ann uses Flight")
    assert table.fight.features(0).has("flight")
    assert table.play("Ann senses by vision").target == 16


def test_an_invisibility_potion_ends_with_an_attack():
    table = party("Invisibility Potion", "Ann uses Invisibility Potion", "roll 30")
    assert "invisible" in table["Ann"]["conditions"]
    assert "invisible" not in table.play("Ann attacks Orc", "roll 16")["Ann"]["conditions"]


def test_poison_on_a_blade_works_on_the_next_wound():
    table = party("Monster Drool", "Ann uses Monster Drool on Knife", "Ann attacks Orc", "roll 10")
    table.play("choose dodge", "roll 16", "roll 2", "roll 14")
    assert (table["Orc"]["hp"], gear(table)) == (19 - 3 - 2, {})


@pytest.mark.parametrize(("name", "target"), [("Bladeblack", 5), ("Paralytic Slime", 8)])
def test_poison_into_a_victim(name, target):
    assert party(name, f"Ann uses {name} on Orc").target == target


@pytest.mark.parametrize(
    "name", ["Cobra Venom", "Cyanide", "Arsenic", "Stimulant", "Sedative", "Painkiller", "Morphine"]
)
def test_the_poisons_and_drugs_of_the_book_start_their_course(name):
    assert (
        f"Orc: {name.replace('Morphine', 'Painkiller')}".lower() in party(name, f"Ann uses {name} on Orc").log.lower()
    )


@pytest.mark.parametrize(
    ("name", "ailment", "lines"),
    [
        ("Universal Antidote", "Arsenic", []),
        ("Anti-Toxin", "Arsenic", ["roll 2", "2 minutes pass"]),
    ],
)
def test_antidotes(name, ailment, lines):
    table = party(name, f"Bo suffers {ailment}")
    assert ailment in table.badges("Bo")
    assert ailment not in table.play(f"Ann uses {name} on Bo", *lines).badges("Bo")


def test_a_health_potion_heals():
    assert party("Health Potion", "Bo -6 hp", "Ann uses Health Potion on Bo", "roll 5")["Bo"]["hp"] == 14


def test_bandages_take_a_minute():
    table = party("Bandages", "Bo -3 hp", "Ann uses Bandages on Bo")
    assert (table["Bo"]["hp"], table.fight.encounter.clock) == (13, 60)


def thrown(name, *lines):
    return party(f"{name} x2", *lines, "start", f"Ann uses {name} on Orc", *ROUND, f"Ann uses {name} on Orc", "roll 6")


@pytest.mark.parametrize(("name", "roll"), [("Acid", 2), ("Alkahest", 4), ("Liquid Ice", 7)])
def test_a_flask_is_drawn_thrown_and_gone(name, roll):
    table = thrown(name).play("choose dodge", "roll 16", f"roll {roll}")
    assert (table["Orc"]["hp"], gear(table)) == (19 - roll, {name: 1})
    table.play(*ROUND, f"Ann uses {name} on Orc", *ROUND, f"Ann uses {name} on Orc", "roll 16")
    assert not [each for each in labels(table.system.turn_offers(table.fight)) if name in each]


def test_alchemists_fire_burns_on():
    table = thrown("Alchemist's Fire").play("choose dodge", "roll 16")
    assert "covered in burning fuel" in table["Orc"]["conditions"]
    assert table.play("next", "next").purpose == "fire"


@pytest.mark.parametrize(
    ("name", "mode", "area", "seconds"),
    [("Alchemist's Fire", " area", "Fire", 30), ("Smoke Nageteppo", "", "Smoke", 5)],
)
def test_a_flask_on_the_ground_fills_seven_hexes(name, mode, area, seconds):
    table = party(name, "map 9 by 9", "place Ann at 1,1", "place Orc at 5,5", "start", f"Ann uses {name}", *ROUND)
    (made,) = areas(table.play(f"Ann attacks Orc with {name}{mode}", "roll 6").fight)
    assert (made.name, len(made.hexes), made.until.count) == (area, 7, 1 + seconds)


def test_holy_water_hurts_only_the_unholy():
    assert thrown("Holy Water").play("choose dodge", "roll 16", "choose no")["Orc"]["hp"] == 19
    assert thrown("Holy Water", "edit Orc: Traits: Undead").play("choose dodge", "roll 16", "roll 4")["Orc"]["hp"] == 15


@pytest.mark.parametrize(("name", "dice"), [("Death Potion", "4d"), ("Demon's Brew", "2d")])
def test_a_gas_catches_all_in_its_radius(name, dice):
    table = thrown(name, "map 9 by 9", "place Ann at 1,1", "place Orc at 5,5", "place Bo at 5,6")
    assert str(table.play("roll 14").question.dice) == dice
    table.play("roll 6", "roll 9", "roll 3")
    assert (table["Orc"]["hp"], table["Bo"]["hp"], table["Ann"]["hp"]) == (13, 12, 15)


def test_oozing_doom_is_halved_by_a_ht_roll():
    assert str(thrown("Oozing Doom").play("choose dodge", "roll 16", "roll 9").question.dice) == "1d"


@pytest.mark.parametrize(
    ("name", "target", "rolls", "condition"),
    [
        ("Sleep Potion", 6, [], "asleep"),
        ("Blinding Powder", 8, ["roll 2"], "blinded"),
        ("Flash Nageteppo", 10, [], "blinded"),
    ],
)
def test_flasks_that_are_resisted(name, target, rolls, condition):
    table = thrown(name)
    assert table.target == target
    assert condition in table.play("roll 12", *rolls)["Orc"]["conditions"]


def test_gas_does_nothing_to_one_who_does_not_breathe():
    assert thrown("Sleep Potion", "edit Orc: Traits: Doesn't Breathe").question is None


def test_a_weakness_potion_and_magebane():
    assert thrown("Weakness Potion").play("roll 2", "Orc rolls ST").target == 7
    table = thrown("Magebane", "edit Orc: Spells: Light-12").play("next", "next", "Orc casts Light")
    assert "Magebane" in (table.refusal or table.play("choose cast").refusal)


def test_a_scroll_takes_twice_the_time_and_is_gone():
    """Minor Healing takes a second, and heals 1 HP for each point of energy."""
    table = party("Scroll of Minor Healing (3 FP)", "Bo -5 hp", "Ann uses Scroll on Bo", "choose cast")
    assert table.target == 15
    assert (table.play("roll 10")["Bo"]["hp"], table["Ann"]["fp"], table.fight.encounter.clock) == (13, 7, 2)
    assert gear(table) == {}


def test_a_wand_spends_a_charge_in_place_of_energy():
    table = party("Wand of Fireball (2/5 charges)", "start", "Ann uses Wand", "choose cast", "roll 10")
    assert (table["Ann"]["fp"], table.combatant("Ann").sheet.gear[0].uses) == (10, 1)
    assert table.play(*ROUND, "Ann attacks Orc with Fireball").purpose == "attack"


def test_what_is_not_known_says_so():
    table = party("Potion of Newt, Rope, Paut", "Ann uses Potion of Newt")
    assert "left to the GM" in table.log
    assert gear(table) == {"Rope": 1, "Paut": 1}
    sheet = party("Potion of Newt, Rope, Paut, 5 pt Powerstone").combatant("Ann").sheet
    assert [each.play for each in abilities_of(sheet) if each.kind == "item"] == ["manual", "automatic", "automatic"]


@pytest.mark.parametrize(
    ("line", "roll", "pool", "left"),
    [
        ("Ann +1d hp", 4, "hp", 13),
        ("Ann -1d hp", 2, "hp", 7),
        ("Ann +2d+1 fp", 3, "fp", 8),
        ("Ann heals 1d", 3, "hp", 12),
    ],
)
def test_hp_and_fp_change_by_dice(line, roll, pool, left):
    assert party("Rope", "Ann -6 hp", "Ann -5 fp", line, f"roll {roll}")["Ann"][pool] == left


def test_visibility_dust_shows_the_invisible():
    table = party("Visibility Dust", "start", "Ann uses Visibility Dust", *ROUND, "Orc is invisible")
    table.play("Ann attacks Orc with Visibility Dust, ground", "roll 3")
    assert "invisible" not in table["Orc"]["conditions"]


def test_the_players_are_not_told_what_an_npc_uses():
    table = party("Rope", "edit Orc: Equipment: Paut", "Orc uses Paut")
    told = [entry.text for entry in table.controller.log if entry.audience != "gm"]
    assert "Orc uses an item." in told
    assert not any("Paut" in text for text in told)
