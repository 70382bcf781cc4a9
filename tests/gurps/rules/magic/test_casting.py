"""The casting rules of B235-242, worked by hand."""

from contextlib import suppress
from random import Random

import pytest

from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.engine.questions import Choice, Chose, Rolled
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.catalogue.named_effects import pinned
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.catalogue import rows
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.rules.magic.casting import cast_from_item
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.statblock.writing import write_statblock

GO = "choose cast", "roll spell 10"


def party(spells, more="", start="start", orc=""):
    return Table(
        f"add Mage: Speed 7; DX 12; FP 20; Skills: Innate Attack-14; Spells: {spells}{more}\n"
        f"add Ann: Speed 6; HP 15\nadd Orc: HP 30; Club (12): 1d cr; Bow (12): 1d imp, Acc 1, Range 100/150{orc}\n"
        f"Mage, Ann join side Heroes\n{start}"
    )


def reopened(table, tmp_path):
    save_encounter(tmp_path / "fight.encounter", table.controller)
    table.controller = open_encounter(tmp_path / "fight.encounter").controller
    return table


def field(table, key):
    return next(each for each in table.question.fields if each.key == key)


@pytest.mark.parametrize(
    ("traits", "line", "paid"),
    [
        ("Magery 3", "Major Healing on Ann, energy 9", 4),
        ("Magery 6", "Major Healing on Ann, energy 9", 6),
        ("Power Investiture 5", "Major Healing on Ann, energy 9", 5),
        ("Magery 3", "Major Healing on Ann, energy 9, most 0", 9),
        ("Magery 2", "Fireball, energy 5", 2),
        ("Magery 0", "Fireball, energy 5", 1),
        ("Ritual Magery 2", "Explosive Fireball, energy 6", 4),
        ("Fit", "Fireball, energy 5", 5),
    ],
)
def test_energy_is_limited_by_the_printed_top_or_magery(traits, line, paid):
    table = party("Major Healing-14, Fireball-14, Explosive Fireball-14", f"; Traits: {traits}")
    assert table.play(f"Mage casts {line}", *GO)["Mage"]["fp"] == 20 - paid


@pytest.mark.parametrize(("skill", "seconds"), [(9, 6), (10, 3), (19, 3), (20, 2), (24, 2), (25, 1)])
def test_skill_sets_the_time(skill, seconds):
    assert party(f"Sleep-{skill}").play("Mage casts Sleep").fields["time"] == seconds


def test_a_time_that_is_the_cost_follows_the_radius():
    assert party("Mass Sleep-14").play("Mage casts Mass Sleep, radius 3").fields["time"] == 3 * 3


@pytest.mark.parametrize(("sm", "paid", "upkeep"), [(-2, 4, 2), (0, 4, 2), (2, 12, 6)])
def test_a_large_subject_multiplies_cost_and_upkeep(sm, paid, upkeep):
    table = party("Armor-14", orc=f"; SM {sm}").play("Mage casts Armor on Orc, energy 4", *GO, "Orc takes 5 cr")
    assert (table["Mage"]["fp"], table["Orc"]["hp"]) == (20 - paid, 27)
    assert table.play("pass 60 seconds").question.options[0].detail == f"{upkeep} FP"


def test_the_sheets_price_a_level_wins():
    table = party('Armor-14 (cost "3 per DR")').play("Mage casts Armor on Ann, energy 6", *GO, "Ann takes 5 cr")
    assert table["Ann"]["hp"] == 15 - 3


def test_a_changed_figure_is_remembered_and_can_be_written_on_the_sheet():
    table = party("Armor-14").play("Mage casts Armor, duration 30, keep", *GO, "turn Mage", "Mage casts Armor")
    assert (table.fields["duration"], table.combatant("Mage").sheet.spells[0].duration) == (30, "30 sec")


def test_healing_again_is_at_minus_three_for_a_day():
    table = party("Major Healing-14, Minor Healing-14", start="Ann takes 7 cr")
    table.play("Mage casts Major Healing on Ann, energy 2", *GO)
    assert table["Ann"]["hp"] == 8 + 4
    lines = "Major Healing on Ann", "Minor Healing on Ann", "Major Healing on Orc"
    assert [table.play(f"Mage casts {line}").options["cast"] for line in lines] == [11, 14, 14]
    assert table.play("cancel", "pass 1 day", "Mage casts Major Healing on Ann").options["cast"] == 14


