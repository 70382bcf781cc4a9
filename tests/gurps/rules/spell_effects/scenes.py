"""For each spell that names a procedure, grants a trait or waits for a moment: a scene that shows it at work.

The list is kept by the spells' names, apart from their rows, so a row that loses such a feature fails its scene. In a
scene, @ is the subject, at 5,6, and Zed is a stranger who faces them. Attacks hit and are not defended, each die of damage
comes up 2, and other rolls fail. A line that ends in "?" is left with its card open. The figures are worked by hand.
"""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.questions import roll_in

ZED = "add Zed: HP 30; Speed 1; Sword (12): 3d cut. Reach 1; Dart (12): 2d pi, Range 100/150"


class Scene(NamedTuple):
    shows: str
    """The procedure, the trait or the moment."""
    spells: str
    script: str
    look: Callable
    under_it: object
    otherwise: object


def lost(name="@", pool="hp"):
    return lambda t: t.at_first[name][pool] - t[t.named(name)][pool]


def said(words):
    return lambda t: words in t.log[t.log_at_first :]


def refused(t):
    return t.refusal is not None


def needs(t):
    return t.target


def to_hit(t):
    return next(roll.target.total for roll in map(roll_in, t.asked) if roll and roll.purpose == "attack")


def asked(purpose):
    return lambda t: any(purpose in (each.purpose, roll_in(each) and roll_in(each).purpose) for each in t.asked)


def has(key, name="@"):
    return lambda t: t[t.named(name)][key]


def modified_by(label):
    return lambda t: sum(part.value for part in roll_in(t.question).target.parts if label in part.label)


def is_in(condition):
    return lambda t: condition in t[t.named("@")]["conditions"]


def flies_at(t):
    return t[t.subject]["move"] if is_in("flying")(t) else None


SOLID = "Body of Wood, Body of Stone, Body of Metal, Body of Ice"
FLUID = "Body of Water, Body of Air, Body of Wind"
CONTROL = (
    "Charm, Loyalty, Enslave, Control Person, Animal Control (Mammal), Animal Control (Bird), Animal Control (Fish),"
    " Animal Control (Reptile), Animal Control (Vermin), Hybrid Control, Plant Control, Command Spirit, Control Zombie,"
    " Control Elemental"
)
STRIKES, SHOT = "turn @; @ attacks Zed with Club", "turn Zed; place Zed at 5,4; Zed attacks @ with Dart"
IN_THE_DARK, SHOOTS = f"darkness 9; {STRIKES}", "turn @; place Zed at 5,4; @ attacks Zed with Bow"
PUNCHED = "turn Zed; Zed attacks @ with Punch"

