from tests.gurps.rules.campaign.test_own_rules import BARK
from tracker.files.gurps.own_catalogue import OWN_RULES


def test_a_new_sheet_gets_the_gms_own_rule_in_the_same_step(sit):
    OWN_RULES.keep(BARK)
    document = sit("add Bo").document
    document.run_line("add Ent: HP 20; Traits: Barkskin 2")
    assert document.encounter[1].sheet.traits[0].own == BARK.row
    document.undo()
    assert len(document.encounter.order) == 1
    document.redo()
    assert document.encounter[1].sheet.traits[0].own == BARK.row
