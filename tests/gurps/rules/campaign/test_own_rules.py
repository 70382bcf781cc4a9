"""The GM's own traits, spells, items and conditions."""

import msgspec
import pytest

from tests.random_play import assert_survives_saving
from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.files.gurps.own_catalogue import OWN_RULES
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.features import CatalogueRow, Hurt
from tracker.gurps.model.own_rules import OwnRule, OwnTrait, with_rules
from tracker.gurps.rules.campaign.own_rules import drop_own_rule, rules_in, use_own_rule


def rule(kind, name, *features, **keys):
    return msgspec.convert({"rule": kind, "row": {"name": name, "page": "", "features": features, **keys}}, OwnRule)


def table(sheet, *rules):
    table = Table(f"add Ann: HP 20; Speed 6; {sheet}\nadd Bo: HP 20\nAnn is a PC\nBo is a PC")
    for each in rules:
        table.controller.do(use_own_rule(each))
    return table


BARK = rule("trait", "Barkskin", {"kind": "dr", "bonus_per_level": 2})
TONIC = rule("item", "Tonic", {"kind": "action", "maneuver": "ready", "then": [{"kind": "heal", "amount": "4"}]})
SHELL = rule("spell", "Shell", {"kind": "dr", "bonus": 3}, energy=2, lasts=60, tone="good")
SOGGY = rule("condition", "Soggy", {"kind": "score", "to": "move", "bonus": -2})


def test_a_trait_works_by_its_level_and_undo_takes_it_away(tmp_path):
    fight = table("Traits: Barkskin 2", BARK).play("Ann takes 7 cr")
    assert fight["Ann"]["hp"] == 20 - (7 - 4)
    assert [each.play for each in abilities_of(fight.combatant("Ann").sheet)] == ["automatic"]
    assert rules_in(fight.controller.encounter) == [BARK]
    assert_survives_saving(fight.controller, tmp_path / "own.encounter")
    assert fight.play("undo", "undo", "Ann takes 4 cr")["Ann"]["hp"] == 16


def test_it_wins_over_ours_until_it_is_dropped():
    mine = rule("trait", "Combat Reflexes", {"kind": "score", "to": "move", "bonus": 1})
    fight = table("Traits: Combat Reflexes", mine)
    assert fight["Ann"]["move"] == 7
    fight.controller.do(drop_own_rule(mine))
    assert fight["Ann"]["move"] == 6


def test_an_item_is_used_and_counted_down():
    fight = table("Gear: Tonic x2", TONIC).play("Ann -9 hp", "Ann uses Tonic")
    assert fight["Ann"]["hp"] == 11 + 2 * 4  # With HP 20, healing is doubled (B424).
    assert "Tonic: 1 left" in fight.log


def test_a_spell_costs_protects_and_lapses(tmp_path):
    fight = table("Spells: Shell-14", SHELL).play(
        "Ann casts Shell on Bo, energy 2", "choose cast", "roll 9", "Bo takes 5 cr"
    )
    assert (fight["Ann"]["fp"], fight["Bo"]["hp"]) == (8, 18)
    assert_survives_saving(fight.controller, tmp_path / "own.encounter")
    assert fight.play("pass 2 minutes", "Bo takes 5 cr")["Bo"]["hp"] == 13


def test_a_condition_can_be_put_on_and_lifted(tmp_path):
    fight = table("", SOGGY).play("Bo is soggy")
    assert fight["Bo"]["move"] == 3
    assert_survives_saving(fight.controller, tmp_path / "own.encounter")
    assert fight.play("Bo is not soggy")["Bo"]["move"] == 5


@pytest.mark.parametrize(
    ("feature", "why"),
    [
        ({"kind": "dr", "bonus": 10**9}, "too large"),
        ({"kind": "grant", "trait": "Nothing At All"}, "no trait"),
        ({"kind": "summon", "creature": "Nothing At All"}, "only as the program"),
    ],
)
def test_what_cannot_be_played_is_refused(feature, why):
    with pytest.raises(BadInput, match=why):
        table("", rule("trait", "Odd", feature))


def test_such_a_row_in_a_file_is_left_to_the_gm():
    sheet = table("Traits: Odd").combatant("Ann").sheet
    sheet = with_rules(sheet, [OwnTrait(CatalogueRow("Odd", "", (Hurt("lots"),)))])
    assert [each.play for each in abilities_of(sheet)] == ["manual"]


def test_the_catalogue_keeps_the_last_rule_of_each_kind_and_name():
    harder = rule("trait", "barkskin", {"kind": "dr", "bonus": 9})
    OWN_RULES.keep(BARK, TONIC, SHELL, SOGGY)
    OWN_RULES.keep(harder)
    assert OWN_RULES.own() == [harder, TONIC, SHELL, SOGGY]
