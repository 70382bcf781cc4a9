"""What a row makes a body do: fall, drop things, turn, be moved, or lose the use of a limb."""

from tracker.board.hexes import DIRECTION_NAMES
from tracker.board.layout import Place
from tracker.engine.dice import Dice
from tracker.engine.placement import put
from tracker.engine.questions import Option
from tracker.gurps.catalogue.bestowing import BESTOWED, WITHDRAWN, Bestowal
from tracker.gurps.core.arms import drop, droppable
from tracker.gurps.core.attack.targets import Habit
from tracker.gurps.core.conditions import afflict, fall
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.injury.crippling import cripple, restore_part, set_crippling
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.core.vitals import is_crippled
from tracker.gurps.model.features import Cripple, Force
from tracker.gurps.model.status import Crippling
from tracker.gurps.rules.maneuvers.concentrate import disturb
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import upright_figures_in
from tracker.gurps.rules.spell_effects.particulars import Particular, pick_one, take_particulars


@BESTOWED.hook(Force)
async def _forced(fight: Fight, given: Bestowal) -> None:
    who, page = given.subject, given.source.row.page
    match given.feature:
        case Force(to="fall"):
            await fall(fight, who, page)
        case Force(to="drop"):
            name = await pick_one(fight, given, "weapon", [each.name for each in droppable(fight[who])])
            drop(fight, who, [each for each in droppable(fight[who]) if each.name == name], page)
            await BODY_CHANGED(fight, who)
        case Force(to="turn around") if place := fight[who].place:
            put(fight, who, Place(place.hex, (place.facing + 3) % 6))
            fight.log_public(fight[who], " is spun around.", page=page, tone="warning")
        case Force(to="turn around"):
            await afflict(fight, who, "turned away", fight.until_next_turn(who), page=page)
        case Force(to="be disturbed"):
            await disturb(fight, who)
        case Force(to="lose a turn"):
            await afflict(fight, who, "staggered", fight.through_next_turn(who), page=page)
        case Force(to="be moved", yards=yards):
            await _carry(fight, given, yards)
        case Force(to="wander"):
            await _wander(fight, given)


async def _wander(fight: Fight, given: Bestowal) -> None:
    who, row, board = given.subject, given.source.row, fight.encounter.board
    fight.log_public(fight[who], " loses the way.", page=row.page, tone="warning")
    until = fight.through_next_turn(who, 0 if fight.encounter.active == who else 1)
    await afflict(fight, who, "staggered", until, page=row.page)
    if board is None or fight[who].place is None:
        return
    way = await table_roll(fight, who, "chance", f"Which way does {fight[who].name} stray?", row.page, Dice(1))
    if way and (place := fight[who].place):
        beyond = place.hex.step(way - 1)
        if board.can_step(place.hex, beyond) and not upright_figures_in(fight, who, beyond):
            fight.log_public(fight[who], " strays to ", beyond, ".", page=row.page)
            await displace(fight, who, Place(beyond, way - 1), "dragged")


async def _carry(fight: Fight, given: Bestowal, yards: int) -> None:
    """Gently, in a straight line, as far as the way is clear. Without a map there is nowhere to go."""
    who, row, board = given.subject, given.source.row, fight.encounter.board
    if board is None or fight[who].place is None:
        return
    ways = [Option(name, name) for name in DIRECTION_NAMES]
    title = f"{row.name}: move {fight[who].name} {yards} yd?"
    way = await choose_option(fight, given.by, "spell effect", title, row.page, Option("stay", "Not now"), *ways)
    if way is None or way == "stay":
        return
    for _ in range(yards):
        if (place := fight[who].place) is None:
            return
        beyond = place.hex.step(DIRECTION_NAMES.index(way))
        if not board.can_step(place.hex, beyond) or upright_figures_in(fight, who, beyond):
            fight.log_gm(f"Something is in {fight[who].name}'s way.", row.page, "plain")
            return
        fight.log_public(fight[who], " floats to ", beyond, ".", page=row.page)
        await displace(fight, who, Place(beyond, place.facing), "dragged")


@BESTOWED.hook(Cripple)
async def _cripple(fight: Fight, given: Bestowal) -> None:
    """A touch takes the limb that it struck."""
    if type(given.feature) is not Cripple:
        return
    who, row, body = given.subject, given.source.row, fight[given.subject].sheet.body
    limbs = [part.name for kind in ("arm", "leg") for part in body.of_kind(kind)]
    last = fight[given.by].status.one(Habit) if given.by is not None and getattr(row, "attack", None) else None
    limbs = [name for name in limbs if last and name == last.settings.get("location")] or limbs
    limb = await pick_one(fight, given, "limb", [name for name in limbs if not is_crippled(fight[who], name)])
    if limb is None:
        return
    await cripple(fight, who, body.location(limb))
    if row.lasts:
        fight.add_effect(who, Particular(row.name, limb))
    else:
        set_crippling(fight, who, Crippling(limb, "permanent"))


@WITHDRAWN.hook(Cripple)
async def _limb_wakes(fight: Fight, given: Bestowal) -> None:
    """Not one that a wound has destroyed meanwhile, or crippled for longer."""
    for limb in take_particulars(fight, given) if type(given.feature) is Cripple else ():
        if Crippling(limb.what) in fight[given.subject].status.crippled:
            restore_part(fight, given.subject, limb.what, given.source.row.page)
