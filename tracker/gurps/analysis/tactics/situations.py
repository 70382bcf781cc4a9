"""All that the plan of an attack, a move or a defense can depend on in an ordinary fight, as a key.

Whatever is not listed here as ordinary gives no key: a switch, darkness, a rider, a flier, a special weapon, an effect
on the scene or any other effect. So a new rule needs a change here only if it reads more of an ordinary fighter.

A key has the `id` of a sheet or a map, so whoever keeps it must keep those alive.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from tracker.board.hexes import Hex
from tracker.board.lines import between
from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners
from tracker.engine.rulebook import Rulebook
from tracker.gurps.analysis.tactics.levels import is_cunning
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.attack.targets import Habit
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.exchange.survival import Steady
from tracker.gurps.core.fight import BAD_FOOTING, RAISED_GROUND, RIDER, Fight
from tracker.gurps.core.injury.ledger import Ledger
from tracker.gurps.core.vitals import is_reeling
from tracker.gurps.model.effects import Condition, Effect
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind, weapon_owners
from tracker.gurps.rules.criticals.aftereffects import Strain
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.movement.allowance import Trail
from tracker.gurps.rules.movement.costs import way_between
from tracker.gurps.rules.movement.sprinting import Run
from tracker.gurps.rules.positions.footprints import Bodies, Half, Sprawl, bodies
from tracker.gurps.rules.positions.reach import Grip, is_walled_off
from tracker.gurps.rules.recovery.aftermath import Fought
from tracker.gurps.rules.recovery.dying import Dying
from tracker.gurps.rules.recovery.waking import Slumber

Key = tuple[Hashable, ...]
_Gists = Mapping[type[Effect], Callable[[Any], Hashable]]

_OF_THE_BODY: _Gists = {
    Condition: attrgetter("name", "level"),
    Grip: attrgetter("weapon", "reach"),
    Sprawl: attrgetter("turn"),
    Strain: attrgetter("location"),
}
"""What any plan may read of a fighter's effects."""
_OF_ONE_WHO_ACTS: _Gists = {
    **_OF_THE_BODY,
    Aim: attrgetter("target", "weapon", "seconds"),
    Habit: lambda habit: (habit.target, *habit.settings.items()),
    Run: lambda run: run.__replace__(until=None),
    Trail: lambda trail: trail.__replace__(until=None),
}
"""What the plan of the fighter's own attack or move may read."""
_ORDINARY = frozenset({*_OF_ONE_WHO_ACTS, Dying, Fought, Ledger, Slumber, Steady})
_ORDINARY_OPTIONS = frozenset({"deceptive", "fired", "shots"})
_ORDINARY_WEAPONS = frozenset({WeaponKind.REGRIPPED, WeaponKind.UNWIELDY})
_TELLING_GROUND = frozenset({BAD_FOOTING, RAISED_GROUND})

_outline = attrgetter("id", "side", "presence", "hidden", "status.posture")
_sheet, _place = attrgetter("sheet"), attrgetter("place")


@cache
def _unusual(rulebook: Rulebook) -> Owners:
    """The owners by which a third fighter might bear on two."""
    kinds = {kind for kind in rulebook.all(type) if issubclass(kind, Effect)}
    return frozenset({RIDER, "flying", "darkness", *kinds - _ORDINARY - {Half}})


def _outwardly(fight: Fight, who: Id, gists: _Gists) -> list[Hashable]:
    """Empty if the fighter is not ordinary."""
    fighter = fight.encounter.combatants[who]
    status = fighter.status
    found: list[Hashable] = [who, id(fighter.sheet), fighter.side, fighter.hidden, status.posture, status.crippled]
    found.append(fight.features(who))
    for effect in status.effects:
        if (kind := type(effect)) in gists:
            found.append(gists[kind](effect))
        elif kind not in _ORDINARY:
            return []
    for mark in status.turn.marks:
        if mark != "ended":
            found.append(mark)
    return found


