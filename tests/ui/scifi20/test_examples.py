"""Each example is played to its end in the window, and saved and reopened on the way."""

from random import Random

from tracker.engine.questions import Batch, Roll
from tracker.files.encounters import open_encounter, save_encounter


def begin(sit, name):
    gm = sit(launch=f"example:{name}")
    gm.document.controller.random = Random(1)
    return gm


def reopen(gm, sit, path):
    """With a question open."""
    gm.will_choose_file(path)
    gm.press("Ctrl+S")
    before = gm.log, gm.purpose, gm.document.encounter
    gm.press("Ctrl+Q")
    gm = sit(launch=str(path))
    assert gm.purpose
    assert (gm.log, gm.purpose, gm.document.encounter) == before
    gm.document.controller.random = Random(2)
    return gm


def call_out(gm):
    """The players succeed and roll their best damage. Their foes fail."""
    for _ in range(40):
        question = gm.document.question
        if question is None:
            return
        if isinstance(question, Roll) and not gm.document.encounter[question.who].player:
            gm.enter("fail") if question.against else gm.click("Roll", gm.card)
        elif isinstance(question, Roll) and question.against:
            gm.enter("pass")
        elif isinstance(question, Roll) and question.purpose == "damage":
            gm.enter(" ".join([str(question.dice.sides)] * question.dice.count))
        elif isinstance(question, Roll | Batch):
            gm.click("Roll", gm.card)
        else:
            gm.press("Return")
    raise AssertionError(f"{question.title} is still open. {gm.notices}")


def menu(gm, label):
    return [
        each
        for offer in gm.document.system.turn_offers(gm.document.fight)
        if offer.label.startswith(label)
        for each in offer.more
    ]


def open_fire(gm, foes):
    """Pick the first shot at one of these that the Guns menu allows. False if there is none."""
    shots = [shot for shot in menu(gm, "Guns") if not shot.refusal]
    shot = next((each for each in shots for foe in foes if f" at {foe}:" in each.label and gm[foe]["si"] > 0), None)
    if shot:
        gm.click("Guns")
        gm.pick(shot.label)
    return shot is not None


def shoot_it_out(gm, foes, chasing=""):
    for _ in range(30):
        if chasing and any(each.label.startswith(f"Close on {chasing}") for each in menu(gm, "Driver: Ines")):
            gm.click("Driver")
            gm.pick(f"Close on {chasing}")
            call_out(gm)
        while open_fire(gm, foes):
            call_out(gm)
        if all(gm[name]["si"] <= 0 for name in foes):
            return
        gm.click("End turn (")
        call_out(gm)


def test_the_mule_disables_its_pursuers(sit, tmp_path):
    gm = begin(sit, "chase")
    assert open_fire(gm, ["Outrider"])
    gm = reopen(gm, sit, tmp_path / "chase.encounter")
    call_out(gm)
    assert gm["Outrider"]["si"] == 20 - 10  # Three tens, less a die for range and one for AR 1.
    shoot_it_out(gm, ("Outrider", "Lancer"), chasing="Lancer")
    assert max(gm["Outrider"]["si"], gm["Lancer"]["si"]) <= 0 < gm["Mule"]["si"], gm.log


def test_the_cutter_stops_the_ore_runner_before_it_leaves_the_plot(sit, tmp_path):
    gm = begin(sit, "intercept")
    assert open_fire(gm, ["Magpie"])
    gm = reopen(gm, sit, tmp_path / "intercept.encounter")
    call_out(gm)
    shoot_it_out(gm, ["Magpie"])
    assert gm["Magpie"]["si"] <= 0 < gm["Patience"]["si"], gm.log
    assert gm.combatant("Magpie").presence == "present"


def test_the_crew_repels_the_boarders(sit, tmp_path):
    gm = begin(sit, "boarding")
    gm.drag_token("Captain Ilse", gm.combatant("Cutter").place.hex)
    assert gm.purpose == "attack"
    gm = reopen(gm, sit, tmp_path / "boarding.encounter")
    call_out(gm)
    assert gm["Cutter"]["stamina"] == 30 - 20  # The pistol's two tens, which armor does not keep from Stamina.
    raiders = ("Sable", "Cutter", "Raider 1", "Raider 2")

    def standing():
        return [name for name in raiders if not {"unconscious", "dying", "dead"} & {*gm[name]["conditions"]}]

    for _ in range(60):
        if standing():
            gm.press("Shift+Space")
            if gm.purpose == "refusal":  # A PC's turn is played only on the GM's word.
                gm.click("Do it anyway", gm.card)
            call_out(gm)
    assert not standing()


def test_an_open_window_changes_system_and_recovers_the_fight(sit, tmp_path):
    chase = tmp_path / "chase.encounter"
    save_encounter(chase, open_encounter("example:chase").controller)
    gm = sit(launch="example:bridge")
    gm.will_choose_file(chase)
    gm.press("Ctrl+O")
    assert gm.window.sheet_dock.content.title.line.text == "Mule"
    assert gm.window.library.library.search("dune bike")
    gm.click_row("Lancer")
    gm.enter("5")
    assert gm["Lancer"]["si"] == 45 - 5
    gm.click("Player view")
    assert gm.window.player_view.isVisible()
    gm.leave()
    gm = sit(launch=None)
    gm.click("Recover")
    assert gm["Lancer"]["si"] == 45 - 5
