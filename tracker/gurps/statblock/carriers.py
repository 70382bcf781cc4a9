"""A sheet's attacks as a whole: each gets its trait's modifiers and its notes, and follow-ups join their carriers."""

import re
from collections.abc import Container, Iterator
from itertools import count
from typing import NamedTuple

from tracker.gurps.model.abilities.attacks import attack_of_trait
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.sheet.damage import KINDS, Damage
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.model.threats import threats_in
from tracker.gurps.statblock.attack_traits import Power, as_modifiers, book_mode, is_attack_name
from tracker.gurps.statblock.guesses import guess_limb, usual_skill
from tracker.gurps.statblock.modifiers import MAIN, Place, Said, modified, with_unread
from tracker.gurps.statblock.notation import Fields, plain, read_damage
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.rider_reading import inflictions_in
from tracker.gurps.statblock.wordings import Phrase, meaning_of, sentences, tidy

_RIDES = pattern(r"\b(?:(follow[- ]?up)|linked)\b:? *", re.I)
_IS_A_SENSE = pattern(r"\b(?:senses?|vision|sight|smell|hearing|sonar)\b", re.I)
_CONTROL_POINTS = pattern(r"\b(?:ctrl|control(?: points)?|cp)\b", re.I)
"""Of a grapple under other rules than the Basic Set's, by which a hit simply takes hold."""
_RIDERS_IN_OTHER_WORDS = (
    (pattern(r"^(?:its |the )?(?:venom|poison)(?::| does| inflicts| deals) *(?=\d[^,]{0,16} tox)", re.I), "Follow-up "),
    (pattern(r"^(?:also )?drains (?=\d\S* FP$)", re.I), "Follow-up: "),
    (pattern(r"^(?:plus|also does|also inflicts) (?=\d\S* (?:points? of )?(?:burn|cor|cold))", re.I), "Linked: "),
)
_IS_VENOM = pattern(r"poison|venom|toxin", re.I)
_VAGUE = frozenset(
    [
        "attack",
        "attacks",
        "natural",
        "innate",
        "sharp",
        "long",
        "blunt",
        "the",
        "a",
        "on",
        "and",
        "or",
        "of",
        "to",
        "with",
        "damage",
    ]
)


class Listed(NamedTuple):
    """A weapon, what its file calls it, and the trait that it comes from."""

    weapon: Weapon
    name: str
    power: Power | None = None


class _Rider(NamedTuple):
    """A mode that comes with another attack."""

    line: int
    mode: Mode
    slot: str
    carrier: str
    """The words that name that attack."""
    is_only_that: bool
    """Otherwise its modifier may only say that it has a follow-up of its own."""


def with_powers(lines: list[Listed], unlisted: list[Power], sheet: Sheet, reads_notes: bool = True) -> list[Listed]:
    """`unlisted` are the traits with no line in the table of weapons. Those that are attacks are given one."""
    lines, unlisted = _with_linked_haze(lines, unlisted)
    made = len(lines)
    for power in unlisted:
        if (mode := book_mode(power, sheet)) and not _shares_a_line(lines, power):
            lines.append(Listed(Weapon(power.name, (mode,), "body"), power.name, power))
    riders: list[_Rider] = []
    for index, line in enumerate(lines):
        modes, tags = [], list(line.weapon.tags)
        for mode in line.weapon.modes:
            if "spell" not in tags:
                mode, fields = _read(_with_book_range(mode, line.power, sheet), line.power, reads_notes)
                tags += fields.get("tags", ())
                riders += _as_rider(index, line.weapon, mode, fields, is_made=index >= made)
            modes.append(mode)
        lines[index] = line._replace(
            weapon=line.weapon.__replace__(modes=tuple(modes), tags=tuple(dict.fromkeys(tags)))
        )
    had_modes = [bool(line.weapon.modes) for line in lines]
    _join_named(lines)
    for index in range(made, len(lines)):
        _fold_into_its_twin(lines, index, made)
    for rider in reversed(riders):
        _join(lines, rider, riders)
    return [line for line, had in zip(lines, had_modes, strict=True) if line.weapon.modes or not had]


