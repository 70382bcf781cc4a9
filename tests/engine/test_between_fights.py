"""Patching up, party rolls, spoils, the clock and the journal, in both systems."""

import pytest

from tests.table import Table
from tracker.engine.adventure import scene_state, span_text, time_of, time_text
from tracker.engine.answerers import by_dice_mode
from tracker.engine.encounter import Treasure
from tracker.engine.errors import BadInput
from tracker.engine.happenings import happenings
from tracker.engine.journal import journal
from tracker.engine.public import public_log, public_view
from tracker.engine.spoils import read_treasure, spoils_in
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.rules.magic.missiles import Missile

SYSTEMS = pytest.mark.parametrize("system", ["gurps", "scifi20"])
STATS = {"gurps": "HP 20; Axe (12): 1d cut, Reach 1, 4 lb", "scifi20": "Stamina 20; Axe 1d6"}
POOL = {"gurps": "hp", "scifi20": "stamina"}


def party(system="gurps", ann="", bo=""):
    table = Table(f"title Gate\nadventure The Keep\nadd Ann: {ann or STATS[system]}", system)
    return table.play(f"add Bo: {bo or STATS[system]}", "Ann, Bo are PC", f"add Orc: {STATS[system]}")


def settle(table, answer="roll"):
    while table.question:
        table.play(answer)
    return table


def rolls(table):
    return [roll.title for roll in table.question.rolls.values()]


def lines(table, for_players=False):
    return [line.text for line in journal(table.fight, table.system.round_name, for_players)]


def gear(table, name):
    return {each.name: each.quantity for each in table.combatant(name).sheet.gear}


def test_first_aid_then_a_spell_then_rest_on_two_cards(tmp_path):
    """TL3: a minute's bandage for 1 HP, 30 minutes for 1d-3 in all (B424); 2 HP an energy; 10 minutes an FP."""
    table = party(ann="HP 19", bo="IQ 12; FP 12; Skills: First Aid-13; Spells: Major Healing-14")
    table.play("Ann -9 hp", "Orc is dead", "patch up")
    assert table.question.title == "Patch up and rest: 1 h 11 min"
    assert "Bo treats Ann (31 min)" in table.question.notes[0]
    assert "Bo: Major Healing (4 energy)" in table.question.notes[0]
    table.play("choose ok")
    assert rolls(table) == ["First aid for Ann, by Bo", "HP restored to Ann", "Major Healing on Ann, cast by Bo"]
    table.play("roll 10", "roll 3")
    save_encounter(tmp_path / "a.adventure", table.controller)
    opened = open_encounter(tmp_path / "a.adventure")
    assert not opened.notices
    table.controller = opened.controller
    table.play("roll 12")
    assert (table.question, table["Ann"]["hp"], table["Bo"]["fp"]) == (None, 19, 12)
    assert "Bo: FP 12 to 9, Major Healing" in table.log  # First aid gave 3 HP, so that 6 were left to heal.
    assert time_text(time_of(table.fight.encounter)) == "Day 1, 10:01"
    table.play("undo")
    assert (table["Ann"]["hp"], table.fight.encounter.clock) == (10, 0)


def test_a_failed_roll_takes_its_amount_off_the_card():
    table = party(bo="Skills: First Aid-13").play("Ann -5 hp", "patch up", "choose ok", "roll 15")
    assert (table.question, table["Ann"]["hp"]) == (None, 17)  # The bandage gives 2 to one with 20 HP (B424).


@pytest.mark.parametrize(("setting", "hp", "left"), [("badly hurt", 11, 2), ("all", 17, None), ("none", 8, 3)])
def test_potions_are_for_the_badly_hurt_unless_the_gm_says(setting, hp, left):
    table = party(ann="HP 19", bo="Equipment: Minor Healing Potion x3").play("Ann -11 hp", "roll 8", "patch up")
    settle(table.play("set first aid none", f"set potions {setting}", "choose ok"), "roll 3")
    assert (table["Ann"]["hp"], gear(table, "Bo").get("Minor Healing Potion")) == (hp, left)


