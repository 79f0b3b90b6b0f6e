"""What a player can record directly: strength lost or given back."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from app.engine.real_table import Declaration
from app.rules.portable.field import field_of
from app.rules.portable.hits import lose_strength
from app.rules.portable.state import Battle, Umpire, Unit
from app.rules.portable.victory import CheckArmies


def declarations(view: Battle, side: str) -> Iterator[Declaration]:
    for unit in (unit for unit in view.units.values() if unit.side == side):
        # A limber is hit with its gun (PW-MV-6).
        if unit.sp and not field_of(view).sheltered_by(unit):
            text = f"{unit.name} took a loss"
            yield Declaration(
                id=f"lose:{unit.id}", label="Lose 1 SP", text=text, change=partial(_lose, unit), unit=unit.id
            )
        if unit.sp < unit.full_sp:
            text = f"{unit.name} had 1 SP back, making {unit.sp + 1}"
            yield Declaration(
                id=f"regain:{unit.id}",
                label="Give 1 SP back",
                text=text,
                change=partial(_regain, unit),
                unit=unit.id,
                rules=("PW-UN-10",),
            )


def _lose(unit: Unit, umpire: Umpire) -> None:
    lose_strength(umpire, unit)
    umpire.then(CheckArmies())


def _regain(unit: Unit, umpire: Umpire) -> None:
    """A unit in play must have a square on the books, so one that returns is given any that is free."""
    field, board = field_of(umpire.game), umpire.game.setup.board
    free = (cell for cell in field.grid.cells if cell not in field.stacks and cell not in board.terrain)
    umpire.put(replace(unit, sp=unit.sp + 1, at=unit.at or next(free)))
