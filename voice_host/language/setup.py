"""What people say while a game is being set up: which game, and who is playing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz

from voice_host.language.commands import command, yes_or_no
from voice_host.language.espeak import phonemes
from voice_host.language.intents import Context
from voice_host.language.numerals import number_at
from voice_host.language.phrases import table
from voice_host.language.words import keys_of, normalise
from voice_host.settings import HOST, GameName

LONGEST_NAME = 40
OLDEST_YOUNG = 10
_ALIKE = 93

_SEPARATOR = re.compile(r"[,.;:!?&+\n]|\b(?:and|then|plus|with|versus|vs|against)\b", re.IGNORECASE)
_AGE = re.compile(
    r",?\s+(?:(?:who|she|he)(?:['’]s| is)|is|aged?)\s+(?:only\s+)?(\w+)(?:\s+years?\s+old)?", re.IGNORECASE
)
_LETTERS = re.compile(r"\b[^\W\d_](?:[-,. ]+[^\W\d_]\b(?!['’])){2,}")
_NAME_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


@dataclass(frozen=True)
class Names:
    names: tuple[str, ...]
    young: tuple[str, ...] = ()
    unnamed: bool = False  # someone said "me"


def says(text: str, phrase: str) -> bool:
    """Whether the text holds a phrase of that name in `data/setup.toml`."""
    return re.search(rf"\b(?:{table('setup')['phrases'][phrase]})\b", normalise(text[:500])) is not None


def game_named(text: str) -> GameName | None:
    """The game that is asked for. A correction counts, and "not Guess Who" does not."""
    patterns, said = table("setup")["games"], normalise(text[:500])
    found = [
        (match.end(), game)
        for game, pattern in patterns.items()
        for match in re.finditer(rf"\b(?<!not )(?:{pattern})\b", said)
    ]
    return max(found)[1] if found else None


def names_in(text: str) -> Names | None:
    """The players' names in a list of them, or None for any other talk."""
    text = _LETTERS.sub(lambda letters: "".join(filter(str.isalpha, letters[0])).capitalize(), text[:500])
    young = []
    for age in _AGE.finditer(text):
        years, before = number_at(keys_of(age[1]), 0), _NAME_WORD.findall(text[: age.start()])
        if years and years[0] <= OLDEST_YOUNG and before:
            young.append(before[-1].casefold())
    text = _AGE.sub(lambda age: "," if number_at(keys_of(age[1]), 0) else age[0], text)

    words = {kind: set(listed.split()) for kind, listed in table("setup")["words"].items()}
    said = set(normalise(text).split())
    names: list[str] = []
    for piece in _SEPARATOR.split(re.sub(r"\b(Mr|Mrs|Ms|Dr)\.", r"\1", text)):
        kept = [word for word in _NAME_WORD.findall(piece) if normalise(word) not in words["carriers"] | words["self"]]
        if len(kept) > 4 or any(normalise(word) in words["talk"] for word in kept):
            return None
        names += _as_names(kept, words["titles"], whole=text.count(",") > 0 and len(kept) == 2)
    # "Just me, Ann" is one player; "me and Ben" leaves one unnamed.
    unnamed = bool(said & words["self"]) and (not names or "and" in said)
    if not names and not unnamed:
        return None
    return Names(tuple(names), tuple(name for name in names if name.split()[-1].casefold() in young), unnamed)


def name_fault(name: str, others: Sequence[str]) -> Literal["command", "alike"] | None:
    """Why the host could not tell this name by ear, if it could not."""
    said = keys_of(name)
    number = number_at(said, 0) if said else None
    if not said or len(name) > LONGEST_NAME or name.casefold() == HOST or (number and len(said) == 1):
        return "command"
    if command(name, Context("pick")) or yes_or_no(name) is not None or said == ("pass",):
        return "command"
    sound = phonemes(name)
    return "alike" if any(fuzz.ratio(sound, phonemes(other)) >= _ALIKE for other in others) else None


def _as_names(words: list[str], titles: set[str], whole: bool) -> list[str]:
    """A recogniser may drop the commas, so each word is a name unless it follows a title such as "Uncle"."""
    names: list[str] = []
    for word in (word[0].upper() + word[1:] for word in words):
        if names and (whole or normalise(names[-1]) in titles) and normalise(word) not in titles:
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names
