import pytest

from tests.scifi20.rules.plot.plotted import GUN_CAR, LASER, drawn, parts, plotted, tactical, where
from tests.scifi20.rules.vessels.fleets import CAR, SHIP, fleet, menu
from tracker.engine.errors import BadInput

A, B = f"Ant: {LASER}", f"Bee: {LASER}"
FAR = (B, "20,11", 1, 0)


@pytest.mark.rule("sf.plots")
def test_sides_enter_by_the_edge_opposite_their_heading():
    played = fleet(A, B, before="plot on", start=False)
    assert (played.fight.encounter.board.scale, played.fight.encounter.board.facings) == (15_000, 12)
    played.play("Ant enters the plot on heading 1", "Bee enters the plot on heading 7")
    assert (where(played, "Ant"), where(played, "Bee")) == (("13,20", 1, 0), ("15,1", 7, 0))


@pytest.mark.rule("sf.plots")
def test_plot_is_twenty_hexes_across_and_leaving_it_leaves_the_fight():
    played = plotted((A, "14,21", 1, 20), FAR)
    assert where(played, "Ant") == ("14,1", 1, 20)
    played.play("next", "next")
    assert played.combatant("Ant").presence == "fled"
    assert "leaves the strategic plot" in played.log
    assert "has left the fight" in played.play("Ant opens fire on Bee").refusal
    assert played.play("choose cancel", "next").active == "Bee"
    assert "out of range" in played.play("Bee opens fire on Ant").refusal


@pytest.mark.rule("sf.plots")
@pytest.mark.parametrize(("stats", "strategic", "short"), [(SHIP, 1200, 60), (CAR, 600, 30)])
def test_round_lengths(stats, strategic, short):
    pair = (f"Ant: {stats}", "42,11", 1, 0), (f"Bee: {stats}", "42,5", 1, 0)
    assert tactical(*pair).play("next", "next").fight.encounter.clock == short
    apart = plotted((pair[0][0], "14,11", 1, 0), (pair[1][0], "14,5", 1, 0))
    assert apart.play("next", "next").fight.encounter.clock == strategic


def test_plot_takes_the_basic_pilot_actions_away_until_it_is_put_away():
    played = plotted((A, "14,11", 1, 0), FAR)
    assert not played.system.command("adjust_speed").offered(played.fight)
    assert "Bank, DC 10" in menu(played, "Astrogator")
    played.play("plot off")
    assert played.system.command("adjust_speed").offered(played.fight)
    with pytest.raises(BadInput, match="not a ship on a plot"):
        played.play("Ant burns accelerate")


@pytest.mark.rule("sf.plot-bands")
@pytest.mark.parametrize(
    ("hexes", "band"),
    [(1, "Short"), (3, "Short"), (4, "Medium"), (5, "Medium"), (6, "Long"), (8, "Long"), (9, "Very Long"),
     (16, "Very Long"), (17, "Extreme")],
)  # fmt: skip
def test_bands_by_strategic_hexes(hexes, band):
    played = plotted((A, "14,1", 1, 0), (B, f"14,{1 + hexes}", 1, 0)).play("Ant opens fire on Bee", "choose hit")
    assert played.question.notes[0].startswith(f"{band} range")


@pytest.mark.rule("sf.plot-bands")
def test_a_whole_tactical_plot_is_close_range():
    played = tactical((A, "42,1", 1, 0), (B, "42,21", 1, 0)).play("Ant opens fire on Bee")
    assert played.question.notes[0].startswith("Close range")
    assert played.target == 0


@pytest.mark.rule("sf.strategic-bonus")
def test_strategic_round_gives_five_to_hit_or_five_dice_to_all_its_shots():
    played = plotted((f"{A}; Other laser 2d6, range extreme", "14,11", 1, 0), FAR)
    played.play("Ant fires Laser at Bee", "choose damage")
    assert played.target == 0
    assert played.play("roll 15").question.dice.count == 7
    played.play("skip", "Ant fires Other laser at Bee")
    assert (played.purpose, played.target) == ("attack", 0)
    played.play("roll 2", "next", "next", "Ant fires Laser at Bee", "choose hit")
    assert played.target == 5
    assert played.play("roll 15").question.dice.count == 2


