"""`voice-host models fetch`: get ready for a trip."""

import sys
from collections.abc import Iterable

from voice_host import paths
from voice_host.errors import UserError
from voice_host.speech import models

_SYSTEM_VOICE = "system"


def fetch(recognizer: str, voice: str | None) -> int:
    """Get all that play and the demo need, with this recogniser and voice."""
    if recognizer not in models.RECOGNIZER_MODELS:
        raise UserError(f"There is no recogniser called {recognizer!r}; try {', '.join(models.RECOGNIZER_MODELS)}.")
    voices = [name for name, model in models.manifest().items() if model.kind == "piper"]
    if voice not in (None, _SYSTEM_VOICE, *voices):
        raise UserError(f"There is no voice called {voice!r}; try {', '.join(voices)} or {_SYSTEM_VOICE}.")
    wanted = [name for name in voices if name in models.DEFAULT_MODELS or name == voice]
    quick = ["whisper-base"] if recognizer == "whisper-small" else []  # it answers first
    fetch_missing([*quick, models.RECOGNIZER_MODELS[recognizer], *wanted])
    _tell(f"The models are ready in {paths.models()}. Playing needs no network.")
    return 0


def fetch_missing(names: Iterable[str]) -> None:
    """Download whichever of these models is not here, in plain lines that suit a screen reader."""
    missing = [models.describe(name) for name in names if not models.ready(name)]
    if missing:
        parts = ", ".join(f"{model.title} ({_megabytes(model.size)})" for model in missing)
        _tell(f"Downloading {_megabytes(sum(model.size for model in missing))}, once: {parts}.")
    for model in missing:
        models.fetch(model.name, _every_tenth())


def _every_tenth() -> models.Progress:
    told = 0

    def progress(name: str, done: int, total: int) -> None:
        nonlocal told
        if (tenths := 10 * done // total) > told:
            told = tenths
            _tell(f"{name}: {10 * tenths}% of {_megabytes(total)}")

    return progress


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
