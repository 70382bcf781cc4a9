"""A person's plan for part of a turn: get ready, go somewhere, and do one thing there."""

from collections.abc import Awaitable
from typing import Literal

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.attempts import if_allowed
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Who
from tracker.engine.questions import Value
from tracker.engine.roster import flee
from tracker.scifi20.core.actions import ACTED, action
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.activities.handling import draw, pick_up, reload
from tracker.scifi20.rules.activities.recovery import stabilize
from tracker.scifi20.rules.attacks.attack import make_attack
from tracker.scifi20.rules.attacks.card import draw_up, refusals
from tracker.scifi20.rules.movement.charge import charge_up
from tracker.scifi20.rules.movement.moving import ground_for, travel
from tracker.scifi20.rules.movement.paces import Pace, along
from tracker.scifi20.rules.movement.postures import change_posture
from tracker.scifi20.rules.people.footprints import position, walker
from tracker.scifi20.rules.special.blasts import attack_hex
from tracker.scifi20.rules.special.stances import total_defense
from tracker.scifi20.rules.special.waiting import ready

Chore = tuple[Literal["stand", "draw", "reload", "pick up"], str]
"""With the name of its weapon."""
Deed = Literal["", "attack", "throw", "ready", "defend", "first aid", "kneeling", "prone", "flee"]


class Gambit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    chores: tuple[Chore, ...] = ()
    path: tuple[Hex, ...] = ()
    pace: Pace = "move"
    deed: Deed = ""
    target: Id | None = None
    settings: dict[str, Value] = {}
    """Of the attack card."""


async def tried(fight: Fight, procedure: Awaitable[object]) -> bool:
    done = await if_allowed(fight, procedure)
    await ACTED(fight, None)
    return done


def doing(fight: Fight, who: Id, chore: Chore) -> Awaitable[None]:
    if chore[0] == "stand":
        return change_posture.run(fight, who, "standing")
    if chore[0] == "pick up":
        return pick_up.run(fight, who, chore[1])
    return (draw if chore[0] == "draw" else reload).run(fight, who, chore[1])


async def _go(fight: Fight, who: Id, gambit: Gambit) -> bool:
    """False if the move was refused or cut short."""
    legs = walker(fight, who)
    ground = ground_for(fight, legs)
    if not gambit.path:
        return True
    if ground is None or position(fight, legs) != gambit.path[0]:
        return False
    if gambit.pace == "charge" and gambit.target is not None:
        return await tried(fight, charge_up.run(fight, who, gambit.target))
    await tried(fight, travel(fight, along(ground, gambit.path, gambit.pace)))
    return position(fight, legs) == gambit.path[-1]


async def play_gambit(fight: Fight, who: Id, gambit: Gambit, confirm: bool) -> None:
    """It stops where the fight has made the rest impossible. With `confirm`, an attack waits on its card."""
    for chore in gambit.chores:
        if not await tried(fight, doing(fight, who, chore)):
            return
    if not await _go(fight, who, gambit) or not fight.can_act(who):
        return
    deed, target = gambit.deed, gambit.target
    if deed == "attack" and target is not None:
        if confirm or not refusals(fight, draw_up(fight, who, target, gambit.settings)):
            await make_attack(fight, who, target, gambit.settings, confirm=confirm)
            await ACTED(fight, None)
    elif deed == "throw" and target is not None:
        await tried(fight, attack_hex.run(fight, who, str(gambit.settings.get("weapon")), position(fight, target)))
    elif deed == "first aid" and target is not None:
        await tried(fight, stabilize.run(fight, who, target))
    elif deed == "kneeling" or deed == "prone":
        await tried(fight, change_posture.run(fight, who, deed))
    elif deed == "flee":
        await flee.run(fight, (who,))
    elif deed:
        await tried(fight, ready.run(fight, who) if deed == "ready" else total_defense.run(fight, who))


@action("Follow a suggestion", "{who} follows {gambit}", menu="")
async def follow(fight: Fight, who: Who, gambit: Gambit) -> None:
    """Carry out one of the turn's ranked offers: any drawing and moving, and then its card."""
    fight.person(who)
    before = fight.encounter
    if gambit.target not in (None, *before.order) or not all(
        before.board and before.board.holds(h) for h in gambit.path
    ):
        raise BadInput("That suggestion is for another fight.")
    await play_gambit(fight, who, gambit, confirm=True)
    if fight.encounter is before and gambit.deed != "attack":
        raise BadInput(f"{fight[who].name} can no longer do that.")
