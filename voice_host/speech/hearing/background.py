"""The noise that a voice has to be told from."""

from collections import deque

import numpy as np

from voice_host.speech.hearing.recognizer import RATE, Samples

_RUMBLE = 200  # Hz
_BAND_EDGES = np.array([250, 500, 900, 1500, 2400, 4000, 7000])  # Hz
_REMEMBERED = 256  # frames: eight seconds
_SILENT = 1e-10  # a band's mean square; about what 16-bit rounding leaves
_WIDEST_TILT = 300  # a band this much fainter than the loudest is taken to be no fainter
_LEAST_MARGIN, _MOST_MARGIN = 2.0, 8.0  # dB
_USUAL_FLOOR, _LOUDEST = 0.012, 0.3  # a frame's root mean square
_MOST_GAIN = 20.0


class HighPass:
    """Takes out a car's rumble."""

    def __init__(self) -> None:
        steps = np.arange(-96, 97)
        low = np.sinc(2 * _RUMBLE / RATE * steps) * np.hamming(len(steps))
        self._taps = ((steps == 0) - low / low.sum()).astype(np.float32)
        self._tail = np.zeros(len(steps) - 1, np.float32)

    def __call__(self, frame: Samples) -> Samples:
        joined = np.concatenate((self._tail, frame))
        self._tail = joined[len(frame) :]
        return np.convolve(joined, self._taps, "valid").astype(np.float32, copy=False)


class Gain:
    """Brings a far or quiet microphone up to the level that Silero knows. It never turns anything down.

    It follows the background: a gain that fell as a voice rose would flatten the very rise that Silero looks for.
    """

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_REMEMBERED // 2)

    def __call__(self, frame: Samples) -> Samples:
        if (level := float(frame.std())) ** 2 < _SILENT:
            return frame
        self._levels.append(level)
        levels = sorted(self._levels)
        gain = min(_USUAL_FLOOR / levels[len(levels) // 4], _LOUDEST / levels[-1], _MOST_GAIN)
        return frame * np.float32(max(gain, 1))


class Background:
    """The last few seconds' sound, band by band, so that a hiss shows above a rumble and a vowel above rain."""

    def __init__(self) -> None:
        # It starts as a moment of silence, so that a recording trimmed tight to its word stands out.
        # That is outweighed before any utterance can end, so that a first burst of babble does not.
        self._bands = np.full((8, len(_BAND_EDGES) - 1), _SILENT, np.float32)

    def add(self, frame: Samples) -> None:
        power = np.abs(np.fft.rfft(frame * np.hanning(len(frame)), norm="forward")) ** 2
        bands = np.add.reduceat(power, _BAND_EDGES * len(frame) // RATE)[:-1] + _SILENT
        self._bands = np.vstack((self._bands[1 - _REMEMBERED :], bands), dtype=np.float32)

    def levels(self) -> tuple[Samples, float]:
        """Each recent frame's dB above the background, and how far the background itself strays."""
        usual = self._bands.max(axis=1) > 2 * _SILENT
        if usual.mean() < 0.62:  # a little dead silence is a gap in the sound; a lot of it is the background
            usual[:] = True
        count = np.count_nonzero(usual)
        floor = np.partition(self._bands[usual], count // 4, axis=0)[count // 4]
        levels = 10 * np.log10((self._bands / np.maximum(floor, floor.max() / _WIDEST_TILT)).mean(axis=1))
        low, middle = np.sort(levels[usual])[[count // 12, count // 3]]
        return levels - middle, float(np.clip(3 * (middle - low), _LEAST_MARGIN, _MOST_MARGIN))
