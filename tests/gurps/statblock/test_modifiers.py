"""An attack's modifiers, as a stat block spells them."""

import pytest

from tracker.engine.dice import Dice
from tracker.gurps.model.riders import Infliction, Riders, Use
from tracker.gurps.statblock.notation import read_damage
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.statblock.writing import write_statblock


def mode_of(figures):
    """The mode, which must also be written and read back with no `Exactly:` line."""
    reading = read_statblock(f"Imp\nST 10.\nZap (12): {figures}.")
    text = write_statblock("Imp", reading.sheet)
    assert "Exactly" not in text
    assert read_statblock(text).sheet == reading.sheet
    (mode,) = reading.sheet.weapons[0].modes
    return mode


def inflicting(*args, **fields):
    return Riders(inflicts=(Infliction(*args, **fields),))


RIDERS = {
    "1d tox, blood agent": Riders("blood"),
    "1d tox, smell-based, element poison": Riders("smell", "poison"),
    "4d tox, resisted by HT-2, if resisted 2d": Riders(if_resisted=Dice(2)),
    "3d tox, resisted by HT, half if resisted": Riders(halved=True),
    "binds, one-shot, Range 10": Riders(hold="bind", hold_traits=("one-shot",)),
    "1d tox, cyclic 10 seconds": Riders(cycles=2, interval=10),
    "1d tox, onset 1 minute, cyclic (10 seconds, 6 cycles)": Riders(onset=60, cycles=6, interval=10),
    "1d burn, side effect": inflicting("side effect", "stunned"),
    "1d burn, side effect (blinded, permanent)": inflicting("side effect", "blinded", seconds=-1),
    "1d tox, symptom (2/3 HP, nauseated)": inflicting("symptom", "nauseated", share=(2, 3)),
    "HT-2 aff, inflicts (paralyzed, for 90 seconds)": inflicting(condition="paralyzed", seconds=90),
    "HT aff, inflicts (DX-4, ST-2, 10x duration, cumulative)": inflicting(
        penalties=(("DX", -4), ("ST", -2)), lasts_times=10, cumulative=True
    ),
    "Will aff, secondary (in cardiac arrest)": inflicting("failure by 5", "in cardiac arrest"),
    "Will aff, inflicts (gives Low Pain Threshold, for 1 hour)": inflicting(trait="Low Pain Threshold", seconds=3600),
    "1d cut, grapples": Riders(hold="grapple"),
    "binds (ST 15), sticky, unbreakable, Range 10": Riders(
        hold="bind", hold_st=15, hold_traits=("sticky", "unbreakable")
    ),
    "engulfs, suffocating": Riders(hold="engulf", hold_traits=("suffocating",)),
    "1d cor, repeats while held, heals 1 HP per 3": Riders(while_held=True, drain=3),
    "3d burn ex, explosion 2": Riders(blast_level=2),
    "3d cr, double knockback, ignores DR": Riders(unprinted=("dkb", "divisor")),
}
USES = {
    "costs 2 FP, recharge 5 seconds": Use(fp=2, recharge=5),
    "limited use (3 a day), preparation 2 seconds": Use(uses=3, preparation=2),
    "aura": Use(aura=True),
    "emanation (2 yd), always on": Use(emanation=2, always_on=True),
    "Range 10, Radius 2, persistent (10 seconds)": Use(persists=10),
    "malediction 2, Range 10": Use(malediction=2),
    "no attack roll, held victims only, back arc only": Use(no_roll=True, only_held=True, arc="back"),
    "affects substantial, affects insubstantial": Use(affects_substantial=True, affects_insubstantial=True),
    'only if "Under water", plays "Leech", left to the GM "Turns to stone"': Use(
        only_if=("Under water",), traits=("Leech",), unread=("Turns to stone",)
    ),
}


@pytest.mark.parametrize("figures", RIDERS)
def test_riders(figures):
    mode = mode_of(figures)
    assert (mode.damage.riders, mode.use, mode.notes) == (RIDERS[figures], Use(), "")


@pytest.mark.parametrize("figures", USES)
def test_uses(figures):
    mode = mode_of(f"2d burn, {figures}")
    assert (mode.use, mode.notes) == (USES[figures], "")


