"""The GM's own word on a spell, kept on the sheet: what it does, and its figures."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, get_args

from msgspec.structs import replace

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.fight import Settings
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Choice, Field, Option
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.abilities.ability import NO_BEARING
from tracker.gurps.model.abilities.spells import what_it_does
from tracker.gurps.model.catalogue import rows
from tracker.gurps.model.features import Counted, LeftToGM
from tracker.gurps.model.ids import RollId
from tracker.gurps.model.picked_effects import A_LEVEL, LIKE, NOTHING, SCORES, picked_row
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.sheet.damage import KIND_NAMES
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.wording import describe, words
from tracker.gurps.rules.magic.charges import as_a_weapon
from tracker.gurps.rules.magic.spell_figures import ATTACKS, Figures, damage_for
from tracker.gurps.rules.magic.usual_figures import UNRESISTED, spell_named, time_factor, weapon_of

_INERT = (Counted, LeftToGM)
_KINDS = {
    "like": "Works like",
    "modifier": "Modifies",
    "damage": "Does damage",
    "healing": "Heals",
    "inflicts": "Inflicts",
    "lifts": "Lifts",
    "grants": "Grants a trait",
    "nothing": "Nothing in a fight",
}
_USUAL: Settings = {
    "does": "like", "like": "Armor", "to": "attack", "bonus": 1, "dice": 1, "adds": 0, "type": "burn", "pool": "HP",
    "condition": "stunned", "trait": "Dark Vision", "past dr": False, "each level": False,
}  # fmt: skip


def spell_options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(spell.name, spell.name) for spell in fight[before["who"]].sheet.spells] if "who" in before else []


def _rewrite(fight: Fight, who: Id, spell: Spell) -> None:
    """On every sheet in the fight that has it just as this caster has."""
    old = spell_named(fight[who].sheet, spell.name)
    for fighter in list(fight.encounter.listed()):
        if old in fighter.sheet.spells:
            sheet = fighter.sheet.__replace__(
                spells=tuple(spell if each == old else each for each in fighter.sheet.spells)
            )
            fight.update(fighter.id, partial(replace, sheet=sheet))


def write_figures(fight: Fight, who: Id, figures: Figures, changes: Settings) -> None:
    texts = {
        "kind": {"kind": figures.kind.title()},
        "cost": {"cost": str(figures.cost)},
        "points": {"cost": f"{figures.points} per level"},
        "most": {"cost": f"{figures.points} per level, up to {figures.most}"},
        "upkeep": {"upkeep": str(figures.upkeep)},
        "time": {"time": f"{math.ceil(figures.time / time_factor(figures))} sec"},
        "duration": {"duration": f"{figures.duration} sec"},
        "resisted": {"resisted_by": UNRESISTED if figures.resisted == "none" else figures.resisted},
    }
    written = {field: text for key in texts if key in changes for field, text in texts[key].items()}
    if written and (spell := spell_named(fight[who].sheet, figures.spell)):
        _rewrite(fight, who, replace(spell, **written))
        fight.log_edit(f"Edited {fight[who].name}: {spell.name}, {', '.join(f'{a} {b}' for a, b in written.items())}.")
    if "damage" in changes and figures.damage and figures.kind in ATTACKS:
        _write_damage(fight, who, figures)
    if "effect" in changes and figures.effect:
        fight.log_gm(f"A typed effect holds for this fight. Pick {figures.spell}'s effect to keep one.", tone="warning")


def _write_damage(fight: Fight, who: Id, figures: Figures) -> None:
    """As the sheet's own line for the attack, with the damage of one level."""
    sheet, weapon = fight[who].sheet, as_a_weapon(fight[who], figures.__replace__(cost=figures.points, levels=1))
    each = "/point" if figures.points == 1 else f"/{figures.points} points"
    mode = weapon.modes[-1].__replace__(damage=damage_for(figures, figures.points).__replace__(text=each))
    others = (other for other in sheet.weapons if other != weapon_of(sheet, figures.spell))
    fight.update(who, partial(replace, sheet=replace(sheet, weapons=(*others, replace(weapon, modes=(mode,))))))
    fight.log_edit(f"Edited {fight[who].name}: {figures.spell}, {figures.damage} a level.")


