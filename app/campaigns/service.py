"""The one door to a campaign: authorise, lock, act, go on, record. A campaign is locked before any of its games."""

import logging
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import msgspec
from pydantic import BaseModel, ConfigDict, Field

from app.campaigns import atlas, fighting, rounds
from app.campaigns.acts import Act
from app.campaigns.acts.base import LONGEST_NAME, Word
from app.campaigns.acts.course import Settle
from app.campaigns.acts.ground import adopt_table
from app.campaigns.council import Council
from app.campaigns.ledger import Books, Entry
from app.campaigns.state import FORMAT, Campaign, Kind, Terms
from app.campaigns.views import Headline, headline
from app.clubs.members import Clubs
from app.db import campaigns, clubs
from app.db.accounts import Account
from app.db.database import Connection, DatabaseError
from app.engine.campaigning import Rates
from app.engine.errors import Refusal
from app.library.fielding import Fielding
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from app.resolver.text import one_line
from app.settings import MAX_CAMPAIGNS, MAX_LEDGER_ENTRIES, MAX_TERRITORIES
from app.shelf.documents import Shelf

AFTER_A_FAULT = timedelta(minutes=10)
_NO_ROSTERS = Rates(limit=1, starting_supply=0, income=0, ground_income=0, victory_pay=0)
_NO_SUCH_CAMPAIGN = "There is no such campaign here, or it belongs to a club that you are not in."
logger = logging.getLogger(__name__)


class NewCampaign(BaseModel):
    model_config = ConfigDict(extra="forbid")

    club: Word
    name: str
    about: str = ""
    kind: Kind = "map"
    game: Word = Field("", description="A game's id. Leave it out, and give `other_game`, for results alone.")
    other_game: str = ""
    territories: int = Field(default=12, ge=2, le=MAX_TERRITORIES, description="For the first map.")
    tables: list[Word] = Field([], description="Scenarios. Left out, the game's usual ones.")
    terms: dict[Word, int | Word] = {}
    rates: dict[Word, int] = {}


