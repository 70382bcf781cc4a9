"""Ideas for a weapon or a power against a foe: to use it now, to make it count for more, or to get to use it."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.commands import Command
from tracker.engine.fight import Settings
from tracker.engine.placement import put
from tracker.gurps.analysis.odds.prospects import likely_defense, plain_hit
from tracker.gurps.analysis.tactics.bursts import hit_share, others_caught
from tracker.gurps.analysis.tactics.footwork import Footwork, Stand
from tracker.gurps.analysis.tactics.ideas import DISCOUNT, Idea, Lead, for_one_more_turn
from tracker.gurps.analysis.tactics.moves import go_and
from tracker.gurps.analysis.tactics.outlook import Sized
from tracker.gurps.analysis.tactics.plain import close_in
from tracker.gurps.analysis.tactics.tricks import Trick, tricks
from tracker.gurps.analysis.worth.arsenal import is_ability
from tracker.gurps.analysis.worth.chances import victories
from tracker.gurps.analysis.worth.matchups import Spot, Way, matchup
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import Attack, attack_refusals, attack_target, plan_attack
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import maneuver_of
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind, kinds_of
from tracker.gurps.model.techniques import improvement
from tracker.gurps.rules.maneuvers.aim import Aim, aim
from tracker.gurps.rules.maneuvers.feint import Feint, feint, resisting_skill
from tracker.gurps.rules.maneuvers.postures import STANCES
from tracker.gurps.rules.maneuvers.wait import wait
from tracker.gurps.rules.movement.costs import is_forward
from tracker.gurps.rules.movement.cover import cover_of, how_much_shows

_HOPE = 1.15
"""A guess is raised by this, so that what might be best is looked into."""
_ON_THE_WAY, _WHILE_BESET, _IF_IT_COMES = 0.5, 0.4, 0.7
_ON_THE_MOVE, _CAP_ON_THE_MOVE = -4, 9
_REASONS = {
    "vitals": "a deep wound", "skull": "a knockout", "eye": "past the armor", "face": "a knockdown",
    "neck": "a deep wound", "groin": "a knockdown", "leg": "to bring it down", "foot": "to bring it down",
    "arm": "to disarm it", "hand": "to disarm it",
}  # fmt: skip


class Assault:
    """One way of attacking, against one foe."""

    def __init__(self, feet: Footwork, way: Way, foe: Sized) -> None:
        self.feet, self.outlook, self.way, self.foe = feet, feet.outlook, way, foe
        self.fight, self.me, ranged = feet.outlook.fight, feet.outlook.me, way.mode.ranged
        self.yards = feet.outlook.range_to(foe) if ranged else foe.yards or 0
        self.matchup = each = matchup(self.me.build, foe.build, way, self.yards)
        self.is_burst = WeaponKind.BURST in kinds_of(way.weapon, way.mode) or bool(way.mode.use.emanation)
        self.is_simple = not self.outlook.is_cunning or self.is_burst or bool(way.carries) or each.is_curse
        """There is no location or maneuver to pick."""
        self.skill = each.skill + each.range_penalty(self.yards)
        self.defense = self._guess_at_defense()
        self.factor = 1.0
        """What the gain is multiplied by, for whatever the attack costs."""

    def _guess_at_defense(self) -> int | None:
        usual, status = self.matchup.defense, self.foe.fighter.status
        if usual is None or status.turn.maneuver == "all-out attack":
            return None
        fooled = self.me.fighter.status.one(Feint)
        feinted = fooled.penalty if fooled and fooled.target == self.foe.id else 0
        return (
            usual + STANCES[status.posture].defense - 4 * (not self.foe.is_able) - feinted - len(status.turn.defenses)
        )

    def guess(self, bonus: int = 0) -> float:
        """What a turn of it would gain, once it is ready and in reach."""
        each, foe = self.matchup, self.foe
        if self.is_simple:
            share = hit_share(self.outlook, self.way, foe, each)
            gain = each.expected(self.skill + bonus, None if self.is_burst else self.defense, share)[0] * foe.worth
            return self.factor * gain * (len(self.outlook.foes) ** 0.5 if self.is_burst else 1)
        best = tricks(
            each, each.spots, self.skill + bonus, self.defense, foe.state, each.attacks, each.way.mode.ranged is None
        )
        return self.factor * best[0].share * foe.worth

    def ideas(self) -> Iterator[Idea | Lead]:
        """For one that is ready."""
        ranged, gain = self.way.mode.ranged, self.guess()
        farthest = (
            (self.way.mode.use.emanation or ranged.maximum or self.yards) if ranged else max(1, *self.way.mode.reach)
        )
        if self.yards <= (self.way.mode.use.emanation or farthest) + self.outlook.scale + self.foe.is_lying:
            hope = max(gain, self.guess(ranged.accuracy + 1) / 1.5) if ranged else gain
            yield Lead(_HOPE * hope * (1.5 if self.outlook.is_cunning else 1) + 1e-6, partial(self._from_a_step, gain))
        elif self.outlook.is_cunning or is_ability(self.way):
            yield from self._from_afar(gain, farthest)

    def _from_a_step(self, gain: float) -> Iterator[Idea | Lead]:
        stand = Stand(None) if self.way.mode.use.emanation else self.feet.stand_for(self.foe, self.way, gain)
        if stand is None:
            yield from self._from_afar(gain, 1) if self.outlook.is_cunning else ()
        elif self.is_simple or not stand.place:
            yield from self._checked(stand)
        else:
            yield Lead(_HOPE * gain * (1.5 - stand.flank / 4), partial(self._checked, stand))

    def planned(self, stand: Stand, location: str = "torso") -> tuple[Fight, Attack]:
        """By the real rules, on a copy of the fight in which the step has been taken."""
        fight, who, foe = self.fight, self.me.id, self.foe.id
        if stand.place:
            fight = fight.scratch()
            put(fight, who, stand.place)
        weapon, mode = self.way.weapon, self.way.mode
        if mode.use.emanation or self.way.carries:
            weapon, mode = modes_of(fight, who).get(self.way.name, (weapon, mode))
        return fight, plan_attack(fight, who, foe, weapon, mode, location, standoff(fight, who, foe) | self._settings())

    def _settings(self) -> Settings:
        ranged = self.way.mode.ranged
        if self.is_burst and ranged and ranged.propulsion == "thrown":
            return {"ground": True}
        return {"shots": ranged.rate_of_fire} if ranged and ranged.rate_of_fire > 1 and self.outlook.is_cunning else {}

    def _checked(self, stand: Stand) -> Iterator[Idea | Lead]:
        trial, plan = self.planned(stand)
        if attack_refusals(trial, plan) and attack_target(trial, plan).total >= 3:
            return
        roll = attack_target(trial, plan)
        guard = None if plan.options.get("ground") else likely_defense(trial, plain_hit(plan, roll))
        skill, defense = roll.total, guard[1].total if guard else None
        if self.is_simple:
            yield from self._plainly(trial, plan, stand, skill, defense)
            return
        spots, each = self._open_spots(trial, plan), self.matchup
        may_split = plan.is_melee and "unarmed move" not in plan.weapon.tags
        best = tricks(each, spots, skill, defense, self.foe.state, each.attacks, may_split)[0]
        yield self._idea(best, stand, "", 0, plan.position.arc != "front" and plan.is_melee)
        if not self.fight.turn(self.me.id).maneuver:
            yield from self._all_out(stand, spots, skill, defense, 0)
            yield from (
                self._feint(stand, spots, skill, defense, best) if plan.is_melee else self._aim(spots, skill, defense)
            )

    def _open_spots(self, trial: Fight, plan: Attack) -> tuple[Spot, ...]:
        """Not what is crippled already or behind cover, and nothing but the torso of a foe who cannot be seen."""
        spots, crippled = self.matchup.spots, self.foe.fighter.status.crippled
        if plan.location != self.matchup.torso.location.name:
            return spots[:1]
        if crippled:
            kinds = {self.foe.fighter.sheet.body.location(each.location).kind for each in crippled}
            spots = tuple(each for each in spots if each.location.kind not in kinds)
        if not plan.is_melee and (cover := cover_of(trial, plan)) != "none":
            spots = (
                spots[0],
                *(each for each in spots[1:] if how_much_shows(trial, plan, cover, each.location.name) != "none"),
            )
        return spots

    def _plainly(self, trial: Fight, plan: Attack, stand: Stand, skill: int, defense: int | None) -> Iterator[Idea]:
        others = others_caught(self.outlook, trial, plan, self.way) if self.is_burst else (0, 1)
        if others is None:
            return
        each, share = self.matchup, hit_share(self.outlook, self.way, self.foe, self.matchup)
        gain, chance, level = each.expected(skill, defense, share)
        gain = gain * bool(others[1]) * self.foe.worth + others[0] * each.expected(skill, None, 1)[1]
        idea = self._idea(Trick(0, chance, each.torso, level * self.outlook.is_cunning), stand, "", 0)
        reason = f"catches {others[1]} foes" if others[1] > 1 else idea.reason
        yield idea._replace(score=self.factor * gain, reason=reason)
        if self.outlook.is_cunning and not plan.is_melee and not self.is_burst and not each.is_curse:
            yield from self._aim((each.torso,), skill, defense)

    def _idea(
        self, trick: Trick, stand: Stand, option: str, risk: float, is_flank: bool = False, maneuver: str = ""
    ) -> Idea:
        foe, where, settings = self.foe, trick.spot.location, self._settings()
        is_called = trick.spot.penalty or where.kind != "torso"
        words = [f"{self.way.name} at {foe.name}", *[where.name] * bool(is_called)]
        if trick.deceptive:
            settings["deceptive"] = trick.deceptive
            words.append(f"Deceptive {trick.deceptive}")
        if trick.is_rapid:
            settings["rapid strike"] = True
            words.append("Rapid Strike")
        key = f"all-out attack {option}" if option else maneuver
        words += [f"All-Out ({option.title()})"] if option else ["on the move"] * bool(maneuver)
        order = attack(self.me.id, foe.id, self.way.name, where.name, as_before=False, maneuver=key, preset=settings)
        reason = (
            "little to fear in return" if option
            else "from the flank" if is_flank
            else "it cannot defend well" if foe.state.is_down or (self.defense is None and self.matchup.defense)
            else _REASONS.get(where.kind) or ("past its guard" if trick.deceptive else "the most harm")
        )  # fmt: skip
        score = self.factor * trick.share * foe.worth - risk
        return Idea(
            score, ", ".join(words), reason, self._after(stand, order, key), trick.chance, False, is_ability(self.way)
        )

    def _after(self, stand: Stand, order: Command, maneuver: str = "") -> Command:
        return go_and(self.me.id, stand.place.hex, stand.place.facing, maneuver, order) if stand.place else order

    def _all_out(
        self, stand: Stand, spots: tuple[Spot, ...], skill: int, defense: int | None, extra: float
    ) -> Iterator[Idea]:
        outlook, me, foe, each = self.outlook, self.me, self.foe, self.matchup
        place, state = stand.place or me.place, foe.state
        if (
            not extra
            and stand.place
            and me.place
            and stand.place.hex != me.hex
            and not is_forward(me.place, stand.place.hex)
        ):
            return
        is_melee = self.way.mode.ranged is None
        found = {
            "determined": tricks(each, spots, skill + (4 if is_melee else 1), defense, state, each.attacks, is_melee)[0]
        }
        if is_melee and not self.way.mode.unwieldy:
            found["double"] = tricks(each, spots, skill, defense, state, each.attacks + 1)[0]
        if is_melee and self.way.mode.damage.strength and each.torso.wounds.injury < 3:
            strong = matchup(me.build, foe.build, self.way, 0, "strong")
            found["strong"] = tricks(strong, strong.spots[: len(spots)], skill, defense, state, each.attacks)[0]
        option, best = max(found.items(), key=lambda pair: pair[1].share)
        from_others = outlook.danger(place, None, foe) - outlook.danger(place, 0, foe)
        from_all = outlook.danger(place, None) - outlook.danger(place, 0)
        yield self._idea(best, stand, option, from_all - (from_all - from_others) * best.share - extra)

    def _feint(
        self, stand: Stand, spots: tuple[Spot, ...], skill: int, defense: int | None, now: Trick
    ) -> Iterator[Lead]:
        if defense is None or now.chance > 0.4 or self.me.fighter.status.one(Feint):
            return
        each, foe, mode = self.matchup, self.foe, self.way.mode

        def weighed() -> Iterator[Idea]:
            own = skill + improvement(self.me.fighter.sheet, "feint", each.skill, mode.skill or "DX").value
            wins = victories(own, resisting_skill(self.fight, foe.id).total)
            won = sum([chance for _, chance in wins])
            margin = round(sum([by * chance for by, chance in wins]) / won) if won else 0
            share = won * tricks(each, spots, skill, defense - margin, foe.state, each.attacks, True)[0].share
            gain = for_one_more_turn((share + (1 - won) * now.share) * foe.worth, 1)
            order = self._after(stand, feint(self.me.id, foe.id, self.way.name))
            yield Idea(gain, f"Feint at {foe.name}", "its guard is too good", order, won)

        yield Lead(
            for_one_more_turn(tricks(each, spots, skill, defense - 4, foe.state)[0].share * foe.worth, 1), weighed
        )

    def _aim(self, spots: tuple[Spot, ...], skill: int, defense: int | None) -> Iterator[Idea]:
        held, ranged, foe, each = self.me.fighter.status.one(Aim), self.way.mode.ranged, self.foe, self.matchup
        seconds = held.seconds if held and (held.target, held.weapon) == (foe.id, self.way.weapon.name) else 0
        bonus = ranged.accuracy if ranged and not seconds else int(seconds < 3 and bool(ranged and ranged.accuracy))
        if bonus:
            share = tricks(each, spots, skill + bonus, defense, foe.state, each.attacks)[0].share
            gain = for_one_more_turn(self.factor * share * foe.worth, self.way.turns + seconds) * self.outlook.peace
            yield Idea(
                gain, f"Aim at {foe.name}", f"+{bonus} to a hard shot", aim(self.me.id, foe.id, self.way.weapon.name)
            )

    def _from_afar(self, gain: float, reach: float) -> Iterator[Idea | Lead]:
        outlook, me, foe = self.outlook, self.me, self.foe
        if foe.yards is None or maneuver_of(self.fight, me.id).attacks:
            return
        pace = max(1, vitals.move(self.fight, me.id).total)
        turns = max(1, -(-(foe.yards - reach) // pace))
        worth = gain * _ON_THE_WAY * DISCOUNT**turns * (_WHILE_BESET if outlook.is_beset else 1)
        is_melee = not self.way.mode.ranged and outlook.is_cunning
        if self.feet.may_move and outlook.is_cunning:
            order = close_in(me.id, foe.id, outlook.is_ordered)
            yield Idea(worth, f"Close in on {foe.name}", f"to use {self.way.name}", order)
        if is_melee and turns == 1 and self.feet.is_nimble and not outlook.is_ordered:
            yield Lead(worth + gain * _HOPE, partial(self._charges, gain, worth, pace))
        if is_melee and not outlook.is_ordered and outlook.is_coming(foe):
            yield Idea(worth + gain * _IF_IT_COMES, f"Wait for {foe.name}", "to strike first as it comes", wait(me.id))

    def _charges(self, gain: float, worth: float, pace: int) -> Iterator[Idea]:
        """The roll and the defense are the guessed ones, since the move may change them."""
        outlook, foe, each = self.outlook, self.foe, self.matchup
        if stand := self.feet.beside(foe, self.way, gain, pace - 1):
            assert stand.place
            order = go_and(self.me.id, stand.place.hex, stand.place.facing, "move")
            label = f"Flank {foe.name}" if stand.flank else f"Close in on {foe.name}"
            yield Idea(worth * (1.01 - stand.flank / 10), label, f"to use {self.way.name}", order)
        if self.is_simple or max(self.way.mode.reach) == 0:
            return
        if stand:
            skill = min(_CAP_ON_THE_MOVE, self.skill + _ON_THE_MOVE)
            best = tricks(each, each.spots[:1], skill, self._flanked(stand), foe.state, each.attacks)[0]
            risk = outlook.danger(stand.place, -3) - outlook.danger(stand.place)
            yield self._idea(best, stand, "", risk - worth, bool(stand.flank), "move and attack")
        if self.yards <= pace // 2 + max(self.way.mode.reach) and (
            stand := self.feet.beside(foe, self.way, gain, pace // 2)
        ):
            yield from self._all_out(stand, each.spots, self.skill, self._flanked(stand), worth)

    def _flanked(self, stand: Stand) -> int | None:
        return None if self.defense is None else self.defense + max(-2, stand.flank)
