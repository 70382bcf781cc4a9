"""The players get what their characters witnessed, under the names that they knew, and nothing else."""

import json
import re
from itertools import takewhile
from pathlib import Path
from random import Random

import pytest

from tests.gurps.field import SWORD, field
from tests.random_play import SEEDS, step
from tests.scifi20.fights import fight
from tests.table import Table
from tracker import ScriptedFight
from tracker.board.hexes import Hex
from tracker.engine.controller import Controller
from tracker.engine.log_events import Attacked, ConditionBegan, Hit, Moved, RoundBegan, SceneLeft, Wounded
from tracker.engine.public import public_log, public_view
from tracker.engine.questions import Batch, Choice, Chose, throw
from tracker.files.encounters import open_encounter
from tracker.files.examples import example_names

SYSTEMS = pytest.mark.parametrize("system", ["gurps", "scifi20"])
ALDA = "add Alda\nAlda is PC\n"
WALLED = f"map 20 by 10\n{ALDA}place Alda at 2,5\nadd Dragon\nplace Dragon at 15,5\n"
WALL = "wall from 8.5,-0.5 to 8.5,10"


def told(table):
    return [entry.text for entry in public_log(table.fight)]


def view(table):
    return public_view(table.system, table.fight, table.question, table.controller.latest_entries)


def everything(table):
    return repr((view(table), told(table)))


def badges(table, name):
    return [badge.text for fighter in view(table).fighters if fighter.name == name for badge in fighter.badges]


@SYSTEMS
@pytest.mark.parametrize("before", ["", "add Orc\nstart"], ids=["setting up", "in the fight"])
def test_a_newcomer_who_is_hidden_and_renamed_is_known_only_by_the_new_name(system, before):
    table = Table(ALDA + before, system)
    settle(table, Random(0))
    table.play("add Vampire", "Vampire is stunned", "hide Vampire", "rename Vampire to Butler", "reveal Butler")
    assert ("Vampire" in everything(table), "Butler joins the fight." in told(table)) == (False, True)
    table.play("next")
    settle(table, Random(0))
    table.play("Alda is stunned", "rename Butler to Count")
    assert ("Vampire" in everything(table), "Butler joins the fight." in told(table)) == (False, True)


@pytest.mark.parametrize("later", ["rename Bo to Vampire", "hide Bo", "remove Bo", "Bo is invisible"])
def test_what_was_witnessed_stays_as_it_was_told(later):
    table = field("Ann is a PC", Bo=f"10,9 S; {SWORD}", Ann="10,10 N").play("Bo attacks Ann", "roll 16", later)
    assert told(table)[3:5] == ["Bo attacks Ann with Broadsword.", "Bo misses."]


@pytest.mark.parametrize("fog", ["", "fog sight"])
def test_what_is_set_up_behind_a_wall_is_never_told(fog):
    table = Table(f"{WALLED}fire at 17,7\n{WALL}\n{fog}\nturn Alda")
    assert not re.search("Dragon|Fire", everything(table))
    assert told(table.play("Alda is stunned", "fog off")) == ["Alda joins the fight.", "Second 1", "Alda is stunned."]


@SYSTEMS
@pytest.mark.parametrize(
    ("lines", "is_seen"), [("", True), (WALL, False), (f"fog off\n{WALL}", True), (f"{WALL}\nclear fog at 15,5", True)]
)
def test_among_walls_the_players_see_by_sight_unless_the_gm_says_otherwise(system, lines, is_seen):
    assert ("Dragon" in everything(Table(WALLED + lines, system))) == is_seen


@SYSTEMS
@pytest.mark.parametrize("condition", ["blinded", "unconscious"])
def test_a_pc_who_cannot_see_clears_no_fog(system, condition):
    table = Table(f"{WALLED}{WALL}\nadd Bo\nBo is PC\nplace Bo at 12,5", system)
    assert "Dragon" in everything(table)
    assert "Dragon" not in everything(table.play(f"Bo is {condition}"))


