"""Firing a mount (Gunner Actions)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.engine.chances import percent
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import Settings
from tracker.engine.log_events import About, Hit, Missed
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Field, Option, Question, Roll, roll_in
from tracker.engine.stages import Event, Gather, Step
from tracker.engine.views import Figure, Odds, Offer
from tracker.scifi20.core.actions import action
from tracker.scifi20.core.arguments import Other
from tracker.scifi20.core.checks import Outcome, Stakes, attempt, d20_roll, judge, succeeded
from tracker.scifi20.core.damage import deal
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import harm_figures, hit_and_critical
from tracker.scifi20.core.views import ODDS
from tracker.scifi20.model.blows import Damage
from tracker.scifi20.model.vessel import Mount
from tracker.scifi20.rules.people.cover import connects, miss_chance
from tracker.scifi20.rules.special.gunfire import burst_options
from tracker.scifi20.rules.vessels import crew, shots
from tracker.scifi20.rules.vessels.arguments import MountName, mount_named
from tracker.scifi20.rules.vessels.crew import CREW_ROLLED, Hand
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action, group
from tracker.scifi20.rules.vessels.ranges import separation
from tracker.scifi20.rules.vessels.shots import PAGE, Shot
from tracker.scifi20.rules.vessels.status import is_destroyed
from tracker.scifi20.statline.parts import spelled

_MOST_TARGETS = 30


class Strike(NamedTuple):
    """A shot that has hit."""

    shot: Shot
    outcome: Outcome


class Delivery(NamedTuple):
    shot: Shot
    damage: Damage


DELIVER: Step[Delivery, None] = Step("the damage of a mount's hit is rolled and landed")
LAUNCH: Step[Shot, None] = Step("a shot, from its card to its damage")
FIRED: Event[Shot] = Event("a shot has its attack roll, and can no longer be taken back")
HIT: Step[Strike, None] = Step("a mount's hit, which can still be stopped")
HIT_TAGS: Gather[Strike, str] = Gather("tags on the damage of a mount's hit")


def _by_hand(fight: Fight, shot: Shot) -> bool:
    return not crew.refusal(fight, shots.duty_of(fight, shot._replace(settings={})))


def _computer_is_free(fight: Fight, shot: Shot) -> bool:
    return not shots.computer_refusal(fight, shot.vessel, shots.TARGETING)


def shot_at(fight: Fight, who: Id, mount: Mount, target: Id, reaction: bool = False) -> Shot:
    """With the mount's gunner; or the computer, where a vessel's gunner cannot and it can."""
    shot = Shot(crew.hand_at(fight, who, mount.key), mount, target, reaction=reaction)
    if who == shot.vessel and not _by_hand(fight, shot) and _computer_is_free(fight, shot):
        return shot._replace(gunner=crew.hand_at(fight, who, "computer"), settings={"computer": True})
    return shot


def _fields(fight: Fight, shot: Shot) -> Iterator[Field]:
    loaded = shots.shots_left(fight, shot.vessel, shot.mount)
    if bursts := [rounds for rounds in shot.mount.bursts if loaded is None or rounds <= loaded]:
        yield Field("burst", "Burst", str(shot.rounds), burst_options(bursts), page="Burst Fire")
    if shot.rounds > 1:
        uses = (Option("hit", "To hit"), Option("damage", "To damage"))
        yield Field("spray", "Bonus", shot.settings.get("spray", "hit"), uses, page="Burst Fire")
    if shot.gunner.post == "gunner" and _computer_is_free(fight, shot):
        yield Field("computer", "Computer fires", shot.by_computer, folded=True, page="Computer Fire Control")
    yield Field("modifier", "Modifier", shot.settings.get("modifier", 0), folded=True)


def _roll(fight: Fight, shot: Shot, purpose: str, title: str) -> Roll:
    bonus, ac = shots.attack_bonus(fight, shot), shots.target_ac(fight, shot)
    return d20_roll(shot.gunner.who, purpose, title, PAGE, bonus, ac, natural=True)


def _card(fight: Fight, shot: Shot, declaring: bool) -> Roll:
    title = f"{fight[shot.vessel].name}: {shot.mount.name} at {fight[shot.target].name}"
    roll, loaded = _roll(fight, shot, "attack", title), shots.shots_left(fight, shot.vessel, shot.mount)
    facts = [f"{separation(fight, shot.vessel, shot.target).band.title()} range", f"{spelled(shot.mount.dice)} damage"]
    facts += [] if loaded is None else [f"{loaded} loaded"]
    return roll.__replace__(
        fields=tuple(_fields(fight, shot)) if declaring else (),
        notes=(f"{', '.join(facts)}. {roll.notes[0]}",),
        confirm=declaring,
        tentative=declaring,
        subject=Stakes(True, shot),
    )


async def pay_for(fight: Fight, shot: Shot) -> None:
    """Spend the gunner's round, the mount and its ammunition."""
    await crew.commit(fight, shots.duty_of(fight, shot))
    shots.use_mount(fight, shot.vessel, shot.mount, shot.rounds)


