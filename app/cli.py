"""The `sandtable` command."""

import io
import json
import shlex
import shutil
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NoReturn

import pydantic
import typer
from rich.console import Console
from rich.table import Table

from app import backup as backups
from app.accounts.operating import Operating
from app.db.database import DatabaseError
from app.demo import fill
from app.engine.errors import Refusal, listing
from app.lab import command, printing, spreadsheets
from app.lab.spreadsheets import SheetName
from app.library.catalogue import Library
from app.library.files import BadFile
from app.resolver import exports, seating
from app.resolver.audit import audit
from app.server import Server, open_resolver
from app.settings import MAX_IMPORT_BYTES, Settings
from app.site import Site, http_at

cli = typer.Typer(help="An umpire for tabletop wargames.", no_args_is_help=True, add_completion=False)
DataDir = Annotated[Path | None, typer.Option(help="The folder for the SQLite database and a club's own files.")]


@cli.callback()
def _before_any_command() -> None:
    # A console with an old encoding gets a ? for a letter that it lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines connect.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    data_dir: DataDir = None,
) -> None:
    """Migrate the database and serve the site. Uses DATABASE_URL if it is set, and SQLite otherwise."""
    with _plain_errors():
        settings = _settings(data_dir)
        resolver = open_resolver(settings)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        _fail(f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port or --host.")
    # Accepted connections inherit this. Without it a reply waits some 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = http_at(host, listener.getsockname()[1])
    typer.echo(
        f"Sandtable is at {address}" + (f", for players at {settings.public_url}" if settings.public_url else "")
    )
    typer.echo(f"Games are kept in {resolver.database.file or 'PostgreSQL'}")
    with suppress(KeyboardInterrupt):
        Server(settings, resolver, host, port, settings.public_url or address).run([listener])


@cli.command()
def simulate(
    scenario: Annotated[str, typer.Argument(help="A scenario's id, or its file.")],
    games: Annotated[int, typer.Option(min=1, max=100_000, help="With --compare, so many each way.")] = 20,
    seed: int = 1,
    compare: Annotated[
        str | None,
        typer.Option(metavar="WHAT", help="On and off: a MODULE, [MODULE.]OPTION=VALUE or house rule's file."),
    ] = None,
    added: Annotated[list[str] | None, typer.Option("--with", metavar="MODULE", help="Switch a module on.")] = None,
    without: Annotated[list[str] | None, typer.Option(metavar="MODULE", help="Switch a module off.")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Or MODULE.NAME=VALUE.")] = None,
    house_rule: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Play with this house rule.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes.", show_default="one a core")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    csv: Annotated[SheetName | None, typer.Option(help="Print this table as CSV.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Play the computer against itself. The same seed gives the same result. Ctrl-C reports what has been played."""
    with _plain_errors():
        folder = _settings(data_dir).data_dir
        if data_dir and not folder.is_dir():
            raise Refusal(f"There is no folder {folder}.")
        if as_json and csv:
            raise Refusal("Choose either --json or --csv.")
        library = Library(folder)
        switches = command.Switches(added or (), without or (), option or (), house_rule or ())
        trial, tables = command.trial_of(library, scenario, seed, compare, switches)
        played = command.play(trial, tables, games, jobs)
    if csv:
        typer.echo(spreadsheets.csv(trial, played, csv, library.rules), nl=False)
    elif as_json:
        typer.echo(json.dumps(printing.as_json(trial, played)))
    else:
        printing.show(trial, played)
    if len(played) < games:
        typer.echo(f"Stopped after {len(played)} of {games}.", err=True)
        raise typer.Exit(130)


@cli.command()
def verify(file: Path) -> None:
    """Check an exported, finished game's dice against its published hash."""
    with _plain_errors():
        if file.stat().st_size > MAX_IMPORT_BYTES:
            raise Refusal(f"An export is at most {MAX_IMPORT_BYTES // 1024**2} MB.")
        found = audit(exports.read(file.read_bytes())[1])
    if found.faults:
        _fail("\n".join([*found.faults[:20], "The dice do not check out."]))
    typer.echo(f"{found.checked} dice match the seed, the seed matches its hash, and none is missing.")
    for entries, why in ((found.typed, "typed in by a player"), (found.withheld, "rolled before an import")):
        if entries:
            where = ", ".join(map(str, dict.fromkeys(entries)))
            typer.echo(f"{len(entries)} dice were {why} and cannot be checked: entries {where}.")


@cli.command()
def reissue(
    game: Annotated[str, typer.Argument(help="The id in the game's address.")],
    seat: Annotated[str, typer.Argument(help="A side's id, referee or spectator.")],
    data_dir: DataDir = None,
) -> None:
    """Make a new link for a seat and sign its devices out. The game's log says so."""
    with _plain_errors():
        site = _existing_site(data_dir)
        typer.echo(site.seat_link(seating.reissue_as_operator(site.resolver, game, seat)))


@cli.command()
def reset_password(email: str, data_dir: DataDir = None) -> None:
    """Print a link with which the owner of an account can choose a new password. It works once, for a day."""
    with _plain_errors():
        typer.echo(_existing_site(data_dir).resets.link_from_the_operator(email))


@cli.command()
def make_operator(email: str, data_dir: DataDir = None) -> None:
    """Make an account one of the site's operators."""
    with _plain_errors():
        operating = Operating(_existing_site(data_dir).resolver.database)
        account = operating.set_operator(operating.with_email(email).id, True)
    typer.echo(f"{account.name} ({account.email}) is an operator.")


@cli.command()
def backup(
    file: Annotated[str, typer.Argument(help="Where to write it, or - for standard output.")], data_dir: DataDir = None
) -> None:
    """Write the whole site to one file: games, accounts, uploads and the club's files. The server can keep running."""
    with _plain_errors():
        settings = _settings_of_a_site(data_dir)
        if file == "-" and sys.stdout.isatty():
            raise Refusal("A backup is not text. Send it to a file: sandtable backup - > club.zip")
        made = backups.write(settings, sys.stdout.buffer) if file == "-" else backups.save(settings, Path(file))
    typer.echo(f"Backed up {_contents(made)}.", err=file == "-")


@cli.command()
def restore(
    file: Annotated[str, typer.Argument(help="What `backup` wrote, or - for standard input.")], data_dir: DataDir = None
) -> None:
    """Fill a new site from a backup. Uses DATABASE_URL if it is set, and SQLite otherwise."""
    with _plain_errors(), tempfile.TemporaryFile() if file == "-" else Path(file).open("rb") as archive:
        if file == "-":
            # A ZIP file is read from its end.
            shutil.copyfileobj(sys.stdin.buffer, archive)
        made = backups.restore(_settings(data_dir), archive)
    typer.echo(f"Restored {_contents(made)}, as they stood on {made.made_at:%Y-%m-%d at %H:%M} UTC.")


def _contents(made: backups.Manifest) -> str:
    counted = {"game": "games", "account": "accounts", "campaign": "campaigns", "shelf item": "documents"}
    counts = {word: made.tables[table].rows for word, table in counted.items() if table in made.tables}
    counts["club file"] = len(made.files)
    return listing([f"{count:,} {word}{'s' * (count != 1)}" for word, count in counts.items()], "and")


def _existing_site(data_dir: Path | None) -> Site:
    settings = _settings_of_a_site(data_dir)
    return Site(settings, open_resolver(settings), settings.public_url or "http://127.0.0.1:8000")


def _settings_of_a_site(data_dir: Path | None) -> Settings:
    settings = _settings(data_dir)
    file = Path(settings.database.removeprefix("sqlite:///")) if settings.database.startswith("sqlite:///") else None
    if file and not file.exists():
        raise Refusal(f"There are no games in {file.parent}. Give the server's --data-dir or DATABASE_URL.")
    return settings


@cli.command()
def demo(data_dir: DataDir = None) -> None:
    """Fill a new site with a club, a campaign and games in progress, and print its sign-ins."""
    with _plain_errors():
        settings = _settings(data_dir)
        people = fill(Site(settings, open_resolver(settings), settings.public_url or ""), typer.echo)
    table = Table("Email", "Password", "In the club")
    for each in people:
        table.add_row(each.account.email, each.password, each.role + ", and the operator" * each.account.is_operator)
    Console().print(table)
    typer.echo(f"Now run: sandtable serve{f' --data-dir {shlex.quote(str(data_dir))}' if data_dir else ''}")


def _settings(data_dir: Path | None) -> Settings:
    settings = Settings()
    return settings.model_copy(update={"data_dir": (data_dir or settings.data_dir).expanduser()})


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (Refusal, BadFile, DatabaseError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error))
    except pydantic.ValidationError as error:
        _fail(
            "\n".join(
                f"{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
                for fault in error.errors()
            )
        )


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
