"""The commonest spells, each worked by hand. Everyone has 10 in everything, so Ann and Orc dodge at 8 and move 5."""

import pytest

from tests.spell_table import SpellTable

BOW = "Bow (12): 1d imp. Range 100/150"


def under(spell, on="", energy=0, **sheets):
    return SpellTable(spell, **sheets).cast(spell, on, energy)


def strike(table, how=""):
    """Mage hits Orc with the spell in hand, and Orc does not defend."""
    return table.turn_of("Mage").play(f"Mage attacks Orc{how}", "roll 8", "choose none")


@pytest.mark.parametrize(
    ("spell", "energy", "hp"), [("Minor Healing", 3, 4), ("Major Healing", 4, 9), ("Great Healing", 0, 10)]
)
def test_healing(spell, energy, hp):
    table = SpellTable(spell).play("Ann -5 hp", "Ann -4 hp").cast(spell, "Ann", energy)
    assert table["Ann"]["hp"] == hp


def test_lend_energy_gives_a_point_for_a_point():
    table = SpellTable("Lend Energy").play("Ann -6 fp").cast("Lend Energy", "Ann", 4)
    assert (table["Ann"]["fp"], table["Mage"]["fp"]) == (8, 995)


def test_lend_vitality_lends_only_what_was_lost_and_takes_it_back_in_an_hour():
    table = SpellTable("Lend Vitality").play("Ann -3 hp").cast("Lend Vitality", "Ann", 5)
    assert table["Ann"]["hp"] == 10
    assert table.play("pass 59 minutes")["Ann"]["hp"] == 10
    assert table.play("pass 1 minute")["Ann"]["hp"] == 7


def test_share_vitality_moves_the_injury_to_the_caster():
    table = SpellTable("Share Vitality").play("Ann -5 hp").cast("Share Vitality", "Ann").play("choose apply, hp 3")
    assert (table["Ann"]["hp"], table["Mage"]["hp"]) == (8, 7)


def test_awaken_ends_a_stun_and_adds_the_margin_to_a_sleepers_roll():
    """An 8 against 14 is made by 6."""
    table = SpellTable("Awaken").play("Ann is stunned").cast("Awaken", "Ann")
    assert table["Ann"]["conditions"] == []
    table.play("Ann is unconscious").cast("Awaken", "Ann")
    assert table.target == 10 + 6
    assert table.play("roll 15")["Ann"]["conditions"] == []


def test_stop_bleeding_bandages_once_and_for_ten_steadies_a_mortal_wound():
    table = SpellTable("Stop Bleeding").play("Ann -4 hp", "Ann is mortally wounded").cast("Stop Bleeding", "Ann", 1)
    assert (table["Ann"]["hp"], table["Ann"]["conditions"]) == (7, ["mortally wounded"])
    table.cast("Stop Bleeding", "Ann", 10).play("roll 10")
    assert (table["Ann"]["hp"], table["Ann"]["conditions"]) == (7, ["unconscious"])


@pytest.mark.parametrize(("side", "dodge"), [("front", 8 + 3), ("left", 8 - 2)])
def test_shield_gives_db_only_to_the_front(side, dodge):
    table = under("Shield", "Ann", 6).turn_of("Orc").play(f"Orc attacks Ann, from {side}", "roll 10")
    assert table.options["dodge"] == dodge


@pytest.mark.parametrize(("spell", "on", "energy", "change"), [("Haste", "Ann", 6, 3), ("Hinder", "Orc", 2, -2)])
def test_haste_and_hinder_change_move_and_dodge(spell, on, energy, change):
    table = under(spell, on, energy)
    assert (table[on]["move"], table[on]["dodge"]) == (5 + change, 8 + change)
    assert table.let_lapse("1 minute")[on]["move"] == 5


