"""Attack, defense, damage (B369)."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Annotated

from tracker.board.hexes import Hex
from tracker.engine.calls import called_option, called_setting
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import Settings
from tracker.engine.log import Word
from tracker.engine.log_events import About, Attacked, Missed
from tracker.engine.names import pick
from tracker.engine.parameters import Arguments, Kind, Verbatim, Who, find_combatant, split_list
from tracker.engine.questions import Adjusted, Choice, Chose, Option, Refusal, Roll, Rolled, Value
from tracker.engine.roster import NEUTRAL
from tracker.engine.stages import Amend, Event, Refine, Step
from tracker.engine.witnessing import spelled
from tracker.gurps.core.arms import mode_name
from tracker.gurps.core.attack.card import (
    AS_BEFORE,
    attack_card,
    attack_from,
    card_fields,
    modes_of,
    refusal_card,
    sure_attack_card,
)
from tracker.gurps.core.attack.landing import LAND, deal_damage
from tracker.gurps.core.attack.plan import (
    ATTACK_MADE,
    RANDOM,
    Attack,
    Strike,
    attack_refusals,
    attack_target,
    attacks_left,
)
from tracker.gurps.core.attack.targets import Foe, likely_targets, remember
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.defense.sequence import DEFEND, defend
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.locations import location_kind
from tracker.gurps.core.rolls.success import THREE_DICE, Outcome, settle, success_card
from tracker.gurps.core.turn.maneuvers import (
    MANEUVER_REFUSALS,
    Declared,
    Maneuver,
    ManeuverKey,
    is_on_turn,
    maneuver_named,
    maneuver_of,
    maneuvers,
    set_maneuver,
    take_maneuver,
)
from tracker.gurps.core.turn.sequence import moment


class ResolvePhase(IntEnum):
    """The order of RESOLVE's hooks."""

    MOVEMENT = -5
    MALFUNCTION = -4
    AREA = -3
    THROW = -2
    COST = -1
    SHIELD = 1


class RolledPhase(IntEnum):
    """The order of ROLLED's hooks."""

    LUCK = -10
    REREAD = -9
    MALFUNCTION = -8
    SHIELD = -7
    GRAZE = -6
    MARGIN = -5
    NEAR_MISS = -4
    WRONG_TARGET = -3
    COUNT_HITS = -2
    AMMUNITION = -1
    FIND_TARGET = 1


ATTACK_ACTION: Step[Attack, None] = Step("the attack maneuver, once legal and before its first card")
CARD_CHANGED: Event[Attack] = Event("a setting of the open card has changed, and the attack is still legal")
ANNOUNCED: Amend[Attack] = Amend("the attack as it goes ahead: its dice are thrown, and not yet read")
ROLLED: Amend[Strike] = Amend("the attack roll's meaning: how many hits, and where")
RESOLVE: Step[Strike, None] = Step("everything after the attack roll")
MISSED: Event[Strike] = Event("the attack roll failed")
ATTACK_ENDED: Event[Strike] = Event("the attack is over, with the hits that landed")
USUAL_MANEUVER: Refine[Id, str] = Refine("the maneuver of an attack that names none")
IS_KNOWN: Refine[tuple[Id, Id], bool] = Refine("whether one fighter knows another to be there")
ATTACK_WORDS: Refine[Attack, list[Word]] = Refine("how the log tells of the attack")


def _modes(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in modes_of(fight, before["who"])] if "who" in before else []


def _mode(text: str, fight: Fight, before: Arguments) -> str:
    """A weapon's name alone stands for its first mode."""
    names = [(name, name) for name in modes_of(fight, before["who"])]
    firsts = {weapon.name: name for name, (weapon, _) in reversed(modes_of(fight, before["who"]).items())}
    try:
        return pick(text, firsts.items(), "weapon")
    except BadInput:
        return pick(text, names, "weapon")


_is_set = itemgetter(1)
ModeName = Annotated[str, Kind(_mode, _modes)]
TargetLocation = Annotated[str, location_kind("target", RANDOM)]


