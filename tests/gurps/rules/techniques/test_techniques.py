"""Every technique, played through the controller. The figures are those of B230-232 and Martial Arts."""

import pytest

from tests.table import Table
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.catalogue import table as catalogue_table
from tracker.gurps.model.techniques import technique_rows
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.statblock.writing import write_statblock

SKILLS = "Broadsword-14, Karate-14, Judo-14, Wrestling-14, Brawling-14, Acrobatics-12, Riding-11, Whip-14"
SWORD = "Sword (14): sw+1 cut, thr+2 imp, Reach 1, skill Broadsword"
ORC = "add Orc: DX 8; HP 30; Axe (12): sw+2 cut, Reach 1"


def fight(technique, *lines, arms=SWORD):
    skills = f"{SKILLS}, {technique}" if technique else SKILLS
    return Table(f"add Ann: DX 12; Skills: {skills}{'; ' * bool(arms)}{arms}\n{ORC}\nstart").play(*lines)


def own_roll(table):
    return next(roll.target.total for roll in table.question.rolls.values() if roll.who == 0)


WHIP = "Whip (14): sw-2(0.5) cr, Reach 1-3, skill Whip"
BOW = "Bow (14): 1d imp, Acc 2, Range 100/200, Shots 1(2), skill Bow; Skills: Bow-14"
MOUNTED = ("add Horse: ST 22; SM 1; Move 8; Traits: War-Trained", "Ann rides Horse")


@pytest.mark.parametrize(
    ("technique", "arms", "lines", "without", "with_it"),
    [
        ("Targeted Attack (Broadsword Swing/Neck)-12", SWORD, ["Ann attacks Orc at neck"], 9, 12),
        ("Targeted Attack (Broadsword Swing/Neck)-12", SWORD, ["Ann attacks Orc at face"], 9, 9),
        ("Targeted Attack (Broadsword Thrust/Neck)-12", SWORD, ["Ann attacks Orc at neck"], 9, 9),
        ("TA (Broadsword/Skull)-16", SWORD, ["Ann attacks Orc at skull"], 7, 11),
        ("Ground Fighting-13 (from Broadsword)", SWORD, ["Ann is prone", "Ann attacks Orc"], 10, 13),
        ("Ground Fighting-13 (from Karate)", SWORD, ["Ann is prone", "Ann attacks Orc"], 10, 10),
        ("Low Fighting-13", SWORD, ["Ann is kneeling", "Ann attacks Orc"], 12, 13),
        ("Off-Hand Weapon Training-13", f"{SWORD}, off hand", ["Ann attacks Orc with Sword"], 10, 13),
        ("Crack-13", WHIP, ["Ann attacks Orc, crack"], 10, 13),
        ("Entangle-12", WHIP, ["Ann attacks Orc, entangle"], 10, 12),
        ("Kicking-14 (from Karate)", "", ["Ann attacks Orc with Kick"], 12, 14),
        ("Horse Archery-13 (from Bow)", BOW, [*MOUNTED, "Ann shoots Orc, range 2"], 11, 13),
        ("Choke Hold-14", "", ["Ann attacks Orc with Choke hold, from behind"], 12, 14),
        ("Arm Lock-16", "", ["Ann holds Orc", "Ann attacks Orc with Arm lock"], 14, 16),
        ("Elbow Strike-14", "", ["Ann attacks Orc with Elbow strike"], 12, 14),
        ("Knee Strike-14", "", ["Ann attacks Orc with Knee strike"], 13, 14),
        ("Lethal Strike-13", "", ["Ann attacks Orc with Lethal strike"], 12, 13),
        ("Slam-16", "", ["Ann attacks Orc with Slam"], 14, 16),
        ("Breakfall-15", "", ["Ann falls 6 yards"], 12, 15),
    ],
)
def test_the_card_uses_a_techniques_level_by_itself(technique, arms, lines, without, with_it):
    assert [fight(each, *lines, arms=arms).target for each in ("", technique)] == [without, with_it]