def test_a_healer_keeps_a_third_of_their_fp_and_casts_at_12_or_better():
    table = party(ann="HP 19", bo="FP 6; Spells: Major Healing-14").play("Ann -9 hp", "Bo -2 fp", "patch up")
    settle(table.play("set first aid none", "set rest none", "choose ok"), "roll 10")
    assert (table["Ann"]["hp"], table["Bo"]["fp"]) == (14, 2)
    table.play("Bo +4 fp", "patch up", "set first aid none")  # A second casting today would be at 11.
    assert table.question.notes == ("There is nothing to do.",)


def test_the_trait_healing_is_used_too():
    table = party(ann="HP 19", bo="IQ 13; FP 12; Traits: Healing").play("Ann -6 hp", "patch up", "set first aid none")
    settle(table.play("set rest none", "choose ok"), "roll 10")
    assert (table["Ann"]["hp"], table["Bo"]["fp"]) == (19, 9)


@SYSTEMS
def test_it_ends_a_fight_that_is_won_and_refuses_one_that_is_not(system):
    table = settle(party(system).play("start")).play("patch up")
    assert table.refusal == "The fight is not over. Still up: Orc."
    table.play("choose cancel", "Orc is dead", "patch up", "choose ok")
    assert (table.question, table.fight.encounter.round) == (None, 0)


def test_it_waits_for_an_open_roll():
    with pytest.raises(BadInput, match="open question"):
        party().play("Ann -11 hp", "patch up")


def test_scifi20_stabilizes_and_rests_until_stamina_is_back():
    """Con 12 at level 1 regains 2 Stamina an hour."""
    table = party("scifi20", ann="Con 12; Stamina 6", bo="Skills: Medical 5").play(
        "Ann -6 stamina", "Ann -13 lifeblood"
    )
    settle(table, "skip").play("patch up", "choose ok")
    assert rolls(table)[0] == "Bo: Medical check for Ann"
    settle(table.play("roll 9", "roll 10"), "roll 20")
    assert (table["Ann"]["stamina"], table["Ann"]["lifeblood"]) == (6, -2)
    assert "stable" in table["Ann"]["conditions"]
    assert table.fight.encounter.clock == 12 + 3 * 3600


def test_scifi20_time_without_rest_mends_nothing():
    table = party("scifi20").play("Ann -5 stamina", "pass 2 hours")
    assert (table["Ann"]["stamina"], time_text(time_of(table.fight.encounter))) == (15, "Day 1, 11:00")


def test_the_party_rolls_a_skill_with_defaults_and_the_best_is_named():
    table = party(ann="DX 13", bo="Skills: Stealth-12, Lockpicking-11").play("the party rolls Stealth")
    assert table.question.notes == ("Best first: Bo 12, Ann 8.",)
    table.play("set modifier -2", "choose all", "roll 10", "roll 7")
    assert [each.text for each in public_log(table.fight)][-2:] == ["Stealth made by Bo.", "Stealth missed by Ann."]
    table.play("the party rolls Lockpicking")
    assert table.question.notes == ("Best first: Bo 11.", "Cannot try: Ann.")


def test_scifi20s_best_rolls_against_the_dc():
    table = party("scifi20", ann="Wis 14", bo="Skills: Spot 5").play("the party rolls Spot")
    assert table.question.notes == ("Best first: Bo +5, Ann +2.",)
    table.play("set dc 18", "choose best", "roll 13")
    assert (table.question, table.controller.log[-1].text) == (None, "Spot made by Bo.")


@SYSTEMS
def test_a_secret_roll_is_the_gms_and_shows_the_players_nothing(system):
    table = party(system)
    table.controller.answerer, seen = by_dice_mode, public_view(table.system, table.fight)
    table.play("the party rolls", "set secret on", "choose all")
    assert table.question is None and ", in secret, m" in table.log
    assert public_view(table.system, table.fight) == seen


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("40 silver (0.8 lb)", Treasure("silver", 40, 0.02)),
        ("1,200 copper", Treasure("copper", 1200)),
        ("Torch x3, 1 lb each", Treasure("Torch", 3, 1)),
        ("Crate (10 kg)", Treasure("Crate", 1, 22)),
        ("5 pt Powerstone", Treasure("5 pt Powerstone")),
        ("Map (torn)", Treasure("Map (torn)")),
    ],
)
def test_treasure_as_it_is_typed(text, item):
    assert read_treasure(text) == item


