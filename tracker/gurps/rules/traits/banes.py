"""Asks whether a weapon is the bane or the vulnerability of its target, where the blow cannot show it (B161)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.fight import Reply
from tracker.engine.hooks import Phase
from tracker.engine.questions import Adjusted, Asking, Field, Question, roll_in
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.fight import ASKED, Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Against, Bane, InjuryFrom, Resistance, StrikesAs
from tracker.gurps.model.threats import threats_in


class CountsAs(Effect, frozen=True, tag="counts as"):
    """The GM has said that one of the fighter's weapons is such a thing."""

    weapon: str
    thing: str


def is_bane(fight: Fight, blow: Blow | None, procedure: str) -> bool:
    banes = fight.features(blow.victim).all(Bane) if blow else []
    return blow is not None and any(bane.of == procedure and blow.is_named_by(bane) for bane, _ in banes)


def _with_its_nature(fight: Fight, attack: Attack, blow: Blow) -> Blow:
    own = {each.threat for each, _ in fight.features(attack.who).all(StrikesAs)}
    return blow.__replace__(nature=blow.nature | threats_in(" ".join(attack.weapon.tags)) | own)


def _as_said(fight: Fight, attack: Attack, blow: Blow) -> Blow:
    said = (each.thing for each in fight[attack.who].status.all(CountsAs) if each.weapon == attack.weapon.name)
    return _with_its_nature(fight, attack, blow).__replace__(counts_as=tuple(said))


def _bare(attack: Attack) -> Blow:
    return Blow(attack.target, attack.mode.damage, 0, attacker=attack.who, source=attack.weapon.name)


def likely_blow(fight: Fight, attack: Attack) -> Blow:
    """What an attack would be, before any dice."""
    return _as_said(fight, attack, _bare(attack))


@BLOW.hook((Bane, InjuryFrom, Resistance, "insubstantial"), phase=Phase.EARLY)
def _from_the_weapon(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    return _as_said(fight, strike.attack, blow)


def _in_doubt(fight: Fight, attack: Attack) -> Iterator[tuple[str, str, str]]:
    """Each thing that the weapon may be, with the name and page of the trait that cares."""
    features, shown = fight.features(attack.target), _with_its_nature(fight, attack, _bare(attack))
    for kind in (InjuryFrom, Bane):
        for feature, source in features.all(kind):
            if isinstance(feature, Against) and not shown.is_named_by(feature):
                yield from ((thing, source.row.name, source.row.page) for thing in feature.unseen)


def _attack_on(question: Question) -> Attack | None:
    """The damage card has the ticks. So has the attack card, as automatic dice and a ghost show no damage card."""
    roll = roll_in(question)
    subject = roll.subject if roll and roll.purpose in ("attack", "damage") else None
    return subject.attack if isinstance(subject, Strike) else subject if isinstance(subject, Attack) else None


def _ticks(fight: Fight, attack: Attack | None) -> dict[str, tuple[Field, Id, CountsAs]]:
    ticks = {}
    for thing, trait, page in _in_doubt(fight, attack) if attack else ():
        assert attack is not None
        said, key = CountsAs(attack.weapon.name, thing), f"counts as {thing.lower()}"
        tip = f"For {fight[attack.target].name}'s {trait}. It stays ticked for {attack.weapon.name}."
        is_ticked = said in fight[attack.who].status.effects
        ticks[key] = Field(key, f"{trait}: {thing}"[:70], is_ticked, page=page, tip=tip), attack.who, said
    return ticks


@ASKED.hook((Bane, InjuryFrom))
async def _ask(fight: Fight, asking: Asking, usual: Usual[Asking, Reply]) -> Reply:
    def with_ticks() -> Question | None:
        question = asking()
        fields = [tick[0] for tick in _ticks(fight, _attack_on(question)).values()] if question else []
        return question.__replace__(fields=(*question.fields, *fields)) if question and fields else question

    while True:
        match reply := await usual(with_ticks):
            case (question, Adjusted(key, value)) if tick := _ticks(fight, _attack_on(question)).get(key):
                _, who, said = tick
                fight.end_effect(who, said)
                if value:
                    fight.add_effect(who, said)
                fight.log_gm(
                    f"{fight[who].name}'s {said.weapon} {'counts' if value else 'does not count'} as: {said.thing}."
                )
                continue
        return reply
