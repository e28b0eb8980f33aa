"""Downloads one file, resuming where an earlier try stopped. The only code that uses the internet."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import requests

_CONNECT_SECONDS = 4.0
_STALL_SECONDS = 30.0
_CHUNK = 1 << 18
_TRIES = 3


class DownloadError(Exception):
    """The message completes "… could not be downloaded because"."""


def download(url: str, target: Path, size: int, sha256: str | None, progress: Callable[[int], None]) -> None:
    """Leave the whole file at `target`. Without a `sha256`, `size` is only a guide."""
    for tries_left in reversed(range(_TRIES)):
        had = _size(target)
        try:
            if sha256 is None or had < size:
                _append(url, target, size if sha256 else 2 * size, progress)
        except requests.RequestException as error:
            if tries_left and _size(target) > had:
                continue
            raise DownloadError(_cause(error)) from error
        if sha256 is None or _digest(target) == sha256:
            return
        target.unlink()
        if not had:
            break
    raise DownloadError("what arrived does not match its checksum")


def _append(url: str, target: Path, limit: int, progress: Callable[[int], None]) -> None:
    had = _size(target)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
    with requests.get(url, headers=headers, stream=True, timeout=(_CONNECT_SECONDS, _stall_seconds())) as response:
        if had and response.status_code == requests.codes.range_not_satisfiable:
            return
        response.raise_for_status()
        with target.open("ab" if response.status_code == requests.codes.partial_content else "wb") as file:
            for chunk in response.iter_content(_CHUNK):
                file.write(chunk)
                if file.tell() > limit:
                    return  # not the file we want, as its check will show
                progress(file.tell())


def _stall_seconds() -> float:
    """A mirror may need longer, and its users have told the hub's own client so."""
    chosen = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return max(float(chosen), 1.0) if chosen.isdecimal() else _STALL_SECONDS


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate was not trusted"
    return "the server could not be reached"


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
