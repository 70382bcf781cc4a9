"""`combat-tracker forecast`: play a fight many times, or tune it."""

from argparse import Namespace
from collections.abc import Iterator

from tracker.cli.console import complain, show, show_json
from tracker.engine.answerers import by_dice_mode
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.files.encounters import open_encounter, save_encounter
from tracker.forecast.difficulty import difficulty_named
from tracker.forecast.report import forecast_report, tuning_report
from tracker.forecast.runs import Forecast
from tracker.forecast.summary import counted
from tracker.forecast.tuning import Tuning
from tracker.forecast.workers import WorkerLost, usual_workers

UNFINISHED = 1


def run(arguments: Namespace) -> int:
    if arguments.out and arguments.tune is None:
        raise BadInput("--out saves a tuned fight, and needs --tune.")
    goal = None if arguments.tune is None else difficulty_named(arguments.tune)
    controller = open_encounter(arguments.file).controller
    system, encounter, workers = controller.system, controller.encounter, arguments.workers or usual_workers()
    workers *= workers > 1
    try:
        job = (
            Tuning(system, encounter, goal, arguments.seed, workers)
            if goal
            else Forecast(system, encounter, arguments.runs, arguments.seed, workers)
        )
    except BadInput as error:
        raise BadInput(f"{arguments.file}: {error}") from None
    try:
        with job:
            job.wait()
    except WorkerLost as error:
        complain(str(error))
        return UNFINISHED
    if isinstance(job, Tuning):
        _finish_tuning(job, controller, arguments)
    elif arguments.json:
        show_json(forecast_report(job))
    else:
        show(list(_as_text(job)))
    return 0


def _finish_tuning(tuning: Tuning, controller: Controller, arguments: Namespace) -> None:
    proposal = tuning.wait()
    if arguments.out:
        controller.answerer = by_dice_mode  # Newcomers may need initiative.
        controller.random.seed(arguments.seed)
        proposal.apply(controller)
        save_encounter(arguments.out, controller)
    if arguments.json:
        show_json(tuning_report(tuning))
    else:
        show([f"{tuning.goal.name} means that {tuning.goal}.", tuning.outcome, "", *_as_text(proposal.forecast)])


def _as_text(forecast: Forecast) -> Iterator[str]:
    summary = forecast.summary
    yield f"{forecast.encounter.title}: {counted(summary.runs, 'run')}, with 95% intervals"
    yield from (f"  {side} win: {summary.wins(side)}" for side in forecast.sides)
    yield f"  Draw: {summary.wins(None)}"
    if summary.party:
        yield f"  A PC dies: {summary.party_deaths}"
    yield f"  Median length: {counted(summary.median_length, forecast.system.round_name.lower())}"
    yield ""
    for fates, members in forecast.fate_tables:
        for who in members:
            shares = (f"{fate} {summary.fate(who, fate).chance:.0%}" for fate in fates)
            yield f"  {forecast.encounter[who].name}: {', '.join(shares)}"
    yield ""
    if summary.damage:
        yield "Damage done in an average run"
        yield from (f"  {each.label}: {each.average:.1f}" for each in summary.damage)
        yield ""
    yield from forecast.assumptions
