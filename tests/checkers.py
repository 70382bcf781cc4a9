"""A rule system with next to no rules, which shows that the map assumes no particular game."""

from tracker.board.layout import Board, Place
from tracker.engine.commands import command
from tracker.engine.controller import Controller
from tracker.engine.encounter import Encounter
from tracker.engine.fight import Fight
from tracker.engine.lines import run_script
from tracker.engine.parameters import Who
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.roster import enlist
from tracker.engine.rulebook import Rulebook
from tracker.engine.rules import RULES
from tracker.engine.system import Game
from tracker.engine.views import Badge, Pool, Row


class CheckersFight(Fight):
    def rank(self, who):
        return (-who,)

    def fresh_status(self, sheet):
        return None

    async def end_turn(self):
        order, active = self.encounter.order, self.encounter.active
        following = order[0 if active is None else (order.index(active) + 1) % len(order)]
        self.change(lambda encounter: encounter.__replace__(active=following, round=1))


@command("Add", "add {name} [as {role}]")
async def add(fight, name: str, role: str = "npc", place: Place | None = None):
    await enlist(fight, name, None, player=role == "pc", place=place)


@command("Point", "{who} points [at {target}]", turn_action=True)
async def point(fight, who: Who, target: Who | None = None):
    """Asks for a target and a hex, as an attack or a throw would."""
    names = tuple(Option(other.name, other.name) for other in fight.encounter.listed() if other.id != who)
    settings = {"target": names[0].key if target is None else fight[target].name, "hex": "0,0"}

    def card():
        fields = Field("target", "Target", settings["target"], names), Field("hex", "Hex", settings["hex"], on_map=True)
        return Choice(
            who=who, purpose="point", title="Point", fields=fields, options=(Option("ok", "OK"),), default="ok"
        )

    await fight.choose(card, settings)


@command("Ride", "{who} rides {mount}")
async def ride(fight, who: Who, mount: Who):
    fight.update(who, lambda rider: rider.__replace__(carrier=mount, place=fight[mount].place))


class Checkers(Game):
    key = "checkers"
    name = "Checkers"
    round_name = "round"
    rulebook = Rulebook((*RULES, add, point, ride))

    def __init__(self, facings):
        self.facings = facings

    def fight(self, encounter, log=None):
        fight = CheckersFight(encounter, self.rulebook, log)
        fight.blank_board = Board(facings=self.facings)
        return fight

    def linked(self, encounter):
        return encounter.order

    def row(self, fight, who):
        badges = Badge("Limping", public=True), Badge("Cursed", "warning")
        return Row("1", (Pool("Pips", 731, 947),), badges, health="scratched")

    def attack(self, fight, who, target):
        return point(who, target)


def checkers(script="", facings=6):
    controller = Controller(Checkers(facings), Encounter("checkers", None))
    run_script(controller, script)
    return controller
