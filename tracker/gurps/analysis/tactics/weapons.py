"""Ideas for all that a fighter can attack with, whether it is ready or must first be drawn, loaded or armed."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.commands import Command
from tracker.gurps.analysis.tactics.assault import Assault
from tracker.gurps.analysis.tactics.blows import blow_ideas
from tracker.gurps.analysis.tactics.bursts import others_caught
from tracker.gurps.analysis.tactics.footwork import Footwork, Stand
from tracker.gurps.analysis.tactics.ideas import DISCOUNT, FOR_AN_ABILITY, URGENT, Idea, Lead
from tracker.gurps.analysis.tactics.moves import go_and, take_up
from tracker.gurps.analysis.tactics.outlook import Outlook, Sized
from tracker.gurps.analysis.worth.arsenal import clouds, shortlist
from tracker.gurps.analysis.worth.spellbook import spell_way
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import is_parted_from, mode_name, shots_left, state_of
from tracker.gurps.core.attack.plan import weapons_of
from tracker.gurps.core.capabilities import free_hands
from tracker.gurps.core.fight import EQUIPPED
from tracker.gurps.core.turn.maneuvers import declare
from tracker.gurps.model.catalogue import Source, rows
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.areas.grenades import arm_grenade, grenade_mode, held_grenade
from tracker.gurps.rules.magic.charges import Charge, spells_in_hand
from tracker.gurps.rules.magic.missiles import Missile
from tracker.gurps.rules.magic.running import Running
from tracker.gurps.rules.maneuvers.fast_draw import fast_draw, fast_draw_skill
from tracker.gurps.rules.movement.moving import move_toward
from tracker.gurps.rules.special_attacks.costs import Prepared, noted, prepare_attack, why_not_now
from tracker.gurps.rules.unarmed.holds import Holding
from tracker.gurps.rules.using.command import use
from tracker.gurps.rules.using.flasks import as_a_flask
from tracker.gurps.rules.using.limits import uses_left
from tracker.gurps.rules.using.usables import usables

_GIVING_UP_RANGE, _A_SPARE_WEAPON, _A_BARE_BLOW, _A_FUSE = 0.3, 0.5, 0.8, 0.7
"""What an attack's gain counts for, beside what it costs."""
_NEXT_TO_NOTHING = 1e-4
_SPELLS_IN_HAND = frozenset({Charge, Missile, Running})
_SURE_DRAW, _MOST_RUN_AT, _FOR_A_RUN, _FOR_LEAVING_A_FOE = 12, 3, 0.2, 0.04


def _flasks(outlook: Outlook) -> Iterator[Way]:
    fight, who = outlook.fight, outlook.who
    for name, usable in usables(fight, who).items():
        row = usable.effect or rows("effect").get(usable.action.area.lower())
        if usable.action.rule == "flask" and row and (name in outlook.me.held or uses_left(fight, who, usable) != 0):
            flask = as_a_flask(fight, who, Weapon(name))
            mode = flask.modes[0]
            yield Way(mode_name(flask, mode), flask, mode, Source(row), usable.action.resisted_by)


def _grapples(outlook: Outlook) -> Iterator[Way]:
    fight, me = outlook.fight, outlook.me
    if outlook.is_cunning and outlook.is_beset and not me.fighter.status.one(Holding):
        holds = (each for each in weapons_of(fight, me.id) if "grapple" in each.tags and "unarmed move" in each.tags)
        yield from (Way(each.name, each, each.modes[0]) for each in holds)


