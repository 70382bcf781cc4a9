"""The GURPS fight that every rule is handed."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import compress
from math import inf
from operator import attrgetter, is_not
from typing import Any, Self

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.engine.effects import FightWithEffects
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.fight import Reply
from tracker.engine.hooks import Owners, joined
from tracker.engine.log import Entry
from tracker.engine.memo import Lookup, per_object, per_state
from tracker.engine.questions import Asking
from tracker.engine.rulebook import Rulebook
from tracker.engine.stages import Event, Step
from tracker.gurps.model.effects import Condition, Effect, Until
from tracker.gurps.model.feature_set import FeatureSet, feature_set
from tracker.gurps.model.features import Barred, CatalogueRow
from tracker.gurps.model.ids import TurnFlag
from tracker.gurps.model.items import has_items
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.sheet.weapon_kinds import carried
from tracker.gurps.model.status import (
    Fighter,
    Scene,
    SceneOf,
    Status,
    StatusOf,
    Turn,
    basic_speed_of,
    features_of,
    full_fp,
)
from tracker.gurps.model.techniques import techniques_of

TURN_PASSED: Event[None] = Event("the GM ends the turn")
ASKED: Step[Asking, Reply] = Step("a card is put to the table")
JOINED: Event[Id] = Event("a fighter joins")
SHEET_REPLACED: Event[Id] = Event("the GM has edited a sheet, or put another in its place")
LEFT: Event[Id] = Event("a fighter leaves")
PLACED: Event[Id] = Event("a command has left a fighter in another place")
BODY_CHANGED: Event[Id] = Event("a fighter may be able to do less than before, so what is under way asks again")

RIDER, CRIPPLED, CASTER, MAP = "a rider", "a crippled part", "a caster", "a map"
NO_HP, NO_FP, ABLATIVE, LARGE = "0 HP or less", "0 FP or less", "ablative armor", "SM above 0"
UNKNOWN_TRAIT, TECHNIQUE = "a trait that the catalogue lacks", "a technique"
EQUIPPED, POOL, CRIPPLED_EYE = "an item to use", "a pool of energy", "a crippled eye"
"""Owners of hooks."""
BAD_FOOTING, RAISED_GROUND = "ground with bad footing", "raised ground"
"""Those that a map brings, if it has any such hex."""


@per_object
def _owners_of_map(board: Board) -> Owners:
    grounds = [patch.terrain for patch in board.patches]
    found = {
        MAP: True,
        "darkness": board.darkness or any(each.darkness for each in grounds),
        BAD_FOOTING: any(each.bad_footing for each in grounds),
        RAISED_GROUND: any(each.elevation for each in grounds),
    }
    return frozenset(owner for owner, is_there in found.items() if is_there)


@per_object
def _owners_on(sheet: Sheet, features: FeatureSet) -> Owners:
    found = {
        ABLATIVE: any(armor.ablative for armor in sheet.armor),
        CASTER: sheet.spells,
        EQUIPPED: has_items(sheet),
        LARGE: sheet.sm > 0,
        POOL: sheet.pools,
        TECHNIQUE: techniques_of(sheet),
        UNKNOWN_TRAIT: sheet.unknown_traits,
    }
    return features.owners.union((owner for owner, has in found.items() if has), carried(sheet.weapons))


@lru_cache(maxsize=1024)
def _lost_and_gained(
    rulebook: Rulebook, was: str, had: tuple[TurnFlag, ...], now: str, has: tuple[TurnFlag, ...]
) -> tuple[int, int] | None:
    """The owners of hooks, from one maneuver with its turn's flags to another. None if they bring the same."""
    before, after = rulebook.bits(frozenset((was, *had))), rulebook.bits(frozenset((now, *has)))
    return None if before == after else (before & ~after, after)


_until = attrgetter("until")
_AWAY = CatalogueRow("not present")
_HAIR = 1e-12
"""Keeps copies in the order of their numbers, and is too small to upset any other tie."""


