"""A roll is named as the sheet spells it."""

import pytest

from tests.table import Table

ANN = "add Ann: ST 13; DX 13; IQ 13; HT 13; Skills: Guns (SMG)-13; Spells: Create Fire-13\nadd Bo"


@pytest.mark.parametrize("score", ["ST", "DX", "IQ", "HT", "Will", "Per", "Guns (SMG)", "Create Fire"])
@pytest.mark.parametrize("line", ["Ann rolls {}", "resisted Ann using {} against Bo using Will"])
def test_on_its_card_and_in_the_log(line, score):
    table = Table(ANN).play(line.format(score.lower()))
    assert table.question.title == f"Ann: {score}"
    table.play(f"roll {score.lower()} 10" if score.isalpha() else "roll 10")
    assert f"Ann, {score}: 10 against 13" in table.log


def test_on_a_groups_card():
    assert Table(ANN).play("all roll dx").question.title == "DX"


def test_in_an_effects_modifiers():
    table = Table(ANN).play("effect Curse on Ann: -2 dx, +1 dr, -1 will, -1 hp a turn")
    assert "Ann: Curse, -2 DX, +1 DR, -1 Will, -1 HP a turn." in table.log.replace("−", "-")
