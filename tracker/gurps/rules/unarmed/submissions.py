"""Hurting a foe who is held: choking, wrenching, and twisting an arm lock (B370-371, B403-404)."""

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log_events import Touched
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.gurps.core.arms import weapon_named
from tracker.gurps.core.conditions import afflict
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import LAYERS, Blow, Layer, assess
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.prompts import amount_roll, roll_against
from tracker.gurps.core.rolls.success import best_target
from tracker.gurps.core.turn.maneuvers import is_on_turn
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.core.vitals import damage_with, is_crippled
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.body import EXTREMITIES, LIMBS
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.model.techniques import improvement, technique_for
from tracker.gurps.rules.breathing.suffocation import Suffocating, second_without_air, suffocate
from tracker.gurps.rules.maneuvers.commitment import is_all_out, strengthened
from tracker.gurps.rules.maneuvers.spending_attacks import spend_attack
from tracker.gurps.rules.unarmed.holds import Grip, grip_of, held_by, part_held
from tracker.gurps.rules.unarmed.wrestling import Held, grappling_st, is_holding, settled_hold

_CRUSHING = Damage(flags=("nkb",))
_SWING = Mode(damage=Damage(Dice(0), "cr", "sw", relative=True, flags=("nkb",)))
_TWISTING: frozenset[HitTag] = frozenset({"twisting"})
_MENU = "Turn/Unarmed"


async def _overpower(
    fight: Fight, who: Id, victim: Id, purpose: str, page: str, *modifiers: Modifier, skills: tuple[str, ...] = ()
) -> int:
    """ST, or a better one of these skills, against the higher of ST and HT. The margin of victory; 0 without one."""

    def force() -> Tally:
        scores = [grappling_st(fight, who, purpose, modifiers)]
        if fight[who].sheet.best_skill(*skills):
            scores.append(best_target(fight, who, purpose, skills, reactive=False))
        return max(scores, key=lambda tally: tally.total)

    def endurance() -> Tally:
        scores = grappling_st(fight, victim, purpose), best_target(fight, victim, purpose, ["HT"])
        return max(scores, key=lambda tally: tally.total)

    contest = await quick_contest(fight, purpose, page, Contestant(who, force), Contestant(victim, endurance))
    if contest and contest.victory <= 0:
        fight.log_public(fight[victim], " holds out.", page=page, tone="detail")
    return max(0, contest.victory) if contest else 0


def can_choke(fight: Fight, victim: Id, grip: Grip) -> bool:
    """By the neck; or round the torso of someone smaller, or for a constrictor no larger."""
    part, constricts = part_held(fight[victim], grip), fight.features(grip.holder).has("constriction")
    is_big_enough = fight[grip.holder].sheet.sm + constricts > fight[victim].sheet.sm
    return grip.hold != "grab" and (part == "neck" or (part == "torso" and is_big_enough))


@command("Choke", "{who} chokes|strangles|squeezes [{target}]", turn_action=True, menu=_MENU, offered=is_holding)
async def choke(fight: Fight, who: Who, target: Held | None = None) -> None:
    """The margin of victory is crushing damage, and any that gets through starts suffocation."""
    victim, grip = await settled_hold(fight, who, target)
    if not can_choke(fight, victim, grip):
        await fight.refuse("Choking needs a hold on the neck, or round the torso of someone smaller.", "B370")
    if await spend_attack(fight, who, "Choke"):
        await strangle(fight, who, victim, grip)


async def strangle(fight: Fight, who: Id, victim: Id, grip: Grip) -> None:
    """A wire garrote cuts (B405)."""
    cord = weapon_named(fight[who], grip.weapon) if grip.hold == "garrote" else None
    is_wire = cord is not None and "wire" in f"{cord.name.lower()} {' '.join(cord.tags)}"
    damage = _CRUSHING.__replace__(kind="cut") if is_wire else _CRUSHING
    is_neck, constricts = part_held(fight[victim], grip) == "neck", fight.features(who).has("constriction")
    modifiers = [
        Modifier("One hand", -5 * (grip.hands < 2 and not constricts), "B370"),
        Modifier("More than two hands", 2 * max(0, grip.hands - 2), "B370"),
        Modifier("Round the torso", -5 * (not is_neck and not constricts), "B371"),
        Modifier("Choke hold", 3 * (grip.hold == "choke hold"), "B404"),
        Modifier("Garrote", 3 * (grip.hold == "garrote"), "B405"),
    ]
    words = fight[who], f" {'chokes' if is_neck else 'squeezes'} ", fight[victim], "."
    fight.log_public(*words, page="B370", event=Touched(who, victim))
    if margin := await _overpower(fight, who, victim, "choke", "B370", *modifiers):
        harm = await suffer(fight, Blow(victim, damage, margin, grip.location, who, "choke"))
        if harm.injury and grip_of(fight, who, victim):
            suffocate(fight, victim, who)


