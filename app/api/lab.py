"""The lab: the computer against itself, with a rule on and off."""

from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, StrictBool, StrictInt

from app.api import schemas
from app.api.bodies import JsonRoute
from app.api.owners import OwnerToken, ShelfToken, token_to_show
from app.api.schemas import Json
from app.lab import spreadsheets, trials
from app.lab.findings import Findings, findings_of
from app.lab.spreadsheets import SheetName
from app.lab.trials import Arm, Subject
from app.lab.verdicts import CAVEAT, Verdict, verdict_on
from app.playtests import replays
from app.playtests.runs import Run, Status, Wanted
from app.settings import MAX_LAB_GAMES, MAX_LAB_MINUTES, USUAL_LAB_GAMES
from app.site import CurrentSite, Site

router = APIRouter(prefix="/lab", tags=["lab"], route_class=JsonRoute)


class NewRunBody(schemas.Body):
    scenario: str = Field(description="A bundled scenario's id, or that of one which the bearer token can read.")
    compare: str = Field("", description="A module's id, `option=value` or `module.option=value`.")
    house_rule: str = Field("", description="A stored house rule's id. With neither, the scenario is played as it is.")
    games: StrictInt = Field(USUAL_LAB_GAMES, description=f"Each way, from 1 to {MAX_LAB_GAMES}.")
    minutes: StrictInt = Field(1, description=f"It stops early after this much play, from 1 to {MAX_LAB_MINUTES}.")
    seed: StrictInt = 1


class RunSharingBody(schemas.Body):
    shared: StrictBool = Field(description="Anyone who has its id can then read it and replay its battles.")


class LabSubject(BaseModel):
    kind: Literal["module", "option", "house_rule"]
    id: str = Field(description="For a module or an option, the value of `compare`.")
    name: str
    text: str
    on: str = Field(description="What the arm `on` is called.")
    off: str
    rules: list[str] = Field(description="The ids by which the log cites it.")


class RunListed(BaseModel):
    id: str
    url: str
    status: Status
    game: str
    scenario: str = Field(description="Its name.")
    sides: dict[str, str]
    subject: LabSubject | None
    seed: int
    games: int
    minutes: int
    played: int = Field(description="So far, each way.")
    seconds: float
    shared: bool
    created_at: datetime
    kept_until: datetime


class RunCreated(RunListed):
    token: str | None = Field(description="The bearer token for this and all else that it holds. Null for an account.")


class RunReport(RunListed):
    findings: Findings = Field(description="Of the battles so far. `low` and `high` bound a 95% interval.")
    verdict: Verdict
    caveat: str


class LabBattle(BaseModel):
    number: int
    arm: Arm
    winner: str | None
    turns: int
    actions: int
    lost: dict[str, int]
    rules: dict[str, int]
    fault: str = Field(description="What stopped it, or blank.")


class LabBattles(BaseModel):
    battles: list[LabBattle]
    next: int | None = Field(description="Pass it as `after`, until it is null.")


class LabReplay(BaseModel):
    game: str | None = Field(description="A finished game, whose export holds the whole log. Null while it is played.")


def _fields(record: Any) -> Json:
    return {name: getattr(record, name) for name in record.__struct_fields__}


def _subject(subject: Subject) -> LabSubject:
    return LabSubject(**_fields(subject))


def _listed(site: Site, run: Run) -> RunListed:
    trial = run.trial
    return RunListed(
        id=run.id,
        url=f"{site.origin}/lab/runs/{run.id}",
        status=run.status,
        game=trial.game,
        scenario=trial.scenario,
        sides=trial.sides,
        subject=_subject(trial.subject) if trial.subject else None,
        seed=trial.seed,
        games=run.wanted.games,
        minutes=run.wanted.minutes,
        played=run.played,
        seconds=round(run.seconds, 1),
        shared=run.shared,
        created_at=run.created_at,
        kept_until=run.kept_until,
    )


@router.get("/subjects")
def list_lab_subjects(site: CurrentSite, token: ShelfToken, scenario: str) -> list[LabSubject]:
    """The modules and options that can be compared in that scenario."""
    found = site.resolver.library.scenario(site.scenarios.find(token, scenario))
    return [_subject(each) for each in trials.subjects(*found)]


@router.get("/runs")
def list_runs(site: CurrentSite, token: ShelfToken) -> list[RunListed]:
    """Those that the token holds, the latest first."""
    return [_listed(site, run) for run in site.lab.mine(token)]


@router.post("/runs", status_code=201)
def start_run(site: CurrentSite, token: OwnerToken, body: NewRunBody) -> RunCreated:
    """It is played in the background. Read it until its `status` is neither `waiting` nor `running`."""
    run = site.lab.start(token, Wanted(**dict(body)))
    return RunCreated(**dict(_listed(site, run)), token=token_to_show(token))


@router.get("/runs/{run_id}")
def read_run(site: CurrentSite, token: ShelfToken, run_id: str) -> RunReport:
    run = site.lab.get(token, run_id)
    found = findings_of(run.trial, site.lab.rounds(run))
    return RunReport(**dict(_listed(site, run)), findings=found, verdict=verdict_on(run.trial, found), caveat=CAVEAT)


@router.patch("/runs/{run_id}")
def share_run(site: CurrentSite, token: ShelfToken, run_id: str, body: RunSharingBody) -> RunListed:
    return _listed(site, site.lab.share(token, run_id, body.shared))


@router.delete("/runs/{run_id}", status_code=204)
def delete_run(site: CurrentSite, token: ShelfToken, run_id: str) -> None:
    """With the games that were made to replay its battles."""
    site.lab.remove(token, run_id)


@router.post("/runs/{run_id}/cancel")
def cancel_run(site: CurrentSite, token: ShelfToken, run_id: str) -> RunListed:
    """What has been played is kept."""
    return _listed(site, site.lab.cancel(token, run_id))


@router.get("/runs/{run_id}/{sheet}.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def run_as_csv(site: CurrentSite, token: ShelfToken, run_id: str, sheet: SheetName) -> Response:
    run = site.lab.get(token, run_id)
    body = spreadsheets.csv(run.trial, site.lab.rounds(run), sheet, site.resolver.library.rules)
    return Response(body, media_type="text/csv")


@router.get("/runs/{run_id}/battles")
def list_lab_battles(
    site: CurrentSite, token: ShelfToken, run_id: str, after: Annotated[int, Query(ge=0)] = 0
) -> LabBattles:
    """Those of 100 seeds at a time."""
    run = site.lab.get(token, run_id)
    rounds = site.lab.rounds(run, after + 1, 100)
    battles = [
        LabBattle(number=number, arm=arm, **_fields(battle))
        for number, each in enumerate(rounds, after + 1)
        for arm, battle in each.items()
    ]
    return LabBattles(battles=battles, next=after + len(rounds) if after + len(rounds) < run.played else None)


@router.post("/runs/{run_id}/battles/{number}/{arm}/replay", responses={202: {"model": LabReplay}})
def replay_lab_battle(
    site: CurrentSite, token: ShelfToken, run_id: str, number: int, arm: Arm, response: Response
) -> LabReplay:
    """202 while it is played again from its seed: repeat it until 200, or 422 if the rules have changed since."""
    game_id = replays.ask(site.lab, token, run_id, number, arm)
    response.status_code = 200 if game_id else 202
    return LabReplay(game=game_id)
