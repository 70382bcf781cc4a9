"""Explosive, area and cone weapons on the ordinary attack card, aimed at a foe or at the ground (B413-414)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.sight import in_sight
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Owners, Phase
from tracker.engine.log import Word
from tracker.engine.log_events import About, Missed
from tracker.engine.markings import Marking
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import parse_hex
from tracker.engine.placement import put
from tracker.engine.questions import Field, Refusal, Roll, Rolled
from tracker.engine.stages import Step, Usual
from tracker.engine.witnessing import spelled
from tracker.gurps.core.arms import Parted, change_weapon, state_of
from tracker.gurps.core.attack.card import CARD_TITLE
from tracker.gurps.core.attack.landing import LAND, damage_card, damage_of, deal_damage, roll_damage
from tracker.gurps.core.attack.plan import (
    ATTACK,
    ATTACK_FIELDS,
    ATTACK_MARKINGS,
    ATTACK_MODIFIERS,
    ATTACK_NOTES,
    ATTACK_REFUSALS,
    ATTACK_TARGET,
    POSITION,
    Attack,
    AttackPhase,
    Position,
    Strike,
)
from tracker.gurps.core.defense.sequence import DEFEND, DEFENDED, Attempt, DefendedPhase, defend
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED, ATTACK_WORDS, MISSED, RESOLVE, ResolvePhase
from tracker.gurps.core.exchange.simple_rules import toggle
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import margin_of
from tracker.gurps.model.ids import AttackOptions, ModifierId
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.areas.bursts import Burst, Site, burst_of, caught, endangered, markings_of, who_is_caught
from tracker.gurps.rules.areas.detonation import detonate
from tracker.gurps.rules.areas.scatter import miss_distance, scatter
from tracker.gurps.rules.positions.footprints import nearest_hex, yards
from tracker.gurps.rules.positions.levels import altitude
from tracker.gurps.rules.ranged.thrown import one_fewer
from tracker.gurps.rules.senses.darkness import darkness_at

_OF_THE_BODY = (ModifierId.TARGET_SIZE, ModifierId.TARGET_POSTURE, ModifierId.HIT_LOCATION)
_OF_THE_VIEW = (ModifierId.IN_THE_WAY, ModifierId.FROM_COVER, ModifierId.BLIND_SHOT, ModifierId.BLIND_CAP)


class Landing(NamedTuple):
    """A burst's projectile has come down. The strike has hits left if it struck its target."""

    strike: Strike
    burst: Burst
    site: Site

    @property
    def owners(self) -> Owners:
        return self.strike.owners


AIMED_AT_PERSON: Step[Strike, Strike] = Step("the defense against a burst's projectile")
ARRIVE: Step[Landing, None] = Step("what a burst's projectile does where it comes down")


def is_thrown(attack: Attack) -> bool:
    return attack.mode.ranged is not None and attack.mode.ranged.propulsion == "thrown" and not attack.weapon.limb


def _spreads(attack: Attack) -> bool:
    """A result that a player has called out is a plain hit."""
    return WeaponKind.BURST in attack.owners and not attack.called


def _is_cone(attack: Attack) -> bool:
    return attack.mode.ranged is not None and bool(attack.mode.ranged.cone)


def _named_hex(fight: Fight, attack: Attack) -> Hex | None:
    if not attack.options.get("hex") or fight[attack.who].place is None:
        return None
    try:
        return parse_hex(str(attack.options["hex"]))
    except BadInput:
        return None


def is_at_ground(fight: Fight, attack: Attack) -> bool:
    return bool(attack.options) and (bool(attack.options.get("ground")) or _named_hex(fight, attack) is not None)


def _aim(fight: Fight, attack: Attack) -> Hex | None:
    here = fight[attack.who].place
    if (named := _named_hex(fight, attack)) is not None:
        return named
    return nearest_hex(fight, attack.target, here.hex) if here and fight[attack.target].place else None


def _site(fight: Fight, attack: Attack, centre: Hex | None, wide: int = 0) -> Site:
    """Without a map, a cone that goes wide by no more than half its width still catches its target."""
    here = fight[attack.who].place
    if centre is not None and here is not None:
        is_grounded = (wide and not _is_cone(attack)) or is_at_ground(fight, attack)
        height = 0 if is_grounded else altitude(fight, attack.target)
        return Site(centre, here.hex if _is_cone(attack) else None, attacker=attack.who, height=height)
    if not _is_cone(attack):
        return Site(named=((attack.target, wide),), attacker=attack.who)
    distance = attack.position.distance or 0
    is_caught = 2 * wide <= _preview(fight, attack).width_at(distance)
    return Site(named=((attack.target, distance),) * is_caught, attacker=attack.who)


