"""The track, and what a card is worth on it."""

from typing import NamedTuple

from voice_host_engine.twenty.deal import CLUES_PER_CARD

BONUS_PRIZES = (10, 8, 6, 4, 2)  # for a right guess after 1 to 5 clues

# The host's head start in `together` is `share * board + spaces`, fitted by benchmarks/games.py.
_HEAD_STARTS = {"easy": (0.40, -9.0), "fair": (0.50, -2.0), "best": (0.56, 2.0)}


class Points(NamedTuple):
    reader: int
    guesser: int


def card_points(chips: int) -> Points:
    """A card is worth 20: one to the Reader for each red chip, the rest to the guesser."""
    return Points(reader=chips, guesser=CLUES_PER_CARD - chips)


def bonus_spaces(board: int) -> range:
    """Every ninth space from 7, short of Finish."""
    return range(7, board, 9)


def head_start(board: int, level: str) -> int:
    share, spaces = _HEAD_STARTS[level]
    return max(0, min(round(share * board + spaces), board - 1))
