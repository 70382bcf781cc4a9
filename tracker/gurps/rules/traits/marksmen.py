"""Gunslinger, Heroic Archer, Strongbow and Enhanced Tracking (B53, B58, MA45)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import change_weapon, held_weapons, is_ready, mode_name, shots_left, state_of
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, MINIMUM_ST, Attack
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.conditions import foes_of
from tracker.gurps.core.defense.limits import is_gunfire
from tracker.gurps.core.exchange.sequence import attack as make_an_attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import Check, success_roll, target_for
from tracker.gurps.core.turn.maneuvers import maneuver_of, take_maneuver
from tracker.gurps.core.vitals import half_up
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.scores import is_master_of, mode_level
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.maneuvers.aim import AIM_COUNTS, Aim, aim_for
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.evaluate import EVALUATION_COUNTS, Evaluation
from tracker.gurps.rules.ranged.ammunition import load_for_a_second
from tracker.gurps.rules.unarmed.moves import training_bonus

_AWKWARD = (ModifierId.MOVE_AND_ATTACK, ModifierId.CLOSE_BULK)


def _is_bow(mode: Mode) -> bool:
    return mode.ranged is not None and mode.skill.partition(" (")[0].lower() == "bow"


def _knack(fight: Fight, attack: Attack) -> Source | None:
    features = fight.features(attack.who)
    if _is_bow(attack.mode):
        return features.source("heroic archer")
    return features.source("gunslinger") if is_gunfire(attack) else None


@ATTACK_MODIFIERS.result.hook(("gunslinger", "heroic archer"), "ranged")
def _shoots_by_instinct(fight: Fight, attack: Attack, modifiers: list[Modifier]) -> list[Modifier]:
    """On the move or in close combat the penalty is waived, in place of the bonus."""
    source, ranged = _knack(fight, attack), attack.mode.ranged
    if source is None or ranged is None:
        return modifiers
    is_archer, held = _is_bow(attack.mode), aim_for(fight, attack)
    modifiers = [each for each in modifiers if each.id != ModifierId.POP_UP]
    if any(each.id in _AWKWARD for each in modifiers):
        bonus = -sum(each.value for each in modifiers if each.id in _AWKWARD)
    elif held:
        bonus = int(is_archer and held.seconds < 3)
        modifiers = [each for each in modifiers if not (is_archer and each.id == ModifierId.TWICE_ACCURACY)]
    else:
        is_handy = is_archer or (not attack.mode.two_handed and ranged.rate_of_fire <= 3)
        bonus = ranged.accuracy if is_handy else half_up(ranged.accuracy)
    return [*modifiers, Modifier(source.row.name, bonus, source.row.page)]


@MINIMUM_ST.hook("strongbow")
def _draws_a_stronger_bow(fight: Fight, attack: Attack, needed: int) -> int:
    is_trained = _is_bow(attack.mode) and fight.features(attack.who).has("strongbow")
    return needed - training_bonus(fight[attack.who].sheet, attack.mode.skill) if is_trained else needed


def _empty_bow(fight: Fight, who: Id) -> tuple[Weapon, Mode] | None:
    fighter = fight[who]
    held = held_weapons(fighter) if fight.features(who).has("heroic archer") else ()
    bows = ((weapon, mode) for weapon in held for mode in weapon.modes if _is_bow(mode) and is_ready(fighter, weapon))
    return next((bow for bow in bows if shots_left(fighter, *bow) == 0), None)


def _haste(fight: Fight, who: Id, mode: Mode) -> Modifier:
    features = fight.features(who)
    is_master = features.has("trained by a master") or is_master_of(fight[who].sheet, features, mode)
    return Modifier("Quick shot", -1 if is_master else -3, "MA45")


@command(
    "Quick-shoot", "{who} quick-shoots [{target}]", turn_action=True, menu="Turn", offered=while_anyone(_empty_bow)
)
async def quick_shoot(fight: Fight, who: Who, target: Foe | None = None) -> None:
    """A Heroic Archer loads and shoots in one turn. If Fast-Draw or the Bow roll fails, the turn is only a Ready."""
    found, name = _empty_bow(fight, who), fight[who].name
    if found is None:
        raise BadInput(f"That takes Heroic Archer, and an empty bow in {name}'s hands.")
    bow, mode = found
    if not state_of(fight[who], bow).progress and not fight[who].sheet.skill("Fast-Draw (Arrow)"):
        await fight.refuse(f"Without Fast-Draw (Arrow), {name} must first spend a Ready on drawing one.", "MA45")
        change_weapon(fight, who, bow, lambda state: state.__replace__(progress=1))
    declared = maneuver_of(fight, who)
    key = declared.key if declared.attacks and fight.encounter.active == who else "attack"
    if not await take_maneuver(fight, who, key, acting=False):
        return
    await load_for_a_second(fight, who, bow)

    def target_to_ready() -> Tally | None:
        if not shots_left(fight[who], bow, mode):
            return None
        skill = Modifier(bow.name, mode_level(fight[who].sheet, mode))
        return target_for(fight, Check(who, "ready", "DX", mode.skill), skill, [_haste(fight, who, mode)])

    roll = await success_roll(fight, who, "ready", target_to_ready, f"{name} draws the {bow.name} at once", "MA45")
    if roll and roll.succeeded:
        fight.set_turn_flag(who, "quick shot")
        await fight.checkpoint()
        await make_an_attack.run(fight, who, target, mode_name(bow, mode), maneuver=key, as_before=False)
    else:
        fight.update_turn(who, lambda turn: turn.__replace__(maneuver="ready", option="", acted=True))
        fight.log_public(fight[who], " is too slow to shoot this turn.", page="MA45")


@ATTACK_MODIFIERS.hook("quick shot", "ranged")
def _hurried(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if "quick shot" in fight.turn(attack.who).marks:
        yield _haste(fight, attack.who, attack.mode)


@TURN_OFFERS.hook("heroic archer")
def _offer_quick_shot(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    is_timely = _empty_bow(fight, who) and not fight.turn(who).acted
    return [*bar, Offer("Quick-shoot", quick_shoot(who), quick_shoot.summary)] if is_timely else bar


class Tracked(Effect, frozen=True, tag="tracked"):
    """One more foe that this turn's Aim or Evaluate takes in."""

    target: Id
    shown = Badge("Also tracks", "good", "{target} (B53)")


