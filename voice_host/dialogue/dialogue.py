"""Taking turns with the table: when to listen, what counts as a move, and when time is up."""

from dataclasses import replace

from rapidfuzz import fuzz

from voice_host.dialogue import preferences
from voice_host.dialogue.clock import Alarm, TurnClock
from voice_host.dialogue.floor import Floor
from voice_host.dialogue.mouthpiece import Beat, Line
from voice_host.dialogue.session import Launch, Session
from voice_host.games.catalogue import Shelf
from voice_host.games.scene import Detail, Wait
from voice_host.household import Household
from voice_host.language.intents import NONE, Context, Intent
from voice_host.language.understand import understand
from voice_host.language.words import normalise
from voice_host.messages import (
    Adjust,
    Closed,
    Cue,
    Device,
    DeviceChanged,
    Event,
    Exit,
    Heard,
    Input,
    KeyPressed,
    Listen,
    NothingHeard,
    Notice,
    Output,
    Played,
    Prepare,
    Show,
    Sounding,
    SpeechBegan,
    Woke,
)

OVER_HOST = "over_host"
MOVES = frozenset({"pick", "guess", "pass", "yes", "no", "question", "name", "names", "unclear"})
DETECTION_LAG = 0.15
ECHO_TAIL = 0.1  # speech that ends this soon after the host's was over the host
EAGER = 1.5  # a move may begin this long before the host has finished
SILENT_TABLE = {"absent": 60.0, "time_up": 150.0}  # seconds with no voice at all, after which the game pauses
OVERSLEPT = 20.0  # a deadline missed by this much was slept through
DRIVER_PATIENCE = 2.0


