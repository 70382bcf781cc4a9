"""The trait Healing (B59)."""

import re
from collections.abc import Iterator

from tracker.engine.cards import CANCEL, OK, gm_card
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.injury.wounds import heal, hp_scale, injure
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.core.vitals import fp
from tracker.gurps.model.features import Action
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.rules.using.command import ask_whom
from tracker.gurps.rules.using.limits import note_try, times_tried
from tracker.gurps.rules.using.outcome import users_roll
from tracker.gurps.rules.using.usables import ATTEMPT, SUBJECTS, USE_MODIFIERS, USE_REFUSALS, Usage

HEALING = Action(rule="healing")
PAGE = "B59"


def _heals_self(usage: Usage) -> bool:
    return usage.usable.says("affects self", "self only") or "self" in usage.usable.name.lower().split()


@SUBJECTS.hook(HEALING)
async def _the_worst_hurt_first(fight: Fight, usage: Usage, usual: Usual[Usage, tuple[Id, ...]]) -> tuple[Id, ...]:
    who = usage.who
    if usage.usable.says("self only") or "self" in usage.usable.name.lower().split():
        return (who,)
    living = [each for each in fight.encounter.present() if not has(fight, each.id, "dead")]
    living.sort(key=lambda each: (each.side != fight[who].side, -each.status.injury))
    return (await ask_whom(fight, usage, [each.id for each in living if each.id != who or _heals_self(usage)]),)


@USE_REFUSALS.hook(HEALING)
def _refusals(fight: Fight, usage: Usage) -> Iterator[Refusal]:
    (patient,) = usage.subjects
    if patient == usage.who and not _heals_self(usage):
        yield Refusal("Healing works only on others, unless it Affects Self.", PAGE)
    if has(fight, patient, "dead") or not fight[patient].status.injury:
        yield Refusal(f"{fight[patient].name} is {'dead' if has(fight, patient, 'dead') else 'not hurt'}.", PAGE)
    if usage.usable.says("disease only", "affliction only"):
        yield Refusal(f"{usage.usable.name} does not heal injuries.", PAGE)


@USE_MODIFIERS.hook(HEALING)
def _modifiers(fight: Fight, usage: Usage) -> Iterator[Modifier]:
    (patient,) = usage.subjects
    yield Modifier("Healed already today", -3 * times_tried(fight, usage.who, "healing", patient), PAGE)
    yield Modifier("Unconscious", -2 * has(fight, patient, "unconscious"), PAGE)


async def _fp_to_spend(fight: Fight, usage: Usage) -> int:
    """By default, all that the wounds need and that leaves the healer 1 FP."""
    healer, patient = fight[usage.who], fight[usage.subjects[0]]
    caps = [
        int(found[1]) for each in usage.usable.source.details if (found := re.match(r"(?i)capped\D*(\d{1,3})", each))
    ]
    each_fp = 2 * hp_scale(patient.sheet)
    most = max(1, min([-(-patient.status.injury // each_fp), *caps]))
    settings: Settings = {"fp": max(1, min(most, fp(healer) - 1)) if max_fp(healer.sheet) else most}

    title = f"{healer.name} heals {patient.name}: {each_fp} HP for each FP"
    key = await fight.choose(
        lambda: gm_card(
            "healing", title, PAGE, [Field("fp", "FP", settings["fp"], low=1, high=most)], OK, CANCEL
        ).__replace__(who=usage.who, automatic=True),
        settings,
    )
    return int(settings["fp"]) if key == OK.key else 0


@ATTEMPT.hook(HEALING)
async def _lay_on_hands(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """A failure costs 1d FP, and a critical one also does the patient 1d injury."""
    who, (patient,), name = usage.who, usage.subjects, usage.usable.name
    cost = await _fp_to_spend(fight, usage)
    if not cost or (roll := await users_roll(fight, usage)) is None:
        return
    if roll.succeeded:
        note_try(fight, who, "healing", patient)
        await heal(fight, patient, 2 * cost * hp_scale(fight[patient].sheet), PAGE)
    else:
        lost = await amount_roll(fight, who, f"{name} fails: FP lost", Dice(1), PAGE, "fatigue")
        cost = lost[0] if lost else 0
        if roll.critical and (harm := await amount_roll(fight, who, f"Injury to {fight[patient].name}", Dice(1), PAGE)):
            await injure(fight, patient, harm[0], name)
    if cost and max_fp(fight[who].sheet):
        await lose_fp(fight, who, cost, name, PAGE)
