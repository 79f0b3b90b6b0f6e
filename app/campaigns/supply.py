"""Between battles: income, the return of the wounded, and replacements."""

from collections.abc import Collection, Iterator
from itertools import product
from math import ceil

from app.campaigns.council import Council
from app.campaigns.ledger import Posting, Tally
from app.engine.campaigning import Serving


def engaged(council: Council, faction: str, but_for: int | None = None) -> set[str]:
    """A unit is in one open battle at a time, so no two battles can cost it the same men."""
    sides = (battle.side_of(faction) for battle in council.campaign.open_battles if battle.number != but_for)
    return {name for side in sides if side for name in side.units}


def shortfall(council: Council, faction: str, unit: Serving) -> int:
    """What it would cost to bring a unit up to strength."""
    books = council.books
    return sum(
        part.price
        * (books.sum(faction, "lost", unit.name, part.id) + books.sum(faction, "wounded", unit.name, part.id))
        for part in unit.parts
    )


def replacements(council: Council, faction: str, wanted: Collection[str] = ()) -> list[Posting]:
    """Spent in the roster's order, on the lost before the wounded, who would come back anyway."""
    books, away = council.books, engaged(council, faction)
    units = [unit for name, unit in council.serving(faction).items() if name not in away and name in (wanted or [name])]
    left, postings = books.sum(faction, "supply"), []
    tallies: tuple[Tally, ...] = ("lost", "wounded")
    for tally, (unit, part) in product(tallies, [(each, part) for each in units for part in each.parts]):
        short = books.sum(faction, tally, unit.name, part.id)
        if bought := min(short, left // part.price if part.price else short):
            left -= bought * part.price
            postings += [Posting(faction, tally, -bought, unit.name, part.id)]
            postings += [Posting(faction, "supply", -bought * part.price)]
    for unit in units:
        wiped_out = all(books.sum(faction, "lost", unit.name, part.id) == part.full for part in unit.parts)
        if (wiped_out or unit.dead) and any(posting.of == unit.name for posting in postings):
            postings.append(Posting(faction, "experience", -books.sum(faction, "experience", unit.name), unit.name))
    return postings


def refit(council: Council, faction: str, wanted: Collection[str] = ()) -> None:
    if postings := replacements(council, faction, wanted):
        council.post("refit", f"{council.name(faction)} took in replacements.", postings)


def upkeep(council: Council) -> None:
    """At the end of a round."""
    campaign, books = council.campaign, council.books
    postings = [posting for faction in campaign.active for posting in _upkeep(council, faction.id)]
    fought_over = {battle.territory for battle in campaign.open_battles}
    quiet = {key: scars for key, scars in books.scars.items() if scars and key not in fought_over}
    later = {
        key: tuple(council.fielding.rules.weather(old, campaign.terms.hours_a_round)) for key, old in quiet.items()
    }
    changed = {key: scars for key, scars in later.items() if scars != quiet[key]}
    council.post("upkeep", f"Round {campaign.round} ended.", postings, scars=changed)


def _upkeep(council: Council, faction: str) -> Iterator[Posting]:
    campaign, rates = council.campaign, council.rates
    worth = sum(campaign.territories[key].worth for key in council.books.ground(faction))
    yield Posting(faction, "points", worth * rates.ground_points)
    if not council.faction(faction).roster:
        return
    yield Posting(faction, "supply", rates.income + worth * rates.ground_income)
    this_round = (entry for entry in council.books.entries if entry.round == campaign.round)
    fought = {each.of for entry in this_round for each in entry.postings if each.key[:2] == (faction, "battles")}
    resting = council.condition(faction).items()
    for name, condition in (each for each in resting if each[0] not in fought | engaged(council, faction)):
        for part, wounded in condition.wounded.items():
            yield Posting(faction, "wounded", -ceil(wounded * rates.healing / 100), name, part)
