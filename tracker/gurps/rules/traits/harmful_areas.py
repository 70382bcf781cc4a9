"""An area sets a Weakness going for as long as a fighter is in it, as Sunlight does for a vampire (B161)."""

from tracker.engine.encounter import Id
from tracker.gurps.core.fight import PLACED, Fight
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Exposure
from tracker.gurps.model.threats import threats_in
from tracker.gurps.rules.areas.lasting import AREA_ENDED, Area, areas, is_inside
from tracker.gurps.rules.traits.exposure import set_exposure


class ExposedByArea(Effect, frozen=True, tag="exposed by area"):
    what: str


@TURN_CAME.hook(Exposure, (Area, ExposedByArea))
async def _follow_the_areas(fight: Fight, who: Id) -> None:
    around = {threat for area in areas(fight) if is_inside(fight, who, area) for threat in area.row.threats}
    for weakness, _ in fight.features(who).all(Exposure):
        mark, is_in_it = ExposedByArea(weakness.what), not around.isdisjoint(threats_in(weakness.what))
        if not weakness.lacking and is_in_it != (mark in fight[who].status.effects):
            (fight.add_effect if is_in_it else fight.end_effect)(who, mark)
            await set_exposure.run(fight, who, weakness.what, is_in_it)


@PLACED.hook(ExposedByArea)
async def _moved(fight: Fight, who: Id) -> None:
    await _follow_the_areas(fight, who)


@AREA_ENDED.hook(ExposedByArea)
async def _area_ended(fight: Fight, _: Area) -> None:
    for who in fight.encounter.order:
        await _follow_the_areas(fight, who)
