"""Turns what people call out or type into answers."""

import re
from collections.abc import Sequence

from tracker.engine.dice import MAX_NUMBER, plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.names import pick
from tracker.engine.questions import Field, Option, Roll, Rolled, Value, Verdict

VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("pass", "hit", "success"), "pass"),
    **dict.fromkeys(("fail", "miss", "failure"), "fail"),
    **dict.fromkeys(("crit", "critical"), "crit"),
    "fumble": "fumble",
    "skip": "skip",
}
_YES, _NO = ("", "on", "yes", "true"), ("off", "no", "false")


def called_roll(text: str, roll: Roll, slot: int = 0) -> Rolled:
    """Read a total, the faces, a margin or a verdict."""
    said = plain_signs(text).strip().lower()
    is_check = roll.style in ("under", "over")
    if said in VERDICTS:
        if not is_check and said != "skip":
            raise BadInput(f"“{said}” is no answer to a {roll.purpose} roll: give a number, or skip it.")
        return Rolled(verdict=VERDICTS[said], slot=slot)
    if roll.style == "margin":
        return Rolled(margin=abs(whole_number(said)), slot=slot)
    if is_check and re.fullmatch(r"[+-] ?\d+", said):
        verdict: Verdict = "fail" if said[0] == "-" else "pass"
        margin = whole_number(said)
        return Rolled(margin=margin, verdict=verdict if margin else "pass", slot=slot)
    if not re.fullmatch(r"-?\d+|\d+([ ,+]+\d+)+", said):
        extra = ", a margin such as +3, or pass, fail, crit, fumble or skip" if is_check else " or skip"
        raise BadInput(f"“{text.strip()}” is not a roll: give the total, the faces{extra}.")
    numbers = tuple(whole_number(word) for word in re.split(r"[ ,+]+", said))
    if len(numbers) > 1 or roll.style == "faces":
        return Rolled(roll.dice.total(_checked_faces(numbers, roll)), numbers, slot=slot)
    total, dice = numbers[0], roll.dice
    if roll.style != "amount" and not dice.lowest <= total <= dice.highest:
        raise BadInput(f"{dice} cannot show {total}: it runs from {dice.lowest} to {dice.highest}.")
    return Rolled(total, slot=slot)


def _checked_faces(faces: tuple[int, ...], roll: Roll) -> tuple[int, ...]:
    dice = roll.dice
    if len(faces) != dice.count:
        raise BadInput(f"{dice} needs {dice.count} {'face' if dice.count == 1 else 'faces'}, not {len(faces)}.")
    for face in faces:
        if not 1 <= face <= dice.sides:
            raise BadInput(f"A die of {dice.sides} sides cannot show {face}.")
    return faces


def whole_number(text: str) -> int:
    digits = plain_signs(text).replace(" ", "")
    if not re.fullmatch(r"[+-]?\d+", digits):
        raise BadInput(f"“{text}” is not a whole number.")
    if len(digits) > 12 or abs(int(digits)) > MAX_NUMBER:
        raise BadInput(f"{text[:20]} is too large: numbers go up to {MAX_NUMBER:,}.")
    return int(digits)


def yes_or_no(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise BadInput(f"“{text}” is neither on nor off.")
    return text.lower() in _YES


def called_option(text: str, options: Sequence[Option]) -> str:
    """The key of the option that a word or a unique prefix names."""
    names = [(option.key, option.key) for option in options] + [(option.label, option.key) for option in options]
    return pick(text, names, "option")


def called_value(text: str, field: Field) -> Value:
    if field.options and not field.several:
        return called_option(text, field.options)
    if isinstance(field.value, bool):
        return yes_or_no(text)
    if isinstance(field.value, int):
        number = whole_number(text)
        if not field.low <= number <= field.high:
            raise BadInput(f"{field.label} runs from {field.low} to {field.high}, not {number}.")
        return number
    return text


def called_setting(text: str, fields: Sequence[Field]) -> tuple[str, Value]:
    """Read "deceptive 2", "rapid strike", "retreat off" or "location neck" against a card's fields."""
    words = text.split()
    names = [(field.key, field.key) for field in fields] + [(field.label, field.key) for field in fields]
    failure = BadInput("Name a setting of the card.")
    for cut in range(min(len(words), 6), 0, -1):
        try:
            key = pick(" ".join(words[:cut]), names, "setting")
        except BadInput as error:
            failure = error
            continue
        return key, called_value(" ".join(words[cut:]), next(field for field in fields if field.key == key))
    raise failure
