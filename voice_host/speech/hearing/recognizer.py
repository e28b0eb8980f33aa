"""What the ears ask of a speech recogniser."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from voice_host.messages import Listen, Transcript

RATE = 16_000
Samples = NDArray[np.float32]  # mono, at `RATE`, full scale 1


class Decoding(Protocol):
    """One utterance."""

    def add(self, samples: Samples) -> None: ...

    def transcript(self, listen: Listen) -> Transcript:
        """All that was added so far. More may be added afterwards, and it may be asked again."""


class Recognizer(Protocol):
    def begin(self) -> Decoding: ...
