"""Catching fire, and putting it out (B433-434)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Who
from tracker.engine.stages import Usual
from tracker.engine.views import Offer
from tracker.gurps.core.arms import shield_of
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.clock import TURNS_STOPPED
from tracker.gurps.core.conditions import afflict, fall, has, lift
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, effective_dr, is_electric, layers_against
from tracker.gurps.core.injury.wounds import STRUCK, SUFFER, BlowPhase, Impact, suffer
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import amount_roll, roll_against
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.model.catalogue import condition_row
from tracker.gurps.model.features import Procedure
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.damage_threats import threats_of
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.model.status import worn_armor
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.tasks import work_on
from tracker.gurps.rules.positions.stages import HEX_ENTERED, Stride

_ALIGHT: tuple[HitTag, ...] = ("covered in burning fuel", "ablaze", "partly alight", "holding a burning shield")
FUEL, WHOLLY, PARTLY, SHIELD = _ALIGHT
SOAKED, WET = "soaked in fuel", "drenched"

"""The worst first."""
_PURPOSE = "put out"


def flame(fight: Fight, who: Id, dice: Dice, basic: int, source: str, *tags: HitTag) -> Blow:
    """Large-area injury. Most DR has a fifth of its value against burning fuel (B411)."""
    damage, torso = Damage(dice, "burn", divisor=5 if FUEL in tags else 1), fight[who].sheet.body.torso.name
    return Blow(who, damage, basic, torso, source=source, tags=frozenset({"large area", "area", "fire", *tags}))


def can_burn(fight: Fight, who: Id, dice: Dice, *tags: HitTag) -> bool:
    """Whether the dice could do anything."""
    is_proof = effective_dr(fight, flame(fight, who, dice, dice.highest, "fire", *tags)) >= dice.highest
    return not has(fight, who, "dead") and (not is_proof or has(fight, who, SOAKED))


async def burn(fight: Fight, who: Id, dice: Dice, source: str, page: str, *tags: HitTag) -> bool:
    """False if nothing was rolled."""
    is_sealed = fight.features(who).has("sealed") or any("sealed" in each.tags for each in worn_armor(fight[who]))
    if FUEL in tags and is_sealed:
        fight.log_gm(f"{fight[who].name} is sealed against the burning fuel.", "B411")
        return False
    title = f"{source.capitalize()}: {dice} burn to {fight[who].name}"
    rolled = await amount_roll(fight, None, title, dice, page, "fire") if can_burn(fight, who, dice, *tags) else None
    if rolled and rolled[0]:
        fight.log_public(fight[who], f" is burned by {source}.", page=page, tone="warning")
        await suffer(fight, flame(fight, who, dice, rolled[0], source, *tags).__replace__(generated=rolled[1]))
    elif rolled:
        fight.log_gm(f"{fight[who].name} takes no damage from {source}.", page)
    return rolled is not None


def _alight(fight: Fight, who: Id) -> list[HitTag]:
    return [name for name in _ALIGHT if has(fight, who, name)]


def _dice_and_penalty(fire: str) -> tuple[Dice, int]:
    """The damage each second, and the penalty to DX, from the condition's row."""
    (less, penalty), *_ = (each.figures for each in condition_row(fire).features if type(each) is Procedure)
    return Dice(1, -less), -penalty


