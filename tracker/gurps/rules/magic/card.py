"""The casting card: which spell, on whom, and with what figures."""

from collections.abc import Iterator

from tracker.engine.calls import called_setting
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import Settings
from tracker.engine.parameters import find_combatant, split_list
from tracker.engine.questions import Adjusted, Choice, Chose, Field, Option, Value
from tracker.gurps.catalogue.named_effects import parse_modifiers
from tracker.gurps.core.attack.targets import likely_targets
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import hp_scale
from tracker.gurps.model.abilities.ability import NO_BEARING
from tracker.gurps.model.abilities.spells import what_it_does
from tracker.gurps.model.catalogue import ANY_SPELL
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.features import Heal
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.rules.magic.backfires import is_hostile
from tracker.gurps.rules.magic.dispelling import AGAINST, counterable, counters
from tracker.gurps.rules.magic.energy import can_pay, shares, sources
from tracker.gurps.rules.magic.learning import learn
from tracker.gurps.rules.magic.picking import pick_effect, write_figures
from tracker.gurps.rules.magic.remembered import figures_for, kept_changes, recent_first, remember
from tracker.gurps.rules.magic.rolls import casting_target, is_unseen, measured_yards
from tracker.gurps.rules.magic.spell_figures import (
    ATTACKS,
    KINDS,
    PAGE,
    THE_ITEM,
    Figures,
    damage_for,
    in_all,
    to_keep_up,
    to_pay,
)
from tracker.gurps.rules.magic.stages import CASTING_CARD, Cast
from tracker.gurps.rules.magic.usual_figures import RESISTANCES, spell_named

_COLUMNS = ("Spell", "Skill", "Cost", "Time", "Does")
_KEEP = "keep"