def _preview(fight: Fight, attack: Attack) -> Burst:
    return burst_of(attack.weapon, attack.mode, mode_damage(fight[attack.who].sheet, attack.mode))


def would_catch(fight: Fight, attack: Attack) -> list[Id]:
    """Who is in the burst, if the attack makes one and it lands as aimed."""
    if not _spreads(attack):
        return []
    return list(caught(fight, _preview(fight, attack), _site(fight, attack, _aim(fight, attack))))


@ATTACK_FIELDS.hook(WeaponKind.BURST, phase=Phase.EARLY)
def _fields(fight: Fight, attack: Attack) -> Iterator[Field]:
    if not _spreads(attack):
        return
    if fight[attack.who].place:
        tip = "To aim at a hex, and not at the target."
        yield Field("hex", "At hex", attack.options.get("hex", ""), page="B414", tip=tip, on_map=True)
    if not _is_cone(attack) and not attack.options.get("hex"):
        tip = "At the ground where the target stands: +4, and no defense but diving for cover."
        yield toggle(attack, "ground", "At the ground", "B414", tip)


@POSITION.hook(WeaponKind.BURST, "hex", phase=Phase.LAST)
def _range_to_hex(fight: Fight, attack: Attack, position: Position) -> Position:
    board, here = fight.encounter.board, fight[attack.who].place
    if not board or not here or (hex := _named_hex(fight, attack)) is None:
        return position
    return Position(yards(board, here.hex.distance(hex)), on_map=True, after_a_step=position.after_a_step)


@ATTACK.hook(WeaponKind.BURST, phase=AttackPhase.FIXED_LOCATION)
def _no_hit_location(fight: Fight, _: None, attack: Attack) -> Attack:
    if not _spreads(attack):
        return attack
    torso = fight[attack.target].sheet.body.torso.name
    if is_at_ground(fight, attack):
        light: AttackOptions = {"darkness": darkness_at(fight, _aim(fight, attack)), **attack.options}
        return attack.__replace__(location=torso, options={**light, "at the ground": True, "step": False})
    return attack if _preview(fight, attack).explodes else attack.__replace__(location=torso)


