"""Fast-Draw (B194)."""

from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.memo import per_object
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.gurps.core.arms import drop, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import Check, success_roll, target_for
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.sheet.character import Sheet, Skill
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.maneuvers.ready import Drawing, GearName, carry_out_ready, gear_named

_SPECIALTIES = table("fast_draw", dict[str, tuple[str, ...]])


def fast_draw_skill(fighter: Fighter, weapon: Weapon) -> Skill | None:
    """The specialty for this weapon, or a Fast-Draw that the sheet gives none."""
    return _fast_draw_skill(fighter.sheet, weapon)


@per_object
def _fast_draw_skill(sheet: Sheet, weapon: Weapon) -> Skill | None:
    skills = {mode.skill.lower() for mode in weapon.modes}
    kinds = [kind for kind, covered in _SPECIALTIES.items() if skills.intersection(covered)]
    names = {"fast-draw", *(f"fast-draw ({kind.lower()})" for kind in (*kinds, *skills, weapon.name))}
    known = (skill for skill in sheet.skills if skill.name.lower() in names and not weapon.db)
    return max(known, key=lambda skill: skill.level, default=None)


def _anyone_fast_draws(fight: Fight) -> bool:
    return any(fighter.sheet.skill("Fast-Draw") for fighter in fight.encounter.present())


@command("Fast-Draw", "{who} fast-draws {weapon}", turn_action=True, menu="Turn/Gear", offered=_anyone_fast_draws)
async def fast_draw(fight: Fight, who: Who, weapon: GearName) -> None:
    """Draw at once on a success; a failure takes the turn's Ready, and a critical one drops the weapon."""
    item = gear_named(fight, who, weapon)
    skill, state = fast_draw_skill(fight[who], item), state_of(fight[who], item)
    if skill is None:
        raise BadInput(f"{fight[who].name} has no Fast-Draw skill for the {item.name}.")
    if state.hand or state.dropped:
        raise BadInput(f"The {item.name} is not in its sheath.")
    before = fight.turn(who)
    if not await take_maneuver(fight, who, "ready", acting=False):
        return

    def target() -> Tally:
        check = Check(who, "fast-draw", "DX", skill.name)
        return target_for(fight, check, Modifier(skill.name, skill.level))

    roll = await success_roll(fight, who, "fast-draw", target, f"{fight[who].name} fast-draws the {item.name}", "B194")
    if roll is None or roll.succeeded:
        maneuver, option = ("", "") if before.acted else (before.maneuver, before.option)
        fight.update_turn(who, lambda turn: turn.__replace__(maneuver=maneuver, option=option))
    else:
        fight.update_turn(who, lambda turn: turn.__replace__(acted=True))
        fight.log_public(fight[who], " is too slow, and the draw takes the turn.", page="B194")
    if roll and roll.critical and not roll.succeeded:
        drop(fight, who, [item], "B194")
    elif roll:
        await carry_out_ready(fight, Drawing(who, item))
