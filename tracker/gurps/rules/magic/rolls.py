"""What a casting roll and the roll to resist it need. All of it is pure."""

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.gurps.catalogue.bestowing import nature_of
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import rule_of_16
from tracker.gurps.core.rolls.success import Check, best_target, target_for
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.rules.magic.running import Running
from tracker.gurps.rules.magic.spell_figures import ATTACKS, PAGE, to_pay
from tracker.gurps.rules.magic.stages import CASTING_YARDS, Cast
from tracker.gurps.rules.magic.usual_figures import RESISTANCES
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.wounds.delivery import is_blind


class Tried(Effect, frozen=True, tag="spell tried"):
    """On a caster for a day, for a spell that is harder to cast on one subject again."""

    spell: str
    target: Id


def tries_today(fight: Fight, cast: Cast) -> int:
    tries = fight[cast.who].status.all(Tried)
    return sum((each.spell, each.target) == (cast.figures.spell, cast.target) for each in tries)


def measured_yards(fight: Fight, cast: Cast) -> int | None:
    """None where no map tells. Outside a fight the caster walks up, wherever the tokens last stood."""
    apart = 0 if cast.who == cast.target else gap(fight, cast.who, cast.target)
    measured = CASTING_YARDS(fight, cast, None if apart is None else int(apart))
    return measured if fight.encounter.round or measured is None else 0


def yards_to(fight: Fight, cast: Cast) -> int:
    measured = measured_yards(fight, cast)
    return cast.figures.yards if measured is None else measured


def is_unseen(fight: Fight, cast: Cast) -> bool:
    """Neither seen nor touched (B239), unless the card says otherwise."""
    who, target = cast.who, cast.target
    is_hidden = has(fight, target, "invisible") and not fight.features(who).has("see invisible")
    usually = (is_hidden or is_blind(fight[who])) and who != target and fight.encounter.round > 0
    return bool(cast.figures.settings.get("unseen", usually and measured_yards(fight, cast) not in (0, 1)))


def casting_target(fight: Fight, cast: Cast) -> Tally:
    who, figures, row = cast.who, cast.figures, cast.figures.rules
    is_aimed = figures.kind == "regular" or (figures.kind == "blocking" and cast.target != who)
    yards = yards_to(fight, cast) if is_aimed or figures.kind == "area" else 0
    kept = [each.figures.rules for each in fight[who].status.all(Running) if each.until]
    modifiers = [
        Modifier(f"Distance {yards} yd", -yards, "B239"),
        Modifier("Subject unseen", -5 * (is_aimed and is_unseen(fight, cast)), "B239"),
        *(magic_resistance_of(fight, cast.target) if is_aimed else ()),
        Modifier("Low mana", figures.mana, PAGE, ModifierId.LOW_MANA),
        Modifier("Spells kept on", -sum(each.counts_as_on and not each.concentration for each in kept), "B238"),
        Modifier("Spells concentrated on", -3 * sum(each.concentration for each in kept), "B238"),
        Modifier("HP burned", -to_pay(figures) * (figures.source == "HP"), "B237"),
        Modifier("Cast on this subject today", row.repeat_penalty * tries_today(fight, cast), row.page),
        Modifier("Healing own injury", -fight[who].status.injury * (row.heals and cast.target == who), "B248"),
    ]
    check = Check(who, "spell", "IQ", figures.spell, reactive=figures.kind == "blocking")
    tally = target_for(fight, check, Modifier(figures.spell, figures.level), modifiers)
    is_contested = figures.resisted != "none" and figures.kind not in (*ATTACKS, "area")
    return rule_of_16(tally, resistance_of(fight, cast, cast.target)) if is_contested else tally


def magic_resistance_of(fight: Fight, subject: Id) -> list[Modifier]:
    """As it counts against a caster."""
    resistance = fight.features(subject).modifiers("magic resistance")
    return [
        Modifier(f"Subject's {each.label}", -each.value, each.page, ModifierId.SUBJECTS_RESISTANCE)
        for each in resistance
    ]


def resistance_of(fight: Fight, cast: Cast, subject: Id) -> Tally:
    """Magic Resistance counts double against an area (B242)."""
    figures, times = cast.figures, 2 if cast.figures.kind == "area" else 1
    scores = [name for name in figures.resisted.split() if name in RESISTANCES] or ["Will"]
    own = fight.features(subject).modifiers("magic resistance")
    modifiers = [each.__replace__(value=each.value * times) for each in own]
    return best_target(fight, subject, "resistance", scores, modifiers, threats=nature_of(figures.rules))
