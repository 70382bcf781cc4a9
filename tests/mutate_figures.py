"""Changes the figures of the rules one at a time, and lists the changes that no test catches.

    python tests/mutate_figures.py --sample 300 --seed 1
    python tests/mutate_figures.py recovery/surgery traits/health.toml

It works on a copy of the project, so the sources are never touched. One run of the rule tests, without the random ones,
maps which test runs which line. Each figure is then tried in a forked process against the tests likeliest to catch it,
up to the first failure. The share caught is a lower bound, since not every test is tried. Windows cannot fork.
"""

import argparse
import compileall
import gc
import inspect
import os
import pickle
import re
import resource
import shutil
import sys
import tempfile
from collections import Counter
from functools import cache
from itertools import zip_longest
from pathlib import Path
from random import Random

import coverage
import hypothesis  # noqa: F401  Imported once here, and not in every child.
import pytest
from figures import all_figures

ROOT = Path(__file__).resolve().parent.parent
RULE_TESTS = ["tests/gurps", "tests/scifi20"]
FIRST_TRY = 25
"""So many tests are run before the files of the others are even read."""


def in_child(work, cpu_seconds):
    """Whether `work` returned true in a silent process of its own, within the time."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os._exit(0 if work() else 1)
    finally:
        os._exit(1)


source_of = cache(inspect.getsource)


def run_pytest(plugin, *arguments):
    return pytest.main(["--assert=plain", "--tb=no", "-p", "no:cacheprovider", *arguments], [plugin])


class Mapper:
    """A pytest plugin that notes the lines which each passing test runs. Imports are noted under the empty name."""

    def __init__(self):
        self.coverage = coverage.Coverage(data_file=None, include=["tracker/gurps/*", "tracker/scifi20/*"])
        self.passed, self.words = {""}, {}

    def pytest_collection_modifyitems(self, items):
        from tracker.systems import system_for

        system_for("gurps"), system_for("scifi20")
        items[:] = [item for item in items if not self.is_random(item)]
        self.words = {item.nodeid: f"{item.name} {source_of(item.function)}".lower() for item in items}

    def is_random(self, item):
        return "random" in item.path.name or "seed" in item.fixturenames or hasattr(item.obj, "hypothesis")

    def pytest_runtest_logstart(self, nodeid):
        self.coverage.switch_context(nodeid)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.passed.add(report.nodeid)

    def write(self, tests, file):
        self.coverage.start()
        run_pytest(self, *tests)
        self.coverage.stop()
        data, runs = self.coverage.get_data(), {}
        for source in data.measured_files():
            lines = data.contexts_by_lineno(source).items()
            runs[os.path.relpath(source)] = {
                line: [sys.intern(test) for test in tests if test in self.passed] for line, tests in lines
            }
        return file.write_bytes(pickle.dumps((runs, self.words)))


class Map:
    """Which tests may depend on a figure."""

    def __init__(self, tests):
        file = Path("map.pickle")
        if not in_child(lambda: Mapper().write(tests, file), 1800):
            sys.exit("The tests could not be mapped.")
        self.runs, self.words = pickle.loads(file.read_bytes())
        self.lines = {path: Path(path).read_text(encoding="utf-8").split("\n") for path in self.runs}
        self.in_file = {
            path: Counter(test for tests in lines.values() for test in tests) for path, lines in self.runs.items()
        }
        self.tests = set().union(*self.in_file.values()) - {""}

    def tests_for(self, figure):
        """The likeliest first. What is set on import runs under no test, so there several guesses take turns."""
        runs = self.runs.get(figure.path, {})
        found = {test for line in figure.statement or () for test in runs.get(line, ())}
        if figure.statement and "" not in found:
            guesses = [
                self.nearest(found, figure.path),
                best_first({test: self.in_file[figure.path][test] for test in found}),
            ]
        else:
            guesses = [self.nearest(self.in_file[path], path) for path in self.modules(figure)]
            guesses += [self.readers(figure), self.namesakes(figure), self.nearest(self.tests, figure.path)]
        return list(dict.fromkeys(test for each in zip_longest(*guesses) for test in each if test))

    def modules(self, figure):
        """Its own module, or those that name its TOML file, whole or as "file.table"."""
        if figure.path.endswith(".py"):
            return [figure.path] if figure.path in self.lines else []
        names = [f'"{Path(figure.path).stem}{table}"' for table in ("", *(f".{name}" for name in figure.names))]
        return [path for path, lines in self.lines.items() if any(name in line for line in lines for name in names)]

    def nearest(self, tests, path):
        """By the folders that they share with the path, as tests/ mirrors tracker/, and then by the lines run there."""
        lines_run = self.in_file.get(path, Counter())
        return best_first({test: 10_000 * shared_folders(file_of(test), path) + lines_run[test] for test in tests})

    def readers(self, figure):
        """The tests that run a line which names the figure's constant or row. A line that few run counts for more."""
        either = "|".join(map(re.escape, figure.names))
        named = re.compile(f'"(?:{either})"' if figure.path.endswith(".toml") else rf"\b(?:{either})\b")
        scores = Counter()
        for path in [figure.path] if either.startswith("_") else self.runs:
            for line, tests in self.runs.get(path, {}).items():
                for test in tests if named.search(self.lines[path][line - 1]) else ():
                    scores[test] += 1 / len(tests)
        return best_first(scores)

    def namesakes(self, figure):
        """The tests that have a row's name in their parameters, or else in their code."""
        name = "".join(figure.names[-1:]).lower().partition(" (")[0]
        found = (test for test in self.tests if figure.path.endswith(".toml") and name in self.words[test])
        return best_first({test: name in test.lower() for test in found})


