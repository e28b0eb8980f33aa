"""The loop that joins the dialogue to the world: one queue in, and every output to every front end."""

import queue
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from voice_host.dialogue.dialogue import Dialogue
from voice_host.messages import Exit, Frontend, Input, Notice, Output, Save, Tick
from voice_host.storage.store import Store

LONGEST_WAIT = 0.5  # Windows delivers Ctrl-C only between waits


def run(dialogue: Dialogue, frontends: Sequence[Frontend], store: Store, notices: tuple[str, ...] = ()) -> None:
    """Play until the dialogue exits. A save is on disk before anything that follows it goes out."""
    inputs: queue.SimpleQueue[Input] = queue.SimpleQueue()
    with ExitStack() as open_parts:
        open_parts.callback(store.close)
        outputs = dialogue.start(time.monotonic(), (*store.take_troubles(), *notices))
        for frontend in frontends:
            frontend.start(inputs.put)
            open_parts.callback(frontend.close)
        while _deliver(outputs, frontends, store, inputs.put):
            outputs = dialogue.handle(_next_input(inputs, dialogue.deadline))


def _deliver(outputs: list[Output], frontends: Sequence[Frontend], store: Store, post: Callable[[Input], None]) -> bool:
    for output in outputs:
        if isinstance(output, Save):
            store.save(output)
            for line in store.take_troubles():
                post(Notice(time.monotonic(), line))
            continue
        for frontend in frontends:
            frontend.handle(output)
        if isinstance(output, Exit):
            return False
    return True


def _next_input(inputs: "queue.SimpleQueue[Input]", deadline: float | None) -> Input:
    wait = LONGEST_WAIT if deadline is None else min(LONGEST_WAIT, max(0.0, deadline - time.monotonic()))
    try:
        return inputs.get(timeout=wait)
    except queue.Empty:
        return Tick(time.monotonic())
