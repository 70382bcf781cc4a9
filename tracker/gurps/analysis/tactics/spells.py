"""Ideas for a caster: which spell, on whom, and with how much energy."""

from collections.abc import Iterator
from functools import partial
from math import sqrt

from tracker.engine.fight import Settings
from tracker.gurps.analysis.tactics.assault import Assault
from tracker.gurps.analysis.tactics.bursts import others_caught
from tracker.gurps.analysis.tactics.footwork import Footwork, Stand
from tracker.gurps.analysis.tactics.ideas import DISCOUNT, FOR_AN_ABILITY, Idea, Lead, for_one_more_turn, in_turns
from tracker.gurps.analysis.tactics.outlook import Sized
from tracker.gurps.analysis.tactics.subjects import Subjects
from tracker.gurps.analysis.worth.chances import overcoming
from tracker.gurps.analysis.worth.spellbook import LONGEST_CASTING, repertoire, spell_way
from tracker.gurps.core import vitals
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import Around
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.sheet.scores import attribute
from tracker.gurps.model.status import full_fp
from tracker.gurps.rules.magic.backfires import is_hostile
from tracker.gurps.rules.magic.casting import cast
from tracker.gurps.rules.magic.charges import spells_in_hand
from tracker.gurps.rules.magic.energy import pool_left
from tracker.gurps.rules.magic.missiles import MOST_SECONDS, Missile, enlarge
from tracker.gurps.rules.magic.remembered import figures_for
from tracker.gurps.rules.magic.rolls import casting_target, resistance_of
from tracker.gurps.rules.magic.running import Running
from tracker.gurps.rules.magic.spell_figures import ATTACKS, Figures, discounted, to_pay
from tracker.gurps.rules.magic.stages import Cast
from tracker.gurps.rules.magic.usual_figures import RESISTANCES
from tracker.gurps.rules.positions.footprints import gap

_WIDEST = 3
_ALL_ITS_ENERGY, _WHEN_TIRED = 0.3, 0.5
"""What a gain loses for spending all that is left, and what it counts for if the caster is left very tired."""
_WHEN_TIRED_UNDER_ATTACK = 0.1
"""Being very tired halves Dodge (B426)."""
_LEAST_CHANCE = 0.1


