"""Turns the detector's events into transcripts, and joins the halves of a phrase that was left hanging."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from voice_host.messages import Listen, Transcript
from voice_host.speech.hearing.detection import FAINT, LONGEST, Began, Ended, Event, Lull, Silence, Sound
from voice_host.speech.hearing.recognizer import RATE, Decoding, Recognizer, Samples

IsComplete = Callable[[Transcript, Listen], bool]

_BREATH = 1.0  # seconds; after a longer pause, speech no longer carries on the sentence before
_SENTENCE = 4  # words


@dataclass(frozen=True)
class Utterance:
    """What became of one or more `Began`. Without a `transcript`, nothing was heard."""

    transcript: Transcript | None
    listen: Listen
    began_at: float
    ended_at: float
    beginnings: int


class Transcriber:
    def __init__(self, recognizer: Recognizer, is_complete: IsComplete) -> None:
        self._recognizer = recognizer
        self._is_complete = is_complete
        self._sounds: list[Samples] = []
        self._decoding: Decoding | None = None
        self._given = 0  # how many of the sounds the decoding has
        self._early: tuple[Listen, Transcript] | None = None
        self._hanging: Utterance | None = None
        self._beginnings: list[float] = []
        self._prominence = 0.0
        self._previous: Utterance | None = None

    def use(self, recognizer: Recognizer) -> None:
        """Change recogniser. An event that the old one failed on may then be handled again."""
        self._recognizer, self._decoding, self._given, self._early = recognizer, None, 0, None

    def handle(self, event: Event, listen: Listen, wanted: bool = True) -> Iterator[Utterance]:
        """No decoding is spent on an event that is not `wanted`."""
        match event:
            case Began(at):
                self._beginnings.append(at)
                self._hanging = None
            case Sound(samples):
                if not self._sounds or self._sounds[-1] is not samples:
                    self._sounds.append(samples)
                self._early = None
                if wanted:
                    self._catch_up()
            case Lull() if wanted:
                self._transcript(listen)
            case Ended():
                yield from self._end(event, listen, wanted)
            case Silence() if self._hanging:
                yield self._close(self._hanging)

    def _end(self, ended: Ended, listen: Listen, wanted: bool) -> Iterator[Utterance]:
        self._prominence = max(self._prominence, ended.prominence)
        utterance = Utterance(None, listen, self._beginnings[0], ended.at, len(self._beginnings))
        if self._prominence >= FAINT and (wanted or (self._early and self._early[0] == listen)):
            transcript = replace(self._transcript(listen), prominence=self._prominence, runs_on=self._runs_on(listen))
            if transcript.text:
                utterance = replace(utterance, transcript=transcript)
                has_room = not ended.cut and sum(map(len, self._sounds)) < LONGEST * RATE / 2
                if has_room and not self._is_complete(transcript, listen):
                    self._hanging = utterance
                    return
        yield self._close(utterance)

    def _runs_on(self, listen: Listen) -> bool:
        before = self._previous
        if not (before and before.transcript and before.listen.id == listen.id):
            return False
        return self._beginnings[0] - before.ended_at < _BREATH and len(before.transcript.text.split()) >= _SENTENCE

    def _transcript(self, listen: Listen) -> Transcript:
        if self._early is None or replace(self._early[0], id=listen.id) != listen:
            self._early = listen, self._catch_up().transcript(listen)
        return self._early[1]

    def _catch_up(self) -> Decoding:
        self._decoding = self._decoding or self._recognizer.begin()
        for samples in self._sounds[self._given :]:
            self._decoding.add(samples)
        self._given = len(self._sounds)
        return self._decoding

    def _close(self, utterance: Utterance) -> Utterance:
        self._sounds, self._beginnings, self._prominence, self._given = [], [], 0.0, 0
        self._decoding = self._early = self._hanging = None
        self._previous = utterance
        return utterance
