"""A referee's acts."""

from typing import Annotated

from pydantic import Field

from app.resolver.acts.base import Act, Told
from app.resolver.acts.deadline import SetDeadline
from app.resolver.acts.dice import MakeCall, Roll
from app.resolver.acts.game import CancelStep, EndGame, Export, Rewind
from app.resolver.acts.ground import PlaceMarker, PlaceTerrain, PlaceWildlife, RemoveMarker, RemoveTerrain
from app.resolver.acts.house_rules import AddHouseRule
from app.resolver.acts.seats import Allow, AnswerFor, OrderFor, RefereesOwn, Uphold, Write
from app.resolver.acts.toggles import ToggleModule
from app.resolver.acts.units import AddUnits, EditUnit, MoveUnit, RemoveUnit, RevealUnit

__all__ = ["Act", "AnyAct", "EndGame", "RefereesOwn", "Rewind", "Told", "Write"]

AnyAct = Annotated[
    EditUnit
    | MoveUnit
    | RemoveUnit
    | RevealUnit
    | AddUnits
    | PlaceMarker
    | RemoveMarker
    | PlaceTerrain
    | RemoveTerrain
    | PlaceWildlife
    | ToggleModule
    | AddHouseRule
    | MakeCall
    | Roll
    | AnswerFor
    | OrderFor
    | Allow
    | Uphold
    | Write
    | SetDeadline
    | CancelStep
    | EndGame
    | Rewind
    | Export,
    Field(discriminator="type"),
]
