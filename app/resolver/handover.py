"""Passing units from one seat of a side to another."""

from collections.abc import Collection

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.state import PUBLIC, Unit, sees
from app.engine.views import view
from app.resolver import teams
from app.resolver.door import Caller, Resolver
from app.resolver.errors import NotYours
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting


def may_take_from(by: Seat, seat: Seat) -> bool:
    """A team-mate who never turns up must not hold up the side, so the units of an empty seat are there to take."""
    return by.role == "referee" or (by.side == seat.side and (by.id == seat.id or not seat.claimed))


def units_of(match: Match, seat: Seat, viewer: str) -> list[Unit]:
    """A seat's units, as far as the viewer knows them. A face-down marker's seat would say nothing true."""
    seen, takes_orders = view(match.game, viewer).units.values(), match.system.doctrine.takes_orders
    own = [unit for unit in seen if unit.side == seat.side and (takes_orders(unit) or unit.seen_by != PUBLIC)]
    return [unit for unit in own if unit.id in seat.units] if match.mates(seat) else own


def hand_over(resolver: Resolver, caller: Caller, unit_ids: Collection[str], to: str) -> None:
    with resolver.sit(caller) as (sitting, by):
        match, taker = sitting.match, sitting.match.seat(to)
        if by.role == "spectator" or (by.role == "player" and taker.side not in (None, by.side)):
            raise NotYours("Only the seats of that side, or the referee, can move its units between seats.")
        if not match.mates(taker):
            raise Refusal(f"{taker.title} has no team-mate. A unit passes between two seats of one side.")
        if match.game.result:
            raise Refusal("The battle is over.")
        if not unit_ids:
            raise Refusal("Pick at least one unit to hand over.")
        sitting.require_room()
        units = [_movable(match, by, unit_id, taker) for unit_id in dict.fromkeys(unit_ids)]
        for giver in match.mates(taker):
            # Who holds a hidden unit is as secret as the unit.
            for audience in dict.fromkeys(unit.seen_by for unit in units):
                if names := [unit.name for unit in units if unit.id in giver.units and unit.seen_by == audience]:
                    sitting.note(_told(by, giver, taker, listing(names, "and")), "seat", by, audience)
        transfer(sitting, [unit.id for unit in units], taker)


def _movable(match: Match, by: Seat, unit_id: str, taker: Seat) -> Unit:
    unit: Unit | None = match.game.units.get(unit_id)
    if unit is None or unit.side != taker.side or not sees(by.viewer, unit.seen_by):
        raise Refusal(f"The side of {taker.title} has no unit {unit_id!r}.")
    giver = next(seat for seat in match.team(unit.side) if unit_id in seat.units)
    if not may_take_from(by, giver):
        raise NotYours(f"{unit.name} belongs to {giver.name}. Only they or the referee can hand it over.")
    if giver.id == taker.id:
        raise Refusal(f"{taker.title} already has {unit.name}. Pick another seat.")
    if head := match.game.units.get(unit.goes_with or ""):
        raise Refusal(f"{unit.name} goes with {head.name}. Hand that over, and both change seats.")
    return unit


def _told(by: Seat, giver: Seat, taker: Seat, names: str) -> str:
    if by.id == giver.id:
        return f"{by.name} handed {names} to {taker.title}."
    if by.id == taker.id:
        return f"{by.name} took over {names} from {giver.title}."
    return f"{'The referee' if by.role == 'referee' else by.name} moved {names} from {giver.title} to {taker.title}."


def transfer(sitting: Sitting, unit_ids: Collection[str], taker: Seat) -> None:
    """The orders that were left for those units go no further: they were their old seat's."""
    before = sitting.match
    moved = {*unit_ids, *(unit.id for unit in before.game.units.values() if unit.goes_with in unit_ids)}
    for giver in (seat for seat in before.mates(taker) if moved.intersection(seat.units)):
        if any(queued.unit in moved for queued in giver.queue):
            sitting.lapse_queue(giver.id, f"A unit in the queue has passed to {taker.title}.")
        kept = {
            topic: {key: order for key, order in orders.items() if key not in moved}
            for topic, orders in giver.standing.units.items()
        }
        units = tuple(key for key in giver.units if key not in moved)
        sitting.reseat(giver.id, units=units, standing=replace(giver.standing, units=kept), **teams.AT_THE_TABLE)
    sitting.reseat(taker.id, units=tuple(sorted({*taker.units, *moved})), **teams.AT_THE_TABLE)
    sitting.update_seats(before)
    if [seat.id for seat in teams.voters(before)] != [seat.id for seat in teams.voters(sitting.match)]:
        sitting.lapse_proposal()
