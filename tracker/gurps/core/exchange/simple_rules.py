"""Rules of a weapon or an option that need only a row: a fixed modifier, a barred defense, a toggle on the card."""

from collections.abc import Iterator

from tracker.engine.hooks import Hook
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, Defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import AttackOption


def to_hit(label: str, value: int, page: str, *owners: object, option: AttackOption | None = None) -> Hook:
    """For as long as its owners are at hand, and the option, if it names one, is on."""

    def fixed_modifier(fight: Fight, attack: Attack) -> Iterator[Modifier]:
        if not option or attack.options.get(option):
            yield Modifier(label, value, page, option or "")

    return ATTACK_MODIFIERS.hook(*owners, *([option] if option else [])).of(fixed_modifier)


def no_parry(reason: str, page: str, *owners: object) -> Hook:
    def barred_parry(fight: Fight, defense: Defense) -> Iterator[Refusal]:
        if defense.kind == "parry":
            yield Refusal(reason, page)

    return DEFENSE_REFUSALS.hook(*owners).of(barred_parry)


def toggle(attack: Attack, key: AttackOption, label: str, page: str, tip: str, folded: bool = False) -> Field:
    return Field(key, label, bool(attack.options.get(key)), folded=folded, page=page, tip=tip)
