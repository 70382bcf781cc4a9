import json
from itertools import product
from random import Random

import pytest

import tracker
from tests.table import Table
from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.cli.main import main
from tracker.engine.errors import BadInput
from tracker.engine.parameters import find_combatant
from tracker.files.encounters import open_encounter
from tracker.forecast.difficulty import Verdict, difficulty_named
from tracker.forecast.foes import NoRoom, changed, kinds_of_foe
from tracker.forecast.search import search, size
from tracker.forecast.summary import Summary
from tracker.forecast.trial import Trial
from tracker.scifi20.rules.vessels.ranges import separation
from tracker.scifi20.rules.vessels.status import speed

ANN = "add Ann: DR 20; Sword (20): 12d cut\nAnn is a PC"
ONE_TOO_MANY = f"{ANN}\nadd Rat: HP 2; Bite (8): 1d-3 cut\nadd Ogre: DR 200; Club (20): 60d cr"
SCIFI_ONE_TOO_MANY = (
    "add Ann: BAB 30; Stamina 99; Lifeblood 99; Gun 1d2+30, range 9\nAnn is a PC\nadd Rat\n"
    "add Ogre: BAB 30; Stamina 999; Lifeblood 999; Gun 1d2+300, range 9"
)


def searched(counts, threats, low, high):
    """Against a fight whose danger is the sum of its foes' threats."""
    steps, best = search(counts), None
    try:
        change = next(steps)
        while True:
            danger = sum((count + more) * threat for count, more, threat in zip(counts, change, threats, strict=True))
            best = change if low <= danger <= high else best
            change = steps.send(Verdict(danger < low, danger > high, danger))
    except StopIteration:
        return best


@pytest.mark.parametrize("seed", range(25))
def test_the_search_finds_as_small_a_change_as_trying_every_one(seed):
    random = Random(seed)
    counts, threats = [random.randint(1, 4) for _ in range(3)], [random.randint(1, 6) for _ in range(3)]
    low = random.randint(6, 45)
    fitting = [
        sum(abs(new - old) for new, old in zip(numbers, counts, strict=True))
        for numbers in product(range(20), repeat=3)
        if low <= sum(number * threat for number, threat in zip(numbers, threats, strict=True)) <= low + 4
    ]
    assert size(searched(counts, threats, low, low + 4)) == min(fitting)


def test_the_search_swaps_one_kind_for_another_and_never_removes_everyone():
    assert searched([1, 1], [10, 3], 6, 6) == (-1, 1)
    assert searched([2], [5], 0, 1) is None


@pytest.mark.parametrize(("system", "script"), [("gurps", ONE_TOO_MANY), ("scifi20", SCIFI_ONE_TOO_MANY)])
def test_the_unbeatable_foe_is_taken_out_in_one_step(system, script):
    fight = tracker.ScriptedFight.new(system)
    fight.play(script)
    before, found = fight.state(), fight.tune("Easy", apply=True)
    assert (found["tuning"]["reached"], found["tuning"]["changes"]) == (True, [{"name": "Ogre", "more": -1}])
    assert {each["name"] for each in fight.state()["combatants"]} == {"Ann", "Rat"}
    assert fight.forecast()["wins"] == found["wins"]
    fight.play("undo")
    assert fight.state() == before


def test_it_says_when_no_change_reaches_the_goal():
    fight = tracker.ScriptedFight.new()
    fight.play(f"{ANN}\nadd Ogre: DR 200; Club (20): 60d cr")
    found = fight.tune("fair")["tuning"]
    assert (found["reached"], found["changes"], "makes it Fair" in found["text"]) == (False, [], True)


def test_the_command_saves_the_tuned_fight(tmp_path, capsys):
    fight, source, out = tracker.ScriptedFight.new(), str(tmp_path / "a.encounter"), str(tmp_path / "b.encounter")
    fight.play(ONE_TOO_MANY)
    fight.save(source)
    assert main(["forecast", source, "--tune", "easy", "--out", out, "--workers", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == fight.tune("easy")
    assert len(tracker.ScriptedFight.open(out).state()["combatants"]) == 2


@pytest.mark.parametrize(("flags", "words"), [(["--tune", "brutal"], "Easy, Fair"), (["--out", "x"], "needs --tune")])
def test_bad_flags_are_named(flags, words, capsys):
    assert main(["forecast", "example:bridge", *flags]) == 2
    assert words in capsys.readouterr().err


def test_it_needs_a_party():
    fight = tracker.ScriptedFight.new()
    fight.play("add Ann\nadd Bo\nBo joins side Reds")
    with pytest.raises(BadInput, match="needs a party"):
        fight.tune("hard")


def test_new_foes_stand_on_their_own_side_of_a_wall_until_there_is_no_room():
    table = Table(f"{ANN}\nadd Orc\nmap 7 by 3\npaint rock at 4,0 to 4,2\nplace Ann at 0,1\nplace Orc at 5,1 facing NW")
    system, encounter = table.system, table.fight.encounter
    kinds = kinds_of_foe(system, encounter)
    places = [each.place for each in changed(system, encounter, kinds, [5])[1].present() if not each.player]
    assert {(each.hex.column, each.hex.row) for each in places} == set(product((5, 6), range(3)))
    assert {each.facing for each in places} == {table.combatant("Orc").place.facing}
    with pytest.raises(NoRoom):
        changed(system, encounter, kinds, [6])


def test_a_pcs_death_counts_once_a_run_and_only_if_it_is_in_the_table():
    summary = Summary(Table(f"{ANN}\nduplicate Ann\nadd Orc").fight.encounter)
    for winner, fates in (
        ("Foes", ((0, "dead"), (1, "dead"))),
        ("Foes", ((0, "dying"),)),
        ("Heroes", ((0, "dead"), (2, "dead"))),
        ("Heroes", ()),
    ):
        summary.add(Trial(winner, 1, 1, fates, {}))
    assert (summary.party_wins.chance, summary.party_deaths.chance) == (0.5, 0.5)
    assert [difficulty_named(name).verdict(summary).fits for name in ("hard", "deadly")] == [False, True]


@pytest.mark.parametrize(("crew", "deaths"), [("", 1), ("Al crews Mule as driver", 0)])
def test_a_lost_vessel_is_a_death_only_if_it_stands_for_its_crew(crew, deaths):
    summary = Summary(Table(f"add Mule: vehicle; SI 9\nadd Al\nMule, Al are pc\n{crew}", "scifi20").fight.encounter)
    summary.add(Trial("Foes", 1, 1, ((0, "destroyed"),), {}))
    assert summary.party_deaths.count_of == deaths


def with_one_more(example, name):
    controller = open_encounter(f"example:{example}").controller
    system, encounter = controller.system, controller.encounter
    kinds = kinds_of_foe(system, encounter)
    commands, quoted = changed(system, encounter, kinds, [int(kind.name == name) for kind in kinds])
    for command in commands:
        controller.do(command)
    return [(system.fight(each), len(encounter.combatants)) for each in (quoted, controller.encounter)]


def test_a_copy_of_a_vehicle_has_its_speed_and_ranges_both_as_quoted_and_as_applied():
    for fight, copy in with_one_more("chase", "Lancer"):
        bands = [separation(fight, copy, find_combatant(name, fight)).band for name in ("Mule", "Outrider")]
        assert (speed(fight, copy), bands) == (120, ["medium", "short"])


def test_a_copy_of_a_ship_on_the_plot_has_its_hex_heading_and_speed():
    for fight, copy in with_one_more("intercept", "Magpie"):
        assert (fight[copy].place, speed(fight, copy)) == (Place(Hex.at(5, 7), 3), 2)
