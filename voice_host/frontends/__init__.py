"""The ways in and out of a game. None holds a rule or a line of its own."""
