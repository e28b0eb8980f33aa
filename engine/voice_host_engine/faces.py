"""The people of Guess Who."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Face:
    name: str
    traits: tuple[str, ...]  # every true one, such as "hair=red" or "beard"
    description: str = ""


@dataclass(frozen=True)
class Cast:
    name: str
    title: str
    faces: tuple[Face, ...]
    pronounce: tuple[tuple[str, str], ...] = ()  # (as written, respelled for the voice)
