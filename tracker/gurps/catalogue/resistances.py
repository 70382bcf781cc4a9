"""Applies the features that are against a threat, to rolls that resist it and to its injury (B80, B161)."""

from collections.abc import Iterator
from fractions import Fraction

from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import INJURY, WOUNDING, Blow, Harm
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check, immune_modifier
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import InjuryFrom, Resistance


@CHECK_MODIFIERS.hook(Resistance)
def _on_resistance(fight: Fight, check: Check) -> Iterator[Modifier]:
    """Of several rows of one name, only the best counts."""
    features = fight.features(check.who)
    if immunity := features.immunity(check.threats):
        yield immune_modifier(immunity.row.name, immunity.row.page)
        return
    found = [
        Modifier(source.row.name, resistance.at(source.level), source.row.page, source.row.name)
        for resistance, source in features.all(Resistance)
        if resistance.covers(check.threats)
    ]
    yield from {each.id: each for each in sorted(found, key=lambda each: each.value)}.values()


def _multiplier(fight: Fight, blow: Blow) -> tuple[InjuryFrom, Source] | None:
    """Being proof against it outranks any vulnerability, and of those only the worst counts."""
    found = [each for each in fight.features(blow.victim).all(InjuryFrom) if blow.is_named_by(each[0])]
    return max(found, key=lambda each: (not each[0].times, each[0].times), default=None)


@WOUNDING.hook(InjuryFrom, phase=Phase.LATE)
def _on_wounding(fight: Fight, blow: Blow, multiplier: Fraction) -> Fraction:
    found = _multiplier(fight, blow)
    return multiplier * Fraction(found[0].times).limit_denominator(100) if found and found[0].times else multiplier


@INJURY.hook((InjuryFrom, Resistance), phase=Phase.LATE)
def _on_injury(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    """Immunity stops only what is noxious: toxic damage and fatigue, but not a burn (B80)."""
    if not harm.injury:
        return harm
    found = _multiplier(fight, blow)
    proof = found[1] if found and not found[0].times else None
    if not proof and blow.damage.kind in ("tox", "fat"):
        proof = fight.features(blow.victim).immunity(blow.threats)
    if proof:
        return harm.__replace__(injury=0, remarks=(*harm.remarks, f"immune: {proof.row.name}, {proof.row.page}"))
    if found:
        remark = f"×{found[0].times:g} of it is {found[1].row.name}, {found[1].row.page}"
        return harm.__replace__(remarks=(*harm.remarks, remark))
    return harm
