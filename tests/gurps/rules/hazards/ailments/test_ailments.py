import pytest

from tests.random_play import assert_survives_saving
from tests.scenes import go_on
from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.gurps.model.status import traits_of
from tracker.gurps.rules.hazards.ailments.commands import checked_ailment
from tracker.gurps.rules.hazards.ailments.measures import accumulated_rads
from tracker.gurps.rules.hazards.ailments.state import book_ailments

rule = pytest.mark.rule


def table(sheet="ST 10"):
    return Table(f"dice ask\nadd Ann: {sheet}")


def traits(t):
    return [trait.name for trait in traits_of(t.combatant("Ann"))]


def needs(t, score="DX"):
    needed = t.play(f"Ann rolls {score}").target
    t.play("skip")
    return needed


@pytest.mark.parametrize("preset", book_ailments().values(), ids=lambda preset: preset.name)
def test_every_preset_is_well_formed_and_runs(preset, tmp_path):
    t = table()
    checked_ailment(t.fight, preset.__replace__(onset=preset.onset or "0 hp"))
    if preset.sort != "sequel":
        for line in (f'Ann suffers "{preset.name}"', "pass 20 minutes", "pass 2 days"):
            t.play(line)
            while t.question:
                t.play("roll")
            assert_survives_saving(t.controller, tmp_path / "fight.encounter")
        assert t.fight.encounter.clock == 2 * 86400 + 1200


@rule("haz.poison")
def test_a_cyclic_poison_waits_hurts_shows_symptoms_and_is_shaken_off():
    t = table("HP 12").play("Ann suffers cobra venom", "pass 59 seconds")
    assert t.question is None
    assert t.play("pass 1 second").target == 7
    t.play("roll resistance 8", "roll damage 4")
    assert (t["Ann"]["hp"], needs(t)) == (8, 8)
    t.play("pass 1 hour", "roll resistance 8", "roll damage 2", "pass 1 hour", "roll resistance 7", "pass 5 hours")
    assert (t.question, t["Ann"]["hp"], needs(t)) == (None, 6, 6)
    assert needs(t.play("Ann +3 hp")) == 10
    assert t.badges("Ann") == []


@rule("haz.poison")
def test_e108_a_small_victim_is_affected_sooner():
    t = table("SM -2").play("Ann suffers arsenic", "pass 899 seconds")
    assert t.question is None
    assert t.play("pass 1 second").target == 8


@rule("haz.poison")
def test_a_double_dose_is_quicker_harder_and_twice_as_harmful():
    t = table().play("Ann suffers arsenic amount 2", "pass 30 minutes")
    assert t.target == 6
    assert t.play("roll 7", "roll damage 2")["Ann"]["hp"] == 6


@rule("haz.poison")
def test_gas_is_rolled_each_second_lingers_and_is_kept_out_by_held_breath():
    t = table().play("Ann suffers tear gas inhaled", "roll 8", "pass 1 second", "roll 10", "pass 10 minutes")
    t.play("Ann is rid of tear gas inhaled", "pass 119 seconds")
    assert t["Ann"]["conditions"] == ["coughing"]
    assert t.play("pass 1 second")["Ann"]["conditions"] == []
    assert t.play("Ann holds breath", "Ann suffers cyanide inhaled").question is None


@rule("haz.poison")
@pytest.mark.parametrize(("damage", "is_poisoned"), [(3, True), (2, False)])
def test_a_coated_blade_poisons_only_if_it_gets_through(damage, is_poisoned):
    t = table("DR 2").play("add Imp: Knife (12): thr imp", "Imp coats knife with cobra venom", "Imp attacks Ann")
    t.play("roll attack 9", "choose dodge", "roll 12", f"roll damage {damage}")
    assert ("Cobra venom" in t.badges("Ann"), "Poisoned weapon" in t.badges("Imp")) == (is_poisoned, False)


