"""Plays a short script through the controller and notes the facts that it comes to. probes.toml explains both."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_line
from tracker.engine.questions import Batch, Choice, Chose, Rolled, roll_in
from tracker.gurps.statblock.reading import read_statblock

PROBES = tomllib.loads(Path(__file__).with_name("probes.toml").read_text(encoding="utf-8"))
ANN = "ST 12; DX 12; IQ 12; HT 12; HP 18"
ARMS = "Broadsword (14): 1d cut, Reach 1"
ORC = "add Orc: HP 18; Axe (10): 1d cut, Reach 1; Spit (12): 1d pi, Range 50/100, natural mouth"
SHORT = {
    "MAP": "map 12 by 12 | place Ann at 5,5 facing N | place Orc at 5,4 facing S",
    "MOUNTED": "add Horse: ST 22; SM 1; Body: Quadruped | Horse joins side Us | Ann rides Horse",
    "SAVE": "switch table.no-injury-checks on",
}
_MOST_QUESTIONS = 60


def probe(table, key):
    assert key in PROBES[table], f"probes.toml needs a line for “{key}” under [{table}]."
    script, _, expected = PROBES[table][key].partition(" => ")
    return script, expected


class Subject(NamedTuple):
    """How Ann comes by a row."""

    sheet: str = ""
    """A clause of her stat block."""
    lines: str = ""
    """Played in the place of GIVE, or else first."""


class _Run:
    def __init__(self, stats):
        self.table, self.facts, self.failing = Table(f"add Ann: {stats}\n{ORC}\nAnn joins side Us"), {}, set()

    def play(self, line):
        verb, _, rest = line.partition(" ")
        if rest == "fails":
            self.failing.add(verb)
            return
        if line == "OFFERS":
            self.facts |= {each.label: True for each in self.table.system.offers(self.table.fight, 0)}
            return
        if verb == "choose":
            self.settle(lambda card: isinstance(card, Choice) and any(rest == each.key for each in card.options))
        elif verb == "roll":
            self.settle(lambda card: (roll := roll_in(card)) and roll.purpose == rest.rpartition(" ")[0])
        elif verb != "set":
            self.settle()
        if self.table.question or verb not in ("choose", "roll", "set"):
            run_line(self.table.controller, line)

    def settle(self, is_awaited=lambda card: False):
        """Every die shows 3, or 5 on a success roll of one who fails, and every choice takes its default."""
        for _ in range(_MOST_QUESTIONS):
            if (card := self.table.question) is None:
                return
            self.note(card)
            if is_awaited(card):
                return
            if isinstance(card, Choice):
                self.table.controller.answer(Chose("cancel" if card.purpose == "refusal" else card.default))
                continue
            roll = roll_in(card)
            face = 5 if roll.style == "under" and self.name(roll.who) in self.failing else 3
            slot = next(iter(card.rolls)) if isinstance(card, Batch) else 0
            faces = (face,) * roll.dice.count
            self.table.controller.answer(Rolled(roll.dice.total(faces), faces, slot=slot))
        raise AssertionError(f"No end of questions: {card.title}")

    def name(self, who):
        return "Ann" if who is None else self.table.fight[who].name

    def put(self, who, key, value=True):
        self.facts[key if self.name(who) == "Ann" else f"{self.name(who)} {key}"] = value

    def note(self, card):
        self.facts["notes"] = " ".join((self.facts.get("notes", ""), *card.notes))
        for field in card.fields:
            self.put(card.who, f"field {field.key}")
        if isinstance(card, Choice):
            self.put(None if card.purpose == "refusal" else card.who, card.purpose, card.title)
            for option in card.options:
                self.put(card.who, option.key, option.target.total if option.target else True)
        elif (roll := roll_in(card)).target:
            self.put(roll.who, roll.purpose, roll.target.total)
            self.put(roll.who, "roll", roll.target.total)
        else:
            self.put(roll.who, roll.purpose, " ".join(roll.title.split()[:2]))

    def outcome(self):
        fight = self.table.fight
        for who in range(len(fight.encounter.combatants)):
            report = self.table.system.report(fight, who)
            for key in ("hp", "fp", "shock", "move", "posture"):
                self.put(who, key, report[key])
            self.put(who, "facing", fight[who].place and fight[who].place.facing)
            self.put(who, "side", fight[who].side)
            self.put(who, "presence", fight[who].presence)
            self.put(who, "at", (place := fight[who].place) and f"{place.hex.column},{place.hex.row}")
            for name in (*report["conditions"], *report["effects"], *(f"crippled {x}" for x in report["crippled"])):
                self.put(who, f"is {name.lower()}")
        active, log = fight.encounter.active, self.table.log
        turn = active is not None and self.name(active)
        return self.facts | {"turn": turn, "attacks": log.count("Ann, attack:"), "log": log}


def facts_of(subject, script, creature=""):
    """`creature` is the stat block of a third fighter, named It."""
    for short, lines in SHORT.items():
        script = script.replace(short, lines)
    arms = re.search(r"<(.*?)>", script)
    script = script.replace(arms[0], "") if arms else script
    script = script.replace("GIVE", subject.lines) if "GIVE" in script else f"{subject.lines} | {script}"
    run = _Run("; ".join(filter(None, (ANN, arms[1] if arms else ARMS, subject.sheet))))
    if creature:
        run.table.controller.do(run.table.system.add("It", read_statblock(creature).sheet))
    for line in filter(None, map(str.strip, script.split("|"))):
        try:
            run.play(line)
        except BadInput as error:
            run.facts["refusal"] = str(error)
    run.settle()
    return run.outcome()


usual_facts = cache(facts_of)
"""With the catalogue as it is."""


def differences(having, lacking):
    keys = sorted((having.keys() | lacking.keys()) - {"log", "notes"})
    return {key: (having.get(key), lacking.get(key)) for key in keys if having.get(key) != lacking.get(key)}


def shows(expected, having, lacking):
    """Whether the facts with a feature differ from those without it in the way that is expected."""
    if expected == "anything":
        return bool(differences(having, lacking))
    if expected == "nothing":
        return not differences(having, lacking)
    if said := re.fullmatch("(never )?says (.*)", expected):
        found = [said[2] in facts["log"] + facts.get("notes", "") for facts in (having, lacking)]
        return found == ([False, True] if said[1] else [True, False])
    if change := re.fullmatch(r"(.*) ([+-]\d+)", expected) if " = " not in expected else None:
        with suppress(KeyError):
            return having[change[1]] - lacking[change[1]] == int(change[2]) != 0
        return False
    key, _, value = expected.partition(" = ")
    if value:
        return str(having.get(key)) == value != str(lacking.get(key))
    if key.startswith("no "):
        return key[3:] in lacking and key[3:] not in having
    return key in having and key not in lacking
