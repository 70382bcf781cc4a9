"""What the turn card offers: the few things that the active combatant most likely does, and lists of all the rest."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tracker.board.layout import Place
from tracker.engine.attempts import why_refused
from tracker.engine.commands import AnyDeclaration, Command
from tracker.engine.controller import Controller
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.parameters import COMBATANT
from tracker.engine.questions import Adjusted, Choice, Chose, Question, Roll, in_use
from tracker.engine.roster import end_turn
from tracker.engine.stepwise import Stepwise
from tracker.engine.tactics import Suggestion
from tracker.engine.tape import Action, Answered, Issued
from tracker.engine.views import ITEMS, SPELLS, Figure, Marking, Offer

MOST_TILES = 4


class Tile(NamedTuple):
    suggestion: Suggestion
    why: str = ""
    """Why it comes first, if it does: "urgent" or "again"."""
    settings: tuple[Adjusted, ...] = ()
    """What is set on the card that its command opens."""
    figures: tuple[Figure, ...] = ()
    """The odds that this card will show."""
    opens: str = ""
    """The purpose of that card, or the name of a command that has none."""
    roll: str = ""
    """What must be rolled on it, in a few words."""
    markings: tuple[Marking, ...] = ()
    """Where the token would go, and at whom or what it is aimed."""
    moves: int = 0
    """How many hexes off it ends."""


def take(controller: Controller, tile: Tile) -> None:
    """A setting that the card no longer has is left out."""
    controller.do(tile.suggestion.command)
    for setting in tile.settings:
        fields = controller.question.fields if controller.question else ()
        if any(field.key == setting.key and (field.value != setting.value or field.opens) for field in fields):
            controller.answer(setting)


def tiles(controller: Controller, ranks: bool = True) -> Stepwise[list[Tile]]:
    """Whatever is under way or forced, then the last turn again, then the best by the tactics if it `ranks`."""
    who, tactics = controller.encounter.active, controller.system.tactics
    if who is None:
        return []
    ranked = (yield from tactics.ranking(controller.fight.scratch(), who)) if tactics else ()
    has_acted = any(_turn_actions(controller, _this_turn(controller)))
    wanted = [Tile(each, "urgent") for each in ranked if each.urgent]
    wanted += [] if has_acted else _again(controller, who, ranked)
    others = [each for each in ranked if ranks and not each.urgent and each.command != end_turn()]
    others += _timely(controller) if ranks and not has_acted else []
    wanted += [Tile(each) for each in sorted(others, key=lambda each: not each.score)]
    found: dict[object, Tile] = {}
    for tile in wanted:
        yield
        if any(_face(each) == _face(tile) for each in found.values()):
            continue
        if len(found) < MOST_TILES - has_acted and (tried := _tried(controller, tile)):
            found.setdefault(*tried)
    shown = list(found.values())
    if has_acted or (ranks and not shown):
        is_spent = all(each.suggestion.is_free for each in shown)
        last = Suggestion("End turn", end_turn(), "" if shown else "Nothing is left to do")
        shown.insert(0 if is_spent else len(shown), Tile(last, opens=end_turn().name))
    return shown


def _face(tile: Tile) -> tuple[str, str]:
    """Of two that read alike, such as one spell at two strengths, the better stands for both."""
    return tile.suggestion.label, tile.suggestion.reason


def _timely(controller: Controller) -> Iterator[Suggestion]:
    """What the bar offers only now, such as a door, is better than what the tactics see no gain in."""
    for offer in controller.system.turn_offers(controller.fight):
        command = offer.command if offer.timely and not (offer.refusal or offer.id) else None
        if command and not controller.system.command(command.name).passes_turn:
            yield Suggestion(offer.label, command, offer.tip, score=1)


def _this_turn(controller: Controller) -> Iterator[Action]:
    now = controller.encounter
    return takewhile(lambda each: (each.before.active, each.before.round) == (now.active, now.round), controller.past())


def _turn_actions(controller: Controller, actions: Iterable[Action]) -> Iterator[Action]:
    for action in actions:
        first = action.tape[0] if action.tape else None
        declaration = controller.system.command(first.command.name) if isinstance(first, Issued) else None
        if declaration and declaration.turn_action and not declaration.passes_turn:
            yield action


def _again(controller: Controller, who: Id, ranked: Iterable[Suggestion]) -> list[Tile]:
    """The last thing worth repeating that was done a round ago, with its settings; or else the last attack."""
    system, now = controller.system, controller.encounter.round
    recent = takewhile(lambda each: now - 1 <= each.before.round <= now, controller.past())
    command, settings = system.last_attack(controller.fight, who), list[Adjusted]()
    for action in _turn_actions(controller, (each for each in recent if each.before.active == who)):
        first, *rest = action.tape
        if isinstance(first, Issued) and first.command.name in system.repeatable:
            answers = (step.answer for step in rest if isinstance(step, Answered) and not step.depth)
            opening = takewhile(lambda answer: isinstance(answer, Adjusted), answers)
            command, settings = first.command, [each for each in opening if isinstance(each, Adjusted)]
            break
    if command is None:
        return []
    on_bar = next((each for each in leaves(system.turn_offers(controller.fight)) if each.command == command), None)
    is_maneuver = on_bar is not None and "maneuver" in command.arguments
    name = on_bar.label.rpartition(": ")[2] if on_bar and is_maneuver else system.command(command.name).label
    same = next((each for each in ranked if each.command == command), Suggestion(name, command))
    return [Tile(same.__replace__(label=f"{same.label} again"), "again", tuple(settings))]


def _tried(controller: Controller, tile: Tile) -> tuple[object, Tile] | None:
    """The tile as its card will be, and what tells that card from others. None if it would come to nothing."""
    command = tile.suggestion.command
    declaration = controller.system.command(command.name)
    if declaration.passes_turn:
        return repr(command), tile._replace(opens=command.name)
    trial = controller.trial()
    try:
        take(trial, tile)
    except BadInput:
        return None
    question = trial.question
    if trial.encounter == controller.encounter if question is None else _is_refused(trial, question):
        return None
    if tile.why == "again":
        is_open = question is not None and any(field.opens for field in question.fields)
        is_unfit = question is not None and trial.system.is_no_repeat(trial.fight, question)
        if is_open or is_unfit or _is_at_the_fallen(trial, command):
            return None
        done = (entry.text for entry in trial.log[len(controller.log) :])
        told = _settings(question) if question and question.purpose != "details" else ""
        reason = told or tile.suggestion.reason or next(done, question.title if question else "")
        tile = tile._replace(suggestion=tile.suggestion.__replace__(reason=reason))
    who = controller.encounter.active or 0
    tile = _with_its_places(tile, controller.encounter[who].place, trial)
    if tile.suggestion.chance is None and not (tile.suggestion.figure or tile.moves or isinstance(question, Roll)):
        figure, note = controller.system.tile_figure(controller.fight, who, command)
        tile = tile._replace(suggestion=tile.suggestion.__replace__(figure=figure, note=note))
    if question is None:
        alters_map = trial.encounter.board != controller.encounter.board
        same = trial.encounter[who].place, trial.encounter[who].status, alters_map or command.name
        return repr(same), tile._replace(opens="move" if tile.moves else command.name)
    odds, target = trial.system.odds(trial.fight, question), None
    figures = odds.figures
    if isinstance(question, Roll) and question.style == "under":
        target = question.target
    elif isinstance(question, Choice) and question.tentative:
        target = next((each.target for each in question.options if each.key == question.default), None)
        if target and tile.suggestion.chance is None and (chance := odds.by_option.get(question.default)):
            figures = (Figure("Success", chance),)
    roll = f"roll against {target.total}" if target else ""
    card = question.title, tuple(field.value for field in question.fields), trial.encounter[who].place
    return card, tile._replace(figures=figures, opens=question.purpose, roll=roll)


def _is_refused(trial: Controller, question: Question) -> bool:
    """At once, or as soon as its card is accepted, as a spell's is."""
    if isinstance(question, Choice) and question.tentative and question.purpose not in ("refusal", "details"):
        trial = trial.trial()
        trial.answer(Chose(question.default))
        question = trial.question or question
    return question.purpose == "refusal"


