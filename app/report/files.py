"""A report's downloads, which are the same from the page and the API."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import Response

from app.report.account import Report, report_of
from app.report.maps import image
from app.report.markdown import markdown
from app.resolver import pictures
from app.resolver.door import Resolver, Visit
from app.resolver.errors import NotFound

# An image that is opened on its own may draw, and do nothing else.
_ONLY_DRAWS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}


def as_markdown(resolver: Resolver, visit: Visit) -> Response:
    report = report_of(resolver, visit)
    return Response(markdown(report), media_type="text/markdown", headers=_saved_as(report, "md"))


def as_image(resolver: Resolver, visit: Visit, turn: int) -> Response:
    report = report_of(resolver, visit)
    for chapter in report.chapters:
        if chapter.turn.number == turn and chapter.has_map:
            svg = image(report, chapter, _picture(resolver, report))
            return Response(svg, media_type="image/svg+xml", headers=_ONLY_DRAWS)
    raise NotFound(f"The report has no map of turn {turn}.")


def as_zip(resolver: Resolver, visit: Visit) -> Response:
    report, packed = report_of(resolver, visit), BytesIO()
    picture = _picture(resolver, report)
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("report.md", markdown(report))
        for chapter in report.chapters:
            if chapter.has_map:
                archive.writestr(chapter.map_file, image(report, chapter, picture))
    return Response(packed.getvalue(), media_type="application/zip", headers=_saved_as(report, "zip"))


def _picture(resolver: Resolver, report: Report) -> bytes | None:
    with resolver.database.reading() as connection:
        return pictures.body_of(connection, report.view)


def _saved_as(report: Report, extension: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{report.view.setup.scenario}-report.{extension}"'}
