"""The map, the sheets and the other scenes: most of the bytes, which recovery writes only when they change."""

from collections.abc import Sequence

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from tracker.engine.encounter import AnyCombatant, AnyEncounter
from tracker.engine.errors import BadInput
from tracker.files.encoding import encode

_Object = dict[str, Raw]


def _parts(state: AnyEncounter) -> list[object]:
    sheets = [sheet for each in state.combatants for sheet in (each.sheet, each.original)]
    return [each for each in (state.board, state.adventure, *sheets) if each is not None]


class Bulk:
    """The maps and sheets of some states of a fight, numbered. They are told apart by identity."""

    def __init__(self, states: Sequence[AnyEncounter] = ()) -> None:
        found = {id(part): part for state in states for part in _parts(state)}
        self.parts = list(found.values())
        self._numbers = {key: number for number, key in enumerate(found)}
        self._encoded: dict[int, tuple[AnyCombatant, Raw]] = {}

    def holds(self, state: AnyEncounter) -> bool:
        known = self._encoded
        fresh = [each for each in state.combatants if each.id not in known or known[each.id][0] is not each]
        return set(map(id, _parts(replace(state, combatants=fresh)))) <= self._numbers.keys()

    def without(self, state: AnyEncounter) -> AnyEncounter:
        """Fit only for encoding: the state with numbers in place of its map and sheets."""
        combatants = []
        for each in state.combatants:
            known = self._encoded.get(each.id)
            if known is None or known[0] is not each:
                numbered = replace(
                    each, sheet=self._numbers[id(each.sheet)], original=self._numbers.get(id(each.original))
                )
                known = self._encoded[each.id] = each, Raw(encode(numbered))
            combatants.append(known[1])
        board, adventure = self._numbers.get(id(state.board)), self._numbers.get(id(state.adventure))
        return replace(state, combatants=combatants, board=board, adventure=adventure)


def with_bulk(state: bytes | Raw, parts: Sequence[Raw]) -> Raw:
    """An encoded state from `Bulk.without`, made whole again."""

    def fill(holder: _Object, key: str) -> None:
        if key in holder:
            number = msgspec.json.decode(holder[key], type=int)
            if not 0 <= number < len(parts):
                raise BadInput(f"a {key} is missing")
            holder[key] = parts[number]

    whole = msgspec.json.decode(state, type=_Object)
    combatants = msgspec.json.decode(whole.get("combatants", b"[]"), type=list[_Object])
    for each in combatants:
        fill(each, "sheet")
        fill(each, "original")
    fill(whole, "board")
    fill(whole, "adventure")
    return Raw(encode(whole | {"combatants": combatants}))
