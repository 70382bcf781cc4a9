#!/usr/bin/env python3
"""Installs whatever Combat Tracker lacks, into .venv beside this file, and runs it.

python3 run.py [ARGUMENTS]          the program, with the arguments of combat-tracker
python3 run.py test [ARGUMENTS]     the tests, with the arguments of pytest
python3 run.py bench [--only NAME]  measures speed and memory
python3 run.py bundle               builds dist/combat-tracker, which runs without Python
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Combat Tracker needs Python 3.11 or later: see https://www.python.org/downloads/")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
LOCK = ROOT / "distribution" / "requirements.lock"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

QT_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 fonts-dejavu-core libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0 libxcb-shape0 libxkbcommon-x11-0"
)
NARROW_FONT = "fonts-liberation"
"""More fits on a small screen with it. It comes along with Qt's libraries, and is not worth a prompt of its own."""
EXTRA_PACKAGES = {"dev": "xvfb xauth xdotool", "bundle": "binutils"}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def install(*command: object) -> bool:
    """Run an installer, keeping it off the program's own input and output."""
    return subprocess.call([*map(str, command)], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def works(*command: object) -> bool:
    try:
        return subprocess.run([*map(str, command)], stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
    except OSError:
        return False


def missing_packages(wanted: list[str]) -> list[str]:
    """Newer releases renamed some libraries with a t64 suffix."""
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n", *(f"{name}*" for name in wanted)]
    lines = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    return [name for name in wanted if f"installed {name}" not in lines and f"installed {name}t64" not in lines]


def install_packages(wanted: str) -> None:
    """On Debian and Ubuntu. If this fails we carry on: the program says what it cannot do without."""
    if sys.platform != "linux" or not shutil.which("apt-get") or not (missing := missing_packages(wanted.split())):
        return
    if set(missing) & set(QT_PACKAGES.split()):
        missing += missing_packages([NARROW_FONT])
    command = ["apt-get", "install", "--yes", "--no-install-recommends", *missing]
    prefix = ["env", "DEBIAN_FRONTEND=noninteractive"]
    if os.geteuid() != 0:
        say(f"Some system packages are missing. This installs them:\n  sudo {' '.join(command)}")
        if not (shutil.which("sudo") and sys.stdin and sys.stdin.isatty()):
            return
        say("Run it now? [y/N]")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return
        prefix.insert(0, "sudo")
    install(*prefix, "apt-get", "update")
    if not install(*prefix, *command):
        say(f"Could not install {' '.join(missing)}.")


def prepare(group: str) -> None:
    """With everything in place this needs no network, and starts no installer."""
    install_packages(f"{QT_PACKAGES} {EXTRA_PACKAGES.get(group, '')}")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"].get(group, ())}
    record = VENV / "installed.txt"
    pinned = set(LOCK.read_text(encoding="utf-8").splitlines())
    installed = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()
    # A system upgrade can take away the Python that .venv was made from, and its packages with it.
    if not works(PYTHON, "-c", "import pip"):
        say(f"Making {VENV}")
        if not works(sys.executable, "-c", "import ensurepip"):
            install_packages(f"python3.{sys.version_info.minor}-venv")
        if not install(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit(f"Could not make {VENV}.")
        installed = set()
    if not wanted | pinned <= installed:
        installed = installed if pinned <= installed else set()
        if not install(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", LOCK, *sorted(wanted)):
            sys.exit("Could not install the Python packages. The first run needs a network connection.")
        record.write_text("\n".join(sorted(wanted | pinned | installed)), encoding="utf-8")


def main(words: list[str]) -> int:
    if words[:1] == ["test"]:
        workers = [] if words[1:] else ["-n", "2"]
        group, folder, arguments = "dev", ROOT, ["pytest", *workers, *words[1:]]
    elif words[:1] == ["bench"]:
        group, folder, arguments = "dev", ROOT, ["benchmarks", *words[1:]]
    elif words[:1] == ["bundle"]:
        group, folder, arguments = (
            "bundle",
            ROOT,
            ["PyInstaller", "--noconfirm", *words[1:], "distribution/bundle.spec"],
        )
    else:
        group, folder, arguments = "", None, ["tracker", *words]
    prepare(group)
    return subprocess.call([PYTHON, "-P", "-m", *arguments], cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