def test_an_entry_records_which_pcs_witnessed_it():
    table = Table(f"{WALLED}{WALL}\nadd Bo\nBo is PC\nplace Bo at 12,5\nturn Alda\nDragon is stunned")
    entry = table.controller.log[-1]
    assert (entry.subjects, entry.witnesses, entry.event) == ((1,), (2,), ConditionBegan(1, "stunned"))


def test_a_pcs_poison_and_charm_show_only_by_their_symptoms():
    table = Table(ALDA + "start")
    healthy = everything(table)
    assert everything(table.play("Alda suffers arsenic", "effect Charmed by vampire on Alda")) == healthy
    assert badges(table.play("Alda is nauseated"), "Alda") == ["Nauseated"]


@pytest.mark.parametrize(("role", "shows"), [("Mage is a PC", True), ("hide Mage", False)])
def test_a_spell_on_a_pc_shows_if_the_party_cast_it(role, shows):
    table = Table(f"{ALDA}add Mage: Spells: Haste-14 (time 1 sec)\n{role}\nturn Mage")
    table.play("Mage casts Haste on Alda, effect +1 move", "choose cast", "roll 9")
    assert ("Haste" in table.badges("Alda"), "Haste" in everything(table)) == (True, shows)


def test_a_hidden_name_in_a_weapon_does_not_silence_the_line():
    table = Table("add Al: Dragon Blade (14): 2d cut, Reach 1\nadd Orc\nadd Dragon\nAl is a PC\nreserve Dragon")
    assert "Al attacks Orc with Dragon Blade." in told(table.play("turn Al", "Al attacks Orc", "roll 16"))


def test_a_blow_from_nowhere_is_felt_and_gives_nothing_away():
    table = field("Ann is a PC\nhide Bo", Bo=f"10,9 S; {SWORD}", Ann="10,10 N; HP 30")
    table.play("Bo attacks Ann", "roll 10", "choose none", "roll damage 2")
    assert told(table)[2:] == ["Someone attacks Ann.", "Ann does not defend.", "Ann is hit in the torso."]
    events = [entry.event for entry in table.controller.log]
    assert all(each in events for each in (RoundBegan(1), Attacked(0, 1), Hit(0, 1), Wounded(1, 1, 3, 0, "Broadsword")))


def test_an_invisible_gunman_is_someone():
    table = fight("Bo: Pistol 1d6, range 30", "Ann", before="Ann is a PC\nBo is invisible")
    table.play("Bo attacks Ann", "roll 1")
    assert (told(table)[-1], "Bo" in everything(table)) == ("Someone misses Ann.", False)


def test_a_hidden_foe_who_only_watches_is_not_even_someone():
    table = field("Ann is a PC\nhide Bo", Bo=f"10,9 S; {SWORD}", Ann="10,10 N").play("Bo evaluates Ann")
    assert told(table) == ["Ann joins the fight.", "Second 1"]


def test_one_who_walks_into_fog_is_seen_to_go_but_not_where():
    table = field("Ann is a PC\nclear fog at 10,2", Bo="10,2 S", Ann="10,10 N").play("Bo moves to 10,4")
    assert told(table)[-1] == "Bo moves out of sight."
    assert Moved(0, (Hex.at(10, 2), Hex.at(10, 3), Hex.at(10, 4))) in [entry.event for entry in table.controller.log]


@pytest.mark.parametrize(("eyes", "is_seen"), [("ST 10", False), ("Advantages: See Invisible", True)])
def test_one_who_is_invisible_by_a_trait_is_not_listed(eyes, is_seen):
    table = Table(f"add Ann: {eyes}\nAnn is a PC\nadd Wraith: Advantages: Invisibility\nstart")
    assert ("Wraith" in everything(table)) == is_seen


def test_the_count_of_a_group_does_not_give_away_the_hidden_among_it():
    assert told(Table("add 2 Orc\nhide Orc 2")) == ["Orc 1 joins the fight."]


