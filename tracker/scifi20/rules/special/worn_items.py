"""Striking at what a foe carries or wears, but does not hold (Sundering a Carried or Worn Object)."""

from collections.abc import Iterator

from tracker.engine.chances import percent
from tracker.engine.hooks import Phase
from tracker.engine.log_events import Hit, Missed
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import folded
from tracker.engine.questions import Field, Option, Question, Roll
from tracker.engine.views import Figure, Odds
from tracker.scifi20.core.checks import attempt, d20_roll
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_reach
from tracker.scifi20.core.views import ODDS
from tracker.scifi20.model.sizes import SIZE_MODIFIER, SIZES, Size
from tracker.scifi20.rules.attacks.attack import connects
from tracker.scifi20.rules.attacks.circumstances import concealment_of
from tracker.scifi20.rules.attacks.gear_damage import Worn, batter, items_held, worn_named
from tracker.scifi20.rules.attacks.plan import ATTACK_FIELDS, Plan, attack_bonus, damage_of
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.scores import SHIELD, dex_denied, dexterity, is_helpless

PAGE = "Sunder"
SOMETHING = "something worn"
_SIZES = tuple(Option(size, size.title()) for size in SIZES[: SIZES.index("huge") + 1])
_MOST = 9999


def breakables(fight: Fight, plan: Plan) -> list[Option]:
    """What is held, then what is carried, then what the sheet does not list."""
    target, status = plan.target, fight[plan.target].status
    names = [
        *items_held(fight, target),
        *(weapon.name for weapon in arms.weapons(fight, target) if not weapon.has("natural")),
        *[SHIELD] * bool(fight.person(target).shield and SHIELD not in status.lost),
        *(each.name for each in status.all(Worn)),
        SOMETHING,
    ]
    return [Option(name, name) for name in dict.fromkeys(names)]


def _item(fight: Fight, plan: Plan) -> str:
    return plan.pick("item", breakables(fight, plan))


def is_at_worn_item(fight: Fight, plan: Plan) -> bool:
    return plan.technique.key == "sunder" and _item(fight, plan) not in items_held(fight, plan.target)


def _size(fight: Fight, plan: Plan) -> Size:
    """Unless the card says, a weapon has the size that it has for a called shot."""
    item = _item(fight, plan)
    usual: Size = "medium" if item == SHIELD else "small"
    if weapon := arms.weapon_named(fight, plan.target, item):
        usual = weapon.size
    elif known := worn_named(fight, plan.target, item):
        usual = known.size
    return next((size for size in SIZES if size == plan.settings.get("size")), usual)


def _described(fight: Fight, plan: Plan) -> Worn:
    name = " ".join(str(plan.settings.get("name", "")).split()) or "gear"
    ar, si = max(0, plan.number("ar", 2)), max(1, plan.number("si", 2))
    return Worn(name, _size(fight, plan), min(ar, _MOST), min(si, _MOST))


def _ac(fight: Fight, plan: Plan) -> Tally:
    """The wearer's Dexterity bonus is lost whenever it is lost to their own AC."""
    size = _size(fight, plan)
    dex = -5 if is_helpless(fight, plan.target) else dexterity(fight, plan.target)
    parts = [Modifier(f"{size} item", SIZE_MODIFIER[size], PAGE), Modifier("wearer’s Dex", dex, PAGE)]
    if reason := dex_denied(fight, plan.aim):
        parts.append(Modifier(reason, -max(0, dex), "AC"))
    return Tally.of(Modifier("AC", 10, PAGE), parts)


def worn_refusal(fight: Fight, plan: Plan) -> str:
    if not is_at_worn_item(fight, plan) or _item(fight, plan) != SOMETHING:
        return ""
    name, armor = folded(_described(fight, plan).name), folded(fight.person(plan.target).armor.name)
    return "Armor that someone wears cannot be sundered." if name in ("armor", "armour", armor) else ""


def _put_on(fight: Fight, plan: Plan) -> str:
    """Keep what the card described for the next attempt, under a name that nothing else of the wearer's has."""
    worn, status = _described(fight, plan), fight[plan.target].status
    taken = {*(option.key for option in breakables(fight, plan)), *status.lost, *status.wear, SHIELD}
    taken |= {weapon.name for weapon in arms.weapons(fight, plan.target)}
    names = (worn.name, *(f"{worn.name} {number}" for number in range(2, len(taken) + 2)))
    name = next(each for each in names if each not in taken)
    fight.add_effect(plan.target, worn.__replace__(name=name))
    return name


async def strike_worn_item(fight: Fight, plan: Plan) -> None:
    """A plain attack roll takes the place of the opposed one."""
    who, target, item = plan.who, plan.target, _item(fight, plan)
    if item == SOMETHING:
        item = _put_on(fight, plan)
    plan = plan._replace(settings={**plan.settings, "item": item})
    owned = f"{fight[target].name}’s {item}"

    def roll() -> Roll:
        title = f"{fight[who].name} strikes at {owned}"
        return d20_roll(who, "attack", title, PAGE, attack_bonus(fight, plan), _ac(fight, plan), natural=True)

    outcome = await attempt(fight, roll)
    if outcome is None:
        return
    hit = await connects(fight, plan, outcome)
    words = fight[who], " hits " if hit else " misses ", fight[target], f"’s {item}."
    fight.log_public(*words, page=PAGE, event=(Hit if hit else Missed)(who, target, is_whole=True))
    if hit:
        await batter(fight, who, damage_of(fight, plan), target, item)


@ATTACK_FIELDS.hook("sunder")
def _fields(fight: Fight, plan: Plan) -> Iterator[Field]:
    if not is_at_worn_item(fight, plan):
        return
    yield Field("size", "Size", _size(fight, plan), _SIZES, page=PAGE)
    if _item(fight, plan) == SOMETHING:
        worn = _described(fight, plan)
        yield Field("name", "Name", worn.name)
        yield Field("ar", "AR", worn.ar, low=0, high=_MOST)
        yield Field("si", "SI", worn.si, low=1, high=_MOST)


@ODDS.hook(phase=Phase.LATE)
def _odds(fight: Fight, question: Question, odds: Odds) -> Odds:
    plan = question.subject
    if not isinstance(plan, Plan) or not is_at_worn_item(fight, plan):
        return odds
    ac = _ac(fight, plan).total
    hit = chance_to_reach(attack_bonus(fight, plan).total, ac, natural=True) * (1 - concealment_of(fight, plan) / 100)
    return odds.__replace__(figures=(Figure("Hit", percent(hit), f"Against AC {ac}, after any concealment."),))
