"""How a scene stands, and what the party would find there."""

from collections import Counter

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.party import foes_in
from tracker.engine.scenes import go_to
from tracker.engine.system import RuleSystem


def with_party(system: RuleSystem, encounter: AnyEncounter, number: int) -> AnyEncounter:
    """The scene as it would be if the party went there now. For the scene in play, that is the encounter itself."""
    if number == adventure_of(encounter).current:
        return encounter
    trial = Controller(system, encounter)
    trial.simulate(go_to(number))
    return trial.encounter.__replace__(adventure=None)


def basis_of(encounter: AnyEncounter, number: int) -> tuple[object, ...]:
    """All that `with_party` makes a fight of. While it stays equal, a forecast holds."""
    state = scene_state(encounter, number)
    return (
        state.combatants,
        state.order,
        state.board,
        state.scene,
        state.entrance,
        encounter.combatants,
        encounter.switches,
    )


def contents_of(state: AnyEncounter) -> str:
    """Such as "Wight, 4 Skeleton, 1 in reserve · Garnet ring"."""
    foes = foes_in(state)
    kinds = Counter(each.group or each.name for each in foes if each.presence != "reserve")
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in kinds.items()]
    reserves = len(foes) - kinds.total()
    parts += [f"{reserves} in reserve"] * bool(reserves)
    unplaced = sum(not each.place and each.presence == "present" for each in foes) if state.board else 0
    parts += [f"{unplaced} not on the map"] * bool(unplaced)
    return " · ".join(
        filter(
            None,
            (
                ("; " if any("," in each for each in parts) else ", ").join(parts) or "No foes",
                ", ".join(map(str, state.treasure)),
            ),
        )
    )
