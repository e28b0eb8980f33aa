"""Typed input, on its own or beside the microphone."""

import os
import threading
import time
from collections.abc import Callable, Iterator

from voice_host.messages import Closed, Event, Heard, KeyPressed, Output, Played, Post, Say, Sounding, Transcript

LONGEST_LINE = 2000  # bytes; the rest of a longer one is dropped


def typed(text: str) -> Heard:
    now = time.monotonic()
    return Heard(now, Transcript(text), now, now, deliberate=True)


class Mute:
    """Stands in for the voice: a line has been said as soon as it is printed."""

    def start(self, post: Post) -> None:
        self._post = post

    def handle(self, output: Output) -> None:
        if isinstance(output, Say):
            self._post(Sounding(time.monotonic(), output.id))
            self._post(Played(time.monotonic(), output.id))

    def close(self) -> None:
        pass


class Keyboard:
    """Each line is an utterance. Beside a microphone, Enter alone cuts the host short and is the talk key."""

    def __init__(self, descriptor: int, encoding: str, talk_key: Callable[[], None] | None = None) -> None:
        self._descriptor = descriptor
        self._encoding = encoding
        self._talk_key = talk_key
        self._listening = threading.Event()

    def start(self, post: Post) -> None:
        threading.Thread(target=self._read, args=(post,), name="keyboard", daemon=True).start()

    def handle(self, output: Output) -> None:
        if isinstance(output, Event) and output.name == "listen":
            self._listening.set()

    def close(self) -> None:
        pass

    def _read(self, post: Post) -> None:
        # Piped lines are all there at once, so each must wait for its turn.
        waits = self._talk_key is None and not os.isatty(self._descriptor)
        for line in self._lines():
            if not line and (self._talk_key or not waits):
                post(KeyPressed(time.monotonic()))
                if self._talk_key:
                    self._talk_key()
                continue
            if waits:
                self._listening.wait()
            self._listening.clear()
            post(typed(line))
        if self._talk_key is None:  # a spoken game goes on with no keyboard, as under systemd
            self._listening.wait()
            post(Closed(time.monotonic()))

    def _lines(self) -> Iterator[str]:
        """Reads the descriptor itself: a thread blocked in `sys.stdin` would hold its lock at exit."""
        pending = b""
        while chunk := self._chunk():
            *lines, pending = (pending + chunk).split(b"\n")
            pending = pending[:LONGEST_LINE]
            yield from map(self._decode, lines)
        if pending:
            yield self._decode(pending)

    def _chunk(self) -> bytes:
        try:
            return os.read(self._descriptor, 65536)
        except OSError:
            return b""

    def _decode(self, line: bytes) -> str:
        return line[:LONGEST_LINE].decode(self._encoding, errors="replace").lstrip("\ufeff").strip()
