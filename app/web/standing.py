"""Leaving standing orders, and queueing the next ones from a list or on the map."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Form, Request, Response
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.standing import Standing
from app.resolver import standing, teams
from app.resolver.door import Caller, Visit
from app.site import CurrentSite
from app.web.battle import then_the_table
from app.web.browsers import CurrentCaller, CurrentVisit
from app.web.forms import Fields, group
from app.web.rendering import page, redirect
from app.web.table import sheet_of

router = APIRouter(prefix="/games/{game_id}")


@router.get("/standing")
def orders_page(caller: CurrentCaller, visit: CurrentVisit, unit: str = "", saved: str = "") -> Response:
    standing.require_player(visit.seat)
    sheet, doctrine = sheet_of(visit, caller), visit.match.system.doctrine
    why_no_queue = standing.why_no_queue(visit.match, visit.seat)
    return page(
        "standing/orders.html",
        sheet=sheet,
        topics=doctrine.topics_in(sheet.game),
        units=doctrine.units(teams.seen_from(visit.match, visit.seat), visit.seat.own_side),
        saved=saved,
        why_no_queue=why_no_queue,
        menu=None if why_no_queue else standing.menu(visit.match, visit.seat, unit),
    )


@router.post("/standing")
def save_orders(
    request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, fields: Fields
) -> Response:
    """One topic's form: `side.answer`, `side.within` and `side.percent`, and the same after `unit.<id>`."""
    standing.require_player(visit.seat)
    topic, rows = fields.get("topic", ""), group(fields, "unit")
    by_unit = {
        key: order for key in sorted({name.partition(".")[0] for name in rows}) if (order := _order(group(rows, key)))
    }
    posted = standing.read_orders({"side": {topic: _order(group(fields, "side"))}, "units": {topic: by_unit}})

    def change(old: Standing) -> Standing:
        return replace(old, side=old.side | posted.side, units=old.units | posted.units)

    standing.set_orders(site.resolver, caller, change)
    return _back(request, caller, visit, f"saved={topic}#topic-{topic}")


@router.post("/queue")
def enqueue(
    request: Request, site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit, action: Annotated[str, Form()]
) -> Response:
    standing.enqueue(site.resolver, caller, [_decoded(action)])
    queue = site.resolver.look(caller).seat.queue
    return _back(request, caller, visit, f"unit={queue[-1].unit or '' if queue else ''}#queue")


@router.post("/queue/cut")
def cut_queue(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    visit: CurrentVisit,
    last: Annotated[bool, Form()] = False,
) -> Response:
    standing.cut_queue(site.resolver, caller, 1 if last else None)
    return _back(request, caller, visit, "#queue")


@router.post("/plan")
def plan(site: CurrentSite, caller: CurrentCaller, action: Annotated[str, Form()]) -> Response:
    posted = _decoded(action)
    return then_the_table(site, caller, lambda: standing.enqueue(site.resolver, caller, [posted]), {"planning": "1"})


@router.post("/plan/undo")
def undo_plan(site: CurrentSite, caller: CurrentCaller) -> Response:
    return then_the_table(site, caller, lambda: standing.cut_queue(site.resolver, caller, 1), {"planning": "1"})


def _decoded(action: str) -> object:
    try:
        return msgspec.json.decode(action)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal("That is not an order. Pick one from the list.") from None


def _order(row: dict[str, str]) -> dict[str, Any]:
    """A row shows its limits whatever its answer, and has no answer when it follows the side."""
    names = ("answer", "within", "percent") if row.get("answer") == "when" else ("answer",)
    return {name: row[name] for name in names if row.get(name)}


def _back(request: Request, caller: Caller, visit: Visit, rest: str) -> Response:
    # The seat is named, since saving an order can pass the move to another seat of this browser.
    return redirect(request, f"/games/{caller.game_id}/standing?seat={visit.seat.id}&{rest}")