def _with_linked_haze(lines: list[Listed], unlisted: list[Power]) -> tuple[list[Listed], list[Power]]:
    """An attack that is linked to Obscure leaves that in its area."""

    def links(power: Power) -> list[Phrase]:
        return [each for each in power.modifiers if tidy(each.text).startswith("link")]

    haze = next((each for each in unlisted if links(each) and tidy(each.name).startswith("obscure vision")), None)

    def hazy(power: Power) -> Power:
        if not (haze and power.kind and links(power)):
            return power
        others = (each for each in power.modifiers if each not in links(power))
        return power._replace(modifiers=(*others, Phrase(f"obscures {max(1, haze.level)}")))

    return [line._replace(power=line.power and hazy(line.power)) for line in lines], list(map(hazy, unlisted))


def with_attack_traits(sheet: Sheet, traits: list[Trait]) -> Sheet:
    """Each of a stat block's traits that is an attack goes to the entry with its damage, or else is given one."""
    lines, unlisted = [Listed(weapon, weapon.name) for weapon in sheet.weapons], []
    for trait in traits:
        if not is_attack_name(trait.name) or attack_of_trait(sheet, trait):
            continue
        power = Power(trait.name, trait.name, trait.level, as_modifiers(trait.details), trait.notes)
        twins = (at for at, line in enumerate(lines) if not line.power and _is_its_entry(line.weapon, power.damage))
        if (index := next(twins, None)) is None:
            unlisted.append(power)
        else:
            modes = tuple(playing(mode, trait.name) for mode in lines[index].weapon.modes)
            lines[index] = Listed(lines[index].weapon.__replace__(modes=modes), lines[index].name, power)
    if not (unlisted or any(line.power for line in lines)):
        return sheet
    return sheet.__replace__(weapons=uniquely_named(with_powers(lines, unlisted, sheet, reads_notes=False)))


def uniquely_named(lines: list[Listed]) -> tuple[Weapon, ...]:
    named: dict[str, Weapon] = {}
    for line in lines:
        name = free_name(line.weapon.name, named)
        named[name.lower()] = line.weapon.__replace__(name=name)
    return tuple(named.values())


def free_name(name: str, taken: Container[str]) -> str:
    """`taken` are in lower case."""
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.lower() not in taken)


def _is_its_entry(weapon: Weapon, damage: Damage | None) -> bool:
    if damage is None or len(weapon.modes) != 1 or usual_skill(weapon.name):
        return False
    own = weapon.modes[0].damage
    return (own.dice, own.kind) == (damage.dice, damage.kind)


def is_no_attack(mode: Mode, power: Power) -> bool:
    """Some authors keep a trait's description in the table of weapons, since it prints well there."""
    is_bare = not mode.damage.kind and mode.damage.text in ("", *KINDS) and mode.level is None and not power.kind
    return is_bare and bool(_IS_A_SENSE.search(f"{mode.usage} {power.name}"))


def _shares_a_line(lines: list[Listed], power: Power) -> bool:
    """Give the trait to a line whose notes say that it is "part of" it."""
    for index, line in enumerate(lines):
        if line.power and not line.power.modifiers and f"part of {power.kind}" in tidy(line.power.notes[:200]):
            healing = (Phrase("heals 1 HP per 3"),) * (power.kind == "leech")
            modes = tuple(playing(mode, power.trait) for mode in line.weapon.modes)
            shared = line.power._replace(modifiers=(*healing, *power.modifiers))
            lines[index] = Listed(line.weapon.__replace__(modes=modes), line.name, shared)
            return True
    return False


def playing(mode: Mode, *traits: str) -> Mode:
    return mode.__replace__(use=mode.use.__replace__(traits=tuple(dict.fromkeys((*mode.use.traits, *traits)))))


def _with_book_range(mode: Mode, power: Power | None, sheet: Sheet) -> Mode:
    """A cone, an area or a jet whose line gives no range has its trait's."""
    if (
        not power
        or mode.ranged
        or max(mode.reach, default=0) > 1
        or not (book := book_mode(power, sheet))
        or not book.ranged
    ):
        return mode
    is_shaped = modified(book, [(MAIN, phrase) for phrase in power.phrases]).fields.keys() & {"cone", "radius", "jet"}
    return mode.__replace__(ranged=book.ranged, reach=book.reach, parry=None) if is_shaped else mode


