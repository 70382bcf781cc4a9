"""The order of mending after a fight: first aid, which is free; then spells; then potions; then rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from tracker.engine.adventure import span_text
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.names import listing
from tracker.engine.patching_up import PatchUpRules
from tracker.engine.questions import Field, Option
from tracker.engine.views import Pool
from tracker.gurps.core.capabilities import why_not_act
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.vitals import fp, hp
from tracker.gurps.model.durations import DAY, HOUR
from tracker.gurps.model.features import CatalogueRow, Heal
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import full_fp
from tracker.gurps.rules.magic.card import Draft, energy_to_heal
from tracker.gurps.rules.magic.casting import begin
from tracker.gurps.rules.magic.charges import let_spells_go
from tracker.gurps.rules.magic.energy import shares
from tracker.gurps.rules.magic.rolls import casting_target, tries_today
from tracker.gurps.rules.magic.spell_figures import to_pay
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, Cast
from tracker.gurps.rules.recovery.aftermath import close_fight, is_usually_tiring
from tracker.gurps.rules.recovery.care import medical_skill
from tracker.gurps.rules.recovery.first_aid import bandage, refusal_of_aid, treat
from tracker.gurps.rules.recovery.rest import seconds_to_recover, spend_time
from tracker.gurps.rules.using.command import carry_out
from tracker.gurps.rules.using.limits import limit_refusals, times_tried
from tracker.gurps.rules.using.usables import USE, USE_REFUSALS, Usage, usables
from tracker.gurps.rules.wounds.bleeding import Bleeding

_LEAST_SKILL = 12
"""Below it, a spell is not worth the risk of a critical failure."""
_MOST_DOSES = 40
_AID = {"treat": "Bandage and treat", "bandage": "Only bandage", "none": "None"}
_POTIONS = {"badly hurt": "Below half HP", "all": "For any wound", "none": "None"}
_RESTS = {"fp": "Until FP are back", "night": "8 hours", "day": "A day", "none": "None"}


def _able(fight: Fight, party: Sequence[Id]) -> list[Id]:
    return [who for who in party if not is_out(fight, who) and not why_not_act(fight, who)]


def _hurt(fight: Fight, party: Sequence[Id]) -> list[Id]:
    """The worst first."""
    living = [who for who in party if fight[who].status.injury and not has(fight, who, "dead")]
    return sorted(living, key=lambda who: hp(fight[who]) / max_hp(fight[who].sheet))


def _medics(fight: Fight, party: Sequence[Id]) -> dict[str, tuple[Id, int]]:
    """With their skill, the best first."""
    skills = [(who, medical_skill(fight[who].sheet, "First Aid").value) for who in party if not is_out(fight, who)]
    return {fight[who].name: (who, skill) for who, skill in sorted(skills, key=lambda pair: -pair[1])}


def _heals(row: CatalogueRow | None) -> bool:
    return row is not None and any(type(each) is Heal and each.to == "HP" for each in row.features)


def _uses(fight: Fight, owners: Sequence[Id], patient: Id, items: bool) -> Iterator[Usage]:
    """Healing potions, or else the trait Healing, that could be used on the patient now."""
    for who in owners:
        for usable in usables(fight, who).values():
            is_remedy = usable.is_item and _heals(usable.effect) if items else usable.action.rule == "healing"
            usage = Usage(who, usable, (patient,))
            is_in_reach = who == patient or usable.action.on != "self"
            if is_remedy and is_in_reach and not [*limit_refusals(fight, usage), *USE_REFUSALS(fight, usage)]:
                yield usage


def _fields(fight: Fight, party: Sequence[Id], settings: Settings) -> Iterator[Field]:
    def pick(key: str, label: str, names: dict[str, str], page: str) -> Field:
        value = settings[key] if settings.get(key) in names else next(iter(names))
        return Field(key, label, value, tuple(Option(*pair) for pair in names.items()), page=page)

    if medics := _medics(fight, party):
        yield pick("first aid", "First aid", _AID, "B424")
        yield pick("medic", "By", {name: f"{name}-{skill}" for name, (_, skill) in medics.items()}, "B424")
    has_spells = any(_heals(row_of(spell)) for who in party for spell in fight[who].sheet.spells)
    remedies = [each for who in party for each in usables(fight, who).values()]
    if has_spells or any(each.action.rule == "healing" for each in remedies):
        tip = f"While the skill is {_LEAST_SKILL} or more, and the healer keeps a third of their FP."
        yield Field("spells", "Spells", settings.get("spells", True), tip=tip)
    if any(each.is_item and _heals(each.effect) for each in remedies):
        yield pick("potions", "Potions", _POTIONS, "")
    yield pick("rest", "Rest", _RESTS, "B427")
    if fight.encounter.round:
        usual = is_usually_tiring(fight)
        yield Field("fatigue", "Battle fatigue", settings.get("fatigue", usual), folded=True, page="B426", usual=usual)


async def _first_aid(fight: Fight, party: Sequence[Id], chosen: Settings) -> str:
    medics, treating, start = _medics(fight, party), chosen.get("first aid") == "treat", fight.encounter.clock
    patients = [who for who in _hurt(fight, party) if not refusal_of_aid(fight, who, treating)]
    if not medics or not patients or chosen.get("first aid", "none") == "none":
        return ""
    medic, _ = medics.get(str(chosen.get("medic")), next(iter(medics.values())))
    patients.sort(key=lambda who: not fight[who].status.one(Bleeding))
    await (treat if treating else bandage).run(fight, medic, tuple(patients))
    names, time = listing([fight[who].name for who in patients]), span_text(fight.encounter.clock - start)
    names = names if len(patients) < 3 else f"{len(patients)} wounded"
    return f"{fight[medic].name} {'treats' if treating else 'bandages'} {names} ({time})"


def _castings(fight: Fight, who: Id, patient: Id) -> Iterator[tuple[float, Cast]]:
    """Each that is safe, with its energy for each HP. It leaves the caster a third of their FP."""
    caster, injury = fight[who], fight[patient].status.injury
    for spell in (each for each in caster.sheet.spells if _heals(row_of(each))):
        draft = Draft(fight, who, spell, patient, {})
        least = draft.cast()
        heal = next(each for each in least.figures.rules.features if type(each) is Heal)
        for energy in range(energy_to_heal(fight, who, patient, least.figures) or least.figures.cost, 0, -1):
            draft.adjust("cost", energy)
            cast = draft.cast() if heal.per_level else least
            paid = shares(caster, to_pay(cast.figures), cast.figures.source)
            if "HP" not in paid and 3 * (fp(caster) - paid.get("FP", 0)) >= full_fp(caster):
                is_spent = cast.figures.rules.once_a_day and tries_today(fight, cast)
                is_sure = casting_target(fight, cast).total >= _LEAST_SKILL
                if is_sure and not is_spent and not CASTING_REFUSALS(fight, cast):
                    whole = int(heal.amount) * cast.figures.levels if heal.amount.isdecimal() else injury
                    yield (to_pay(cast.figures) + 0.5) / max(1, min(injury, whole)), cast
                break


def _next_casting(fight: Fight, party: Sequence[Id]) -> Cast | None:
    for patient in _hurt(fight, party):
        if ways := [way for who in _able(fight, party) for way in _castings(fight, who, patient)]:
            return min(ways, key=lambda way: way[0])[1]
    return None


async def _spells(fight: Fight, party: Sequence[Id]) -> str:
    """A skipped roll ends the casting."""
    times, energy = Counter[tuple[Id, str]](), Counter[tuple[Id, str]]()
    while times.total() < _MOST_DOSES and (cast := _next_casting(fight, party)):
        before = fight[cast.who].status
        await begin(fight, cast)
        times[cast.who, cast.figures.spell] += 1
        energy[cast.who, cast.figures.spell] += to_pay(cast.figures)
        if fight[cast.who].status == before:
            break
    for patient in _hurt(fight, party):
        for usage in _uses(fight, _able(fight, party), patient, items=False):
            healer = fight[usage.who]
            if not times_tried(fight, usage.who, "healing", patient) and 2 * fp(healer) > full_fp(healer):
                await USE(fight, usage, carry_out)
                times[usage.who, usage.usable.name] += 1
                energy[usage.who, usage.usable.name] += fp(healer) - fp(fight[usage.who])
    return ", ".join(
        f"{fight[who].name}: {name}{f' ×{count}' * (count > 1)} ({energy[who, name]} energy)"
        for (who, name), count in times.items()
    )


def _strength(usage: Usage) -> int:
    """Enough to tell a lesser potion from a greater."""
    effect = usage.usable.effect
    amount = next(each.amount for each in (effect.features if effect else ()) if type(each) is Heal)
    dice, is_rolled, _ = amount.partition("d")
    return int(dice) * (7 if is_rolled else 2) // 2 if dice.isdecimal() else 999


def _misfit(injury: int, usage: Usage) -> tuple[int, bool]:
    return abs(_strength(usage) - injury), usage.who not in usage.subjects


async def _potions(fight: Fight, party: Sequence[Id], for_all: bool) -> str:
    """The one that best fits the wound, the patient's own before another's."""
    drunk = Counter[tuple[str, str]]()
    while drunk.total() < _MOST_DOSES:
        needy = [who for who in _hurt(fight, party) if for_all or 2 * hp(fight[who]) < max_hp(fight[who].sheet)]
        offers = ([*_uses(fight, _able(fight, party), who, items=True)] for who in needy)
        if not (ways := next(filter(None, offers), None)):
            break
        patient = fight[ways[0].subjects[0]]
        usage = min(ways, key=partial(_misfit, patient.status.injury))
        await USE(fight, usage, carry_out)
        drunk[usage.usable.name, patient.name] += 1
        if fight[patient.id].status.injury == patient.status.injury:
            break
    return ", ".join(f"{name}{f' ×{count}' * (count > 1)} for {who}" for (name, who), count in drunk.items())


async def _rest(fight: Fight, party: Sequence[Id], how_long: str) -> str:
    needed = max((seconds_to_recover(fight, who) for who in party if not has(fight, who, "dead")), default=0)
    seconds = {"fp": min(needed, DAY), "night": 8 * HOUR, "day": DAY}.get(how_long, 0)
    if seconds:
        await spend_time(fight, seconds, fight.encounter.order, doing=("Rest",))
    return f"Rest ({span_text(seconds)})" if seconds else ""


async def _mend(fight: Fight, party: Sequence[Id], chosen: Settings) -> list[str]:
    steps = []
    if fight.encounter.round:
        await close_fight(fight, bool(chosen.get("fatigue")))
        steps.append("End the fight" + ", with battle fatigue" * bool(chosen.get("fatigue")))
    for who in party:
        let_spells_go(fight, who)
    steps.append(await _first_aid(fight, party, chosen))
    if chosen.get("spells"):
        steps.append(await _spells(fight, party))
    if chosen.get("potions", "none") != "none":
        steps.append(await _potions(fight, party, chosen["potions"] == "all"))
    steps.append(await _rest(fight, party, str(chosen["rest"])))
    return [*filter(None, steps)]


def _pools(fight: Fight, who: Id) -> tuple[Pool, ...]:
    fighter = fight[who]
    return Pool("HP", hp(fighter), max_hp(fighter.sheet)), Pool("FP", fp(fighter), full_fp(fighter))


RULES = (PatchUpRules(_fields, _mend, _pools, settled=("healing",)),)
