"""Every feature of every row but the spells is played with and without it, and must make the difference it states.

A new row needs nothing here. A new procedure, roll or score needs a line in probes.toml.
"""

import re
import tomllib
from contextlib import contextmanager
from random import Random

import pytest

from tests.gurps.catalogue.probing import PROBES, Subject, differences, facts_of, probe, shows, usual_facts
from tracker.gurps.catalogue.subjects import creatures
from tracker.gurps.model import catalogue, item_names
from tracker.gurps.model import features as kinds
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.catalogue import rows, trait_sources
from tracker.gurps.model.effects import sources_of
from tracker.gurps.statblock.reading import read_statblock
from tracker.resources import resource

ROWS = [(kind, row.name) for kind in ("trait", "condition", "effect", "item") for row in rows(kind).values()]
WITH_FEATURES = [(kind, name) for kind, name in ROWS if rows(kind)[name.lower()].features]
NO_BEARING = {
    row["name"]
    for row in tomllib.loads(resource("catalogue", "gurps", "traits", "no_bearing.toml").read_text("utf-8"))["trait"]
}
THROWING = "Ann drops Broadsword | edit Ann: Skills: Throwing-16 | edit Orc: Speed 3"
SCORE = 12
"""Each of Ann's attributes, and her self-control number."""


def on_threes(dice):
    count, adds = re.match(r"(?:(\d+)d)?([+-]?\d+)?", dice).groups()
    return 3 * int(count or 0) + int(adds or 0)


