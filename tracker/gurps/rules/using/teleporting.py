"""Warp, to a hex that the GM picks (B97), and Jumper, out of this world (B64)."""

from tracker.board.hexes import Hex
from tracker.engine.cards import CANCEL, OK, fill_in, gm_card
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import parse_hex
from tracker.engine.placement import board_holding
from tracker.engine.questions import Choice, Field
from tracker.engine.roster import withdraw
from tracker.engine.stages import Usual
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.model.features import Action
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.rules.maneuvers.concentrate import Concentration
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import yards
from tracker.gurps.rules.using.command import announce, spend_time
from tracker.gurps.rules.using.limits import pay_for
from tracker.gurps.rules.using.outcome import remind, users_roll
from tracker.gurps.rules.using.usables import USE, WORKS, Usage

_DISTANCES = (10, 20, 100, 500, 3520)
"""The yards past each of which the roll is at another −1."""
_PREPARATIONS = (2, 4, 8, 15, 30)
"""One second is −5, and each of these takes 1 off that."""


async def _destination(fight: Fight, usage: Usage) -> tuple[Hex | None, float, int]:
    """The hex, if there is a map; the distance; and the FP to spend, at 2 for each +1."""
    who, board, place = usage.who, fight.encounter.board, fight[usage.who].place
    settings: Settings = {"hex": "", "yards": 10, "fp": 0}

    def card() -> Choice:
        where = (
            Field("hex", "To hex", settings["hex"], on_map=True)
            if board and place
            else Field("yards", "Yards", settings["yards"], low=1, high=9999)
        )
        effort = Field("fp", "FP, 2 for each +1", settings["fp"], low=0, high=40, folded=True, page="B98")
        title = f"{fight[who].name} uses {usage.usable.name}"
        return gm_card("teleport", title, usage.usable.page, (where, effort), OK, CANCEL, tentative=True)

    def read() -> tuple[Hex | None, float, int]:
        if not (board and place):
            return None, int(settings["yards"]), int(settings["fp"])
        if not settings["hex"]:
            raise BadInput("Click the hex to go to.")
        hex = parse_hex(str(settings["hex"]))
        if board_holding(fight, hex).terrain(hex).solid:
            raise BadInput(f"Hex {hex} is solid.")
        return hex, yards(board, place.hex.distance(hex)), int(settings["fp"])

    return await fill_in(fight, card, settings, read)


@USE.hook(Action(rule="warp"))
async def _warp(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """Concentrate maneuvers just before it count as preparation."""
    who, held = usage.who, fight[usage.who].status.one(Concentration)
    hex, distance, effort = await _destination(fight, usage)
    seconds = usage.usable.action.seconds + (held.seconds if held else 0)
    if not await spend_time(fight, usage):
        return
    announce(fight, usage)
    await pay_for(fight, who, usage.usable)
    if effort and max_fp(fight[who].sheet):
        await lose_fp(fight, who, effort, usage.usable.name, "B98")
    roll = await users_roll(
        fight,
        usage,
        Modifier("Distance", -sum(distance > each for each in _DISTANCES), "B98"),
        Modifier("Preparation", sum(seconds >= each for each in _PREPARATIONS) - 5, "B98"),
        Modifier("Extra FP", effort // 2 if max_fp(fight[who].sheet) else 0, "B98"),
    )
    if roll and roll.succeeded:
        fight.log_public(
            fight[who], " vanishes, and appears ", *(("at ", hex) if hex else ("elsewhere",)), ".", page="B97"
        )
        if hex is not None and (place := fight[who].place):
            await displace(fight, who, place.__replace__(hex=hex), "move")
        await BODY_CHANGED(fight, who)
    elif roll:
        fight.log_gm(f"{fight[who].name} goes nowhere.", "B98", "warning")
    remind(fight, usage)


@WORKS.hook(Action(rule="jump"))
async def _leave_this_world(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    fight.log_public(fight[usage.who], " vanishes.", page="B64")
    await withdraw(fight, (usage.who,), "fled")
