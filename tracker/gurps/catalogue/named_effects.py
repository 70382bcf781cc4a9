"""Named effects, from the catalogue or with the GM's own modifiers: pinned to a fighter or to the scene."""

import re
from functools import lru_cache
from typing import Literal, cast

from tracker.engine.calls import whole_number
from tracker.engine.dice import plain_signs
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import signed
from tracker.engine.names import folded
from tracker.engine.parameters import split_list
from tracker.engine.timers import EFFECT_LAPSED, Lapse
from tracker.engine.views import Badge
from tracker.gurps.core.clock import TIME_PASSED, Span
from tracker.gurps.core.display import BADGES
from tracker.gurps.core.fight import Fight
from tracker.gurps.model import wording
from tracker.gurps.model.catalogue import Source, rows
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import CatalogueRow, EachTurn, Feature, Protection, RollBonus, ScoreChange
from tracker.gurps.model.ids import RollId, ScoreId
from tracker.gurps.model.sheet.own_rows import playable
from tracker.gurps.model.sheet.scores import with_capitals

SUBJECTS = (
    *("all", "attack", "melee", "ranged", "defense", "dodge", "parry", "block", "damage", "dr", "move"),
    *("st", "dx", "iq", "ht", "will", "per", "hp", "fp"),
    *("knockdown", "death", "consciousness", "fright", "resistance", "vision", "hearing", "spell"),
)
"""What a modifier can be for, besides a skill on somebody's sheet. HP and FP change each turn."""

Unit = Literal["seconds", "turns", "minutes", "hours", "days"]
UNIT_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}
_SCORES: dict[str, ScoreId] = {"st": "ST", "move": "move", "damage": "damage"}
_GOVERNED: dict[str, RollId | tuple[RollId, ...]] = {
    "all": "all", "dx": "DX", "iq": ("IQ", "Will", "Per"), "ht": "HT", "will": "Will", "per": "Per"
}  # fmt: skip
_MODIFIER = re.compile(r"([+-] ?\d+) (?:to )?(.+?)(?: (?:a|per|each) (?:turn|second))?|(.+?) ([+-] ?\d+)")


class NamedEffect(Effect, frozen=True, tag="named"):
    name: str
    modifiers: dict[str, int] = {}
    """As the GM typed them."""
    known: bool = False
    """A PC who bears it knows it by name."""
    level: int = 0
    """Above 0, it also does what the catalogue says of the effect or spell of its name."""
    caster: Id | None = None
    """Whoever bestowed it."""
    margin: int = 0
    """Of their roll."""
    own: CatalogueRow | None = None
    """Its row, if that is not the catalogue's."""

    @property
    def row(self) -> CatalogueRow | None:
        if self.own:
            return playable(self.own)
        return effect_row(self.name) if self.level else None

    def sources(self) -> tuple[Source, ...]:
        typed = (Source(_typed_row(self.name, *self.modifiers.items())),) if self.modifiers else ()
        row = self.row
        return (*typed, Source(row, self.level)) if row else typed

    @property
    def summary(self) -> str:
        row = self.row
        does = wording.describe(row, self.level).removesuffix(".") if row else ""
        return ", ".join(filter(None, (does, describe(self.modifiers))))

    def badge(self, encounter: AnyEncounter) -> Badge:
        until, row = self.until, self.row
        left = f"; {until.count - encounter.clock} s left" if until and until.who is None else ""
        tone = row.tone if row else "good" if sum(self.modifiers.values()) >= 0 else "warning"
        if self.caster is not None and not self.sources():
            return Badge(f"{self.name} (by hand)", tip=f"What it does is left to the GM{left}", secret=True)
        return Badge(self.name, tone, self.summary + left, secret=not self.known)


def effect_row(name: str) -> CatalogueRow | None:
    return rows("effect").get(name.lower()) or rows("spell").get(name.lower())


@lru_cache(maxsize=256)
def _typed_row(name: str, *modifiers: tuple[str, int]) -> CatalogueRow:
    return CatalogueRow(name, features=tuple(_feature(subject, value) for subject, value in modifiers))


