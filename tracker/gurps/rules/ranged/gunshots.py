"""Who hears a shot, with or without a silencer (B412)."""

from tracker.board.arcs import sector
from tracker.board.sight import in_sight
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many, Signed, Who
from tracker.gurps.core.arms import gear_of, is_ready
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import best_target
from tracker.gurps.model.sheet.weapons import Ranged, Weapon
from tracker.gurps.rules.checks.any_roll import group_roll
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.senses.other_senses import is_invisible
from tracker.gurps.rules.senses.sense_rolls import sense_target

_SILENCERS = {"fine silencer": -6, "silencer": -4}


def _guns(fight: Fight, who: Id) -> list[tuple[Weapon, Ranged]]:
    """Those in hand come first."""
    weapons = sorted(gear_of(fight[who]), key=lambda weapon: not is_ready(fight[who], weapon))
    return [
        (each, mode.ranged)
        for each in weapons
        for mode in each.modes
        if mode.ranged and mode.ranged.propulsion == "firearm"
    ]


def _is_downrange(fight: Fight, shooter: Id, who: Id, ranged: Ranged) -> bool:
    board, here, there = fight.encounter.board, fight[shooter].place, fight[who].place
    if board is None or here is None or there is None:
        return False
    is_in_range = not 0 < ranged.maximum < (gap(fight, shooter, who) or 0)
    return is_in_range and sector(here, there.hex) in ("here", "ahead") and in_sight(board, here.hex, there.hex)


@command(
    "Hear a gunshot",
    "{who} listens|listen for a shot by {shooter} [at {modifier}] [exposed {exposed}]",
    menu="Combatant/Roll",
    offered=while_anyone(_guns),
)
async def hear_shot(fight: Fight, who: Many, shooter: Who, modifier: Signed = 0, exposed: bool = False) -> None:
    """Hearing+5, with up to ±4 for the gun and the place. Those exposed in front of the gun need no roll."""
    name = fight[shooter].name
    guns = needed(_guns(fight, shooter), f"{name} has no firearm.")
    gun, ranged = guns[0]
    muffling = next((value for tag, value in _SILENCERS.items() if tag in gun.tags), 0)
    parts = (
        Modifier("A gunshot", 5, "B412"),
        Modifier("Silencer", muffling, "B412"),
        Modifier("Gun and place", modifier, "B412"),
    )

    def hearing(each: Id) -> Tally | None:
        return sense_target(fight, each, "hearing", 0, 0, 1, *parts)

    able = [each for each in who if each != shooter and hearing(each)]
    near = [each for each in able if exposed or _is_downrange(fight, shooter, each, ranged)]
    rolls = await group_roll(fight, [each for each in able if each not in near], "hearing", hearing, "B412")
    heard = {*near, *(roll.who for roll in rolls if roll.succeeded)}
    for each in who:
        fight.log_gm(
            f"{fight[each].name} {'hears' if each in heard else 'does not hear'} {name}'s shot.", "B412", "plain"
        )
    puzzled = near if muffling and (fight[shooter].hidden or is_invisible(fight, shooter)) else []
    for roll in await group_roll(
        fight, puzzled, "locate", lambda each: best_target(fight, each, "locate", ["IQ"]), "B412"
    ):
        fight.log_gm(
            f"{fight[roll.who].name} {'can' if roll.succeeded else 'cannot'} tell where {name} is.", "B412", "plain"
        )
