"""What Whisper is told to expect in each phase, from `prompts.toml`."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from voice_host.messages import Listen

_MOST_NAMES = 32
_LONGEST_NAME = 30
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "i", "it", "and", "or", "to", ""})


def prompt(listen: Listen, without: str = "") -> str:
    """Example utterances for the phase. None shares a word with a candidate, for Whisper echoes its prompt."""
    secret = frozenset[str]().union(*map(_words, (*listen.candidates, without)))
    spares = (spare for spare in _data()["spares"] if not _words(spare) & secret)
    names = ", ".join(name[:_LONGEST_NAME] for name in listen.words[:_MOST_NAMES] if not _words(name) & secret)
    examples = []
    for example in _phase(listen.phase)["examples"]:
        if example == "{words}":
            examples.append(names and f"{names}.")
        else:
            examples.append(next(spares, "") if _words(example) & secret else example)
    return " ".join(filter(None, examples))


def without_numbers() -> str:
    """A prompt that expects a word or two, but no number."""
    return str(_data()["without_numbers"])


def picks_in_phrases() -> str:
    return str(_data()["picks_in_phrases"])


def echoed(text: str, listen: Listen) -> str:
    """The example name in `text`, if it has one. It may have come from the prompt, as "Tokyo" does for "donkey"."""
    examples = (*_data()["names"], *_data()["spares"]) if listen.phase == "guess" else ()
    shown = _words(prompt(listen)) & _words(text)
    return next((name for name in examples if _words(name) & shown), "")


def choices(phase: str) -> Mapping[str, list[str]]:
    """The closed set of replies that a phase wants, if any, each with its spellings."""
    found: Mapping[str, list[str]] = _data()["choices"].get(_phase(phase).get("choices"), {})
    return found


def _words(text: str) -> frozenset[str]:
    return frozenset(word.rstrip("s") for word in re.findall(r"\w+", text.lower())) - _SMALL_WORDS


def _phase(name: str) -> Any:
    return _data()["phases"].get(name) or _data()["phases"]["default"]


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
