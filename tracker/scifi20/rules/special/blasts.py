"""Area and splash weapons, and where a miss lands (Area Effect Weapons, Throw Splash Weapon)."""

from tracker.board.areas import circle
from tracker.board.hexes import Hex
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import Settings
from tracker.engine.hooks import Phase
from tracker.engine.log_events import FLASH_RADIUS, Blast
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.placement import board_holding, has_map
from tracker.engine.questions import Choice, Field, Option, Roll
from tracker.engine.stages import Usual
from tracker.scifi20.core.actions import Act, action, spend
from tracker.scifi20.core.checks import Prospect, attempt, attempt_together, d20_roll, difficulty, succeeded, table_roll
from tracker.scifi20.core.choices import OK, choice
from tracker.scifi20.core.damage import land, roll_damage
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Damage, flat_blow
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.model.sizes import HEX, metres
from tracker.scifi20.rules.attacks.attack import CONCLUDE, Result
from tracker.scifi20.rules.attacks.circumstances import increments_past, out_of_range, prone_refusal
from tracker.scifi20.rules.attacks.plan import base_attack, damage_of, weapon_damage
from tracker.scifi20.rules.movement.moving import ask_for_hex
from tracker.scifi20.rules.people.arms import OwnWeapon, expend, held, rounds_left, weapon_named
from tracker.scifi20.rules.people.cover import COVER_REFLEX, Cover, hard_cover, is_screened, is_wreckage
from tracker.scifi20.rules.people.footprints import hex_metres, hexes_of, nearest_pair, position
from tracker.scifi20.rules.people.threats import is_sheltered

SAVE_DC = 15
PAGE = "Area Effect"


def _exposed(fight: Fight) -> list[Id]:
    present = (each.id for each in fight.encounter.present() if not each.status.has("dead"))
    return [who for who in present if not is_sheltered(fight, who) and not is_wreckage(fight, who)]


def _cover(fight: Fight, who: Id, centre: Hex | None) -> Cover:
    board, space = fight.encounter.board, hexes_of(fight, who)
    cover = hard_cover(board, *nearest_pair((centre,), space)) if board and centre and space else "none"
    return "improved" if cover != "total" and fight[who].status.has("entrenched") else cover


async def _caught(fight: Fight, radius: float, centre: Hex | None, target: Id | None, fringe: bool) -> dict[Id, bool]:
    """Each who is caught, and whether inside the radius. Without a map the GM says."""
    board = fight.encounter.board
    if board and centre:
        far = {
            who: min(map(centre.distance, space)) * hex_metres(board)
            for who in _exposed(fight)
            if (space := hexes_of(fight, who))
        }
        near = [
            who for who in far if far[who] <= radius * (1 + fringe) + 1e-9 and _cover(fight, who, centre) != "total"
        ]
        return {who: far[who] <= radius + 1e-9 for who in near}
    settings: Settings = {} if target is None else {fight[target].name: "inside"}
    zones = [Option("clear", "Clear"), Option("inside", f"Within {metres(radius)}")]
    zones += [Option("fringe", f"Within {metres(2 * radius)}")] * fringe

    def zone(who: Id) -> str:
        return str(settings.get(fight[who].name, "clear"))

    def saves() -> Prospect:
        bonuses = {who: fight.kind_of(who).reflex(fight, who) for who in _exposed(fight) if zone(who) != "clear"}
        return Prospect({f"{fight[who].name} saves": own.total for who, own in bonuses.items() if own}, SAVE_DC, True)

    def card() -> Choice:
        fields = tuple(Field(fight[who].name, fight[who].name, zone(who), tuple(zones)) for who in _exposed(fight))
        asked = choice(None, "caught", "Who is caught?", PAGE, [OK], saves() if fringe else None)
        return asked.__replace__(fields=fields)

    await fight.choose(card, settings)
    return {who: zone(who) == "inside" for who in _exposed(fight) if zone(who) != "clear"}


