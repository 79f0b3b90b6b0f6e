"""Starting, reading and ending the lab's runs. The pages and the API both come through here."""

import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import msgspec

from app import settings
from app.accounts.attempts import Attempts
from app.db import lab, operating
from app.db.database import Connection, Database
from app.db.tables.base import in_utc
from app.engine.errors import Refusal
from app.engine.state import Record
from app.lab import trials
from app.lab.playing import Round
from app.lab.trials import Tables, Trial
from app.resolver.door import Resolver
from app.resolver.errors import NoSeat, NotFound, NotYours, SignInFirst
from app.resolver.keys import digest
from app.shelf.documents import Shelf, is_key
from app.shelf.house_rules import HouseRules
from app.shelf.scenarios import Scenarios

FORMAT = 1
MAX_SEED = 999_999_999
Status = Literal["waiting", "running", "finished", "timed_out", "cancelled", "failed"]


class Wanted(Record, frozen=True, kw_only=True):
    """`scenario` and `house_rule` are ids, bundled or on the shelf. A run ends at `games` or at `minutes`."""

    scenario: str
    compare: str = ""
    house_rule: str = ""
    games: int
    minutes: int
    seed: int


@dataclass(frozen=True)
class Run:
    id: str
    wanted: Wanted
    trial: Trial
    status: Status
    # In each arm.
    played: int
    # Of play, leaving out any wait.
    seconds: float
    shared: bool
    is_mine: bool
    created_at: datetime

    @property
    def is_over(self) -> bool:
        return self.status not in lab.UNFINISHED

    @property
    def progress(self) -> float:
        """Toward whichever limit is nearer."""
        return min(1.0, max(self.played / self.wanted.games, self.seconds / 60 / self.wanted.minutes))

    @property
    def kept_until(self) -> datetime:
        return self.created_at + timedelta(days=settings.LAB_RUNS_KEPT_DAYS)


@dataclass(frozen=True)
class Runs:
    """A run is owned as a document on the shelf is, and anyone who has its id can read it once it is `shared`."""

    resolver: Resolver
    shelf: Shelf
    # The address that the request came from.
    client: str = ""

    @property
    def database(self) -> Database:
        return self.resolver.database

    def start(self, key: str, wanted: Wanted) -> Run:
        """It copies the scenario and the rule, so a later edit of either leaves it as it is."""
        _check(wanted)
        with self.database.reading() as connection:
            _require_room(connection, key)
        trial, tables = self._prepared(key, wanted)
        run_id, now = secrets.token_hex(16), datetime.now(UTC)
        row: lab.Row = {"id": run_id, "owner": digest(key), "shared": False, "format": FORMAT, "wanted": wanted}
        row |= {"trial": trial, "table_on": tables["on"], "table_off": tables.get("off")}
        row |= {"status": "waiting", "played": 0, "seconds": 0, "created_at": now, "queued_at": now}
        with self.database.together() as connection:
            # So that runs which are started together cannot overrun a limit.
            operating.policy(connection, lock=True)
            _require_room(connection, key)
            Attempts(self.database, self.client).use_the_lab()
            lab.add(connection, row)
            return readable(connection, key, run_id)

    def get(self, key: str | None, run_id: str) -> Run:
        with self.database.reading() as connection:
            return readable(connection, key, run_id)

    def mine(self, key: str | None) -> list[Run]:
        """The latest first."""
        with self.database.reading() as connection:
            rows = lab.owned(connection, digest(key)) if key else []
        return [run_of(row, True) for row in rows if row["format"] <= FORMAT]

    def rounds(self, run: Run, first: int = 1, most: int = settings.MAX_LAB_GAMES) -> list[Round]:
        """As far as the run had got when it was read."""
        if first > run.played:
            return []
        with self.database.reading() as connection:
            rows = lab.rounds(connection, run.id, first, min(run.played, first + most - 1))
        return msgspec.convert(rows, list[Round])

    def cancel(self, key: str | None, run_id: str) -> Run:
        """What has been played is kept. The worker finds out within a second."""
        with self.database.writing() as connection:
            if not _own(connection, key, run_id).is_over:
                lab.update(connection, run_id, status="cancelled")
            return readable(connection, key, run_id)

    def share(self, key: str | None, run_id: str, shared: bool) -> Run:
        with self.database.writing() as connection:
            lab.update(connection, _own(connection, key, run_id).id, shared=shared)
            return readable(connection, key, run_id)

    def remove(self, key: str | None, run_id: str) -> None:
        with self.database.writing() as connection:
            lab.remove(connection, id=_own(connection, key, run_id).id)

    def hand_over(self, key: str, new_key: str) -> None:
        """Even past the limit, which only stops another being started."""
        with self.database.writing() as connection:
            lab.change_owner(connection, digest(key), digest(new_key))

    def export(self, key: str) -> list[dict[str, Any]]:
        kept = ("id", "wanted", "trial", "status", "shared", "created_at")
        return [{name: getattr(run, name) for name in kept} | {"battles": self.rounds(run)} for run in self.mine(key)]

    def clear_one(self, now: datetime) -> bool:
        """Whether there was one past its time."""
        with self.database.reading() as connection:
            run_id = lab.one_older_than(connection, now - timedelta(days=settings.LAB_RUNS_KEPT_DAYS))
        if run_id:
            with self.database.writing() as connection:
                lab.remove(connection, id=run_id)
        return run_id is not None

    def _prepared(self, key: str, wanted: Wanted) -> tuple[Trial, Tables]:
        library = self.resolver.library
        game, scenario = library.scenario(Scenarios(self.shelf, library).find(key, wanted.scenario))
        if not wanted.house_rule:
            return trials.prepare(library, scenario, wanted.compare, wanted.seed)
        (rule,) = HouseRules(self.shelf, library).to_play(key, game.system.id, [wanted.house_rule])
        return trials.prepare(library, scenario, rule, wanted.seed)


