"""Hand grenades: arming, the fuse, throwing one back, and diving on it (B377, B410-411, B415)."""

import re
from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.hooks import Phase
from tracker.engine.log import Word
from tracker.engine.log_events import About
from tracker.engine.markings import Marking
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.engine.triggers import on_scene_lapse
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import held_weapons, state_of, weapon_named
from tracker.gurps.core.attack.card import URGENT_WEAPON
from tracker.gurps.core.attack.plan import ATTACK_NOTES, ATTACK_REFUSALS, WEAPONS, Attack, Strike
from tracker.gurps.core.capabilities import free_hands, why_not_step_away
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.defense.options import NO_DEFENSE, Defense
from tracker.gurps.core.defense.retreat import STEPPED_AWAY
from tracker.gurps.core.defense.sequence import try_defense
from tracker.gurps.core.display import MARKINGS
from tracker.gurps.core.fight import LEFT, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.core.switches import MALFUNCTIONS
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import dodge, step, strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind, kinds_of
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.areas.attacks import AIMED_AT_PERSON, ARRIVE, Landing, use_up
from tracker.gurps.rules.areas.bursts import Burst, Site, burst_of, description, is_firebomb, markings_of
from tracker.gurps.rules.areas.detonation import detonate
from tracker.gurps.rules.areas.diving import blast_strike
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.ranged.malfunctions import malfunction_number

USUAL_FUSE = 4
_FUSE = re.compile(r"fuse:? (\d{1,3})|(\d{1,3})[- ]sec(?:ond|\.)? (?:fuse|delay)")
_LIVE = "live"


class Grenade(Effect, frozen=True, tag="grenade"):
    """An armed grenade, on the scene. It goes off when `until` comes; without one, on impact."""

    burst: Burst
    holder: Id | None = None
    weapon: str = ""
    """The holder's gear that it is; empty for one that was picked up live."""
    hex: Hex | None = None
    target: Id | None = None
    yards: float = 0
    """Without a map, whom it lies near, and how near."""
    other: Id | None = None
    """Who has dived on it."""


class Armed(Effect, frozen=True, tag="armed"):
    """The badge of one who holds a live grenade, or has one near."""

    text: str
    shown = Badge("{text}", "bad", "Armed, and about to go off (B410)", public=True)


def grenade_mode(weapon: Weapon) -> Mode | None:
    """The thrown mode of something that must be armed or lit."""
    if is_firebomb(weapon):
        return weapon.modes[0].__replace__(ranged=weapon.modes[0].ranged or Ranged())
    for mode in weapon.modes:
        if (
            mode.ranged
            and mode.ranged.propulsion == "thrown"
            and not weapon.limb
            and WeaponKind.BURST in kinds_of(weapon, mode)
        ):
            words = description(weapon, mode)
            if "grenade" in words or _FUSE.search(words):
                return mode
    return None


def _fuse_of(weapon: Weapon, mode: Mode) -> int:
    """0 goes off on impact."""
    words = description(weapon, mode)
    if found := _FUSE.search(words):
        return int(found[1] or found[2])
    return 0 if "impact" in words or is_firebomb(weapon) else USUAL_FUSE


def held_grenade(fight: Fight, who: Id, name: str) -> Grenade | None:
    grenades = fight.encounter.scene.all(Grenade)
    return next((each for each in grenades if (each.holder, each.weapon) == (who, name)), None)


def _being_thrown(fight: Fight, attack: Attack) -> Grenade | None:
    return held_grenade(fight, attack.who, "" if _LIVE in attack.weapon.tags else attack.weapon.name)


def _replace_grenade(fight: Fight, old: Grenade | None, new: Grenade | None) -> None:
    """Two grenades may be alike in all things, so just one is taken away."""
    effects = list(fight.encounter.scene.effects)
    if old in effects:
        effects.remove(old)
    fight.change_scene(lambda scene: scene.__replace__(effects=(*effects, *filter(None, [new]))))
    for who in fight.encounter.order:
        fight.end_effect(who, Armed)
    for each in fight.encounter.scene.all(Grenade):
        if each.holder is not None:
            fight.add_effect(each.holder, Armed(f"Live {each.burst.name}"))
        elif each.target is not None:
            fight.add_effect(each.target, Armed(f"{each.burst.name} {each.yards:g} yd off"))


def _gear(fight: Fight, grenade: Grenade) -> Weapon | None:
    return weapon_named(fight[grenade.holder], grenade.weapon) if grenade.holder is not None else None