def test_burning_hp_is_at_minus_one_each():
    assert party("Armor-14").play("Mage casts Armor, energy 4, source HP").options["cast"] == 10


def test_an_unseen_subject_is_at_minus_five():
    assert party("Itch-14").play("Orc is invisible", "Mage casts Itch on Orc, yards 2").options["cast"] == 7


def test_low_mana_lowers_the_roll_and_the_discount():
    table = party("Armor-16").play("mana low", "Mage casts Armor, energy 4")
    assert (table.options["cast"], table.play(*GO)["Mage"]["fp"]) == (11, 16)


def test_no_mana_ends_spells_and_forbids_more_but_spares_a_cleric():
    table = party("Armor-14").play("Mage casts Armor on Ann", *GO, "mana none", "turn Mage")
    assert table.badges("Ann") == []
    assert table.play("Mage casts Armor", "choose cast").refusal == "There is no mana here."
    cleric = party("Armor-14", "; Traits: Power Investiture 2").play("mana none", "Mage casts Armor", "choose cast")
    assert cleric.target == 14


def test_very_high_mana_returns_fp_and_makes_a_failure_critical():
    table = party("Armor-14").play("mana very high", "Mage casts Armor, energy 4", *GO)
    assert (table["Mage"]["fp"], table.play("turn Mage")["Mage"]["fp"]) == (16, 20)
    assert table.play("Mage casts Armor", "choose cast", "roll 14").purpose == "backfire"


def test_what_one_source_lacks_comes_from_the_next_and_one_stone_serves():
    table = party("Armor-14", "; Energy Reserve 2; Pool Ruby 3; Pool Opal 2").play("Mage -17 fp")
    table.play("Mage casts Armor, energy 10", *GO)
    assert {"Energy Reserve 0/2", "Ruby 0/3", "Opal 2/2"} <= set(table.badges("Mage"))
    assert (table["Mage"]["fp"], table["Mage"]["hp"]) == (-2, 8)


@pytest.mark.parametrize(("skill", "regained"), [(14, 2), (15, 4), (20, 10)])
def test_recover_energy_shortens_rest(skill, regained):
    table = party(f"Recover Energy-{skill}", "; Energy Reserve 12", start="Mage -12 fp")
    table.play("Mage -12 from pool Energy Reserve", "rest 20 minutes")
    assert (table["Mage"]["fp"], table.badges("Mage")) == (8 + regained, [f"Energy Reserve {regained}/12"])


def backfire(line, *rolls):
    table = party("Armor-14, Itch-14, Minor Healing-14, Fireball-14")
    return table.play(f"Mage casts {line}", "choose cast", "roll 18", *(f"roll {each}" for each in rolls))


def test_backfires_that_hurt_or_stun_the_caster():
    assert (backfire("Armor", 3, 4)["Mage"]["hp"], backfire("Armor", 8)["Mage"]["hp"]) == (6, 9)
    assert backfire("Armor", 9)["Mage"]["conditions"] == ["mentally stunned"]
    assert (backfire("Armor, energy 6", 10)["Mage"]["fp"], backfire("Armor", 12)["Mage"]["effects"]) == (14, [])


def test_backfires_that_reach_the_wrong_subject():
    assert "Itch" in backfire("Itch on Orc", 4).badges("Mage")
    assert "Itch" in backfire("Itch on Orc", 6).badges("Ann")
    assert backfire("Fireball, energy 2", 4, 2)["Mage"]["hp"] == 8
    table = backfire("Armor on Ann, energy 4", 5)
    assert (table.play("Orc takes 3 cr")["Orc"]["hp"], table.play("pass 60 seconds").badges("Orc")) == (29, [])


def test_backfires_that_do_the_opposite(tmp_path):
    assert backfire("Minor Healing on Ann, energy 3", 13)["Ann"]["hp"] == 12
    table = party("Might-14").play("Mage casts Might on Ann, energy 4", "choose cast", "roll 18", "roll 15", "roll 2")
    assert reopened(table, tmp_path).play("Orc rolls ST").target == 10 - 2