async def resolve(fight: Fight, shot: Shot, paid: bool = False) -> None:
    """Roll the attack and land it. Skip takes the shot back, with the command that gave it unless it is `paid` for."""
    settings: Settings = dict(shot.settings)
    result = await fight.roll(lambda: _card(fight, shot._replace(settings=dict(settings)), not paid), settings)
    shot = shot._replace(settings=settings)
    if result is None and paid:
        return
    if result is None:
        raise Cancelled
    if not paid:
        await pay_for(fight, shot)
    await FIRED(fight, shot)
    outcome = judge(fight, *result)
    hit = await connects(fight, shot.target, outcome, miss_chance(fight, shot.vessel, shot.target))
    words = fight[shot.vessel], f"’s {shot.mount.name} {'hits' if hit else 'misses'} ", fight[shot.target], "."
    fight.log_public(*words, page=PAGE, event=(Hit if hit else Missed)(shot.vessel, shot.target, is_whole=True))
    if hit:
        await HIT(fight, Strike(shot, outcome), _land)
    await CREW_ROLLED(fight, shot.gunner)


async def _land(fight: Fight, strike: Strike) -> None:
    """A threat that hits a second time is a critical hit; one that does not tags its damage "threat"."""
    shot, critical = strike.shot, False
    threat = (strike.outcome.die or 0) >= shot.mount.threat
    if threat:
        second = await attempt(
            fight, lambda: _roll(fight, shot, "critical", f"{shot.mount.name}: confirm the critical")
        )
        critical = succeeded(second)
    if critical:
        fight.log_public("It is a critical hit.", page="Critical Hits", tone="warning", event=About(shot.target))
    damage = shots.damage_of(fight, shot, critical)
    tags = {*HIT_TAGS(fight, strike), *["threat"] * (threat and not critical)}
    await DELIVER(fight, Delivery(shot, damage._replace(tags=damage.tags | tags)), _deliver)


async def _deliver(fight: Fight, delivery: Delivery) -> None:
    await deal(fight, delivery.shot.gunner.who, delivery.damage, delivery.shot.target)


async def fire(fight: Fight, shot: Shot) -> None:
    await fight.refuse_if(next(shots.refusals(fight, shot), None))
    await LAUNCH(fight, shot, resolve)


def best_shot(fight: Fight, who: Id, target: Id) -> Shot | None:
    """With the first weapon that can fire, or else the first of all. A person starts from their own mount."""
    vessel = crew.hand_at(fight, who, "gunner").vessel
    weapons = sorted(fight.vessel(vessel).armament, key=lambda mount: mount.key not in crew.stations_of(fight, who))
    possible = [shot_at(fight, who, mount, target) for mount in weapons]
    return min(possible, key=lambda shot: any(shots.refusals(fight, shot)), default=None)


