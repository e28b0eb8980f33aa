"""Takes the host's own sound out of what the microphone hears."""

import threading
from collections import deque
from enum import Enum, auto

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_host.speech.devices.echo_canceller import FRAME, Canceller
from voice_host.speech.devices.echo_delay import LONGEST, SAME, find_delay, sounding
from voice_host.speech.sound import HEARING_RATE, Samples, rms

_MEMORY = 20 * HEARING_RATE
_WINDOW = 3 * HEARING_RATE // 2
_MEASURE_EVERY = HEARING_RATE // 2
_REHEARSAL = 2 * HEARING_RATE
_HEADROOM = 4 * FRAME  # the canceller must get each sound a little before its echo
_LONGEST_HOLD = LONGEST + HEARING_RATE // 2
_SETTLING = HEARING_RATE // 2
_LEEWAY = 15 * FRAME  # a busy machine drops sound, and the echo slips
_UNLIKE, _ALIKE = 0.38, 0.62
_MOST_RESIDUE = 0.3  # of the amplitude that was heard; more than this is never put down to echo


class Source(Enum):
    """Where a stretch of cleaned sound came from."""

    PLAYER = auto()
    UNSURE = auto()
    HOST = auto()


class Tape:
    """The last stretch of an endless recording. Outside it there is silence."""

    def __init__(self, length: int = _MEMORY) -> None:
        self._ring = np.zeros(length, np.float32)
        self.end = 0

    def add(self, samples: Samples) -> None:
        start = self.end % len(self._ring)
        fits = min(len(samples), len(self._ring) - start)
        self._ring[start : start + fits] = samples[:fits]
        self._ring[: len(samples) - fits] = samples[fits:]
        self.end += len(samples)

    def cut(self, start: int, end: int) -> Samples:
        samples = np.zeros(end - start, np.float32)
        first, last = max(start, self.end - len(self._ring), 0), min(end, self.end)
        if first < last:
            samples[first - start : last - start] = self._ring[np.arange(first, last) % len(self._ring)]
        return samples


