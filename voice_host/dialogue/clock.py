"""The guess clock, and the host's patience when there is none."""

from collections.abc import Sequence
from typing import Literal

from voice_host.messages import Clock

TICKS = (3.0, 2.0, 1.0)  # seconds left
LEAST_GIVEN_BACK = 3.0
LONGEST_HOLD = 12.0  # past the end, for speech that began in time; only a stuck recogniser needs it all
NUDGE_AFTER = 20.0
ABSENT_AFTER = 15.0

Alarm = Literal["tick", "bell", "time_up", "nudge", "absent"]


class TurnClock:
    """One wait's time. It runs only between `run` and `stop`."""

    def __init__(self, length: float = 0.0, patience: float = 0.0, lag: float = 0.0) -> None:
        """With no `length`, `patience` scales the waits before a nudge; 0 never nudges.

        Speech is noticed `lag` seconds after it begins, so the turn ends that long after the bell.
        """
        self._length = length
        self._patience = patience
        self._lag = lag
        self._left = length
        self._nudged = False
        self._alarms: list[tuple[float, Alarm]] = []

    def run(self, at: float) -> None:
        if self._alarms:
            return
        if self._length:
            end = at + self._left
            ticks: list[tuple[float, Alarm]] = [(end - left, "tick") for left in TICKS if left < self._left]
            self._alarms = [*ticks, (end, "bell"), (end, "time_up")]
        elif self._patience:
            alarm: Alarm = "absent" if self._nudged else "nudge"
            self._alarms = [(at + self._patience * (ABSENT_AFTER if self._nudged else NUDGE_AFTER), alarm)]

    def stop(self, at: float) -> None:
        """`at` is when the player began to speak, so asking for something costs no time."""
        if self._alarms and self._length:
            self._left = min(self._left, max(self._alarms[-1][0] - at, LEAST_GIVEN_BACK))
        self._alarms, self._nudged = [], False

    def is_late(self, began_at: float) -> bool:
        return bool(self._length and self._alarms and began_at > self._alarms[-1][0])

    def deadline(self, voices: Sequence[float]) -> float | None:
        if not self._alarms:
            return None
        at, alarm = self._alarms[0]
        if alarm == "tick":
            return at
        # A guess must begin in time, but a nudge has no reason to talk over anyone.
        if any(began <= at + (0.0 if self._length else self._lag) for began in voices):
            return at + LONGEST_HOLD
        return at if alarm == "bell" else at + self._lag

    def alarm(self, now: float, voices: Sequence[float]) -> Alarm | None:
        """The alarm that is due, if any. Each sounds once."""
        deadline = self.deadline(voices)
        if deadline is None or now < deadline:
            return None
        _, alarm = self._alarms.pop(0)
        if alarm == "nudge":
            self._nudged = True
        elif alarm == "absent":
            self._patience = 0.0
        return alarm

    def face(self, now: float) -> Clock:
        if not self._length:
            return Clock(None)
        left = max(0.0, self._alarms[-1][0] - now) if self._alarms else self._left
        return Clock(left, self._length, running=bool(self._alarms))
