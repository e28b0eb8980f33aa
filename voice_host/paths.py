"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

_APP = "voice-host"


def home() -> Path:
    """Saves, settings, history and kept decks."""
    return Path(os.environ.get("VOICE_HOST_HOME") or platformdirs.user_data_dir(_APP, appauthor=False))


def models() -> Path:
    """Not a cache folder: a cleaner must not take the models away before a trip."""
    if chosen := os.environ.get("VOICE_HOST_MODELS"):
        return Path(chosen)
    return platformdirs.user_data_path(_APP, appauthor=False) / "models"


def shipped(folder: str) -> Path:
    """`cards` or `models`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "_data" / folder
    return installed if installed.is_dir() else package.parent / folder
