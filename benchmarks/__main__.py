"""The benchmark's command line. It prints the figures from which docs/performance.md quotes."""

import compileall
import os
import platform
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import HEADING, table_row

ROOT = Path(__file__).resolve().parent.parent
GROUPS = {
    "launch": ("launch", "first_launch"),
    "commands": ("window", "commands"),
    "frames": ("window", "frames"),
    "players": ("players", "players_screen"),
    "sight": ("window", "sight"),
    "stalls": ("features", "in_the_window"),
    "scripts": ("features", "without_the_window"),
    "files": ("storage", "save_and_open"),
    "large-launch": ("launch", "launch_on_large_fights"),
    "adventure": ("adventure", "thirty_scenes"),
    "forecast": ("forecast", "one_core"),
    "release-1": ("forecast", "against_release_1"),
    "workers": ("forecast", "workers"),
    "odds": ("window", "odds"),
    "library": ("library", "search"),
    "tactics-speed": ("tactics", "speed"),
    "tactics": ("tactics", "strength"),
    "scifi20-tactics": ("scifi20_tactics", "tactics"),
}
"""Each name's module and function."""


def _lacks_display() -> bool:
    return sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def _machine() -> str:
    processor, described = platform.processor() or platform.machine(), Path("/proc/cpuinfo")
    if described.exists():
        lines = described.read_text(encoding="utf-8").splitlines()
        processor = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), processor)
    load = f", load {os.getloadavg()[0]:.1f} at the start" if hasattr(os, "getloadavg") else ""
    virtual = "Xvfb" if "xvfb" in os.environ.get("XAUTHORITY", "") else "the desktop"
    return (
        f"{processor}, {os.cpu_count()} cores{load}; {platform.system()}, Python {platform.python_version()} with "
        f"its bytecode compiled first, PySide6 {version('PySide6-Essentials')} "
        f"on {os.environ.get('QT_QPA_PLATFORM', virtual)}."
    )


def main() -> int:
    parser = ArgumentParser(prog="python3 run.py bench", description="Measures each speed figure beside its baseline.")
    parser.add_argument("--only", action="append", choices=GROUPS, help="just this; may be given several times")
    chosen = parser.parse_args().only or GROUPS
    if _lacks_display() and shutil.which("xvfb-run"):
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2560x1024x24 -noreset"]
        return subprocess.call([*screen, sys.executable, "-m", "benchmarks", *sys.argv[1:]], cwd=ROOT)
    if _lacks_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for package in ("tracker", "benchmarks"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print(_machine(), HEADING, sep="\n\n", flush=True)
    with TemporaryDirectory() as home:
        os.environ["COMBAT_TRACKER_HOME"] = home
        for module, function in map(GROUPS.get, chosen):
            for figure in getattr(import_module(f"benchmarks.{module}"), function)():
                print(table_row(figure), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
