"""Judges a guess against a card."""

from voice_host.language import known
from voice_host.language.guesses import guess_in, verdict_on
from voice_host.language.intents import Context, Verdict
from voice_host.language.rulings import is_own_name
from voice_host.language.utterance import Utterance
from voice_host.language.words import keys_of
from voice_host_engine.cards import Card


def judge(guess: str, card: Card) -> Verdict:
    """`guess` may be a bare name or a whole utterance. Words that hold no guess are wrong."""
    if is_own_name(guess, card):
        return "right"
    context = Context("guess", card=card)
    found = guess_in(Utterance(guess, context), carried=True)
    return (found and verdict_on(found, context)) or "wrong"


def neighbours(card: Card) -> tuple[str, ...]:
    return (*card.reject, *card.more)[:6]


def is_known_name(text: str) -> bool:
    return known.is_name(keys_of(text))
