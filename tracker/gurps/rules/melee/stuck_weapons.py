"""Picks and harpoons, which lodge in the wound (B405-406, B411), and weapons that hit a sticky creature."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.hooks import Phase
from tracker.engine.log_events import About
from tracker.engine.parameters import Who
from tracker.engine.questions import Option, Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import change_weapon, state_of, weapon_named
from tracker.gurps.core.attack.landing import HIT_LANDED, Landed
from tracker.gurps.core.capabilities import HELD_FAST, WEAPON_HELD_FAST, Wielding
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import choose_option, contest_of_st, roll_against
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.turn.sequence import TURN_BEGAN
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.ready import READY
from tracker.gurps.rules.positions.footprints import yards
from tracker.gurps.rules.positions.stages import STRIDE, Stride


class Stuck(Effect, frozen=True, tag="stuck"):
    """It hangs on the wielder."""

    weapon: str
    other: Id
    injury: int
    location: str
    tether: float = 0
    """A harpoon's, in yards."""
    for_good: bool = False
    abandoned: bool = False
    shown = Badge("{weapon} stuck", "warning", "In {other} (B405)", public=True)


def _in_hand(fight: Fight, who: Id) -> list[Stuck]:
    """The stuck weapons, or their tethers, that the fighter still holds."""
    fighter = fight[who]
    return [
        stuck
        for stuck in fighter.status.all(Stuck)
        if not stuck.abandoned
        and (weapon := weapon_named(fighter, stuck.weapon))
        and (stuck.tether or state_of(fighter, weapon).hand)
    ]


@HIT_LANDED.hook("imp")
async def _lodge(fight: Fight, landed: Landed) -> None:
    attack, harm = landed.strike.attack, landed.harm
    damage, weapon, ranged = attack.mode.damage, attack.weapon, attack.mode.ranged
    if damage.kind != "imp" or not harm.injury or weapon.limb or attack.who == attack.target:
        return
    is_harpoon = "harpoon" in f"{weapon.name} {' '.join(weapon.tags)}".lower()
    if is_harpoon if ranged else damage.strength == "sw":
        tether = (ranged.maximum or attack.position.distance or 1) if ranged else 0
        fight.add_effect(attack.who, Stuck(weapon.name, attack.target, harm.injury, harm.location.name, tether))
        fight.log_public(f"The {weapon.name} is stuck in ", fight[attack.target], ".", page="B405", tone="warning")


@HIT_LANDED.hook("sticky", phase=Phase.LATE)
async def _sticks(fight: Fight, landed: Landed) -> None:
    attack = landed.strike.attack
    is_loose = all(each.weapon != attack.weapon.name for each in fight[attack.who].status.all(Stuck))
    if attack.is_melee and not attack.weapon.limb and is_loose and fight.features(attack.target).has("sticky"):
        fight.add_effect(attack.who, Stuck(attack.weapon.name, attack.target, 0, landed.harm.location.name))
        fight.log_public(f"The {attack.weapon.name} sticks to ", fight[attack.target], ".", page="B405", tone="warning")


def _let_go(fight: Fight, who: Id, stuck: Stuck) -> None:
    place, weapon = fight[stuck.other].place, weapon_named(fight[who], stuck.weapon)
    fight.replace_effect(who, stuck, stuck.__replace__(abandoned=True))
    if weapon and not stuck.tether:
        lies = place.hex if place else None
        change_weapon(fight, who, weapon, lambda state: state.__replace__(hand="", dropped=True, lies=lies))
    fight.log_public(fight[who], f" loses the {stuck.weapon}, which stays in ", fight[stuck.other], ".", page="B405")


