"""Settling battles: for a club's organisers and referees. The chronicle says who did each, and why."""

from typing import Literal

from msgspec.structs import replace
from pydantic import Field

from app.campaigns import aftermath, fighting, mustering, telling
from app.campaigns.acts.base import Act, Losses, Word, casualties_of, reason_of
from app.campaigns.council import Council
from app.campaigns.state import Battle
from app.engine.errors import Refusal
from app.resolver.errors import Stale


def _open_battle(council: Council, number: int) -> Battle:
    council.require("organiser", "referee")
    if not (battle := council.battle(number)).is_open:
        raise Stale("That battle has been settled already.")
    return battle


class Decide(Act):
    """Name the winner of an open battle. Its game ends there, and its losses are as they stand."""

    type: Literal["decide"]
    battle: int
    winner: Word | None = Field(description="A faction, or null for a draw.")
    reason: str

    def perform(self, council: Council) -> None:
        battle, reason = _open_battle(council, self.battle), reason_of(self.reason)
        if battle.way is None:
            battle = council.put_battle(battle, *(replace(side, units={}) for side in battle.sides))
        fighting.stop(council, battle, self.winner)
        sheet = aftermath.checked(council, battle, self.winner)
        aftermath.file(council, battle, replace(sheet, text=f"Decided: {reason}"))


class Correct(Act):
    """Replace a filed result. The ledger gains an entry for the difference."""

    type: Literal["correct"]
    battle: int
    sheet: Word = Field(description="The `stamp` of the filed sheet that you read.")
    winner: Word | None
    losses: Losses = None
    reason: str

    def perform(self, council: Council) -> None:
        council.require("organiser", "referee")
        battle, reason = council.battle(self.battle), reason_of(self.reason)
        if battle.filed is None:
            raise Refusal("That battle has no filed result to correct.")
        sheet = aftermath.checked(council, battle, self.winner, casualties_of(self.losses))
        if (sheet.winner, sheet.losses) == (battle.filed.winner, battle.filed.losses):
            return
        if aftermath.stamp(battle.filed) != self.sheet:
            raise Stale("That result has been corrected since you read it. Reload the battle, and try again.")
        aftermath.correct(council, battle, sheet, reason)


class StandIn(Act):
    """Let the computer fight for a commander who is away. They keep the seat, and can take it back."""

    type: Literal["stand_in"]
    battle: int
    faction: Word

    def perform(self, council: Council) -> None:
        battle = _open_battle(council, self.battle)
        if (side := battle.side_of(self.faction)) is None:
            raise Refusal("That faction is not in this battle.")
        if battle.way is None:
            council.put_battle(battle, mustering.by_default(council, battle, side))
            telling.answered(council, side.faction, battle)
        elif fighting.is_playing(council.match(battle)):
            fighting.to_the_computer(council, battle, side.faction)
        else:
            raise Refusal("The computer can play only a battle on the map that is still going on. Decide it instead.")
        text = f"The computer was asked to stand in for {council.name(side.faction)} ({battle.name})."
        council.post("ruling", text, battle=battle.number)


class CallOff(Act):
    """Close a battle with no result and no losses."""

    type: Literal["call_off"]
    battle: int
    reason: str

    def perform(self, council: Council) -> None:
        aftermath.call_off(council, _open_battle(council, self.battle), f"“{reason_of(self.reason)}”")
