"""A forecast or a tuning as plain data, for `--json` and for Python."""

from typing import Any

from tracker.forecast.runs import Forecast
from tracker.forecast.tuning import Tuning


def forecast_report(forecast: Forecast) -> dict[str, Any]:
    summary = forecast.summary
    return {
        "runs": summary.runs,
        "wins": {side: summary.wins(side).count_of for side in forecast.sides},
        "draws": summary.wins(None).count_of,
        "intervals": {side: list(summary.wins(side).interval) for side in forecast.sides},
        "pc_deaths": summary.party_deaths.count_of,
        "median_rounds": summary.median_length,
        "combatants": [
            {"name": each.name, **{fate: summary.fate(each.id, fate).count_of for fate in forecast.tactics.fate_names}}
            for each in forecast.encounter.present()
        ],
        "damage": [each._asdict() for each in summary.damage],
        "assumptions": forecast.assumptions,
    }


def tuning_report(tuning: Tuning) -> dict[str, Any]:
    """Of one that has finished: the forecast of the changed fight, with the change."""
    proposal = tuning.wait()
    changes = zip(tuning.kinds, proposal.change, strict=True)
    return forecast_report(proposal.forecast) | {
        "tuning": {
            "goal": tuning.goal.name.lower(),
            "reached": tuning.is_reached,
            "changes": [{"name": kind.name, "more": more} for kind, more in changes if more],
            "text": tuning.outcome,
        }
    }
