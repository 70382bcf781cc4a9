"""Commands, each declared once with its label, parameters, shortcut and typed forms."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, cached_property
from typing import Any, Concatenate, Generic, ParamSpec, get_type_hints

import msgspec
from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.adventure import set_at_first_blow
from tracker.engine.cards import CANCEL, OK, fill_in, gm_card
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight, Settings
from tracker.engine.map_memory import remember
from tracker.engine.names import listing
from tracker.engine.parameters import COMBATANT, COMBATANTS, Arguments, Kind, kind_of
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.rulebook import Rulebook

P = ParamSpec("P")


class Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An order to the controller. Required arguments that it leaves out are asked for on the card."""

    name: str
    arguments: Arguments = {}
    asks: bool = False
    """Show the card even if only optional arguments are left out."""


class Parameter(Struct, frozen=True):
    name: str
    type: Any
    kind: Kind
    required: bool

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").strip().capitalize()


class Declaration(Generic[P]):
    """A command's procedure and how people reach it. Calling it builds a `Command`; `run` is the procedure."""

    def __init__(
        self,
        run: Callable[Concatenate[Any, P], Awaitable[None]],
        label: str,
        forms: tuple[str, ...],
        menu: str,
        shortcut: str,
        turn_action: bool,
        passes_turn: bool,
        offered: Callable[[Any], bool] | None,
        typed: Arguments,
        alone: bool,
    ) -> None:
        self.run = run
        self.name, self.__module__ = run.__name__, run.__module__
        self.summary = (run.__doc__ or "").partition("\n")[0]
        self.label = label
        self.forms = forms
        self.menu = menu
        self.shortcut = shortcut
        self.turn_action = turn_action
        self.passes_turn = passes_turn
        self._offered = offered
        self.typed = typed
        self.alone = alone

    def __call__(self, *positional: P.args, **named: P.kwargs) -> Command:
        return Command(self.name, dict(zip(self._names, positional), **named))  # noqa: B905 - `strict` is slow

    def partly(self, **known: Any) -> Command:
        """A command that asks for the rest of its arguments. A turn action or a shortcut asks only if it must."""
        if self.turn_action or self.shortcut:
            return Command(self.name, known)
        is_open = any(name not in known and each.kind.example != "JSON" for name, each in self.parameters.items())
        return Command(self.name, known, asks=is_open)

    def offered(self, fight: AnyFight) -> bool:
        """Whether menus and completion should show it."""
        if fight.rulebook.suspending(self, fight.encounter.switches):
            return False
        return self._offered is None or self._offered(fight)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        """Far quicker than `parameters`, which a menu full of commands does not need."""
        return tuple(inspect.signature(self.run).parameters)[1:]

    @cached_property
    def subject(self) -> Kind | None:
        """The kind of the first parameter, if only some combatants suit it. Far quicker than `parameters`."""
        hint = self.run.__annotations__[self._names[0]] if self._names else None
        kinds = (each for each in getattr(hint, "__metadata__", ()) if isinstance(each, Kind) and each.narrows)
        return next(kinds, None)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        hints = get_type_hints(self.run, include_extras=True)
        return {
            name: Parameter(name, hints[name], kind_of(hints[name]), parameter.default is parameter.empty)
            for name, parameter in list(inspect.signature(self.run).parameters.items())[1:]
        }

    async def perform(self, fight: AnyFight, given: Arguments, asks: bool = False) -> None:
        if switch := fight.rulebook.suspending(self, fight.encounter.switches):
            raise BadInput(f"{self.label} is out of play while the rule “{switch.label}” is on ({switch.id}).")
        run: Callable[..., Awaitable[None]] = self.run
        if not (fight.is_watched or fight.keeps_log):  # A forecast's orders are whole, and come from no file.
            before = fight.encounter
            await run(fight, **given)
            await fight.settle(before)
            return
        arguments = {name: self._typed(name, value) for name, value in given.items()}
        if asks or any(parameter.required and name not in arguments for name, parameter in self.parameters.items()):
            arguments = await self._ask_for_rest(fight, arguments)
        before, logged = fight.encounter, len(fight.log)
        fight.begin_passage(self._subjects(arguments) if fight.keeps_log else ())
        with fight.logging_as(""):
            await run(fight, **arguments)
            await fight.settle(fight.encounter if self.alone else before)
        if fight.keeps_log:
            remember(fight, before, fight.log[logged:])
        if before.adventure and fight.encounter.round and not before.round:
            fight.change(lambda now: set_at_first_blow(before, now))

    def _subjects(self, arguments: Arguments) -> tuple[int, ...]:
        first = next(iter(self.parameters.values()), None)
        who = arguments.get(first.name) if first and first.kind.general in (COMBATANT, COMBATANTS) else None
        return (who,) if isinstance(who, int) else tuple(who or ())

    def _typed(self, name: str, value: Any) -> Any:
        """Arguments come back from a file as plain JSON."""
        try:
            parameter = self.parameters[name]
            is_ready = isinstance(value, Struct) or (parameter.kind is COMBATANT and type(value) is int)
            return value if is_ready else msgspec.convert(value, parameter.type)
        except (KeyError, msgspec.ValidationError) as error:
            raise BadInput(f"{self.label} cannot use its argument “{name}”: {error}.") from None

    async def _ask_for_rest(self, fight: AnyFight, known: Arguments) -> Arguments:
        typed: Settings = {}

        def card() -> Choice:
            title, fields = self._title(fight, known), self._read(fight, known, typed)[0]
            return gm_card("details", title, "", fields, OK, CANCEL, notes=[self.summary], tentative=True)

        def read() -> Arguments:
            _, arguments, problem = self._read(fight, known, typed)
            if problem:
                raise BadInput(problem)
            return arguments

        return await fill_in(fight, card, typed, read)

    def _title(self, fight: AnyFight, known: Arguments) -> str:
        """The label, and for whom."""
        names = [fight[each].name for each in self._subjects(known)]
        return f"{self.label}: {listing(names, most=4)}" if names else self.label

    def _read(self, fight: AnyFight, known: Arguments, typed: Settings) -> tuple[tuple[Field, ...], Arguments, str]:
        """The fields for what is not known, the arguments that they give so far, and the first problem with them."""
        fields, arguments, problem = list[Field](), dict(known), ""
        for name, parameter in self.parameters.items():
            kind = parameter.kind
            if name in known or name in self.typed or (kind.example == "JSON" and not parameter.required):
                continue
            if kind.each:
                numbers = self._numbers(name, kind.each(fight, arguments), typed)
                fields += numbers
                if any(each.key in typed for each in numbers):
                    arguments[name] = tuple(each.value for each in numbers)
                continue
            options, several = self.options_for(fight, parameter, arguments), kind.general is COMBATANTS
            if kind.is_closed and not options and (fields or not parameter.required):
                problem = problem or f"There is no {parameter.label.lower()} to pick." * parameter.required
                continue
            if kind.is_closed and not options:
                raise BadInput(f"{self._title(fight, known)}: there is no {parameter.label.lower()} to pick.")
            if options and not parameter.required and not several:
                options = (Option("", "As usual"), *options)
            text = str(typed.get(name, ""))
            if options and not several and all(option.key != text for option in options):
                text = options[0].key
            units = (*kind.units, *kind.more_units(fight, arguments))
            field = Field(name, parameter.label, text, options, tip=_tip(kind), units=units, several=several)
            field = field.__replace__(joiner=kind.joiner)
            fields.append(self._pointed(fight, field, parameter, arguments) if kind.shape else field)
            try:
                if text.strip():
                    arguments[name] = kind.parse(text.strip(), fight, arguments)
                elif parameter.required:
                    problem = problem or ("Click the map." if kind.shape else f"Fill in “{parameter.label}”.")
            except BadInput as error:
                problem = problem or str(error)
        return tuple(self._finishing(fields)), arguments, problem

    def _numbers(self, name: str, usual: dict[str, int], typed: Settings) -> list[Field]:
        keys = (f"{name} {at + 1}" for at in range(len(usual)))
        pairs = zip(keys, usual.items(), strict=True)
        return [Field(key, label, typed.get(key, number), low=1, high=999) for key, (label, number) in pairs]

    def options_for(self, fight: AnyFight, parameter: Parameter, arguments: Arguments) -> tuple[Option, ...]:
        """Least likely is a combatant who has been named already, or goes with one; and as a target, their friends."""
        kind = parameter.kind
        options = tuple(kind.options(fight, arguments)) if kind.options else ()
        if kind.general not in (COMBATANT, COMBATANTS):
            return options
        given = (arguments.get(each.name) for each in self.parameters.values() if each.kind.general is COMBATANT)
        named = {who for who in given if isinstance(who, int)}
        sides = {fight[who].side for who in named if parameter.name in ("target", "targets")}
        ranks = {
            each.name: (each.id in named, each.carrier in named, each.side in sides)
            for each in fight.encounter.listed()
        }
        return tuple(sorted(options, key=lambda option: ranks.get(option.key, ())))

    def _pointed(self, fight: AnyFight, field: Field, parameter: Parameter, arguments: Arguments) -> Field:
        """A direction is taken from the hex that has been given, or else from the combatant."""
        shape = parameter.kind.shape or "hex"
        places = (fight[who].place for who in self._subjects(arguments))
        hexes = [*(each for each in arguments.values() if isinstance(each, Hex)), *(at.hex for at in places if at)]
        origin = hexes[0] if hexes and shape == "direction" else None
        is_rare = not parameter.required and any(each.kind.shape and each.required for each in self.parameters.values())
        return field.__replace__(on_map=True, shape=shape, origin=origin, folded=is_rare)

    def _finishing(self, fields: list[Field]) -> Iterator[Field]:
        """A click on the map ends the form if nothing else is wanted: no blank, and outside a turn no text at all."""
        for field in fields:
            others = [each for each in fields if each is not field]
            is_last = all(each.value or not self.parameters[each.key].required for each in others)
            is_bare = self.turn_action or all(each.options or each.on_map for each in others)
            can_finish = field.on_map and not field.folded and field.shape != "spots"
            yield field.__replace__(finishes=True) if can_finish and is_last and is_bare else field


