"""The end of a fight: fatigue, crippling, first aid and a summary (B421-426)."""

from tracker.engine.aftermath import agrees_to_end, log_summary, stop_the_fight
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.names import listing
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.stages import Event, Refine
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.clock import TIME_PASSED, TURNS_STOPPED, Span, stop_turns
from tracker.gurps.core.conditions import STUNS, condition_names, has, is_out, lift
from tracker.gurps.core.defense.options import Defense
from tracker.gurps.core.defense.sequence import DEFENSE_MADE
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.vitals import encumbrance, fp, hp
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import Fighter, full_fp, worn_armor
from tracker.gurps.rules.checks.ordeals import Ordeal
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.maneuvers.evaluate import Evaluation
from tracker.gurps.rules.maneuvers.feint import Feint
from tracker.gurps.rules.maneuvers.wait import Waiting
from tracker.gurps.rules.movement.sprinting import Run
from tracker.gurps.rules.recovery.care import medical_skill
from tracker.gurps.rules.recovery.crippling_duration import settle_cripplings
from tracker.gurps.rules.recovery.first_aid import bandage, refusal_of_aid, treat
from tracker.gurps.rules.wounds.bleeding import Bleeding

FIGHT_ENDED: Event[None] = Event("the GM has ended the fight")

IS_TIRING: Refine[None, bool] = Refine("whether battle fatigue is charged, unless the GM says otherwise")

_STIFLING = ("plate", "overcoat", "corselet")


class Fought(Effect, frozen=True, tag="fought"):
    """Has attacked or defended in this fight."""

    stands_alone = True


def _has_fought(fight: Fight, who: Id) -> None:
    if not (fight.random or fight[who].status.one(Fought)):
        fight.add_effect(who, Fought())


@ATTACK_ENDED.hook()
async def _attacked(fight: Fight, strike: Strike) -> None:
    _has_fought(fight, strike.attack.who)


@DEFENSE_MADE.hook()
async def _defended(fight: Fight, defense: Defense) -> None:
    _has_fought(fight, defense.who)


def _heat(fighter: Fighter) -> int:
    """Heavy wear doubles the cost of a hot day, and a full suit of TL9 or more is cooled."""
    worn = [armor for armor in worn_armor(fighter) if not armor.natural]
    if fighter.sheet.tl >= 9 and any(not armor.covers or "sealed" in armor.tags for armor in worn):
        return 0
    return 2 if any(word in armor.name.lower() for armor in worn for word in _STIFLING) else 1


def _weary(fight: Fight) -> list[Id]:
    """Where the GM has only kept the order and HP, everyone present is taken to have fought."""
    fought = [each.id for each in fight.encounter.listed() if each.status.one(Fought)]
    return [who for who in fought or [each.id for each in fight.encounter.present()] if not has(fight, who, "dead")]


def _patients(fight: Fight, medic: Id) -> tuple[Id, ...]:
    """The worst hurt of the medic's side come first."""
    friends = [each for each in fight.encounter.present() if each.side == fight[medic].side]
    friends.sort(key=lambda each: hp(each) / max_hp(each.sheet))
    return tuple(each.id for each in friends if not refusal_of_aid(fight, each.id, treating=True))


def _medics(fight: Fight) -> dict[str, Id]:
    """The players' first, and then by skill."""
    able = [each for each in fight.encounter.present() if not is_out(fight, each.id) and _patients(fight, each.id)]
    able.sort(key=lambda each: (not each.player, -medical_skill(each.sheet, "First Aid").value))
    return {each.name: each.id for each in able}


def _medics_at_hand(fight: Fight) -> bool:
    return fight.encounter.active is None and bool(_medics(fight))


@command("End the fight", "end fight", "end the fight", menu="Fight")
async def end_fight(fight: Fight) -> None:
    """Charge battle fatigue, settle crippling injuries, sum up and give first aid. Another fight can then start."""
    settings: Settings = {}

    def is_tiring() -> bool:
        return bool(settings.get("battle fatigue", is_usually_tiring(fight)))

    def length() -> str:
        return duration_text(fight.encounter.round)

    def card_fields() -> list[Field]:
        tip = "1 FP, and 1 more per level of load, after more than 10 seconds."
        fields = [Field("battle fatigue", "Battle fatigue", is_tiring(), page="B426", tip=tip)]
        if is_tiring():
            fields.append(Field("hot day", "Hot day", settings.get("hot day", False), page="B426"))
        return fields

    if not await agrees_to_end(fight, length, card_fields, settings):
        return
    await close_fight(fight, is_tiring(), bool(settings.get("hot day")))
    if _medics(fight):
        await offer_first_aid.run(fight)


