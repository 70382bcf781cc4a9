#!/usr/bin/env bash
# Installs the system packages that run.py would ask about, where there is no terminal to ask in.
set -euo pipefail
cd "$(dirname "$0")/.."

read -ra packages < <(python3 -c 'import run; print(run.QT_PACKAGES, run.NARROW_FONT, *run.EXTRA_PACKAGES.values())')
sudo apt-get update
sudo apt-get install --yes --no-install-recommends "${packages[@]}"
