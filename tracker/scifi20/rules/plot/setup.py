"""Laying out the plot, and bringing vessels onto it (Advanced Combat)."""

from typing import Annotated, Literal

from tracker.board.layout import Place
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.log_events import Announced
from tracker.engine.map_images import drop_unused_images
from tracker.engine.mapping import remove_map
from tracker.engine.parameters import Many, one_of
from tracker.engine.placement import put
from tracker.engine.questions import Option
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.plot import plots
from tracker.scifi20.rules.plot.barrage import Barrage
from tracker.scifi20.rules.plot.compass import POINTS, entry_hex
from tracker.scifi20.rules.plot.control import Fall, Skid
from tracker.scifi20.rules.plot.flight import Looping
from tracker.scifi20.rules.plot.missiles import Missile
from tracker.scifi20.rules.plot.passage import Course, set_down, whereabouts
from tracker.scifi20.rules.plot.plots import PAGE, STRATEGIC, Plot, centre, on_plot, the_plot
from tracker.scifi20.rules.plot.squadrons import InSquadron
from tracker.scifi20.rules.plot.worlds import World
from tracker.scifi20.rules.vessels.arguments import MENU
from tracker.scifi20.rules.vessels.status import IN_ATMOSPHERE, has_vessels, in_space, set_speed, vessels

_BY_SIDE = (2, 8, 4, 10, 0, 6)
_MIDDLE_FIRST = (3, 4, 2, 5, 1, 6)

_WAYS = {1: "up", 4: "right", 7: "down", 10: "left"}
_HEADINGS = [Option(str(number), str(number), _WAYS.get(number, "")) for number in range(1, POINTS + 1)]

Heading = Annotated[str, one_of(lambda fight, before: _HEADINGS).__replace__(shape="direction")]


def _bring_in(fight: Fight, who: Id, facing: int) -> None:
    """By the side opposite its heading, in the free hex nearest the middle."""
    taken = {each.place.hex for each in fight.encounter.present() if each.place and each.id != who}
    hexes = [entry_hex(centre(0), facing // 2, face) for face in _MIDDLE_FIRST]
    set_down(fight, who, Place(next((hex for hex in hexes if hex not in taken), hexes[0]), facing))
    fight.log_public(fight[who], " enters the strategic plot at ", *whereabouts(fight, who), ".", page=STRATEGIC)


def _forget(fight: Fight) -> None:
    fight.change_scene(lambda scene: scene.without(Plot).without(Missile).without(World))
    for each in fight.encounter.combatants:
        for kind in (Course, Barrage, Skid, Fall, Looping):
            fight.end_effect(each.id, kind)


@command("Lay out the plot", "plot on [the] [{where}]", "plot in {where}", menu="Fight/Vessels", offered=has_vessels)
async def start_plot(fight: Fight, where: Literal["space", "surface"] | None = None) -> None:
    """Play vessels by the advanced rules. The strategic plot replaces the map, and each side enters by an edge."""
    fleet = [who for who in vessels(fight) if fight[who].carrier is None]
    if where is None and not fleet:
        raise BadInput("Add a vessel first, or say where: “plot in space” or “plot on the surface”.")
    space = where == "space" if where else all(in_space(fight, who) for who in fleet)
    _forget(fight)
    for each in fight.encounter.combatants:
        put(fight, each.id, None)
    plots.lay_out(fight, Plot(space))
    drop_unused_images(fight)
    fight.log_public(
        f"The advanced rules apply, {'in space' if space else 'on the surface'}.", page=PAGE, event=Announced()
    )
    sides = list(dict.fromkeys(fight[who].side for who in fleet))
    for who in fleet:
        if not space and in_space(fight, who):
            await afflict(fight, who, IN_ATMOSPHERE)
            await set_speed(fight, who, fight.vessel(who).top_speed // 2)
        _bring_in(fight, who, _BY_SIDE[sides.index(fight[who].side) % 6])


@command("Put the plot away", "plot off", menu="Fight/Vessels", offered=on_plot)
async def end_plot(fight: Fight) -> None:
    """Go back to the basic rules and their range bands."""
    the_plot(fight)
    _forget(fight)
    for each in fight.encounter.combatants:
        fight.end_effect(each.id, InSquadron)
    await remove_map.run(fight)
    fight.log_public("The basic rules apply.", page=PAGE, event=Announced())


@command("Enter the plot", "{who} enters|enter the plot on heading {heading}", menu=MENU, offered=on_plot)
async def enter_plot(fight: Fight, who: Many, heading: Heading) -> None:
    """Put vessels on the strategic plot, at the side opposite their heading. Heading 1 is up, and 4 is right."""
    the_plot(fight)
    for each in who:
        fight.vessel(each)
        _bring_in(fight, each, int(heading) - 1)


@command("Set heading", "heading of {who} {heading}", menu=MENU, offered=on_plot)
async def give_heading(fight: Fight, who: Many, heading: Heading) -> None:
    """Turn vessels where they are, with no action. Heading 1 is up, and 4 is right."""
    the_plot(fight)
    for each in who:
        place = needed(fight[each].place, f"{fight[each].name} is not on the plot.")
        set_down(fight, each, Place(place.hex, int(heading) - 1))
