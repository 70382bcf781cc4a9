"""What the engine, the files and the window need from a game."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import AnyDeclaration, Command, Declaration, declarations
from tracker.engine.effects import ID_FIELDS, AnyFightWithEffects, missing_combatants
from tracker.engine.encounter import AnyCombatant, AnyEncounter, Encounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.log import Entry
from tracker.engine.merging import Merged
from tracker.engine.questions import Question
from tracker.engine.rulebook import Rulebook
from tracker.engine.sheets import SheetRules, add_sheet
from tracker.engine.tactics import Tactics
from tracker.engine.token_figures import Appearance, figures, suggested_figure
from tracker.engine.views import Chart, Marking, Mover, Odds, Offer, Row

if TYPE_CHECKING:
    from tracker.engine.editing.sheet_editor import SheetEditor

FightT = TypeVar("FightT", bound=AnyFightWithEffects)


class Game(Generic[FightT]):
    """A rule system. The methods that take a fight only read it."""

    key: str
    """Its name in files."""
    name: str
    round_name: str
    first_line: str = "add Orc: Speed 6; HP 12"
    """What an empty fight suggests typing."""
    rulebook: Rulebook
    fight_type: type[FightT]
    sheet_type: Any
    tactics: Tactics | None = None
    repeatable: frozenset[str] = frozenset()
    """The commands that the turn card offers again on the next turn."""

    @cached_property
    def encounter_type(self) -> Any:
        """The fully parameterised `Encounter` that files decode to."""
        return self.fight_type.encounter_type(self.rulebook)

    def editor(self) -> "SheetEditor":
        """Imported when it is first wanted."""
        raise NotImplementedError

    def new_encounter(self, seed: int = 0) -> AnyEncounter:
        _, _, scene, _ = self.fight_type.stored_as
        return Encounter(self.key, scene(), seed=seed)

    def fight(self, encounter: AnyEncounter, log: list[Entry] | None = None) -> FightT:
        return self.fight_type(encounter, self.rulebook, log)

    def import_for_the_window(self, fight: FightT) -> None:
        """Import the rules that the first paint of this fight will want, by asking what it asks."""

    def row(self, fight: FightT, who: Id) -> Row:
        """The window keeps it, with the footprint and the sheet, until something that it may read has changed.

        That is the combatant, anyone in their hex, whether it is their turn, the map, the scene, the switches, the
        clock and the round. A combatant whose figures read more than that must be among the `linked`.
        """
        raise NotImplementedError

    def linked(self, encounter: AnyEncounter) -> Iterable[Id]:
        """Those whose figures may change through what happens to someone else.

        They are both ends of each ride, and each bearer of an effect, with whomever it names, unless that is a
        condition or `stands_alone`.
        """
        for combatant in encounter.combatants:
            if combatant.carrier is not None:
                yield from (combatant.id, combatant.carrier)
            for effect in combatant.status.effects:
                if type(effect) is not self.fight_type.condition_type and not effect.stands_alone:
                    yield combatant.id
                    yield from (who for field in ID_FIELDS if isinstance(who := getattr(effect, field, None), int))

    def report(self, fight: FightT, who: Id) -> dict[str, Any]:
        """A combatant as `play --json` prints them, less the name."""
        raise NotImplementedError

    def blurb(self, sheet: Any) -> str:
        """A sheet in a few words, for the library."""
        raise NotImplementedError

    def appearance(self, sheet: Any) -> Appearance:
        return Appearance()

    def glyph(self, combatant: AnyCombatant) -> str:
        """Of its token's figure, as `ui/icons.py` names it."""
        chosen = figures().get(combatant.figure)
        name = combatant.group or combatant.name
        appearance = self.appearance(combatant.sheet)
        return (chosen or suggested_figure(name, appearance, combatant.player, combatant.tags)).glyph

    def add(self, name: str, sheet: Any, count: int = 1, player: bool = False, place: Place | None = None) -> Command:
        """The command that adds combatants from a sheet. It has an argument `place`."""
        return add_sheet(name, sheet, count, player=player, place=place)

    def starting_like(self, fight: FightT, who: Id, model: Id) -> Sequence[Command]:
        """What starts a fresh copy as its original stands, where a place on the map does not say all of that."""
        return ()

    def merge(self, original: Any, mine: Any, newer: Any, sure: bool = True) -> Merged:
        """A newer sheet with the GM's edits kept, as `merging.merge` has it."""
        return self.rulebook.all(SheetRules)[0].merge(original, mine, newer, sure)

    def without_edit(self, original: Any, mine: Any, part: str) -> Any:
        return self.rulebook.all(SheetRules)[0].without_edit(original, mine, part)

    def gets_turn(self, fight: FightT, who: Id, this_round: bool) -> bool:
        """Whether the turn will stop at someone who is not out: later in this round, or else in the next."""
        return True

    def turn_offers(self, fight: FightT) -> Sequence[Offer]:
        """The bar of what the active combatant can do."""
        raise NotImplementedError

    def attack(self, fight: FightT, who: Id, target: Id) -> Command:
        """What dropping one token on another does."""
        raise NotImplementedError

    def last_attack(self, fight: FightT, who: Id) -> Command | None:
        """The combatant's last attack, made again."""
        return None

    def is_no_repeat(self, fight: FightT, question: Question) -> bool:
        """Whether a card cannot stand for the last turn again: its effect still holds, or its weapon is another."""
        return False

    def tile_figure(self, fight: FightT, who: Id, command: Command) -> tuple[str, str]:
        """For a tile of the turn card that has no chance to show: what its command gives, and what that is."""
        return "", ""

    def remedies(self, fight: FightT, question: Question) -> Sequence[Offer]:
        """What would put right whatever the open card says is against the rules."""
        return ()

    def offers_at(self, fight: FightT, hex: Hex) -> Sequence[Offer]:
        """What the active combatant can do at a hex, besides the turn actions that need nothing else."""
        return ()

    def offers(self, fight: FightT, subject: Id) -> Sequence[Offer]:
        """What a combatant's context menu has besides the declared commands: things to do to them or with them."""
        active = fight.encounter.active
        if active is None or active == subject:
            return ()
        return [Offer(f"{fight[active].name} attacks {fight[subject].name}", self.attack(fight, active, subject))]

    def named_offers(self, fight: FightT, selected: Sequence[Id]) -> Sequence[Offer]:
        """What a search finds by name on the sheets of those who are here, such as their spells."""
        return ()

    def entry_offers(self, fight: FightT, entry: Entry) -> Sequence[Offer]:
        """Corrections to what a log entry did."""
        return ()

    def odds(self, fight: FightT, question: Question) -> Odds:
        return Odds()

    def opponent(self, fight: FightT, question: Question) -> Id | None:
        """Whom a card is aimed at, or whose attack it meets."""
        name = next((field.value for field in question.fields if field.key == "target"), None)
        return next((each.id for each in fight.encounter.listed() if each.name == name), None)

    def secret_modifiers(self, fight: FightT, who: Id, opponent: Id | None) -> Collection[str]:
        """The ids of those on a PC's roll that the players are not to know of."""
        return ()

    def footprint(self, fight: FightT, who: Id, place: Place) -> tuple[Hex, ...]:
        """The hexes that a combatant would cover, head first."""
        return (place.hex,)

    def mover(self, fight: FightT, who: Id) -> Mover | None:
        """None where dragging the token is just the GM's free move."""
        return None

    def size_up(self, fight: FightT, who: Id, target: Id) -> Sequence[str]:
        """What pointing at a foe shows: range, arc, cover and the roll."""
        return ()

    def markings(self, fight: FightT) -> Sequence[Marking]:
        return ()

    def arcs(self, fight: FightT, who: Id) -> Sequence[Marking]:
        """A token's front, sides, back and reach."""
        return ()

    def tables(self, fight: FightT) -> Sequence[Chart]:
        """The GM screen. It may depend on the switches and the scene, but on no combatant."""
        return ()

    def problems(self, fight: FightT) -> Sequence[str]:
        """What makes no sense in an encounter that was read from a file."""
        return missing_combatants(fight.encounter)

    def find_command(self, name: str) -> AnyDeclaration | None:
        """For the first paint: it imports no rules to find one that is at hand."""
        at_hand = () if self.rulebook.is_whole else self.rulebook.imported(Declaration)
        return next((each for each in at_hand if each.name == name), None) or self.commands.get(name)

    def command(self, name: str) -> AnyDeclaration:
        if name not in self.commands:
            raise BadInput(f"{self.name} has no command “{name}”.")
        return self.commands[name]

    @cached_property
    def commands(self) -> dict[str, AnyDeclaration]:
        return declarations(self.rulebook)


RuleSystem = Game[Any]