def run_of(row: lab.Row, is_mine: bool) -> Run:
    if row["format"] > FORMAT:
        raise Refusal("That run was made by a later Sandtable. Upgrade this one to open it.")
    wanted, trial = msgspec.convert(row["wanted"], Wanted), msgspec.convert(row["trial"], Trial)
    progress = row["status"], row["played"], row["seconds"]
    return Run(row["id"], wanted, trial, *progress, row["shared"], is_mine, in_utc(row["created_at"]))


def readable(connection: Connection, key: str | None, run_id: str, lock: bool = False) -> Run:
    row = lab.find(connection, run_id, lock) if re.fullmatch("[0-9a-f]{32}", run_id) else None
    is_mine = bool(row and key and hmac.compare_digest(digest(key), row["owner"]))
    if row is None or not (is_mine or row["shared"]):
        raise NotFound("There is no such run here. It may have been cleared away, or its owner has not shared it.")
    return run_of(row, is_mine)


def require_an_account(connection: Connection, key: str | None) -> None:
    if (key is None or is_key(key)) and operating.policy(connection).accounts_required:
        raise SignInFirst("On this site, the lab needs an account.")


def _own(connection: Connection, key: str | None, run_id: str) -> Run:
    if not (run := readable(connection, key, run_id, lock=True)).is_mine:
        raise (NotYours if key else NoSeat)("Only whoever started this run can cancel, share or delete it.")
    return run


def _check(wanted: Wanted) -> None:
    if wanted.compare and wanted.house_rule:
        raise Refusal("A run measures one thing. Give either `compare` or `house_rule`.")
    most = settings.MAX_LAB_GAMES
    if not 1 <= wanted.games <= most:
        raise Refusal(f"A run plays 1 to {most:,} battles each way. For more, use sandtable simulate.")
    if not 1 <= wanted.minutes <= settings.MAX_LAB_MINUTES:
        raise Refusal(f"A run lasts 1 to {settings.MAX_LAB_MINUTES} minutes. For longer, use sandtable simulate.")
    if not 0 <= wanted.seed <= MAX_SEED:
        raise Refusal(f"A seed is a whole number from 0 to {MAX_SEED:,}.")


def _require_room(connection: Connection, key: str) -> None:
    require_an_account(connection, key)
    owner = digest(key)
    if lab.count(connection, unfinished=True, owner=owner) >= (most := settings.MAX_LAB_RUNS_AT_ONCE):
        raise Refusal(f"You can have {most} runs going at once. Wait for one to end, or cancel it.")
    if lab.count(connection, owner=owner) >= (most := settings.MAX_LAB_RUNS_KEPT):
        raise Refusal(f"You can keep {most} runs here. Save one as CSV and delete it, to make room.")
    if lab.count(connection, unfinished=True) >= (most := settings.MAX_SITE_LAB_RUNS_AT_ONCE):
        raise Refusal(f"The lab is busy with {most} runs, which is all that it takes. Try again in a few minutes.")
    if lab.count(connection) >= (most := settings.MAX_SITE_LAB_RUNS_KEPT):
        raise Refusal(f"The lab keeps {most:,} runs, and is full. Delete one of yours, or use sandtable simulate.")
