"""A hook whose owner is misspelled would never run, and nothing would say so."""

import ast
import inspect
import sys
from typing import get_args, get_type_hints

from tests.table import Table
from tracker.engine.hooks import Hook
from tracker.engine.modifiers import Tally
from tracker.gurps.core.attack.plan import OFF_THE_MAP, Arc, Attack, Strike
from tracker.gurps.core.defense.options import Defense
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.core.turn.maneuvers import Maneuver
from tracker.gurps.model import catalogue, ids
from tracker.gurps.model.features import Procedure
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import FLAGS, KINDS
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.spell_rows import SpellClass
from tracker.gurps.model.status import Posture
from tracker.gurps.rulebook import RULEBOOK

WORDS = {owner for hook in RULEBOOK.all(Hook) for any_of in hook.owners for owner in any_of if isinstance(owner, str)}


def brought_by_name():
    """The words in the functions that work out owners, such as "called shot"."""
    for module in [module for name, module in sys.modules.items() if name.startswith("tracker.gurps.core.")]:
        for function in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(function, ast.FunctionDef) and "owners" in function.name:
                for node in ast.walk(function):
                    word = (
                        getattr(module, node.id, None) if isinstance(node, ast.Name) else getattr(node, "value", None)
                    )
                    if isinstance(word, str):
                        yield word


def known_ids():
    typed = (ids.RollId, ids.ProcedureId, ids.TurnFlag, ids.HitTag, ids.AttackOption, ids.DefenseOption)
    for literal in (*typed, Posture, Arc, get_type_hints(Ranged)["propulsion"]):
        yield from get_args(literal)
    for row in catalogue.rows("condition").values():
        yield row.name
        yield from (feature.name for feature in row.features if isinstance(feature, Procedure))
    basic_set = catalogue.table("maneuvers", dict[str, list[Maneuver]])["maneuver"]
    yield from (maneuver.name for maneuver in (*basic_set, *RULEBOOK.all(Maneuver)))
    yield from (f"{kind} spell" for kind in get_args(SpellClass))
    yield from (*KINDS, *FLAGS, *brought_by_name())


def test_every_word_that_owns_a_hook_is_a_known_id():
    assert len(WORDS) > 100
    assert WORDS - set(known_ids()) == set()


def test_a_tag_on_a_weapon_is_never_taken_for_another_owner():
    def at_hand(*tags):
        fight = Table("add Ann: ST 10").fight
        weapon = Weapon("Thing", (Mode(),), tags=tags)
        attack = Attack(0, 1, weapon, weapon.modes[0])
        strike = Strike(attack, Outcome(0, "attack", Tally((), 10), succeeded=True))
        defense = Defense(strike, "parry", Tally((), 10), weapon)
        fighter = fight[0].__replace__(sheet=Sheet(weapons=(weapon,)))
        return WORDS & (fight.owners_on(fighter) | defense.owners)

    assert at_hand(*WORDS) == at_hand() == {"melee", "parry", OFF_THE_MAP}


def test_a_turns_maneuver_and_flags_share_no_name_with_a_fighters_other_owners():
    """When they go, the fight takes their hooks away without looking at the rest of the fighter."""
    of_a_turn = {*get_args(ids.TurnFlag), *(maneuver.name for maneuver in RULEBOOK.all(Maneuver))}
    others = {*get_args(ids.ProcedureId), *get_args(Posture), *catalogue.rows("condition")}
    others |= {row.name for row in catalogue.rows("condition").values()}
    assert WORDS & of_a_turn & others == set()