def test_a_false_success_a_forgotten_spell_and_a_demon():
    table = backfire("Armor", 14)
    assert ("only seems to work" in table.log, "backfires" in table.log, table["Mage"]["effects"]) == (True, False, [])
    table = backfire("Armor", 17).play("turn Mage", "Mage casts Armor", "choose cast")
    assert table.refusal == "Mage has forgotten Armor."
    assert table.play("choose cancel", "pass 7 days", "roll 9").badges("Mage") == []
    assert backfire("Armor", 18).play("choose demon").combatant("Demon").side == "Demons"


@pytest.mark.parametrize(
    ("spell", "club", "bow"),
    [("Deflect Missile", False, True), ("Iron Arm", True, False), ("Blink", True, True), ("Ward", False, False)],
)
def test_a_blocking_spell_is_offered_only_against_what_it_stops(spell, club, bow):
    for weapon, expected in (("Club", club), ("Bow", bow)):
        table = party(f"{spell}-15").play("turn Orc", f"Orc attacks Mage with {weapon}")
        table.play(*["choose anyway"] * (table.purpose == "refusal"), "roll 7")
        assert ("spell" in table.options) == expected


def rivals(spells):
    table = party(spells).play("add Witch: Speed 4; FP 20; Spells: Armor-13, Itch-14", "Witch joins side Foes")
    return table.play("turn Witch", "Witch casts Armor on Orc, energy 8", *GO, "turn Mage")


@pytest.mark.parametrize(("roll", "is_ended"), [(9, False), (10, True)])
def test_counterspell_contests_a_running_spell_for_half_its_cost(roll, is_ended):
    """The Mage makes 14 by 4. The spell resists with its 13, and wins a tie."""
    table = rivals("Counterspell-14 (time 1 sec), Armor-12").play("Mage casts Counterspell", *GO, f"roll {roll}")
    assert (table["Mage"]["fp"], table.badges("Orc") == table["Witch"]["effects"] == []) == (16, is_ended)


def test_counterspell_needs_the_spell_to_be_known():
    table = rivals("Counterspell-14").play("Mage casts Counterspell", "choose cast")
    assert table.refusal == "Mage does not know Armor."


def test_dispel_magic_ends_any_spell():
    table = rivals("Dispel Magic-14").play("Mage casts Dispel Magic on Orc, time 1", *GO, "roll resistance 12")
    assert (table["Mage"]["fp"], table.badges("Orc"), table["Witch"]["effects"]) == (17, [], [])


@pytest.mark.parametrize(("roll", "then"), [(11, None), (12, "resistance")])
def test_ward_contests_a_spell_as_it_lands(roll, then):
    """The Witch has 14, less 1 for her Armor, and makes it by 3."""
    table = rivals("Ward-14, Itch-12").play("turn Witch", "Witch casts Itch on Ann", *GO)
    assert (table.purpose, table.question.default) == ("ward", "none")
    assert (table.play("choose ward", f"roll {roll}").purpose, table["Mage"]["fp"]) == (then, 18)


def test_the_picker_has_the_recent_first_and_dims_what_cannot_be_paid_for():
    table = party("Sleep-15, Armor-14, Zap-12").play("Mage casts Armor", *GO, "Mage -16 fp", "turn Mage", "Mage casts")
    picker = field(table, "spell")
    assert [(each.label, *each.cells[:3], each.dimmed) for each in picker.options] == [
        ("Armor", "14", "2+", "1 s", False),
        ("Sleep", "15", "3", "3 s", True),
        ("Zap", "12", "1", "1 s", False),
    ]
    assert (picker.opens, picker.options[0].cells[3]) == (True, "+1 a level to DR.")
    assert table.play("set spell Sleep").fields["target"] == "Orc"


def test_a_name_and_a_skill_are_enough_for_a_missile():
    table = party("Ice Dagger-14")
    assert "Ice Dagger" not in modes_of(table.fight, 0)
    table.play("Mage casts Ice Dagger, energy 3", *GO, "turn Mage", "Mage attacks Orc, range 2")
    assert table.target == 14
    assert table.play("roll 9", "choose none").question.title.startswith("3d-3 imp")
    assert "Ice Dagger" not in modes_of(table.fight, 0)


