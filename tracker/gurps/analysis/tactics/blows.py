"""Ideas for an attack that is ready: to make it now, to make it count for more, or to get near enough."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.commands import Command
from tracker.gurps.analysis.tactics.assault import Assault
from tracker.gurps.analysis.tactics.bursts import hit_share, others_caught
from tracker.gurps.analysis.tactics.doorways import door_toward
from tracker.gurps.analysis.tactics.footwork import Stand
from tracker.gurps.analysis.tactics.ideas import DISCOUNT, Idea, Lead, for_one_more_turn
from tracker.gurps.analysis.tactics.moves import go_and
from tracker.gurps.analysis.tactics.plain import close_in
from tracker.gurps.analysis.tactics.tricks import Opening, Trick, best_trick
from tracker.gurps.analysis.worth.chances import victories
from tracker.gurps.analysis.worth.matchups import matchup
from tracker.gurps.core import vitals
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.model.techniques import improvement
from tracker.gurps.rules.maneuvers.aim import Aim, aim
from tracker.gurps.rules.maneuvers.feint import Feint, feint, resisting_skill
from tracker.gurps.rules.maneuvers.wait import wait

_HOPE = 1.25
"""A guess is raised by this, so that what a flank or a maneuver might make best is looked into."""
_ON_THE_WAY, _WHILE_BESET, _IF_IT_COMES = 0.5, 0.4, 0.7
"""What a later blow counts for: for getting to the foe, for leaving a foe at hand, and for waiting."""
_CAUTION = 2
"""The risk is counted at the torso, but a foe may pick any location on one who cannot defend."""
_GIVING_UP_RANGE, _SLIGHT = 0.4, 0.15
_ON_THE_MOVE, _CAP_ON_THE_MOVE, _NO_PARRY = -4, 9, -3
_HOPELESS, _CLOSE_RANGE = 6, 3
"""A roll that is made one time in ten, and the yards to which a shooter who needs it would close."""
_FEINT_UNDER, _A_GOOD_FEINT = 0.4, 4
_REASONS = {
    "vitals": "a deep wound", "neck": "a deep wound", "skull": "for a knockout", "eye": "past the armor",
    "face": "for a knockdown", "groin": "for a knockdown", "leg": "to fell the foe", "foot": "to fell the foe",
    "arm": "to disarm", "hand": "to disarm",
}  # fmt: skip


def blow_ideas(assault: Assault) -> Iterator[Idea | Lead]:
    mode, outlook, gain = assault.way.mode, assault.outlook, assault.guess()
    farthest = mode.use.emanation or ((mode.ranged.maximum or assault.yards) if mode.ranged else max(1, *mode.reach))
    if assault.yards <= farthest + outlook.scale + assault.foe.is_lying:
        hope = _HOPE * gain
        if mode.ranged and not assault.is_simple:  # The real roll is seldom better than the guess, but for an aim.
            held, aimed = assault.me.fighter.status.one(Aim), assault.guess(mode.ranged.accuracy + 1)
            hope = _HOPE * aimed if held and held.target == assault.foe.id else max(gain, aimed / 2)
        elif mode.ranged:
            hope = _HOPE * max(gain, assault.guess(mode.ranged.accuracy + 1) / 2)
        yield Lead(max(hope, assault.least) + 1e-6, partial(_from_a_step, assault, gain))
    elif outlook.is_cunning:
        yield from _from_afar(assault, max(gain, assault.least), farthest)


def _from_a_step(assault: Assault, gain: float) -> Iterator[Idea | Lead]:
    way = assault.way
    stand = Stand(None) if way.mode.use.emanation else assault.feet.stand_for(assault.foe, way, gain)
    if stand is None:
        yield from _from_afar(assault, gain, 1) if assault.outlook.is_cunning else ()
    elif assault.is_ordinary(stand):
        yield from _now(assault, stand, assault.guessed(stand.direction))
    else:
        yield from _by_the_rules(assault, [stand, *assault.feet.other_stands(assault.foe, way, stand)])


def _by_the_rules(assault: Assault, stands: list[Stand]) -> Iterator[Idea | Lead]:
    """From the first of these places that the rules allow, and from which it spares friends."""
    for stand in stands:
        trial, plan = assault.planned(stand)
        if opening := assault.real(trial, plan):
            others = others_caught(assault.outlook, trial, plan, assault.way) if assault.matchup.is_burst else (0, 1)
            if others:
                yield from (
                    _plainly(assault, stand, opening, *others) if assault.is_simple else _now(assault, stand, opening)
                )
                return


def _now(assault: Assault, stand: Stand, opening: Opening) -> Iterator[Idea | Lead]:
    best = best_trick(assault.matchup, opening)
    yield (idea := _idea(assault, best, stand, opening))
    if not assault.me.fighter.status.turn.maneuver:
        outlook, here = assault.outlook, assault.me.place
        risk = (outlook.danger(here, None) - outlook.danger(here)) * (1 - best.share) ** 2
        if assault.way.mode.ranged:
            hope = assault.foe.worth * assault.factor * best_trick(assault.matchup, opening, 1).share - _CAUTION * risk
        else:
            hope = (
                max(2 * idea.score, assault.foe.worth * best_trick(assault.matchup, opening, 4).share) - _CAUTION * risk
            )
        if stand.place is None:
            yield Lead(hope, partial(_all_out, assault, stand, opening))
        else:
            yield Lead(hope, partial(_all_out_ahead, assault, idea.score))
        if assault.way.mode.ranged:
            yield from _aim(assault, opening)
            yield from _for_a_better_shot(assault, opening)
        else:
            yield from _feint(assault, stand, opening, best)


def _plainly(assault: Assault, stand: Stand, opening: Opening, on_others: float, caught: int) -> Iterator[Idea]:
    outlook, each, foe = assault.outlook, assault.matchup, assault.foe
    share, chance, level = each.expected(opening.skill, opening.defense, hit_share(outlook, assault.way, foe, each))
    gain = share * foe.worth + on_others * each.expected(opening.skill, None, 1)[1]
    idea = _idea(assault, Trick(0, chance, each.torso, level * outlook.is_cunning), stand, opening)
    yield idea.__replace__(
        score=max(assault.factor * gain, assault.least), reason=f"catches {caught} foes" if caught > 1 else idea.reason
    )
    if outlook.is_cunning and not (each.is_burst or each.is_curse):
        yield from _aim(assault, opening)


def _idea(assault: Assault, trick: Trick, stand: Stand, opening: Opening, maneuver: str = "", risk: float = 0) -> Idea:
    foe, way, where, settings = assault.foe, assault.way, trick.spot.location, assault.settings
    label, option = f"{way.title} at {foe.name}", maneuver.partition("all-out attack ")[2]
    if trick.spot is not assault.matchup.torso and where.kind != "torso":
        label += f", {where.name}"
    if trick.deceptive:
        settings["deceptive"], label = trick.deceptive, f"{label}, Deceptive {trick.deceptive}"
    if trick.is_rapid:
        settings["rapid strike"], label = True, f"{label}, Rapid Strike"
    if maneuver:
        label += f", All-Out {option.title()}" if option else ", on the move"
    if stand.direction != "front":
        reason = "from behind" if stand.direction == "behind" else "from the flank"
    elif foe.state.is_down or (opening.defense is None and assault.matchup.defense):
        reason = "the foe is off guard"
    else:
        reason = _REASONS.get(where.kind) or ("to get past the guard" if trick.deceptive else _damage(assault))
    order = attack(assault.me.id, foe.id, way.name, where.name, as_before=False, maneuver=maneuver, preset=settings)
    score = max(assault.factor * trick.share * foe.worth, assault.least) - risk
    held = assault.me.fighter.status.one(Aim)
    is_prepared = "spell" in way.weapon.tags or (held and (held.target, held.weapon) == (foe.id, way.weapon.name))
    return Idea(
        score,
        label,
        reason,
        _after(assault, stand, order, maneuver),
        trick.chance,
        is_ability=way.is_ability,
        kind="prepared" if is_prepared else "",
        weapon=f"{way.mode.skill} {way.weapon.name}",
    )


def _damage(assault: Assault) -> str:
    mode, is_read = assault.way.mode, assault.outlook.is_exact or assault.fight.keeps_log
    return str(vitals.damage_with(assault.fight, assault.me.id, mode)) if is_read and mode.damage.kind else "in reach"


def _after(assault: Assault, stand: Stand, order: Command, maneuver: str = "") -> Command:
    return go_and(assault.me.id, stand.place.hex, stand.place.facing, maneuver, order) if stand.place else order


def _all_out_ahead(assault: Assault, gain: float) -> Iterator[Idea]:
    """An All-Out Attack moves only forward (B365)."""
    if stand := assault.feet.stand_for(assault.foe, assault.way, gain, only_forward=True):
        opening = (
            assault.guessed(stand.direction) if assault.is_ordinary(stand) else assault.real(*assault.planned(stand))
        )
        yield from _all_out(assault, stand, opening) if opening else ()


def _all_out(assault: Assault, stand: Stand, opening: Opening, besides: float = 0) -> Iterator[Idea]:
    """The risk from the target goes with the share of it that is removed."""
    outlook, me, foe, each, mode = assault.outlook, assault.me, assault.foe, assault.matchup, assault.way.mode
    found = {"determined": best_trick(each, opening, 1 if mode.ranged else 4)}
    if assault.way.can_repeat:
        found["double"] = best_trick(each, opening, 0, 1)
    if not mode.ranged and mode.damage.strength and each.torso.wounds.injury < 2:
        found["strong"] = best_trick(matchup(me.build, foe.build, assault.way, 0, "strong"), opening)
    option, best = max(found.items(), key=lambda pair: pair[1].share)
    place = stand.place or me.place
    risk = exposure = outlook.danger(place, None) - outlook.danger(place)
    risk -= best.share * min(risk, outlook.danger(place, None, foe) - outlook.danger(place, 0, foe))
    idea = _idea(assault, best, stand, opening, f"all-out attack {option}", _CAUTION * risk)
    reason = "little to fear in return" if exposure < _SLIGHT * me.worth else "worth the risk"
    yield idea.__replace__(score=idea.score + besides, reason=reason)


def _feint(assault: Assault, stand: Stand, opening: Opening, now: Trick) -> Iterator[Lead]:
    each, me, foe, defense = assault.matchup, assault.me, assault.foe, opening.defense
    if defense is None or now.chance > _FEINT_UNDER or me.fighter.status.one(Feint):
        return

    def gain(margin: int, won: float) -> float:
        share = won * best_trick(each, opening._replace(defense=defense - margin)).share + (1 - won) * now.share
        return for_one_more_turn(assault.factor * share * foe.worth, 1)

    def weighed() -> Iterator[Idea]:
        practice = improvement(me.fighter.sheet, "feint", each.skill, assault.way.mode.skill or "DX")
        wins = victories(opening.skill + practice.value, resisting_skill(assault.fight, foe.id).total)
        if won := sum([chance for _, chance in wins]):
            order = _after(assault, stand, feint(me.id, foe.id, assault.way.name))
            worth = gain(round(sum([by * chance for by, chance in wins]) / won), won)
            yield Idea(worth, f"Feint at {foe.name}", "to lower the guard", order, won)

    yield Lead(gain(2 * _A_GOOD_FEINT, 0.8) if each.skill > 14 else gain(_A_GOOD_FEINT, 0.6), weighed)


def _aim(assault: Assault, opening: Opening) -> Iterator[Idea]:
    me, foe, way, each = assault.me, assault.foe, assault.way, assault.matchup
    held, accuracy = me.fighter.status.one(Aim), way.mode.ranged.accuracy if way.mode.ranged else 0
    seconds = held.seconds if held and (held.target, held.weapon) == (foe.id, way.weapon.name) else 0
    if bonus := min(accuracy, seconds < 3) if seconds else accuracy:
        if assault.is_simple:
            share = each.expected(opening.skill + bonus, opening.defense, hit_share(assault.outlook, way, foe, each))[0]
        else:
            share = best_trick(each, opening, bonus).share
        gain = for_one_more_turn(assault.factor * share * foe.worth, way.turns + seconds) * assault.outlook.peace
        order, figure = aim(me.id, foe.id, way.weapon.name), (f"+{bonus:d}", "to hit next turn")
        yield Idea(gain, f"Aim at {foe.name}", f"to roll against {opening.skill + bonus}", order, figure=figure)


def _for_a_better_shot(assault: Assault, opening: Opening) -> Iterator[Idea]:
    """The foe's shots get better too, so it is only for one whose best aim would be hopeless from here."""
    me, foe, each, ranged = assault.me, assault.foe, assault.matchup, assault.way.mode.ranged
    held = me.fighter.status.one(Aim)
    if not ranged or not assault.feet.is_nimble or assault.yards <= _CLOSE_RANGE or (held and held.target == foe.id):
        return
    if opening.skill + ranged.accuracy <= _HOPELESS and "spell" not in assault.way.weapon.tags:
        bonus = ranged.accuracy + each.range_penalty(_CLOSE_RANGE) - each.range_penalty(assault.yards)
        turns = (assault.yards - _CLOSE_RANGE) / max(1, vitals.move(assault.fight, me.id).total)
        gain = assault.factor * best_trick(each, opening, bonus).share * foe.worth * _ON_THE_WAY * DISCOUNT**turns
        order = close_in(me.id, foe.id, shooting=False)
        yield Idea(gain, f"Close in on {foe.name}", "for a better shot", order, kind="approach")


