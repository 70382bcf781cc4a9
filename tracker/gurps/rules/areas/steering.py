"""Moving an area that its maker can steer, such as a whirlwind."""

from tracker.board.hexes import Hex
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.fight import Settings
from tracker.engine.markings import Marking
from tracker.engine.parameters import Who, parse_hex
from tracker.engine.placement import board_holding
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.views import Offer
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.features import Steered
from tracker.gurps.rules.areas.area_commands import tick_inside
from tracker.gurps.rules.areas.lasting import Area, areas, change_area, hexes_of
from tracker.gurps.rules.areas.placing import Preview, place_on_a_card
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.positions.footprints import yards


def _steered_by(fight: Fight, who: Id) -> tuple[Steered, Area] | None:
    """The latest."""
    own = (area for area in reversed(areas(fight)) if area.caster == who)
    found = ((area.feature(Steered) or (Steered(area.moves) if area.moves else None), area) for area in own)
    return next(((steering, area) for steering, area in found if steering), None)


def _shift(fight: Fight, area: Area, goal: Hex) -> None:
    """With whatever the same attack left in the same place."""
    for each in areas(fight):
        if each == area or (not each.is_spell and (each.caster, each.centre) == (area.caster, area.centre)):
            hexes = hexes_of(board_holding(fight, goal), each.fills.shape, goal, each.radius)
            change_area(fight, each, each.__replace__(hexes=hexes, centre=goal))


def _drifting(fight: Fight, who: Id) -> Area | None:
    return next((area for area in reversed(areas(fight)) if area.drifts and area.caster == who), None)


@command("Let an area drift", "the area of {who} drifts [to {hex}]")
async def drift_area(fight: Fight, who: Who, hex: Hex | None = None) -> None:
    """Move it with the wind or the current. This takes nobody's turn (B105)."""
    area = needed(_drifting(fight, who), f"{fight[who].name} has no area that drifts.")
    if area.centre is None:
        await tick_inside.run(fight, area.name)
        return
    settings: Settings = {"hex": str(area.centre)}

    def read() -> Hex:
        goal = parse_hex(str(settings["hex"] or area.centre))
        board_holding(fight, goal)
        return goal

    def preview(goal: Hex) -> Preview:
        return [], (Marking("hexes", hexes_of(board_holding(fight, goal), "", goal, area.radius), "", "warning"),)

    goal = hex or await place_on_a_card(
        fight, settings, lambda: _where_to(who, f"The {area.name} drifts", "B105", settings), read, preview
    )
    if now := _drifting(fight, who):
        _shift(fight, now, goal)
        fight.log_public("The cloud drifts to ", goal, ".", page="B105")


def _where_to(who: Id, title: str, page: str, settings: Settings) -> Choice:
    field, go = Field("hex", "To", settings["hex"], on_map=True), (Option("ok", "Move it"),)
    return Choice(who=who, purpose="area", title=title, page=page, fields=(field,), options=go, default="ok")


@command("Move an area", "{who} steers the area [to {hex}]", turn_action=True)
async def steer_area(fight: Fight, who: Who, hex: Hex | None = None) -> None:
    """Concentrate, to move an area. Without a map, tick those whom it then takes in."""

    def steered() -> tuple[Steered, Area]:
        return needed(_steered_by(fight, who), f"{fight[who].name} has no area to move.")

    steering, area = steered()
    if area.centre is None:
        if await take_maneuver(fight, who, "concentrate"):
            await tick_inside.run(fight, area.name)
        return
    start, most = area.centre, steering.yards or 2 * area.radius - 1
    settings: Settings = {"hex": str(hex or start)}

    def read() -> Hex:
        goal = parse_hex(str(settings["hex"] or start))
        if (far := yards(board_holding(fight, goal), start.distance(goal))) > most:
            raise BadInput(f"The {area.name} moves {most:g} yards a second, and that is {far:g}.")
        return goal

    def moved(goal: Hex) -> tuple[Hex, ...]:
        return hexes_of(board_holding(fight, goal), area.fills.shape, goal, area.radius)

    def preview(goal: Hex) -> Preview:
        return [f"Up to {most:g} yards."], (Marking("hexes", moved(goal), "", "warning"),)

    def card() -> Choice:
        return _where_to(who, f"{fight[who].name} moves the {area.name}", area.row.page, settings)

    goal = read() if hex else await place_on_a_card(fight, settings, card, read, preview)
    if await take_maneuver(fight, who, "concentrate"):
        area, hexes = steered()[1], moved(goal)
        for other in [each for each in areas(fight) if steering.carries and each.fills.of == steering.carries]:
            shifted = {
                Hex(each.q + goal.q - start.q, each.r + goal.r - start.r) for each in other.hexes if each in area.hexes
            }
            carried = {*other.hexes} - {*area.hexes} | shifted & {*hexes}
            change_area(fight, other, other.__replace__(hexes=tuple(sorted(carried))))
        _shift(fight, area, goal)
        looks = steering.carries or area.fills.looks.removeprefix("a ")
        fight.log_public(f"The {looks} moves to ", goal, ".", page=area.row.page)


@TURN_OFFERS.hook(Area)
def _button(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    found = _steered_by(fight, who)
    if cloud := _drifting(fight, who):
        bar = [*bar, Offer(f"Drift the {cloud.name}", drift_area(who), drift_area.summary)]
    return [*bar, Offer(f"Move the {found[0].carries or found[1].name}", steer_area(who))] if found else bar
