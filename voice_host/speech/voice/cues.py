"""The cues: a few notes on a soft wooden bar, all in C major so that any two sit well together."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_host.messages import CueName
from voice_host.speech.sound import Samples, silence

_ATTACK = 0.004  # any shorter clicks
_PARTIALS = ((1, 1.0), (2, 0.12), (4, 0.1))  # too few, and too fleeting, to sound like a vowel

# Lower notes than these lie where voices do, and the speech detector starts to take them for one.
_C5, _D5, _E5, _G5, _A5, _C6, _D6, _E6, _G6 = 72, 74, 76, 79, 81, 84, 86, 88, 91


@dataclass(frozen=True)
class Tune:
    notes: tuple[tuple[float, int, float], ...]  # when it is struck, its MIDI pitch, how long it rings
    peak: float
    lead: float  # how long it has to itself before speech or another cue joins in


TUNES: dict[CueName, Tune] = {
    "listen": Tune(((0, _A5, 0.16),), peak=0.2, lead=0.08),
    "tick": Tune(((0, _E6, 0.04),), peak=0.16, lead=0.0),
    "time_up": Tune(((0, _D6, 0.16), (0.16, _A5, 0.16), (0.32, _E5, 0.3)), peak=0.24, lead=0.45),
    "right": Tune(((0, _G5, 0.14), (0.07, _C6, 0.45)), peak=0.24, lead=0.08),
    "wrong": Tune(((0, _D5, 0.06), (0.04, _C5, 0.09)), peak=0.24, lead=0.08),
    "chip": Tune(((0, _G6, 0.05), (0.05, _G6, 0.05), (0.17, _G6, 0.14)), peak=0.15, lead=0.2),
    "bonus": Tune(
        ((0, _E5, 0.12), (0.06, _G5, 0.12), (0.12, _A5, 0.12), (0.18, _C6, 0.12), (0.24, _E6, 0.4)),
        peak=0.22,
        lead=0.35,
    ),
    "win": Tune(
        ((0, _G5, 0.12), (0.12, _G5, 0.12), (0.24, _C6, 0.2), (0.48, _E6, 0.2), (0.6, _G6, 0.7), (0.6, _C6, 0.7)),
        peak=0.28,
        lead=0.8,
    ),
}


@cache
def cue_sound(name: CueName, rate: int) -> Samples:
    tune = TUNES[name]
    sound = silence(max(start + ring for start, _, ring in tune.notes) + 0.001, rate)
    for start, pitch, ring in tune.notes:
        note = _strike(440 * 2 ** ((pitch - 69) / 12), ring, rate)
        sound[round(start * rate) :][: len(note)] += note
    return sound * np.float32(tune.peak / np.abs(sound).max())


def _strike(frequency: float, ring: float, rate: int) -> Samples:
    time = np.arange(round(ring * rate)) / rate
    note = np.zeros(len(time))
    for multiple, strength in _PARTIALS:
        if frequency * multiple < rate / 2:
            note += strength * np.sin(2 * np.pi * frequency * multiple * time) * np.exp(-3 * multiple * time / ring)
    envelope = np.sin(np.pi / 2 * np.minimum(time / _ATTACK, 1)) ** 2 * np.cos(np.pi / 2 * time / ring)
    return np.asarray(note * envelope, np.float32)