def _from_afar(assault: Assault, gain: float, reach: float) -> Iterator[Idea | Lead]:
    outlook, me, foe, feet = assault.outlook, assault.me, assault.foe, assault.feet
    if foe.yards is None or me.fighter.status.turn.maneuver not in ("", "move"):
        return
    gain *= _GIVING_UP_RANGE if me.shoots and not assault.way.mode.ranged else 1
    pace = max(1, vitals.move(assault.fight, me.id).total)
    turns = max(1, -(-(foe.yards - reach) // pace))
    worth = gain * _ON_THE_WAY * DISCOUNT**turns * (_WHILE_BESET if outlook.is_beset and foe.yards > 2 else 1)
    if feet.may_move:
        order = close_in(me.id, foe.id, outlook.is_ordered, shooting=bool(assault.way.mode.ranged))
        door = door_toward(assault.fight, me.id, foe.id) if outlook.is_exact and foe is outlook.foes[0] else None
        reason = "by opening the door" if door and me.hex and me.hex.distance(door.before) <= 1 else _how_far(assault)
        yield Idea(worth, f"Close in on {foe.name}", reason, order, kind="approach")
    if assault.way.mode.ranged or outlook.is_ordered:
        return
    if turns == 1 and feet.is_nimble:
        yield Lead(
            worth + gain * (0.6 if foe.yards <= pace // 2 + reach else 0.25),
            partial(_charges, assault, gain, worth, pace),
        )
    if outlook.is_coming(foe, max(assault.way.mode.reach)):
        yield Idea(worth + gain * _IF_IT_COMES, f"Wait for {foe.name}", "to strike first as it comes", wait(me.id))


def _how_far(assault: Assault) -> str:
    return f"{assault.foe.yards or 0:g} yd away, to use {assault.way.name}"


def _charges(assault: Assault, gain: float, worth: float, pace: int) -> Iterator[Idea]:
    """The roll and the defense are guessed. A blow of reach C takes one more yard, into the foe's hex."""
    outlook, foe, way, feet = assault.outlook, assault.foe, assault.way, assault.feet
    reach = max(way.mode.reach)
    if (stand := feet.beside(foe, way, gain, pace - 1)) and stand.place:
        is_flank = stand.direction != "front"
        label, order = (
            f"{'Flank' if is_flank else 'Close in on'} {foe.name}",
            go_and(outlook.who, stand.place.hex, stand.place.facing, "move"),
        )
        yield Idea(worth * (1.2 if is_flank else 1.01), label, _how_far(assault), order, kind="approach")
        if _can_strike_from(assault, stand):
            opening = _after_a_run(assault, stand)
            opening = opening._replace(skill=min(_CAP_ON_THE_MOVE, opening.skill + _ON_THE_MOVE))
            risk = outlook.danger(stand.place, _NO_PARRY) - outlook.danger(stand.place)
            yield _idea(assault, best_trick(assault.matchup, opening), stand, opening, "move and attack", risk - worth)
    charge = max(2, pace // 2) - (not reach)
    is_near = not assault.is_simple and assault.yards <= charge + max(1, reach)
    if is_near and (stand := feet.beside(foe, way, gain, charge)) and _can_strike_from(assault, stand):
        yield from _all_out(assault, stand, _after_a_run(assault, stand), worth)


def _can_strike_from(assault: Assault, stand: Stand) -> bool:
    """The turn card asks the rules, since a foe's Wait on the way would hide their refusal until it is too late."""
    return not assault.is_simple and not (assault.outlook.is_exact and assault.real(*assault.planned(stand)) is None)


def _after_a_run(assault: Assault, stand: Stand) -> Opening:
    """One who runs round a foe strikes as from the side (B391)."""
    return assault.guessed("right" if stand.direction == "behind" else stand.direction)
