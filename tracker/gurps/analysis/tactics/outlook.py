"""How the fight looks to one fighter: who matters, how much, and what each could do to it before its next turn."""

from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from tracker.board.arcs import sector
from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.engine.memo import kept
from tracker.gurps.analysis.tactics.perception import is_in_view, known_foes
from tracker.gurps.analysis.tactics.retreats import means_to_retreat
from tracker.gurps.analysis.worth.arsenal import Held, main_attack, pace, ready_gear
from tracker.gurps.analysis.worth.builds import Build, build_of, per_build
from tracker.gurps.analysis.worth.guards import Propulsion, Stance, guard, stance_of
from tracker.gurps.analysis.worth.matchups import Matchup, matchup
from tracker.gurps.analysis.worth.spellbook import spell_way
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.analysis.worth.wounds import State, toughness
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import shots_left
from tracker.gurps.core.attack.plan import USUAL_RANGE
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import LYING, is_out
from tracker.gurps.core.fight import RAISED_GROUND, RIDER, Fight
from tracker.gurps.model.effects import Condition
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.magic.charges import spells_in_hand
from tracker.gurps.rules.magic.missiles import Missile
from tracker.gurps.rules.maneuvers.postures import STANCES
from tracker.gurps.rules.movement.cover import cover_between
from tracker.gurps.rules.positions.footprints import nearest_hex, yards_per_hex
from tracker.gurps.rules.special_attacks.binding import Bound
from tracker.gurps.rules.unarmed.holds import Grip

MOST_FOES, MOST_FRIENDS = 5, 6
"""Only the nearest are weighed."""
_LEAST_WORTH, _OF_A_CASTER = 0.04, 0.15
_MOST_SELF_REGARD = 2
"""A fighter counts itself worth no more than so many of its foes."""
_FARTHEST_CHARGE, _ROOM_TO_CAST = 5, 3
_PREYED_ON = 1.5
"""One who has no defense draws more attacks, and better aimed ones."""
_UNUSUAL = frozenset(("darkness", "invisible", "obscured", "flying", RAISED_GROUND, RIDER, Grip, Bound))
"""Owners of hooks."""
_BY_SECTOR = {"left": -2, "right": -2, "behind": -4}
_BY_COVER = {"light": -2, "corner": -2, "half": -2, "head": -4}


class _Look:
    """What can be told of a fighter from any side. It is kept until the fighter or the scene changes."""

    def __init__(self, fight: Fight, fighter: Fighter) -> None:
        self.fighter, status = fighter, fighter.status
        self.build, self.held = build_of(fight, fighter.id), ready_gear(fighter)
        self.is_able, self.is_lying = can_act(fight, fighter.id), status.posture in LYING
        self.state = State(toughness(fighter.sheet, status.injury), self.is_lying or not self.is_able)
        self.can_cast = bool(fighter.sheet.spells) and vitals.fp(fighter) > 1
        spells = spells_in_hand(fighter).values() if fighter.sheet.spells else ()
        self.spell = spell_way(fighter, next(iter(spells))) if spells else None
        left = (0.5 if self.state.is_down else 1) * (0.5 if vitals.hp(fighter) <= 0 else 1)
        self.fitness = left * (0.6 if status.crippled else 1)
        parts = (
            map(fighter.sheet.body.location, map(attrgetter("location"), status.crippled)) if status.crippled else ()
        )
        self.crippled_kinds = frozenset(map(attrgetter("kind"), parts))
        self.guards: dict[tuple[str, str, bool], int | None] = {}

    @kept
    def stance(self) -> Stance:
        return stance_of(self.fighter, has_switches=bool(self.build.rules[1]))

    @kept
    def means_to_retreat(self) -> bool:
        return means_to_retreat(self.fighter)


def _look_at(fight: Fight, who: Id) -> _Look:
    now, key = fight.encounter, (_Look, who)
    fighter, known = now.combatants[who], fight.lasting_memo.get(key)
    if not known or known[0] is not fighter or known[1] is not now.scene or known[2] is not now.switches:
        known = fight.lasting_memo[key] = fighter, now.scene, now.switches, _Look(fight, fighter)
    look: _Look = known[3]
    return look


