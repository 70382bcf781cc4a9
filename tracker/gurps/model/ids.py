"""The words by which rules know things. Labels, titles and pages are for people, and no rule reads them."""

from enum import StrEnum
from typing import Literal

from tracker.engine.questions import Value


class ModifierId(StrEnum):
    """The modifiers that some rule picks out. One from a row of the catalogue has the row's name for its id."""

    BLIND_CAP = "blind_cap"
    BLIND_SHOT = "blind_shot"
    CHINK = "chink"
    CLOSE_BULK = "close_bulk"
    DECEPTIVE_ATTACK = "deceptive_attack"
    DUAL_WEAPON = "dual_weapon"
    EXTRA_EFFORT = "extra_effort"
    FROM_ABOVE = "from_above"
    FROM_COVER = "from_cover"
    GM_MODIFIER = "gm_modifier"
    HEIGHT_GAP = "height_gap"
    HIT_LOCATION = "hit_location"
    IN_THE_WAY = "in_the_way"
    LARGE_SHIELD = "large_shield"
    LOAD_CARRIED = "load_carried"
    LOW_MANA = "low_mana"
    MOVE_AND_ATTACK = "move_and_attack"
    MOVING_MOUNT = "moving_mount"
    OFF_HAND = "off_hand"
    POOR_VISIBILITY = "poor_visibility"
    POP_UP = "pop_up"
    RIDING_CAP = "riding_cap"
    RULE_OF_16 = "rule_of_16"
    SHIELD_DB = "shield_db"
    SKILL_CAP = "skill_cap"
    SPEED_AND_RANGE = "speed_and_range"
    SUBJECTS_RESISTANCE = "subjects_resistance"
    TARGET_POSTURE = "target_posture"
    TARGET_SIZE = "target_size"
    TWICE_ACCURACY = "twice_accuracy"
    UNSEEN_CAP = "unseen_cap"
    WEAPON_ACCURACY = "weapon_accuracy"


CAPS = (ModifierId.SKILL_CAP, ModifierId.BLIND_CAP, ModifierId.UNSEEN_CAP)


class RefusalId(StrEnum):
    NOT_READY = "not ready"
    UNLOADED = "unloaded"
    MUST_KNEEL = "must kneel"
    JAMMED = "jammed"
    OUT_OF_REACH = "out of reach"
    NO_MANEUVER_LEFT = "no maneuver left"


# fmt: off
RollId = Literal[
    # Every success roll; any against an attribute or a skill; any against a skill; HT with no skill.
    "all", "attribute or skill", "skill", "plain HT",
    # Those against an attribute, and against the skills that it governs.
    "DX", "IQ", "HT", "Will", "Per",
    "attack", "melee", "ranged", "attacks against", "defense", "dodge", "parry", "block",
    "knockdown", "stun recovery", "mental stun recovery", "consciousness", "death", "mortal wound", "crippling",
    "healing", "fright", "self-control", "resistance", "spell", "vision", "hearing", "smell", "sense",
    "knockback", "balance", "footing", "slam", "pounce", "trip", "panic", "fast-draw", "swimming",
    "climbing", "catch",
    "contest", "pin", "takedown",
]
"""What a `RollBonus` can be for. Most are the purpose of a roll."""

ScoreId = Literal[
    "ST", "lifting ST", "striking ST", "move", "dodge", "parry", "block", "damage", "initiative", "attacks",
    "maneuvers", "mental maneuvers", "shock", "pain", "knockout margin", "fatigue", "rest time",
    "daily healing", "time unconscious",
    "breath", "jump", "night vision", "telescopic vision", "magic resistance", "extra arms", "drink",
    "air move", "water move", "climbing move", "arm ST", "breaking free", "knockback ST", "lift",
    "FP", "speed",
    "frontal DB",
]
"""What a `ScoreChange` can be for."""

