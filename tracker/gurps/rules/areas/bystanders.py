"""Without a map: the fields of a card on which the GM says who is near a burst, and how far off."""

import re

from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.parameters import find_combatant, split_list
from tracker.engine.questions import Field, Option
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.areas.bursts import Burst

Named = tuple[tuple[Id, float], ...]
MOST_UNFOLDED = 8
"""In a larger fight, a card shows only those who are picked, and has the rest under More."""
_AWAY = "away"
_YARDS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)
_VICTIM = re.compile(r"(.+?)(?: (?:at )?(\d{1,5}(?:\.\d)?) ?(?:yd|yards?)?)?", re.I)


def _typed(text: str, fight: Fight) -> dict[Id, float]:
    """ "Orc 2, Ann at 3 yards". A name alone is at the centre."""
    names = {fighter.name.casefold(): fighter.id for fighter in fight.encounter.listed()}
    found: dict[Id, float] = {}
    for part in split_list(text):
        if part.casefold() in names:
            found[names[part.casefold()]] = 0
        elif named := _VICTIM.fullmatch(part):
            found[find_combatant(named[1], fight)] = float(named[2] or 0)
    return found


def bystanders(fight: Fight, settings: Settings, usual: Named = ()) -> Named:
    """Those who are typed, or else the usual ones; and then as picked."""
    found = _typed(str(settings["caught"]), fight) if "caught" in settings else dict(usual)
    for fighter in fight.encounter.present():
        if (pick := settings.get(f"{fighter.name} is")) == _AWAY:
            found.pop(fighter.id, None)
        elif pick is not None:
            found[fighter.id] = float(pick)
    return tuple(found.items())


def bystander_fields(fight: Fight, settings: Settings, named: Named, burst: Burst | None = None) -> tuple[Field, ...]:
    reach = max(burst.blast_reach, burst.fragment_reach) if burst else _YARDS[-1]
    now, present = dict(named), list(fight.encounter.present())
    distances = sorted({*(far for far in _YARDS if far <= reach), *now.values()})
    options = (Option(_AWAY, "Away"), *(Option(f"{far:g}", f"{far:g} yd") for far in distances))
    is_crowd = len(present) > MOST_UNFOLDED
    picks = (
        Field(f"{each.name} is", each.name, f"{now[each.id]:g}" if each.id in now else _AWAY, options, folded=is_crowd)
        for each in present
    )
    tip = "A short cut: names, each with its yards from the centre, or from the apex of a cone: Orc 2, Ann 5"
    return Field("caught", "Near it", settings.get("caught", ""), folded=True, tip=tip), *picks
