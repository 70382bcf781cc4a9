"""The GM's commands for lasting areas: who is in one, ending one, and smoke (B394, B439)."""

from typing import Annotated

from tracker.board.hexes import Hex
from tracker.engine.cards import APPLY, CANCEL, gm_card
from tracker.engine.commands import command
from tracker.engine.errors import BadInput, Cancelled, needed
from tracker.engine.fight import Settings
from tracker.engine.log_events import About
from tracker.engine.names import folded, listing
from tracker.engine.parameters import Count, Many, offering
from tracker.engine.placement import board_holding, has_map
from tracker.engine.questions import Choice, Field, Option
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.rules.areas.bursts import disc_of
from tracker.gurps.rules.areas.detonation import DETONATED, Detonation
from tracker.gurps.rules.areas.keeping_out import gets_across
from tracker.gurps.rules.areas.lasting import Area, areas, change_area, close_area, label_of, log_end, open_area

MENU = "Fight/Areas"


async def _pick(fight: Fight, name: str, among: list[Area]) -> Area:
    fitting = [area for area in among if folded(area.name).startswith(folded(name))]
    if not fitting:
        raise BadInput(f"No such area is called “{name}”." if among else "There is no such area.")
    if len(fitting) == 1:
        return fitting[0]
    places = [f"at {area.hexes[len(area.hexes) // 2]}" if area.hexes else "" for area in fitting]
    options = [Option(str(n + 1), label_of(fight, area), places[n]) for n, area in enumerate(fitting)]
    key = await choose_option(fight, None, "area", "Which area?", "", *options, automatic=False)
    if key is None or fitting[int(key) - 1] not in areas(fight):
        raise Cancelled
    return fitting[int(key) - 1]


def _unmapped(fight: Fight) -> list[Area]:
    return [area for area in areas(fight) if not area.hexes]


AreaName = Annotated[str, offering(lambda fight, before: (area.name for area in areas(fight)))]


@command("End an area…", "end [the] area [{name}]", menu=MENU, offered=lambda fight: bool(areas(fight)))
async def end_area(fight: Fight, name: AreaName = "") -> None:
    """Take a fire, a cloud or a spell's area off the scene."""
    area = await _pick(fight, name, areas(fight))
    log_end(fight, area)
    await close_area(fight, area)


def _set_inside(fight: Fight, area: Area, inside: set[int]) -> None:
    change_area(fight, area, area.__replace__(inside=tuple(sorted(inside))))
    fight.log_gm(
        f"In the {area.name}: {listing([fight[who].name for who in sorted(inside)]) or 'nobody'}.", tone="plain"
    )


async def _cross(fight: Fight, area: Area, fighters: Many, inward: bool) -> None:
    def now() -> Area:
        return next((each for each in areas(fight) if each.__replace__(tried=area.tried) == area), area)

    across = {
        who for who in fighters if (who in area.inside) != inward and await gets_across(fight, who, now(), inward)
    }
    _set_inside(fight, now(), set(area.inside) ^ across)


@command("Who is in an area…", "list [the] area [{name}]", menu=MENU, offered=lambda fight: bool(_unmapped(fight)))
async def tick_inside(fight: Fight, name: AreaName = "") -> None:
    """Without a map, tick those who are inside."""
    area = await _pick(fight, name, _unmapped(fight))
    settings: Settings = {}

    def ticks() -> dict[int, Field]:
        return {
            each.id: Field(each.name, each.name, settings.get(each.name, each.id in area.inside))
            for each in fight.encounter.present()
        }

    def card() -> Choice:
        return gm_card("inside", f"Who is in the {area.name}?", area.row.page, ticks().values(), APPLY, CANCEL)

    if await fight.choose(card, settings) == APPLY.key:
        _set_inside(fight, area, {who for who, tick in ticks().items() if tick.value})


@command("Enter an area", "{who} enters|enter the area [{name}]")
async def enter_area(fight: Fight, who: Many, name: AreaName = "") -> None:
    """Without a map."""
    area = await _pick(fight, name, _unmapped(fight))
    await _cross(fight, area, who, inward=True)


@command("Leave an area", "{who} leaves|leave the area [{name}]")
async def leave_area(fight: Fight, who: Many, name: AreaName = "") -> None:
    """Without a map."""
    area = await _pick(fight, name, _unmapped(fight))
    await _cross(fight, area, who, inward=False)


def _smoke(fight: Fight) -> list[Area]:
    return [area for area in areas(fight) if area.name == "Smoke"]


def _fill_with_smoke(fight: Fight, hex: Hex, radius: float, seconds: int) -> None:
    hexes = tuple(disc_of(board_holding(fight, hex), hex, radius))
    open_area(fight, Area("Smoke", hexes, until=fight.for_seconds(seconds) if seconds else None))
    fight.log_public("Smoke fills the air at ", hex, ".", page="B394")


@command("Place smoke", "smoke at {hex} [radius {radius}] [for {seconds} seconds]", menu=MENU, offered=has_map)
async def place_smoke(fight: Fight, hex: Hex, radius: Count = 2, seconds: Count = 0) -> None:
    """A cloud that hides those in and behind it. A radius of 1 is one hex."""
    _fill_with_smoke(fight, hex, radius, seconds)


@command("Clear the smoke", "clear [the] smoke", menu=MENU, offered=lambda fight: bool(_smoke(fight)))
async def clear_smoke(fight: Fight) -> None:
    """Take all smoke off the map."""
    first = needed(next(iter(_smoke(fight)), None), "There is no smoke.")
    for cloud in _smoke(fight):
        await close_area(fight, cloud)
    fight.log_public("The smoke clears.", page="B394", event=About(at=next(iter(first.hexes), None)))


@DETONATED.hook()
async def _from_a_grenade(fight: Fight, detonation: Detonation) -> None:
    burst, centre, board = detonation.burst, detonation.site.centre, fight.encounter.board
    if burst.smoke and centre is not None and board and board.holds(centre):
        _fill_with_smoke(fight, centre, burst.radius, MINUTE)
