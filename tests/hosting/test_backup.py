import io
import json
import sqlite3
import stat
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from alembic import command
from sqlalchemy import inspect, select, text
from typer.testing import CliRunner

from app import backup
from app.cli import cli
from app.db import dumps
from app.db.database import Database
from app.db.migrate import alembic_config, migrate
from app.db.tables import metadata
from app.db.tables.base import in_utc
from app.library.catalogue import Library
from app.paths import MIGRATIONS
from app.settings import Settings
from tests.storage.test_migrations import next_release
from tests.support.accounts import sign_up
from tests.support.api import ApiGame, client_for, fix_seeds
from tests.support.campaigns import War
from tests.support.scenarios import SMALL, Kept, a_picture

CAMELS = "portable/data/units.yaml"
# As Notepad saves it.
ROW = "camels: {name: Méharistes, rule: PW-UN-6, symbol: horse, sp: 3, move: 3, range: 2, safe: [4, 5]}\r\n".encode(
    "utf-16"
)
A_COUNTED_TABLE = """
    columns = sa.Column("id", sa.Integer(), primary_key=True), sa.Column("note", sa.JSON())
    op.create_table("mottoes", *columns, sa.Column("at", sa.DateTime(timezone=True)))
"""


def run(verb, file, folder, url=None, **more):
    return CliRunner().invoke(cli, [verb, str(file), "--data-dir", str(folder)], env={"DATABASE_URL": url}, **more)


def opened(folder, url=None):
    return closing(Database(url or f"sqlite:///{folder / 'sandtable.db'}"))


def rows_of(database):
    """Read through the app's own tables, which the backup does not use."""
    with database.reading() as connection:
        return {
            name: sorted(
                repr([in_utc(value) if isinstance(value, datetime) else value for value in row])
                for row in connection.execute(select(table, *(column.is_(None) for column in table.c)))
            )
            for name, table in metadata.tables.items()
        }


def a_club_night(database, library):
    """Gives what everybody asks for, as paths with their headers, and the games."""
    client = client_for(database, library)
    games = [ApiGame(client, scenario, referee=True).sit_down() for scenario in SMALL.values()]
    for game in games:
        for _ in range(5):
            assert game.follow_hint()
        game.send(game.sides[0], "POST", "/talk", json={"text": "En avant ! 🎲\u2028", "team_only": True})
    kept = Kept(client, copy_of="powick-bridge").upload(a_picture())
    pictured = kept.start().raise_for_status().json()
    war = War(client).on_a_map().orders(red="attack ford").muster("online")
    asked = [(game.url + path, game.bearer(seat)) for game in games for seat in game.tokens for path in ("", "/log")]
    asked += [(f"{game.url}/export", game.bearer("referee")) for game in games]
    asked += [(f"/pictures/{kept.scenario['picture']['id']}", {}), (f"/api/v1/scenarios/{kept.id}", kept.bearer)]
    asked += [(f"/api/v1/games/{pictured['id']}", {"Authorization": f"Bearer {pictured['seats'][0]['token']}"})]
    for who in ("red", "blue", "referee"):
        paths = ("/account", "/games", f"/clubs/{war.club}", war.path, f"{war.path}/ledger")
        asked += [(f"/api/v1{path}", war.people[who].bearer) for path in paths]
    asked += [(war.game().url, war.people[who].bearer) for who in ("red", "blue")]
    # Some first visits are logged. After them, the answers are read afresh from the database.
    answers(client, asked)
    client = client_for(database, library)
    return SimpleNamespace(games=games, war=war, asked=asked, answers=answers(client, asked), rows=rows_of(database))


def answers(client, asked):
    replies = (client.get(path, headers=headers).raise_for_status() for path, headers in asked)
    return [each.json() if "json" in each.headers["content-type"] else each.content for each in replies]


@pytest.fixture(scope="module")
def saved_from(request, tmp_path_factory, library):
    """A site on each database, played and backed up once."""
    made = {}

    def saved(kind):
        if kind not in made:
            folder = tmp_path_factory.mktemp("club")
            (folder / CAMELS).parent.mkdir(parents=True)
            (folder / CAMELS).write_bytes(ROW)
            with address(request, kind) as url, opened(folder, url) as database, pytest.MonkeyPatch.context() as patch:
                fix_seeds(patch)
                migrate(database)
                made[kind] = night = a_club_night(database, library)
                night.folder, night.file = folder, folder / "club.zip"
                done = run("backup", night.file, folder, url)
                assert done.output.startswith("Backed up 6 games, 6 accounts, 1 campaign, "), done.output
        return made[kind]

    return saved