def situation(fight: Fight, who: Id, foe: Id, is_defending: bool = False) -> Key | None:
    """Of a fighter who acts or defends, and of the foe, wherever they stand."""
    now = fight.encounter
    fighter, other = now.combatants[who], now.combatants[foe].status
    if now.active != (foe if is_defending else who) or now.switches or now.scene.effects or is_cunning(fighter):
        return None
    own = _outwardly(fight, who, _OF_THE_BODY if is_defending else _OF_ONE_WHO_ACTS)
    theirs = _outwardly(fight, foe, _OF_THE_BODY)
    if not (own and theirs) or fight.has_any(_unusual(fight.rulebook)):
        return None
    status = fighter.status
    rest: Key
    if is_defending:
        turn = status.turn.__replace__(number=0, start=None, hurt=0, marks=(), shock=0, spent=0, moved=0)
        rest = other.turn.maneuver, other.turn.option
    else:
        turn = status.turn.__replace__(number=0, start=None, hurt=0, marks=())
        last = status.last_turn
        pace = other.turn.moved and (other.turn.moved, (run := other.one(Run)) and run.sprinted)
        rest = pace, other.arms, last.maneuver, last.moved > 0, "parried after a feint" in last.marks
    return *own, None, *theirs, turn, status.arms, status.fatigue, is_reeling(fighter), *rest


def is_ordinary(fight: Fight, attack: Attack) -> bool:
    """Its weapon and its options bring no rule of their own, such as one that asks how fast it came."""
    is_usual = not (attack.called or attack.declared) and _ORDINARY_OPTIONS.issuperset(attack.options)
    return is_usual and not fight.rulebook.bits(weapon_owners(attack.weapon, attack.mode) - _ORDINARY_WEAPONS)


def ground_under(fight: Fight, who: Id, foe: Id) -> Key | None:
    """What a defense can depend on, besides the attack's own position."""
    now = fight.encounter
    if _is_hemmed_in(fight, bodies(fight), who):
        return None
    return (id(now.board), now[who].place, now[foe].place) if fight.has_any(_TELLING_GROUND) else ()


def ground_between(fight: Fight, who: Id, foe: Id) -> Key | None:
    """What an attack that needs no step can depend on. Between neighbours it is the same all over a plain map."""
    now, everyone = fight.encounter, bodies(fight)
    board, here, there = now.board, now.combatants[who].place, now.combatants[foe].place
    if not (board and here and there) or _is_hemmed_in(fight, everyone, who) or _is_hemmed_in(fight, everyone, foe):
        return None
    body = everyone.footprints[foe]
    is_plain = len(body) == 1 and here.hex.distance(there.hex) == 1 and not fight.has_any(_TELLING_GROUND)
    if is_plain and not is_walled_off(board, here.hex, there.hex):
        way = way_between(here.hex, there.hex)
        return id(board), (here.facing - way) % 6, (there.facing - way) % 6
    found: list[Hashable] = [id(board), here, there, body]
    for hex in sorted(_crossed(here.hex, body).intersection(everyone.by_hex)):
        for other in everyone.by_hex[hex]:
            found += hex, _outline(now.combatants[other]), id(now.combatants[other].sheet), fight.features(other)
    return tuple(found)


@lru_cache(maxsize=4096)
def _crossed(start: Hex, ends: tuple[Hex, ...]) -> frozenset[Hex]:
    return frozenset(hex for end in ends for crossing in between(start, end) for hex in crossing)


def _is_hemmed_in(fight: Fight, everyone: Bodies, who: Id) -> bool:
    """It shares a hex with someone who is still fighting."""
    for hex in everyone.footprints[who] if who in everyone.crowded else ():
        for other in everyone.by_hex[hex]:
            if other != who and not is_out(fight, other):
                return True
    return False


def lineup(fight: Fight) -> Key:
    """Where and how everyone stands."""
    everyone = fight.encounter.combatants
    return (
        id(fight.encounter.board),
        *bodies(fight).footprints,
        *map(_place, everyone),
        *map(_outline, everyone),
        *map(id, map(_sheet, everyone)),
        *map(fight.features, range(len(everyone))),
    )
