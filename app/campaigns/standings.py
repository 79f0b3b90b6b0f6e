"""Who is ahead, now and after each round."""

from dataclasses import dataclass, replace

from app.campaigns.ledger import Books
from app.campaigns.state import Campaign


@dataclass(frozen=True)
class Standing:
    faction: str
    points: int
    won: int
    drawn: int
    lost: int
    ground: int
    # Shared by factions that are level on points, ground and wins.
    place: int = 0


def table(campaign: Campaign, books: Books) -> list[Standing]:
    rows = [
        Standing(
            key,
            books.sum(key, "points"),
            books.sum(key, "won"),
            books.sum(key, "drawn"),
            books.sum(key, "defeated"),
            len(books.ground(key)),
        )
        for key in campaign.factions
    ]

    def merit(row: Standing) -> tuple[int, ...]:
        return not campaign.factions[row.faction].retired, row.points, row.ground, row.won

    placed = (replace(row, place=1 + sum(merit(other) > merit(row) for other in rows)) for row in rows)
    return sorted(placed, key=lambda row: row.place)


def after(books: Books, last_round: int) -> Books:
    return Books(entry for entry in books.entries if entry.round <= last_round)


def points_by_round(campaign: Campaign, books: Books) -> dict[str, list[int]]:
    """From before the first round."""
    points = {key: [0] * (campaign.round + 1) for key in campaign.factions}
    for entry, posting in ((each, posting) for each in books.entries for posting in each.postings):
        for number in range(entry.round, campaign.round + 1) if posting.tally == "points" else ():
            points[posting.faction][number] += posting.amount
    return points