@pytest.mark.rule("sf.heading")
@pytest.mark.parametrize(
    ("heading", "hexes"),
    [(1, ["14,10", "14,9"]), (2, ["14,10", "15,9"]), (4, ["15,10", "16,11"]), (10, ["13,11", "12,11"]),
     (12, ["13,10", "13,9"])],
)  # fmt: skip
def test_even_headings_go_first_to_the_point_before(heading, hexes):
    played = plotted((A, "14,11", heading, 1), FAR)
    assert where(played, "Ant")[0] == hexes[0]
    assert where(played.play("next", "next"), "Ant")[0] == hexes[1]


@pytest.mark.rule("sf.heading")
def test_headings_wrap_round():
    played = plotted((A, "14,11", 12, 0), FAR).play("Ant burns bank right by 1", "roll 10")
    assert where(played, "Ant")[1] == 2


@pytest.mark.rule("sf.plot-switch")
def test_entering_a_foes_hex_opens_the_tactical_plot_at_the_side_crossed():
    played = plotted((A, "14,13", 1, 2), (B, "14,11", 5, 0)).play("roll entry 1")
    assert (where(played, "Ant"), where(played, "Bee")) == (("37,20", 1, 2), ("42,11", 5, 0))
    assert played.question is None
    assert played.fight.encounter.board.scale == 750


@pytest.mark.rule("sf.plot-switch", "sf.vessel-aoo")
def test_passing_through_draws_fire_from_anywhere_and_may_maneuver():
    played = plotted((A, "14,13", 1, 5), (B, "14,11", 1, 0)).play("roll entry 4")
    assert played.options.keys() == {"Laser", "hold"}
    played.play("choose Laser", "roll 15", "roll 3 4", "skip")
    assert played["Ant"]["si"] == 93
    assert where(played.play("Ant burns accelerate by 2"), "Ant") == ("43,18", 1, 7)


def test_friends_share_a_strategic_hex():
    played = plotted((A, "14,13", 1, 2), (f"Asp: {SHIP}", "14,11", 1, 0), FAR)
    assert (where(played, "Ant")[0], played.question) == ("14,11", None)


@pytest.mark.rule("sf.plot-switch", "sf.short-tactical")
@pytest.mark.parametrize(("used", "bonus"), [(1, 3), (10, 3), (11, 2), (16, 2), (17, 1), (18, 1), (19, None)])
def test_leaving_the_tactical_plot_ends_the_strategic_round_with_what_is_left(used, bonus):
    played = tactical((A, "42,1", 1, 0), (B, "42,11", 1, 0))
    played.play(*["next"] * (2 * used - 1), "speed of Ant 1", "next")
    assert (where(played, "Ant"), where(played, "Bee")) == (("14,10", 1, 1), ("14,11", 1, 0))
    assert played.fight.encounter.board.columns == 29
    played.play("Ant opens fire on Bee")
    if bonus is None:
        assert "Too little" in played.refusal
    else:
        assert parts(played.play("choose hit"))["strategic round"] == bonus
    assert played.play("cancel", "next", "next").fight.encounter.clock == 1200


def three(before=""):
    return plotted((f"Cat: {LASER}", "8,15", 1, 1), (A, "14,11", 1, 0), (B, "14,11", 1, 0), before=before)


@pytest.mark.rule("sf.multilevel")
def test_strategic_vessel_moves_once_in_twenty_tactical_rounds_and_fires_plain():
    played = three()
    played.play(*["next"] * 3, "Cat burns accelerate")
    assert "once in 20" in played.refusal
    assert played.play("choose cancel", "Cat opens fire on Ant").target == 0
    played.play("cancel", *["next"] * 3 * 18)
    assert where(played, "Cat")[0] == "8,14"
    assert where(played.play(*["next"] * 3), "Cat")[0] == "8,13"


@pytest.mark.rule("sf.multilevel")
def test_strategic_vessel_may_instead_fire_once_with_its_bonus():
    played = three("switch one-strategic-attack on").play("Cat opens fire on Ant", "choose hit")
    assert played.target == 5
    played.play("roll 2", *["next"] * 3, "Cat opens fire on Ant")
    assert "has made its attacks" in played.refusal


@pytest.mark.rule("sf.vessel-aoo")
@pytest.mark.parametrize(
    ("hex", "mount", "provoked"),
    [("42,12", "", True), ("42,13", "", False), ("42,12", ", front", True), ("42,12", ", rear", False)],
)
def test_adjacent_foe_whose_mount_bears_has_an_opportunity(hex, mount, provoked):
    played = tactical((f"Ant: {CAR}", "42,11", 1, 0), (f"Bee: {GUN_CAR}{mount}", hex, 1, 0))
    assert played.play("Ant throttles to 20").purpose == ("opportunity" if provoked else "maneuver")


