"""Small SciFi20 fights to test with."""

from tests.table import Table


def table(*lines):
    return Table("\n".join(lines), "scifi20")


def fight(*people, at=(), before=""):
    """People in initiative order, at the first one's turn of round 2, when nobody is flat-footed.

    Those whose names start with A are one side, and the rest the other. With hexes there is a map.
    """
    played = table("map 30 by 20" if at else "", *(f"add {each}" for each in people))
    for index, name in enumerate(each.partition(":")[0] for each in people):
        played.play(f"{name} joins side {'Heroes' if name[0] == 'A' else 'Foes'}", f"initiative {name} {20 - index}")
        played.play(f"place {name} at {at[index]}" if at else "")
    played.play(before)
    while played.fight.encounter.round < 2:
        played.play("next")
    return played


def pools(played, name):
    return played[name]["stamina"], played[name]["lifeblood"]


def ac(played):
    """What the open roll must reach."""
    return played.question.against.total


def hex_of(played, name):
    return str(played.combatant(name).place.hex)
