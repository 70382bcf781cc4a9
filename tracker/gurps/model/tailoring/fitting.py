"""Sets a trait's limits apart, and hands the rest to its row's reader."""

import re
from functools import lru_cache

from tracker.gurps.model.features import CatalogueRow, Feature, LeftToGM, Switch
from tracker.gurps.model.tailoring.phrases import BARE_BACK, Said
from tracker.gurps.model.tailoring.readers import READERS

_PROVISO = re.compile(
    r"(?:accessibility|environmental)\b\W*(.*)|"
    r"((?:only|not) (?:if|in|on|when|while|at|under|during)\b.*|emergencies only)",
    re.I,
)


def is_read(modifier: str) -> bool:
    """A condition, a bane or a sense's medium is played, though it has a word such as "only"."""
    return bool(
        _PROVISO.fullmatch(modifier)
        or re.match(r"(?i)achilles|bane: |(?:air|water|ground) only$", modifier)
        or BARE_BACK.search(modifier)
    )


@lru_cache(maxsize=2048)
def tailored(row: CatalogueRow, said: Said) -> CatalogueRow:
    """A condition on the trait becomes a switch, unless it has one already or is in the sheet's armor."""
    details = [each for each in said.details if "@" not in each]
    provisos = {each: found for each in (*details, *said.sentences) if (found := _PROVISO.fullmatch(each))}
    plain = said._replace(details=tuple(each for each in details if each not in provisos))
    features: list[Feature] = list(READERS[row.reads](row, plain))
    if provisos and (row.reads == "armor" or any(type(each) is Switch for each in features)):
        features += [LeftToGM(each) for each in provisos]
    elif provisos:
        when = "; ".join(found[1] or found[2] or "when its condition is met" for found in provisos.values())
        features.insert(0, Switch(when=when[0].lower() + when[1:]))
    return row if tuple(features) == row.features else row.__replace__(features=tuple(features))