class Sized:
    """A fighter as it is sized up."""

    def __init__(self, fight: Fight, who: Id) -> None:
        self._look = look = _look_at(fight, who)
        self.id, self.fighter, self.build, self.held = who, look.fighter, look.build, look.held
        self.name, self.place, self.crippled_kinds = look.fighter.name, look.fighter.place, look.crippled_kinds
        self.is_able, self.is_lying, self.state = look.is_able, look.is_lying, look.state
        self.worth = _LEAST_WORTH
        """The share of a foe that it removes in a turn, which is what its side would lose with it."""
        self.hex: Hex | None = None
        """Its part that is nearest to whoever sizes it up."""
        self.yards: float | None = None
        self.attack: Matchup | None = None
        """Its main attack on the other side."""
        self.reach, self.shoots = 0, False

    def weigh(self, rival: "Sized") -> None:
        look = self._look
        is_far = max(self.yards or 0, rival.yards or 0) > (_ROOM_TO_CAST if look.can_cast else _FARTHEST_CHARGE)
        threat = _threat(self.build, rival.build, self.held, look.can_cast, is_far, look.spell)
        self.attack, self.reach, self.shoots, worth = threat
        self.worth = worth * look.fitness

    @kept
    def is_armed(self) -> bool:
        return any(each.name in self.held and each.modes and not each.db for each in self.fighter.sheet.weapons)

    def guard(self, propulsion: Propulsion, direction: str, attacker: Id) -> int | None:
        """Its best defense."""
        look, retreated = self._look, self.fighter.status.turn.retreated_from
        retreats = not propulsion and (look.means_to_retreat if retreated is None else retreated == attacker)
        if (key := (propulsion, direction, retreats)) not in look.guards:
            look.guards[key] = guard(self.build, look.stance, propulsion, direction, retreats)
        return look.guards[key]


@per_build
def _threat(
    build: Build, rival: Build, held: Held, can_cast: bool, is_far: bool, spell: Way | None
) -> tuple[Matchup | None, int, bool, float]:
    """Its main attack, that attack's reach, whether it is a shot, and the fighter's worth while fit."""
    attack = matchup(build, rival, spell) if spell else main_attack(build, rival, held, can_cast, is_far)
    worth = max(pace(build, rival), _OF_A_CASTER * can_cast)
    reach, shoots = (max(attack.way.mode.reach, default=0), bool(attack.way.mode.ranged)) if attack else (0, False)
    return attack, reach, shoots, _LEAST_WORTH + worth


class _Menace(NamedTuple):
    foe: Sized
    attack: Matchup
    bonus: int
    weight: float
    """The chance that it picks this fighter, if it can."""


