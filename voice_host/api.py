"""The public Python interface: a game played by text, on time that the caller passes."""

import os
import tempfile
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from voice_host.launching import Request, prepare
from voice_host.messages import (
    Event,
    Exit,
    Heard,
    Input,
    Notice,
    Output,
    Played,
    Save,
    Say,
    Sounding,
    Tick,
    Transcript,
)
from voice_host.settings import GameName, Level, Profile
from voice_host.storage.store import Store


class TextGame:
    """One game of 20 Questions or Guess Who. Each method returns the `--json` events that it brought about.

    The arguments are the command's options. Saves, settings and history are kept in `home`; without one,
    nothing outlasts the game. Unusable arguments raise `UserError`.
    """

    def __init__(
        self,
        game: GameName,
        players: Sequence[str],
        *,
        mode: str | None = None,
        championship: bool = False,
        level: Level | None = None,
        board: int | None = None,
        clock: float = 0,
        decks: Sequence[str | os.PathLike[str]] = (),
        profiles: Sequence[Profile] = (),
        seed: int | None = None,
        home: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(players, str) or isinstance(decks, str):
            raise TypeError("players and decks are lists of names")
        request = Request(
            game,
            players=players,
            mode=mode,
            championship=championship,
            level=level,
            board=board,
            clock=clock,
            decks=[os.fspath(deck) for deck in decks],
            profiles=profiles,
            seed=seed,
        )
        with ExitStack() as held:
            self._store = Store(Path(home or held.enter_context(tempfile.TemporaryDirectory(prefix="voice-host-"))))
            held.callback(self._store.close)
            self._dialogue = prepare(request, self._store).dialogue(spoken=False, exit_when_over=True)
            self._held = held.pop_all()
        self._now = 0.0
        self._started = False
        self._over = False

    @property
    def over(self) -> bool:
        """Whether the game has been won, quit or closed."""
        return self._over

    def start(self) -> list[dict[str, Any]]:
        """The host opens the game. Call it once, first."""
        if self._started or self._over:
            raise RuntimeError("the game has already been started")
        self._started = True
        return self._follow(self._dialogue.start(self._now, self._store.take_troubles()))

    def hear(self, text: str) -> list[dict[str, Any]]:
        """A player says this."""
        return self._send(Heard(self._now, Transcript(text), self._now, self._now, deliberate=True))

    def wait(self, seconds: float) -> list[dict[str, Any]]:
        """Let this much time pass on the guess clock. It returns at once."""
        events: list[dict[str, Any]] = []
        end = self._now + max(seconds, 0.0)
        while not self._over and (deadline := self._dialogue.deadline) is not None and deadline <= end:
            self._now = deadline
            events += self._send(Tick(deadline))
        self._now = end
        return events

    def close(self) -> None:
        """Let go of the save, so that `voice-host resume` can take the game up."""
        self._over = True
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, message: Input) -> list[dict[str, Any]]:
        if not self._started:
            raise RuntimeError("call start() first")
        return [] if self._over else self._follow(self._dialogue.handle(message))

    def _follow(self, outputs: list[Output]) -> list[dict[str, Any]]:
        events: list[dict[str, Any]] = []
        replies: deque[Input] = deque()
        while True:
            for output in outputs:
                match output:
                    case Save():
                        self._store.save(output)
                        replies += (Notice(self._now, line) for line in self._store.take_troubles())
                    case Say():
                        replies += (Sounding(self._now, output.id), Played(self._now, output.id))
                    case Event():
                        events.append(output.as_json(self._now))
                    case Exit():
                        self.close()
            if self._over or not replies:
                return events
            outputs = self._dialogue.handle(replies.popleft())