def can_wrench(fight: Fight, victim: Id, grip: Grip) -> bool:
    is_jointed = part_held(fight[victim], grip) in {"neck", "skull", *LIMBS, *EXTREMITIES}
    return grip.hold != "grab" and grip.hands > 1 and is_jointed


@command("Neck snap or wrench", "{who} wrenches [{target}]", turn_action=True, menu=_MENU, offered=is_holding)
async def wrench(fight: Fight, who: Who, target: Held | None = None) -> None:
    """ST−4 against ST or HT, for swing damage that flexible armor does not stop."""
    victim, grip = await settled_hold(fight, who, target)
    if not can_wrench(fight, victim, grip):
        await fight.refuse("This needs both hands on the neck, the skull or a limb.", "B404")
    if not await spend_attack(fight, who, "Wrench"):
        return
    part = "neck" if part_held(fight[victim], grip) == "skull" else grip.location
    fight.log_public(fight[who], " wrenches ", fight[victim], f"'s {part}.", page="B404", event=Touched(who, victim))
    is_neck = fight[victim].sheet.body.location(part).kind == "neck"
    practice = improvement(fight[who].sheet, "neck snap" if is_neck else "wrench limb", fight[who].sheet.st)
    if not await _overpower(
        fight, who, victim, "wrench", "B404", Modifier("Neck snap or wrench", -4, "B404"), practice
    ):
        return
    damage = damage_with(fight, who, _SWING)
    damage = strengthened(damage) if is_all_out(fight, who, "strong") else damage
    title = f"{damage.dice} cr to {fight[victim].name}'s {part}"
    if rolled := await amount_roll(fight, who, title, damage.dice, "B404"):
        basic, generated = rolled
        await suffer(fight, Blow(victim, damage, basic, part, who, "wrench", generated=generated, tags=_TWISTING))


@command("Twist an arm lock", "{who} twists [{target}]", turn_action=True, menu=_MENU, offered=is_holding)
async def twist(fight: Fight, who: Who, target: Held | None = None) -> None:
    """Once a turn, and no attack: the margin of victory is crushing damage to the arm."""
    victim, grip = await settled_hold(fight, who, target)
    if grip.hold != "arm lock":
        raise BadInput(f"{fight[who].name} does not have {fight[victim].name} in an arm lock.")
    if not is_on_turn(fight, who) or "twisted" in fight.turn(who).marks:
        await fight.refuse(f"A lock can be twisted once on each of {fight[who].name}'s turns.", "B403")
    fight.set_turn_flag(who, "twisted")
    fight.log_public(
        fight[who], " twists ", fight[victim], f"'s {grip.location}.", page="B403", event=Touched(who, victim)
    )
    lock = technique_for(fight[who].sheet, "twist")
    skills = ("Judo", "Wrestling", lock.listed.name) if lock else ("Judo", "Wrestling")
    if margin := await _overpower(fight, who, victim, "twist", "B403", skills=skills):
        blow = Blow(victim, _CRUSHING, margin, grip.location, who, "arm lock", tags=_TWISTING)
        await (_pain_alone(fight, blow) if is_crippled(fight[victim], grip.location) else suffer(fight, blow))


async def _pain_alone(fight: Fight, blow: Blow) -> None:
    """A crippled arm takes no more injury, but gives the same shock and stun."""
    victim, harm = blow.victim, assess(fight, blow)
    fight.update_turn(victim, lambda turn: turn.__replace__(hurt=turn.hurt + harm.injury))
    fight.log_gm(f"The arm is crippled already: no injury, but the shock of {harm.injury}.", "B403")
    if harm.major:
        roll = await roll_against(fight, victim, "knockdown", ["HT"], "tries to bear the pain", "B403")
        if roll and not roll.succeeded:
            await afflict(fight, victim, "stunned", page="B403")


@LAYERS.hook("twisting")
def _only_rigid(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    if "twisting" not in blow.tags:
        return layers
    return [
        layer for layer in layers if not layer.armor.tough_skin and (layer.armor.natural or not layer.armor.flexible)
    ]


@TURN_CAME.hook(Grip)
async def _tighten(fight: Fight, who: Id) -> None:
    for victim, _ in held_by(fight, who):
        choking = fight[victim].status.one(Suffocating)
        if choking and choking.on_holders_turn and choking.holder == who:
            await second_without_air(fight, victim)
