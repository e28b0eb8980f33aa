"""A program: say standard input in the system's voice, into the sound file that is its argument."""

import sys
import time
from pathlib import Path

_WORDS_A_MINUTE = 170
_HEADER = 44  # bytes in a WAV file with no sound


def main(path: Path) -> None:
    import pyttsx3

    engine = pyttsx3.init()
    engine.setProperty("rate", _WORDS_A_MINUTE)
    engine.save_to_file(sys.stdin.buffer.read().decode(), str(path))
    engine.runAndWait()
    # Some drivers are still writing when they say that they have finished.
    size = -1
    for _ in range(100):
        before, size = size, path.stat().st_size if path.exists() else 0
        if size == before > _HEADER:
            return
        time.sleep(0.02)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
