"""Where the user's own files live. Whoever writes into a folder creates it."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "COMBAT_TRACKER_HOME"
_APPLICATION = "combat-tracker"


def data_folder() -> Path:
    """For the library, recovery data and the error log.

    The Microsoft Store's Python has it redirected, and other programs find only the resolved path.
    """
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "data") if home else platformdirs.user_data_path(_APPLICATION, appauthor=False).resolve()


def config_folder() -> Path:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "config") if home else platformdirs.user_config_path(_APPLICATION, appauthor=False)
