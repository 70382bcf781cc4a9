"""Punches, kicks and bites: what they need, their techniques, and what they risk (B369-370, B379, B404)."""

from collections.abc import Iterator

from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.gurps.core.arms import side_of
from tracker.gurps.core.attack.landing import BLOW, DAMAGE
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, ATTACK_REFUSALS, RANDOM, Attack, Strike
from tracker.gurps.core.capabilities import free_hands, leg_count
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.exchange.hit_location import LOCATION_PENALTY
from tracker.gurps.core.exchange.sequence import MISSED
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, layers_against
from tracker.gurps.core.injury.wounds import STRUCK, Impact, suffer
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.model.status import worn_armor
from tracker.gurps.model.techniques import technique_rows
from tracker.gurps.rules.unarmed.holds import grip_of
from tracker.gurps.rules.unarmed.slams import keep_feet


def _is_blow(attack: Attack) -> bool:
    is_plain = "special" not in attack.weapon.tags or "blow" in attack.weapon.tags
    return attack.weapon.limb in ("hand", "foot", "mouth") and attack.is_melee and is_plain


def is_kick(attack: Attack) -> bool:
    return attack.weapon.limb == "foot" and "kick" in attack.weapon.name.lower()


@ATTACK_REFUSALS.hook("natural attack")
def _needs_a_free_hand(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    fighter = fight[attack.who]
    is_punch = attack.weapon.limb == "hand" and _is_blow(attack) and "elbow strike" not in attack.weapon.tags
    if is_punch and fighter.sheet.body.of_kind("hand") and not free_hands(fight, attack.who):
        yield Refusal(f"{fighter.name} has no hand free.", "B369")


@ATTACK_MODIFIERS.hook(Tagged("elbow strike"))
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.location not in ("torso", RANDOM):
        yield Modifier("Aimed elbow", -1, "B404")


@LOCATION_PENALTY.hook(Tagged("knee strike"))
def _knee_to_the_groin(fight: Fight, attack: Attack, penalty: int) -> int:
    grip = grip_of(fight, attack.who, attack.target)
    return 0 if attack.location == "groin" and grip and grip.hold != "grab" and not grip.from_behind else penalty


@DEFENSE_MODIFIERS.hook(Tagged("knee strike"))
def _kneed_while_held(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    grip = grip_of(fight, defense.attack.who, defense.who)
    if grip and grip.hold != "grab":
        yield Modifier("Held for the knee", -2, "B404")


@DAMAGE.hook("natural attack")
def _boots(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    is_booted = is_kick(strike.attack) and strike.attack.mode.damage.relative and damage.kind == "cr"
    who = strike.attack.who
    is_shod = fight.features(who).has("horseshoes") or any(
        "boot" in each.name.lower() for each in worn_armor(fight[who])
    )
    return damage.__replace__(dice=damage.dice.plus(1)) if is_booted and is_shod else damage


def _has_its_own_risk(attack: Attack) -> bool:
    row = technique_rows().get(attack.weapon.name.lower()) if "unarmed move" in attack.weapon.tags else None
    return row is not None and (row.stumbles or row.falls_at is not None)


@MISSED.hook("natural attack")
async def _missed_kick(fight: Fight, strike: Strike) -> None:
    """A biped rolls DX to stay up; a critical miss has its own table (B231)."""
    who = strike.attack.who
    is_biped = bool(fight[who].sheet.body.of_kind("hand")) and leg_count(fight[who]) <= 2
    if is_kick(strike.attack) and is_biped and not strike.outcome.critical and not _has_its_own_risk(strike.attack):
        await keep_feet(fight, who, "balance", ["DX", "Kicking"], "B231")


@BLOW.hook("natural attack")
def _tag_striking_part(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    """Tags the blow with the part of the striker that it puts at risk."""
    attack = strike.attack
    if not _is_blow(attack):
        return blow
    fighter, tags = fight[attack.who], attack.weapon.tags
    side = side_of(fighter, next(iter(free_hands(fight, attack.who)), "main"))
    part = "arm" if "elbow strike" in tags else "leg" if "knee strike" in tags else attack.weapon.limb
    names = {location.name for location in fighter.sheet.body.locations}
    where = "face" if part == "mouth" else f"{side} {part}" if f"{side} {part}" in names else part
    return blow.__replace__(
        tags=blow.tags.union(("bare", "lethal") if "lethal" in tags else ("bare",)), bare_part=where
    )


@STRUCK.hook("bare", phase=Phase.LATE)
async def _hurt_self(fight: Fight, impact: Impact) -> None:
    """A point of crushing for each 5 of basic damage, up to the DR that was hit."""
    blow = impact.blow
    if not blow.bare_part or blow.attacker is None or blow.basic < 5:
        return
    dr = sum(layer.dr for layer in layers_against(fight, blow) if not layer.armor.tough_skin)
    if dr >= (1 if "lethal" in blow.tags else 3):
        fight.log_public(fight[blow.attacker], " strikes something hard.", page="B379")
        where = fight[blow.attacker].sheet.body.location(blow.bare_part).name
        await suffer(
            fight, Blow(blow.attacker, Damage(flags=("nkb",)), min(dr, blow.basic // 5), where, source="own blow")
        )