def _read(mode: Mode, power: Power | None, reads_notes: bool) -> tuple[Mode, Fields]:
    said: list[Said] = [(MAIN, phrase) for phrase in power.phrases] if power else []
    if power and not mode.damage.kind and (own := power.damage):
        printed = read_damage(f"{mode.damage} {own.kind}") if own.kind in KINDS else own
        if not re.search(r"\d", str(mode.damage)) or (printed.kind in KINDS and not printed.text):
            mode = mode.__replace__(damage=printed if printed.kind else own)
    if not mode.damage.kind and _CONTROL_POINTS.search(str(mode.damage)):
        hold = Phrase("grapples, by the neck" if "neck" in mode.usage.lower() else "grapples")
        mode, said = mode.__replace__(damage=Damage(kind="")), [*said, (MAIN, hold)]
    if power and power.kind == "innate attack" and (element := _element(mode, power)):
        said.insert(0, (MAIN, Phrase(f"element {element}")))
    if power and mode.level is None and re.search(r"\baura\b", f"{mode.usage} {power.name}", re.I):
        said.append((MAIN, Phrase("aura")))
    for notes in (power.notes if power else "", mode.notes if reads_notes else ""):
        place = MAIN
        for sentence in sentences(notes):
            mode, place, phrases = _read_sentence(mode, place, sentence)
            said += phrases
    mode, fields = modified(mode, said)
    if mode.damage.riders.hold and not mode.damage.kind:
        mode = mode.__replace__(damage=mode.damage.__replace__(text=""))
    return mode, fields


def _element(mode: Mode, power: Power) -> str:
    """A Frost Breath is cold whatever its type of damage, and its weapon may be called only "Innate Attack"."""
    named = threats_in(mode.usage) or threats_in(power.name.partition("(")[0])
    return next((each for each in ("cold", "electricity") if each in named), "")


def _read_sentence(mode: Mode, place: Place, sentence: Phrase) -> tuple[Mode, Place, list[Said]]:
    """One that names a follow-up adds it, and what comes after is about that."""
    for wording, as_a_rider in _RIDERS_IN_OTHER_WORDS if mode.damage.kind not in ("", "aff", "tox", "fat") else ():
        sentence = sentence._replace(text=wording.sub(as_a_rider, sentence.text))
    found = _RIDES.search(sentence.text)
    rest = plain(sentence.text[found.end() :]) if found else ""
    is_damage = bool(re.match(r"\d|(?:HT|Will)\b.{0,12}aff|thr\b|sw\b", rest, re.I) and read_damage(rest).kind)
    if found and found[1] and not (is_damage or mode.follow_ups) and _is_an_affliction(rest):
        mode = mode.__replace__(follow_ups=(Damage(kind="aff", resist=0),))
    if found is None or not (is_damage or (mode.follow_ups if found[1] else mode.linked)):
        return mode, place, [(place, sentence)]
    before = place, sentence._replace(text=sentence.text[: found.start()].strip(" ;,"))
    place = ("follow_ups", 0) if found[1] else ("linked", 0)
    if is_damage:
        damage = read_damage(rest)
        added: Fields = {place[0]: getattr(mode, place[0]) or (_bare(damage),)}
        mode, rest = mode.__replace__(**added), damage.text
    elif not re.search(r"\d", rest) and rest.istitle() and not _is_an_affliction(rest):
        rest = ""  # It only names the follow-up that the line has.
    return mode, place, [before, (place, sentence._replace(text=rest))]


def _is_an_affliction(text: str) -> bool:
    """As "paralysis (HT-2 to resist)". A side effect belongs to the damage itself."""
    inflicts, leftover = inflictions_in(meaning_of(Phrase(text, is_modifier=False)), is_modifier=False)
    return bool(inflicts) and not leftover and all(each.when == "failure" for each in inflicts)


def _bare(damage: Damage) -> Damage:
    """The rest of its sentence is read as a note. A word alone, such as "cold", is part of how it is printed."""
    return damage if damage.text.isalpha() else damage.__replace__(text="", riders=Riders())


