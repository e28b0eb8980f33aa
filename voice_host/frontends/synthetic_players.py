"""Scripted players, for the demo and the benchmarks. In 20 Questions they peek at the answer."""

from itertools import cycle
from random import Random

from voice_host.messages import Event, Listen, Output
from voice_host_engine import questions
from voice_host_engine.faces import Cast
from voice_host_engine.traits import facts

_WRONG = {"person": "Julius Caesar", "place": "Portugal", "thing": "a wheelbarrow"}
_QUESTIONS = {
    "gender=woman": "Is your person a woman?",
    "glasses": "Do they wear glasses?",
    "hat": "Are they wearing a hat?",
    "beard": "Do they have a beard?",
    "moustache": "Do they have a moustache?",
    "earrings": "Are they wearing earrings?",
    "smiling": "Are they smiling?",
    "eyes=blue": "Do they have blue eyes?",
    "eyes=brown": "Do they have brown eyes?",
    "nose=big": "Do they have a big nose?",
    "hair=black": "Do they have black hair?",
    "hair=white": "Do they have white hair?",
    "hair=red": "Do they have red hair?",
    "hair_length=long": "Do they have long hair?",
    "hair_style=curly": "Do they have curly hair?",
}


class Script:
    """Follows a game by its outputs. On each card it guesses wrongly, lets the clock run out, and then is right."""

    def __init__(self, cast: Cast, seed: int = 0) -> None:
        self._traits = {face.name: facts(face) for face in cast.faces}
        self._chance = Random(seed)
        self._free: list[int] = []
        self._tries = cycle(("wrong", "silent", "right"))
        self._try = self._category = self._answer = self._person = self._asked = ""
        self._boards: dict[str, list[str]] = {}

    def notice(self, output: Output) -> None:
        match output:
            case Listen(candidates=(answer, *_)):
                self._answer = answer
            case Event("card", fields):
                self._category, self._free = fields["category"], self._chance.sample(range(1, 21), 20)
            case Event("clue", fields):
                self._free = [number for number in self._free if number != fields["number"]]
                if fields["special"] != "lose_turn":
                    self._try = next(self._tries)
            case Event("mystery", fields):
                self._person = fields["people"][0]
            case Event("board", fields):
                self._boards[fields["player"]] = fields["left"]
            case Event("question", fields):
                self._asked = fields["meaning"]

    def words(self, phase: str, player: str | None) -> str | None:
        match phase:
            case "pick":
                self._free = self._free[1:] + self._free[:1]  # another number, if the last was not understood
                return f"Number {self._free[0]}, please." if self._chance.random() < 0.3 else f"Number {self._free[0]}."
            case "guess" if self._try != "silent":
                return f"Is it {self._answer if self._try == 'right' else _WRONG[self._category]}?"
            case "guess":
                return None
            case "ask":
                return self._question(self._boards[player or ""])
            case "answer":
                is_so = questions.holds(questions.parse(self._asked), [self._traits[self._person]])
                return "Yes, that's right." if is_so else "No."
            case "paused":
                return "Carry on."
        return "Yes, please."

    def _question(self, left: list[str]) -> str:
        def unevenness(trait: str) -> int:
            return abs(2 * sum(trait in self._traits[name] for name in left) - len(left))

        best = min(self._chance.sample(list(_QUESTIONS), len(_QUESTIONS)), key=unevenness)
        return _QUESTIONS[best] if unevenness(best) < len(left) else f"My guess is {left[0]}."
