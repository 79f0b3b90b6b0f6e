"""Nothing that was released has gone or changed, and the comparison would notice each kind of break."""

from typing import Annotated, Literal

import pytest
import typer
from fastapi import FastAPI, Header, Query
from pydantic import BaseModel, Field, create_model

from tests.compatibility import breaks, surface


@pytest.mark.parametrize("part", surface.PARTS)
def test_nothing_that_was_released_is_broken(part, library):
    found = surface.broken(part, surface.as_it_is(part, library))
    assert not found, "\n".join(["This breaks a release. See docs/compatibility.md.", *found])


class March(BaseModel):
    type: Literal["march"]
    hours: int


class Halt(BaseModel):
    type: Literal["halt"]


class Unit(BaseModel):
    name: str
    parts: list["Unit"]


class Renamed(BaseModel):
    title: str
    parts: list["Renamed"]


BODY = {
    "name": (str, Field(max_length=40)),
    "count": (int, Field(1, ge=1, le=9)),
    "side": (Literal["red", "blue"], "red"),
    "note": (str | None, None),
    "order": (March | Halt | None, None),
    "tags": (list[str], []),
}
REPLY = {"id": (str, ...), "odds": (float, ...), "status": (Literal["on", "off"], ...), "units": (list[Unit], ...)}


def document(body=None, reply=None, path="/games", method="POST", status=200, page=None, key=""):
    """Of a small API. A field that is given as None is left out."""
    taken, given = (
        create_model(name, **{key: each for key, each in fields.items() if each})
        for name, fields in (("Taken", BODY | (body or {})), ("Given", REPLY | (reply or {})))
    )
    page = Query(**{"default": 1, "le": 9, "alias": "page"} | (page or {}))

    def route(body: taken, number: int = page, key: str = Header(key)) -> given: ...

    app = FastAPI()
    app.add_api_route(path, route, methods=[method], status_code=status)
    return app.openapi()


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"path": "/battles"}, "POST /games: is gone"),
        ({"method": "PUT"}, "POST /games: is gone"),
        ({"status": 201}, "reply 200: is gone"),
        ({"page": {"alias": "p"}}, "query page: is gone"),
        ({"page": {"le": 8}}, "maximum is now 8"),
        ({"page": {"default": 2}}, "its default was 1"),
        ({"key": ...}, "header key: is now required"),
        ({"body": {"note": None}}, ".note: is gone"),
        ({"body": {"more": (int, ...)}}, ".more: is now required"),
        ({"body": {"note": (str | None, ...)}}, ".note: is now required"),
        ({"body": {"note": (str, None)}}, ".note: is no longer null"),
        ({"body": {"name": (int, ...)}}, ".name: is no longer string"),
        ({"body": {"name": (str, Field(max_length=39))}}, ".name: maxLength is now 39"),
        ({"body": {"name": (str, Field(max_length=40, pattern="^a"))}}, ".name: pattern is now"),
        ({"body": {"name": (Literal["a", "b"], ...)}}, ".name: now has a fixed list"),
        ({"body": {"count": (int, Field(1, gt=0, le=9))}}, ".count: exclusiveMinimum is now 0"),
        ({"body": {"count": (int, Field(1, ge=2, le=9))}}, ".count: minimum is now 2"),
        ({"body": {"count": (int, Field(2, ge=1, le=9))}}, ".count: its default was 1"),
        ({"body": {"side": (Literal["red"], "red")}}, ".side: 'blue' is no longer a choice"),
        ({"body": {"order": (Halt | None, None)}}, ".order: is no longer of type 'march'"),
        ({"body": {"tags": (list[int], [])}}, ".tags[]: is no longer string"),
        ({"reply": {"id": None}}, ".id: is gone"),
        ({"reply": {"id": (int, ...)}}, ".id: can now be integer"),
        ({"reply": {"id": (str | None, ...)}}, ".id: can now be null"),
        ({"reply": {"id": (str, "")}}, ".id: can now be left out"),
        ({"reply": {"status": (Literal["on", "over"], ...)}}, ".status: 'off' is no longer a choice"),
        ({"reply": {"units": (list[Renamed], ...)}}, ".units[].name: is gone"),
    ],
)
def test_a_break_in_the_api_is_caught(change, told):
    assert told in "\n".join(breaks.in_openapi(document(), document(**change)))


def test_additions_to_the_api_are_not_breaks():
    wider = {"more": (int, 0), "name": (str, ""), "count": (float, 1), "side": (Literal["red", "blue", "green"], "red")}
    fuller = {"more": (int, ...), "odds": (int, ...), "status": (Literal["on", "off", "paused"], ...)}
    new = document(body=wider, reply=fuller, page={"le": 99})
    new["paths"]["/battles"] = new["paths"]["/games"]
    assert breaks.in_openapi(document(), new) == []


def commands(function, name="play"):
    app = typer.Typer(add_completion=False)
    app.command(name)(function)
    app.command("other")(lambda: None)
    return surface.commands(None, app)


Games = Annotated[int, typer.Option(max=9)]


def released(scenario: str, games: Games = 1, quiet: bool = False): ...
def added(
    scenario: str, side: Annotated[str, typer.Argument()] = "", games: int = 1, quiet: bool = False, x: int = 1
): ...
def renamed(scenario: str, battles: Games = 1, quiet: bool = False): ...
def narrowed(scenario: str, games: Annotated[int, typer.Option(max=8)] = 1, quiet: bool = False): ...
def other_default(scenario: str, games: Games = 2, quiet: bool = False): ...
def takes_a_value(scenario: str, games: Games = 1, quiet: str = ""): ...
def needs_more(scenario: str, side: str, games: Games = 1, quiet: bool = False): ...


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (renamed, "play.--games: is gone"),
        (narrowed, "play.--games: maximum is now 8"),
        (other_default, "play.--games: its default was 1"),
        (takes_a_value, "play.--quiet: is no longer boolean"),
        (needs_more, "play.argument 2: is now required"),
    ],
)
def test_a_break_in_a_command_is_caught(function, told):
    assert told in breaks.in_shapes(commands(released), commands(function))


def test_a_command_may_gain_flags_but_not_go():
    assert breaks.in_shapes(commands(released), commands(added)) == []
    assert breaks.in_shapes(commands(released), commands(released, "fight")) == ["play: is gone"]


def test_a_stored_name_or_field_or_a_house_rule_term_that_goes_is_caught():
    records, ids = surface.as_released("records"), surface.as_released("ids")
    del records["shapes"]["stored stargrunt.reaction"], records["$defs"]["HouseRule"]["properties"]["marker"]
    found = surface.broken("records", records)
    assert "stored stargrunt.reaction: is gone" in found
    assert "portable export.game.setup.house_rules[].marker: is gone" in found
    ids["portable house-rule terms"].remove("modify close-combat")
    assert surface.broken("ids", ids) == ["portable house-rule terms: modify close-combat is gone"]
