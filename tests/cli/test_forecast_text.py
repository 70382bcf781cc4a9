DUEL = """# system: scifi20
add Al: BAB 30; Stamina 99; Gun 1d2+30, range 9
add Bo
Al joins side Heroes
Bo joins side Foes
"""


def test_a_hopeless_duel_is_told_by_side_and_by_fighter(cli):
    assert cli("play", "-", "--out", "a.encounter", stdin=DUEL).status == 0
    status, out, _ = cli("forecast", "a.encounter", "--runs", 3, "--seed", 1, "--workers", 1)
    assert status == 0 and "3 runs" in out
    assert "  Heroes win: 100%" in out and "  Foes win: 0%" in out
    assert "  Al: unconscious 0%, dying 0%, dead 0%\n" in out and "dead 100%" in out


def test_an_armed_starship_beats_a_hulk(cli):
    ships = """# system: scifi20
add Kite: ship; SI 100; Drive 2; Plant 2; Computer 3; Gunner 30; Laser 6d10, usp 5
add Hulk: ship; SI 5; Laser 1d2, usp 1
Kite joins side Heroes
Hulk joins side Foes
range short
"""
    assert cli("play", "-", "--out", "a.encounter", stdin=ships).status == 0
    status, out, _ = cli("forecast", "a.encounter", "--runs", 1, "--seed", 1, "--workers", 1)
    assert status == 0 and "  Heroes win: 100%" in out and "Kite: Laser" in out
    assert ": 1 run, " in out and "  Kite: disabled 0%, adrift 0%, destroyed 0%, fled 0%\n" in out
