"""Takes the party of one table into the fight of another, as a GM does in an adventure."""

from tracker.engine.adventure import scene_names
from tracker.engine.scenes import add_scene, as_argument, go_to


def go_on(earlier, later):
    """The earlier table, now in the later one's scene."""
    earlier.controller.do(add_scene(as_argument(later.fight.encounter)))
    earlier.controller.do(go_to(len(scene_names(earlier.fight.encounter)) - 1))
    return earlier
