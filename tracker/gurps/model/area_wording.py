"""What the features of an area do, in words."""

from tracker.engine.modifiers import signed
from tracker.engine.names import listing
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.features import (
    AreaFeature,
    Barrier,
    Clears,
    Fills,
    Footing,
    Hazard,
    Haze,
    KeepsOut,
    Lighting,
    Steered,
    StopsSpells,
    Wind,
)


def area_clause(feature: AreaFeature, level: int | None) -> str:
    match feature:
        case Fills(shape=shape, spares_those_inside=spares, in_water=in_water):
            fills = {"disc": "fills an area", "ring": "rings an area", "line": "stands in a line"}[shape]
            return fills + " of water" * in_water + ", and spares those who are in it at first" * spares
        case Hazard():
            return _hazard(feature, level)
        case Lighting(darkens=darkens, yards=yards):
            figures = [feature.at(level)] if level else sorted({feature.at(each) for each in (1, 2, 3)})
            bound, within = "at least" if darkens else "at most", f" within {yards} yards" * bool(yards)
            return f"darkness is {bound} {listing([*map(str, figures)], 'or')}{within}"
        case Steered(yards=yards, carries=carries):
            far = f"{yards} yards" if yards else "its own width"
            return f"a Concentrate moves it {far}" + f", with the {carries} in it" * bool(carries)
        case Haze(blinding=blinding, per_yard=per_yard):
            return (
                "blocks sight"
                if blinding or per_yard >= 10
                else f"{signed(-per_yard)} to hit for each yard looked through"
            )
        case Wind(to_shots=penalty):
            return f"{signed(penalty)} to shots through it"
        case Footing(bad=bad, cost=cost):
            return listing(["is bad footing"] * bad + [f"costs {cost * (level or 1)} more Move a hex"] * bool(cost))
        case Barrier():
            return "stops moves and attacks"
        case KeepsOut(subjects=subjects, roll=roll, both_ways=both_ways):
            return f"{subjects} {'cross its edge' if both_ways else 'enter'} only if their {roll} beats the spell"
        case StopsSpells(always=always):
            return f"{'stops' if always else 'resists'} spells that are cast across its edge"
        case Clears(of=of):
            return "puts out fires" if of == "fire" else "clears smoke, fog and gas"
    raise NotImplementedError(feature)


def _hazard(hazard: Hazard, level: int | None) -> str:
    times = "" if not hazard.per_level or level == 1 else " a level" if level is None else f" ×{level}"
    harms = (
        hazard.damage and f"take {hazard.damage}{times}",
        hazard.condition and f"be {hazard.condition}",
        hazard.effect and f"suffer {hazard.effect.lower()}",
        "fall" * hazard.fells,
        "be stuck" * hazard.sticks,
    )
    every = f"every {duration_text(hazard.every).removeprefix('1 ')}" if hazard.every else "once"
    when = (
        "in each hex entered"
        if hazard.when == "each hex"
        else f"{every} {'of breathing it' if hazard.breathed else 'inside'}"
    )
    after = f", after {duration_text(hazard.delay)}" * bool(hazard.delay)
    roll = f"roll {hazard.resisted_by}{signed(hazard.at) * bool(hazard.at)} or " * bool(hazard.resisted_by)
    return f"{when}{after}, {roll}{listing([*filter(None, harms)])}" + f" on {hazard.strikes_on} or less" * bool(
        hazard.strikes_on
    )
