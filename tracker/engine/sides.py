"""The number of each side, which gives it its colour and outline."""

from collections.abc import Sequence

from tracker.engine.adventure import PLAYERS_SIDE
from tracker.engine.encounter import AnyCombatant

USUAL_SIDES = (PLAYERS_SIDE, "Foes", "Neutral")


def side_numbers(combatants: Sequence[AnyCombatant]) -> dict[str, int]:
    """0 is the players' side, 1 the first of their foes and 2 the neutrals. Others follow in order of appearance."""
    _, foes, neutral = USUAL_SIDES
    in_use = dict.fromkeys(combatant.side for combatant in combatants)
    own = (combatant.side for combatant in combatants if combatant.player and combatant.side != neutral)
    players = PLAYERS_SIDE if PLAYERS_SIDE in in_use else next((side for side in own if side != foes), PLAYERS_SIDE)
    first_foes = next((side for side in in_use if side not in (players, neutral)), foes)
    sides = dict.fromkeys([players, first_foes, neutral, *in_use])
    return {side: number for number, side in enumerate(sides)}
