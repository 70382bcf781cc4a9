"""What turns a stored file's plain JSON into the next version's. Each function changes it in place."""

import re
from typing import Any

Plain = dict[str, Any]


def encounter_from_version_1(file: Plain) -> None:
    from tracker.files.importers.system_files import files_for

    _mark_edits_unknown(file)
    _give_log_events(file)
    _keep_fog_off(file)
    _take_effects_out_of_sheets(file)
    _make_areas_of_fire_and_smoke(file)
    _take_numbers_out_of_words(file)
    _take_figures_out_of_tags(file)
    if _combatants(file, "gurps"):
        files_for("gurps").upgrade_from_version_1(file)


def _combatants(file: Plain, system: str = "") -> list[Plain]:
    """Those of the encounter, and of the state before an open action, if the fight is of this rule system."""
    both = file.get("encounter", {}), (file.get("action") or {}).get("before", {})
    return [each for one in both if system in ("", one.get("system")) for each in one.get("combatants", ())]


def _mark_edits_unknown(file: Plain) -> None:
    """Release 1 kept no original of a sheet."""
    for combatant in _combatants(file):
        combatant["original_known"] = False


def _give_log_events(file: Plain) -> None:
    """A wound was known by a `subject` such as "wound 3 1", and a round by its heading. Each now has an event."""
    for entry in file.get("log", ()):
        match entry.pop("subject", "").split():
            case ["wound", who, number] if who.isdecimal() and number.isdecimal():
                entry["event"] = {"kind": "wounded", "who": int(who), "number": int(number)}
        if entry.get("tone") == "heading" and (found := re.match(r"(?:Second|Round) (\d{1,9})\b", entry["text"])):
            entry["event"] = {"kind": "round", "number": int(found[1])}


def _keep_fog_off(file: Plain) -> None:
    """A map that named no fog had none."""
    for encounter in (file["encounter"], (file.get("action") or {}).get("before", {})):
        if encounter.get("board") is not None:
            encounter["board"].setdefault("fog", "off")


def _make_areas_of_fire_and_smoke(file: Plain) -> None:
    """GURPS had an effect for each, and kept in a turn's marks how a fighter had fared in a fire."""
    for encounter in (file["encounter"], (file.get("action") or {}).get("before", {})):
        for effect in encounter.get("scene", {}).get("effects", ()) if encounter.get("system") == "gurps" else ():
            if effect["effect"] in ("flames", "smoke"):
                effect |= {"effect": "area", "name": "Fire" if effect["effect"] == "flames" else "Smoke"}
                if "dice" in effect:
                    effect["damage"] = {"dice": effect.pop("dice"), "kind": "burn"}
    for combatant in _combatants(file, "gurps"):
        status = combatant.get("status", {})
        for effect in status.get("effects", ()):
            if effect["effect"] == "inhaled":
                effect |= {"effect": "exposure", "name": "Smoke", "lingers": 60 * effect.pop("minutes", 0)}
        began, singed = (mark in status.get("turn", {}).get("marks", ()) for mark in ("began in fire", "singed"))
        if began or singed:
            exposure = {"effect": "exposure", "name": "Fire", "seconds": int(began), "struck": singed}
            status.setdefault("effects", []).append(exposure)
        for turn in (status.get("turn", {}), status.get("last_turn", {})):
            turn["marks"] = [mark for mark in turn.get("marks", ()) if mark not in ("began in fire", "singed")]


_TASK_IDS = {
    "leave the guns to the computer": "computer fire",
    "target by computer": "computer targeting",
    "direct the squadron": "direct",
    "change speed": "throttle",
}


def _take_numbers_out_of_words(file: Plain) -> None:
    """SciFi20 kept combatants' ids inside a turn's marks and a crew's tasks, and knew a task by its wording."""
    for combatant in _combatants(file, "scifi20"):
        _sort_marks(combatant["status"].get("turn", {}))
        for effect in combatant["status"].get("effects", ()):
            if effect["effect"] == "watch":
                _sort_tasks(effect)


def _sort_marks(turn: Plain) -> None:
    for mark in turn.pop("marks", ()):
        match mark.split():
            case ["opportunity"]:
                turn["opportunities"] = turn.get("opportunities", 0) + 1
            case ["opportunity", "on", "the", "move", "of", who] if who.isdecimal():
                turn.setdefault("movers", []).append(int(who))
            case ["let", foe, "pass", spent] if (foe + spent).isdecimal():
                turn.setdefault("let_pass", []).append([int(foe), int(spent)])
            case _:
                turn.setdefault("marks", []).append(mark)


