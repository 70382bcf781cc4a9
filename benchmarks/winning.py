"""How often a side wins. Nothing is timed, so the fights are played on every core."""

from tracker.engine.encounter import AnyEncounter
from tracker.engine.system import RuleSystem
from tracker.forecast.runs import Forecast
from tracker.forecast.workers import Workers, usual_workers

_WORKERS = Workers(usual_workers())


def share_won(side: str, system: RuleSystem, encounter: AnyEncounter, runs: int, seed: int) -> float:
    """In percent. A draw counts as half."""
    forecast = Forecast(system, encounter, runs, seed, _WORKERS)
    forecast.wait()
    winners = [trial.winner for trial in forecast.trials.values()]
    return 100 * (winners.count(side) + winners.count(None) / 2) / runs
