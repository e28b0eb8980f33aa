"""Whisper's input: an 80-band log-mel spectrogram, here of a window shorter than its usual 30 seconds."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_host.speech.hearing.recognizer import RATE, Samples

FRAMES_PER_SECOND = 100
_HOP = RATE // FRAMES_PER_SECOND
_FFT = 400
_BANDS = 80
_RANGE = 8.0  # in tens of dB below the peak


def log_mel(samples: Samples, frames: int) -> Samples:
    """Shape (1, 80, frames). The padding has the value of silence; zeros there would make Whisper loop."""
    windows = sliding_window_view(np.pad(samples, _FFT // 2), _FFT)[::_HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1].astype(np.float32))) ** 2
    # Not a matrix product: that would wake BLAS's threads, which then spin against the decoder's.
    bands = np.stack([(power[:, start : start + len(shape)] * shape).sum(axis=1) for start, shape in _filters()])
    spoken = np.log10(np.maximum(bands, 1e-10))
    silence = max(spoken.max() - _RANGE, -10.0)
    mel = np.full((1, _BANDS, frames), silence, np.float32)
    mel[0, :, : spoken.shape[1]] = np.maximum(spoken, silence)
    return np.asarray((mel + 4) / 4, np.float32)


@cache
def _filters() -> list[tuple[int, Samples]]:
    """Slaney's triangles, each as its first bin and its weights: linear to 1 kHz (15 mels), logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    bins = np.fft.rfftfreq(_FFT, 1 / RATE)
    filters = []
    for low, peak, high in zip(edges, edges[1:], edges[2:], strict=False):
        triangle = np.interp(bins, (low, peak, high), (0, 2 / (high - low), 0)).astype(np.float32)
        used = np.flatnonzero(triangle)
        filters.append((int(used[0]), triangle[used[0] : used[-1] + 1]))
    return filters
