"""Senses that stand in for sight or hearing against an unseen foe: vibration, sonar and Detect (B48, B81, B96)."""

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import best_target, success_roll
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import Locates
from tracker.gurps.rules.positions.footprints import gap


def is_invisible(fight: Fight, who: Id) -> bool:
    return has(fight, who, "invisible") or fight.features(who).has("invisible")


def is_invisible_to(fight: Fight, who: Id, watcher: Id) -> bool:
    eyes = fight.features(watcher)
    is_seen = eyes.has("see invisible") or (eyes.has("insubstantial") and fight.features(who).has("seen by spirits"))
    return is_invisible(fight, who) and not is_seen


def _reaches(fight: Fight, who: Id, other: Id, sense: Locates, yards: float) -> bool:
    if (sense.yards and yards > sense.yards) or (not sense.finds and fight.features(other).has("insubstantial")):
        return False
    board, place = fight.encounter.board, fight[who].place
    match sense.through:
        case "air" if board and place:
            return board.terrain(place.hex).water != "deep"
        case "water":
            return (
                bool(board.terrain(place.hex).water) if board and place else fight.features(who).has("swimmer", "gills")
            )
        case "ground":
            return not has(fight, who, "flying") and not has(fight, other, "flying")
        case "sound":
            return not has(fight, who, "deafened")
    return True


def sense_for(fight: Fight, who: Id, other: Id, attack: Attack | None = None) -> tuple[Locates, Source] | None:
    """The best that reaches the other fighter. The card of an `attack` has the range, and the word on Detect."""
    senses = fight.features(who).all(Locates)
    if not senses:
        return None
    yards = (attack.position.distance if attack else gap(fight, who, other)) or 0
    said = attack.options.get("detects") if attack and attack.who == who else None
    found = [
        (sense, source)
        for sense, source in senses
        if _reaches(fight, who, other, sense, yards) and (not sense.finds or (sense.usually if said is None else said))
    ]
    return max(found, key=lambda each: (each[0].exact, not each[0].roll), default=None)


def does_without_sight(fight: Fight, who: Id, other: Id, attack: Attack | None = None) -> bool:
    found = sense_for(fight, who, other, attack)
    return found is not None and found[0].exact


async def senses_target(fight: Fight, attack: Attack) -> bool | None:
    """None for one with no such sense. One that is exact needs no roll within arm's length."""
    who, foe, yards = attack.who, fight[attack.target], attack.position.distance or 0
    if (found := sense_for(fight, who, foe.id, attack)) is None:
        return None
    sense, row = found[0], found[1].row
    if sense.exact and (not sense.roll or yards <= 1):
        fight.log_gm(f"{fight[who].name} finds {foe.name} by {row.name}.", row.page)
        return True

    def target() -> Tally:
        parts = (
            Modifier(f"Range {yards:g} yd", speed_range_penalty(yards), "B550"),
            Modifier("Size", foe.sheet.sm, "B358"),
        )
        return best_target(fight, who, "sense", ["Per"], parts, reactive=False)

    roll = await success_roll(
        fight, who, "sense", target, f"{fight[who].name} seeks {foe.name} by {row.name}", row.page
    )
    return roll is None or roll.succeeded