@contextmanager
def address(request, kind):
    if kind == "sqlite":
        yield None
    else:
        with request.getfixturevalue("postgres").fresh_database() as url:
            # A server's own zone must not move a time.
            yield f"{url}&options=-ctimezone%3DAsia/Kolkata"


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
@pytest.mark.parametrize("source", ["sqlite", "postgresql"])
def test_every_seat_sees_what_it_saw_and_play_goes_on(request, saved_from, tmp_path, source, target):
    night = saved_from(source)
    with address(request, target) as url:
        done = run("restore", night.file, tmp_path, url)
        assert done.output.startswith("Restored 6 games, 6 accounts, 1 campaign, "), done.output
        with opened(tmp_path, url) as database:
            assert rows_of(database) == night.rows
            assert (tmp_path / CAMELS).read_bytes() == ROW
            client = client_for(database, Library(tmp_path))
            assert answers(client, night.asked) == night.answers
            for game in night.games:
                game.client = client
                revision = game.stored.revision
                assert game.follow_hint() and game.stored.revision > revision
            night.war.client = client
            night.war.act("referee", "decide", battle=1, winner=None, reason="Night fell")


def test_a_backup_is_private_replaces_only_a_backup_and_is_whole_or_absent(saved_from, monkeypatch):
    night = saved_from("sqlite")
    assert stat.S_IMODE(night.file.stat().st_mode) == 0o600
    assert "is not a backup" in run("backup", night.folder / "sandtable.db", night.folder).output
    assert "no games in" in run("backup", night.file, night.folder / "elsewhere").output
    before = night.file.read_bytes()

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(ZipFile, "writestr", disk_full)
    failed = run("backup", night.file, night.folder)
    assert (failed.exit_code, "No space left" in failed.output) == (1, True)
    assert night.file.read_bytes() == before and not list(night.folder.glob(".*"))


def test_it_goes_through_a_pipe_into_a_site_that_has_only_been_started(saved_from, database, database_url, tmp_path):
    night = saved_from("sqlite")
    piped = run("backup", "-", night.folder).stdout_bytes
    assert run("restore", "-", tmp_path, database_url, input=piped).exit_code == 0
    assert rows_of(database) == night.rows


def test_a_site_with_data_is_left_alone(saved_from, database, database_url, tmp_path):
    sign_up(database)
    before = rows_of(database)
    refused = run("restore", saved_from("sqlite").file, tmp_path / "new", database_url)
    assert (refused.exit_code, "has data already" in refused.output) == (1, True)
    assert rows_of(database) == before and not (tmp_path / "new").exists()


def test_a_differing_club_file_undoes_the_whole_restore(saved_from, database, database_url, tmp_path):
    (tmp_path / CAMELS).parent.mkdir(parents=True)
    (tmp_path / CAMELS).write_text("{}")
    before = rows_of(database)
    assert "differs from the backup's" in run("restore", saved_from("sqlite").file, tmp_path, database_url).output
    assert rows_of(database) == before and (tmp_path / CAMELS).read_text() == "{}"


def repacked(raw, members=None, **manifest):
    with ZipFile(io.BytesIO(raw)) as old, ZipFile(out := io.BytesIO(), "w") as new:
        contents = {name: old.read(name) for name in old.namelist()} | (members or {})
        contents[backup.MANIFEST] = json.dumps(json.loads(contents[backup.MANIFEST]) | manifest)
        for name, body in contents.items():
            if body is not None:
                new.writestr(name, body)
    return out.getvalue()


def holding(name):
    return lambda raw: repacked(raw, {f"files/{name}": "x"}, files=[name])


