"""GURPS as the forecast plays it."""

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.names import listing
from tracker.engine.stepwise import Stepwise, finished
from tracker.engine.tactics import Suggestion
from tracker.gurps.analysis.tactics.levels import is_cunning
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.abilities.traits import trait_ability

_LEVELS = {
    True: "Cunning tactics weigh targets, locations, maneuvers, footwork, spells, powers and potions, and retreat",
    False: "Simple tactics go for the nearest foe's torso with the best weapon, or use an ability that does more",
}
_HOW = (
    "All follow any defense policy or order to hold position, and get clean away when they flee.",
    "Nobody attacks a foe that is not perceived. Sides that are out of touch go looking for each other.",
    "They never use Luck, first aid, scrolls, slams, disarms or a power whose result is the GM's to judge.",
)


class GurpsTactics:
    fate_names: tuple[str, ...] = ("unconscious", "crippled", "dead")

    def play_turn(self, who: Id) -> Command:
        return Command("play_turn_for", {"who": who})

    def ranked(self, fight: Fight, who: Id) -> list[Suggestion]:
        return finished(self.ranking(fight, who))

    def ranking(self, fight: Fight, who: Id) -> Stepwise[list[Suggestion]]:
        from tracker.gurps.analysis.tactics.scorer import ranking

        return ranking(fight, who)

    def is_fighting(self, fight: Fight, who: Id) -> bool:
        return not is_out(fight, who)

    def harm(self, fight: Fight) -> int:
        return sum(fighter.status.injury + fighter.status.fatigue for fighter in fight.encounter.listed())

    def usual_fates(self, fight: Fight, who: Id) -> tuple[str, ...]:
        return self.fate_names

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
            "spells": [
                spell.name for each in fighters for spell in each.sheet.spells if spell_ability(spell).play == "manual"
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
        levels = {level: [each.name for each in fighters if is_cunning(each) == level] for level in _LEVELS}
        return [
            *(f"{_LEVELS[level]}: {listing(names, most=8)}." for level, names in levels.items() if names),
            *_HOW,
            *notes,
            "The mortally wounded count as dead. Ties in the turn order are drawn anew for each run.",
        ]
