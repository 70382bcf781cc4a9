"""The GM's commands for ailments: starting, diagnosing, treating, ending and defining them."""

from typing import Annotated, Any, Literal, get_args

import msgspec

from tracker.engine.cards import CANCEL, fill_in, gm_card
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import folded, listing
from tracker.engine.parameters import Arguments, Many, Who, decimal, one_of, plain
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.roster import checked_name, names_of
from tracker.engine.views import Offer
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.rules.checks.hazard_rolls import MENU, skill_target
from tracker.gurps.rules.hazards.ailments.clauses import check_form, results_of
from tracker.gurps.rules.hazards.ailments.course import expose
from tracker.gurps.rules.hazards.ailments.form import Ailment, Delivery, summary
from tracker.gurps.rules.hazards.ailments.form_fields import written_fields
from tracker.gurps.rules.hazards.ailments.measures import MEASURES
from tracker.gurps.rules.hazards.ailments.state import Course, Defined, catalog, course_of, keep, running_courses
from tracker.gurps.rules.hazards.ailments.symptoms import end_course
from tracker.gurps.rules.hazards.ailments.weather import WARMTH, set_wind, wind_of, wrap_up, wrapping_of
from tracker.gurps.rules.recovery.care import medical_target

Method = Literal["first aid", "medicine", "antibiotics", "antidote"]

_SORTS = ("poison", "drug", "disease", "exposure", "privation")


def _known(fight: Fight, before: Arguments | None = None) -> list[Option]:
    shown = [each for each in catalog(fight).values() if each.sort != "sequel"]
    return [Option(each.name, each.name, each.sort) for each in shown]


def _present(fight: Fight, before: Arguments) -> list[Option]:
    who = before.get("patient", before.get("who", fight.encounter.order))
    courses = [each for one in (who if isinstance(who, tuple) else (who,)) for each in running_courses(fight, one)]
    names = [name for each in courses for name in (each.cause, each.ailment.name)]
    return [Option(name, name) for name in dict.fromkeys(names)]


def anyone_ails(fight: Fight) -> bool:
    return bool(_present(fight, {}))


def _amount(text: str) -> float:
    """A number, or one divided by another."""
    top, slash, bottom = text.partition("/")
    if slash and decimal(bottom) < 0.001:
        raise BadInput(f"“{text}” must be divided by a number above zero.")
    return decimal(top) / (decimal(bottom) if slash else 1)


AilmentName = Annotated[str, one_of(_known)]
RunningName = Annotated[str, one_of(_present)]
Amount = Annotated[float, plain(_amount, "2")]


def ailment_named(fight: Fight, name: str) -> Ailment:
    return needed(catalog(fight).get(folded(name)), f"No hazard is called “{name}”.")


def _checked_amount(ailment: Ailment, amount: float | None) -> float | None:
    measure = MEASURES.get(ailment.measure)
    if amount is not None and not (measure and measure.label):
        raise BadInput(f"{ailment.name} takes no amount. To change its roll, give a modifier, as in “at -2”.")
    if amount is not None and measure and amount < 0 and not measure.signed:
        raise BadInput(f"{measure.label} cannot be below zero.")
    return amount


@command("Poison, disease or exposure", "hazard for {who}", menu=MENU)
async def pick_ailment(fight: Fight, who: Many) -> None:
    """Pick a poison, drug, disease, cold, heat, bad air, radiation, hunger or the like. It runs on the clock."""
    await suffer_from.run(fight, who, *await _ask_which(fight, who))


@command("Start a hazard by name", "{who} suffers|suffer [from] {ailment} [amount {amount}] [at {modifier}]")
async def suffer_from(
    fight: Fight, who: Many, ailment: AilmentName, amount: Amount | None = None, modifier: int = 0
) -> None:
    """The amount is what that hazard counts, such as doses or degrees. The modifier is to each roll to resist."""
    found = ailment_named(fight, ailment)
    async for each in fight.one_by_one(who):
        await expose(fight, each, found, _checked_amount(found, amount), modifier)


