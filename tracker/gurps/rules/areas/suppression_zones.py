"""Suppression zones on the map: placing one, and seeing it while it lasts (B409)."""

from collections.abc import Iterator, Sequence

from tracker.board.areas import circle
from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.hooks import Phase
from tracker.engine.markings import Marking
from tracker.engine.parameters import Who, parse_hex
from tracker.engine.placement import board_holding
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.views import Offer
from tracker.gurps.core.display import MARKINGS
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.turn.maneuvers import Declared
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.positions.footprints import standing_on, yards_per_hex
from tracker.gurps.rules.ranged.automatics import automatic_weapon, has_automatic
from tracker.gurps.rules.ranged.suppression import SUPPRESSION, Suppression, is_in_swath, suppress, zones_between


def _swath(board: Board, gun: Hex, zones: Sequence[Hex]) -> tuple[Hex, ...]:
    near = circle(board, gun, max(map(gun.distance, zones)) + 1)
    return tuple(
        sorted(hex for hex in near if any(is_in_swath(gun, zone, hex, yards_per_hex(board)) for zone in zones))
    )


@command(
    "Suppression fire",
    "{who} picks a zone [at {zone}]",
    turn_action=True,
    menu="Turn",
    offered=while_anyone(lambda fight, who: fight[who].place and has_automatic(fight, who)),
)
async def place_zone(fight: Fight, who: Who, zone: Hex | None = None) -> None:
    """Click the hex to suppress, and see who is under fire before any shot is spent."""
    from tracker.gurps.rules.areas.placing import Preview, place_on_a_card

    standing_on(fight, who)
    most = automatic_weapon(fight, who, "")[3]
    settings: Settings = {"hex": str(zone or ""), "to": "", "shots": most}

    def ends() -> tuple[Hex, Hex]:
        if not settings["hex"]:
            raise BadInput("Click the hex to suppress.")
        first, last = parse_hex(str(settings["hex"])), parse_hex(str(settings["to"] or settings["hex"]))
        board_holding(fight, first, last)
        return first, last

    def preview(row: tuple[Hex, Hex]) -> Preview:
        board, place = standing_on(fight, who)
        hexes = _swath(board, place.hex, zones_between(*row))
        names = [each.name for each in fight.encounter.present() if each.place and each.place.hex in hexes]
        return [f"Under fire: {', '.join(names) or 'nobody yet'}."], (Marking("hexes", hexes, "", "warning"),)

    def card() -> Choice:
        fields = (
            Field("hex", "At hex", settings["hex"], on_map=True),
            Field("shots", "Shots", settings["shots"], low=1, high=most),
            Field(
                "to",
                "And on to hex",
                settings["to"],
                folded=True,
                tip="A row of zones, of 5 shots or more.",
                on_map=True,
            ),
        )
        title, options = f"{fight[who].name} suppresses a zone", (Option("ok", "Open fire"),)
        return Choice(who=who, purpose="zone", title=title, page="B409", fields=fields, options=options, default="ok")

    first, last = await place_on_a_card(fight, settings, card, ends, preview)
    await suppress.run(fight, who, first, last, "", int(settings["shots"]))


@MANEUVER_OFFER.hook(MAP, phase=Phase.LATE)
def _button(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    is_on_map = declared.maneuver is SUPPRESSION and fight[declared.who].place
    return offer.__replace__(command=place_zone(declared.who)) if is_on_map else offer


@MARKINGS.hook(MAP, Suppression)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    for fighter in fight.encounter.present():
        fire, board = fighter.status.one(Suppression), fight.encounter.board
        if fire and fire.zones and board and fighter.place:
            hexes = _swath(board, fighter.place.hex, fire.zones)
            yield Marking("hexes", hexes, "Suppressed", "warning", True, (fighter.id,))