def _as_rider(index: int, weapon: Weapon, mode: Mode, fields: Fields, is_made: bool) -> Iterator[_Rider]:
    named = _RIDES.search(f"{mode.usage} {weapon.name}") if mode.level is None else _RIDES.fullmatch(mode.usage)
    noted = _RIDES.fullmatch(mode.notes.strip(" .")) if mode.level is None else None
    if "rides" in fields:
        yield _Rider(index, mode, fields["rides"], fields["carrier"], is_made or bool(named))
    elif (found := named or noted) and mode.damage.kind:
        yield _Rider(index, mode, "follow_ups" if found[1] else "linked", f"{mode.usage} {weapon.name}", True)


def _change(lines: list[Listed], index: int, old: Mode, new: Mode | None) -> None:
    modes = (new if mode is old else mode for mode in lines[index].weapon.modes)
    weapon = lines[index].weapon.__replace__(modes=tuple(mode for mode in modes if mode is not None))
    lines[index] = lines[index]._replace(weapon=weapon)


def _join_named(lines: list[Listed]) -> None:
    """A note such as "Follow-up: Venom" names another line."""
    named = {
        name.lower(): mode.damage
        for line in reversed(lines)
        for mode in line.weapon.modes
        for name in (line.weapon.name, mode.usage)
        if name and mode.damage.kind
    }
    for index, line in enumerate(lines):
        for mode in line.weapon.modes:
            for text in mode.use.unread:
                found = _RIDES.match(text)
                if found and (damage := named.get(text[found.end() :].lower())) and damage != mode.damage:
                    use = mode.use.__replace__(unread=tuple(each for each in mode.use.unread if each != text))
                    carrying = _carrying(mode.__replace__(use=use), "follow_ups" if found[1] else "linked", damage)
                    _change(lines, index, mode, carrying)
                    break


def _carrying(mode: Mode, slot: str, damage: Damage) -> Mode:
    """A line may already give the bare dice of it."""
    own: tuple[Damage, ...] = getattr(mode, slot)
    others = (each for each in own if each.kind == "aff" or (each.dice, each.kind) != (damage.dice, damage.kind))
    changes: Fields = {slot: own if damage in own else (*others, damage)}
    return mode.__replace__(**changes)


def _effects(mode: Mode) -> set[object]:
    damages = (mode.damage, *mode.follow_ups, *mode.linked)
    inflicted = {(each.condition, each.penalties, each.trait) for damage in damages for each in damage.riders.inflicts}
    return {*inflicted, *("drain" for damage in damages if damage.riders.drain)}


def _fold_into_its_twin(lines: list[Listed], index: int, made: int) -> None:
    """An Affliction or a Leech with no line may be there only to pay for what another line's notes say."""
    (mode,), power = lines[index].weapon.modes, lines[index].power
    is_bare = not (mode.use.aura or mode.use.emanation or (mode.ranged and (mode.ranged.radius or mode.ranged.cone)))
    if power and power.kind in ("affliction", "leech") and is_bare and (effects := _effects(mode)):
        for other, twin in ((at, each) for at in range(made) for each in lines[at].weapon.modes):
            if effects <= _effects(twin):
                _change(lines, other, twin, playing(twin, power.trait))
                _change(lines, index, mode, None)
                return


def _stems(text: str) -> set[str]:
    return {
        word.removesuffix("s") for word in re.findall(r"[a-z]+", _RIDES.sub("", text.lower())) if word not in _VAGUE
    }


