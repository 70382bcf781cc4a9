import json
import multiprocessing
import threading
from multiprocessing.connection import Connection

import pytest

import tracker
from tests.table import Table
from tracker.cli.main import main
from tracker.engine.errors import BadInput
from tracker.forecast.runs import MOST_RUNS, Forecast
from tracker.forecast.summary import Share

FIGHTER = "HP 10; DR 1; Sword (12): 1d+2 cut"


def forecast(edit="", runs=150, workers=0, seed=1, fighter=FIGHTER):
    table = Table(f"add Ann: {fighter}\nadd Bob: {fighter}\nAnn joins side Heroes\n{edit}")
    return Forecast(table.system, table.fight.encounter, runs, seed, workers)


def test_mirrored_sides_win_equally_often():
    low, high = forecast(runs=300).wait().wins("Heroes").interval
    assert low < 0.5 < high


@pytest.mark.parametrize("edge", ["Sword (17): 1d+2 cut", "HP 20", "DR 4"])
def test_more_skill_hp_or_dr_wins_more(edge):
    assert forecast(f"edit Ann: {edge}", runs=100).wait().wins("Heroes").interval[0] > 0.5


def test_a_seed_gives_the_same_runs_with_any_number_of_workers():
    alone, shared = forecast(runs=12), forecast(runs=12, workers=2)
    alone.wait(), shared.wait()
    assert alone.trials == shared.trials
    assert not shared.is_running
    other = forecast(runs=12, seed=2)
    other.wait()
    assert other.trials != alone.trials


def test_a_stalemate_is_a_draw():
    walled = "map 9 by 3\npaint rock at 4,0 to 4,2\nplace Ann at 0,1\nplace Bob at 8,1"
    assert forecast(walled, runs=2).wait().wins(None).count_of == 2


def test_the_loser_is_counted_as_out():
    summary = forecast("edit Ann: Sword (20): 6d cut; Dodge 16; DR 20", runs=20).wait()
    assert summary.fate(1, "dead").count_of + summary.fate(1, "unconscious").count_of == 20


def test_it_says_what_the_tactics_never_use():
    said = forecast("edit Ann: Spells: Fireball-15, Zap-15\ntactics for Bob simple").assumptions
    assert "Not used: the spells Zap." in said
    assert [line.rpartition(": ")[2] for line in said[:2]] == ["Ann.", "Bob."]


def test_one_side_alone_is_refused():
    with pytest.raises(BadInput, match="two sides"):
        forecast("Bob joins side Heroes")


def test_the_wilson_interval_of_eight_in_ten():
    assert Share(8, 10).interval == pytest.approx((0.490, 0.943), abs=0.001)


def test_the_subcommand_counts_every_run(capsys):
    assert main(["forecast", "example:bridge", "--runs", "3", "--workers", "1", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["wins"].keys() == {"Heroes", "Foes"}
    assert sum(result["wins"].values()) + result["draws"] == result["runs"] == 3


def test_bystanders_are_left_alone_and_win_nothing():
    with_crowd = forecast("add Cy\nCy joins side Neutral", runs=10)
    summary = with_crowd.wait()
    assert set(with_crowd.sides) == {"Heroes", "Foes"}
    assert summary.wins("Neutral").count_of == summary.fate(2, "unconscious").count_of == 0


def test_the_command_stops_with_a_message_if_a_worker_is_killed(monkeypatch, capsys):
    usual, others = Forecast.wait, set(multiprocessing.active_children())

    def wait_without_one(self):
        (set(multiprocessing.active_children()) - others).pop().kill()
        return usual(self)

    monkeypatch.setattr(Forecast, "wait", wait_without_one)
    assert main(["forecast", "example:bridge", "--runs", "10000", "--workers", "2"]) == 1
    out, error = capsys.readouterr()
    assert (out, "worker processes was ended" in error, "Traceback" in error) == ("", True, False)
    assert set(multiprocessing.active_children()) <= others


def test_a_sure_thing_stops_after_eighty_runs():
    """With n wins of n the interval reaches down to n / (n + 1.96²), which is 95% from 73 on. It looks every ten."""
    assert forecast("edit Ann: Sword (20): 6d cut; Dodge 16; DR 20", runs=None).wait().runs == 80


def test_a_close_fight_stops_within_five_points_at_the_same_run_whatever_the_workers():
    alone, shared = (forecast(runs=None, workers=workers, fighter="Sword (16): 9d cut") for workers in (0, 2))
    wins = alone.wait().wins("Heroes")
    shared.wait()
    assert alone.trials == shared.trials
    assert 0.3 < wins.chance < 0.7 and 330 <= wins.runs <= 400
    assert all(abs(end - wins.chance) <= 0.05 for end in wins.interval)


def test_the_most_runs_are_enough_for_any_chance():
    assert max(Share(count, MOST_RUNS).margin for count in range(MOST_RUNS + 1)) <= 0.05


@pytest.mark.parametrize(
    ("system", "ann", "lost"),
    [
        ("gurps", "DR 30; Tactics simple; Maul (16): 2d cr", lambda status: status.injury),
        ("scifi20", "Stamina 99; Lifeblood 99; BAB 5; Maul 2d6", lambda status: status.lifeblood_lost),
    ],
)
def test_the_damage_is_what_the_foes_lost_by_attacker_and_weapon(system, ann, lost):
    table = Table(f"add Ann: {ann}\nAnn is a PC\nadd Bob: Tactics simple\nduplicate Bob", system)
    made = Forecast(table.system, table.fight.encounter, 5)
    done = {each.label: each.average for each in made.wait().damage}
    assert max(done, key=done.get) == "Ann: Maul"
    ends = [made.replay(number)[1].encounter for number in range(5)]
    assert sum(average for cause, average in done.items() if "Bob" not in cause) == pytest.approx(
        sum(lost(end[who].status) for end in ends for who in (1, 2)) / 5
    )


def test_the_fight_is_never_sent_from_the_callers_thread(monkeypatch):
    """A send blocks until a booting worker reads it, once the fight outgrows the pipe."""
    usual, senders = Connection.send, []
    monkeypatch.setattr(Connection, "send", lambda *sent: (senders.append(threading.current_thread()), usual(*sent)))
    big = "\n".join(f"note on {name}: {'x' * 90_000}" for name in ("Ann", "Bob"))
    assert forecast(big, runs=2, workers=1).wait().runs == 2
    assert senders and threading.current_thread() not in senders


def test_python_gives_what_the_command_line_prints(capsys):
    main(["forecast", "example:bridge", "--runs", "2", "--seed", "4", "--workers", "1", "--json"])
    assert tracker.ScriptedFight.open("example:bridge").forecast(runs=2, seed=4) == json.loads(capsys.readouterr().out)
