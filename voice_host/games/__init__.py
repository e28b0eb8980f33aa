"""One script for each game: what the host says and does about each move."""
