"""The model files: what `models/manifest.toml` lists, whether it is here, and getting it."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Literal

from voice_host import paths
from voice_host.errors import UserError

# Read by these libraries as they are imported, which is always after this module.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

Progress = Callable[[str, int, int], None]  # the model's name, bytes done, bytes in all

DEFAULT_MODELS = ("whisper-base", "john", "ljspeech")
RECOGNIZER_MODELS = {"whisper": "whisper-base", "whisper-small": "whisper-small", "vosk": "vosk"}
VOSK_FOLDER_VARIABLE = "VOICE_HOST_VOSK_MODEL"
_HUB = "https://huggingface.co"


@dataclass(frozen=True)
class File:
    size: int
    sha256: str | None = None


@dataclass(frozen=True)
class Model:
    name: str
    kind: Literal["whisper", "piper", "vosk"]
    title: str
    source: str  # a repository on the Hugging Face hub, or a web folder
    revision: str
    licence: str
    files: Mapping[str, File]

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(file.size for file in self.files.values())

    def url(self, path: str) -> str:
        if "://" in self.source:
            return f"{self.source}/{path}"
        hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
        return f"{hub}/{self.source}/resolve/{self.revision}/{path}"


@cache
def manifest() -> Mapping[str, Model]:
    tables = tomllib.loads((paths.shipped("models") / "manifest.toml").read_text(encoding="utf-8"))
    return {
        name: Model(name=name, **table | {"files": {path: File(**file) for path, file in table["files"].items()}})
        for name, table in tables.items()
    }


def describe(name: str) -> Model:
    if name not in manifest():
        raise UserError(f"There is no model called {name!r}; the models are {', '.join(manifest())}.")
    return manifest()[name]


def ready(name: str) -> Path | None:
    """The model's folder, if it is prepared. A voice's holds one `.onnx` file, with its `.onnx.json` beside it."""
    model = manifest().get(name)
    if model is None:
        return None
    folder = _chosen_folder(model) or paths.models() / name
    return folder if _is_whole(model, folder) else None


def fetch(name: str, progress: Progress) -> Path:
    """Download and prepare a model unless it is `ready`. Its folder appears whole or not at all."""
    model = describe(name)
    if folder := ready(name):
        return folder
    if chosen := _chosen_folder(model):
        raise UserError(f"{VOSK_FOLDER_VARIABLE} names {chosen}, which is not an unpacked Vosk model.")
    from filelock import FileLock

    root = paths.models()
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / f".{name}.lock"):
            return ready(name) or _install(model, root, progress)
    except OSError as error:
        raise UserError(
            f"Could not store {model.title} in {root} ({error.strerror or error}); "
            "make room there or set VOICE_HOST_MODELS to another folder."
        ) from error


def _chosen_folder(model: Model) -> Path | None:
    chosen = os.environ.get(VOSK_FOLDER_VARIABLE)
    return Path(chosen).expanduser() if chosen and model.kind == "vosk" else None


def _is_whole(model: Model, folder: Path) -> bool:
    try:
        if model.kind == "piper":
            return all(_local(folder, path).stat().st_size == file.size for path, file in model.files.items())
        if model.kind == "whisper":
            needed = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")
            return all((folder / name).stat().st_size > 0 for name in needed)
        return (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file()
    except OSError:
        return False


def _local(folder: Path, path: str) -> Path:
    return folder / PurePosixPath(path).name


def _install(model: Model, root: Path, progress: Progress) -> Path:
    work, folder = root / f".{model.name}.partial", root / model.name
    downloads, staged = work / "downloads", work / "staged"
    downloads.mkdir(parents=True, exist_ok=True)
    _download(model, downloads, progress)
    shutil.rmtree(staged, ignore_errors=True)
    prepared = _PREPARE[model.kind](downloads, staged)
    for path in prepared.rglob("*"):
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
    shutil.rmtree(folder, ignore_errors=True)
    prepared.rename(folder)
    shutil.rmtree(work, ignore_errors=True)
    return folder


def _download(model: Model, folder: Path, progress: Progress) -> None:
    from voice_host.speech.download import DownloadError, download

    before = 0

    def report(done: int) -> None:
        progress(model.name, min(before + done, model.size - 1), model.size)

    for path, file in model.files.items():
        try:
            download(model.url(path), _local(folder, path), file.size, file.sha256, report)
        except DownloadError as error:
            raise UserError(
                f"Could not download {model.title} because {error}; "
                "connect to the internet and run 'voice-host models fetch', or play with --typed."
            ) from error
        before += file.size
    progress(model.name, model.size, model.size)


def _convert_whisper(downloads: Path, staged: Path) -> Path:
    """In a process of its own, which gives back the memory that the full-size weights take."""
    command = [sys.executable, "-P", "-m", "voice_host.speech.convert", str(downloads), str(staged)]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if run.returncode:
        cause = run.stderr.strip().rpartition("\n")[2] or "it was stopped, perhaps for lack of memory"
        raise UserError(f"Could not prepare the speech recogniser ({cause}); try again, or use --recognizer vosk.")
    return staged


def _unpack_vosk(downloads: Path, staged: Path) -> Path:
    archive = next(downloads.glob("*.zip"))
    try:
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(staged)
        return next(staged.glob("*/am/final.mdl")).parent.parent
    except (zipfile.BadZipFile, zlib.error, StopIteration) as error:
        archive.unlink()
        raise UserError("The Vosk download was damaged; run 'voice-host models fetch --recognizer vosk'.") from error


_PREPARE: dict[str, Callable[[Path, Path], Path]] = {
    "whisper": _convert_whisper,
    "piper": lambda downloads, _staged: downloads,
    "vosk": _unpack_vosk,
}
