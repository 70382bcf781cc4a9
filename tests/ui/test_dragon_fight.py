import pytest

from tracker.board.hexes import Hex
from tracker.resources import resource


@pytest.mark.rule("mnt.riding", "fly.combat")
def test_a_knight_rides_out_and_the_dragon_dives(sit):
    gm = sit(resource("examples", "dragon.txt").read_text(encoding="utf-8"))
    gm.drag_token("Thunder", Hex.at(15, 8))
    assert gm.combatant("Dame Ysolde").place.hex == Hex.at(15, 8)
    gm.command("turn to Dragon")
    gm.window.maneuvers.setFixedWidth(400)  # However wide the font, what applies only now stays in sight.
    gm.settle()
    gm.click("Fly")
    gm.pick("Down 2 yards")
    assert gm.combatant("Dragon").status.condition("flying").level == 2
