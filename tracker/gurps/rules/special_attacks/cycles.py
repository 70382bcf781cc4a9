"""Attacks that wait for an onset, or repeat in cycles (B103, B113)."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.stages import Usual
from tracker.engine.triggers import ends, on_lapse, on_onset
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.conditions import has
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, location_of
from tracker.gurps.core.injury.wounds import Impact, suffer
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.rules.wounds.special_damage import NEEDS_A_WOUND, TAKE_EFFECT, TOOK_EFFECT

_KEPT: tuple[HitTag, ...] = ("internal", "large area", "area")
_STATES = {"burn": "Burning", "cor": "Corroding", "tox": "Poisoned", "fat": "Weakening"}


@ends(on_onset("dead"))
class Lingering(Effect, frozen=True, tag="lingering"):
    """It runs out when its damage is next due. The damage's `cycles` are those still to come."""

    name: str
    damage: Damage
    location: str
    number: int
    """It tells two doses apart."""
    other: Id | None = None
    """The attacker."""
    tags: tuple[HitTag, ...] = ()
    begun: bool = True

    def badge(self, encounter: AnyEncounter) -> Badge:
        damage, wait = self.damage, duration_text(max(0, self.until.count - encounter.clock) if self.until else 0)
        state = "Diseased" if damage.riders.element == "disease" else _STATES.get(damage.kind, "Afflicted")
        what = "a roll to resist" if damage.kind == "aff" else f"{damage.dice} {damage.kind}"
        tip = f"{self.name}: {what} in {wait}; {damage.riders.cycles} to come (B103)"
        left = f"{damage.riders.cycles} more, next in {wait}"
        return Badge(state if self.begun else f"{state} in {wait}", "bad", tip, secret=not self.begun, left=left)


def _linger(fight: Fight, blow: Blow, cycles: int, wait: int, begun: bool) -> None:
    taken = {each.number for each in fight[blow.victim].status.all(Lingering)}
    effect = Lingering(
        blow.source or "The attack",
        blow.damage.__replace__(riders=blow.damage.riders.__replace__(cycles=cycles, onset=0)),
        blow.location,
        next(number for number in count() if number not in taken),
        blow.attacker,
        tuple(tag for tag in _KEPT if tag in blow.tags),
        begun,
        until=fight.for_seconds(max(1, wait)),
    )
    fight.add_effect(blow.victim, effect)


@TAKE_EFFECT.hook("special damage")
async def _wait_for_the_onset(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    riders = blow.damage.riders
    if not riders.onset:
        return await usual(blow)
    _linger(fight, blow, riders.cycles, riders.onset, begun=False)
    what = f"{blow.source or 'It'} will act on {fight[blow.victim].name}"
    fight.log_gm(f"{what} in {duration_text(riders.onset)}.", "B113", "warning")
    return Harm(location_of(fight, blow))


@TOOK_EFFECT.hook("special damage")
async def _come_round_again(fight: Fight, impact: Impact) -> None:
    """A made roll to resist ends it. So does DR that keeps a poison out; acid and fire stay on the armor."""
    blow, harm = impact
    riders, kind = blow.damage.riders, blow.damage.kind
    is_kept_out = kind in NEEDS_A_WOUND and kind != "aff" and not harm.injury
    if riders.cycles < 2 or is_kept_out or "resisted" in blow.tags or has(fight, blow.victim, "dead"):
        return
    _linger(fight, blow, riders.cycles - 1, riders.interval, begun=True)
    if "delayed" not in blow.tags:
        again = f"{riders.cycles - 1} more, {duration_text(riders.interval)} apart"
        fight.log_gm(f"{blow.source or 'It'} goes on working on {fight[blow.victim].name}: {again}.", "B103", "warning")


@on_lapse(Lingering)
async def _act(fight: Fight, who: Id, due: Lingering) -> None:
    fight.log_gm(f"{due.name} works on {fight[who].name}.", "B103" if due.begun else "B113", "plain")
    tags = frozenset[HitTag]((*due.tags, "delayed", "unrolled", "follow-up"))
    harm = await suffer(fight, Blow(who, due.damage, 0, due.location, due.other, due.name, tags=tags))
    if harm.injury:
        fight.log_public(fight[who], " takes further harm.", page="B103", tone="detail")


def _causes(fight: Fight, who: Id) -> list[str]:
    return list(dict.fromkeys(each.name for each in fight[who].status.all(Lingering)))


def _options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in _causes(fight, before["who"])] if "who" in before else []


@command("Halt lingering harm", "halt [{cause}] on {who}", menu="Combatant/Health", offered=while_anyone_has(Lingering))
async def halt(fight: Fight, who: Who, cause: Annotated[str, one_of(_options)] = "") -> None:
    """End the cycles of an attack, or of all: the acid is washed off, or the antidote is given."""
    if not _causes(fight, who):
        raise BadInput(f"No attack is still working on {fight[who].name}.")
    for name in [cause] if cause else _causes(fight, who):
        for each in fight[who].status.all(Lingering):
            if each.name == name:
                fight.end_effect(who, each)
        fight.log_gm(f"{name} does {fight[who].name} no more harm.", "B103", "good")


@OFFERS.hook(Lingering)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    for name in _causes(fight, who):
        yield Offer(f"Halt the harm from {name}", halt(who, name), halt.summary)
