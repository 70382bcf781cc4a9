"""Covering hexes with a ranged weapon, and shooting whoever shows up in them (B390)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from tracker.board.areas import beam
from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.rings import disc
from tracker.board.sight import exposure
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.map_places import Hexes
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Who
from tracker.engine.placement import board_holding, has_map
from tracker.engine.questions import Option
from tracker.engine.views import Badge, Marking, Offer
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.capabilities import can_act, can_focus
from tracker.gurps.core.defense.options import Defense
from tracker.gurps.core.defense.sequence import DEFENSE_MADE
from tracker.gurps.core.display import MARKINGS, OFFERS
from tracker.gurps.core.exchange.sequence import make_attack
from tracker.gurps.core.fight import BODY_CHANGED, MAP, Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import best_target, success_roll
from tracker.gurps.core.turn.maneuvers import Declared, maneuver_named, set_maneuver, take_maneuver
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.movement.allowance import count
from tracker.gurps.rules.movement.moving import carry_out
from tracker.gurps.rules.movement.planner import Planner
from tracker.gurps.rules.positions.facing import sees
from tracker.gurps.rules.positions.footprints import standing_on
from tracker.gurps.rules.positions.reach import ready_attacks
from tracker.gurps.rules.positions.stages import HEX_ENTERED, Stride
from tracker.gurps.rules.senses.darkness import TOTAL, as_seen_by, darkness_around, darkness_at
from tracker.gurps.rules.senses.other_senses import does_without_sight, is_invisible_to


class Watch(Effect, frozen=True, tag="watch"):
    hexes: tuple[Hex, ...]
    weapon: str
    """The name of the mode."""
    turn: int
    is_line: bool = False
    careful: bool = False
    """The watcher checks each target before firing."""
    seconds: int = 1
    passed: tuple[int, ...] = ()
    """Those who have been let by this turn."""
    firing: bool = False
    shown = Badge("Wait: {area}", "good", "Opportunity fire (B390)", id="wait")

    @property
    def penalty(self) -> int:
        return -2 if self.is_line else -sum(len(self.hexes) > most for most in (1, 2, 4, 6, 10))

    @property
    def is_aimed(self) -> bool:
        """Only a single hex can be aimed at while waiting."""
        return len(self.hexes) == 1 and not self.is_line and self.seconds > 0

    @property
    def area(self) -> str:
        return "a line" if self.is_line else "1 hex" if len(self.hexes) == 1 else f"{len(self.hexes)} hexes"


def _ranged_mode(fight: Fight, who: Id) -> str | None:
    return next((name for name, armed in ready_attacks(fight, who).items() if armed.mode.ranged), None)


def _can_cover(fight: Fight) -> bool:
    who = fight.encounter.active
    return has_map(fight) and (who is None or _ranged_mode(fight, who) is not None)


@command(
    "Opportunity fire",
    "{who} covers|watches {hexes} [check {check_targets}]",
    turn_action=True,
    menu="Turn",
    offered=_can_cover,
)
async def cover_hexes(fight: Fight, who: Who, hexes: Hexes, check_targets: bool = False) -> None:
    """Wait, and shoot the first to enter these hexes. Checking for friends costs −2."""
    await _watch(fight, who, hexes, False, check_targets)


@command(
    "Opportunity fire on a line",
    "{who} covers|watches the line to|toward {hex} [check {check_targets}]",
    turn_action=True,
    menu="Turn",
    offered=_can_cover,
)
async def cover_line(fight: Fight, who: Who, hex: Hex, check_targets: bool = False) -> None:
    """Wait, and shoot the first to cross the straight line through a hex."""
    board, here = board_holding(fight, hex), standing_on(fight, who)[1].hex
    await _watch(fight, who, tuple(beam(board, here, hex, board.columns + board.rows)), True, check_targets)


async def _watch(fight: Fight, who: Id, hexes: tuple[Hex, ...], is_line: bool, careful: bool) -> None:
    """The watcher turns to face the area, if that is needed."""
    name, place, weapon = fight[who].name, standing_on(fight, who)[1], _ranged_mode(fight, who)
    if weapon is None:
        raise BadInput(f"{name} has no ranged weapon ready.")
    if not hexes:
        raise BadInput(f"{name} can see nothing along that line.")
    if not await take_maneuver(fight, who, "wait"):
        return
    square = place.hex.direction_to(hexes[len(hexes) // 2])
    facings = (place.facing, square, *range(6))
    facing = next((way for way in facings if all(sees(fight, who, Place(place.hex, way), hex) for hex in hexes)), None)
    if facing is None:
        await fight.refuse(f"Those hexes do not all fit in {name}'s arc of vision.", "B390")
    elif plan := Planner(fight, who).plan((), facing):
        await carry_out(fight, who, plan._replace(refusals=()))
    before, turn = fight[who].status.one(Watch), fight.turn(who).number
    seconds = before.seconds + 1 if before and (before.hexes, before.weapon) == (hexes, weapon) else 1
    watch = Watch(hexes, weapon, turn, is_line, careful, seconds, until=fight.through_next_turn(who))
    fight.set_effect(who, watch)
    fight.log_public(fight[who], f" waits with the {weapon} ready.", page="B366")
    area = f"hex {hexes[0]}" if watch.is_aimed else watch.area
    aimed = f", aimed for {count(seconds, 'second')}" if watch.is_aimed else ""
    fight.log_gm(f"{name} covers {area}{aimed}.", "B390")


def _live_watch(fight: Fight, who: Id) -> Watch | None:
    watch, turn = fight[who].status.one(Watch), fight.turn(who)
    if watch is None or watch.turn != turn.number or turn.maneuver != "wait" or not can_act(fight, who):
        return None
    return watch


@BODY_CHANGED.hook(Watch)
async def _keep_watching(fight: Fight, who: Id) -> None:
    watch = fight[who].status.one(Watch)
    if watch and not watch.firing and not (watch.weapon in ready_attacks(fight, who) and can_focus(fight, who)):
        fight.end_effect(who, Watch)
        fight.log_public(fight[who], "'s Wait is lost.", page="B390")


async def spring_watches(fight: Fight, target: Id) -> None:
    """Everyone who covers the hex fires, even if the first shot fells the target: the shots are simultaneous."""
    board, place = fight.encounter.board, fight[target].place
    if board is None or place is None or not fight.has_owner(Watch):
        return
    watchers = [
        other.id
        for other in fight.encounter.present()
        if other.id != target
        and other.place
        and (watch := _live_watch(fight, other.id))
        and place.hex in watch.hexes
        and target not in watch.passed
        and exposure(board, other.place.hex, place.hex) != "none"
        and _can_make_out(fight, other.id, target, place.hex)
    ]
    for who in watchers:
        watch = fight[who].status.one(Watch)
        if watch and watch.careful and not await _takes_for_a_foe(fight, who, target):
            fight.set_effect(who, watch.__replace__(passed=(*watch.passed, target)))
            fight.log_public(fight[who], " holds fire.", page="B390", tone="detail")
        elif watch:
            await _fire(fight, who, target, watch)


def _can_make_out(fight: Fight, who: Id, target: Id, hex: Hex) -> bool:
    is_lit = as_seen_by(fight, who, darkness_at(fight, hex), target) < TOTAL
    return (is_lit and not is_invisible_to(fight, target, who)) or does_without_sight(fight, who, target)


async def _takes_for_a_foe(fight: Fight, who: Id, target: Id) -> bool:
    """A secret Vision roll tells friend from foe. What a failure sees is for the GM to say."""
    is_foe = fight[who].side != fight[target].side
    darkness = as_seen_by(fight, who, darkness_around(fight, target), target)
    vision = partial(best_target, fight, who, "vision", ["Per"], [Modifier("Darkness", -darkness, "B358")])
    roll = await success_roll(
        fight, who, "vision", vision, f"{fight[who].name} looks before firing", "B390", secret=True
    )
    if roll is None or roll.succeeded:
        return is_foe
    title, mistake = f"What does {fight[who].name} take {fight[target].name} for?", "friend" if is_foe else "foe"
    options = Option("foe", "A foe: fire"), Option("friend", "A friend: hold fire")
    return await choose_option(fight, None, "friend or foe", title, "B390", *options, default=mistake) == "foe"


async def _fire(fight: Fight, who: Id, target: Id, watch: Watch) -> None:
    fight.log_public(fight[who], " takes opportunity fire at ", fight[target], ".", page="B390", tone="warning")
    fight.set_effect(who, watch.__replace__(firing=True))
    fight.end_effect(who, Aim)
    armed = modes_of(fight, who).get(watch.weapon)
    if armed and watch.is_aimed:
        fight.set_effect(who, Aim(target, armed[0].name, watch.seconds, until=fight.until_next_turn(who)))
    set_maneuver(fight, who, maneuver_named(fight, "attack"))
    fight.set_turn_flag(who, "reacting")
    # A shot that the rules refuse is lost, but the move that drew it goes on.
    with suppress(Cancelled):
        await make_attack(fight, who, target, {"weapon": watch.weapon, "step": False})
    fight.clear_turn_flag(who, "reacting")
    fight.end_effect(who, Watch)
    await fight.checkpoint(if_rolled=True)


@HEX_ENTERED.hook(Watch)
async def _hex_entered(fight: Fight, stride: Stride) -> None:
    await spring_watches(fight, stride.who)


@ATTACK_MODIFIERS.hook(Watch)
def _penalties(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    watch = fight[attack.who].status.one(Watch)
    if watch and watch.firing:
        yield Modifier(f"Covering {watch.area}", watch.penalty, "B390")
        yield Modifier("Checking the target", -2 * watch.careful, "B390")


@DEFENSE_MADE.hook(Watch)
async def _defense_spoils_aim(fight: Fight, defense: Defense) -> None:
    """A Wait outlasts a defense (B366), but an aim does not (B364)."""
    if (watch := _live_watch(fight, defense.who)) and watch.is_aimed:
        fight.set_effect(defense.who, watch.__replace__(seconds=0))
        fight.log_public(fight[defense.who], " loses the aim, and still waits.", page="B364", tone="detail")


@TURN_ENDED.hook(Watch)
async def _end_unless_renewed(fight: Fight, who: Id) -> None:
    if not _live_watch(fight, who):
        fight.end_effect(who, Watch)


@MARKINGS.hook(Watch)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    for fighter in fight.encounter.present():
        if watch := _live_watch(fight, fighter.id):
            yield Marking("hexes", watch.hexes, f"{fighter.name} covers", "warning")


@MANEUVER_OFFER.hook(MAP)
def _under_wait(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    who = declared.who
    if declared.maneuver.name != "wait" or not (fight[who].place and _ranged_mode(fight, who)):
        return offer
    ways = (("Cover a doorway or other hexes…", cover_hexes), ("Cover a line…", cover_line))
    covering = (Offer(label, each.partly(who=who), each.summary) for label, each in ways)
    return offer.__replace__(more=(*covering, *offer.more))


@OFFERS.hook(MAP)
def _offers(fight: Fight, subject: Id) -> Iterator[Offer]:
    who, board, place = fight.encounter.active, fight.encounter.board, fight[subject].place
    if who is None or board is None or place is None or not fight[who].place or not _ranged_mode(fight, who):
        return
    if who == subject:
        if before := fight[who].status.one(Watch):
            again = cover_hexes(who, before.hexes, before.careful)
            if before.is_line:
                again = cover_line(who, before.hexes[-1], before.careful)
            yield Offer("Keep up opportunity fire", again)
        return
    around = tuple(hex for hex in disc(place.hex, 1) if board.holds(hex) and not board.terrain(hex).solid)
    ways = (
        Offer("That hex, aiming", cover_hexes(who, (place.hex,))),
        Offer("That hex and those around it", cover_hexes(who, around)),
        Offer("The line to it", cover_line(who, place.hex)),
    )
    yield Offer(f"{fight[who].name} covers {fight[subject].name}'s hex", tip="Opportunity fire (B390)", more=ways)
