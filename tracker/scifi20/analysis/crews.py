"""The scorer for vessels: the best use of each post and gun."""

from collections.abc import Awaitable, Iterator

from tracker.engine.attempts import is_allowed
from tracker.engine.commands import Command, declarations
from tracker.engine.encounter import Id
from tracker.engine.roster import flee
from tracker.engine.tactics import Suggestion
from tracker.scifi20.analysis import steering
from tracker.scifi20.analysis.gunlaying import Laid, lay, quarry, threat_to, volley, working_guns
from tracker.scifi20.analysis.worth import LATER
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_reach
from tracker.scifi20.model.vessel import BANDS
from tracker.scifi20.rules.plot import driving, plots, thrust
from tracker.scifi20.rules.plot.squadrons import squadron
from tracker.scifi20.rules.vessels import (
    captain,
    comms,
    crew,
    engineering,
    piloting,
    pursuit,
    shots,
    systems,
    targeting,
)
from tracker.scifi20.rules.vessels.defense import Evading, adrift, agility
from tracker.scifi20.rules.vessels.gunnery import fire_burst, fire_mount
from tracker.scifi20.rules.vessels.ranges import bands_apart
from tracker.scifi20.rules.vessels.reloading import reload_mount
from tracker.scifi20.rules.vessels.repairs import patchable, repair_system
from tracker.scifi20.rules.vessels.status import in_space, is_disabled, speed

_POINT = 0.08
"""The share of a volley that a point to hit or of AC is worth."""
_VITAL = ("drive", "plant", "bridge", "computer")


def performing(fight: Fight, command: Command) -> Awaitable[None]:
    return declarations(fight.rulebook)[command.name].perform(fight, command.arguments)


def _shot(fight: Fight, who: Id, laid: Laid) -> Suggestion:
    shot, name = laid.shot, laid.shot.mount.name
    command = fire_mount(who, shot.target, name)
    if shot.rounds > 1:
        command = fire_burst(
            who, shot.target, name, shot.rounds, "hit" if shot.settings["spray"] == "hit" else "damage"
        )
    reason = f"{BANDS[bands_apart(fight, who, shot.target)]} range"
    return Suggestion(f"{name} at {fight[shot.target].name}", command, reason, laid.chance, laid.gain, note="hit")


def _is_spare(fight: Fight, who: Id, post: str) -> bool:
    """Whether the hand at a post is not wanted at a gun."""
    hand = crew.hand_at(fight, who, post)
    return all(crew.hand_at(fight, who, gun.key).key != hand.key for gun in working_guns(fight, who))


