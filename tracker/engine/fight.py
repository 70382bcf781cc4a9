"""The draft of an encounter that rules read, change and ask questions through."""

import types
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Final, Generic, Literal, Self, cast

from tracker.board.layout import Board
from tracker.engine.dice import Dice
from tracker.engine.encounter import Combatant, Encounter, Id, SceneT, SheetT, StatusT
from tracker.engine.errors import Cancelled
from tracker.engine.hooks import NO_OWNERS, Hook, HookTable, Owners
from tracker.engine.log import Entry, Routine, Tone, Word
from tracker.engine.log_events import PLAIN, About, LogEvent, Wounded
from tracker.engine.map_fog import Sight
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import (
    Adjusted,
    Answer,
    Asking,
    Batch,
    Choice,
    Chose,
    Option,
    Question,
    Refusal,
    Roll,
    Rolled,
    Value,
    default_answer,
)
from tracker.engine.rulebook import Rulebook
from tracker.engine.survey import Survey
from tracker.engine.witnessing import public_entry

Reply = tuple[Question, Answer] | None
Settings = dict[str, Value]
"""The fields of a card that have been changed, by key."""

_MOST_ON_A_CARD = 30
_REFUSAL_OPTIONS = (Option("cancel", "Cancel"), Option("anyway", "Do it anyway"))


@types.coroutine
def _pause(asking: Asking) -> Generator[Asking, Reply, Reply]:
    return (yield asking)


def at_checkpoint() -> None:
    """Asks nothing: the controller knows it, and the next, by identity."""


def at_checkpoint_if_rolled() -> None:
    """A checkpoint only for a command in which dice have been rolled."""


