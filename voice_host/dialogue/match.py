"""One game from its start to its end: what can be undone, and what is saved."""

from dataclasses import replace

from pydantic import TypeAdapter

from voice_host.dialogue.mouthpiece import Mouthpiece
from voice_host.errors import UserError
from voice_host.games.catalogue import Shelf, new_scene
from voice_host.household import Household, SavedGame
from voice_host.messages import Json, Save
from voice_host.settings import Setup

UNDO_DEPTH = 10
_SAVED_GAME = TypeAdapter(SavedGame)


class Match:
    def __init__(self, host: Mouthpiece, household: Household, shelf: Shelf, setup: Setup, game_id: str) -> None:
        self.id = game_id
        self.setup = setup
        self.shelf = shelf
        self.scene = new_scene(host, setup, shelf, household)
        self.played = False  # whether anything has been decided
        self._host = host
        self._undo: tuple[Json, ...] = ()
        self._snapshot: Json | None = None
        self._saved: SavedGame | None = None

    def restore(self, saved: SavedGame) -> None:
        self.scene.restore(saved.scene)
        self._snapshot, self._undo, self.played = self.scene.snapshot(), saved.undo, True

    def note_move(self) -> None:
        """Call after each input. Whatever changed the game can be undone, unless a secret came out."""
        before, self._snapshot = self._snapshot, self.scene.snapshot()
        if before is not None and before != self._snapshot:
            self._undo, self.played = (*self._undo, before)[-UNDO_DEPTH:], True
        if self._host.sealed:
            self._undo, self._host.sealed = (), False

    def undo(self) -> bool:
        if not self._undo:
            return False
        self.scene.restore(self._undo[-1])
        self._snapshot, self._undo = self.scene.snapshot(), self._undo[:-1]
        return True

    def saves(self) -> list[Save]:
        """A save, if anything has changed since the last."""
        saved = SavedGame(self.id, self.setup, self._snapshot or {}, self._undo, self.shelf.sources)
        if saved == self._saved:
            return []
        self._saved = saved
        return [Save("game", _SAVED_GAME.dump_python(saved, mode="json"), self.id)]


def read_saved(data: Json, shelf: Shelf) -> SavedGame:
    """Raises ValueError unless the game, and every step that can be undone, could be played on."""
    saved = _SAVED_GAME.validate_python(data)
    household = Household()
    try:
        scene = new_scene(Mouthpiece(household, 0), replace(saved.setup, decks=()), shelf, household)
    except UserError as fault:
        raise ValueError(str(fault)) from None
    for snapshot in (*saved.undo, saved.scene):
        scene.restore(snapshot)
    return saved
