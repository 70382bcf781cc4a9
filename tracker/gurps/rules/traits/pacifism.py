"""Reluctant Killer and Total Nonviolence (B148)."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Option, Refusal
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.maneuvers.aim import AIM_COUNTS

_PENALTIES = {"person": -4, "faceless": -2, "no person": 0}
_VICTIMS = (Option("person", "A person"), Option("faceless", "Face unseen"), Option("no person", "Not a person"))
_LOWEST_IQ = 6
"""Of a person (B15)."""


def _is_deadly(fight: Fight, attack: Attack) -> bool:
    kind = attack.mode.damage.kind
    is_mild = kind in ("", "aff", "fat") or (bool(attack.weapon.limb) and attack.is_melee and kind == "cr")
    return not is_mild and fight.features(attack.who).has("reluctant killer")


def _victim(fight: Fight, attack: Attack) -> str:
    """The GM judges. Until then, whoever has hands and a person's wits is one."""
    sheet = fight[attack.target].sheet
    is_person = sheet.iq >= _LOWEST_IQ and sheet.body.of_kind("hand") and not sheet.features.has("no fingers")
    is_unseen = attack.position.arc == "back" and attack.position.distance != 0
    return str(attack.options.get("victim", "no person" if not is_person else "faceless" if is_unseen else "person"))


def _penalty(fight: Fight, attack: Attack) -> int:
    return _PENALTIES.get(_victim(fight, attack), 0) if _is_deadly(fight, attack) else 0


@ATTACK_FIELDS.hook("reluctant killer")
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if _is_deadly(fight, attack):
        tip = "What a Reluctant Killer takes the target for."
        yield Field("victim", "Victim", _victim(fight, attack), _VICTIMS, page="B148", tip=tip)


@ATTACK_MODIFIERS.hook("reluctant killer")
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    yield Modifier("Reluctant Killer", _penalty(fight, attack), "B148")


@AIM_COUNTS.hook("reluctant killer")
def _cannot_aim(fight: Fight, attack: Attack, counts: bool) -> bool:
    return counts and not _penalty(fight, attack)


@ATTACK_REFUSALS.hook("nonviolent")
def _will_not_attack(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if fight.features(attack.who).has("nonviolent"):
        yield Refusal(f"{fight[attack.who].name} will not lift a hand against any thinking creature.", "B148")