def test_the_first_releases_lines_show_only_while_their_subjects_do():
    path = Path(__file__).parents[1] / "files" / "version_1" / "gurps.encounter"
    old = json.loads(path.read_bytes())
    opened = ScriptedFight.open(path)
    opened.play("fog off")
    listed = {fighter["name"] for fighter in opened.players_view()["fighters"]}
    known = {each["id"] for each in old["encounter"]["combatants"] if each["name"] in listed}
    shown = [each["text"] for each in old["log"] if each.get("audience") == "all" and known >= {*each.get("about", ())}]
    assert opened.players_log == shown
    assert "Orc joins the fight." in shown
    opened.play("hide Orc")
    assert "Orc" not in " ".join(opened.players_log)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", example_names())
def test_no_public_line_has_a_name_that_it_does_not_declare(name, seed):
    start, random = open_encounter(f"example:{name}").controller, Random(seed)
    renamed = tuple(each.__replace__(name=f"Qx{each.id}x") for each in start.encounter.combatants)
    controller = Controller(start.system, start.encounter.__replace__(combatants=renamed), random=Random(seed))
    for _ in range(150):
        step(controller, random)
    first_scene = takewhile(lambda entry: type(entry.event) is not SceneLeft, controller.log)
    public = [entry for entry in first_scene if entry.audience == "all"]
    assert public
    for entry in public:
        assert {int(who) for who in re.findall(r"Qx(\d+)x\b(?! \d)", entry.text)} <= set(entry.subjects), entry.text


ARMS = {"gurps": "HP 60; HT 16; Axe (12): 1d cut, Reach 1", "scifi20": "Stamina 90; Con 30; Axe 1d6"}
SECRETS = {
    "gurps": (
        "Ann suffers arsenic",
        "effect Cursed on Ann",
        "fire at 17,8",
        "smoke at 16,2",
        "{} takes 2 cr",
        "effect Hasted on Orc",
    ),
    "scifi20": ("{} takes 3", "{} is shaken", "{} is prone", "{} is dazzled"),
}
ANY_SECRET = ("note on Orc: a coward", "secret label Trap at 3,3", "paint brush at 15,8", "label Hoard at 18,1")
UNSEEN = ("hide {}", "reserve {}", "{} is invisible", "place {} at 15,5")


def settle(table, random):
    while question := table.question:
        if isinstance(question, Choice):
            table.controller.answer(Chose(question.default))
        else:
            slot, roll = next(iter(question.rolls.items())) if isinstance(question, Batch) else (0, question)
            table.controller.answer(throw(roll, random, slot))


def brawl(system, seed, secret_seed=None):
    """What the players get before, during and after each attack of one fight, with or without secrets beside it."""
    dice, secret, name = Random(seed), Random(secret_seed), f"Lurker{secret_seed}"
    table = Table(f"map 20 by 10\nadd Ann: {ARMS[system]}\nAnn is a PC\nadd Orc: {ARMS[system]}", system)
    table.play("place Ann at 2,5 facing N", "place Orc at 2,4 facing S", "initiative Ann 20" * (system == "scifi20"))
    table.play("initiative Orc 10" * (system == "scifi20"))
    if secret_seed is not None:
        table.play(f"add {name}: {ARMS[system]}", f"{name} joins side Cult", f"place {name} at 14,8")
        table.play(f"initiative {name} 15" * (system == "scifi20"), secret.choice(UNSEEN).format(name))
        table.play(f"place {name} at 6,8" * (table.combatant(name).hidden and secret.random() < 0.5))
    table.play(WALL, "start")
    for _ in range(8):
        settle(table, dice)
        if table.active == name:
            table.play("next")
            settle(table, dice)
        if secret_seed is not None:
            table.play(secret.choice((*SECRETS[system], *ANY_SECRET)).format(name))
            settle(table, secret)
        yield public_view(table.system, table.fight), told(table)
        table.play(f"{table.active} attacks {'Orc' if table.active == 'Ann' else 'Ann'}")
        yield view(table), told(table)
        settle(table, dice)
        yield view(table), told(table)
        table.play("next")


@SYSTEMS
@pytest.mark.parametrize("seed", range(3 * len(SEEDS)))
def test_fights_that_differ_only_in_what_the_pcs_cannot_know_look_the_same(system, seed):
    plain = list(brawl(system, seed))
    assert len(plain[-1][1]) > 12
    assert list(brawl(system, seed, secret_seed=seed)) == plain