async def _comes_free(fight: Fight, who: Id, stuck: Stuck) -> None:
    fight.end_effect(who, stuck)
    fight.log_public(f"The {stuck.weapon} tears free of ", fight[stuck.other], ".", page="B406")
    if stuck.injury:
        await injure(fight, stuck.other, stuck.injury // 2, f"the {stuck.weapon} coming free", stuck.location)


async def _tug(fight: Fight, who: Id, stuck: Stuck) -> bool:
    if stuck.for_good:
        await fight.refuse(f"The {stuck.weapon} is stuck until the fight is over.", "B405")
    roll = await roll_against(fight, who, "free weapon", ["ST"], f"tugs at the {stuck.weapon}", "B405", reactive=False)
    if roll and roll.succeeded:
        await _comes_free(fight, who, stuck)
    elif roll:
        fight.replace_effect(who, stuck, stuck.__replace__(for_good=roll.critical))
        fight.log_public(
            f"The {stuck.weapon} stays stuck{', for good' * roll.critical}.", page="B405", event=About(who)
        )
    return bool(roll and roll.succeeded)


_is_any_held = while_anyone(_in_hand)


def _first_in_hand(fight: Fight, who: Id) -> Stuck:
    held = needed(_in_hand(fight, who), f"{fight[who].name} holds no weapon that is stuck.")
    return held[0]


@command("Free a stuck weapon", "{who} frees the weapon", turn_action=True, menu="Turn/Gear", offered=_is_any_held)
async def free_weapon(fight: Fight, who: Who) -> None:
    """A Ready and a ST roll. Coming out, it does half the injury that it did going in."""
    stuck = _first_in_hand(fight, who)
    if await take_maneuver(fight, who, "ready"):
        await _tug(fight, who, stuck)


@command("Leave a weapon stuck", "{who} leaves the weapon", menu="Combatant/Gear", offered=_is_any_held)
async def leave_weapon(fight: Fight, who: Who) -> None:
    """Let go of it, at no cost."""
    _let_go(fight, who, _first_in_hand(fight, who))


@TURN_BEGAN.hook(Stuck, phase=Phase.LAST)
async def _pull_or_leave(fight: Fight, who: Id) -> None:
    def in_the_way() -> Stuck | None:
        return next((each for each in _in_hand(fight, who) if not each.tether and not fight.turn(who).maneuver), None)

    if stuck := in_the_way():
        ways = Option("free", "Pull it free", "A Ready and a ST roll"), Option("leave", "Let go of it", "Free")
        title, left = (
            f"{fight[who].name}'s {stuck.weapon} is stuck in {fight[stuck.other].name}",
            ways[stuck.for_good :],
        )
        if key := await choose_option(fight, who, "stuck weapon", title, "B405", *left, only_if=in_the_way):
            await (free_weapon if key == "free" else leave_weapon).run(fight, who)


@READY.hook(Stuck, phase=Phase.EARLY)
async def _ready(fight: Fight, readying: tuple[Id, Weapon], usual: Usual[tuple[Id, Weapon], None]) -> None:
    """Whoever goes back for it must still get it out. The rest of a stack of harpoons is drawn as usual."""
    who, weapon = readying
    stuck = next((each for each in fight[who].status.all(Stuck) if each.weapon == weapon.name), None)
    state = state_of(fight[who], weapon)
    if stuck is None or not (state.hand or state.dropped) or (await _tug(fight, who, stuck) and not state.hand):
        await usual(readying)


@WEAPON_HELD_FAST.hook(Stuck)
def _cannot_use(fight: Fight, wielding: Wielding) -> Iterator[Refusal]:
    for stuck in _in_hand(fight, wielding.who):
        if stuck.weapon == wielding.weapon.name and not stuck.tether:
            yield Refusal(f"The {stuck.weapon} is stuck in {fight[stuck.other].name}.", "B405")


@HELD_FAST.hook(Stuck)
def _cannot_move(fight: Fight, who: Id) -> Iterator[Refusal]:
    for stuck in _in_hand(fight, who):
        if not stuck.tether:
            yield Refusal(f"{fight[who].name} must let go of the {stuck.weapon} to move.", "B405")


@STRIDE.hook(Stuck)
async def _pull_away(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    """A victim who moves off, or past the tether's length, has a Quick Contest of ST with the wielder."""
    victim, board = stride.who, fight.encounter.board
    for wielder in fight.encounter.present():
        for stuck in _in_hand(fight, wielder.id):
            if stuck.other != victim or not board or not wielder.place:
                continue
            before, after = (wielder.place.hex.distance(place.hex) for place in (stride.start, stride.end))
            if after > before and yards(board, after) > stuck.tether and not await _gets_away(fight, wielder.id, stuck):
                return False
    return await usual(stride)


async def _gets_away(fight: Fight, who: Id, stuck: Stuck) -> bool:
    """Whether the victim gets away."""
    victim = stuck.other
    contest = await contest_of_st(fight, "pull away", "B406", victim, who)
    if contest and contest.victory < 0:
        fight.log_public(f"The {stuck.weapon} holds ", fight[victim], " fast.", page="B406")
        return False
    if contest and contest.victory == 0:
        await _comes_free(fight, who, stuck)
    else:
        _let_go(fight, who, stuck)
    return True


@TURN_OFFERS.hook(Stuck)
def _button(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if not _in_hand(fight, who):
        return bar
    ways = (Offer("Pull it free", free_weapon(who), free_weapon.summary), Offer("Let go of it", leave_weapon(who)))
    return [Offer("Stuck", None, "A weapon is stuck in a foe (B405)", more=ways), *bar]
