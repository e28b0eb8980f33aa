"""20 Questions, as the host runs it."""

from voice_host.games.twenty.script import Twenty

__all__ = ["Twenty"]