@pytest.mark.parametrize(("on", "lost"), [("Ann", 5), ("Mage", 0)])
def test_great_haste_gives_a_second_maneuver_and_then_tires_anyone_but_the_caster(on, lost):
    table = under("Great Haste", on).turn_of(on)
    fp = table[on]["fp"]
    assert "+1 maneuver" in table.badges(on)
    while "Great Haste" in table[on]["effects"]:
        table.play("next")
    assert table[on]["fp"] == fp - lost


def test_grace_and_clumsiness_change_weapon_skill_but_not_dodge():
    assert under("Grace", "Ann", 8).turn_of("Ann").play("Ann attacks Orc").target == 12 + 2
    table = under("Clumsiness", "Orc", 3).turn_of("Orc")
    assert (table["Orc"]["dodge"], table.play("Orc attacks Ann").target) == (8, 12 - 3)


def test_foolishness_lowers_iq():
    assert under("Foolishness", "Orc", 4).needs("Orc", "IQ") == 6


def test_itch_lasts_until_a_turn_is_spent_on_it():
    table = under("Itch", "Orc").turn_of("Orc")
    assert table.needs("Orc", "DX") == 8
    table.play("Orc shakes off Itch")
    assert (table.needs("Orc", "DX"), table["Orc"]["maneuver"], table.badges("Mage")) == (10, "ready", ["Concentrate"])


def test_spasm_drops_the_weapon():
    assert under("Spasm", "Orc")["Orc"]["held"] == []


def test_pain_spoils_the_subjects_next_turn_and_no_other():
    table = under("Pain", "Orc").turn_of("Orc")
    assert table.needs("Orc", "DX") == 7
    assert table.play("next").turn_of("Orc").needs("Orc", "DX") == 10


@pytest.mark.parametrize(
    ("spell", "condition"),
    [("Stun", "stunned"), ("Mental Stun", "mentally stunned"), ("Daze", "dazed"), ("Agonize", "in agony")],
)
def test_a_spell_that_is_not_resisted_leaves_its_condition(spell, condition):
    assert under(spell, "Orc")["Orc"]["conditions"] == [condition]
    assert SpellTable(spell).cast(spell, "Orc", resistance=4)["Orc"]["conditions"] == []


def test_a_sleeper_falls_and_wakes_stunned():
    table = under("Sleep", "Orc")
    assert (table["Orc"]["conditions"], table["Orc"]["posture"]) == (["asleep"], "prone")
    table.play("Orc takes 1 cr")
    assert (table["Orc"]["conditions"], table["Orc"]["effects"]) == (["mentally stunned"], [])
    assert not any("Sleep" in badge for badge in table.badges("Mage"))


def test_terror_is_a_fright_check_at_minus_three_and_fear_worsens_later_ones():
    """The heat of battle is +5."""
    assert under("Terror", "Orc").target == 10 - 3 + 5
    assert under("Fear", "Orc").play("fright for Orc at -1").target == 10 - 1 - 3 + 5


def test_panic_forbids_attacks_and_an_automatic_turn_runs():
    table = under("Panic", "Orc", on_map=True).turn_of("Orc")
    assert "must flee" in table.play("Orc attacks Mage").refusal
    table.play("cancel", "play turn")
    assert table.combatant("Orc").place.hex.distance(table.combatant("Mage").place.hex) >= 3


def test_charm_takes_a_foe_over_for_a_minute():
    table = under("Charm", "Orc")
    assert table.combatant("Orc").side == "Heroes"
    assert table.let_lapse("1 minute").combatant("Orc").side == "Foes"


def test_rooted_feet_holds_until_st_at_minus_five_beats_the_casting_roll():
    """The casting roll is made by 6, and ST 17 rolls against 12."""
    table = under("Rooted Feet", "Orc", orc="ST 17").turn_of("Orc")
    assert (table["Orc"]["dodge"], table.play("Orc attacks Ann").target) == (4, 10)
    assert "fast" in table.play("cancel", "Orc moves 1 yard").refusal
    assert table.play("cancel", "next", "roll 6")["Orc"]["dodge"] == 4
    assert table.turn_of("Orc").play("next", "roll 5")["Orc"]["dodge"] == 8


