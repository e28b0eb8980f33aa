"""Every fault of a deck, including those that show only when its answers are spoken."""

from collections.abc import Sequence

from voice_host.storage.deck_files.drafts import Fault
from voice_host.storage.deck_files.reading import DeckFile
from voice_host.storage.deck_files.style import writing_faults


def all_faults(files: Sequence[DeckFile]) -> list[Fault]:
    entries = [entry for file in files for entry in file.entries]
    return [*(fault for file in files for fault in file.faults), *writing_faults(entries)]
