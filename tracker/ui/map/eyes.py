"""The GM's map as one fighter sees it."""

from tracker.engine.encounter import Id
from tracker.engine.fight import AnyFight
from tracker.engine.map_fog import Sight
from tracker.engine.public_map import public_board, public_markings, spilled_light
from tracker.ui.map.scene import Scene


def seen_by(scene: Scene, fight: AnyFight, who: Id) -> Scene:
    """The tokens are still the GM's, and can be moved."""
    sight = Sight(fight, who)
    sides = {marking.side: marking.side for marking in scene.markings if marking.side is not None}
    return scene._replace(
        board=public_board(sight),
        tokens=tuple(token for token in scene.tokens if sight.sees(token.who)),
        markings=public_markings(sight, (*scene.markings, *spilled_light(sight)), sides),
        seen=sight.clear,
        for_players=True,
        eyes=sight.eyes,
        remembered=frozenset(),
    )