@crew_action("Fire a mount", "{who} fires {mount} at {target}", "{who} opens fire on {target}")
async def fire_mount(fight: Fight, who: Who, target: Other, mount: MountName = "") -> None:
    """Attack with one of a vessel's weapons: by default the first that is ready."""
    vessel = crew.hand_at(fight, who, "gunner").vessel
    if fight.vessel_of(target) == vessel:
        raise BadInput(f"{fight[vessel].name} cannot fire at itself.")
    shot = shot_at(fight, who, mount_named(fight, vessel, mount), target) if mount else best_shot(fight, who, target)
    if shot is None:
        raise BadInput(f"{fight[vessel].name} has no weapon.")
    if not shot.mount.is_weapon:
        raise BadInput(f"{mount} only defends, and is offered when a shot comes in.")
    await fire(fight, shot)


@action("Fire a burst", "{who} sprays {target} with {mount} burst {rounds} for {use}", menu="")
async def fire_burst(
    fight: Fight, who: Who, target: Other, mount: MountName, rounds: Count, use: Literal["hit", "damage"]
) -> None:
    """Open a mount's card with its burst set."""
    vessel = crew.hand_at(fight, who, "gunner").vessel
    shot = shot_at(fight, who, mount_named(fight, vessel, mount), target)
    if rounds not in shot.mount.bursts or fight.vessel_of(target) == vessel:
        raise BadInput(f"{mount} cannot fire a burst of {rounds} at {fight[target].name}.")
    await fire(fight, shot._replace(settings={**shot.settings, "burst": str(rounds), "spray": use}))


def chances(fight: Fight, shot: Shot) -> tuple[float, float]:
    unseen = miss_chance(fight, shot.vessel, shot.target)
    return hit_and_critical(shots.attack_bonus(fight, shot), shots.target_ac(fight, shot), unseen, shot.mount.threat)


def chance_to_hit(fight: Fight, shot: Shot) -> float:
    return chances(fight, shot)[0]


def targets_of(fight: Fight, vessel: Id) -> list[Id]:
    """Foes that can be shot at, vessels first."""
    found = [
        each.id
        for each in fight.encounter.present()
        if fight.are_foes(vessel, each.id)
        and (not is_destroyed(fight, each.id) if fight.is_vessel(each.id) else not fight.is_out(each.id))
        and fight.vessel_of(each.id) != vessel
        and shots.cover(fight, each.id) is not None
    ]
    return sorted(found, key=lambda who: not fight.is_vessel(who))[:_MOST_TARGETS]


def shot_offer(fight: Fight, shot: Shot, label: str) -> Offer:
    refused = next(shots.refusals(fight, shot), None)
    band = separation(fight, shot.vessel, shot.target).band.title()
    label += f": {band}" if refused else f": {band}, {percent(chance_to_hit(fight, shot))}"
    tip = f"{'The computer' if shot.by_computer else crew.name_of(fight, shot.gunner)} fires."
    order = fire_mount(shot.vessel, shot.target, shot.mount.name)
    return Offer(label, order, tip, refusal=refused.reason if refused else "")


@POST_OFFERS.hook("gunner")
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    vessel, targets = hand.vessel, targets_of(fight, hand.vessel)
    for mount in fight.vessel(vessel).armament:
        aimed = [shot_at(fight, vessel, mount, target) for target in targets]
        if len(aimed) > 3:
            yield group(mount.name, [shot_offer(fight, shot, fight[shot.target].name) for shot in aimed])
        else:
            yield from (shot_offer(fight, shot, f"{mount.name} at {fight[shot.target].name}") for shot in aimed)


def shot_on(question: Question) -> Shot | None:
    """The one that a card rolls for, or launches."""
    subject = (roll_in(question) or question).subject
    subject = subject.detail if isinstance(subject, Stakes) else subject
    return subject if isinstance(subject, Shot) else None


@ODDS.hook()
def _odds(fight: Fight, question: Question, odds: Odds) -> Odds:
    shot = shot_on(question)
    if shot is None:
        return odds
    hit, critical = chances(fight, shot)
    scale = fight.kind_of(shot.target).scale(fight, shot.target)
    plain, doubled = (shots.damage_of(fight, shot, each).against(scale) for each in (False, True))
    figures = (
        Figure("Hit", percent(hit), "Before any point defense." if shot.mount.is_missile else ""),
        Figure("Critical", percent(critical)),
        *harm_figures(fight, shot.target, (hit - critical, plain), (critical, doubled)),
    )
    return odds.__replace__(figures=figures)
