"""An attack's riders and use in words. The sheet shows them, and a stat block reads them back."""

from tracker.gurps.model.durations import DAY, HOUR, MINUTE, duration_text
from tracker.gurps.model.riders import Infliction, Use
from tracker.gurps.model.sheet.damage import IGNORES_DR, Damage

_FLAGS = {"ex": "explosive", "inc": "incendiary", "sur": "surge", "rad": "radiation", "dkb": "double knockback"}
_FLAGS |= {"nkb": "no knockback", "nw": "no wounding", "nbt": "no blunt trauma", "dbt": "double blunt trauma"}
_HOLDS = {"": "", "grapple": "grapples", "engulf": "engulfs", "bind": "binds", "squeeze": "squeezes"}
_AGENTS = ("blood", "contact", "respiratory", "seeping")


def _time(seconds: int) -> str:
    """In one unit, so 90 seconds."""
    size = next(size for size in (DAY, HOUR, MINUTE, 1) if not seconds % size)
    unit = duration_text(size).removeprefix("1 ")
    return f"{seconds // size} {unit}{'s' * (seconds != size)}"


def _infliction(each: Infliction) -> str:
    what = [each.condition, *(f"{score}{change:+}" for score, change in each.penalties)]
    parts = [
        "{}/{} HP".format(*each.share) if each.when == "symptom" else "",
        *what,
        each.trait and f"gives {each.trait}",
        "permanent" if each.seconds < 0 else each.seconds and f"for {_time(each.seconds)}",
        each.lasts_times != 1 and f"{each.lasts_times}x duration",
        each.shortened != 1 and f"1/{each.shortened} duration",
        each.cumulative and "cumulative",
    ]
    label = {"failure": "inflicts", "failure by 5": "secondary"}.get(each.when, each.when)
    return f"{label} ({', '.join(part for part in parts if isinstance(part, str) and part)})"


def damage_words(damage: Damage) -> list[str]:
    """All that its printed form does not say."""
    riders, words = damage.riders, list[str]()
    for mark in riders.unprinted:
        divisor = "ignores DR" if damage.divisor == IGNORES_DR else f"armor divisor ({damage.divisor:g})"
        words.append(_FLAGS.get(mark, divisor))
    if riders.blast_level != 1:
        words.append(f"explosion {riders.blast_level}")
    if riders.element:
        words.append(f"element {riders.element}")
    if riders.delivery:
        words.append(riders.delivery + (" agent" if riders.delivery in _AGENTS else "-based"))
    if damage.resist is not None and damage.kind != "aff":
        words.append(f"resisted by {damage.resisted_by}{f'{damage.resist:+}' if damage.resist else ''}")
    if riders.if_resisted is not None:
        words.append(f"if resisted {riders.if_resisted}")
    if riders.halved:
        words.append("half if resisted")
    if riders.onset:
        words.append(f"onset {_time(riders.onset)}")
    if riders.cycles != 1:
        words.append(f"cyclic ({_time(riders.interval)}, {riders.cycles} cycles)")
    words += map(_infliction, riders.inflicts)
    if riders.hold:
        words.append(_HOLDS[riders.hold] + (f" (ST {riders.hold_st})" if riders.hold_st else ""))
    words += riders.hold_traits
    if riders.while_held:
        words.append("repeats while held" + (f" (every {_time(riders.interval)})" if riders.interval != 1 else ""))
    if riders.drain:
        words.append(f"heals 1 {riders.restores} per {riders.drain}")
    if riders.bombards:
        words.append(f"bombardment (skill {riders.bombards})")
    return words


def use_words(use: Use) -> list[str]:
    """Without its limits, its traits and what was not understood."""
    words = {
        f"costs {use.fp} FP": use.fp,
        f"costs {use.hp} HP": use.hp,
        f"unreliable (activation {use.activation})": use.activation,
        f"requires {use.requires} roll": use.requires,
        f"recharge {_time(use.recharge)}": use.recharge,
        f"limited use ({use.uses} a day)": use.uses,
        f"preparation {_time(use.preparation)}": use.preparation,
        "aura": use.aura,
        f"emanation ({use.emanation:g} yd)": use.emanation,
        "always on": use.always_on,
        f"persistent ({_time(use.persists)})": use.persists,
        f"mobile {use.mobile}": use.mobile,
        f"obscures {use.obscures}": use.obscures,
        f"needs Move {use.least_speed}": use.least_speed,
        **{f"plus {dice} at Move {speed}": True for speed, dice in use.at_speed},
        f"malediction {use.malediction}": use.malediction,
        "no attack roll": use.no_roll,
        "held victims only": use.only_held,
        f"{use.arc} arc only": use.arc,
        "affects substantial": use.affects_substantial,
        "affects insubstantial": use.affects_insubstantial,
    }
    return [*(word for word, applies in words.items() if applies), *use.marks]
