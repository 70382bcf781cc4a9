"""The kinds of sheet. Each is tagged in its field "kind"."""

from tracker.scifi20.personal.sheet import Person, Thing
from tracker.scifi20.vessels.sheet import Vessel

Sheet = Person | Thing | Vessel
