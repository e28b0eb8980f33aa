"""A card as it lies on the table: 20 numbered clues, some under red chips."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from voice_host_engine.cards import WRITTEN_CLUES_PER_DEAL, Card

CLUES_PER_CARD = 20
NUMBERS = range(1, CLUES_PER_CARD + 1)

Special = Literal["free_guess", "lose_turn", "ahead", "back"]


@dataclass(frozen=True)
class Clue:
    text: str = ""
    special: Special | None = None
    spaces: int = 0  # for `ahead` and `back`


@dataclass(frozen=True)
class Deal:
    card: Card
    clues: tuple[Clue, ...]
    taken: tuple[int, ...] = ()  # the numbers under red chips, in the order picked

    def clue(self, number: int) -> Clue:
        return self.clues[number - 1]

    def covering(self, number: int) -> "Deal":
        return replace(self, taken=(*self.taken, number))

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(number for number in NUMBERS if number not in self.taken)

    @property
    def unheard(self) -> tuple[str, ...]:
        return tuple(text for number in self.free if (text := self.clue(number).text))


def shuffle_clues(card: Card, chance: Random, without: Collection[str] = ()) -> Deal:
    """Take 17 of the card's clues, add special ones to make 20, and shuffle them.

    A card that `without` leaves short of 17 gets more moves in their place.
    """
    usable = [text for text in card.clues if text not in without]
    clues = [Clue(text) for text in chance.sample(usable, min(len(usable), WRITTEN_CLUES_PER_DEAL))]
    bag: list[Special] = ["free_guess", "lose_turn", "ahead", "ahead", "back"]
    chance.shuffle(bag)
    while len(clues) < CLUES_PER_CARD:
        special: Special = bag.pop() if bag else "ahead"
        clues.append(Clue(special=special, spaces=chance.randint(1, 3) if special in ("ahead", "back") else 0))
    chance.shuffle(clues)
    return Deal(card, tuple(clues))
