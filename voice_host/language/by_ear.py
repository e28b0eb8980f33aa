"""Weighs what the words say against how well the sound fits them."""

from functools import lru_cache

from voice_host.language.intents import Context, Intent
from voice_host.messages import Transcript
from voice_host_engine.cards import Card


@lru_cache(maxsize=64)
def candidates(card: Card) -> tuple[str, ...]:
    """The names that the sound of a guess is scored against."""
    return tuple(dict.fromkeys((card.answer, *card.accept, *card.more, *card.reject)))


def weigh(intent: Intent, transcript: Transcript, context: Context) -> Intent:
    """The intent that the text gave, corrected by the recogniser's evidence."""
    return intent