@ATTACK_MODIFIERS.hook(WeaponKind.BURST, ("ground", "hex"))
def _area_bonus(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if is_at_ground(fight, attack) and not _is_cone(attack):
        yield Modifier("Attacking an area", 4, "B414")


@ATTACK_TARGET.hook(WeaponKind.BURST)
def _ignoring_the_target(fight: Fight, attack: Attack, tally: Tally) -> Tally:
    """Nobody is in the way of a cone either: it takes them in."""
    if is_at_ground(fight, attack):
        return tally.without(*_OF_THE_BODY, *_OF_THE_VIEW)
    return tally.without(ModifierId.IN_THE_WAY) if _is_cone(attack) else tally


@ATTACK_REFUSALS.hook(WeaponKind.BURST, ("ground", "hex"))
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    board, here = fight.encounter.board, fight[attack.who].place
    if board and here and is_at_ground(fight, attack) and (hex := _aim(fight, attack)) is not None:
        if not board.holds(hex):
            yield Refusal(f"{hex} is off the map.", "B414")
        elif not _is_cone(attack) and not in_sight(board, here.hex, hex):
            yield Refusal(f"A wall stands between {fight[attack.who].name} and that hex.", "B414")


@ATTACK_NOTES.hook(WeaponKind.BURST)
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    if _spreads(attack) and (hex := _aim(fight, attack)) is not None:
        if attack.options.get("hex") and _named_hex(fight, attack) is None:
            yield f"“{attack.options['hex']}” is not a hex such as 4,7: the attack is at the target."
        yield from who_is_caught(fight, _preview(fight, attack), _site(fight, attack, hex))


@ATTACK_MARKINGS.hook(WeaponKind.BURST)
def _template(fight: Fight, attack: Attack) -> Iterator[Marking]:
    if _spreads(attack) and (board := fight.encounter.board) and (hex := _aim(fight, attack)) is not None:
        yield from markings_of(board, _preview(fight, attack), _site(fight, attack, hex))


def _at_the_mark(fight: Fight, attack: Attack) -> list[Word]:
    hex = _named_hex(fight, attack)
    return [fight[attack.who], " attacks the ground", *([" at ", hex] if hex else [" by ", fight[attack.target]])]


@CARD_TITLE.hook(WeaponKind.BURST, ("ground", "hex"))
def _title(fight: Fight, attack: Attack, title: str) -> str:
    if is_at_ground(fight, attack) and _named_hex(fight, attack):
        return f"{fight[attack.who].name} attacks the marked hex"
    return spelled(_at_the_mark(fight, attack)) if is_at_ground(fight, attack) else title


@ATTACK_WORDS.hook(WeaponKind.BURST, ("ground", "hex"))
def _words(fight: Fight, attack: Attack, words: list[Word]) -> list[Word]:
    return [*_at_the_mark(fight, attack), f" with {attack.weapon.name}."] if is_at_ground(fight, attack) else words


@DEFENDED.hook(WeaponKind.BURST, phase=DefendedPhase.AREA)
async def _note_defense(fight: Fight, attempt: Attempt) -> Attempt:
    if not attempt.outcome.succeeded or not _spreads(attempt.strike.attack):
        return attempt
    if attempt.defense.kind == "dodge":
        return attempt.__replace__(strike=attempt.strike.__replace__(dodged_by=await margin_of(fight, attempt.outcome)))
    return attempt.__replace__(strike=attempt.strike.__replace__(tags=attempt.strike.tags | {"blocked"}))


def use_up(fight: Fight, who: Id, weapon: Weapon) -> None:
    """One of a stack is gone for good."""
    if not one_fewer(fight, who, weapon):
        change_weapon(fight, who, weapon, lambda state: state.__replace__(hand="", dropped=False, lies=None))
        fight.add_effect(who, Parted(weapon.name))


async def _defend_if_struck(fight: Fight, strike: Strike) -> Strike:
    """An area or cone allows no defense but the dive, which comes later."""
    return await DEFEND(fight, strike, defend) if _preview(fight, strike.attack).explodes else strike


@RESOLVE.hook(WeaponKind.BURST, phase=ResolvePhase.AREA)
async def _resolve(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    attack = strike.attack
    if not _spreads(attack):
        await usual(strike)
        return
    who, aim, at_ground, wide = attack.who, _aim(fight, attack), is_at_ground(fight, attack), 0
    board, here = fight.encounter.board, fight[who].place
    if at_ground and board and here and aim is not None and aim != here.hex and fight[who].carrier is None:
        put(fight, who, Place(here.hex, here.hex.direction_to(aim, board.facings or 6)))
    if not strike.hits:
        missed = About(who, brief="misses") if at_ground and _named_hex(fight, attack) else Missed(who, attack.target)
        fight.log_public(fight[who], " misses.", tone="detail", event=missed)
        await MISSED(fight, strike)
        if is_thrown(attack) and not state_of(fight[who], attack.weapon).hand:
            await ATTACK_ENDED(fight, strike)
            return
        wide = miss_distance(fight, attack, await margin_of(fight, strike.outcome), False, at_ground)
    elif at_ground:
        strike = strike.__replace__(hits=0)
    else:
        strike = await AIMED_AT_PERSON(fight, strike, _defend_if_struck)
        if not strike.hits and strike.dodged_by is not None:
            wide = miss_distance(fight, attack, strike.dodged_by, True, at_ground)
    site = _site(fight, attack, await scatter(fight, attack, aim, wide), wide)
    if is_thrown(attack):
        use_up(fight, who, attack.weapon)
    await ARRIVE(fight, Landing(strike, burst_of(attack.weapon, attack.mode, damage_of(fight, strike)), site), _go_off)
    await ATTACK_ENDED(fight, strike.__replace__(hits=strike.hits or int(at_ground and strike.outcome.succeeded)))


async def _go_off(fight: Fight, landing: Landing) -> None:
    """A critical hit with an area or cone leaves its target no dive."""
    strike, burst, site = landing
    shared: Rolled | None = None

    async def roll_for_the_struck(fight: Fight, hit: Strike, where: str) -> Rolled | None:
        nonlocal shared
        if not burst.damage.dice.count or damage_of(fight, hit).dice != burst.damage.dice:
            return await roll_damage(fight, hit, where)

        def card() -> Roll | None:
            others = len(endangered(fight, burst, site).keys() - {hit.attack.target})
            roll = damage_card(fight, hit, where)
            return roll and roll.__replace__(shared_by=others and others + 1)

        answer = await fight.roll(card)
        shared = answer[1] if answer and answer[1].for_all else None
        return answer[1] if answer else None

    if strike.hits and burst.explodes:
        await LAND(fight, strike, partial(deal_damage, roll=roll_for_the_struck))
    if strike.hits and (burst.explodes or strike.is_critical_hit):
        site = site.__replace__(struck=strike.attack.target)
    site = site.__replace__(rolled=shared.total if shared else None)
    for _ in range(max(1, strike.hits)):
        await detonate(fight, burst, site, ask_who=site.centre is None, shared=shared)
