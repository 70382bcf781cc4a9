"""The entry point: opens the window, or runs a subcommand."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tracker.cli.arguments import parse_arguments
from tracker.cli.console import complain, prepare_console
from tracker.engine.errors import BadInput

BAD_INPUT = 2
INTERRUPTED = 130


def main(words: Sequence[str] | None = None) -> int:
    prepare_console()
    try:
        arguments = parse_arguments(sys.argv[1:] if words is None else words)
        # Each subcommand is the module of its name, and loads only what it needs.
        status: int = import_module(f"tracker.cli.{arguments.subcommand}").run(arguments)
    except BadInput as error:
        complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has seen enough. Python would try once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
