"""What every act in a campaign is made of."""

from collections.abc import Container, Mapping
from itertools import count
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.campaigns.council import Council
from app.campaigns.state import Phase
from app.engine.campaigning import Casualties
from app.engine.errors import Refusal
from app.engine.forces import slug
from app.resolver.errors import Stale
from app.resolver.text import one_line
from app.settings import MAX_MESSAGE

Word = Annotated[str, Field(max_length=120)]
Count = Annotated[int, Field(ge=0, le=100_000)]
LONGEST_NAME = 60


class Act(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def perform(self, council: Council) -> None:
        raise NotImplementedError


class OrganisersAct(Act):
    def perform(self, council: Council) -> None:
        council.require("organiser")
        self.carry_out(council)

    def carry_out(self, council: Council) -> None:
        raise NotImplementedError


class UnitLosses(BaseModel):
    """By part."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    lost: dict[Word, Count] = {}
    wounded: dict[Word, Count] = {}


Losses = Annotated[
    dict[Word, dict[Word, UnitLosses]] | None,
    Field(description="By faction, and then by unit's name. Left out, they stay as the battle's sheet has them."),
]


def casualties_of(losses: Mapping[str, Mapping[str, UnitLosses]] | None) -> dict[str, dict[str, Casualties]] | None:
    if losses is None:
        return None
    return {
        faction: {name: Casualties(lost=each.lost, wounded=each.wounded) for name, each in units.items()}
        for faction, units in losses.items()
    }


def unused_id(name: str, taken: Container[str], otherwise: str) -> str:
    stem = slug(name) or otherwise
    return next(key for key in (f"{stem}-{n}" if n > 1 else stem for n in count(1)) if key not in taken)


def reason_of(text: str) -> str:
    return one_line(text, "The reason", MAX_MESSAGE, required=True)


def require_unended(council: Council) -> None:
    if council.campaign.phase == "ended":
        raise Refusal("The campaign has ended.")


def require_started(council: Council) -> None:
    if council.campaign.phase == "planning":
        raise Refusal("The campaign has not started yet.")


def require_moment(council: Council, number: int, phase: Phase) -> None:
    """So that a page left open, or a second click, does not act on the next round."""
    require_started(council)
    require_unended(council)
    if (council.campaign.round, council.campaign.phase) != (number, phase):
        raise Stale("The campaign has moved on since you last looked. Reload it, and try again.")