def _is_loose(fight: Fight, grenade: Grenade) -> bool:
    gear = _gear(fight, grenade)
    return grenade.holder is None or bool(gear and state_of(fight[grenade.holder], gear).dropped)


def _hex_of(fight: Fight, grenade: Grenade) -> Hex | None:
    if grenade.holder is None:
        return grenade.hex
    holder, gear = fight[grenade.holder], _gear(fight, grenade)
    if gear and state_of(holder, gear).dropped:
        return state_of(holder, gear).lies
    return holder.place.hex if holder.place else None


def lying_live(fight: Fight) -> list[tuple[Hex, Burst]]:
    """The grenades on the map that nobody has in hand or lies on."""
    loose = (each for each in fight.encounter.scene.all(Grenade) if _is_loose(fight, each) and each.other is None)
    return [(hex, each.burst) for each in loose if (hex := _hex_of(fight, each))]


def _seconds_left(fight: Fight, grenade: Grenade) -> int:
    until = grenade.until
    assert until is not None
    return until.count - (fight.encounter.clock if until.who is None else fight.turn(until.who).number)


def _armable(fight: Fight, who: Id) -> list[tuple[Weapon, Mode]]:
    unarmed = (weapon for weapon in held_weapons(fight[who]) if not held_grenade(fight, who, weapon.name))
    return [(weapon, mode) for weapon in unarmed if (mode := grenade_mode(weapon))]


@command(
    "Arm a grenade",
    "{who} arms|lights [the] grenade|molotov|flask [for {seconds} seconds]",
    turn_action=True,
    menu="Turn/Gear",
    offered=while_anyone(_armable),
)
async def arm_grenade(fight: Fight, who: Who, seconds: Count = 0) -> None:
    """A Ready to pull the pin, or light the wick, of the grenade in hand. The fuse runs from now."""
    if not _armable(fight, who):
        raise BadInput(f"{fight[who].name} has no grenade in hand that is still to be armed. Ready one first.")
    weapon, mode = _armable(fight, who)[0]
    if not await take_maneuver(fight, who, "ready"):
        return
    fuse, burst = seconds or _fuse_of(weapon, mode), burst_of(weapon, mode, mode_damage(fight[who].sheet, mode))
    _replace_grenade(
        fight, None, Grenade(burst, who, weapon.name, until=fight.until_next_turn(who, fuse) if fuse else None)
    )
    when = f"in {fuse} seconds" if fuse else "on impact"
    fight.log_public(fight[who], f" arms the {weapon.name}: it goes off {when}.", page="B410", tone="warning")


_EXPLOSIVES = (Carried(WeaponKind.BURST), Carried(WeaponKind.FIREBOMB))


