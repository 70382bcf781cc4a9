"""Electric shocks, and what metal armor is worth against them (B432-433)."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many
from tracker.gurps.catalogue.named_effects import NamedEffect, pin
from tracker.gurps.core.arms import drop, droppable, side_of, state_of
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.conditions import Onset, afflict, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import LAYERS, Blow, Layer, dr_of, is_electric, layers_against
from tracker.gurps.core.injury.knockdown import STUN_RECOVERY
from tracker.gurps.core.injury.locations import location_kind
from tracker.gurps.core.injury.wounds import STRUCK, Impact
from tracker.gurps.core.rolls.success import margin_of
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.status import worn_armor
from tracker.gurps.rules.checks.hazard_rolls import MENU, strike, withstand
from tracker.gurps.rules.checks.ordeals import Ordeal, begin_ordeal

Source = Literal["plain", "surface", "arcing", "piercing", "disruptor"]

_DIVISORS = {"surface": 0.5, "arcing": 2, "piercing": 5}
_METAL = re.compile(r"\b(?:plate|mail|scale|steel|iron|bronze|metal)|(?:breast|back)plate|chainmail|helm\b", re.I)


class Jolted(Effect, frozen=True, tag="jolted"):
    """No roll to recover from stun is made until it runs out."""


def is_metal(armor: Armor) -> bool:
    return not armor.natural and ("metal" in armor.tags or bool(_METAL.search(armor.name)))


@LAYERS.hook(("burn", "aff"))
def _metal_armor_conducts(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    """All the metal in the way is worth DR 1."""
    if not layers or not is_electric(blow.damage, blow.source):
        return layers
    metal = [layer for layer in layers if layer.dr and is_metal(layer.armor)]
    return [Layer(int(layer is metal[0]), layer.armor) if layer in metal else layer for layer in layers]


@ATTACK_MODIFIERS.hook(("burn", "aff"))
def _metal_armor_to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if is_electric(attack.mode.damage, attack.weapon.name):
        yield Modifier("Target in metal armor", 2 * any(map(is_metal, worn_armor(fight[attack.target]))), "B432")


@command(
    "Stunning shock", "{who} is|are zapped [at {modifier}] [by {source}] [for {seconds} s|second|seconds]", menu=MENU
)
async def zap(fight: Fight, who: Many, modifier: int = 0, source: Source = "plain", seconds: Count = 0) -> None:
    """Nonlethal electricity: HT at +2 to −4. Give seconds of contact for a shock that lasts. Arcing is divisor 2."""
    async for each in fight.one_by_one(who):
        fight.log_public(fight[each], " gets an electric shock.", page="B432", tone="warning")
        await _zap(fight, each, modifier - 5 * (source == "disruptor"), source, seconds)


async def _zap(fight: Fight, who: Id, strength: int, source: Source, seconds: int) -> None:
    layers = layers_against(fight, Blow(who, Damage(kind="aff"), 0, source="electricity"))
    insulation = [layer for layer in layers if layer.dr and not is_metal(layer.armor)]
    dr = dr_of(insulation, _DIVISORS.get(source, 1)) if insulation else 0
    dr += sum(layer.dr for layer in layers if is_metal(layer.armor))
    modifiers = Modifier("The shock", strength, "B432"), Modifier("DR", dr, "B432")
    roll = await withstand(fight, who, "shock", "resists the shock", "B432", *modifiers, threat="electricity")
    if roll is None or roll.succeeded:
        return
    held = seconds + max(1, 20 - fight[who].sheet.ht) if seconds else 0
    if source == "disruptor":
        await begin_ordeal(fight, who, Ordeal("paralyzed", "HT", 1, "B432", modifier=strength), max(1, held))
        return
    await afflict(fight, who, "stunned", level=strength, page="B432")
    if held:
        fight.set_effect(who, Jolted(until=fight.for_seconds(held)))
        fight.log_gm(f"{fight[who].name} cannot roll to recover for {held} seconds.", "B432")


@command(
    "Lethal shock",
    "{who} is|are electrocuted by {dice} [to|in {location}] [for {seconds} s|second|seconds]",
    menu=MENU,
)
async def electrocute(
    fight: Fight, who: Many, dice: Dice, location: Annotated[str, location_kind("who")] = "", seconds: Count = 0
) -> None:
    """1d−3 to 3d at home, 6d or more for lightning. With a location it burns and stuns, but spares the heart."""
    async for each in fight.one_by_one(who):
        tags: tuple[HitTag, ...] = () if location else ("whole body",)
        harm = await strike(fight, each, Damage(dice, "burn", flags=("sur",)), "electricity", "B432", location, tags)
        if harm and harm.injury and not location and not fight.is_on(NO_CHECKS.id):
            await _resist_lethal_shock(fight, each, harm.injury, seconds)


async def _resist_lethal_shock(fight: Fight, who: Id, injury: int, seconds: int) -> None:
    roll = await withstand(
        fight,
        who,
        "shock",
        "resists the shock",
        "B432",
        Modifier("Injury", -(injury // 2), "B432"),
        threat="electricity",
    )
    if roll is None or roll.succeeded:
        return
    if roll.critical or await margin_of(fight, roll) <= -5:
        await afflict(fight, who, "in cardiac arrest", page="B432")
    while_out = max(1, 20 - fight[who].sheet.ht) * MINUTE
    if not is_out(fight, who):
        await afflict(fight, who, "unconscious", fight.for_seconds(seconds + while_out), page="B432")
        pin(fight, who, NamedEffect("Shaky", level=1, known=True, until=fight.for_seconds(seconds + 2 * while_out)))


@STRUCK.hook(("burn", "aff"), unless=NO_CHECKS.id)
async def _localized_shock(fight: Fight, impact: Impact) -> None:
    blow, harm = impact
    who = blow.victim
    if not harm.injury or not is_electric(blow.damage, blow.source) or "whole body" in blow.tags or is_out(fight, who):
        return
    hurt = Modifier("Injury", -(harm.injury // 2), "B433")
    has_own_roll = any(each.when == "side effect" for each in blow.damage.riders.inflicts)
    roll = (
        None
        if has_own_roll
        else await withstand(fight, who, "shock", "resists the shock", "B433", hurt, threat="electricity")
    )
    if roll and not roll.succeeded:
        await afflict(fight, who, "stunned", page="B433")
    if harm.location.kind in ("arm", "hand"):
        await _keep_grip(fight, who, harm.location)


async def _keep_grip(fight: Fight, who: Id, limb: Location) -> None:
    fighter = fight[who]
    held = [each for each in droppable(fighter) if side_of(fighter, state_of(fighter, each).hand) == limb.side]
    roll = await withstand(fight, who, "grip", "tries to hold on", "B433", score="Will") if held else None
    if roll and not roll.succeeded:
        drop(fight, who, held, "B433")


@STUN_RECOVERY.hook(Jolted)
def _no_stun_recovery(fight: Fight, stun: Onset, target: Tally | None) -> Tally | None:
    return None if stun.name == "stunned" and fight[stun.who].status.one(Jolted) else target