@BLOW.hook(("beam", Tagged("tight-beam")))
def _tag_tight_beam(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    return blow if blow.is_area else blow.__replace__(tags=blow.tags | {"tight beam"})


@SUFFER.hook("inc", phase=BlowPhase.IGNITE)
async def _incendiary(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    """An incendiary attack has a linked point of burning damage (B433)."""
    if "inc" in blow.damage.flags and blow.damage.kind != "burn":
        blow = blow.__replace__(linked=(*blow.linked, Damage(Dice(0, 1), "burn")))
    return await usual(blow)


def _wears_only_clothes(fight: Fight, blow: Blow) -> bool:
    """Beasts have no clothes, and those under armor do not catch."""
    is_armored = any(layer.dr and not layer.armor.natural for layer in layers_against(fight, blow))
    return not is_armored and bool(fight[blow.victim].sheet.body.of_kind("hand"))


@STRUCK.hook(("burn", "ex"), phase=Phase.LAST)
async def _catch_fire(fight: Fight, impact: Impact) -> None:
    blow = impact.blow
    who, is_burning = blow.victim, blow.damage.kind == "burn"
    if not (is_burning or "ex" in blow.damage.flags) or blow.tags & {"already alight", "internal"} or not blow.basic:
        return
    if has(fight, who, "dead", WET, "swimming") or fight.is_on(NO_CHECKS.id):
        return
    if has(fight, who, SOAKED):
        await lift(fight, who, SOAKED)
        await afflict(fight, who, FUEL, page="B411")
        return
    is_current = "sur" in blow.damage.flags or is_electric(blow.damage, blow.source)
    is_flameless = blow.damage.riders.element == "heat" or "cold" in threats_of(blow.damage, blow.source)
    heat = 0 if is_flameless else blow.basic // (10 if "tight beam" in blow.tags else 1)
    if is_burning and heat >= 3 and not is_current and not has(fight, who, WHOLLY) and _wears_only_clothes(fight, blow):
        if heat >= 10 and (smaller := fight[who].status.condition(PARTLY)):
            fight.end_effect(who, smaller)
        if heat >= 10 or not has(fight, who, PARTLY):
            await afflict(fight, who, WHOLLY if heat >= 10 else PARTLY, page="B434")


@TURN_CAME.hook(_ALIGHT)
async def _burn_each_turn(fight: Fight, who: Id) -> None:
    """Only the worst of a fighter's fires does damage."""
    if has(fight, who, SHIELD) and shield_of(fight[who]) is None:
        await lift(fight, who, SHIELD, "B434")
    for name in _alight(fight, who)[:1]:
        source = {FUEL: "burning fuel", SHIELD: "the burning shield"}.get(name, "burning clothes")
        await burn(
            fight, who, _dice_and_penalty(name)[0], source, "B411" if name == FUEL else "B434", "already alight", name
        )


@CHECK_MODIFIERS.hook(_ALIGHT)
def _distraction(fight: Fight, check: Check) -> Iterator[Modifier]:
    """Flames that cannot hurt do not distract, and rolling to put them out takes no penalty."""
    if check.basis != "DX" or check.reactive:
        return
    for name in _alight(fight, check.who)[:1]:
        dice, penalty = _dice_and_penalty(name)
        can_hurt = effective_dr(fight, flame(fight, check.who, dice, dice.highest, "fire", name)) < dice.highest
        if (can_hurt or name != PARTLY) and (check.purpose != _PURPOSE or name == PARTLY):
            yield Modifier(name.capitalize(), penalty, "B434", name)


@command(
    "Put out the flames", "{who} puts out the flames", turn_action=True, menu="Turn", offered=while_anyone(_alight)
)
async def beat_out_flames(fight: Fight, who: Who) -> None:
    """A Ready and a DX roll to beat out a small fire; three Readies on the ground for a large one."""
    fires, name = [each for each in _alight(fight, who) if each != SHIELD], fight[who].name
    if not fires:
        raise BadInput(f"{name} must drop the shield." if has(fight, who, SHIELD) else f"{name} is not on fire.")
    if not await take_maneuver(fight, who, "ready"):
        return
    if fires[0] != PARTLY:
        await fall(fight, who, "B434")
        if not work_on(fight, who, "rolling to put out the flames", 3):
            return
    roll = await roll_against(fight, who, _PURPOSE, ["DX"], "tries to put out the flames", "B434", reactive=False)
    if roll and roll.succeeded:
        for fire in fires:
            await lift(fight, who, fire, "B434")
    elif roll:
        fight.log_public(fight[who], " is still burning.", page="B434", tone="warning")


async def _put_out(fight: Fight, who: Id) -> None:
    for fire in _alight(fight, who):
        await lift(fight, who, fire, "B434")


@HEX_ENTERED.hook(_ALIGHT)
async def _into_water(fight: Fight, stride: Stride) -> None:
    board = fight.encounter.board
    if board and board.terrain(stride.end.hex).water:
        await _put_out(fight, stride.who)


@TURNS_STOPPED.hook(_ALIGHT)
async def _put_everyone_out(fight: Fight, _: None) -> None:
    """Once nobody is fighting, there are hands enough to put them out."""
    for who in fight.encounter.order:
        await _put_out(fight, who)


@TURN_OFFERS.hook(_ALIGHT)
def _button(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    is_burning = any(name != SHIELD for name in _alight(fight, who))
    return [Offer("Put out", beat_out_flames(who), f"{beat_out_flames.summary} (B434)"), *bar] if is_burning else bar
