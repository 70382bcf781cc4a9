#!/usr/bin/env bash
# Runs the tests, with the arguments of pytest, on the lowest versions that pyproject.toml allows.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 -m venv build/lowest
python3 distribution/lowest.py | xargs build/lowest/bin/pip install --quiet
build/lowest/bin/python -m pytest -n 2 "$@"
