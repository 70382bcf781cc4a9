"""Who is near a burst, and who dives clear of it (B377, B413)."""

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.sight import in_sight
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Tally
from tracker.engine.names import listing
from tracker.engine.questions import Choice, Field, Option
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.capabilities import why_not_step_away
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.defense.options import NO_DEFENSE
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import assess
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.core.vitals import step
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.areas.bursts import (
    Burst,
    Site,
    blow_at,
    caught,
    danger_zone,
    endangered,
    is_in_reach,
    who_is_caught,
)
from tracker.gurps.rules.areas.bystanders import bystander_fields, bystanders
from tracker.gurps.rules.movement.special_dodges import dive_for_cover, safest_step
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import yards

_BLAST = Weapon("blast", (Mode(ranged=Ranged()),), tags=("area", "special"))
_DIVES, _SAFE = "dives", "is sheltered"


def blast_strike(who: Id) -> Strike:
    """What a defense against a blast is made against."""
    return Strike(Attack(who, who, _BLAST, _BLAST.modes[0]), Outcome(who, "attack", Tally((), 0), succeeded=True))


def _way_out(fight: Fight, burst: Burst, site: Site, who: Id) -> Hex | None:
    """A free hex outside the danger, within a step."""
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None:
        return None
    taken = {other.place.hex for other in fight.encounter.present() if other.place}
    edge = [place.hex]
    for _ in range(min(step(fight, who), 20)):
        edge = list(dict.fromkeys(near for hex in edge for _, near in board.exits(hex) if near not in taken))
        taken.update(edge)
        zone = danger_zone(board, burst, site, edge)
        if way := next((hex for hex in edge if hex not in zone), None):
            return way
    return None


def _after_a_dive(fight: Fight, site: Site, who: Id, distance: float) -> float | None:
    """How far from the centre a dive would end; None if it would end behind a wall."""
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None or site.centre is None:
        return distance + step(fight, who)
    hex = place.hex
    for _ in range(min(step(fight, who), 20)):
        hex = safest_step(fight, board, hex, site.centre)
    gain = yards(board, hex.distance(site.centre) - place.hex.distance(site.centre))
    return distance + gain if in_sight(board, site.centre, hex) else None


def _would_dive(fight: Fight, burst: Burst, site: Site, who: Id, distance: float) -> bool:
    """A dive ends prone, so it is preselected only where it helps: against fragments, or an average roll."""
    if burst.fragment_reach and not burst.airburst and fight[who].status.posture not in LYING:
        return True
    if burst.explodes or (burst.dissipates and not burst.cone):
        farther = _after_a_dive(fight, site, who, distance)
        if farther is None or (burst.fragment_reach or burst.damage.resist is not None or burst.damage.kind == "aff"):
            return farther is None or farther > distance
        average = (burst.damage.dice.lowest + burst.damage.dice.highest + 1) // 2
        now, then = (assess(fight, blow_at(fight, burst, site, who, average, far)) for far in (distance, farther))
        return now.injury > (then.injury if is_in_reach(burst, farther) else 0)
    if site.centre is not None:
        return _way_out(fight, burst, site, who) is not None
    return bool(burst.cone) or not is_in_reach(burst, distance + step(fight, who))


def _is_a_graze(fight: Fight, burst: Burst, site: Site, who: Id, distance: float) -> bool:
    """A plain blast that does 1 HP at the very most is worth no card."""
    if not burst.explodes or burst.fragment_reach or burst.damage.resist is not None or burst.damage.kind == "aff":
        return False
    return assess(fight, blow_at(fight, burst, site, who, burst.damage.dice.highest, distance)).injury <= 1


def _can_dive(fight: Fight, site: Site, who: Id) -> bool:
    return who != site.struck and not NO_DEFENSE(fight, blast_strike(who))


async def take_cover(fight: Fight, burst: Burst, site: Site, ask_who: bool) -> dict[Id, float]:
    """One card for everyone, then the dives. Who is still caught, and how far off."""
    settings: Settings = {}

    def located() -> tuple[Site, str]:
        try:
            return site.__replace__(named=bystanders(fight, settings, site.named)), ""
        except BadInput as error:
            return site, str(error)

    def toggles(word: str) -> dict[Id, Field]:
        now, fields = located()[0], {}
        in_danger = endangered(fight, burst, now)
        for who, far in caught(fight, burst, now).items() if in_danger else ():
            key = f"{fight[who].name} {word}"
            if word == _DIVES and _can_dive(fight, now, who):
                bar = why_not_step_away(fight, who)
                dives = settings.get(key, not bar and who in in_danger and _would_dive(fight, burst, now, who, far))
                folded, tip = bool(bar) or who not in in_danger, bar.reason if bar else ""
                fields[who] = Field(key, key, dives, folded=folded, page="B377", tip=tip)
            elif word == _SAFE and who != site.struck:
                fields[who] = Field(key, key, settings.get(key, False), folded=True, page="B413")
        return fields

    def card() -> Choice | None:
        (now, problem), divers = located(), toggles(_DIVES)
        fields = (*divers.values(), *toggles(_SAFE).values())
        if not fields and not ask_who:
            return None
        in_doubt = [
            who
            for who, far in endangered(fight, burst, now).items()
            if who in divers and (divers[who].value or not _is_a_graze(fight, burst, now, who, far))
        ]
        near = bystander_fields(fight, settings, now.named, burst) if ask_who else ()
        return Choice(
            who=None,
            purpose="cover",
            title=f"{burst.name[:1].upper()}{burst.name[1:]}, {burst.damage}: who dives for cover?",
            page=burst.page,
            fields=(*near, *fields),
            notes=(problem,) if problem else tuple(who_is_caught(fight, burst, now)),
            options=(Option("ok", "Resolve"),),
            default="ok",
            automatic=not ask_who and all(fight.encounter.rolls_automatically(who) for who in in_doubt),
        )

    while await fight.choose(card, settings) and located()[1]:
        pass
    gone, site = [who for who, field in toggles(_SAFE).items() if field.value], located()[0]
    for who in gone:
        fight.log_public(fight[who], " is sheltered.", page="B413", tone="good")
    before, named = endangered(fight, burst, site), dict(site.named)
    if unhurt := [fight[who].name for who in caught(fight, burst, site) if who not in before]:
        fight.log_gm(f"It could not hurt {listing(unhurt, 'or')}.", burst.page)
    for who in [who for who, field in toggles(_DIVES).items() if field.value and who not in gone]:
        way = None if burst.explodes else _way_out(fight, burst, site, who)
        if await dive_for_cover(fight, who, None if way or burst.cone else site.centre):
            if way and (place := fight[who].place):
                await displace(fight, who, Place(way, place.facing), "retreat")
            if who in named:
                named[who] += burst.length + 1 if burst.cone else step(fight, who)
    after = caught(fight, burst, site.__replace__(named=tuple(named.items())))
    for who in before:
        if who not in after:
            fight.log_public(fight[who], " gets clear.", page="B377", tone="good")
    return {who: far for who, far in after.items() if who in before and who not in gone}
