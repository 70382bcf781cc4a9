"""The GM's map as one fighter sees it."""

from tracker.engine.encounter import Id
from tracker.engine.map_fog import Sight
from tracker.engine.public_map import public_board, public_markings, spilled_light
from tracker.ui.document import Document
from tracker.ui.map.scene import Scene


def seen_by(scene: Scene, document: Document, who: Id) -> Scene:
    """The tokens are still the GM's, and can be moved. A foe sees its hidden friends, and by their lights."""
    fight, viewer = document.fight.scratch(), document.encounter[who]
    for each in document.encounter.listed():
        if each.hidden and each.side == viewer.side and (each.id == who or not viewer.player):
            fight.update(each.id, lambda combatant: combatant.__replace__(hidden=False))
    sight, markings = Sight(fight, who), tuple(document.system.markings(fight))
    sides = {marking.side: marking.side for marking in markings if marking.side is not None}
    return scene._replace(
        board=public_board(sight),
        tokens=tuple(token for token in scene.tokens if sight.sees(token.who)),
        markings=public_markings(sight, (*markings, *spilled_light(sight)), sides),
        seen=sight.clear,
        for_players=True,
        eyes=sight.eyes,
        remembered=frozenset(),
    )
