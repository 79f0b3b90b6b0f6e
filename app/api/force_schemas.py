"""The bodies of requests and replies about forces."""

from datetime import datetime

from pydantic import BaseModel, Field, StrictBool

from app.api.schemas import Body, Json
from app.engine.forces import Force


class ForceBody(Body):
    game: str
    name: str
    notes: str = ""
    modules: list[str] = Field([], description="The modules that it is built for.")
    tables: dict[str, list[Json]] = Field({}, description="Rows by table, as `/forces/rosters/{game}` describes them.")

    def to_force(self) -> Force:
        tables = {key: tuple(rows) for key, rows in self.tables.items()}
        return Force(game=self.game, name=self.name, notes=self.notes, modules=tuple(self.modules), tables=tables)


class ChangeBody(Body):
    name: str | None = None
    shared: StrictBool | None = Field(None, description="Whether anyone who has its id can read and copy it.")


class ReadyMadeBody(Body):
    id: str


class FaultInfo(BaseModel):
    text: str
    rule: str | None = None
    table: str | None = None
    row: int | None = Field(None, description="From 0.")
    column: str | None = None
    warning: bool = False


class AppraisalInfo(BaseModel):
    legal: bool
    points: int | None = None
    totals: list[Json] = []
    faults: list[FaultInfo] = []


class ForceInfo(BaseModel):
    id: str
    url: str
    revision: int
    shared: bool
    force: ForceBody
    appraisal: AppraisalInfo


class NewForceInfo(ForceInfo):
    token: str | None = Field(description="It owns the force; send it when storing more. Null for an account.")


class ForceListed(BaseModel):
    id: str
    game: str
    name: str
    shared: bool
    updated_at: datetime


class RosterInfo(BaseModel):
    tables: list[Json]
    ready_made: list[Json]
