"""What a faction's commander does."""

from typing import Literal

from msgspec.structs import replace
from pydantic import Field

from app.campaigns import aftermath, fighting, mustering, orders, supply, telling
from app.campaigns.acts.base import Act, Losses, Word, casualties_of, require_moment, require_started, require_unended
from app.campaigns.council import Council
from app.campaigns.state import Battle, Contingent, Order, OrderKind, Way
from app.engine.errors import Refusal
from app.resolver.errors import NotYours, Stale
from app.resolver.text import one_line
from app.settings import MAX_MESSAGE


class GiveOrder(Act):
    """It stays secret, and can be changed, until the last is in or the deadline falls."""

    type: Literal["order"]
    round: int
    order: OrderKind
    to: Word | None = Field(None, description="The territory to attack, or to move to.")
    units: list[Word] = Field([], description="For a refit: the units to spend on, or none for all.")

    def perform(self, council: Council) -> None:
        faction, order = council.own_faction(), Order(self.order, self.to, tuple(dict.fromkeys(self.units)))
        require_moment(council, self.round, "orders")
        orders.check(council, faction, order)
        council.change(orders=council.campaign.orders | {faction.id: order})
        telling.answered(council, faction.id)


class Refit(Act):
    """In a league, which has no orders, replacements are bought at any time."""

    type: Literal["refit"]
    units: list[Word] = Field([], description="The units to spend on, or none for all.")

    def perform(self, council: Council) -> None:
        faction = council.own_faction()
        require_started(council)
        require_unended(council)
        if council.campaign.kind != "league":
            raise Refusal("On a map a refit takes the round. Give it as your order.")
        orders.check(council, faction, Order("refit", None, tuple(self.units)))
        if not supply.replacements(council, faction.id, self.units):
            raise Refusal("There is nothing that you can afford to replace, in the units that are not in a battle.")
        supply.refit(council, faction.id, self.units)


def _own_side(council: Council, number: int) -> tuple[Battle, Contingent]:
    battle = council.battle(number)
    if (side := battle.side_of(council.own_faction().id)) is None:
        raise NotYours("Your faction is not in that battle.")
    return battle, side


class Muster(Act):
    """Pick a force and a way to fight. The battle begins when the two sides' ways agree."""

    type: Literal["muster"]
    battle: int
    way: Way
    units: list[Word] | None = Field(None, description="By name. Left out, the force is picked for you.")

    def perform(self, council: Council) -> None:
        battle, side = _own_side(council, self.battle)
        if battle.way or not battle.is_open:
            raise Stale("That battle has begun, so its forces are settled.")
        names = self.units
        if names is None:
            names = list(mustering.by_default(council, battle, replace(side, way=None)).units)
        battle = council.put_battle(battle, mustering.picked(council, battle, side, self.way, names))
        enemy = battle.against(side.faction)
        telling.answered(council, side.faction, battle)
        if enemy.way and self.way != side.way and not fighting.agreed_way(battle):
            telling.battle_waits(council, battle, enemy.faction, "agree how to fight")


class EnterResult(Act):
    """For the opponent to confirm. It also amends what the umpire saw, or what the opponent entered."""

    type: Literal["enter_result"]
    battle: int
    winner: Word | None = Field(description="A faction, or null for a draw.")
    losses: Losses = None
    text: str = Field("", description="A line for the chronicle.")

    def perform(self, council: Council) -> None:
        battle, side = _own_side(council, self.battle)
        if not battle.is_open:
            raise Stale("That battle's result has been filed. Only an organiser or a referee can correct it.")
        if not aftermath.can_be_told(council, battle):
            raise Refusal("That battle is not over. Muster for it and finish it, or concede it, first.")
        sheet = aftermath.checked(council, battle, self.winner, casualties_of(self.losses))
        sheet = replace(sheet, text=one_line(self.text, "The story", MAX_MESSAGE) or sheet.text, by=side.faction)
        before = aftermath.entered(council, battle)
        if before and before.by != side.faction and (before.winner, before.losses) == (sheet.winner, sheet.losses):
            aftermath.file(council, battle, before)
            return
        if sheet == before:
            return
        aftermath.enter(council, battle, sheet)
        telling.answered(council, side.faction, battle)
        telling.battle_waits(council, battle, battle.against(side.faction).faction, "confirm the result")


class Confirm(Act):
    """File the aftermath that is under review. To confirm it again does nothing."""

    type: Literal["confirm"]
    battle: int
    sheet: Word = Field(description="The `stamp` of the sheet that you read.")

    def perform(self, council: Council) -> None:
        battle, presides = council.battle(self.battle), council.role in ("organiser", "referee")
        if not presides:
            _own_side(council, self.battle)
        if battle.filed and aftermath.stamp(battle.filed) == self.sheet:
            return
        sheet = aftermath.under_review(council, battle)
        if sheet is None or aftermath.stamp(sheet) != self.sheet:
            raise Stale("That is no longer the result under review. Reload the battle, and read it again.")
        if sheet.by and sheet.by == council.mine:
            raise NotYours("You entered this result, so it is for your opponent to confirm.")
        aftermath.file(council, battle, sheet)
