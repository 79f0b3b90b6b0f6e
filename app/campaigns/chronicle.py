"""The ledger in words: the campaign's story, and each unit's service record. Nothing in the ledger is secret."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec.structs import asdict
from pydantic import BaseModel, Field

from app.campaigns.council import Council
from app.campaigns.ledger import Entry, EntryKind, Posting, Tally


class PostingView(BaseModel):
    faction: str
    tally: Tally
    amount: int
    of: str = Field(description="A unit's name or, for ground, a territory.")
    part: str
    words: str


class MarchView(BaseModel):
    faction: str
    kind: str
    start: str | None
    to: str | None


class EntryView(BaseModel):
    number: int
    round: int
    at: datetime
    kind: EntryKind
    text: str
    by: str | None = Field(description="The name of the member who filed or ruled it.")
    appointed: str | None = Field(description="The name of the member whom it gave a faction.")
    battle: int | None
    postings: list[PostingView]
    marches: list[MarchView]
    damage: dict[str, list[str]] = Field(description="All that these territories have from here on.")


def entries(council: Council) -> list[EntryView]:
    return [_entry(council, entry) for entry in council.books.entries]


def _entry(council: Council, entry: Entry) -> EntryView:
    def name(account_id: str | None) -> str | None:
        if not (account_id and council.account):
            return None
        return council.members[account_id].name if account_id in council.members else "a former member"

    return EntryView(
        number=entry.number,
        round=entry.round,
        at=datetime.fromtimestamp(entry.at, UTC),
        kind=entry.kind,
        text=entry.text,
        by=name(entry.by),
        appointed=name(entry.appointed),
        battle=entry.battle,
        postings=worded(council, entry.postings),
        marches=[MarchView(**asdict(march)) for march in entry.marches],
        damage={key: [scar.text for scar in scars] for key, scars in entry.scars.items()},
    )


def worded(council: Council, postings: Iterable[Posting]) -> list[PostingView]:
    return [PostingView(**asdict(posting), words=_words(council, posting)) for posting in postings]


def _words(council: Council, posting: Posting) -> str:
    size, gained, signed = abs(posting.amount), posting.amount > 0, f"{posting.amount:+,}".replace("-", "−")
    match posting.tally:
        case "lost" | "wounded":
            parts = council.serving(posting.faction)[posting.of].parts
            which = "".join(f" ({part.name})" for part in parts if part.id == posting.part and len(parts) > 1)
            mended = "replaced" if posting.tally == "lost" else "back on strength"
            return f"{size} {posting.tally if gained else mended}{which}"
        case "ground":
            return f"{'gained' if gained else 'lost'} {council.territory(posting.of).name}"
        case "supply":
            return f"{signed} {council.fielding.rules.supply_in}"
        case "points":
            return f"{signed} point{'s' * (size > 1)}"
        case "experience":
            return f"{signed} experience"
        case "battles":
            return "fought"
    result = {"won": "win", "drawn": "draw", "defeated": "defeat"}[posting.tally]
    return f"a {result}" if gained else f"a {result} struck out"
