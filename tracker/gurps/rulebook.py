"""The one table of GURPS: all that is in force comes from a module listed here."""

from tracker.engine.rule_modules import Index, RuleModules
from tracker.engine.rulebook import Preset, Rulebook
from tracker.resources import read_toml

MODULES = {
    "rules": "common",
    "rules.checks": "any_roll contests fright fright_table ordeals extra_effort",
    "catalogue": "interpreter resistances named_effects bestowing triggers subjects effect_commands asides",
    "core.turn": "sequence maneuvers",
    "rules.maneuvers": (
        "postures commitment aim evaluate feint ready fast_draw exchange tasks wait concentrate altered_time "
        "gun_supports"
    ),
    "core.exchange": "sequence hit_location survival",
    "core.attack": "targets position ranged",
    "core.defense": "sequence limits parries retreat",
    "rules.defenses": "breakage feverish shield_damage",
    "core.injury": "effort_cost ledger wounds armor crippling knockdown knockback fatigue",
    "rules.wounds": (
        "called_hits quick_entry special_damage inflictions bleeding limb_wounds corrections lethal_hit_pause"
    ),
    "core": "switches arms load clock conditions capabilities",
    "rules.senses": "sense_rolls darkness eyesight unseen",
    "rules.positions": "footprints reach",
    "rules.movement": (
        "special_dodges sacrificial_dodge allowance close_combat cover doors dropped engagement evading flanks "
        "grapples interception knockback line_of_fire lying melee wild_attacks momentum moving opportunity_fire pop_up "
        "retreating sprinting stray"
    ),
    "rules.melee": (
        "deceptive multiple_attacks wielding extra_effort long_reach disarming subduing dirty_tricks liquids "
        "stuck_weapons snares entangling whips improvised"
    ),
    "rules.unarmed": (
        "moves strikes holds grappling restraint wrestling submissions garrotes slams dragging hold_offers"
    ),
    "rules.techniques": "penalties attacks defending",
    "rules.ranged": (
        "rapid_fire ammunition thrown accessories gunshots spraying suppression guided overpenetration malfunctions"
    ),
    "rules.criticals": "hits misses aftereffects",
    "rules.recovery": "aftermath regained_points rest waking care dying first_aid care_commands surgery",
    "rules.magic": (
        "casting energy mana running remembered rolls kept_spells upkeep missiles charges blocking dispelling "
        "backfires picking area_placing area_spells"
    ),
    "rules.spell_effects": "particulars bodily cures weapons wards compulsions bystanders summoning",
    "rules.gear": "carrying load",
    "rules.using": (
        "command limits potions flasks scrolls healing terror mind_control turning teleporting forms summoning obscure "
        "improvising"
    ),
    "analysis.tactics": "moves perception plain play recall retreats suggest_field crowds standing_orders",
    "rules.campaign": "editing loadout newer_sheet own_rules party patching_up party_rolls spoils",
    "rules.situations": "surprise heights from_above cinematic conventions",
    "rules.mounts_and_flight": "flight stalls velocity traction saddle riding spooking runaways mount_falls cavalry",
    "rules.areas": (
        "detonation fragments attacks placing suppression_zones grenades burning lasting hazards visibility ground "
        "fires keeping_out area_commands steering incendiaries"
    ),
    "rules.special_attacks": (
        "costs limits maledictions cycles symptoms draining forces seizing binding exposure auras emanations spines "
        "infection persistence approach mishaps free_attacks"
    ),
    "rules.hazards.ailments": "state commands course symptoms borrowed_traits poisoned_weapons weather bends nausea",
    "rules.hazards": "afflictions falls collisions electricity acid foraging gravity drifting",
    "rules.breathing": "suffocation holding_breath",
    "rules.feats": (
        "card jumping climbing lifting throwing catching swimming shedding lifesaving holding_breath travel digging "
        "tasks long_tasks demolition influence"
    ),
    "rules.traits": (
        "banes switching insubstantiality exposure harmful_areas dread revival old_wound luck fragile hard_to_kill "
        "absorption injury_tolerance durability regeneration berserk catfall impairments "
        "gaits limbs born_biter extra_heads tunneling marksmen weapon_perks self_control pacifism"
    ),
    "variants.house_rules": (
        "switches declared_defenses defenses shield_cover grazes margin_locations random_locations anatomy spine "
        "impairments wound_tables long_attack committed_attack defensive_attack maneuvers move_and_attack feints "
        "attack_options reeling exertion effort_roll effort_surges extra_power multi_task effort_button effort_saves"
    ),
    "variants.lite": "switches attacks defenses criticals damage skills options",
    "variants.situations": (
        "switches fumbles fumble_table footing height tall_targets scale distractions clothing pulled_blows "
        "fencing_swing subduing flat_blades surrender tricks"
    ),
    "analysis.odds": "cards",
}
"""By package. Hooks of the same phase run in this order."""

_DUNGEON_CRAWL = (
    "basic.combat-effort basic.dual-weapon screen.telegraphic screen.committed-attack screen.defensive-attack "
    "screen.all-out-long screen.beat screen.ruse screen.defensive-feint screen.ranged-feint screen.ranged-deceptive"
)
PRESETS = Preset("Basic Set", frozenset()), Preset("Dungeon crawl", frozenset(_DUNGEON_CRAWL.split()))

_INDEX = read_toml(Index, "catalogue", "gurps_index")
RULEBOOK = Rulebook(PRESETS, RuleModules("tracker.gurps", MODULES, _INDEX))
