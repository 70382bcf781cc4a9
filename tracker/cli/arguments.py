"""The grammar of the command line."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from tracker import __version__
from tracker.engine.errors import BadInput

MIN_PICTURE_SIDE, MAX_PICTURE_SIDE = 100, 8000
MAX_RUNS, MAX_WORKERS = 1_000_000, 60
MAX_SEED = 2**63 - 1

_ENCOUNTER = "an encounter file, or a bundled example such as example:bridge"


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        """A flag is never abbreviated: a later release's new flag could make "--s" ambiguous, and break a script."""
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See “{self.prog} --help”.")


def parse_arguments(words: Sequence[str]) -> Namespace:
    """A first word that is no subcommand is a file for the window."""
    parser = _Parser(
        prog="combat-tracker",
        usage="combat-tracker [FILE]\n       combat-tracker SUBCOMMAND ...",
        description=f"Runs tabletop fights. Without a subcommand it opens the window, on FILE if given: {_ENCOUNTER}.",
    )
    parser.add_argument("--version", action="version", version=f"Combat Tracker {__version__}")
    subcommands = parser.add_subparsers(title="subcommands", dest="subcommand", metavar="", prog="combat-tracker")
    for name, (summary, declare) in _SUBCOMMANDS.items():
        declare(subcommands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."))
    if words and (words[0] in _SUBCOMMANDS or {"-h", "--help", "--version"}.intersection(words)):
        return parser.parse_args(words)
    if len(words) > 1 and words[0].isalpha():
        parser.error(f"There is no subcommand “{words[0]}”: use {', '.join(_SUBCOMMANDS)}")
    window = _Parser(prog=parser.prog)
    window.add_argument("file", nargs="?")
    return window.parse_args(words, Namespace(subcommand="window"))


def _sheet(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"any importable file, {_ENCOUNTER}")
    parser.add_argument("--json", action="store_true", help="print a JSON list")


def _play(parser: ArgumentParser) -> None:
    parser.add_argument("script", metavar="SCRIPT", help="a text file of command-bar lines, or - for standard input")
    parser.add_argument("--from", dest="source", metavar="FILE", help=f"start from {_ENCOUNTER}")
    parser.add_argument(
        "--add", action="append", default=[], metavar="FILE", help="first add the characters in a file; may be repeated"
    )
    parser.add_argument("--out", metavar="FILE", help="save the fight as it ends, open question included")
    parser.add_argument("--seed", type=_seed, metavar="N", help="settles ties in the turn order, and a bare “roll”")
    parser.add_argument("--json", action="store_true", help="print the final state instead of the log")
    parser.add_argument("--trace", action="store_true", help="also print each stage and hook as it runs")
    parser.add_argument("--players", action="store_true", help="print the players' log, or their screen, instead")


def _picture(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_ENCOUNTER)
    parser.add_argument("out", metavar="OUT.png", help="the image to write")
    parser.add_argument("--size", type=_size, default=(1366, 768), metavar="WxH", help="in pixels; 1366x768 if unsaid")
    parser.add_argument(
        "--view", choices=("window", "map", "player", "editor", "adventure"), default="window", help="what to show"
    )


def _forecast(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_ENCOUNTER)
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--runs", type=partial(_count, MAX_RUNS), metavar="N", help="how many times; until within 5 points if unsaid"
    )
    either.add_argument("--tune", metavar="GOAL", help="find the numbers of foes that are easy, fair, hard or deadly")
    parser.add_argument("--out", metavar="FILE", help="save the fight with the change that --tune proposes")
    parser.add_argument("--seed", type=_seed, default=0, metavar="N", help="the same seed gives the same result")
    parser.add_argument(
        "--workers", type=partial(_count, MAX_WORKERS), metavar="N", help="processes; one a core if unsaid"
    )
    parser.add_argument("--json", action="store_true", help="print the counts as JSON")


def _reference(parser: ArgumentParser) -> None:
    parser.add_argument("page", nargs="?", choices=("scripts", "switches", "tables"), default="scripts")
    parser.add_argument("--system", metavar="KEY", help="gurps if unsaid, or scifi20")


_SUBCOMMANDS = {
    "sheet": ("print the characters in a file", _sheet),
    "play": ("run a script and print the log", _play),
    "forecast": ("play a fight many times, and count", _forecast),
    "picture": ("render a fight to an image", _picture),
    "reference": ("print every typed line, switch or table, as Markdown", _reference),
}


def _seed(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,19}", text) or abs(int(text)) > MAX_SEED:
        raise ArgumentTypeError(f"“{text[:40]}” is not a whole number of up to 18 digits")
    return int(text)


def _count(most: int, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= most:
        raise ArgumentTypeError(f"“{text[:40]}” is not a whole number from 1 to {most:,}")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9}) ?[xX×] ?([0-9]{1,9})", text.strip())
    if not found or not all(MIN_PICTURE_SIDE <= int(side) <= MAX_PICTURE_SIDE for side in found.groups()):
        raise ArgumentTypeError(
            f"“{text[:40]}” is not a size such as 1366x768, with sides of {MIN_PICTURE_SIDE} to {MAX_PICTURE_SIDE}"
        )
    return int(found[1]), int(found[2])
