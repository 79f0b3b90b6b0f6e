"""Posting a form from a real table, and the big screen. The battle's own routes serve the rest."""

from dataclasses import replace
from math import isfinite
from typing import Any

import msgspec
from fastapi import APIRouter, Response
from starlette.datastructures import MultiDict

from app.engine.asks import filled_in
from app.engine.errors import Refusal
from app.engine.state import REFEREE
from app.resolver import play
from app.site import CurrentSite
from app.web.battle import Text, then_the_table
from app.web.browsers import CurrentCaller, CurrentVisit, ShownVisit
from app.web.real_table.view import for_the_room
from app.web.rendering import page

router = APIRouter(prefix="/games/{game_id}")


@router.post("/entries")
def enter(site: CurrentSite, caller: CurrentCaller, visit: ShownVisit, filled: Text) -> Response:
    """`filled` is a form's names and values, as a JSON list of pairs."""
    try:
        form = MultiDict(msgspec.json.decode(filled, type=list[tuple[str, str]]))
        posted = play.Posted(str(form.get("version")), _action(form))
    except (msgspec.DecodeError, RecursionError, ValueError):
        raise Refusal("That could not be read. Type a number in figures, or reload the page.") from None
    acting = replace(caller, seat_id=REFEREE if visit.borrowed else str(form.get("acting")))
    keep, shown_as = {"unit": str(form.get("unit", ""))}, visit.seat.id if visit.borrowed else ""
    return then_the_table(site, caller, lambda: play.act(site.resolver, acting, posted), keep, shown_as)


def _action(form: MultiDict) -> dict[str, Any]:
    """Each `one` or `several` names an ask, whose answers are JSON under `ask.<name>`."""
    action = msgspec.json.decode(str(form.get("action")), type=dict[str, Any])
    given = [(str(name), _answer(form, str(name))) for name in form.getlist("one")]
    given += [(str(name), _ticked(form, str(name))) for name in form.getlist("several")]
    match form.get("into"):
        case "faces":
            return action | {"faces": [face for _, face in given if face is not None]}
        case "values":
            return action | {"values": filled_in({}, given)}
    return filled_in(action, given)


def _ticked(form: MultiDict, name: str) -> list[Any]:
    return [msgspec.json.decode(str(each)) for each in form.getlist(f"ask.{name}")]


def _answer(form: MultiDict, name: str) -> Any:
    """A typed number outranks a button."""
    if typed := str(form.get(f"typed.{name}", "")).strip():
        number = float(typed)
        if not isfinite(number):
            raise ValueError(typed)
        return int(number) if number.is_integer() else number
    return next(iter(_ticked(form, name)), None)


@router.get("/screen")
def screen(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    return page("real_table/screen.html", table=for_the_room(site.resolver, visit, caller))


@router.get("/screen/changes")
def screen_changes(site: CurrentSite, caller: CurrentCaller, visit: CurrentVisit) -> Response:
    return page("real_table/screen_changes.html", table=for_the_room(site.resolver, visit, caller))
