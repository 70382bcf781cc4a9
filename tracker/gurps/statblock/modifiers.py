"""Applying an attack's modifiers and notes to its mode. Stat blocks, GCS and GCA all come through here."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from tracker.gurps.model.riders import Infliction, Mark
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapons import Mode, Ranged
from tracker.gurps.statblock.notation import Fields, read_damage
from tracker.gurps.statblock.rider_reading import inflictions_in, merged, with_riders
from tracker.gurps.statblock.wordings import Meaning, Phrase, bears_on_a_fight, meaning_of

Place = tuple[Literal["damage", "follow_ups", "linked"], int]
"""One of a mode's damages."""
MAIN: Place = ("damage", 0)
Said = tuple[Place, Phrase]
"""A phrase, and the damage that was last named before it."""
LONGEST_UNREAD = 160

_SWITCHES = ("aura", "no_roll", "only_held", "arc", "requires", "affects_substantial", "affects_insubstantial")
_COUNTS: tuple[str, ...] = ("fp", "hp", "recharge", "uses", "preparation", "persists", "malediction", "activation")
_COUNTS += (
    "mobile",
    "obscures",
    "least_speed",
)
_OF_THE_CARRIER = ("hold", "hold_st", "hold_traits")
_OF_AN_INFLICTION = ("seconds", "lasts_times", "shortened", "cumulative")
_OF_RESISTED_DAMAGE = {"is_resistible", "if_resisted", "halved"}
_NEED_THEIR_SENTENCE = (
    "roll",
    "seconds",
    "recharge",
    "onset",
    "uses",
    "no_roll",
    "aura",
    "is_free",
    "halved",
    "malediction",
)
"""These could be about anything else in a sentence that is not wholly understood."""
_OBSCURE_RADIUS = 2
_PERSISTENT = 10
_WIDEST_AREA = 10
"""In levels of Area Effect, each of which doubles the radius."""


class Modified(NamedTuple):
    mode: Mode
    fields: Fields
    """All that was found, for what a mode has no place for: `tags`, and `rides` on which `carrier`."""


def is_modifier(text: str) -> bool:
    """Whether every word of it is understood, and it is more than a figure that a stat block has a label for."""
    meaning = meaning_of(Phrase(text))
    fields = merged(meaning.found)
    return bool(fields) and "rides" not in fields and not inflictions_in(meaning, is_modifier=True)[1]


def damage_at(mode: Mode, place: Place) -> Damage:
    return mode.damage if place == MAIN else (mode.follow_ups if place[0] == "follow_ups" else mode.linked)[place[1]]


def places_of(mode: Mode) -> list[Place]:
    follow_ups: list[Place] = [("follow_ups", index) for index in range(len(mode.follow_ups))]
    linked: list[Place] = [("linked", index) for index in range(len(mode.linked))]
    return [MAIN, *follow_ups, *linked]


def _put(mode: Mode, place: Place, damage: Damage) -> Mode:
    slot, index = place
    others = () if place == MAIN else getattr(mode, slot)
    changes: Fields = {slot: damage if place == MAIN else (*others[:index], damage, *others[index + 1 :])}
    return mode.__replace__(**changes)


def with_unread(mode: Mode, *texts: str) -> Mode:
    short = (text if len(text) <= LONGEST_UNREAD else f"{text[: LONGEST_UNREAD - 1]}…" for text in texts)
    return mode.__replace__(use=mode.use.__replace__(unread=tuple(dict.fromkeys((*mode.use.unread, *short)))))