def test_a_jet_reaches_a_yard_a_point_and_is_not_parried():
    table = party("Flame Jet-14").play("Mage casts Flame Jet, energy 2", *GO, "turn Mage")
    assert modes_of(table.fight, 0)["Flame Jet"][1].reach == (0, 1, 2)
    assert table.play("Mage attacks Orc", "roll 9").options["parry"] is None
    assert table.play("choose none").question.title.startswith("2d burn")


def test_a_touch_is_held_until_it_lands_and_passes_armor():
    table = party("Deathtouch-14", orc="; DR 8").play("Mage casts Deathtouch, energy 2", *GO, "turn Mage")
    assert "Deathtouch ready" in table.play("Mage attacks Orc", "roll 13").badges("Mage")
    table.play("turn Mage", "Mage attacks Orc", "roll 12", "choose none", "roll 7")
    assert (table["Orc"]["hp"], table["Mage"]["effects"]) == (23, [])


def test_a_resisted_touch_is_aimed_at_its_mark_and_then_contested():
    table = party("Total Paralysis-14").play("Mage casts Total Paralysis", *GO, "turn Mage", "Mage attacks Orc")
    assert table.target == 12 - 5
    table.play("roll 7", "choose none", "roll spell 10", "roll resistance 10")
    assert "paralyzed" in table["Orc"]["conditions"]
    assert "paralyzed" not in table.play("pass 60 seconds")["Orc"]["conditions"]


def test_the_next_turn_opens_on_continuing():
    table = party("Sleep-14").play("Mage casts Sleep on Orc", "choose cast", "next", "next", "next")
    first = table.system.turn_offers(table.fight)[0]
    assert first.label == "Continue, 2 of 3"
    table.controller.do(first.command)
    assert "Concentrate 2/3 s" in table.badges("Mage")


def buffed():
    table = party("Armor-14, Might-14", start="")
    return table.play("Mage casts Armor on Ann, energy 4", *GO, "Mage casts Might on Ann, energy 4", *GO)


def test_outside_a_fight_a_spell_takes_its_time_and_no_distance():
    table = party("Sleep-14", start="map 20 by 20\nplace Mage at 0,0\nplace Orc at 0,9")
    table.play("Mage casts Sleep on Orc", "choose cast")
    assert (table.target, table.fight.encounter.clock, table.fight.encounter.round) == (14, 3, 0)


def test_spells_that_lapse_together_share_a_card(tmp_path):
    table = reopened(buffed(), tmp_path)
    assert table.badges("Mage") == ["Armor on Ann, 59 s", "Might on Ann, 60 s"]
    assert table.play("pass 70 seconds").question.title == "2 spells lapse"
    table.play("set spell 2 off", "choose keep")
    assert (table.question, table["Mage"]["fp"]) == (None, 20 - 8 - 2)
    assert (table.badges("Mage"), table.badges("Ann")) == (["Armor on Ann, 49 s"], ["Armor"])
    assert table.system.row(table.fight, 1).badges[0].tip.endswith("49 s left")


@pytest.mark.parametrize("line", ["Mage is dead", "Mage flees", "remove Mage"])
def test_nothing_is_left_when_the_caster_is_gone(line):
    assert buffed().play(line).badges("Ann") == []


@pytest.mark.parametrize("line", ["remove Ann", "end effect Armor\nend effect Might"])
def test_nothing_is_left_when_the_subject_is_free(line):
    assert buffed().play(line).badges("Mage") == []


def test_ending_a_spell_early_takes_a_point():
    assert buffed().play("Mage ends spell Armor")["Mage"]["fp"] == 20 - 8 - 1


def test_an_unknown_spell_says_so():
    table = party("Zap-14 (cost 2, duration 1 min)").play("Mage casts Zap on Orc")
    assert table.question.notes[1].startswith("Not known to the program.")
    assert "Zap is not known to the program" in table.play(*GO).log
    assert (table.badges("Orc"), abilities_of(table.combatant("Mage").sheet)[-1].play) == (["Zap (by hand)"], "manual")


def test_a_picked_effect_works_and_stays_with_the_sheet(tmp_path):
    table = party("Zap-14 (duration 1 min)").play("Mage casts Zap on Orc", "choose pick")
    table.play("set does modifier", "set bonus -1", "set each level", "choose more")
    table.play("set does damage", "set each level off", "set past dr", "choose done", "set energy 3", *GO, "roll 4")
    table = reopened(table, tmp_path).play("turn Orc", "turn Orc", "Orc attacks Ann with Club")
    assert (table["Orc"]["hp"], table.target) == (26, 12 - 3)
    sheet = table.combatant("Mage").sheet
    assert sheet.spells[0].effects == ("-1 to attack a level", "does 1d burn past DR")
    assert read_statblock(write_statblock("Mage", sheet)).sheet.spells == sheet.spells
    assert abilities_of(sheet)[-1].play == "automatic"


