"""The part of the new-game form that shares a side among several seats."""

from dataclasses import dataclass

from app.engine.errors import Refusal
from app.engine.state import AnyGame, Side, Unit
from app.engine.system import Command, Scenario
from app.web.forms import group, one_of

ROWS = 4


@dataclass(frozen=True)
class Split:
    """What the form starts with: the scenario's commands, or else two halves."""

    suggested: bool
    # The first `taken` of these have a player.
    rows: list[Command]
    taken: int
    # The units that anyone may know of, each with its row.
    units: list[tuple[Unit, int]]


def split_of(scenario: Scenario, open_table: AnyGame, side: Side) -> Split:
    units = [unit for unit in open_table.units.values() if unit.side == side.id and not unit.goes_with]
    suggested = [command for command in scenario.commands if command.side == side.id]
    spare = [
        Command(id=f"{side.id[:44]}-{number}", name=f"{side.name[:76]} {number}", side=side.id, units=())
        for number in range(len(suggested) + 1, ROWS + 1)
    ]
    listed = {unit_id: row for row, command in enumerate(suggested) for unit_id in command.units}
    placed = [(unit, listed.get(unit.id, 0) if suggested else 2 * n // len(units)) for n, unit in enumerate(units)]
    return Split(bool(suggested), suggested + spare, len(suggested) or 2, sorted(placed, key=lambda pair: pair[1]))


def read_split(split: Split, side: Side, fields: dict[str, str]) -> list[tuple[Command, str]]:
    """Each command with its player, from `who.<row>`, `name.<row>` and `unit.<id>`, which gives a row."""
    given, shown, commands = group(fields, "unit"), {unit.id: unit for unit, _ in split.units}, []
    for row, command in enumerate(split.rows):
        who = one_of(fields.get(f"who.{row}", "nobody"), "A seat's player", "me", "friend", "computer", "nobody")
        units = [unit_id for unit_id in shown if given.get(unit_id) == str(row)]
        if who == "nobody" and units:
            raise Refusal(f"{shown[units[0]].name} is with seat {row + 1}, which nobody plays. Pick another for it.")
        if who != "nobody":
            hidden = [unit_id for unit_id in command.units if unit_id not in shown]
            name = fields.get(f"name.{row}", "").strip() or command.name
            commands.append((Command(id=command.id, name=name, side=side.id, units=(*units, *hidden)), who))
    if not commands:
        raise Refusal(f"Nobody plays {side.name}. Give at least one of its seats a player.")
    return commands
