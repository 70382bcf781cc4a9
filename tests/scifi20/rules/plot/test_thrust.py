import pytest

from tests.scifi20.rules.plot.plotted import LASER, drawn, parts, plotted, tactical, where
from tests.scifi20.rules.vessels.fleets import SHIP, against, menu, odds
from tracker.board.hexes import Hex
from tracker.engine.errors import BadInput

A, B = f"Ant: {LASER}", f"Bee: {LASER}"
FAR = (B, "22,11", 1, 0)
RACK = f"Ant: {SHIP}; Missile rack 2d6, range extreme"


def coasted(stats=A, before=""):
    """At 14,11 after its move, on heading 1 at speed 2."""
    return plotted((stats, "14,13", 1, 2), FAR, before=before)


@pytest.mark.rule("sf.ship-coast")
def test_ship_coasts_as_its_turn_begins_even_when_disabled():
    played = coasted()
    assert where(played, "Ant") == ("14,11", 1, 2)
    played.play("Ant -100 si", "next", "next", "next")
    assert where(played, "Ant") == ("14,9", 1, 2)


@pytest.mark.rule("sf.ship-coast")
def test_astrogator_steers_on_the_strategic_plot_and_pilot_on_the_tactical():
    stats = f"{A}; Pilot 3; Astrogator 7"
    assert coasted(stats).play("Ant burns bank left").target == 7
    assert tactical((stats, "42,11", 1, 0), (B, "42,2", 1, 0)).play("Ant burns bank left").target == 3


@pytest.mark.parametrize(
    ("burn", "dc", "result"),
    [
        pytest.param("accelerate", 0, ("14,9", 1, 4), marks=pytest.mark.rule("sf.ship-thrust")),
        pytest.param("decelerate by 1", 0, ("14,12", 1, 1), marks=pytest.mark.rule("sf.ship-thrust")),
        pytest.param("bank right", 10, ("16,10", 3, 4), marks=pytest.mark.rule("sf.ship-bank")),
        pytest.param("bank left by 1", 10, ("13,10", 11, 3), marks=pytest.mark.rule("sf.ship-bank")),
        pytest.param("turn right", 20, ("16,11", 4, 4), marks=pytest.mark.rule("sf.ship-turn")),
        pytest.param("drift right", 0, ("16,12", 2, 2), marks=pytest.mark.rule("sf.ship-drift")),
        pytest.param("braking drift right", 10, ("15,12", 1, 0), marks=pytest.mark.rule("sf.ship-braking-drift")),
    ],
)
def test_maneuvers(burn, dc, result):
    played = coasted().play(f"Ant burns {burn}")
    if dc:
        assert against(played) == dc
        played.play(f"roll {dc}")
    assert where(played, "Ant") == result


@pytest.mark.rule("sf.ship-thrust", "sf.ship-turn")
def test_shift_is_bounded_by_the_drive_and_made_once_a_round():
    played = coasted()
    assert "at most the drive’s rating, 2" in played.play("Ant burns accelerate by 3").refusal
    assert "at least 2" in played.play("choose cancel", "Ant burns turn left by 1").refusal
    assert (
        "has made its maneuver" in played.play("choose cancel", "Ant burns accelerate", "Ant burns accelerate").refusal
    )


@pytest.mark.rule("sf.ship-failed-maneuver")
@pytest.mark.parametrize(
    ("second", "result"),
    [("roll 9", ("15,12", 1, 0)), ("roll 10", ("16,12", 2, 2)), ("roll 20\nchoose accelerate 2", ("14,9", 1, 4))],
)
def test_failed_bank_becomes_another_maneuver(second, result):
    played = coasted(f"{A}; Astrogator 6").play("Ant burns bank right", "roll 3", second)
    assert where(played, "Ant") == result


