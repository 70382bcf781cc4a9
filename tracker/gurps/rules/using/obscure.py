"""Obscure, as an area that goes with its user (B72)."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.features import Action, Procedure
from tracker.gurps.rules.areas.bursts import disc_of
from tracker.gurps.rules.areas.lasting import Area, areas, close_area, is_inside, open_area
from tracker.gurps.rules.areas.visibility import crossed
from tracker.gurps.rules.senses.darkness import TOTAL, darkness_for
from tracker.gurps.rules.using.usables import USE, WORKS, Usage, usables


def _cloud(fight: Fight, usage: Usage) -> Area | None:
    name = usage.usable.action.effect
    return next((each for each in areas(fight) if (each.name, each.caster) == (name, usage.who)), None)


@USE.hook(Action(rule="obscure"))
async def _switch_off(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    if cloud := _cloud(fight, usage):
        await close_area(fight, cloud)
        fight.log_gm(f"{fight[usage.who].name} ends {usage.usable.name}.", "B72", "plain")
    else:
        await usual(usage)


@WORKS.hook(Action(rule="obscure"))
async def _obscure(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """It goes with its user, or stays where it is sent. One that costs FP must be paid for again after a minute."""
    (centre,), action, level = usage.subjects, usage.usable.action, min(10, usage.usable.source.level)
    cloud = Area(action.effect, inside=(centre,), level=level, caster=usage.who, holder=centre, radius=action.radius)
    drifts, board, place = usage.usable.says("drifting"), fight.encounter.board, fight[centre].place
    cloud = cloud.__replace__(drifts=True, holder=None) if drifts else cloud
    if (drifts or centre != usage.who) and board and place:
        hexes = tuple(disc_of(board, place.hex, action.radius))
        cloud = cloud.__replace__(hexes=hexes, centre=place.hex, inside=(), holder=None)
    open_area(fight, cloud.__replace__(until=fight.for_seconds(60) if action.fp else None))
    fight.log_gm(f"−{level} to see within {action.radius} yards of {fight[centre].name}.", "B72", "plain")


@ATTACK_MODIFIERS.hook("obscure")
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """Only the thickest counts, and with darkness it is −10 at worst. Its maker sees through a Defensive one."""
    who, level = attack.who, 0
    for area in areas(fight):
        if Procedure("obscure") in area.row.features and (is_inside(fight, who, area) or crossed(fight, attack, area)):
            own = () if area.caster is None else usables(fight, area.caster).values()
            words = " ".join(
                word for each in own if each.action.rule == "obscure" for word in each.source.details
            ).lower()
            sees_heat = fight.features(who).has("infravision") and "infravision" not in words
            is_spared = sees_heat or (who == area.caster and "defensive" in words)
            level = max(level, 0 if is_spared else area.level)
    if level and not fight.features(who).has("blind"):
        yield Modifier("Obscure", -min(level, TOTAL - darkness_for(fight, attack)), "B72")
