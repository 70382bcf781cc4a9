"""Finds what would make Qt abort on Linux, before Qt is started, and says how to mend it."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from tracker.engine.errors import BadInput

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 fonts-dejavu-core libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0 libxcb-shape0 libxkbcommon-x11-0"
)
_INSTALL = {
    "debian": f"sudo apt-get install {DEBIAN_PACKAGES}",
    "fedora": "sudo dnf install libglvnd-egl libglvnd-glx glib2 fontconfig dbus-libs libxkbcommon-x11 "
    "dejavu-sans-fonts xcb-util-cursor xcb-util-wm xcb-util-keysyms xcb-util-image xcb-util-renderutil",
    "arch": "sudo pacman -S --needed libglvnd glib2 fontconfig dbus libxkbcommon-x11 "
    "ttf-dejavu xcb-util-cursor xcb-util-wm xcb-util-keysyms xcb-util-image xcb-util-renderutil",
}
_WITHOUT_A_DISPLAY = "The subcommands need none: see “combat-tracker --help”."


def require_qt() -> None:
    """Raise BadInput unless Qt can start on the platform that it will choose."""
    package = find_spec("PySide6")
    if package is None or package.origin is None:
        raise BadInput(f"Qt is not installed. Install it with: {sys.executable} -m pip install PySide6-Essentials")
    if sys.platform != "linux":
        return
    qt = Path(package.origin).parent / "Qt"
    uses_x11 = _uses_x11()
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise BadInput(
            "There is no display to open the window on. Start it from a desktop, or through “ssh -X”, or under "
            f"“xvfb-run” (sudo apt-get install xvfb). {_WITHOUT_A_DISPLAY}"
        )
    _load(qt / "lib" / "libQt6Widgets.so.6")
    if uses_x11:
        _load(qt / "plugins" / "platforms" / "libqxcb.so")
        if not _display_answers():
            raise BadInput(f"The display {os.environ['DISPLAY']} does not answer. {_WITHOUT_A_DISPLAY}")


def _uses_x11() -> bool:
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen:
        return chosen.partition(":")[0] == "xcb"
    return not (os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland")


def _load(library: Path) -> None:
    """Qt is about to load it anyway. A distribution's own PySide6 keeps it elsewhere, and brings what it needs."""
    if not library.exists():
        return
    try:
        ctypes.CDLL(str(library), os.RTLD_LAZY)
    except OSError as error:
        raise BadInput(f"Qt lacks a system library ({error}). {_how_to_install()}") from None


def _display_answers() -> bool:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open on purpose: an X server resets when its last client leaves, and Qt would find it doing so.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _how_to_install() -> str:
    import platform

    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    for family in f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split():
        if family in _INSTALL:
            return f"Install them all with:\n  {_INSTALL[family]}"
    return f"Install your system's match for these Debian packages:\n  {DEBIAN_PACKAGES}"
