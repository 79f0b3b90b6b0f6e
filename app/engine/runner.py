"""Runs steps from one action to the next open question, and turns what they did into log entries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from app.engine.amending import as_laid
from app.engine.changes import between
from app.engine.dice import Cup, Spare
from app.engine.errors import Refusal, RuleFault, blaming, listing
from app.engine.log import AnyEntry, Entry, Roll
from app.engine.lookahead import dice_to_roll
from app.engine.measures import TakeMeasure
from app.engine.modules import set_up_steps
from app.engine.questions import as_json, question_of
from app.engine.real_table import Declaration
from app.engine.state import PUBLIC, REFEREE, AnyGame, Asked, Flow, Frame, Packed
from app.engine.stored import unpack
from app.engine.system import AnySystem
from app.engine.throws import RollDice
from app.engine.umpire import ALLOWED, AnyUmpire, DieWanted, Pause, Step, Umpire
from app.engine.views import table_view

MAX_STEPS = 10_000
MAX_CANCELLED = 20
# The public entry of an action that has no other.
WENT_ON = "Play went on."


@dataclass(frozen=True)
class Outcome:
    game: AnyGame
    entries: list[AnyEntry]
    # A die was rolled or a secret could have been met, so the action cannot be taken back.
    final: bool


def blank(system: AnySystem, game: AnyGame) -> AnyGame:
    """The game before its first log entry."""
    return type(game)(setup=as_laid(game.setup), progress=system.progress_type())


def start(system: AnySystem, laid_out: AnyGame, cup: Cup) -> Outcome:
    return Run(system, blank(system, laid_out), cup, None).start(laid_out)


def answer(system: AnySystem, game: AnyGame, cup: Cup, side: str, action: object) -> Outcome:
    return Run(system, game, cup, side).answer(side, action)


class Run:
    """One action. It holds a working copy of the game, so an error leaves the caller's game as it was."""

    def __init__(self, system: AnySystem, game: AnyGame, cup: Cup, actor: str | None) -> None:
        self.game = game
        self._system, self._before, self._cup, self._actor = system, game, cup, actor
        self._stack = list(game.flow.stack)
        self._entries: list[tuple[AnyEntry, AnyGame]] = []
        self._final = self._answered = self._rechecking = False
        self._fresh: Asked | None = None

    def start(self, laid_out: AnyGame) -> Outcome:
        self.game = laid_out
        self.push([self._system.opening, *set_up_steps(laid_out.modules)])
        return self.play_on()

    def answer(self, side: str, action: object, key: str | None = None) -> Outcome:
        """Answer the side's question of that key, or else its first."""
        asked = (each for each in self.game.flow.asked if each.side == side and key in (None, each.key))
        self._fresh = next(asked, None)
        if self._fresh is None:
            raise Refusal("Nothing is asked of that side just now.")
        frame, self._answered = self._stack.pop(), True
        answers, question = {self._fresh.key: action}, question_of(self._fresh)
        if isinstance(question, TakeMeasure | RollDice):
            answers, self._fresh = self._entered(question, action), None
        self._stack.append(Frame(frame.step, frame.answers | answers))
        return self.play_on()

    def allow(self, asked: Asked, action: object) -> Outcome:
        """Answer with an action that is not checked."""
        frame = self._stack.pop()
        self._stack.append(Frame(frame.step, frame.answers | {f"{ALLOWED}-{asked.key}": action}))
        return self.answer(asked.side, action, asked.key)

    def _entered(self, question: TakeMeasure | RollDice, action: object) -> dict[str, Any]:
        """What a real table showed is logged as it is entered, whatever its step goes on to ask."""
        view = table_view(self.game, question.side)
        answer: Any = question.read(view, action)
        side = None if question.side == REFEREE else question.side
        self._log(question.describe(view, answer), side=side, seen_by=question.seen_by)
        if isinstance(question, RollDice):
            return {die.key: face for die, face in zip(question.dice, answer.faces, strict=True)}
        return {question.key: as_json(answer)}

    def keep_dice(self, spare: Spare | None) -> None:
        """Use these up wherever the same die is called for, so that a correction is no second chance."""
        self._cup.spare = spare or Spare()

    def intervene(self, act: Callable[[AnyUmpire], None]) -> None:
        """Change the game from outside its steps, as a referee does."""
        umpire: AnyUmpire = Umpire(self.game, self._cup, {})
        act(umpire)
        self._keep(umpire)

    def declare(self, side: str, declaration: Declaration) -> Outcome:
        """Any steps that it queues are resolved ahead of the one that is waiting."""

        def announced(umpire: AnyUmpire) -> None:
            text = f"{umpire.game.setup.side_name(side)} declared that {declaration.text}."
            umpire.log(text, *declaration.rules, side=side, seen_by=declaration.seen_by)
            declaration.change(umpire)

        with blaming(declaration.id):
            self.intervene(announced)
        return self.play_on()

    def push(self, steps: list[Step]) -> None:
        self._stack += [Frame(step.packed()) for step in reversed(steps)]

    def cancel_waiting_step(self) -> None:
        if self._stack:
            self._log(f"The step “{_title(self._stack.pop())}” was cancelled.")

    def cancel_steps_of(self, module: str) -> None:
        for frame in [frame for frame in self._stack if frame.step.name.startswith(f"{module}.")]:
            self._stack.remove(frame)
            self._log(f"The step “{_title(frame)}” was cancelled with its module.")

    def cancel_steps(self, is_void: Callable[[Packed], bool], why: str) -> None:
        for frame in [frame for frame in reversed(self._stack) if is_void(frame.step)]:
            self._stack.remove(frame)
            self._log(f"The step “{_title(frame)}” was cancelled, {why}.")

    def recheck(self) -> Outcome:
        """Rebuild after a referee's edit, and say of each open question whether it stands."""
        self._rechecking = True
        return self.rebuild(MAX_CANCELLED)

    def rebuild(self, forgiving: int = 1) -> Outcome:
        """Ask the open questions afresh, after an edit, a toggle or an upgrade."""
        return self.play_on(forgiving, was_asked=self.game.flow.asked)

    def play_on(self, forgiving: int = 0, was_asked: tuple[Asked, ...] = ()) -> Outcome:
        """Resolve steps until one asks or the game ends. Up to `forgiving` steps that fail are cancelled."""
        for _ in range(MAX_STEPS):
            if self.game.result:
                return self._close(Flow())
            frame = self._stack.pop() if self._stack else Frame(self._system.sequence.packed())
            fresh, self._fresh = self._fresh, None
            umpire: AnyUmpire = Umpire(self.game, self._cup, frame.answers, fresh.key if fresh else None)
            try:
                self._run(unpack(frame.step, Step), umpire)
                if umpire.unlogged:
                    raise RuntimeError("A step must log every die that it rolls")
            except Pause as pause:
                with blaming(frame.step.name):
                    return self._wait(frame, umpire, pause, fresh, was_asked)
            except Exception as error:
                if error is umpire.refusal:
                    raise
                if not forgiving:
                    raise RuleFault(frame.step.name) from error
                forgiving -= 1
                self._log(f"The step “{_title(frame)}” could not be resolved and was cancelled.")
                self._log_drawn(umpire, "Its dice were set aside.")
            else:
                self._keep(umpire)
        raise RuleFault(self._system.sequence.stored_as)

    def _run(self, step: Step, umpire: AnyUmpire) -> None:
        try:
            step.run(umpire)
        except DieWanted as wanted:
            raise Pause([dice_to_roll(step, self.game, self._cup, umpire.answers, wanted.die)]) from None

    def stop(self) -> Outcome:
        """End the action without running any rule, as must be possible even when one is broken."""
        return self._close(Flow() if self.game.result else self.game.flow)

    def shelve(self) -> Outcome:
        """Keep waiting on the same sides, without the questions, when these rules cannot ask them afresh."""
        self._log("A fault in the rules stopped play. Cancel the step, or rewind, export or end the game.")
        asked = tuple(replace(each, question=None) for each in self.game.flow.asked)
        return self._close(replace(self.game.flow, asked=asked))

    def _close(self, flow: Flow) -> Outcome:
        """Give each entry the changes made since the one before it.

        An action always has a public entry. The first of those opens it and the last takes whatever is left, so that
        neither the log nor a replay shows whether there were hidden ones.
        """
        game = replace(self.game, flow=flow)
        public = [number for number, (entry, _) in enumerate(self._entries, 1) if entry.seen_by == PUBLIC]
        if not public and (self._answered or self._entries or game != self._before):
            self._log(WENT_ON)
        public = public or [len(self._entries)]
        entries, logged = [], self._before
        for number, (entry, then) in enumerate(self._entries, 1):
            now = self._before if number < public[0] else then if number < public[-1] else game
            entries.append(replace(entry, actor=self._actor, opens=number == public[0], changes=between(logged, now)))
            logged = now
        return Outcome(game, entries, self._final)

    def _keep(self, umpire: AnyUmpire) -> None:
        self._report_lapses(umpire)
        self.game = umpire.whole
        self._entries += umpire.entries
        self._final |= umpire.met_secret or bool(umpire.rolls)
        self.push(umpire.next_steps)

    def _wait(
        self, frame: Frame, umpire: AnyUmpire, pause: Pause, fresh: Asked | None, was_asked: tuple[Asked, ...]
    ) -> Outcome:
        self._report_lapses(umpire)
        self._final |= umpire.met_secret or bool(umpire.rolls)
        self._log_drawn(umpire, "Dice were rolled, and wait for an answer.")
        if umpire.unread:
            # The step no longer asks that, so nothing has checked the answer.
            umpire.answers.pop(umpire.unread, None)
        elif fresh:
            self._acknowledge(fresh, umpire, sealed=len(self.game.flow.asked) > 1)
        asked = tuple(Asked(each.side, each.task, each.key, each.packed()) for each in pause.questions)
        standing = []
        put_off = any(each is last for each in self._stack for last in self._before.flow.stack[-1:])
        for side, task in dict.fromkeys((old.side, old.task) for old in was_asked if old.side != REFEREE):
            if all((side, task) != (new.side, new.task) for new in asked):
                fate = "will be asked again" if put_off else "no longer have"
                self._log(f"{self.game.setup.side_name(side)} {fate} to {task}.")
            else:
                standing.append(f"{self.game.setup.side_name(side)} still have to {task}")
        if standing and self._rechecking:
            self._log(f"The waiting step was rechecked: {listing(standing, 'and')}.")
        return self._close(Flow((*self._stack, Frame(frame.step, umpire.answers)), asked))

    def _acknowledge(self, asked: Asked, umpire: AnyUmpire, sealed: bool) -> None:
        name = self.game.setup.side_name(asked.side)
        question = question_of(asked)
        if not sealed or question is None:
            who, side = ("The referee", None) if asked.side == REFEREE else (name, asked.side)
            self._log(f"{who} answered when asked to {asked.task}.", side=side)
            return
        self._log(f"{name} gave a sealed answer when asked to {asked.task}.", side=asked.side)
        view = table_view(self.game, asked.side)
        if reminder := question.describe(view, question.read(view, umpire.answers[asked.key])):
            self._log(reminder, side=asked.side, seen_by=asked.side)

    def _report_lapses(self, umpire: AnyUmpire) -> None:
        for side, why in umpire.lapsed:
            self._log(f"Your sealed answer no longer fits and was dropped. {why}", side=side, seen_by=side)

    def _log_drawn(self, umpire: AnyUmpire, text: str) -> None:
        """The dice of a step that did not finish, in an entry for each audience."""
        drawn = [roll for roll in umpire.rolls.values() if roll.source == "drawn"]
        for stream in dict.fromkeys(roll.stream for roll in drawn):
            self._log(text, tuple(roll for roll in drawn if roll.stream == stream), seen_by=stream)

    def _log(self, text: str, rolls: tuple[Roll, ...] = (), side: str | None = None, seen_by: str = PUBLIC) -> None:
        entry: Entry[Any, Any] = Entry(text=text, turn=self.game.progress.turn, rolls=rolls, side=side, seen_by=seen_by)
        self._entries.append((entry, self.game))


def _title(frame: Frame) -> str:
    return frame.step.name.partition(".")[2].replace("_", " ")
