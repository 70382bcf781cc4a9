"""Every row is cast on the map, at level 2 if it has levels. Each feature must act, end, be undone and be saved."""

import re
import tomllib
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest

from tests.gurps.rules.spell_effects.scenes import SCENES, ZED
from tests.spell_table import SpellTable
from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Batch, Choice, Chose, Rolled, roll_in
from tracker.files.encounter_format import decode_encounter, encode_encounter
from tracker.files.encounters import open_encounter, save_encounter
from tracker.files.snapshot import Snapshot
from tracker.gurps.catalogue.subjects import creatures
from tracker.gurps.core.attack.plan import attack_target, plan_attack
from tracker.gurps.core.conditions import IMMUNE, Onset
from tracker.gurps.core.injury.harm import Blow, assess
from tracker.gurps.core.rolls.success import Check, target_for
from tracker.gurps.model import features as kinds
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.catalogue import read, rows, spell_row, table
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.sheet.damage import Damage, parse_damage
from tracker.gurps.model.sheet.scores import all_weapons
from tracker.gurps.rules.spell_effects.particulars import Particular

SPELLS = list(rows("spell").values())
ACTING = [row for row in SPELLS if row.features or row.attack]
ILLS = {
    "bleeding": "Orc -1 hp",
    "mortal wound": "Orc is mortally wounded",
    "poison": "Orc suffers Arsenic",
    "disease": "Orc suffers Flu",
    "limb": "cripple left arm of Orc",
    "lost limb": "cripple left arm of Orc",
    "eyes": "cripple left eye of Orc",
    "death": "Orc is dead",
}
BOW, RAY = "Bow (12): 1d imp. Range 100/150", "Ray (12): 1d burn. Range 100/150"
STOPPED = {"missile": BOW, "energy": RAY, "melee": "Axe (12): 1d cut. Reach 1"}


class Casting(SpellTable):
    rulings = ()

    def __init__(self, row):
        only = next((creatures()[each.subjects] for each in row.features if type(each) is kinds.Only), None)
        nature = only and (f"Traits: {only.words[0].title()}" if only.words else "IQ 4" if only.most_iq else "")
        arms = STOPPED[row.stops[0]] if row.stops else BOW
        super().__init__(row.name, orc=f"HP 19; FP 19; {nature or ''}; {arms}", on_map=True)
        self.play("edit Mage: HP 19; Club (12): 1d cr. Reach 1")
        self.row, self.asked = row, []
        self.subject = "Mage" if row.kind == "special" or row.subject == "self" or row.stops else "Orc"
        if any(type(each) is kinds.Fills and each.spares_those_inside for each in row.features):
            self.subject = "Ann"
        self.level = 2 if row.energy_steps or (row.energy_per_level and (row.most_levels != 1 or row.attack)) else 1
        for feature in row.features:
            self.play(self._occasion_for(feature)).answer()
        self.asked.clear()

    def _occasion_for(self, feature):
        match feature:
            case kinds.Heal(to="FP"):
                return "Orc -9 fp"
            case kinds.Heal() | kinds.Transfer():
                return "Orc -9 hp"
            case kinds.Lift(conditions=(first, *_)) | kinds.Trial(only_if=(first, *_)):
                return f"{self.subject} is {first}" * (first not in ("ablaze", "partly alight") or not self.row.attack)
            case kinds.Cure(of=ill):
                return ILLS.get(ill, "")
        return ""

    def answer(self):
        """Mage's rolls succeed, as does an attack on Mage. Other rolls fail, and dice of damage come up 2."""
        while question := self.question:
            self.asked.append(question)
            if isinstance(question, Choice):
                wanted = (*self.rulings, "cast", "spell", "none", "end", "SE", question.default)
                self.controller.answer(Chose(next(key for key in wanted if key in self.options)))
                continue
            roll, slot = roll_in(question), next(iter(question.rolls)) if isinstance(question, Batch) else 0
            succeeds = roll.who == self.id("Mage") or roll.purpose in ("attack", "knockdown", "knockback")
            total = max(roll.dice.lowest, 2 * roll.dice.count + roll.dice.adds)
            if roll.style == "under":
                total = min(7, roll.target.total) if succeeds else 16
            self.controller.answer(Rolled(roll.dice.lowest if roll.style == "table" else total, slot=slot))
        return self

    def carry_out(self):
        row = self.row
        energy = row.energy_steps[1] if row.energy_steps else row.energy_per_level * self.level
        if row.stops:
            return self.turn_of("Orc").play("Orc attacks Mage").answer()
        on = "" if row.attack or self.subject == "Mage" else " on Orc"
        options = f", energy {energy}" * bool(energy) + ", time 1" * (row.kind not in ("missile", "blocking"))
        self.play(f"Mage casts {row.name}{on}{options}").answer()
        if self.subject == "Ann":
            self.play("place Orc at 9,9", "place Ann at 5,6").answer()
        if row.attack:
            self.play("next").answer().play("turn Mage").answer().play("Mage attacks Orc").answer()
        return self


