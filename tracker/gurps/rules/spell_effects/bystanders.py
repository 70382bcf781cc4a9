"""A flash or a bang that reaches all who are near, whatever the energy."""

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id
from tracker.gurps.catalogue.bestowing import BESTOWED, Bestowal
from tracker.gurps.catalogue.triggers import pass_on
from tracker.gurps.core.conditions import foes_of, is_out
from tracker.gurps.core.fight import CASTER, Fight
from tracker.gurps.model.catalogue import Source, spell_row
from tracker.gurps.model.features import Around
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.threats import widened
from tracker.gurps.rules.areas.detonation import DETONATED, Detonation
from tracker.gurps.rules.positions.footprints import yards_per_hex


def _distances(fight: Fight, centre: Hex | None) -> dict[Id, float] | None:
    """In yards, of those whom no wall shelters. None without a map."""
    board = fight.encounter.board
    if board is None or centre is None:
        return None
    placed = [(each.id, each.place.hex) for each in fight.encounter.present() if each.place]
    return {
        who: centre.distance(hex) * yards_per_hex(board) for who, hex in placed if not board.walls_between(centre, hex)
    }


async def _spread(fight: Fight, around: Around, source: Source, by: Id | None, distances: dict[Id, float]) -> None:
    for who, yards in distances.items():
        if who == by or is_out(fight, who) or not around.beyond < yards <= around.yards:
            continue
        if immunity := fight.features(who).immunity(widened(source.row.threats)):
            fight.log_gm(f"{fight[who].name} is immune to {source.row.name}: {immunity.row.name}.", immunity.row.page)
        else:
            await pass_on(fight, Bestowal(who, by, source, around), around.then)


@BESTOWED.hook(Around)
async def _around_the_subject(fight: Fight, given: Bestowal) -> None:
    """Without a map it catches the subject; or, if that is the caster, every foe."""
    who, row, place = given.subject, given.source.row, fight[given.subject].place
    if type(given.feature) is Around and not (isinstance(row, SpellRow) and row.attack):
        unmapped = dict.fromkeys(foes_of(fight, who) if who == given.by else [who], 0.0)
        await _spread(
            fight, given.feature, given.source, given.by, _distances(fight, place.hex if place else None) or unmapped
        )


@DETONATED.hook(CASTER)
async def _around_the_burst(fight: Fight, detonation: Detonation) -> None:
    row, site = spell_row(detonation.burst.name), detonation.site
    for around in row.features if row and row.attack else ():
        if row and type(around) is Around:
            unmapped = dict(site.named) | ({} if site.struck is None else {site.struck: 0})
            await _spread(fight, around, Source(row), site.attacker, _distances(fight, site.centre) or unmapped)
