"""GURPS as the forecast plays it."""

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.names import listing
from tracker.engine.tactics import Suggestion
from tracker.gurps.analysis.tactics.armament import is_usable
from tracker.gurps.analysis.tactics.play import DECEPTIVE_FLOOR, WORTH_A_SHOT, play_turn_for
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.abilities.traits import trait_ability

_HOW = (
    "Everyone, PCs too, goes for the nearest foe's torso with their best ready weapon, closing in if need be.",
    f"They stand up, draw, pick up and reload. Shooters aim for a second if their roll is under {WORTH_A_SHOT}. "
    f"Melee skill over {DECEPTIVE_FLOOR} goes into Deceptive Attacks.",
    "They take their best defense, follow their defense policy and any order to hold position, and get clean away "
    "when they flee.",
    "They never use spells, grapples, feints, Waits, All-Out Attacks, cover, first aid, Luck or teamwork.",
)


class SimpleTactics:
    fate_names: tuple[str, ...] = ("unconscious", "crippled", "dead")

    def play_turn(self, who: Id) -> Command:
        return play_turn_for(who)

    def ranked(self, fight: Fight, who: Id) -> list[Suggestion]:
        return [Suggestion("Play by simple tactics", play_turn_for(who))]

    def obstacle(self, fight: Fight) -> str:
        return ""

    def is_fighting(self, fight: Fight, who: Id) -> bool:
        return not is_out(fight, who)

    def harm(self, fight: Fight) -> int:
        return sum(fighter.status.injury + fighter.status.fatigue for fighter in fight.encounter.listed())

    def fates(self, fight: Fight, who: Id) -> list[str]:
        holds = (
            has(fight, who, "unconscious", "collapsed") and not has(fight, who, "mortally wounded"),
            bool(fight[who].status.crippled),
            has(fight, who, "dead", "mortally wounded"),
        )
        return [name for name, has_befallen in zip(self.fate_names, holds, strict=True) if has_befallen]

    def assumptions(self, fight: Fight) -> list[str]:
        fighters = list(fight.encounter.present())
        unused = {
            "spells of": [each.name for each in fighters if each.sheet.spells],
            "thrown, area and special attacks with": [
                weapon.name
                for each in fighters
                for weapon in each.sheet.weapons
                if not all(is_usable(weapon, mode) for mode in weapon.modes)
            ],
            "traits": [
                trait.name
                for each in fighters
                for trait in each.sheet.traits
                if trait_ability(each.sheet, trait).play == "manual"
            ],
            "reserves": [each.name for each in fight.encounter.listed() if each.presence == "reserve"],
        }
        notes = [f"Not used: the {what} {listing(dict.fromkeys(names))}." for what, names in unused.items() if names]
        if not all(each.place for each in fighters):
            notes.append(
                "Off the map, every melee attack is in reach, and shots are at the last range given, or 10 yards."
            )
        return [
            *_HOW,
            *notes,
            "The mortally wounded count as dead. Ties in the turn order are drawn anew for each run.",
        ]
