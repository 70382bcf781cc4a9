"""A vehicle's or a starship's sheet."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.calls import whole_number
from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.modifiers import signed
from tracker.engine.sheet_lines import Edit, Head, Line, itemised, joined
from tracker.engine.views import Offer
from tracker.scifi20.core.editing import edit
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Aim
from tracker.scifi20.model.sizes import SIZES, metres
from tracker.scifi20.model.vessel import BODIES, HULLS, MEDIA, POSTS, SECTIONS, Mount, Post, Vessel
from tracker.scifi20.rules.vessels import crew, defense, postings, systems
from tracker.scifi20.rules.vessels.piloting import give_speed
from tracker.scifi20.rules.vessels.port_repairs import damage_system, refit, renew_system
from tracker.scifi20.rules.vessels.shots import mount_refusal, shots_left
from tracker.scifi20.rules.vessels.status import harm, in_space, pace, speed, speed_in_words
from tracker.scifi20.statline.parts import spelled
from tracker.scifi20.statline.vessels import PARTS_WITH_SI, POST_WORDS
from tracker.scifi20.views import common
from tracker.scifi20.views.common import figure, stat_edit, word_choice

_SHIP_TILES = {"Drive": "drive", "Jump": "jump", "Plant": "plant", "Comp": "computer", "Sens": "sensors"}
_VEHICLE_TILES = {"Drive": "drive", "Plant": "plant", "Comp": "computer", "Sens": "sensors"}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _tone(fight: Fight, who: Id, system: str) -> Tone:
    full = systems.full(fight.vessel(who), system)
    if not full:
        return "detail"
    if systems.fault(fight, who, system):
        return "bad"
    return "warning" if systems.left(fight, who, system) < full else "plain"


def _rating_edit(sheet: Vessel, who: Id, system: str) -> Edit:
    hint = f"The {systems.label(sheet, system)} as built; 0 for none"
    if system in systems.RATED:
        return stat_edit(who, system, systems.full(sheet, system), hint)
    return stat_edit(who, f"Systems: {system}", sheet.systems.get(system, sheet.usual_systems[system]), hint)


def _damage_offers(fight: Fight, who: Id, system: str) -> tuple[Offer, ...]:
    hit = [Offer("Mark a hit", damage_system(who, system))] if systems.left(fight, who, system) else []
    mend = [Offer("Take off its damage", renew_system(who, system))] if system in systems.damaged(fight, who) else []
    return (*hit, *mend)


def _tile(fight: Fight, who: Id, text: str, system: str) -> Line:
    sheet = fight.vessel(who)
    full, name = systems.full(sheet, system), _capital(systems.label(sheet, system))
    tip = joined(f"{name}: {systems.left(fight, who, system)} of {full}", systems.fault(fight, who, system))
    value = str(systems.working(fight, who, system)) if full else "–"
    editing, offers = _rating_edit(sheet, who, system), _damage_offers(fight, who, system)
    return Line(text, value, "", tip, _tone(fight, who, system), editing, offers=offers)


def head(fight: Fight, who: Id) -> Head:
    sheet = fight.vessel(who)
    if sheet.is_ship:
        aside = Line(f"{sheet.tons:,} tons", tip="Displacement", edit=stat_edit(who, "Tons", sheet.tons))
    else:
        aside = Line(sheet.size.capitalize(), tip="Size", offers=word_choice(who, "", SIZES, sheet.size).offers)
    named = (_SHIP_TILES if sheet.is_ship else _VEHICLE_TILES) | {"Comms": "comms"}
    armor, agility, unit = defense.armor(fight, who), defense.agility(fight, who), "" if in_space(fight, who) else "kph"
    now = speed(fight, who)
    setting = Edit(partial(str, now), lambda text: give_speed((who,), whole_number(text)), f"Speed now {unit}".strip())
    chips = [
        common.total(
            "AC", defense.armor_class(fight, Aim(None, who, scale=sheet.scale)), stat_edit(who, "AR", sheet.ar)
        ),
        _reduced(figure(who, "AR", sheet.ar, tip=f"Armor Rating, {sheet.ar} as built"), armor, sheet.ar),
        _reduced(figure(who, "Agility", sheet.agility, tip=f"{sheet.agility} as built"), agility, sheet.agility),
        Line(_capital(speed_in_words(fight, who)), tip=f"Speed now: {pace(fight, who)}", edit=setting),
    ]
    return Head(aside, [_tile(fight, who, *pair) for pair in named.items()], common.pools(fight, who), chips)


def _reduced(line: Line, now: int, usual: int) -> Line:
    return line.__replace__(value=str(now), tone="warning" if now < usual else "plain")


def _mount(fight: Fight, who: Id, mount: Mount) -> Line:
    left, barred = shots_left(fight, who, mount), mount_refusal(fight, who, mount)
    reach = f"range {metres(mount.increment)}" if mount.increment else f"{mount.band} range"
    detail = joined(
        systems.fault(fight, who, mount.key) or (barred and left != 0 and "used this round"),
        mount.usp and f"USP {systems.usp(fight, who, mount)}",
        mount.is_weapon and reach,
        left is not None and f"{left} of {mount.ammo} shots",
        mount.bursts and "RoF " + "/".join(map(str, mount.bursts)),
        mount.ap and f"AP {mount.ap}",
        mount.fitting != "battery" and mount.fitting,
        mount.arc,
    )
    value = spelled(mount.dice) if mount.is_weapon else "defense"
    tone, offers = _tone(fight, who, mount.key), _damage_offers(fight, who, mount.key)
    icon = "aim" if mount.is_weapon else "defend"
    return Line(mount.name, value, detail, barred.reason if barred else "", tone, offers=offers, icon=icon)


def fight_page(fight: Fight, who: Id) -> Iterator[Line]:
    yield from common.state(fight, who)
    yield from common.entries(fight, who, "mounts", partial(_mount, fight, who))
    yield from common.ammunition(fight, who)


def systems_page(fight: Fight, who: Id) -> Iterator[Line]:
    sheet = fight.vessel(who)
    every = (*(systems.RATED if sheet.is_ship else _VEHICLE_TILES.values()), "comms", *sheet.usual_systems)
    fitting = [
        Offer(
            _capital(systems.label(sheet, system)),
            edit((who,), f"{system} 1" if system in systems.RATED else f"Systems: {system} 1"),
        )
        for system in dict.fromkeys(every)
        if not systems.full(sheet, system)
    ]
    yield Line("Systems", tone="heading", tip="Fit another system", offers=tuple(fitting))
    damaged = systems.damaged(fight, who)
    for system in sorted(systems.fitted(sheet), key=lambda each: each not in damaged):
        patches, fault = harm(fight, who).patches.get(system), systems.fault(fight, who, system)
        yield Line(
            _capital(systems.label(sheet, system)),
            systems.condition(fight, who, system),
            joined(systems.left(fight, who, system) and fault, patches and f"{patches} patched"),
            tone=_tone(fight, who, system),
            edit=None if system.startswith("mount:") else _rating_edit(sheet, who, system),
            offers=_damage_offers(fight, who, system),
        )
    yield Line("Energy", tone="heading")
    supply = f"{systems.supply(fight, who)} of {sheet.power}" if sheet.power else "not counted"
    yield figure(who, "Power", sheet.power, label="Points a round").__replace__(value=supply)
    if sheet.power:
        yield figure(who, "Drive power", sheet.drive_power, label="The drive draws")
        yield figure(who, "Screen power", sheet.screen_power, label="Screens draw")
        yield Line("Mounts draw", str(sum(mount.power for mount in sheet.mounts)), tone="detail")
    yield Line("In the yard", tone="heading")
    yield Line("Refit", "", "Take off all damage, and reload.", offers=(Offer("Refit now", refit((who,))),))


def _station(fight: Fight, who: Id, station: str, post: Post) -> Line:
    sheet, hand = fight.vessel(who), crew.hand_at(fight, who, station)
    holders, skill = crew.holders(fight, who, station), crew.unnamed_skill(sheet, post)
    name = station.removeprefix("mount:") if station != post else post
    offers = [
        Offer(
            each.name,
            postings.crew_vessel((each.id,), who, toggled_posts(fight, who, each.id, name)),
            chosen=each.id in holders,
        )
        for each in fight.encounter.present()
        if fight.is_person(each.id) and (each.carrier == who or (each.carrier is None and each.side == fight[who].side))
    ]
    if post in sheet.posts and station == post:
        offers.append(Offer("Unnamed hand as the rest of the crew", edit((who,), f"no {POST_WORDS[post]}")))
    tally, manned = crew.bonus(fight, hand), crew.is_manned(fight, hand)
    vacant = hand.person is None and skill is None
    holder = ", ".join(fight[each].name for each in holders) or (
        fight[hand.who].name if hand.person is not None else ""
    )
    return Line(
        _capital(crew.title(sheet, station)),
        "nobody" if vacant else f"{holder or 'unnamed'} {signed(tally.total) if manned else 'is down'}",
        ", ".join(task.what for task in crew.tasks_of(fight, hand)),
        joined(not vacant and itemised(tally), "Right-click to post someone here."),
        "plain" if manned else "detail" if vacant else "bad",
        stat_edit(who, POST_WORDS[post], "" if skill is None else skill, f"The skill of an unnamed {post}"),
        offers=tuple(offers),
    )


def toggled_posts(fight: Fight, vessel: Id, person: Id, name: str) -> tuple[str, ...]:
    """A person's posts, with this one added or taken away."""
    now = crew.stations_of(fight, person) if fight[person].carrier == vessel else ()
    posts = [each.removeprefix("mount:") for each in now]
    return tuple(each for each in posts if each != name) if name in posts else (*posts, name)


