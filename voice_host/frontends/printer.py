"""Prints the game: the host's lines, or every event as JSON."""

import json
import time
from typing import TextIO

from voice_host.messages import Adjust, Event, Output, Post


class Printer:
    """One plain line for each message and never a redraw, which is what a screen reader or braille display needs."""

    def __init__(self, stream: TextIO, as_json: bool, started_at: float, only_voice: bool) -> None:
        """With `only_voice` there is no sound, so lines are printed whatever the settings say."""
        self._stream = stream
        self._as_json = as_json
        self._started_at = started_at
        self._only_voice = only_voice
        self._wanted = True

    def start(self, post: Post) -> None:
        pass

    def handle(self, output: Output) -> None:
        if isinstance(output, Adjust):
            self._wanted = output.print_lines
        elif not isinstance(output, Event):
            return
        elif self._as_json:
            self._print(json.dumps(output.as_json(time.monotonic() - self._started_at)))
        elif output.name == "screen":
            self._print(f"The board is at {output.fields['url']}")
        elif output.name == "say" and (self._wanted or self._only_voice):
            self._print(_printable(output.fields["text"]))
        elif output.name == "heard" and self._wanted and not self._only_voice and output.fields["intent"] != "none":
            self._print(f"> {_printable(output.fields['text'])}")

    def close(self) -> None:
        pass

    def _print(self, line: str) -> None:
        print(line, file=self._stream, flush=True)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
