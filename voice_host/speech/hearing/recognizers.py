"""Loads a recogniser by name. The libraries are imported here, late, for they are slow to load."""

from voice_host.errors import UserError
from voice_host.speech import models
from voice_host.speech.hearing.recognizer import Recognizer
from voice_host.speech.hearing.second_opinion import SecondOpinion

_WINDOWS = {"whisper-base": 10, "whisper-small": 6}  # seconds


def load_recognizer(name: str) -> Recognizer:
    """From the files on disk; it never downloads."""
    if name not in models.RECOGNIZER_MODELS:
        raise UserError(f"There is no recogniser called {name!r}; try {', '.join(models.RECOGNIZER_MODELS)}.")
    recognizer = _load(models.RECOGNIZER_MODELS[name], name)
    if name == "whisper-small" and models.ready("whisper-base"):
        return SecondOpinion(_load("whisper-base", name), recognizer)
    return recognizer


def _load(model: str, name: str) -> Recognizer:
    folder = models.ready(model)
    if folder is None:
        raise UserError(f"The {name} model is missing; run 'voice-host models fetch --recognizer {name}' while online.")
    try:
        if model == "vosk":
            from voice_host.speech.hearing.vosk_recognizer import Vosk

            return Vosk(folder)
        from voice_host.speech.hearing.whisper import Whisper

        return Whisper(folder, _WINDOWS[model])
    except ImportError as error:
        raise UserError(f"The {name} recogniser is not installed on this machine ({error}).") from error
    except Exception as error:  # Vosk and tokenizers raise nothing narrower
        raise UserError(f"The model in {folder} is damaged; delete it and run 'voice-host models fetch'.") from error
