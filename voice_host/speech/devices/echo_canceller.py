"""Cancels an echo whose delay is already made up.

WebRTC's canceller leaves next to nothing of the echo, but it also mangles a "stop" that is said over the host. Plain
subtraction leaves more echo and the whole word. So both run, and subtraction is used while someone is speaking.
"""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from voice_host.speech.sound import HEARING_RATE, Samples

FRAME = HEARING_RATE // 100

_PARTITIONS = 32  # frames of reverberation
_STEADINESS = 0.99  # how much of the room is expected to be the same a frame later
_BAND_EDGES = [4, 20, 64, 150]  # in bins of 50 Hz
_STANDS_OUT = 10.0  # times the power that leaked echo and noise would explain
_DOUBT = 0.1  # the filter overrates what it has missed
_LEAST_LEAK = 0.002
_LIKE_THE_ECHO = 0.35
_HANGOVER = 30  # frames
_RINGS_FOR = 70  # frames after the speaker falls silent; then the sound passes untouched
_TINY = 1e-9


class Subtractor:
    """Learns the room with a Kalman filter in each frequency, which a second voice hardly disturbs."""

    def __init__(self) -> None:
        shape = (_PARTITIONS, FRAME + 1)
        self._room = np.zeros(shape, np.complex64)
        self._doubt = np.ones(shape, np.float32) * np.float32(0.85) ** np.arange(_PARTITIONS, dtype=np.float32)[:, None]
        self._played = np.zeros(shape, np.complex64)
        self._previous = np.zeros(FRAME, np.float32)
        self._noise = np.zeros(FRAME + 1, np.float32)
        self.unlearned = np.zeros(FRAME + 1, np.float32)  # the power of the echo that it expects to have missed

    def echo(self, heard: Samples, played: Samples) -> Samples:
        """The part of this frame that came from the speaker."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate((self._previous, played)))
        self._previous = played
        power = np.abs(self._played) ** 2
        self.unlearned = (self._doubt * power).sum(axis=0)
        if power.max() < _TINY:
            return np.zeros(FRAME, np.float32)
        echo = np.fft.irfft((self._room * self._played).sum(axis=0))[FRAME:]
        error = np.fft.rfft(np.concatenate((np.zeros(FRAME, np.float32), heard - echo)))
        self._noise = 0.7 * self._noise + 0.3 * np.abs(error) ** 2
        gain = self._doubt / (self.unlearned + 2 * self._noise + 1e-6)
        step = np.fft.irfft(gain * self._played.conj() * error)[:, :FRAME]
        self._room += np.fft.rfft(step, 2 * FRAME)
        self._doubt = _STEADINESS * (1 - gain * power / 4) * self._doubt + (1 - _STEADINESS) * np.abs(self._room) ** 2
        return np.asarray(echo, np.float32)


class SecondVoice:
    """Whether what subtraction leaves is more than leaked echo and noise, band by band. When in doubt, it is not."""

    def __init__(self) -> None:
        self._window = np.hanning(2 * FRAME).astype(np.float32)
        self._last = np.zeros((2, FRAME), np.float32)
        self._products = np.zeros((3, FRAME + 1), np.complex128)
        self._left = self._echo = np.zeros(len(_BAND_EDGES) - 1)
        self._history: deque[np.ndarray] = deque(maxlen=300)
        self._leaks: deque[np.ndarray] = deque(maxlen=300)
        self._floor = self.leak = np.ones(len(_BAND_EDGES) - 1)
        self._frames = self._run = self._hangover = 0

    def speaking(self, left: Samples, echo: Samples, unlearned: Samples) -> bool:
        pair = np.stack((left, echo))
        spectra = np.fft.rfft(np.hstack((self._last, pair)) * self._window)
        self._last = pair
        self._left = (self._left + _bands(np.abs(spectra[0]) ** 2)) / 2
        self._echo = np.maximum(_bands(np.abs(spectra[1]) ** 2), 0.8 * self._echo)
        echo_there = self._echo + 0.02 * self._echo.sum()  # distortion spills from loud bands into quiet ones
        self._learn(echo_there)
        explained = self.leak * echo_there + self._floor / 2 + _DOUBT * _bands(unlearned)
        stands_out = (self._left > _STANDS_OUT * explained) & (self._likeness(*spectra) < _LIKE_THE_ECHO)
        self._run = self._run + 1 if stands_out.any() else 0
        self._hangover = _HANGOVER if self._run >= 3 else max(0, self._hangover - 1)
        return self._hangover > 0

    def _learn(self, echo_there: np.ndarray) -> None:
        self._history.append(self._left)
        if self._echo.sum() > 4 * self._floor.sum():
            self._leaks.append(self._left / echo_there)
        self._frames += 1
        if self._frames % 10 == 0:
            self._floor = np.percentile(self._history, 15, axis=0)
            if len(self._leaks) > 30:
                self.leak = np.maximum(np.median(self._leaks, axis=0), _LEAST_LEAK)

    def _likeness(self, left: np.ndarray, echo: np.ndarray) -> np.ndarray:
        """The share of what is left that keeps in step with the echo, as it does when the room has changed."""
        self._products = 0.85 * self._products + np.stack((left * echo.conj(), left * left.conj(), echo * echo.conj()))
        both, left_power, echo_power = np.abs(self._products)
        return np.asarray(_bands(both**2 / (echo_power + _TINY)) / _bands(left_power))


def _bands(power: np.ndarray) -> np.ndarray:
    return np.add.reduceat(power, _BAND_EDGES)[:-1] + _TINY


class Canceller:
    def __init__(self) -> None:
        self._webrtc = EchoCanceller(HEARING_RATE)
        self._subtractor = Subtractor()
        self._second_voice = SecondVoice()
        self._silent_frames = 0
        self._share = 0.0  # of subtraction, in the output

    @property
    def leak(self) -> float:
        """The share of the echo's amplitude that subtraction usually leaves."""
        return float(np.sqrt(self._second_voice.leak[0]))

    def process(self, heard: Samples, played: Samples) -> Samples:
        """Both are a whole number of frames."""
        self._silent_frames = 0 if played.any() else self._silent_frames + len(played) // FRAME
        all_gone = self._silent_frames - len(played) // FRAME > _RINGS_FOR
        if all_gone and self._share:
            return heard
        clean = self._webrtc.process(heard, played)
        for start in range(0, len(heard), FRAME):
            frame = slice(start, start + FRAME)
            echo = self._subtractor.echo(heard[frame], played[frame])
            left = heard[frame] - echo
            before, self._share = (
                self._share,
                float(all_gone or self._second_voice.speaking(left, echo, self._subtractor.unlearned)),
            )
            if before or self._share:
                clean[frame] += np.linspace(before, self._share, FRAME) * (left - clean[frame])
        return clean
