"""How long a board takes."""

LONGEST_BOARD = 1000

# Minutes for each space of the board, by number of sides, from benchmarks/games.py.
_MINUTES_A_SPACE = {1: 0.10, 2: 0.27, 3: 0.36, 4: 0.44, 5: 0.51, 6: 0.57, 7: 0.63, 8: 0.68}


def spaces_for(minutes: int, sides: int) -> int:
    """About how far the winner will go in that time, to the nearest five."""
    return min(max(10, 5 * round(minutes / _MINUTES_A_SPACE[min(sides, 8)] / 5)), LONGEST_BOARD)
