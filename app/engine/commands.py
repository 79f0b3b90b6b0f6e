"""Sharing a side among several seats."""

from collections.abc import Sequence

from app.engine.errors import Refusal, listing
from app.engine.state import PUBLIC, REFEREE, AnyGame
from app.engine.system import Command

SPECTATOR = "spectator"
MAX_COMMANDS = 8


def check_commands(game: AnyGame, commands: Sequence[Command]) -> None:
    sides = [side.id for side in game.setup.sides]
    ids, names = {PUBLIC, REFEREE, SPECTATOR}, set[str]()
    for command in commands:
        if command.side not in sides:
            raise Refusal(f"There is no side {command.side!r} for {command.name}. Choose {listing(sides)}.")
        if command.id in ids or (command.id in sides and command.id != command.side):
            raise Refusal(f"The id {command.id!r} is taken. Give {command.name} another.")
        if command.name in names:
            raise Refusal(f"Two commands are called {command.name}. Give each its own name.")
        if sum(other.side == command.side for other in commands) > MAX_COMMANDS:
            raise Refusal(f"A side has at most {MAX_COMMANDS} commands. Put some of them together.")
        ids.add(command.id)
        names.add(command.name)
    listed = [unit_id for command in commands for unit_id in command.units]
    if len(set(listed)) < len(listed):
        twice = next(unit_id for unit_id in listed if listed.count(unit_id) > 1)
        raise Refusal(f"The unit {twice!r} is listed twice. Give it to one command.")


def check_units(game: AnyGame, commands: Sequence[Command]) -> None:
    """At the start of a game, when every unit that a command lists must be there."""
    for command in commands:
        own = {unit.id: unit for unit in game.units.values() if unit.side == command.side}
        if strangers := [unit_id for unit_id in command.units if unit_id not in own]:
            choices = listing(unit.id for unit in own.values() if unit.seen_by == PUBLIC)
            advice = f" Choose from {choices}." if choices else ""
            raise Refusal(f"{command.name} cannot have {strangers[0]!r}, which is not a unit of its side.{advice}")
