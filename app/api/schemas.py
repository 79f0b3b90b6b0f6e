"""The bodies of requests and replies."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from app.api.house_rule_schemas import HouseRuleBody
from app.resolver.deadlines import Then
from app.resolver.match import Autopilot, Role

Json = dict[str, Any]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CommandBody(Body):
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=48, description="Becomes the seat's id.")
    name: str = Field(max_length=80)
    side: str
    units: list[str]


class DeadlineBody(Body):
    hours: StrictInt = Field(description="The time for each move.")
    then: Then = Field("wait", description="What becomes of a late move.")


class NewGameBody(Body):
    scenario: str = Field(description="A bundled scenario's id, or that of one which the bearer token holds.")
    name: str = Field("", description="Left out, the game goes by its scenario's name.")
    mine: list[str] = Field([], description="Seats for the bearer's account to take at once. Their tokens are spent.")
    forces: dict[str, str] = Field({}, description="By side, the id of a stored force to play in place of its own.")
    modules: list[str] | None = Field(None, description="Replaces the scenario's list.")
    referee: bool = False
    referee_side: str | None = Field(None, description="A side for the referee to run, in place of its player.")
    commands: StrictBool | list[CommandBody] = Field(
        False, description="A seat for each command: `true` for those that the scenario suggests, or your own."
    )
    options: dict[str, str] = Field({}, description="The game's options, from those that `/systems` lists.")
    module_options: dict[str, dict[str, str]] = Field({}, description="Options by module id.")
    house_rules: list[str | HouseRuleBody] = Field(
        [], description="Written house rules to play by: ids of those that the bearer token holds, or rules in full."
    )
    rule_set: str | None = Field(None, description="The id of a set of your club's, in place of modules and options.")
    computer: list[str] = Field([], description="Sides or commands that the computer plays.")
    deadline: DeadlineBody | None = None
    typed_dice: bool = Field(False, description="Players roll real dice and enter the scores.")
    real_table: bool = Field(False, description="Play with no map: the players measure, and declare what they see.")
    ask_me: bool | None = Field(
        None, description="Start every standing order on `ask`. Left out, that is done only against the computer."
    )


class ActionBody(Body):
    version: str = Field(description="From this seat's latest view or reply.")
    action: Json = Field(
        description="An answer as `/hint` and `/offers` give it, or one whose `type` is `take_back`, `concede`, "
        "`stand_by` or `step_in`; or, at a real table, `declare` or `correct`."
    )


class TalkBody(Body):
    text: str
    team_only: bool = Field(False, description="For this side's seats, and the referee, alone.")


class HandOverBody(Body):
    units: list[str]
    to: str = Field(description="A seat of the side that those units are on.")


class AutopilotBody(Body):
    autopilot: Autopilot


class VoteBody(Body):
    proposal: int
    approve: bool


class ProblemDetails(BaseModel):
    title: str
    status: int
    detail: str
    rule: str | None = None


class ModuleInfo(BaseModel):
    id: str
    name: str
    description: str
    credit: str
    conflicts: list[str]
    options: list[Json]


class ScenarioInfo(BaseModel):
    id: str
    name: str
    summary: str
    teaching: bool
    modules: list[str]
    sides: list[Json]
    commands: list[Json]


class SystemInfo(BaseModel):
    id: str
    name: str
    options: list[Json]
    modules: list[ModuleInfo]
    scenarios: list[ScenarioInfo]


class RuleInfo(BaseModel):
    id: str
    title: str
    text: str
    module: str | None
    system: str
    source: Literal["book", "post", "ruling"]
    ruling: str = Field(description="What Sandtable settled where the book or post is silent.")


class Odds(BaseModel):
    exact: bool
    outcomes: dict[str, float]


class SeatLink(BaseModel):
    id: str
    role: Role
    side: str | None
    token: str
    url: str


class Created(BaseModel):
    id: str
    seats: list[SeatLink]
    notice: str | None = Field(description="How to reach a friend, when the links work on this machine alone.")
    warnings: list[str] = Field(description="What the chosen `forces` had to give up, such as starting hidden.")


class SeatInfo(BaseModel):
    id: str
    role: Role
    side: str | None
    title: str
    holder: str
    claimed: bool
    autopilot: Autopilot
    units: list[str] = Field(description="Its units in play, as far as the caller can see them.")
    waited_for: bool | None = Field(description="Null for another side's seat, unless the caller is the referee.")


class ProposalInfo(BaseModel):
    number: int
    by: str
    text: str
    approved: list[str]


class Headline(BaseModel):
    version: str
    status: Literal["active", "finished"]
    my_move: bool
    log_length: int


class View(Headline):
    id: str
    name: str
    system: str
    seat: str
    origin: str
    seats: list[SeatInfo]
    setup: Json
    progress: Json
    modules: list[str]
    module_options: dict[str, dict[str, str]]
    units: list[Json]
    markers: list[Json]
    waiting_for: list[Json]
    question: Json | None
    can_take_back: bool
    can_stand_by: bool
    standing_by: bool
    proposal: ProposalInfo | None
    dice: list[Json]
    result: Json | None


class Hint(BaseModel):
    action: Json | None = Field(description="Null when nothing is asked of this seat.")


class Offers(BaseModel):
    actions: list[Json]


class LogEntry(BaseModel):
    id: int
    text: str
    rules: list[str]
    turn: int
    kind: str
    actor: str | None
    side: str | None
    seen_by: str
    rolls: list[Json]
    marks: list[Json]


class Acted(BaseModel):
    version: str
    entries: list[LogEntry]


class LogPage(BaseModel):
    entries: list[LogEntry]
    next: int | None


class Ruled(BaseModel):
    proposal: ProposalInfo | None = Field(description="Null once the act is done or declined.")
