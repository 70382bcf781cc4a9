"""What a spell or an item does at once to the place around its subject: a flash of light, a fire put out."""

from functools import partial

from tracker.board.sight import in_sight
from tracker.engine.cards import APPLY, gm_card
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.questions import Choice, Field, Option, Roll
from tracker.gurps.catalogue.bestowing import BESTOWED, Bestowal, bestow
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.rolls.success import best_target, settle, success_card
from tracker.gurps.model.catalogue import effect_sources
from tracker.gurps.model.features import Clears, Flare
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.threats import widened
from tracker.gurps.rules.areas.bursts import body_of
from tracker.gurps.rules.areas.lasting import clear_away
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.wounds.delivery import obstacle

_GLARE = Damage(kind="aff", text="vision")
_AWAY = Option("away", "Looks away")


@BESTOWED.hook(Clears)
async def _clear(fight: Fight, given: Bestowal) -> None:
    if type(given.feature) is Clears:
        await clear_away(fight, given.feature.of, body_of(fight, given.subject), [given.subject])


def _faces(fight: Fight, who: Id, source: Id) -> bool:
    board, here, there = fight.encounter.board, fight[who].place, fight[source].place
    if board is None or here is None or there is None or here.hex == there.hex:
        return True
    return in_sight(board, here.hex, there.hex) and (here.hex.direction_to(there.hex) - here.facing) % 6 in (0, 1, 5)


async def _who_sees(fight: Fight, given: Bestowal, flare: Flare) -> dict[Id, tuple[int, str, str]]:
    """Each with their ring. The map tells who faces it, and the GM may say otherwise."""
    settings: Settings = {}
    rings = {f"{ring[0]} yd": ring for ring in flare.rings}
    options = (_AWAY, *(Option(key, f"Within {key}") for key in rings))

    def picks() -> dict[Id, Field]:
        found = {}
        for each in fight.encounter.present():
            eyes_shut = obstacle(fight, Blow(each.id, _GLARE, 0, each.sheet.body.torso.name))
            if each.id != given.by and not is_out(fight, each.id) and not eyes_shut:
                far = gap(fight, each.id, given.subject) or 0
                is_friend = given.by is not None and each.side == fight[given.by].side
                sees = _faces(fight, each.id, given.subject) and (each.place or not is_friend)
                usual = next((key for key, ring in rings.items() if sees and far <= ring[0]), _AWAY.key)
                found[each.id] = Field(each.name, each.name, settings.get(each.name, usual), options, folded=True)
        return found

    def card() -> Choice | None:
        row = given.source.row
        return gm_card("flash", f"Who sees the {row.name}?", row.page, picks().values(), APPLY) if picks() else None

    await fight.choose(card, settings)
    return {who: rings[str(pick.value)] for who, pick in picks().items() if pick.value != _AWAY.key}


@BESTOWED.hook(Flare)
async def _flash(fight: Fight, given: Bestowal) -> None:
    if type(given.feature) is not Flare:
        return
    row, seeing = given.source.row, await _who_sees(fight, given, given.feature)

    def card(who: Id) -> Roll | None:
        target = best_target(fight, who, "resistance", ["HT"], threats=widened(["vision"]))
        return success_card(fight, who, "resistance", target, f"{fight[who].name} sees the {row.name}", row.page)

    answers = await fight.roll_together(f"HT rolls against the {row.name}", [partial(card, who) for who in seeing])
    for (who, (_, made, failed)), answer in zip(seeing.items(), answers, strict=True):
        if answer:
            (source,) = effect_sources(made if (await settle(fight, *answer)).succeeded else failed)
            await bestow(fight, who, source, given.by)
