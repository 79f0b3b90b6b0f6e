"""What the console's templates receive."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.engine.columns import Row, Table
from app.engine.forces import ReadyMade
from app.engine.options import Option
from app.engine.questions import Action, question_of
from app.engine.state import Unit
from app.resolver import reading, teams
from app.resolver.console import Overview, overview
from app.resolver.door import Caller, Visit
from app.resolver.match import Match, Proposal, Seat
from app.resolver.reading import Line
from app.shelf.documents import Listed
from app.shelf.forces import Kept
from app.shelf.house_rules import KeptRule
from app.site import Site
from app.web.browsers import shelf_of
from app.web.table import Sheet, sheet_of, stamp_of

REPORT_LINES = 40
SELECTED = ("unit", "ready", "force")


@dataclass(frozen=True)
class Pleading:
    """The orders that a seat, or the referee for it, could put up for a ruling."""

    seat: Seat
    kinds: Mapping[str, type[Action]]
    units: list[Unit]
    targets: list[Unit]


@dataclass(frozen=True)
class Desk:
    sheet: Sheet
    overview: Overview
    stamp: str
    selection: dict[str, str]
    scene: Any
    lines: list[Line]
    proposal: Proposal | None
    # The ground, once it can differ from that which the page was loaded with.
    relaid: Any
    places: tuple[str, ...]
    unit: Unit | None
    unit_fields: tuple[Option, ...]
    is_hidden: bool
    tables: Mapping[str, Table]
    ready_made: list[ReadyMade]
    # The rows of the ready-made unit that is picked, by table.
    rows: dict[str, list[Row]]
    forces: list[Listed]
    force: Kept | None
    pleading: Pleading | None
    # The asker's own, that the game has yet to copy.
    house_rules: list[KeptRule]


def desk_of(site: Site, visit: Visit, caller: Caller, picked: Mapping[str, str]) -> Desk:
    match, seat, sheet = visit.match, visit.seat, sheet_of(visit, caller)
    system, game, builder = match.system, sheet.game, site.resolver.library.builder(match.system.id)
    seen = overview(site.resolver.library, match, seat)
    selection = {key: picked[key] for key in SELECTED if picked.get(key)}
    unit, ready = game.units.get(selection.get("unit", "")), builder.ready_made.get(selection.get("ready", ""))
    forces = site.forces.mine(shelf_of(site, caller), system.id)
    chosen = next((each.id for each in forces if each.id == selection.get("force")), None)
    usable = (each for each in builder.ready_made.values() if each.module in (None, *game.modules))
    written = site.house_rules.mine(shelf_of(site, caller), system.id) if sheet.can_rule else []
    return Desk(
        sheet=sheet,
        overview=seen,
        stamp=stamp_of(visit),
        selection=selection,
        scene=None if game.setup.mapless else system.draw_scene(game, None, {"unit": unit.id} if unit else {}, ()),
        lines=reading.latest_lines(site.resolver, visit, REPORT_LINES),
        proposal=match.ledger.proposal,
        relaid=system.draw_ground(game.setup) if match.ledger.relaid and not game.setup.mapless else None,
        places=tuple(system.console.places(game)) if system.console else (),
        unit=unit,
        unit_fields=system.unit_fields(game, unit) if unit else (),
        is_hidden=bool(unit and system.console and system.console.audience(game, unit) != "public"),
        tables=builder.tables,
        ready_made=[each for each in usable if builder.tables[each.table].fielded],
        rows={key: list(rows) for key, rows in builder.force("Unit", ready.tables).tables.items()} if ready else {},
        forces=forces,
        force=site.forces.get(shelf_of(site, caller), chosen) if chosen else None,
        pleading=pleading_of(match, seat),
        house_rules=[kept for kept in written if kept.rule not in game.setup.house_rules],
    )


def pleading_of(match: Match, asker: Seat) -> Pleading | None:
    seats = (each for each in match.players if each.owes_move and (asker.role == "referee" or each.id == asker.id))
    for seat in seats if match.has_referee and match.system.console else ():
        seen, question = teams.seen_from(match, seat), question_of(teams.open_to(match, seat)[0])
        console, takes_orders = match.system.console, match.system.doctrine.takes_orders
        if console and question and (kinds := console.orders(seen, question)):
            standing = [each.unit for each in console.glance(seen) if not each.out]
            own = [
                unit for unit in standing if unit.side == seat.side and takes_orders(unit) and seen.may_order(unit.id)
            ]
            return Pleading(seat, kinds, own, [unit for unit in standing if unit.side != seat.side])
    return None