def _support(fight: Fight, who: Id, fire: float, danger: float) -> Iterator[Suggestion]:
    """What helps the guns is worth their fire and its own gain, and so comes before them."""
    sheet, status = fight.vessel(who), fight[who].status
    leader, model = crew.hand_at(fight, who, "captain"), systems.working(fight, who, "computer")
    if _is_spare(fight, who, "captain"):
        if captain.is_tactician(fight, leader) and (wits := captain.wits(fight, leader)):
            gain = _POINT * wits * (fire + danger)
            yield Suggestion("Use tactics", captain.use_tactics(who), "for attacks and AC", None, fire + gain)
        if (points := crew.rank(fight, leader) // 3) > 0 and fire:
            chance = chance_to_reach(crew.bonus(fight, leader).total, 15)
            score = fire * (1 + _POINT * points * chance)
            yield Suggestion("Rally the crew", captain.rally_crew(who), "the gunners gain by it", chance, score)
    if any(not each.armed for each in status.all(comms.Forewarned)) and fire:
        yield Suggestion(
            "Act on intercepted signals", comms.use_intelligence(who), "+10 is in hand", None, fire * 1.001
        )
    foes = [foe for foe in quarry(fight, who) if fight.is_vessel(foe)]
    if sheet.sensors and foes and _is_spare(fight, who, "sensors"):
        if model and fire:
            score = fire * (1 + _POINT * model * 0.7)
            yield Suggestion("Lock sensors", targeting.lock_sensors(who), "the gunners gain by it", None, score)
        if any(fight.vessel(foe).sensors and fight.vessel(foe).computer for foe in foes):
            yield Suggestion("Jam sensors", targeting.jam_sensors(who), "against a lock", None, _POINT * danger / 4)
    hands = [crew.hand_at(fight, who, gun.key) for gun in working_guns(fight, who)]
    by_hand = len({hand.key for hand in hands if crew.is_manned(fight, hand)}) == len(hands)
    if model >= 3 and fire and foes and by_hand and not status.one(targeting.Lock):
        yield Suggestion("Lock the computer", targeting.lock_computer(who), "it is free", None, fire * 1.002)
    if sheet.comms and captain.is_tactician(fight, leader) and _is_spare(fight, who, "comms"):
        for foe in foes[:1]:
            listen = comms.intercept_comms(who, foe)
            yield Suggestion(f"Intercept {fight[foe].name}", listen, "the captain can use it", None, _POINT * fire)
    for system in systems.damaged(fight, who) if _is_spare(fight, who, "engineer") else ():
        if patchable(fight, who, system):
            need = (3 if system in _VITAL or system.startswith("mount:") else 1) / (
                1 + systems.left(fight, who, system)
            )
            label = f"Repair the {systems.label(sheet, system)}"
            yield Suggestion(
                label, repair_system(who, system), "it is damaged", None, 1e-6 + _POINT * need * (fire + danger)
            )
    if not working_guns(fight, who) and engineering.can_gain_agility(fight, leader):
        yield Suggestion(
            "Emergency agility", engineering.emergency_agility(who), "it has no guns to feed", None, danger
        )


def _on_bands(fight: Fight, who: Id, fire: float, danger: float, cunning: bool) -> Iterator[Suggestion]:
    foes, running = [foe for foe in quarry(fight, who) if fight.is_vessel(foe)], steering.is_running(fight, who)
    if not foes:
        return
    if running and not adrift(fight, who) and all(bands_apart(fight, who, foe) == len(BANDS) - 1 for foe in foes):
        yield Suggestion("Get away", flee((who,)), "it is out of reach", None, 1e9, True)
    may_shift = not in_space(fight, who) and crew.actions_left(fight, crew.hand_at(fight, who, "pilot"))
    foe, way = foes[0], steering.range_wanted(fight, who, "hold") if may_shift else "hold"
    why = "it has had enough" if running else "its guns do best there" if cunning else "the nearest foe"
    if way != "hold":
        label = f"{'Close on' if way == 'close' else 'Pull away from'} {fight[foe].name}"
        order = piloting.adjust_range(who, foe, "close" if way == "close" else "open")
        yield Suggestion(
            label, order, why, None, 1e-6 + (fire + danger) * 1.5 if way == "close" or running else fire / 2
        )
        top = min(fight.vessel(who).top_speed, speed(fight, who) + piloting.acceleration(fight, who))
        if speed(fight, who) < top and (running or speed(fight, who) < speed(fight, foe)):
            yield Suggestion("Speed up", piloting.adjust_speed(who, top), "the faster sets the range", None, 1e-7)
    if cunning and _is_spare(fight, who, "pilot"):
        if pursuit.pursuers(fight, who):
            yield Suggestion("Break pursuit", pursuit.break_pursuit(who), "a foe is on its tail", None, danger / 2)
        if danger and not fight[who].status.one(pursuit.Pursuing):
            score = min(_POINT * (agility(fight, who) + 1) * danger, fire / 3 or danger)
            yield Suggestion("Evade", piloting.evade_attack(who), "it is under fire", None, score)


def _on_the_plot(fight: Fight, who: Id, fire: float, danger: float, cunning: bool) -> Iterator[Suggestion]:
    """It moves first, unless its guns bear now and may not after."""
    running, guns = steering.is_running(fight, who), working_guns(fight, who)
    if squadron(fight, who)[0] != who:
        return
    if move := steering.best_move(fight, who):
        foes = quarry(fight, who)
        bears = all(any(lay(fight, who, gun, False)) for gun in guns) and bands_apart(fight, who, foes[0]) <= 1
        score = 1e-6 + (fire / 100 if running or bears else fire * 3 + danger)
        why = "it has had enough" if running else f"to bring its guns to bear on {fight[foes[0]].name}"
        label, command, chance = move
        found = Suggestion(label, command, why, chance if chance < 1 else None, score)
        if chance >= 1 and command.name == thrust.burn_drive.name:
            burn = next(each for each in thrust.burns(fight, who) if thrust.burn_drive(who, *each) == command)
            new = burn.speed_from(now := speed(fight, who))
            found = found.__replace__(figure=f"Speed {new}", note="as now" if new == now else f"from {now}")
        yield found
    if plots.on_space_plot(fight):
        if cunning and danger and _is_spare(fight, who, "pilot"):
            yield Suggestion("Evade", thrust.evade_in_space(who), "it is under fire", None, 1e-7)
    elif plots.is_under_way(fight, who) and (new := steering.speed_wanted(fight, who)) != speed(fight, who):
        yield Suggestion(f"Go to {new} kph", driving.throttle(who, new), "to suit the range", None, 1e-7)


def vessel_suggestions(fight: Fight, who: Id, cunning: bool = True) -> list[Suggestion]:
    """Best first, which is also the order in which to carry them out. Not all may be allowed."""
    if is_disabled(fight, who):
        return []
    guns = working_guns(fight, who)
    laid = [sorted(lay(fight, who, gun, cunning), key=lambda each: -each.gain) for gun in guns]
    found = [_shot(fight, who, each) for ways in laid for each in ways]
    fire, foes = sum(ways[0].gain for ways in laid if ways), quarry(fight, who)
    danger = (
        LATER
        * sum(threat_to(fight, who, foe) for foe in foes)
        * max([0.01, *(volley(fight, who, foe) for foe in foes[:1])])
    )
    for gun in guns:
        if shots.shots_left(fight, who, gun) == 0:
            found.append(Suggestion(f"Reload the {gun.name}", reload_mount(who, gun.name), "it is empty", None, 1e-6))
    found += (_on_the_plot if plots.on_plot(fight) else _on_bands)(fight, who, fire, danger, cunning)
    if cunning:
        found += _support(fight, who, fire, danger)
        if not plots.on_space_plot(fight) and danger and agility(fight, who) and not fight[who].status.one(Evading):
            found.append(Suggestion("Weave", piloting.weave(who), "it is under fire", None, 1e-8))
    return sorted(found, key=lambda each: -each.score)


def is_open(fight: Fight, suggestion: Suggestion) -> bool:
    trial = fight.scratch()
    trial.is_watched = trial.keeps_log = False
    return is_allowed(trial, performing(trial, suggestion.command))
