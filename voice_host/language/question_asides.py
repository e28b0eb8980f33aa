"""Sets aside words that we do not know, but that stand where they cannot change the question."""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.language.phrases import table
from voice_host.language.question_words import CONTENT, LINKS, NEGATIONS, SCOPES, Token

_MATTERS = CONTENT | LINKS | NEGATIONS | SCOPES | {"other"}


def without_asides(tokens: Sequence[Token]) -> list[Token]:
    """`tokens` is one clause, in a question's word order."""
    if not any(token.kind in CONTENT for token in tokens):
        return list(tokens)
    kept = _without_final_phrase(_without_interjections(tokens))
    return [_by_its_place(kept, at) for at in range(len(kept))]


def _words(name: str) -> list[str]:
    return str(table("questions")["asides"][name]).split()


def _without_interjections(tokens: Sequence[Token]) -> list[Token]:
    """ "Do they have, what's it called, a moustache?" and "is he bald, Dad?"."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        runs[-1].append(token)
        if token.mark:
            runs.append([])
    runs = [run for run in runs if run]
    kept = list(runs[0])
    for at, run in enumerate(runs[1:], 1):
        in_a_list = any(token.kind in LINKS for later in runs[at + 1 :] for token in later)
        if in_a_list or run[0].kind in ("article", "with") or any(token.kind in _MATTERS for token in run):
            kept += run
    return kept


def _without_final_phrase(tokens: list[Token]) -> list[Token]:
    """ "Is she smiling at me?", "does he wear glasses for driving?"."""
    last = max(at for at, token in enumerate(tokens) if token.kind in CONTENT)
    rest = tokens[last + 1 :]
    about_a_face = any(token.value in ("sure", "single", "they", "theirs") for token in tokens[:last])
    harmless = rest and rest[0].word in _words("prepositions") and not any(token.kind in _MATTERS for token in rest)
    whole = tokens[last].kind != "part" and tokens[last].value not in ("gender=man", "gender=woman")
    return tokens[: last + 1] if about_a_face and harmless and whole else tokens


def _by_its_place(tokens: Sequence[Token], at: int) -> Token:
    token = tokens[at]
    if token.kind != "unknown" or token.word in _words("never"):
        return token
    after = tokens[at + 1] if at + 1 < len(tokens) else Token("")
    false_start = len(token.word) <= 3 and after.word[:1] == token.word[0] and not set(token.word[1:]) & set("aeiou")
    adverb = token.word.endswith("ly") and after.kind != "part" and after.kind != "thing"
    if adverb or false_start or (len(token.word) <= 4 and after.word.startswith(token.word)):
        return replace(token, kind="filler")
    is_verb = tokens[0].value == "do" or token.word.endswith("ing")
    if is_verb and tokens[at - 1].kind in ("subject", "pair") and after.kind == "article" and after.word != "someone":
        return replace(token, kind="with")  # "does he favour a hat?"
    return token
