"""One ability, and how it plays."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.gurps.model.features import Feature, LeftToGM, awaits_the_gm

Play = Literal["automatic", "prompted", "manual", "none"]
HEADINGS: dict[Play, str] = {
    "manual": "Left to the GM",
    "prompted": "Asked on the card",
    "automatic": "Automated",
    "none": "No bearing on a fight",
}
"""In the order in which a GM needs to know of them."""
NO_BEARING = "No bearing on a fight."


class Ability(NamedTuple):
    name: str
    kind: Literal["trait", "spell", "technique", "attack", "item"]
    does: str
    """For a manual one, it says which part is left to the GM."""
    play: Play


def play_of(features: Iterable[Feature]) -> Play:
    """The least automatic of the features decides."""
    features = list(features)
    if any(type(each) is LeftToGM for each in features):
        return "manual"
    if any(map(awaits_the_gm, features)):
        return "prompted"
    return "automatic" if features else "none"
