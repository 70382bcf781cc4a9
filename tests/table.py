"""Plays script lines through a real controller, with every die scripted."""

from random import Random

from tracker.engine.controller import Controller
from tracker.engine.lines import run_script
from tracker.engine.parameters import find_combatant
from tracker.engine.questions import roll_in
from tracker.systems import system_for


class Table:
    def __init__(self, script="", system="gurps"):
        self.system = system_for(system)
        self.controller = Controller(self.system, self.system.new_encounter(), random=Random(0))
        self.play(script)

    def play(self, *scripts):
        for script in scripts:
            run_script(self.controller, script)
        return self

    def __getitem__(self, name):
        """A combatant as `play --json` reports them."""
        return self.system.report(self.fight, self.id(name))

    def id(self, name):
        return find_combatant(name, self.fight)

    def combatant(self, name):
        return self.fight[self.id(name)]

    def badges(self, name):
        return [badge.text for badge in self.system.row(self.fight, self.id(name)).badges]

    @property
    def fight(self):
        return self.controller.fight

    @property
    def question(self):
        return self.controller.question

    @property
    def purpose(self):
        return self.question and self.question.purpose

    @property
    def target(self):
        """What the open roll needs."""
        return roll_in(self.question).target.total

    @property
    def options(self):
        """The open choice's options, each with the roll that it leads to."""
        return {option.key: option.target and option.target.total for option in self.question.options}

    @property
    def fields(self):
        return {field.key: field.value for field in self.question.fields}

    @property
    def refusal(self):
        return self.question.title if self.purpose == "refusal" else None

    @property
    def active(self):
        return self.fight[self.fight.encounter.active].name

    @property
    def log(self):
        return "\n".join(map(str, self.controller.log))