def _tip(kind: Kind) -> str:
    return f"e.g. {kind.example}" if kind.example and not kind.shape else ""


AnyDeclaration = Declaration[...]


@cache
def declarations(rulebook: Rulebook) -> dict[str, AnyDeclaration]:
    """A rulebook's commands by name."""
    return {declaration.name: declaration for declaration in rulebook.all(Declaration)}


def command(
    label: str,
    *forms: str,
    menu: str = "",
    shortcut: str = "",
    turn_action: bool = False,
    passes_turn: bool = False,
    offered: Callable[[Any], bool] | None = None,
    typed: Arguments | None = None,
    alone: bool = False,
) -> Callable[[Callable[Concatenate[Any, P], Awaitable[None]]], Declaration[P]]:
    """Declare `async def name(fight, ...)` as a command.

    A form is a typed line such as "{who} takes {damage} [to {location}]": `a|b` are alternative words, and
    bracketed clauses that stand together may be left out or come in any order. `menu` is a path such as
    "Combatant/Health"; a first parameter of kind `Who` or `Many` is filled from the selection. A `turn_action`
    is filled with the active combatant instead, and takes the place of an action whose card is still tentative.
    One that `passes_turn` does so too, and the window refuses it in the middle of an action.
    `typed` holds the arguments that any typed line implies; no card asks for them.
    One that runs `alone` changes what ids mean, or ends the fight, so that no other command may be under way.
    """
    return lambda run: Declaration(
        run, label, forms, menu, shortcut, turn_action, passes_turn, offered, typed or {}, alone
    )