def _carriers(lines: list[Listed], rider: _Rider, riders: list[_Rider]) -> list[tuple[int, Mode]]:
    """The other modes of its own weapon; or those that it names, or that are made with the limb that it names."""
    follows = {(each.line, each.mode.usage, each.mode.damage) for each in riders if each.is_only_that or each is rider}
    able = [
        (index, mode)
        for index, line in enumerate(lines)
        for mode in line.weapon.modes
        if (index, mode.usage, mode.damage) not in follows and "spell" not in line.weapon.tags
    ]
    if rider.slot == "linked" and rider.is_only_that:
        first = next(each for each in riders if each.slot == "linked")
        if first.is_only_that and first.line != rider.line and not any(pair[0] == rider.line for pair in able):
            return [(first.line, mode) for mode in lines[first.line].weapon.modes]
    if rider.is_only_that and (own := [pair for pair in able if pair[0] == rider.line]):
        return own
    able = [(index, mode) for index, mode in able if index != rider.line and lines[index].weapon.limb]
    if rider.slot == "linked":
        first = next(each for each in riders if each.slot == "linked")
        return [pair for pair in able if pair[0] == first.line]
    words, limb = _stems(rider.carrier), guess_limb(rider.carrier)
    if words & {"universal", "any", "all"}:
        return [(index, mode) for index, mode in able if not mode.ranged]
    named = [(index, mode) for index, mode in able if words & _stems(f"{lines[index].name} {mode.usage}")]
    by_limb = [pair for pair in able if lines[pair[0]].weapon.limb == limb != "body"]
    if not (named or by_limb) and words & {"melee", "touch", "unarmed", "weapon"}:
        return [(index, mode) for index, mode in able if not mode.ranged]
    return named or by_limb


def _only_venom(lines: list[Listed], carrier: int) -> Damage | None:
    """What fangs follow up with, if they do not say and their owner has just one poison."""
    others = (line for index, line in enumerate(lines) if index != carrier and line.weapon.limb)
    named = (mode.damage for line in others if _IS_VENOM.search(line.name) for mode in line.weapon.modes)
    venoms = {damage for damage in named if damage.kind in ("tox", "fat", "aff")}
    return venoms.pop() if len(venoms) == 1 else None


def _join(lines: list[Listed], rider: _Rider, riders: list[_Rider]) -> None:
    line = lines[rider.line]
    mode = next((m for m in line.weapon.modes if (m.usage, m.damage) == (rider.mode.usage, rider.mode.damage)), None)
    siblings = [
        m for each in lines if each is line or (line.power and each.power is line.power) for m in each.weapon.modes
    ]
    has_its_own = any(each.follow_ups or each.linked for each in siblings)
    if mode is None or (has_its_own and not rider.is_only_that and not _stems(rider.carrier)):
        return
    carriers = _carriers(lines, rider, riders) if mode.damage.kind or mode.damage.riders.hold else []
    if not carriers and rider.slot == "linked" and mode.linked:
        return
    is_itself_the_carrier = rider.slot == "follow_ups" and not (carriers or rider.is_only_that or has_its_own)
    if is_itself_the_carrier and (venom := _only_venom(lines, rider.line)):
        _change(lines, rider.line, mode, _carrying(mode, rider.slot, venom))
        return
    if not carriers and (rider.is_only_that or not (has_its_own or mode.damage.riders.inflicts)):
        lost = "Link" if rider.slot == "linked" else "Follow-Up"
        _change(lines, rider.line, mode, with_unread(mode, f"{lost}, with no other attack found for it"))
    for index, carrier in carriers:
        _change(lines, index, carrier, _with_rider(carrier, rider.slot, mode, line.power))
    if carriers:
        _change(lines, rider.line, mode, None)


def _with_rider(carrier: Mode, slot: str, rider: Mode, power: Power | None) -> Mode:
    own, use = carrier.use, rider.use
    if carrier.damage.text == f"+ {rider.damage.kind}":  # As in "2d tox + fat".
        own = own.__replace__(unread=tuple(each for each in own.unread if each != carrier.damage.text))
    unread = (*own.unread, *use.unread)
    joined = own.__replace__(
        only_if=tuple(dict.fromkeys((*own.only_if, *use.only_if))),
        unread=tuple(dict.fromkeys(each for each in unread if not _RIDES.fullmatch(each))),
    )
    carrier = playing(carrier.__replace__(use=joined), *use.traits, *([power.trait] if power else ()))
    if slot == "follow_ups" and (use.fp or use.uses or use.recharge or use.preparation):
        carrier = with_unread(carrier, "What its follow-up costs, and how often that can be used")
    for damage in (rider.damage, *rider.follow_ups, *rider.linked):
        carrier = _carrying(carrier, slot, damage)
    return carrier
