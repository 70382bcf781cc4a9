"""Knockback across the map, into walls and other figures (B378, B430-431)."""

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.lines import line
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.stages import Refine
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.injury.knockback import KNOCKED_BACK, Knockback
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import own_side, upright_figures_in, yards_per_hex
from tracker.gurps.rules.unarmed.slams import collision_dice

KNOCKBACK_ORIGIN: Refine[Knockback, Hex | None] = Refine("the hex that knockback drives its victim away from")


@KNOCKED_BACK.hook(MAP)
async def _thrown_back(fight: Fight, knockback: Knockback) -> None:
    """Straight away from the attacker, or with none, backward. The map's edge stops it harmlessly."""
    victim, yards, attacker = knockback
    board, start = fight.encounter.board, fight[victim].place
    if board is None or start is None or fight[victim].carrier is not None:
        return
    source = None if attacker is None else fight[attacker].place
    centre = KNOCKBACK_ORIGIN(fight, knockback, source.hex if source else None)
    origin = centre if centre is not None and centre != start.hex else start.hex.step(own_side(fight, victim) + 3)
    before = origin.distance(start.hex)
    hexes = min(round(yards / yards_per_hex(board)), board.columns + board.rows)
    here = start
    for crossing in line(origin, start.hex, before + hexes)[before:]:
        open_hexes = [hex for hex in crossing if board.can_step(here.hex, hex)]
        free = [hex for hex in open_hexes if not upright_figures_in(fight, victim, hex)]
        if not free:
            if open_hexes:
                await _into_figure(fight, victim, upright_figures_in(fight, victim, open_hexes[0])[0], yards)
            elif all(map(board.holds, crossing)):
                await _into_wall(fight, victim, yards)
            break
        here = Place(free[0], here.facing)
        await displace(fight, victim, here, "knockback")
        if fight[victim].place != here:
            return
    if here != start:
        fight.log_public(fight[victim], " comes to rest at ", here.hex, ".", page="B378", tone="detail")


async def _into_wall(fight: Fight, victim: Id, velocity: int) -> None:
    """Anything hard and immovable doubles the HP that the damage is figured from (B431)."""
    fight.log_public(fight[victim], " is slammed into something solid.", page="B378", tone="warning")
    await _collide(fight, victim, collision_dice(2 * max_hp(fight[victim].sheet), velocity))


async def _into_figure(fight: Fight, victim: Id, other: Id, velocity: int) -> None:
    """Each hurts the other, and the one who stood still deals no more dice than the one who flew (B432)."""
    fight.log_public(fight[victim], " is thrown into ", fight[other], ".", page="B378", tone="warning")
    flying, still = max_hp(fight[victim].sheet), max_hp(fight[other].sheet)
    await _collide(fight, other, collision_dice(flying, velocity))
    await _collide(fight, victim, collision_dice(min(flying, still), velocity))


async def _collide(fight: Fight, who: Id, dice: Dice) -> None:
    await take_impact(fight, who, Damage(dice, "cr"), f"Collision: {dice} cr to {fight[who].name}", "B430")


async def take_impact(fight: Fight, who: Id, damage: Damage, title: str, page: str, is_slam: bool = False) -> None:
    """Damage to the torso, with no further knockback. One who slams rolls their own."""
    roller, source = (who, "slam") if is_slam else (None, "collision")
    if rolled := await amount_roll(fight, roller, title, damage.dice, page, "collision"):
        damage, torso = damage.__replace__(flags=("nkb",)), fight[who].sheet.body.torso.name
        await suffer(fight, Blow(who, damage, rolled[0], torso, source=source, generated=rolled[1]))
