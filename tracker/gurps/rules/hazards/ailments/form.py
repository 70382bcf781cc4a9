"""The form that every slow hazard takes (B437-438, B442-443)."""

import re
from typing import Literal

from msgspec import Struct

from tracker.engine.dice import plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.parameters import split_list
from tracker.gurps.model.sheet.scores import ATTRIBUTES, with_capitals

Sort = Literal["poison", "drug", "disease", "exposure", "privation", "sequel"]
Delivery = Literal["", "blood", "contact", "digestive", "follow-up", "respiratory", "vision"]


class Ailment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Times, results and symptoms are text, as the GM writes them; `clauses` reads them."""

    name: str
    sort: Sort = "poison"
    """A disease is resisted when it is caught, and then incubates. A sequel follows from another ailment."""
    page: str = ""
    delivery: Delivery = ""
    onset: str = ""
    """What happens at once, with no roll."""
    delay: str = ""
    """Before the first check."""
    cycle: str = ""
    cycles: str = "1"
    """A number or dice; empty goes on until it is ended."""
    resistance: str = ""
    """ "HT-2", or "HT or Carousing". With none, every check is a failure."""
    failure: str = ""
    success: str = "ends"
    critical_failure: str = ""
    """If empty, as a failure."""
    critical_success: str = ""
    symptoms: str = ""
    """ "1/3: -2 dx; 1/2 fp: drowsy"."""
    measure: str = ""
    """What the amount of an exposure counts, by a key of `measures`."""
    cap: int = 0
    """The highest that the resistance can be."""
    clear_by: int = 0
    """A success by this much counts as critical."""
    exertion: int = 0
    """Extra FP for each exertion while it lasts."""
    recovery: tuple[int, int, int] | None = None
    """Its FP come back only so: the hours of rest until the first return, the FP each time, and the hours between."""
    note: str = ""


def parse_resistance(text: str) -> tuple[list[str], int]:
    """The scores of which the best is rolled, and the modifier."""
    found = re.fullmatch(r"(.{1,200}?) ?([+-] ?\d{1,3})?", " ".join(plain_signs(text).split()))
    names = split_list(re.sub(r"(?i) or ", ",", found[1])) if found else []
    names = [next((each for each in ATTRIBUTES if folded(each) == folded(name)), name) for name in names]
    if not found or not any(name in ATTRIBUTES for name in names):
        raise BadInput(f"“{text[:40]}” is not a roll such as HT-2, Will, or HT or Carousing: it needs an attribute.")
    return names, int((found[2] or "0").replace(" ", ""))


def summary(ailment: Ailment) -> list[str]:
    """The form in a few lines."""
    repeats = "" if ailment.cycles == "1" else f"every {ailment.cycle}" if ailment.cycle else "at once"
    repeats += f", {ailment.cycles} times" if repeats and ailment.cycles else ""
    timing = (
        ailment.delivery and f"{ailment.delivery} agent",
        ailment.delay and f"after {ailment.delay}",
        repeats,
        ailment.resistance and f"{ailment.resistance} to resist",
    )
    results = {
        "At once": ailment.onset,
        "Failure" if ailment.resistance else "Effect": ailment.failure,
        "Critical failure": ailment.critical_failure,
        "Success": ailment.success if ailment.resistance and ailment.success != "ends" else "",
        "Symptoms": ailment.symptoms,
    }
    when = "; ".join(filter(None, timing))
    told = (f"{key}: {with_capitals(text)}." for key, text in results.items() if text)
    lines = (when and f"{when[0].upper()}{when[1:]}.", *told)
    return list(filter(None, (" ".join(filter(None, lines)), ailment.note)))
