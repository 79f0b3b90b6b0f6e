"""A seat's standing and queued orders, which no other seat can read."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.api.bodies import JsonRoute
from app.api.callers import CurrentVisit, SeatedCaller
from app.api.schemas import Body, Json
from app.engine.questions import as_json
from app.engine.standing import Answer
from app.resolver import standing
from app.site import CurrentSite

router = APIRouter(prefix="/games/{game_id}", tags=["standing orders"], route_class=JsonRoute)


class StandingBody(Body):
    side: dict[str, Json] = Field({}, description="`{answer, within?, percent?}` by topic.")
    units: dict[str, dict[str, Json]] = Field({}, description="The same by topic and then by unit.")


class TopicInfo(BaseModel):
    id: str
    name: str
    text: str
    answers: list[Answer]
    never: str = Field(description="What the answer `never` does.")
    by_unit: bool
    default: Json


class StandingOrders(StandingBody):
    topics: list[TopicInfo]


class QueueBody(Body):
    actions: list[Json]


class Labelled(BaseModel):
    label: str
    action: Json


class QueuedOrder(Labelled):
    watched: dict[str, str] = Field(description="The order lapses if one of these has changed when its time comes.")


class QueueInfo(BaseModel):
    queue: list[QueuedOrder]


class QueueOffers(BaseModel):
    units: list[str]
    orders: list[Labelled]


@router.get("/standing")
def read_standing(visit: CurrentVisit) -> StandingOrders:
    """This seat's standing orders, and the topics that it can set."""
    standing.require_player(visit.seat)
    topics = [
        TopicInfo.model_validate(
            vars(topic) | {"answers": topic.answers, "default": msgspec.to_builtins(topic.default)}
        )
        for topic in visit.match.system.doctrine.topics_in(visit.match.game)
    ]
    return StandingOrders(topics=topics, **msgspec.to_builtins(visit.seat.standing))


@router.put("/standing", status_code=204)
def set_standing(site: CurrentSite, caller: SeatedCaller, body: StandingBody) -> None:
    """Replace them all. A topic that is left out goes back to its default."""
    standing.set_orders(site.resolver, caller, lambda _: standing.read_orders(body.model_dump()))


@router.get("/queue")
def read_queue(visit: CurrentVisit) -> QueueInfo:
    """The orders that have yet to run, next first."""
    standing.require_player(visit.seat)
    return QueueInfo(
        queue=[QueuedOrder(label=each.label, action=each.action, watched=each.watched) for each in visit.seat.queue]
    )


@router.get("/queue/offers")
def queue_offers(visit: CurrentVisit, unit: Annotated[str | None, Query(max_length=48)] = None) -> QueueOffers:
    """The units that could be ordered next, and the orders of `unit` or, without one, of the side."""
    menu = standing.menu(visit.match, visit.seat, unit)
    orders = [Labelled(label=label, action=as_json(order)) for label, order in menu.orders]
    return QueueOffers(units=[each.id for each in menu.units], orders=orders)


@router.post("/queue", status_code=204)
def enqueue(site: CurrentSite, caller: SeatedCaller, body: QueueBody) -> None:
    """Add orders to the end of the queue: all of them, or none."""
    standing.enqueue(site.resolver, caller, body.actions)


@router.delete("/queue", status_code=204)
def clear_queue(site: CurrentSite, caller: SeatedCaller) -> None:
    """Drop every queued order."""
    standing.cut_queue(site.resolver, caller)