def is_usually_tiring(fight: Fight) -> bool:
    return IS_TIRING(fight, None, fight.encounter.round > 10)


async def close_fight(fight: Fight, is_tiring: bool, is_hot: bool = False) -> None:
    tiring = _weary(fight) if is_tiring else []
    stop_the_fight(fight, duration_text(fight.encounter.round))
    await stop_turns(fight)
    await _end_untimed_stuns(fight)
    await FIGHT_ENDED(fight, None)
    for who in tiring:
        heat = _heat(fight[who]) if is_hot else 0
        await lose_fp(fight, who, 1 + encumbrance(fight, who) + heat, "for the battle", exertion=True)
    for who in fight.encounter.order:
        fight.end_effect(who, Fought)
        await settle_cripplings(fight, who)
    await sum_up.run(fight)


@command("See to the wounded", "see to the wounded", menu="Fight", offered=_medics_at_hand)
async def offer_first_aid(fight: Fight) -> None:
    """Offer first aid from the best medic who is still up, for all the wounded of that side."""
    if not _medics(fight):
        raise BadInput("Nobody who is still up has a friend in need of first aid.")
    settings: Settings = {}

    def medic() -> Id | None:
        medics = _medics(fight)
        return medics.get(str(settings.get("medic", "")), next(iter(medics.values()), None))

    def card() -> Choice | None:
        if (who := medic()) is None:
            return None
        party = {each.side for each in fight.encounter.present() if each.player}
        patients = listing([fight[each].name for each in _patients(fight, who)])
        options = tuple(
            Option(name, f"{name}, First Aid-{medical_skill(fight[each].sheet, 'First Aid').value}")
            for name, each in _medics(fight).items()
        )
        return Choice(
            who=None,
            purpose="first aid",
            title="Give first aid?",
            page="B424",
            notes=(f"{fight[who].name} would see to {patients}, while the others rest.",),
            fields=(Field("medic", "Medic", fight[who].name, options),),
            options=(Option("treat", "Bandage and treat"), Option("bandage", "Only bandage"), Option("no", "Not now")),
            # Hours that the victors spend on each other are hours that a fallen party lies bleeding.
            default="no" if party and fight[who].side not in party else "treat",
        )

    choice = await fight.choose(card, settings)
    if (who := medic()) is not None and choice in ("treat", "bandage"):
        await (treat if choice == "treat" else bandage).run(fight, who, _patients(fight, who))


def patient_status(fighter: Fighter) -> str:
    """As a hospital would put it (B421)."""
    left, full = hp(fighter), max_hp(fighter.sheet)
    return "good" if 2 * left >= full else "fair" if left > 0 else "serious" if left > -full else "critical"


@command("Sum up", "summary", menu="Fight")
async def sum_up(fight: Fight) -> None:
    """Log how everyone stands: HP, FP, conditions and crippled parts."""
    log_summary(
        fight,
        lambda who: is_out(fight, who),
        lambda who: (_summary_of(fight, fight[who]), "" if has(fight, who, "dead") else "B421"),
    )


def _summary_of(fight: Fight, fighter: Fighter) -> str:
    if has(fight, fighter.id, "dead"):
        return "dead"
    sheet, status = fighter.sheet, fighter.status
    words = [f"HP {hp(fighter)} of {max_hp(sheet)} ({patient_status(fighter)})"]
    words += [f"FP {fp(fighter)} of {full_fp(fighter)}"] if status.fatigue else []
    words += [name for name in condition_names(fight, fighter.id) if name != "reeling" or not is_out(fight, fighter.id)]
    words += ["bleeding"] if status.one(Bleeding) else []
    words += [
        f"{each.location} {'destroyed' if each.destroyed else 'crippled'}"
        + ("" if each.destroyed or each.duration == "unknown" else f" ({each.duration})")
        for each in status.crippled
    ]
    return ", ".join(words + ([] if fighter.presence == "present" else [fighter.presence]))


async def _end_untimed_stuns(fight: Fight) -> None:
    """Stun with no set length is rolled off within seconds, so it does not outlast the turns."""
    for who in fight.encounter.order:
        for name in STUNS:
            stun = fight[who].status.condition(name)
            if stun and not stun.until and all(each.condition != name for each in fight[who].status.all(Ordeal)):
                await lift(fight, who, name)


@TURNS_STOPPED.hook()
async def _drop_aims_and_waits(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        for poise in (Aim, Evaluation, Feint, Waiting, Run):
            fight.end_effect(who, poise)


@TIME_PASSED.hook(STUNS)
async def _after_a_jump(fight: Fight, span: Span) -> None:
    if span.jump:
        await _end_untimed_stuns(fight)