class Draft:
    """A casting while its card is open. An item gives its `spell` and `fixed` figures; a caster may pick another."""

    def __init__(self, fight: Fight, who: Id, spell: Spell | None, target: Id | None, fixed: Settings) -> None:
        self.fight, self.who, self.target, self.fixed = fight, who, target, fixed
        self.is_unsettled, self.is_picked = spell is None, False
        self._take(spell or recent_first(fight, who)[0])

    def _take(self, spell: Spell) -> None:
        self._spell, self._has_energy = spell, False
        self.changes = dict(self.fixed) if self.fixed else kept_changes(self.fight, self.who, spell.name)

    @property
    def spell(self) -> Spell:
        return (None if self.fixed else spell_named(self.fight[self.who].sheet, self._spell.name)) or self._spell

    def adjust(self, key: str, value: Value) -> None:
        if key == "spell":
            self._take(spell_named(self.fight[self.who].sheet, str(value)) or self._spell)
            self.is_unsettled, self.is_picked = False, True
        elif key == "target":
            self.target = find_combatant(str(value), self.fight)
            self.changes.pop("hex", None)
        else:
            self.changes[key] = value
            self._has_energy |= key == "cost"

    def cast(self) -> Cast:
        fight, who, changes = self.fight, self.who, self.changes
        figures = figures_for(fight, who, self.spell, None, changes)
        target = self._subject(figures)
        if counters(figures.row) and (running := counterable(fight, who)):
            on_target = (key for key, (_, each) in running.items() if self.target in (None, each.target))
            key = str(changes[AGAINST]) if changes.get(AGAINST) in running else next(on_target, "")
            if key:
                target, theirs = running[key][1].target, running[key][1].figures
                half: Settings = {"cost": -(-in_all(theirs, theirs.cost) // 2)} if figures.rules.dispels else {}
                changes = half | changes | {AGAINST: key}
        if self.is_picked and not self._has_energy and (enough := energy_to_heal(fight, who, target, figures)):
            changes = changes | {"cost": enough}
        return Cast(who, target, figures_for(fight, who, self.spell, target, changes))

    def _subject(self, figures: Figures) -> Id:
        if _has_no_subject(figures):
            return self.who
        if self.target is not None:
            return self.target
        is_suggested = is_hostile(figures) or (self.is_picked and figures.rules.heals)
        return _subjects(self.fight, self.who, figures)[0] if is_suggested else self.who


async def ask_for_casting(draft: Draft, options: str = "") -> Cast:
    """`options` are settings of the card, as a person types them."""
    fight, who = draft.fight, draft.who
    for text in split_list(options):
        draft.adjust(*called_setting(text, _card(draft, listed=True).fields))
    while reply := await fight.ask(lambda: _card(draft, fight.is_watched)):
        match reply[1]:
            case Adjusted(key, value):
                draft.adjust(key, value)
            case Chose("learn"):
                _, name = await learn(fight, who, draft.spell.name, PAGE, ("spells",), draft.spell.level)
                draft.adjust("spell", name)
            case Chose("pick"):
                await pick_effect.run(fight, who, draft.spell.name)
                await fight.checkpoint()
            case Chose("cast") if not _problem(fight, draft.cast().figures):
                break
            case Chose("cancel"):
                raise Cancelled
    cast = draft.cast()
    if limit := _over_the_limit(draft, cast.figures):
        fight.log_gm(limit, "B237", "warning")
    if draft.changes.get(_KEEP):
        write_figures(fight, who, cast.figures, draft.changes)
    if not draft.fixed:
        remember(fight, who, cast.figures, draft.changes)
    return cast


def _has_no_subject(figures: Figures) -> bool:
    return figures.kind in ATTACKS or (figures.kind == "special" and bool(figures.rules.page))


def energy_to_heal(fight: Fight, who: Id, target: Id, figures: Figures) -> int:
    """The energy that makes the subject whole, as far as the caster can pay. 0 if the spell does not heal by energy."""
    heals = (each for each in figures.rules.features if type(each) is Heal and each.to == "HP" and each.per_level)
    each_level = sum(int(each.amount) for each in heals if each.amount.isdecimal()) * hp_scale(fight[target].sheet)
    needed = each_level and -(-fight[target].status.injury // each_level)
    costs = range(min(needed * figures.points, figures.most or 99), 0, -figures.points)
    return next((cost for cost in costs if can_pay(fight[who], to_pay(figures.__replace__(cost=cost)))), 0)


def _subjects(fight: Fight, who: Id, figures: Figures) -> list[Id]:
    """The likeliest first."""
    others = likely_targets(fight, who)
    if is_hostile(figures):
        return [*others, who]

    def unlikeliness(each: Id) -> tuple[bool, bool, int]:
        return (
            fight[each].side != fight[who].side,
            has(fight, each, "dead"),
            -fight[each].status.injury * figures.rules.heals,
        )

    return sorted([who, *others], key=unlikeliness)


def _options(*keys: str) -> tuple[Option, ...]:
    return tuple(Option(key, key[:1].upper() + key[1:]) for key in dict.fromkeys(keys))


def _does(figures: Figures, level: int | None) -> str:
    damage = str(damage_for(figures, figures.cost)) if level and figures.kind in ATTACKS and figures.damage else ""
    if figures.row is None or figures.is_unknown:
        return f"Not known to the program{damage and f': it is taken to do {damage}'}."
    return what_it_does(figures.row, level, damage) or NO_BEARING


def _listed(fight: Fight, who: Id, spell: Spell) -> Option:
    """A line of the picker, for the least that the spell can be cast with."""
    changes = {key: value for key, value in kept_changes(fight, who, spell.name).items() if key != "cost"}
    figures = figures_for(fight, who, spell, None, changes)
    can_grow = figures.most > figures.cost if figures.most else bool(figures.rules.energy_per_level)
    cost = str(to_pay(figures)) + "+" * (can_grow or figures.kind in ("area", "missile"))
    time = f"{figures.time} s" if figures.time < 60 else duration_text(figures.time)
    cells = str(spell.level), cost, time, _does(figures, None)
    return Option(spell.name, spell.name, cells=cells, dimmed=not can_pay(fight[who], to_pay(figures)))


def _fields(draft: Draft, cast: Cast, listed: bool) -> Iterator[Field]:
    fight, who, figures = draft.fight, cast.who, cast.figures
    if counters(figures.row):
        yield Field(
            AGAINST, "Against", figures.settings.get(AGAINST, ""), _options(*counterable(fight, who)) or _options("")
        )
    elif not _has_no_subject(figures):
        names = (fight[each].name for each in _subjects(fight, who, figures))
        yield Field("target", "Subject", fight[cast.target].name, tuple(Option(name, name) for name in names))
    if not draft.fixed:
        spells = tuple(_listed(fight, who, each) for each in (recent_first(fight, who) if listed else [draft.spell]))
        yield Field("spell", "Spell", figures.spell, spells, columns=_COLUMNS, opens=draft.is_unsettled)
    tip = "Before size, radius and the discount for skill."
    step = figures.points if figures.rules.energy_per_level and not figures.effect else 1
    yield Field("cost", "Energy", figures.cost, low=0, high=999, tip=tip, step=step)
    if figures.kind == "area":
        yield Field("radius", "Radius, yards", figures.radius, low=figures.rules.least_radius, high=999)
    if figures.source != THE_ITEM:
        yield Field("source", "Paid from", figures.source, _options(*sources(fight[who]), figures.source))
    if not _has_no_subject(figures) and measured_yards(fight, cast) is None:
        yield Field("yards", "Distance, yards", figures.yards, low=0, high=9999)
    yield from _rarer_fields(draft, cast)


def _rarer_fields(draft: Draft, cast: Cast) -> Iterator[Field]:
    """Each is folded away while it is as the sheet and the catalogue have it."""
    figures, usual = cast.figures, {key: value for key, value in draft.changes.items() if key in ("cost", "radius")}
    plain = figures_for(draft.fight, cast.who, draft.spell, cast.target, draft.fixed | usual)

    def folded(key: str, label: str, *options: str, low: int = 0, high: int = 999, tip: str = "") -> Field:
        value, usual = getattr(figures, key), getattr(plain, key)
        picks = _options(*options, value) if options else ()
        return Field(key, label, value, picks, low, high, folded=True, tip=tip, usual=usual)

    yield folded("kind", "Kind", *KINDS)
    if figures.kind in ATTACKS:
        yield folded("damage", "Damage a level")
    if figures.kind != "missile":
        yield folded("time", "Seconds to cast", low=1, high=86400)
    yield folded("resisted", "Resisted by", "none", *RESISTANCES)
    yield folded("duration", "Lasts, seconds", high=999_999)
    yield folded("upkeep", "Upkeep")
    if figures.kind in ATTACKS or figures.rules.energy_per_level:
        yield folded("points", "Points for a level", low=1, high=99)
    yield folded("most", "Most energy", tip="0 is no limit.")
    if figures.kind == "regular":
        yield folded("size", "Size multiplier", low=1, high=99, tip="1 + the subject's SM.")
        yield Field("unseen", "Subject unseen", is_unseen(draft.fight, cast), folded=True, page="B239")
    yield folded("effect", "Effect", tip="Modifiers on the subject: +1 dodge, -1 hp a turn")
    if not draft.fixed:
        tip = "Write the figures that are changed here on the sheet. This fight remembers them anyway."
        yield Field(_KEEP, "Keep on the sheet", bool(draft.changes.get(_KEEP)), folded=True, tip=tip)


def _card(draft: Draft, listed: bool) -> Choice:
    """Only a card that is `listed` has all of the caster's spells."""
    fight, cast = draft.fight, draft.cast()
    figures, tally, problem = cast.figures, casting_target(fight, cast), _problem(fight, cast.figures)
    may_pick = not draft.fixed and (figures.is_unknown or figures.rules.picked)
    is_any = figures.row is ANY_SPELL
    pick = [Option("learn", "Pick the spell")] if is_any else [Option("pick", "Pick its effect")] if may_pick else []
    gives = "" if figures.effect or problem else _does(figures, figures.levels)
    if figures.is_unknown:
        gives += " It is paid for and rolled, and the rest is left to you unless you pick its effect."
    on = "" if cast.target == cast.who or figures.kind == "area" else f" on {fight[cast.target].name}"
    card = Choice(
        who=cast.who,
        purpose="casting",
        title=f"{fight[cast.who].name} casts {figures.spell}{on}{figures.item and f' from {figures.item}'}",
        page=figures.rules.page or PAGE,
        fields=tuple(_fields(draft, cast, listed)),
        notes=(problem,)
        if problem
        else tuple(filter(None, (_price(fight, cast), gives, _terms(figures), _over_the_limit(draft, figures)))),
        options=(Option("cast", "Cast", f"pay {to_pay(figures)}", tally), *pick, Option("cancel", "Cancel")),
        default="learn" if is_any else "cast",
        automatic="unattended" in fight.turn(cast.who).marks and not (problem or is_any),
        tentative=True,
        guarded=True,
        subject=cast,
    )
    return CASTING_CARD(fight, cast, card)


def _terms(figures: Figures) -> str:
    """ "2 energy a level, up to 10. Takes 1 second, lasts 1 minute, 2 to keep up." """
    steps, top = figures.rules.energy_steps, f", up to {figures.most}" * bool(figures.most)
    is_bought = not figures.effect and (
        figures.rules.energy_per_level or (figures.kind == "missile" and figures.damage)
    )
    price = (
        f"{figures.points} energy a level{top}. "
        if is_bought
        else f"{'/'.join(map(str, steps))} energy. " * bool(steps)
    )
    terms = [
        f"Takes {duration_text(figures.time)}",
        figures.resisted != "none" and f"resisted by {figures.resisted}",
        figures.duration and f"lasts {duration_text(figures.duration)}",
        figures.duration and figures.upkeep and f"{to_keep_up(figures) or 'free'} to keep up",
    ]
    return f"{price}{', '.join(str(each) for each in terms if each)}."


def _price(fight: Fight, cast: Cast) -> str:
    figures, fighter = cast.figures, fight[cast.who]
    paid = " and ".join(f"{amount} {name}" for name, amount in shares(fighter, to_pay(figures), figures.source).items())
    size = f", ×{figures.size} for size" * (figures.size > 1)
    short = ": more than is left" * (figures.source != "HP" and not can_pay(fighter, to_pay(figures)))
    return f"Pays {paid or 'nothing'}{size}{short}."


def _over_the_limit(draft: Draft, figures: Figures) -> str:
    is_over = int(draft.changes.get("cost", 0)) > figures.cost
    return (
        f"No more than {figures.most} energy goes into {figures.spell}{' a second' * (figures.kind == 'missile')}."
        * is_over
    )


def _problem(fight: Fight, figures: Figures) -> str:
    if figures.row is ANY_SPELL:
        return "This stands for many spells. Pick which one is cast."
    try:
        parse_modifiers(figures.effect, fight)
        parse_damage(figures.damage or "0")
    except BadInput as error:
        return str(error)
    least = min(figures.rules.energy_steps, default=figures.points)
    is_short = not figures.levels and not figures.effect and least > 1
    return f"{figures.spell} takes at least {least} points of energy." if is_short else ""
