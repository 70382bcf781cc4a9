"""Reading a variant's switches, and offering its commands and options."""

from collections.abc import Callable

from msgspec import Struct

from tracker.engine.hooks import Switch
from tracker.engine.questions import Field
from tracker.engine.rulebook import Preset
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import AttackOption
from tracker.resources import read_toml


class _Row(Struct, forbid_unknown_fields=True):
    id: str
    label: str
    page: str
    summary: str
    reading: str = ""
    rules_out: tuple[str, ...] = ()
    because: str = ""


class _Variant(Struct, forbid_unknown_fields=True):
    preset: str
    groups: dict[str, list[_Row]]


def read_switches(name: str) -> tuple[Preset, dict[str, Switch]]:
    """The preset that turns all of a variant on, and its switches by id."""
    variant, switches = read_toml(_Variant, "variants", name), {}
    for group, rows in variant.groups.items():
        for row in rows:
            clashes = tuple((other, row.because) for other in row.rules_out)
            switches[row.id] = Switch(row.id, row.label, row.summary, row.page, group, clashes, row.reading)
    return Preset(variant.preset, frozenset(switches)), switches


def while_on(switch: Switch) -> Callable[[Fight], bool]:
    """For a command that only this switch offers."""
    return lambda fight: fight.is_on(switch.id)


async def require(fight: Fight, switch: Switch) -> None:
    if not fight.is_on(switch.id):
        await fight.refuse(f"The rule “{switch.label}” is switched off.", switch.id)


def toggle(attack: Attack, key: AttackOption, label: str, switch: Switch, tip: str = "", folded: bool = True) -> Field:
    """An option that a switch adds to the attack card."""
    return Field(key, label, bool(attack.options.get(key)), folded=folded, page=switch.id, tip=tip)
