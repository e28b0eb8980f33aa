"""How late the speaker's sound comes back through the microphone."""

import numpy as np

from voice_host.speech.sound import HEARING_RATE, Samples, frame_levels

LONGEST = round(2.2 * HEARING_RATE)  # samples; network speakers are two seconds late
SAME = round(0.012 * HEARING_RATE)  # delays this close are one, as far as the canceller cares

_BAND = (250, 3800)
_REFLECTIONS = (-400, 2400)  # samples round the direct sound
_PROOF = 6.0  # standard errors
_AUDIBLE = 5e-4
_STRETCH = 512  # samples
_LEAST_SOUND = 25  # hundredths of a second


def sounding(played: Samples) -> np.ndarray:
    """For each hundredth of a second, whether anything audible was played. The waking tone is too low to count."""
    return frame_levels(np.diff(played, prepend=played[:1]), HEARING_RATE // 100) > _AUDIBLE


def find_delay(heard: Samples, played: Samples, current: int | None = None) -> int | None:
    """The delay in samples, or None unless one clearly stands out. `played` begins `LONGEST` before `heard`.

    This is cross-correlation with the phase transform, which a room's colour and steady noise hardly disturb.
    """
    if sounding(played).sum() < _LEAST_SOUND or not heard.any():
        return None
    size = 1 << len(played).bit_length()
    edge = np.clip(np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1]) / 160, 0, 1)
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard * edge.astype(np.float32), size).conj()
    low, high = (frequency * size // HEARING_RATE for frequency in _BAND)
    cross[:low] = cross[high:] = 0
    fit = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12), size)[LONGEST::-1])
    best = int(fit.argmax())
    elsewhere = np.concatenate((fit[: max(0, best + _REFLECTIONS[0])], fit[best + _REFLECTIONS[1] :]))
    if fit[best] < 2 * elsewhere.max() or fit[best] < 10 * np.sqrt(np.mean(fit**2)):
        return None
    if _evidence(heard, played[LONGEST - best :][: len(heard)]) < _PROOF:
        return None
    if current is not None and fit[max(0, current - SAME) : current + SAME].max() > 0.6 * fit[best]:
        return current  # a strong reflection is no reason to start again
    return best


def _evidence(heard: Samples, played: Samples) -> float:
    """How steadily the two keep in phase. One vowel can match by chance, so no stretch may count for much."""
    count = len(heard) // _STRETCH
    heard, played = (sound[: count * _STRETCH].reshape(count, _STRETCH) for sound in (heard, played))
    loud = np.diff(played).std(axis=1) > _AUDIBLE
    low, high = (frequency * _STRETCH // HEARING_RATE for frequency in _BAND)
    window = np.hanning(_STRETCH)
    cross = (np.fft.rfft(heard[loud] * window) * np.fft.rfft(played[loud] * window).conj())[:, low:high]
    agreement = (cross.real / (np.abs(cross) + 1e-12)).mean(axis=1) * np.sqrt(high - low)
    return float(abs(np.clip(agreement, -3, 3).sum()) / np.sqrt(max(1, loud.sum())))
