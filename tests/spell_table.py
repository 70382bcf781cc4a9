"""A mage, a friend and a foe, for the tests of what spells do."""

from tests.table import Table
from tracker.engine.questions import Choice, roll_in


class SpellTable(Table):
    """Mage knows the spells at 14, which earns no discount. Ann and Orc have 10 in everything, and Dodge 8."""

    def __init__(self, *spells, ann="", orc="", on_map=False):
        known = ", ".join(f"{name}-14" for name in spells)
        super().__init__(
            f"add Mage: FP 999; Speed 7; Traits: Magery 3; Skills: Innate Attack-14; Spells: {known}\n"
            f"add Ann: Speed 5.5; {ann}; Sword (12): 1d+2 cut. Reach 1\n"
            f"add Orc: Speed 5; {orc}; Club (12): 1d cr. Reach 1\n"
            "Mage, Ann join side Heroes"
        )
        if on_map:
            self.play("map 20 by 20", "place Mage at 5,5 facing S", "place Ann at 2,2", "place Orc at 5,6 facing N")
        self.play("start")

    def turn_of(self, name):
        """The next one, if this one is spent."""
        for _ in range(9):
            if self.active == name and not self.fight.turn(self.id(name)).acted:
                return self
            self.play("next")
        raise AssertionError(f"{name} gets no turn")

    def cast(self, spell, on="", energy=0, resistance=16):
        """Up to its effect. The casting roll is an 8, and every roll to resist it is the one given."""
        self.turn_of("Mage").play(f"Mage casts {spell}{on and ' on ' + on}" + f", energy {energy}" * bool(energy))
        self.play("choose cast")
        while self.question is None and any("Concentrate " in badge for badge in self.badges("Mage")):
            self.turn_of("Mage")
            if self.question is None:
                self.play("Mage casts")
            if isinstance(self.question, Choice):
                self.play(f"choose {self.question.default}")
        self.play("roll spell 8")
        while resistance and self.question and (roll := roll_in(self.question)) and roll.purpose == "resistance":
            if "rolls for" in roll.title:
                break
            self.play(f"roll resistance {resistance}")
        return self

    def needs(self, name, score):
        """What a plain roll against a score would need."""
        target = self.play(f"{name} rolls {score}").target
        self.play("cancel")
        return target

    def let_lapse(self, time):
        self.play(f"pass {time}")
        while self.purpose == "upkeep":
            self.play("choose end")
        return self
