"""Blocking spells, offered among the defenses against what they stop (B241)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Final
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.conditions import is_stunned
from tracker.gurps.core.defense.options import (
    DEFENSE_FIELDS,
    DEFENSE_NOTES,
    DEFENSE_REFUSALS,
    DEFENSES,
    Defense,
    Threat,
    ranked_defenses,
)
from tracker.gurps.core.defense.sequence import DEFENDED, USUAL_DEFENSE, Attempt, DefendedPhase
from tracker.gurps.core.fight import CASTER, Fight
from tracker.gurps.model.picked_effects import is_unknown, row_of
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.spell_rows import Stopped
from tracker.gurps.rules.magic.backfires import pay_for_the_roll
from tracker.gurps.rules.magic.kept_spells import keep_running, take_effect
from tracker.gurps.rules.magic.mana import mana_for
from tracker.gurps.rules.magic.remembered import figures_for
from tracker.gurps.rules.magic.rolls import casting_target
from tracker.gurps.rules.magic.stages import Cast
from tracker.gurps.rules.magic.usual_figures import spell_named
from tracker.gurps.rules.maneuvers.concentrate import lose_concentration

PAGE = "B241"
KIND = "spell"


def _what_it_is(attack: Attack) -> set[Stopped]:
    ranged, damage = attack.mode.ranged, attack.mode.damage
    if ranged and (ranged.radius or ranged.cone):
        return {"area"}
    is_jet = "jet" in attack.weapon.tags or bool(ranged and ranged.jet)
    is_beam = ranged is not None and ranged.propulsion == "beam"
    found: dict[Stopped, object] = {
        "melee": not ranged and not is_jet,
        "missile": ranged and not is_jet and not is_beam,
        "energy": is_beam or ((ranged or is_jet) and damage.kind == "burn"),
        "area": is_jet,
    }
    return {what for what, holds in found.items() if holds}


def _spells_against(fight: Fight, attack: Attack) -> list[Spell]:
    """One that is not known is offered against anything, for the GM to judge."""
    rows, what = ((spell, row_of(spell)) for spell in fight[attack.target].sheet.spells), _what_it_is(attack)
    return [
        spell for spell, row in rows if (what & {*row.stops} if row and row.page else "block" in spell.kind.lower())
    ]


@DEFENSES.hook(CASTER)
def _spells(fight: Fight, threat: Threat, defenses: list[Defense]) -> list[Defense]:
    strike, options = threat
    who, spells = strike.attack.target, _spells_against(fight, strike.attack)
    spells = [spell for spell in spells if spell.name == options.get("blocking spell")] or spells
    bases = {spell.name: casting_target(fight, Cast(who, who, figures_for(fight, who, spell))) for spell in spells}
    return defenses + [
        Defense(strike, KIND, base, Weapon(name, limb="body"), options=options, unmodified=True)
        for name, base in bases.items()
    ]


@DEFENSE_FIELDS.hook(CASTER)
def _which_spell(fight: Fight, threat: Threat) -> Iterator[Field]:
    if len(spells := _spells_against(fight, threat.strike.attack)) > 1:
        options = Option("", "The best"), *(Option(each.name, each.name, str(each.level)) for each in spells)
        chosen = threat.options.get("blocking spell", "")
        yield Field("blocking spell", "Blocking spell", chosen, options, folded=True, page=PAGE)


@DEFENSE_NOTES.hook(CASTER)
def _unknown(fight: Fight, strike: Strike) -> Iterator[str]:
    for spell in _spells_against(fight, strike.attack):
        if is_unknown(row_of(spell)):
            yield f"{spell.name} is not known to the program: whether it stops this is the GM's to say."


def block_refusals(fight: Fight, who: Id) -> Iterator[Refusal]:
    if any(key.startswith(KIND) for key in fight.turn(who).defenses):
        yield Refusal("Only one Blocking spell a turn is allowed.", PAGE)
    if is_stunned(fight, who):
        yield Refusal("Nobody can cast while stunned.", PAGE)
    if mana_for(fight, who) == "none":
        yield Refusal("There is no mana here.", "B235")


def count_as_a_block(fight: Fight, who: Id) -> None:
    """For one that is cast otherwise than as a defense."""
    fight.update_turn(who, lambda turn: turn.__replace__(defenses=(*turn.defenses, KIND)))


@DEFENSE_REFUSALS.hook(KIND)
def _limits(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    return block_refusals(fight, defense.who) if defense.kind == KIND else iter(())


@USUAL_DEFENSE.hook(CASTER, phase=Phase.EARLY)
def _not_by_default(fight: Fight, threat: Threat, usual: str) -> str:
    """It costs energy, so it is never spent unasked."""
    if usual != KIND:
        return usual
    return next((each.kind for each, _ in ranked_defenses(fight, *threat) if each.kind != KIND), usual)


async def spend_on_a_block(fight: Fight, cast: Cast) -> None:
    await lose_concentration(fight, cast.who)
    await pay_for_the_roll(fight, cast)


@DEFENDED.hook(KIND, phase=DefendedPhase.COST)
async def _pay_energy(fight: Fight, attempt: Attempt) -> Attempt | Final[Attempt]:
    defense, who = attempt.defense, attempt.defense.who
    if defense.kind != KIND or defense.weapon is None:
        return attempt
    if spell := spell_named(fight[who].sheet, defense.weapon.name):
        cast = Cast(who, who, figures_for(fight, who, spell), attempt.outcome)
        await spend_on_a_block(fight, cast)
        if attempt.outcome.succeeded:
            fight.log_public(fight[who], f" stops it with {spell.name}.", page=PAGE, tone="good")
            keep_running(fight, cast)
            await take_effect(fight, cast, who)
    return Final(attempt)
