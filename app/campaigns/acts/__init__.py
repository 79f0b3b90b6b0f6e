"""All that people do in a campaign. Each act checks who may do it."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from app.campaigns.acts.base import Act
from app.campaigns.acts.command import Confirm, EnterResult, GiveOrder, Muster, Refit
from app.campaigns.acts.course import Close, End, Publish, SetDeadline, Settle, Start
from app.campaigns.acts.factions import AddFaction, Adjust, EditFaction, Reassign, Retire
from app.campaigns.acts.ground import PutTerritory, RemoveTerritory, Repair, SetOwner
from app.campaigns.acts.results import CallOff, Correct, Decide, StandIn

__all__ = ["ACTS", "Act", "AnyAct"]

AnyAct = Annotated[
    GiveOrder
    | Refit
    | Muster
    | EnterResult
    | Confirm
    | Decide
    | Correct
    | StandIn
    | CallOff
    | AddFaction
    | EditFaction
    | Reassign
    | Retire
    | Adjust
    | PutTerritory
    | RemoveTerritory
    | SetOwner
    | Repair
    | Settle
    | Start
    | Close
    | SetDeadline
    | End
    | Publish,
    Field(discriminator="type"),
]
ACTS: TypeAdapter[AnyAct] = TypeAdapter(AnyAct)
