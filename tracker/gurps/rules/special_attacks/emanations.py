"""Emanation: an area around the user, who is spared. It is resisted, and never parried (B112)."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.board.hexes import Hex
from tracker.engine.cards import OK, gm_card
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.log import Word
from tracker.engine.log_events import About
from tracker.engine.markings import Marking
from tracker.engine.questions import Choice, Field
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.card import CARD_FIELDS, CARD_TITLE
from tracker.gurps.core.attack.plan import ATTACK_MARKINGS, ATTACK_NOTES, WEAPONS, Attack, Strike
from tracker.gurps.core.attack.targets import standoff
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.display import MARKINGS
from tracker.gurps.core.exchange.sequence import ATTACK_WORDS, RESOLVE, ResolvePhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.areas.bursts import body_of, disc_of, friends_of
from tracker.gurps.rules.areas.lasting import Area
from tracker.gurps.rules.positions.levels import altitude
from tracker.gurps.rules.special_attacks.costs import OfAnAttack, noted
from tracker.gurps.rules.special_attacks.exposure import Steeped, expose, keep_up, standing_attacks
from tracker.gurps.rules.special_attacks.persistence import leave_area
from tracker.gurps.rules.wounds.special_damage import as_delivered

_AN_EMANATION = Carried(WeaponKind.EMANATION)


class Near(OfAnAttack, frozen=True, tag="near"):
    """Without a map: whether the GM last had another fighter within the emanation."""

    other: Id
    inside: bool


def _cloud(fight: Fight, who: Id, mode: Mode) -> set[Hex]:
    board = fight.encounter.board
    if board is None or fight[who].place is None:
        return set()
    return {hex for centre in body_of(fight, who) for hex in disc_of(board, centre, mode.use.emanation)}


def _exposed(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> list[Id]:
    """Those who give off the same thing are spared."""

    def is_kin(other: Fighter) -> bool:
        return any(
            each.name == weapon.name and each.modes[0].use == weapon.modes[0].use
            for each in other.sheet.weapons
            if each.modes
        )

    others = (other for other in fight.encounter.present() if other.id != who and not has(fight, other.id, "dead"))
    spared = friends_of(fight, who) if "selective area" in mode.use.marks else ()
    return [other.id for other in others if not is_kin(other) and other.id not in spared]


def _on_the_map(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> list[Id]:
    cloud, height = _cloud(fight, who, mode), altitude(fight, who)
    return [
        other
        for other in _exposed(fight, who, weapon, mode)
        if not cloud.isdisjoint(body_of(fight, other)) and abs(altitude(fight, other) - height) < mode.use.emanation
    ]


def within_emanation(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> list[Id]:
    """Off the map, the foes."""
    if fight.encounter.board is not None and fight[who].place is not None:
        return _on_the_map(fight, who, weapon, mode)
    return [other for other in _exposed(fight, who, weapon, mode) if fight[other].side != fight[who].side]


async def _as_the_gm_says(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> list[Id]:
    """The ticks start as they were left, or else on every foe who is not known to be farther off."""
    settings: Settings = {}

    def ticks() -> dict[Id, Field]:
        known = {each.other: each.inside for each in fight[who].status.all(Near) if each.name == weapon.name}
        fields = {}
        for other in fight.each(_exposed(fight, who, weapon, mode)):
            is_close = int(standoff(fight, who, other.id).get("range", 0)) < mode.use.emanation
            usual = known.get(other.id, is_close and other.side != fight[who].side)
            fields[other.id] = Field(other.name, other.name, settings.get(other.name, usual))
        return fields

    def card() -> Choice | None:
        title = f"Who is within {fight[who].name}'s {weapon.name}, of radius {mode.use.emanation:g} yd?"
        return gm_card("emanation", title, "B112", fields.values(), OK) if (fields := ticks()) else None

    await fight.choose(card, settings)
    inside = {other: bool(field.value) for other, field in ticks().items()}
    for other, is_inside in inside.items():
        fight.end_effect(who, Near(weapon.name, other, not is_inside))
        fight.replace_effect(who, *[Near(weapon.name, other, is_inside)] * 2)
    return [other for other in inside if inside[other]]


async def emanate(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> None:
    is_placed = fight.encounter.board is not None and fight[who].place is not None
    victims = _on_the_map(fight, who, weapon, mode) if is_placed else await _as_the_gm_says(fight, who, weapon, mode)
    for victim in victims:
        if mode.use.always_on:
            if noted(fight, victim, Steeped, weapon.name):
                continue
            fight.add_effect(victim, Steeped(weapon.name, until=fight.for_seconds(1)))
        if mode.damage.riders.onset:
            fight.log_gm(f"{fight[victim].name} is within {fight[who].name}'s {weapon.name}.", "B112")
        else:
            words = fight[victim], " is within ", fight[who], f"'s {weapon.name}."
            fight.log_public(*words, page="B112", tone="warning", event=About(victim))
        await expose(fight, who, victim, weapon, mode, "", "area", "large area")
    if mode.use.persists and not mode.use.always_on and (damage := as_delivered(mode.damage)).kind:
        inside = () if is_placed else tuple(victims)
        area = Area(weapon.name, inside=inside, damage=damage, linked=mode.linked, caster=who, holder=who)
        leave_area(fight, area.__replace__(radius=mode.use.emanation), mode.use)


@TURN_ENDED.hook(_AN_EMANATION)
async def _each_turn(fight: Fight, who: Id) -> None:
    """It acts where its user has ended the turn."""
    for weapon, mode in standing_attacks(fight, who):
        is_due = mode.use.emanation and mode.use.always_on and weapon.name not in fight.turn(who).attacks
        if is_due and await keep_up(fight, who, weapon, mode):
            await emanate(fight, who, weapon, mode)


@WEAPONS.hook(_AN_EMANATION)
def _with_no_reach(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """It is aimed at nobody, so nobody is out of its reach or range."""
    return tuple(map(_unaimed, weapons))


@lru_cache(maxsize=1024)
def _unaimed(weapon: Weapon) -> Weapon:
    modes = tuple(mode.__replace__(ranged=Ranged()) if mode.use.emanation else mode for mode in weapon.modes)
    return weapon if modes == weapon.modes else weapon.__replace__(modes=modes)


@RESOLVE.hook(WeaponKind.EMANATION, phase=ResolvePhase.AREA)
async def _when_used(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    attack = strike.attack
    await (usual(strike) if attack.called else emanate(fight, attack.who, attack.weapon, attack.mode))


@CARD_TITLE.hook(WeaponKind.EMANATION)
def _title(fight: Fight, attack: Attack, title: str) -> str:
    return f"{fight[attack.who].name} lets loose {attack.weapon.name}"


@ATTACK_WORDS.hook(WeaponKind.EMANATION)
def _words(fight: Fight, attack: Attack, words: list[Word]) -> list[Word]:
    return [fight[attack.who], f" lets loose {attack.weapon.name}."]


@CARD_FIELDS.hook(WeaponKind.EMANATION)
def _no_target(fight: Fight, attack: Attack, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return tuple(field for field in fields if field.key in ("weapon", "modifier"))


@ATTACK_NOTES.hook(WeaponKind.EMANATION)
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    if attack.mode.use.always_on:
        yield "It also acts by itself, at the end of any turn spent otherwise."
    if attack.position.on_map:
        names = [fight[each].name for each in _on_the_map(fight, attack.who, attack.weapon, attack.mode)]
        yield f"Catches {', '.join(names) or 'nobody'}."


@ATTACK_MARKINGS.hook(WeaponKind.EMANATION)
def _template(fight: Fight, attack: Attack) -> Iterator[Marking]:
    if cloud := _cloud(fight, attack.who, attack.mode):
        yield Marking("hexes", tuple(sorted(cloud)), "", "bad")


@MARKINGS.hook(_AN_EMANATION)
def _clouds(fight: Fight, _: None) -> Iterator[Marking]:
    for fighter in (each for each in fight.encounter.present() if not is_out(fight, each.id)):
        for _weapon, mode in standing_attacks(fight, fighter.id):
            if mode.use.emanation and mode.use.always_on and (cloud := _cloud(fight, fighter.id, mode)):
                yield Marking("hexes", tuple(sorted(cloud)), "", "warning")