class Case:
    """A row as Ann has it: a trait at level 2, anything else at level 1."""

    def __init__(self, kind, name):
        self.kind, self.row, self.level = kind, rows(kind)[name.lower()], 2 if kind == "trait" else 1
        self.head, _, qualifier = name.removesuffix(")").partition(" (")
        self.details = (*filter(None, [qualifier.replace(",", "")]), *PROBES["brackets"].get(self.row.reads, ()))
        self.features = self.row.features
        if kind == "trait" and self.features:
            sources = trait_sources(self.head, self.level, self.details)
            self.features = next(each.row for each in sources if each.row.name == name).features
        self.is_area = kinds.Fills in map(type, self.features)

    def subject(self, feature, brackets=()):
        """With whatever the feature needs in order to hold."""
        name, earlier = self.row.name, self.features[: self.features.index(feature)]
        lines = [f"Ann switches {self.head} on" for each in earlier if type(each) is kinds.Switch]
        lines += [f"situation for Ann {feature.situation}"] if getattr(feature, "situation", "") else []
        if self.kind == "trait":
            details = "; ".join((*self.details, *brackets))
            return Subject(f"Traits: {self.head} {self.level}" + f" ({details})" * bool(details), " | ".join(lines))
        if self.is_area and type(feature) is not kinds.RollBonus:
            return Subject(lines=probe("laying", name)[0])
        if self.kind == "item":
            return Subject(f"Equipment: {name}", " | ".join(lines))
        only = [f"Traits: {creatures()[each.subjects].words[0]}" for each in earlier if type(each) is kinds.Only]
        given = f"Ann is {name}" if self.kind == "condition" else f"effect {name} on Ann"
        return Subject("; ".join(only), " | ".join((given, *lines)))

    @contextmanager
    def without(self, feature):
        def stripped(row):
            kept = tuple(each for each in row.features if each != feature)
            return row.__replace__(features=kept) if row.name == self.row.name else row

        with pytest.MonkeyPatch.context() as patch:
            if self.kind == "trait":
                fitted = catalogue.with_limits
                patch.setattr(catalogue, "with_limits", lambda row, details: stripped(fitted(row, details)))
            else:
                patch.setitem(rows(self.kind), self.row.name.lower(), stripped(self.row))
            self.forget()
            try:
                yield
            finally:
                self.forget()

    def forget(self):
        sources_of.cache_clear()
        if self.kind == "item":
            item_names._spellings.cache_clear()
            item_names.item_row.cache_clear()

    def fault(self, feature, script, expected):
        brackets = re.findall(r"\[(.*?)]", script)
        subject, script = self.subject(feature, brackets), re.sub(r"\[.*?]", "", script)
        having = usual_facts(subject, script)
        if expected not in ("anything", "nothing") and shows(expected, having, usual_facts(Subject(), script)):
            return None
        # Where the rest of the row gets in the way, only this feature is taken out.
        with self.without(feature):
            lacking = facts_of(subject, script)
        if not shows(expected, having, lacking):
            return f"“{script}” should show “{expected}”: {differences(having, lacking)} {having.get('refusal', '')}"
        return None

    def faults(self, feature):
        found = [self.fault(feature, *each) for each in self.trials(feature)]
        assert found, f"Nothing probes {feature}."
        if type(feature) is kinds.Grant and None in found:
            return []  # The granted row has a test of its own, and another grant may bring part of it too.
        return list(filter(None, found))

    def trials(self, feature):
        """Scripts, each with the difference that the feature must make to it."""
        match feature:
            case kinds.RollBonus():
                amount = f"{feature.at(self.level):+}"
                for roll in feature.rolls:
                    script, key = probe("rolls", roll)
                    yield script, f"{key} {amount}"
                if feature.skill:
                    yield f"<Skills: {feature.skill}-40> Ann rolls {feature.skill}", f"roll {amount}"
            case kinds.ScoreChange():
                yield self.of_score(feature)
            case kinds.Protection():
                yield "Ann takes 8 cr", f"hp {feature.at(self.level):+}"
            case kinds.Immunity():
                yield from ((probe("onsets", name)[0], f"no is {name}") for name in feature.to)
            case kinds.Resistance():
                for threat in feature.to:
                    change = "no resistance" if feature.immune else f"resistance {feature.at(self.level):+}"
                    yield probe("resisted", threat)[0], change
            case kinds.InjuryFrom():
                for threat in feature.to:
                    kind = threat if threat in ("cr", "cut", "imp", "pi", "cor", "tox") else f"burn from {threat}"
                    usual = {"cut": 3, "imp": 4}.get(threat, 2)
                    yield f"Ann takes 2 {kind}", f"hp {usual - int(usual * feature.times):+}"
            case kinds.StrikesAs():
                yield f"edit Orc: Traits: Vulnerability ({feature.threat} x2) | Ann attacks Orc with Kick", "Orc hp -2"
            case kinds.Bane():
                yield probe("banes", feature.of)
            case kinds.Bar():
                yield from (probe("bars", what) for what in feature.to)
            case kinds.Grant():
                granted = next(each.row for each in trait_sources(feature.trait) if each.row.features)
                other = Case("trait", granted.name)
                other.head = self.head
                yield from (trial for each in other.features for trial in other.trials(each))
            case kinds.Switch():
                yield next(self.trials(self.features[self.features.index(feature) + 1]))[0], "anything"
            case kinds.Procedure() if not self.is_area:
                script, expected = probe("procedures", feature.name)
                if "BESTOWER" in script:
                    script = script.replace("BESTOWER", next(iter(bestowers(self.row.name))))
                yield script.format(*feature.figures), expected.format(*feature.figures)
            case kinds.Exposure():
                loss = f"{'fp' if feature.fatigue else 'hp'} -{on_threes(feature.amount)}"
                yield f"exposure of Ann to {feature.what} on | pass {feature.every or 1} seconds", loss
            case kinds.Keeps():
                yield "MAP | Ann dreads Orc | Ann attacks Orc", "no Orc dodge"
            case kinds.Locates():
                script = probe("rolls", "sense")[0].partition(">")[2]
                yield f"<Pike (14): 1d imp, Reach 3> {script}", "sense" if feature.roll else "attack = 14"
            case kinds.SelfControl():
                yield from self.of_self_control(feature)
            case kinds.Action():
                yield from self.of_action(feature)
            case kinds.Counted():
                yield "Ann attacks Orc | next | Orc attacks Ann", "nothing"
            case kinds.LeftToGM():
                yield "Ann attacks Orc", "nothing"
                yield from ((probe("rolls", roll)[0], f"says {feature.what}") for roll in feature.on)
            case kinds.Only():
                yield "choose no", "hp = 18"
            case kinds.Ends():
                yield probe("endings", feature.on)[0], f"no {self.sign_of(self.row.name)}"
            case kinds.When(on="end"):
                for script, expected in (trial for each in feature.then for trial in self.trials(each)):
                    yield script.replace("GIVE", f"GIVE | end effect {self.row.name}"), expected
            case kinds.Trial():
                yield "", f"roll = {SCORE + feature.bonus}"
                for roll, outcome in (("", feature.success), ("Ann fails | ", feature.failure)):
                    yield from ((roll + script, then) for each in outcome for script, then in self.trials(each))
            case kinds.Heal():
                yield (
                    f"SAVE | Ann -{17 if feature.to == 'HP' else 8} {feature.to} | GIVE",
                    (f"{feature.to.lower()} +{on_threes(feature.amount)}"),
                )
            case kinds.Hurt():
                yield "SAVE | GIVE", f"{'fp' if 'fat' in feature.damage else 'hp'} -{max(1, on_threes(feature.damage))}"
            case kinds.Force(to="wander"):
                yield "MAP | GIVE", "at = 6,6"
            case kinds.Inflict():
                yield "GIVE", f"is {feature.name}"
            case kinds.Lift():
                yield from ((f"Ann is {name} | GIVE", f"no is {name}") for name in feature.conditions)
            case kinds.Cure():
                yield probe("cures", feature.of)
            case kinds.Lighting() if self.kind == "trait":
                yield "MAP | darkness 8 | Ann attacks Orc", f"attack +{8 - feature.at(self.level)}"
            case kinds.Fills() if self.row.name == "Whirlwind":  # It goes with a caster, and this is only its look.
                yield probe("areas", "wind")[0], "nothing"
            case kinds.Fills():
                yield from self.trials(self.features[self.features.index(feature) + 1])
            case kinds.Hazard():
                yield (
                    probe("areas", "hazard")[0] + " | next" * 2 * feature.delay,
                    ("Orc roll = 10" if feature.resisted_by else f"Orc hp -{on_threes(feature.damage)}"),
                )
            case kinds.AreaFeature() | kinds.Procedure():
                yield probe("areas", type(feature).__struct_config__.tag)

    def of_score(self, feature):
        """The probe gives the fact, what it is as a rule, and what each point of the score adds to it."""
        script, expected = probe("scores", feature.to)
        bonus, times = feature.at(self.level), feature.times * feature.times_per_level**self.level
        if not (sums := re.fullmatch(r"(.*) is (-?\d+)(?:, (-?\d+) a point)?(, divided)?", expected)):
            return script, expected
        usual, times = int(sums[2]), 1 / times if sums[4] else times
        return script, f"{sums[1]} {int((usual + bonus * int(sums[3] or 1)) * times) - usual:+}"

    def of_self_control(self, feature):
        cause = probe("urges", feature.when)[0]
        script = cause if feature.by_itself else f"{cause} | self-control for Ann against {self.head}"
        if feature.against == "chance":
            script += " | roll self-control 6"
        else:
            yield script, f"roll = {SCORE + feature.bonus}"
            script = f"Ann fails | {script}"
        if feature.effect:
            yield script, self.sign_of(feature.effect)
        if feature.fright:
            yield script, "fright table"
        if feature.unnerves:
            yield script.removeprefix("Ann fails | "), self.sign_of(feature.unnerves)

    def sign_of(self, effect):
        first = next(iter(rows("effect")[effect.lower()].features), None)
        return f"is {first.name if type(first) is kinds.Inflict else effect.lower()}"

    def of_action(self, feature):
        name = self.head if self.kind == "trait" else self.row.name
        at_foe = feature.on in ("another", "foes")
        use = f"Orc fails | Ann uses {name}" + (" on Orc" if at_foe else " on Ann" * (feature.on == "anyone"))
        if feature.rule == "flask":
            use = f"{THROWING} | {use}"
        if feature.roll in ("IQ", "Will") and not feature.rule:
            yield use, f"roll = {SCORE + feature.bonus}"
        if feature.fp:
            yield use, f"fp -{feature.fp}"
        if feature.rule:
            script, expected = probe("actions", feature.rule)
            yield script.replace("USE", use).replace("NAME", name), expected.replace("AILMENT", feature.ailment)
        if feature.effect:
            yield from self.of_bestowed(feature, use, at_foe)
        elif not feature.rule:
            yield use, f"says {name}"

    def of_bestowed(self, action, use, at_foe):
        """The effect's own test has its figures. Here it must reach the subject."""
        features = rows("effect")[action.effect.lower()].features
        once = next((each for each in features if isinstance(each, kinds.Once)), None)
        if any(type(each) is kinds.Fills for each in features):
            return  # The probe of its rule shows the area at work.
        if once is None:
            yield use, "Orc " * at_foe + f"is {action.effect.lower()}"
        elif not at_foe:
            yield from ((script.replace("GIVE", use), expected) for script, expected in self.trials(once))
        elif type(once) is kinds.Lift:
            yield f"Orc is {once.conditions[0]} | {use} | roll attack 4", f"no Orc is {once.conditions[0]}"
        else:
            harm = once.failure[0] if type(once) is kinds.Trial else once
            is_hurt = type(harm) is kinds.Hurt
            yield (
                f"edit Orc: Traits: Undead | SAVE | {use}" if type(features[0]) is kinds.Only else f"SAVE | {use}",
                (f"Orc hp -{max(1, on_threes(harm.damage))}" if is_hurt else f"Orc is {harm.name}"),
            )