class Fight(Generic[SheetT, StatusT, SceneT]):
    """Each rule system subclasses this, and fills in how its combatants join, rank and take turns.

    Across an `await` keep only ids and settled results: the GM may edit anything while a question is open.
    """

    blank_board = Board()
    """What a new map starts from: the system's scale and facings."""

    def __init__(
        self, encounter: Encounter[SheetT, StatusT, SceneT], rulebook: Rulebook, log: list[Entry] | None = None
    ) -> None:
        self.encounter: Final = encounter
        """Never assigned: `go_to` and the other changes keep what is known about it in step."""
        self.rulebook = rulebook
        self.log = [] if log is None else log
        self.is_watched = True
        """False in a forecast, where a card may leave out whatever only a person would read."""
        self.keeps_log = True
        """Without it the log gets only the `Wounded` events, with no words, for the forecast to count."""
        self.random: Random | None = None
        """Where it is set nobody is asked, and no log is kept: dice are thrown and defaults taken on the spot.

        The commonest rules then spare themselves the card. A refusal still stops the rule that meets it.
        """
        self.answered = 0
        self.routine: Routine = ""
        self._about: tuple[Id, ...] = ()
        self._logged_turn: Id | Literal["new command"] | None = "new command"
        self._command_turn: Id | None = None
        self.memo: dict[object, tuple[Any, object]] = {}
        """What pure questions have come to since the last change."""
        self.lasting_memo: dict[object, tuple[Any, ...]] = {}
        """Results beside what they were worked out from, which is checked before each use."""
        self.trace: Callable[[object, Hook | None], None] | None = None
        """Told of each stage as it begins, and of each hook as it runs."""
        self._survey = Survey(self)
        self.hooks: HookTable | Survey = self._survey
        """The hooks of the switches that are on, and of the owners that are in the fight now."""

    def __getitem__(self, who: Id) -> Combatant[SheetT, StatusT]:
        return self.encounter.combatants[who]

    def has_owner(self, owner: object) -> bool:
        """Whether one that has hooks is anywhere in the fight, which spares a search of everyone."""
        return bool(self.hooks.in_fight & self.rulebook.bit_of.get(owner, 0))

    def owners_on(self, combatant: Combatant[SheetT, StatusT]) -> Owners:
        """The owners of hooks that a combatant brings into the fight."""
        return NO_OWNERS

    def owners_around(self) -> Owners:
        """Those that the scene brings."""
        return NO_OWNERS

    def scratch(self) -> Self:
        """A copy on which to try things out."""
        made = type(self)(self.encounter, self.rulebook)
        made.is_watched, made.keeps_log, made.lasting_memo = self.is_watched, self.keeps_log, self.lasting_memo
        made._survey = Survey(made, self._survey)
        made.hooks = made._survey if self.hooks is self._survey else self.hooks
        return made

    def go_to(self, encounter: Encounter[SheetT, StatusT, SceneT]) -> None:
        """Make any other encounter the current one."""
        was = self.encounter
        if encounter is was:
            return
        self.encounter, self.memo = encounter, {}  # type: ignore[misc]
        if (
            was.combatants is not encounter.combatants
            or was.scene is not encounter.scene
            or was.board is not encounter.board
            or was.switches is not encounter.switches
            or was.order is not encounter.order
        ):
            self.hooks = self._survey
            self.forget(was)

    def forget(self, was: Encounter[SheetT, StatusT, SceneT]) -> None:
        """Drop what a game keeps about those who have changed since then."""

    def forget_about(self, old: Combatant[SheetT, StatusT], new: Combatant[SheetT, StatusT]) -> bool:
        """The same for one combatant. True if it may now bring other owners."""
        return old.status is not new.status or old.sheet is not new.sheet or old.carrier != new.carrier

    def update(self, who: Id, change: Callable[[Combatant[SheetT, StatusT]], Combatant[SheetT, StatusT]]) -> None:
        before = self.encounter.combatants[who]
        after = change(before)
        if after.sheet is not before.sheet or after.original is after.sheet:
            # However a sheet comes to change, the original is kept for as long as the two differ.
            original = before.sheet if after.original is None else after.original
            after = after.__replace__(original=None if original == after.sheet else original)
        if after is not before:
            self._put(who, after)

    def update_status(self, who: Id, change: Callable[[StatusT], StatusT]) -> None:
        """Change a combatant's status."""
        combatant = self.encounter.combatants[who]
        after = change(combatant.status)
        if after is not combatant.status:
            self._put(who, combatant.__replace__(status=after))

    def _put(self, who: Id, combatant: Combatant[SheetT, StatusT]) -> None:
        old = self.encounter.combatants[who]
        self._record(who, combatant)
        if self.forget_about(old, combatant):
            self._survey.look_at(who)

    def _record(self, who: Id, combatant: Combatant[SheetT, StatusT]) -> None:
        """By itself, only for bookkeeping that brings no owner."""
        combatants = list(self.encounter.combatants)
        combatants[who] = combatant
        self.encounter, self.memo = self.encounter.__replace__(combatants=tuple(combatants)), {}  # type: ignore[misc]

    def change(
        self, change: Callable[[Encounter[SheetT, StatusT, SceneT]], Encounter[SheetT, StatusT, SceneT]]
    ) -> None:
        self.go_to(change(self.encounter))

    def change_scene(self, change: Callable[[SceneT], SceneT]) -> None:
        self.go_to(self.encounter.__replace__(scene=change(self.encounter.scene)))

    def each(self, ids: Iterable[Id]) -> list[Combatant[SheetT, StatusT]]:
        return [self[who] for who in ids]

    def log_public(self, *words: Word, page: str = "", tone: Tone = "plain", event: LogEvent | None = None) -> None:
        """Log what anyone there could see. The players get what their PCs witness, so it has no figure of an NPC's."""
        if self.keeps_log:
            self._write(public_entry(Sight(self), self.log, words, page, tone, event or PLAIN))
        elif type(event) is Wounded:
            self.log.append(Entry("", event=event))

    def log_gm(
        self,
        text: str,
        page: str = "",
        tone: Tone = "detail",
        parts: tuple[Modifier, ...] = (),
        event: LogEvent = PLAIN,
    ) -> None:
        """Log for the GM alone: rolls, figures and rulings."""
        if self.keeps_log:
            active = self.encounter.active
            about = self._about if self._about and active == self._command_turn else () if active is None else (active,)
            self._write(
                Entry(text, page, tone, "gm", parts, event, about if event is PLAIN else (), clock=self.encounter.clock)
            )
        elif type(event) is Wounded:
            self.log.append(Entry("", event=event))

    def log_reason(self, who: Id, deed: str, reason: str) -> None:
        """Log why the program picks what it is about to do."""
        self.log_gm(f"{self[who].name}: {deed} ({reason}).", "Tactics", event=About(who, role="reason"))

    def log_edit(self, text: str) -> None:
        """Log a change that the GM has made to a sheet."""
        with self.logging_as("edit"):
            self.log_gm(text)

    @contextmanager
    def logging_as(self, routine: Routine) -> Iterator[None]:
        before, self.routine = self.routine, routine
        try:
            yield
        finally:
            self.routine = before

    def begin_passage(self, about: tuple[Id, ...] = ()) -> None:
        """What is logged next belongs to a new command, which concerns these combatants."""
        self._about, self._command_turn, self._logged_turn = about, self.encounter.active, "new command"

    def _write(self, entry: Entry) -> None:
        opens, self._logged_turn = self._logged_turn != self.encounter.active, self.encounter.active
        self.log.append(entry.__replace__(opens=opens, routine=self.routine) if opens or self.routine else entry)

    async def ask(self, asking: Asking) -> Reply:
        """The question as it stood when it was answered, and the answer; None if it ceased to apply."""
        if self.random:
            if (question := asking()) is None:
                return None
            if question.purpose != "refusal":
                self.answered += 1
                return question, default_answer(question, self.random)
        return await self.put_to_the_table(asking)

    def throw(self, dice: Dice) -> Rolled:
        """Only where there is a `random`."""
        self.answered += 1
        faces = dice.roll(cast(Random, self.random))
        return Rolled(dice.total(faces), faces, generated=True)

    def put_to_the_table(self, asking: Asking) -> Awaitable[Reply]:
        return _pause(asking)

    async def checkpoint(self, if_rolled: bool = False) -> None:
        """What the command has done so far is finished, and stands if the rest is cancelled.

        The command then ends here, so whatever it must tidy up belongs in a `finally`.
        """
        if self.is_watched:
            await _pause(at_checkpoint_if_rolled if if_rolled else at_checkpoint)

    async def one_by_one(self, who: Sequence[Id]) -> AsyncIterator[Id]:
        """Each of those whom a command treats alike, with a checkpoint between them."""
        for index, each in enumerate(who):
            if index:
                await self.checkpoint()
            yield each

    async def roll(
        self, asking: Callable[[], Roll | None], settings: Settings | None = None
    ) -> tuple[Roll, Rolled] | None:
        """Ask for a roll; None if it is skipped. Changes to the card's fields go into `settings`."""
        reply = await self._settled(asking, settings)
        if reply and type(roll := reply[0]) is Roll and type(rolled := reply[1]) is Rolled and rolled.verdict != "skip":
            return roll, rolled
        return None

    async def choose(self, asking: Callable[[], Choice | None], settings: Settings | None = None) -> str | None:
        """Ask for one of several options. Changes to the card's fields go into `settings`."""
        reply = await self._settled(asking, settings)
        return reply[1].key if reply and type(reply[1]) is Chose else None

    async def roll_together(
        self, title: str, askings: Sequence[Callable[[], Roll | None]], settings: Settings | None = None
    ) -> list[tuple[Roll, Rolled] | None]:
        """Ask for several rolls on one card, with the first one's fields. The results keep their order."""
        if len(askings) == 1:
            return [await self.roll(askings[0], settings)]
        if len(askings) > _MOST_ON_A_CARD:  # Each answer draws up the whole card again.
            cards = (askings[at : at + _MOST_ON_A_CARD] for at in range(0, len(askings), _MOST_ON_A_CARD))
            return [result for card in cards for result in await self.roll_together(title, card, settings)]
        done: dict[int, tuple[Roll, Rolled]] = {}

        def batch() -> Batch | None:
            rolls = {slot: roll for slot, asking in enumerate(askings) if slot not in done and (roll := asking())}
            if not rolls:
                return None
            first = next(iter(rolls.values()))
            return Batch(
                who=first.who,
                purpose=first.purpose,
                title=title,
                page=first.page,
                fields=first.fields,
                rolls=rolls,
                done=(*done.values(),),
            )

        while reply := await self._settled(batch, settings):
            question, answer = reply
            if isinstance(question, Batch) and isinstance(answer, Rolled):
                for slot, roll in question.rolls.items():
                    if slot == answer.slot or (answer.for_all and roll.shared_by):
                        done[slot] = roll, answer
        return [
            done[slot] if slot in done and done[slot][1].verdict != "skip" else None for slot in range(len(askings))
        ]

    async def _settled(self, asking: Asking, settings: Settings | None) -> Reply:
        while (reply := await self.ask(asking)) and type(reply[1]) is Adjusted:
            if settings is not None:
                settings[reply[1].key] = reply[1].value
        return reply

    async def overruled(self, refusal: Refusal, subject: object = None) -> bool:
        """Tell the GM why the rules forbid something. True if it is to happen anyway, which is logged as a ruling."""
        key = await self.choose(
            lambda: Choice(
                who=None,
                purpose="refusal",
                title=refusal.reason,
                page=refusal.page,
                options=_REFUSAL_OPTIONS,
                default="cancel",
                tentative=True,
                subject=subject,
            )
        )
        if key == "anyway":
            self.log_gm(f"Ruling: allowed anyway. {refusal.reason}", refusal.page, "warning")
        return key == "anyway"

    async def refuse(self, reason: str, page: str = "", id: str = "") -> None:
        """Call off the command, unless the GM waives this one check."""
        if not await self.overruled(Refusal(reason, page, id)):
            raise Cancelled

    def draw(self, who: Id) -> float:
        """The one random draw that settles a combatant's ties, the same for the whole encounter."""
        return Random(f"{self.encounter.seed}:{who}").random()

    def rank(self, who: Id) -> tuple[float, ...]:
        """Higher acts earlier. The last figure is the draw."""
        raise NotImplementedError

    def fresh_status(self, sheet: SheetT) -> StatusT:
        raise NotImplementedError

    def end_turn(self) -> Awaitable[None]:
        """Finish the active combatant's turn and begin the next, or start the fight."""
        raise NotImplementedError

    async def joined(self, who: Id) -> None:
        """A combatant has been added to the turn order."""

    async def left(self, who: Id) -> None:
        """A combatant is no longer present."""

    async def settle(self, before: Encounter[SheetT, StatusT, SceneT]) -> None:
        """A command has run since the encounter was `before`: end whatever it has made impossible."""


AnyFight = Fight[Any, Any, Any]
