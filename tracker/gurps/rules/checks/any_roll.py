"""Any attribute or skill, rolled for one fighter or a whole group (B343-345)."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Literal

from tracker.engine.commands import command
from tracker.engine.dice import plain_signs
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import pick, unquoted
from tracker.engine.parameters import Arguments, Kind, Many, Signed, parts_of, split_list
from tracker.engine.questions import Option, Roll
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import (
    Check,
    Outcome,
    best_target,
    gm_modifier,
    modifier_field,
    roll_name,
    settle,
    success_card,
    target_for,
)
from tracker.gurps.model.sheet.scores import ATTRIBUTES, attribute

Equipment = Literal[
    "basic", "none", "none, technological", "improvised", "improvised, technological", "good", "fine", "best"
]
_EQUIPMENT = {
    "none": -5,
    "none, technological": -10,
    "improvised": -2,
    "improvised, technological": -5,
    "good": 1,
    "fine": 2,
}
_DEFAULT = re.compile(r"(.+?) ?([+-]\d{1,2})?")


def _under(names: Iterable[str]) -> list[Option]:
    return [Option(f"{name}-{{}}", f"under {name}") for name in names]


def _under_skills(fight: Fight, before: Arguments) -> list[Option]:
    who = before.get("who", ())
    rollers = fight.each([who] if isinstance(who, int) else who)
    skills = {skill.name for each in rollers for skill in each.sheet.skills}
    return _under(sorted(name for name in skills if "," not in name))


Defaults = Annotated[str, parts_of(_under(ATTRIBUTES), example="IQ-5").__replace__(more_units=_under_skills)]


def _names(fight: Fight, who: Id | Sequence[Id] | None) -> list[str]:
    sheets = [fight[each].sheet for each in ([] if who is None else [who] if isinstance(who, int) else who)]
    skills = [skill.name for sheet in sheets for skill in sheet.skills]
    return [*ATTRIBUTES, *dict.fromkeys([*skills, *(spell.name for sheet in sheets for spell in sheet.spells)])]


def score_kind(owner: str) -> Kind:
    """An attribute or skill of the earlier parameter `owner`. Any other name is a skill used at default."""

    def parse(text: str, fight: Fight, before: Arguments) -> str:
        try:
            return pick(text, ((name, name) for name in _names(fight, before.get(owner))), "skill")
        except BadInput:
            if not re.fullmatch(r"[^\W\d][^+−]*", unquoted(text)) or re.search(r" -\d", text):
                raise
            return unquoted(text)

    return Kind(parse, lambda fight, before: [Option(name, name) for name in _names(fight, before.get(owner))])


def _shifted_score() -> Kind:
    """A score that may carry its modifier, as in "DX-2"."""
    usual = score_kind("who")

    def parse(text: str, fight: Fight, before: Arguments) -> str:
        found = _DEFAULT.fullmatch(plain_signs(unquoted(text)))
        if found and found[2]:
            return f"{usual.parse(found[1], fight, before)}{found[2]}"
        return str(usual.parse(text, fight, before))

    return usual.__replace__(parse=parse)


def score_target(
    fight: Fight, who: Id, name: str, purpose: str, modifiers: Sequence[Modifier] = (), defaults: str = ""
) -> Tally | None:
    """The roll for an attribute, skill or spell, or else the best default. None if there is no way to try (B344)."""
    sheet = fight[who].sheet
    if name in ATTRIBUTES or sheet.skill(name):
        return best_target(fight, who, purpose, [name], modifiers, reactive=False)
    if spell := next((spell for spell in sheet.spells if spell.name == name), None):
        return target_for(fight, Check(who, purpose, "IQ", name), Modifier(name, spell.level), modifiers)
    ways = []
    for text in split_list(plain_signs(defaults)):
        found = _DEFAULT.fullmatch(text)
        source, penalty = (found[1], int(found[2] or 0)) if found else ("", 0)
        if basis := next((each for each in ATTRIBUTES if each.lower() == source.lower()), None):
            ways.append((min(20, attribute(sheet, basis)) + penalty, text, basis))
        elif skill := sheet.skill(source):
            ways.append((skill.level + penalty, text, skill.basis or "DX"))
    if not ways:
        return None
    level, text, basis = max(ways)
    return target_for(
        fight, Check(who, purpose, basis, name), Modifier(f"{name} at default, {text}", level, "B344"), modifiers
    )


async def group_roll(
    fight: Fight, who: Sequence[Id], purpose: str, target: Callable[[Id], Tally | None], page: str, secret: bool = False
) -> list[Outcome]:
    """One card for everyone. Those whose roll is skipped, or does not apply, are left out of the result."""
    settings: Settings = {}

    def card(each: Id) -> Roll | None:
        tally = target(each)
        roll = success_card(fight, each, purpose, tally and tally.plus([gm_modifier(settings)]), page=page)
        return roll and roll.__replace__(secret=secret, fields=(modifier_field(settings),))

    name = roll_name(fight, who, purpose)
    answers = await fight.roll_together(name[0].upper() + name[1:], [partial(card, each) for each in who], settings)
    return [await settle(fight, *answer) for answer in answers if answer]


@command(
    "Roll a skill or attribute",
    "{who} rolls|roll {score} [at {modifier}] [default {defaults}] [equipment {equipment}] [secret {secret}]",
    menu="Combatant/Roll",
    shortcut="Shift+R",
)
async def check(
    fight: Fight,
    who: Many,
    score: Annotated[str, _shifted_score()],
    modifier: Signed = 0,
    defaults: Defaults = "",
    equipment: Equipment = "basic",
    secret: bool = False,
) -> None:
    """Roll for one fighter or a group. Defaults serve those who lack the skill."""
    if (found := _DEFAULT.fullmatch(score)) and found[2] and score not in _names(fight, who):
        score, modifier = found[1], modifier + int(found[2])

    def target(each: Id) -> Tally | None:
        quality = max(2, fight[each].sheet.tl // 2) if equipment == "best" else _EQUIPMENT.get(equipment, 0)
        modifiers = [Modifier("Difficulty", modifier, "B345"), Modifier("Equipment", quality, "B345")]
        return score_target(fight, each, score, score.lower(), modifiers, defaults)

    for each in who:
        tally = target(each)
        if tally is None and len(who) == 1:
            raise BadInput(f"{fight[each].name} has no skill “{score}”. Name its defaults, as in “default DX-5”.")
        if tally is None:
            fight.log_gm(f"{fight[each].name} has no {score}, and no default for it.", "B344")
        elif tally.total < 3:
            await fight.refuse(f"{fight[each].name}'s effective {score} is {tally.total}: an attempt needs 3.", "B345")
    for outcome in await group_roll(fight, who, score.lower(), target, "B343", secret):
        if not secret:
            announce(fight, outcome, score)


def announce(fight: Fight, outcome: Outcome, what: str) -> None:
    verb = ("critically " if outcome.critical else "") + ("succeeds" if outcome.succeeded else "fails")
    fight.log_public(fight[outcome.who], f" {verb} at {what}.", tone="good" if outcome.succeeded else "warning")
