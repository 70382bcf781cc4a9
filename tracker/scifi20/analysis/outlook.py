"""How a fight looks to one person: each foe's threat, and the risk and the promise of standing somewhere.

These are quick estimates of next turn. An attack that is made now is worked out by the rules themselves.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id
from tracker.engine.memo import while_equal
from tracker.scifi20.analysis.perception import known_foes
from tracker.scifi20.analysis.worth import LATER, Body, body_of, share_removed
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_reach
from tracker.scifi20.model.blows import Aim, Damage
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.model.sizes import HEX
from tracker.scifi20.model.status import Posture
from tracker.scifi20.rules.attacks.card import LastAttack
from tracker.scifi20.rules.attacks.circumstances import increments_past, out_of_range
from tracker.scifi20.rules.attacks.full_attack import attacks_a_round
from tracker.scifi20.rules.attacks.plan import base_attack, weapon_damage, with_dice
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.cover import COVER_AC, Cover, hard_cover
from tracker.scifi20.rules.people.footprints import hexes_apart, personal_board, position, size_step, walker
from tracker.scifi20.rules.people.scores import is_dying, lifeblood, speed, stamina
from tracker.scifi20.rules.people.threats import span, threatening_weapons
from tracker.scifi20.rules.special.gunfire import burst_bonus
from tracker.scifi20.rules.special.opportunity import NONE_TAKEN, opportunities_left

_MOST_FOES, _MOST_TARGETS, _MOST_FEARED = 12, 3, 4
AHEAD = LATER + LATER**2
"""The turns to come for which a weapon and a place are valued."""
_HARMLESS = 0.01
"""The threat of a foe that can do nothing, which must still be seen to."""
_LOW: dict[Posture, int] = {"standing": 0, "kneeling": 2, "sitting": 2, "prone": 4}


class Idle(Effect, frozen=True, tag="idle turns"):
    """Automatic turns in a row with no attack. Each makes a fighter bolder, so that no two wait for ever."""

    turns: int


class Arm(NamedTuple):
    """One way to use a weapon."""

    weapon: Weapon
    bonus: int
    damage: Damage
    attacks: int
    reach: int
    """In hexes, for melee."""
    speed: int


class Mark(NamedTuple):
    """Someone as a target, standing in the open."""

    body: Body
    ac: int
    low: int
    """What posture adds to AC against shots, and takes off it in melee."""


class Foe(NamedTuple):
    id: Id
    hex: Hex | None
    girth: int
    apart: int | None
    arms: Sequence[Arm]
    mark: Mark
    threat: float
    """The share of one of us that it removes in a turn."""


def is_plain(weapon: Weapon) -> bool:
    return not weapon.radius and not weapon.splash


def _kit(fight: Fight, who: Id) -> object:
    status = fight[who].status
    return fight[who].sheet, status.lost, status.taken, fight.conditions(who)


@while_equal(_kit)
def arsenal(fight: Fight, who: Id) -> list[Arm]:
    """All that a person carries and can use turn after turn, with the fists last."""
    upright = fight.scratch()
    upright.update_status(who, lambda status: status.__replace__(posture="standing"))
    ways = [arms.in_melee(each) or each for each in arms.weapons(fight, who) if is_plain(each)]
    return [
        Arm(
            each,
            base_attack(upright, who, each).total + burst_bonus(each.rate_of_fire),
            weapon_damage(fight, who, each),
            attacks_a_round(fight, who),
            span(fight, who, each).stop - 1,
            max(1, speed(fight, walker(fight, who))),
        )
        for each in (*ways, arms.unarmed(fight, who))
    ]


def _build(fight: Fight, who: Id) -> object:
    return fight[who].sheet, fight[who].status.armor_lost, fight.conditions(who)


@while_equal(_build)
def _plain_ac(fight: Fight, who: Id) -> int:
    ready = fight.scratch()
    ready.update_status(who, lambda status: status.__replace__(posture="standing", acted=True, effects=()))
    return fight.kind_of(who).armor_class(ready, Aim(None, who)).total


@while_equal(lambda fight, *_: fight.encounter.board)
def cover_between(fight: Fight, origin: Hex | None, end: Hex | None) -> Cover:
    board = personal_board(fight)
    return hard_cover(board, origin, end) if board and origin and end else "none"


@lru_cache(maxsize=1000)
def _hits(needed: int, attacks: int) -> float:
    return sum(chance_to_reach(-5 * each, needed, True) for each in range(attacks))


def rate(arm: Arm, mark: Mark, shift: int = 0, attacks: int = 0, lost_dice: int = 0) -> float:
    """The share of a victim that a turn's attacks remove, with `shift` added to its AC."""
    ac = mark.ac + shift + (mark.low if arm.weapon.is_ranged else -mark.low)
    damage = with_dice(arm.damage, "", -lost_dice, "") if lost_dice else arm.damage
    return _hits(ac - arm.bonus, attacks or arm.attacks) * share_removed(damage, mark.body)


