"""Where an attack can go: jets, limited arcs, and attacks on those who are held (B88, B106)."""

from collections.abc import Iterator

from tracker.board.arcs import sector
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_NOTES, ATTACK_REFUSALS, ATTACK_TARGET, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.rules.movement.engagement import engagement
from tracker.gurps.rules.special_attacks.seizing import victims_of


@ATTACK_TARGET.hook(WeaponKind.JET)
def _no_range_penalty(fight: Fight, attack: Attack, tally: Tally) -> Tally:
    return tally.without(ModifierId.SPEED_AND_RANGE)


@ATTACK_REFUSALS.hook(WeaponKind.LIMITED)
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    use, name, attacker, target = attack.mode.use, attack.weapon.name, fight[attack.who], fight[attack.target]
    if use.only_held and target.id not in victims_of(fight, attacker.id):
        yield Refusal(f"{name} works only on someone whom {attacker.name} holds.", "B370")
    at = engagement(fight, attack) if use.arc else None
    if use.arc == "front" and (not at.is_ahead if at else attack.options.get("wild")):
        yield Refusal(f"{name} strikes only to the front, and {target.name} is not there.", "B88")
    elif use.arc == "back" and at and sector(at.here, at.hex) == "ahead":
        yield Refusal(f"{name} strikes only to the rear, and {target.name} is in front.", "B88")
    elif use.arc == "back" and at and sector(at.here, at.hex) == "abreast":
        yield Refusal(f"{name} strikes only to the rear, and {target.name} is to the side.", "B88")


@ATTACK_NOTES.hook(WeaponKind.LIMITED)
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    yield from (f"Limit: {each}." for each in attack.mode.use.only_if)
    yield from (f"Left to the GM: {each}" for each in attack.mode.use.unread if each not in attack.mode.notes)
    if attack.mode.use.arc and not attack.position.on_map:
        yield f"Only at a foe {'behind' if attack.mode.use.arc == 'back' else 'in front'} (B88)."