@command(
    "Attack",
    "{who} attacks|shoots [{target}] [with {weapon}] [at|to|in {location}] [, {options}]",
    turn_action=True,
    menu="Turn",
    shortcut="A",
    typed={"as_before": False},
)
async def attack(
    fight: Fight,
    who: Who,
    target: Foe | None = None,
    weapon: ModeName = "",
    location: TargetLocation = "",
    options: Verbatim = "",
    as_before: bool = True,
    maneuver: ManeuverKey = "",
    preset: Settings | None = None,
) -> None:
    """Open the attack card. Options are its settings, between commas: "deceptive 1, maneuver all-out attack strong".

    `options` is what a person types. A rule or a tactic gives `maneuver` and the card's `preset` settings instead.
    """
    if target is None and (target := next(iter(likely_targets(fight, who)), None)) is None:
        raise BadInput("There is nobody to attack.")
    if target == who:
        raise BadInput(f"{fight[who].name} needs someone else to attack.")
    settings: Settings = dict(filter(_is_set, (("weapon", weapon), ("location", location), (AS_BEFORE, as_before))))
    if preset:
        settings |= preset
    in_force = maneuver_of(fight, who)
    key = maneuver or (options and _maneuver_in(fight, options)) or _usual_maneuver(fight, who, in_force)
    if not (fight.turn(who).acted and in_force.key == key and can_attack_again(fight, who)):
        if not await take_maneuver(fight, who, key, acting=False):
            return
        if fight.turn(who).attacks:
            fight.update_turn(who, lambda turn: turn.__replace__(attacks=()))
    planned = _planned(fight, who, target, settings)
    for text in split_list(options) if options else ():
        if not text.lower().startswith("maneuver "):
            settings.update([called_setting(text, card_fields(fight, planned))])
            planned = _planned(fight, who, target, settings)
    await ATTACK_ACTION(fight, planned, partial(_attack_until_done, who, settings, can_act(fight, who)))


async def _attack_until_done(who: Id, settings: Settings, could_act: bool, fight: Fight, first: Attack) -> None:
    began = moment(fight)
    made = await make_attack(fight, who, first.target, settings)
    while made and attacks_left(fight, who) > 0 and moment(fight) == began and not is_out(fight, who):
        if could_act and not can_act(fight, who):
            fight.log_public(fight[who], " can make no further attack this turn.", page="B420")
            return
        await fight.checkpoint()
        if (following := _next_target(fight, who, made.attack.target)) is None:
            fight.log_gm(f"{fight[who].name} has no foe that a further attack could be made on.", "B370")
            return
        made = await make_attack(fight, who, following, {AS_BEFORE: True})


def _next_target(fight: Fight, who: Id, last: Id) -> Id | None:
    """The same one while they are up, or else the likeliest foe who is known of and can be attacked.

    A neutral is never turned on, and itself turns only on the side that it has just attacked.
    """

    def is_foe(other: Id) -> bool:
        sides = fight[who].side, fight[other].side
        is_hostile = sides[0] != sides[1] and (NEUTRAL not in sides or sides[1] == fight[last].side != NEUTRAL)
        return is_hostile and IS_KNOWN(fight, (who, other), True)

    for target in chain([last], filter(is_foe, likely_targets(fight, who))):
        planned = None if is_out(fight, target) else attack_from(fight, who, target, {AS_BEFORE: True})
        if planned and not attack_refusals(fight, planned):
            return target
    return None


def _maneuver_in(fight: Fight, options: str) -> str:
    for text in split_list(options):
        if text.lower().startswith("maneuver "):
            ways = [Option(row.key, row.label) for row in maneuvers(fight) if row.attacks]
            return called_option(text.partition(" ")[2], ways)
    return ""


def _usual_maneuver(fight: Fight, who: Id, in_force: Maneuver) -> str:
    return in_force.key if in_force.attacks else USUAL_MANEUVER(fight, who, "attack")


def can_attack_again(fight: Fight, who: Id) -> bool:
    """Whether the maneuver in force is under way, with an attack still to come."""
    return fight.turn(who).acted and is_on_turn(fight, who) and can_act(fight, who) and attacks_left(fight, who) > 0


