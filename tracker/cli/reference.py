"""`combat-tracker reference`: print a generated page of the manual."""

from argparse import Namespace

from tracker.cli.console import show
from tracker.engine.reference import reference_page
from tracker.systems import DEFAULT_SYSTEM, system_for


def run(arguments: Namespace) -> int:
    show([reference_page(system_for(arguments.system or DEFAULT_SYSTEM), arguments.page)])
    return 0
