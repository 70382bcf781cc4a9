"""A fight as it is stored: state, log and the action in progress, with each image kept once."""

from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from tracker.engine.answerers import Answerer
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.log import Entry
from tracker.engine.map_images import image_key
from tracker.engine.system import RuleSystem
from tracker.engine.tape import Action, Issued, Tape
from tracker.files.formats import MAX_NESTING
from tracker.files.scene_images import Gathered, Images, lifted_images, with_each_state

_IMAGE = "$image"

EncounterT = TypeVar("EncounterT")


class StoredAction(Struct, Generic[EncounterT], forbid_unknown_fields=True):
    before: EncounterT
    log_length: int
    tape: Tape


class Snapshot(NamedTuple):
    """Nothing in it changes afterwards, so another thread may write it."""

    system: RuleSystem
    encounter: AnyEncounter
    log: list[Entry]
    action: Action | None

    @classmethod
    def of(cls, controller: Controller) -> "Snapshot":
        return cls(controller.system, controller.encounter, controller.log.copy(), controller.action)

    def reopened(self, answerer: Answerer) -> tuple[Controller, list[str]]:
        """A controller that stands where the fight stood, and notices for the user."""
        controller = Controller(self.system, self.encounter, self.log, answerer)
        if self.action is None or controller.resume(self.action):
            return controller, []
        return controller, [
            "The fight was saved in the middle of an action that now plays out differently. "
            "It stands as it was saved, and that action has ended there."
        ]


def split_images(snapshot: Snapshot) -> tuple[AnyEncounter, StoredAction[AnyEncounter] | None, Images]:
    """The state and the action with only the keys of their images, and the images themselves."""
    images = all_images(snapshot.encounter)
    if snapshot.action is None:
        return _without_images(snapshot.encounter), None, images
    before, log_length = snapshot.action.before, snapshot.action.log_length
    images, loose = Gathered.of(images, all_images(before)), dict[str, bytes]()

    def lifted(value: Any) -> Any:
        if isinstance(value, bytes):
            loose[key := image_key(value)] = value
            return {_IMAGE: key}
        if isinstance(value, dict):
            return {key: lifted(each) for key, each in value.items()}
        return [lifted(each) for each in value] if isinstance(value, list | tuple) else value

    tape = tuple(
        _with_arguments(step, lifted(msgspec.to_builtins(step.command.arguments, builtin_types=(bytes,))))
        if isinstance(step, Issued)
        else step
        for step in snapshot.action.tape
    )
    stored = StoredAction(_without_images(before), log_length, tape)
    return _without_images(snapshot.encounter), stored, Gathered.of(images, loose)


def join_images(
    encounter: AnyEncounter, action: StoredAction[AnyEncounter] | None, images: Images
) -> tuple[AnyEncounter, Action | None]:
    def known(key: object) -> str:
        if not isinstance(key, str) or key not in images:
            raise BadInput(f"the image {str(key)[:70]} is missing")
        return key

    def filled(state: AnyEncounter) -> AnyEncounter:
        adventure = state.adventure and with_each_state(state.adventure, filled)
        return state.__replace__(images=Gathered({known(key): images for key in state.images}), adventure=adventure)

    def restored(value: Any, depth: int = 0) -> Any:
        if depth > MAX_NESTING:
            raise RecursionError
        if isinstance(value, dict):
            if value.keys() == {_IMAGE} and depth:
                return images[known(value[_IMAGE])]
            return {key: restored(each, depth + 1) for key, each in value.items()}
        return [restored(each, depth + 1) for each in value] if isinstance(value, list) else value

    def in_play(state: AnyEncounter) -> AnyEncounter:
        state = filled(state)
        return state.__replace__(images=dict(state.images))

    if action is None:
        return in_play(encounter), None
    tape = tuple(
        _with_arguments(step, restored(step.command.arguments)) if isinstance(step, Issued) else step
        for step in action.tape
    )
    return in_play(encounter), Action(in_play(action.before), action.log_length, tape)


def all_images(encounter: AnyEncounter) -> Images:
    return Gathered.of(lifted_images(encounter.adventure)[1] if encounter.adventure else {}, encounter.images)


def _without_images(encounter: AnyEncounter) -> AnyEncounter:
    adventure = encounter.adventure and lifted_images(encounter.adventure)[0]
    return encounter.__replace__(images=dict.fromkeys(encounter.images, b""), adventure=adventure)


def _with_arguments(step: Issued, arguments: dict[str, Any]) -> Issued:
    return step.__replace__(command=step.command.__replace__(arguments=arguments))
