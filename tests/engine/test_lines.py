import pytest

from tests.table import Table
from tracker.engine.errors import BadInput

CAST = 'add Orc\nadd "Orc Captain"\nadd "Ser Alda"\nadd João'


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("orc -2 HP", "Orc"),
        ("Orc C -2 hp", "Orc Captain"),
        ('"ser alda" −2 hp  # a typeset minus', "Ser Alda"),
        ("“Ser Alda” -2 hp", "Ser Alda"),
        ("alda\t-2\u00a0hp", "Ser Alda"),
        ("JOA\u0303O -2 hp", "João"),
    ],
)
def test_a_name_is_exact_quoted_or_a_unique_prefix(line, name):
    table = Table(CAST).play(line)
    assert [each.name for each in table.fight.encounter.listed() if table[each.name]["hp"] == 8] == [name]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Or -2 hp", "line 1: “Or” could be"),
        ("\n\nElf takes 3 cut", "line 3: There is no combatant “Elf”"),
        ("Orc takes 3 cuts", "“cuts” is not a type of damage"),
        ("Orc takes 3 cut to tail", "no hit location “tail”"),
        ("Orc taks 3 cut", "Did you mean: WHO take"),
        ("ad Troll", "Did you mean: add "),
        ("Orc 2 hp", "needs a sign"),
        ("roll 11", "No question is open"),
        ("Orc takes 6 cr\nroll death 11", "not that one, but knockdown"),
        ("Orc takes 6 cr\nroll 19", "3d cannot show 19"),
        ("Orc takes 6 cr\nroll 3 4", "needs 3 faces"),
        ("Orc takes 6 cr\nroll 3 4 7", "cannot show 7"),
        ("Orc takes 6 cr\nchoose dodge", "A roll is open"),
        ("roll 9999999d", "past the limits"),
        ("add Elf: ST strong", "ST"),
    ],
)
def test_a_bad_line_names_its_place_and_cause(lines, message):
    with pytest.raises(BadInput) as error:
        Table(CAST).play(lines)
    assert message in str(error.value)


def test_a_hash_in_quotes_is_no_comment():
    assert Table('add "Guard #2"  # the second').combatant("Guard").name == "Guard #2"


def test_one_number_is_the_whole_damage_and_faces_get_the_adds():
    hit = "add Ann: Sword (12): 2d+1 cr\nadd Bob: HP 30\nAnn attacks Bob\nroll hit\nchoose none"
    assert Table(hit).play("roll 5")["Bob"]["hp"] == 25
    assert Table(hit).play("roll 2 3")["Bob"]["hp"] == 24


def test_the_margin_is_asked_for_only_when_a_rule_needs_it():
    assert Table(CAST).play("Orc takes 6 cr", "roll pass").question is None
    table = Table(CAST).play("Orc takes 6 cr", "roll fail")
    assert (table.purpose, table["Orc"]["conditions"]) == ("margin", ["stunned"])
    assert table.play("roll 5")["Orc"]["conditions"] == ["unconscious"]
