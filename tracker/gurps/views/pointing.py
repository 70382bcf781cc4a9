"""What puts a refused attack right, and what a fighter can do at a hex."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.parameters import find_combatant
from tracker.engine.questions import Question, Refusal
from tracker.engine.views import Offer
from tracker.gurps.core.attack.card import attack_from, modes_of
from tracker.gurps.core.attack.plan import ATTACK_FIELDS
from tracker.gurps.core.attack.targets import Habit, likely_targets
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.rules.feats.jumping import jump_to
from tracker.gurps.rules.magic.casting import cast
from tracker.gurps.rules.magic.remembered import figures_for, recent_first
from tracker.gurps.rules.magic.running import Running
from tracker.gurps.rules.magic.stages import Cast
from tracker.gurps.rules.maneuvers.bar import readies
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.movement.moving import move_toward
from tracker.gurps.rules.movement.previews import mover
from tracker.gurps.rules.positions.reach import ready_attacks
from tracker.gurps.rules.ranged.malfunctions import clear_jam


def is_no_repeat(fight: Fight, question: Question) -> bool:
    weapon = next((field.value for field in question.fields if field.key == "weapon"), None)
    if question.purpose == "attack" and question.who is not None and (last := fight[question.who].status.one(Habit)):
        return weapon != last.settings.get("weapon")
    return isinstance(again := question.subject, Cast) and any(
        (each.figures.spell, each.target) == (again.figures.spell, again.target)
        for each in fight[again.who].status.all(Running)
    )


def remedies(fight: Fight, question: Question) -> list[Offer]:
    who, refusal = fight.encounter.active, question.subject
    if who is not None and isinstance(refusal, Refusal) and refusal.id == RefusalId.MUST_KNEEL:
        return [Offer("Kneel", change_posture(who, "kneeling"), change_posture.summary)]
    shown = {field.key: str(field.value) for field in question.fields}
    if who is None or not isinstance(refusal, Refusal) or shown.get("weapon") not in modes_of(fight, who):
        return []
    weapon, target = modes_of(fight, who)[shown["weapon"]][0], find_combatant(shown["target"], fight)
    again = attack(who, target, shown["weapon"])
    if refusal.id in (RefusalId.NOT_READY, RefusalId.UNLOADED):
        return [each for each in readies(fight, who) if each.command and weapon.name in each.command.arguments.values()]
    if refusal.id == RefusalId.JAMMED:
        return [Offer(clear_jam.label, clear_jam(who))]
    return list(_closer(fight, who, target, again)) if refusal.id == RefusalId.OUT_OF_REACH else []


def _closer(fight: Fight, who: Id, target: Id, again: Command) -> Iterator[Offer]:
    fight = fight.scratch()
    if not fight.turn(who).acted:  # The remedy takes the place of the refused attack, and so of its maneuver.
        fight.update_turn(who, lambda turn: turn.__replace__(maneuver="", option=""))
    planner = mover(fight, who)
    if planner and (route := planner.approach(target)) and not route.refusal:
        yield Offer(f"Close in ({route.caption.partition(' · ')[0]})", route.command, route.caption, then=again)
    if planner:
        yield Offer("Move closer", move_toward(who, target, "move"), move_toward.summary)


def offers_at(fight: Fight, hex: Hex) -> list[Offer]:
    who = fight.encounter.active
    if who is None:
        return []
    areas = tuple(
        Offer(spell.name, cast(who, spell.name, hex=hex))
        for spell in recent_first(fight, who)
        if figures_for(fight, who, spell, None, {}).kind == "area"
    )
    spells = [Offer("Cast a spell", more=areas)] if areas else []
    return [*_attacks_at(fight, who, hex), *spells, Offer(jump_to.label, jump_to(who, hex), jump_to.summary)]


def _attacks_at(fight: Fight, who: Id, hex: Hex) -> Iterator[Offer]:
    for target in likely_targets(fight, who)[:1]:
        for name in ready_attacks(fight, who):
            plan = attack_from(fight, who, target, {"weapon": name})
            if plan and any(field.key == "hex" and not field.folded for field in ATTACK_FIELDS(fight, plan)):
                yield Offer(f"Attack with {name}", attack(who, target, name, preset={"hex": str(hex)}))
