"""Finds in the source the words that a script answers with. Run as a module, it renews resources/script_words.json."""

import ast
import json
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
STORED = ROOT / "resources" / "script_words.json"


def _places(trees, wanted, *beside):
    """For each function or class that takes all these arguments, where the first stands."""
    places = defaultdict(set)
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names = [each.arg for each in node.args.args if each.arg != "self"]
        elif isinstance(node, ast.ClassDef):
            names = [each.target.id for each in node.body if isinstance(each, ast.AnnAssign)]
        else:
            continue
        if {wanted, *beside} <= set(names):
            places[node.name].add(names.index(wanted))
    return places


def _texts(nodes):
    return [
        each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str) and each.value
    ]


def words_of(system):
    paths = (path for folder in ("engine", system) for path in (ROOT / "tracker" / folder).rglob("*.py"))
    trees = [ast.parse(path.read_bytes()) for path in paths if path.parent.name not in ("editor", "editing")]
    places, keyed, found = _places(trees, "purpose"), _places(trees, "key", "label"), defaultdict(set)
    for call in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        given = [each for place, each in enumerate(call.args) if place in places.get(name, ())]
        found["purposes"].update(_texts([*given, *(each.value for each in call.keywords if each.arg == "purpose")]))
        keys = _texts(each for place, each in enumerate(call.args) if place in keyed.get(name, ()))
        found["options" if name == "Option" else "settings"].update(keys if name != "Maneuver" else ())
    return {key: sorted(found[key]) for key in ("purposes", "settings", "options")}


def script_words():
    return {system: words_of(system) for system in ("gurps", "scifi20")}


if __name__ == "__main__":
    STORED.write_text(json.dumps(script_words(), indent=1) + "\n", encoding="utf-8")
