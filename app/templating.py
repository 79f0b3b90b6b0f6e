"""The templates, which draw both the pages and a report's maps."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import settings
from app.db.tables.base import in_utc
from app.engine.grid import COMPASS
from app.engine.odds import chance
from app.memo import Memo
from app.paths import TEMPLATES

CACHED_COUNTERS = 10_000

templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {"limits": settings, "compass": COMPASS, "chance": chance, "drawn_once": Memo(CACHED_COUNTERS)}
templates.filters |= {
    "json": lambda value: msgspec.json.encode(value).decode(),
    "combined": lambda first, second: {**first, **second},
    "query": urlencode,
    "utc": in_utc,
    "percent": lambda value: f"{value:.0%}",
    "signed": lambda value: f"{value:+}".replace("-", "−"),
}


def render(template: str, **context: Any) -> str:
    return templates.get_template(template).render(context)
