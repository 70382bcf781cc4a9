"""The parts that every kind of sheet shows."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, get_args

from tracker.engine.calls import whole_number
from tracker.engine.commands import Command
from tracker.engine.conditions import lift_condition
from tracker.engine.dice import plain_signs
from tracker.engine.encounter import Id, TacticsLevel
from tracker.engine.modifiers import Tally
from tracker.engine.sheet_lines import Edit, InForm, Line, choice_line, itemised, notes_line, role_lines
from tracker.engine.tactics import set_tactics
from tracker.engine.views import Offer, Pool
from tracker.scifi20.analysis.orders import sheet_level
from tracker.scifi20.core import views
from tracker.scifi20.core.conditions import set_condition
from tracker.scifi20.core.damage import adjust_pool
from tracker.scifi20.core.editing import edit
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.initiative import set_initiative
from tracker.scifi20.model.conditions import CONDITIONS
from tracker.scifi20.rules.campaign.corrections import PoolName, loads_of, set_points, set_shots
from tracker.scifi20.rules.campaign.entries import Part, rewrite_entry

_POOLS: dict[str, PoolName] = {"Stamina": "stamina", "Lifeblood": "lifeblood", "SI": "si"}


def number(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")


def stat_edit(who: Id, word: str, value: object, hint: str = "") -> Edit:
    """Retype one figure of the stat line."""
    return Edit(lambda: str(value), lambda text: edit((who,), f"{word} {text}"), hint or word)


def figure(who: Id, word: str, value: float, unit: str = "", tip: str = "", label: str = "") -> Line:
    return Line(label or word, number(value) + unit, tip=tip, edit=stat_edit(who, word, f"{value:.10g}"))


def total(label: str, tally: Tally, editing: Edit | InForm | None) -> Line:
    return Line(label, number(tally.total), tip=itemised(tally), edit=editing)


def word_choice(who: Id, label: str, words: Iterable[str], now: str, tip: str = "") -> Line:
    return choice_line(label, tip, [Offer(each.capitalize(), edit((who,), each), chosen=each == now) for each in words])


def pools(fight: Fight, who: Id) -> list[tuple[Pool, Edit]]:
    return [(pool, _pool_edit(who, pool)) for pool in fight.kind_of(who).row(fight, who).pools]


def _pool_edit(who: Id, pool: Pool) -> Edit:
    def command(text: str) -> Command:
        value, slash, maximum = (part.strip() for part in plain_signs(text).partition("/"))
        if value.startswith(("+", "-")) and not slash:
            return adjust_pool((who,), whole_number(value), _POOLS[pool.name])
        return set_points(_POOLS[pool.name], who, whole_number(value), whole_number(maximum) if slash else None)

    hint = f"-3 or +2 changes {pool.name}, with what follows; 7 or 7/12 just sets it"
    return Edit(lambda: f"{pool.value}/{pool.maximum}", command, hint)


def entries(fight: Fight, who: Id, part: Part, line_for: Callable[[Any], Line], title: str = "") -> Iterator[Line]:
    """One of the sheet's lists: a heading that adds to it, and lines that can be rewritten or removed."""
    sheet = fight[who].sheet
    yield Line(title or part.capitalize(), tone="heading", tip=f"Add to the {part}", edit=InForm(who, part))
    for place, line in enumerate(map(line_for, getattr(sheet, part)), 1):
        rewrite = partial(rewrite_entry, part, place, who)
        editing = InForm(who, f"{part}.{place - 1}")
        yield line.__replace__(edit=editing, offers=(*line.offers, Offer("Remove from the sheet", rewrite(""))))


def ammunition(fight: Fight, who: Id) -> Iterator[Line]:
    if loads := loads_of(fight, who):
        yield Line("Shots left", tone="heading")
    for name, most in loads.items():
        left = max(0, most - fight[who].status.fired.get(name, 0))
        editing = Edit(partial(str, left), partial(_set_shots, who, name), f"Shots in the {name}")
        filling = (Offer("Fill, with no action", set_shots(who, name, most)),)
        yield Line(name, f"{left} of {most}", tone="plain" if left else "bad", edit=editing, offers=filling)


def _set_shots(who: Id, weapon: str, text: str) -> Command:
    return set_shots(who, weapon, whole_number(text))


def state(fight: Fight, who: Id) -> Iterator[Line]:
    """The turn order's badges in full. A named condition can be lifted here."""
    named = {views.condition_badge(kind): kind.name for kind in fight.conditions(who)}
    kinds = [kind for kind in CONDITIONS.values() if kind.name not in named.values()]
    adding = (Offer(kind.name.capitalize(), set_condition((who,), kind.name), kind.summary) for kind in kinds)
    badges = sorted(views.row(fight, who).badges, key=lambda badge: not badge.stops)
    yield Line("Going on", "" if badges else "nothing", tone="heading", tip="Set a condition", offers=tuple(adding))
    for badge in badges:
        name = named.get(badge)
        lifting = (Offer(f"No longer {name}", lift_condition((who,), name)),) if name else ()
        detail = badge.tip if lifting else ""
        yield Line(badge.text, "", detail, badge.tip, badge.tone, offers=lifting, icon="information-outline")


def _tactics(fight: Fight, who: Id, level: TacticsLevel) -> Command:
    """It goes on the sheet, unless this fight has overridden that."""
    return set_tactics((who,), level) if fight[who].tactics else edit((who,), f"Tactics {level}")


def general(fight: Fight, who: Id) -> Iterator[Line]:
    """Notes, role, initiative, and the way to the editor."""
    kind, count = fight.kind_of(who), fight[fight.leader(who)].status.initiative
    yield Line("Notes", tone="heading")
    yield notes_line(fight.encounter, who)
    yield from role_lines(fight.encounter, who)
    if kind.initiative(fight, who) is not None:
        level = fight[who].tactics or sheet_level(fight[who].sheet)
        levels = [
            Offer(each.capitalize(), _tactics(fight, who, each), chosen=each == level)
            for each in get_args(TacticsLevel)
        ]
        yield choice_line("Tactics", "How well it plays when the program takes its turn", levels)
        now = str(count[0]) if count else ""
        setting = Edit(lambda: now, lambda text: set_initiative((fight.leader(who),), whole_number(text)), "Count")
        yield Line("Initiative count", now or "not rolled", edit=setting)
    yield Line("The whole sheet", "edit", edit=InForm(who, ""))