@rule("haz.poison")
def test_treatment_and_resistance_help():
    t = table("Traits: Resistant to Poison (+3)").play("add Doc: Skills: First Aid-12", "Ann suffers cobra venom")
    assert t.play("Doc doctors Ann for cobra venom with first aid").target == 10
    assert t.play("roll 10", "pass 1 minute").target == 10 - 3 + 3 + 2


@rule("haz.acid")
def test_swallowed_acid_costs_1_hp_a_quarter_hour():
    assert table().play("Ann suffers swallowed acid", "roll cycles 5", "pass 3 hours")["Ann"]["hp"] == 5


@rule("haz.slow")
def test_a_disease_incubates_and_does_not_heal_while_it_runs():
    t = table().play("Ann suffers deadly disease at 2")
    assert (t.target, t.question.secret) == (7, True)
    assert t.play("roll 8", "rest 3 days")["Ann"]["hp"] == 9
    assert (t.play("rest 1 day").purpose, t.target) == ("resistance", 5)
    assert t.play("roll 5", "rest 1 day").purpose == "healing"


@rule("haz.slow")
def test_e106_e107_radiation_fades_to_a_tenth_and_shielding_divides_it():
    t = table().play("Ann suffers radiation amount 20000/100", "skip")
    assert t.target == 6
    t.play("skip")
    doses = [accumulated_rads(t.play(f"pass {days} days").fight, 0) for days in (30, 1, 17, 100)]
    assert doses == [200, 190, 20, 20]


@rule("haz.slow")
def test_a_failed_roll_at_15_rads_drains_and_daily_rolls_restore():
    t = table().play("Ann suffers radiation amount 15", "roll 11", "pass 10 hours", "roll damage 2", "roll amount 2")
    assert (t["Ann"]["hp"], t["Ann"]["fp"], t["Ann"]["conditions"]) == (8, 8, ["nauseated"])
    assert "Hemophilia" in traits(t)
    t.play("pass 2 days", "roll 8", "roll 8")
    assert (t["Ann"]["fp"], needs(t), "Hemophilia" in traits(t)) == (10, 10, False)


@rule("haz.slow")
def test_drink_makes_tipsy_and_time_makes_sober():
    t = table("ST 12").play(
        "Ann suffers drinking amount 3", "pass 1 hour", "Ann suffers drinking amount 5", "pass 1 hour"
    )
    assert t.target == 8
    t.play("roll 9", "roll duration 6")
    assert t["Ann"]["conditions"] == ["tipsy"]
    assert t.play("pass 4 hours", "roll 10")["Ann"]["conditions"] == []
    assert t.play("pass 2 hours", "roll 12")["Ann"]["conditions"] == ["in moderate pain"]


@rule("haz.slow")
@pytest.mark.parametrize(("rolled", "conditions"), [(10, ["tipsy"]), (11, ["drunk", "unconscious"])])
def test_e109_at_effective_1_an_11_is_critical_and_three_steps(rolled, conditions):
    t = table("ST 12").play("Ann suffers drinking amount 12", "pass 1 hour")
    assert t.target == 1
    assert t.play(f"roll {rolled}")["Ann"]["conditions"] == conditions


@rule("haz.slow")
def test_e110_a_stimulant_takes_back_double():
    t = table().play("Ann -2 fp", "Ann suffers stimulant", "roll amount 5")
    assert t["Ann"]["fp"] == 10
    assert t.play("pass 2 hours")["Ann"]["fp"] == 6


@rule("haz.slow")
@pytest.mark.parametrize(("rolled", "condition"), [(13, "in ecstasy"), (14, "unconscious")])
def test_e111_a_double_dose_is_an_overdose_on_14(rolled, condition):
    t = table().play("Ann suffers heroin amount 2")
    assert t.target == 4
    assert t.play(f"roll {rolled}")["Ann"]["conditions"] == [condition]
    assert t.question is None if rolled == 13 else t.target == 6


