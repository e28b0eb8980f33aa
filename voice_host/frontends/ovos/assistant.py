"""What a game asks of the assistant."""

from pathlib import Path
from typing import Protocol


class Assistant(Protocol):
    @property
    def chimes(self) -> bool:
        """Whether it plays a sound of its own as the microphone opens."""

    def speak(self, sentence: str, tag: str) -> None:
        """Reports of this sentence's sound come back with `tag`."""

    def hush(self) -> None: ...

    def play(self, sound: Path) -> None:
        """At once, over any speech."""

    def change_volume(self, louder: bool) -> None: ...

    def listen(self) -> None:
        """Make one recording, with no wake word."""

    def stay_active(self) -> None:
        """Keep sending utterances here."""
