"""The battle report: a page to print, and its files for a forum."""

from fastapi import APIRouter, Response

from app.report import files, maps
from app.report.account import report_of
from app.report.markdown import markdown
from app.site import CurrentSite
from app.web.browsers import CurrentCaller, ShownVisit
from app.web.rendering import page
from app.web.table import sheet_of

router = APIRouter(prefix="/games/{game_id}")


@router.get("/report")
def report_page(site: CurrentSite, caller: CurrentCaller, visit: ShownVisit) -> Response:
    report = report_of(site.resolver, visit)
    drawings = {each.turn.number: maps.drawing(report, each) for each in report.chapters if each.has_map}
    sheet = sheet_of(visit, caller)
    return page("report/page.html", sheet=sheet, report=report, drawings=drawings, markdown=markdown(report))


@router.get("/report.md")
def report_markdown(site: CurrentSite, visit: ShownVisit) -> Response:
    return files.as_markdown(site.resolver, visit)


@router.get("/report.zip")
def report_zip(site: CurrentSite, visit: ShownVisit) -> Response:
    return files.as_zip(site.resolver, visit)


@router.get("/report/turn-{turn}.svg")
def report_map(site: CurrentSite, visit: ShownVisit, turn: int) -> Response:
    return files.as_image(site.resolver, visit, turn)