@rule("haz.slow")
def test_seasickness_is_shrugged_off_by_5():
    assert needs(table().play("Ann suffers seasickness", "roll 10")) == 10
    assert needs(table().play("Ann suffers seasickness", "roll 11")) == 8


@rule("haz.environment")
def test_cold_costs_fp_that_come_back_only_in_shelter():
    t = table("Skills: Survival (Arctic)-13").play("Ann suffers cold amount -20 at -5", "rest 59 minutes")
    assert t.target == 6
    assert t.play("roll 7")["Ann"]["fp"] == 9
    assert t.play("Ann is rid of cold", "rest 10 minutes")["Ann"]["fp"] == 10


@rule("haz.environment")
def test_heat_counts_load_and_adds_to_exertion():
    t = table("Encumbrance 2").play("Ann suffers heat amount 100", "pass 30 minutes")
    assert t.target == 6
    assert t.play("roll 6", "Ann runs for 1 minute", "roll 12")["Ann"]["fp"] == 8


@rule("haz.environment")
@pytest.mark.parametrize(
    ("atm", "badges"),
    [(0.26, ["Thin air"]), (0.4, ["Thin air"]), (0.6, []), (0.61, ["Dense air"]), (0.25, ["Very thin air"])],
)
def test_e101_air_is_thin_or_dense_by_native_pressure(atm, badges):
    t = table("Traits: Native Pressure (0.5)").play(f"Ann suffers air pressure amount {atm}")
    assert [badge for badge in t.badges("Ann") if badge.endswith(" air")] == badges
    assert needs(t, "HT") == (9 if badges == ["Dense air"] else 10)


@rule("haz.environment")
@pytest.mark.parametrize(("gs", "target"), [(3, 10), (5, 8), (10, 6)])
def test_e105_high_acceleration(gs, target):
    t = table().play(f"Ann suffers high acceleration amount {gs}")
    assert t.target == target
    assert t.play(f"roll {target + 3}")["Ann"]["fp"] == 7


@rule("haz.environment")
def test_pressure_crushes_by_the_margin_and_vacuum_suffocates():
    t = table().play("Ann suffers crushing pressure amount 50")
    assert (t.target, t.play("roll 11")["Ann"]["hp"]) == (8, 7)
    t = table().play("Ann suffers vacuum", "pass 8 seconds", "Ann is rid of vacuum", "pass 5 seconds")
    assert (t["Ann"]["fp"], t["Ann"]["conditions"]) == (7, [])


@rule("misc.privation")
def test_missed_meals_come_back_three_to_a_day_of_rest():
    t = table().play("Ann suffers starvation", "rest 2 days", "Ann is rid of starvation", "rest 23 hours")
    assert t["Ann"]["fp"] == 4
    assert [t.play(f"rest {time}")["Ann"]["fp"] for time in ("1 hour", "1 day")] == [7, 10]


@rule("misc.privation")
def test_a_day_without_water_costs_4_fp_and_1_hp():
    t = table().play("Ann suffers no water", "pass 1 day")
    assert (t["Ann"]["fp"], t["Ann"]["hp"]) == (6, 9)


@rule("misc.privation")
def test_e100_six_hours_of_sleep_tire_after_twelve():
    t = table().play("Ann suffers staying awake amount 6", "pass 719 minutes")
    assert [t["Ann"]["fp"], t.play("pass 1 minute")["Ann"]["fp"], t.play("pass 16 hours")["Ann"]["fp"]] == [10, 9, 5]
    assert t["Ann"]["conditions"] == ["drowsy"]
    t.play("Ann is rid of staying awake", "Ann is not drowsy")
    assert [t.play(f"rest {hours} hours")["Ann"]["fp"] for hours in (7, 1, 2)] == [5, 6, 8]