def test_apportation_carries_its_subject_a_yard_a_turn():
    table = under("Apportation", "Orc", on_map=True).play("next", "next", "choose S")
    assert "floats to 5,7" in table.log


def test_slow_costs_every_other_turn():
    table = under("Slow", "Orc")
    turns = [table.turn_of("Orc")["Orc"]["conditions"] for _ in range(3) if table.play("next")]
    assert turns == [["staggered"], [], ["staggered"]]


@pytest.mark.parametrize(("armor", "hp"), [("DR 2", 10 - 3 - 2), ("DR 4", 10)])
def test_flaming_weapon_adds_two_after_dr_and_wounding(armor, hp):
    """4 cut less DR 2 is 3 injury."""
    table = under("Flaming Weapon", "Ann", orc=armor).turn_of("Ann")
    assert table.play("Ann attacks Orc", "roll 10", "choose none", "roll 4")["Orc"]["hp"] == hp


def test_flaming_weapon_does_nothing_for_a_punch():
    table = under("Flaming Weapon", "Ann").turn_of("Ann")
    assert table.play("Ann attacks Orc with punch", "roll 9", "choose none", "roll 1")["Orc"]["hp"] == 9


def test_resist_fire_stops_fire_and_nothing_else():
    table = under("Resist Fire", "Ann").play("Ann takes 12 burn", "Ann takes 2 cr")
    assert (table["Ann"]["hp"], table["Ann"]["conditions"]) == (8, [])


def test_resist_pain_takes_away_shock_knockdown_and_reeling():
    table = under("Resist Pain", "Ann").play("Ann takes 7 cr")
    assert (table.question, table["Ann"]["shock"], table["Ann"]["move"], table["Ann"]["dodge"]) == (None, 0, 5, 8)


def test_missile_shield_makes_a_hit_miss():
    table = under("Missile Shield", "Ann", orc=BOW).turn_of("Orc").play("Orc attacks Ann with Bow, range 2", "roll 5")
    assert (table.question, table["Ann"]["hp"]) == (None, 10)


def test_reverse_missiles_hits_the_shooter():
    table = under("Reverse Missiles", "Ann", orc=BOW).turn_of("Orc")
    table.play("Orc attacks Ann with Bow, range 2", "roll 9", "roll 2")
    assert (table["Ann"]["hp"], table["Orc"]["hp"]) == (10, 10 - 2 * 2)


@pytest.mark.parametrize(
    ("spell", "is_offered"), [("Iron Arm", True), ("Deflect Missile", False), ("Deflect Energy", False)]
)
def test_of_the_blocking_spells_only_iron_arm_stops_a_club(spell, is_offered):
    assert ("spell" in SpellTable(spell).turn_of("Orc").play("Orc attacks Mage", "roll 10").options) == is_offered


@pytest.mark.parametrize(
    ("spell", "dice"),
    [("Fireball", "3d burn"), ("Ice Dagger", "3d-3 imp"), ("Lightning", "3d-3 burn"), ("Stone Missile", "3d+3 cr")],
)
def test_a_missile_has_its_dice_for_each_point(spell, dice):
    assert strike(under(spell, energy=3), ", range 2").question.title.startswith(dice)


def test_lightning_stuns_on_a_failed_ht_roll_at_minus_one_per_two_hp():
    table = strike(under("Lightning", energy=2), ", range 2").play("roll 4")
    assert table.target == 10 - 2
    assert table.play("roll 9")["Orc"]["conditions"] == ["stunned"]


def test_deathtouch_ignores_armor_and_harms_those_whom_no_poison_does():
    table = under("Deathtouch", energy=2, orc="DR 9; Traits: Immunity to Metabolic Hazards")
    assert strike(table).play("roll 4")["Orc"]["hp"] == 6


