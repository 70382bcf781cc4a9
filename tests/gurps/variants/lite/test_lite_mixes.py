import pytest

from tests.both_ways import off_and_on
from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.files.encounters import open_encounter, save_encounter
from tracker.forecast.runs import Forecast
from tracker.gurps.analysis.odds.prospects import prospect
from tracker.gurps.rulebook import RULEBOOK
from tracker.gurps.views.sheet.tiles import body_parts

LOCATIONS = "margin-locations random-locations skull-dr face-to-skull veins joints spine lasting-wounds head-knockdown"
OPTIONS = "beat ruse defensive-feint ranged-feint ranged-deceptive evaluate-cancels"
CLASHES = {
    ("lite.one-parry", "screen.multiple-parries"),
    ("lite.flat-move-attack", "screen.move-and-attack"),
    *(("lite.no-fumbles", key) for key in RULEBOOK.switches if key.startswith("situations.") and "fumble" in key),
    ("lite.simple-crits", "situations.subdue-crit"),
    *(("lite.no-hit-locations", f"screen.{name}") for name in LOCATIONS.split()),
    ("lite.no-hit-locations", "situations.tall-targets"),
    ("lite.no-position", "situations.height"),
    ("lite.simple-parry", "situations.flat-parry"),
    *(("lite.few-options", f"screen.{name}") for name in OPTIONS.split()),
}


def test_these_switches_clash_and_no_others_of_the_three_texts():
    keys = [key for key in RULEBOOK.switches if key.partition(".")[0] in ("lite", "screen", "situations")]
    assert {(a, b) for a in keys for b in keys if a < b and RULEBOOK.clash(frozenset((a, b)))} == CLASHES


def test_a_clash_is_refused_with_its_reason():
    with pytest.raises(BadInput, match="no fumbles to change"):
        Table("preset Special Situations\nswitch lite.no-fumbles on")


@pytest.mark.parametrize(("preset", "prefix", "count"), [("Lite", "lite.", 14), ("Special", "situations.", 24)])
def test_a_preset_turns_on_all_of_its_text(preset, prefix, count):
    switches = Table(f"preset {preset}").fight.encounter.switches
    assert len(switches) == count
    assert all(key.startswith(prefix) for key in switches)


def odds(switch, ann, orc, line):
    return [prospect(table.fight, table.question.subject) for table in off_and_on(switch, ann, orc, line)]


def test_the_odds_follow_the_switches():
    """Of 216 rolls, 81 make a 9 and 160 a 12. 1d+5 is 8.5 on average."""
    off, on = odds("lite.flat-move-attack", "Club (16): 1d cr", "", "Ann attacks Orc, maneuver move and attack")
    assert (off.hits, on.hits) == pytest.approx((81 / 216, 160 / 216))
    off, on = odds("lite.plain-damage", "Pick (12): 1d+5(2) cr", "HP 30; DR 4", "Ann attacks Orc")
    assert (off.injury / off.lands, on.injury / on.lands) == pytest.approx((6.5, 4.5))
    off, on = odds("situations.scale", "Weight 900; Club (12): 1d+5 cr", "HP 99", "Ann attacks Orc")
    assert (off.injury / off.lands, on.injury / on.lands) == pytest.approx((8.5, 17))


@pytest.mark.parametrize("preset", ["Lite", "Special Situations"])
def test_the_forecast_follows_the_switches(preset):
    """Ann's 8 to 18 passes DR 20 only with its divisor, and a sixteenth of it passes nothing."""

    def wins(line):
        ann, bob = "Sword (14): 2d+6(10) cut", "DR 20; Weight 900000; Sword (10): 1d cut"
        table = Table(f"add Ann: {ann}\nadd Bob: {bob}\nAnn joins side Heroes\n{line}")
        return Forecast(table.system, table.fight.encounter, 12, 1, 0).wait().wins("Heroes").count_of

    assert wins(f"preset {preset}") == 0
    assert wins("") > 6


def test_a_change_in_mid_action_is_followed_undone_and_saved(tmp_path):
    table = Table("add Ann: Sword (14): 1d cut\nadd Orc: HP 10\nAnn attacks Orc at neck")
    assert (table.target, table.play("preset Lite").target) == (9, 14)
    save_encounter(tmp_path / "lite.encounter", table.controller)
    assert open_encounter(str(tmp_path / "lite.encounter")).controller.question.target.total == 14
    assert table.play("undo\nundo\nAnn attacks Orc at neck").target == 9


def test_the_diagram_shows_only_the_body():
    tables = off_and_on("lite.no-hit-locations")
    assert [len(body_parts(table.fight, 0)) for table in tables] == [16, 1]


def test_a_shield_used_as_cover_gives_no_db_even_against_guns():
    ann, orc = "Pistol (14): 2d pi, Range 99/999", "Shield (12): DB 2"
    tables = off_and_on("screen.shield-cover", ann, orc, "Ann attacks Orc, range 2", "lite.shield-db-all")
    tables[1].play("set shield as cover")
    assert [(table.target, table.play("roll 9").options["dodge"]) for table in tables] == [(14, 10), (12, 8)]


def test_a_free_defense_spares_the_count_of_dodges():
    script = "Ann hits Orc for 3 pi\nchoose dodge\nroll 4\nAnn hits Orc for 3 pi"
    tables = off_and_on("situations.defense-crit", script=script, also="screen.multiple-dodges")
    assert [table.options["dodge"] for table in tables] == [7, 8]


def test_a_heroic_charge_cancels_the_flat_penalty():
    off, on = off_and_on("screen.heroic-charge", "Sword (15): 1d cut", also="lite.flat-move-attack")
    on.play("Ann makes an effort for heroic charge")
    assert [table.play("Ann attacks Orc, maneuver move and attack").target for table in (off, on)] == [11, 15]
