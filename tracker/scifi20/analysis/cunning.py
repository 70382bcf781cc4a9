"""The scorer for people: what a gambit gains now, and promises for later, less its risk."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tracker.board.layout import Place
from tracker.engine.attempts import is_allowed
from tracker.engine.encounter import Id
from tracker.engine.placement import put
from tracker.scifi20.analysis import places, strikes
from tracker.scifi20.analysis.gambits import Chore, Deed, Gambit, doing
from tracker.scifi20.analysis.orders import has_had_enough, is_holding
from tracker.scifi20.analysis.outlook import AHEAD, Foe, Outlook, cover_between, is_plain, rate
from tracker.scifi20.analysis.perception import known_foes
from tracker.scifi20.analysis.worth import LATER
from tracker.scifi20.core.actions import actions_left
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_reach
from tracker.scifi20.model.status import Posture
from tracker.scifi20.rules.activities.handling import stowed, unloaded, within_grasp
from tracker.scifi20.rules.attacks.full_attack import CHARGING, attacks_left
from tracker.scifi20.rules.movement.charge import Charged
from tracker.scifi20.rules.movement.moving import ground_for
from tracker.scifi20.rules.movement.paces import Going, limit, move_actions, stride
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.footprints import are_apart, hexes_apart, hexes_of, position, walker
from tracker.scifi20.rules.people.holds import is_grappling
from tracker.scifi20.rules.people.scores import bonus, is_dying, lifeblood
from tracker.scifi20.rules.special.gunfire import Suppressing
from tracker.scifi20.rules.special.opportunity import NONE_TAKEN
from tracker.scifi20.rules.special.stances import Defensive, TotalDefense
from tracker.scifi20.rules.special.waiting import Readied

_FUSS = 0.02
"""The share of a turn's gain by which a move or a change of posture must beat doing without."""


class Scored(NamedTuple):
    score: float
    gambit: Gambit
    label: str
    reason: str
    staged: Fight
    """The fight as it will stand when the deed is done."""
    urgent: bool = False


def _rehearsal(fight: Fight) -> Fight:
    """A copy in which nobody interrupts."""
    made = fight.scratch()
    made.is_watched = made.keeps_log = False
    made.change(lambda encounter: encounter.__replace__(switches=encounter.switches | {NONE_TAKEN.id}))
    for each in fight.encounter.order if fight.has_owner(Readied) or fight.has_owner(Suppressing) else ():
        made.end_effect(each, Readied)
        made.end_effect(each, Suppressing)
    return made


