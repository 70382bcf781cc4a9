"""Traits that are attacks: the book's figures for one with no line of its own (B35, B40, B61; Powers, p. 96)."""

import re
from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.gurps.model.riders import Riders, Use
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import IGNORES_DR, KIND_NAMES, Damage
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Ranged
from tracker.gurps.statblock.notation import Fields, read_reach
from tracker.gurps.statblock.passages import bracketed, details
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.rider_reading import merged
from tracker.gurps.statblock.wordings import Phrase, meaning_of, tidy

_TYPES = {"burn": "burn", "corro": "cor", "crush": "cr", "cut": "cut", "fat": "fat", "imp": "imp", "tox": "tox"}
_TYPES |= {"small pi": "pi-", "large pi": "pi+", "huge pi": "pi++", "pi": "pi"}
_TYPE = pattern(rf"\b({'|'.join(_TYPES)})(?:ning|ing|ting|sion|sive|igue|al(?:e|ing)|ic|erc(?:e|ing))?\b")
_KIND = pattern(rf"(affliction|binding|leech|innate attack)\b|(?:{'|'.join(KIND_NAMES.values())}) attack\b")
_DICE = pattern(r"\b(\d{1,3}d(?:[+-]\d{1,3})?(?:x\d{1,3})?)|\b(\d{1,3}) points?\b|(?<=[a-z] )(\d{1,3})$")
_TAKES_THE_NEXT = pattern(
    r"(?:follow ?up|link|side effect|symptoms?|accessibility|environmental|disadvantage|backlash|nuisance effect)$"
)
_MOST_DICE = 100
_LEECH_HEALS_1_PER = 3


class Power(NamedTuple):
    """A trait, with all that its source says of it."""

    name: str
    """As the source spells it, brackets and all."""
    trait: str
    """Its name on the sheet."""
    level: int = 0
    modifiers: tuple[Phrase, ...] = ()
    notes: str = ""

    @property
    def kind(self) -> str:
        """The name of the book's trait, which a home-made one may give in its notes; empty if it is no attack."""
        return next((found[1] or "innate attack" for found in map(_KIND.match, self._titles) if found), "")

    @property
    def _titles(self) -> list[str]:
        said = (f"{each.text} {each.notes}" for each in self.modifiers)
        return [tidy(each[:200]) for each in (self.name, self.notes, *said)]

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """Its modifiers, with those in the brackets of its name."""
        named = as_modifiers(details(bracketed(self.name)[1]))
        return (*(each for each in named if not meaning_of(each).leftover), *self.modifiers)

    @property
    def damage(self) -> Damage | None:
        """What it does before its modifiers."""
        titles = [title for title in self._titles if _KIND.match(title)]
        figures = [title for title in self._titles[2:] if re.match(r"\d+d", title)]
        amount = next(filter(None, map(_DICE.search, (*titles, *figures))), None)
        level = max(1, self.level or (int(amount[3] or 0) if amount else 0))
        if self.kind == "affliction":
            return Damage(kind="aff", resist=1 - level)
        if self.kind == "binding":
            return Damage(kind="", riders=Riders(hold="bind", hold_st=level))
        if self.kind == "leech":
            riders = Riders(while_held=True, drain=_LEECH_HEALS_1_PER)
            takes_fp = any(re.match(r"steals? (?:fp|fatigue)", title) for title in self._titles[2:])
            return Damage(Dice(0, level), "fat" if takes_fp else "tox", divisor=IGNORES_DR, riders=riders)
        kind = next(filter(None, map(_TYPE.search, (*titles, *self._titles[2:]))), None) if titles else None
        if kind is None:
            return None
        dice = Dice(0, int(amount[2])) if amount and amount[2] else Dice(min(level, _MOST_DICE))
        try:
            return Damage(Dice.parse(amount[1]) if amount and amount[1] else dice, _TYPES[kind[1]])
        except BadInput:
            return None


def is_attack_name(name: str) -> bool:
    return bool(_KIND.match(name.lower()))


def as_modifiers(parts: list[str] | tuple[str, ...]) -> tuple[Phrase, ...]:
    """A trait's brackets are cut at every comma, so "Cone, 3 yards" has to be put together again."""
    texts: list[str] = []
    for part in parts:
        joined = f"{texts[-1]}, {part}" if texts else ""
        if joined and (_TAKES_THE_NEXT.match(tidy(texts[-1])) or _goes_on(texts[-1], part)):
            texts[-1] = joined
        else:
            texts.append(part)
    return tuple(map(Phrase, texts))


def _goes_on(before: str, part: str) -> bool:
    is_symptom = re.fullmatch(r"symptoms? \S+ hp", tidy(before))
    is_figure = re.match(r"[-+x]?\d(?!\d*x )|(?:ht|will)\b", tidy(part)) and not re.fullmatch(r"\d+d\S*", part)
    return bool(is_symptom or is_figure)


def book_mode(power: Power, sheet: Sheet) -> Mode | None:
    """Its attack, before the modifiers that are riders."""
    if (damage := power.damage) is None:
        return None
    fields = merged([each for phrase in power.phrases for each in meaning_of(phrase).found])
    if damage.dice.count:
        damage = damage.__replace__(
            dice=damage.dice.plus(int(fields.get("more_damage", 0) - fields.get("less_damage", 0)))
        )
    if power.kind == "leech":
        return Mode(damage=damage, reach=(CLOSE,), parry=None, use=Use(no_roll=True, only_held=True))
    if fields.keys() & {"aura", "emanates", "is_melee"}:
        skill = sheet.best_skill("Brawling", "Karate")
        used = "" if fields.keys() & {"aura", "emanates"} else skill.name if skill else "DX"
        reach = read_reach(fields.get("reach", "c").replace(" ", ","))["reach"]
        return Mode(damage=damage, skill=used, reach=reach, parry=None)
    known = sheet.skill("Innate Attack")
    return Mode(
        damage=damage, skill=known.name if known else "Innate Attack", parry=None, ranged=_ranged(power, fields)
    )


def _ranged(power: Power, fields: Fields) -> Ranged:
    if "malediction" in fields:
        return Ranged()
    half, most = (5, 10) if fields.get("jet") else (0 if power.kind == "binding" else 10, 100)
    times = fields.get("range_times", 1) / (fields.get("range_divisor") or 1)
    return Ranged(
        accuracy=0
        if fields.get("jet")
        else max(0, int(3 + fields.get("more_accuracy", 0) - fields.get("less_accuracy", 0))),
        half_damage=round(min(half * fields.get("half_times", 1), most) * times, 3),
        maximum=round(most * times, 3),
        rate_of_fire=max(1, int(fields.get("rate_of_fire", 1))),
        recoil=max(1, int(fields.get("recoil", 1 + fields.get("more_recoil", 0)))),
    )