@pytest.mark.rule("sf.ship-evade")
def test_evading_adds_the_pilots_skill_at_short_range_only():
    played = plotted((f"{A}; Pilot 6; Agility 2", "14,11", 1, 0), (B, "14,7", 1, 0))
    assert "Short or Close" in played.play("Ant jinks").refusal
    assert played.play("choose cancel", "place Bee at 14,8", "Ant jinks")["Ant"]["ac"] == 18
    assert played.play("next", "next")["Ant"]["ac"] == 10


def test_dragging_offers_each_maneuver_at_the_hex_where_it_ends():
    played = coasted()
    mover = played.system.mover(played.fight, 0)
    assert [mover.reachable[Hex.at(*each)] for each in ((14, 9), (16, 10), (16, 11))] == [0, 1, 2]
    assert mover.route([Hex.at(14, 5)]) is None
    route = mover.route([Hex.at(16, 10)])
    assert route.caption == "Bank right 2 (move, DC 10): speed 4, heading 3"
    played.controller.do(route.command)
    assert played.play("roll 10").combatant("Ant").place == route.places[-1]
    assert not played.system.mover(played.fight, 0).reachable


@pytest.mark.parametrize(
    ("row", "end", "words"),
    [(8, 5, "heading 1"), (6, 3, "heading 1. Will coast off the plot next round"), (3, 0, ". Leaves the plot")],
)
def test_dragging_warns_of_leaving_the_plot(row, end, words):
    """The plot's top hex is 14,1. It has coasted 2 and accelerates 1, and so will coast 3 next round."""
    played = plotted((f"Ant: {LASER}", f"14,{row}", 1, 2), (f"Bee: {LASER}", "14,20", 1, 0))
    assert played.system.mover(played.fight, 0).route([Hex.at(14, end)]).caption.endswith(words)


@pytest.mark.rule("sf.ship-gravity")
def test_each_hex_of_a_well_pulls_toward_the_world():
    """15,11 lies southeast of the world and 15,10 northeast: one hex northwest, then one southwest."""
    played = plotted((A, "15,13", 1, 5), FAR, before="world Ash at 14,11", start=False)
    assert drawn(played, "vector") == [["15,13", "13,8"]]
    assert where(played.play("next"), "Ant") == ("13,8", 1, 5)


def approaching(speed=1, before=""):
    return plotted((A, "14,13", 1, speed), FAR, before=f"world Ash at 14,11 atmosphere 6 size 8\n{before}")


@pytest.mark.rule("sf.ship-planetfall")
def test_speed_one_beside_a_world_orbits():
    played = approaching()
    assert odds(played) == {"Enters orbit": "30%"}
    assert against(played.play("choose orbit")) == 15
    played.play("roll 15", "next", "next")
    assert (where(played, "Ant")[0], played["Ant"]["conditions"]) == ("14,12", ["in orbit"])


@pytest.mark.rule("sf.ship-planetfall")
def test_speed_one_onto_a_world_lands():
    played = approaching().play("choose descend")
    assert against(played) == 14
    played.play("roll 14", "next", "next")
    assert (where(played, "Ant"), played["Ant"]["si"]) == (("14,11", 1, 0), 100)


@pytest.mark.rule("sf.ship-planetfall")
def test_faster_through_a_world_crashes():
    assert approaching(3)["Ant"]["conditions"] == ["destroyed"]


@pytest.mark.rule("sf.ship-boarding")
def test_boarding_needs_one_hex_and_one_speed():
    played = tactical((A, "42,11", 1, 0), (B, "42,11", 1, 1), before="add Vega\nVega crews Ant")
    assert "one hex at one speed" in played.play("Vega crosses over to Bee").refusal
    played.play("choose cancel", "speed of Bee 0")
    assert "Board Bee…" in menu(played, "Pilot")
    assert played.play("Vega crosses over to Bee").combatant("Vega").carrier == played.id("Bee")


