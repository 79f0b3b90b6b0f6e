"""Reads the table in routes.txt, whose head says how a line is written."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from fastapi.routing import iter_route_contexts

TABLE = Path(__file__).with_name("routes.txt")
PEOPLE = ("owner", "ally", "opponent", "outsider", "stranger", "operator")
SUCCESSES = ("ok", "did", "own")
REFUSALS = ("401", "403", "404")
_KEYS = {"json", "form", "query", "file", "body", "browser", "first", "reveals"}


@dataclass(frozen=True)
class Line:
    number: int
    method: str
    path: str
    outcomes: dict
    request: dict

    @property
    def route(self):
        return f"{self.method} {self.path}"

    @property
    def parameters(self):
        return re.findall(r"{(\w+)}", self.path)


def read_line(number, text):
    method, path, *rest = text.split(maxsplit=2 + len(PEOPLE))
    outcomes, request, where = rest[: len(PEOPLE)], "".join(rest[len(PEOPLE) :]), f"{TABLE.name}:{number}"
    if len(outcomes) < len(PEOPLE) or not set(outcomes) <= {*SUCCESSES, *REFUSALS}:
        raise ValueError(f"{where}: give one of {SUCCESSES + REFUSALS} for each of {PEOPLE}")
    line = Line(number, method, path, dict(zip(PEOPLE, outcomes, strict=True)), yaml.safe_load(f"{{{request}}}"))
    if unknown := line.request.keys() - _KEYS - set(line.parameters):
        raise ValueError(f"{where}: {sorted(unknown)} is neither in the path nor one of {sorted(_KEYS)}")
    return line


LINES = [
    read_line(number, text)
    for number, text in enumerate(TABLE.read_text().splitlines(), 1)
    if text.strip() and not text.startswith("#")
]


def routes_of(app):
    """Each method and path that the app answers, with its function. A mount counts as one GET."""
    return {
        f"{method} {route.path_format}": getattr(route, "endpoint", None)
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ["GET"]
    }


def unlisted(app):
    """A route needs a line on which somebody succeeds, or its refusals might be those of a bad request."""
    listed = {line.route for line in LINES if set(line.outcomes.values()) & set(SUCCESSES)}
    return [route for route in routes_of(app) if route not in listed]
