"""One order for many NPCs, each of whom carries it out when their turn comes."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.attempts import if_allowed
from tracker.engine.commands import Command, command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.parameters import COMBATANTS, Arguments, Kind, Who, crowd_named, split_list
from tracker.engine.roster import names_of
from tracker.engine.stages import Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.attack.targets import Habit, likely_targets
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import declare, maneuver_named
from tracker.gurps.core.turn.sequence import PASS_TURN
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS


class Orders(Effect, frozen=True, tag="orders"):
    """For the fighter's next turn. With neither a target nor a repeat, they do as they think best."""

    target: Id | None = None
    repeat: bool = False

    def badge(self, encounter: AnyEncounter) -> Badge:
        what = (
            f"attack {encounter[self.target].name}"
            if self.target is not None
            else "as before"
            if self.repeat
            else "fight"
        )
        return Badge("Has orders", tip=f"The program will play the next turn: {what}")


def crowd_of(fight: Fight, who: Id | None) -> tuple[Id, ...]:
    """A fighter's group; or, if they are in none, the NPCs of their side."""
    if who is None:
        raise BadInput("It is nobody's turn: start the fight, or say who is meant.")
    lead = fight[who]
    return tuple(
        each.id
        for each in fight.encounter.present()
        if each.side == lead.side and not each.player and lead.group in ("", each.group) and not is_out(fight, each.id)
    )


def _under_orders(text: str, fight: Fight, before: Arguments) -> tuple[Id, ...]:
    """A PC takes an order by name, and never as one of "everyone" or "all Heroes"."""
    swept = {who for part in split_list(text) for who in crowd_named(part, fight) if fight[who].player}
    if crowd := tuple(who for who in COMBATANTS.parse(text, fight, before) if who not in swept):
        return crowd
    raise BadInput("There are no NPCs to give that order to. A PC takes one only by name.")


Crowd = Annotated[tuple[int, ...], Kind(_under_orders, COMBATANTS.options)]


async def _give(fight: Fight, who: tuple[Id, ...], orders: Orders, words: str) -> None:
    crowd = tuple(each for each in who or crowd_of(fight, fight.encounter.active) if each != orders.target)
    if not crowd:
        raise BadInput("There are no NPCs to give that order to.")
    fight.log_gm(f"{names_of(fight, crowd)}: {words}.", tone="plain")
    for each in crowd:
        is_yet_to_act = fight.encounter.active == each and not fight.turn(each).acted
        fight.set_effect(each, orders.__replace__(until=fight.through_next_turn(each, 0 if is_yet_to_act else 1)))
    active = fight.encounter.active
    if active is not None and active in crowd and not fight.turn(active).acted:
        await _carry_out(fight, active)
    if fight.encounter.active == active and (active is None or active in crowd):
        await fight.end_turn()


@command(
    "All attack", "all attack {target}", "{who} attack {target}", menu="Turn/Crowd", turn_action=True, passes_turn=True
)
async def all_attack(fight: Fight, target: Who, who: Crowd = ()) -> None:
    """Have the active fighter's group, or those named, each go for one foe on their turn."""
    await _give(fight, who, Orders(target), f"attack {fight[target].name}")


@command(
    "Same as last turn",
    "same as last turn [for {who}]",
    "again [for {who}]",
    menu="Turn/Crowd",
    turn_action=True,
    passes_turn=True,
)
async def same_again(fight: Fight, who: Crowd = ()) -> None:
    """Have the active fighter's group, or those named, each repeat their last maneuver, target and options."""
    await _give(fight, who, Orders(repeat=True), "the same as last turn")


@command("All fight on", "all fight", "{who} fight", menu="Turn/Crowd", turn_action=True, passes_turn=True)
async def all_fight(fight: Fight, who: Crowd = ()) -> None:
    """Have the active fighter's group, or those named, each play their turn against the nearest foe."""
    await _give(fight, who, Orders(), "fight on")


async def _carry_out(fight: Fight, who: Id) -> None:
    from tracker.gurps.analysis.tactics.play import unattended  # The first paint needs the bar, but no tactics.

    orders = fight[who].status.one(Orders)
    fight.end_effect(who, Orders)
    if orders is None:
        return
    await unattended(fight, who, _obey(fight, who, orders))
    await fight.checkpoint()


async def _obey(fight: Fight, who: Id, orders: Orders) -> None:
    from tracker.gurps.analysis.tactics.play import play

    if not (orders.repeat and await _repeat(fight, who)):
        habit = fight[who].status.one(Habit) if orders.repeat else None
        await play(fight, who, habit.target if habit else orders.target)


async def _repeat(fight: Fight, who: Id) -> bool:
    last, habit = fight[who].status.last_turn, fight[who].status.one(Habit)
    maneuver = maneuver_named(fight, f"{last.maneuver} {last.option}".strip())
    if maneuver.name == "all-out defense":
        return await if_allowed(fight, declare.run(fight, who, maneuver.key))
    if not maneuver.attacks or maneuver.movement == "full" or habit is None or is_out(fight, habit.target):
        return False
    return await if_allowed(fight, attack.run(fight, who, habit.target, maneuver=maneuver.key))


@PASS_TURN.hook(Orders, phase=Phase.EARLY)
async def _play_on(fight: Fight, _: None, usual: Usual[None, None]) -> None:
    """Those under orders play as their turns come, until it is the turn of someone who has none."""
    await usual(None)
    while (who := fight.encounter.active) is not None and fight[who].status.one(Orders) and not is_out(fight, who):
        await fight.checkpoint()
        await _carry_out(fight, who)
        if fight.encounter.active == who:
            await usual(None)


def _crowd_name(fight: Fight, who: Id) -> str:
    return f"Each {fight[who].group}" if fight[who].group else f"Each NPC of {fight[who].side}"


@TURN_OFFERS.hook(phase=Phase.LATE)
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if fight[who].player:
        return bar
    mine = Offer("Play this turn for me", Command("play_turn"), "It stops wherever a player must answer.")
    if len(crowd_of(fight, who)) < 2:
        return [*bar, mine.__replace__(label="Auto")]
    foes = [
        each for each in likely_targets(fight, who) if fight[each].side != fight[who].side and not is_out(fight, each)
    ]
    name = _crowd_name(fight, who)
    more = (
        mine,
        Offer(f"{name} fights the nearest foe", all_fight(), all_fight.summary),
        Offer(f"{name} does the same as last turn", same_again(), same_again.summary),
        *(Offer(f"{name} attacks {fight[foe].name}", all_attack(foe)) for foe in foes[:8]),
    )
    return [*bar, Offer("Auto", tip="Have the program play this turn, or the whole group's", more=more)]


@OFFERS.hook()
def _at_the_target(fight: Fight, target: Id) -> Iterator[Offer]:
    who = fight.encounter.active
    if (
        who is not None
        and not fight[who].player
        and fight[who].side != fight[target].side
        and len(crowd_of(fight, who)) > 1
    ):
        yield Offer(f"{_crowd_name(fight, who)} attacks {fight[target].name}", all_attack(target))