async def _ask_which(fight: Fight, who: tuple[Id, ...]) -> tuple[str, float | None, int]:
    settings: Settings = {"hazard": _known(fight)[0].key, "modifier": 0}

    def amount_field() -> Field | None:
        key = ailment_named(fight, str(settings["hazard"])).measure
        measure = MEASURES.get(key)
        return Field(key, measure.label, settings.get(key, f"{measure.usual:g}")) if measure and measure.label else None

    def weather_fields() -> tuple[Field, ...]:
        measure = ailment_named(fight, str(settings["hazard"])).measure
        worn, wind = wrapping_of(fight, who[0]), wind_of(fight)
        garbs = tuple(Option(garb, garb.capitalize(), f"{bonus:+}") for garb, bonus in WARMTH.items())
        fields = (
            Field("clothing", "Clothing", settings.get("clothing", worn.garb), garbs),
            Field("wet", "Wet", settings.get("wet", worn.wet)),
            Field("wind", "Wind mph", settings.get("wind", wind.mph), low=0, high=999),
            Field("chill", "Wind chill °F", settings.get("chill", wind.chill), low=0, high=999),
        )
        return fields if measure == "cold" else fields[:1] if measure == "icy water" else ()

    async def set_weather() -> None:
        """Only what the GM has touched, so that each of a group keeps their own clothes."""
        values: dict[str, Any] = {each.key: each.value for each in weather_fields()}
        if values.keys() & settings.keys() & {"clothing", "wet"}:
            await wrap_up.run(fight, who, values["clothing"], values.get("wet", False))
        if values.keys() & settings.keys() & {"wind", "chill"}:
            await set_wind.run(fight, values["wind"], values["chill"])

    def card() -> Choice:
        chosen = ailment_named(fight, str(settings["hazard"]))
        fields = (
            Field("hazard", "Hazard", chosen.name, tuple(_known(fight))),
            amount_field(),
            *weather_fields(),
            Field("modifier", "Modifier", settings["modifier"], low=-30, high=30, tip="To each roll to resist."),
        )
        title, options = f"What befalls {names_of(fight, who)}?", (Option("start", "Start it"), CANCEL)
        given = filter(None, fields)
        return gm_card("hazard", title, chosen.page, given, *options, notes=summary(chosen), tentative=True)

    def read() -> tuple[str, float | None, int]:
        name, field = str(settings["hazard"]), amount_field()
        amount = _checked_amount(ailment_named(fight, name), _amount(str(field.value)) if field else None)
        return name, amount, int(settings["modifier"])

    hazard = await fill_in(fight, card, settings, read)
    await set_weather()
    return hazard


def _courses(fight: Fight, who: Id, name: str) -> list[Course]:
    return [each for each in running_courses(fight, who) if name in (each.cause, each.ailment.name)]


@command("End a poison, disease or exposure", "{who} is|are rid of {ailment}", menu=MENU, offered=anyone_ails)
async def be_rid_of(fight: Fight, who: Many, ailment: RunningName) -> None:
    """They reach shelter, clean air, food or a cure. What followed from it ends too."""
    for each in who:
        if courses := _courses(fight, each, ailment):
            fight.log_gm(f"{ailment} is over for {fight[each].name}.", courses[0].ailment.page, "good")
        for course in courses:
            await end_course(fight, each, course.number)


