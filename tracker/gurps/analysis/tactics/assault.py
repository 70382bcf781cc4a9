"""One way of attacking one foe: its roll and the defense, first guessed and then by the real rules."""

from itertools import chain

from tracker.board.lines import between
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Tally
from tracker.engine.placement import put
from tracker.gurps.analysis.odds.prospects import likely_defense, plain_hit
from tracker.gurps.analysis.tactics.bursts import hit_share
from tracker.gurps.analysis.tactics.footwork import Footwork, Stand
from tracker.gurps.analysis.tactics.outlook import Sized
from tracker.gurps.analysis.tactics.tricks import Opening, rough_share
from tracker.gurps.analysis.worth.matchups import matchup
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack, attack_target, plan_attack
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.maneuvers.feint import Feint
from tracker.gurps.rules.movement.cover import cover_between, cover_of, how_much_shows
from tracker.gurps.rules.movement.sprinting import Run
from tracker.gurps.rules.positions.footprints import bodies

_TO_THE_SIMPLE = 0.5
"""Simple tactics use an ability unless a plain blow is far better."""
_FASTEST_ON_FOOT = 10
_TO_BE_RID_OF = 1e-6
"""A missile in hand bars every other spell, so it is worth throwing even where it can do no harm."""


class Assault:
    def __init__(self, feet: Footwork, way: Way, foe: Sized) -> None:
        self.feet, self.outlook, self.way, self.foe = feet, feet.outlook, way, foe
        self.fight, self.me, ranged = feet.outlook.fight, feet.outlook.me, way.mode.ranged
        self.yards = feet.outlook.range_to(foe) if ranged else foe.yards or 0
        self.matchup = each = matchup(self.me.build, foe.build, way, self.yards)
        self.is_simple = not self.outlook.is_cunning or each.is_burst or bool(way.carries) or each.is_curse
        """There is no location or maneuver to pick."""
        self.factor = 1.0 if self.outlook.is_cunning or way.is_ability else _TO_THE_SIMPLE
        """What the gain is multiplied by, for whatever the attack costs."""
        self.least = _TO_BE_RID_OF if "spell" in way.weapon.tags and ranged else 0.0
        self.opening = self.guessed("front")

    def guessed(self, direction: str) -> Opening:
        each, me, foe, ranged = self.matchup, self.me, self.foe, self.way.mode.ranged
        defense = None if each.defense is None else foe.guard(ranged.propulsion if ranged else "", direction, me.id)
        if defense is not None and (fooled := me.fighter.status.one(Feint)) and fooled.target == foe.id:
            defense -= fooled.penalty
        skill = each.skill + me.fighter.status.turn.shock + (each.range_penalty(self.yards) if ranged else 0)
        return Opening(skill, defense, foe.state, foe.crippled_kinds)

    def guess(self, bonus: int = 0) -> float:
        """What a turn of it would gain, once it is ready and in reach."""
        each, foe, (skill, defense, *_) = self.matchup, self.foe, self.opening
        if not self.is_simple:
            return self.factor * rough_share(each, self.opening, bonus) * foe.worth
        share = each.expected(
            skill + bonus, None if each.is_burst else defense, hit_share(self.outlook, self.way, foe, each)
        )[0]
        return self.factor * share * foe.worth * (len(self.outlook.foes) ** 0.5 if each.is_burst else 1)

    @property
    def settings(self) -> Settings:
        ranged = self.way.mode.ranged
        if self.matchup.is_burst and ranged and ranged.propulsion == "thrown":
            return {"ground": True}
        return {"shots": ranged.rate_of_fire} if ranged and ranged.rate_of_fire > 1 and self.outlook.is_cunning else {}

    def is_ordinary(self, stand: Stand) -> bool:
        """Whether the guess will do, as it does for most blows. The real rules take far longer."""
        outlook = self.outlook
        if self.is_simple or self.way.weapon.limb or stand.direction == "behind" or not self.yards:
            return False
        if not (outlook.is_ordinary and outlook.is_on_plain_ground(self.foe)):
            return False
        return self._is_an_open_shot(stand) if self.way.mode.ranged else self.me.fighter.status.posture == "standing"

    def _is_an_open_shot(self, stand: Stand) -> bool:
        """Unaimed, from where the shooter stands, at a foe in plain view who is neither sprinting nor beset."""
        board, here, there, status = self.outlook.board, self.me.hex, self.foe.hex, self.foe.fighter.status
        if not (board and here and there) or stand.place or self.way.is_ability or self.me.fighter.status.one(Aim):
            return False
        everyone = bodies(self.fight)
        return (
            status.posture == "standing"
            and not (status.one(Run) or status.turn.moved > _FASTEST_ON_FOOT)
            and everyone.crowded.isdisjoint((self.me.id, self.foe.id))
            and everyone.by_hex.keys().isdisjoint(chain.from_iterable(between(here, there)))
            and cover_between(board, here, there, "standing") == "none"
        )

    def planned(self, stand: Stand) -> tuple[Fight, Attack]:
        """On a copy of the fight in which the step has been taken."""
        fight, who, foe = self.fight, self.me.id, self.foe.id
        if stand.place:
            fight = fight.scratch()
            put(fight, who, stand.place)
        weapon, mode = self.way.weapon, self.way.mode
        if mode.use.emanation or self.way.carries:
            weapon, mode = modes_of(fight, who).get(self.way.name, (weapon, mode))
        return fight, plan_attack(fight, who, foe, weapon, mode, "torso", standoff(fight, who, foe) | self.settings)

    def real(self, fight: Fight, plan: Attack) -> Opening | None:
        """None if it is refused. A roll too low to try is kept, since an aim may raise it."""
        if ATTACK_REFUSALS(fight, plan):
            return None
        roll, closed, spots = attack_target(fight, plan), self.foe.crippled_kinds, self.foe.fighter.sheet.body.locations
        if plan.location != self.matchup.torso.location.name:
            closed = frozenset(each.kind for each in spots)
        elif not plan.is_melee and (cover := cover_of(fight, plan)) != "none":
            closed |= {each.kind for each in spots if how_much_shows(fight, plan, cover, each.name) == "none"}
        return Opening(roll.total, self._defense(fight, plan, roll), self.foe.state, closed)

    def _defense(self, fight: Fight, plan: Attack, roll: Tally) -> int | None:
        """Against an ordinary shot from the front, the guess will do."""
        if plan.options.get("ground"):
            return None
        is_plain_shot = not (plan.is_melee or self.is_simple or self.way.is_ability) and plan.position.arc == "front"
        if is_plain_shot and self.outlook.is_ordinary and self.outlook.is_on_plain_ground(self.foe):
            return self.opening.defense
        guard = likely_defense(fight, plain_hit(plan, roll))
        return guard[1].total if guard else None
