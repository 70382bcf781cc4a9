# What `python3 run.py bundle` gives PyInstaller: a program for the window, which opens no console, and one for the
# command line, in one folder. On macOS they are inside an .app.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))
from tracker import __version__

NAME = "Combat Tracker"
FILE_TYPES = {"encounter": "Combat Tracker encounter", "adventure": "Combat Tracker adventure"}

reader = QImageReader(str(ROOT / "resources" / "icons" / "app.svg"))
reader.setScaledSize(QSize(256, 256))
icon = Path(workpath, "app" + {"win32": ".ico", "darwin": ".icns"}.get(sys.platform, ".png"))
icon.parent.mkdir(parents=True, exist_ok=True)
if not reader.read().save(str(icon)):
    sys.exit(f"Could not make {icon}.")

# chardet's models are data files, and its compiled modules hide their imports.
datas, binaries, hidden = collect_all("chardet")
datas += [(str(ROOT / "resources"), "tracker/bundled"), (str(ROOT / "docs"), "tracker/bundled/docs")]
# The icons' fonts are found beside qtawesome's __init__.py, which is never imported.
datas += collect_data_files("qtawesome", include_py_files=True, includes=["__init__.py", "fonts/fontawesome6-solid*", "fonts/materialdesignicons6*"])
if sys.platform == "linux":
    datas += [(str(path), ".") for path in (icon, *Path(SPECPATH).glob("combat-tracker.*"))]
# Subcommands and rules are imported by name, where PyInstaller cannot see them.
hidden += [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in (ROOT / "tracker").rglob("[!_]*.py")]

found = Analysis([str(ROOT / "tracker" / "__main__.py")], [str(ROOT)], binaries, datas, hidden)
code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=str(icon))
    for name, console in ((NAME, False), ("combat-tracker", True))
]
folder = COLLECT(*programs, found.binaries, found.datas, name="combat-tracker")

if sys.platform == "darwin":
    types = [
        {"CFBundleTypeName": name, "CFBundleTypeExtensions": [suffix], "CFBundleTypeRole": "Editor"}
        for suffix, name in FILE_TYPES.items()
    ]
    plist = {"CFBundleDocumentTypes": types, "CFBundleExecutable": NAME, "LSBackgroundOnly": False}
    BUNDLE(folder, name=f"{NAME}.app", icon=str(icon), version=__version__, info_plist=plist)