def modified(mode: Mode, said: Iterable[Said]) -> Modified:
    found: dict[Place, list[Fields]] = defaultdict(list)
    inflicts: dict[Place, list[tuple[Infliction, Phrase]]] = defaultdict(list)
    limits, unread, needing, at_speed = [], [], [], dict(mode.use.at_speed)
    for place, phrase in said:
        meaning = _for_an_affliction(meaning_of(phrase), phrase, damage_at(mode, place))
        own, leftover = inflictions_in(meaning, phrase.is_modifier)
        fields = merged(meaning.found)
        at_speed |= {int(each["speed"]): each["faster"] for each in meaning.found if "faster" in each}
        if _is_other_damage(fields, damage_at(mode, place)):
            if leftover or fields.keys() & {"aura", "emanates"} or not fields.keys() & {"roll", "while_held"}:
                unread.append(str(phrase))
                continue
            place = "follow_ups", len(mode.follow_ups)
            mode = mode.__replace__(follow_ups=(*mode.follow_ups, _stated(fields)))
        if "needs" in fields:
            needing.append((fields["needs"], str(phrase)))
        if fields.get("is_limit"):
            limits.append(str(phrase))
        elif leftover:
            unread.append(str(phrase))
            fields = {
                key: fields[key]
                for key in fields
                if phrase.is_modifier or own or "if_resisted" in fields or key not in _NEED_THEIR_SENTENCE
            }
        if own and not phrase.is_modifier and not _is_inflicted(fields, damage_at(mode, place), found[place]):
            own = []  # The sentence names a condition, but not as what a failed roll brings.
            unread.append(str(phrase))
        inflicts[place] += [(each, phrase) for each in own]
        if "roll" in fields and not fields["roll"][1] and any("roll" in each for each in found[place]):
            del fields["roll"]  # A later "HT roll" is the same one, less its modifier.
        found[MAIN].append({key: fields.pop(key) for key in _OF_THE_CARRIER if key in fields})
        fields = {key: fields[key] for key in fields if not (own and key in _OF_AN_INFLICTION)}
        found[place].append(fields | ({"afflicts": True} if own and "when" not in fields else {}))
    for place in list(found):
        # No Incendiary Effect makes an attack mere heat only where it names no other element.
        heat_first = sorted(found[place], key=lambda each: each.get("element") != "heat")
        mode = _with_damage(mode, place, merged(heat_first), _once_each(inflicts[place]))
    spoken = [_in_its_text(damage_at(mode, place)) for place in places_of(mode)]
    carried = [f"+ {each.kind}" for each in (*mode.follow_ups, *mode.linked)]
    unread += [text for _, text in spoken if text and text not in carried]
    fields = merged([spoken[0][0], *(each for place in found for each in found[place])])
    mode = _with_use(_with_shape(mode, fields), fields)
    only_if = tuple(dict.fromkeys((*mode.use.only_if, *limits)))
    mode = mode.__replace__(use=mode.use.__replace__(only_if=only_if, at_speed=tuple(sorted(at_speed.items()))))
    if fields.get("twice") and not mode.linked:
        mode = mode.__replace__(linked=(mode.damage,))
    has = {
        "cone": mode.ranged and mode.ranged.cone,
        "fragments": mode.damage.fragments,
        "divisor": mode.damage.divisor != 1,
        "range": mode.ranged,
        "reload": mode.ranged and mode.ranged.reload,
        "strength": mode.damage.strength,
        "minimum": mode.ranged and mode.ranged.minimum,
    }
    unread += [text for figure, text in needing if not has.get(figure)]
    return Modified(with_unread(mode, *unread), fields)


def _stated(fields: Fields) -> Damage:
    return read_damage(f"{fields['amount']} {fields['kind']}")


def _is_other_damage(fields: Fields, damage: Damage) -> bool:
    return "amount" in fields and bool(damage.kind) and str(_stated(fields)) != f"{damage.dice} {damage.kind}"


def _is_inflicted(fields: Fields, damage: Damage, earlier: list[Fields]) -> bool:
    """Whether a sentence that names a condition says, or has no need to say, that the victim gets it."""
    is_affliction = damage.kind == "aff" or any(each.get("afflicts") for each in earlier)
    return "when" in fields or is_affliction or (not damage.kind and any("roll" in each for each in (*earlier, fields)))


def _in_its_text(damage: Damage) -> tuple[Fields, str]:
    """What the words after a damage say; and the words, if some bear on a fight and are not among its riders."""
    if not (damage.text and damage.kind):
        return {}, ""
    meaning = meaning_of(Phrase(damage.text))
    inflicts, leftover = inflictions_in(meaning, is_modifier=True)
    fields = merged(meaning.found)
    is_unread = bears_on_a_fight(leftover) or (inflicts and not damage.riders.inflicts) or fields.get("is_limit")
    is_second_type = damage.text.startswith("+") and not inflicts
    return {key: fields[key] for key in fields if key != "rides"}, damage.text if is_unread or is_second_type else ""


def _for_an_affliction(meaning: Meaning, phrase: Phrase, damage: Damage) -> Meaning:
    """Among an affliction's modifiers, the bare name of a trait is what it gives."""
    if damage.kind == "aff" and phrase.is_modifier and meaning.leftover:
        return meaning._replace(found=({"when": "failure"}, *meaning.found))
    return meaning


def _once_each(inflicts: list[tuple[Infliction, Phrase]]) -> list[Infliction]:
    """A note that tells again what a modifier does adds nothing, and a second modifier may name the same."""
    first: dict[tuple[object, ...], Infliction] = {}
    for each, phrase in sorted(inflicts, key=lambda pair: not pair[1].is_modifier):
        what = each.condition, each.penalties, each.trait
        if phrase.is_modifier or all(key[:3] != what for key in first):
            first.setdefault((*what, each.when, each.share), each)
    return list(first.values())


