"""Suppression fire (B409-410)."""

import math
from functools import partial

from tracker.board.hexes import Hex
from tracker.board.sight import in_sight
from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.stages import Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import is_ready, mode_name, shots_left
from tracker.gurps.core.attack.landing import LAND, LandPhase
from tracker.gurps.core.attack.plan import ATTACK_TARGET, RANDOM, Attack, Strike, plan_attack
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.capabilities import can_act, can_focus, why_not_use
from tracker.gurps.core.exchange.sequence import ROLLED, ModeName, RolledPhase, fire
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.offering import while_anyone, while_anyone_has
from tracker.gurps.core.turn.maneuvers import MANEUVERS, Declared, Maneuver, take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import CAPS, ModifierId
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.maneuvers.gun_supports import rests_on
from tracker.gurps.rules.positions.footprints import yards_per_hex
from tracker.gurps.rules.positions.reach import ready_attacks
from tracker.gurps.rules.positions.stages import HEX_ENTERED, Stride
from tracker.gurps.rules.ranged.automatics import LEAST_RATE, automatic_weapon, has_automatic

SUPPRESSION = Maneuver(
    "all-out attack",
    "suppression",
    "All-Out Attack (Suppression Fire)",
    "B409",
    "none",
    "Fire on all who enter a zone until the next turn. No defense.",
    full_turn=True,
)


class Suppression(Effect, frozen=True, tag="suppression"):
    mode: str
    shots: int
    """Into each zone."""
    unspent: int
    """Those that have not yet hit anyone."""
    zones: tuple[Hex, ...] = ()
    """Their centres; none without a map."""
    yards: int = 0
    """The range, without a map."""
    attacked: tuple[Id, ...] = ()

    def badge(self, encounter: AnyEncounter) -> Badge:
        where = " at " + " and ".join(map(str, self.zones)) if self.zones else ""
        return Badge("Suppressing", "warning", f"{self.shots} shots{where} (B409)", public=True)


def is_in_swath(origin: Hex, centre: Hex, hex: Hex, scale: float) -> bool:
    """Within a yard of the line from the gun to the zone's centre, and not behind the gun."""
    (x, y), (end_x, end_y), (at_x, at_y) = origin.centre, centre.centre, hex.centre
    dx, dy = end_x - x, end_y - y
    along = min(1, ((at_x - x) * dx + (at_y - y) * dy) / (dx * dx + dy * dy or 1))
    return along > 0 and math.dist((x + along * dx, y + along * dy), (at_x, at_y)) * scale <= 1.001


