"""What keeps harm off a subject: an unseen shield, missiles that miss or return, a blessing, a slow fall."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log_events import Missed
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Option, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.catalogue.bestowing import withdraw
from tracker.gurps.core.attack.landing import LAND, deal_damage
from tracker.gurps.core.attack.plan import ATTACK_NOTES, ATTACK_REFUSALS, Attack, Position, Strike
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.defense.sequence import DEFEND
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, assess, location_of
from tracker.gurps.core.injury.wounds import SUFFER, BlowPhase
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.vitals import SLOWED_BY_WOUNDS
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import ScoreChange

_AGAINST_MISSILES = ("missile shield", "reverse missiles")


@DEFENSE_MODIFIERS.hook(ScoreChange("frontal DB"))
def _unseen_shield(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """It adds to a real shield's DB, and gives no Block (M167)."""
    if defense.attack.position.arc == "front" and "area" not in defense.attack.weapon.tags:
        yield from fight.features(defense.who).modifiers("frontal DB")


def _ward_against(fight: Fight, attack: Attack) -> Source | None:
    ranged, features = attack.mode.ranged, fight.features(attack.target)
    if ranged is None or ranged.jet or ranged.cone or ranged.propulsion == "beam" or attack.mode.use.malediction:
        return None
    return features.source("reverse missiles") or features.source("missile shield")


@ATTACK_NOTES.hook(_AGAINST_MISSILES, "ranged")
def _warning(fight: Fight, attack: Attack) -> Iterator[str]:
    if (ward := _ward_against(fight, attack)) and fight[attack.who].side == fight[attack.target].side:
        yield f"{ward.row.name} will keep this off {fight[attack.target].name} ({ward.row.page})."


@DEFEND.hook(_AGAINST_MISSILES, "ranged", phase=Phase.FIRST)
async def _turned_aside(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    attack = strike.attack
    if (ward := _ward_against(fight, attack)) is None:
        return await usual(strike)
    who, target, (row, _, _) = attack.who, attack.target, ward
    fight.log_gm(f"{row.name} keeps the {attack.weapon.name} off {fight[target].name}.", row.page, "plain")
    if not fight.features(target).has("reverse missiles"):
        fight.log_public(fight[who], " misses.", tone="detail", event=Missed(who, target))
    else:
        fight.log_public("The shot turns back on ", fight[who], ".", page=row.page, tone="warning")
        places = [each.name for each in fight[who].sheet.body.locations]
        location = attack.location if attack.location in places else fight[who].sheet.body.torso.name
        returning = attack.__replace__(target=who, location=location, position=Position(attack.position.distance))
        await LAND(fight, strike.__replace__(attack=returning), deal_damage)
    return strike.__replace__(hits=0)


@SUFFER.hook(_AGAINST_MISSILES, "fragment", phase=BlowPhase.SIMPLIFY)
async def _fragments_miss(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    if "fragment" not in blow.tags or not fight.features(blow.victim).has("missile shield", "reverse missiles"):
        return await usual(blow)
    fight.log_gm(f"The fragment is turned aside from {fight[blow.victim].name}.", "M168", "plain")
    return Harm(location_of(fight, blow))


@SUFFER.hook("blessed", phase=BlowPhase.REPRIEVE)
async def _averted(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    """Whether a danger is serious enough to use the blessing up is the GM's to say (M129)."""
    who, blessing = blow.victim, fight.features(blow.victim).source("blessed")
    if blessing is None or not (harm := assess(fight, blow)).major:
        return await usual(blow)
    row = blessing.row
    title = f"{fight[who].name} is about to take {harm.injury} injury. Does {row.name} avert it?"
    options = Option("avert", "Yes, and it ends"), Option("land", "No, let it land")
    if await choose_option(fight, None, "blessing", title, row.page, *options, automatic=False) != "avert":
        return await usual(blow)
    fight.log_public(fight[who], " is saved by a hair.", page=row.page, tone="good")
    await withdraw(fight, who, row.name)
    return Harm(harm.location)


@SUFFER.hook("slow fall", "fall", phase=BlowPhase.SIMPLIFY)
async def _floats_down(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    if "fall" not in blow.tags or not (source := fight.features(blow.victim).source("slow fall")):
        return await usual(blow)
    fight.log_public(fight[blow.victim], " drifts down unhurt.", page=source.row.page, tone="good")
    return Harm(location_of(fight, blow))


@SLOWED_BY_WOUNDS.hook("unslowed")
def _feels_no_wound(fight: Fight, who: Id, slowed: bool) -> bool:
    return slowed and not fight.features(who).has("unslowed")


@ATTACK_REFUSALS.hook("out of reach")
def _out_of_reach(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if source := fight.features(attack.target).source("out of reach"):
        yield Refusal(f"{fight[attack.target].name} is {source.row.name}, and out of reach.", source.row.page)


@SUFFER.hook("out of reach", "area", phase=BlowPhase.SIMPLIFY)
async def _blasts_pass_over(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    is_safe = blow.is_area and fight.features(blow.victim).has("out of reach")
    return Harm(location_of(fight, blow)) if is_safe else await usual(blow)
