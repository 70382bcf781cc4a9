"""SciFi20 as the engine and the window see it. What depends on the kind of sheet goes to its `SheetKind`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import Command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.questions import Question
from tracker.engine.system import Game
from tracker.engine.token_figures import Appearance
from tracker.engine.views import Marking, Mover, Odds, Offer
from tracker.scifi20.analysis.copies import starting_like
from tracker.scifi20.analysis.tactics import SciFiTactics
from tracker.scifi20.core import views
from tracker.scifi20.core.checks import Stakes
from tracker.scifi20.core.fight import Fight, sheet_kind
from tracker.scifi20.core.initiative import has_own_turn
from tracker.scifi20.core.rounds import takes_turn
from tracker.scifi20.model.person import Person
from tracker.scifi20.model.sheets import Sheet
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.rulebook import RULEBOOK
from tracker.scifi20.rules.attacks.card import LastAttack
from tracker.scifi20.rules.attacks.plan import Plan
from tracker.scifi20.rules.vessels.shots import Shot
from tracker.scifi20.views.remedies import remedies

if TYPE_CHECKING:
    from tracker.engine.editing.sheet_editor import SheetEditor


class SciFi20(Game[Fight]):
    key = "scifi20"
    name = "SciFi20"
    round_name = "Round"
    first_line = "add Guard: Dex 12; BAB 1; Club 1d6"
    rulebook = RULEBOOK
    fight_type = Fight
    sheet_type = Sheet
    tactics = SciFiTactics()
    repeatable = frozenset({"attack", "suppress", "total_defense", "grapple", "trip", "disarm", "sunder", "fire_mount"})

    row = staticmethod(views.row)
    remedies = staticmethod(remedies)
    report = staticmethod(views.report)

    def linked(self, encounter: AnyEncounter) -> Iterable[Id]:
        """Crews and squadrons share turns and actions in ways that no effect records."""
        has_vessels = any(isinstance(each.sheet, Vessel) for each in encounter.combatants)
        return encounter.order if has_vessels else super().linked(encounter)

    def blurb(self, sheet: Sheet) -> str:
        return sheet_kind(RULEBOOK, sheet).blurb(sheet)

    def appearance(self, sheet: Sheet) -> Appearance:
        if isinstance(sheet, Vessel):
            return Appearance(sheet.scale, ("ship",) if sheet.scale == "ship" else (sheet.body, sheet.medium))
        if isinstance(sheet, Person):
            body = "humanoid" if sheet.humanoid else "quadruped"
            return Appearance("person", (body,), tuple(weapon.name for weapon in sheet.weapons))
        return Appearance("object", ("object",))

    def starting_like(self, fight: Fight, who: Id, model: Id) -> Sequence[Command]:
        return list(starting_like(fight, who, model))

    def gets_turn(self, fight: Fight, who: Id, this_round: bool) -> bool:
        return takes_turn(fight, who) if this_round else has_own_turn(fight, who)

    def turn_offers(self, fight: Fight) -> Sequence[Offer]:
        active = fight.encounter.active
        return () if active is None else fight.kind_of(active).turn_offers(fight, active)

    def editor(self) -> "SheetEditor":
        from tracker.scifi20.views.editor.sheet_editor import SciFi20Editor

        return SciFi20Editor(RULEBOOK)

    def attack(self, fight: Fight, who: Id, target: Id) -> Command:
        return fight.kind_of(who).attack(fight, who, target)

    def last_attack(self, fight: Fight, who: Id) -> Command | None:
        last = fight[who].status.one(LastAttack)
        return self.attack(fight, who, last.target) if last else None

    def offers(self, fight: Fight, subject: Id) -> Sequence[Offer]:
        is_acting = fight.encounter.active == fight.leader(subject)
        return [*(() if is_acting else super().offers(fight, subject)), *views.OFFERS(fight, subject)]

    def odds(self, fight: Fight, question: Question) -> Odds:
        return views.ODDS(fight, question, Odds())

    def opponent(self, fight: Fight, question: Question) -> Id | None:
        attack = question.subject.detail if isinstance(question.subject, Stakes) else None
        return attack.target if isinstance(attack, Plan | Shot) else super().opponent(fight, question)

    def footprint(self, fight: Fight, who: Id, place: Place) -> tuple[Hex, ...]:
        return fight.kind_of(who).footprint(fight, who, place)

    def mover(self, fight: Fight, who: Id) -> Mover | None:
        return fight.kind_of(who).mover(fight, who)

    def size_up(self, fight: Fight, who: Id, target: Id) -> Sequence[str]:
        return fight.kind_of(who).size_up(fight, who, target)

    def arcs(self, fight: Fight, who: Id) -> Sequence[Marking]:
        return fight.kind_of(who).arcs(fight, who)

    def markings(self, fight: Fight) -> Sequence[Marking]:
        return views.MARKINGS(fight, None)


SCIFI20 = SciFi20()