class EchoRemover:
    """A canceller reaches back only a moment, so the delay is measured, again and again, and made up.

    What is heard as the host first speaks is held back until the delay is known, or known to be none. Where there is
    no echo, as with headphones, the sound passes untouched.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._heard, self._played, self._cleaned = Tape(), Tape(), Tape()
        self._end_time = 0.0
        self._delay: int | None = None
        self._delays: deque[tuple[int, int | None]] = deque([(0, None)], maxlen=20)  # and since when it is trusted
        self._canceller = Canceller()
        self._measured_at = 0
        self._last_played = -_MEMORY
        self._hold_until: int | None = None

    @property
    def delay(self) -> float | None:
        """In seconds; None until an echo has been heard."""
        return None if self._delay is None else self._delay / HEARING_RATE

    @property
    def settled(self) -> bool:
        """False while speech that is heard may well be a new echo."""
        since, delay = self._delays[-1]
        return self._heard.end > (_SETTLING + ((self._hold_until or 0) if delay is None else since))

    def process(self, heard: Samples, played: Samples, at: float) -> tuple[Samples, float]:
        """Takes what was heard and played from `at` on. Gives whatever is now clean, and the time of its start."""
        with self._lock:
            self._heard.add(heard)
            self._played.add(played)
            self._end_time = at + len(heard) / HEARING_RATE
            now = self._heard.end
            if played.any() and sounding(self._played.cut(now - len(played) - FRAME, now)).any():
                self._last_played = now
                self._hold_until = self._hold_until or now + _LONGEST_HOLD
            if now - self._measured_at >= _MEASURE_EVERY and now - self._last_played < LONGEST:
                self._measure()
            start = self._cleaned.end
            holding = self._delay is None and now < (self._hold_until or 0)
            clean = self._cancel(start, start if holding else now - now % FRAME)
            self._cleaned.add(clean)
            return clean, self._end_time - (now - start) / HEARING_RATE

    def between(self, began_at: float, ended_at: float) -> tuple[Samples, Samples]:
        """What was heard lately, before and after cleaning."""
        with self._lock:
            start, end = self._position(began_at), min(self._position(ended_at), self._cleaned.end)
            return self._heard.cut(min(start, end), end), self._cleaned.cut(min(start, end), end)

    def source(self, began_at: float, ended_at: float) -> Source:
        """A second look at an utterance, because a new or changed echo leaks until it has been measured."""
        with self._lock:
            start, end = self._position(began_at), self._position(ended_at)
            end = min(max(end, start + 30 * FRAME), self._heard.end)
            start = max(min(start, end - 30 * FRAME), end - 4 * HEARING_RATE)
            used = next((delay for since, delay in reversed(self._delays) if since <= start), None)
            heard, cleaned = self._heard.cut(start, end), self._cleaned.cut(start, end)
            played = self._played.cut(start - LONGEST, end)
            delay, residue = self._delay, min(1.5 * self._canceller.leak, _MOST_RESIDUE)
        if (found := find_delay(heard, played, used)) is not None:
            delay = found
        if delay is None or sounding(played[LONGEST - delay : len(played) - delay]).mean() < 0.4:
            return Source.PLAYER
        if used is None or abs(delay - used) > SAME or rms(cleaned) < residue * rms(heard):
            return Source.HOST
        around = np.pad(played, _LEEWAY)[LONGEST - delay :][: len(cleaned) + 2 * _LEEWAY]
        alike = _likeness(cleaned, around)
        return Source.PLAYER if alike < _UNLIKE else Source.HOST if alike > _ALIKE else Source.UNSURE

    def _position(self, at: float) -> int:
        return max(0, self._heard.end + round((at - self._end_time) * HEARING_RATE))

    def _measure(self) -> None:
        now = self._measured_at = self._heard.end
        heard, played = self._heard.cut(now - _WINDOW, now), self._played.cut(now - _WINDOW - LONGEST, now)
        found = find_delay(heard, played, self._delay)
        if found is None or found == self._delay:
            return
        slipped = self._delay is not None and abs(found - self._delay) < _LEEWAY
        self._delay = found
        self._delays.append((now if slipped else now + _SETTLING, found))
        if slipped:  # the room is still the same
            return
        done = self._cleaned.end
        self._canceller = Canceller()
        # Learn the room from what has been heard already, so that little leaks as it starts.
        now -= now % FRAME
        self._cancel(now - _REHEARSAL, now)
        self._cancel(done - _REHEARSAL, done)

    def _cancel(self, start: int, end: int) -> Samples:
        heard = self._heard.cut(start, end)
        if self._delay is None or start == end:
            return heard
        shift = max(0, self._delay - _HEADROOM)
        return self._canceller.process(heard, self._played.cut(start - shift, end - shift))


def _likeness(sound: Samples, played: Samples) -> float:
    """From 0 to 1, where it fits best in the longer `played`. A leak keeps the host's vowels and pitch in any room."""
    window = np.hanning(4 * FRAME)
    ours, theirs = (
        np.abs(np.fft.rfft(sliding_window_view(samples, len(window))[::FRAME] * window))[:, 4:100]
        for samples in (sound, played)
    )
    weights = np.square(ours).sum(axis=1) + 1e-12
    ours, theirs = _vowels_and_pitch(ours), _vowels_and_pitch(theirs)
    fits = ((ours * theirs[lag : lag + len(ours)]).sum(axis=1) for lag in range(len(theirs) - len(ours) + 1))
    return max(float(np.average(fit, weights=weights)) for fit in fits) / 2


def _vowels_and_pitch(spectra: np.ndarray) -> np.ndarray:
    """Each spectrum beside its ripple of harmonics, both of unit length."""
    around = sliding_window_view(np.pad(spectra, ((0, 0), (5, 5))), 11, axis=1)
    parts = spectra, spectra - np.average(around, axis=2, weights=np.hanning(11))
    return np.hstack([part / (np.linalg.norm(part, axis=1, keepdims=True) + 1e-9) for part in parts])
