#!/usr/bin/env bash
# Runs the tests, with the arguments of pytest, on Windows' Python under Wine. With none it runs those of the files, the
# command line and the window. It needs micromamba, and Debian's wine, wine64, fonts-wine, fonts-liberation,
# binutils-mingw-w64-x86-64 and xvfb.
set -euo pipefail
cd "$(dirname "$0")/.."

work=${WINE_WORK:-$PWD/build/wine}
python=$work/python
windows_path() { echo "Z:${1//\//\\}"; }
export WINEPREFIX=$work/prefix WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d'

if [ ! -e "$work/ready" ]; then
  rm -rf "$python" "$work/wheels"
  micromamba create --quiet --yes --root-prefix "$work/mamba" --prefix "$python" --platform win-64 -c conda-forge python=3.12
  rm -rf "${python:?}/lib"  # Windows cannot tell it from Lib.
  # The lowest versions, since later ones of Qt need a library that Wine lacks.
  python3 distribution/lowest.py | xargs python3 -m pip download --quiet --dest "$work/wheels" \
    --platform win_amd64 --python-version 3.12 --only-binary :all: colorama
  for wheel in "$work"/wheels/*.whl; do python3 -m zipfile -e "$wheel" "$python/Lib/site-packages"; done
  rm "$python/DLLs/_wmi.pyd"  # With it, platform.platform() aborts.
  # Libraries written in Rust want this one function, which Wine 8 has only under an older name.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$work/random.def"
  x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" "$work/random.def"
  cp distribution/wine_gaps.py "$python/Lib/sitecustomize.py"
  xvfb-run --auto-servernum sh -c 'wineboot --init && wine winecfg -v win10 && wineserver --wait'
  cp /usr/share/fonts/truetype/{liberation,dejavu}/*.ttf "$WINEPREFIX/drive_c/windows/Fonts"
  touch "$work/ready"
fi

WINEPATH="$(windows_path "$python");$(windows_path "$python/Library/bin")" PYTHONPATH=$(windows_path "$PWD")
export WINEPATH PYTHONPATH WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=n,b"  # File locks need Microsoft's own.
[ $# -gt 0 ] || set -- -n 2 tests/files tests/cli tests/ui
trap 'wineserver --kill || true' EXIT
# Under Wine the standard streams must be pipes.
true | xvfb-run --auto-servernum --server-args='-screen 0 1440x900x24' wine "$python/python.exe" -m pytest "$@" 2>&1 | cat