class _Setup:
    """The gambits that follow some chores."""

    def __init__(self, view: Outlook, fight: Fight, chores: tuple[Chore, ...], price: float = 0) -> None:
        self.view, self.fight, self.chores, self.who = view, fight, chores, view.who
        who, status = view.who, fight[view.who].status
        self.at_hand = arms.at_hand(fight, who)
        names = {arms.UNARMED, *(each.name for each in self.at_hand)}
        self.held = [arm for arm in view.arms if arm.weapon.name in names]
        self.main = max(self.held, key=lambda arm: view.promise([arm], view.hex))
        self.unit = max(view.promise(view.arms, view.hex), 1e-6)
        spent = self.main.weapon.is_ranged and arms.rounds_left(fight, who, self.main.weapon) == 0
        self.price = price + spent * 0.3 * self.unit
        self.left, self.is_charging = actions_left(fight, who), CHARGING in status.turn.marks
        self.may_act = self.left > 0 and not status.turn.standard
        self.goes_on = self.is_charging or attacks_left(fight, who) > 0
        self.dodge = 4 if status.one(TotalDefense) else 2 * bool(status.one(Defensive)) - 2 * bool(status.one(Charged))
        self.posture = status.posture
        may_move = self.posture == "standing" and not (is_holding(fight, who) or is_grappling(fight, who))
        may_move = may_move and not self.is_charging and fight.vessel_of(who) is None
        self.ground = ground_for(fight, walker(fight, who)) if may_move and view.hex else None
        self.may_lie = self.main.weapon.is_ranged and not self.main.weapon.needs_a_swing
        self.may_lie = self.may_lie and fight[who].carrier is None and not is_grappling(fight, who)

    def _scored(
        self, going: Going | None, gambit: Gambit, gain: float, label: str, reason: str, dodge: int = 0
    ) -> Scored:
        view, hex = self.view, going.hexes[-1] if going else self.view.hex
        posture: Posture = gambit.deed if gambit.deed == "prone" or gambit.deed == "kneeling" else self.posture
        promise = AHEAD * view.promise(self.held, hex)
        promise *= LATER if posture != "standing" and not self.main.weapon.is_ranged else 1
        risk = view.risk(hex, posture, self.dodge + dodge)
        if self.may_lie and gambit.deed == "attack":
            risk = min(risk, view.risk(hex, "prone", self.dodge + dodge))
        if going:
            risk += _FUSS * self.unit + view.exposure(going.hexes[going.pace in ("step", "withdraw") : -1])
            gambit = gambit.__replace__(path=going.hexes, pace=going.pace)
        words = [f"{verb} {name}".strip() for verb, name in self.chores] + [label[:1].lower() + label[1:]] * bool(label)
        label = ", ".join(words)
        gambit = gambit.__replace__(chores=self.chores)
        urgent = bool(self.goes_on and gambit.deed == "attack")
        return Scored(
            gain + promise - risk - self.price, gambit, label[:1].upper() + label[1:], reason, self.fight, urgent
        )

    def _spare(self, going: Going | None) -> int:
        """The actions left after a move."""
        if going is None or going.pace == "step":
            return self.left
        return self.left - move_actions(self.fight, going) if going.pace == "move" else 0

    def _at(self, going: Going | None) -> Fight:
        if going is None:
            return self.fight
        there = self.fight.scratch()
        put(there, going.who, Place(going.hexes[-1]))
        if going.pace == "charge":
            there.set_effect(self.who, Charged())
        return there

    @cached_property
    def _posts(self) -> list[Going]:
        """Other places from which to shoot."""
        if self.ground is None or self.view.hex is None or not self.main.weapon.is_ranged:
            return []
        return list(places.for_shooting(self.view, self.fight, self.ground, self.view.hex))

    @cached_property
    def _advances(self) -> list[Going]:
        """One move and two toward the likeliest foe that there is a way to."""
        view, fight, ground = self.view, self.fight, self.ground
        if ground is None or view.hex is None:
            return []
        pace, most = stride(fight, ground.who), limit(fight, ground.who, "move")
        for foe in view.targets if most else ():
            weapon = self.main.weapon
            is_near = (foe.apart or 0) * 1.5 <= weapon.increment if weapon.is_ranged else foe.apart in (0, 1)
            if is_near and cover_between(fight, view.hex, foe.hex) != "total":
                break
            if path := places.way_toward(fight, ground, view.hex, self.who, foe):
                return [*filter(None, (places.part_of(fight, ground, path, each) for each in {min(pace, most), most}))]
        return []

    def _attacks_on(self, foe: Foe, going: Going | None, ranged: bool) -> Iterator[Scored]:
        charges, spare = going is not None and going.pace == "charge", self._spare(going)
        if not (charges or (self.may_act and spare) or (self.goes_on and spare == self.left)):
            return
        view, there, found = self.view, self._at(going), list[strikes.Strike]()
        full = not charges and not self.is_charging and (spare == 2 or self.goes_on)
        for weapon in self.at_hand or [view.arms[-1].weapon]:
            if not is_plain(weapon):
                found += strikes.blast(view, there, foe, weapon) if ranged and not self.goes_on else ()
            elif ranged and weapon.has("thrown") and len(view.arms) > 2:
                found += strikes.plain_strikes(view, there, foe, f"{weapon.name} thrown", False)
            elif ranged == (arms.in_melee(weapon) is None):
                found += strikes.plain_strikes(view, there, foe, weapon.name, full)
        if found and not charges and foe is view.targets[0]:
            usual = max(found, key=lambda each: (each.gain, each.settings.get("burst") != "1"))
            found += strikes.special_strikes(view, there, foe, usual, spare == 2)
        if not ranged:
            found += strikes.grappling_strikes(view, there, foe)
        for each in found:
            weapon_used = arms.weapon_named(there, self.who, str(each.settings["weapon"]))
            deed: Deed = "throw" if weapon_used and weapon_used.radius and view.hex and foe.hex else "attack"
            verb = each.verb.replace("Attack", "Charge") if charges else each.verb
            label = verb.replace("{}", self.fight[foe.id].name)
            if going and not charges:
                label = f"{'Step' if going.pace == 'step' else 'Move'} and {label[0].lower()}{label[1:]}"
            gambit = Gambit(deed=deed, target=foe.id, settings=each.settings)
            scored = self._scored(going, gambit, each.gain, label, each.reason, each.dodge - 2 * charges)
            yield scored._replace(staged=there, reason=self._why(going, foe, ranged) or each.reason)

    def _why(self, going: Going | None, foe: Foe, ranged: bool) -> str:
        if going is None or not ranged:
            return ""
        return "it is a better range" if going in self._advances else self._why_there(going)

    def _why_there(self, going: Going) -> str:
        covered = any(cover_between(self.fight, foe.hex, going.hexes[-1]) != "none" for foe in self.view.feared)
        return "there is cover" if covered else "it keeps its distance"

    def attacks(self) -> Iterator[Scored]:
        view = self.view
        shoots = any(each.is_ranged for each in self.at_hand)
        fences = not self.at_hand or any(map(arms.in_melee, self.at_hand)) or is_grappling(self.fight, self.who)
        for foe in view.targets if self.may_act or self.goes_on else ():
            if shoots and not self.is_charging:
                moves = [*self._posts, *self._advances] if foe is view.targets[0] else []
                for going in (None, *moves):
                    yield from self._attacks_on(foe, going, ranged=True)
            if fences:
                goings: list[Going | None] = [None]
                if self.ground and view.hex and not self.main.weapon.is_ranged:
                    goings += places.into_melee(view, self.fight, self.ground, view.hex, foe)
                for going in goings:
                    yield from self._attacks_on(foe, going, ranged=False)

    def _ambush(self, going: Going | None) -> float:
        """What a readied attack gains on a foe that must come to this place to fight."""
        view, hex, main = self.view, going.hexes[-1] if going else self.view.hex, self.main
        gains = [0.0]
        for foe in view.foes[:4]:
            apart = view.apart(foe, hex)
            if apart is None or not foe.arms:
                continue
            if main.weapon.is_ranged:
                comes = cover_between(self.fight, hex, foe.hex) == "total" and apart <= 3 * main.speed
                gains.append(0.6 * comes * foe.threat * rate(main, foe.mark, attacks=1))
            elif all(not arm.weapon.is_ranged and main.reach < apart <= arm.reach + 2 * arm.speed for arm in foe.arms):
                rivals = [each for each in view.friends if (hexes_apart(self.fight, each, foe.id) or 99) <= 2]
                blows = 1 + (main.reach > foe.arms[0].reach)
                gains.append(0 if rivals else blows * foe.threat * rate(main, foe.mark, -2, attacks=1))
        return view.patience * max(gains)

    def others(self, is_stuck: bool) -> Iterator[Scored]:
        """Someone who `is_stuck` has no attack to make, and had better be on the way."""
        view = self.view
        drive = is_stuck * self.may_act * self.unit * 0.3 / view.patience
        for going in (None, *self._posts, *self._advances):
            advances = going is not None and going in self._advances
            push = drive * going.cost / max(1, 2 * self.main.speed) if going and advances else 0
            if going:
                label, reason = ("Advance", "no foe is near enough") if advances else ("Move", self._why_there(going))
                yield self._scored(going, Gambit(), push, label, reason)
            else:
                yield self._scored(None, Gambit(), 0, "", "it makes ready" if self.chores else "")
            if self.may_act and self._spare(going) and not is_grappling(self.fight, self.who):
                first = "Move and " if going else ""
                if gain := self._ambush(going):
                    label = f"{first}ready an attack"
                    yield self._scored(going, Gambit(deed="ready"), gain + push, label, "the foe must come to it")
                if view.risk(going.hexes[-1] if going else view.hex, self.posture):
                    label, gambit = f"{first}take total defense", Gambit(deed="defend")
                    yield self._scored(going, gambit, push - _FUSS * self.unit, label, "it is drawing the attacks", 4)
        if self.may_lie and not (self.may_act or self.goes_on or self.chores) and view.patience > 0.5:
            low: tuple[tuple[Deed, str], ...] = (("prone", "Drop prone"), ("kneeling", "Kneel"))
            for deed, label in low if self.posture != "prone" else ():
                if deed != self.posture:
                    yield self._scored(None, Gambit(deed=deed), -_FUSS * self.unit, label, "it is harder to shoot")

    def first_aid(self) -> Iterator[Scored]:
        fight, who, start = self.fight, self.who, self.view.hex
        for patient in fight.encounter.present() if self.may_act else ():
            if patient.side != fight[who].side or not is_dying(fight, patient.id) or patient.status.has("stable"):
                continue
            goings: list[Going | None] = [] if are_apart(fight, who, patient.id) else [None]
            if not goings and self.ground and start and patient.place:
                ends = sorted(patient.place.hex.neighbours(), key=start.distance)
                goings += places.goings_to(fight, self.ground, start, ends, 1)
            chance = chance_to_reach(bonus(fight, who, "Medical").total, 15)
            need = 0.4 - 0.25 * lifeblood(fight, patient.id)
            for going in (each for each in goings if self._spare(each) and chance):
                gain = chance * need * self.unit - self.view.exposure([going.hexes[-1] if going else start])
                gambit = Gambit(deed="first aid", target=patient.id)
                yield self._scored(going, gambit, gain, f"Stabilize {patient.name}", "a friend is dying")


