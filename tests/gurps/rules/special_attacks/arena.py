"""A beast with given attacks, against Ann, who has 10 in everything."""

from random import Random

import msgspec

from tests.table import Table
from tracker.engine.controller import Controller
from tracker.engine.dice import Dice
from tracker.gurps.model.riders import Riders, Use
from tracker.gurps.model.sheet.damage import Damage, parse_damage
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon

HIT = "roll attack 10\nchoose none"


def damage(text, resist=None, by="HT", **riders):
    usual = Damage(Dice(0), text) if text in ("aff", "") else parse_damage(text)
    return usual.__replace__(resist=resist, resisted_by=by, riders=Riders(**riders))


def natural(name, does, *follow_ups, ranged=None, limb="body", level=14, reach=(0, 1), **use):
    does = damage(does) if isinstance(does, str) else does
    shot = None if ranged is None else Ranged(**ranged)
    mode = Mode(damage=does, level=level, reach=reach, parry=None, ranged=shot, follow_ups=follow_ups, use=Use(**use))
    return Weapon(name, (mode,), limb)


def arena(*attacks, beast="", ann="", script="", at=None):
    """The Beast has the first turn. `at` puts Ann on a map, on which the Beast is at 10,10 facing north."""
    table = Table(f"add Beast: Speed 7; {beast or 'ST 10'}\nadd Ann: {ann or 'ST 10'}\nAnn joins side Allies")
    if at:
        table.play("map 24 by 24\nplace Beast at 10,10 facing N", f"place Ann at {at} facing S")
    fight = table.play(script).fight.scratch()
    for each in fight.encounter.combatants:
        if each.name.startswith("Beast"):
            fight.update(each.id, lambda one: one.__replace__(sheet=one.sheet.__replace__(weapons=attacks)))
    table.controller = Controller(table.system, fight.encounter, random=Random(0))
    return table.play("turn Beast")


def reopened(table):
    """The fight as a file would keep it."""
    fight = table.fight
    stored = msgspec.json.decode(msgspec.json.encode(fight.encounter), type=fight.encounter_type(fight.rulebook))
    table.controller = Controller(table.system, stored, random=Random(0))
    return table


def told_to_players(table):
    return "\n".join(str(entry) for entry in table.controller.log if entry.audience != "gm")
