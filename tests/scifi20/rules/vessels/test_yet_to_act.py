from tests.scifi20.fights import table


def test_a_gun_that_has_fired_leaves_the_list_until_the_next_round():
    played = table(
        "add Kite: ship; SI 100; Drive 2; Plant 4; Computer 3; Crew 5; Fore laser 3d8, usp 2; Aft laser 3d8, usp 2",
        "add Hulk: ship; SI 900",
        "Kite joins side Heroes\nrange short\ninitiative Kite 20\ninitiative Hulk 1",
        "start\nroll 10\nroll 1\nchoose hold",
    )

    def shown():
        badges = played.system.row(played.fight, 0).badges
        return played.system.turn_offers(played.fight)[0].label, "".join(each.tip for each in badges)

    assert shown()[0] == "Guns 2/2" and "Fore laser, Aft laser, captain, pilot" in shown()[1]
    played.play("Kite fires Fore laser at Hulk", "roll 1")
    assert shown()[0] == "Guns 1/2" and "Fore laser" not in shown()[1]
    played.play("next", "next", "roll 10", "roll 1", "choose hold")
    assert shown()[0] == "Guns 2/2"