def crew_page(fight: Fight, who: Id) -> Iterator[Line]:
    sheet, down = fight.vessel(who), harm(fight, who).casualties
    yield Line("Posts", tone="heading")
    for post in POSTS:
        if sheet.is_ship or post != "astrogator":
            yield _station(fight, who, post, post)
    yield from (_station(fight, who, mount.key, "gunner") for mount in sheet.mounts)
    boarding = (Offer("Put someone aboard", postings.crew_vessel.partly(vessel=who)),)
    yield Line("Aboard", tone="heading", tip="Put someone aboard", offers=boarding)
    for person in crew.aboard(fight, who):
        posts = ", ".join(crew.title(sheet, station) for station in crew.stations_of(fight, person))
        offers = (
            Offer("Make a passenger", postings.crew_vessel((person,), who)),
            Offer("Take off the vessel", postings.put_ashore((person,))),
        )
        tone: Tone = "plain" if fight.can_act(person) else "bad"
        yield Line(fight[person].name, detail=posts or "passenger", tone=tone, offers=offers)
    yield Line("Unnamed crew", tone="heading")
    usual = stat_edit(who, "Crew", "none" if sheet.crew is None else sheet.crew, "Their skill at any post, or none")
    yield Line("Skill", "none" if sheet.crew is None else signed(sheet.crew), edit=usual)
    yield figure(who, "Wits", sheet.wits, label="Captain’s Int and Wis modifier")
    for section in SECTIONS if sheet.is_ship else ():
        size = sheet.complement.get(section)
        value = joined("usual" if size is None else str(size), down.get(section) and f"{down[section]} down")
        yield Line(f"{section.capitalize()} section", value, edit=stat_edit(who, f"Complement: {section}", size or ""))
    value = joined(str(sheet.passengers), not sheet.is_ship and down.get("other") and f"{down['other']} down")
    yield figure(who, "Passengers", sheet.passengers).__replace__(value=value)
    yield from common.entries(fight, who, "feats", Line, "Their feats")


