"""The GM sees an automatic blow that would cripple or kill a PC before the players do."""

from tracker.engine.cards import APPLY, gm_card
from tracker.engine.fight import Settings
from tracker.engine.questions import Choice, Field
from tracker.engine.stages import Usual
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, assess, explanation
from tracker.gurps.core.injury.wounds import SUFFER, BlowPhase
from tracker.gurps.core.vitals import hp
from tracker.gurps.model.sheet.scores import max_hp


def _is_grave(fight: Fight, blow: Blow) -> bool:
    """Death threatens only as HP pass a further multiple below zero (B419)."""
    victim, harm = fight[blow.victim], assess(fight, blow)
    before, full = hp(victim), max_hp(victim.sheet)
    return harm.cripples or any(before - harm.injury <= -multiple * full < before for multiple in range(1, 6))


@SUFFER.hook("rolled by the program", phase=BlowPhase.GM_REVIEW)
async def _pause(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    by_player = blow.attacker is not None and fight[blow.attacker].player
    if fight.random or not blow.generated or by_player or not fight[blow.victim].player or not _is_grave(fight, blow):
        return await usual(blow)
    threat = "would cripple" if assess(fight, blow).cripples else "could kill"
    settings: Settings = {"damage": blow.basic}

    def as_set() -> Blow:
        return blow.__replace__(basic=int(settings["damage"]))

    def card() -> Choice:
        harm = assess(fight, as_set())
        fields = (Field("damage", "Basic damage", as_set().basic, low=0, high=max(999, blow.basic)),)
        notes = (f"{explanation(as_set(), harm)}.", "The players have not seen it yet.")
        return gm_card("grave blow", f"This blow {threat} {fight[blow.victim].name}", "", fields, APPLY, notes=notes)

    await fight.choose(card, settings)
    if as_set() != blow:
        fight.log_gm(f"Ruling: basic damage {as_set().basic} in place of {blow.basic}.", tone="warning")
    return await usual(as_set())