@pytest.mark.rule("sf.ship-missiles")
def test_missile_flies_six_then_twelve_and_attacks_with_the_bonus_of_its_launch():
    played = plotted((RACK, "14,20", 1, 0), (f"Bee: {SHIP}", "14,3", 1, 0))
    shown = odds(played.play("Ant opens fire on Bee", "choose hit"))
    played.play("choose launch", "next", "next")
    assert (played.question, drawn(played, "missile")[0][0]) == (None, "14,14")
    played.play("next", "next")
    assert (played.purpose, played.target, against(played), shown["Hit"]) == ("attack", 5, 10, "80%")
    played.play("roll 10", "roll 4 4", "skip")
    assert (played["Bee"]["si"], drawn(played, "missile")) == (92, [])


@pytest.mark.rule("sf.ship-missiles")
@pytest.mark.parametrize(("hex", "purpose"), [("20,8", "attack"), ("21,8", None)])
def test_missile_corrects_by_six_hexes_and_no_more(hex, purpose):
    played = plotted((RACK, "14,20", 1, 0), (f"Bee: {SHIP}", hex, 1, 0))
    played.play("Ant opens fire on Bee", "choose hit", "choose launch, heading 1", *["next"] * 4)
    assert played.purpose == purpose


def flight():
    wing = (f"{A}; Gunner 2; AR 1", "14,13", 1, 2), (f"Asp: {LASER}; Gunner 6; AR 5", "10,13", 1, 0)
    return plotted(*wing, FAR, before="Asp forms a squadron on Ant")


@pytest.mark.rule("sf.squadron")
def test_squadron_moves_as_one_on_one_turn():
    played = flight().play("Ant burns accelerate")
    assert where(played, "Asp") == where(played, "Ant") == ("14,9", 1, 4)
    assert "Asp" in menu(played, "Guns")
    assert played.play("next").active == "Bee"
    played.play("Ant -100 si", "next")
    assert (played.active, where(played, "Asp")[0]) == ("Asp", "14,5")


@pytest.mark.rule("sf.squadron")
def test_squadron_has_mean_ac_and_gunnery_and_its_commander_adds_two():
    played = flight()
    assert played["Ant"]["ac"] == played["Asp"]["ac"] == 13
    assert against(played.play("Ant directs the squadron at Bee")) == 10
    played.play("roll 10", "Asp opens fire on Bee", "choose damage")
    assert (played.target, parts(played)["directed"]) == (6, 2)


@pytest.mark.rule("sf.squadron")
def test_squadron_is_of_like_ships_and_can_be_left():
    played = plotted((A, "14,13", 1, 0), (f"Asp: {SHIP}", "10,13", 1, 0), FAR).play("Asp forms a squadron on Ant")
    assert "one type" in played.refusal
    assert flight().play("Asp leaves the squadron")["Asp"]["ac"] == 15


def test_the_pilots_menu_has_each_action_once_and_bars_orbit_far_from_a_world():
    played = tactical(
        (A, "42,11", 1, 0), (f"Asp: {SHIP}", "42,11", 1, 0), (B, "42,2", 1, 0), before="world Ash at 5,11"
    )
    pilot = next(each for each in played.system.turn_offers(played.fight) if each.label == "Pilot")
    assert [each.label for each in pilot.more].count("Dock with Asp (full round)") == 1
    assert "beside a world" in menu(played, "Pilot")["Enter orbit (full round)"].refusal


def test_beside_a_world_the_menu_has_its_atmosphere():
    played = plotted((A, "14,12", 1, 0), FAR, before="world Ash at 14,11 atmosphere 11 size 8")
    played.controller.do(menu(played, "Pilot")["Enter the atmosphere of Ash (full round)"].command)
    assert against(played) == 6 + 8


@pytest.mark.rule("sf.ship-planetfall")
def test_a_world_without_air_is_landed_on_unrolled():
    played = plotted((A, "14,13", 1, 1), FAR, before="world Ash at 14,11").play("choose descend")
    assert (played.question, where(played, "Ant"), played["Ant"]["conditions"]) == (None, ("14,11", 1, 0), [])


