"""The organiser's acts on the map and the tables."""

from math import dist
from typing import Literal

from msgspec.structs import replace
from pydantic import Field

from app.campaigns import atlas, orders
from app.campaigns.acts.base import LONGEST_NAME, OrganisersAct, Word, reason_of, require_unended, unused_id
from app.campaigns.council import Council
from app.campaigns.state import MAP_DEPTH, MAP_WIDTH, Territory
from app.db import campaigns
from app.engine.errors import Refusal
from app.resolver import pictures
from app.resolver.text import one_line
from app.settings import MAX_CAMPAIGN_TABLES, MAX_TERRITORIES
from app.shelf.scenarios import Scenarios


def adopt_table(council: Council, table: str) -> str:
    """The campaign keeps a copy, so that nobody's later edit or deletion changes its ground."""
    campaign, library = council.campaign, council.resolver.library
    if not campaign.game:
        return ""
    if table in campaign.table_names:
        return table
    if len(campaign.table_names) >= MAX_CAMPAIGN_TABLES:
        raise Refusal(f"A campaign can use {MAX_CAMPAIGN_TABLES} tables at most.")
    rules, scenario = library.scenario(Scenarios(council.shelf, library).find(council.key, table))
    if rules.system.id != campaign.game or len(scenario.sides) != 2:
        raise Refusal(f"{scenario.name} is not a table for two sides in this campaign's game.")
    pictures.hold(council.connection, library.lay_out(scenario))
    campaigns.keep_scenario(council.connection, council.id, table, scenario)
    council.change(table_names=campaign.table_names | {table: scenario.name})
    return table


class PutTerritory(OrganisersAct):
    """Add a territory, or change one. A link runs both ways."""

    type: Literal["put_territory"]
    territory: Word | None = Field(None, description="Left out, a new one.")
    name: str
    table: Word = Field("", description="A scenario's id. Left out, it stays or is the campaign's first.")
    worth: int = Field(1, ge=0, le=9)
    links: list[Word] = []
    x: int | None = Field(None, ge=0, le=MAP_WIDTH, description="Left out, it stays or is found a place.")
    y: int | None = Field(None, ge=0, le=MAP_DEPTH)

    def carry_out(self, council: Council) -> None:
        require_unended(council)
        if council.campaign.kind != "map":
            raise Refusal("A league has no map.")
        old = council.territory(self.territory) if self.territory else None
        others = {key: each for key, each in council.campaign.territories.items() if key != self.territory}
        if len(others) >= MAX_TERRITORIES:
            raise Refusal(f"A map has at most {MAX_TERRITORIES} territories.")
        name = one_line(self.name, "A territory's name", LONGEST_NAME // 2, required=True)
        if any(each.name.casefold() == name.casefold() for each in others.values()):
            raise Refusal(f"There is a territory called {name} already. Choose another name.")
        links = tuple(dict.fromkeys(council.territory(key).id for key in self.links if key != self.territory))
        x, y = self._spot(others, old, links)
        key = old.id if old else unused_id(name, others, "territory")
        table = adopt_table(council, self.table or (old.table if old else next(iter(council.campaign.table_names), "")))
        first_owner = old.first_owner if old else None
        new = Territory(
            id=key, name=name, x=x, y=y, links=links, table=table, worth=self.worth, first_owner=first_owner
        )
        council.change(territories=council.campaign.territories | _relinked(others, key, links) | {key: new})
        if council.campaign.phase != "planning" and new != old:
            council.post("ruling", f"{name} was {'changed on' if old else 'added to'} the map.")

    def _spot(self, others: atlas.Map, old: Territory | None, links: tuple[str, ...]) -> atlas.Spot:
        if self.x is None or self.y is None:
            return (old.x, old.y) if old else atlas.free_spot(others, links)
        spot, moved = atlas.ashore(self.x, self.y), not old or (old.x, old.y) != (self.x, self.y)
        if moved and (near := [each for each in others.values() if dist(spot, (each.x, each.y)) < atlas.CLOSEST]):
            raise Refusal(f"That is too near {near[0].name}. Put it a little further off.")
        return spot if moved else (self.x, self.y)


def _relinked(others: atlas.Map, key: str, links: tuple[str, ...]) -> dict[str, Territory]:
    def linked(other: Territory) -> tuple[str, ...]:
        return tuple(each for each in dict.fromkeys((*other.links, key)) if each != key or other.id in links)

    return {other.id: replace(other, links=linked(other)) for other in others.values()}


class RemoveTerritory(OrganisersAct):
    type: Literal["remove_territory"]
    territory: Word

    def carry_out(self, council: Council) -> None:
        key, territories = council.territory(self.territory).id, council.campaign.territories
        if council.campaign.phase != "planning":
            raise Refusal(
                "A territory is part of the campaign's history now. Take away its links and its worth instead."
            )
        council.change(territories=_relinked({each: it for each, it in territories.items() if each != key}, key, ()))


class SetOwner(OrganisersAct):
    type: Literal["set_owner"]
    territory: Word
    owner: Word | None
    reason: str = Field("", description="Needed once the campaign has started.")

    def carry_out(self, council: Council) -> None:
        place, owner = council.territory(self.territory), council.active_faction(self.owner) if self.owner else None
        if council.campaign.phase == "planning":
            council.change(
                territories=council.campaign.territories | {place.id: replace(place, first_owner=self.owner)}
            )
        elif postings := council.books.conveyance(place.id, self.owner):
            council.require_quiet(place)
            text = f"{place.name} was given to {owner.name if owner else 'nobody'} (“{reason_of(self.reason)}”)."
            council.post("ruling", text, postings)
            orders.fall_back(council)


class Repair(OrganisersAct):
    """Clear a territory's lasting damage."""

    type: Literal["repair"]
    territory: Word

    def carry_out(self, council: Council) -> None:
        council.require_quiet(place := council.territory(self.territory))
        if council.books.scars.get(place.id):
            council.post("ruling", f"The damage at {place.name} was made good.", scars={place.id: ()})