def roll_for(fight, who, bonus):
    """What each roll that a bonus is for would need."""
    other = 1 + (who == 1)
    for roll in bonus.rolls or ("skill",):
        if roll in ("melee", "attacks against"):
            attacker, target = (who, other) if roll == "melee" else (other, who)
            weapon = next(each for each in all_weapons(fight[attacker].sheet) if each.modes[0].ranged is None)
            yield attack_target(fight, plan_attack(fight, attacker, target, weapon, weapon.modes[0], "torso", {})).total
        else:
            yield target_for(fight, Check(who, roll, roll, bonus.skill), Modifier("", 10)).total


def figure(fight, who, feature):
    """What a lasting feature changes, as the rules work it out. None for any other."""
    features = fight.features(who)
    match feature:
        case kinds.Amount(situation=situation) if situation:
            return any(each == feature for each, _ in features.situational)
        case kinds.RollBonus():
            return min(roll_for(fight, who, feature))
        case kinds.ScoreChange(to=score):
            return features.score(score, 10)
        case kinds.Protection():
            return assess(fight, Blow(who, Damage(), 20)).dr
        case kinds.InjuryFrom(to=threats):
            return assess(
                fight, Blow(who, Damage(), 20, tags=frozenset(["internal"]), nature=frozenset(threats))
            ).injury
        case kinds.Resistance(to=threats):
            return target_for(fight, Check(who, "resistance", threats=frozenset(threats)), Modifier("", 10)).total
        case kinds.Immunity(to=conditions):
            return all(IMMUNE(fight, Onset(who, name), False) for name in conditions)
    return None


def name_of(feature):
    """What its scene shows, if it is of a kind that needs one."""
    match feature:
        case kinds.Procedure(name=name) | kinds.Grant(trait=name):
            return name
        case kinds.When(on=on) | kinds.Ends(on=on):
            return f"{feature.__struct_config__.tag} {on}"
        case kinds.WeaponDamage() | kinds.Aura():
            return feature.__struct_config__.tag
    return None


