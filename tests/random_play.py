"""Plays random commands and answers through a controller, and checks what must always hold.

COMBAT_TRACKER_SEEDS sets how many seeds each test tries.
"""

import os
from random import Random

from tracker.board.hexes import Hex
from tracker.engine.calls import called_roll
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.questions import Adjusted, Batch, Choice, Chose, throw
from tracker.engine.timers import timed
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.analysis.tactics.perception import all_foes
from tracker.gurps.rules.positions.footprints import bodies

SEEDS = range(int(os.environ.get("COMBAT_TRACKER_SEEDS", "2")))
_TEXTS = (
    "1",
    "2",
    "3",
    "5",
    "+2",
    "-1",
    "-4",
    "4 cut",
    "7 cr",
    "1d imp",
    "3(2) pi+",
    "2d burn",
    "2d",
    "Thing",
    "+1 dodge",
)
_WRECKING = ("remove", "remove_map", "size_map", "set_switches", "use_preset")
"""Rarely picked, since they end the fight that a test set up."""


def offered_commands(offers):
    for offer in offers:
        if offer.command and not offer.refusal:
            yield offer.command
        yield from offered_commands(offer.more)


def any_command(controller, random):
    """Any declared command, on offer or not, with arguments from its own options or from a few likely texts."""
    fight = controller.fight
    declared = [each for each in controller.system.commands.values() if each.offered(fight) or random.random() < 0.3]
    declaration = random.choice([each for each in declared if each.name not in _WRECKING or random.random() < 0.1])
    arguments = {}
    for name, parameter in declaration.parameters.items():
        if (
            declaration.turn_action
            and not arguments
            and fight.encounter.active is not None
            and parameter.type is not str
        ):
            texts = [fight[fight.encounter.active].name]
        elif not parameter.required and random.random() < 0.6:
            continue
        elif parameter.kind.options:
            texts = [option.key for option in parameter.kind.options(fight, arguments)]
        else:
            texts = [*_TEXTS, parameter.kind.example, _hex_near(fight, random)]
        random.shuffle(texts)
        for text in texts:
            try:
                arguments[name] = parameter.kind.parse(text, fight, arguments)
                break
            except BadInput:
                continue
        else:
            break
    return Command(declaration.name, arguments)


def _hex_near(fight, random):
    places = [each.place.hex for each in fight.encounter.present() if each.place]
    return str(random.choice(places or [Hex(2, 2)]).step(random.randrange(6), random.randrange(3)))


def next_command(controller, random):
    system, fight, luck = controller.system, controller.fight, random.random()
    active, present = fight.encounter.active, [each.id for each in fight.encounter.present()]
    if luck < 0.25 or active is None:
        return Command("end_turn")
    if luck < 0.6 and (mover := system.mover(fight, active)) and mover.reachable and random.random() < 0.5:
        foe = random.choice(present)
        route = mover.approach(foe) if foe != active else mover.route([random.choice(sorted(mover.reachable))])
        if route:
            return route.command
    if luck < 0.45 and len(present) > 1:
        return system.attack(fight, active, random.choice([each for each in present if each != active]))
    if luck < 0.7 and present:
        offers = [*system.turn_offers(fight), *system.offers(fight, random.choice(present))]
        if commands := list(offered_commands(offers)):
            return random.choice(commands)
    return any_command(controller, random)


def any_answer(question, random):
    if question.fields and random.random() < 0.35:
        field = random.choice(question.fields)
        if field.options:
            return Adjusted(field.key, random.choice(field.options).key)
        if isinstance(field.value, bool):
            return Adjusted(field.key, not field.value)
        if isinstance(field.value, int):
            return Adjusted(field.key, min(field.high, max(field.low, random.randint(-3, 8))))
        return Adjusted(field.key, random.choice(_TEXTS))
    if isinstance(question, Choice):
        return Chose(random.choice([question.default, *(option.key for option in question.options)]))
    slot, roll = random.choice(list(question.rolls.items())) if isinstance(question, Batch) else (0, question)
    if random.random() < 0.2:
        calls = ("pass", "fail", "crit", "fumble", "skip", "+3", "-6") if roll.style in ("under", "over") else ("skip",)
        return called_roll(random.choice(calls), roll, slot)
    return throw(roll, random, slot)


def step(controller, random):
    """One input. A refusal of bad input must leave the fight as it was."""
    before, luck = controller.encounter, random.random()
    try:
        if luck < 0.02 and controller.can_undo:
            controller.undo()
        elif luck < 0.03 and controller.question:
            controller.cancel()
        elif controller.question and luck < 0.96:
            controller.answer(any_answer(controller.question, random))
        else:
            controller.do(
                next_command(controller, random) if not controller.question else any_command(controller, random)
            )
    except BadInput:
        assert controller.encounter == before


def look_at_everything(controller):
    system, fight = controller.system, controller.fight
    for who in fight.encounter.order:
        system.row(fight, who)
    system.turn_offers(fight)
    system.markings(fight)
    if controller.question:
        system.odds(fight, controller.question)


def assert_nothing_is_stale(fight):
    """What a fight keeps from one change to the next is what a new one works out."""

    def known(fight):
        everyone = range(len(fight.encounter.combatants))
        if fight.encounter.system != "gurps":
            return fight.hooks.in_fight
        each = [(fight.features(who).sources, fight.bars[who], all_foes(fight, who)) for who in everyone]
        return fight.hooks.in_fight, each, bodies(fight)

    assert known(fight) == known(type(fight)(fight.encounter, fight.rulebook))
    for lapse in timed(fight) if fight.encounter.system == "gurps" else ():
        assert fight.is_anything_due(lapse.effect.until.who, lapse.effect.until.count)


def play_at_random(start, seed, folder, inputs=150):
    """No exception; saving at a question changes nothing; every question ends; undoing it all gives the start."""
    random = Random(seed)
    controller = Controller(start.system, start.encounter, random=Random(seed))
    try:
        for number in range(inputs):
            step(controller, random)
            assert_nothing_is_stale(controller.fight)
            if number % 5 == 0:
                look_at_everything(controller)
            if controller.question and number % 7 == 0:
                assert_survives_saving(controller, folder / "fight.encounter")
        for _ in range(2000):
            if controller.question is None:
                break
            if controller.question.purpose == "details":
                controller.cancel()
            else:
                step(controller, random)
    except Exception as error:
        action = controller.action
        error.add_note("\n".join(map(str, [*controller.log[-12:], *(action.tape if action else ())]))[-3000:])
        raise
    assert controller.question is None
    while controller.can_undo:
        controller.undo()
    assert (controller.encounter, controller.log) == (start.encounter, [])


def assert_survives_saving(controller, path):
    path.unlink(missing_ok=True)
    save_encounter(path, controller)
    reopened = open_encounter(path)
    assert not reopened.notices
    assert (reopened.controller.encounter, reopened.controller.log) == (controller.encounter, controller.log)
    assert reopened.controller.question == controller.question