def _with_its_places(tile: Tile, start: Place | None, trial: Controller) -> Tile:
    encounter = trial.encounter
    end = encounter[encounter.active or 0].place
    if start is None or end is None:
        return tile
    markings = list(trial.question.markings if trial.question else ())
    if end.hex != start.hex:
        markings += [Marking("line", (start.hex, end.hex), tone="good"), Marking("hexes", (end.hex,), tone="good")]
    for place in (encounter[each].place for each in _targets(trial, tile.suggestion.command)):
        if place:
            markings += [
                Marking("line", (end.hex, place.hex), tone="warning"),
                Marking("hexes", (place.hex,), tone="warning"),
            ]
    return tile._replace(markings=tuple(markings), moves=start.hex.distance(end.hex))


def _settings(question: Question) -> str:
    """Such as "Broadsword swing, Orc, Neck, Deceptive 2"."""
    told = []
    for field in sorted(question.fields, key=lambda field: field.key != "spell"):
        is_told = field.key in ("weapon", "spell", "target", "location") or in_use(field)
        if is_told and field.value and not field.on_map:
            chosen = next((option.label for option in field.options if option.key == field.value), "")
            name = field.label.partition(", ")[0]
            told.append(chosen or (name if field.value is True else f"{name} {field.value}"))
    return ", ".join(told)


