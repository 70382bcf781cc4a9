"""What the players may know. Their window is given these types alone, so it cannot show anything else."""

from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.engine.bands import BANDS_AROUND
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.fight import AnyFight
from tracker.engine.happenings import Happening, happenings
from tracker.engine.log import Entry, Tone
from tracker.engine.map_fog import Sight
from tracker.engine.public_map import public_board, public_markings, spilled_light
from tracker.engine.public_turn import Prompt, Result, aimed, last_result, latest_news, legal_moves, prompt_for, steered
from tracker.engine.questions import Question
from tracker.engine.sides import side_numbers
from tracker.engine.system import RuleSystem
from tracker.engine.views import Marking, Pool
from tracker.engine.witnessing import players_lines

LOG_LINES = 60


class Remark(Struct, frozen=True):
    text: str
    tone: Tone
    id: str = ""


class PublicFighter(Struct, frozen=True):
    name: str
    side: int
    active: bool
    out: bool
    place: Place | None
    body: tuple[Hex, ...]
    pools: tuple[Pool, ...]
    """Empty for an NPC."""
    health: str
    posture: str
    badges: tuple[Remark, ...]
    portrait: str
    carried: bool = False
    glyph: str = ""
    player: bool = False
    takes_turns: bool = True
    """It is in the fight, and does not just act in the turn of its vessel."""
    next: bool = False


class PublicBand(Struct, frozen=True):
    name: str
    fighters: tuple[PublicFighter, ...]


class PublicView(Struct, frozen=True):
    round: str = ""
    fighters: tuple[PublicFighter, ...] = ()
    log: tuple[Remark, ...] = ()
    board: Board | None = None
    """Without secret labels, or anything that lies under fog."""
    seen: frozenset[Hex] | None = None
    """None when there is no fog."""
    markings: tuple[Marking, ...] = ()
    images: Mapping[str, bytes] = {}
    """The portraits of those listed, and the whole background, over which the fog is drawn."""
    bands: tuple[PublicBand, ...] = ()
    """In place of a map: whom ranges are measured from, and then each band from the nearest."""
    prompt: Prompt | None = None
    result: Result | None = None
    news: tuple[str, ...] = ()
    outcome: str = ""
    """Of the blow that has just been struck in this turn. The news then leads up to it."""
    moves: tuple[tuple[Hex, ...], ...] = ()
    move_names: tuple[str, ...] = ()
    arcs: tuple[Marking, ...] = ()
    """Of the PC whose turn it is."""
    happenings: tuple[Happening, ...] = ()
    eyes: tuple[Hex, ...] = ()
    """Where the lines of sight start."""
    remembered: frozenset[Hex] = frozenset()


def public_view(
    system: RuleSystem, fight: AnyFight, question: Question | None = None, news: Sequence[Entry] = ()
) -> PublicView:
    """`news` is the end of the log that the last input wrote."""
    encounter, sight = fight.encounter, Sight(fight)
    seen = sight.clear
    bodies = {who: body for who in encounter.order if (body := sight.body(who)) is not None}
    sides = side_numbers(fight.each(sorted(bodies)))
    known = {who: _fighter(system, fight, fight[who], sides, bodies) for who in bodies}
    shown, round_number = _turn_shown(fight, known)
    if shown is not None:
        known[shown] = known[shown].__replace__(active=True)
    if (coming := _next(system, fight, known, shown)) is not None:
        known[coming] = known[coming].__replace__(next=True)
    board = encounter.board and public_board(sight)
    pictures = {fighter.portrait for fighter in known.values()}
    if board and board.background:
        pictures.add(board.background.image)
    drawn = (*system.markings(fight), *aimed(system, fight, sight, question), *spilled_light(sight)) if board else ()
    mover = steered(fight, sight) if board else None
    arcs = (
        each.__replace__(public=True, public_label="") for each in (() if mover is None else system.arcs(fight, mover))
    )
    moves = legal_moves(system, fight, sight, mover) if mover is not None and question is None else {}
    numbers = {number: sides.get(side) for side, number in side_numbers(encounter.combatants).items()}
    latest, outcome = latest_news(fight, sight)
    return PublicView(
        round=f"{system.round_name.capitalize()} {round_number}" if encounter.round else "",
        fighters=tuple(known.values()),
        log=tuple(Remark(*line) for line in islice(players_lines(sight, fight.log), LOG_LINES))[::-1],
        board=board,
        seen=seen,
        markings=public_markings(sight, drawn, numbers),
        eyes=sight.eyes,
        remembered=sight.remembered,
        images={key: data for key, data in encounter.images.items() if key in pictures},
        bands=() if board else _public_bands(fight, known),
        prompt=prompt_for(system, fight, sight, question),
        result=last_result(fight),
        news=latest,
        outcome=outcome,
        moves=tuple(moves.values()),
        move_names=tuple(moves),
        arcs=public_markings(sight, arcs, numbers),
        happenings=happenings(encounter, news, sight) if board else (),
    )


