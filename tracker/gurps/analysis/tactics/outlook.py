"""How the fight looks to one fighter: who matters, how much, and what each could do to it before its next turn."""

from itertools import islice
from typing import NamedTuple

from tracker.board.arcs import sector
from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.engine.memo import kept
from tracker.gurps.analysis.tactics.perception import is_in_view, known_foes
from tracker.gurps.analysis.tactics.retreats import means_to_retreat
from tracker.gurps.analysis.worth.arsenal import main_attack, pace, ready_gear
from tracker.gurps.analysis.worth.builds import build_of
from tracker.gurps.analysis.worth.guards import Propulsion, Stance, guard, stance_of
from tracker.gurps.analysis.worth.matchups import Matchup
from tracker.gurps.analysis.worth.wounds import State, toughness
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import shots_left
from tracker.gurps.core.attack.plan import USUAL_RANGE
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import LYING, is_out
from tracker.gurps.core.fight import RAISED_GROUND, RIDER, Fight
from tracker.gurps.model.effects import Condition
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
_FARTHEST_CHARGE = 5
_PREYED_ON = 1.5
"""One who has no defense draws more attacks, and better aimed ones."""
_UNUSUAL = ("darkness", "invisible", "obscured", "flying", RAISED_GROUND, RIDER, Grip, Bound)
"""Owners of hooks."""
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
        self.reach, self.shoots = 0, False
        self._guards: dict[tuple[str, str], int | None] = {}

    def weigh(self, rival: "Sized") -> None:
        can_cast = bool(self.fighter.sheet.spells) and not vitals.is_tired(self.fighter)
        self.attack = attack = main_attack(self.build, rival.build, self.held, can_cast)
        if attack:
            self.reach, self.shoots = max(attack.way.mode.reach, default=0), attack.way.mode.ranged is not None
        fighter, rate = self.fighter, pace(self.build, rival.build)
        rate = max(rate, _OF_A_CASTER) if can_cast else rate
        left = (0.5 if self.state.is_down else 1) * (0.5 if vitals.hp(fighter) <= 0 else 1)
        self.worth = (_LEAST_WORTH + rate) * left * (0.6 if fighter.status.crippled else 1)

    @kept
    def is_armed(self) -> bool:
        return any(each.name in self.held and each.modes and not each.db for each in self.fighter.sheet.weapons)

    @kept
    def _stance(self) -> Stance:
        return stance_of(self.fighter)

    def guard(self, propulsion: Propulsion, direction: str, attacker: Id) -> int | None:
        """Its best defense. Only the one who has sized it up attacks it."""
        key = propulsion, direction
        if key not in self._guards:
            self._guards[key] = self._guard(propulsion, direction, attacker)
        return self._guards[key]

    def _guard(self, propulsion: Propulsion, direction: str, attacker: Id) -> int | None:
        retreated = self.fighter.status.turn.retreated_from
        retreats = not propulsion and (means_to_retreat(self.fighter) if retreated is None else retreated == attacker)
        return guard(self.build, self._stance, propulsion, direction, retreats)

    @kept
    def crippled_kinds(self) -> frozenset[str]:
        body = self.fighter.sheet.body
        return frozenset([body.location(each.location).kind for each in self.fighter.status.crippled])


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
        if self.is_exact or fight.encounter.scene.effects or any(map(fight.has_owner, _UNUSUAL)):
            return False
        is_fit = status.posture == "standing" and not (status.crippled or status.turn.maneuver or status.one(Condition))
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
        found = [each for each in fight.encounter.present() if each.side == side and each.id != self.who]
        if here and len(found) > MOST_FRIENDS:
            found.sort(key=lambda each: here.distance(each.place.hex) if each.place else 0)
        return list(islice((each.id for each in found if not is_out(fight, each.id)), MOST_FRIENDS))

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
                is_empty = shots_left(foe.fighter, attack.way.weapon, attack.way.mode) == 0
                is_empty |= "spell" in attack.way.weapon.tags and not foe.fighter.status.one(Missile)
                posture = 0 if foe.shoots else STANCES[foe.fighter.status.posture].melee
                if not foe.shoots and (foe.yards or 0) > foe.reach + _FARTHEST_CHARGE:
                    continue
                weight = (0.3 if is_empty or foe.is_lying else 1) / (1 + self.rivals_for(foe))
                found.append(_Menace(foe, attack, posture + vitals.coming_shock(self.fight, foe.id), weight))
        return found

    def danger(self, place: Place | None, defense: int | None = 0, only: Sized | None = None) -> float:
        """What the fighter stands to lose there by its next turn. `defense` is a modifier, or None for no defense."""
        if (losses := self._losses.get((place, defense))) is None:
            losses = self._losses[place, defense] = {
                each.foe: self._loss(each, place, defense) for each in self.menaces
            }
        return min(1, losses.get(only, 0) if only else sum(losses.values())) * self.me.worth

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
                weight *= (0.3 if defense is not None else 0.6) * (yards <= foe.reach + _FARTHEST_CHARGE - 1)
            defense = None if defense is None else defense + _BY_SECTOR.get(sector(place, foe.hex), 0)
        weight = min(1, weight * _PREYED_ON) * _PREYED_ON if defense is None else weight
        return weight * attack.rate(self.me.state, bonus + attack.range_penalty(yards), defense)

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