@command("Pick a spell's effect", "{who} defines spell {spell}")
async def pick_effect(fight: Fight, who: Who, spell: Annotated[str, one_of(spell_options)]) -> None:
    """Say what a spell does, from the features that the catalogue's spells have. It is kept on the sheet."""
    known = needed(spell_named(fight[who].sheet, spell), f"{fight[who].name} does not know {spell}.")
    settings, phrases = dict(_USUAL), list[str]()

    def card() -> Choice:
        row = picked_row(spell, (*phrases, _phrase(settings)))
        done, more = Option("done", "Keep it"), Option("more", "Add another effect")
        return Choice(
            who=None,
            purpose="spell effect",
            title=f"What does {spell} do?",
            fields=tuple(_fields(settings)),
            notes=(what_it_does(row) or NO_BEARING, f"It is kept on {fight[who].name}'s sheet."),
            options=(done, more, Option("leave", "Leave it as it was")),
            default="leave" if settings == _USUAL and not phrases else "done",
        )

    while (key := await fight.choose(card, settings)) in ("more", "done"):
        phrases.append(_phrase(settings))
        if key == "done":
            _rewrite(fight, who, known.__replace__(effects=tuple(dict.fromkeys(phrases))))
            fight.log_edit(f"Edited {fight[who].name}: {spell} {', and '.join(dict.fromkeys(phrases))}.")
            return


def _phrase(settings: Settings) -> str:
    each = A_LEVEL * bool(settings["each level"])
    amount = Dice(int(settings["dice"]), int(settings["adds"]))
    phrases = {
        "like": f"{LIKE}{settings['like']}",
        "modifier": f"{int(settings['bonus']):+} to {settings['to']}{each}",
        "damage": f"does {amount} {settings['type']}{' past DR' * bool(settings['past dr'])}{each}",
        "healing": f"heals {amount} {settings['pool']}{each}",
        "inflicts": f"inflicts {settings['condition']}",
        "lifts": f"lifts {settings['condition']}",
        "grants": f"grants {settings['trait']}",
    }
    return phrases.get(str(settings["does"]), NOTHING)


def _fields(settings: Settings) -> Iterator[Field]:
    def pick(key: str, label: str, options: Iterable[Option]) -> Field:
        return Field(key, label, settings[key], tuple(options))

    does = settings["does"]
    yield pick("does", "It", (Option(*pair) for pair in _KINDS.items()))
    if does == "like":
        spells = ((row.name, what_it_does(row)) for row in rows("spell").values() if isinstance(row, SpellRow))
        yield pick("like", "Like", (Option(name, name, cells=(text,)) for name, text in sorted(spells) if text))
    elif does == "modifier":
        yield Field("bonus", "By", settings["bonus"])
        names = dict.fromkeys(("DR", *SCORES, *get_args(RollId), "HP a turn", "FP a turn", "a Fright Check"))
        yield pick("to", "To", (Option(name, name, cells=(words()["rolls"].get(name, ""),)) for name in names))
    elif does in ("damage", "healing"):
        yield from (Field("dice", "Dice", settings["dice"], low=0), Field("adds", "Plus", settings["adds"]))
    elif does in ("inflicts", "lifts"):
        kinds = rows("condition").values()
        yield pick(
            "condition", "Condition", (Option(row.name, row.name.capitalize(), cells=(describe(row),)) for row in kinds)
        )
    elif does == "grants":
        traits = (row for row in rows("trait").values() if any(type(each) not in _INERT for each in row.features))
        yield pick("trait", "Trait", (Option(row.name, row.name, cells=(describe(row),)) for row in traits))
    if does == "damage":
        yield pick("type", "Type", (Option(*pair) for pair in KIND_NAMES.items()))
        yield Field("past dr", "Past DR", settings["past dr"])
    elif does == "healing":
        yield pick("pool", "Of", (Option("HP", "HP"), Option("FP", "FP")))
    if does in ("modifier", "damage", "healing"):
        yield Field("each level", "For each point of energy", settings["each level"])
