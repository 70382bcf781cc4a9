"""Extra effort that is spent ahead of the deed (Screen p. 9)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.rulebook import Switch
from tracker.engine.stages import Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.attack.handling import MINIMUM_ST
from tracker.gurps.attack.plan import Attack, Strike
from tracker.gurps.attack.sequence import ATTACK_ENDED
from tracker.gurps.clock import EFFECT_LAPSED, Lapse
from tracker.gurps.conditions import is_out
from tracker.gurps.effects import Effect, Until
from tracker.gurps.fight import Fight
from tracker.gurps.hazards.sheet_changes import SheetChange, set_sheet, take_back
from tracker.gurps.rolls.checks import announce, score_kind, score_target
from tracker.gurps.rolls.effort import Exertion, boosted, gain, may_spend_effort, spend_effort
from tracker.gurps.rolls.success import CHECK_MODIFIERS, OUTCOME, Check, Outcome, success_roll
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.tactical.stages import STEPS, Going
from tracker.gurps.turn.bar import TURN_OFFERS
from tracker.gurps.turn.commitment import POOR_ON_THE_MOVE
from tracker.gurps.turn.maneuvers import is_on_turn, maneuver_of
from tracker.gurps.turn.sequence import give_turn
from tracker.gurps.variants.screen import switches
from tracker.gurps.variants.screen.damage_changes import added, damage_change
from tracker.gurps.variants.screen.exertion import PERIODS, Level
from tracker.gurps.variants.screen.reach import long_attack
from tracker.gurps.vitals import strength

_USES = {
    "giant step": switches.GIANT_STEP,
    "great lunge": switches.GREAT_LUNGE,
    "heroic charge": switches.HEROIC_CHARGE,
    "heroic jump": switches.HEROIC_JUMP,
    "heroic strength": switches.HEROIC_STRENGTH,
    "concentration": switches.EFFORT_CONCENTRATION,
    "innate attack": switches.EFFORT_INNATE,
}
_MANEUVERS = {
    "giant step": ("", "attack", "defensive attack"),
    "great lunge": ("", "attack", "committed attack", "move and attack"),
    "heroic charge": ("", "move", "move and attack"),
}
"""What each use in combat goes with; the empty name is a maneuver yet to be chosen."""
_TASKS = {"heroic jump": "jumping", "heroic strength": "strength"}
_MENU = "Turn/Extra effort"
Activity = Literal["running", "swimming", "lifting", "digging", "hiking"]
_USUAL_LEVEL: dict[Activity, Level] = {
    "running": "extreme",
    "digging": "moderate",
    "hiking": "light",
}


class Surge(Effect, frozen=True, tag="surge"):
    use: str
    page: str = ""

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(self.use.title(), "good", f"Extra effort ({self.page})")


class RaisedPower(SheetChange, frozen=True, tag="raised power"):
    """The levels are on the sheet while it lasts."""

    trait: str
    levels: int

    def taken_from(self, sheet: Sheet) -> Sheet:
        return _raised(sheet, self.trait, -self.levels)

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"{self.trait} +{self.levels}", "good", f"Extra effort ({switches.EFFORT_POWER.id})")


def _has(fight: Fight, who: Id, use: str) -> bool:
    return any(surge.use == use for surge in fight[who].status.all(Surge))


def _use_up(fight: Fight, who: Id, use: str) -> None:
    for surge in fight[who].status.all(Surge):
        if surge.use == use:
            fight.end_effect(who, surge)


async def _summon(fight: Fight, who: Id, label: str, switch: Switch) -> bool:
    if not fight.is_on(switch.id):
        raise BadInput(f"{label} needs the switch {switch.id}.")
    if not may_spend_effort(fight, who):
        await fight.refuse(f"{fight[who].name} has no extra effort to spend now.", switch.id)
    return await spend_effort(fight, who, label) and not is_out(fight, who)


def _uses(fight: Fight, before: Arguments | None = None) -> list[Option]:
    return [Option(use, use.title(), switch.summary) for use, switch in _USES.items() if fight.is_on(switch.id)]


@command("A burst of effort", "{who} makes an effort for {use}", menu=_MENU, offered=lambda fight: bool(_uses(fight)))
async def surge(fight: Fight, who: Who, use: Annotated[str, one_of(_uses)]) -> None:
    """Pay for extra effort, and then do the deed as usual."""
    switch, until = _USES[use], fight.through_next_turn(who)
    if use in _MANEUVERS:
        if fight.encounter.round == 0:
            await give_turn.run(fight, who)
        if not is_on_turn(fight, who):
            await fight.refuse(f"It is not {fight[who].name}'s turn.", "B363")
        elif fight.turn(who).maneuver not in _MANEUVERS[use]:
            await fight.refuse(f"{use.title()} does not go with {maneuver_of(fight, who).label}.", switch.id)
        until = (
            Until(fight.turn(who).number, who, end=True)
            if fight.encounter.active == who
            else fight.until_next_turn(who)
        )
    if not await _summon(fight, who, use.title(), switch):
        return
    if use in _TASKS:
        gain(fight, who, _TASKS[use], 50, switch.id)
    else:
        _use_up(fight, who, use)
        fight.add_effect(who, Surge(use, switch.id, until=until))
        fight.tell(f"{fight[who].name} makes an extra effort: {use.title()}.", switch.id, "good")


@command(
    "Work harder",
    "{who} pushes harder at {activity} [as {level} work]",
    menu=_MENU,
    offered=lambda fight: fight.is_on(switches.EFFORT_EXERTION.id),
)
async def push_harder(fight: Fight, who: Who, activity: Activity, level: Level | None = None) -> None:
    """20% more, for one spell of light, moderate, heavy or extreme work."""
    if await _summon(fight, who, "Exertion", switches.EFFORT_EXERTION):
        gain(
            fight, who, activity, 20, switches.EFFORT_EXERTION.id, PERIODS[level or _USUAL_LEVEL.get(activity, "heavy")]
        )


def _powers(fight: Fight, before: Arguments) -> list[Option]:
    traits = fight[before["who"]].sheet.traits if "who" in before else ()
    return [Option(trait.name, f"{trait.name} {trait.level}") for trait in traits if trait.level > 1]


def _raised(sheet: Sheet, name: str, levels: int) -> Sheet:
    traits = (
        each.__replace__(level=max(1, each.level + levels)) if each == sheet.trait(name) else each
        for each in sheet.traits
    )
    return sheet.__replace__(traits=tuple(traits))


@command("Extra Power", "{who} boosts {power}", menu=_MENU, offered=lambda fight: fight.is_on(switches.EFFORT_POWER.id))
async def boost_power(fight: Fight, who: Who, power: Annotated[str, one_of(_powers)]) -> None:
    """Half again on a trait's level, to the end of the next turn."""
    if any(each.trait == power for each in fight[who].status.all(RaisedPower)):
        raise BadInput(f"{fight[who].name}'s {power} is already boosted.")
    if await _summon(fight, who, "Extra Power", switches.EFFORT_POWER):
        level = fight[who].sheet.level(power)
        set_sheet(fight, who, _raised(fight[who].sheet, power, level // 2))
        fight.add_effect(who, RaisedPower(power, level // 2, until=fight.through_next_turn(who)))
        fight.note(
            f"{fight[who].name}'s {power} {level} is now {level + level // 2}.", switches.EFFORT_POWER.id, "good"
        )


async def _power_fades(fight: Fight, lapse: Lapse) -> None:
    who, effect = lapse
    if who is not None and isinstance(effect, RaisedPower):
        take_back(fight, who, effect)
        fight.note(f"{fight[who].name}'s {effect.trait} is back to normal.", switches.EFFORT_POWER.id)


@command(
    "Multi-Task",
    "{who} multi-tasks {chore} [with {skill}]",
    menu=_MENU,
    offered=lambda fight: fight.is_on(switches.MULTI_TASK.id),
)
async def multi_task(fight: Fight, who: Who, chore: str, skill: Annotated[str, score_kind("who")] = "") -> None:
    """A chore that leaves the maneuver free. Name a skill for a hard one, which is rolled at −10."""
    page = switches.MULTI_TASK.id
    haste = [Modifier("Done in an instant", -10, page)]
    if skill and score_target(fight, who, skill, "chore") is None:
        raise BadInput(f"{fight[who].name} has no skill “{skill}”.")
    if not await _summon(fight, who, "Multi-Task", switches.MULTI_TASK):
        return
    if not skill:
        fight.tell(f"{fight[who].name} also manages this: {chore}.", page, "good")
    elif roll := await success_roll(
        fight, who, "chore", lambda: score_target(fight, who, skill, "chore", haste), page=page
    ):
        announce(fight, roll, chore)


def _giant_step(fight: Fight, going: Going, steps: int) -> int:
    return steps + (going.maneuver.name in _MANEUVERS["giant step"] and _has(fight, going.who, "giant step"))


def _is_lunging(fight: Fight, who: Id) -> bool:
    return _has(fight, who, "great lunge") and fight.turn(who).maneuver in _MANEUVERS["great lunge"]


def _heroic_charge(fight: Fight, attack: Attack, is_poor: bool) -> bool:
    return is_poor and not (attack.is_melee and _has(fight, attack.who, "heroic charge"))


def _is_drawing_heroically(fight: Fight, attack: Attack) -> bool:
    exertion, ranged = fight[attack.who].status.one(Exertion), attack.mode.ranged
    return bool(exertion and exertion.task == "strength" and ranged and ranged.propulsion == "muscle")


async def _jumped(fight: Fight, outcome: Outcome, usual: Usual[Outcome, Outcome]) -> Outcome:
    exertion = fight[outcome.who].status.one(Exertion)
    if outcome.purpose == "jump" and exertion and exertion.task == "jumping":
        fight.end_effect(outcome.who, exertion)
    return await usual(outcome)


def _heavier_bow(fight: Fight, attack: Attack, needed: int) -> int:
    st = strength(fight, attack.who)
    return (
        needed + st - int(boosted(fight, attack.who, "strength", st))
        if _is_drawing_heroically(fight, attack)
        else needed
    )


async def _bow_drawn(fight: Fight, strike: Strike) -> None:
    if _is_drawing_heroically(fight, strike.attack):
        fight.end_effect(strike.attack.who, Exertion)


def _concentrated(fight: Fight, check: Check) -> Iterator[Modifier]:
    if not check.reactive and check.basis in ("IQ", "Will", "Per") and _has(fight, check.who, "concentration"):
        yield Modifier("Concentration", 2)


async def _concentration_spent(fight: Fight, outcome: Outcome, usual: Usual[Outcome, Outcome]) -> Outcome:
    if any(part.page == switches.EFFORT_CONCENTRATION.id for part in outcome.target.parts):
        _use_up(fight, outcome.who, "concentration")
    return await usual(outcome)


def _is_boosted_innate(fight: Fight, attack: Attack) -> bool:
    weapon, mode = attack.weapon, attack.mode
    is_innate = mode.skill.lower().startswith("innate attack") or (weapon.limb == "body" and not mode.damage.strength)
    return is_innate and not {"spell", "special"} & set(weapon.tags) and _has(fight, attack.who, "innate attack")


async def _innate_spent(fight: Fight, strike: Strike) -> None:
    if _is_boosted_innate(fight, strike.attack):
        _use_up(fight, strike.attack.who, "innate attack")


def _effort_button(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    offers = [Offer(each.label, surge(who, each.key), each.detail) for each in _uses(fight)]
    for asking in (push_harder, boost_power, multi_task):
        if asking.offered(fight) and (asking is not boost_power or _powers(fight, {"who": who})):
            offers.append(Offer(f"{asking.label}…", asking.partly(who=who), asking.summary))
    if not offers or not may_spend_effort(fight, who):
        return bar
    return [*bar, Offer("Effort", tip="Extra effort (Screen p. 9)", more=tuple(offers))]


RULES = (
    Surge,
    RaisedPower,
    surge,
    push_harder,
    boost_power,
    multi_task,
    TURN_OFFERS.plug(_effort_button),
    EFFECT_LAPSED.plug(_power_fades),
    STEPS.plug(_giant_step, switch=switches.GIANT_STEP.id),
    *long_attack(switches.GREAT_LUNGE, _is_lunging),
    POOR_ON_THE_MOVE.plug(_heroic_charge, switch=switches.HEROIC_CHARGE.id),
    OUTCOME.plug(_jumped, switch=switches.HEROIC_JUMP.id),
    MINIMUM_ST.plug(_heavier_bow, switch=switches.HEROIC_STRENGTH.id),
    ATTACK_ENDED.plug(_bow_drawn, switch=switches.HEROIC_STRENGTH.id),
    CHECK_MODIFIERS.plug(_concentrated, switch=switches.EFFORT_CONCENTRATION.id),
    OUTCOME.plug(_concentration_spent, switch=switches.EFFORT_CONCENTRATION.id),
    *damage_change(
        switches.EFFORT_INNATE, "+2 a die", _is_boosted_innate, lambda damage: added(damage, 2 * damage.dice.count)
    ),
    ATTACK_ENDED.plug(_innate_spent, switch=switches.EFFORT_INNATE.id),
)
