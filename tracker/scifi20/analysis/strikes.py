"""The ways to attack one foe with one weapon from where one stands, and what each gains."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.questions import Value
from tracker.scifi20.analysis.outlook import Foe, Outlook
from tracker.scifi20.analysis.worth import LATER, body_of, share_removed, spread_of
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_reach, chance_to_win
from tracker.scifi20.model.blows import Damage, effective_ar
from tracker.scifi20.model.person import Thing, Weapon
from tracker.scifi20.model.sizes import HEX
from tracker.scifi20.rules.attacks.attack_odds import hit_chances
from tracker.scifi20.rules.attacks.card import draw_up, refusals
from tracker.scifi20.rules.attacks.circumstances import concealment_of, increments_past
from tracker.scifi20.rules.attacks.full_attack import act_of, attacks_a_round, has_begun
from tracker.scifi20.rules.attacks.gear_damage import toughness
from tracker.scifi20.rules.attacks.plan import (
    Plan,
    attack_bonus,
    base_attack,
    damage_of,
    target_ac,
    weapon_damage,
    with_dice,
)
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.footprints import hexes_apart, metres_apart, position
from tracker.scifi20.rules.people.holds import is_grappling, pinner, tangle
from tracker.scifi20.rules.people.threats import threats_to
from tracker.scifi20.rules.special.blasts import SAVE_DC
from tracker.scifi20.rules.special.gunfire import burst_bonus

_LASTING = LATER + LATER**2 + LATER**3
"""Turns for which a foe is taken to stay hampered."""


class Strike(NamedTuple):
    verb: str
    """With a place for the foe's name."""
    settings: dict[str, Value]
    gain: float
    reason: str
    dodge: int = 0
    """What it adds to one's own AC."""


def _lapses(view: Outlook, fight: Fight, plan: Plan) -> float:
    """The price of the attacks of opportunity that it provokes."""
    if act_of(fight, plan).provokes or plan.technique.provokes(fight, plan):
        return view.exposure([position(fight, plan.who)], plan.target if plan.melee else None)
    return 0


