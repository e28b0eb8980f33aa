"""Rules on one name."""

from rapidfuzz import fuzz

from voice_host.language.intents import Verdict
from voice_host.language.words import keys_of
from voice_host_engine.cards import Card


def _key(text: str) -> str:
    return "".join(word for word in keys_of(text) if word not in ("a", "an", "the"))


def is_own_name(text: str, card: Card) -> bool:
    return _key(text) in map(_key, (card.answer, *card.accept))


def rule(text: str, card: Card) -> Verdict:
    if _key(text) in map(_key, card.more):
        return "more"
    close = any(fuzz.ratio(_key(text), _key(name)) >= 90 for name in (card.answer, *card.accept))
    return "right" if close and _key(text) not in map(_key, card.reject) else "wrong"
