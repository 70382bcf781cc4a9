"""The large figure on a tile of the turn card that has no chance to show."""

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import signed
from tracker.gurps.analysis.tactics.moves import take_up
from tracker.gurps.core.arms import weapon_named
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.vitals import damage_with
from tracker.gurps.model.features import Heal, ScoreChange
from tracker.gurps.rules.maneuvers.fast_draw import fast_draw
from tracker.gurps.rules.maneuvers.postures import STANCES, change_posture
from tracker.gurps.rules.maneuvers.ready import ready
from tracker.gurps.rules.maneuvers.wait import wait
from tracker.gurps.rules.using.usables import Usable, usables

_NONE = "", ""


def tile_figure(fight: Fight, who: Id, command: Command) -> tuple[str, str]:
    given = command.arguments
    if command.name == wait.name:
        return "1st", "to strike"
    if command.name == change_posture.name:
        now = STANCES[fight[who].status.posture]
        new = next((stance for name, stance in STANCES.items() if name == given.get("posture")), now)
        gains = (new.defense - now.defense, "to defend"), (new.melee - now.melee, "to hit in melee")
        return next(((signed(gain), note) for gain, note in gains if gain > 0), _NONE)
    if usable := usables(fight, who).get(str(given.get("thing", ""))):
        return _gift(usable)
    is_readying = command.name in (ready.name, fast_draw.name, take_up.name)
    weapon = weapon_named(fight[who], str(given.get("weapon", ""))) if is_readying else None
    damage = damage_with(fight, who, weapon.modes[0]) if weapon and weapon.modes else None
    return (str(damage.dice), f"{damage.kind} damage") if damage and damage.dice.count else _NONE


def _gift(usable: Usable) -> tuple[str, str]:
    """What it restores or raises; or else how long it takes."""
    action = usable.action
    for each in usable.effect.features if usable.effect else ():
        if isinstance(each, Heal) and not each.per_level:
            return each.amount.capitalize(), f"{each.to} restored"
        if isinstance(each, ScoreChange) and action.level and (each.bonus, each.bonus_per_level) == (0, 1):
            return f"+{action.level}", f"to {each.to}"
    return ("Free", "action") if action.maneuver == "free" else (f"{action.seconds} s", "to use")
