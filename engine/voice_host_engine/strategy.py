"""How the host chooses a move. It is given boards and its own people, never the other side's secret."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_, or_
from random import Random
from typing import Literal, NamedTuple

from voice_host_engine import odds
from voice_host_engine.faces import Cast
from voice_host_engine.guess_who import Game, People
from voice_host_engine.questions import parse, traits_in
from voice_host_engine.traits import INITIALS, MARKS, TRAITS, facts, feature_of

Level = Literal["easy", "fair", "best"]

# How much of a listener's effort a question takes. Of equally good questions the host asks the easiest.
ONE_TRAIT, TWO_TRAITS, ONE_LETTER, WITH_NEGATION, SEVERAL_LETTERS, THREE_TRAITS = range(6)
LARGEST_BOARD_FOR_TIE_BREAKS = 40  # beyond it the search would be felt, and an even split does as well
EASY_GUESSES_AT = 2
EASY_RULES_OUT = 1 / 8


@dataclass(frozen=True)
class Position:
    """All that a side may know when it moves."""

    cast: Cast
    left: tuple[People, ...]
    other_left: int
    own: People = ()  # not worth guessing, if both sides drew from one pile
    unanswered: tuple[str, ...] = ()  # questions that got "I don't know"


@dataclass(frozen=True)
class Ask:
    meaning: str


@dataclass(frozen=True)
class Guess:
    people: People


Move = Ask | Guess


class Option(NamedTuple):
    meaning: str
    effort: int
    smaller: int  # how many suspects the rarer answer leaves


def position(game: Game, side: int, unanswered: tuple[str, ...] = (), one_pile: bool = True) -> Position:
    own = (game.secrets[side] or ()) if one_pile else ()
    return Position(game.cast, game.left(side), len(game.left(1 - side)), own, unanswered)


def choose(level: Level, at: Position, chance: Random) -> Move:
    """`at.left` must not be empty."""
    available = options(at)
    good = {"easy": _easy, "fair": _fair, "best": _best}[level](at, available) if available else []
    if good:
        return Ask(chance.choice(_easiest(good)).meaning)
    return Guess(chance.choice(_worth_guessing(at)))


def hint(at: Position) -> Move:
    """A question that is simple and splits the board evenly, or a guess when that is at least as likely to win."""
    available = options(at)
    n, m = len(at.left), at.other_left
    if not available or (m > 0 and odds.wins(n, m) == m):
        return Guess(_worth_guessing(at)[0])
    return Ask(_fair(at, available)[0].meaning)


def _worth_guessing(at: Position) -> Sequence[People]:
    return [people for people in at.left if not set(people) & set(at.own)] or at.left


# Each level returns the questions that it likes, or none to guess.


def _easy(at: Position, available: Sequence[Option]) -> list[Option]:
    """Asks about rare things, and guesses too soon."""
    n = len(at.left)
    if n <= EASY_GUESSES_AT:
        return []
    short = [option for option in available if option.effort <= TWO_TRAITS] or available
    rare = [option for option in short if option.smaller <= n * EASY_RULES_OUT]
    return rare or [min(short, key=lambda option: option.smaller)]


def _fair(at: Position, available: Sequence[Option]) -> list[Option]:
    """Halves as nearly as one trait can, and never gambles."""
    return _most_even(_easiest(available))


def _best(at: Position, available: Sequence[Option]) -> list[Option]:
    """Plays W(n, m). Among moves that tie under it, takes those that do best against a halver."""
    n, m = len(at.left), max(at.other_left, 1)

    def worth(b: int) -> tuple[int, int]:
        tie_break = odds.wins_against_halver_by_asking(n, m, b) if n <= LARGEST_BOARD_FOR_TIE_BREAKS else 0
        return odds.wins_by_asking(n, m, b), tie_break

    worths = {b: worth(b) for b in {option.smaller for option in available}}
    top = max(worths.values())
    if (m, m) > top:  # a guess wins m of the n * m deals, whoever the opponent is
        return []
    return _most_even(_easiest([option for option in available if worths[option.smaller] == top]))


def _easiest(available: Sequence[Option]) -> list[Option]:
    least = min(option.effort for option in available)
    return [option for option in available if option.effort == least]


def _most_even(available: Sequence[Option]) -> list[Option]:
    most = max(option.smaller for option in available)
    return [option for option in available if option.smaller == most]


def options(at: Position) -> Sequence[Option]:
    """The questions that fit in a breath and would rule someone out, keeping off what the player did not know.

    Of those that split the board in the same proportion, only the easiest are given.
    """
    unknown = frozenset(feature_of(trait) for meaning in at.unanswered for trait in traits_in(parse(meaning)))
    return _options(at.cast, at.left, at.unanswered, unknown) or _options(at.cast, at.left, at.unanswered, frozenset())


@lru_cache(maxsize=256)
def _options(cast: Cast, left: tuple[People, ...], asked: tuple[str, ...], avoid: frozenset[str]) -> Sequence[Option]:
    n, size = len(left), len(left[0])
    places = _places(len(cast.faces), size)
    board = sum(1 << places[people] for people in left)
    found = []
    least_effort: dict[int, int] = {}
    reached = ONE_TRAIT
    for meaning, effort, features, mask in _repertoire(cast, size):
        if effort > reached and len(least_effort) == n // 2:
            break
        reached = effort
        yes = (mask & board).bit_count()
        if 0 < yes < n and meaning not in asked and avoid.isdisjoint(features):
            smaller = min(yes, n - yes)
            if least_effort.setdefault(smaller, effort) == effort:
                found.append(Option(meaning, effort, smaller))
    return tuple(found)


class _Entry(NamedTuple):
    meaning: str
    effort: int
    features: tuple[str, ...]
    mask: int  # a bit for each person, or each pair, who gets a yes


@lru_cache(maxsize=4)
def _places(faces: int, size: int) -> dict[People, int]:
    return {people: place for place, people in enumerate(combinations(range(faces), size))}


@lru_cache(maxsize=4)
def _repertoire(cast: Cast, size: int) -> list[_Entry]:
    """Only the easiest wording of each split is kept, though every single trait is."""
    hardest = THREE_TRAITS if size == 1 else WITH_NEGATION
    entries, seen = [], set()
    for entry in _about_one(cast):
        if entry.effort > hardest:
            break
        if entry.effort == ONE_TRAIT or entry.mask not in seen:
            seen.add(entry.mask)
            entries.append(entry)
    return entries if size == 1 else list(_about_two(len(cast.faces), entries))


def _about_one(cast: Cast) -> Iterator[_Entry]:
    """In order of effort."""
    known = [facts(face) for face in cast.faces]
    everyone = (1 << len(known)) - 1
    masks = {t: sum(1 << place for place, has in enumerate(known) if t in has) for t in (*TRAITS, *INITIALS)}
    traits = [trait for trait in TRAITS if masks[trait]]
    letters = [letter for letter in INITIALS if masks[letter]]

    def joined(parts: tuple[str, ...], word: str, effort: int) -> _Entry:
        mask = reduce(or_ if word == "or" else and_, (masks[part] for part in parts))
        return _Entry(f" {word} ".join(parts), effort, tuple(map(feature_of, parts)), mask)

    yield from (joined((trait,), "or", ONE_TRAIT) for trait in traits)
    for two in combinations(traits, 2):
        yield from (joined(two, word, TWO_TRAITS) for word in ("or", "and") if _sounds_natural(two, word))
    yield from (joined((letter,), "or", ONE_LETTER) for letter in letters)
    for trait in traits:
        for mark in (mark for mark in MARKS if mark in traits and mark != trait):
            mask = masks[trait] & (everyone ^ masks[mark])
            yield _Entry(f"{trait} and not {mark}", WITH_NEGATION, (feature_of(trait), mark), mask)
    yield from (joined(two, "or", SEVERAL_LETTERS) for two in combinations(letters, 2))
    yield from (joined(three, "or", THREE_TRAITS) for three in combinations(traits, 3) if _sounds_natural(three, "or"))


def _sounds_natural(traits: tuple[str, ...], word: str) -> bool:
    """Nobody asks "a man, or wearing a hat?", though "a man with a hat?" is fine."""
    return word == "and" or "gender" not in map(feature_of, traits)


def _about_two(faces: int, entries: list[_Entry]) -> Iterator[_Entry]:
    places = _places(faces, 2)
    every_pair = (1 << len(places)) - 1
    pairs_with = [sum(1 << place for pair, place in places.items() if face in pair) for face in range(faces)]
    for entry in entries:
        some = lacking = 0
        for face, pairs in enumerate(pairs_with):
            if entry.mask >> face & 1:
                some |= pairs
            else:
                lacking |= pairs
        yield entry._replace(meaning=f"either({entry.meaning})", mask=some)
        yield entry._replace(meaning=f"both({entry.meaning})", mask=every_pair ^ lacking)
