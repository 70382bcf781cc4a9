"""The SciFi20 fight that every rule is handed."""

from collections.abc import Callable
from functools import cache

from tracker.board.layout import Board
from tracker.engine.effects import FightWithEffects
from tracker.engine.encounter import Combatant, Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Owners
from tracker.engine.log import Tone
from tracker.engine.log_events import PLAIN, LogEvent
from tracker.engine.questions import Option, Refusal
from tracker.engine.rulebook import Rulebook
from tracker.engine.stages import Event, Refine
from tracker.scifi20.core.choices import choice
from tracker.scifi20.core.sheet_kind import SheetKind
from tracker.scifi20.model.conditions import CONDITIONS, ConditionKind
from tracker.scifi20.model.effects import Condition, Effect, Until
from tracker.scifi20.model.person import Person
from tracker.scifi20.model.sheets import Sheet
from tracker.scifi20.model.sizes import HEX
from tracker.scifi20.model.status import Scene, SceneOf, Status, StatusOf, Turn
from tracker.scifi20.model.vessel import Vessel

TURN_PASSED: Event[None] = Event("the GM ends the turn")
JOINED: Event[Id] = Event("a combatant joins")
LEFT: Event[Id] = Event("a combatant leaves")
LEADER: Refine[Id, Id] = Refine("on whose turn a combatant acts")

RIDER = "a rider"
_UNROLLED = (-1_000_000_000,)
_RANK_LENGTH = 8


@cache
def _sheet_kinds(rulebook: Rulebook) -> dict[type, SheetKind["Fight"]]:
    return {kind.sheet_type: kind for kind in rulebook.all(SheetKind)}


def sheet_kind(rulebook: Rulebook, sheet: Sheet) -> SheetKind["Fight"]:
    return _sheet_kinds(rulebook)[type(sheet)]


class Fight(FightWithEffects[Sheet, Status, Scene, Effect]):
    blank_board = Board(scale=HEX, unit="m", facings=0)
    stored_as = Sheet, StatusOf, SceneOf, Effect
    condition_type = Condition

    def rank(self, who: Id) -> tuple[float, ...]:
        """The initiative count, with crew and mounts straight after those on whose turn they act."""
        leader = self.leader(who)
        counts = self[leader].status.initiative or _UNROLLED
        return (*(*counts, *[0] * _RANK_LENGTH)[:_RANK_LENGTH], -leader, who == leader)

    def fresh_status(self, sheet: Sheet) -> Status:
        return Status()

    def owners_on(self, combatant: Combatant[Sheet, Status]) -> Owners:
        """The kind of sheet and the effects by class, conditions and turn flags by name, and `RIDER` if carried."""
        status, carried = combatant.status, [] if combatant.carrier is None else [RIDER]
        return frozenset(
            [type(combatant.sheet), *carried, *status.turn.marks, *(each.owner for each in status.effects)]
        )

    def owners_around(self) -> Owners:
        return frozenset(map(type, self.encounter.scene.effects))

    async def end_turn(self) -> None:
        self.begin_passage()
        await TURN_PASSED(self, None)

    async def joined(self, who: Id) -> None:
        await JOINED(self, who)

    async def left(self, who: Id) -> None:
        await LEFT(self, who)

    def kind_of(self, who: Id) -> SheetKind["Fight"]:
        return _sheet_kinds(self.rulebook)[type(self[who].sheet)]

    def is_person(self, who: Id) -> bool:
        return type(self[who].sheet) is Person

    def person(self, who: Id) -> Person:
        sheet = self[who].sheet
        if type(sheet) is not Person:
            raise BadInput(f"{self[who].name} is not a person or a creature.")
        return sheet

    def is_vessel(self, who: Id) -> bool:
        return type(self[who].sheet) is Vessel

    def vessel(self, who: Id) -> Vessel:
        sheet = self[who].sheet
        if not isinstance(sheet, Vessel):
            raise BadInput(f"{self[who].name} is not a vehicle or a ship.")
        return sheet

    def vessel_of(self, who: Id) -> Id | None:
        """A vessel itself, or the one that a person is aboard."""
        if self.is_vessel(who):
            return who
        carrier = self[who].carrier
        return carrier if carrier is not None and self.is_vessel(carrier) else None

    def leader(self, who: Id) -> Id:
        """On whose turn a combatant acts: a crew on its vessel's, a mount on its rider's."""
        carrier = self[who].carrier
        if carrier is not None and self.is_vessel(carrier) and self[carrier].presence == "present":
            return LEADER(self, who, carrier)
        return LEADER(self, who, who)

    def conditions(self, who: Id) -> list[ConditionKind]:
        effects = self[who].status.effects
        if not effects:
            return []
        return [CONDITIONS[each.name] for each in effects if type(each) is Condition and each.name in CONDITIONS]

    def is_out(self, who: Id) -> bool:
        return (
            self[who].presence != "present"
            or any(kind.out for kind in self.conditions(who))
            or self.kind_of(who).is_out(self, who)
        )

    def can_act(self, who: Id) -> bool:
        return not self.is_out(who) and not any(kind.idle for kind in self.conditions(who))

    def is_flat_footed(self, who: Id) -> bool:
        """From the start of the fight to one's first regular turn (Flat-Footed)."""
        return self.encounter.round > 0 and not self[who].status.acted

    def are_foes(self, who: Id, other: Id) -> bool:
        sides = self[who].side, self[other].side
        return sides[0] != sides[1] and "Neutral" not in sides

    def log_amount(
        self, who: Id, exact: str, vague: str, page: str, tone: Tone = "plain", event: LogEvent = PLAIN
    ) -> None:
        """Log, after a name, a figure that gives away part of a sheet. Of an NPC the players get the vague words."""
        if self[who].player:
            self.log_public(self[who], exact, page=page, tone=tone, event=event)
        else:
            self.log_public(self[who], vague, page=page, tone="detail")
            self.log_gm(self[who].name + exact, page, tone, event=event)

    async def refuse_if(self, refusal: Refusal | None) -> None:
        if refusal:
            await self.refuse(*refusal)

    async def pick(
        self, who: Id | None, purpose: str, title: str, page: str, *options: Option, subject: object = None
    ) -> str | None:
        """Ask for a `choice` that no edit can change."""
        return await self.choose(lambda: choice(who, purpose, title, page, options, subject))

    def turn(self, who: Id) -> Turn:
        return self[who].status.turn

    def update_turn(self, who: Id, change: Callable[[Turn], Turn]) -> None:
        self.update_status(who, lambda status: status.__replace__(turn=change(status.turn)))

    def set_turn_flag(self, who: Id, word: str) -> None:
        """Remember a word until the combatant's next turn."""
        self.update_turn(who, lambda turn: turn.__replace__(marks=(*turn.marks, word)))

    def erase_mark(self, who: Id, word: str) -> None:
        if word in self.turn(who).marks:
            self.update_turn(
                who, lambda turn: turn.__replace__(marks=tuple(each for each in turn.marks if each != word))
            )

    def until_next_turn(self, who: Id, end: bool = False) -> Until:
        """To the start of the combatant's next turn, or to its end."""
        encounter, leader = self.encounter, self.leader(who)
        order, active = encounter.order, encounter.active
        waiting = active is not None and leader in order and order.index(leader) > order.index(active)
        return Until(encounter.round + (not waiting), leader, end)

    def for_rounds(self, rounds: int) -> Until:
        """To just before the count on which it began (The Combat Round)."""
        return Until(self.encounter.round + rounds, self.encounter.active)

    def for_seconds(self, seconds: int) -> Until:
        return Until(clock=self.encounter.clock + seconds)