def test_a_spell_that_works_like_another_takes_its_figures():
    table = party('Stoneskin-14 (effect "works like Armor")').play("Mage casts Stoneskin on Ann, energy 6", *GO)
    assert (table.play("Ann takes 5 cr")["Ann"]["hp"], table["Ann"]["effects"]) == (13, ["Stoneskin"])


def test_abilities_tell_how_each_spell_plays():
    sheet = (
        party("Fireball-14, Ward-14, Seek Water-14, Recover Energy-15", "; Traits: Magery 2").combatant("Mage").sheet
    )
    assert [each.play for each in abilities_of(sheet) if each.kind in ("trait", "spell")] == [
        *("automatic", "automatic", "automatic", "none", "automatic")
    ]


def test_a_missile_that_does_no_damage_still_has_its_riders():
    table = party("Spider Silk-14").play("Mage casts Spider Silk", *GO, "turn Mage", "Mage attacks Orc, range 2")
    assert table.play("roll 9", "choose none")["Orc"]["effects"]


def test_a_blocking_spell_that_stops_nothing_takes_no_maneuver():
    table = party("Boost Dexterity-14").play("Mage casts Boost Dexterity, energy 2", *GO)
    assert table.play("Mage attacks Orc with Punch").target == 12 + 2


def test_undo_takes_back_a_backfire():
    table = backfire("Armor", 8)
    assert (table["Mage"]["hp"], table.play("undo")["Mage"]["hp"], table["Mage"]["fp"]) == (9, 10, 20)


@pytest.mark.parametrize("seed", range(4))
def test_any_spells_cast_at_random_leave_a_fight_that_reopens(seed, tmp_path):
    random = Random(seed)
    names = random.sample([row.name for row in rows("spell").values()], 12)
    table = party(", ".join(f"{name}-12" for name in names), "; HP 90", "map 12 by 12\nplace Mage at 3,3")
    table.play("place Ann at 4,4", "place Orc at 3,4", "start", "dice auto")
    for name in names:
        for line in ("turn Mage", f"Mage casts {name}, energy 4", "turn Mage", "Mage attacks Orc", "pass 61 seconds"):
            with suppress(BadInput):
                table.play(line)
            for _ in range(200):
                if table.question is None:
                    break
                is_stuck = table.purpose == "casting" and "at least" in table.question.notes[0]
                table.play(
                    "cancel"
                    if is_stuck
                    else f"choose {table.question.default}"
                    if isinstance(table.question, Choice)
                    else "roll"
                )
            assert table.question is None
    assert "Mage, spell:" in table.log
    before = table.fight.encounter
    assert reopened(table, tmp_path).fight.encounter == before


def test_a_picked_effect_stands_though_the_casting_is_called_off():
    table = party("Zap-14").play("Mage casts Zap", "choose pick", "choose done", "choose cancel")
    assert table.combatant("Mage").sheet.spells[0].effects == ("works like Armor",)


def test_a_spell_is_ended_on_one_of_its_subjects():
    table = buffed().play("Mage casts Armor on Orc", *GO, "Mage ends spell Armor on Orc")
    assert (table["Orc"]["effects"], table["Ann"]["effects"]) == ([], ["Armor", "Might"])


@pytest.mark.parametrize(("free", "fp"), [(False, 10 - 4), (True, 10)])
def test_an_item_casts_for_one_who_knows_no_spells_and_gives_no_discount(free, fp):
    fight = party("Itch-12", start="").fight.scratch()
    steps, reply = cast_from_item(fight, 1, Spell("Armor", 20), "a scroll", free=free, cost=4), None
    with suppress(StopIteration):
        while True:
            question = steps.send(reply)()
            reply = question and (question, Chose("cast") if isinstance(question, Choice) else Rolled(10))
    assert (10 - fight[1].status.fatigue, pinned(fight, 1, "Armor").level) == (fp, 2)