def _can_track(fight: Fight, who: Id) -> bool:
    status, most = fight[who].status, fight.features(who).level("enhanced tracking")
    this_turn = [each for each in status.all(Tracked) if each.until == fight.through_next_turn(who)]
    return status.turn.maneuver in ("aim", "evaluate") and status.turn.acted and len(this_turn) < most


@command("Track another foe", "{who} also tracks {target}", menu="Turn", offered=while_anyone(_can_track))
async def track(fight: Fight, who: Who, target: Foe) -> None:
    """With Enhanced Tracking, this turn's Aim or Evaluate counts against one more foe."""
    if not _can_track(fight, who):
        await fight.refuse("That takes an Aim or Evaluate this turn, and a level of Enhanced Tracking for each.", "B53")
    fight.add_effect(who, Tracked(target, until=fight.through_next_turn(who)))
    fight.log_public(fight[who], " also keeps an eye on ", fight[target], ".", page="B53")


def _is_tracked(fight: Fight, who: Id, target: Id) -> bool:
    return any(each.target == target for each in fight[who].status.all(Tracked))


@AIM_COUNTS.hook(Tracked)
def _aimed_too(fight: Fight, attack: Attack, counts: bool) -> bool:
    return counts or _is_tracked(fight, attack.who, attack.target)


@EVALUATION_COUNTS.hook(Tracked)
def _evaluated_too(fight: Fight, pair: tuple[Id, Id], counts: bool) -> bool:
    return counts or _is_tracked(fight, *pair)


@TURN_OFFERS.hook("enhanced tracking")
def _offer_tracking(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    held = fight[who].status.one(Aim) or fight[who].status.one(Evaluation)
    others = [foe for foe in foes_of(fight, who) if foe != held.target] if held and _can_track(fight, who) else []
    more = tuple(Offer(fight[foe].name, track(who, foe)) for foe in others)
    return [*bar, Offer("Also track", tip=track.summary, more=more)] if more else bar