def _with_damage(mode: Mode, place: Place, fields: Fields, inflicts: list[Infliction]) -> Mode:
    damage = damage_at(mode, place)
    on_failure = [each for each in inflicts if each.when.startswith("failure")]
    if fields.get("hold") == "squeeze" and fields.get("is_free"):
        fields["while_held"] = True
    if not damage.kind and "amount" in fields:
        damage = _stated(fields)
    elif not damage.kind and on_failure:
        damage = Damage(kind="aff", resist=0)
    elif damage.kind != "aff" and on_failure and damage.resist is None and not fields.keys() & _OF_RESISTED_DAMAGE:
        # The roll is against the effect alone, so that is an affliction which comes with the damage.
        own = {key: fields.pop(key) for key in ("roll", "based_on", *_OF_AN_INFLICTION) if key in fields}
        affliction = with_riders(Damage(kind="aff", resist=0), own | {"is_fixed": "is_fixed" in fields}, on_failure)
        if "needs_a_wound" in fields:
            mode = mode.__replace__(follow_ups=(*mode.follow_ups, affliction))
        else:
            mode = mode.__replace__(linked=(*mode.linked, affliction))
        inflicts = [each for each in inflicts if each not in on_failure]
    if damage.kind == "aff" and not (inflicts or damage.riders.inflicts) and fields.keys() & set(_OF_AN_INFLICTION):
        inflicts = [] if damage.text else [Infliction(condition="stunned")]
    return _put(mode, place, with_riders(damage, fields, inflicts))


def _with_shape(mode: Mode, fields: Fields) -> Mode:
    radius = fields.get("radius") or (2 ** min(fields["area_level"], _WIDEST_AREA) if "area_level" in fields else 0)
    if "obscures" in fields and not (radius or mode.use.emanation or (mode.ranged and mode.ranged.radius)):
        radius = _OBSCURE_RADIUS
    if fields.get("emanates") or (radius and fields.get("aura")):
        radius = radius or mode.use.emanation or (mode.ranged and mode.ranged.radius) or max(1, *mode.reach, 1)
        use = mode.use.__replace__(emanation=float(radius))
        return mode.__replace__(use=use, ranged=None, parry=None, reach=mode.reach if not mode.ranged else (1,))
    shape: Fields = {key: float(value) for key, value in (("cone", fields.get("cone")), ("radius", radius)) if value}
    shape |= {"jet": True} if fields.get("jet") else {}
    shape |= {"malfunction": int(fields["malfunction"])} if "malfunction" in fields and mode.ranged else {}
    if not shape:
        return mode
    reach = max(1, *mode.reach, 1)
    ranged = mode.ranged or Ranged(maximum=float(fields.get("maximum", 0 if reach == 1 and "cone" in shape else reach)))
    return mode.__replace__(ranged=ranged.__replace__(**shape), parry=None, reach=(1,))


def _with_use(mode: Mode, fields: Fields) -> Mode:
    changes = {key: fields[key] for key in _SWITCHES if key in fields}
    changes |= {key: int(fields[key]) for key in _COUNTS if key in fields}
    if "time_level" in fields:
        changes["preparation"] = 2 ** max(0, min(int(fields["time_level"]), _WIDEST_AREA) - 1)
    if "malediction" in changes:
        changes["malediction"] = max(1, min(changes["malediction"], 3))
    if "obscures" in changes:
        changes |= {"obscures": min(changes["obscures"], 10), "persists": changes.get("persists", _PERSISTENT)}
    if "less_fp" in fields:
        changes["fp"] = max(0, changes.get("fp", mode.use.fp) - int(fields["less_fp"]))
    if "persists" in changes and "lasts_times" in fields:
        changes["persists"] *= int(fields["lasts_times"])
    if mode.use.emanation and (fields.get("always_on") or changes.pop("aura", False)):
        changes |= {"always_on": True, "aura": False}
    use, riders = mode.use.__replace__(**changes), mode.damage.riders
    is_passive = use.aura or use.always_on or (riders.while_held and riders.hold in ("", "squeeze"))
    marks = {*use.marks, *fields.get("marks", ()), *["free action"] * ("is_free" in fields and not is_passive)}
    use = use.__replace__(marks=tuple(each for each in get_args(Mark) if each in marks))
    return mode.__replace__(use=use, parry=None if "cannot_parry" in fields else mode.parry)
