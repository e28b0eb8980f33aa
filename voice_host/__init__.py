"""Hosts 20 Questions and Guess Who by voice.

`TextGame` and `UserError` are the whole public interface; every submodule is internal.
"""

from typing import TYPE_CHECKING

from voice_host.errors import UserError

if TYPE_CHECKING:
    from voice_host.api import TextGame

__all__ = ["TextGame", "UserError"]


def __getattr__(name: str) -> object:
    """The games load on first use, so that the helper processes in `speech` start quickly."""
    if name == "TextGame":
        from voice_host.api import TextGame

        return TextGame
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
