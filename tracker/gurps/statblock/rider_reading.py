"""From the meaning of modifiers and notes to the riders of one damage."""

from string import capwords
from typing import Any

from tracker.gurps.model.catalogue import trait_sources
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.riders import Infliction
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.statblock.wordings import Meaning, Phrase, meaning_of

Fields = dict[str, Any]
MOST_CYCLES = 1000
_WORDS = ("delivery", "element", "if_resisted", "halved", "hold", "while_held", "restores")
_COUNTS = ("onset", "interval", "hold_st", "drain", "blast_level", "bombards")
_LASTING = ("seconds", "lasts_times", "shortened", "cumulative")
_FIXED_DURATION = 3 * MINUTE
"""As if the roll to resist had failed by 3 (Powers, p. 108)."""
_RESISTIBLE_AT_LEVEL_0 = -6


def merged(found: tuple[Fields, ...] | list[Fields]) -> Fields:
    """Lists add up; of anything else, the last counts."""
    fields: Fields = {}
    for each in found:
        fields |= {key: fields.get(key, []) + value if type(value) is list else value for key, value in each.items()}
    return fields


def inflictions_in(meaning: Meaning, is_modifier: bool) -> tuple[list[Infliction], str]:
    """What a phrase inflicts, and its words that are still not understood."""
    fields, leftover = merged(meaning.found), meaning.leftover
    conditions = list(dict.fromkeys(each["condition"] for each in meaning.found if "condition" in each))
    penalties = {
        each[key]: -int(each["lowered_by"])
        for each in meaning.found
        for key in ("lowered", "also_lowered")
        if key in each
    }
    trait = fields.get("trait", "")
    if is_modifier and leftover and not trait and "when" in fields:
        trait, leftover = (leftover, "") if any(trait_sources(leftover)) else ("", leftover)
    when = fields.get("when", "failure")
    if not (conditions or penalties or trait):
        if when != "side effect" or leftover:
            return [], leftover or (when if when in ("symptom", "backlash") else "")
        conditions = ["stunned"]
    first = Infliction(
        when,
        penalties=tuple(penalties.items()),
        trait=capwords(trait),
        share=(int(fields.get("share", 1)), max(1, int(fields.get("share_of", 2)))),
        seconds=fields.get("seconds", 0),
        lasts_times=max(1, int(fields.get("lasts_times", 1))),
        shortened=max(1, int(fields.get("shortened", 1))),
        cumulative=fields.get("cumulative", False),
    )
    others = [first.__replace__(condition=each, penalties=(), trait="") for each in conditions[1:]]
    return [first.__replace__(condition=conditions[0] if conditions else ""), *others], leftover


def with_riders(damage: Damage, fields: Fields, inflicts: list[Infliction]) -> Damage:
    """`fields` are those of all the phrases about this damage, less the durations of single inflictions."""
    damage = _with_marks(_with_resistance(damage, fields), fields)
    changes = {key: fields[key] for key in _WORDS if key in fields}
    changes |= {key: max(int(fields[key]), int(key in ("interval", "blast_level"))) for key in _COUNTS if key in fields}
    if not (damage.riders.hold or "hold" in changes):
        changes.pop("hold_st", None)
    more = fields.get("more_cycles", -1) + 1 or fields.get("cyclic_for", 0) // changes.get("interval", 1)
    if cycles := fields.get("cycles") or more:
        changes["cycles"] = max(1, min(int(cycles), MOST_CYCLES))
    lasting = {key: fields[key] if key == "cumulative" else int(fields[key]) for key in _LASTING if key in fields}
    lasting |= {"shortened": max(1, lasting["shortened"])} if "shortened" in lasting else {}
    inflicts = list(dict.fromkeys(_lasting(each, lasting, fields) for each in (*damage.riders.inflicts, *inflicts)))
    traits = tuple(dict.fromkeys((*damage.riders.hold_traits, *fields.get("hold_traits", ()))))
    return damage.__replace__(riders=damage.riders.__replace__(inflicts=tuple(inflicts), hold_traits=traits, **changes))


def _lasting(infliction: Infliction, lasting: Fields, fields: Fields) -> Infliction:
    if infliction.when in ("symptom", "backlash"):
        return infliction
    if fields.get("is_fixed") and not infliction.seconds and "stunned" not in infliction.condition:
        lasting = {"seconds": _FIXED_DURATION} | lasting
    return infliction.__replace__(**lasting)


def _with_resistance(damage: Damage, fields: Fields) -> Damage:
    by, modifier = fields.get("roll", (damage.resisted_by, damage.resist))
    if "resist_level" in fields and "roll" not in fields:
        modifier = int(fields["resist_level"]) + _RESISTIBLE_AT_LEVEL_0
    if modifier is None and fields.keys() & {"is_resistible", "if_resisted", "halved"}:
        modifier = 0
    return damage.__replace__(resist=modifier, resisted_by=fields.get("based_on", by) if modifier is not None else by)


def _with_marks(damage: Damage, fields: Fields) -> Damage:
    """The flags and the divisor that its printed form lacks."""
    marks = [flag for flag in dict.fromkeys(fields.get("flags", ())) if flag not in damage.flags]
    damage = damage.__replace__(flags=(*damage.flags, *marks))
    if damage.divisor == 1 != fields.get("divisor", 1):
        damage, marks = damage.__replace__(divisor=float(fields["divisor"])), [*marks, "divisor"]
    return damage.__replace__(riders=damage.riders.__replace__(unprinted=(*damage.riders.unprinted, *marks)))


def with_own_riders(damage: Damage) -> Damage:
    """With the riders that its own text names, as in "HT-2 aff blindness for 10 seconds"."""
    if not (damage.text and damage.kind):
        return damage
    meaning = meaning_of(Phrase(damage.text))
    inflicts, leftover = inflictions_in(meaning, is_modifier=True)
    fields = merged(meaning.found)
    if damage.kind == "aff" and not inflicts and not leftover:
        inflicts = [Infliction(condition="stunned")]
    elif not inflicts and fields.get("when") == "side effect":
        inflicts = [Infliction("side effect")]
    elif damage.kind != "aff" and damage.resist is None and "roll" not in fields:
        inflicts = [each for each in inflicts if each.when in ("side effect", "symptom")]
    return with_riders(damage, fields, inflicts)
