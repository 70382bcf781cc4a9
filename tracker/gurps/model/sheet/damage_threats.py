"""Which threats an attack's damage is."""

from functools import lru_cache
from typing import cast

from tracker.gurps.model.sheet.damage import KINDS, PIERCING, Damage
from tracker.gurps.model.threats import ELEMENTS, Threat, Threats, threats_in, widened

_USUALLY: dict[str, Threat] = {"burn": "fire", "cor": "acid", "tox": "poison"}
_NO_POISON: Threats = ELEMENTS.union(("disease", "mental", "mind control", "psionics", "evil", "good", "sunlight"))
_OF_SUBSTANCE: Threats = frozenset(("magic", "holy", "good", "evil", "silver", "iron", "wood", "wind", "water"))
"""All that the name of a plain blow can tell: a Flaming Sword's cut is no fire, and a venomous bite no poison."""
_DELIVERIES: dict[str, tuple[Threat, ...]] = {
    "blood": ("blood agent",),
    "vision": ("vision",),
    "hearing": ("hearing",),
    "smell": ("smell", "metabolic hazard"),
}
_AGENTS = ("blood", "contact", "respiratory")


@lru_cache(maxsize=1024)
def threats_of(damage: Damage, source: str = "") -> Threats:
    """What its type, riders and words show. `source` is the name of the attack.

    Burning is fire, corrosion is acid and toxic damage is poison, unless it is plainly something else.
    """
    kind, riders = damage.kind, damage.riders
    is_plain = kind in PIERCING or kind in ("cr", "cut", "imp")
    stated, named = threats_in(riders.element) or threats_in(damage.text), threats_in(source)
    if is_plain:
        stated = threats_in(riders.element) | (stated & _OF_SUBSTANCE)
    found = set(stated | (named & _OF_SUBSTANCE if is_plain or stated & (_NO_POISON | {"poison"}) else named))
    words = (riders.delivery, *damage.text.lower().replace("-", " ").split())
    found.update(threat for word in words for threat in _DELIVERIES.get(word, ()))
    is_other = bool(riders.element) or "rad" in damage.flags
    if kind == "tox" or (kind in ("aff", "fat") and any(agent in words for agent in _AGENTS)):
        is_spell = "magic" in found or "vision" in found or "hearing" in found
        if not (is_other or is_spell or found & _NO_POISON or damage.resisted_by != "HT"):
            found.add("poison")
    elif kind in _USUALLY and not (is_other or found & ELEMENTS):
        found.add(_USUALLY[kind])
    if damage.resisted_by in ("Will", "IQ") and (damage.resist is not None or kind == "aff"):
        found.add("mental")
    if kind in KINDS:
        found.add("pi" if kind in PIERCING else cast(Threat, kind))
    return widened(found)
