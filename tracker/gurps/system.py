"""GURPS as the engine and the window see it."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.log import Entry
from tracker.engine.map_fog import Sight
from tracker.engine.questions import Question
from tracker.engine.system import Game
from tracker.engine.token_figures import Appearance
from tracker.engine.views import Chart, Marking, Mover, Odds, Offer
from tracker.gurps.analysis.tactics.forecasting import GurpsTactics
from tracker.gurps.core.attack.targets import Habit
from tracker.gurps.core.display import ENTRY_OFFERS, MARKINGS, ODDS, OFFERS
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.rulebook import RULEBOOK
from tracker.gurps.rules.maneuvers.bar import turn_offers
from tracker.gurps.rules.positions import footprints
from tracker.gurps.views import players, turn_order

if TYPE_CHECKING:
    from tracker.engine.editing.sheet_editor import SheetEditor


class Gurps(Game[Fight]):
    key = "gurps"
    name = "GURPS"
    round_name = "Second"
    rulebook = RULEBOOK
    fight_type = Fight
    sheet_type = Sheet
    tactics = GurpsTactics()
    repeatable = frozenset({
        "attack", "cast", "aim", "evaluate", "feint", "declare", "wait", "brace", "cover_hexes", "cover_line", "spray",
        "grapple", "slam", "shove", "break_free", "takedown", "pin", "wrest", "choke", "wrench", "twist",
    })  # fmt: skip

    row = staticmethod(turn_order.row)
    report = staticmethod(turn_order.report)
    blurb = staticmethod(turn_order.blurb)
    turn_offers = staticmethod(turn_offers)
    secret_modifiers = staticmethod(players.secret_modifiers)

    def import_for_the_window(self, fight: Fight) -> None:
        from tracker.gurps.views.sheet.tiles import defenses

        import_module("tracker.gurps.views.sheet.fight_page")
        Sight(fight)
        self.markings(fight)
        if (who := fight.encounter.active) is not None:
            self.row(fight, who)
            self.turn_offers(fight)
            defenses(fight, who)

    def appearance(self, sheet: Sheet) -> Appearance:
        gear = sorted((each for each in sheet.weapons if not each.limb), key=lambda each: (not each.held, each.db))
        weapons = tuple(f"{each.modes[0].skill if each.modes else ''} {each.name}" for each in gear if not each.stowed)
        plan, parts = sheet.body.name.casefold(), (each.name.casefold() for each in sheet.weapons if each.limb)
        is_a_person = "humanoid" in plan and (weapons or sheet.iq > 5)  # Many files give an animal no body plan.
        body = (
            ("humanoid",)
            if is_a_person
            else (*parts, plan.replace("humanoid", ""), "humanoid" if weapons else "quadruped")
        )
        return Appearance("person", body, weapons, bool(sheet.spells))

    def editor(self) -> "SheetEditor":
        from tracker.gurps.views.editor.sheet_editor import GurpsEditor

        return GurpsEditor()

    def attack(self, fight: Fight, who: Id, target: Id) -> Command:
        return attack(who, target)

    def last_attack(self, fight: Fight, who: Id) -> Command | None:
        habit = fight[who].status.one(Habit)
        return attack(who, habit.target) if habit else None

    def offers(self, fight: Fight, subject: Id) -> Sequence[Offer]:
        return [*super().offers(fight, subject), *OFFERS(fight, subject)]

    def is_no_repeat(self, fight: Fight, question: Question) -> bool:
        from tracker.gurps.views.pointing import is_no_repeat

        return is_no_repeat(fight, question)

    def tile_figure(self, fight: Fight, who: Id, command: Command) -> tuple[str, str]:
        from tracker.gurps.views.tile_figures import tile_figure

        return tile_figure(fight, who, command)

    def remedies(self, fight: Fight, question: Question) -> Sequence[Offer]:
        from tracker.gurps.views.pointing import remedies

        return remedies(fight, question)

    def mover(self, fight: Fight, who: Id) -> Mover | None:
        from tracker.gurps.rules.movement import previews

        return previews.mover(fight, who)

    def size_up(self, fight: Fight, who: Id, target: Id) -> Sequence[str]:
        from tracker.gurps.rules.movement import previews

        return previews.size_up(fight, who, target)

    def arcs(self, fight: Fight, who: Id) -> Sequence[Marking]:
        from tracker.gurps.rules.movement import previews

        return previews.arcs(fight, who)

    def offers_at(self, fight: Fight, hex: Hex) -> Sequence[Offer]:
        from tracker.gurps.views.pointing import offers_at

        return offers_at(fight, hex)

    def named_offers(self, fight: Fight, selected: Sequence[Id]) -> Sequence[Offer]:
        from tracker.gurps.views.named_offers import named_offers

        return list(named_offers(fight, selected))

    def entry_offers(self, fight: Fight, entry: Entry) -> Sequence[Offer]:
        return ENTRY_OFFERS(fight, entry)

    def odds(self, fight: Fight, question: Question) -> Odds:
        return ODDS(fight, question, Odds())

    def opponent(self, fight: Fight, question: Question) -> Id | None:
        found = players.opponent_on(question)
        return super().opponent(fight, question) if found is None else found

    def footprint(self, fight: Fight, who: Id, place: Place) -> tuple[Hex, ...]:
        return footprints.footprint(fight, who, place) or (place.hex,)

    def markings(self, fight: Fight) -> Sequence[Marking]:
        return MARKINGS(fight, None)

    def tables(self, fight: Fight) -> Sequence[Chart]:
        from tracker.gurps.views.reference_tables.contents import charts

        return charts(fight)

    def problems(self, fight: Fight) -> Sequence[str]:
        bodiless = (each.name for each in fight.encounter.combatants if not each.sheet.body.locations)
        return [*super().problems(fight), *(f"{name} has a body with no locations." for name in bodiless)]


GURPS = Gurps()