def test_spoils_change_the_load_and_are_used():
    """ST 10 lifts 20 lb: 34 lb is light encumbrance, and Move 5 becomes 4 (B17)."""
    table = party().play("treasure: Idol (30 lb); Minor Healing Potion", "Orc is dead", "spoils Idol to Ann")
    assert (table["Ann"]["move"], list(spoils_in(table.fight))) == (4, ["Minor Healing Potion", "Axe from Orc"])
    table.play("spoils Minor Healing Potion to Bo", "Bo -3 hp", "Bo uses Minor Healing Potion", "roll 1")
    assert table["Bo"]["hp"] > 17
    table.play("new scene Hall", "go to Hall")
    assert table["Ann"]["move"] == 4


@SYSTEMS
def test_what_is_taken_is_gone_until_the_scene_is_reset(system):
    table = settle(party(system).play("treasure: 5 gold", "start")).play("spoils gold to Ann")
    assert table.refusal == "Spoils are shared out once the fight is over."
    table.play("choose cancel", "Orc is dead", "spoils Axe from Orc to Bo", "spoils gold x 2 to Ann")
    table.play("divide spoils gold", "new scene Hall", "go to Hall", "go to Gate")
    assert not spoils_in(table.fight)
    assert table.log.count("takes gold") == 3 and "Bo takes Axe." in table.log
    assert [str(each.item) for each in spoils_in(table.play("reset scene").fight).values()] == ["gold ×5"]


@SYSTEMS
def test_a_dead_pc_is_looted_of_what_they_had_taken(system):
    table = party(system).play("treasure: 5 gold", "spoils gold to Ann", "Ann is dead")
    assert str(spoils_in(table.fight)["gold from Ann"].item) == "gold ×5"


@SYSTEMS
def test_sending_one_off_leaves_play_and_the_log_where_they_are(system):
    table = party(system).play("new scene Hall", f"Bo -2 {POOL[system]}", "send Bo to scene Hall")
    assert (table.fight.encounter.title, len(table.fight.encounter.order)) == ("Gate", 2)
    assert [each.name for each in scene_state(table.fight.encounter, 1).listed()] == ["Bo"]
    assert table.play("go to Hall")["Bo"][POOL[system]] == 18


def test_the_clock_is_set_without_time_passing():
    table = party().play("the time is day 3, 23:50", "pass 20 minutes")
    assert time_text(time_of(table.fight.encounter)) == "Day 4, 00:10"
    assert time_text(time_of(table.play("the time is 6:00").fight.encounter)) == "Day 4, 06:00"
    assert [span_text(each) for each in (59, 3660, 90_000)] == ["59 s", "1 h 1 min", "1 day 1 h"]


def evening(system, secret):
    table = party(system).play(f"new scene {secret} Hall", f"scene notes: {secret}", f"treasure: {secret} ring; 3 gold")
    table.play(f"add {secret}: {STATS[system]}", f"hide {secret}", "start")
    settle(table).play(f"Ann -4 {POOL[system]}", f"{secret} is dead", "Orc is dead", f"journal: {secret} did it")
    table.play("patch up", "set rest none", *["set first aid none"] * (system == "gurps"), "choose ok")
    return table.play(
        "rest 2 hours", "spoils gold to Bo", "journal for players on: We press on", f"go to {secret} Hall"
    )


