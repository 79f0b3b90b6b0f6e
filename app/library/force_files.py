"""A force as a file that people can read, keep and edit."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from app.engine.errors import Refusal
from app.engine.forces import FORMAT, Force, slug
from app.library.catalogue import Library
from app.library.files import BadFile, dump, parse
from app.settings import MAX_FORCE_BYTES

_MOST_VALUES = 50_000
MEDIA_TYPE = "application/yaml"


class _File(Force, frozen=True, kw_only=True):
    force_format: Annotated[int, Meta(ge=1)]


def written(force: Force) -> str:
    return dump({"force_format": FORMAT} | {key: value for key, value in asdict(force).items() if value})


def file_name(force: Force) -> str:
    return f"{slug(force.name) or 'force'}.yaml"


def read_force(library: Library, raw: bytes) -> Force:
    if len(raw) > MAX_FORCE_BYTES:
        raise Refusal(f"A force's file can be {MAX_FORCE_BYTES // 1024} kB at most.")
    # The reader needs time and memory for each value, so they are counted first.
    if sum(map(raw.count, (b",", b":", b"- ", b"?", b"[", b"{", b"\n"))) > _MOST_VALUES:
        raise Refusal(f"A force's file can hold {_MOST_VALUES:,} values at most.")
    try:
        fields = asdict(parse(raw, _File, "That cannot be read as a force's file"))
    except BadFile as error:
        raise Refusal(f"{error}".removesuffix(".") + ".") from None
    if fields.pop("force_format") > FORMAT:
        raise Refusal("That force was saved by a later Sandtable. Upgrade this one to open it.")
    return library.builder(fields["game"]).clean(Force(**fields))
