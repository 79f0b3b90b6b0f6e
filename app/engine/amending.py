"""A referee's changes to the setup, such as terrain. The setup keeps what they replaced, so a replay can start over."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from app.engine.errors import Refusal
from app.engine.state import S, Setup

# Seats, audiences and the pages rest on the fields that every game has.
_FIXED = set(Setup.__struct_fields__) - {"as_laid", "house_rules"}


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def amended(setup: S, changed: Mapping[str, Any]) -> S:
    new = {name: value for name, value in changed.items() if value != getattr(setup, name)}
    return replace(setup, **new, as_laid={name: _plain(getattr(setup, name)) for name in new} | setup.as_laid)


def differences(before: S, after: S) -> dict[str, Any]:
    """The fields of `after` that are new, as plain data."""
    names = () if before is after else after.__struct_fields__
    return {name: _plain(getattr(after, name)) for name in names if getattr(before, name) != getattr(after, name)}


def with_fields(setup: S, plain: Mapping[str, Any]) -> S:
    """The reverse of `differences`."""
    if not plain:
        return setup
    types = {field.name: field.type for field in fields(setup) if field.name not in _FIXED}
    try:
        return replace(setup, **{name: msgspec.convert(value, types[name]) for name, value in plain.items()})
    except (KeyError, msgspec.ValidationError) as error:
        raise Refusal(f"The game records a change to its table that cannot be made: {str(error)[:200]}.") from None


def as_laid(setup: S) -> S:
    return replace(with_fields(setup, setup.as_laid), as_laid={}) if setup.as_laid else setup
