"""How the fight looks to one fighter: who matters, how much, and what each could do to it before its next turn."""

from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tracker.board.arcs import sector
from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.gurps.analysis.tactics.perception import is_in_view, known_foes
from tracker.gurps.analysis.worth.arsenal import main_attack, ready_gear
from tracker.gurps.analysis.worth.builds import build_of
from tracker.gurps.analysis.worth.matchups import Matchup
from tracker.gurps.analysis.worth.wounds import State, toughness
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import shots_left
from tracker.gurps.core.attack.plan import USUAL_RANGE
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import LYING, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.maneuvers.postures import STANCES
from tracker.gurps.rules.movement.cover import cover_between
from tracker.gurps.rules.positions.footprints import nearest_hex, yards_per_hex

MOST_FOES, MOST_FRIENDS = 5, 6
"""Only the nearest are weighed."""
_LEAST_WORTH, _OF_A_CASTER = 0.04, 0.15
_MOST_SELF_REGARD = 2
"""A fighter counts itself worth no more than so many of its foes."""
_PREYED_ON = 1.5
"""One who has no defense draws more attacks, and better aimed ones."""
_BY_SECTOR = {"left": -2, "right": -2, "behind": -4}
_BY_COVER = {"light": -2, "corner": -2, "half": -2, "head": -4}


class Sized:
    """A fighter as it is sized up."""

    def __init__(self, fight: Fight, who: Id) -> None:
        self.id, self.fighter, self.build = who, fight[who], build_of(fight, who)
        fighter, status = self.fighter, self.fighter.status
        self.name, self.place, self.held = fighter.name, fighter.place, ready_gear(fighter)
        self.is_able = can_act(fight, who)
        self.is_lying = status.posture in LYING
        self.state = State(toughness(fighter.sheet, status.injury), self.is_lying or not self.is_able)
        self.worth = _LEAST_WORTH
        """The share of a foe that it removes in a turn, which is what its side would lose with it."""
        self.hex: Hex | None = None
        """Its part that is nearest to whoever sizes it up."""
        self.yards: float | None = None
        self.attack: Matchup | None = None
        """Its main attack on the other side."""

    def weigh(self, rival: "Sized") -> None:
        self.attack = attack = main_attack(self.build, rival.build, self.held)
        fighter, usual = self.fighter, main_attack(self.build, rival.build) or attack
        pace = usual.rate(State(toughness(rival.fighter.sheet)), -2 * bool(usual.way.mode.ranged)) if usual else 0
        pace /= usual.way.turns if usual else 1
        pace = max(pace, _OF_A_CASTER) if fighter.sheet.spells and not vitals.is_tired(fighter) else pace
        left = (0.5 if self.state.is_down else 1) * (0.7 if vitals.hp(fighter) <= 0 else 1)
        self.worth = (_LEAST_WORTH + pace) * left * (0.6 if fighter.status.crippled else 1)

    @cached_property
    def reach(self) -> int:
        return max(self.attack.way.mode.reach, default=0) if self.attack else 0

    @property
    def shoots(self) -> bool:
        return bool(self.attack and self.attack.way.mode.ranged)


class _Menace(NamedTuple):
    foe: Sized
    attack: Matchup
    bonus: int
    weight: float
    """The chance that it picks this fighter, if it can."""


class Outlook:
    def __init__(self, fight: Fight, who: Id, only: Id | None = None, is_cunning: bool = True) -> None:
        """With `only`, that foe is the one target. One who is not cunning thinks of the nearest alone."""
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
            numbers = min(1, (1 + len(self.friends)) / len(self.foes))
            me.worth = min(me.worth, _MOST_SELF_REGARD * max(foe.worth for foe in self.foes)) * numbers
        self._dangers: dict[object, float] = {}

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

    @cached_property
    def friends(self) -> list[Id]:
        """Those who are still up, the nearest first."""
        fight, side, here = self.fight, self.me.fighter.side, self.me.hex
        found = [each for each in fight.encounter.present() if each.side == side and each.id != self.who]
        if here and len(found) > MOST_FRIENDS:
            found.sort(key=lambda each: here.distance(each.place.hex) if each.place else 0)
        return list(islice((each.id for each in found if not is_out(fight, each.id)), MOST_FRIENDS))

    @cached_property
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

    @cached_property
    def is_pressed(self) -> bool:
        """A foe could strike it hand to hand before its next turn."""
        return any(not foe.shoots and (foe.yards or 0) <= foe.reach + 2 for foe, *_ in self.menaces)

    @cached_property
    def menaces(self) -> list[_Menace]:
        found = []
        for foe in self.foes:
            if foe.is_able and (attack := foe.attack):
                is_empty = shots_left(foe.fighter, attack.way.weapon, attack.way.mode) == 0
                posture = 0 if foe.shoots else STANCES[foe.fighter.status.posture].melee
                weight = (0.3 if is_empty or foe.is_lying else 1) / (1 + self.rivals_for(foe))
                found.append(_Menace(foe, attack, posture + vitals.coming_shock(self.fight, foe.id), weight))
        return found

    def danger(self, place: Place | None, defense: int | None = 0, but: Sized | None = None) -> float:
        """What the fighter stands to lose there by its next turn. `defense` is a modifier, or None for no defense."""
        key = place, defense, but
        if key not in self._dangers:
            lost = sum([self._loss(each, place, defense) for each in self.menaces if each.foe is not but])
            self._dangers[key] = min(1, lost) * self.me.worth
        return self._dangers[key]

    def _loss(self, menace: _Menace, place: Place | None, defense: int | None) -> float:
        foe, attack, bonus, weight = menace
        yards = self.range_to(foe) if foe.shoots else 0
        if self.board and place and foe.hex:
            yards = place.hex.distance(foe.hex) * self.scale
            if foe.shoots and not is_in_view(self.board, foe.hex, place.hex):
                return 0
            if foe.shoots:
                bonus += _BY_COVER.get(cover_between(self.board, foe.hex, place.hex, "standing"), 0)
            elif yards > foe.reach + 1:
                if yards > foe.reach + vitals.move(self.fight, foe.id).total:
                    return 0
                weight *= 0.3 if defense is not None else 0.6
            defense = None if defense is None else defense + _BY_SECTOR.get(sector(place, foe.hex), 0)
        weight = min(1, weight * _PREYED_ON) * _PREYED_ON if defense is None else weight
        return weight * attack.rate(self.me.state, bonus + attack.range_penalty(yards), defense)

    @cached_property
    def peace(self) -> float:
        """Roughly, the chance of getting through a turn undisturbed."""
        return max(0.3, 1 - 2 * self.danger(self.me.place) / self.me.worth)

    @cached_property
    def is_beset(self) -> bool:
        """A foe is within a step of it, on its feet or not."""
        return any((foe.yards or 0) <= self.scale + 1 for foe in self.foes)

    def is_coming(self, foe: Sized) -> bool:
        """Whether a foe who fights hand to hand is likely to run up to this fighter on its next turn."""
        if foe.shoots or foe.state.is_down or foe.hex is None or foe.yards is None or self.is_beset:
            return False
        status = foe.fighter.status
        has_waited = self.me.fighter.status.last_turn.maneuver == "wait"
        if status.turn.maneuver == "wait" or (has_waited and status.turn.moved < 2):
            return False
        is_nearest = all(foe.hex.distance(hex) * self.scale >= foe.yards for hex in self.friends_hexes)
        return is_nearest and foe.yards <= vitals.move(self.fight, foe.id).total + max(1, self.me.reach)
