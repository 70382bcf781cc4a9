"""What other people's programs rely on. Add to these lists freely, and never take anything out."""

import inspect
import json

import tracker

FIGHT = "add Ann: Speed 6; Axe (12): sw+2 cut, Reach 1\nAnn is a PC\nadd Orc\nstart\nOrc takes 6 cut"


def test_the_exported_names_and_their_arguments():
    assert {"BadInput", "ScriptedFight", "__version__"} <= set(tracker.__all__)
    fight = tracker.ScriptedFight
    for method, pinned in {
        fight.new: ["system", "seed"],
        fight.open: ["source", "seed"],
        fight.play: ["self", "script", "name"],
        fight.save: ["self", "path"],
        fight.state: ["self"],
    }.items():
        parameters = list(inspect.signature(method).parameters.values())
        assert [each.name for each in parameters[: len(pinned)]] == pinned
        assert all(each.default is not each.empty for each in parameters[len(pinned) :])
    assert (fight.new().log, fight.new().notices) == ([], [])


def test_the_flags_and_keys_of_play(cli):
    assert cli("play", "-", "--out", "a.encounter", "--seed", 3, stdin=FIGHT).status == 0
    state = json.loads(cli("play", "-", "--from", "a.encounter", "--json").out)
    assert {"title", "round", "active", "combatants", "question"} <= state.keys()
    assert {"who", "purpose", "target", "title", "options"} <= state["question"].keys()
    keys = "name side presence hp fp shock move dodge posture conditions crippled"
    assert set(keys.split()) <= state["combatants"][0].keys()


def test_the_flags_and_keys_of_sheet(cli):
    cli("play", "-", "--out", "a.encounter", stdin=FIGHT)
    ann = json.loads(cli("sheet", "a.encounter", "--json").out)[0]
    keys = "name system warnings st dx iq ht will per hp_max fp_max basic_speed basic_move sm skills traits weapons"
    assert set(keys.split()) <= ann.keys()
    assert {"name", "called", "usage", "level", "damage", "follow_ups", "linked"} <= ann["weapons"][0].keys()
    other = json.loads(cli("sheet", "example:boarding", "--json").out)[0]
    assert {"name", "system", "warnings", "summary", "sheet"} <= other.keys()


def test_the_flags_and_keys_of_forecast(cli):
    found = json.loads(cli("forecast", "example:bridge", "--runs", 1, "--seed", 1, "--workers", 1, "--json").out)
    assert {"runs", "wins", "draws", "intervals", "median_rounds", "assumptions", "combatants"} <= found.keys()
    assert {"name", "unconscious", "crippled", "dead"} <= found["combatants"][0].keys()
