"""Putting the GM's own rules into play."""

from collections.abc import Sequence

from tracker.engine.commands import Command, command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.roster import checked_name
from tracker.gurps.core.conditions import DefinedCondition
from tracker.gurps.core.fight import SHEET_REPLACED, Fight
from tracker.gurps.model.effects import Condition
from tracker.gurps.model.features import CatalogueRow
from tracker.gurps.model.own_rules import OwnCondition, OwnRule, rules_on, with_rules, without_rule
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.own_rows import problems_of


def checked_rule(rule: OwnRule) -> OwnRule:
    checked_name(rule.row.name)
    if problems := problems_of(rule.row):
        raise BadInput(f"{rule.row.name}: {problems[0]}")
    return OwnCondition(rule.row.__replace__(name=folded(rule.row.name))) if type(rule) is OwnCondition else rule


def rules_in(encounter: AnyEncounter) -> list[OwnRule]:
    """Those that came with a fight."""
    conditions = [OwnCondition(each.row) for each in encounter.scene.all(DefinedCondition)]
    return list(dict.fromkeys((*(rule for each in encounter.listed() for rule in rules_on(each.sheet)), *conditions)))


async def _give_sheet(fight: Fight, who: Id, sheet: Sheet) -> None:
    if sheet is not fight[who].sheet:
        fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet))
        await SHEET_REPLACED(fight, who)


def _define(fight: Fight, name: str, row: CatalogueRow | None) -> None:
    """Those who are in the condition now go by the new row."""
    for old in fight.encounter.scene.all(DefinedCondition):
        if old.row.name == name:
            fight.change_scene(lambda scene, old=old: scene.without(old))  # type: ignore[misc]
    if row:
        fight.change_scene(lambda scene: scene.__replace__(effects=(*scene.effects, DefinedCondition(row))))
    for fighter in fight.encounter.listed():
        for held in fighter.status.all(Condition):
            if held.name == name:
                fight.replace_effect(fighter.id, held, held.__replace__(own=row))


@command("Play by a rule of your own", "own rule {rule}")
async def use_own_rule(fight: Fight, rule: OwnRule) -> None:
    """Everyone in the fight who has a trait, spell or item of its name plays it so from now on."""
    rule = checked_rule(rule)
    if type(rule) is OwnCondition:
        _define(fight, rule.row.name, rule.row)
    for who in fight.encounter.order:
        await _give_sheet(fight, who, with_rules(fight[who].sheet, [rule]))
    fight.log_gm(f"{rule.row.name} is played by your own rule.", tone="plain")


@command("Drop a rule of your own", "drop own rule {rule}")
async def drop_own_rule(fight: Fight, rule: OwnRule) -> None:
    """Go back to the program's rule of that name, if it has one."""
    if type(rule) is OwnCondition:
        _define(fight, rule.row.name, None)
    for who in fight.encounter.order:
        await _give_sheet(fight, who, without_rule(fight[who].sheet, rule))
    fight.log_gm(f"{rule.row.name} is no longer played by your own rule.", tone="plain")


@command("Give a sheet your own rules", "own rules of {who}: {sheet} {conditions}")
async def give_own_rules(fight: Fight, who: Id, sheet: Sheet, conditions: tuple[CatalogueRow, ...] = ()) -> None:
    """Follows the command that brought the sheet."""
    for row in conditions:
        _define(fight, row.name, row)
    await _give_sheet(fight, who, sheet)


def for_new_entries(before: AnyEncounter, now: AnyEncounter, kept: Sequence[OwnRule]) -> list[Command]:
    """What gives the GM's rules to the entries that an input has added.

    A rule that came with a sheet wins over one that is `kept`, so that a mailed sheet plays as it was sent.
    """
    defined = {each.row.name for each in now.scene.all(DefinedCondition)}
    conditions = tuple(each.row for each in kept if type(each) is OwnCondition and each.row.name not in defined)
    commands = []
    for fighter in now.listed():
        old = before[fighter.id].sheet if fighter.id < len(before.combatants) else None
        if fighter.sheet is not old:
            sheet = with_rules(fighter.sheet, [*kept, *rules_on(fighter.sheet)], old)
            if sheet is not fighter.sheet or (conditions and old is None):
                commands.append(give_own_rules(fighter.id, sheet, conditions))
                conditions = ()
    return commands
