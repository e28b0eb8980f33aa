"""Which player a name refers to, however the recogniser spelled it."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from voice_host.language.phrases import vocabulary
from voice_host.language.words import keys_of


@lru_cache(maxsize=1024)
def player_named(said: Sequence[str], players: tuple[str, ...]) -> str | None:
    heard = "".join(said)
    names = {player: "".join(keys_of(player)) for player in players}
    for form in (heard, heard.removesuffix("s")):
        if exact := [player for player, name in names.items() if name == form]:
            return exact[0]
    if any(word in vocabulary("plain", "game") for word in said):
        return None
    near = [player for player, name in names.items() if len(name) > 2 and OSA.distance(name, heard) <= 1]
    return near[0] if len(near) == 1 else None