@rule("misc.privation")
def test_foraging_feeds_or_poisons():
    t = table("Skills: Survival-12").play("Ann forages at -3 all day on")
    t.play("roll 9", "roll 10", "roll 17", "roll resistance 12", "roll damage 3", "roll 5", "roll 12")
    assert t["Ann"]["hp"] == 7
    assert "brings in 2 meals" in t.log


@rule("haz.poison")
def test_the_gm_defines_a_poison_on_the_card_and_can_undo_it():
    t = table().play("define hazard", "set name Widow sap, resistance HT-1, on a failure 2 fpp", "choose ok")
    assert "“2 fpp” is not a result" in t.question.problem
    t.play("set on a failure paralyzed for margin minutes", "choose ok", "Ann suffers widow sap", "roll 12")
    assert t.play("pass 179 seconds")["Ann"]["conditions"] == ["paralyzed"]
    assert t.play("pass 1 second")["Ann"]["conditions"] == []
    with pytest.raises(BadInput):
        t.play(*["undo"] * 4, "Ann suffers widow sap")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ('"failure": "1 hp", "delay": "soon"', "not a time"),
        ('"failure": "1 hp", "cycles": ""', "no end needs a time"),
        ('"failure": "then Nothing"', "No hazard is called"),
        ('"failure": "1 hp", "resistance": "Luck"', "needs an attribute"),
        ('"cycle": "1 hour"', "does nothing"),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(form, message):
    with pytest.raises(BadInput, match=message):
        table().play(f'hazard: {{"name": "X", {form}}}')


def test_a_hazard_that_starts_itself_stops():
    t = table().play('hazard: {"name": "Loop", "failure": "1 fp, then Loop"}', "Ann suffers loop")
    assert t["Ann"]["fp"] == 5


@rule("haz.environment")
def test_the_card_names_what_the_amount_counts():
    t = table().play("hazard for Ann", "set hazard cold, degrees f frosty", "choose start")
    assert "not a number" in t.question.problem
    assert t.play("set degrees f -30, modifier 5", "choose start", "pass 30 minutes").target == 12


def test_a_passing_trait_is_no_part_of_the_sheet_to_keep():
    t = table("Traits: Fit").play("Ann suffers Painkiller injected", "roll 12")
    assert "High Pain Threshold" in traits(t)
    assert [trait.name for trait in t.combatant("Ann").sheet.traits] == ["Fit"]


def test_a_hangover_takes_high_pain_threshold_away_for_its_hours():
    t = table("Traits: High Pain Threshold")
    t.play('hazard: {"name": "Ache", "failure": "trait Low Pain Threshold for 1 hour"}', "Ann suffers Ache")
    assert needs(t.play("Ann is in severe pain")) == 10 - 4
    assert needs(t.play("pass 1 hour")) == 10 - 2


def test_a_passing_trait_that_is_struck_out_leaves_the_sheet():
    t = table().play("Ann suffers Painkiller injected", "roll 12")
    names = [getattr(each, "trait", None) and each.trait.name for each in t.combatant("Ann").status.effects]
    assert "Laziness" not in traits(t.play(f"strike out effect {names.index('Laziness') + 1} of Ann"))


def brought_on(t):
    return go_on(t, Table())


def test_a_dose_keeps_its_age_in_the_next_fight():
    """15 rads have faded to a tenth after 40 days (B435)."""
    t = table().play("Ann is a PC", "Ann suffers Radiation amount 15", "roll 3", "pass 40 days")
    assert accumulated_rads(brought_on(t).fight, 0) == 1.5


def test_a_swimmer_keeps_the_time_of_the_next_roll_in_the_next_fight():
    t = table().play("Ann is a PC", "pass 1 day", "Ann enters the water", "roll 5")
    assert brought_on(t).play("pass 5 minutes").purpose == "swimming"


def drinking(*rolls):
    """Four drinks an hour are one over ST/4: HT−1."""
    t = table("ST 12")
    for each in rolls:
        t.play("Ann suffers drinking amount 4", "pass 1 hour", *(f"roll {roll}" for roll in each))
    return t