@SYSTEMS
def test_the_journal_writes_itself(system):
    table = evening(system, "Zed")
    unit, hurt = {"gurps": ("second", "took 4 injury"), "scifi20": ("round", "lost 4 Stamina")}[system]
    rest = {"gurps": "Rest: 2 hours.", "scifi20": "Time passes: 2 hours."}[system]
    assert lines(table) == [
        f"Gate: won in 1 {unit}. Ann {hurt}. Dead: Zed and Orc.",
        *("GM only: Zed did it", rest, "Bo takes gold ×3.", "We press on", "On to Zed Hall."),
    ]
    assert lines(table, for_players=True) == [
        f"A fight of 1 {unit}. Ann {hurt}. Dead: Orc.",
        *(rest, "Bo takes gold ×3.", "We press on", "The scene changes."),
    ]
    times = [time_text(line.time) for line in journal(table.fight, unit)]
    assert times == ["Day 1, 09:00"] * 3 + ["Day 1, 11:00"] * 3


@SYSTEMS
def test_nothing_secret_of_an_adventure_reaches_the_players(system):
    table = evening(system, "Xyzzy").play("go to Gate")
    told = public_view(table.system, table.fight), public_log(table.fight), journal(table.fight, "round", True)
    assert "Xyzzy" in table.log and "Xyzzy" not in repr(told)


def reopened(table, tmp_path):
    save_encounter(tmp_path / "a.adventure", table.controller)
    return open_encounter(tmp_path / "a.adventure").controller


def worn(table, name):
    return [(each.name, each.dr) for each in table.combatant(name).sheet.armor]


def test_looted_armor_is_carried_and_then_worn_in_place_of_the_old(tmp_path):
    """9 cut against DR 2 is 10 injury, and against DR 5 it is 6 (B379)."""
    table = party(ann="HP 30; Equipment: Leather (DR 2, torso), Cap (DR 1, skull, neck)")
    table.play(
        "add Knight: Equipment: Scale (DR 5, torso, arms, neck)", "Knight is dead", "spoils Scale from Knight to Ann"
    )
    assert table.question.notes == ("Off comes: Leather.",)
    table.play("choose carry", "new scene Hall", "go to Hall", "Ann takes 9 cut")
    assert (table["Ann"]["hp"], gear(table, "Ann")) == (20, {"Scale": 1})
    table.play("Ann puts on Scale", "Ann takes 9 cut")
    assert (table["Ann"]["hp"], worn(table, "Ann"), gear(table, "Ann")) == (
        14,
        [("Scale", 5), ("Cap", 1)],
        {"Leather": 1},
    )
    table.play("Ann gives Leather to Bo", "Bo puts on Leather", "go to Gate")
    assert worn(table, "Bo") == [("Leather", 2)] and "Scale from Knight" not in spoils_in(table.fight)
    assert reopened(table, tmp_path).encounter == table.controller.encounter


def test_the_pieces_of_a_suit_keep_their_weights_as_it_is_stripped():
    table = party().play("add Knight: Encumbrance: light; Equipment: Scale (DR 5, torso), Helm (DR 4, skull)")
    before = spoils_in(table.play("Knight is dead").fight)["Helm from Knight"].item.weight
    table.play("spoils Scale from Knight to Ann", "choose carry")
    assert spoils_in(table.fight)["Helm from Knight"].item.weight == before > 0


def test_a_hide_is_no_spoil():
    table = party().play("add Boar: DR 3; Tusks (12): 1d cut", "Boar is dead")
    assert not spoils_in(table.fight)


def test_treasure_armor_weighs_the_same_carried_or_worn():
    """Basic Lift 20: 25 lb is a light load, and Move 5 becomes 4 (B17)."""
    table = party(ann="HP 10").play("treasure: Mail (DR 4/2*; torso, 25 lb)", "spoils Mail to Ann", "choose carry")
    assert (table["Ann"]["move"], worn(table, "Ann")) == (4, [])
    table.play("Ann puts on Mail", "Ann takes 5 cr")
    assert (table["Ann"]["move"], table["Ann"]["hp"]) == (4, 7)