@command(
    "Treat a poison or disease",
    "{who} doctors {patient} for {ailment} [with {method}] [bonus {bonus}]",
    menu=MENU,
    offered=anyone_ails,
)
async def treat_ailment(
    fight: Fight, who: Who, patient: Who, ailment: RunningName, method: Method = "medicine", bonus: int = 0
) -> None:
    """First aid gives +2, medicine up to TL/2, antibiotics +3. An antidote gives its bonus, or with none ends it."""
    courses = needed(_courses(fight, patient, ailment), f"{fight[patient].name} does not suffer from {ailment}.")
    form = courses[0].ailment
    is_acid = form.name == "Swallowed acid"

    def target() -> Tally:
        ways = [medical_target(fight, who, "treatment", "Physician")]
        if method == "first aid":
            sucking = Modifier("Drawing out the poison", -2 * (form.delivery != "digestive"), "B439")
            ways = [medical_target(fight, who, "treatment", skill, sucking) for skill in ("First Aid", "Physician")]
        if is_acid:
            ways.append(skill_target(fight, who, "treatment", "Poisons", "IQ", -6))
        return max(ways, key=lambda way: way.total)

    if method in ("first aid", "medicine"):
        title = f"{fight[who].name} treats {fight[patient].name}: {ailment}"
        roll = await success_roll(fight, who, "treatment", target, title, "B439")
        if roll is None or not roll.succeeded:
            return
    if is_acid or (method == "antidote" and not bonus):
        await be_rid_of.run(fight, (patient,), ailment)
        return
    most = max(1, -(-fight[who].sheet.tl // 2))
    gain = {"first aid": 2, "medicine": min(bonus or most, most), "antibiotics": 3, "antidote": bonus}[method]
    for course in courses:
        if now := course_of(fight, patient, course.number):
            keep(fight, patient, now.__replace__(treatment=max(now.treatment, gain)))
    fight.log_gm(
        f"{fight[patient].name} resists {ailment} at {gain:+}.", "B443" if method == "antibiotics" else "B439", "good"
    )


@command("Diagnose", "{who} diagnoses {patient}", menu=MENU, offered=anyone_ails)
async def diagnose(fight: Fight, who: Who, patient: Who) -> None:
    """Once a poison or disease shows, Diagnosis names it for the players; so may Poisons, or Epidemiology."""
    courses = [each for each in fight[patient].status.all(Course) if each.ailment.sort in ("poison", "disease")]
    showing = [each for each in courses if not each.over and (each.injury or each.fatigue or each.conditions)]
    if not showing:
        raise BadInput(f"{fight[patient].name} shows no symptoms of a poison or disease.")
    is_poison = showing[0].ailment.sort == "poison"
    others = (
        ("Poisons",) if is_poison else ("Expert Skill (Epidemiology)", *["Veterinary"] * (fight[patient].sheet.iq < 6))
    )
    page = "B439" if is_poison else "B443"

    def target() -> Tally:
        skills = ("Diagnosis", *filter(fight[who].sheet.skill, others))
        return max((skill_target(fight, who, "diagnosis", each, "IQ", -6) for each in skills), key=lambda t: t.total)

    roll = await success_roll(
        fight, who, "diagnosis", target, f"{fight[who].name} examines {fight[patient].name}", page
    )
    if roll and roll.succeeded:
        names = dict.fromkeys(each.ailment.name for each in showing if each.ailment.sort == showing[0].ailment.sort)
        fight.log_public(
            fight[who], " finds that ", fight[patient], f" suffers from {listing(names)}.", page=page, tone="good"
        )
    elif roll:
        fight.log_public(fight[who], " cannot tell what ails ", fight[patient], ".", page=page)


def checked_ailment(fight: Fight, ailment: Ailment) -> Ailment:
    ailment = ailment.__replace__(name=checked_name(ailment.name), cycles=ailment.cycles.strip())
    check_form(fight, ailment)
    if ailment.measure and ailment.measure not in MEASURES:
        raise BadInput(f"“{ailment.measure[:40]}” is not a measure. There is {', '.join(MEASURES)}.")
    for clause in results_of(fight, ailment):
        if clause.verb == "then" and folded(clause.name) != folded(ailment.name):
            ailment_named(fight, clause.name)
    return ailment


@command("Add a whole hazard", "hazard: {ailment}")
async def define_ailment(fight: Fight, ailment: Ailment) -> None:
    """Add a hazard to this fight from its whole form, in JSON. It takes the place of one with its name."""
    ailment = checked_ailment(fight, ailment)
    before = Defined(catalog(fight).get(folded(ailment.name), ailment))
    fight.change_scene(lambda scene: scene.without(before).adding(Defined(ailment)))
    fight.log_gm(f"{ailment.name} is defined. {summary(ailment)[0]}", tone="plain")


@command("Define a hazard", "define hazard", menu="Fight/Hazards")
async def design_ailment(fight: Fight) -> None:
    """Make your own poison, disease or exposure, from nothing or from one that is there."""
    settings: Settings = {"like": ""}

    def form() -> Ailment:
        like = str(settings["like"])
        base = ailment_named(fight, like) if like else Ailment("", resistance="HT", failure="1d hp", measure="doses")
        typed: dict[str, Any] = {key: " ".join(str(value).split()) for key, value in settings.items() if key != "like"}
        return msgspec.structs.replace(base, **typed)

    def card() -> Choice:
        now = form()
        deliveries = tuple(Option(word, word.capitalize() or "Any") for word in get_args(Delivery))
        fields = (
            Field("like", "Start from", settings["like"], (Option("", "Nothing"), *_known(fight))),
            Field("name", "Name", now.name),
            Field("sort", "Sort", now.sort, tuple(Option(word, word.capitalize()) for word in _SORTS), folded=True),
            Field("delivery", "Delivery", now.delivery, deliveries, folded=True),
            *written_fields(fight, now),
        )
        notes = ("Keep it for later fights with Combatant ▸ Hazards ▸ My hazards.",)
        options = Option("ok", "Define it"), CANCEL
        return gm_card("details", "Define a hazard", "B437", fields, *options, notes=notes, tentative=True)

    def read() -> Ailment:
        needed(form().name, "Fill in “Name”.")
        return checked_ailment(fight, form())

    await define_ailment.run(fight, await fill_in(fight, card, settings, read))


@OFFERS.hook(Course)
def _offers(fight: Fight, who: Id) -> list[Offer]:
    causes = dict.fromkeys(each.cause for each in running_courses(fight, who))
    return [Offer(f"End {cause}", be_rid_of((who,), cause)) for cause in causes]
