"""A house rule as a file that people can read, keep and edit."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from app.engine.errors import Refusal
from app.engine.state import HouseRule, Id
from app.library.catalogue import Library
from app.library.files import BadFile, decode, dump, parse
from app.library.house_rules import rule_from
from app.settings import MAX_HOUSE_RULE_BYTES

FORMAT = 1
MEDIA_TYPE = "application/yaml"
LATER = "That house rule was saved by a later Sandtable. Upgrade this one to open it."


class _File(HouseRule, frozen=True, kw_only=True):
    house_rule_format: Annotated[int, Meta(ge=1)]
    game: Id
    # Left out, it is made from the name.
    id: str = ""


def written(library: Library, game: str, rule: HouseRule) -> str:
    fields = {"house_rule_format": FORMAT, "game": game} | msgspec.to_builtins(rule)
    return f"# {' '.join(filter(str.isprintable, library.phrasebook(game).sentence(rule).split()))}\n{dump(fields)}"


def file_name(rule: HouseRule) -> str:
    return f"{rule.id}.yaml"


def read_house_rule(library: Library, raw: bytes) -> tuple[str, HouseRule]:
    """With the id of its game."""
    if len(raw) > MAX_HOUSE_RULE_BYTES:
        raise Refusal(f"A house rule's file can be {MAX_HOUSE_RULE_BYTES // 1024} kB at most.")
    try:
        fields = asdict(parse(raw, _File, "That cannot be read as a house rule's file"))
    except BadFile as error:
        raise Refusal(LATER if _is_later(raw) else f"{error}".removesuffix(".") + ".") from None
    if fields.pop("house_rule_format") > FORMAT:
        raise Refusal(LATER)
    game = fields.pop("game")
    rule = rule_from(fields)
    library.phrasebook(game).check(rule)
    return game, rule


def _is_later(raw: bytes) -> bool:
    """A later format may have fields that this one cannot read."""
    try:
        found = re.search(r"^house_rule_format: *([0-9]{1,9})\s*$", decode(raw), re.MULTILINE)
    except UnicodeError:
        return False
    return found is not None and int(found[1]) > FORMAT