@rule("haz.slow")
@pytest.mark.parametrize(("roll", "conditions"), [(14, ["drunk"]), (15, ["drunk", "hallucinating"])])
def test_the_tipsy_who_fail_again_are_drunk_and_roll_ht_plus_4_against_visions(roll, conditions):
    t = drinking((12, 6), (12,))
    assert (t.purpose, t.target) == ("visions", 14)
    assert t.play(f"roll {roll}")["Ann"]["conditions"] == conditions


@rule("haz.slow")
@pytest.mark.parametrize(
    ("roll", "conditions"), [(10, {"retching"}), (11, {"unconscious"}), (18, {"unconscious", "choking"})]
)
def test_the_drunk_who_fail_again_roll_ht_to_throw_up_instead(roll, conditions):
    t = drinking((12, 6), (12, 10, 6), (12,))
    assert (t.purpose, t.target) == ("heaves", 10)
    assert set(t.play(f"roll {roll}")["Ann"]["conditions"]) == {"drunk", *conditions}


@rule("haz.slow")
def test_twelve_drinks_wear_off_a_step_every_six_hours():
    t = drinking((12, 6), (12, 10, 6), (12, 11, 1)).play("pass 1 hour", "roll 5", "pass 5 hours")
    assert t.play("roll 10")["Ann"]["conditions"] == ["drunk"]
    assert t.play("pass 6 hours", "roll 10")["Ann"]["conditions"] == ["tipsy"]
    assert t.play("pass 6 hours", "roll 10")["Ann"]["conditions"] == []


@rule("haz.slow")
@pytest.mark.parametrize(("roll", "again"), [(4, None), (5, "resistance")])
def test_a_3_or_4_against_a_disease_is_immunity(roll, again):
    t = table().play("Ann suffers deadly disease", f"roll {roll}", "pass 5 days")
    assert (t["Ann"]["hp"], t.play("Ann suffers deadly disease").purpose) == (10, again)


@rule("haz.environment")
@pytest.mark.parametrize(
    ("sheet", "hazard"),
    [
        ("ST 10", "cold amount 35"),
        ("ST 10", "crushing pressure amount 10"),
        ("Traits: Pressure Support 3", "crushing pressure amount 5000"),
        ("ST 10", "high acceleration amount 2"),
        ("ST 10", "radiation amount 1/2"),
        ("Traits: Doesn't Sleep", "staying awake"),
        ("Traits: Machine", "cobra venom"),
        ("FP 0", "starvation"),
        ("Traits: Machine", "radiation amount 500"),
        ("Traits: Machine, Electrical", "radiation amount 99"),
    ],
)
def test_what_is_too_mild_or_of_the_wrong_kind_does_nothing(sheet, hazard):
    t = table(sheet).play(f"Ann suffers {hazard}", "pass 1 day")
    assert (t.question, "has no effect on Ann" in t.log) == (None, True)


@rule("haz.slow")
@pytest.mark.parametrize(("roll", "condition"), [(13, "unconscious"), (18, "dead")])
def test_an_electrical_machine_rolls_ht_plus_4_less_one_for_each_100_rads(roll, condition):
    t = table("Traits: Machine, Electrical").play("Ann suffers radiation amount 200")
    assert t.target == 12
    assert condition in t.play(f"roll {roll}")["Ann"]["conditions"]


@rule("haz.environment")
@pytest.mark.parametrize(
    ("sheet", "hazard", "target"),
    [
        ("Traits: Space Sickness", "space sickness", 6),
        ("Skills: Free Fall-13", "space sickness", 13),
        ("Traits: Motion Sickness", "seasickness", 10),
    ],
)
def test_the_rolls_against_motion(sheet, hazard, target):
    assert table(sheet).play(f"Ann suffers {hazard}").target == target


