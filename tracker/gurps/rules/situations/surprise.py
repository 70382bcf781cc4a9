"""Surprise and initiative (B393)."""

from functools import partial

from tracker.engine.cards import CANCEL, gm_card
from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import Settings
from tracker.engine.log_events import About, Announced
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import listing
from tracker.engine.parameters import Many
from tracker.engine.questions import Choice, Field, Option, Roll
from tracker.engine.triggers import ends, on_lifting
from tracker.engine.views import Badge
from tracker.gurps.core.conditions import Onset, afflict, has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.knockdown import STUN_RECOVERY
from tracker.gurps.core.rolls.success import best_target, success_roll, table_roll
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.status import Fighter, features_of

_STUN = "mentally stunned"
_NOBODY = "no leader"


@ends(on_lifting(_STUN))
class Surprised(Effect, frozen=True, tag="surprised"):
    first_roll: int
    """The number of the turn on which the fighter first rolls to recover."""
    total: bool = False

    def badge(self, encounter: AnyEncounter) -> Badge:
        tip = "Frozen, then an IQ roll each turn" if self.total else "An IQ roll each turn, at +1 more each time"
        return Badge("Surprised", "warning", f"{tip} (B393)", public=True)


def _is_alert(fighter: Fighter) -> bool:
    return features_of(fighter).has("alert")


async def _startle(fight: Fight, who: Id, frozen: int = 0) -> None:
    """One whose turn has begun, and who has done nothing with it, loses that turn too."""
    await afflict(fight, who, _STUN, page="B393")
    if not has(fight, who, _STUN):
        return
    turn = fight.turn(who)
    is_yet_to_act = fight.encounter.active == who and not turn.acted and not turn.moved
    if is_yet_to_act:
        idle = turn.__replace__(maneuver="do nothing", option="", marks=(*turn.marks, "idle"))
        fight.update_turn(who, lambda _: idle)
    fight.set_effect(who, Surprised(turn.number + (not is_yet_to_act) + frozen, total=frozen > 0))


async def _is_warned(fight: Fight, who: Id) -> bool:
    """Danger Sense gives a secret Per roll, and time enough to act (B47)."""
    if not fight.features(who).has("danger sense"):
        return False
    target, title = partial(best_target, fight, who, "danger", ["Per"]), f"{fight[who].name}'s Danger Sense"
    roll = await success_roll(fight, who, "danger", target, title, "B47", secret=True)
    if is_warned := bool(roll and roll.succeeded):
        fight.log_public(fight[who], " senses the danger in time.", page="B47", tone="good")
    return is_warned


@command("Total surprise", "total surprise for|of {who}", menu="Fight/Surprise")
async def total_surprise(fight: Fight, who: Many) -> None:
    """They freeze for 1d seconds, then roll IQ each turn. With Combat Reflexes it is only partial surprise."""
    caught = [each for each in who if not is_out(fight, each) and not await _is_warned(fight, each)]
    frozen = [each for each in caught if not _is_alert(fight[each])]
    seconds = await table_roll(fight, None, "freeze", "Seconds frozen by surprise", "B393", Dice(1)) if frozen else 0
    if seconds is None:
        raise Cancelled
    if frozen:
        lasting = f" for {seconds} second{'s' * (seconds != 1)}."
        fight.log_public("Total surprise freezes ", fight.each(frozen), lasting, page="B393", tone="warning")
    for each in caught:
        await _startle(fight, each, seconds if each in frozen else 0)


@command("Partial surprise", "partial surprise for|of {who}", menu="Fight/Surprise")
async def partial_surprise(fight: Fight, who: Many) -> None:
    """They are mentally stunned, and roll IQ each turn, at +1 more each time."""
    for each in who:
        if not is_out(fight, each) and not await _is_warned(fight, each):
            await _startle(fight, each)


def _sides(fight: Fight) -> dict[str, list[Fighter]]:
    """Each side's fighters, the best leader first."""
    sides: dict[str, list[Fighter]] = {}
    for fighter in sorted(fight.encounter.present(), key=lambda each: (-_leadership(each), -each.sheet.iq)):
        if not is_out(fight, fighter.id):
            sides.setdefault(fighter.side, []).append(fighter)
    return sides


def _tactics(fighter: Fighter) -> int:
    skill = fighter.sheet.skill("Tactics")
    return 0 if skill is None else 2 if skill.level >= 20 else 1