def bestowers(effect):
    """The actions that bestow it, by the name of their trait or item."""
    features = ((name, each) for kind, name in ROWS for each in rows(kind)[name.lower()].features)
    return {name: each for name, each in features if type(each) is kinds.Action and each.effect == effect}


def is_left_to_the_gm(case):
    """An effect that only reminds the GM, since what bestows it says that it is theirs to judge."""
    actions = bestowers(case.row.name).values()
    return case.kind == "effect" and actions and all(each.judged for each in actions)


def check(kind, name):
    case = Case(kind, name)
    if not case.features:
        assert name in NO_BEARING or is_left_to_the_gm(case), "It has no features, and is not marked as of no bearing."
    faults = [f"{feature}: {fault}" for feature in case.features for fault in case.faults(feature)]
    assert not faults, "\n".join(faults)
    if kind in ("trait", "item") and case.features:
        sheet = read_statblock(f"Ann\nST 10; {case.subject(case.features[0]).sheet}").sheet
        plays = {each.play for each in abilities_of(sheet) if each.kind == kind}
        assert plays <= ({"manual"} if kinds.LeftToGM in map(type, case.features) else {"automatic", "prompted"})


@pytest.mark.parametrize(("kind", "name"), ROWS)
def test_each_feature_makes_the_difference_that_it_states(kind, name):
    check(kind, name)


@pytest.mark.parametrize(("kind", "name"), Random(0).sample(WITH_FEATURES, 25))
def test_a_row_fails_once_its_features_are_taken_away(kind, name, monkeypatch):
    monkeypatch.setitem(rows(kind), name.lower(), rows(kind)[name.lower()].__replace__(features=()))
    with pytest.raises(AssertionError, match="no features"):
        check(kind, name)


@pytest.mark.parametrize(
    "feature",
    [
        kinds.RollBonus("self-control", bonus=-2, active_only=True),  # No self-control roll is active.
        kinds.Procedure("swimmer"),
        kinds.Bar(("standing",)),  # Only a condition can bar.
    ],
    ids=["roll", "procedure", "bar"],
)
def test_a_feature_that_does_nothing_fails(feature, monkeypatch):
    monkeypatch.setitem(PROBES["procedures"], "swimmer", "Ann attacks Orc => attack +1")
    monkeypatch.setitem(rows("effect"), "idle", kinds.CatalogueRow("Idle", features=(feature,)))
    with pytest.raises(AssertionError, match="should show"):
        check("effect", "Idle")
