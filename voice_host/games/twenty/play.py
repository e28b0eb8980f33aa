"""All that a game of 20 Questions depends on, beyond what the rules keep. This is what is saved."""

from dataclasses import dataclass

from voice_host_engine.twenty.deal import Deal
from voice_host_engine.twenty.state import Game


@dataclass(frozen=True)
class Ruling:
    """The last guess or silence, kept so that it can be appealed."""

    before: Game
    guess: str | None
    right: bool = False
    fresh: bool = True  # no clue has been picked since


@dataclass(frozen=True)
class Play:
    game: Game
    seed: int
    decks: tuple[str, ...]
    only: str | None = None
    cards_dealt: int = 0
    clues_read: int = 0
    previous: Deal | None = None  # the last card revealed
    ruling: Ruling | None = None
    held_guess: str | None = None  # made with the pick, so the host asks "Still Paris?"
    asking_whose: bool = False  # a chip was played, and several players hold one
    disputed: bool = False  # the answer is out, and the table must say whether the guess counts
    host_picks: bool = False
    claim: str | None = None  # while the host picks there is no gap between turns, so a free guess is booked
    missed: tuple[str, ...] = ()  # a name for each turn running that the host had to pick for
    trailed: tuple[str, ...] = ()  # who has been far behind, for a comeback