def _feature(subject: str, value: int) -> Feature:
    """IQ reaches Will and Per. Lowered attributes spare defenses and resistance (B421), though raised ones help."""
    if subject in ("hp", "fp"):
        return EachTurn(hp=value) if subject == "hp" else EachTurn(fp=value)
    if subject in _SCORES:
        return ScoreChange(_SCORES[subject], bonus=value)
    if subject in _GOVERNED:
        return RollBonus(_GOVERNED[subject], bonus=value, active_only=value < 0)
    if subject == "dr":
        return Protection(bonus=value)
    return (
        RollBonus(cast(RollId, subject), bonus=value) if subject in SUBJECTS else RollBonus(skill=subject, bonus=value)
    )


def subject_name(subject: str) -> str:
    """As a list of modifiers offers it."""
    return "on all rolls" if subject == "all" else with_capitals(subject)


def describe(modifiers: dict[str, int]) -> str:
    parts = (f"{signed(value)} {key}{' a turn' * (key in ('hp', 'fp'))}" for key, value in modifiers.items())
    return with_capitals(", ".join(parts))


def parse_modifiers(text: str, fight: Fight) -> dict[str, int]:
    """ "+1 dodge, -2 attack, -1 hp a turn"."""
    skills = {folded(skill.name) for fighter in fight.encounter.listed() for skill in fighter.sheet.skills}
    modifiers: dict[str, int] = {}
    for part in split_list(folded(plain_signs(text))):
        found = _MODIFIER.fullmatch(part) if len(part) < 200 else None
        key = (found[2] or found[3]) if found else ""
        if not found or not (key in SUBJECTS or key in skills):
            raise BadInput(
                f"“{part[:60]}” is not a modifier such as +2 attack. It can be for a skill, or {', '.join(SUBJECTS)}."
            )
        modifiers[key] = modifiers.get(key, 0) + whole_number(found[1] or found[4])
    return modifiers


def pin(fight: Fight, who: Id, effect: NamedEffect) -> None:
    """An effect takes the place of one with the same name."""
    unpin(fight, who, effect.name)
    fight.add_effect(who, effect)


def pinned(fight: Fight, who: Id, name: str) -> NamedEffect | None:
    return next((each for each in fight[who].status.all(NamedEffect) if folded(each.name) == folded(name)), None)


def unpin(fight: Fight, who: Id | None, name: str) -> None:
    """From a fighter, or with None from the scene."""
    holder = fight.encounter.scene if who is None else fight[who].status
    effect = next((each for each in holder.all(NamedEffect) if folded(each.name) == folded(name)), None)
    if effect and who is None:
        fight.change_scene(lambda scene: scene.without(effect))
    elif effect and who is not None:
        fight.end_effect(who, effect)


@TIME_PASSED.hook(NamedEffect)
async def _end_with_a_jump(fight: Fight, span: Span) -> None:
    """When the clock jumps, an effect that is counted in turns loses one a second."""
    for who in fight.encounter.order if span.jump else ():
        for effect in fight[who].status.all(NamedEffect):
            until = effect.until
            if until and until.who is not None and until.count - fight.turn(who).number <= span.end - span.start:
                fight.end_effect(who, effect)
                await EFFECT_LAPSED(fight, Lapse(who, effect))


@EFFECT_LAPSED.hook(NamedEffect)
async def _lapsed(fight: Fight, lapse: Lapse[Effect]) -> None:
    if isinstance(lapse.effect, NamedEffect):
        fight.log_gm(
            f"{lapse.effect.name} ends" + ("." if lapse.who is None else f" for {fight[lapse.who].name}."), tone="plain"
        )


@BADGES.hook(NamedEffect)
def _scene_badges(fight: Fight, who: Id) -> list[Badge]:
    is_active = fight.encounter.active == who
    return [effect.badge(fight.encounter) for effect in fight.encounter.scene.all(NamedEffect) if is_active]