class Fight(FightWithEffects[Sheet, Status, Scene, Effect]):
    stored_as = Sheet, StatusOf, SceneOf, Effect
    condition_type = Condition

    def __init__(self, encounter: AnyEncounter, rulebook: Rulebook, log: list[Entry] | None = None) -> None:
        super().__init__(encounter, rulebook, log)
        self._features = Lookup(self._features_of)
        self.features: Callable[[Id], FeatureSet] = self._features.__getitem__
        """All that a fighter's traits, conditions and effects do, with the scene's effects."""
        self.bars = Lookup(self._bars_on)
        """What each fighter is barred from, and by which condition. Rules ask `capabilities`."""
        self.layout_memo: dict[object, Any] = {}
        """What follows from who stands where. It lasts until a place, a posture, a side or any features change."""
        self.footprints: dict[Id, tuple[Hex, ...]] = {}
        """The hexes that each covers. An entry lasts until one of those things changes for that fighter."""
        self.timers: dict[Id | None, int] | None = None
        """For each fighter's turns, and with None the clock: nothing ends before this count. None until it is asked."""

    def rank(self, who: Id) -> tuple[float, ...]:
        """Basic Speed, then DX, then one draw (B363), which copies share. Some traits outrank Speed."""
        fighter = self[who]
        draw = self.draw(_first_copies(self)[fighter.group] if fighter.group else who)
        return self.features(who).bonus("initiative"), basic_speed_of(fighter), fighter.sheet.dx, draw - who * _HAIR

    def _features_of(self, who: Id) -> FeatureSet:
        return features_of(self.encounter.combatants[who], self.encounter.scene.effects)

    def _bars_on(self, who: Id) -> dict[Barred, CatalogueRow]:
        fighter = self.encounter.combatants[who]
        bars: dict[Barred, CatalogueRow] = {}
        for effect in reversed(fighter.status.effects):
            if type(effect) is Condition:
                bars |= dict.fromkeys(effect.row.bars, effect.row)
        return bars if fighter.presence == "present" else {"fighting": _AWAY, **bars}

    def forget(self, was: AnyEncounter) -> None:
        now = self.encounter
        if (
            was.scene is not now.scene
            or was.board is not now.board
            or was.order is not now.order
            or len(was.combatants) != len(now.combatants)
        ):
            self._features.clear()
            self.bars.clear()
            self.layout_memo, self.footprints, self.timers = {}, {}, None
        else:
            for old, new in zip(was.combatants, now.combatants, strict=False):
                if old is not new:
                    self.forget_about(old, new)

    def forget_about(self, old: Fighter, new: Fighter) -> bool:
        """An area's features depend on the place, and a body on the ground lies as one of its effects says."""
        was, now, who = old.status, new.status, new.id
        is_new_layout = old.place is not new.place or was.posture != now.posture or old.side != new.side
        has_new_features = (
            old.sheet is not new.sheet
            or old.presence != new.presence
            or (is_new_layout and bool(self.encounter.scene.effects))
        )
        if has_new_features or was.effects is not now.effects:
            self.timers = None
            self.bars.pop(who, None)
            features = self._features.pop(who, None)
            is_new_layout |= has_new_features or now.posture != "standing" or features is not self.features(who)
        elif not is_new_layout and was.arms is not now.arms and was.__replace__(arms=now.arms) == now:
            return old.carrier != new.carrier
        if is_new_layout:
            self.layout_memo = {}
            self.footprints.pop(who, None)
        return was is not now or old.sheet is not new.sheet or old.carrier != new.carrier

    def _put_effects(self, who: Id, status: Status, kind: type[Effect]) -> None:
        """Most effects give no features, and change no footprint."""
        fighter = self.encounter.combatants[who]
        if kind.sources is not Effect.sources or (kind.takes_room and status.posture != "standing"):
            self._put(who, fighter.__replace__(status=status))
            return
        self._record(who, fighter.__replace__(status=status))
        if len(status.effects) < len(fighter.status.effects):
            self.timers = None
        elif (until := status.effects[-1].until) and self.timers is not None:
            self.timers[until.who] = min(until.count, self.timers.get(until.who, until.count))
        if len(status.effects) != len(fighter.status.effects) and (bit := self.rulebook.bit(kind)):
            self._survey.swap(who, bit, bit if kind in map(type, status.effects) else 0)

    def scratch(self) -> Self:
        made = super().scratch()
        made._features.update(self._features)
        made.bars.update(self.bars)
        made.layout_memo, made.footprints = self.layout_memo, self.footprints.copy()
        return made

    def fresh_status(self, sheet: Sheet) -> Status:
        return Status()

    def owners_on(self, combatant: Fighter) -> Owners:
        """Features, effects by class, and by name conditions, turn flags, maneuver and posture."""
        status = combatant.status
        owners: list[object] = [*status.turn.marks, status.turn.maneuver, status.posture]
        for effect in status.effects:
            owners.append(effect.name if type(effect) is Condition else type(effect))
        if combatant.carrier is not None:
            owners.append(RIDER)
        if status.crippled:
            owners.append(CRIPPLED)
            for each in status.crippled:
                owners.append(combatant.sheet.body.location(each.location).kind == "eye" and CRIPPLED_EYE)
        if status.injury and status.injury >= max_hp(combatant.sheet):
            owners.append(NO_HP)
        if status.fatigue and status.fatigue >= full_fp(combatant):
            owners.append(NO_FP)
        return joined(_owners_on(combatant.sheet, self.features(combatant.id)), *owners)

    def has_any(self, owners: Owners) -> bool:
        """As `has_owner`, for several at once."""
        return bool(self.hooks.in_fight & self.rulebook.bits(owners))

    def owners_around(self) -> Owners:
        effects = self.encounter.scene.effects
        features = feature_set(tuple([source for effect in effects for source in effect.sources()]))
        return features.owners.union(
            map(type, effects), _owners_of_map(self.encounter.board) if self.encounter.board else ()
        )

    def put_to_the_table(self, asking: Asking) -> Awaitable[Reply]:
        usual = FightWithEffects.put_to_the_table
        return ASKED(self, asking, usual) if self.is_watched else usual(self, asking)

    def end_turn(self) -> Awaitable[None]:
        self.begin_passage()
        return TURN_PASSED(self, None)

    async def joined(self, who: Id) -> None:
        await JOINED(self, who)

    async def left(self, who: Id) -> None:
        await LEFT(self, who)

    async def settle(self, before: AnyEncounter) -> None:
        """A weapon can leave a hand, and a sheet be rewritten, where no rule can be awaited."""
        then, everyone = before.combatants, self.encounter.combatants
        for was in compress(then, map(is_not, then, everyone)):
            now = everyone[was.id]
            if was.status.arms is not now.status.arms or was.sheet is not now.sheet:
                await BODY_CHANGED(self, now.id)
            if was.place is not now.place:
                await PLACED(self, now.id)

    def turn(self, who: Id) -> Turn:
        return self.encounter.combatants[who].status.turn

    def update_turn(self, who: Id, change: Callable[[Turn], Turn]) -> None:
        """The commonest change of all, which seldom brings an owner."""
        fighter = self.encounter.combatants[who]
        self._put_turn(fighter, fighter.status.__replace__(turn=change(fighter.status.turn)))

    def begin_turn(self, who: Id, turn: Turn) -> None:
        fighter = self.encounter.combatants[who]
        self.encounter = self.encounter.__replace__(active=who)  # type: ignore[misc]
        self._put_turn(fighter, fighter.status.__replace__(turn=turn, last_turn=fighter.status.turn))

    def _put_turn(self, fighter: Fighter, status: Status) -> None:
        was, now = fighter.status.turn, status.turn
        self._record(fighter.id, fighter.__replace__(status=status))
        if was.maneuver is not now.maneuver or was.marks is not now.marks:
            change = _lost_and_gained(self.rulebook, was.maneuver, was.marks, now.maneuver, now.marks)
            if change:
                self._survey.swap(fighter.id, *change)

    def is_anything_due(self, who: Id | None, count: float) -> bool:
        """Whether an effect may end by this turn of a fighter's, or second on the clock. Most often none does."""
        if self.timers is None:
            effects, self.timers = self.encounter.scene.effects, {}
            for fighter in self.encounter.combatants:
                effects += fighter.status.effects
            for until in filter(None, map(_until, effects)):
                if until.count < self.timers.get(until.who, inf):
                    self.timers[until.who] = until.count
        return who in self.timers and self.timers[who] <= count

    def note_progress(self, who: Id, effect: Effect, turn: Turn) -> None:
        """Set an effect together with figures of the turn. Its maneuver and its flags must be as they were."""
        self._put_effects(who, self[who].status.setting(effect).__replace__(turn=turn), type(effect))

    def set_turn_flag(self, who: Id, word: TurnFlag) -> None:
        """Remember a word until the fighter's next turn."""
        self.update_turn(who, lambda turn: turn.__replace__(marks=(*turn.marks, word)))

    def clear_turn_flag(self, who: Id, word: TurnFlag) -> None:
        self.update_turn(who, lambda turn: turn.__replace__(marks=tuple(mark for mark in turn.marks if mark != word)))

    def until_next_turn(self, who: Id, turns: int = 1) -> Until:
        return Until(self.turn(who).number + turns, who)

    def through_next_turn(self, who: Id, turns: int = 1) -> Until:
        return Until(self.turn(who).number + turns, who, end=True)

    def for_seconds(self, seconds: int) -> Until:
        return Until(self.encounter.clock + seconds)


@per_state
def _first_copies(fight: Fight) -> dict[str, Id]:
    return {each.group: each.id for each in reversed(fight.encounter.combatants)}