def more_page(fight: Fight, who: Id) -> Iterator[Line]:
    sheet = fight.vessel(who)
    yield from common.general(fight, who)
    yield Line("Figures", tone="heading")
    yield word_choice(who, "Kind", ("vehicle", "ship"), sheet.scale)
    if sheet.is_ship:
        yield figure(who, "Tons", sheet.tons)
        yield word_choice(who, "Hull", HULLS, sheet.hull)
        yield figure(who, "Capacitors", sheet.capacitors, " tons")
    else:
        yield word_choice(who, "Size", SIZES, sheet.size)
        yield word_choice(who, "Medium", MEDIA, sheet.medium)
        yield word_choice(who, "Body", BODIES, sheet.body)
    tip = "Within an atmosphere" if sheet.is_ship else ""
    yield figure(who, "Top speed", sheet.top_speed, " kph", tip)
    yield figure(who, "Acceleration", sheet.acceleration, " kph", tip)
    yield figure(who, "Max agility", sheet.max_agility, tip="What Emergency Agility gives")
    if not sheet.is_ship:
        yield Line("SI of systems, for the advanced rules", tone="heading")
        for system in (each for each in PARTS_WITH_SI if systems.full(sheet, each)):
            name = _capital(systems.label(sheet, system))
            yield figure(who, f"System SI: {system}", sheet.system_si.get(system, 0), label=name)
