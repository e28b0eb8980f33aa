"""Lays lines and cues on the speaker's time line, and marks when each line really begins and ends."""

from dataclasses import dataclass, field

import numpy as np

from voice_host.messages import CueName, Played, Sounding
from voice_host.speech.sound import Samples, limited
from voice_host.speech.voice.cues import TUNES, cue_sound

LINE_GAP = 0.28  # between sentences, at normal speed
LEAD_IN = 0.6  # a Bluetooth speaker swallows about half a second as it wakes
_DOZES_AFTER = 1.0
_WAKING_TONE = (30.0, 0.02)  # hertz and amplitude: a signal to the speaker, next to nothing to the ear
_FADE = 0.02
_DUCKED = 0.45
_GAIN_SLEW = 8.0  # per second

Mark = Sounding | Played


@dataclass
class _Clip:
    start: int
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


@dataclass
class _Line:
    id: int
    clips: list[_Clip] = field(default_factory=list)
    whole: bool = False
    begun: bool = False
    hushed: bool = False


class Mixer:
    """Not thread-safe. Positions count samples from the start, and `pull` ties them to the clock."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._now = 0
        self._lines: list[_Line] = []
        self._cues: list[_Clip] = []
        self._volume = self._speed = self._voice_gain = 1.0
        self._bluetooth = False
        self._voice_free = self._cue_free = self._ducked_until = 0
        self._last_sound = -self._span(_DOZES_AFTER) - 1
        self._waking_from = self._awake_from = self._waking_until = 0

    @property
    def idle(self) -> bool:
        """Whether the next block is sure to be silent."""
        return not self._lines and not self._cues and self._now >= self._waking_until

    def skip(self, count: int) -> None:
        """A cheap `pull`, while `idle`."""
        self._now += count

    def adjust(self, speed: float, volume: float, bluetooth: bool) -> None:
        self._speed, self._volume, self._bluetooth = speed, volume, bluetooth

    def speak(self, line_id: int, samples: Samples, last: bool) -> None:
        """Add a sentence, already at this mixer's rate and speed, to a line."""
        if not self._lines or self._lines[-1].id != line_id:
            self._lines.append(_Line(line_id))
        line = self._lines[-1]
        if line.whole:
            return
        clip = self._place(samples, max(self._voice_free, self._cue_free))
        line.clips.append(clip)
        line.whole = last
        self._voice_free = clip.end + self._span(LINE_GAP / self._speed)

    def cue(self, name: CueName) -> None:
        clip = self._place(cue_sound(name, self.rate), self._cue_free)
        self._cues.append(clip)
        self._cue_free = clip.start + self._span(TUNES[name].lead)

    def hush(self) -> None:
        for line in self._lines:
            line.whole = line.hushed = True
            sounding = [clip for clip in line.clips if clip.start < self._now < clip.end]
            tail = sounding[0].samples[self._now - sounding[0].start :] if sounding else np.zeros(0, np.float32)
            tail = tail[: self._span(_FADE)]
            line.clips = [_Clip(self._now, tail * np.linspace(1, 0, len(tail), dtype=np.float32))]
            self._voice_free = self._now + self._span(LINE_GAP / 2)
        self._last_sound = min(self._last_sound, max([self._now, *(clip.end for clip in self._cues)]))

    def duck(self, seconds: float) -> None:
        self._ducked_until = self._now + self._span(seconds)

    def wake(self, seconds: float) -> None:
        """Have a Bluetooth speaker ready for this long, so that what comes needs no lead-in."""
        if not self._bluetooth:
            return
        if self._now > self._waking_until:
            self._waking_from = self._now
        if self._now - self._last_sound > self._span(_DOZES_AFTER):
            self._awake_from = self._now + self._span(LEAD_IN)
        self._waking_until = max(self._waking_until, self._awake_from, self._now + self._span(seconds))
        self._last_sound = max(self._last_sound, self._now)

    def pull(self, count: int, at: float) -> tuple[Samples, list[Mark]]:
        """The next block, whose first sample will be heard at `at`, and the marks that fall in it."""
        voice = self._mix([clip for line in self._lines for clip in line.clips], count)
        block = (voice * self._ducking(count) + self._mix(self._cues, count)) * np.float32(self._volume)
        if self._now < self._waking_until:
            block += self._waking_tone(count)
            self._last_sound = max(self._last_sound, self._now + count)
        marks = self._marks(count, at)
        self._now += count
        self._cues = [clip for clip in self._cues if clip.end > self._now]
        return limited(block), marks

    def _span(self, seconds: float) -> int:
        return round(seconds * self.rate)

    def _place(self, samples: Samples, earliest: int) -> _Clip:
        self.wake(0)
        clip = _Clip(max(self._now, earliest, self._awake_from), samples)
        self._last_sound = max(self._last_sound, clip.end)
        return clip

    def _mix(self, clips: list[_Clip], count: int) -> Samples:
        block = np.zeros(count, np.float32)
        for clip in clips:
            first, last = max(clip.start, self._now), min(clip.end, self._now + count)
            if first < last:
                block[first - self._now : last - self._now] += clip.samples[first - clip.start : last - clip.start]
        return block

    def _ducking(self, count: int) -> Samples:
        before, step = self._voice_gain, _GAIN_SLEW * count / self.rate
        wanted = _DUCKED if self._now < self._ducked_until else 1.0
        self._voice_gain = min(max(wanted, before - step), before + step)
        return np.linspace(before, self._voice_gain, count, dtype=np.float32)

    def _waking_tone(self, count: int) -> Samples:
        frequency, amplitude = _WAKING_TONE
        position = self._now + np.arange(count)
        from_edge = np.minimum(position - self._waking_from, self._waking_until - position)
        swell = np.clip(from_edge / self._span(_FADE), 0, 1)
        return np.asarray(amplitude * swell * np.sin(2 * np.pi * frequency * position / self.rate), np.float32)

    def _marks(self, count: int, at: float) -> list[Mark]:
        marks: list[Mark] = []
        for line in list(self._lines):
            first, last = line.clips[0].start, line.clips[-1].end
            if not line.begun and not line.hushed and first < self._now + count:
                line.begun = True
                marks.append(Sounding(at + (first - self._now) / self.rate, line.id))
            if line.whole and last < self._now + count:
                self._lines.remove(line)
                marks.append(Played(at + (last - self._now) / self.rate, line.id, line.hushed))
        return marks
