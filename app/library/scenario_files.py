"""A scenario as a file: the YAML that the bundled ones are written in, and after it the picture, if there is one."""

import binascii
import re
from base64 import b64decode, encodebytes
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.system import Scenario
from app.library.catalogue import Library
from app.library.files import BadFile, decode, dump, parse
from app.library.reviewing import rules_of
from app.settings import MAX_DATA_FILE_BYTES, MAX_SCENARIO_BYTES, MAX_SCENARIO_VALUES

_PICTURE = "picture_data"
# Enough for the largest picture that the shelf keeps.
MAX_FILE_BYTES = 16 * 1024 * 1024
_GAME = re.compile(r"^#\s*Sandtable scenario for ([a-z0-9_-]+)", re.MULTILINE)
_PICTURE_STARTS = re.compile(rf"^{_PICTURE}:[^\S\n]*\|-?", re.MULTILINE)


def check_size(body: bytes) -> None:
    """Of a scenario as JSON. Whatever passes is well within what `read` takes back."""
    if len(body) > MAX_SCENARIO_BYTES or body.count(b",") > MAX_SCENARIO_VALUES:
        limit = f"{MAX_SCENARIO_BYTES // 1024} kB and {MAX_SCENARIO_VALUES:,} values"
        raise Refusal(f"That makes the scenario too large. The limit is {limit}. Remove some terrain.")


def write(library: Library, scenario: Scenario, picture: bytes | None = None) -> str:
    if scenario.picture:
        scenario = replace(scenario, picture=replace(scenario.picture, id=""))
    text = f"# Sandtable scenario for {library.scenario(scenario)[0].system.id}\n{dump(scenario)}"
    if picture:
        text += f"{_PICTURE}: |\n" + "".join(f"  {line}\n" for line in encodebytes(picture).decode().split())
    return text


def read(library: Library, raw: bytes, game: str | None = None) -> tuple[Scenario, bytes | None]:
    if len(raw) > MAX_FILE_BYTES:
        raise Refusal(f"That file is too large for a scenario. The limit is {MAX_FILE_BYTES // 2**20} MB.")
    try:
        text, *pictures = _PICTURE_STARTS.split(decode(raw), maxsplit=1)
    except UnicodeError:
        raise Refusal("That is not a scenario file. It should be plain text, saved as UTF-8.") from None
    # The reader needs time and memory for each value, so they are counted first.
    if len(text) > MAX_DATA_FILE_BYTES or sum(map(text.count, ",:-?[{\n")) > 5 * MAX_SCENARIO_VALUES:
        limit = f"{MAX_DATA_FILE_BYTES // 1024:,} kB and {MAX_SCENARIO_VALUES:,} values"
        raise Refusal(f"That file is too large for a scenario. Without its picture, the limit is {limit}.")
    named = game or next(iter(_GAME.findall(text)), None) or _likeliest(library, text)
    system = rules_of(library, named).system
    try:
        scenario = parse(text.encode(), system.scenario_type, f"That cannot be read as a scenario for {system.name}")
    except BadFile as fault:
        raise Refusal(f"{str(fault).rstrip('.')}.") from None
    if bool(scenario.picture) != bool(pictures):
        raise Refusal(f"A picture needs both `picture` and, last in the file, `{_PICTURE}`. Keep both or neither.")
    return scenario, _picture(pictures[0]) if pictures else None


def _picture(text: str) -> bytes:
    try:
        return b64decode(text.encode().translate(None, b" \t\r\n\xc2\xa0").removesuffix(b"..."), validate=True)
    except binascii.Error:
        raise Refusal(
            f"The picture is damaged, or something follows it. `{_PICTURE}` comes last in the file."
        ) from None


def _likeliest(library: Library, text: str) -> str:
    """A file that is written by hand need not name its game: the fields that it uses tell."""
    words = set(re.findall(r"\b(\w{1,40})[\"']?[^\S\n]?:", text))
    return max(library.games, key=lambda game: len(words & _fields(library.games[game].system.scenario_type)))


@cache
def _fields(shape: Any) -> set[str]:
    return {name for record in msgspec.json.schema(shape)["$defs"].values() for name in record.get("properties", ())}