def _chores(view: Outlook, fight: Fight) -> Iterator[tuple[Chore, ...]]:
    """Standing up, loading, and taking up any weapon that may do better than those at hand."""
    who, ready = view.who, {each.name for each in arms.at_hand(fight, view.who)} | {arms.UNARMED}
    rise: tuple[Chore, ...] = (("stand", ""),) if fight[who].status.posture != "standing" else ()
    yield from [rise] if rise else ()
    for gun in unloaded(fight, who):
        if (arms.rounds_left(fight, who, gun) or 0) < max(gun.rate_of_fire, gun.magazine // 4):
            yield (("reload", gun.name),)
    now = view.promise([arm for arm in view.arms if arm.weapon.name in ready], view.hex)
    is_pressed = is_grappling(fight, who) or any(foe.apart in (0, 1) for foe in view.foes[:1])
    for weapon in stowed(fight, who):
        own = [arm for arm in view.arms if arm.weapon.name == weapon.name]
        if view.promise(own, view.hex) > now * (0.6 if is_pressed else 1) if own else not fight.turn(who).standard:
            yield (("draw", weapon.name),)
    for item in within_grasp(fight, who)[:3]:
        if is_plain(item.weapon) and (item.holder == who or len(view.arms) == 1):
            yield (("pick up", item.weapon.name),)


def _setups(view: Outlook, fight: Fight) -> Iterator[_Setup]:
    who = view.who
    yield _Setup(view, fight, ())
    for chores in _chores(view, fight) if view.foes and (actions_left(fight, who) or fight.turn(who).moved) else ():
        staged = _rehearsal(fight)
        if not all(is_allowed(staged, doing(staged, who, chore)) for chore in chores):
            continue
        verb, name = chores[-1]
        unit = view.promise(view.arms, view.hex)
        provokes = verb in ("reload", "pick up") or (fight[who].status.posture == "prone" and verb == "stand")
        price = _FUSS * unit * (-2 if verb == "reload" else 1) + (view.exposure([view.hex]) if provokes else 0)
        seen = view if verb != "pick up" else Outlook(staged, who)
        setup = _Setup(seen, staged, chores, price)
        weapon = arms.weapon_named(staged, who, name)
        if weapon and verb == "pick up" and weapon not in setup.at_hand:
            setup.held = [*seen.arms]
            setup.price += 0.5 * unit
        if weapon and not is_plain(weapon):
            kept = len(arms.held(staged, who)) > len(arms.held(fight, who))
            setup.held, setup.price = [*view.arms], price + (0.1 if kept else 0.6) * unit
        yield setup


def flight(fight: Fight, who: Id) -> Scored | None:
    """The way out for someone who has had enough; None for anyone else, and for the cornered."""
    if not has_had_enough(fight, who) or is_grappling(fight, who) or fight.vessel_of(who) is not None:
        return None
    legs, gambit = walker(fight, who), Gambit(deed="flee")
    ground, start = ground_for(fight, legs), position(fight, legs)
    foes = [hexes[0] for each in known_foes(fight, who) if (hexes := hexes_of(fight, each))]
    if fight[who].status.posture != "standing":
        gambit = Gambit((("stand", ""),))
    elif ground and start and foes:
        going, is_clear = places.way_out(fight, ground, start, foes)
        if not going and not is_clear:
            return None
        gambit = Gambit(deed="flee" if is_clear else "")
        gambit = gambit.__replace__(path=going.hexes, pace=going.pace) if going else gambit
    return Scored(1e9, gambit, "Flee", "it has had enough", fight, True)


def scored_gambits(fight: Fight, who: Id) -> list[Scored]:
    """Best first. The one with no label is to do no more."""
    view, found = Outlook(fight, who), list[Scored]()
    setups = list(_setups(view, fight))
    for setup in setups:
        found += setup.attacks()
    is_stuck = not found
    for setup in setups:
        if all(map(is_plain, setup.at_hand)) or not setup.chores:
            found += setup.others(is_stuck)
    found += setups[0].first_aid()
    return sorted(found, key=lambda each: -each.score)