def has_acted(cast, feature, was, old_figure):
    fight, who, level, now = cast.fight, cast.id(cast.subject), cast.level, cast[cast.subject]
    new_figure, titles = figure(fight, who, feature), " ".join(each.title for each in cast.asked)
    match feature:
        case kinds.RollBonus(situation="") | kinds.Protection(situation="") | kinds.ScoreChange(times=1):
            return new_figure - old_figure == feature.at(level) != 0
        case kinds.ScoreChange(times=times) | kinds.InjuryFrom(times=times):
            return new_figure == int(old_figure * times)
        case kinds.Hurt(damage=damage, per_level=per_level):
            dice = parse_damage(damage).dice
            basic = (2 * dice.count + dice.adds) * (level if per_level else 1)
            return "no injury" in cast.log if " nw" in damage else now["hp"] == was["hp"] - basic
        case kinds.Heal(amount=amount, to=pool):
            return now[pool.lower()] == was[pool.lower()] + (9 if amount == "all" else int(amount) * level)
        case kinds.Transfer():
            return now["hp"] > was["hp"]
        case kinds.Inflict(name=name):
            return name in now["conditions"]
        case kinds.Lift(conditions=conditions):
            return not set(conditions) & set(now["conditions"])
        case kinds.Cure(of="poison" | "disease"):
            return "is rid of" in cast.log
        case kinds.Cure(of=ill):
            return ill not in ILLS or any(now[key] != was[key] for key in ("hp", "conditions", "crippled"))
        case kinds.HarmGear():
            return f"Orc's Bow: {2 * level} " in cast.log
        case kinds.Cripple():
            return bool(now["crippled"])
        case kinds.Force(to="be moved"):
            return "floats to" in cast.log
        case kinds.Force(to="turn around"):
            return fight[who].place.facing == 3
        case kinds.Force(to=to):
            return {"fall": now["posture"] == "prone", "drop": not now["held"], "be disturbed": True}[to]
        case kinds.Trial() | kinds.Around():
            return f"rolls for {cast.row.name}" in titles or f"{cast.row.name} on Orc" in titles
        case kinds.Pick():
            return f"What does {cast.row.name} do?" in titles
        case kinds.AddEffect(name=name, to_caster=to_caster):
            return name in (cast["Mage"] if to_caster else now)["effects"]
        case kinds.Fright():
            return any(roll_in(each) and roll_in(each).purpose == "fright" for each in cast.asked)
        case kinds.Summon(creature=creature):
            return cast.combatant(creature).side == "Heroes"
        case kinds.Only():
            return all(each.purpose != "subject" for each in cast.asked)
        case kinds.LeftToGM(what=what):
            return what in cast.log
        case _ if name_of(feature):
            return any(each.shows == name_of(feature) and cast.row.name in each.spells.split(", ") for each in SCENES)
        case kinds.AreaFeature():
            return cast.row.name in cast.log and bool(
                fight.encounter.scene.effects or now["effects"] or not cast.row.lasts
            )
    return new_figure not in (None, old_figure)


@pytest.mark.parametrize(
    "row",
    ACTING + [row for row in SPELLS if row.stops and row.stops != ("spell",) and not row.features],
    ids=lambda row: row.name,
)
def test_a_spell_acts_is_saved_ends_and_is_undone(row):
    cast = Casting(row)
    who, before, was = cast.id(cast.subject), cast.fight.encounter, cast[cast.subject]
    old = [figure(cast.fight, who, feature) for feature in row.features]
    cast.carry_out()
    assert [each for each, usual in zip(row.features, old, strict=True) if not has_acted(cast, each, was, usual)] == []
    if row.attack and row.attack.damage:
        dice = parse_damage(row.attack.damage).dice
        dealt = Dice(dice.count * cast.level, dice.adds * cast.level)
        assert any(roll_in(each) and roll_in(each).dice == dealt for each in cast.asked)
    if row.stops:
        assert f"stops it with {row.name}" in cast.log

    saved = decode_encounter(encode_encounter(Snapshot.of(cast.controller)), "saved")
    assert saved.encounter == cast.fight.encounter

    if row.lasts:
        if (
            row.lasts > 1
            and row.name in cast[cast.subject]["effects"]
            and not any(type(each) in (kinds.Ends, kinds.When) for each in row.features)
        ):
            assert row.name in cast.play(f"pass {row.lasts - 2} seconds").answer()[cast.subject]["effects"]
            cast.play("pass 2 seconds").answer()
        else:
            cast.play(f"pass {row.lasts + 1} seconds").answer()
        held = {each.name for each in row.features if type(each) is kinds.Inflict}
        assert row.name not in cast[cast.subject]["effects"] and not held & set(cast[cast.subject]["conditions"])
        assert not any(each.status.one(Particular) for each in cast.fight.encounter.listed())
        assert (len(list(cast.fight.encounter.listed())), cast.combatant("Orc").side) == (3, "Foes")

    while cast.fight.encounter != before or cast.question:
        assert cast.controller.can_undo
        cast.controller.undo()


