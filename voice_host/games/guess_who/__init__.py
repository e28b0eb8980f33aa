"""Guess Who, against the host or with the host as referee."""

from voice_host.games.guess_who.script import GuessWho

__all__ = ["GuessWho"]