def test_total_paralysis_takes_a_touch_to_the_head_and_lasts_a_minute():
    table = under("Total Paralysis").turn_of("Mage").play("Mage attacks Orc")
    assert table.target == 10 - 5
    table.play("roll 5", "choose none", "roll spell 8", "roll resistance 15")
    assert table["Orc"]["conditions"] == ["paralyzed"]
    assert table.let_lapse("1 minute")["Orc"]["conditions"] == []


def test_paralyze_limb_cripples_the_limb_that_is_touched():
    table = strike(under("Paralyze Limb"), " at left leg").play("roll spell 8", "roll resistance 15")
    assert (table["Orc"]["crippled"], table["Orc"]["posture"]) == (["left leg"], "prone")
    assert table.let_lapse("1 minute")["Orc"]["crippled"] == []


def test_flash_dazzles_friend_and_foe_and_blinds_those_who_fail():
    table = under("Flash", on_map=True).play("roll 10", "roll 11")
    assert (table.needs("Ann", "DX"), table.needs("Mage", "DX")) == (7, 10)
    assert (table["Ann"]["conditions"], table["Orc"]["conditions"]) == ([], ["blinded"])


def test_turn_zombie_hurts_the_undead_and_asks_about_a_foe_in_doubt():
    table = under("Turn Zombie", "Orc", orc="DR 5; Traits: Zombie").play("roll 4", "roll 1")
    assert (table["Orc"]["hp"], table["Orc"]["effects"]) == (6, ["Turned"])
    table = under("Turn Zombie", "Orc")
    assert (table.purpose, table.play("choose no")["Orc"]["hp"]) == ("subject", 10)


def test_bless_adds_to_every_roll_until_it_averts_a_major_wound():
    table = SpellTable("Bless").play("Mage casts Bless on Ann, energy 10, time 1", "choose cast", "roll 8")
    assert table.needs("Ann", "IQ") == 11
    table.play("Ann takes 9 cut", "choose avert")
    assert (table["Ann"]["hp"], table.needs("Ann", "IQ")) == (10, 10)


def test_a_summoned_elemental_joins_the_casters_side_for_an_hour():
    table = under("Summon Earth Elemental")
    assert table.combatant("Earth Elemental").side == "Heroes"
    assert [each.name for each in table.let_lapse("1 hour").fight.encounter.listed()] == ["Mage", "Ann", "Orc"]


def test_one_who_is_struck_dumb_casts_nothing_that_is_known_below_fifteen():
    table = under("Strike Dumb", "Orc", orc="Spells: Stun-14").turn_of("Orc")
    assert "must speak" in table.play("Orc casts Stun on Ann", "choose cast").refusal


def test_slow_fall():
    assert under("Slow Fall", "Ann").play("Ann falls 10 yards on torso", "roll 12")["Ann"]["hp"] == 10


def test_weaken_does_a_die_for_two_energy_to_a_weapon_past_its_dr():
    table = under("Weaken", "Orc", 4)
    assert table.question.title.startswith("2d")
    assert "Orc's Club: 5 cr" in table.play("roll 5").log


def test_invisibility_is_minus_six_to_hit_unless_the_foe_can_see_it():
    table = SpellTable("Invisibility", "See Invisible").cast("Invisibility", "Ann").turn_of("Orc")
    assert table.play("Orc attacks Ann").target == 12 - 6
    assert table.play("cancel").cast("See Invisible", "Orc").turn_of("Orc").play("Orc attacks Ann").target == 12


@pytest.mark.parametrize(("spell", "move"), [("Flight", 10), ("Levitation", 3)])
def test_air_move(spell, move):
    assert under(spell, "Ann").play("Ann is flying")["Ann"]["move"] == move


def test_flaming_armor_burns_a_fist_but_not_the_hand_behind_a_club():
    table = under("Flaming Armor", "Ann").turn_of("Orc").play("Orc attacks Ann", "roll 9", "choose none", "roll 1")
    assert table["Orc"]["hp"] == 10
    table.turn_of("Orc").play("Orc attacks Ann with punch", "roll 9", "choose none", "roll 1")
    assert table["Orc"]["hp"] == 9