@pytest.mark.parametrize(
    ("technique", "arms", "lines", "without", "with_it"),
    [
        ("Feint-17 (from Broadsword)", SWORD, ["Ann feints at Orc with Sword"], 14, 17),
        ("Feint-25", SWORD, ["Ann feints at Orc with Sword"], 14, 18),
        ("Disarming-17", SWORD, ["Ann attacks Orc, strike at disarm Axe", "roll 7", "choose none"], 14, 17),
        (
            "Retain Weapon-18",
            SWORD,
            ["next", "Orc attacks Ann, strike at disarm Sword", "roll 6", "choose none"],
            14,
            18,
        ),
        ("Evade-16 (from Judo)", "", ["Ann evades Orc", "choose stop"], 12 - 5, 16 - 5),
        ("Neck Snap-11 (from ST)", "", ["Ann holds Orc by neck", "Ann wrenches"], 10 + 2 - 4, 11 + 2),
        ("Neck Snap-11 (from ST)", "", ["Ann holds Orc by right arm", "Ann wrenches"], 8, 8),
        ("Wrench Arm-9 (from ST)", "", ["Ann holds Orc by right arm", "Ann wrenches"], 8, 9 + 2),
    ],
)
def test_a_technique_stands_in_for_the_skill_in_a_contest(technique, arms, lines, without, with_it):
    assert [own_roll(fight(each, *lines, arms=arms)) for each in ("", technique)] == [without, with_it]


@pytest.mark.parametrize(
    ("technique", "dice"),
    [
        # ST 10 thrusts for 1d−2. Karate at DX+2 adds 2, and Brawling 1.
        ("Back Kick", "1d"),
        ("Jump Kick", "1d+1"),
        ("Axe Kick", "1d+1"),
        ("Head Butt", "1d-1"),
        ("Uppercut", "1d"),
        ("Hammer Fist", "1d-2"),
        ("Exotic Hand Strike", "1d"),
        ("Push Kick", "1d"),
        ("Tail Strike", "1d-1"),
        ("Wing Bash", "1d-2"),
    ],
)
def test_a_blow_of_its_own(technique, dice):
    table = fight(f"{technique}-14", f"Ann attacks Orc with {technique}", arms="")
    assert table.target == 14
    assert str(table.play("roll 10", "choose none").question.dice) == dice


def test_a_jump_kick_is_parried_at_minus_2_and_a_miss_risks_a_fall():
    table = fight("Jump Kick-13", "Ann attacks Orc with Jump kick", "roll 10", arms="")
    assert table.options["parry"] == 9 - 2
    table.play("choose dodge", "roll 5")
    assert table.target == 12 - 4
    assert table.play("roll 9")["Ann"]["posture"] == "prone"


def test_a_back_kick_leaves_the_kicker_open():
    table = fight("Back Kick-13", "Ann attacks Orc with Back kick", "roll 10", "choose dodge", "roll 5", arms="")
    assert table.play("next", "Orc attacks Ann", "roll 10").options["dodge"] == 8 - 2


def test_a_stamp_kick_needs_a_low_mark_and_a_miss_may_cost_the_retreat():
    assert fight("Stamp Kick-13", "Ann attacks Orc with Stamp kick", arms="").question.purpose == "refusal"
    table = fight("Stamp Kick-13", "Ann attacks Orc with Stamp kick at right leg", "roll 15", "roll 13", arms="")
    table.play("next", "Orc attacks Ann", "roll 10")
    assert "retreat" not in [field.key for field in table.question.fields]


@pytest.mark.parametrize(
    ("technique", "attack", "posture"),
    [
        ("Sweep-13 (from Broadsword)", "with Sword, technique Sweep", "prone"),
        ("Sweep-13 (from Judo)", "with Sweep", "prone"),
        ("Sweeping Kick-13", "with Sweeping kick", "prone"),
        ("Tail Sweep-13", "with Tail sweep", "prone"),
        ("Hook-13", "with Sword, technique Hook", "kneeling"),
    ],
)
def test_a_sweep_or_hook_brings_the_foe_down(technique, attack, posture):
    table = fight(technique, f"Ann attacks Orc {attack}")
    assert table.target == 13
    table.play("roll 10", "choose none")
    assert own_roll(table) == (10 if "Hook" in technique else 13)
    table.play("roll 8", "roll 12")
    assert (table["Orc"]["posture"], table["Orc"]["hp"]) == (posture, 30)


@pytest.mark.parametrize(
    ("technique", "attack"),
    [("Armed Grapple-13", "with Sword, technique Armed Grapple"), ("Biting Grapple-13", "with Biting grapple")],
)
def test_a_hold_without_hands(technique, attack):
    table = fight(technique, f"Ann attacks Orc {attack}")
    assert table.target == 13
    assert table.play("roll 10", "choose none", "next", "Orc breaks free").question.purpose == "break free"


PARRIED = ("next", "Orc attacks Ann", "roll 10", "choose parry", "roll 8", "next")


