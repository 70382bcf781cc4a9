"""Blunt trauma, and armor that corrodes or wears away (B47, B379)."""

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Many
from tracker.engine.views import Badge
from tracker.gurps.core.fight import ABLATIVE, Fight
from tracker.gurps.core.injury.harm import INJURY, LAYERS, Blow, Harm, Layer, dr_of, layers_against, location_of
from tracker.gurps.core.injury.ledger import keep_record, ledger_of
from tracker.gurps.core.injury.wounds import STRUCK, Impact
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.damage import PIERCING
from tracker.gurps.model.status import Fighter

_STOPPED_PER_HP = {"cr": 5, "cut": 10, "imp": 10} | dict.fromkeys(PIERCING, 10)
_DOUBLED = dict.fromkeys(_STOPPED_PER_HP, 5) | {"burn": 10, "cor": 10}
"""With Double Blunt Trauma (B104)."""
_NATURAL = "natural "


class Wear(Effect, frozen=True, tag="armor wear"):
    lost: dict[str, int]
    """DR gone, by the layer's label."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        tip = "; ".join(f"{label}: −{lost}" for label, lost in self.lost.items())
        return Badge("DR damaged", "warning", f"{tip} (B47, B379)")


def _label(fight: Fight, blow: Blow, armor: Armor) -> str:
    """A layer that covers everything wears as a whole, and any other only where it is hit."""
    location = location_of(fight, blow)
    where = f" on the {'torso' if location.kind == 'vitals' else location.name}" if armor.covers else ""
    return f"{_NATURAL if armor.natural else ''}{armor.name or 'DR'} {armor.dr}{where}"


@LAYERS.hook(Wear, phase=Phase.EARLY)
def _as_worn(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    wear = fight[blow.victim].status.one(Wear)
    if wear is None:
        return layers
    return [Layer(max(0, dr - wear.lost.get(_label(fight, blow, armor), 0)), armor) for dr, armor in layers]


@INJURY.hook(phase=Phase.EARLY)
def _blunt_trauma(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    """What flexible armor stops outright still bruises, less whatever rigid armor over it took."""
    per_hp = (_DOUBLED if "dbt" in blow.damage.flags else _STOPPED_PER_HP).get(blow.damage.kind)
    if harm.penetrating or not per_hp or blow.basic < per_hp or "nbt" in blow.damage.flags:
        return harm
    layers = layers_against(fight, blow)
    while layers and not ((layers[-1].armor.flexible or layers[-1].armor.tough_skin) and layers[-1].dr):
        layers = layers[:-1]
    if blow.basic > dr_of(layers, blow.damage.divisor):
        return harm
    rigid = [layer for layer in layers if not (layer.armor.flexible or layer.armor.tough_skin)]
    trauma = max(0, blow.basic - (dr_of(rigid, blow.damage.divisor) if rigid else 0)) // per_hp
    return harm.__replace__(injury=trauma, remarks=(*harm.remarks, "blunt trauma, B379")) if trauma else harm


@STRUCK.hook(("cor", ABLATIVE), phase=Phase.EARLY)
async def _wear(fight: Fight, impact: Impact) -> None:
    blow = impact.blow
    if (losses := wear_away(fight, blow)) and impact.harm.injury:
        records = [each for each in ledger_of(fight[blow.victim]).records if each.damage == blow.damage]
        if records:
            latest = max(records, key=lambda record: record.number)
            keep_record(fight, blow.victim, latest.__replace__(wear=losses))


def corrodes(gear: str) -> bool:
    return "orichalcum" not in gear.lower()


def wear_away(fight: Fight, blow: Blow) -> dict[str, int]:
    """Ablative DR loses a point for each that it stops, or each ten. Corrosion eats one for each five rolled."""
    worn = fight[blow.victim].sheet.armor
    corrosion = blow.basic // 5 if blow.damage.kind == "cor" else 0
    if "internal" in blow.tags or not (corrosion or any(armor.ablative for armor in worn)):
        return {}
    layers, left, losses = [each for each in layers_against(fight, blow) if each.armor in worn], blow.basic, {}
    for layer in layers:
        stopped = min(left, dr_of([layer], blow.damage.divisor), layer.dr)
        left -= min(left, dr_of([layer], blow.damage.divisor))
        losses[_label(fight, blow, layer.armor)] = {"full": stopped, "semi": stopped // 10, "": 0}[layer.armor.ablative]
    for layer in sorted(layers, key=lambda layer: layer.armor.natural):
        label = _label(fight, blow, layer.armor)
        eaten = min(corrosion, layer.dr - losses[label]) * corrodes(layer.armor.name)
        losses[label] += eaten
        corrosion -= eaten
    lost = _lost(fight[blow.victim])
    for label, loss in losses.items():
        if loss:
            lost[label] = lost.get(label, 0) + loss
            page = "B379" if blow.damage.kind == "cor" else "B47"
            fight.log_gm(f"{fight[blow.victim].name}'s {label} loses {loss}.", page, "warning")
    _keep(fight, blow.victim, lost)
    return {label: loss for label, loss in losses.items() if loss}


def give_back_dr(fight: Fight, who: Id, losses: dict[str, int]) -> None:
    """Undo what one blow wore away."""
    lost = _lost(fight[who])
    for label in lost.keys() & losses.keys():
        fight.log_gm(f"{fight[who].name}'s {label} gets back {min(lost[label], losses[label])}.", tone="good")
        lost[label] -= losses[label]
    if losses:
        _keep(fight, who, lost)


def _lost(fighter: Fighter) -> dict[str, int]:
    wear = fighter.status.one(Wear)
    return dict(wear.lost) if wear else {}


def _keep(fight: Fight, who: Id, lost: dict[str, int]) -> None:
    fight.end_effect(who, Wear)
    if left := {label: loss for label, loss in lost.items() if loss > 0}:
        fight.add_effect(who, Wear(left))


def has_lost_natural_dr(fighter: Fighter) -> bool:
    return any(label.startswith(_NATURAL) for label in _lost(fighter))


def regrow_dr(fight: Fight, who: Id, amount: int) -> None:
    """Natural DR heals at the same rate as HP (B379)."""
    if has_lost_natural_dr(fight[who]):
        lost = _lost(fight[who])
        _keep(fight, who, {label: loss - amount * label.startswith(_NATURAL) for label, loss in lost.items()})
        fight.log_gm(f"{fight[who].name}'s natural DR grows back by up to {amount}.", "B379", "good")


def _any_worn(fight: Fight) -> bool:
    return any(fighter.status.one(Wear) for fighter in fight.encounter.listed())


@command("Restore DR", "restore dr of {who}", menu="Combatant/Health", offered=_any_worn)
async def restore_dr(fight: Fight, who: Many) -> None:
    """Give back all DR that was corroded or worn away."""
    for each in who:
        fight.end_effect(each, Wear)
        fight.log_gm(f"{fight[each].name}'s DR is whole again.", tone="good")