def _planned(fight: Fight, who: Id, target: Id, settings: Settings) -> Attack:
    planned = attack_from(fight, who, target, settings)
    if planned is None:
        raise BadInput(f"{fight[who].name} has nothing to attack with.")
    return planned


async def make_attack(fight: Fight, who: Id, target: Id, settings: Settings) -> Strike | None:
    """One attack, from its card to its last consequence. None if it was skipped."""
    planned = attack_from(fight, who, target, settings)
    if planned is None:
        return None
    is_here = fight[who].presence == fight[target].presence == "present"
    if fight.random and is_here and planned.needs_a_roll and not attack_refusals(fight, planned):
        return await _carry_out(fight, planned, (attack_card(fight, planned), fight.throw(THREE_DICE)))
    return await _by_the_card(fight, who, target, settings, planned)


async def _by_the_card(fight: Fight, who: Id, target: Id, settings: Settings, first: Attack) -> Strike | None:
    waived: set[object] = set()
    began, attacker, was_out, could_act = moment(fight), fight[who], is_out(fight, who), can_act(fight, who)

    def as_planned() -> Attack | None:
        """None once the attack is off: the GM may change anything while its card is open."""
        is_now = fight[who].presence == fight[target].presence == "present" and moment(fight) == began
        is_able = fight[who] is attacker or (is_out(fight, who) <= was_out and can_act(fight, who) >= could_act)
        return attack_from(fight, who, target, settings) if is_now and is_able else None

    def standing_refusal(planned: Attack) -> Refusal | None:
        return next((each for each in attack_refusals(fight, planned) if each not in waived), None)

    def card() -> Roll | Choice | None:
        planned = as_planned()
        if not planned or standing_refusal(planned):
            return None
        return attack_card(fight, planned) if planned.needs_a_roll else sure_attack_card(fight, planned)

    async def is_allowed(refusals: list[Refusal]) -> bool:
        for refusal in refusals:
            if refusal not in waived and not await fight.overruled(refusal):
                return False
            waived.add(refusal)
        return True

    async def adjust(key: str, value: Value) -> None:
        nonlocal target, settings
        before = target, settings, maneuver_of(fight, who)
        if key == "target":
            target = find_combatant(str(value), fight)
        elif key == "maneuver":
            declared = Declared(who, maneuver_named(fight, str(value)))
            standing = MANEUVER_REFUSALS(fight, Declared(who, before[2]))
            if await is_allowed([each for each in MANEUVER_REFUSALS(fight, declared) if each not in standing]):
                set_maneuver(fight, who, declared.maneuver)
        else:
            settings = {**settings, key: value}
        if not await is_allowed(attack_refusals(fight, _planned(fight, who, target, settings))):
            target, settings = before[:2]
            set_maneuver(fight, who, before[2])
        else:
            await CARD_CHANGED(fight, _planned(fight, who, target, settings))

    def objection() -> Choice | None:
        planned = as_planned()
        refusal = standing_refusal(planned) if planned else None
        return refusal_card(fight, planned, refusal) if planned and refusal else None

    async def is_put_right() -> bool:
        """Until the attack is legal, the GM changes it, waives what forbids it, or gives it up."""
        nonlocal target, settings
        while reply := await fight.ask(objection):
            match reply:
                case (_, Adjusted("target", name)):
                    target = find_combatant(str(name), fight)
                case (_, Adjusted(key, value)):
                    settings = {**settings, key: value}
                case (question, Chose("anyway")):
                    waived.add(question.subject)
                    fight.log_gm(f"Ruling: allowed anyway. {question.title}", question.page, "warning")
                case _:
                    return False
        return True

    if attack_refusals(fight, first) and not await is_put_right():
        if fight.turn(who).attacks:
            return None
        raise Cancelled
    while as_planned():
        match await fight.ask(card):
            case None:
                if not await is_put_right():
                    break
            case (_, Adjusted(key, value)):
                await adjust(key, value)
            case (Roll(subject=Attack() as made) as roll, Rolled() as rolled) if rolled.verdict != "skip":
                return await _carry_out(fight, made, (roll, rolled))
            case (Choice(subject=Attack() as made), Chose()):
                return await _carry_out(fight, made, None)
            case _:
                break
    return None


