"""Everything that a map draws, as plain values, so that the GM's and the players' maps are drawn alike."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.log import Tone
from tracker.engine.map_fog import Sight
from tracker.engine.sides import side_numbers
from tracker.engine.views import Badge, Marking, Pool
from tracker.resources import table
from tracker.ui.document import Document
from tracker.ui.map.sprites import Mark
from tracker.ui.painting import share_left

if TYPE_CHECKING:
    from tracker.engine.public import PublicView, Remark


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
    marks: tuple[Mark, ...]
    """The conditions that matter most."""
    out: bool
    active: bool
    portrait: str
    unseen: bool = False
    """The players are not shown it."""
    carried: bool = False
    altitude: str = ""
    glyph: str = ""
    is_miniature: bool = False
    """A real one stands on the screen there, so only the ring of its turn is drawn."""

    @property
    def number(self) -> str:
        """Of a numbered copy."""
        _, _, last = self.name.rpartition(" ")
        return last if last.isdecimal() and len(last) < 4 and last != self.name else ""


class Scene(NamedTuple):
    board: Board | None = None
    tokens: tuple[Token, ...] = ()
    markings: tuple[Marking, ...] = ()
    seen: frozenset[Hex] | None = None
    images: Mapping[str, bytes] = {}
    for_players: bool = False
    """Fog is opaque."""
    eyes: tuple[Hex, ...] = ()
    remembered: frozenset[Hex] = frozenset()


def health_of(pools: Sequence[Pool]) -> float | None:
    return share_left(pools[0]) if pools and pools[0].maximum > 0 else None


def _marks(badges: "Sequence[Badge | Remark]", posture: str) -> tuple[Mark, ...]:
    """A grave condition with no glyph of its own still gets a warning."""
    if not badges and not posture:
        return ()
    tones: dict[str, Tone] = {(each.id or each.text).casefold(): each.tone for each in badges}
    tones.setdefault(posture, "plain")
    glyphs = table("window/icons")["conditions"]
    marks = {glyph: tones[name] for name, glyph in glyphs.items() if name in tones}
    if any(tone == "bad" and name not in glyphs for name, tone in tones.items()):
        marks.setdefault("exclamation-thick", "bad")
    return tuple(marks.items())[:3]


def _altitude(badges: "Sequence[Badge | Remark]") -> str:
    return next((badge.text for badge in badges if badge.text.startswith("↑")), "")


def gm_scene(document: Document, known: dict[Id, Token] | None = None) -> Scene:
    """`known` holds the tokens that are still right, and gains the others."""
    encounter, known = document.encounter, {} if known is None else known
    if encounter.board is None:
        return Scene()
    sides, tokens = side_numbers(encounter.combatants), []
    for combatant in encounter.listed():
        if combatant.place and combatant.presence != "fled":
            side, token = sides[combatant.side], known.get(combatant.id)
            if token is None or token.side != side:
                token = known[combatant.id] = _token(document, combatant, combatant.place, side)
            tokens.append(token)
    markings = tuple(document.system.markings(document.fight))
    sight = Sight(document.fight)
    clear = sight.clear
    is_being_drawn = encounter.board.fog == "auto" and not clear  # With no PC on it yet, all of it would be shaded.
    scene = Scene(encounter.board, tuple(tokens), markings, None if is_being_drawn else clear, encounter.images)
    return scene._replace(eyes=sight.eyes, remembered=sight.remembered)


def _token(document: Document, combatant: AnyCombatant, place: Place, side: int) -> Token:
    row = document.row(combatant.id)
    return Token(
        who=combatant.id,
        name=combatant.name,
        place=place,
        body=document.system.footprint(document.fight, combatant.id, place),
        side=side,
        health=health_of(row.pools),
        posture=row.posture,
        marks=_marks(row.badges, row.posture),
        glyph=document.system.glyph(combatant),
        out=row.out and combatant.presence == "present",
        active=combatant.id == document.encounter.active,
        portrait=combatant.portrait,
        unseen=combatant.hidden or combatant.presence == "reserve",
        carried=combatant.carrier is not None,
        altitude=_altitude(row.badges),
    )


def players_scene(view: "PublicView") -> Scene:
    tokens = tuple(
        Token(
            who=-1,
            name=fighter.name,
            place=fighter.place,
            body=fighter.body,
            side=fighter.side,
            health=health_of(fighter.pools),
            posture=fighter.posture,
            marks=_marks(fighter.badges, fighter.posture),
            glyph=fighter.glyph,
            out=fighter.out,
            active=fighter.active,
            portrait=fighter.portrait,
            carried=fighter.carried,
            altitude=_altitude(fighter.badges),
        )
        for fighter in view.fighters
        if fighter.place
    )
    return Scene(view.board, tokens, view.markings, view.seen, view.images, True, view.eyes, view.remembered)