class Stage(Casting):
    """A casting's fight as it opens from a saved file, with a scene played in it."""

    rulings = ("anyway",)
    """So that a weapon need not be drawn first."""

    def __init__(self, cast, scene, path):
        save_encounter(path, cast.controller)
        self.system, self.controller, self.subject = cast.system, open_encounter(path).controller, cast.subject
        self.asked = []
        self.play("place Mage at 15,15", "place Orc at 17,17" * (self.subject != "Orc"))
        self.play(f"place {self.subject} at 5,6 facing N", ZED, "Zed joins side Strangers", "place Zed at 5,5 facing S")
        self.at_first, self.log_at_first = {name: self[self.named(name)] for name in ("@", "Zed")}, len(self.log)
        for line in re.split(r"; (?![A-Z][a-z]+:)", self.named(scene.script)):
            with suppress(BadInput) if scene.shows.startswith("ends") else nullcontext():
                self.play(line.removesuffix("?"))
            if not line.endswith("?"):
                self.answer()

    def named(self, text):
        return text.replace("@", self.subject)

    def heals_in_an_hour(self):
        self.play(self.named("@ -3 hp"))
        was = self[self.subject]["hp"]
        return self.play("pass 1 hour").answer()[self.subject]["hp"] - was


@pytest.mark.parametrize(
    ("spell", "scene"),
    [pytest.param(spell, each, id=f"{spell}: {each.shows}") for each in SCENES for spell in each.spells.split(", ")],
)
def test_a_scene_goes_otherwise_under_the_spell_until_it_ends_or_is_undone(spell, scene, tmp_path):
    cast = Casting(spell_row(spell))

    def seen():
        return scene.look(Stage(cast, scene, tmp_path / "fight.encounter"))

    before = cast.fight.encounter
    assert seen() == scene.otherwise
    cast.carry_out()
    assert seen() == scene.under_it
    if cast.row.lasts:
        cast.play(f"pass {cast.row.lasts + 1} seconds").answer()
        assert seen() == scene.otherwise
    while cast.fight.encounter != before or cast.question:
        cast.controller.undo()
    assert seen() == scene.otherwise


def test_no_row_has_lost_a_feature():
    """The tests above play what a row has, so features.tsv keeps the list of what it must have."""
    lines = Path(__file__).with_name("features.tsv").read_text(encoding="utf-8").splitlines()
    listed = {name: Counter(tags) for name, *tags in (line.split("\t") for line in lines)}
    held = {row.name: Counter(each.__struct_config__.tag for each in row.features) for row in SPELLS}
    assert {name: lost for name, tags in listed.items() if (lost := tags - held.get(name, Counter()))} == {}


def test_every_row_does_something():
    """A spell with no bearing on a fight belongs in other_spells.toml."""
    assert [row.name for row in SPELLS if spell_ability(Spell(row.name, 12)).play == "none"] == []
    assert len(ACTING) >= 150


def test_no_name_is_in_two_places():
    others = table("other_spells", dict)
    written = [
        name for row in tomllib.loads(read("spells").decode())["spell"] for name in (row["name"], *row.get("also", ()))
    ]
    names = [*written, *others["none"], *(name for names in others["manual"].values() for name in names)]
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize(
    ("name", "play"),
    [
        ("Minor healing", "automatic"),
        ("Mammal Control", "prompted"),
        ("Seek Water", "none"),
        ("Divination: Augury", "none"),
        ("Shapeshifting (Wolf)", "manual"),
        ("Zorb's Wonder", "manual"),
    ],
)
def test_how_a_spell_plays_is_found_under_any_spelling(name, play):
    assert spell_ability(Spell(name, 12)).play == play
    assert (spell_row(name) is None) == name.startswith("Zorb")
