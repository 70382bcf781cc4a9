"""On whom a spell, a power or a potion might be used, and what it would gain."""

from collections.abc import Iterator

from tracker.gurps.analysis.tactics.bursts import effect_share
from tracker.gurps.analysis.tactics.outlook import Outlook, Sized
from tracker.gurps.analysis.tactics.perception import sees
from tracker.gurps.analysis.worth.matchups import HELPLESS, STUNNED
from tracker.gurps.analysis.worth.rows import healing
from tracker.gurps.core.conditions import STUNS, has
from tracker.gurps.model.catalogue import Source, condition_row
from tracker.gurps.model.features import Around, CatalogueRow, Hazard, Heal, Hurt, Lift, Summon
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.rules.positions.footprints import gap

MOST_SUBJECTS = 3
_WITH_NOBODY_TO_FOLLOW_UP = 0.4
_OF_A_BOON = 0.5
"""Not all that a boon adds is ever called on."""


class Subjects:
    """The nearest few of either side that the fighter can see."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, fight, who = outlook, outlook.fight, outlook.who
        self.foes = [each for each in outlook.targets if sees(fight, who, each.id)][:MOST_SUBJECTS]
        near = sorted(outlook.friends, key=lambda each: gap(fight, who, each) or 0)[:MOST_SUBJECTS]
        self.friends = [outlook.me, *(outlook.worth_of(each) for each in near if sees(fight, who, each))]

    def gain(self, source: Source, subject: Sized) -> tuple[float, str]:
        """What it is worth if it works, and why."""
        outlook = self.outlook
        if subject.fighter.side != outlook.me.fighter.side:
            share = effect_share(outlook, source, subject) * (1 if subject.is_able else 0.3)
            is_harm = any(type(each) in (Hurt, Hazard) for each in source.row.features)
            share *= 1 if is_harm or outlook.friends or share > STUNNED else _WITH_NOBODY_TO_FOLLOW_UP
            return share * subject.worth, "takes it out of the fight" if share >= HELPLESS else "weakens it"
        if any(type(each) is Summon for each in source.row.features):
            return outlook.foes[0].worth * (subject is outlook.me) * _OF_A_BOON, "one more fighter"
        if any(type(each) in (Heal, Lift) for each in source.row.features) and (aid := self._aid(source, subject)):
            return aid * subject.worth, "for one who needs help"
        return -effect_share(outlook, source, subject) * subject.worth * _OF_A_BOON, "an edge for the whole fight"

    def _aid(self, source: Source, subject: Sized) -> float:
        """A scratch can wait until the fight is over."""
        injury, full = subject.fighter.status.injury, max_hp(subject.fighter.sheet)
        share = healing(subject.build, source, injury) / subject.state.toughness if 2 * injury >= full else 0
        lifts = (name for each in source.row.features if type(each) is Lift for name in each.conditions)
        for name in (each for each in lifts if has(self.outlook.fight, subject.id, each)):
            share += HELPLESS if "acting" in condition_row(name).bars and name not in STUNS else STUNNED
        return share

    def around(self, source: Source, centre: Sized) -> float:
        """The gain on those near the subject, less the loss on friends."""
        fight, outlook, gain = self.outlook.fight, self.outlook, 0.0
        for feature in (each for each in source.row.features if type(each) is Around):
            part = Source(CatalogueRow(f"{source.row.name} nearby", features=feature.then), source.level)
            for other in self._others():
                if feature.beyond < (gap(fight, centre.id, other.id) or 0) <= feature.yards:
                    gain += effect_share(outlook, part, other) * other.worth * (1 if other in outlook.foes else -2)
        return gain

    def _others(self) -> Iterator[Sized]:
        yield from self.outlook.foes
        yield from map(self.outlook.worth_of, self.outlook.friends)
