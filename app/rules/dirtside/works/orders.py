"""The base game's engineering orders."""

from app.rules.dirtside.works.bridging import LayBridge, LiftBridge
from app.rules.dirtside.works.demolition import Demolish
from app.rules.dirtside.works.shelling import FireAtBuilding
from app.rules.dirtside.works.upkeep import DigIn, Repair

WORKS = (LayBridge, LiftBridge, Demolish, Repair, DigIn, FireAtBuilding)
