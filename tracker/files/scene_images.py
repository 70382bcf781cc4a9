"""An adventure's scenes share its file's pictures, so that each is stored once."""

from collections.abc import Callable

from tracker.engine.encounter import AnyAdventure, AnyEncounter
from tracker.engine.memo import per_object


def with_each_state(adventure: AnyAdventure, change: Callable[[AnyEncounter], AnyEncounter]) -> AnyAdventure:
    scenes = (
        each.__replace__(prepared=change(each.prepared), left=each.left and change(each.left))
        for each in adventure.scenes
    )
    return adventure.__replace__(scenes=tuple(scenes))


@per_object
def lifted_images(adventure: AnyAdventure) -> tuple[AnyAdventure, dict[str, bytes]]:
    """With only the keys of its pictures, and the pictures. Recovery asks at each input."""
    images: dict[str, bytes] = {}

    def lifted(state: AnyEncounter) -> AnyEncounter:
        images.update(state.images)
        return state.__replace__(images=dict.fromkeys(state.images, b""))

    return with_each_state(adventure, lifted), images