def test_a_treasure_weapon_is_used_with_the_finders_skill_and_strength():
    """ST 13 swings for 2d-1 (B16)."""
    table = party(ann="ST 13; Skills: Broadsword-14")
    table.play("treasure: 2 Elven broadsword (sw+2 cut, Reach 1, 3 lb each); Map (torn); Stinger (thr imp)")
    assert [each.item.kind for each in spoils_in(table.fight).values()] == ["weapon", "", "weapon"]
    table.play("spoils Elven broadsword x 1 to Ann", "Ann readies Elven broadsword", "start", "turn Ann")
    assert table.play("Ann attacks Orc with Elven broadsword").target == 14
    table.play("dice ask", "roll 10", "choose none")
    assert str(table.question.dice) == "2d+1"
    assert spoils_in(table.fight)["Elven broadsword"].item.quantity == 1


def test_scifi20_armor_and_weapons_change_hands(tmp_path):
    table = party("scifi20", ann="Stamina 20; Armor: Jack 1").play(
        "add Guard: Armor: Mesh 3, max dex 4", "Guard is dead"
    )
    table.play("treasure: Carbine (2d8, range 30, ammo 30); Plate (armor 6, heavy)", "spoils Carbine to Ann")
    table.play("spoils Mesh from Guard to Ann", "choose wear", "spoils Plate to Bo", "choose carry")
    table.play("new scene Hall", "go to Hall", "Bo puts on Plate")
    ann, bo = table.combatant("Ann"), table.combatant("Bo")
    assert (ann.sheet.armor.bonus, ann.sheet.armor.max_dex, bo.sheet.armor.bonus, bo.sheet.armor.heavy) == (
        3,
        4,
        6,
        True,
    )
    assert [(each.name, str(each.dice)) for each in ann.status.taken] == [("Carbine", "2d8")]
    assert table.play("Ann puts on Jack").combatant("Ann").sheet.armor.bonus == 1
    assert reopened(table, tmp_path).encounter == table.controller.encounter


@pytest.mark.parametrize(
    ("system", "text"), [("gurps", "Mail (DR 4, gizzard)"), ("scifi20", "Carbine (2d8, rnage 30)")]
)
def test_a_treasure_whose_figures_make_no_sense_is_refused(system, text):
    with pytest.raises(BadInput, match=r"gizzard|rnage"):
        party(system).play(f"treasure: {text}")


@SYSTEMS
def test_a_note_is_removed_from_both_journals_and_the_players_screen(system, tmp_path):
    table = party(system).play("journal: first", "journal for players on: the guide lies", "journal: third")
    table.play("remove journal note 2", "journal: fourth")
    assert (lines(table), lines(table, True)) == (["GM only: first", "GM only: third", "GM only: fourth"], [])
    assert "guide" not in repr(public_view(table.system, table.fight))
    assert journal(reopened(table, tmp_path).fight, "turn") == journal(table.fight, "turn")
    assert lines(table.play("undo", "undo"), True) == ["the guide lies"]


@pytest.mark.parametrize(
    ("line", "is_held"), [("pass 10 minutes", True), ("pass 2 hours", False), ("rest 10 minutes", False)]
)
def test_a_missile_spell_is_not_held_through_a_rest(line, is_held):
    table = party(ann="Traits: Magery 1; Spells: Fireball-14").play("Ann casts Fireball", "choose cast", "roll 9", line)
    assert bool(table.combatant("Ann").status.one(Missile)) == is_held
    assert any("lets the Fireball fade" in each.text for each in table.fight.log) != is_held


def test_a_healer_lets_a_missile_go_to_patch_up():
    table = party(ann="Traits: Magery 1; Spells: Fireball-14, Minor Healing-14")
    table.play("Ann casts Fireball", "choose cast", "roll 9", "Bo -2 hp", "patch up", "set first aid none", "choose ok")
    assert rolls(table) == ["Minor Healing on Bo, cast by Ann"]


@pytest.mark.parametrize("line", ["rest 10 minutes", "go to Hall", "start"])
def test_the_marks_of_a_blow_do_not_outlast_a_lull(line):
    table = party().play("new scene Hall")
    start = len(table.fight.log)
    table.play("Ann takes 3 cr")
    assert [each.kind for each in happenings(table.fight.encounter, table.fight.log[start:])] == ["injury"]
    table.play(line)
    assert [each.kind for each in happenings(table.fight.encounter, table.fight.log[start:])] == ["lull"]
