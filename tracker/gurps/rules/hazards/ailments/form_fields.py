"""The parts of an ailment that are kept as words, as fields that take a plain number and a pick."""

from functools import cache

from tracker.engine.parameters import units_of
from tracker.engine.questions import Field, Option, Tail
from tracker.gurps.catalogue.named_effects import subject_name
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import rows
from tracker.gurps.rules.hazards.ailments.clauses import is_one_name
from tracker.gurps.rules.hazards.ailments.form import Ailment
from tracker.gurps.rules.hazards.ailments.state import catalog

_SPANS = ("minutes", "seconds", "hours", "days")
_TIMES = (*units_of(*_SPANS), *(Option(f"{{}}d {each}", f"dice of {each}") for each in _SPANS))
_RESISTANCES = tuple(
    Option(f"{score}{change}", f"{word}{score}")
    for score in ("HT", "Will", "DX", "IQ", "Per", "ST")
    for change, word in (("-{}", "under "), ("", ""), ("+{}", "over "))
)
_CONDITIONS = (
    *("coughing", "drowsy", "tipsy", "drunk", "euphoric", "nauseated", "in moderate pain", "in severe pain"),
    *("in terrible pain", "in agony", "choking", "dazed", "in ecstasy", "hallucinating", "paralyzed", "retching"),
    *("in a seizure", "asleep", "unconscious", "comatose", "in cardiac arrest", "stunned", "blinded", "deafened"),
)
_STATES = (
    *(Option(f"-{{}} {each}", f"less {subject_name(each)}") for each in ("dx", "iq", "st", "ht", "will", "per", "all")),
    *(Option(each, each) for each in _CONDITIONS),
)
_AMOUNTS = (("{}", "{}"), ("{}d", "dice of {}"))
_RESULTS = (
    *(
        Option(f"{amount} {pool.lower()}", label.format(pool))
        for amount, label in (*_AMOUNTS, ("margin", "1 {} a point of failure"))
        for pool in ("HP", "FP")
    ),
    Option("ends", "it ends"),
    *_STATES,
    Option("rolls stop", "it stays, with no more checks"),
    Option("does not count", "this cycle is not counted"),
    *(Option(f"lingers {each.key}", f"{each.label} that its conditions outlast it") for each in _TIMES),
    Option("lingers margin minutes", "its conditions outlast it, a minute a point of failure"),
    *(
        Option(key.format(amount), label.format(what))
        for key, what in (
            ("drain {}", "points off DX, IQ and FP"),
            ("restore {}", "points back on DX, IQ and FP"),
            ("regain {} fp", "FP regained"),
            ("drunker {}", "steps drunker"),
        )
        for amount, label in _AMOUNTS
    ),
    Option("repay", "twice the FP regained are lost"),
    Option("soberer", "a step soberer"),
    Option("cripple eye", "an eye is crippled"),
)
_STATE = "|".join((*_CONDITIONS, "trait "))
_LENGTHS = (*_TIMES, *(Option(f"margin {each}", f"{each} by the margin") for each in _SPANS))
_TAILS = (
    Tail(Option("at -{}", "less to resist it"), "then "),
    Tail(Option("at +{}", "more to resist it"), "then "),
    *(Tail(Option(f"for {each.key}", f"{each.label} that it lasts"), f"{_STATE}|[+-]") for each in _LENGTHS),
    Tail(Option("for good", "it lasts for good"), _STATE),
    *(Tail(Option(f"after {each.key}", f"{each.label} until it follows"), "then ") for each in _LENGTHS),
    Tail(Option("every {}", "cycles from one time to the next")),
)
_SYMPTOMS = tuple(
    Option(f"{share}{pool}: {each.key}", f"{each.label}, at {share} of {pool.strip().upper() or 'HP'} lost")
    for pool in ("", " fp")
    for each in _STATES
    for share in ("1/3", "1/2", "2/3")
)
_FIELDS = (
    Field("delay", "Delay", "", tip="Before the first check, if there is any.", units=_TIMES),
    Field("resistance", "Resistance", "", tip="With none, every check fails.", units=_RESISTANCES),
    Field("cycle", "Repeats every", "", units=_TIMES),
    Field(
        "cycles",
        "Cycles",
        "",
        tip="With none, it goes on until it is ended.",
        units=(Option("{}", "times"), Option("{}d", "dice")),
    ),
    Field("failure", "On a failure", "", units=_RESULTS, joiner=", "),
    Field(
        "symptoms",
        "Symptoms",
        "",
        folded=True,
        tip="It shows once the hazard has cost so much.",
        units=_SYMPTOMS,
        joiner="; ",
    ),
    Field("success", "On a success", "", folded=True, usual="ends", units=_RESULTS, joiner=", "),
    Field("onset", "At once", "", folded=True, units=_RESULTS, joiner=", "),
    Field("critical_failure", "On a critical failure", "", folded=True, units=_RESULTS, joiner=", "),
    Field("critical_success", "On a critical success", "", folded=True, units=_RESULTS, joiner=", "),
)


def written_fields(fight: Fight, ailment: Ailment) -> list[Field]:
    sequels = _naming("then", "then", [each.name for each in catalog(fight).values()])
    results = (*_RESULTS, *sequels, *_traits())
    fields = (each.__replace__(units=results, tails=_TAILS) if each.units is _RESULTS else each for each in _FIELDS)
    return [field.__replace__(value=getattr(ailment, field.key)) for field in fields]


@cache
def _traits() -> list[Option]:
    return _naming(
        "trait", "gains", sorted(row.name for row in rows("trait").values() if row.features and not row.adds)
    )


def _naming(verb: str, label: str, names: list[str]) -> list[Option]:
    return [Option(f"{verb} {name}", f"{label} {name}") for name in names if is_one_name(name)]