async def _carry_out(fight: Fight, attack: Attack, dice: tuple[Roll, Rolled] | None) -> Strike:
    who = attack.who
    remember(fight, attack)
    fight.update_turn(who, lambda turn: turn.__replace__(acted=True, attacks=(*turn.attacks, attack.weapon.name)))
    if fight.keeps_log:
        _announce(fight, attack)
    if dice:
        attack, outcome = await _read_dice(fight, attack, *dice)
    else:
        outcome = Outcome(who, "attack", attack_target(fight, attack), succeeded=True, margin=0)
    await ATTACK_MADE(fight, attack)
    return await play_out(fight, Strike(attack, outcome, int(outcome.succeeded)))


def _announce(fight: Fight, attack: Attack) -> None:
    maneuver = maneuver_of(fight, attack.who)
    at = "" if attack.location in ("torso", RANDOM) else f", at the {attack.location}"
    how = "" if maneuver.key == "attack" else f": {maneuver.label}"
    means = f" with {mode_name(attack.weapon, attack.mode)}{at}{how}."
    words = ATTACK_WORDS(fight, attack, [fight[attack.who], " attacks ", fight[attack.target], means])
    is_at_a_hex = any(isinstance(word, Hex) for word in words)
    event = About(attack.who, role="outcome") if is_at_a_hex else Attacked(attack.who, attack.target)
    fight.log_public(*words, page=maneuver.page, event=event)


async def _read_dice(fight: Fight, attack: Attack, roll: Roll, rolled: Rolled) -> tuple[Attack, Outcome]:
    """If an option falls through, the same dice are read against the skill without it."""
    made = await ANNOUNCED(fight, attack)
    if made is not attack and attack.options.keys() - made.options.keys():
        roll = roll.__replace__(target=attack_target(fight, made))
    return made, await settle(fight, roll, rolled)


async def fire(
    fight: Fight, planned: Callable[[], Attack], words: list[Word], page: str, costs: bool = False
) -> Strike | None:
    """Roll an attack whose details are settled, such as one target of many. Unless it `costs`, it is paid for."""
    title, aimed = spelled(words), planned()

    def card() -> Roll | None:
        attack = planned()
        roll = success_card(fight, attack.who, "attack", attack_target(fight, attack), title, page)
        return roll and roll.__replace__(subject=attack)

    if (skill := attack_target(fight, aimed).total) < 3:
        fight.log_gm(f"{title}: effective skill is {skill}, too low to hit.", "B345")
        if costs:
            await ATTACK_MADE(fight, planned())
        return None
    fight.log_public(*words, ".", page=page, event=Attacked(aimed.who, aimed.target))
    answer = await fight.roll(card)
    if answer is None:
        return None
    attack, outcome = await _read_dice(fight, planned(), *answer)
    if costs:
        await ATTACK_MADE(fight, attack)
    return await play_out(fight, Strike(attack, outcome, int(outcome.succeeded)))


async def play_out(fight: Fight, strike: Strike) -> Strike:
    """Take a rolled attack through defense and damage."""
    before = fight.encounter
    strike = await ROLLED(fight, strike)
    await RESOLVE(fight, strike, _resolve)
    await fight.settle(before)
    return strike


async def _resolve(fight: Fight, strike: Strike) -> None:
    if not strike.hits:
        fight.log_public(
            fight[strike.attack.who], " misses.", tone="detail", event=Missed(strike.attack.who, strike.attack.target)
        )
        await MISSED(fight, strike)
    else:
        strike = await DEFEND(fight, strike, defend)
        if strike.hits and fight[strike.attack.target].presence != "absent":
            await LAND(fight, strike, deal_damage)
    await ATTACK_ENDED(fight, strike)
