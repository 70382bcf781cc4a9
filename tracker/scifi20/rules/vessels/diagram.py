"""The range bands as the window draws them."""

from tracker.engine.bands import BANDS_AROUND, Bands, Plotted
from tracker.engine.encounter import Id
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.vessel import BANDS
from tracker.scifi20.rules.vessels.pursuit import Pursuing
from tracker.scifi20.rules.vessels.ranges import bands_apart
from tracker.scifi20.rules.vessels.status import is_basic, is_destroyed, speed_in_words, vessels


def _caption(fight: Fight, who: Id) -> str:
    if is_destroyed(fight, who):
        return "destroyed"
    chase = "".join(f", after {fight[each.target].name}" for each in fight[who].status.all(Pursuing))
    return speed_in_words(fight, who) + chase


@BANDS_AROUND.hook()
def _bands(fight: Fight, wanted: Id | None, usual: Bands | None) -> Bands | None:
    """Around the vessel of whoever is asked for, or else the players' own. Turns change neither that nor the order."""
    if not is_basic(fight):
        return usual
    fleet, players = sorted(vessels(fight)), sorted(each.id for each in fight.encounter.present() if each.player)
    choices = (fight.vessel_of(who) for who in (wanted, *players) if who is not None)
    centre = next((who for who in choices if who is not None and who in fleet), fleet[0])
    others = [Plotted(who, bands_apart(fight, centre, who), _caption(fight, who)) for who in fleet if who != centre]
    return Bands(tuple(band.title() for band in BANDS), Plotted(centre, 0, _caption(fight, centre)), tuple(others))