# ruff: noqa: E501
# fmt: off
SCENES = [
    Scene("deaf", "Silence", "@ senses by hearing?", lambda t: t.question is None, True, False),
    Scene("mute", "Silence, Strike Dumb, Hush", "edit @: Spells: Light-12; turn @; @ casts Light?; choose cast?", refused, True, False),
    Scene("rooted", "Rooted Feet, Apportation", "turn @; @ moves to 5,7?", refused, True, False),
    Scene("flees", "Panic, Turn Spirit", "turn @; @ declares attack?", refused, True, False),
    Scene("obeys", CONTROL, "", lambda t: t.combatant(t.subject).side, "Heroes", "Foes"),
    Scene("slowed", "Slow", "turn @; next; turn @", said("costs Orc this turn"), True, False),
    Scene("flight", "Flight", "turn @; @ flies up 1?", flies_at, 10, None),
    Scene("flight", "Hawk Flight", "turn @; @ flies up 1?", flies_at, 40, None),
    Scene("flight", "Levitation", "turn @; @ flies up 1?", flies_at, 3, None),
    Scene("Flight", "Body of Air, Body of Wind", "turn @; @ flies up 1?", is_in("flying"), True, False),
    Scene("Walk on Air", "Walk on Air", "turn @; @ flies up 1?", is_in("flying"), True, False),
    Scene("slow fall", "Slow Fall", "@ falls 10 yards", lambda t: lost()(t) > 0, False, True),
    Scene("missile shield", "Missile Shield", SHOT, lost(), 0, 4),
    Scene("reverse missiles", "Reverse Missiles", SHOT, lambda t: (lost()(t), lost("Zed")(t)), (0, 4), (4, 0)),
    Scene("no knockdown", "Resist Pain", "@ takes 10 cr", asked("knockdown"), False, True),
    Scene("unslowed", "Resist Pain", "@ -7 hp; @ -7 hp", has("move"), 5, 3),
    Scene("blessed", "Bless", "@ takes 12 cr", asked("blessing"), True, False),
    Scene("affects spirits", "Affect Spirits", f"edit Zed: Traits: Insubstantiality (Always On); {STRIKES}", lost("Zed"), 2, 0),
    Scene("Combat Reflexes", "Reflexes", "", has("dodge"), 9, 8),
    Scene("Ambidexterity", "Ambidexterity", "edit @: Knife (12): 1d cut, off hand; turn @; @ attacks Zed with Knife", to_hit, 12, 8),
    Scene("Perfect Balance", "Balance", "@ takes 8 cr?", modified_by("Balance"), 4, 0),
    Scene("Low Pain Threshold", "Sensitize", "@ takes 2 cr; turn @; @ rolls DX?", needs, 10 - 4, 10 - 2),
    Scene("Doesn't Breathe", f"Hold Breath, {SOLID}, {FLUID}", "@ suffers Smoke", said("do not breathe"), True, False),
    Scene("Gills", "Breathe Water", "@ enters the water", lost(pool="fp"), 0, 1),
    Scene("Amphibious", "Body of Water, Swim", "@ enters the water", asked("swimming"), False, True),
    Scene("Homogenous", SOLID, "@ takes 10(∞) pi", lost(), 2, 10),
    Scene("No Blood", SOLID, "switch inj.bleeding on; @ takes 8(∞) cut; pass 1 minute", asked("bleeding"), False, True),
    Scene("Fragile (Brittle)", "Body of Ice", "@ takes 12(∞) cr to left arm", said("brittle"), True, False),
    Scene("Diffuse", f"{FLUID}, Body of Flames", "@ takes 5 cr", lost(), 2, 5),
    Scene("Insubstantiality", "Ethereal Body", SHOT, lost(), 0, 4),
    Scene("Regeneration", "Healing Slumber", "", lambda t: t.heals_in_an_hour(), 1, 0),
    Scene("Walk on Liquid", "Walk on Water", "paint deep water at 5,7 to 5,12; turn @; @ moves to 5,8?", refused, False, True),
    Scene("Clinging", "Wallwalker", "turn @; @ climbs stone wall for 30 feet", asked("climbing"), False, True),
    Scene("See Invisible", "See Invisible, Sound Vision", f"Zed is invisible; {STRIKES}", to_hit, 12, 6),
    Scene("Dark Vision", "Dark Vision, Sound Vision", IN_THE_DARK, to_hit, 12, 3),
    Scene("Infravision", "Infravision", IN_THE_DARK, to_hit, 12, 3),
    Scene("360° Vision", "Rear Vision", "place Zed at 5,7 facing N; turn Zed; Zed attacks @ with Sword", asked("defense"), True, False),
    Scene("weapon damage", "Flaming Weapon, Icy Weapon, Lightning Weapon", STRIKES, lost("Zed"), 2 + 2, 2),
    Scene("weapon damage", "Flaming Armor, Lightning Armor", STRIKES, lost("Zed"), 2 + 1, 2),
    Scene("weapon damage", "Flaming Missiles, Icy Missiles, Lightning Missiles", SHOOTS, lost("Zed"), 4 + 2, 4),
    Scene("when touch", "Body of Flames", PUNCHED, lost("Zed"), 2, 0),
    Scene("when touch", "Flaming Armor", PUNCHED, lost("Zed"), 1, 0),
    Scene("when melee hit", "Lightning Armor", "turn Zed; Zed attacks @ with Sword", lost("Zed"), 1, 0),
    Scene("when turn", "Burning Death, Rotting Death", "next; next", lost(), 1, 0),
    Scene("when turn", "Apportation", "turn @", said("floats to"), True, False),
    Scene("when end", "Great Haste", "pass 11 seconds", lost(pool="fp"), 5, 0),
    Scene("ends roll", "Icy Touch, Rooted Feet", "edit @: ST 30; turn @; next?; roll 3", said("ends for Orc"), True, False),
    Scene("ends ready", "Itch", "turn @; @ shakes off Itch", said("ends for Orc"), True, False),
    Scene("ends injury", "Loyalty", "@ takes 1 cr", said("ends for Orc"), True, False),
    Scene("ends waking", "Healing Slumber", "@ is not asleep", said("ends for Orc"), True, False),
    Scene("ends critical success", "Curse", "@ rolls IQ?; roll 3", said("ends for Orc"), True, False),
    Scene("aura", "Body of Wind", "turn Zed", has("posture", "Zed"), "prone", "standing"),
]
# fmt: on
