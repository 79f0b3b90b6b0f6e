"""Queued orders: a side's next actions, given while it waits. They run until something that they rest on changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.questions import Action, AnyQuestion, as_json
from app.engine.state import AnyGame, Id, Prose, Record, Unit

MAX_QUEUED = 40


class Queued(Record, frozen=True, kw_only=True):
    action: dict[str, Any]
    label: Prose
    unit: Id | None = None
    # What the order rests on, in words: {"Alpha's confidence": "steady"}.
    watched: dict[Prose, Prose] = {}


Queue = Annotated[tuple[Queued, ...], Meta(max_length=MAX_QUEUED)]


@dataclass(frozen=True, kw_only=True)
class Queueing:
    """What a system declares, so that its players can queue orders. Each function is given the side's own view."""

    # The question of a side's go.
    question: Callable[[str], AnyQuestion]
    # The view as it would be at that side's next go, were nothing else to happen first.
    next_go: Callable[[AnyGame, str], AnyGame]
    # The view after one of its legal orders has gone as planned, ready for the one after.
    after: Callable[[AnyGame, str, Any], AnyGame]
    # The units that could be given an order, and the legal orders of one of them or, for None, of the side.
    ready: Callable[[AnyGame, str], Sequence[Unit]]
    offers: Callable[[AnyGame, str, Any], Iterable[Action]]
    label: Callable[[AnyGame, Any], str]
    # What an order to that unit, or for None to the side, rests on. Stopping is a pause that the enemy can see, so
    # this holds nothing that they could not work out.
    watch: Callable[[AnyGame, str, str | None], dict[str, str]]
    # An order that events have already carried out, and is passed over.
    is_moot: Callable[[AnyGame, dict[str, Any]], bool] = lambda view, action: False

    def foreseen(self, view: AnyGame, side: str, queue: Queue) -> AnyGame:
        """The view in which one more order would be given. Orders that no longer fit are left to lapse in turn."""
        planned = self.next_go(view, side)
        for queued in queue:
            try:
                planned = self.after(planned, side, self.question(side).read(planned, queued.action))
            except Refusal:
                continue
        return planned

    def extended(self, view: AnyGame, side: str, queue: Queue, posted: Sequence[object]) -> Queue:
        if len(queue) + len(posted) > MAX_QUEUED:
            raise Refusal(f"A queue holds at most {MAX_QUEUED} orders. Let some of them run first.")
        planned = self.foreseen(view, side, queue)
        for each in posted:
            action = self.question(side).read(planned, each)
            unit_id = getattr(action, "unit", None)
            label, watched = self.label(planned, action), self.watch(view, side, unit_id)
            queue = (*queue, Queued(action=as_json(action), label=label, unit=unit_id, watched=watched))
            planned = self.after(planned, side, action)
        return queue

    def objection(self, view: AnyGame, side: str, queued: Queued) -> Refusal | None:
        """Why the order cannot run, now that its time has come."""
        now = self.watch(view, side, queued.unit)
        changes = [
            f"{what}: {old} before, {now[what]} now."
            for what, old in queued.watched.items()
            if now.get(what, old) != old
        ]
        if changes:
            return Refusal(" ".join(changes))
        try:
            self.question(side).read(view, queued.action)
        except Refusal as refusal:
            return refusal
        return None

    def carried_over(self, before: AnyGame, after: AnyGame, side: str, queue: Queue) -> Queue:
        """What one queued order did is no news to those behind it. What had changed before it still is."""
        units = {queued.unit for queued in queue}
        was, now = ({unit: self.watch(view, side, unit) for unit in units} for view in (before, after))

        def updated(queued: Queued) -> Queued:
            news = {what: old for what, old in queued.watched.items() if was[queued.unit].get(what, old) != old}
            return replace(queued, watched=now[queued.unit] | news)

        return tuple(map(updated, queue))
