"""How this household likes to play, and how one game is set up."""

from dataclasses import dataclass
from typing import Literal

Profile = Literal["home", "car", "party", "kids", "screen-reader"]
Level = Literal["easy", "fair", "best"]
GameName = Literal["twenty", "guess-who"]

GAME_TITLES: dict[GameName, str] = {"twenty": "20 Questions", "guess-who": "Guess Who"}
GAME_MODES: dict[GameName, tuple[str, ...]] = {
    "twenty": ("everyone", "classic", "together"),
    "guess-who": ("standard", "challenge"),
}
HOST = "host"
USUAL_CLOCK = 10.0
LONG_CLOCK = 20.0


@dataclass(frozen=True)
class Settings:
    """Remembered from game to game."""

    profiles: tuple[Profile, ...] = ()
    voice: str | None = None
    speed: float = 1.0
    volume: float = 1.0
    clock: float | None = None  # None leaves it to the profile; 0 is no clock
    print_lines: bool | None = None  # None leaves it to the profile
    young: tuple[str, ...] = ()
    rules_offered: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    game: GameName
    players: tuple[str, ...]
    seed: int = 0
    mode: str | None = None  # None is the game's default for this many players
    level: Level = "fair"
    board: int = 60
    championship: bool = False
    decks: tuple[str, ...] = ()
    only: str | None = None  # one category
    driver: str | None = None  # plays with no clock
    round: int = 0  # rematches so far: the sides take turns to start
