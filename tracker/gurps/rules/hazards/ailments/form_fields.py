"""The parts of an ailment that are kept as words, as fields that take a plain number and a pick."""

from tracker.engine.parameters import units_of
from tracker.engine.questions import Field, Option
from tracker.gurps.catalogue.named_effects import subject_name
from tracker.gurps.rules.hazards.ailments.form import Ailment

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
_LENGTHS = (("{} minutes", "minutes"), ("{} seconds", "seconds"), ("margin minutes", "a minute a point of failure"))
_RESULTS = (
    *(
        Option(f"{amount} {pool.lower()}", label.format(pool))
        for amount, label in (("{}", "{}"), ("{}d", "dice of {}"), ("margin", "1 {} a point of failure"))
        for pool in ("HP", "FP")
    ),
    Option("ends", "it ends"),
    *_STATES,
    *(Option(f"{each} for {length}", f"{each}: {label}") for each in _CONDITIONS for length, label in _LENGTHS),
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


def written_fields(ailment: Ailment) -> list[Field]:
    return [field.__replace__(value=getattr(ailment, field.key)) for field in _FIELDS]
