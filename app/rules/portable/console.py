"""The Portable Wargame on the referee's console."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from app.engine.console import Arrival, Console, Glance, Landmark, Landscaping, Plot, flags
from app.engine.errors import Refusal
from app.engine.forces import Muster
from app.engine.questions import Action, AnyQuestion
from app.rules.portable.actions import Attack, Fire, Limber, Move, Remount
from app.rules.portable.field import Field, field_of
from app.rules.portable.fire import target_named
from app.rules.portable.orders import Orders
from app.rules.portable.referee import places
from app.rules.portable.roster import placed_units
from app.rules.portable.scenario import Data, Force, unit_of
from app.rules.portable.state import Battle, Umpire, Unit

ROAD = "road"
_ORDERS: dict[str, type[Action]] = {"Move": Move, "Fire": Fire, "Attack": Attack, "Remount": Remount, "Limber": Limber}


def _glance(game: Battle) -> Iterator[Glance]:
    for unit in game.units.values():
        state = flags(limbered=unit.limbered, has_acted=unit.id in game.progress.acted)
        yield Glance(unit=unit, state=(f"{unit.sp}/{unit.full_sp} SP", *state), at=unit.at, out=unit.at is None)


def _unhitch(umpire: Umpire, unit: Unit) -> None:
    field = field_of(umpire.whole)
    if (gun := field.stacks[unit.square].get("fighting")) and field.limber(gun) is unit:
        umpire.put(replace(gun, limbered=False))


def _move(umpire: Umpire, unit: Unit, to: str) -> None:
    party = field_of(umpire.whole).with_limber(unit)
    _unhitch(umpire, unit)
    umpire.put(*(replace(each, at=to, last_target=None) for each in party))


def _remove(umpire: Umpire, unit: Unit) -> None:
    _unhitch(umpire, unit)
    umpire.put(replace(unit, at=None, sp=0, limbered=False))


def _free_squares(field: Field, near: str, *party: Unit) -> list[str]:
    free = (cell for cell in field.grid.cells if field.has_room(cell, *party) and not field.terrain(cell).impassable)
    return sorted(free, key=lambda cell: field.grid.distance(near, cell))


def _bring_on(umpire: Umpire, army: Muster[Data], arrival: Arrival) -> list[str]:
    field, placed = field_of(umpire.whole), placed_units(army, set(umpire.whole.units))
    setup, facings = field.setup, [unit.facing for unit in field.game.units.values() if unit.side == arrival.side]
    force = Force(facing=max(facings, key=facings.count), units=())
    wanted = {key for each in placed for key in (each.type, army.data.units[each.type].remount) if key}
    umpire.amend_setup(types={key: army.data.units[key] for key in sorted(wanted)} | setup.types)
    near = arrival.at or _rear(field, force.facing)
    for each in placed:
        unit = replace(unit_of(each, arrival.side, force, army.data, setup.options), limbered=False)
        if not (squares := _free_squares(field_of(umpire.whole), near, unit)):
            raise Refusal(f"The board has no room for {unit.name}.", "PW-GR-5")
        umpire.put(replace(unit, at=squares[0]))
    return [each.id for each in placed]


def _rear(field: Field, facing: str) -> str:
    """The middle of the edge behind a side that faces that way."""
    board, facings = field.setup.board, field.grid.facings
    cell, back = f"{chr(ord('A') + board.columns // 2)}{board.rows // 2}", field.grid.turned(facing, len(facings) // 2)
    while behind := field.grid.ahead(cell, back):
        cell = behind
    return cell


def _kinds(game: Battle, data: Data) -> dict[str, str]:
    return {key: kind.name for key, kind in (data.terrain | game.setup.terrain).items()} | {ROAD: "Road"}


def _standing(game: Battle) -> dict[str, Landmark]:
    board = game.setup.board
    found = {cell: Landmark(game.setup.terrain[key].name, cell) for cell, key in board.terrain.items()}
    return dict(sorted(found.items())) | {f"{ROAD}-{cell}": Landmark("Road", cell) for cell in board.roads}


def _lay(umpire: Umpire, data: Data, plot: Plot) -> None:
    setup, board = umpire.whole.setup, umpire.whole.setup.board
    if plot.kind == ROAD:
        umpire.amend_setup(board=replace(board, roads=tuple(dict.fromkeys((*board.roads, *plot.places)))))
        return
    painted = replace(board, terrain=board.terrain | dict.fromkeys(plot.places, plot.kind))
    umpire.amend_setup(board=painted, terrain=setup.terrain | {plot.kind: (data.terrain | setup.terrain)[plot.kind]})


def _clear(umpire: Umpire, key: str) -> None:
    board = umpire.whole.setup.board
    terrain = {cell: kind for cell, kind in board.terrain.items() if cell != key}
    roads = tuple(cell for cell in board.roads if f"{ROAD}-{cell}" != key)
    umpire.amend_setup(board=replace(board, terrain=terrain, roads=roads))


def _orders(_: Battle, question: AnyQuestion) -> Mapping[str, type[Action]]:
    return _ORDERS if isinstance(question, Orders) else {}


def _allow(umpire: Umpire, _: AnyQuestion, order: Any) -> Action:
    """The unit gets a fresh activation, and goes straight to its square whatever lies between."""
    field, progress = field_of(umpire.whole), umpire.whole.progress
    if (unit := field.standing(order.unit)) is None:
        raise Refusal("That unit is not on the board.")
    if not (progress.active and progress.active.unit == unit.id):
        is_spent = unit.id in progress.acted or progress.left == 0
        left = progress.left + 1 if is_spent and progress.left is not None else progress.left
        umpire.advance(acted=tuple(key for key in progress.acted if key != unit.id), left=left)
    if isinstance(order, Fire | Attack):
        target = target_named(field, unit, order.target)
    if isinstance(order, Attack) and not field.setup.mapless:
        squares = _free_squares(field, order.to or unit.square, *field.with_limber(unit))
        if not (beside := [cell for cell in squares if cell in field.grid.neighbours[target.square]]):
            raise Refusal(f"There is no free square beside {target.name}.", "PW-CC-1")
        return Attack(unit.id, target.id, beside[0])
    allowed: Action = replace(order, via=(), with_commander=None) if isinstance(order, Move) else order
    return allowed


CONSOLE = Console(
    glance=_glance,
    places=lambda game: places(game.setup),
    move=_move,
    remove=_remove,
    bring_on=_bring_on,
    landscaping=Landscaping(kinds=_kinds, standing=_standing, lay=_lay, clear=_clear),
    orders=_orders,
    allow=_allow,
)
