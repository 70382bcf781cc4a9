"""An adventure's scenes share its file's pictures, so that each is stored once, and read only when it is needed."""

from collections.abc import Callable, Iterator, Mapping

from tracker.engine.encounter import AnyAdventure, AnyEncounter
from tracker.engine.memo import per_object

Images = Mapping[str, bytes]


class Gathered(Mapping[str, bytes]):
    """Pictures, each left in the mapping that holds it. Nothing is read until one is looked up."""

    def __init__(self, holders: dict[str, Images]) -> None:
        self._holders = holders

    @classmethod
    def of(cls, *holders: Images) -> "Gathered":
        return cls({key: holder for holder in holders for key in holder})

    def __getitem__(self, key: str) -> bytes:
        return self._holders[key][key]

    def __contains__(self, key: object) -> bool:
        return key in self._holders

    def __iter__(self) -> Iterator[str]:
        return iter(self._holders)

    def __len__(self) -> int:
        return len(self._holders)


def with_each_state(adventure: AnyAdventure, change: Callable[[AnyEncounter], AnyEncounter]) -> AnyAdventure:
    scenes = (
        each.__replace__(prepared=change(each.prepared), left=each.left and change(each.left))
        for each in adventure.scenes
    )
    return adventure.__replace__(scenes=tuple(scenes))


@per_object
def lifted_images(adventure: AnyAdventure) -> tuple[AnyAdventure, Images]:
    """With only the keys of its pictures, and the pictures. Recovery asks at each input."""
    holders: list[Images] = []

    def lifted(state: AnyEncounter) -> AnyEncounter:
        holders.append(state.images)
        return state.__replace__(images=dict.fromkeys(state.images, b""))

    return with_each_state(adventure, lifted), Gathered.of(*holders)
