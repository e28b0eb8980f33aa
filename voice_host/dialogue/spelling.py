"""Which word "spell that" means."""

import re

from rapidfuzz import fuzz, process

_WORD = re.compile(r"[^\W\d_]+")
_ARTICLES = ("a", "an", "the")
_LONGEST_NAME = 3  # words
_LONGEST_WORD = 30


def word_to_spell(asked: str | None, recent: str) -> str | None:
    """A named word is spelled as the host said it. Otherwise: all of a name, or a sentence's hardest word."""
    words = [word[:_LONGEST_WORD] for word in _WORD.findall(recent) if word.lower() not in _ARTICLES]
    if asked and (wanted := _WORD.findall(asked)):
        close = process.extractOne(wanted[-1], words, scorer=fuzz.ratio, processor=str.lower, score_cutoff=65)
        return str(close[0]) if close else wanted[-1][:_LONGEST_WORD]
    if len(words) <= _LONGEST_NAME and not recent.endswith("."):
        return " ".join(words) or None
    names = [word for word in words[1:] if word[0].isupper() and len(word) > 1]
    return max(names or words, key=len, default=None)


def letters(words: str) -> str:
    return ". ".join(", ".join(word.upper()) for word in words.split())
