"""One visit to a campaign, by one person or by the clock. All that it does is one transaction."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from app.campaigns.ledger import Books, Entry, EntryKind, Posting, netted
from app.campaigns.state import Battle, Campaign, Contingent, Faction, Territory
from app.db import campaigns, clubs, games
from app.db.accounts import Account
from app.db.clubs import Member, Role, RuleSet
from app.db.database import Connection
from app.engine.campaigning import Condition, Rates, Serving
from app.engine.errors import Refusal
from app.engine.system import Scenario
from app.library.fielding import Fielding
from app.resolver.door import Resolver
from app.resolver.errors import NotFound, NotYours
from app.resolver.match import Match
from app.shelf.documents import Shelf


@dataclass(kw_only=True)
class Council:
    connection: Connection
    resolver: Resolver
    shelf: Shelf
    id: str
    club_id: str
    public_key: str | None
    campaign: Campaign
    books: Books
    # Accounts, by faction.
    commanders: dict[str, str]
    members: dict[str, Member]
    # None for the clock, and for a reader of the public link.
    account: Account | None
    now: int
    _serving: dict[tuple[str, int], dict[str, Serving]] = field(default_factory=dict)

    @property
    def role(self) -> Role | None:
        return self.members[self.account.id].role if self.account else None

    @property
    def mine(self) -> str | None:
        """The faction that the visitor commands."""
        return next((key for key, who in self.commanders.items() if self.account and who == self.account.id), None)

    @property
    def key(self) -> str | None:
        """What the visitor's forces and scenarios are found by."""
        return self.account.key if self.account else None

    @property
    def rates(self) -> Rates:
        return self.campaign.terms.rates

    @property
    def fielding(self) -> Fielding:
        return Fielding(self.resolver.library, self.campaign.game)

    @property
    def rule_sets(self) -> dict[str, RuleSet]:
        """The club's, for this game."""
        of_club = clubs.rule_sets_of(self.connection, self.club_id)
        return {key: each for key, each in of_club.items() if each.game == self.campaign.game}

    def require(self, *roles: Role) -> None:
        if self.role not in roles:
            raise NotYours(f"That is for the club's {' or '.join(roles)} to do.")

    def own_faction(self) -> Faction:
        if self.mine is None:
            raise NotYours("You command no faction in this campaign. Ask its organiser for one.")
        return self.campaign.factions[self.mine]

    def faction(self, faction_id: str) -> Faction:
        if faction_id not in self.campaign.factions:
            raise NotFound("This campaign has no such faction.")
        return self.campaign.factions[faction_id]

    def active_faction(self, faction_id: str) -> Faction:
        if (faction := self.faction(faction_id)).retired:
            raise Refusal(f"{faction.name} has retired from the campaign.")
        return faction

    def territory(self, territory_id: str | None) -> Territory:
        if territory_id not in self.campaign.territories:
            raise Refusal("This campaign's map has no such territory. Pick one from the map.")
        return self.campaign.territories[territory_id or ""]

    def require_quiet(self, territory: Territory) -> None:
        if any(side.prize == territory.id for battle in self.campaign.open_battles for side in battle.sides):
            raise Refusal(f"{territory.name} is being fought over. Settle that battle first.")

    def battle(self, number: int) -> Battle:
        if not 1 <= number <= len(self.campaign.battles):
            raise NotFound("This campaign has no such battle.")
        return self.campaign.battles[number - 1]

    def name(self, faction_id: str) -> str:
        return self.campaign.factions[faction_id].name

    def match(self, battle: Battle) -> Match | None:
        """None too if the site's operator has deleted it."""
        try:
            return self.resolver.match(battle.game_id) if battle.game_id else None
        except NotFound:
            return None

    def has_game(self, battle: Battle) -> bool:
        """Without the cost of loading it."""
        return battle.game_id is not None and games.revision(self.connection, battle.game_id, False) is not None

    def scenario(self, table: str) -> Scenario:
        shape = self.resolver.library.games[self.campaign.game].system.scenario_type
        return msgspec.convert(campaigns.scenario(self.connection, self.id, table), shape)

    def condition(self, faction_id: str) -> dict[str, Condition]:
        conditions = self.books.conditions(faction_id, self.rates.promotion)
        return {name: conditions.get(name, Condition()) for name in self.serving(faction_id)}

    def serving(self, faction_id: str) -> dict[str, Serving]:
        """The faction's units as they now are, by name."""
        key, roster = (faction_id, len(self.books.entries)), self.campaign.factions[faction_id].roster
        if key not in self._serving:
            conditions = self.books.conditions(faction_id, self.rates.promotion)
            self._serving[key] = (
                {each.name: each for each in self.fielding.serving(roster, conditions)} if roster else {}
            )
        return self._serving[key]

    def change(self, **fields: Any) -> None:
        self.campaign = replace(self.campaign, **fields)

    def put_faction(self, faction: Faction) -> None:
        self.change(factions=self.campaign.factions | {faction.id: faction})

    def put_battle(self, battle: Battle, *sides: Contingent) -> Battle:
        """With these contingents in place of their factions' own."""
        new = {side.faction: side for side in sides}
        first, second = (new.get(side.faction, side) for side in battle.sides)
        battle, battles = replace(battle, sides=(first, second)), self.campaign.battles
        self.change(battles=(*battles[: battle.number - 1], battle, *battles[battle.number :]))
        return battle

    def appoint(self, faction_id: str, account_id: str | None) -> None:
        campaigns.set_commander(self.connection, self.id, self.club_id, faction_id, account_id)
        self.commanders.pop(faction_id, None)
        if account_id:
            self.commanders[faction_id], faction = account_id, self.faction(faction_id)
            self.put_faction(replace(faction, known_to=tuple(dict.fromkeys((*faction.known_to, account_id)))))

    def post(self, kind: EntryKind, text: str, postings: Iterable[Posting] = (), **more: Any) -> None:
        entry = Entry(
            number=len(self.books.entries) + 1,
            round=self.campaign.round,
            at=self.now,
            kind=kind,
            text=text,
            by=self.account.id if self.account and kind in ("battle", "correction", "ruling") else None,
            postings=tuple(self.within_bounds(netted(postings))),
            **more,
        )
        campaigns.append(self.connection, self.id, entry.number, entry)
        self.books.add(entry)

    def within_bounds(self, postings: list[Posting]) -> list[Posting]:
        """No sum but points falls below nothing, and no unit is short of more than it has."""
        kept = []
        moved: dict[tuple[str, str, str], int] = {}
        for posting in sorted(postings, key=lambda each: each.amount > 0):
            faction, tally, unit, part = posting.key
            amount = posting.amount if tally == "points" else max(posting.amount, -self.books.sum(*posting.key))
            if tally in ("lost", "wounded"):
                full = next(each.full for each in self.serving(faction)[unit].parts if each.id == part)
                short = self.books.sum(faction, "lost", unit, part) + self.books.sum(faction, "wounded", unit, part)
                amount = min(amount, max(0, full - short - moved.get((faction, unit, part), 0)))
                moved[faction, unit, part] = moved.get((faction, unit, part), 0) + amount
            if amount:
                kept.append(replace(posting, amount=amount))
        return kept