def _turn_shown(fight: AnyFight, known: Mapping[Id, PublicFighter]) -> tuple[Id | None, int]:
    """Whose, and in which round. A turn of nobody's would betray an unseen foe, so the one before seems to go on."""
    order, active, number = fight.encounter.order, fight.encounter.active, fight.encounter.round
    if active in known or active not in order:
        return active if active in known else None, number
    able = [who for who in order if who in known and known[who].takes_turns]
    earlier = set(order[: order.index(active)])
    if before := [who for who in able if who in earlier]:
        return before[-1], number
    if able and number > 1:
        return able[-1], number - 1
    return next(iter(able), None), number


def _next(system: RuleSystem, fight: AnyFight, known: Mapping[Id, PublicFighter], active: Id | None) -> Id | None:
    """Of those whom the players can see."""
    order = fight.encounter.order
    if active not in order:
        return None
    at = order.index(active)
    coming = enumerate(order[at + 1 :] + order[:at], at + 1)
    able = ((who, place < len(order)) for place, who in coming if who in known and not known[who].out)
    return next((who for who, this_round in able if system.gets_turn(fight, who, this_round)), None)


def _public_bands(fight: AnyFight, known: Mapping[Id, PublicFighter]) -> tuple[PublicBand, ...]:
    """Around the players' own side, and within it around whoever is active."""
    for who in sorted(known, key=lambda who: (known[who].side != 0, not known[who].active, known[who].out)):
        bands = BANDS_AROUND(fight, who, None)
        if bands is None:
            break
        if bands.centre.who in known:
            others = [each for each in bands.others if each.who in known]
            rows = (
                PublicBand(name, tuple(known[each.who] for each in others if each.band == index))
                for index, name in enumerate(bands.names)
            )
            return PublicBand("Range from", (known[bands.centre.who],)), *rows
    return ()


def public_log(fight: AnyFight) -> list[Entry]:
    """All that the players have been told. It has no pages, which could say what lay behind a symptom."""
    return [Entry(text, tone=tone) for text, tone in players_lines(Sight(fight), fight.log)][::-1]


def _fighter(
    system: RuleSystem,
    fight: AnyFight,
    combatant: AnyCombatant,
    sides: dict[str, int],
    bodies: Mapping[Id, tuple[Hex, ...]],
) -> PublicFighter:
    fled, body = combatant.presence == "fled", bodies[combatant.id]
    place = Place(body[0], combatant.place.facing) if body and combatant.place else combatant.place
    row = system.row(fight, combatant.id)
    return PublicFighter(
        name=combatant.name,
        side=sides[combatant.side],
        active=False,
        out=row.out or fled,
        place=None if fled else place,
        body=() if fled else body,
        pools=row.pools if combatant.player else (),
        health=row.health,
        posture=row.posture,
        badges=tuple(
            Remark(badge.text, badge.tone, badge.id)
            for badge in row.badges
            if (badge.public or combatant.player) and not badge.secret and all(who in bodies for who in badge.subjects)
        ),
        portrait=combatant.portrait,
        carried=combatant.carrier in bodies,
        glyph=system.glyph(combatant),
        player=combatant.player,
        takes_turns=not (row.out or fled) and system.gets_turn(fight, combatant.id, False),
    )
