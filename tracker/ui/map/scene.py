"""Everything that a map draws, as plain values, so that the GM's and the players' maps are drawn alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.public import PublicView, Remark, seen_hexes, side_numbers
from tracker.engine.views import Badge, Marking, Pool
from tracker.ui.document import Document


class Token(NamedTuple):
    who: Id
    """-1 on the players' map."""
    name: str
    place: Place
    body: tuple[Hex, ...]
    side: int
    health: float | None
    """The share of the first pool that is left."""
    posture: str
    alarm: Tone | None
    """The tone of the worst condition."""
    out: bool
    active: bool
    portrait: str
    unseen: bool = False
    """The players are not shown it."""
    carried: bool = False
    altitude: str = ""


class Scene(NamedTuple):
    board: Board | None = None
    tokens: tuple[Token, ...] = ()
    markings: tuple[Marking, ...] = ()
    seen: frozenset[Hex] | None = None
    images: Mapping[str, bytes] = {}
    for_players: bool = False
    """Fog is opaque."""


def share_left(pools: Sequence[Pool]) -> float | None:
    return pools[0].value / pools[0].maximum if pools and pools[0].maximum > 0 else None


def _alarm(tones: Sequence[Tone]) -> Tone | None:
    return "bad" if "bad" in tones else "warning" if "warning" in tones else None


def _altitude(badges: Sequence[Badge | Remark]) -> str:
    return next((badge.text for badge in badges if badge.text.startswith("↑")), "")


def gm_scene(document: Document) -> Scene:
    encounter, fight, system = document.encounter, document.fight, document.system
    if encounter.board is None:
        return Scene()
    sides, tokens = side_numbers(encounter), []
    for combatant in encounter.listed():
        if combatant.place and combatant.presence != "fled":
            row = document.own_row(combatant.id)
            token = Token(
                who=combatant.id,
                name=combatant.name,
                place=combatant.place,
                body=system.footprint(fight, combatant.id, combatant.place),
                side=sides[combatant.side],
                health=share_left(row.pools),
                posture=row.posture,
                alarm=_alarm([badge.tone for badge in row.badges]),
                out=row.out and combatant.presence == "present",
                active=combatant.id == encounter.active,
                portrait=combatant.portrait,
                unseen=combatant.hidden or combatant.presence == "reserve",
                carried=combatant.carrier is not None,
                altitude=_altitude(row.badges),
            )
            tokens.append(token)
    return Scene(encounter.board, tuple(tokens), tuple(system.markings(fight)), seen_hexes(encounter), encounter.images)


def players_scene(view: PublicView) -> Scene:
    tokens = tuple(
        Token(
            who=-1,
            name=fighter.name,
            place=fighter.place,
            body=fighter.body,
            side=fighter.side,
            health=share_left(fighter.pools),
            posture=fighter.posture,
            alarm=_alarm([badge.tone for badge in fighter.badges]),
            out=fighter.out,
            active=fighter.active,
            portrait=fighter.portrait,
            carried=fighter.carried,
            altitude=_altitude(fighter.badges),
        )
        for fighter in view.fighters
        if fighter.place
    )
    return Scene(view.board, tokens, view.markings, view.seen, view.images, for_players=True)