@ATTACK_REFUSALS.hook(_EXPLOSIVES, "ranged")
def _not_armed(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if attack.mode.ranged and not attack.called and grenade_mode(attack.weapon) and not _being_thrown(fight, attack):
        yield Refusal(f"The {attack.weapon.name} is not armed, which takes a Ready.", "B410")


@ATTACK_NOTES.hook(Grenade)
def _fuse_note(fight: Fight, attack: Attack) -> Iterator[str]:
    if attack.mode.ranged and (grenade := _being_thrown(fight, attack)) and grenade.until:
        yield f"The fuse has {_seconds_left(fight, grenade)} s to run."


@AIMED_AT_PERSON.hook(Grenade)
async def _no_defense_against_a_fuse(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    """A grenade with a fuse just lands at its target's feet."""
    grenade = _being_thrown(fight, strike.attack)
    return strike if grenade and grenade.until else await usual(strike)


@ARRIVE.hook(Grenade, phase=Phase.EARLY)
async def _comes_down(fight: Fight, landing: Landing, usual: Usual[Landing, None]) -> None:
    """One that the GM let be thrown unarmed goes off where it lands."""
    grenade, site = _being_thrown(fight, landing.strike.attack), landing.site
    if grenade is None or grenade.until is None:
        if grenade:
            _replace_grenade(fight, grenade, None)
        await usual(landing)
        return
    near, yards = site.named[0] if site.named else (None, 0)
    _replace_grenade(
        fight, grenade, Grenade(grenade.burst, hex=site.centre, target=near, yards=yards, until=grenade.until)
    )
    where: list[Word] = ["at ", site.centre or ""] if near is None else [f"{yards:g} yd from ", fight[near]]
    left = f": {_seconds_left(fight, grenade)} s to go."
    fight.log_public(f"The {grenade.burst.name} lies ", *where, left, page="B410", tone="warning")


@ARRIVE.hook(Grenade, MALFUNCTIONS, phase=Phase.FIRST)
async def _malfunction(fight: Fight, landing: Landing, usual: Usual[Landing, None]) -> None:
    """A fault makes it 1d seconds late, or up to TL4 may set it off in the hand. Anything else is a dud (B407)."""
    attack, total = landing.strike.attack, landing.strike.outcome.total or 0
    grenade, ranged = _being_thrown(fight, attack), attack.mode.ranged
    if grenade and ranged and not is_firebomb(attack.weapon) and total >= malfunction_number(fight, attack, ranged):
        row = await table_roll(fight, attack.who, "malfunction", f"The {grenade.burst.name} malfunctions", "B407")
        if row is not None and 5 <= row <= 14:
            _replace_grenade(fight, grenade, None)
            fight.log_public(f"The {grenade.burst.name} is a dud.", page="B407", event=About(attack.who))
            return
        if row is not None and row >= 15 and fight[attack.who].sheet.tl <= 4:
            await _goes_off_early(fight, attack.who, grenade)
            return
        if row is not None and (late := await table_roll(fight, None, "delay", "Seconds late", "B407", Dice(1))):
            until = grenade.until or fight.until_next_turn(attack.who, 0)
            _replace_grenade(fight, grenade, grenade.__replace__(until=until.__replace__(count=until.count + late)))
    await usual(landing)


async def _goes_off_early(fight: Fight, who: Id, grenade: Grenade) -> None:
    _replace_grenade(fight, grenade, None)
    fight.log_public(f"The {grenade.burst.name} blows up in ", fight[who], "'s hand.", page="B407", tone="bad")
    place = fight[who].place
    site = Site(place.hex, struck=who) if place else Site(None, named=((who, 0),), struck=who)
    await detonate(fight, grenade.burst, site, "roll", ask_who=place is None)


@on_scene_lapse(Grenade)
async def _goes_off(fight: Fight, grenade: Grenade) -> None:
    _replace_grenade(fight, None, None)
    hex, holder, diver = _hex_of(fight, grenade), grenade.holder, grenade.other
    struck, direct = (None, "") if _is_loose(fight, grenade) else (holder, "roll")
    if diver is not None and fight[diver].status.posture in LYING:
        place = fight[diver].place
        if hex is None or (place and place.hex == hex):
            struck, direct = diver, "contact"
    if holder is not None and (gear := _gear(fight, grenade)):
        use_up(fight, holder, gear)
    near = grenade.target if holder is None else holder
    named = {} if hex is not None or near is None else {near: grenade.yards}
    named |= {struck: 0} if hex is None and struck is not None else {}
    site = Site(hex, named=tuple(named.items()), struck=struck)
    await detonate(fight, grenade.burst, site, direct, ask_who=hex is None)


def _nearest(fight: Fight, who: Id) -> tuple[Grenade, float] | None:
    """The nearest live one on the ground, and its distance in hexes. Without a map the GM judges that."""
    place, found = fight[who].place, []
    for grenade in fight.encounter.scene.all(Grenade):
        if grenade.until and _is_loose(fight, grenade):
            hex = _hex_of(fight, grenade)
            found.append((grenade, place.hex.distance(hex) if place and hex is not None else 0))
    return min(found, key=lambda pair: pair[1], default=None)


def _is_any_loose(fight: Fight) -> bool:
    return any(each.until and _is_loose(fight, each) for each in fight.encounter.scene.all(Grenade))


async def _within(fight: Fight, who: Id, hexes: int, page: str) -> Grenade:
    found = needed(_nearest(fight, who), "No live grenade lies on the ground.")
    if found[1] > hexes:
        await fight.refuse(f"The {found[0].burst.name} is {found[1]:g} hexes from {fight[who].name}.", page)
    return found[0]


@command("Snatch up a grenade", "{who} snatches the grenade", turn_action=True, menu="Turn/Gear", offered=_is_any_loose)
async def snatch_grenade(fight: Fight, who: Who) -> None:
    """A Ready, from the knees, after which an Attack throws it back."""
    grenade = await _within(fight, who, 1, "B411")
    if fight[who].status.posture in ("standing", "crouching"):
        await fight.refuse(f"{fight[who].name} must kneel to pick it up.", "B411")
    if not free_hands(fight, who):
        await fight.refuse(f"{fight[who].name} has no hand free.", "B382")
    if await take_maneuver(fight, who, "ready") and grenade in fight.encounter.scene.effects:
        if grenade.holder is not None and (gear := _gear(fight, grenade)):
            use_up(fight, grenade.holder, gear)
        _replace_grenade(fight, grenade, Grenade(grenade.burst, who, until=grenade.until))
        fight.log_public(fight[who], f" snatches up the live {grenade.burst.name}.", page="B411", tone="warning")


@URGENT_WEAPON.hook(Grenade)
def _live_grenade_first(fight: Fight, who: Id, usual: str) -> str:
    live = next((each for each in fight.encounter.scene.all(Grenade) if each.holder == who), None)
    return usual if live is None else live.weapon or f"Live {live.burst.name}"


@WEAPONS.hook(Grenade)
def _to_throw_back(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A pound's weight goes 3.5 times ST in yards (B355)."""
    grenade = held_grenade(fight, who, "")
    if grenade is None:
        return weapons
    sheet, burst = fight[who].sheet, grenade.burst
    skill = sheet.skill("Throwing")
    ranged = Ranged("thrown", maximum=3.5 * strength(fight, who), radius=burst.radius)
    mode = Mode("", burst.damage, "Throwing", skill.level if skill else sheet.dx - 3, parry=None, ranged=ranged)
    return (Weapon(f"Live {burst.name}", (mode,), "hand", tags=(_LIVE,)), *weapons)


@command("Dive on a grenade", "{who} dives on the grenade", menu="Combatant/Defense", offered=_is_any_loose)
async def dive_on_grenade(fight: Fight, who: Who) -> None:
    """A sacrificial dodge and drop. The diver takes maximum damage, and is cover for everyone else."""
    grenade, strike = await _within(fight, who, step(fight, who), "B377"), blast_strike(who)
    if reasons := NO_DEFENSE(fight, strike):
        await fight.refuse(f"{fight[who].name} has no defense: {reasons[0].reason}.", reasons[0].page)
    elif refusal := why_not_step_away(fight, who):
        await fight.refuse(refusal.reason, refusal.page)
    defense = Defense(strike, "dodge", dodge(fight, who), options={"drop": True})
    attempt = await try_defense(fight, defense, [f"dives on the {grenade.burst.name}"])
    if attempt and attempt.outcome.succeeded and grenade in fight.encounter.scene.effects:
        if (place := fight[who].place) and (hex := _hex_of(fight, grenade)) is not None:
            await displace(fight, who, place.__replace__(hex=hex), "retreat")
        _replace_grenade(fight, grenade, grenade.__replace__(other=who))
        await STEPPED_AWAY(fight, who)
    elif attempt:
        fight.log_public(fight[who], " falls short of it.", page="B377")


@LEFT.hook(Grenade)
async def _count_fuse_by_clock(fight: Fight, who: Id) -> None:
    """A fuse that was counted in the turns of someone who has gone is counted by the clock."""
    for grenade in fight.encounter.scene.all(Grenade):
        if grenade.until and grenade.until.who == who:
            _replace_grenade(
                fight, grenade, grenade.__replace__(until=fight.for_seconds(_seconds_left(fight, grenade)))
            )


@MARKINGS.hook(Grenade)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    board = fight.encounter.board
    for grenade in fight.encounter.scene.all(Grenade):
        if board and grenade.until and (hex := _hex_of(fight, grenade)) is not None:
            is_loose = _is_loose(fight, grenade)
            holder = () if is_loose or grenade.holder is None else (grenade.holder,)
            if is_loose:
                yield from markings_of(board, grenade.burst, Site(hex))
            yield Marking("hexes", (hex,), f"{_seconds_left(fight, grenade)} s", "bad", True, holder)
            yield Marking("item", (hex,), f"Live {grenade.burst.name}", "bad", True, holder)


@TURN_OFFERS.hook((*_EXPLOSIVES, Grenade))
def _buttons(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    offers = [Offer(f"Arm {weapon.name}", arm_grenade(who), "A Ready (B410)") for weapon, _ in _armable(fight, who)[:1]]
    if (found := _nearest(fight, who)) and found[1] <= max(1, step(fight, who)):
        ways = (Offer("Snatch it up", snatch_grenade(who), "B411"), Offer("Dive on it", dive_on_grenade(who), "B377"))
        offers.append(Offer("Grenade", None, "A live grenade lies within reach", more=ways))
    return [*offers, *bar]
