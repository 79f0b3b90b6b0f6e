"""Standing in for a seat, ruling on an order that the rules refused, and writing to the players."""

from random import Random
from typing import Any, Literal

from pydantic import Field

from app.engine.changes import apply
from app.engine.dice import Cup
from app.engine.errors import Refusal, RuleFault, blaming
from app.engine.questions import as_json, question_of
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC, AnyGame
from app.engine.umpire import AnyUmpire
from app.engine.views import view as view_of
from app.resolver import answering, computer, teams
from app.resolver.acts.base import Act, Told, Word, announce, console_of, require_sound, side_named
from app.resolver.errors import NotYours, Stale
from app.resolver.match import Appeal, Match, Seat
from app.resolver.sitting import Sitting, fresh_seed
from app.resolver.text import one_line, require_storable
from app.settings import MAX_MESSAGE, MAX_MESSAGES

MOST_REHEARSED = 30


class AnswerFor(Act):
    """One answer for an absent player: the rules' fallback, or failing that the computer's."""

    type: Literal["answer_for"]
    side: Word

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        name = side_named(view, self.side)
        if view.asked_of(self.side) is None:
            raise Refusal(f"Nothing is asked of {name} just now.")
        return Told(f"answer once for {name}")

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        announce(sitting, seat, announcement)
        game = sitting.match.game
        # Each seat that is waited for has its say, until one of them moves the game on.
        for absent in sitting.match.team(self.side):
            if sitting.match.game is game:
                computer.answer_for(sitting, sitting.match.seats[absent.id])


class RefereesOwn(Act):
    """Players cannot agree on one of these, since it needs someone who may know every secret."""