class Dialogue:
    """Feed it inputs in order, and a `Tick` at `deadline`. It never sleeps, reads a clock or touches a device."""

    def __init__(self, launch: Launch, household: Household, shelf: Shelf) -> None:
        self._session = Session(launch, household, shelf)
        self._host = self._session.host
        self._spoken = launch.spoken
        self._floor = Floor()
        self._clock = TurnClock()
        self._clock_for: object = None
        self._outputs: list[Output] = []
        self._sound: Adjust | None = None
        self._listen: Listen | None = None
        self._listen_owed = False
        self._opened_at = 0.0
        self._last_voice_at = 0.0
        self._last_said: list[Line] = []
        self._paused = False
        self._lost: set[Device] = set()
        self._noticed: set[str] = set()
        self._stumbles = 0

    @property
    def deadline(self) -> float | None:
        return self._clock.deadline(self._floor.voices)

    def start(self, at: float, notices: tuple[str, ...] = ()) -> list[Output]:
        """Raises UserError if the game that was asked for cannot be played."""
        self._last_voice_at = at
        for line in notices:
            self._notice(line)
        self._session.start()
        self._speak(at, self._host.take())
        return self._advance(at)

    def handle(self, message: Input) -> list[Output]:
        at, floor = message.at, self._floor
        match message:
            case Sounding():
                self._outputs += floor.sounding(message.id)
            case Played():
                floor.played(message.id)
            case SpeechBegan():
                floor.voices.append(at)
            case NothingHeard() | Heard():
                if floor.voices and (isinstance(message, NothingHeard) or message.listen_id is not None):
                    floor.voices.popleft()
                if isinstance(message, Heard) and not self._session.leaving:
                    self._hear(message)
            case KeyPressed():
                self._outputs += floor.cut_short()
            case DeviceChanged():
                self._device_changed(message)
            case Notice():
                self._notice(message.line)
                if beats := self._host.take():
                    self._clock.stop(at)
                    self._queue(at, beats)
            case Woke():
                self._wake(at)
            case Closed():
                return [Exit()]
        return self._advance(at)

    # Listening

    def _wait(self) -> Wait:
        wait = self._session.conversation.wait()
        if self._host.question:
            return Wait("confirm", wait.player)
        return Wait("paused", words=wait.words) if self._paused or self._lost else wait

    def _advance(self, at: float) -> list[Output]:
        self._outputs += self._floor.release()
        while not self._floor.host_speaking and not self._session.leaving:
            if self._listen_owed:
                self._open(at)
            if self.deadline is not None and at - self.deadline > OVERSLEPT:
                self._wake(at)
            elif alarm := self._clock.alarm(at, self._floor.voices):
                self._ring(alarm, at)
            else:
                break
            self._outputs += self._floor.release()
        outputs, self._outputs = self._outputs, []
        return [sent for output in outputs for sent in _with_event(output)]

    def _open(self, at: float) -> None:
        """The host has finished, and waits."""
        wait, session = self._wait(), self._session
        self._listen_owed = False
        if not self._listen or self._listen.phase != wait.phase:
            self._opened_at = at
            self._expect(wait.phase, wait)
            self._outputs.append(Show(session.conversation.view() | {"paused": wait.phase == "paused"}))
            if wait.phase != "paused":
                self._outputs.append(Cue("listen"))
                self._wind_clock(wait, at)
        self._outputs.append(Event("listen", {"phase": wait.phase, "player": wait.player}))

    def _expect(self, phase: str, wait: Wait) -> None:
        candidates = () if phase == OVER_HOST else wait.candidates
        self._listen = Listen(self._listen.id + 1 if self._listen else 1, phase, wait.words, candidates)
        self._outputs.append(self._listen)

    def _wind_clock(self, wait: Wait, at: float) -> None:
        """A wait keeps its clock through asides. A yes/no question in between has one of its own."""
        session, question = self._session, self._host.question
        driving = wait.player is not None and wait.player == session.setup.driver
        timed = wait.timed and not driving
        length = preferences.clock_length(self._host.settings, session.clock, wait.player) if timed else 0.0
        if (wait, question, length) != self._clock_for:
            patience = 0.0 if not self._spoken else DRIVER_PATIENCE if driving or (wait.timed and not length) else 1.0
            self._clock = TurnClock(length, patience, DETECTION_LAG if self._spoken else 0.0)
            self._clock_for = (wait, question, length)
        self._clock.run(at)
        self._outputs.append(self._clock.face(at))

    def _hear(self, heard: Heard) -> None:
        self._last_voice_at = heard.at
        if heard.listen_id is None:
            self._lost.clear()  # someone is typing, so play can go on without the device
        over_host = self._is_over_host(heard)
        intent = self._understand(heard, OVER_HOST if over_host else self._wait().phase)
        if over_host and (intent.name in MOVES or self._is_echo(heard.transcript.text)):
            intent = NONE
        if intent.name in MOVES and self._clock.is_late(heard.began_at):
            intent = NONE
        self._outputs.append(Event("heard", {"text": heard.transcript.text, "intent": intent.name}))
        self._listen_owed = True
        if intent.name != "none":
            self._clock.stop(max(heard.began_at, self._opened_at))
            self._respond(intent, heard.at)

    def _is_over_host(self, heard: Heard) -> bool:
        if heard.listen_id is None:
            return False
        if self._floor.host_speaking or (self._listen and heard.listen_id != self._listen.id):
            return True
        return heard.ended_at < self._opened_at + ECHO_TAIL or heard.began_at < self._opened_at - EAGER

    def _is_echo(self, text: str) -> bool:
        """A last defence, for when the canceller lets some of the host's own line through."""
        said = normalise(text)
        return len(said.split()) >= 3 and fuzz.partial_ratio(said, normalise(self._floor.last_line)) >= 90

    def _understand(self, heard: Heard, phase: str) -> Intent:
        party = "party" in self._host.settings.profiles
        # With --typed a line stands for an utterance, so at a party it must be marked like one.
        deliberate = heard.deliberate and not (party and not self._spoken)
        context = Context(phase, marked_only=party, deliberate=deliberate, decks=self._session.deck_names)
        if self._host.question or phase == "paused":
            return understand(heard.transcript, replace(context, players=self._session.conversation.wait().words))
        return self._session.conversation.understand(heard.transcript, context)

    # Answering

    def _respond(self, intent: Intent, at: float) -> None:
        host, before = self._host, self._session.conversation.wait()
        self._outputs += self._floor.interrupt()
        self._stumbles = self._stumbles + 1 if intent.name == "unclear" else 0
        question = host.question
        if question and intent.name not in ("unclear", "repeat", "help"):
            host.question = None
            if intent.name in ("yes", "no", "absent"):
                intent = question.yes if intent.name == "yes" else question.no or Intent("resume_question")
        detail = self._carry_out(intent)
        moved_on = self._session.conversation.wait() != before
        self._speak(at, host.take(), detail, moved_on, remember=intent.name not in ("repeat", "unclear", "spell"))

    def _carry_out(self, intent: Intent) -> Detail | None:
        """Returns how fully to ask for the next move."""
        host, name = self._host, intent.name
        if name == "pause":
            self._paused = True
            host.say("common.paused")
            return None
        if name == "resume_question" or (name == "resume" and self._paused):
            self._paused = False
            host.say("common.carry_on")
            return "again"
        if name == "help" or (name == "unclear" and self._stumbles > 1):
            return "help"
        if name == "unclear":
            host.say("common.unclear")
            return "brief" if self._paused else None
        if name == "repeat" and (self._floor.held or host.question):
            return "brief"
        if self._session.act(intent):
            return "brief"
        if name == "repeat":
            for line in self._last_said:
                if not line.prompt:
                    host.add(line)
            return "brief"
        if name in ("whose_turn", "resume"):
            return "again"
        host.say("common.not_now")
        return "brief"

    def _speak(
        self,
        at: float,
        beats: list[Beat],
        detail: Detail | None = "brief",
        moved_on: bool = False,
        remember: bool = True,
    ) -> None:
        """Queue a reply, what the host was stopped from saying, and the request for the next move."""
        self._outputs[:0] = self._session.saves()
        if remember:
            self._last_said = [beat for beat in beats if isinstance(beat, Line)]
        if self._session.leaving:
            detail = None
        elif self._floor.held and not (self._paused or self._lost or self._host.question):
            held = [beat for beat in self._floor.take_held() if not (isinstance(beat, Line) and beat.prompt)]
            if moved_on:  # the table has heard enough, but programs must miss nothing
                beats = [beat for beat in held if not isinstance(beat, Line)] + beats
            else:
                beats, detail = beats + held, "brief" if held and detail != "help" else detail or "brief"
        if detail:
            beats = beats + self._prompt(detail)
        self._queue(at, beats)

    def _prompt(self, detail: Detail) -> list[Beat]:
        host = self._host
        host.prompting = True
        if host.question:
            host.read(host.question.text)
            if detail == "help":
                host.say("common.yes_or_no")
        elif self._paused:
            host.say("common.still_paused")
        elif not self._lost:
            self._session.conversation.prompt(detail)
        host.prompting = False
        return host.take()

    def _queue(self, at: float, beats: list[Beat]) -> None:
        if (sound := preferences.sound(self._host.settings)) != self._sound:
            self._sound = sound
            self._outputs.append(sound)
        if ahead := self._host.take_ahead():
            self._outputs.append(Prepare(ahead))
        self._outputs += self._floor.queue(beats)
        self._outputs.append(self._clock.face(at))
        self._expect(OVER_HOST, self._wait())
        self._listen_owed = True

    # When nobody has spoken

    def _ring(self, alarm: Alarm, at: float) -> None:
        if alarm == "tick":
            self._outputs.append(Cue("tick"))
            return
        host, session, wait = self._host, self._session, self._wait()
        driving = wait.player is not None and wait.player == session.setup.driver and not host.question
        if alarm == "nudge" and driving:
            host.say("common.no_hurry", player=wait.player)
            self._speak(at, host.take(), None, remember=False)
        elif alarm == "nudge":
            self._speak(at, [], "again", remember=False)
        elif alarm == "absent" and (driving or not session.in_game):
            return
        elif self._spoken and at - self._last_voice_at > SILENT_TABLE[alarm]:
            self._pause_in_silence(at)
        elif alarm == "time_up":
            self._clock_for = None
            host.cue("time_up")
            self._respond(Intent("time_up"), at)
        elif host.question:
            self._respond(Intent("absent"), at)
        elif session.act(Intent("absent")):
            self._speak(at, host.take())
        else:
            self._pause_in_silence(at)

    def _pause_in_silence(self, at: float) -> None:
        self._paused, self._clock_for, self._host.question = True, None, None
        self._host.say("common.paused_silent")
        self._speak(at, self._host.take(), None)

    def _device_changed(self, change: DeviceChanged) -> None:
        if change.working != (change.device in self._lost) or self._session.leaving:
            return
        self._lost ^= {change.device}
        self._break_off(change.at, f"common.{change.device}_{'back' if change.working else 'lost'}")

    def _wake(self, at: float) -> None:
        if not self._session.leaving:
            self._break_off(at, "common.woke")

    def _break_off(self, at: float, line: str) -> None:
        """Nobody knows how much of the turn was lost, so it is asked for again with a whole clock."""
        self._outputs += self._floor.interrupt()
        self._clock, self._clock_for, self._last_voice_at = TurnClock(), None, at
        self._host.say(line)
        self._speak(at, self._host.take(), "again", remember=False)

    def _notice(self, line: str) -> None:
        if line not in self._noticed and not self._session.leaving:
            self._noticed.add(line)
            self._host.say(line)


def _with_event(output: Output) -> tuple[Output, ...]:
    return (output, Event("cue", {"name": output.name})) if isinstance(output, Cue) else (output,)