class Caster:
    def __init__(self, feet: Footwork) -> None:
        self.feet, self.outlook, self.fight, self.me = feet, feet.outlook, feet.outlook.fight, feet.outlook.me
        fighter = self.me.fighter
        self.energy = max(0, vitals.fp(fighter) - 1) + sum(pool_left(fighter, pool) for pool in fighter.sheet.pools)
        self.subjects = Subjects(self.outlook)
        self.running = {(each.figures.spell, each.target) for each in fighter.status.all(Running)}

    def ideas(self) -> Iterator[Idea | Lead]:
        fighter = self.me.fighter
        if missile := fighter.status.one(Missile):
            yield from self._enlarging(missile)
        if spells_in_hand(fighter):
            return
        for spell, choices in repertoire(fighter.sheet):
            affordable = [each for each in choices if to_pay(each) <= self.energy]
            for figures in sorted(affordable, key=lambda each: self.outlook.is_cunning and self._tires(to_pay(each)))[
                :2
            ]:
                if figures.kind in ATTACKS or not figures.rules.features:
                    yield from self._attacks(spell, figures)
                else:
                    yield from self._on_someone(spell, figures)

    def _thrift(self, cost: int) -> float:
        if cost > self.energy:
            return 0
        is_wary = self.outlook.is_cunning and self._tires(cost) and self.outlook.menaces
        factor = _WHEN_TIRED_UNDER_ATTACK if is_wary else _WHEN_TIRED if self._tires(cost) else 1
        return (1 - _ALL_ITS_ENERGY * cost / max(1, self.energy)) * factor

    def _tires(self, cost: int) -> bool:
        return 3 * (self.energy + 1 - cost) < full_fp(self.me.fighter) and not vitals.is_tired(self.me.fighter)

    def _worth(self, gain: float, figures: Figures, more_turns: int = 0) -> float:
        turns = figures.time + more_turns
        return (
            in_turns(gain, turns)
            * FOR_AN_ABILITY
            * sqrt(self.outlook.peace ** (turns - 1))
            * self._thrift(to_pay(figures))
        )

    def _enlarging(self, missile: Missile) -> Iterator[Idea]:
        figures, energy = missile.figures, missile.energy + missile.figures.cost
        thrift = self._thrift(discounted(figures, energy) - discounted(figures, missile.energy))
        grown = figures.__replace__(cost=energy, levels=max(1, energy // figures.points))
        if missile.seconds < MOST_SECONDS and thrift:
            way = spell_way(self.me.fighter, grown)
            gain = max(Assault(self.feet, way, foe).guess() for foe in self.outlook.targets)
            worth = for_one_more_turn(gain, missile.seconds + 1) * thrift * self.outlook.peace
            more = discounted(figures, energy) - discounted(figures, missile.energy)
            reason, figure = (
                f"second {missile.seconds + 1} of {MOST_SECONDS}",
                (str(way.mode.damage.dice), f"for {more} energy"),
            )
            yield Idea(worth, f"Enlarge {figures.spell}", reason, enlarge(self.me.id), is_ability=True, figure=figure)

    def _attacks(self, spell: Spell, figures: Figures) -> Iterator[Lead]:
        """The spell and the attack with it count as one deed."""
        for foe in self.subjects.foes:
            hope = self._worth(overcoming(figures.level, None) * foe.worth, figures, 1)
            yield Lead(
                hope * (1 if figures.rules.features else min(1, figures.levels / 4)),
                partial(self._attack, spell, figures, foe),
            )

    def _attack(self, spell: Spell, figures: Figures, foe: Sized) -> Iterator[Idea]:
        way = spell_way(self.me.fighter, figures)
        assault, ranged = Assault(self.feet, way, foe), way.mode.ranged
        if assault.yards > ((ranged.maximum or assault.yards) if ranged else max(way.mode.reach) + 2):
            return
        if assault.matchup.is_burst and not others_caught(self.outlook, *assault.planned(Stand(None)), way):
            return
        real = self._real(spell, figures, self.me)
        chance = overcoming(casting_target(self.fight, real).total, None)
        gain = max(assault.guess(), for_one_more_turn(assault.guess(ranged.accuracy), 2) if ranged else 0)
        order = cast(self.me.id, spell.name, preset={"cost": figures.cost})
        worth = self._worth(chance * gain, real.figures, 1) / DISCOUNT
        yield Idea(worth, f"Cast {spell.name}", f"to use on {foe.name}", order, chance, is_ability=True)

    def _on_someone(self, spell: Spell, figures: Figures) -> Iterator[Lead]:
        is_own = figures.rules.subject == "self" or figures.kind == "special"
        friends = self.subjects.friends[: 1 if is_own else None]
        hostile = is_hostile(figures) and not is_own
        for subject in self.subjects.foes if hostile else friends if not self.outlook.is_ordered else ():
            if (spell.name, subject.id) in self.running:
                continue
            near = int(subject.yards or 0) - (_WIDEST - 1) * (figures.kind == "area")
            scores = [
                attribute(subject.fighter.sheet, each)
                for each in figures.resisted.split()
                if each in RESISTANCES and hostile
            ]
            chance = overcoming(figures.level - max(0, near), max(scores, default=None))
            if chance >= _LEAST_CHANCE:
                many = len(self.outlook.foes) if figures.kind == "area" or (is_own and is_hostile(figures)) else 1
                hope = self._worth(chance * subject.worth * (many if hostile or many > 1 else 0.5), figures)
                yield Lead(hope, partial(self._appraised, spell, figures, subject, chance))

    def _appraised(self, spell: Spell, figures: Figures, subject: Sized, chance: float) -> Iterator[Lead]:
        source = Source(figures.rules, max(1, figures.levels))
        gain, reason = self.subjects.gain(source, subject)
        if any(type(each) is Around for each in source.row.features):
            gain, reason = gain + self.subjects.around(source, subject), "catches those nearby"
        if gain <= 0:
            return
        if figures.kind != "area":
            yield Lead(
                self._worth(chance * gain, figures), partial(self._checked, spell, figures, subject, gain, reason, {})
            )
            return
        least, side = figures.rules.least_radius, subject.fighter.side
        alike = [each for each in (*self.outlook.foes, *self.subjects.friends) if each.fighter.side == side]
        spared = [
            each.name
            for each in self.fight.encounter.present()
            if each.side != side and (gap(self.fight, subject.id, each.id) or 0) < max(least, _WIDEST)
        ]
        for radius in range(least, max(least, _WIDEST) + 1):
            apart = {each: gap(self.fight, subject.id, each.id) for each in alike}
            inside = [
                each for each, yards in apart.items() if each is subject or (yards is not None and yards < radius)
            ]
            total = sum(self.subjects.gain(source, each)[0] for each in inside)
            settings: Settings = {"radius": radius, **{f"{name} inside": False for name in spared}}
            why = f"catches {len(inside)}" if len(inside) > 1 else reason
            worth = self._worth(chance * total, figures.__replace__(radius=radius))
            yield Lead(worth, partial(self._checked, spell, figures, subject, total, why, settings))

    def _real(self, spell: Spell, figures: Figures, subject: Sized, settings: Settings | None = None) -> Cast:
        changes: Settings = {"cost": figures.cost, **(settings or {})}
        return Cast(self.me.id, subject.id, figures_for(self.fight, self.me.id, spell, subject.id, changes))

    def _checked(
        self, spell: Spell, figures: Figures, subject: Sized, gain: float, reason: str, settings: Settings
    ) -> Iterator[Idea]:
        fight, real = self.fight, self._real(spell, figures, subject, settings)
        resists = None if real.figures.resisted == "none" else resistance_of(fight, real, subject.id).total
        chance = overcoming(casting_target(fight, real).total, resists)
        if chance >= _LEAST_CHANCE and real.figures.time <= LONGEST_CASTING:
            order = cast(self.me.id, spell.name, subject.id, preset={"cost": figures.cost, **settings})
            label = f"Cast {spell.name}" + ("" if subject is self.me else f" on {subject.name}")
            yield Idea(self._worth(chance * gain, real.figures), label, reason, order, chance, is_ability=True)
