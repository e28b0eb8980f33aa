"""Well-known names."""

from collections.abc import Sequence


def is_name(said: Sequence[str]) -> bool:
    return False


def name_end(said: Sequence[str], at: int) -> int:
    return 0


def is_place_in(*names: Sequence[str]) -> bool:
    return False


def is_run_of_names(said: Sequence[str]) -> bool:
    return False