def plain_strikes(view: Outlook, fight: Fight, foe: Foe, key: str, full: bool) -> Iterator[Strike]:
    """Single shots or the largest burst, spread or grouped; and each while fighting defensively."""
    who, settings = view.who, dict[str, Value](kind="strike", weapon=key, burst="1")
    plan = draw_up(fight, who, foe.id, settings)
    if refusals(fight, plan):
        return
    weapon, damage = plan.weapon, damage_of(fight, plan)
    bonus, ac = attack_bonus(fight, plan).total, target_ac(fight, plan).total
    body, seen = body_of(fight, foe.id, damage), 1 - concealment_of(fight, plan) / 100
    attacks, left = attacks_a_round(fight, who) - plan.earlier if full else 1, arms.rounds_left(fight, who, weapon)
    critical = share_removed(damage._replace(critical=True, multiple=weapon.multiple), body)
    price = _lapses(view, fight, plan)

    def gain(shift: int, dice: int, rounds: int) -> float:
        usual, standing = share_removed(with_dice(damage, "", dice, ""), body), 1.0
        for each in range(attacks if left is None or plan.melee else min(attacks, -(-left // rounds))):
            hit = chance_to_reach(bonus + shift - 5 * each, ac, True)
            taken = seen * (hit * usual + min(hit, (21 - weapon.threat) / 20) * hit * max(0, critical - usual))
            standing -= taken * (1 if standing > taken else standing / taken if taken else 0)
        return foe.threat * (1 - standing) - price

    verb = "Attack {}" if plan.melee else "Throw at {}" if weapon.has("thrown") else "Shoot {}"
    is_last = share_removed(damage, body) > 0.7
    why = "one hit may finish it" if is_last else f"with {weapon.name}"
    ways: list[tuple[str, dict[str, Value], int, int, int]] = [(verb, settings, 0, 0, 1)]
    for size in weapon.bursts[-2:]:
        rounds = size if left is None else min(size, left)
        burst = settings | {"burst": str(size)}
        if gained := burst_bonus(rounds):
            ways.append((f"Burst of {rounds} at {{}}", burst, gained, 0, rounds))
            ways.append((f"Grouped burst of {rounds} at {{}}", burst | {"grouped": True}, 0, gained, rounds))
    for name, chosen, shift, dice, rounds in ways:
        thrift = 1 - 0.05 * rounds / (weapon.magazine or 1000)
        yield Strike(name, chosen, thrift * gain(shift, dice, rounds), why)
        if not has_begun(fight, who):
            wary = chosen | {"defensive": True}
            yield Strike(
                f"{name} defensively", wary, thrift * gain(shift - 4, dice, rounds), "it is under heavy attack", 2
            )


def _called_shot(view: Outlook, fight: Fight, foe: Foe, usual: Strike) -> Iterator[Strike]:
    for weapon in arms.held(fight, foe.id)[:1]:
        lost = foe.threat - view.threat_without(foe, [weapon.name])
        if lost < 0.2 * foe.threat:
            continue
        settings: dict[str, Value] = {**usual.settings, "called": weapon.name, "grouped": False, "defensive": False}
        plan = draw_up(fight, view.who, foe.id, settings)
        if plan.melee or refusals(fight, plan):
            continue
        damage, (ar, si) = damage_of(fight, plan), toughness(fight, foe.id, weapon.name)
        breaks = sum(chance for amount, chance in spread_of(damage, effective_ar(damage, ar)).items() if amount >= si)
        gain = hit_chances(fight, plan)[0] * breaks * lost
        yield Strike(f"Shoot at {{}}’s {weapon.name}", settings, gain, "it is far weaker without that weapon")


def _contest(view: Outlook, fight: Fight, foe: Foe, kind: str, key: str) -> tuple[dict[str, Value], float, float]:
    """A technique's settings, its chance, and the price of what it provokes."""
    settings: dict[str, Value] = {"kind": kind, "weapon": key}
    plan = draw_up(fight, view.who, foe.id, settings)
    if plan.technique.contest is None or refusals(fight, plan):
        return settings, 0, 0
    own, other = plan.technique.contest(fight, plan)
    chance = chance_to_win(own.total, other.total) * (hit_chances(fight, plan)[0] if plan.technique.touch else 1)
    price = _lapses(view, fight, plan)
    return settings, chance * (0.5 if price and plan.technique.spoiled else 1), price


def _threat_in_a_grapple(view: Outlook, fight: Fight, foe: Foe) -> float:
    heavy = [each.name for each in arms.weapons(fight, foe.id) if not each.has("light") and not each.has("natural")]
    return 0.6 * view.threat_without(foe, heavy)


def _squeeze(view: Outlook, fight: Fight, foe: Foe) -> float:
    return share_removed(view.arms[-1].damage, foe.mark.body)


def special_strikes(view: Outlook, fight: Fight, foe: Foe, usual: Strike, full_round: bool) -> Iterator[Strike]:
    """Those that hamper a foe rather than hurt it."""
    who = view.who
    if not fight.is_person(foe.id) or is_grappling(fight, who):
        return
    if full_round:
        yield from _called_shot(view, fight, foe, usual)
    if hexes_apart(fight, who, foe.id) not in (0, 1):
        return
    helpers = len({*threats_to(fight, foe.id)} - {who})
    if fight[foe.id].status.posture == "standing" and helpers:
        settings, chance, price = _contest(view, fight, foe, "trip", str(usual.settings["weapon"]))
        gain = chance * usual.gain * 1.4 * (1 + helpers) - (1 - chance) * 0.4 * usual.gain - price
        yield Strike("Trip {}", settings, gain, "friends can strike it as it gets up")
    if (lost := foe.threat - _threat_in_a_grapple(view, fight, foe)) > 0.5 * foe.threat and len(view.friends) < len(
        view.foes
    ):
        settings, chance, price = _contest(view, fight, foe, "grapple", arms.UNARMED)
        squeeze = foe.threat * _squeeze(view, fight, foe)
        held = chance * _LASTING * (lost * view.price + chance * squeeze - view.promise(view.arms, view.hex))
        yield Strike("Grapple {}", settings, chance * (squeeze + held) - price, "its weapon is no use in a grapple")


def grappling_strikes(view: Outlook, fight: Fight, foe: Foe) -> Iterator[Strike]:
    who = view.who
    if foe.id not in tangle(fight, who):
        return
    settings, chance, _ = _contest(view, fight, foe, "hurt", arms.UNARMED)
    if chance:
        yield Strike("Hurt {}", settings, chance * foe.threat * _squeeze(view, fight, foe), "it has a hold")
    freed = view.promise(view.arms, view.hex) - view.price * (foe.threat - _threat_in_a_grapple(view, fight, foe))
    for kind in ("escape", "wriggle"):
        settings, chance, _ = _contest(view, fight, foe, kind, arms.UNARMED)
        if chance:
            gain = chance * (view.price if pinner(fight, who) is not None else _LASTING * freed)
            yield Strike("Break free of {}" if kind == "escape" else "Wriggle from {}", settings, gain, "it is held")


def _blast_share(fight: Fight, victim: Id, damage: Damage, inside: bool) -> float:
    reflex = fight.kind_of(victim).reflex(fight, victim)
    saves = chance_to_reach(reflex.total, SAVE_DC, True) if reflex else 0
    return share_removed(damage, body_of(fight, victim, damage)) * (1 - saves / 2 if inside else (1 - saves) / 2)


def blast(view: Outlook, fight: Fight, foe: Foe, weapon: Weapon) -> Iterator[Strike]:
    """Nothing if even a miss could catch anyone who is not a foe."""
    who, settings = view.who, dict[str, Value](kind="strike", weapon=weapon.name)
    plan = draw_up(fight, who, foe.id, settings)
    steps = increments_past(weapon, metres_apart(fight, who, foe.id) or 0)
    danger = (2 * weapon.radius or HEX) + HEX * (steps + 1)
    others = (each.id for each in fight.encounter.present() if not each.status.has("dead"))
    spared = (each for each in others if not fight.are_foes(who, each) and not isinstance(fight[each].sheet, Thing))
    gaps = (metres_apart(fight, foe.id, each) for each in spared)
    if any(gap is not None and gap <= danger for gap in gaps) or refusals(fight, plan):
        return
    damage, on_hex = weapon_damage(fight, who, weapon), bool(weapon.radius and view.hex and foe.hex)
    if on_hex:
        hit = chance_to_reach(base_attack(fight, who, weapon).total - 2 * steps, 5, True)
    else:
        hit = hit_chances(fight, plan)[0]
    near = [(each, metres_apart(fight, foe.id, each.id)) for each in view.foes if on_hex and each.id != foe.id]
    caught = [(foe, 0.0), *((each, gap) for each, gap in near if gap is not None and gap <= 2 * weapon.radius)]
    total = sum(each.threat * _blast_share(fight, each.id, damage, gap <= weapon.radius) for each, gap in caught)
    gain = total * (hit + (1 - hit) * 0.3 * on_hex) - _lapses(view, fight, plan)
    reason = f"it catches {len(caught)} {'foes' if len(caught) > 1 else 'foe'} and no friend"
    yield Strike(f"{weapon.name} at {{}}", settings, gain, reason)
