"""The rules of 20 Questions. Each move takes a `Game` and returns the next one, with what happened."""
