"""`combat-tracker forecast`: play a fight many times."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from tracker.cli.console import complain, show, show_json
from tracker.engine.errors import BadInput
from tracker.files.encounters import open_encounter
from tracker.forecast.summary import Summary
from tracker.forecast.workers import USUAL_RUNS, Forecast, WorkerLost, usual_workers

UNFINISHED = 1


def run(arguments: Namespace) -> int:
    controller = open_encounter(arguments.file).controller
    workers = arguments.workers or usual_workers()
    try:
        forecast = Forecast(
            controller.system,
            controller.encounter,
            arguments.runs or USUAL_RUNS,
            arguments.seed,
            workers * (workers > 1),
        )
    except BadInput as error:
        raise BadInput(f"{arguments.file}: {error}") from None
    try:
        with forecast:
            summary = forecast.wait()
    except WorkerLost as error:
        complain(str(error))
        return UNFINISHED
    if arguments.json:
        show_json(_as_json(forecast, summary))
    else:
        show(list(_as_text(forecast, summary)))
    return 0


def _as_json(forecast: Forecast, summary: Summary) -> dict[str, Any]:
    return {
        "runs": summary.runs,
        "wins": {side: summary.wins(side).count_of for side in forecast.sides},
        "draws": summary.wins(None).count_of,
        "intervals": {side: summary.wins(side).interval for side in forecast.sides},
        "median_rounds": summary.median_length,
        "combatants": [
            {"name": each.name, **{fate: summary.fate(each.id, fate).count_of for fate in forecast.tactics.fate_names}}
            for each in forecast.encounter.present()
        ],
        "assumptions": forecast.assumptions,
    }


def _as_text(forecast: Forecast, summary: Summary) -> Iterator[str]:
    yield f"{forecast.encounter.title}: {summary.runs} runs, with 95% intervals"
    yield from (f"  {side} win: {summary.wins(side)}" for side in forecast.sides)
    yield f"  Draw: {summary.wins(None)}"
    yield f"  Median length: {summary.median_length:g} {forecast.system.round_name.lower()}s"
    yield ""
    for each in forecast.encounter.present():
        fates = (f"{fate} {summary.fate(each.id, fate).chance:.0%}" for fate in forecast.tactics.fate_names)
        yield f"  {each.name}: {', '.join(fates)}"
    yield ""
    yield from forecast.assumptions
