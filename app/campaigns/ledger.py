"""The ledger only grows. Rosters, supply, ground and standings are its sum, and are stored nowhere else."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from app.engine.campaigning import Condition, Scar
from app.engine.state import Record

Tally = Literal["lost", "wounded", "experience", "battles", "supply", "ground", "won", "drawn", "defeated", "points"]
EntryKind = Literal["muster", "orders", "refit", "battle", "correction", "upkeep", "ruling"]


class Posting(Record, frozen=True):
    """`of` is a unit's name or, for ground, a territory."""

    faction: str
    tally: Tally
    amount: int
    of: str = ""
    part: str = ""

    @property
    def key(self) -> tuple[str, Tally, str, str]:
        return self.faction, self.tally, self.of, self.part


class March(Record, frozen=True):
    """An order, once it is revealed."""

    faction: str
    kind: str
    start: str | None
    to: str | None = None


class Entry(Record, frozen=True, kw_only=True):
    number: int
    round: int
    at: int
    kind: EntryKind
    text: str
    # Accounts, by id so that a name leaves with its owner: who acted, and whom they appointed.
    by: str | None = None
    appointed: str | None = None
    battle: int | None = None
    postings: tuple[Posting, ...] = ()
    marches: tuple[March, ...] = ()
    # All the lasting damage that these territories now have.
    scars: dict[str, tuple[Scar, ...]] = {}


class Books:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.scars: dict[str, tuple[Scar, ...]] = {}
        self.owners: dict[str, str] = {}
        self._sums: Counter[tuple[str, Tally, str, str]] = Counter()
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.scars |= entry.scars
        for posting in entry.postings:
            self._sums[posting.key] += posting.amount
            if posting.tally == "ground" and self._sums[posting.key]:
                self.owners[posting.of] = posting.faction
            elif posting.tally == "ground" and self.owners.get(posting.of) == posting.faction:
                del self.owners[posting.of]

    def sum(self, faction: str, tally: Tally, of: str = "", part: str = "") -> int:
        return self._sums[faction, tally, of, part]

    def ground(self, faction: str) -> list[str]:
        return [territory for territory, owner in self.owners.items() if owner == faction]

    def conditions(self, faction: str, promotion: int) -> dict[str, Condition]:
        """Of each unit that has an entry. `promotion` is the experience that one takes."""
        units: dict[str, dict[str, dict[str, int]]] = {}
        for (whose, tally, unit, part), amount in self._sums.items():
            if whose == faction and amount and tally in ("lost", "wounded", "experience"):
                units.setdefault(unit, {}).setdefault(tally, {})[part] = amount
        return {
            unit: Condition(
                lost=sums.get("lost", {}),
                wounded=sums.get("wounded", {}),
                promotions=self.sum(faction, "experience", unit) // promotion if promotion else 0,
            )
            for unit, sums in units.items()
        }

    def conveyance(self, territory: str, to: str | None) -> list[Posting]:
        """What passes a territory from its owner to another, or to nobody."""
        owner = self.owners.get(territory)
        changes = [(owner, -1), (to, 1)] if owner != to else []
        return [Posting(faction, "ground", amount, territory) for faction, amount in changes if faction]


def netted(postings: Iterable[Posting]) -> list[Posting]:
    sums: Counter[tuple[str, Tally, str, str]] = Counter()
    for posting in postings:
        sums[posting.key] += posting.amount
    return [Posting(faction, tally, amount, of, part) for (faction, tally, of, part), amount in sums.items() if amount]