def test_a_counterattack_follows_a_defense():
    assert fight("Counterattack-12", "Ann attacks Orc, technique Counterattack").question.purpose == "refusal"
    table = fight("Counterattack-12", *PARRIED, "Ann attacks Orc, technique Counterattack")
    assert table.target == 12
    options = table.play("roll 10").options
    assert (options["dodge"], options["parry"]) == (7 - 1, 9 - 2)


def test_a_counterattack_that_costs_nothing_is_made_unasked():
    assert fight("Counterattack-14", *PARRIED, "Ann attacks Orc", "roll 10").options["parry"] == 9 - 2


@pytest.mark.parametrize(
    ("technique", "attack", "arms"),
    [
        ("Spinning Strike-13", ", technique Spinning Strike", SWORD),
        ("Spinning Kick-13", " with Spinning kick", ""),
        ("Spinning Punch-13", " with Spinning punch", ""),
    ],
)
@pytest.mark.parametrize(("spin", "dodge"), [(9, 7 - 2), (12, 7 + 1)])
def test_a_spin_moves_the_defense_by_its_margin(technique, attack, arms, spin, dodge):
    table = fight(technique, f"Ann attacks Orc{attack}", "roll 10", f"roll {spin}", "roll 10", arms=arms)
    assert table.options["dodge"] == dodge


def test_a_whirlwind_attack_goes_on_to_the_next_foe():
    table = fight("Whirlwind Attack-12", "add Gob: DX 7", "Ann is PC")
    table.play("Ann attacks Orc, maneuver all-out attack strong, technique Whirlwind Attack", "roll 16")
    assert (table.question.title, table.target) == ("Ann whirls on to Gob", 12)
    assert table.play("roll 16").question is None


ON_A_MAP = ("map 10 by 10", "place Ann at 5,5 facing 0")


def test_a_back_strike_is_no_wild_swing():
    table = fight("Back Strike-13", *ON_A_MAP, "place Orc at 5,6", "Ann attacks Orc, technique Back Strike")
    assert table.target == 13


def test_a_sword_strikes_in_close_combat():
    table = fight("Close Combat-12 (from Broadsword)", *ON_A_MAP, "place Orc at 5,5", "Ann attacks Orc with Sword")
    assert table.target == 14 - 4 + 2
    assert str(table.play("roll 10").question.dice) == "1d"


def test_ground_fighting_is_rolled_once_a_turn_to_defend_at_minus_1():
    table = fight("Ground Fighting-13", "Ann is prone", "next", "Orc attacks Ann", "roll 10")
    assert table.target == 13
    assert table.play("roll 12").options["dodge"] == 8 - 1


@pytest.mark.parametrize(("roll", "posture"), [(9, "standing"), (12, "sitting")])
def test_an_acrobatic_stand(roll, posture):
    assert fight("Acrobatic Stand-10", "Ann is prone", "Ann springs up", f"roll {roll}")["Ann"]["posture"] == posture


def test_an_aggressive_parry_strikes_the_limb():
    table = fight("Aggressive Parry-10", "next", "Orc attacks Ann with Punch", "roll 7", "set aggressive", arms="")
    assert table.play("choose parry", "roll 8").target == 14 - 2
    assert str(table.play("roll 10").question.dice) == "1d-4"


@pytest.mark.parametrize(
    ("technique", "gain"), [("Hands-Free Riding-11", 1), ("Combat Riding-14", 3), ("Staying Seated-13", 2)]
)
def test_techniques_of_the_saddle(technique, gain):
    without, with_it = (fight(each, *MOUNTED, "Ann is stunned").target for each in ("", technique))
    assert (without, with_it) == (11 - 1 - 4, 11 - 1 - 4 + gain)


def test_every_move_and_its_technique_know_of_each_other():
    moves = {row.get("technique") for row in catalogue_table("moves", dict[str, list[dict]])["move"]} - {None}
    assert {row.name for row in technique_rows().values() if row.way == "move"} | {"Sweep"} == moves


def test_a_technique_is_written_back_and_follows_its_skill():
    table = fight("Feint-16 (from Broadsword), Hat Trick-12 (from Whip), Set Trap-9", "edit Ann: Skills: Broadsword-15")
    sheet = table.fight[0].sheet
    assert "Feint-17 (from Broadsword)" in write_statblock("Ann", sheet)
    assert read_statblock(write_statblock("Ann", sheet)).sheet == sheet
    plays = {each.name: each.play for each in abilities_of(sheet) if each.kind == "technique"}
    assert plays == {"Feint": "automatic", "Hat Trick": "manual", "Set Trap": "none"}
