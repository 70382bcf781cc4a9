"""A spell's figures for one casting, and what follows from them."""

from msgspec import Struct

from tracker.engine.questions import Value
from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.picked_effects import is_unknown
from tracker.gurps.model.sheet.damage import Damage, parse_damage
from tracker.gurps.model.sheet.own_rows import playable
from tracker.gurps.model.spell_rows import SpellRow

KINDS = ("regular", "area", "missile", "melee", "jet", "blocking", "information", "special", "other")
ATTACKS = ("missile", "melee", "jet")
PAGE = "B235"
THE_ITEM = "the item"
"""The source of energy of a spell that costs its caster nothing."""


class Figures(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    spell: str
    level: int
    """The caster's skill."""
    kind: str = "regular"
    cost: int = 1
    """Before size, radius and the discount for skill; for a missile, the energy put in each second."""
    source: str = "FP"
    time: int = 1
    duration: int = 0
    """Seconds; 0 is over at once, or lasts until it is ended."""
    upkeep: int = 0
    """0 cannot be kept up."""
    resisted: str = "none"
    yards: int = 0
    """To the subject, where no map tells."""
    effect: str = ""
    """Modifiers on the subject while it runs, in place of what the spell's row gives."""
    damage: str = "1d burn"
    """An attack's, for each `points` of energy."""
    points: int = 1
    """The energy that buys one level."""
    levels: int = 1
    """What the energy buys."""
    most: int = 0
    """The energy that can go into it; 0 is no limit."""
    radius: int = 1
    """Of an area, in yards. Its cost and upkeep are for each of them."""
    size: int = 1
    """What the subject's size multiplies the cost and the upkeep by."""
    share: int = 1
    """What they are divided by, for an area that costs "1/2" a yard."""
    mana: int = 0
    """What the place does to skill."""
    item: str = ""
    """The scroll or enchanted item that casts it."""
    own: SpellRow | None = None
    """The GM's own row, from the sheet."""
    settings: dict[str, Value] = {}
    """Those of the fields that other rules put on the card, such as an area's centre."""

    @property
    def row(self) -> SpellRow | None:
        """None for a spell that is not known."""
        return playable(self.own) if self.own else spell_row(self.spell)

    @property
    def rules(self) -> SpellRow:
        """For a spell that is not known, the usual ones."""
        return self.row or SpellRow(self.spell)

    @property
    def is_unknown(self) -> bool:
        """All that it does is left to the GM, who has typed no effect either."""
        return not self.effect and is_unknown(self.row)

    @property
    def name_on_subject(self) -> str:
        return self.spell if self.effect else self.rules.name


class SpellEffect(Effect, frozen=True):
    """A base class for the spells that a caster holds or keeps on."""

    figures: Figures

    @property
    def title(self) -> str:
        return self.figures.spell


def in_all(figures: Figures, cost: int) -> int:
    """A cost or an upkeep, for the whole area or subject (B239)."""
    return -(-cost * figures.size * (figures.radius if figures.kind == "area" else 1) // figures.share)


def discounted(figures: Figures, cost: int) -> int:
    """1 less at skill 15, and 1 less again for each further 5 levels (B237)."""
    if figures.source == THE_ITEM:
        return 0
    if figures.kind == "blocking" or figures.item or not figures.rules.discount:
        return cost
    return max(0, cost - max(0, (figures.level + figures.mana) // 5 - 2))


def to_pay(figures: Figures) -> int:
    return discounted(figures, in_all(figures, figures.cost))


def to_keep_up(figures: Figures) -> int:
    return discounted(figures, in_all(figures, figures.upkeep))


def scaled(damage: Damage, times: int) -> Damage:
    """Dice and adds both grow (B240)."""
    return damage.__replace__(
        dice=damage.dice.__replace__(count=damage.dice.count * times, adds=damage.dice.adds * times)
    )


def damage_for(figures: Figures, energy: int) -> Damage:
    """What so much energy buys. It has no type if the spell does no damage."""
    if not figures.damage:
        return Damage(kind="")
    each = parse_damage(figures.damage).__replace__(strength="", relative=False)
    return scaled(each, max(1, energy // max(1, figures.points)))