class OrderFor(RefereesOwn):
    """Any answer that the seat could give itself."""

    type: Literal["order_for"]
    seat: Word
    action: dict[str, Any]
    version: Word | None = Field(None, description="The seat's, to make sure that it has not moved meanwhile.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        match, absent = sitting.match, sitting.match.seat(self.seat)
        if self.version not in (None, match.version(absent)):
            raise Stale("The game has moved on since you last looked. Check the table, then try again.")
        if not (absent.side and teams.open_to(match, absent)):
            raise NotYours(f"Nothing is asked of {absent.title} just now.")
        # Which seat of a team is asked could tell whose unit is under a marker.
        return Told(f"act for {view.setup.side_name(absent.side)}")

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        announce(sitting, seat, announcement)
        if self.action.get("type") == answering.STAND_BY:
            answering.stand_by(sitting, sitting.match.seats[self.seat])
        else:
            answering.answer(sitting, sitting.match.seats[self.seat], self.action)


def appeal_of(match: Match, seat: Seat, action: dict[str, Any]) -> Appeal:
    """Made from the seat's own view, so it tells that seat nothing new."""
    asked = teams.open_to(match, seat) if seat.side else []
    seen, question = teams.seen_from(match, seat), question_of(asked[0] if asked else None)
    kinds = console_of(match).orders(seen, question) if question else {}
    if question is None or not kinds:
        raise Refusal(f"{seat.title} is not giving orders just now, so there is nothing to allow.")
    require_storable(action, "That order")
    order = question.parse(seen, action)
    title = next((title for title, kind in kinds.items() if type(order) is kind), None)
    unit, target = (seen.units.get(getattr(order, part, None) or "") for part in ("unit", "target"))
    if title is None or unit is None or unit.side != seat.side:
        raise Refusal("Only an order to one of the side's own units can be put to the referee.")
    answering.require_own(match, seat, unit.id)
    if getattr(order, "target", None) and target is None:
        raise Refusal("That order names a target which the side cannot see. Pick one that it can.")
    try:
        question.check(seen, order)
    except Refusal as refusal:
        text = f"{unit.name}: {title.lower()}" + (f", against {target.name}" if target else "")
        return Appeal(seat.id, as_json(order), text, refusal.detail, refusal.rule)
    raise Refusal("The rules allow that order. Give it in the usual way.")


class Allow(RefereesOwn):
    """Resolve an order that the rules refuse: the one that has been put to the referee, or else the one given."""

    type: Literal["allow"]
    seat: Word | None = None
    action: dict[str, Any] | None = None

    def _appeal(self, match: Match) -> Appeal:
        if self.seat and self.action:
            return appeal_of(match, match.seat(self.seat), self.action)
        return _open_appeal(match)

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        return _ruling("allow", sitting.match, self._appeal(sitting.match))

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        match, appeal = sitting.match, self._appeal(sitting.match)
        asked = teams.open_to(match, match.seats[appeal.by])[0]
        question, filled = question_of(asked), {}

        def make_way(umpire: AnyUmpire) -> None:
            if question:
                order = question.parse(view_of(match.game, asked.side), appeal.action)
                filled.update(as_json(console_of(match).allow(umpire, question, order)))

        def work(run: Run) -> Outcome:
            try:
                run.intervene(make_way)
                outcome = run.allow(asked, filled)
                _rehearse(match, outcome)
            except (Refusal, RuleFault) as error:
                why = error.detail if isinstance(error, Refusal) else "One of its steps cannot run."
                way_out = "Nothing was changed. Move or edit the units, or call a test, to get the same end."
                raise Refusal(f"The rules cannot resolve that order. {why} {way_out}") from error
            return outcome

        announce(sitting, seat, announcement)
        sitting.run(match.seats[appeal.by], work)


def _rehearse(match: Match, outcome: Outcome) -> None:
    """The order may pause for a reaction. Try the rest with other dice, so that a step that cannot run is met now."""
    game, rng, depth = match.game, Random(0), len(match.game.flow.stack)
    for _ in range(MOST_REHEARSED):
        # An export is checked entry by entry.
        for changes in (entry.changes for entry in outcome.entries if entry.changes):
            require_sound(match, game := apply(game, changes))
        question = question_of(game.flow.asked[0]) if len(game.flow.stack) > depth else None
        if question is None:
            return
        seen = view_of(game, question.side)
        with blaming(question.stored_as):
            action = as_json(question.fallback(seen) or question.random_answer(seen, rng))
        outcome = Run(match.system, game, Cup((fresh_seed(),)), None).answer(question.side, action, question.key)


class Uphold(RefereesOwn):
    """The rules' refusal stands."""

    type: Literal["uphold"]

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        return _ruling("turn down", sitting.match, _open_appeal(sitting.match))

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        announce(sitting, seat, announcement)
        sitting.book(appeal=None)


def _open_appeal(match: Match) -> Appeal:
    if match.ledger.appeal is None:
        raise Stale("No order is waiting for a ruling. It lapses when play goes on.")
    return match.ledger.appeal


def _ruling(verb: str, match: Match, appeal: Appeal) -> Told:
    side = match.seats[appeal.by].own_side
    text = f"{verb} an order of {match.game.setup.side_name(side)} that the rules refused"
    # An allowed order is seen as it is carried out. One that is turned down stays the side's own affair.
    if verb == "allow" and match.game.units[appeal.action["unit"]].seen_by == PUBLIC:
        return Told(text)
    return Told(text, f"{verb} “{appeal.text}”", side)


class Write(RefereesOwn):
    """A message is its own reason."""

    type: Literal["write"]
    text: str
    to: Word = Field(PUBLIC, description="`public` or a side.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        if sitting.match.ledger.messages >= MAX_MESSAGES:
            raise Refusal(f"This game has reached its limit of {MAX_MESSAGES:,} messages.")
        text = one_line(self.text, "A message", MAX_MESSAGE, required=True)
        return Told(text if self.to == PUBLIC else f"To {side_named(view, self.to)}: {text}")

    def perform(self, sitting: Sitting, seat: Seat, announcement: Told) -> None:
        sitting.note(announcement.text, "talk", seat, self.to)
        sitting.book(messages=sitting.match.ledger.messages + 1)
