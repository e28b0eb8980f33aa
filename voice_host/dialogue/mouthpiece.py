"""Gathers what the host will say and do in answer to one input."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from voice_host.games.scene import Respellings
from voice_host.household import Household
from voice_host.language.intents import Intent
from voice_host.language.lines import wordings
from voice_host.messages import Cue, CueName, Event, Exit, Json, Show
from voice_host.settings import Settings

_WORTH_SPELLING = ("clue", "answer", "guess", "name")


@dataclass(frozen=True)
class Line:
    text: str
    spoken: str
    prompt: bool = False  # it only asks for the next move, so it is dropped once that has changed


Beat = Line | Cue | Event | Show | Exit


@dataclass(frozen=True)
class Question:
    text: str
    yes: Intent
    no: Intent | None


class Mouthpiece:
    """The `Host` that games talk through."""

    def __init__(self, household: Household, seed: int) -> None:
        self.question: Question | None = None
        self.sealed = False
        self.prompting = False
        self.notable = ""  # the latest words from a card or a player, for "spell that"
        self._household = household
        self._chance = Random(seed)
        self._beats: list[Beat] = []
        self._ahead: list[str] = []
        self._last_wording: dict[str, int] = {}
        self._respellings: dict[str, str] = {}

    @property
    def settings(self) -> Settings:
        return self._household.settings

    def line(self, key: str, /, **slots: object) -> str:
        choices = wordings(key, slots)
        if len(choices) == 1:
            return choices[0]
        index = self._chance.choice([index for index in range(len(choices)) if index != self._last_wording.get(key)])
        self._last_wording[key] = index
        return choices[index]

    def say(self, key: str, /, **slots: object) -> None:
        self.notable = next((str(slots[slot]) for slot in _WORTH_SPELLING if slot in slots), self.notable)
        self.add(self._as_line(self.line(key, **slots)))

    def read(self, text: str) -> None:
        if not self.prompting:
            self.notable = text
        self.add(self._as_line(text))

    def cue(self, name: CueName) -> None:
        self.add(Cue(name))

    def event(self, name: str, /, **fields: object) -> None:
        self.add(Event(name, fields))

    def show(self, view: Json) -> None:
        self.add(Show(view))

    def prepare(self, key: str, /, **slots: object) -> None:
        self.prepare_text(wordings(key, slots))

    def prepare_text(self, texts: Iterable[str]) -> None:
        self._ahead += (self._as_line(text).spoken for text in texts)

    def pronounce(self, respellings: Respellings) -> None:
        self._respellings = {written.casefold(): said for written, said in respellings if written}

    def confirm(self, question: str, yes: Intent, no: Intent | None = None) -> None:
        self.question = Question(question, yes, no)

    def seal(self) -> None:
        self.sealed = True

    def add(self, beat: Beat) -> None:
        self._beats.append(beat)

    def take(self) -> list[Beat]:
        beats, self._beats = self._beats, []
        return beats

    def take_ahead(self) -> tuple[str, ...]:
        ahead, self._ahead = self._ahead, []
        return tuple(ahead)

    def _as_line(self, text: str) -> Line:
        spoken = text
        if self._respellings:
            written = "|".join(map(re.escape, sorted(self._respellings, key=len, reverse=True)))
            pattern = re.compile(rf"(?<!\w)(?:{written})(?!\w)", re.IGNORECASE)
            spoken = pattern.sub(lambda word: self._respellings.get(word[0].casefold(), word[0]), text)
        return Line(text, spoken, self.prompting)
