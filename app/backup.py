"""A whole site as one ZIP file: a manifest, each table as JSON lines, and the club's own files."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from app.db import dumps
from app.db.database import Database
from app.engine.errors import Refusal
from app.library.catalogue import installed
from app.paths import MIGRATIONS
from app.settings import Settings

FORMAT = 1
MANIFEST = "sandtable-backup.json"
_FOLDERS = ("data", "scenarios")
_NEWER = "That backup was made by a newer Sandtable. Upgrade this one to restore it."
# What zipfile raises for a bad header, a bad checksum, a missing member, an unknown compression or a password.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError, ValueError, OSError)


class Contents(msgspec.Struct, frozen=True):
    columns: list[str]
    rows: int


class _Heading(msgspec.Struct, frozen=True):
    format: int


class Manifest(_Heading, frozen=True):
    sandtable: str
    schema: str
    made_at: datetime
    tables: dict[str, Contents]
    files: list[str]


def save(settings: Settings, path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not _is_a_backup(path):
        raise Refusal(f"{path} exists and is not a backup, so it was left alone. Name a new file.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            manifest = write(settings, file)
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return manifest


def write(settings: Settings, file: IO[bytes]) -> Manifest:
    with (
        closing(Database(settings.database)) as database,
        dumps.dumping(database) as dump,
        ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        made_at = datetime.now(UTC).replace(microsecond=0)
        tables = {name: _write_table(archive, name, rows) for name, rows in dump.tables.items()}
        files = _club_files(settings.data_dir)
        for name in files:
            archive.write(settings.data_dir / name, f"files/{name}")
        # Last, so that an archive which was cut short has none.
        manifest = Manifest(FORMAT, version("sandtable"), dump.revision, made_at, tables, files)
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def restore(settings: Settings, file: IO[bytes], scripts: Path = MIGRATIONS) -> Manifest:
    """All of it or, if anything fails, nothing."""
    with _readable():
        archive = ZipFile(file)
    with archive, ExitStack() as undo:
        manifest = _checked(archive, scripts)
        tables = {name: dumps.Rows(each.columns, _rows(archive, name, each)) for name, each in manifest.tables.items()}
        _make_folder(settings.data_dir, undo)
        database = Database(settings.database)
        if database.file and not database.file.exists():
            for ending in ("", "-wal", "-shm"):
                undo.callback(Path(f"{database.file}{ending}").unlink, missing_ok=True)
        try:
            with closing(database), dumps.loading(database, dumps.Dump(manifest.schema, tables), scripts):
                for name in manifest.files:
                    _put_back(archive, name, settings.data_dir, undo)
        except dumps.Unfit as error:
            raise _damaged(str(error)) from error
        undo.pop_all()
    return manifest


def _is_a_backup(path: Path) -> bool:
    with suppress(BadZipFile, IsADirectoryError), ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def _write_table(archive: ZipFile, name: str, rows: dumps.Rows) -> Contents:
    count = 0
    with archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as member:
        for values in rows.values:
            member.write(msgspec.json.encode(values) + b"\n")
            count += 1
    return Contents(rows.columns, count)


def _club_files(folder: Path) -> list[str]:
    paths = (path for game in installed() for kind in _FOLDERS for path in (folder / game / kind).glob("*"))
    names = (path.relative_to(folder).as_posix() for path in paths if path.is_file())
    return sorted(filter(_is_a_club_file, names))


def _is_a_club_file(name: str) -> bool:
    """Only `<game>/data/<file>` and `<game>/scenarios/<file>`, so no name can lead out of the data folder."""
    match name.split("/"):
        case [game, kind, file] if game in installed() and kind in _FOLDERS:
            return file[:1] not in ("", ".") and "\\" not in file and Path(file).name == file
    return False


def _damaged(how: str) -> Refusal:
    return Refusal(f"That backup cannot be restored: {how}. Nothing was changed.")


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise _damaged("it is damaged, cut short, or not a file that `sandtable backup` wrote") from error


def _checked(archive: ZipFile, scripts: Path) -> Manifest:
    """Reads every byte against its checksum before the site is touched."""
    with _readable():
        text = archive.read(MANIFEST)
        if msgspec.json.decode(text, type=_Heading).format > FORMAT:
            raise Refusal(_NEWER)
        manifest = msgspec.json.decode(text, type=Manifest)
    if not dumps.is_known(manifest.schema, scripts):
        raise Refusal(_NEWER)
    if stray := [name for name in manifest.files if not _is_a_club_file(name)]:
        raise _damaged(f"{stray[0]!r} is no place for a club's file")
    members = [f"tables/{name}.jsonl" for name in manifest.tables] + [f"files/{name}" for name in manifest.files]
    for name in members:
        with _readable(), archive.open(name) as member:
            while member.read(2**20):
                pass
    return manifest


def _rows(archive: ZipFile, table: str, contents: Contents) -> Iterator[list[Any]]:
    count = 0
    with archive.open(f"tables/{table}.jsonl") as member:
        for line in member:
            yield msgspec.json.decode(line, type=list[Any])
            count += 1
    if count != contents.rows:
        raise _damaged(f"it has {count:,} rows of {table} and should have {contents.rows:,}")


def _put_back(archive: ZipFile, name: str, folder: Path, undo: ExitStack) -> None:
    path = folder / name
    if path.exists():
        # A site that moves to another database keeps its folder.
        if path.read_bytes() == archive.read(f"files/{name}"):
            return
        raise Refusal(f"{path} differs from the backup's copy, and nothing was changed. Move it away first.")
    _make_folder(path.parent, undo)
    with archive.open(f"files/{name}") as member, path.open("xb") as file:
        undo.callback(path.unlink)
        shutil.copyfileobj(member, file)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for each in reversed([folder, *folder.parents]):
        if not each.exists():
            each.mkdir()
            undo.callback(each.rmdir)
