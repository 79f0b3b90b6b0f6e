"""Who may do a referee's act: the referee alone or, where there is none, all the players together."""

from typing import Any

from msgspec.structs import replace
from pydantic import TypeAdapter

from app.engine.errors import Refusal
from app.engine.state import PUBLIC
from app.engine.views import view
from app.resolver import teams
from app.resolver.acts import Act, AnyAct, EndGame, RefereesOwn, Rewind, Told, Write
from app.resolver.acts.seats import appeal_of
from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotYours, Stale
from app.resolver.match import Proposal, Seat
from app.resolver.sitting import Sitting
from app.resolver.text import one_line
from app.settings import MAX_MESSAGE

ACTS: TypeAdapter[AnyAct] = TypeAdapter(AnyAct)


def request(resolver: Resolver, caller: Caller, act: Act) -> Proposal | None:
    """Do the act, or put it to the other players and return the open proposal."""
    with resolver.sit(caller) as (sitting, seat):
        _authorise(sitting, seat, act)
        told = _describe(sitting, seat, act)
        if seat.role == "referee":
            act.perform(sitting, seat, told if isinstance(act, Write) else _announced("The referee decided", told))
            return None
        text = told.text
        if open_proposal := sitting.match.ledger.proposal:
            raise Refusal(f"First settle or withdraw the proposal to {open_proposal.text}.")
        approved = (seat.id, *(player.id for player in sitting.match.players if player.is_computer))
        number = sitting.match.ledger.length_for(PUBLIC) + 1
        proposal = Proposal(number, seat.id, text, act.model_dump(), approved)
        sitting.note(f"{seat.name} proposed to {text}.", "referee", seat)
        _settle(sitting, proposal)
        return sitting.match.ledger.proposal


def vote(resolver: Resolver, caller: Caller, number: int, approve: bool) -> Proposal | None:
    """A single refusal, the proposer's too, closes a proposal."""
    with resolver.sit(caller) as (sitting, seat):
        proposal = sitting.match.ledger.proposal
        if seat.side is None:
            raise NotYours("Only the players vote on a proposal.")
        if proposal is None or proposal.number != number:
            raise Stale("That proposal is no longer open.")
        if not approve:
            sitting.book(proposal=None)
            verb = "withdrew" if seat.id == proposal.by else "declined"
            sitting.note(f"{seat.name} {verb} the proposal to {proposal.text}.", "referee", seat)
        elif seat.id not in proposal.approved:
            sitting.note(f"{seat.name} agreed to the proposal.", "referee", seat)
            _settle(sitting, replace(proposal, approved=(*proposal.approved, seat.id)))
        return sitting.match.ledger.proposal


def _settle(sitting: Sitting, proposal: Proposal) -> None:
    if any(player.id not in proposal.approved for player in teams.voters(sitting.match)):
        sitting.book(proposal=proposal)
        return
    sitting.book(proposal=None)
    act, proposer = ACTS.validate_python(proposal.act), sitting.match.seats[proposal.by]
    # The proposer may have played on since, or a referee arrived.
    _authorise(sitting, proposer, act)
    if (told := _describe(sitting, proposer, act)).text != proposal.text:
        raise Refusal("The table has changed since that was proposed. Decline it, and propose it afresh.")
    act.perform(sitting, proposer, _announced("The players agreed", told))


def appeal(resolver: Resolver, caller: Caller, action: dict[str, Any]) -> None:
    """Put an order that the rules refuse to the referee. The other side hears nothing until there is a ruling."""
    with resolver.sit(caller) as (sitting, seat):
        side = seat.own_side
        if not sitting.match.has_referee:
            raise Refusal("This game has no referee to ask. Propose a change to the other players instead.")
        sitting.require_room()
        put = appeal_of(sitting.match, seat, action)
        if put != sitting.match.ledger.appeal:
            sitting.book(appeal=put)
            text = f"{seat.name} asked the referee to allow “{put.text}”. The rules said: {put.refusal}"
            sitting.note(text, "referee", seat, side, *filter(None, [put.rule]))


def _announced(who: str, told: Told) -> Told:
    return Told(f"{who} to {told.text}.", told.secret and f"{who} to {told.secret}.", told.seen_by)


def _authorise(sitting: Sitting, seat: Seat, act: Act) -> None:
    if seat.role == "spectator":
        raise NotYours("Spectators cannot change the game.")
    if seat.role != "referee" and isinstance(act, RefereesOwn):
        raise NotYours("Only a referee can do that.")
    if sitting.match.ledger.campaign and any(each.is_computer for each in sitting.match.players):
        raise NotYours("The computer would agree to anything, and this battle counts in a campaign. Ask its organiser.")
    is_draw = isinstance(act, EndGame) and not act.winner
    if seat.role == "player" and sitting.match.has_referee and not is_draw:
        raise NotYours("This game has a referee, and that is theirs to do. Ask in the table talk.")


def _describe(sitting: Sitting, seat: Seat, act: Act) -> Told:
    if sitting.match.game.result and not isinstance(act, Rewind | Write):
        raise Refusal("The battle is over. Rewind it to play on.")
    if not isinstance(act, EndGame):
        sitting.require_room()
    reason = one_line(act.reason, "A reason", MAX_MESSAGE)
    told = act.describe(sitting, seat, view(sitting.match.game, seat.viewer))
    if isinstance(act, Write) or not (reason or seat.role == "referee"):
        return told
    if not reason:
        raise Refusal("Give a reason. It goes in the log with the act.")
    why = f" (reason: “{reason}”)"
    # The reason for a secret act could give it away. That for a proposal is meant for those who vote.
    if told.secret and seat.role == "referee":
        return Told(told.text, told.secret + why, told.seen_by)
    return Told(told.text + why, told.secret, told.seen_by)