def flipped(raw):
    return (
        raw[: (middle := len(raw) // 2)] + bytes(each ^ 255 for each in raw[middle : middle + 99]) + raw[middle + 99 :]
    )


SPOILT = {
    "empty": (lambda raw: b"", "damaged"),
    "cut short": (lambda raw: raw[:-30], "cut short"),
    "corrupt": (flipped, "damaged"),
    "another zip": (lambda raw: b"PK\x05\x06" + bytes(18), "not a file that"),
    "a table missing": (lambda raw: repacked(raw, {"tables/units.jsonl": None}), "damaged"),
    "rows missing": (lambda raw: repacked(raw, {"tables/units.jsonl": ""}), "0 rows of units"),
    "a bad row": (lambda raw: repacked(raw, {"tables/units.jsonl": "[1]"}), "a row of units"),
    "another schema's tables": (lambda raw: repacked(raw, schema="0002"), "not those of schema 0002"),
    "a newer schema": (lambda raw: repacked(raw, schema="9999"), "newer Sandtable"),
    "a newer format": (lambda raw: repacked(raw, format=2, tables=None), "newer Sandtable"),
    "a path upwards": (holding("portable/data/../../../out.yaml"), "no place"),
    "a parent": (holding("../data/out.yaml"), "no place"),
    "a path from the root": (holding("/data/out.yaml"), "no place"),
    "a Windows path": (holding("portable/data/a\\..\\..\\..\\out.yaml"), "no place"),
    "the database's name": (holding("sandtable.db"), "no place"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_bad_file_is_refused_and_leaves_nothing(saved_from, tmp_path, how):
    spoil, words = SPOILT[how]
    refused = run("restore", "-", tmp_path / "new" / "site", input=spoil(saved_from("sqlite").file.read_bytes()))
    assert refused.exit_code == 1 and words in refused.output, refused.output
    assert not list(tmp_path.iterdir())


def test_a_dump_is_of_one_moment_though_play_goes_on(database, library):
    game = ApiGame(client_for(database, library)).sit_down()
    length = len(rows_of(database)["log_entries"])
    with dumps.dumping(database) as dump:
        assert len(list(dump.tables["games"].values)) == 1
        game.follow_hint()
        assert len(list(dump.tables["log_entries"].values)) == length < len(rows_of(database)["log_entries"])


def test_an_older_schema_is_backed_up_as_it_is_and_migrated_when_restored(database, database_url, tmp_path):
    with opened(tmp_path / "old") as old, old.migrating() as connection:
        config = alembic_config(MIGRATIONS)
        config.attributes["connection"] = connection
        command.upgrade(config, "0008")
        when = "'2026-03-01 12:00:00.000000'"
        connection.execute(text(f"INSERT INTO accounts VALUES ('a', 'ann@example.org', 'Ann', 'x', 1, {when})"))
        connection.execute(text(f"INSERT INTO sign_ins VALUES ('h', 'a', 'A phone', {when})"))
    assert run("backup", tmp_path / "old.zip", tmp_path / "old").exit_code == 0
    with closing(sqlite3.connect(tmp_path / "old" / "sandtable.db")) as untouched:
        assert untouched.execute("SELECT * FROM alembic_version").fetchall() == [("0008",)]
    assert run("restore", tmp_path / "old.zip", tmp_path, database_url).exit_code == 0
    with database.reading() as connection:
        # The next revision fills this column in.
        used_at = connection.scalar(select(metadata.tables["sign_ins"].c.used_at))
    assert in_utc(used_at) == datetime(2026, 3, 1, 12, tzinfo=UTC)


def test_a_later_releases_table_moves_with_its_nulls_and_its_sequence(request, tmp_path):
    scripts = next_release(tmp_path, A_COUNTED_TABLE)
    with opened(tmp_path) as source, address(request, "postgresql") as url, opened(tmp_path, url) as target:
        migrate(source, scripts)
        with source.writing() as connection:
            connection.execute(text("INSERT INTO mottoes (id, note) VALUES (1, NULL), (2, 'null'), (7, '5')"))
        with dumps.dumping(source, scripts) as dump, dumps.loading(target, dump, scripts):
            pass
        with target.writing() as connection:
            connection.execute(text("INSERT INTO mottoes (note) VALUES ('[]')"))
            found = connection.execute(text("SELECT id, note::text FROM mottoes ORDER BY id")).all()
    assert found == [(1, None), (2, "null"), (7, "5"), (8, "[]")]
    assert "newer Sandtable" in run("backup", tmp_path / "new.zip", tmp_path).output


def test_another_programs_table_is_neither_taken_nor_dropped(database, database_url, tmp_path):
    with database.writing() as connection:
        connection.execute(text("CREATE TABLE theirs AS SELECT 1 AS id"))
    settings = Settings(database_url=database_url, data_dir=tmp_path)
    file = io.BytesIO()
    assert set(backup.write(settings, file).tables) == set(metadata.tables)
    backup.restore(settings, file)
    with database.reading() as connection:
        assert inspect(connection).has_table("theirs")
