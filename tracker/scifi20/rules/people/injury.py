"""Losing Stamina and Lifeblood: unconsciousness, dying and death (Injury and Death)."""

from collections.abc import Iterator

from tracker.engine.conditions import CONDITION_BEGAN, Onset, clear, lift
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase, Switch
from tracker.engine.log import Tone
from tracker.engine.log_events import About
from tracker.engine.questions import Refusal
from tracker.engine.triggers import on_lifting
from tracker.scifi20.core.actions import ACTED, ACTING, ACTION_REFUSALS, Act
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.damage import dent_armor, note_armor, working
from tracker.scifi20.core.editing import EDITED
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_ENDED, TIME_PASSED, Interval
from tracker.scifi20.model.blows import Blow, Damage, wounded
from tracker.scifi20.model.conditions import CONDITIONS
from tracker.scifi20.rules.people.scores import armor_rating, is_dying, lifeblood, passes, stamina

DEATH = -10
_STRAINED = "strained"
NO_SAVES = Switch(
    "no-dying-saves",
    "No saves for the dying",
    "The dying neither roll nor bleed: the GM decides.",
    "Dying",
    "Bookkeeping",
)


def rating_against(fight: Fight, who: Id, damage: Damage) -> int:
    """A ship's weapon passes personal armor (Scaling Damage)."""
    return 0 if damage.scale == "ship" else armor_rating(fight, who)


async def suffer(fight: Fight, blow: Blow) -> None:
    """The whole roll comes off Stamina, and what gets past AR off Lifeblood (Damage)."""
    who, name, whole = blow.target, fight[blow.target].name, blow.past()
    if stamina(fight, who) <= 0:
        fight.log_gm(f"{name} has no Stamina left, so all of it is Lifeblood: {working(blow)}.", "Stamina")
        await lose(fight, who, 0, whole, blow=blow)
    elif blow.damage.subdual:
        fight.log_gm(f"Subdual damage to {name}: {working(blow)}.", "Subdual")
        await lose(fight, who, whole, 0, blow=blow)
    else:
        ar = rating_against(fight, who, blow.damage)
        note_armor(fight, blow, ar)
        await lose(fight, who, whole, blow.past(blow.effective(ar)), blow=blow)
    sheet = fight.person(who)
    if blow.damage.critical and fight[who].status.armor_lost < sheet.armor.bonus + sheet.natural_armor:
        dent_armor(fight, who)


async def lose(
    fight: Fight,
    who: Id,
    tiring: int,
    wounding: int,
    page: str = "Damage",
    seen: str = "",
    blow: Blow | None = None,
    cause: str = "",
) -> None:
    """Take points from the two pools. Stamina stops at 0."""
    was_dying = is_dying(fight, who)
    if not tiring and not wounding:
        fight.log_public(fight[who], " is unharmed.", page=page)
        return
    spent = min(tiring, stamina(fight, who))
    fight.update_status(
        who,
        lambda status: status.__replace__(
            stamina_lost=status.stamina_lost + spent, lifeblood_lost=status.lifeblood_lost + wounding
        ),
    )
    losses = [f"{tiring} Stamina"] * bool(tiring) + [f"{wounding} Lifeblood"] * bool(wounding)
    seen = seen or f" is {'wounded' if wounding else 'battered'}."
    tone: Tone = "bad" if wounding else "warning"
    fight.log_amount(
        who, f" loses {' and '.join(losses)}.", seen, page, tone, wounded(who, wounding, blow, cause, spent)
    )
    if wounding:
        await lift(fight, who, "stable")
    await settle(fight, who)
    if is_dying(fight, who) and not was_dying:
        fight.log_public(fight[who], " is dying.", page="Dying", tone="bad", event=About(brief="dying"))


@EDITED.hook()
async def settle(fight: Fight, who: Id) -> None:
    """Bring the conditions into line with the pools."""
    if not fight.is_person(who) or fight[who].status.has("dead"):
        return
    if lifeblood(fight, who) <= DEATH or fight.person(who).constitution == 0:
        await afflict(fight, who, "dead")
    elif stamina(fight, who) <= 0:
        await afflict(fight, who, "unconscious")


