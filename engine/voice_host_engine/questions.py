"""Yes/no questions about one mystery person or two, as logic.

`str(question)` writes a meaning such as `both(hat or not glasses)`, and `parse` reads it back.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from voice_host_engine.traits import INITIALS, TRAITS, possible_facts

Scope = Literal["both", "either"]
LONGEST_MEANING = 2000
DEEPEST = 20


@dataclass(frozen=True)
class Has:
    trait: str

    def __str__(self) -> str:
        return self.trait


@dataclass(frozen=True)
class Not:
    part: Question

    def __str__(self) -> str:
        return f"not {_bracketed(self.part)}"


@dataclass(frozen=True)
class And:
    parts: tuple[Question, ...]

    def __str__(self) -> str:
        return " and ".join(map(_bracketed, self.parts))


@dataclass(frozen=True)
class Or:
    parts: tuple[Question, ...]

    def __str__(self) -> str:
        return " or ".join(map(_bracketed, self.parts))


@dataclass(frozen=True)
class OfPair:
    """`part` asked of both mystery people, or of either."""

    scope: Scope
    part: Question

    def __str__(self) -> str:
        return f"{self.scope}({self.part})"


Question = Has | Not | And | Or | OfPair


def _bracketed(question: Question) -> str:
    return f"({question})" if isinstance(question, And | Or) else str(question)


def negated(question: Question) -> Question:
    return question.part if isinstance(question, Not) else Not(question)


def all_of(parts: Iterable[Question]) -> Question:
    return _joined(And, parts)


def any_of(parts: Iterable[Question]) -> Question:
    return _joined(Or, parts)


def _joined(kind: type[And] | type[Or], parts: Iterable[Question]) -> Question:
    flat: list[Question] = []
    for part in parts:
        flat += part.parts if isinstance(part, And | Or) and isinstance(part, kind) else [part]
    unique = tuple(dict.fromkeys(flat))
    return unique[0] if len(unique) == 1 else kind(unique)


def holds(question: Question, people: Sequence[frozenset[str]]) -> bool:
    """The true answer, given each mystery person's facts. A bare trait is asked of the first."""
    match question:
        case Has(trait):
            return trait in people[0]
        case Not(part):
            return not holds(part, people)
        case And(parts):
            return all(holds(part, people) for part in parts)
        case Or(parts):
            return any(holds(part, people) for part in parts)
        case OfPair(scope, part):
            return (all if scope == "both" else any)(holds(part, [person]) for person in people)


def traits_in(question: Question) -> frozenset[str]:
    match question:
        case Has(trait):
            return frozenset({trait})
        case Not(part) | OfPair(_, part):
            return traits_in(part)
        case And(parts) | Or(parts):
            return frozenset().union(*map(traits_in, parts))


def about_pair(question: Question) -> bool:
    """Whether it says "both" or "either"."""
    match question:
        case Has():
            return False
        case OfPair():
            return True
        case Not(part):
            return about_pair(part)
        case And(parts) | Or(parts):
            return any(map(about_pair, parts))


def equivalent(one: Question, other: Question) -> bool:
    """Whether no faces, in any cast, could get different answers. The time doubles with each trait named."""
    if about_pair(one) != about_pair(other):
        return False
    people = list(possible_facts(traits_in(one) | traits_in(other)))
    groups = combinations_with_replacement(people, 2 if about_pair(one) else 1)
    return all(holds(one, group) == holds(other, group) for group in groups)


def implied(fact: Question, question: Question) -> bool | None:
    """The answer that `fact` forces, if it forces one."""
    if about_pair(fact) != about_pair(question):
        return None
    people = list(possible_facts(traits_in(fact) | traits_in(question)))
    groups = combinations_with_replacement(people, 2 if about_pair(fact) else 1)
    answers = {holds(question, group) for group in groups if holds(fact, group)}
    return answers.pop() if len(answers) == 1 else None


@lru_cache(maxsize=1024)
def parse(meaning: str) -> Question:
    """`not` binds tightest, then `and`, then `or`. Raises ValueError for anything that is not a meaning."""
    if len(meaning) > LONGEST_MEANING:
        raise ValueError("that meaning is too long")
    words = re.findall(r"[()]|[^\s()]+", meaning)[::-1]
    question = _parse_or(words, 0)
    if words:
        raise ValueError(f"unexpected {words[-1]!r} in a meaning")
    if about_pair(question) and not _wholly_about_pair(question):
        raise ValueError("each trait of a question about two people needs one 'both' or 'either'")
    return question


def _wholly_about_pair(question: Question) -> bool:
    match question:
        case Has():
            return False
        case OfPair(_, part):
            return not about_pair(part)
        case Not(part):
            return _wholly_about_pair(part)
        case And(parts) | Or(parts):
            return all(map(_wholly_about_pair, parts))


def _take(words: list[str], wanted: str) -> bool:
    found = words[-1:] == [wanted]
    if found:
        words.pop()
    return found


def _parse_or(words: list[str], depth: int) -> Question:
    options = [[_parse_term(words, depth)]]
    while words[-1:] in (["and"], ["or"]):
        if words.pop() == "or":
            options.append([])
        options[-1].append(_parse_term(words, depth))
    return any_of(map(all_of, options))


def _parse_term(words: list[str], depth: int) -> Question:
    if not words or depth > DEEPEST:
        raise ValueError("a meaning is unfinished, or nested too deeply")
    word = words.pop()
    if word == "not":
        return negated(_parse_term(words, depth + 1))
    if word in TRAITS or word in INITIALS:
        return Has(word)
    if word == "(" or (word in ("both", "either") and _take(words, "(")):
        inner = _parse_or(words, depth + 1)
        if not _take(words, ")"):
            raise ValueError("a bracket in a meaning is not closed")
        return inner if word == "(" else OfPair("both" if word == "both" else "either", inner)
    raise ValueError(f"unexpected {word!r} in a meaning")
