"""Playing a person's turn by simple tactics, for the GM and for the forecast."""

from collections.abc import Awaitable

from tracker.engine.attempts import check_turn, if_allowed, turn_to_play
from tracker.engine.commands import Command, command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Who
from tracker.engine.questions import Value
from tracker.engine.tactics import Suggestion
from tracker.scifi20.core.actions import ACTED, actions_left
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.kinds.walker import Walker
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.rules.activities.handling import draw, pick_up, reload, stowed, within_grasp
from tracker.scifi20.rules.attacks.attack import make_attack
from tracker.scifi20.rules.attacks.attack_odds import hit_chances
from tracker.scifi20.rules.attacks.card import draw_up, likely_target, refusals
from tracker.scifi20.rules.attacks.full_attack import CHARGING, attacks_left
from tracker.scifi20.rules.movement.charge import charge_path, charge_up
from tracker.scifi20.rules.movement.moving import ground_for, travel
from tracker.scifi20.rules.movement.paces import along, easiest, limit, move_actions, objection
from tracker.scifi20.rules.movement.postures import stand_up
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.footprints import position, walker
from tracker.scifi20.rules.people.holds import is_grappling, pinner
from tracker.scifi20.rules.people.scores import is_dying

GROUP_FROM = 0.6
"""The chance to hit from which a burst goes into damage."""


def _is_plain(weapon: Weapon) -> bool:
    return not weapon.radius and not weapon.splash


async def _try(fight: Fight, procedure: Awaitable[object]) -> bool:
    done = await if_allowed(fight, procedure)
    await ACTED(fight, None)
    return done


async def _arm(fight: Fight, who: Id) -> None:
    usable = [weapon for weapon in arms.at_hand(fight, who) if _is_plain(weapon)]
    if usable and usable[0].is_ranged and arms.rounds_left(fight, who, usable[0]) == 0:
        await _try(fight, reload.run(fight, who, usable[0].name))
    elif not usable and (spare := [weapon for weapon in stowed(fight, who) if _is_plain(weapon)]):
        await _try(fight, draw.run(fight, who, spare[0].name))
    elif not usable and within_grasp(fight, who):
        await _try(fight, pick_up.run(fight, who))


async def _close_in(fight: Fight, who: Id, target: Id) -> None:
    legs = walker(fight, who)
    ground, start = ground_for(fight, legs), position(fight, legs)
    path = Walker(fight, ground, start).way_to(target, who) if ground and start else None
    if ground is None or path is None:
        return
    going = easiest(fight, ground, path)
    if objection(fight, going) or (going.pace != "step" and (going.pace != "move" or move_actions(fight, going) > 1)):
        rush = charge_path(fight, ground, who, target) if draw_up(fight, who, target, {}).melee else None
        if rush and await _try(fight, charge_up.run(fight, who, target)):
            return
        most = limit(fight, legs, "move")
        while len(path) > 1 and (ground.total(path) > most or not ground.can_stop(path[-1])):
            path = path[:-1]
        going = along(ground, path, "move")
    if len(path) > 1:
        await _try(fight, travel(fight, going))


def _settings(fight: Fight, who: Id, target: Id) -> dict[str, Value]:
    if is_grappling(fight, who):
        return {"kind": "hurt" if pinner(fight, who) is None else "escape"}
    plan = draw_up(fight, who, target, {"burst": "1"})
    if not _is_plain(plan.weapon):
        return {"weapon": next(filter(_is_plain, arms.at_hand(fight, who)), arms.unarmed(fight, who)).name}
    bursts = [size for size in plan.weapon.bursts if size <= 10]
    return {"burst": str(max(bursts)), "grouped": hit_chances(fight, plan)[0] >= GROUP_FROM} if bursts else {}


def _foe(fight: Fight, who: Id) -> Id | None:
    standing = any(fight.are_foes(who, each) and not fight.is_out(each) for each in fight.encounter.order)
    return likely_target(fight, who) if standing and fight.can_act(who) else None


async def _play(fight: Fight, who: Id) -> None:
    if _foe(fight, who) is None or is_dying(fight, who):
        return
    if not is_grappling(fight, who):
        await _arm(fight, who)
        if (target := _foe(fight, who)) is not None:
            if fight[who].status.posture != "standing" and draw_up(fight, who, target, {}).melee:
                await _try(fight, stand_up.run(fight, who))
            await _close_in(fight, who, target)
    for _ in range(5):
        target = _foe(fight, who)
        if target is None or not (
            actions_left(fight, who) or attacks_left(fight, who) or CHARGING in fight.turn(who).marks
        ):
            return
        settings = _settings(fight, who, target)
        if refusals(fight, draw_up(fight, who, target, settings)):
            return
        await make_attack(fight, who, target, settings, confirm=False)
        await fight.checkpoint()
        await ACTED(fight, None)


@command(
    "Play this turn for me",
    "play turn",
    "auto",
    menu="Turn",
    shortcut="Shift+Space",
    turn_action=True,
    passes_turn=True,
)
async def play_turn(fight: Fight) -> None:
    """Play the active NPC's turn by simple tactics, and end it. It stops wherever a player must answer."""
    await play_turn_for.run(fight, await turn_to_play(fight))


@command("Play the turn of", "play turn for {who}", "auto for {who}", passes_turn=True)
async def play_turn_for(fight: Fight, who: Who) -> None:
    """Play the turn of the person who is named, even a PC, and end it."""
    check_turn(fight, who)
    if not fight.is_person(who):
        raise BadInput("Only a person’s turn can be played automatically.")
    await _play(fight, who)
    if fight.encounter.active == who:
        await fight.end_turn()


class SimpleTactics:
    fate_names: tuple[str, ...] = ("unconscious", "dying", "dead")

    def play_turn(self, who: Id) -> Command:
        return play_turn_for(who)

    def ranked(self, fight: Fight, who: Id) -> list[Suggestion]:
        return [Suggestion("Play by simple tactics", play_turn_for(who))]

    def obstacle(self, fight: Fight) -> str:
        vessels = any(isinstance(each.sheet, Vessel) for each in fight.encounter.present())
        return "The forecast covers only personal combat, and this fight has vessels in it." if vessels else ""

    def is_fighting(self, fight: Fight, who: Id) -> bool:
        return (
            fight.is_person(who) and fight[who].side != "Neutral" and not fight.is_out(who) and not is_dying(fight, who)
        )

    def harm(self, fight: Fight) -> int:
        return sum(each.status.stamina_lost + each.status.lifeblood_lost for each in fight.encounter.listed())

    def fates(self, fight: Fight, who: Id) -> list[str]:
        return ["dying"] if is_dying(fight, who) else [name for name in self.fate_names if fight[who].status.has(name)]

    def assumptions(self, fight: Fight) -> list[str]:
        return [
            "Everyone, PCs too, attacks the nearest foe with the weapon in hand, moving or charging only if they must.",
            "They draw, pick up, reload, make full attacks and take every attack of opportunity.",
            f"They fire their largest burst up to 10 rounds, grouped if one shot has {GROUP_FROM:.0%} to hit.",
            "They never use grenades, doors, suppression, special attacks, cover or first aid. The dying stop.",
            "Off the map, every melee attack is in reach, and shots are at the last range given.",
        ]