def _sort_tasks(watch: Plain) -> None:
    for task in watch.pop("tasks", ()):
        hand = task["hand"]
        if hand.startswith("used "):
            watch.setdefault("mounts", []).append(hand.removeprefix("used "))
        else:
            task |= {"hand": int(hand[1:]) if hand[1:].isdecimal() else hand, "id": _TASK_IDS.get(task["what"], "")}
            watch.setdefault("tasks", []).append(task)


def _take_figures_out_of_tags(file: Plain) -> None:
    """GURPS kept ids, names and figures inside a turn's marks and a wound's tags."""
    for combatant in _combatants(file, "gurps"):
        status = combatant.get("status", {})
        for turn in (status.get("turn", {}), status.get("last_turn", {})):
            _sort_turn_flags(turn)
        for effect in status.get("effects", ()):
            for record in effect.get("records", ()) if effect["effect"] == "wound ledger" else ():
                _sort_wound_tags(record)


def _sort_turn_flags(turn: Plain) -> None:
    for mark in turn.pop("marks", ()):
        match mark.split("/" if mark.startswith("split attack/") else " "):
            case ["feinted", "at", foe] if foe.isdecimal():
                turn.setdefault("feinted_at", int(foe))
                turn.setdefault("marks", []).append("feinted")
            case ["dropped", "for", foe] | ["overran", foe] if foe.isdecimal():
                turn.setdefault("overran" if mark.startswith("overran") else "dropped_for", []).append(int(foe))
            case ["split attack", option, value, made] if made.isdecimal():
                turn.setdefault("splits", []).append([option, value, int(made)])
            case ["guarding", guard]:
                turn["guard"] = guard
            case ["spent", *key]:
                turn.setdefault("spent_defenses", []).append(" ".join(key))
            case _:
                turn.setdefault("marks", []).append(mark)


def _sort_wound_tags(record: Plain) -> None:
    """Some had done their work before the wound was taken, and go."""
    for tag in record.pop("tags", ()):
        if found := re.fullmatch(r"(hits|mass|cover DR) (\d{1,9})", tag):
            record[{"hits": "rolled_for", "mass": "mass", "cover DR": "cover_dr"}[found[1]]] = int(found[2])
        elif not tag.startswith(("times ", "dodged by ", "bare ", "scatters: ")):
            record.setdefault("tags", []).append(tag)


def _take_effects_out_of_sheets(file: Plain) -> None:
    """A passing change to a GURPS sheet was written into it. The effect now carries it, and the sheet is its own."""
    for combatant in _combatants(file, "gurps"):
        for effect in reversed(combatant.get("status", {}).get("effects", ())):
            _take_out(effect, combatant["sheet"])


def _take_out(effect: Plain, sheet: Plain) -> None:
    traits, ht = sheet.get("traits", []), sheet.get("ht", 10)
    match effect:
        case {"effect": "borrowed trait", "trait": trait}:
            sheet["traits"] = [each for each in traits if each != trait] + [trait] * effect.get("lost", False)
        case {"effect": "heavy"}:
            was, now = effect.pop("was"), effect.pop("now")
            is_unedited = sheet.get("fp") == now
            effect["fp"] = ((ht if was is None else was) - now) * is_unedited
            if is_unedited:
                sheet["fp"] = was
        case {"effect": "shed"}:
            layer, armor = effect.pop("layer", 0), effect.get("armor")
            if armor:
                sheet.setdefault("armor", []).insert(layer, armor)
        case {"effect": "impairment"} if effect.get("duration") != "for good":
            for trait in filter(traits.__contains__, effect.get("traits", ())):
                traits.remove(trait)
            for key, usual in (("fp", ht), ("speed", (sheet.get("dx", 10) + ht) / 4)):
                if effect.get(key):
                    sheet[key] = sheet.get(key, usual) + effect[key]
        case {"effect": "raised power", "trait": name, "levels": levels}:
            named = [each for each in traits if each["name"] == name]
            own = max(named, key=lambda each: each.get("level", 0), default={"name": name})
            effect["trait"] = dict(own)
            own["level"] = max(1, own.get("level", 0) - levels)


def library_from_version_1(file: Plain) -> None:
    from tracker.files.importers.system_files import files_for

    files_for("gurps").upgrade_from_version_1(file)
    for entry in file["entries"]:
        entry[0]["original_known"] = False
