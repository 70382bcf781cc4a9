"""Areas whose edge some creatures cannot cross, such as a Pentagram."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.gurps.catalogue.subjects import seems_to_be
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.success import best_target
from tracker.gurps.model.features import KeepsOut
from tracker.gurps.rules.areas.lasting import Area, areas, areas_with, change_area, is_inside
from tracker.gurps.rules.positions.stages import DANGERS, STRIDE, Stride


def _in_the_way(fight: Fight, who: Id, area: Area) -> KeepsOut | None:
    ward = area.feature(KeepsOut)
    is_free = ward is None or who == area.caster or (who, True) in area.tried
    return None if is_free or not (ward and seems_to_be(fight[who], ward.subjects)) else ward


async def gets_across(fight: Fight, who: Id, area: Area, inward: bool) -> bool:
    """The contest is rolled once, and its result stands for as long as the area does."""
    ward, page = _in_the_way(fight, who, area), area.row.page
    if ward is None or not (inward or ward.both_ways):
        return True
    has_won = False
    if (who, False) not in area.tried:
        own = Contestant(who, lambda: best_target(fight, who, "resistance", [ward.roll], threats=area.threats))
        maker = who if area.caster is None or fight[area.caster].presence == "absent" else area.caster
        spell = Contestant(maker, lambda: Tally.of(Modifier(area.name, area.skill), []))
        contest = await quick_contest(fight, "crossing", page, own, spell)
        has_won = contest is not None and contest.victory > 0
        for now in areas(fight) if contest else ():
            if now.number == area.number and now.name == area.name:
                change_area(fight, now, now.__replace__(tried=(*now.tried, (who, has_won))))
    deed = "forces a way across" if has_won else "cannot cross"
    fight.log_public(fight[who], f" {deed} the edge of the {area.name}.", page=page, tone="warning")
    return has_won


@STRIDE.hook(KeepsOut)
async def _at_the_edge(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    for _, area in areas_with(fight, KeepsOut):
        inward = stride.end.hex in area.hexes
        if inward != (stride.start.hex in area.hexes) and not await gets_across(fight, stride.who, area, inward):
            return False
    return await usual(stride)


@DANGERS.hook(KeepsOut)
def _shut(fight: Fight, who: Id, found: dict[Hex, str]) -> dict[Hex, str]:
    shut = [area for _, area in areas_with(fight, KeepsOut) if (who, False) in area.tried]
    return found | {hex: area.name for area in shut for hex in area.hexes}


@ATTACK_REFUSALS.hook(KeepsOut, "melee")
def _no_reaching_in(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    for ward, area in areas_with(fight, KeepsOut) if attack.is_melee else ():
        here, there = (is_inside(fight, who, area) for who in (attack.who, attack.target))
        if here != there and (there or ward.both_ways) and _in_the_way(fight, attack.who, area):
            yield Refusal(f"{fight[attack.who].name} cannot reach across the {area.name}.", area.row.page)
