import pytest

from tracker.gurps.statblock.patterns import cues


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("armor divisors?", ("divisor",)),
        ("cone|(?:wide )?spray of <n:width>", ("cone", "spray")),
        (r"\bno [a-z|]+ (?:wounding|knockback)", ("no",)),
        ("(?<!not )(?:a|(?:b|c))x{0,2}", ("",)),
    ],
)
def test_a_patterns_cues_are_letters_that_any_match_must_have(source, expected):
    assert cues(source) == expected
