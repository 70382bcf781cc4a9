"""High-speed movement: a velocity that carries from turn to turn (B394-395)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge, Offer
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.attack.ranged import speed_range_penalty, target_speed
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, Defense
from tracker.gurps.core.defense.retreat import RETREAT_REFUSALS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.switches import WIDE_TURNS
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, maneuver_of
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.status import basic_move_of
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.mounts_and_flight.flight import DIVE_BONUS, is_diving, is_flying
from tracker.gurps.rules.movement.allowance import hex_size, trail_of
from tracker.gurps.rules.movement.elements import air_move, speed_multiple
from tracker.gurps.rules.positions.levels import bearer
from tracker.gurps.rules.positions.stages import BUDGET, FREE_TURN, Going


class Velocity(Effect, frozen=True, tag="velocity"):
    speed: int
    first_turn: int = 0
    """The number of the first turn that is spent at high speed."""
    wanted: int | None = None
    """The velocity asked for at the end of this turn."""
    heading: int | None = None
    straight: float = 1000
    """Yards since the last change of heading."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        then = "" if self.wanted is None else f" → {self.wanted}"
        return Badge(f"Velocity {self.speed}{then}", tip="Must move this far, and cannot retreat (B394)", public=True)


def velocity_now(fight: Fight, who: Id) -> Velocity | None:
    """None until the first turn at high speed begins."""
    velocity = fight[who].status.one(Velocity)
    return velocity if velocity and fight.turn(who).number >= velocity.first_turn else None


def speed_of(fight: Fight, who: Id) -> int:
    """The high speed of a fighter or their mount, or 0."""
    velocity = fight[bearer(fight, who)].status.one(Velocity)
    return velocity.speed if velocity else 0


def pace(fight: Fight, who: Id) -> int:
    """Basic Move, on the ground or in the air: the measure of acceleration, braking and turning."""
    return max(1, (is_flying(fight, who) and air_move(fight, who)) or basic_move_of(fight[who]))


def turning_radius(fight: Fight, who: Id) -> int:
    speed = speed_of(fight, who)
    return speed**2 // 10 if fight.is_on(WIDE_TURNS.id) else speed // pace(fight, who)


