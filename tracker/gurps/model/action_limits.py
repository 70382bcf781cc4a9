"""What the modifiers in a trait's brackets do to its action (B102-116)."""

import re
from functools import lru_cache

from tracker.gurps.model.features import Action, CatalogueRow, Feature, LeftToGM

_SECONDS = {"sec": 1, "min": 60, "hour": 3600}
_USUAL_RECHARGE = 5
_MOST_DOUBLINGS = 12
_SURE_WARP = 5
"""With less Reliable than this, a warp at −10 to evade a blow is no use (B98)."""
_NOT_DONE = re.compile(
    r"area effect|cone|aura|emanation|cyclic|onset|requires .* roll|unreliable|backlash|temporary disadv"
    r"|costs hit points|trigger"
    r"|uncontrollable|blink|exoteleport|tunnel|drift|empathic|cure affliction|projection"
    r"|extended\b(?! dur|.*infravision)"
    r"|affects others|maddening|sanity|words of power"
)


@lru_cache(maxsize=1024)
def with_limits(row: CatalogueRow, details: tuple[str, ...]) -> CatalogueRow:
    """Modifiers that bear on a fight and are not applied are named as left to the GM."""
    if not details or not any(type(each) is Action for each in row.features):
        return row
    features: list[Feature] = []
    left: list[str] = []
    for feature in row.features:
        for detail in details if type(feature) is Action else ():
            assert type(feature) is Action
            if (changed := _modified(feature, detail.lower())) is not None:
                feature = changed
            elif _NOT_DONE.match(detail.lower()):
                left.append(detail)
        if type(feature) is Action and feature.rule == "warp" and feature.bonus >= _SURE_WARP:
            left.append("teleporting as a defense")
        features.append(feature)
    reminder = [LeftToGM(", ".join(left), on=())] if left else []
    return row.__replace__(features=(*features, *reminder))


def _modified(action: Action, text: str) -> Action | None:
    """None for a modifier that is not one of these."""
    found = re.search(r"\d{1,4}", text)
    number = int(found[0]) if found else 1
    doubled = 2 ** min(number, _MOST_DOUBLINGS)
    if re.match(r"costs (fatigue|\d+ fp)|\d+ fp$", text):
        return action.__replace__(fp=action.fp + number)
    if re.match(r"limited use|(once|twice|\d+ uses?) ?(per |a |/)day", text):
        return action.__replace__(uses=2 if "twice" in text else number, uses_per_level=False)
    if text.startswith("takes recharge"):
        time = re.search(r"(\d{1,4}) ?(sec|min|hour)", text)
        return action.__replace__(recharge=int(time[1]) * _SECONDS[time[2]] if time else _USUAL_RECHARGE)
    if text.startswith("takes extra time"):
        is_free = action.maneuver == "free"
        return action.__replace__(seconds=action.seconds * doubled, maneuver="ready" if is_free else action.maneuver)
    if text.startswith("reduced time"):
        is_free = 2 * action.seconds <= doubled and (action.seconds == 1 or 4 * action.seconds <= 2 * doubled)
        seconds = -(-action.seconds // doubled)
        return action.__replace__(seconds=seconds, maneuver="free" if is_free else action.maneuver)
    if re.match(r"slow and sure only|preparation required", text) and (time := re.search(r"(\d+) ?(min|hour)", text)):
        return action.__replace__(seconds=int(time[1][:4]) * _SECONDS[time[2]], maneuver="concentrate")
    if text.startswith(("own race only", "accessibility", *["drifting"] * (action.rule == "obscure"))):
        return action.__replace__(judged=True)
    if text.startswith("reliable"):
        return action.__replace__(bonus=action.bonus + number)
    if text.startswith("melee attack"):
        return action.__replace__(yards=1)
    if text.startswith("ranged"):
        return action.__replace__(yards=100, on="anyone" if action.radius else action.on)
    if text.startswith("area effect") and action.radius:
        return action.__replace__(radius=action.radius * doubled)
    return None