def _leadership(fighter: Fighter) -> int:
    return _tactics(fighter) + _is_alert(fighter)


def _leaders(fight: Fight, settings: Settings) -> dict[str, Fighter | None]:
    def leader(side: str, members: list[Fighter]) -> Fighter | None:
        name = settings.get(f"{side} leader".lower())
        return None if name == _NOBODY else next((each for each in members if each.name == name), members[0])

    return {side: leader(side, members) for side, members in _sides(fight).items()}


def _bonus(fight: Fight, side: str, settings: Settings) -> Tally:
    leaders, members = _leaders(fight, settings), _sides(fight).get(side, [])
    leader = leaders.get(side)
    reflexes = 2 if leader and _is_alert(leader) else int(any(map(_is_alert, members)))
    modifiers = [Modifier("Combat Reflexes", reflexes, "B393")]
    if leader:
        rivals = [each.sheet.iq for each in leaders.values() if each and each is not leader]
        is_cleverest = bool(rivals) and leader.sheet.iq > max(rivals)
        modifiers += [Modifier("Higher IQ", int(is_cleverest), "B393"), Modifier("Tactics", _tactics(leader), "B393")]
    elif any(each.sheet.iq > 5 for each in members):
        modifiers.append(Modifier("No leader", -2, "B393"))
    modifiers.append(Modifier("GM's modifier", int(settings.get(f"{side} modifier".lower(), 0)), "B393"))
    return Tally.of(Modifier("Initiative", 0), modifiers)


def _leaders_card(fight: Fight, settings: Settings) -> Choice:
    fields, leaders = [], _leaders(fight, settings)
    for side, members in _sides(fight).items():
        options = (*(Option(each.name, each.name) for each in members), Option(_NOBODY, "No leader"))
        leader, key = leaders[side], f"{side} modifier".lower()
        fields.append(Field(f"{side} leader".lower(), f"{side} leader", leader.name if leader else _NOBODY, options))
        fields.append(Field(key, f"{side} modifier", settings.get(key, 0), low=-10, high=10, folded=True))
    notes = tuple(f"{side} roll {Dice(1, _bonus(fight, side, settings).total)}." for side in leaders)
    title = "Initiative: who leads each side?"
    return gm_card("leaders", title, "B393", fields, Option("roll", "Roll"), CANCEL, notes=notes, tentative=True)


@command("Roll for initiative", "initiative", menu="Fight/Surprise")
async def initiative(fight: Fight) -> None:
    """Each side's leader rolls 1d, and the losers are partly surprised."""
    if len(_sides(fight)) < 2:
        raise BadInput("Initiative needs two sides that can fight.")
    settings: Settings = {}
    if await fight.choose(partial(_leaders_card, fight, settings), settings) != "roll":
        raise Cancelled

    def card(side: str) -> Roll:
        leader = _leaders(fight, settings).get(side)
        title = f"{side}: 1d, before the {_bonus(fight, side, settings).total:+}"
        who = leader.id if leader else None
        return Roll(who=who, purpose="initiative", title=title, page="B393", dice=Dice(1), style="table")

    sides, totals = list(_sides(fight)), {}
    answers = await fight.roll_together("Initiative", [partial(card, side) for side in sides])
    for side, answer in zip(sides, answers, strict=True):
        if answer is None:
            raise Cancelled
        tally = Tally.of(Modifier("1d", answer[1].total or 0), _bonus(fight, side, settings).parts[1:])
        fight.log_gm(f"{side}, initiative: {tally.total}.", "B393", parts=tally.parts)
        totals[side] = tally.total
    winners = [side for side in sides if totals[side] == max(totals.values())]
    if winners == sides:
        fight.log_public("Initiative is tied: nobody is surprised.", page="B393", event=Announced())
        return
    leader = next(each.id for each in fight.encounter.present() if each.side in winners)
    fight.log_public(f"Initiative goes to {listing(winners)}.", page="B393", event=About(leader))
    await partial_surprise.run(fight, tuple(each.id for each in fight.encounter.present() if each.side not in winners))


@STUN_RECOVERY.hook(Surprised)
def _recovery(fight: Fight, stun: Onset, target: Tally | None) -> Tally | None:
    surprised = fight[stun.who].status.one(Surprised)
    if target is None or surprised is None or stun.name != _STUN:
        return target
    turns = fight.turn(stun.who).number - surprised.first_roll
    return None if turns < 0 else target.plus([Modifier("Catching on", 0 if surprised.total else turns, "B393")])