ProcedureId = Literal[
    # Bodies
    "machine", "unliving", "homogenous", "diffuse", "damage reduction", "no brain", "no vitals", "no eyes", "no head",
    "no neck", "no blood", "horizontal", "natural armor", "absorption", "any spell", "reflection",
    "supernatural durability", "unkillable",
    "unnatural", "brittle", "combustible", "explosive", "flammable", "seems dead", "no knockdown", "never fades",
    "easy to kill", "regeneration", "stated regeneration", "unhealing", "no body heat", "no fatigue", "regrowth",
    "extra life", "hemophilia", "wounded", "insubstantial", "affects substantial", "permeation", "infiltration",
    # Limbs and movement
    "lame", "one hand", "flexible", "catfall", "flight", "swimmer", "enhanced move", "war-trained",
    "cannot hover", "glider", "crawling flight", "low ceiling", "wings for arms", "walks on air", "walks on liquid",
    "clinging", "brachiator", "aquatic", "semi-aquatic", "aerial", "sessile", "no legs", "cannot kick", "cannot climb",
    "sinks", "semi-upright", "terrain adaptation", "sure-footed", "extra legs", "no fingers", "no limbs", "long arms",
    "bad grip", "slips through", "born biter", "weak bite", "tunneling", "extra heads",
    # Fighting
    "alert", "ambidextrous", "weapon master", "trained by a master", "gunslinger", "berserk", "luck",
    "defensive luck", "super luck", "unlucky", "daredevil", "heroic archer", "weapon bond", "off-hand training",
    "strongbow", "shield wall", "sacrificial parry", "sacrificial block", "enhanced tracking",
    "combat paralysis", "constriction", "blunt claws", "sharp claws", "talons", "long talons", "hooves",
    "horseshoes", "sharp teeth", "sharp beak", "fangs", "extra attack", "endures agony", "low pain threshold",
    "armor familiarity", "sticky", "affected by", "spines", "vampiric bite", "infectious attack",
    # Senses
    "blind", "one eye", "nearsighted", "farsighted", "deaf", "no smell", "dark vision", "infravision",
    "see invisible", "invisible", "peripheral vision", "all-round vision", "no peripheral vision", "tunnel vision",
    "no depth", "night blind", "seen by spirits", "danger sense", "third eyelid",
    # Surroundings
    "gills", "comfort zone",
    "no breathing", "filter lungs", "sealed", "no sleep", "vacuum support", "pressure support", "native pressure",
    "radiation tolerance", "electrical", "space sickness", "motion sickness",
    "g-experience", "g-tolerance", "home gravity", "protected eyes",
    # Spells
    "rooted", "flees", "obeys", "missile shield", "reverse missiles", "out of reach", "blessed", "mute", "slowed",
    "unslowed", "affects spirits", "slow fall",
    # Powers and items
    "always terrifying", "division", "magebane", "obscure",
    # Minds
    "must attack", "all out only", "shuns danger", "dithers", "coward", "reluctant killer", "nonviolent",
    "fanatic",
    "unfazeable", "indomitable", "empathy", "slave mentality", "good looks",
    # Magic
    "energy reserve", "magery", "power investiture",
]
"""The procedures that rules ask a `FeatureSet` for."""

TurnFlag = Literal[
    "bad fall", "breaking free", "concentrated", "disentangling", "dragging", "dropping",
    "effort paid ahead", "ended", "feinted", "fire skipped", "flurry", "full turn", "guard down",
    "hanging off the saddle", "idle", "kept taut", "left the plane", "maneuver over", "mighty",
    "must roll to stay conscious", "one step", "out of control", "parried after a feint", "popped up",
    "spare mind", "quick shot", "tried self-control", "rapid recovery",
    "reacting", "risked the robes", "rose or knelt", "shook off stun", "stepped", "stepped in", "stop thrust",
    "tried extra effort", "tried the reins", "tumbled", "turned in the saddle", "twisted", "two steps", "unattended",
    "urged on", "willed on", "gives ground",
]
"""What rules note in `Turn.marks` for the rest of a turn. Files store them."""

HitTag = Literal[
    "ablaze", "already alight", "area", "bare", "barely hit", "blocked", "chink", "critical", "dodged", "drops all",
    "drops one", "fall", "fire", "flesh wound", "follow-up", "fragment", "half dr down", "half dr up", "in one mass",
    "internal", "joint", "large area", "lethal", "linked", "major", "malfunction", "marking", "maximum damage",
    "nearly stopped", "no dr", "no shot", "numbing", "on the shield", "overrun", "part of a flesh wound", "past 1/2D",
    "snaps the lance", "spine", "staggering", "stray", "stunning", "through cover", "tight beam", "to the eye",
    "twisting", "unheard", "unread", "vein", "whole body", "covered in burning fuel", "partly alight",
    "holding a burning shield", "missed a fine aim",
    "old wound",
    # Its dice are still to be thrown; it comes after an onset or as a later cycle; the roll to resist it was made.
    "unrolled", "delayed", "resisted",
    # What the weapon is made of, for Vulnerability and Limited DR.
    "holy weapon", "iron weapon", "magic weapon", "silver weapon", "wood weapon",
]
"""What one stage leaves on a strike or a blow for a later one."""

AttackOption = Literal[
    "accurate", "at the ground", "barrier", "began", "behind the target", "blind", "blunt", "braced", "charge",
    "chinks", "cover", "crack", "darkness", "deceptive", "dice", "dual-weapon", "end crouched",
    "entangle", "feet above", "fired", "flaming", "flurry", "from", "ground", "guard", "hands", "hex",
    "hold on", "victim", "in flight",
    "inches", "joint", "laser", "located", "material", "mighty", "mount speed", "overhead", "ploy",
    "pommel", "pull", "range", "rapid strike", "second of two", "seize", "shield cover", "shots", "slam damage",
    "spare vitals", "speed", "step", "strike at", "subdue", "suggest", "suppression", "telegraphic", "through",
    "tip slash", "tournament", "traverse", "trick", "two steps", "unaware", "vein", "velocity", "wild",
    "yards above", "detects", "old wound",
    # Those that techniques set.
    "technique", "any arc", "spun by", "too long", "whirled",
]
"""The keys of the attack card's fields, which users type."""

DefenseOption = Literal[
    "acrobatic", "barred retreat", "blocking spell", "drop", "feverish", "hexes", "rapid recovery", "retreat",
    "sacrifice", "shielded by", "height", "luck", "modifier", "parry with", "aggressive", "tumble", "turn", "way",
]
# fmt: on
AttackOptions = dict[AttackOption, Value]
DefenseOptions = dict[DefenseOption, Value]