def test_a_modifier_belongs_to_the_damage_before_it():
    mode = mode_of("1d imp, no knockback, follow-up 2d tox, resisted by HT-3, linked 1d burn, onset 1 hour, Reach C")
    assert (mode.damage.flags, mode.damage.resist, mode.reach) == (("nkb",), None, (0,))
    assert (mode.follow_ups[0].resist, mode.follow_ups[0].riders) == (-3, Riders())
    assert mode.linked[0].riders == Riders(onset=3600)


@pytest.mark.parametrize(
    ("text", "riders"),
    [
        ("HT-2 aff blindness for 10 seconds", inflicting(condition="blinded", seconds=10)),
        ("5 burn side effect", inflicting("side effect", "stunned")),
        ("2d tox contact agent", Riders("contact")),
        ("1d-3 cor every second for 10 seconds", Riders(cycles=10)),
        ("Will-1 aff turns to jelly", Riders()),
    ],
)
def test_the_words_after_a_damage_give_its_riders_and_stay_as_typed(text, riders):
    assert (read_damage(text).riders, str(read_damage(text))) == (riders, text)


@pytest.mark.parametrize("figures", [*RIDERS, *(f"2d burn, {each}" for each in USES if '"' not in each)])
@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        str.lower,
        lambda text: text.replace(" ", "  "),
        lambda text: text.replace("-", "–").replace(", ", ",\xa0"),
    ],
)
def test_case_spacing_and_dashes_change_nothing(figures, retyped):
    assert mode_of(retyped(figures)) == mode_of(figures)


def test_a_sentence_is_not_cut_at_its_commas():
    mode = mode_of(
        "Cone 4 yards wide and 12 yards long that inflicts 2d crushing, with no blunt trauma or knockback. "
        "Roll vs. HT at -1 per 2 points of penetrating damage or be paralyzed"
    )
    assert (str(mode.damage), mode.ranged.cone, mode.ranged.maximum, mode.use) == ("2d cr nkb nbt", 4, 12, Use())
    assert mode.damage.riders.inflicts == (Infliction("side effect", "paralyzed"),)


def test_damage_that_a_sentence_adds_is_a_follow_up():
    mode = mode_of("1d imp. Victim must roll HT-2 or take 2d toxic damage")
    assert (mode.damage.resist, [(str(each), each.resist) for each in mode.follow_ups]) == (None, [("2d tox", -2)])


@pytest.mark.parametrize(
    "rule", ["It turns 1 limb to stone for 5 minutes", "Anyone who touches it takes 3d burning damage"]
)
def test_a_rule_that_is_not_understood_changes_nothing_and_is_left_to_the_gm(rule):
    mode = mode_of(f"1d cut. {rule}. It smells of the sea")
    assert (mode.damage.riders, mode.use) == (Riders(), Use(unread=(rule,)))


def test_an_entry_may_give_a_roll_to_resist_in_place_of_a_skill():
    (look,) = read_statblock("Eye\nST 9.\nStare (Resisted by Will-1): Paralyzes. Vision-based. Range 10.").sheet.weapons
    (mode,) = look.modes
    assert (look.name, str(mode.damage), mode.ranged.maximum, mode.use.no_roll) == ("Stare", "Will-1 aff", 10, True)
    assert mode.damage.riders == Riders("vision", inflicts=(Infliction(condition="paralyzed"),))


def test_a_trait_goes_to_its_entry_or_its_carrier_or_is_given_an_entry():
    sheet = read_statblock(
        "Imp\nST 10.\nBreath (14): 3d burn.\nBite (12): 1d imp.\n"
        "Traits: Burning Attack 3d (Cone, 3 yards, +80%; Reduced Range, x1/5); Affliction 3 (Will; Daze); "
        "Toxic Attack 2d (Follow-Up, Bite; Cyclic, 1 hour, 6 cycles)."
    ).sheet
    breath, bite, affliction = (weapon.modes[0] for weapon in sheet.weapons)
    assert (breath.ranged.cone, breath.ranged.maximum, str(affliction.damage)) == (3, 20, "Will-2 aff")
    assert [(str(each), each.riders) for each in bite.follow_ups] == [("2d tox", Riders(cycles=6, interval=3600))]
    assert read_statblock(text := write_statblock("Imp", sheet)).sheet == sheet
    assert "Exactly" not in text