def best_first(scores):
    return sorted(scores, key=lambda test: (-scores[test], test))


def file_of(test):
    return test.partition("::")[0]


@cache
def shared_folders(test_file, source):
    source = re.sub(r"^resources/catalogue/(\w+)", r"tracker/\1/catalogue", source)
    return len(Path(os.path.commonpath([test_file.partition("/")[2], source.partition("/")[2]])).parts)


class Only:
    """A pytest plugin that runs these tests, in this order."""

    def __init__(self, tests):
        self.tests = tests

    def pytest_collection_modifyitems(self, items):
        by_id = {item.nodeid: item for item in items}
        items[:] = [by_id[test] for test in self.tests if test in by_id]

    def passes(self):
        files = dict.fromkeys(map(file_of, self.tests))
        return not files or run_pytest(self, "-x", *files) in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)


def survives(figure, tests, cpu_seconds):
    file = Path(figure.path)
    kept = file.rename("unchanged")
    file.write_text(figure.changed_in(kept.read_text(encoding="utf-8")), encoding="utf-8")
    os.utime(file, (0, 0))  # Or Python might take the compiled file for fresh.
    try:
        return in_child(lambda: Only(tests[:FIRST_TRY]).passes() and Only(tests[FIRST_TRY:]).passes(), cpu_seconds)
    finally:
        kept.replace(file)


def try_figures(options):
    figures = [each for each in all_figures(Path.cwd()) if any(part in each.path for part in options.paths or [""])]
    chosen = Random(options.seed).sample(figures, min(options.sample or len(figures), len(figures)))
    test_map, caught = Map(options.tests), 0
    print(f"{len(chosen)} of {len(figures)} figures, and {len(test_map.tests)} passing tests.", flush=True)
    gc.freeze()
    for tried, figure in enumerate(chosen if options.sample else figures, 1):
        tests = test_map.tests_for(figure)[: options.most_tests]
        if tests and not survives(figure, tests, options.timeout):
            caught += 1
            continue
        line = Path(figure.path).read_text(encoding="utf-8").split("\n")[figure.line - 1].strip()
        place = f"{figure.path}:{figure.line}:{figure.column + 1}"
        print(f"[{tried}] {place}: {figure.text} -> {figure.changed} passed {len(tests)} tests: {line}", flush=True)
    print(f"Caught {caught} of {len(chosen)}: {caught / max(1, len(chosen)):.0%}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", help="only the files whose path contains one of these")
    parser.add_argument("--sample", type=int, help="try so many figures, picked at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tests", nargs="+", default=RULE_TESTS, help="the files or folders of tests to use")
    parser.add_argument("--most-tests", type=int, default=500, help="for each figure")
    parser.add_argument("--timeout", type=int, default=60, help="CPU seconds, after which a figure counts as caught")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="figures-") as copy:
        for folder in ("tracker", "resources", "tests", "docs"):
            shutil.copytree(ROOT / folder, Path(copy, folder), ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        os.chdir(copy)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        tempfile.tempdir, sys.dont_write_bytecode = copy, True
        compileall.compile_dir(copy, quiet=2)
        try_figures(options)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