def weapon_ideas(feet: Footwork) -> Iterator[Idea | Lead]:
    """Against the nearest foe all is weighed, and against the others only what is ready."""
    outlook, me = feet.outlook, feet.outlook.me
    others, covered = [], set()
    for figures in spells_in_hand(me.fighter).values() if outlook.fight.has_any(_SPELLS_IN_HAND) else ():
        others.append(spell_way(me.fighter, figures))
    for flask in _flasks(outlook) if outlook.fight.has_owner(EQUIPPED) else ():
        others.append(flask)
        covered.add(flask.weapon.name)
    if not me.held:
        others += _grapples(outlook)

    def against(foe: Sized) -> Iterator[Idea | Lead]:
        own = shortlist(me.build, foe.build, me.held)
        for way in [*(each for each in own if each.weapon.name not in covered), *others] if others else own:
            if (foe is outlook.targets[0] or _is_at_hand(me, way)) and _is_worth_weighing(outlook, way, foe.yards):
                yield from _with(Assault(feet, way, foe))

    for way in clouds(me.fighter.sheet):
        yield from _engulfing(Assault(feet, way, outlook.targets[0]))
    has_more = others or (me.attack and _is_at_hand(me, me.attack.way))
    for number, foe in enumerate(outlook.targets):
        if not number or (foe.yards or 0) <= me.reach + 1:
            yield from against(foe)
        elif has_more and (me.shoots or others or number < _MOST_RUN_AT):
            hope = 1 if me.shoots or others else _FOR_LEAVING_A_FOE if outlook.is_beset else _FOR_A_RUN
            yield Lead(foe.worth * hope, partial(against, foe))


def _engulfing(assault: Assault) -> Iterator[Idea]:
    """A cloud does its work whatever the maneuver, so any attack on a foe who is inside it is better than none."""
    me, foe, gain = assault.me, assault.foe, max(assault.guess(), _NEXT_TO_NOTHING)
    if foe.yards is None or foe.yards < assault.way.mode.use.emanation:
        order = declare(me.id, "all-out defense dodge")
        yield Idea(_NEXT_TO_NOTHING, "All-Out Defense", f"{foe.name} is inside its cloud", order, is_ability=True)
    elif assault.feet.may_move:
        order = move_toward(me.id, foe.id)
        yield Idea(
            gain * DISCOUNT,
            f"Close in on {foe.name}",
            "to catch it in the cloud",
            order,
            is_ability=True,
            kind="approach",
        )


def _is_at_hand(me: Sized, way: Way) -> bool:
    return (bool(way.weapon.limb) or way.weapon.name in me.held) and shots_left(me.fighter, way.weapon, way.mode) != 0


def _is_worth_weighing(outlook: Outlook, way: Way, yards: float | None) -> bool:
    """One with a weapon in hand thinks of fists only in close combat, or once an arm is crippled."""
    me, weapon = outlook.me, way.weapon
    if weapon.limb and me.is_armed and not way.is_ability:
        return yards == 0 or bool(me.fighter.status.crippled) or (me.shoots and outlook.is_beset)
    return outlook.is_cunning or way.is_ability or bool(weapon.limb) or weapon.name in me.held


def _with(assault: Assault) -> Iterator[Idea | Lead]:
    outlook, way, me = assault.outlook, assault.way, assault.me
    fight, fighter, weapon, mode = outlook.fight, me.fighter, way.weapon, way.mode
    if mode.use.fp and mode.use.fp >= vitals.fp(fighter) > 0:
        return
    if mode.use.preparation and not noted(fight, me.id, Prepared, weapon.name):
        yield from _later(assault, 1, "Prepare", prepare_attack(me.id, weapon.name))
    elif why_not_now(fight, me.id, weapon, mode):
        return
    elif weapon.limb:
        is_bare = bool(fighter.sheet.body.of_kind("hand"))
        assault.factor *= FOR_AN_ABILITY if way.is_ability else _A_BARE_BLOW if is_bare else 1
        yield from blow_ideas(assault)
    elif not state_of(fighter, weapon).broken and (way.carries or not is_parted_from(fighter, weapon)):
        yield from _with_gear(assault) if weapon.name in me.held else _taking_up(assault)


