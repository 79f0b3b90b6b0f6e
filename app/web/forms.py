"""Forms whose fields depend on the game, and so cannot be declared one by one."""

from typing import Annotated

from fastapi import Depends, Request

from app.engine.errors import Refusal, listing


async def _fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


Fields = Annotated[dict[str, str], Depends(_fields)]


def one_of(value: str, what: str, *allowed: str) -> str:
    if value not in allowed:
        raise Refusal(f"{what} cannot be {value!r}. Choose {listing(allowed)}.")
    return value


def group(fields: dict[str, str], prefix: str) -> dict[str, str]:
    """The fields named `prefix.key`, by key."""
    return {name.removeprefix(f"{prefix}."): value for name, value in fields.items() if name.startswith(f"{prefix}.")}
