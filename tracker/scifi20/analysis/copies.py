"""Starting a copy of a vessel as its original stands."""

from collections.abc import Iterator

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.placement import place_token
from tracker.scifi20.core.conditions import set_condition
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.plot.flight import give_altitude
from tracker.scifi20.rules.plot.plots import Altitude, on_plot
from tracker.scifi20.rules.vessels.detection import SILENT
from tracker.scifi20.rules.vessels.piloting import give_speed
from tracker.scifi20.rules.vessels.ranges import separation, set_range
from tracker.scifi20.rules.vessels.spaceflight import DECAYING, IN_ORBIT
from tracker.scifi20.rules.vessels.status import IN_ATMOSPHERE, speed, vessels


def starting_like(fight: Fight, who: Id, model: Id) -> Iterator[Command]:
    """On a plot it shares the original's hex, and so its ranges. A copy already has its heading."""
    if not fight.is_vessel(model):
        return
    status, place = fight[model].status, fight[model].place
    for name in filter(status.has, (IN_ATMOSPHERE, IN_ORBIT, DECAYING, SILENT)):
        yield set_condition((who,), name)
    if speed(fight, model):
        yield give_speed((who,), speed(fight, model))
    if altitude := status.one(Altitude):
        yield give_altitude((who,), altitude.metres)
    if place and on_plot(fight):
        yield place_token(who, place.hex)
    for other in vessels(fight):
        if other not in (who, model) and not (place and fight[other].place):
            band = separation(fight, other, model).band
            if fight.are_foes(who, other) or band != separation(fight, other, who).band:
                yield set_range(other, who, band)