@dataclass(frozen=True)
class Campaigns:
    resolver: Resolver
    shelf: Shelf

    @property
    def _clubs(self) -> Clubs:
        return Clubs(self.resolver.database)

    def create(self, account: Account, wanted: NewCampaign) -> str:
        library, key = self.resolver.library, secrets.token_hex(8)
        other = one_line(wanted.other_game, "The game's name", LONGEST_NAME, required=not wanted.game)
        terms = Terms(rates=Fielding(library, wanted.game).rules.rates if wanted.game else _NO_ROSTERS)
        blank = Campaign(
            name="", kind=wanted.kind, game=wanted.game, other_game="" if wanted.game else other, terms=terms
        )
        with self.resolver.database.together() as connection:
            self.organised(account, wanted.club)
            clubs.lock(connection, wanted.club)
            if len(campaigns.of_club(connection, wanted.club)) >= MAX_CAMPAIGNS:
                raise Refusal(f"A club can keep {MAX_CAMPAIGNS} campaigns. Export an old one and delete it.")
            campaigns.add(connection, id=key, club_id=wanted.club, name="", format=FORMAT, state=blank)
            with self._sitting(account, key) as council:
                own = council.fielding.rules.tables if wanted.game else ()
                tables = [adopt_table(council, each) for each in wanted.tables or own]
                given = wanted.model_dump(include={"name", "about", "terms", "rates"})
                Settle(type="settings", tables=tables, **given).perform(council)
                if wanted.kind == "map":
                    council.change(territories=atlas.drawn_up(wanted.territories, tables, council.campaign.name))
        return key

    @contextmanager
    def reading(self, account: Account, campaign_id: str) -> Iterator[Council]:
        with self.resolver.database.reading_together() as connection:
            yield self._load(connection, account, lock=False, id=campaign_id)

    @contextmanager
    def reading_public(self, public_key: str) -> Iterator[Council]:
        with self.resolver.database.reading_together() as connection:
            yield self._load(connection, None, lock=False, public_key=public_key)

    def headlines(self, account: Account, club_id: str | None = None) -> list[Headline]:
        """A club's campaigns, or else those in which the account commands. Those that wait for it come first."""
        with self.resolver.database.reading_together() as connection:
            if club_id is None:
                keys = campaigns.commanded_by(connection, account.id)
            else:
                keys = campaigns.of_club(connection, self._clubs.get(account, club_id).id)
            found = [headline(self._load(connection, account, lock=False, id=key)) for key in keys]
        return sorted(found, key=lambda each: (not each.tasks, each.phase == "ended"))

    def in_hand(self, account: Account) -> list[Headline]:
        return [each for each in self.headlines(account) if each.tasks or each.phase != "ended"]

    def organised(self, account: Account, club_id: str) -> str:
        """The name of a club that the account organises."""
        return self._clubs.get(account, club_id, "organiser").name

    def act(self, account: Account, campaign_id: str, act: Act) -> None:
        with self._sitting(account, campaign_id) as council:
            if len(council.books.entries) >= MAX_LEDGER_ENTRIES and getattr(act, "type", "") not in ("end", "publish"):
                raise Refusal(
                    f"This campaign's ledger has reached its limit of {MAX_LEDGER_ENTRIES:,} entries. End it."
                )
            act.perform(council)

    def watch(self, account: Account, campaign_id: str, number: int) -> str:
        """The id of the battle's game, which the account can now open."""
        with self._sitting(account, campaign_id) as council:
            return fighting.watch(council, council.battle(number))

    def remove(self, account: Account, campaign_id: str) -> str:
        """Its games stay with their players. Gives its club."""
        with self.resolver.database.together() as connection:
            council = self._load(connection, account, lock=True, id=campaign_id)
            council.require("organiser")
            campaigns.remove(connection, campaign_id)
        return council.club_id

    def attend(self, now: datetime) -> bool:
        """The worker's job. One campaign's fault does not hold up the others."""
        with self.resolver.database.reading() as connection:
            if not campaigns.any_due(connection, now):
                return False
        with self.resolver.database.together() as connection:
            if (campaign_id := campaigns.next_due(connection, now)) is None:
                return False
            try:
                with self._sitting(None, campaign_id, now) as council:
                    rounds.attend(council)
            except Exception:
                logger.exception("Campaign %s could not go on", campaign_id)
                campaigns.update(connection, campaign_id, due_at=now + AFTER_A_FAULT)
        return True

    @contextmanager
    def _sitting(self, account: Account | None, campaign_id: str, now: datetime | None = None) -> Iterator[Council]:
        with self.resolver.database.together() as connection:
            council = self._load(connection, account, lock=True, id=campaign_id)
            council.now = int(now.timestamp()) if now else council.now
            yield council
            # What follows is nobody's doing.
            council.account = None
            rounds.go_on(council)
            due, campaign = rounds.next_due(council), council.campaign
            values = {"name": campaign.name, "state": campaign, "public_key": council.public_key, "format": FORMAT}
            campaigns.update(
                connection, campaign_id, due_at=datetime.fromtimestamp(due, UTC) if due else None, **values
            )

    def _load(self, connection: Connection, account: Account | None, lock: bool, **matching: str) -> Council:
        row = campaigns.find(connection, lock, **matching) if all(map(_is_id, matching.values())) else None
        members = clubs.members_of(connection, row["club_id"]) if row else {}
        if row is None or (account and account.id not in members):
            raise NotFound(_NO_SUCH_CAMPAIGN)
        if row["format"] > FORMAT:
            raise DatabaseError("This campaign was stored by a newer Sandtable")
        return Council(
            connection=connection,
            resolver=self.resolver,
            shelf=self.shelf,
            id=row["id"],
            club_id=row["club_id"],
            public_key=row["public_key"],
            campaign=msgspec.convert(row["state"], Campaign),
            books=Books(msgspec.convert(campaigns.entries(connection, row["id"]), list[Entry])),
            commanders=campaigns.commanders_of(connection, row["id"]),
            members=members,
            account=account,
            now=int(time.time()),
        )


def _is_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{1,32}", text))
