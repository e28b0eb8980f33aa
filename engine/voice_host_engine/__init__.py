"""The rules of both games: pure functions on frozen values, using the standard library only."""