@pytest.mark.rule("sf.ship-planetfall")
def test_a_failed_entry_is_no_landing():
    played = approaching().play("choose descend", "roll 13")
    assert (played["Ant"]["speed"], played["Ant"]["conditions"]) == (1, [])


def test_a_world_placed_again_is_moved():
    played = coasted(before="world Ash at 5,11\nworld Elm at 8,8").play("world Elm at 8,14")
    shown = [(each.label, str(each.hexes[0])) for each in played.system.markings(played.fight) if each.style == "world"]
    assert [each for each in shown if each[0]] == [("Ash", "5,11"), ("Elm", "8,14")]


@pytest.mark.rule("sf.plot-switch")
def test_a_tactical_plots_worlds_close_with_it_and_its_missiles_fly_on():
    played = tactical((RACK, "42,20", 1, 0), (B, "42,2", 1, 0), before="world Ash at 5,11")
    played.play(
        "world Elm at 46,11", "Ant opens fire on Bee", "choose launch", "next", "speed of Bee 4", "next", "next"
    )
    shown = {each.label: str(each.hexes[0]) for each in played.system.markings(played.fight) if each.label}
    assert "Elm" not in shown and (shown["Ash"], shown["Missile 1"]) == ("5,11", "14,11")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ant burns bank", "which way"),
        ("Ant burns accelerate by 99", "more than the whole plot"),
        ("world Ash at 5,11 radius 6", "at most 5"),
    ],
)
def test_a_senseless_order_names_its_fault(line, cause):
    with pytest.raises(BadInput, match=cause):
        coasted().play(line)


@pytest.mark.rule("sf.ship-missiles")
def test_a_missile_that_flies_off_the_plot_is_lost():
    played = plotted((RACK, "14,20", 1, 0), (f"Bee: {SHIP}", "14,3", 1, 0))
    played.play("Ant opens fire on Bee", "choose hit", "choose launch, heading 7", "next", "next")
    assert "Missile 1 is lost" in played.log and drawn(played, "missile") == []


@pytest.mark.rule("sf.squadron")
def test_a_squadron_is_directed_before_it_fires():
    played = flight().play("Ant opens fire on Bee", "choose hit", "roll 1")
    assert "before it fires" in played.play("Ant directs the squadron at Bee").refusal


@pytest.mark.rule("sf.squadron")
def test_a_squadron_is_at_most_ten_and_outlasts_its_commanders_leaving():
    played = plotted(*((f"A{name}: {SHIP}", f"14,{row}", 1, 0) for row, name in enumerate("abcdefghijk", 2)), FAR)
    assert "at most 10" in played.play("Ab, Ac, Ad, Ae, Af, Ag, Ah, Ai, Aj, Ak form a squadron on Aa").refusal
    played.play("choose cancel", "Ab, Ac form a squadron on Aa", "Aa leaves the squadron")
    assert ["Squadron" in played.badges(name) for name in ("Aa", "Ab", "Ac")] == [False, True, True]


@pytest.mark.rule("sf.squadron")
def test_a_squadron_that_has_opened_fire_is_asked_for_its_other_guns_before_the_turn_ends():
    played = flight().play("Ant opens fire on Bee", "choose hit", "roll 1", "next")
    assert (played.purpose, played.active) == ("squadron fire", "Ant")
    played.play(f"choose {played.question.default}", "roll 1")
    assert played.active == "Bee"
    assert any(entry.text.startswith("Asp’s") and "misses Bee" in entry.text for entry in played.controller.log)
    held = flight().play("Ant opens fire on Bee", "choose hit", "roll 1", "next", "choose hold")
    assert held.active == "Bee" and "Asp holds fire." in [entry.text for entry in held.controller.log]


def test_the_card_names_the_burn():
    assert coasted().play("Ant burns bank left by 1").question.title.endswith(": bank left 1")
