"""What each wound came from and what it led to, kept so that it can be corrected later."""

from operator import attrgetter

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.gurps.core.arms import held_weapons, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.model.effects import Condition, Effect
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapons import Hand
from tracker.gurps.model.status import Fighter, Posture


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    number: int
    turn: int = 0
    """The victim's turn in which it came, for shock."""
    damage: Damage | None = None
    """None for injury that was taken directly."""
    tags: tuple[str, ...] = ()
    ranged: bool = False
    from_behind: bool = False
    rolled_for: int = 1
    cover_dr: int = 0
    mass: int = 1
    conditions: tuple[str, ...] = ()
    crippled: tuple[str, ...] = ()
    fell_from: Posture | None = None
    dropped: dict[str, Hand] = {}
    wear: dict[str, int] = {}
    """The DR that it corroded or wore away, by the layer's label."""


class Ledger(Effect, frozen=True, tag="wound ledger"):
    stands_alone = True
    count: int = 0
    """Wounds ever taken, so that an old log entry never names a new wound."""
    records: tuple[Record, ...] = ()


def ledger_of(fighter: Fighter) -> Ledger:
    ledger, wounds = fighter.status.one(Ledger) or Ledger(), fighter.status.wounds
    highest = max(map(attrgetter("number"), wounds)) if wounds else 0
    return ledger if ledger.count >= highest else ledger.__replace__(count=highest)


def record_of(fighter: Fighter, number: int) -> Record:
    return next((record for record in ledger_of(fighter).records if record.number == number), Record(number))


def keep_record(fight: Fight, who: Id, record: Record) -> None:
    ledger = ledger_of(fight[who])
    others = (other for other in ledger.records if other.number != record.number)
    fight.set_effect(who, Ledger(max(ledger.count, record.number), (*others, record)))


def with_new_record(fighter: Fighter, blow: Blow | None) -> Ledger:
    """Its count is the number of the new wound."""
    ledger = ledger_of(fighter)
    origin = (blow.damage, tuple(sorted(blow.tags)), blow.ranged, blow.from_behind) if blow else ()
    figures = (blow.rolled_for, blow.cover_dr, blow.mass) if blow else ()
    record = Record(ledger.count + 1, fighter.status.turn.number, *origin, *figures)
    return Ledger(record.number, (*ledger.records, record))


def record_aftermath(fight: Fight, before: Fighter, number: int = 0) -> None:
    """Put down what has befallen a fighter since `before` to one wound, by default the latest then."""
    after = fight[before.id]
    was, now = before.status, after.status
    if was is now or fight.random:
        return
    conditions = tuple(each.name for each in now.all(Condition) if not was.condition(each.name))
    if not conditions and (was.posture, was.crippled, was.arms) == (now.posture, now.crippled, now.arms):
        return
    record = record_of(after, number or ledger_of(before).count)
    lamed = {each.location for each in was.crippled}
    dropped = {
        weapon.name: state_of(before, weapon).hand for weapon in held_weapons(before) if state_of(after, weapon).dropped
    }
    changed = record.__replace__(
        conditions=record.conditions + conditions,
        crippled=record.crippled + tuple(each.location for each in now.crippled if each.location not in lamed),
        fell_from=record.fell_from or (was.posture if was.posture != now.posture else None),
        dropped=record.dropped | dropped,
    )
    keep_record(fight, before.id, changed)