def _with_gear(assault: Assault) -> Iterator[Idea | Lead]:
    outlook, me, weapon, mode = assault.outlook, assault.me, assault.way.weapon, assault.way.mode
    if mode.ranged and grenade_mode(weapon) and not assault.way.carries:
        if held_grenade(outlook.fight, me.id, weapon.name):
            assault.factor = URGENT
            yield from blow_ideas(assault)
        else:
            assault.factor = _A_FUSE
            yield from _later(assault, 1, "Arm", arm_grenade(me.id))
    elif shots_left(me.fighter, weapon, mode) == 0:
        progress = state_of(me.fighter, weapon).progress
        left = max(1, (mode.ranged.reload if mode.ranged else 1) - progress)
        gain = (
            assault.guess(mode.ranged.accuracy // 2 if mode.ranged else 0)
            * DISCOUNT**left
            / (1 + left * outlook.is_pressed)
        )
        is_under_way = progress and not outlook.is_pressed
        reason = "it is under way" if progress else "it is empty"
        yield Idea(gain + URGENT * bool(is_under_way), f"Reload {weapon.name}", reason, take_up(me.id, weapon.name))
    elif not (mode.ranged and mode.ranged.propulsion == "thrown") or _can_spare(assault):
        yield from blow_ideas(assault)


def _can_spare(assault: Assault) -> bool:
    """Nobody throws their only weapon, nor the one that a foe at hand calls for."""
    weapon, fighter = assault.way.weapon, assault.me.fighter
    if all(mode.ranged for mode in weapon.modes):
        return True
    others = (each for each in fighter.sheet.weapons if each.name != weapon.name and not (each.limb or each.db))
    has_another = any(not state_of(fighter, each).dropped for each in others)
    assault.factor = 1 if weapon.quantity > 1 else _A_SPARE_WEAPON / 2
    return (weapon.quantity > 1 or has_another) and assault.outlook.is_cunning and not assault.outlook.is_pressed


def _taking_up(assault: Assault) -> Iterator[Idea | Lead]:
    outlook, me, way = assault.outlook, assault.me, assault.way
    weapon, ranged, state = way.weapon, way.mode.ranged, state_of(me.fighter, way.weapon)
    is_thrown = ranged is not None and ranged.propulsion == "thrown"
    if is_thrown and ((state.dropped and not way.carries) or not _can_spare(assault)):
        return
    if me.held and not state.hand and not free_hands(outlook.fight, me.id):
        assault.factor *= _A_SPARE_WEAPON if is_thrown or ranged or not me.shoots else 1
    if me.shoots and not ranged and not outlook.is_pressed:
        assault.factor *= _GIVING_UP_RANGE * DISCOUNT ** (assault.yards / 2)
    if ranged and outlook.is_pressed:
        assault.factor *= _GIVING_UP_RANGE if me.held else _A_SPARE_WEAPON
    assault.factor /= way.turns if not state.hand else 1
    if way.carries:
        yield from _later(assault, 1, "Draw", use(me.id, weapon.name))
    elif state.dropped and state.lies and me.hex and me.hex.distance(state.lies) > 1:
        if assault.feet.is_nimble and not outlook.is_beset:
            yield from _later(assault, 4, "Go for", go_and(me.id, state.lies, me.hex.direction_to(state.lies), "move"))
    elif state.hand or state.dropped:
        yield from _later(
            assault, 1 + state.dropped, "Pick up" if state.dropped else "Ready", take_up(me.id, weapon.name)
        )
    elif (skill := fast_draw_skill(me.fighter, weapon)) and skill.level >= _SURE_DRAW:
        yield from _later(assault, 0.5, "Fast-draw", fast_draw(me.id, weapon.name), is_free=True)
    else:
        yield from _later(assault, 1 + bool(grenade_mode(weapon)), "Draw", take_up(me.id, weapon.name))


def _later(assault: Assault, turns: float, verb: str, order: Command, is_free: bool = False) -> Iterator[Idea | Lead]:
    way, ranged = assault.way, assault.way.mode.ranged
    if ranged and 0 < ranged.maximum < assault.yards:
        return
    gain = assault.guess(4 * assault.matchup.is_burst) * DISCOUNT**turns
    idea = Idea(
        gain, f"{verb} {way.weapon.name}", f"to use on {assault.foe.name}", order, None, is_free, way.is_ability
    )
    yield Lead(gain, partial(_if_it_spares_friends, assault, idea)) if assault.matchup.is_burst else idea


def _if_it_spares_friends(assault: Assault, idea: Idea) -> Iterator[Idea]:
    if others_caught(assault.outlook, *assault.planned(Stand(None)), assault.way):
        yield idea
