"""A burst goes off: who dives, the damage to each, and fragments (B377, B413-415)."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.markings import Marking
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import find_combatant, split_list
from tracker.engine.questions import Choice, Field, Option, Roll
from tracker.engine.rulebook import Switch
from tracker.engine.stages import Event
from tracker.gurps.areas.bursts import (
    Burst,
    Site,
    caught,
    danger_zone,
    is_in_reach,
    markings_of,
    sheltered,
    who_is_caught,
)
from tracker.gurps.areas.fragments import throw_fragments
from tracker.gurps.attack.plan import Attack, Strike
from tracker.gurps.conditions import conditions_of, has
from tracker.gurps.defense.dodges import dive_for_cover
from tracker.gurps.defense.options import NO_DEFENSE
from tracker.gurps.effects import Effect
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import Blow, at_least, effective_dr
from tracker.gurps.injury.knockback import Knockback
from tracker.gurps.injury.wounds import suffer
from tracker.gurps.rolls.success import Outcome
from tracker.gurps.sheet.damage import Damage
from tracker.gurps.sheet.scores import max_hp
from tracker.gurps.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.tactical.knockback import KNOCKBACK_ORIGIN
from tracker.gurps.tactical.walking import displace
from tracker.gurps.views import MARKINGS
from tracker.gurps.vitals import step

BLAST_ALL_OVER = Switch(
    "house.large-area-blasts",
    "Blasts meet large-area DR",
    "A blast meets the mean of torso DR and the weakest exposed DR, not torso DR.",
    "B400",
)
_BLAST = Weapon("blast", (Mode(ranged=Ranged()),), tags=("area", "special"))
_DIVES, _SAFE = "dives", "is sheltered"
_VICTIM = re.compile(r"(.+?)(?: (?:at )?(\d{1,5}(?:\.\d)?) ?(?:yd|yards?)?)?", re.I)


class GoingOff(Effect, frozen=True, tag="going off"):
    """On the scene while a burst is resolved, so that the map shows it and knockback leads away from it."""

    burst: Burst
    centre: Hex
    apex: Hex | None = None


class Detonation(NamedTuple):
    burst: Burst
    site: Site


DETONATED: Event[Detonation] = Event("a burst has gone off")


def parse_victims(text: str, fight: Fight) -> tuple[tuple[Id, float], ...]:
    """ "Orc 2, Ann at 3 yards". A name alone is at the centre."""
    names = {fighter.name.casefold(): fighter.id for fighter in fight.encounter.listed()}
    found: dict[Id, float] = {}
    for part in split_list(text):
        if part.casefold() in names:
            found[names[part.casefold()]] = 0
        elif named := _VICTIM.fullmatch(part):
            found[find_combatant(named[1], fight)] = float(named[2] or 0)
    return tuple(found.items())


def blast_strike(who: Id) -> Strike:
    """What a defense against a blast is made against."""
    return Strike(Attack(who, who, _BLAST, _BLAST.modes[0]), Outcome(who, "attack", Tally((), 0), succeeded=True))


async def detonate(fight: Fight, burst: Burst, site: Site, direct: str = "", ask_who: bool = False) -> None:
    """`direct` is what the one struck has still to take: "roll" for the full dice, "contact" for their maximum."""
    shown = GoingOff(burst, site.centre, site.apex) if site.centre is not None else None
    if shown:
        fight.change_scene(lambda scene: scene.adding(shown))
    where = "" if site.centre is None else f" {'toward' if burst.cone else 'at'} {site.centre}"
    fight.tell(f"The {burst.name} {'explodes' if burst.explodes else 'spreads'}{where}.", burst.page, "warning")
    for who in sheltered(fight, burst, site):
        fight.tell(f"{fight[who].name} is sheltered by a wall.", "B413", "good")
    if burst.damage.fragments or (burst.damage.kind and (burst.damage.dice != Dice(0) or burst.damage.kind == "aff")):
        victims = await _take_cover(fight, burst, site, ask_who)
        cover = _body_as_cover(fight, burst, site.struck) if direct == "contact" and site.struck is not None else 0
        await _deal(fight, burst, site, victims, direct, cover)
        await throw_fragments(fight, burst, site, victims, cover)
    elif burst.damage.text and not burst.smoke:
        for who in caught(fight, burst, site):
            fight.note(f"{fight[who].name} is caught: {burst.damage}.", burst.page, "plain")
    if shown:
        fight.change_scene(lambda scene: scene.without(shown))
    await DETONATED(fight, Detonation(burst, site))


def _body_as_cover(fight: Fight, burst: Burst, who: Id) -> int:
    torso = fight[who].sheet.body.torso.name
    return effective_dr(fight, Blow(who, Damage(kind=burst.damage.kind), 0, torso)) + max_hp(fight[who].sheet)


def _way_out(fight: Fight, burst: Burst, site: Site, who: Id) -> Hex | None:
    """A free hex outside the danger, within a step."""
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None:
        return None
    zone = danger_zone(board, burst, site)
    taken = {other.place.hex for other in fight.encounter.present() if other.place}
    edge = [place.hex]
    for _ in range(min(step(fight, who), 20)):
        edge = list(dict.fromkeys(near for hex in edge for _, near in board.exits(hex) if near not in taken))
        taken.update(edge)
        if way := next((hex for hex in edge if hex not in zone), None):
            return way
    return None


def _would_dive(fight: Fight, burst: Burst, site: Site, who: Id, distance: float) -> bool:
    """A dive ends prone, so it is preselected only where it can help."""
    if burst.explodes and not burst.fragment_reach:
        worst = _blow(fight, burst, site, who, burst.damage.dice.highest, distance)
        return worst.basic > effective_dr(fight, worst) or burst.damage.kind == "aff"
    if burst.explodes or (burst.dissipates and not burst.cone):
        return True
    if site.centre is not None:
        return _way_out(fight, burst, site, who) is not None
    return bool(burst.cone) or not is_in_reach(burst, distance + step(fight, who))


def _can_dive(fight: Fight, site: Site, who: Id) -> bool:
    is_helpless = any(kind.helpless for kind in conditions_of(fight, who))
    return who != site.struck and not is_helpless and not NO_DEFENSE(fight, blast_strike(who))


async def _take_cover(fight: Fight, burst: Burst, site: Site, ask_who: bool) -> dict[Id, float]:
    """One card for everyone, then the dives. Who is still caught, and how far off."""
    settings: Settings = {"caught": ", ".join(f"{fight[who].name} {far:g}" for who, far in site.named)}
    typed = settings["caught"]

    def located() -> tuple[Site, str]:
        try:
            named = site.named if settings["caught"] == typed else parse_victims(str(settings["caught"]), fight)
        except BadInput as error:
            return site, str(error)
        return site._replace(named=named), ""

    def toggles(word: str) -> dict[Id, Field]:
        now, fields = located()[0], {}
        for who, far in caught(fight, burst, now).items():
            key = f"{fight[who].name} {word}"
            if word == _DIVES and _can_dive(fight, now, who):
                fields[who] = Field(key, key, settings.get(key, _would_dive(fight, burst, now, who, far)), page="B377")
            elif word == _SAFE and who != site.struck:
                fields[who] = Field(key, key, settings.get(key, False), folded=True, page="B413")
        return fields

    def card() -> Choice | None:
        (now, problem), divers = located(), toggles(_DIVES)
        fields = (*divers.values(), *toggles(_SAFE).values())
        if not fields and not ask_who:
            return None
        tip = "Names, each with its yards from the centre, or from the apex of a cone: Orc 2, Ann 5"
        return Choice(
            who=None,
            purpose="cover",
            title=f"{burst.name[:1].upper()}{burst.name[1:]}, {burst.damage}: who dives for cover?",
            page=burst.page,
            fields=(*[Field("caught", "Near it", settings["caught"], tip=tip)] * ask_who, *fields),
            notes=(problem,) if problem else tuple(who_is_caught(fight, burst, now)),
            options=(Option("ok", "Resolve"),),
            default="ok",
            automatic=not ask_who and all(fight.encounter.rolls_automatically(who) for who in divers),
        )

    while await fight.choose(card, settings) and located()[1]:
        pass
    gone, site = [who for who, field in toggles(_SAFE).items() if field.value], located()[0]
    for who in gone:
        fight.tell(f"{fight[who].name} is sheltered.", "B413", "good")
    before, named = caught(fight, burst, site), dict(site.named)
    for who in [who for who, field in toggles(_DIVES).items() if field.value and who not in gone]:
        way = None if burst.explodes else _way_out(fight, burst, site, who)
        if await dive_for_cover(fight, who, None if way or burst.cone else site.centre):
            if way and (place := fight[who].place):
                await displace(fight, who, Place(way, place.facing), "retreat")
            if who in named:
                named[who] += burst.length + 1 if burst.cone else step(fight, who)
    after = caught(fight, burst, site._replace(named=tuple(named.items())))
    for who in before:
        if who not in after:
            fight.tell(f"{fight[who].name} gets clear.", "B377", "good")
    return {who: far for who, far in after.items() if who not in gone}


async def _deal(fight: Fight, burst: Burst, site: Site, victims: dict[Id, float], direct: str, cover: int) -> None:
    """Each has a roll of their own, on one card. Nobody rolls who is too far off to take a point."""
    dice = burst.damage.dice
    is_in_full = {who: who == site.struck and burst.explodes for who in victims}
    hurt = [
        who
        for who, far in victims.items()
        if burst.damage.kind
        and (
            bool(direct)
            if is_in_full[who]
            else (far <= burst.blast_reach and (burst.damage.resist is not None or dice.highest >= burst.divisor(far)))
        )
    ]

    def card(who: Id) -> Roll:
        divisor = 1 if is_in_full[who] else burst.divisor(victims[who])
        title = f"{dice} {burst.damage.kind} to {fight[who].name}" + (f", ÷{divisor:.3g}" if divisor != 1 else "")
        return Roll(who=site.attacker, purpose="damage", title=title, page=burst.page, dice=dice, style="amount")

    rolled = [who for who in hurt if dice.count and not (is_in_full[who] and direct == "contact")]
    answers = await fight.roll_together(f"Damage from the {burst.name}", [partial(card, who) for who in rolled])
    rolls = dict(zip(rolled, answers, strict=True))
    for who in hurt:
        answer = rolls.get(who)
        if (answer is None and who in rolls) or has(fight, who, "dead"):
            continue
        total = at_least(answer[1].total or 0, burst.damage) if answer else dice.highest
        blow = _blow(fight, burst, site, who, total, None if is_in_full[who] else victims[who])
        if cover and who != site.struck:
            blow = blow.__replace__(tags=blow.tags | {f"cover DR {cover}"})
        if blow.basic or burst.damage.kind == "aff":
            await suffer(fight, blow.__replace__(generated=bool(answer and answer[1].generated)))
        else:
            fight.note(f"{fight[who].name} is unhurt: {'; '.join(blow.remarks) or 'no damage'}.", burst.page)


def _blow(fight: Fight, burst: Burst, site: Site, who: Id, total: int, distance: float | None) -> Blow:
    """The distance is None for one struck directly, against whom alone a blast's armor divisor counts."""
    damage, tags, remarks = burst.damage.__replace__(fragments=None), {"area"}, []
    if not burst.explodes or fight.is_on(BLAST_ALL_OVER.id):
        tags.add("large area")
    if distance is not None:
        divisor, is_resisted = burst.divisor(distance), damage.resist is not None
        if burst.explodes:
            damage = damage.__replace__(divisor=1)
        if is_resisted and (burst.dissipates or burst.explodes):
            damage = damage.__replace__(resist=(damage.resist or 0) + (int(divisor) if distance else 0))
        elif divisor != 1:
            remarks.append(f"{total} ÷ {divisor:.3g} at {distance:g} yd, B414")
            total = int(total / divisor + 1e-9)
        if 0 < burst.half_damage <= distance:
            tags.add("past 1/2D")
            if not is_resisted:
                total //= 2
                remarks.append("halved past 1/2D, B378")
    place, origin = fight[who].place, site.origin
    is_behind = place and origin and origin != place.hex and (place.hex.direction_to(origin) - place.facing) % 6 == 3
    return Blow(
        who,
        damage,
        total,
        fight[who].sheet.body.torso.name,
        site.attacker,
        burst.name,
        from_behind=bool(is_behind),
        tags=frozenset(tags),
        remarks=tuple(remarks),
        linked=burst.linked if distance is None or not burst.explodes else (),
    )


def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    if board := fight.encounter.board:
        for each in fight.encounter.scene.all(GoingOff):
            yield from markings_of(board, each.burst, Site(each.centre, each.apex), public=True)
            if each.apex is None:
                yield Marking("item", (each.centre,), each.burst.name, "bad", public=True)


def _from_the_centre(fight: Fight, knockback: Knockback, usual: Hex | None) -> Hex | None:
    going_off = fight.encounter.scene.all(GoingOff)
    return Site(going_off[-1].centre, going_off[-1].apex).origin if going_off else usual


RULES = (BLAST_ALL_OVER, GoingOff, MARKINGS.plug(_markings), KNOCKBACK_ORIGIN.plug(_from_the_centre))
