"""What a GCS row says of itself: its situational bonuses, and whether it can bear on a fight."""

import re

from tracker.files.gurps.gcs.rows import Row
from tracker.gurps.model.catalogue import trait_sources
from tracker.gurps.model.own_bonuses import bonus_features
from tracker.gurps.model.sheet.character import Trait

_IN_THE_FIGURES = ("attribute_bonus", "skill_bonus", "skill_point_bonus", "spell_bonus", "dr_bonus", "weapon_bonus")
_SOCIAL_TAGS = {"quirk", "social", "language", "cultural familiarity", "culture", "languages"}
_OF_A_FIGHT = re.compile(
    r"immun|resist|vulnerab|damage|injur|attack|defen[cs]|dodg|parr|block|\bhits?\b|combat|grappl|stun|penalt|bonus"
    r"|\b(?:dr|hp|fp|ht|dx|st|move)\b|\broll|\bheal|kill|destroy|\bdies?\b|explod|spell|affect|\dd\b|[+-]\d",
    re.I,
)


def _bonuses(row: Row) -> tuple[str, ...]:
    """Those that a fight can use."""
    found = (
        f"{int(amount):+} {re.sub(r'^[+-][0-9]+ ', '', row.filled(feature.text('situation')))}"
        for feature, amount in row.features("conditional_modifier")
    )
    return tuple(dict.fromkeys(filter(bonus_features, found)))


def with_own_features(trait: Trait, row: Row) -> Trait:
    """A trait that the catalogue lacks is marked only where its name and notes leave nothing of a fight unsaid."""
    trait = trait.__replace__(bonuses=_bonuses(row))
    if any(trait_sources(trait.name, trait.level, trait.details, trait.notes)) or row.rows("weapons"):
        return trait
    tags = {tag.lower() for tag in row.texts("tags", "categories")}
    points = row["calc"].number("points")
    is_counted = any(any(row.features(kind)) for kind in _IN_THE_FIGURES)
    is_described = any(row.features("conditional_modifier")) or any(row.features("reaction_bonus"))
    if row.is_container or (is_counted and not _OF_A_FIGHT.search(trait.notes)):
        return trait.__replace__(marked="counted")
    is_quirk = points == -1 or "quirk" in tags
    is_minor = is_described or points == 0 or bool(tags & _SOCIAL_TAGS)
    if not _OF_A_FIGHT.search(trait.notes) and (is_quirk or (is_minor and not _OF_A_FIGHT.search(trait.name))):
        return trait.__replace__(marked="no bearing")
    return trait


def worn_traits(worn: list[Row]) -> list[Trait]:
    """The bonuses of gear in use, each under the item's name. The rules count a weapon's or a shield's."""
    rows = (row for row in worn if row.name and not row.rows("weapons"))
    return [Trait(row.name, details=("worn",), bonuses=bonuses) for row in rows if (bonuses := _bonuses(row))]