def fastest_next(fight: Fight, who: Id) -> int:
    """A dive adds 10 to acceleration, and doubles top speed (B398)."""
    move, enhanced = vitals.move(fight, who).total, speed_multiple(fight, who)
    top = int(move * enhanced) if enhanced > 1 else move + max(1, move // 5)
    now, dives = velocity_now(fight, who), is_diving(fight, who, fight.turn(who).maneuver)
    return min(top * (1 + dives), (now.speed if now else move) + pace(fight, who) + DIVE_BONUS * dives)


def _why_no_high_speed(fight: Fight, who: Id) -> str:
    trail, turn = trail_of(fight, who), fight.turn(who)
    is_flat_out = turn.moved + hex_size(fight, who) > vitals.move(fight, who).total and trail.hexes
    if is_diving(fight, who, turn.maneuver):
        return ""
    if not is_flat_out or maneuver_of(fight, who).movement != "full" or fight[who].status.posture != "standing":
        return "High speed begins after a turn's full Move, standing, on a Move or a Move and Attack."
    ways = {start.direction_to(end) for start, end in zip(trail.path, trail.path[1:], strict=False)}
    return "High speed begins after a run with at most one turn of 60°." if not trail.forward or len(ways) > 2 else ""


@command("Speed up", "{who} speeds up [to {velocity}]", turn_action=True, menu="Turn/Movement")
async def speed_up(fight: Fight, who: Who, velocity: Count | None = None) -> None:
    """Go to high speed, or faster, at the end of this turn: by as much as is allowed, unless told."""
    who = bearer(fight, who)
    if not velocity_now(fight, who) and (reason := _why_no_high_speed(fight, who)):
        await fight.refuse(reason, "B394")
    if velocity is not None and velocity > fastest_next(fight, who):
        await fight.refuse(f"{fight[who].name} can reach a velocity of only {fastest_next(fight, who)}.", "B395")
    _want_speed(fight, who, max(fastest_next(fight, who), speed_of(fight, who)) if velocity is None else velocity)


@command(
    "Slow down",
    "{who} slows down [to {velocity}]",
    turn_action=True,
    menu="Turn/Movement",
    offered=while_anyone_has(Velocity),
)
async def slow_down(fight: Fight, who: Who, velocity: Count | None = None) -> None:
    """Brake at the end of this turn: by Basic Move, or by up to twice that on a DX+3 roll."""
    who = bearer(fight, who)
    now, safe = speed_of(fight, who), pace(fight, who)
    velocity = max(0, now - safe) if velocity is None else min(velocity, now)
    if now - velocity > 2 * safe:
        await fight.refuse(f"Braking by more than {2 * safe} means losing control.", "B395")
    _want_speed(fight, who, velocity)


def _want_speed(fight: Fight, who: Id, speed: int) -> None:
    if now := velocity_now(fight, who):
        fight.set_effect(who, now.__replace__(wanted=speed))
        fight.log_gm(f"{fight[who].name} means to end the turn at velocity {speed}.", "B395")
    else:
        set_speed(fight, who, speed, Velocity(speed, fight.turn(who).number + 1))


def set_speed(fight: Fight, who: Id, speed: int, velocity: Velocity) -> None:
    """At Move or less, ordinary movement takes over."""
    if speed > vitals.move(fight, who).total:
        fight.set_effect(who, velocity.__replace__(speed=speed, wanted=None))
        fight.log_public(fight[who], f"'s velocity is now {speed}.", page="B395")
    else:
        fight.end_effect(who, Velocity)
        fight.log_public(fight[who], f" is at velocity {speed}, which is not high speed.", page="B395")


@command("Set velocity", "velocity of {who} {velocity}", menu="Combatant/Token")
async def set_velocity(fight: Fight, who: Who, velocity: Count) -> None:
    """Give a fighter a velocity in yards a second, with no run-up. 0 stops them."""
    who = bearer(fight, who)
    is_yet_to_move = fight.encounter.active == who and not fight.turn(who).moved and not fight.turn(who).acted
    set_speed(fight, who, velocity, Velocity(velocity, fight.turn(who).number + (not is_yet_to_move)))


@BUDGET.hook(Velocity, phase=Phase.LATE)
def _points(fight: Fight, going: Going, points: Tally) -> Tally:
    now = velocity_now(fight, going.who)
    return Tally.of(Modifier("Velocity", now.speed, "B395")) if now and going.maneuver.movement == "full" else points


@FREE_TURN.hook(Velocity)
def _one_hex_side(fight: Fight, who: Id, sides: int) -> int:
    return min(sides, 1) if velocity_now(fight, who) else sides


@MANEUVER_REFUSALS.hook(Velocity)
def _must_move(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    if declared.maneuver.movement != "full" and velocity_now(fight, declared.who):
        yield Refusal("At high speed, anything but a Move or a Move and Attack means losing control.", "B395")


@RETREAT_REFUSALS.hook(Velocity)
def _no_retreat(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if speed_of(fight, strike.attack.target):
        yield Refusal("Nobody can retreat at high speed.", "B395")


@DEFENSE_REFUSALS.hook(Velocity)
def _no_dive(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if defense.options.get("drop") and speed_of(fight, defense.who):
        yield Refusal("Nobody can drop or dive for cover at high speed.", "B395")


@ATTACK_MODIFIERS.hook(Velocity)
def _speed_counts(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """The faster one's velocity is added to the range, unless the card gives a speed."""
    if attack.is_melee or "speed" in attack.options:
        return
    speed = max(speed_of(fight, attack.who), speed_of(fight, attack.target))
    if speed and speed > (counted := target_speed(fight, attack)):
        distance = attack.position.distance or 0
        penalty = speed_range_penalty(distance + speed) - speed_range_penalty(distance + counted)
        yield Modifier(f"Velocity {speed}", penalty, "B395")


@TURN_OFFERS.hook((Velocity, "enhanced move"))
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    now = velocity_now(fight, who)
    if now is None:
        if speed_multiple(fight, who) == 1 or fight[who].status.one(Velocity) or _why_no_high_speed(fight, who):
            return bar
        return [*bar, Offer("High speed", speed_up(who), f"Go on at velocity {fastest_next(fight, who)} (B394)")]
    safe, most = pace(fight, who), fastest_next(fight, who)
    more = [Offer(f"Speed up to {most}", speed_up(who, most))] if most > now.speed else []
    more.append(Offer(f"Hold at {now.speed}", slow_down(who, now.speed)))
    more.append(Offer(f"Slow down to {max(0, now.speed - safe)}", slow_down(who)))
    if now.speed > safe:
        least = max(0, now.speed - 2 * safe)
        more.append(Offer(f"Brake hard to {least}", slow_down(who, least), "Takes a DX+3 roll (B395)"))
    return [*bar, Offer("Speed", tip=f"Turning radius {turning_radius(fight, who)} yd (B395)", more=tuple(more))]
