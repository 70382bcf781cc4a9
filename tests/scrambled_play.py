"""Prints how some seeded random fights go. With `--scramble`, every label, title and page is nonsense first.

It must run in a process of its own, since the words are changed as the program's classes are made.
"""

import sys
import typing
import zlib
from random import Random

import msgspec

WORDS = {"label", "title", "page", "reason", "tip", "summary", "detail", "refusal"}
ALSO = {"Entry": {"text"}, "Badge": {"text"}}


def _nonsense(text):
    """It depends on where the words were written too, so that no two places can agree on them.

    It is in Greek letters, since a user may pick an option by typing part of its label, and random play types.
    """
    caller = sys._getframe(3)
    digits = str(zlib.crc32(f"{text}{caller.f_code.co_filename}{caller.f_lineno}".encode()))
    return text and "".join(chr(ord("α") + int(digit)) for digit in digits)


def _scrambled(owner, names):
    if type(owner).__name__ == "Encounter":  # Its title is a name, by which a scene is picked.
        return {}
    wanted = WORDS | ALSO.get(type(owner).__name__, set())
    found = {}
    for name in wanted.intersection(names):
        if type(text := getattr(owner, name)) is str:
            found[name] = _nonsense(text)
    return found


def scramble():
    class Struct(msgspec.Struct):
        def __post_init__(self):
            for name, text in _scrambled(self, self.__struct_fields__).items():
                msgspec.structs.force_setattr(self, name, text)

    make_tuple = typing.NamedTupleMeta.__new__

    def named_tuple(*arguments):
        made = make_tuple(*arguments)
        plain = made.__new__

        def new(cls, *values, **named):
            row = plain(cls, *values, **named)
            return row._replace(**_scrambled(row, row._fields))

        if made.__module__.startswith("tracker") and WORDS.intersection(made._fields):
            made.__new__ = new
        return made

    msgspec.Struct, typing.NamedTupleMeta.__new__ = Struct, named_tuple


def starts():
    from tests.gurps.test_random_play import IN_THE_THICK, MELEE, ON_A_MAP, legal_mix, with_switches
    from tests.random_play import SEEDS
    from tests.table import Table
    from tracker.files.encounters import open_encounter
    from tracker.files.examples import example_names

    for seed in SEEDS:
        for name in example_names():
            yield f"{name} {seed}", open_encounter(f"example:{name}").controller
        for board in ("", ON_A_MAP):
            yield f"melee {seed} {bool(board)}", Table(MELEE + board + IN_THE_THICK).controller
            yield (
                f"switches {seed} {bool(board)}",
                with_switches(Table(MELEE + board).controller, legal_mix(Random(seed))),
            )


def main():
    from tests.random_play import step
    from tracker.engine.controller import Controller
    from tracker.engine.questions import roll_in

    for name, start in starts():
        controller, random = Controller(start.system, start.encounter, random=Random(name)), Random(name)
        for number in range(80):
            step(controller, random)
            question = controller.question
            roll = question and roll_in(question)
            asked = question and (question.who, question.purpose, roll and roll.target and roll.target.total)
            print(name, number, asked)
        print(name, [controller.system.report(controller.fight, who) for who in controller.encounter.order])
    print(controller.log[-1].text, file=sys.stderr)


if __name__ == "__main__":
    if "--scramble" in sys.argv:
        scramble()
    main()