def test_burning_death_burns_again_on_the_victims_turn():
    table = strike(under("Burning Death")).play("roll spell 8", "roll resistance 15", "roll 2")
    assert table.play("next", "next", "roll 11", "roll 2")["Orc"]["hp"] == 6


def test_concussion_stuns_those_near_its_burst_at_minus_three():
    table = SpellTable("Concussion", on_map=True).play("place Orc at 5,15").cast("Concussion", energy=2)
    assert table.turn_of("Mage").play("Mage attacks Orc", "roll 7", "choose none", "roll 1").target == 10 - 3
    assert table.play("roll 8", "next", "next", "next").target == 10 - 3


def test_a_curse_ends_on_a_critical_success():
    table = under("Curse", "Orc", 10)
    assert table.needs("Orc", "IQ") == 8
    assert table.play("Orc rolls IQ", "roll 3").needs("Orc", "IQ") == 10


def test_loyalty_ends_with_an_injury():
    assert under("Loyalty", "Orc").play("Orc takes 1 cr").combatant("Orc").side == "Foes"


def test_one_who_is_entombed_cannot_be_attacked():
    assert "out of reach" in under("Entombment", "Orc").turn_of("Ann").play("Ann attacks Orc").refusal


def test_stop_paralysis_frees_a_paralyzed_limb():
    table = SpellTable("Paralyze Limb", "Stop Paralysis").cast("Paralyze Limb")
    strike(table, " at left arm").play("roll spell 8", "roll resistance 15")
    assert table["Orc"]["crippled"] == ["left arm"]
    assert table.cast("Stop Paralysis", "Orc")["Orc"]["crippled"] == []


def test_affect_spirits_lets_a_sword_hurt_a_ghost():
    table = under("Affect Spirits", "Ann", orc="Traits: Insubstantiality (Always On)").turn_of("Ann")
    assert table.play("Ann attacks Orc", "roll 10", "choose none", "roll 3")["Orc"]["hp"] == 10 - 4


def test_spider_silk_binds():
    table = strike(under("Spider Silk"), ", range 2").turn_of("Orc")
    assert table.play("Orc moves 1 yard").refusal


def test_mass_sleep_takes_all_who_fail():
    table = SpellTable("Mass Sleep", on_map=True).play("place Orc at 5,8", "place Ann at 5,9")
    table.play("Mage casts Mass Sleep on Orc, time 1", "choose cast", "roll 8", "roll 15", "roll 15")
    assert [table[name]["conditions"] for name in ("Mage", "Ann", "Orc")] == [[], ["asleep"], ["asleep"]]


def test_spells_that_run_together_each_end_in_their_own_way():
    table = SpellTable("Flaming Weapon", "Charm", "Create Warrior", "Paralyze Limb", "Haste")
    strike(table.cast("Paralyze Limb"), " at left arm").play("roll spell 8", "roll resistance 15")
    table.cast("Flaming Weapon", "Ann").cast("Create Warrior").cast("Charm", "Orc").cast("Haste", "Ann")
    assert (table.question, table["Ann"]["crippled"], table.combatant("Orc").side) == (None, [], "Heroes")
    table.play("Mage ends spell Charm")
    assert (table.combatant("Orc").side, table["Orc"]["crippled"]) == ("Foes", ["left arm"])
    assert table.play("Mage ends spell Paralyze Limb")["Orc"]["crippled"] == []
    assert len(list(table.play("Mage ends spell Create Warrior").fight.encounter.listed())) == 3


@pytest.mark.parametrize(("spell", "score"), [("Might", "ST"), ("Grace", "DX"), ("Vigor", "HT"), ("Wisdom", "IQ")])
def test_what_is_stolen_goes_to_the_caster(spell, score):
    table = SpellTable(f"Steal {spell}").play(f"Mage casts Steal {spell} on Orc, energy 8, time 1", "choose cast")
    table.play("roll 8", "roll 15")
    assert (table.needs("Orc", score), table.needs("Mage", score)) == (8, 12)
