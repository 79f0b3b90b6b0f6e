"""Starting a game."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from app.engine import runner
from app.engine.commands import SPECTATOR, check_commands, check_units
from app.engine.errors import Refusal, listing
from app.engine.state import REFEREE, AnyGame, HouseRule
from app.engine.system import Command, Scenario
from app.library.catalogue import Installed
from app.resolver import keys, naming, pictures, seating
from app.resolver.deadlines import Deadline
from app.resolver.door import Resolver
from app.resolver.match import Ledger, Match, Seat
from app.resolver.seating import Browser
from app.resolver.sitting import Sitting
from app.resolver.text import one_line


@dataclass(frozen=True, kw_only=True)
class SeatPlan:
    referee: bool = False
    # The side that the referee runs. There is then a referee, and no player's seat on that side.
    referee_side: str | None = None
    # A side with none of these has one seat. A unit that none of them lists goes to the first of its side.
    commands: Sequence[Command] = ()
    # Sides, or single commands.
    computer: Collection[str] = ()


@dataclass(frozen=True, kw_only=True)
class NewGame(SeatPlan):
    scenario: str | Scenario
    # Left empty, the game goes by its scenario's name.
    name: str = ""
    # Module ids with their options. None keeps the scenario's own list.
    modules: Mapping[str, Mapping[str, str]] | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    # The game copies them, and starts with them on.
    house_rules: Sequence[HouseRule] = ()
    origin: str = ""
    typed_dice: bool = False
    # On a real table, with no map.
    real_table: bool = False
    # Start the players on "ask me" in place of the default standing orders. None does so where nobody would be kept
    # waiting: against the computer, at one screen, and round a real table.
    ask_me: bool | None = None
    # Seats that the starting browser takes at once.
    mine: Collection[str] = ()
    deadline: Deadline | None = None


@dataclass(frozen=True)
class Started:
    match: Match
    tokens: dict[str, str]


def create(resolver: Resolver, wanted: NewGame, browser: Browser | None = None) -> Started:
    rules, _ = resolver.library.scenario(wanted.scenario)
    laid_out = resolver.library.lay_out(wanted.scenario, wanted.modules, wanted.options, wanted.house_rules)
    if wanted.typed_dice:
        if wanted.computer:
            raise Refusal("The computer cannot roll real dice. Use Sandtable's dice, or give its side to a person.")
        laid_out = replace(laid_out, setup=replace(laid_out.setup, by_hand=("dice",)))
    if wanted.real_table:
        laid_out = _off_the_map(rules, laid_out, wanted)
    origin = wanted.origin or (
        "Started on the new-game page" if browser and browser.cookie else "Started through the API"
    )
    match = unplayed(rules, laid_out, origin, wanted)
    check_units(laid_out, wanted.commands)
    if wanted.deadline:
        wanted.deadline.check(laid_out.setup)
    with resolver.opening(match) as sitting:
        people = [seat.id for seat in match.players if not seat.is_computer]
        nobody_waits = wanted.real_table or len(people) < 2 or set(people) <= set(wanted.mine)
        if nobody_waits if wanted.ask_me is None else wanted.ask_me:
            for seat in match.players:
                sitting.reseat(seat.id, standing=rules.system.doctrine.always_ask())
        sitting.book(name=naming.tidy(wanted.name))
        pictures.hold(sitting.connection, laid_out)
        sitting.start_seed()
        sitting.run(None, lambda run: run.start(laid_out))
        sitting.start_timing(wanted.deadline)
        tokens = hand_out(sitting, wanted.mine, browser)
    return Started(sitting.match, tokens)


def _off_the_map(rules: Installed, game: AnyGame, wanted: NewGame) -> AnyGame:
    if rules.system.real_table is None:
        raise Refusal(f"{rules.system.name} cannot be played on a real table. Play it on the map.")
    if wanted.computer:
        raise Refusal("The computer cannot see a real table. Play on the map, or give its side to a person.")
    return replace(game, setup=replace(game.setup, by_hand=(*game.setup.by_hand, "measures")))


def unplayed(rules: Installed, game: AnyGame, origin: str, plan: SeatPlan) -> Match:
    """A match with its seats, before the first entry of its log."""
    ledger = Ledger(seeds=(), rules_revision=rules.system.revision)
    seats = {seat.id: replace(seat, position=number) for number, seat in enumerate(_seats(game, plan))}
    return Match(secrets.token_hex(8), rules, origin, 0, runner.blank(rules.system, game), seats, ledger)


def _seats(game: AnyGame, plan: SeatPlan) -> list[Seat]:
    sides = {side.id: side.name for side in game.setup.sides}
    check_commands(game, plan.commands)
    if plan.referee_side is not None and plan.referee_side not in sides:
        raise Refusal(f"There is no side {plan.referee_side!r} for the referee. Choose {listing(sides)}.")
    if plan.referee_side in (*plan.computer, *(command.side for command in plan.commands)):
        raise Refusal("The referee runs the whole of that side. Give it no commands, and not to the computer.")
    seats = []
    for side in (side for side in sides if side != plan.referee_side):
        whole = Command(id=side, name=sides[side], side=side, units=())
        commands = [each for each in plan.commands if each.side == side] or [whole]
        # A command may have its side's id, which then names that seat alone.
        all_of_it = side in plan.computer and all(command.id != side for command in commands)
        for command in commands:
            title = one_line(command.name, "A command's name", 80, required=True)
            seat = Seat(id=command.id, role="player", side=side, title=title, units=command.units)
            seats.append(replace(seat, autopilot="all") if seat.id in plan.computer or all_of_it else seat)
    known = dict.fromkeys([*sides, *(seat.id for seat in seats)])
    if unknown := [name for name in plan.computer if name not in known]:
        raise Refusal(f"There is no side {unknown[0]!r} for the computer. There are {listing(known, 'and')}.")
    seats.append(Seat(id=SPECTATOR, role="spectator", title="Spectators"))
    if plan.referee or plan.referee_side:
        seats.append(Seat(id=REFEREE, role="referee", side=plan.referee_side, title="Referee"))
    return seats


def hand_out(sitting: Sitting, mine: Collection[str], browser: Browser | None) -> dict[str, str]:
    """Make each seat's token. A browser takes its own seats, or failing any the spectators', so as to find the game."""
    match, cookie = sitting.match, browser.cookie if browser else None
    tokens = {seat: keys.issue(sitting.connection, match.id, seat, "token", cookie) for seat in match.seats}
    if browser:
        for seat_id in mine or [SPECTATOR]:
            seating.take(sitting, match.seat(seat_id), browser)
    return tokens