def _next_turn(arm: Arm, mark: Mark, apart: int | None, cover: Cover, shift: int = 0) -> float:
    """The same from a distance, less for each turn that it takes to get there."""
    if arm.weapon.is_ranged:
        steps = increments_past(arm.weapon, (apart or 0) * HEX)
        if steps > 4 and out_of_range(arm.weapon, (apart or 0) * HEX):
            return 0
        if cover == "total":
            return LATER**3 * rate(arm, mark, shift + 2 * steps + 4, 1, steps)
        return rate(arm, mark, shift + 2 * steps + COVER_AC[cover], 0, steps)
    gap = 0 if apart is None else apart - arm.reach
    if gap <= 1:
        return rate(arm, mark, shift)
    beyond = max(0, gap / (2 * arm.speed) - 1)
    return float(rate(arm, mark, shift, 1) * (0.95 * LATER ** (1 + beyond) if beyond else 0.95))


class Outlook:
    def __init__(self, fight: Fight, who: Id) -> None:
        self.fight, self.who, self.hex = fight, who, position(fight, walker(fight, who))
        self.arms = arsenal(fight, who)
        self.friends = [
            each.id
            for each in fight.encounter.present()
            if each.side == fight[who].side and each.id != who and fight.is_person(each.id)
            if not fight.is_out(each.id) and not is_dying(fight, each.id)
        ]
        self.mark = self._mark(who)._replace(low=0)
        side = (who, *self.friends)
        self._typical = self.mark._replace(
            body=self.mark.body._replace(
                stamina=max(1, sum(stamina(fight, each) for each in side) // len(side)),
                inner=max(1, sum(lifeblood(fight, each) for each in side) // len(side)),
            )
        )
        known = {each: hexes_apart(fight, who, each) for each in known_foes(fight, who)}
        nearest = sorted(known, key=lambda each: known[each] or 0)[:_MOST_FOES]
        self.foes = [self.foe(each) for each in nearest]
        self.targets = sorted(self.foes, key=lambda foe: -self._promise_of(foe, self.arms, self.hex))[:_MOST_TARGETS]
        self.targets += [foe for foe in self.foes[:1] if foe not in self.targets]
        self._attention = {foe.id: self._attention_of(foe) for foe in self.foes}
        self.feared = sorted(self.foes, key=lambda foe: -foe.threat * self._attention[foe.id])[:_MOST_FEARED]
        idle = fight[who].status.one(Idle)
        self.patience = 0.6 ** (idle.turns if idle else 0)
        own = sum(max(rate(arm, foe.mark) for arm in self.arms) for foe in self.foes) / max(1, len(self.foes))
        self.price = own * min(2, len(side) / max(1, len(known)))
        """Of all of oneself: one's own threat, times how freely the side can trade blows."""
        self._promises: dict[object, float] = {}
        """By the hex and the identity of the arms, which last as long as the turn is weighed."""
        self._risks: dict[object, tuple[float, float]] = {}
        self.price *= self._upper_hand()

    def _mark(self, who: Id) -> Mark:
        fight = self.fight
        return Mark(body_of(fight, who, self.arms[0].damage), _plain_ac(fight, who), _LOW[fight[who].status.posture])

    def foe(self, who: Id) -> Foe:
        fight, is_person, apart = self.fight, self.fight.is_person(who), hexes_apart(self.fight, self.who, who)
        carried = arsenal(fight, who) if is_person and not is_dying(fight, who) else []
        rated = sorted(((rate(arm, self._typical), arm) for arm in carried), key=itemgetter(0))
        best, rates = {arm.weapon.is_ranged: arm for _, arm in rated}, {arm.weapon.is_ranged: at for at, arm in rated}
        if len(best) == 2 and rates[False] < rates[True]:
            del best[False]
        threat = max([_HARMLESS, *rates.values()]) if is_person else 1 if fight.is_vessel(who) else _HARMLESS / 10
        girth = max(0, size_step(fight, who)) // 2
        return Foe(who, position(fight, who), girth, apart, [*best.values()], self._mark(who), threat)

    def _attention_of(self, foe: Foe) -> float:
        """The chance that its next attack comes this way."""
        last = self.fight[foe.id].status.one(LastAttack)
        if not self.friends or (last and last.target == self.who):
            return 1
        return 0.1 if last and last.target in self.friends else 1 / (1 + len(self.friends))

    def apart(self, foe: Foe, hex: Hex | None) -> int | None:
        return foe.apart if hex is None or foe.hex is None or hex == self.hex else hex.distance(foe.hex) - foe.girth

    def _promise_of(self, foe: Foe, held: Sequence[Arm], hex: Hex | None) -> float:
        apart, best = self.apart(foe, hex), 0.0
        for arm in held:
            cover = cover_between(self.fight, hex, foe.hex) if arm.weapon.is_ranged else "none"
            best = max(best, _next_turn(arm, foe.mark, apart, cover))
        return foe.threat * best

    def promise(self, held: Sequence[Arm], hex: Hex | None) -> float:
        """What the next turn can gain from a hex."""
        key = hex, *map(id, held)
        if key not in self._promises:
            best = max((self._promise_of(foe, held, hex) for foe in self.targets), default=0)
            self._promises[key] = best
        return self._promises[key]

    def _taken(self, hex: Hex | None, posture: Posture, dodge: int) -> tuple[float, float]:
        """The share of one of us that the foes take before the next turn, and in each turn after it."""
        key = hex, posture, dodge
        if key not in self._risks:
            mark, soon, later = self._typical._replace(low=_LOW[posture]), 0.0, 0.0
            for foe in self.feared:
                shoots = any(arm.weapon.is_ranged for arm in foe.arms)
                apart, cover = self.apart(foe, hex), cover_between(self.fight, foe.hex, hex) if shoots else "none"
                first = then = 0.0
                for arm in foe.arms:
                    taken = _next_turn(arm, mark, apart, cover, dodge)
                    then = max(then, taken)
                    if arm.weapon.is_ranged or (apart or 0) <= arm.reach + 2 * arm.speed:
                        first = max(first, taken)
                soon, later = soon + self._attention[foe.id] * first, later + self._attention[foe.id] * then
            self._risks[key] = soon, later
        return self._risks[key]

    def risk(self, hex: Hex | None, posture: Posture = "standing", dodge: int = 0) -> float:
        """A place and a posture count for the turns ahead as well, and a dodge bonus only for the next."""
        taken = self._taken(hex, posture, dodge)[0] + AHEAD * self._taken(hex, posture, 0)[1]
        return LATER * self.patience * self.price * taken

    def _upper_hand(self) -> float:
        """How many times better than the foes' its shots are placed. Whoever gains by the exchange drags it out."""
        attended = sum(self._attention[foe.id] * foe.threat for foe in self.feared)
        best = max((foe.threat * rate(arm, foe.mark) for foe in self.targets for arm in self.arms), default=0)
        taken = min(self._taken(self.hex, posture, 0)[1] for posture in ("standing", "prone"))
        if not (best and taken and any(arm.weapon.is_ranged for arm in self.arms)):
            return 1
        return min(2, max(1, self.promise(self.arms, self.hex) / best * attended / taken))

    def exposure(self, hexes: Sequence[Hex | None], only: Id | None = None) -> float:
        """What attacks of opportunity will take, for a lapse in any of these hexes."""
        fight, taken = self.fight, 0.0
        farthest = max((self.hex.distance(hex) for hex in hexes if hex and self.hex), default=0)
        for foe in () if fight.is_on(NONE_TAKEN.id) else self.foes:
            if self.hex and foe.hex and foe.apart is not None and foe.apart - foe.girth - farthest > 6:
                continue
            gaps = {self.apart(foe, hex) for hex in hexes}
            if only in (None, foe.id) and min((inf if gap is None else gap for gap in gaps), default=inf) <= 6:
                armed = {
                    each.name for each in threatening_weapons(fight, foe.id) if gaps & {*span(fight, foe.id, each)}
                }
                if armed and opportunities_left(fight, foe.id) > 0:
                    blows = (arm for arm in arsenal(fight, foe.id) if arm.weapon.name in armed)
                    taken += max((rate(arm, self._typical, attacks=1) for arm in blows), default=0)
        return self.price * taken

    def threat_without(self, foe: Foe, lost: Sequence[str]) -> float:
        """Its threat if it could not use these weapons."""
        return max(rate(arm, self._typical) for arm in arsenal(self.fight, foe.id) if arm.weapon.name not in lost)