def _targets(trial: Controller, command: Command) -> list[Id]:
    named = {field.value for field in (trial.question.fields if trial.question else ()) if field.key == "target"}
    given = [each for each in [command.arguments.get("target")] if isinstance(each, int)]
    return [each.id for each in trial.encounter.combatants if each.name in named] or given


def _is_at_the_fallen(trial: Controller, command: Command) -> bool:
    fight = trial.fight
    side = fight[fight.encounter.active or 0].side
    return any(
        fight[each].presence != "present" or (fight[each].side != side and trial.system.row(fight, each).out)
        for each in _targets(trial, command)
    )


def leaves(offers: Iterable[Offer], within: str = "") -> Iterator[Offer]:
    """Those with a command, each named with the groups that it is in."""
    for offer in offers:
        is_named = not within or offer.label.startswith(within)
        label = offer.label if is_named else f"{within}: {offer.label}"
        if offer.more:
            yield from (each.__replace__(tip=each.tip or offer.tip) for each in leaves(offer.more, label))
        elif offer.command:
            yield offer.__replace__(label=label)


def other_offers(controller: Controller) -> list[Offer]:
    """All that the bar has and every other turn action: what applies only now first, and what is refused last."""
    fight, system = controller.fight, controller.system
    bar = sorted(system.turn_offers(fight), key=lambda offer: not offer.timely)
    found = list(leaves(offer for offer in bar if offer.id not in (SPELLS, ITEMS)))
    named = {offer.command.name for offer in found if offer.command}
    found += [
        tried_offer(controller, each.label, command, each.summary)
        for each in system.commands.values()
        if each.menu and each.name not in named and (command := for_the_active(fight, each))
    ]
    return sorted(found, key=lambda offer: bool(offer.refusal))


def for_the_active(fight: AnyFight, declaration: AnyDeclaration, **known: object) -> Command | None:
    """A turn action that is on offer, for whoever's turn it is."""
    who = fight.encounter.active
    if who is None or not declaration.turn_action or declaration.passes_turn or not declaration.offered(fight):
        return None
    first, suits = next(iter(declaration.parameters.values()), None), declaration.subject
    if first is None or first.kind.general is not COMBATANT:
        return None
    if suits and suits.options and all(option.key != fight[who].name for option in suits.options(fight, {})):
        return None
    return declaration.partly(**{first.name: who}, **known)


def tried_offer(controller: Controller, label: str, command: Command, tip: str = "") -> Offer:
    """With whatever the rules have against it."""
    trial = controller.fight.scratch()
    procedure = controller.system.command(command.name).perform(trial, command.arguments, command.asks)
    return Offer(label, command, tip, refusal=why_refused(trial, procedure))
