"""Prints the lowest versions of the dependencies that pyproject.toml allows, and what the tests need."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
for requirement in project["project"]["dependencies"]:
    print(re.sub(r">=([\d.]+).*", r"==\1.*", requirement))
print(
    *(each for each in project["dependency-groups"]["dev"] if each not in ("mypy", "ruff", "import-linter")), sep="\n"
)