def zones_between(first: Hex, last: Hex) -> tuple[Hex, ...]:
    """Side by side, each two yards across."""
    steps = -(-first.distance(last) // 2)
    (x, y), (end_x, end_y) = first.centre, last.centre
    shares = (index / (steps or 1) for index in range(steps + 1))
    return tuple(Hex.containing((x + share * (end_x - x), y + share * (end_y - y))) for share in shares)


@command(
    "Suppression fire",
    "{who} suppresses [at {zone}] [to {last_zone}] [with {weapon}] [shots {shots}] [range {yards}]",
    turn_action=True,
    menu="Turn",
    offered=while_anyone(lambda fight, who: not fight[who].place and has_automatic(fight, who)),
)
async def suppress(
    fight: Fight,
    who: Who,
    zone: Hex | None = None,
    last_zone: Hex | None = None,
    weapon: ModeName = "",
    shots: Count = 0,
    yards: Count = 0,
) -> None:
    """Hose down a hex, or a row of zones up to a last hex. Without a map, give the range in yards."""
    from tracker.gurps.rules.ranged.ammunition import spend_shots

    gun, mode, ranged, most = automatic_weapon(fight, who, weapon)
    board, place, shots = fight.encounter.board, fight[who].place, shots or most
    zones = zones_between(zone, last_zone or zone) if board and place and zone else ()
    if place and not zones:
        raise BadInput("Name the hex to suppress, by column and row, as in 4,7.")
    if shots > most:
        raise BadInput(f"The {gun.name} can fire {most} shots, not {shots}.")
    if len(zones) > 1 and shots // len(zones) < LEAST_RATE:
        raise BadInput(f"{len(zones)} zones take {LEAST_RATE * len(zones)} shots, not {shots}.")
    if not is_ready(fight[who], gun) or shots_left(fight[who], gun, mode) == 0:
        await fight.refuse(f"{fight[who].name}'s {gun.name} is not ready and loaded.", "B409")
    farthest = max(place.hex.distance(each) for each in zones) * yards_per_hex(board) if board and place else yards
    if 0 < ranged.maximum < farthest:
        await fight.refuse(f"{farthest:g} yards is past the {gun.name}'s maximum range.", "B372")
    if not await take_maneuver(fight, who, SUPPRESSION.key):
        return
    until = fight.until_next_turn(who)
    if aim := fight[who].status.one(Aim):
        fight.set_effect(who, aim.__replace__(until=until))
    spend_shots(fight, who, gun, mode, shots)
    each, unspent = shots // max(1, len(zones)), shots * ranged.projectiles
    fight.set_effect(who, Suppression(mode_name(gun, mode), each, unspent, zones, yards, until=until))
    fight.log_public(fight[who], f" lays down suppression fire: {shots} shots.", page="B409")
    for other in [other.id for other in fight.encounter.present() if _is_exposed(fight, who, other.id)]:
        await _open_fire(fight, who, other)


def _is_exposed(fight: Fight, shooter: Id, who: Id) -> bool:
    suppression, board = fight[shooter].status.one(Suppression), fight.encounter.board
    here, there = fight[shooter].place, fight[who].place
    if not (suppression and board and here and there) or who == shooter:
        return False
    is_under_fire = any(is_in_swath(here.hex, zone, there.hex, yards_per_hex(board)) for zone in suppression.zones)
    return is_under_fire and in_sight(board, here.hex, there.hex)


@HEX_ENTERED.hook(Suppression)
async def _fire_on_entering(fight: Fight, stride: Stride) -> None:
    """A fighter who has just entered a hex is attacked by all who suppress it."""
    who = stride.who
    for shooter in _suppressors(fight):
        if _is_exposed(fight, shooter, who):
            await _open_fire(fight, shooter, who)


async def _open_fire(fight: Fight, shooter: Id, who: Id) -> None:
    """Once for each victim, while the gun is firing and there are shots that have hit nobody."""
    suppression = fight[shooter].status.one(Suppression)
    if suppression is None or who in suppression.attacked or suppression.unspent <= 0:
        return
    armed = ready_attacks(fight, shooter).get(suppression.mode)
    if not armed or not can_act(fight, shooter):
        return
    fight.set_effect(shooter, suppression.__replace__(attacked=(*suppression.attacked, who)))
    options: Settings = {**standoff(fight, shooter, who), "fired": suppression.shots, "suppression": True}
    if suppression.yards:
        options["range"] = suppression.yards
    planned = partial(plan_attack, fight, shooter, who, armed.weapon, armed.mode, RANDOM, options)
    await fire(fight, planned, [fight[who], " is caught in ", fight[shooter], "'s suppression fire"], "B410")


@BODY_CHANGED.hook(Suppression)
async def _keep_firing(fight: Fight, who: Id) -> None:
    if suppression := fight[who].status.one(Suppression):
        armed = ready_attacks(fight, who).get(suppression.mode)
        if not armed or why_not_use(fight, who, armed.weapon, armed.mode) or not can_focus(fight, who):
            fight.end_effect(who, Suppression)
            fight.log_public(fight[who], "'s suppression fire stops.", page="B410")


def _suppressors(fight: Fight) -> list[Id]:
    return [each.id for each in fight.encounter.present() if each.status.one(Suppression)]


@command(
    "Enter suppression fire",
    "{who} enters|enter the fire [of {shooter}]",
    menu="Combatant/Defense",
    offered=while_anyone_has(Suppression),
)
async def enter_fire(fight: Fight, who: Many, shooter: Who | None = None) -> None:
    """Without a map, say who is in a suppressed zone."""
    shooters = [each for each in _suppressors(fight) if shooter in (None, each)]
    if not shooters:
        raise BadInput(f"{'Nobody is' if shooter is None else fight[shooter].name + ' is not'} suppressing anything.")
    for each in shooters:
        for victim in who:
            if victim != each:
                await _open_fire(fight, each, victim)


@ATTACK_TARGET.hook("suppression", phase=Phase.LATE)
def _suppression_cap(fight: Fight, attack: Attack, tally: Tally) -> Tally:
    """Visibility does not matter, and skill is at most 6, or 8 from a mount, plus the rapid-fire bonus."""
    from tracker.gurps.rules.ranged.rapid_fire import projectiles, rapid_fire_bonus

    if "suppression" not in attack.options:
        return tally
    tally = tally.without(ModifierId.POOR_VISIBILITY, *CAPS)
    cap = (8 if rests_on(fight, attack, "mounted") else 6) + rapid_fire_bonus(projectiles(fight, attack))
    return tally.becoming(min(tally.total, cap), f"Suppression fire: at most {cap}", "B410")


@ROLLED.hook("suppression", phase=RolledPhase.AMMUNITION)
async def _no_more_than_are_left(fight: Fight, strike: Strike) -> Strike:
    suppression = "suppression" in strike.attack.options and fight[strike.attack.who].status.one(Suppression)
    return strike.__replace__(hits=min(strike.hits, suppression.unspent)) if suppression else strike


@LAND.hook("suppression", phase=LandPhase.AMMUNITION)
async def _use_up(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    who = strike.attack.who
    if suppression := "suppression" in strike.attack.options and fight[who].status.one(Suppression):
        fight.set_effect(who, suppression.__replace__(unspent=suppression.unspent - strike.hits))
    await usual(strike)


@MANEUVERS.hook()
def _only_with_an_automatic(fight: Fight, _: None, rows: list[Maneuver]) -> list[Maneuver]:
    return rows if has_automatic(fight, fight.encounter.active) else [row for row in rows if row is not SUPPRESSION]


@MANEUVER_OFFER.hook()
def _button(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    return offer.__replace__(command=suppress(declared.who)) if declared.maneuver is SUPPRESSION else offer


RULES = (SUPPRESSION,)