@pytest.mark.rule("sf.vessel-aoo")
def test_one_opportunity_a_round_which_leaves_the_gunner_their_turn():
    played = tactical((f"Ant: {CAR}", "42,11", 1, 20), (f"Bee: {GUN_CAR}", "43,10", 1, 0))
    played.play("Ant steers straight", "choose Gun", "roll 2")
    assert (played.question, where(played, "Ant")[0]) == (None, "42,9")
    assert played.play("next", "Bee opens fire on Ant").purpose == "attack"


@pytest.mark.rule("sf.vessel-aoo", "sf.sand")
@pytest.mark.parametrize(("answer", "spent"), [("skip", 0), ("roll 2", 1)])
def test_a_skipped_opportunity_spends_no_ammunition_and_no_sand(answer, spent):
    ant, bee = f"Ant: {CAR}; Sandcaster, usp 2, ammo 3", f"Bee: {CAR}; Laser 2d6, range extreme, ammo 5"
    played = tactical((ant, "42,11", 1, 20), (bee, "43,10", 1, 0))
    played.play("Ant steers straight", "choose Laser", "choose 1", answer)
    assert (played.question, where(played, "Ant")[0]) == (None, "42,9")
    assert [sum(played.combatant(name).status.fired.values()) for name in ("Ant", "Bee")] == [spent, spent]
    assert played.log.count("Bee fires as") == spent


@pytest.mark.rule("sf.vessel-aoo")
def test_no_opportunity_on_the_strategic_plot():
    played = plotted((f"Ant: {CAR}", "14,11", 1, 0), (f"Bee: {GUN_CAR}", "14,12", 1, 0))
    assert played.play("Ant throttles to 20").purpose == "maneuver"


def test_fixed_mount_fires_only_into_its_quarter():
    played = plotted((f"{A}, front", "14,11", 1, 0), FAR).play("Ant opens fire on Bee")
    assert "outside the front arc" in played.refusal
    assert played.play("choose cancel", "heading of Ant 3", "Ant opens fire on Bee").purpose == "barrage"
    assert played.system.arcs(played.fight, 0)


def test_next_position_is_drawn():
    assert drawn(plotted((A, "14,14", 1, 3), FAR), "vector") == [["14,11", "14,8"]]


@pytest.mark.rule("sf.short-tactical")
def test_leaving_in_the_first_tactical_round_keeps_the_whole_bonus():
    played = tactical((A, "42,1", 1, 0), (B, "42,11", 1, 0)).play("Ant burns accelerate by 1")
    assert played.play("Ant opens fire on Bee", "choose hit").target == 5


@pytest.mark.rule("sf.plot-switch")
def test_vehicle_that_passes_through_may_go_on_at_the_tactical_level():
    played = plotted((f"Ant: {CAR}", "14,13", 1, 40), (f"Bee: {CAR}", "14,11", 1, 0))
    played.play("Ant steers straight", "roll entry 4", "Ant steers straight")
    assert where(played, "Ant") == ("43,16", 1, 40)


def test_people_inside_a_hull_have_no_token():
    played = plotted((A, "14,11", 1, 0), FAR, before="add Vega\nVega crews Ant")
    assert played.combatant("Vega").place is None


def test_blast_on_the_strategic_plot_catches_only_its_target():
    others = (f"Bee: {CAR}", "14,12", 1, 0), (f"Cat: {CAR}", "14,12", 1, 0)
    played = plotted((f"Ant: {GUN_CAR}, radius 20", "14,11", 1, 0), *others)
    played.play("Ant opens fire on Bee", "choose hit", "roll 15", "roll reflex 2", "roll 3 4")
    assert (played["Bee"]["si"], played["Cat"]["si"]) == (93, 100)


def test_the_choices_before_a_shot_show_its_odds():
    def odds(played):
        return played.system.odds(played.fight, played.question).by_option

    assert odds(plotted((A, "14,11", 1, 0), FAR).play("Ant opens fire on Bee")) == {
        "hit": "80% hit",
        "damage": "55% hit",
    }
    assert odds(plotted((A, "14,13", 1, 5), (B, "14,11", 1, 0)).play("roll entry 4")) == {"Laser": "55% hit"}
