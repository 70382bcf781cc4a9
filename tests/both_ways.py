"""Plays the same script with a switch off and on."""

from tests.table import Table


def off_and_on(switch, ann="", orc="", script="", also=""):
    """Two tables at which it is Ann's turn against the Orc. `also` names switches that are on at both."""
    start = f"add Ann: {ann or 'DX 10'}\nadd Orc: {orc or 'HP 30'}\nturn Ann"
    switches = (also, ", ".join(filter(None, (also, switch))))
    return [Table(f"switches: {on}" if on else "").play(start, script) for on in switches]


def each(tables, script):
    return [table.play(script) for table in tables]


def targets(tables):
    return [table.target for table in tables]


def purposes(tables):
    return [table.purpose for table in tables]


def reported(tables, name, key):
    return [table[name][key] for table in tables]


def options(tables, key):
    return [table.options.get(key) for table in tables]
