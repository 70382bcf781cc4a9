"""Paying for spells from FP, HP or a named pool such as an Energy Reserve."""

from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Arguments, Signed, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge
from tracker.gurps.core.clock import TIME_PASSED, Span
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.display import BADGES
from tracker.gurps.core.fight import CASTER, POOL, Fight
from tracker.gurps.core.injury.fatigue import lose_fp, regain_fp
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.core.vitals import fp
from tracker.gurps.model.durations import HOUR, MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.magic.mana import mana_for, mana_here, mana_penalty
from tracker.gurps.rules.magic.spell_figures import PAGE
from tracker.gurps.rules.recovery.rest import FP_REST, is_at_rest

_STONE_HOURS = {"none": 0, "low": 7 * 24, "normal": 24, "high": 12, "very high": 6}


class Drawn(Effect, frozen=True, tag="drawn from pool"):
    pool: str
    amount: int
    since: int = 0
    """The second from which a reserve's next point is counted."""


class Returning(Effect, frozen=True, tag="energy returning"):
    """FP that very high mana gives back."""

    amount: int


def pool_left(fighter: Fighter, pool: str) -> int:
    drawn = sum(each.amount for each in fighter.status.all(Drawn) if each.pool == pool)
    return max(0, fighter.sheet.pools.get(pool, 0) - drawn)


def _is_reserve(pool: str) -> bool:
    """It is the caster's own, and refills by itself. Any other pool is a Powerstone or the like."""
    return "reserve" in pool.lower()


def sources(fighter: Fighter) -> list[str]:
    """The likeliest first: a reserve with energy in it, then FP, and then what is slow to refill."""
    pools = sorted(fighter.sheet.pools, key=lambda pool: -pool_left(fighter, pool))
    reserves = [pool for pool in pools if _is_reserve(pool) and pool_left(fighter, pool)]
    return list(dict.fromkeys([*reserves, *(["FP"] if max_fp(fighter.sheet) else []), *pools, "HP"]))


def _at_hand(fighter: Fighter, first: str) -> dict[str, int]:
    """What each source holds, in the order in which they are drawn on. One Powerstone serves at a time (B240)."""
    names = [name for name in dict.fromkeys([first, *sources(fighter)]) if name in ("FP", *fighter.sheet.pools)]
    others = [name for name in names if name != "FP" and not _is_reserve(name)][1:]
    return {
        name: max(0, fp(fighter)) if name == "FP" else pool_left(fighter, name) for name in names if name not in others
    }


def can_pay(fighter: Fighter, amount: int) -> bool:
    """Without losing HP."""
    return amount <= sum(_at_hand(fighter, "").values())


def shares(fighter: Fighter, amount: int, source: str) -> dict[str, int]:
    """What the source cannot cover comes from the others, and at last from FP below 0."""
    paid, at_hand = {}, {} if source == "HP" else _at_hand(fighter, source)
    if at_hand.get("FP") and sum(at_hand.values()) > amount:
        at_hand["FP"] -= 1  # At 0 FP the caster must roll to stay up, so the last point goes last.
    for name, left in at_hand.items():
        paid[name] = min(left, amount)
        amount -= paid[name]
    last = "FP" if source != "HP" and max_fp(fighter.sheet) else "HP"
    paid[last] = paid.get(last, 0) + amount
    return {name: share for name, share in paid.items() if share}


def _change_pool(fight: Fight, who: Id, pool: str, change: int, why: str = "") -> None:
    size, before = fight[who].sheet.pools[pool], pool_left(fight[who], pool)
    after, since = min(size, max(0, before + change)), fight.encounter.clock
    for drawn in fight[who].status.all(Drawn):
        if drawn.pool == pool:
            fight.end_effect(who, drawn)
            since = drawn.since
    if after < size:
        fight.add_effect(who, Drawn(pool, size - after, since))
    fight.log_gm(f"{fight[who].name}: {pool} {before} to {after}{why and ', ' + why}.", PAGE if why else "")


async def pay(fight: Fight, who: Id, amount: int, source: str, spell: str) -> None:
    for name, share in shares(fight[who], amount, source).items():
        if name == "HP":
            await injure(fight, who, share, spell, gradual=True)
        elif name != "FP":
            _change_pool(fight, who, name, -share, spell)
        else:
            await lose_fp(fight, who, share, spell, PAGE)
            if mana_for(fight, who) == "very high":
                until = fight.until_next_turn(who) if fight.encounter.round else fight.for_seconds(1)
                fight.add_effect(who, Returning(share, until=until))


@on_lapse(Returning)
async def _returns(fight: Fight, who: Id, returning: Returning) -> None:
    await regain_fp(fight, who, returning.amount, PAGE)


@FP_REST.hook(CASTER)
def _recover_energy(fight: Fight, who: Id, usual: int) -> int:
    """5 minutes at skill 15, and 2 at skill 20 (M89). It needs mana, and a caster who is awake."""
    known = (spell.level for spell in fight[who].sheet.spells if (row := row_of(spell)) and row.shortens_rest)
    skill = max(known, default=0) + mana_penalty(fight, who)
    if skill < 15 or mana_for(fight, who) == "none" or is_out(fight, who):
        return usual
    return min(usual, (2 if skill >= 20 else 5) * MINUTE)


def _seconds_a_point(fight: Fight, who: Id, pool: str) -> int:
    """A reserve refills at rest or not, and a Powerstone by the mana (M69). 0 is never by itself."""
    if _is_reserve(pool):
        return _recover_energy(fight, who, 10 * MINUTE) if is_at_rest(fight, who) else 10 * MINUTE
    return _STONE_HOURS[mana_here(fight)] * HOUR if "powerstone" in pool.lower() else 0


@TIME_PASSED.hook(Drawn)
async def _pools_refill(fight: Fight, span: Span) -> None:
    for who in fight.encounter.order if span.jump else ():
        for drawn in fight[who].status.all(Drawn):
            each = _seconds_a_point(fight, who, drawn.pool)
            gained = each and (span.end - drawn.since) // each
            if gained > 0 and drawn.pool in fight[who].sheet.pools:
                fight.replace_effect(who, drawn, drawn.__replace__(since=drawn.since + gained * each))
                _change_pool(fight, who, drawn.pool, gained)


def cost_of(outcome: Outcome, cost: int) -> int:
    """Nothing on a critical success, 1 on a plain failure, and otherwise all of it."""
    if outcome.succeeded:
        return 0 if outcome.critical else cost
    return cost if outcome.critical else min(1, cost)


def _pools(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(pool, pool) for pool in fight[before["who"]].sheet.pools] if "who" in before else []


@command(
    "Change a pool",
    "{who} {change} from|in|to pool {pool}",
    menu="Combatant/Health",
    offered=lambda fight: any(fighter.sheet.pools for fighter in fight.encounter.listed()),
)
async def change_pool(fight: Fight, who: Who, pool: Annotated[str, one_of(_pools)], change: Signed) -> None:
    """Spend from a named pool, or recharge it."""
    _change_pool(fight, who, pool, change)


@BADGES.hook(POOL)
def _badges(fight: Fight, who: Id) -> list[Badge]:
    fighter = fight[who]
    return [Badge(f"{pool} {pool_left(fighter, pool)}/{size}", id="pool") for pool, size in fighter.sheet.pools.items()]
