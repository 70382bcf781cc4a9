"""A burst goes off: the damage to each who is caught, and then its fragments (B413-415)."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.rings import disc
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import FLASH_RADIUS, Blast
from tracker.engine.markings import Marking
from tracker.engine.questions import Roll, Rolled
from tracker.engine.stages import Event
from tracker.gurps.core.conditions import has
from tracker.gurps.core.display import MARKINGS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, at_least, effective_dr
from tracker.gurps.core.injury.knockback import Knockback
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.rolls.prompts import amount_card
from tracker.gurps.core.switches import BLAST_ALL_OVER
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.rules.areas.bursts import Burst, Site, blow_at, can_hurt, caught, markings_of, sheltered, template
from tracker.gurps.rules.areas.diving import take_cover
from tracker.gurps.rules.areas.fragments import throw_fragments
from tracker.gurps.rules.movement.knockback import KNOCKBACK_ORIGIN


class GoingOff(Effect, frozen=True, tag="going off"):
    """On the scene while a burst is resolved, so that the map shows it and knockback leads away from it."""

    burst: Burst
    centre: Hex
    apex: Hex | None = None


class Detonation(Struct, frozen=True):
    burst: Burst
    site: Site


DETONATED: Event[Detonation] = Event("a burst has gone off")


async def detonate(
    fight: Fight, burst: Burst, site: Site, direct: str = "", ask_who: bool = False, shared: Rolled | None = None
) -> None:
    """`direct` is what the one struck has still to take: "roll" for the full dice, "contact" for their maximum.

    `shared` is a roll of the damage that is already made for all.
    """
    shown = GoingOff(burst, site.centre, site.apex) if site.centre is not None else None
    if shown:
        fight.change_scene(lambda scene: scene.adding(shown))
    where = () if site.centre is None else (" toward " if burst.cone else " at ", site.centre)
    words = f"The {burst.name} {'explodes' if burst.explodes else 'spreads'}"
    board = fight.encounter.board if fight.keeps_log else None
    start = site.apex or site.centre
    area = tuple(sorted(template(board, burst, site, [*disc(start, FLASH_RADIUS)]))) if board and start else ()
    fight.log_public(words, *where, ".", page=burst.page, tone="warning", event=Blast(site.centre, area))
    for who in sheltered(fight, burst, site):
        fight.log_public(fight[who], " is sheltered by a wall.", page="B413", tone="good")
    if burst.damage.fragments or (burst.damage.kind and (burst.damage.dice != Dice(0) or burst.damage.kind == "aff")):
        victims = await take_cover(fight, burst, site, ask_who)
        cover = _body_as_cover(fight, burst, site.struck) if direct == "contact" and site.struck is not None else 0
        await _deal(fight, burst, site, victims, direct, cover, shared)
        await throw_fragments(fight, burst, site, victims, cover)
    elif burst.damage.text and not burst.smoke:
        for who in caught(fight, burst, site):
            fight.log_gm(f"{fight[who].name} is caught: {burst.damage}.", burst.page, "plain")
    if shown:
        fight.change_scene(lambda scene: scene.without(shown))
    await DETONATED(fight, Detonation(burst, site))


def _body_as_cover(fight: Fight, burst: Burst, who: Id) -> int:
    torso = fight[who].sheet.body.torso.name
    return effective_dr(fight, Blow(who, Damage(kind=burst.damage.kind), 0, torso)) + max_hp(fight[who].sheet)


async def _deal(
    fight: Fight, burst: Burst, site: Site, victims: dict[Id, float], direct: str, cover: int, shared: Rolled | None
) -> None:
    """Each has a roll on one card, or one roll serves them all. Nobody rolls whom it cannot hurt."""
    dice = burst.damage.dice
    is_in_full = {who: who == site.struck and burst.explodes for who in victims}

    def is_hurt(who: Id, far: float) -> bool:
        return bool(direct) if is_in_full[who] else can_hurt(fight, burst, site, who, far)

    def card(who: Id) -> Roll:
        divisor = 1 if is_in_full[who] else burst.divisor(victims[who])
        title = f"{dice} {burst.damage.kind} to {fight[who].name}" + (f", ÷{divisor:.3g}" if divisor != 1 else "")
        return amount_card(site.attacker, title, dice, burst.page).__replace__(
            shared_by=len(rolled) * (len(rolled) > 1)
        )

    hurt = [who for who, far in victims.items() if burst.damage.kind and is_hurt(who, far)]
    rolled = [who for who in hurt if dice.count and not (is_in_full[who] and direct == "contact")]
    rolls = dict.fromkeys(rolled, shared)
    if shared is None:
        answers = await fight.roll_together(f"Damage from the {burst.name}", [partial(card, who) for who in rolled])
        rolls = {who: answer[1] if answer else None for who, answer in zip(rolled, answers, strict=True)}
    for who in hurt:
        answer = rolls.get(who)
        if (answer is None and who in rolls) or has(fight, who, "dead"):
            continue
        total = at_least(answer.total or 0, burst.damage) if answer else dice.highest
        blow = blow_at(fight, burst, site, who, total, None if is_in_full[who] else victims[who])
        if cover and who != site.struck:
            blow = blow.__replace__(tags=blow.tags | {"through cover"}, cover_dr=cover)
        if blow.basic or burst.damage.kind == "aff":
            await suffer(fight, blow.__replace__(generated=bool(answer and answer.generated)))
        else:
            fight.log_gm(f"{fight[who].name} is unhurt: {'; '.join(blow.remarks) or 'no damage'}.", burst.page)


@MARKINGS.hook(GoingOff)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    if board := fight.encounter.board:
        for each in fight.encounter.scene.all(GoingOff):
            yield from markings_of(board, each.burst, Site(each.centre, each.apex), public=True)
            if each.apex is None:
                yield Marking("item", (each.centre,), each.burst.name, "bad", public=True)


@KNOCKBACK_ORIGIN.hook(GoingOff)
def _from_the_centre(fight: Fight, knockback: Knockback, usual: Hex | None) -> Hex | None:
    latest = fight.encounter.scene.all(GoingOff)[-1]
    return Site(latest.centre, latest.apex).origin


RULES = (BLAST_ALL_OVER,)
