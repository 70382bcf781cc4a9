"""The one table of SciFi20: all that is in force comes from the `RULES` of a module listed here."""

from collections.abc import Iterator

from tracker.engine import rules as common
from tracker.engine.hooks import Hook, owned_by
from tracker.engine.rule_modules import RuleModules
from tracker.engine.rulebook import Preset, Rulebook, rules_of
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.rules.plot.plots import Plot

MODULES = {
    "core": "eyesight editing initiative rounds damage conditions actions odds",
    "kinds": "people objects vessels",
    "rules.people": "footprints arms cover holds injury tasks",
    "rules.attacks": "card attack circumstances full_attack gear_damage attack_odds",
    "rules.special": (
        "gunfire stances opportunity waiting grappling shoves disarming worn_items called_shots coup blasts "
        "indirect_fire"
    ),
    "rules.movement": "paces moving charge postures riding",
    "rules.activities": "handling doors lights suits recovery spotting gravity demolitions",
    "rules.vessels": (
        "status systems crew posts postings ranges defense gunnery reloading point_defense piloting pursuit collisions "
        "spaceflight targeting captain comms engineering repairs globe casualties vehicle_hits ship_hits hangars "
        "port_repairs detection diagram passengers shelling"
    ),
    "rules.plot": (
        "barrage firing_arcs boarding control crashes driving flight going helm missiles opportunity parts passage "
        "plots squadrons setup thrust worlds"
    ),
    "rules.campaign": "corrections entries newer_sheet party called_checks patching_up spoils aftermath",
    "analysis": "orders outlook gambits suggest steering tactics",
}
"""By package. Hooks of the same phase run in this order."""

OWNERS = {"rules.vessels": Vessel, "rules.plot": Plot}
"""The hooks of these packages run only while there is a vessel in the fight, or a plot."""


def _entries() -> Iterator[object]:
    for package, names in MODULES.items():
        for entry in RuleModules("tracker.scifi20", {package: names}):
            yield from owned_by(OWNERS[package], entry) if package in OWNERS and isinstance(entry, Hook) else [entry]


RULEBOOK = Rulebook((Preset("Combat Manual", frozenset()), *rules_of(common), *_entries()))
