"""Out of cover, a shot, and back in (B390)."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.sight import exposure
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.views import Offer
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, Defense
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.exchange.sequence import make_attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.rules.maneuvers.aim import lose_aim
from tracker.gurps.rules.movement.allowance import trail_of
from tracker.gurps.rules.movement.opportunity_fire import spring_watches
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import nearest_hex, others_in, standing_on
from tracker.gurps.rules.positions.reach import ready_attacks
from tracker.gurps.rules.positions.stages import MOVE_REFUSALS


def _is_too_slow(mode: Mode) -> bool:
    """Bows and slings are, and crossbows are not."""
    return mode.ranged is None or (mode.ranged.propulsion == "muscle" and "crossbow" not in mode.skill.lower())


def _weapon(fight: Fight, who: Id) -> str | None:
    ranged = {name: armed.mode for name, armed in ready_attacks(fight, who).items() if armed.mode.ranged}
    return min(ranged, key=lambda name: _is_too_slow(ranged[name]), default=None)


def _vantage(fight: Fight, who: Id, target: Id) -> Hex | None:
    """One's own hex if the target shows from it, or else the free neighbour that shows most of it."""
    board, place = standing_on(fight, who)
    aim = nearest_hex(fight, target, place.hex)
    hexes = [place.hex, *(near for _, near in board.exits(place.hex) if not others_in(fight, who, near))]
    return next((hex for shows in ("full", "partial") for hex in hexes if exposure(board, hex, aim) == shows), None)


@command("Pop-up attack", "{who} pops up at {target} [from {hex}]", turn_action=True, menu="Turn")
async def pop_up(fight: Fight, who: Who, target: Foe, hex: Hex | None = None) -> None:
    """Come out of cover by at most one hex, shoot at −2 with no Aim, and go back."""
    name, weapon, home = fight[who].name, _weapon(fight, who), fight[who].place
    if weapon is None or target == who:
        raise BadInput(f"{name} needs {'someone else to shoot at' if weapon else 'a ready ranged weapon'}.")
    out = await _way_out(fight, who, target, hex) if home and fight[target].place else None
    if not await take_maneuver(fight, who, "attack"):
        return
    lose_aim(fight, who)
    fight.log_public(fight[who], " pops up", *((" at ", out.hex) if out else ()), ".", page="B390")
    fight.update_turn(who, lambda turn: turn.__replace__(marks=(*turn.marks, "popped up", "stepped")))
    was_down = fight[who].status.posture in LYING
    if out and home:
        await displace(fight, who, out, "move")
        if out.hex == home.hex:
            await spring_watches(fight, who)

    def can_go_on() -> bool:
        return can_act(fight, who) and (was_down or fight[who].status.posture not in LYING)

    if can_go_on():
        await make_attack(fight, who, target, {"weapon": weapon})
    fight.clear_turn_flag(who, "popped up")
    if can_go_on() and fight[who].place == out:
        fight.log_public(fight[who], " ducks back.", page="B390", tone="detail")
        if out and home:
            await displace(fight, who, Place(home.hex, out.facing), "move")


async def _way_out(fight: Fight, who: Id, target: Id, hex: Hex | None) -> Place:
    board, home = standing_on(fight, who)
    name, hex = fight[who].name, hex or _vantage(fight, who, target)
    if hex is None:
        raise BadInput(f"{name} cannot see {fight[target].name} from any hex within one step.")
    if hex != home.hex:
        if not board.can_step(home.hex, hex):
            raise BadInput(f"A pop-up attack moves one hex at most, and {name} cannot step to {hex}.")
        for refusal in MOVE_REFUSALS(fight, who):
            await fight.refuse(*refusal)
    if fight.encounter.active == who and trail_of(fight, who).hexes:
        await fight.refuse(f"{name} has already moved this turn.", "B390")
    aim = nearest_hex(fight, target, hex)
    return Place(hex, home.facing if aim == hex else hex.direction_to(aim))


@ATTACK_MODIFIERS.hook("popped up")
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if "popped up" in fight.turn(attack.who).marks:
        yield Modifier("Pop-up attack", -2, "B390", ModifierId.POP_UP)


@ATTACK_REFUSALS.hook("popped up")
def _wrong_weapon(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if "popped up" in fight.turn(attack.who).marks and _is_too_slow(attack.mode):
        yield Refusal("A pop-up attack takes a gun, a crossbow or a thrown weapon.", "B390")


@DEFENSE_REFUSALS.hook("popped up")
def _dodge_only(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if defense.kind != "dodge" and "popped up" in fight.turn(defense.who).marks:
        yield Refusal("Someone caught popping up can only dodge.", "B390")


@OFFERS.hook()
def _offers(fight: Fight, subject: Id) -> Iterator[Offer]:
    who = fight.encounter.active
    if who is not None and who != subject and _weapon(fight, who):
        yield Offer(f"{fight[who].name} pops up at {fight[subject].name}", pop_up(who, subject), pop_up.summary)
