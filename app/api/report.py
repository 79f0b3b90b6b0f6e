"""The battle report, as the caller's seat may see it."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api.callers import CurrentVisit
from app.engine.chronicle import Return
from app.engine.luck import Luck
from app.report import files
from app.report.account import Army, Passage, report_of
from app.site import CurrentSite

router = APIRouter(prefix="/games/{game_id}", tags=["report"])


class ReportedSide(BaseModel):
    id: str
    name: str
    players: list[str]
    strength: int
    lost: int
    units: list[Return]
    luck: Luck
    verdict: str = Field(description="What its luck amounts to, given the number of dice.")


class ReportedTurn(BaseModel):
    turn: int
    story: list[Passage]
    lost: dict[str, int] = Field(description="By side, from the start of the battle.")
    map: str | None = Field(description="The image's address, relative to the report's.")


class BattleReport(BaseModel):
    name: str
    outcome: str
    winner: str | None
    standpoint: str
    counted_in: str
    sides: list[ReportedSide]
    turns: list[ReportedTurn]
    about_luck: str


def _file(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


@router.get("/report")
def read_report(site: CurrentSite, visit: CurrentVisit) -> BattleReport:
    """Forces, losses, luck and the story by turn. Play that was taken back or rewound is left out."""
    report = report_of(site.resolver, visit)
    return BattleReport(
        name=report.name,
        outcome=report.outcome,
        winner=report.view.result.winner if report.view.result else None,
        standpoint=report.standpoint,
        counted_in=report.system.chronicle.counted_in,
        sides=[_side(army) for army in report.armies],
        turns=[
            ReportedTurn(
                turn=each.turn.number, story=each.passages, lost=each.lost, map=each.map_file if each.has_map else None
            )
            for each in report.chapters
        ],
        about_luck=report.about_luck,
    )


def _side(army: Army) -> ReportedSide:
    return ReportedSide(
        id=army.side.id,
        name=army.side.name,
        players=army.players,
        strength=army.strength,
        lost=army.lost,
        units=army.units,
        luck=army.luck,
        verdict=army.luck.verdict,
    )


@router.get("/report.md", **_file("text/markdown"))
def read_report_as_markdown(site: CurrentSite, visit: CurrentVisit) -> Response:
    """The report for a forum. It names its maps by relative addresses."""
    return files.as_markdown(site.resolver, visit)


@router.get("/report.zip", **_file("application/zip"))
def read_report_as_zip(site: CurrentSite, visit: CurrentVisit) -> Response:
    """The Markdown with all its maps."""
    return files.as_zip(site.resolver, visit)


@router.get("/report/turn-{turn}.svg", **_file("image/svg+xml"))
def read_report_map(site: CurrentSite, visit: CurrentVisit, turn: int) -> Response:
    """The table at the end of a turn, with its moves and fire. Turn 0 is the deployment."""
    return files.as_image(site.resolver, visit, turn)