class Outlook:
    def __init__(
        self, fight: Fight, who: Id, only: Id | None = None, is_cunning: bool = True, is_exact: bool = False
    ) -> None:
        """With `only`, that foe is the one target. One who is not cunning thinks of the nearest alone.

        An exact one has the real rules work out every attack that it offers, for a person to read.
        """
        self.is_exact = is_exact
        self.fight, self.who, self.is_cunning, self.is_ordered = fight, who, is_cunning, only is not None
        self.board = fight.encounter.board if fight[who].place else None
        self.scale = yards_per_hex(self.board) if self.board else 1
        self.me = me = Sized(fight, who)
        me.hex, me.yards = me.place.hex if me.place else None, 0
        known = list(islice(known_foes(fight, who), MOST_FOES))
        self.foes = [self.sized(each) for each in dict.fromkeys(known if only is None else [only, *known])]
        self.targets = self.foes if is_cunning and only is None else self.foes[:1]
        for foe in self.foes:
            foe.weigh(me)
        if self.foes:
            me.weigh(self.foes[0])
            numbers = min(1, (1 + len(self.friends)) / len(self.foes)) ** 0.5
            me.worth = min(me.worth, _MOST_SELF_REGARD * max(foe.worth for foe in self.foes)) * numbers
        self._losses: dict[object, dict[Sized, float]] = {}

    @kept
    def is_ordinary(self) -> bool:
        """Nothing about the fighter or the scene changes a blow in a way that a guess leaves out."""
        fight, status = self.fight, self.me.fighter.status
        if self.is_exact or fight.encounter.scene.effects or fight.has_any(_UNUSUAL):
            return False
        is_up = status.posture == "standing" or (status.posture == "crouching" and self.me.shoots)
        is_fit = is_up and not (status.crippled or status.turn.maneuver or status.one(Condition))
        is_fit = is_fit and not vitals.is_tired(self.me.fighter) and all(each.hand != "off" for each in status.arms)
        return is_fit and self.is_on_plain_ground(self.me)

    def is_on_plain_ground(self, sized: Sized) -> bool:
        return not (self.board and sized.hex and self.board.terrain(sized.hex).bad_footing)

    def sized(self, other: Id) -> Sized:
        sized, here = Sized(self.fight, other), self.me.place
        if self.board and here and sized.place:
            sized.hex = nearest_hex(self.fight, other, here.hex)
            sized.yards = here.hex.distance(sized.hex) * self.scale
        return sized

    def range_to(self, other: Sized) -> float:
        """Off the map it is the last that was given."""
        if other.yards is not None:
            return other.yards
        return int(standoff(self.fight, self.who, other.id).get("range", USUAL_RANGE))

    @kept
    def friends(self) -> list[Id]:
        """Those who are still up, the nearest first."""
        fight, side, here = self.fight, self.me.fighter.side, self.me.hex
        found = []
        for each in fight.encounter.listed():
            if each.side == side and each.id != self.who and not is_out(fight, each.id):
                found.append(each)
        if here and len(found) > MOST_FRIENDS:
            found.sort(key=lambda each: here.distance(each.place.hex) if each.place else 0)
        return [each.id for each in found[:MOST_FRIENDS]]

    @kept
    def friends_hexes(self) -> list[Hex]:
        return [place.hex for each in self.friends if (place := self.fight[each].place)]

    def worth_of(self, other: Id) -> Sized:
        """Anyone at all, weighed."""
        known = next((each for each in (self.me, *self.foes) if each.id == other), None)
        if known is None:
            known = self.sized(other)
            known.weigh(self.foes[0] if known.fighter.side == self.me.fighter.side else self.me)
        return known

    def rivals_for(self, foe: Sized) -> int:
        """How many friends a foe could go for in this fighter's place."""
        if foe.hex is None or foe.shoots:
            return len(self.friends)
        return sum([foe.hex.distance(hex) * self.scale <= foe.reach + 1 for hex in self.friends_hexes])

    @kept
    def at_hand(self) -> list[Sized]:
        """The foes who could strike it hand to hand before its next turn."""
        return [foe for foe in self.foes if foe.is_able and not foe.shoots and (foe.yards or 0) <= foe.reach + 2]

    @property
    def is_pressed(self) -> bool:
        return bool(self.at_hand)

    @kept
    def menaces(self) -> list[_Menace]:
        found = []
        for foe in self.foes:
            if foe.is_able and (attack := foe.attack):
                if not foe.shoots and (foe.yards or 0) > foe.reach + _FARTHEST_CHARGE:
                    continue
                is_empty = foe.shoots and shots_left(foe.fighter, attack.way.weapon, attack.way.mode) == 0
                is_empty |= "spell" in attack.way.weapon.tags and not foe.fighter.status.one(Missile)
                posture = 0 if foe.shoots else STANCES[foe.fighter.status.posture].melee
                weight = (0.3 if is_empty or foe.is_lying else 1) / (1 + self.rivals_for(foe))
                found.append(_Menace(foe, attack, posture + vitals.coming_shock(self.fight, foe.id), weight))
        return found

    def danger(self, place: Place | None, defense: int | None = 0, only: Sized | None = None) -> float:
        """What the fighter stands to lose there by its next turn. `defense` is a modifier, or None for no defense."""
        if (losses := self._losses.get((place, defense))) is None:
            losses = self._losses[place, defense] = {}
            for each in self.menaces:
                losses[each.foe] = self._loss(each, place, defense)
        return min(1, losses.get(only, 0) if only else sum(losses.values())) * self.me.worth

    def _loss(self, menace: _Menace, place: Place | None, defense: int | None) -> float:
        foe, attack, bonus, weight = menace
        yards = self.range_to(foe) if foe.shoots and foe.yards is None else foe.yards or 0
        if self.board and place and foe.hex:
            yards = place.hex.distance(foe.hex) * self.scale
            if foe.shoots and not is_in_view(self.board, foe.hex, place.hex):
                return 0
            if foe.shoots:
                bonus += _BY_COVER.get(cover_between(self.board, foe.hex, place.hex, "standing"), 0)
            elif yards > foe.reach + 1:
                weight *= (0.3 if defense is not None else 0.6) * (yards <= foe.reach + _FARTHEST_CHARGE - 1)
            defense = None if defense is None else defense + _BY_SECTOR.get(sector(place, foe.hex), 0)
        weight = min(1, weight * _PREYED_ON) * _PREYED_ON if defense is None else weight
        return weight * attack.rate(
            self.me.state, bonus + attack.range_penalty(yards) if foe.shoots else bonus, defense
        )

    @kept
    def peace(self) -> float:
        """Roughly, the chance of getting through a turn undisturbed."""
        return max(0.3, 1 - 2 * self.danger(self.me.place) / self.me.worth)

    @kept
    def is_beset(self) -> bool:
        """A foe is within a step of it, on its feet or not."""
        return any((foe.yards or 0) <= self.scale + 1 for foe in self.foes)

    def is_coming(self, foe: Sized, reach: int) -> bool:
        """Whether a foe who fights hand to hand is likely to run up to this fighter on its next turn."""
        if foe.shoots or foe.state.is_down or foe.hex is None or foe.yards is None or self.is_beset:
            return False
        if reach < min(1, foe.reach):
            return False
        status = foe.fighter.status
        has_waited = self.me.fighter.status.last_turn.maneuver == "wait"
        if status.turn.maneuver == "wait" or (has_waited and status.turn.moved < 2):
            return False
        is_nearest = all(foe.hex.distance(hex) * self.scale >= foe.yards for hex in self.friends_hexes)
        return is_nearest and foe.yards <= vitals.move(self.fight, foe.id).total + reach
