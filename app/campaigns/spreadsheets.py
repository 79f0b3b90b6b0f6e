"""A campaign as CSV."""

from collections.abc import Iterator
from typing import Literal

from app.campaigns import chronicle, views
from app.campaigns.council import Council
from app.library.sheets import delimited

SheetName = Literal["standings", "rosters", "battles", "territories", "ledger"]
Rows = Iterator[tuple[str | int, ...]]


def csv(council: Council, name: SheetName) -> bytes:
    view = views.view(council)
    makers = {"standings": _standings, "rosters": _rosters, "battles": _battles, "territories": _territories}
    return delimited.write_table(_ledger(council) if name == "ledger" else makers[name](view))


def _standings(view: views.CampaignView) -> Rows:
    yield "Place", "Faction", "Points", "Won", "Drawn", "Lost", "Territories", "Supply"
    for each in view.factions.values():
        yield each.place, each.name, each.points, each.won, each.drawn, each.lost, each.ground, each.supply


def _rosters(view: views.CampaignView) -> Rows:
    yield "Faction", "Unit", "Kind", "Strength", "Full strength", "Lost", "Wounded", "Experience", "Battles"
    for faction, unit in ((each, unit) for each in view.factions.values() for unit in each.units):
        lost, wounded = sum(part.lost for part in unit.parts), sum(part.wounded for part in unit.parts)
        yield faction.name, unit.name, unit.kind, unit.strength, unit.full, lost, wounded, unit.experience, unit.battles


def _battles(view: views.CampaignView) -> Rows:
    yield "Number", "Round", "Battle", "Attacker", "Defender", "Way", "Stage", "Winner"
    for each in view.battles:
        attacker, defender = (view.factions[side.faction].name for side in each.sides)
        winner = (
            view.factions[each.sheet.winner].name if each.stage == "filed" and each.sheet and each.sheet.winner else ""
        )
        yield each.number, each.round, each.name, attacker, defender, each.way or "", each.stage, winner


def _territories(view: views.CampaignView) -> Rows:
    yield "Territory", "Owner", "Worth", "Table", "Linked to", "Damage"
    for each in view.territories.values():
        owner, links = (
            view.factions[each.owner].name if each.owner else "",
            (view.territories[key].name for key in each.links),
        )
        yield (
            each.name,
            owner,
            each.worth,
            view.table_names.get(each.table, ""),
            ", ".join(links),
            " ".join(each.damage),
        )


def _ledger(council: Council) -> Rows:
    yield "Entry", "Round", "When (UTC)", "Kind", "Text", "Faction", "Tally", "Unit or territory", "Part", "Amount"
    for entry in chronicle.entries(council):
        head = entry.number, entry.round, f"{entry.at:%Y-%m-%d %H:%M}", entry.kind, entry.text
        yield from (
            (*head, council.name(each.faction), each.tally, each.of, each.part, each.amount) for each in entry.postings
        )
        if not entry.postings:
            yield *head, "", "", "", "", ""
