"""A turn's map, drawn by the game's own templates: for the page, and as an image that needs nothing else."""

import re
from base64 import b64encode
from functools import cache
from typing import Any

from app.library.pictures import MEDIA_TYPE
from app.paths import STATIC
from app.report.account import Chapter, Report
from app.settings import MAX_REPORT_PICTURE_BYTES
from app.templating import render

_SHEETS = ("site.css", "map.css", "tabletop.css")
_LINKED_SHEET = re.compile(r'<link rel="stylesheet" href="/static/css/([\w-]+\.css)">')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def drawing(report: Report, chapter: Chapter) -> dict[str, Any]:
    """The table at the end of the turn, with its moves and fire."""
    system, view = report.system, chapter.turn.view
    drawn = (entry for entry in chapter.turn.entries if not system.chronicle.signals.intersection(entry.rules[:1]))
    marks = tuple(dict.fromkeys(mark for entry in drawn for mark in entry.marks))
    return {"ground": system.draw_ground(view.setup), "scene": system.draw_scene(view, None, {}, marks)}


def image(report: Report, chapter: Chapter, picture: bytes | None) -> str:
    """Standalone SVG. `picture` is the one under the terrain, which every image has to carry for itself."""
    symbols = render("report/symbols.html", report=report)
    sheets = (*_SHEETS, *_LINKED_SHEET.findall(symbols), "report-map.css")
    carried = picture if picture and len(picture) <= MAX_REPORT_PICTURE_BYTES else None
    svg = render(
        "report/image.svg",
        report=report,
        chapter=chapter,
        picture=report.view.setup.picture if carried else None,
        symbols=_LINKED_SHEET.sub("", symbols),
        styles="".join(map(_sheet, sheets)),
        **drawing(report, chapter),
    )
    if carried:
        svg = re.sub(r'href="/pictures/\w*"', f'href="data:{MEDIA_TYPE};base64,{b64encode(carried).decode()}"', svg)
    return _NOT_IN_XML.sub("", svg)


@cache
def _sheet(name: str) -> str:
    return (STATIC / "css" / name).read_text(encoding="utf-8")
