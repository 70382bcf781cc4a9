"""The few of a sheet's attacks that are worth weighing, and how dangerous they make it."""

from tracker.engine.memo import per_object
from tracker.gurps.analysis.odds.choices import is_attack
from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.worth.builds import ATTACKER, Build, per_build
from tracker.gurps.analysis.worth.matchups import Matchup, matchup
from tracker.gurps.analysis.worth.spellbook import repertoire, spell_way
from tracker.gurps.analysis.worth.ways import Way, is_plain
from tracker.gurps.analysis.worth.wounds import State, toughness
from tracker.gurps.core.arms import hands_on, held_weapons, is_ready, mode_name
from tracker.gurps.core.injury.harm import divided, usual_wounding
from tracker.gurps.model.features import Action
from tracker.gurps.model.items import has_items
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import all_weapons, mode_damage, mode_level
from tracker.gurps.model.sheet.weapons import CLOSE
from tracker.gurps.model.status import Fighter, Turn

_MOST_MISSILES, _A_BLOW_FROM_AFAR = 2, 0.25
Held = tuple[str, ...]
"""The names of the gear that is ready."""


def ready_gear(fighter: Fighter) -> Held:
    if not fighter.status.arms:
        return tuple(hands_on(fighter))
    return tuple([weapon.name for weapon in held_weapons(fighter) if is_ready(fighter, weapon)])


@per_object
def own_ways(sheet: Sheet) -> tuple[Way, ...]:
    """All that are attacks, but for spells, which are weapons only once they are cast.

    A mode with no skill is most often a rider on another, and counts only on a sheet that has no other attack.
    """
    spells = {spell.name for spell in sheet.spells}
    ways = [
        Way(mode_name(weapon, mode), weapon, mode)
        for weapon in all_weapons(sheet)
        if "spell" not in weapon.tags and not (weapon.name in spells and not weapon.db)
        for mode in weapon.modes
        if not (mode.use.always_on or mode.use.aura)
    ]
    unrolled = [way for way in ways if way.mode.use.emanation or way.mode.use.malediction or way.mode.use.no_roll]
    return tuple([way for way in ways if is_attack(way.mode) or way in unrolled] or ways)


@per_object
def clouds(sheet: Sheet) -> list[Way]:
    """The emanations that are always on, and so need only a foe who is near."""
    modes = ((weapon, mode) for weapon in sheet.weapons for mode in weapon.modes)
    return [Way(mode_name(*each), *each) for each in modes if each[1].use.always_on and each[1].use.emanation]


@per_object
def has_abilities(sheet: Sheet) -> bool:
    return bool(
        sheet.spells
        or clouds(sheet)
        or sheet.features.all(Action)
        or has_items(sheet)
        or any(way.is_ability for way in own_ways(sheet))
    )


@per_object
def plain_ways(sheet: Sheet, dr: int) -> list[Way]:
    """By a rough average injury. Fists and shields count half beside a real weapon, since they can get hurt."""

    def worth(way: Way) -> float:
        damage = mode_damage(sheet, way.mode)
        through = (damage.dice.lowest + damage.dice.highest) / 2 - divided(dr, damage.divisor)
        injury = max(through, 2 ** min(0, through - 1)) * float(usual_wounding(damage.kind))
        return success_chance(mode_level(sheet, way.mode)) * injury * (0.5 if way.weapon.limb or way.weapon.db else 1)

    return sorted((way for way in own_ways(sheet) if is_plain(way.weapon, way.mode)), key=worth, reverse=True)


@per_build
def _plain_against(attacker: Build, victim: Build) -> list[Way]:
    torso = victim.sheet.body.torso
    return plain_ways(attacker.sheet, sum([armor.dr for armor in victim.sheet.armor if armor.protects(torso)]))


def _adds_to(way: Way, best: Way) -> bool:
    """A lesser blow may still have another reach, or a point for the vitals."""
    is_as_good = bool(best.weapon.limb) or not (way.weapon.limb or way.weapon.db)
    return is_as_good and (way.mode.reach != best.mode.reach or way.mode.damage.kind != "cr")


@per_build
def shortlist(attacker: Build, victim: Build, held: Held) -> tuple[Way, ...]:
    """Every ability and ranged attack; the best two blows at hand, the best in close combat, and the best to draw."""
    blows = [way for way in _plain_against(attacker, victim) if not way.mode.ranged]
    at_hand = [way for way in blows if way.weapon.limb or way.weapon.name in held]
    close = [way for way in at_hand if CLOSE in way.mode.reach]
    better = blows[: blows.index(at_hand[0])] if at_hand else blows
    to_draw = {way.weapon.name: way for way in reversed(better) if not way.weapon.db}
    second = [way for way in at_hand[1:2] if _adds_to(way, at_hand[0])]
    others = [way for way in own_ways(attacker.sheet) if way.mode.ranged or way.is_ability]
    return tuple(dict.fromkeys([*at_hand[:1], *second, *close[:1], *to_draw.values(), *others]))


@per_build
def main_attack(
    attacker: Build, victim: Build, held: Held | None = None, can_cast: bool = True, is_far: bool = False
) -> Matchup | None:
    """The one that does most, turn for turn, of those at hand. With no `held`, as the sheet has it."""
    if held is None:
        held = tuple(weapon.name for weapon in attacker.sheet.weapons if weapon.held)
    plain = [way for way in _plain_against(attacker, victim) if way.weapon.limb or way.weapon.name in held]
    shots = [way for way in plain if way.mode.ranged and not way.weapon.limb]
    powers = [way for way in own_ways(attacker.sheet) if way.weapon.limb and way.is_ability]
    missiles = [figures[0] for _, figures in repertoire(attacker.sheet) if can_cast and figures[0].kind == "missile"]
    spells = [spell_way(attacker.as_fighter(ATTACKER, Turn()), each) for each in missiles[:_MOST_MISSILES]]
    found = [matchup(attacker, victim, way) for way in dict.fromkeys([*(shots or plain)[:1], *powers, *spells])]
    fresh = State(toughness(victim.sheet))

    def worth(each: Matchup) -> float:
        share = _A_BLOW_FROM_AFAR if is_far and not each.way.mode.ranged else 1
        return share * each.rate(fresh) / (each.way.turns + each.way.mode.use.recharge)

    return max(found, key=worth, default=None)


@per_build
def pace(attacker: Build, victim: Build) -> float:
    """The share of the victim that goes in a turn, when both are fresh and a shot has a little way to go."""
    attack = main_attack(attacker, victim)
    if attack is None:
        return 0
    return attack.rate(State(toughness(victim.sheet)), -2 * bool(attack.way.mode.ranged)) / attack.way.turns
