"""Holding effects on a combatant or the scene. Each rule system has its own base class of effect."""

from functools import reduce
from operator import or_
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.encounter import AnyEncounter, Encounter, Id, SceneT, SheetT
from tracker.engine.fight import Fight
from tracker.engine.rulebook import Rulebook
from tracker.engine.views import Badge

EffectT = TypeVar("EffectT")
E = TypeVar("E", bound=Struct)

ID_FIELDS = ("target", "other", "holder", "caster")
"""The names that an effect gives to fields that hold a combatant's id, so that files can be checked for them."""


class BaseEffect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="effect"):
    """What the effects of all rule systems have."""

    shown: ClassVar[Badge | None] = None
    """Its badge. In the text and the tip, a field's name in braces stands for its value, or for a combatant's name."""
    gives_away: ClassVar[bool] = False
    """Whether the players get the badge only if they know of those whom it names."""
    stands_alone: ClassVar[bool] = False
    """Nothing that happens to another changes what it makes of anyone's row or sheet: see `Game.linked`."""

    @property
    def owner(self) -> object:
        """What the hooks that it brings are `owned_by`."""
        return type(self)

    def badge(self, encounter: AnyEncounter) -> Badge | None:
        """How the turn order shows it, if at all. One that a template cannot word overrides this."""
        if self.shown is None:
            return None
        fields = _Wording(self, encounter)
        text, tip = self.shown.text.format_map(fields), self.shown.tip.format_map(fields)
        named = (getattr(self, name, None) for name in ID_FIELDS if self.gives_away)
        return self.shown.__replace__(text=text, tip=tip, subjects=tuple(who for who in named if who is not None))


class _Wording(Struct):
    """An effect's fields and properties, as its badge words them."""

    effect: BaseEffect
    encounter: AnyEncounter

    def __getitem__(self, name: str) -> object:
        value = getattr(self.effect, name)
        return self.encounter[value].name if name in ID_FIELDS else value


class Holder(Struct, Generic[EffectT], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Generic, so that files can decode the effects through the union of all that the rulebook lists.

    Effects are matched by their exact class: `isinstance` is slow on Structs, and these run all the time.
    """

    effects: tuple[EffectT, ...] = ()

    def all(self, kind: type[E]) -> list[E]:
        found: list[Any] = []
        for effect in self.effects:
            if type(effect) is kind:
                found.append(effect)
        return found

    def one(self, kind: type[E]) -> E | None:
        effect: Any
        for effect in self.effects:
            if type(effect) is kind:
                return effect
        return None

    def adding(self, effect: EffectT) -> Self:
        return replace(self, effects=(*self.effects, effect))

    def setting(self, effect: EffectT) -> Self:
        """With this as the only effect of its class."""
        kind = type(effect)
        return replace(self, effects=(*[each for each in self.effects if type(each) is not kind], effect))

    def without(self, gone: EffectT | type[EffectT]) -> Self:
        """Without one effect, or all of a class."""
        kind, kept = type(gone), []
        for each in self.effects:
            if type(each) is not gone and (type(each) is not kind or each != gone):
                kept.append(each)
        return self if len(kept) == len(self.effects) else replace(self, effects=tuple(kept))


HolderT = TypeVar("HolderT", bound=Holder[Any])


class FightWithEffects(Fight[SheetT, HolderT, SceneT], Generic[SheetT, HolderT, SceneT, EffectT]):
    """A fight in which the scene and each combatant's status are a `Holder`.

    An effect has `until`, which is None or has a `who`; and `owner`, which is what brings its hooks.
    """

    stored_as: ClassVar[tuple[Any, Any, Any, type]]
    """The sheet, the status and the scene, the last two still generic; and the base class of effects."""
    condition_type: ClassVar[Any]
    """The class of effect that holds a condition's `name`."""

    @classmethod
    def encounter_type(cls, rulebook: Rulebook, whole: bool = True) -> Any:
        """The fully parameterised `Encounter` that files decode to. Unless `whole`, it may lack some effects."""
        sheet, status, scene, base = cls.stored_as
        kinds = rulebook.all(type) if whole else rulebook.imported(type)
        effects = reduce(or_, (kind for kind in kinds if issubclass(kind, base)))
        return cast(Any, Encounter)[sheet, status[effects], scene[effects]]

    def is_on(self, switch: str) -> bool:
        return switch in self.encounter.switches

    def add_effect(self, who: Id, effect: EffectT) -> None:
        self._put_effects(who, self.encounter.combatants[who].status.adding(effect), type(effect))

    def set_effect(self, who: Id, effect: EffectT) -> None:
        """Replace any other effect of the same class."""
        self._put_effects(who, self.encounter.combatants[who].status.setting(effect), type(effect))

    def _put_effects(self, who: Id, status: HolderT, kind: type[Any]) -> None:
        """A status that differs only in the effects of one class."""
        self.update_status(who, lambda _: status)

    def replace_effect(self, who: Id, old: EffectT, new: EffectT) -> None:
        self.update_status(who, lambda status: status.without(old).adding(new))

    def end_effect(self, who: Id, effect: EffectT | type[EffectT]) -> None:
        was = self.encounter.combatants[who].status
        if (status := was.without(effect)) is not was:
            self._put_effects(who, status, effect if isinstance(effect, type) else type(effect))

    def add_to_scene(self, effect: EffectT) -> None:
        self.change_scene(lambda scene: cast(Any, scene).adding(effect))

    def end_in_scene(self, effect: EffectT | type[EffectT]) -> None:
        self.change_scene(lambda scene: cast(Any, scene).without(effect))


AnyFightWithEffects = FightWithEffects[Any, Any, Any, Any]


def missing_combatants(encounter: AnyEncounter) -> list[str]:
    """What is wrong with a file whose effects refer to combatants that it does not hold."""
    holders = [("The scene", encounter.scene), *((each.name, each.status) for each in encounter.combatants)]
    return [
        f"{name} has an effect that refers to a missing combatant, number {who}."
        for name, holder in holders
        for effect in holder.effects
        for who in (effect.until and effect.until.who, *(getattr(effect, field, None) for field in ID_FIELDS))
        if isinstance(who, int) and not 0 <= who < len(encounter.combatants)
    ]