@rule("haz.environment")
def test_a_blowout_may_cost_each_eye():
    t = table().play("Ann suffers explosive decompression")
    while t.question:
        t.play("roll 13" if "Eyes" in t.question.title and t.target == 12 else "roll 4")
    assert len(t["Ann"]["crippled"]) == 2


@rule("haz.environment")
def test_a_change_of_temperature_takes_over_from_the_last_with_the_fp_it_cost():
    t = table().play("Ann suffers cold amount 20", "pass 30 minutes", "roll 11", "Ann suffers cold amount -20")
    assert t.play("rest 30 minutes").target == 8
    assert (t.play("roll 8")["Ann"]["fp"], t.question) == (9, None)
    assert t.play("Ann suffers cold amount 60", "rest 30 minutes")["Ann"]["fp"] == 10


@rule("haz.poison")
def test_the_dead_are_not_poisoned():
    t = table().play("Ann is dead", "Ann suffers cobra venom", "pass 1 minute")
    assert (t.question, "Cobra venom" in t.log) == (None, False)


@rule("haz.poison")
@pytest.mark.parametrize(
    ("treatment", "bonus"),
    [("medicine\nroll 12", 4), ("medicine\nroll 13", 0), ("medicine bonus 9\nroll 12", 4), ("antidote bonus 5", 5)],
)
def test_medicine_gives_at_most_half_the_tl_and_an_antidote_its_own_bonus(treatment, bonus):
    t = table().play("add Doc: TL 7; Skills: Physician-12", "Ann suffers cobra venom")
    assert t.play(f"Doc doctors Ann for cobra venom with {treatment}", "pass 1 minute").target == 7 + bonus


@rule("haz.poison")
def test_an_antidote_with_no_bonus_halts_the_poison():
    t = table().play("add Doc", "Ann suffers cobra venom", "Doc doctors Ann for cobra venom with antidote")
    assert t.play("pass 1 hour").question is None


@rule("haz.acid")
def test_a_poisons_roll_halts_swallowed_acid():
    t = table().play("add Doc: Skills: Poisons-13", "Ann suffers swallowed acid", "roll cycles 9", "pass 30 minutes")
    assert t.play("Doc doctors Ann for swallowed acid").target == 13
    assert t.play("roll 13", "pass 3 hours")["Ann"]["hp"] == 8


@rule("haz.poison")
def test_a_failed_diagnosis_names_nothing():
    t = table().play("add Doc: Skills: Diagnosis-12", "Ann suffers cobra venom", "pass 1 minute", "roll 8", "roll 2")
    assert "cannot tell" in t.play("Doc diagnoses Ann", "roll 13").log


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ann suffers radiation amount 5/0", "above zero"),
        ("Ann suffers radiation amount -5", "below zero"),
        ('hazard: {"name": "X", "failure": "1 hp", "measure": "pints"}', "not a measure"),
    ],
)
def test_a_bad_amount_is_refused_with_its_cause(line, message):
    with pytest.raises(BadInput, match=message):
        table().play(line)


@rule("misc.privation")
def test_a_missile_weapon_at_minus_4_bags_two_meals():
    t = table("Bow (14): 1d imp, Range 100/200").play("Ann forages for game")
    assert (t.target, "brings in 2 meals" in t.play("roll 10").log) == (10, True)


@rule("misc.privation")
@pytest.mark.parametrize("script", ["Ann forages for game", "Ann is unconscious\nAnn forages"])
def test_the_unarmed_do_not_hunt_and_the_senseless_do_not_forage(script):
    assert "brings in 0 meals" in table().play(script).log


def test_a_machine_has_no_fp_to_starve_away_unless_its_sheet_gives_it_some():
    assert table("HT 12; Traits: Machine")["Ann"]["fp"] == 0
    assert table("HT 12; FP 5; Traits: Machine")["Ann"]["fp"] == 5