async def regain(fight: Fight, who: Id, rested: int, mended: int, page: str = "Healing") -> None:
    """Put points back. Someone who was out for want of them comes round."""
    status = fight[who].status
    rested, mended = min(rested, status.stamina_lost), min(mended, status.lifeblood_lost)
    if not rested and not mended:
        return
    was_down = stamina(fight, who) <= 0 or lifeblood(fight, who) <= 0
    fight.update_status(
        who,
        lambda status: status.__replace__(
            stamina_lost=status.stamina_lost - rested, lifeblood_lost=status.lifeblood_lost - mended
        ),
    )
    gains = [f"{rested} Stamina"] * bool(rested) + [f"{mended} Lifeblood"] * bool(mended)
    fight.log_amount(who, f" regains {' and '.join(gains)}.", " looks better.", page, "good")
    if lifeblood(fight, who) > 0:
        clear(fight, who, "stable")
        if was_down and stamina(fight, who) > 0:
            await lift(fight, who, "unconscious")


async def adjust(fight: Fight, who: Id, pool: str, change: int) -> None:
    on_stamina = pool == "stamina" and (change > 0 or stamina(fight, who) > 0)
    amounts = (abs(change), 0) if on_stamina else (0, abs(change))
    await (regain if change > 0 else lose)(fight, who, *amounts)


@CONDITION_BEGAN.hook()
async def _fall(fight: Fight, onset: Onset) -> None:
    who, kind = onset.who, CONDITIONS[onset.name]
    if kind.out and kind.helpless and fight.is_person(who):
        fight.update_status(who, lambda status: status.__replace__(posture="prone"))
        for name in ("unconscious", "stable") if kind.name == "dead" else ():
            clear(fight, who, name)


@on_lifting("dead")
async def _revive(fight: Fight, who: Id) -> None:
    if fight.is_person(who) and stamina(fight, who) <= 0:
        await afflict(fight, who, "unconscious")


def _is_bleeding(fight: Fight, who: Id) -> bool:
    return is_dying(fight, who) and not fight[who].status.has("stable")


async def _roll_for_dying(fight: Fight, who: Id) -> None:
    """Will to stay awake, then Fortitude to stop the loss; the unconscious lose a point unasked (Dying)."""
    name = fight[who].name
    if not fight[who].status.has("unconscious"):
        if not await passes(fight, who, "Will", 15, "Dying", f"{name} is dying: Will to stay conscious"):
            await afflict(fight, who, "unconscious", page="Dying")
        elif await passes(fight, who, "Fortitude", 15, "Dying", f"{name} is dying: Fortitude not to lose Lifeblood"):
            return
    await lose(fight, who, 0, 1, "Dying", " is weaker.", cause="Bleeding while dying")


@ROUND_ENDED.hook(unless=NO_SAVES.id)
async def _round_ends(fight: Fight, _: None) -> None:
    for who in [each.id for each in fight.encounter.present()]:
        if _is_bleeding(fight, who):
            await _roll_for_dying(fight, who)


@TIME_PASSED.hook(phase=Phase.EARLY, unless=NO_SAVES.id)
async def _dying_while_resting(fight: Fight, interval: Interval) -> None:
    for _ in range(min(interval.seconds // 6, 100) if interval.is_jump else 0):
        await _round_ends(fight, None)


@ACTION_REFUSALS.hook()
def _dying_cannot_move(fight: Fight, act: Act) -> Iterator[Refusal]:
    if act.cost == "move" and is_dying(fight, act.who):
        yield Refusal(f"{fight[act.who].name} is dying, and can take no move action.", "Dying")


@ACTING.hook(unless=NO_SAVES.id)
async def _mark_strained(fight: Fight, act: Act) -> None:
    if act.cost != "free" and _is_bleeding(fight, act.who):
        fight.set_turn_flag(act.who, _STRAINED)


@ACTED.hook(_STRAINED)
async def _after_strain(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        if _STRAINED in fight.turn(who).marks:
            fight.erase_mark(who, _STRAINED)
            if _is_bleeding(fight, who) and not fight.is_out(who):
                await _roll_for_dying(fight, who)


RULES = (NO_SAVES,)