async def blast(
    fight: Fight, who: Id | None, damage: Damage, radius: float, centre: Hex | None, target: Id | None = None
) -> None:
    """A save at DC 15: half or full damage inside the radius, in metres, and none or half out to twice that."""
    caught = await _caught(fight, radius, centre, target, fringe=True)
    words = f"The blast fills {metres(radius)}", "." if caught else ", and catches nobody."
    board = fight.encounter.board if fight.keeps_log else None
    area = circle(board, centre, min(int(radius / hex_metres(board) + 1e-9), FLASH_RADIUS)) if board and centre else ()
    fight.log_public(*words, page=PAGE, tone="warning", event=Blast(centre, tuple(sorted(area))))

    def save(each: Id) -> Roll | None:
        if (own := fight.kind_of(each).reflex(fight, each)) is None:
            return None
        cover = Modifier("cover", COVER_REFLEX.get(_cover(fight, each, centre), 0), "Cover")
        title = f"{fight[each].name}: save against the blast"
        return d20_roll(each, "reflex", title, PAGE, own.plus([cover]), difficulty(SAVE_DC), True)

    halvings = {}
    for each, outcome in (await attempt_together(fight, "Saves against the blast", caught, save)).items():
        saved = succeeded(outcome)
        halvings[each] = (not caught[each]) + saved * (2 if _cover(fight, each, centre) == "improved" else 1)
        if halvings[each] > 1:
            fight.log_public(fight[each], " escapes the blast.", page=PAGE, tone="good")
    for blow in await roll_damage(fight, who, damage, *(each for each in caught if halvings[each] < 2)):
        await land(fight, blow._replace(halved=halvings[blow.target] == 1))


async def scatter(fight: Fight, who: Id, aimed: Hex, first: int, distance: int, page: str) -> Hex:
    """1d6, clockwise from a first direction. A wall or the map's edge stops it."""
    number = await table_roll(fight, who, "scatter", "Direction of the miss", page, Dice(1)) or 1
    board = fight.encounter.board
    for _ in range(distance):
        if board and board.can_step(aimed, near := aimed.step(first + number - 1)):
            aimed = near
    fight.log_public("It lands at ", aimed, ".", page=page)
    return aimed


async def _go_off(
    fight: Fight, who: Id, weapon: Weapon, damage: Damage, aimed: Hex | None, hit: bool, target: Id | None
) -> None:
    origin, board = fight[who].place, fight.encounter.board
    if not hit and aimed and origin and board:
        increments = increments_past(weapon, origin.hex.distance(aimed) * hex_metres(board)) + 1
        aimed = await scatter(fight, who, aimed, aimed.direction_to(origin.hex), increments, "Splash")
    if weapon.radius:
        await blast(fight, who, damage, weapon.radius, aimed, target if hit else None)
        return
    for each in await _caught(fight, HEX, aimed, None, fringe=False):
        if not hit or each != target:
            fight.log_public(fight[each], " is splashed.", page="Splash")
            await land(fight, flat_blow(who, each, weapon.splash, weapon.name))


@CONCLUDE.hook(phase=Phase.LATE)
async def _burst(fight: Fight, result: Result, usual: Usual[Result, None]) -> None:
    plan, weapon = result.plan, result.plan.weapon
    if not weapon.radius:
        await usual(result)
    if weapon.radius or weapon.splash:
        place = fight[plan.target].place if fight.encounter.board else None
        await _go_off(
            fight, plan.who, weapon, damage_of(fight, plan), place.hex if place else None, result.hit, plan.target
        )


@action("Attack a hex", "{who} throws|lobs [{weapon}] [at {hex}]", menu="Turn/Special attacks", offered=has_map)
async def attack_hex(fight: Fight, who: Who, weapon: OwnWeapon = "", hex: Hex | None = None) -> None:
    """Put a grenade, a shell or a flask on a spot: a ranged attack against AC 5."""
    used = weapon_named(fight, who, weapon) or next(
        (each for each in held(fight, who) if each.radius or each.splash), None
    )
    origin = position(fight, who)
    if used is None or not used.is_ranged or not (used.radius or used.splash) or origin is None:
        raise BadInput(f"{fight[who].name} needs a place on the map, and a ranged weapon with a radius or a splash.")
    aimed = hex or await ask_for_hex(fight, who, f"Where does {fight[who].name} aim {used.name}?")
    board = board_holding(fight, aimed)
    distance = origin.distance(aimed) * hex_metres(board)
    if used not in held(fight, who) or rounds_left(fight, who, used) == 0:
        await fight.refuse(f"{fight[who].name} has not got {used.name} in hand and loaded.", "Draw")
    await fight.refuse_if(out_of_range(used, distance) or prone_refusal(fight, who, used))
    if is_screened(board, origin, aimed):
        await fight.refuse("There is no line to that hex.", "Cover")
    if not await spend(fight, Act(who, "standard", "attack", provokes=used.needs_a_swing, is_attack=True)):
        return
    far, spot = Modifier("range", -2 * increments_past(used, distance), "Range"), Tally.of(Modifier("AC of a spot", 5))
    title = f"{fight[who].name} aims {used.name} at the hex"
    outcome = await attempt(
        fight, lambda: d20_roll(who, "attack", title, "Splash", base_attack(fight, who, used).plus([far]), spot, True)
    )
    if outcome is None:
        raise Cancelled
    expend(fight, who, used, 1)
    await _go_off(fight, who, used, weapon_damage(fight, who, used), aimed, outcome.succeeded, None)
