"""What a face can be like. A trait is a feature's value ("hair=red") or a mark that is there or not ("beard")."""

import unicodedata
from collections.abc import Iterator
from itertools import product

from voice_host_engine.faces import Face

FEATURES: dict[str, tuple[str, ...]] = {
    "gender": ("man", "woman"),
    "hair": ("black", "brown", "red", "blond", "white"),
    "hair_length": ("long", "short"),
    "hair_style": ("curly", "straight"),
    "eyes": ("blue", "brown", "green"),
    "nose": ("big", "small"),
}
MARKS = ("bald", "beard", "moustache", "hat", "glasses", "earrings", "smiling")
TRAITS = (*(f"{feature}={value}" for feature, values in FEATURES.items() for value in values), *MARKS)
# A bald face has none of these, so every question about the colour, length or style of its hair gets a no.
HAIR_FEATURES = ("hair", "hair_length", "hair_style")
LETTERS = "abcdefghijklmnopqrstuvwxyz"
INITIALS = tuple(f"initial={letter}" for letter in LETTERS)


def feature_of(trait: str) -> str:
    """The part before any `=`: a mark is its own feature."""
    return trait.partition("=")[0]


def value_of(trait: str) -> str:
    return trait.partition("=")[2]


def initial_of(name: str) -> str:
    """The trait for a name's first letter, without its accent."""
    return "initial=" + unicodedata.normalize("NFKD", name.casefold())[:1]


def facts(face: Face) -> frozenset[str]:
    """All that a question can find true of a face."""
    return frozenset((*face.traits, initial_of(face.name)))


def differences(one: Face, other: Face) -> set[str]:
    """The features in which two faces differ. Being bald counts once, not once for each thing hair can be."""
    features = {feature_of(trait) for trait in set(one.traits) ^ set(other.traits)}
    return features - set(HAIR_FEATURES) if "bald" in features else features


def possible_facts(traits: frozenset[str]) -> Iterator[frozenset[str]]:
    """Every way that any face, in a cast or not, could stand towards these traits."""
    features = sorted({feature_of(trait) for trait in traits} | {"bald"})
    seen = set()
    for chosen in product(*(_options(feature, traits) for feature in features)):
        found = {trait for trait in chosen if "bald" not in chosen or feature_of(trait) not in HAIR_FEATURES}
        if (relevant := traits & found) not in seen:
            seen.add(relevant)
            yield relevant


def _options(feature: str, wanted: frozenset[str]) -> list[str]:
    if feature in MARKS:
        return [feature, ""]
    values = [trait for trait in (*TRAITS, *INITIALS) if feature_of(trait) == feature]
    others = [trait for trait in values if trait not in wanted]
    return [trait for trait in values if trait in wanted] + others[:1]
