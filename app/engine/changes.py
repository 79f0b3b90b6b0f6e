"""Recorded changes. Loading a log, replay, take-back and rewind use these and never run a rule."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from app.engine.amending import differences, with_fields
from app.engine.state import Flow, Game, Marker, P, Result, S, U

T = TypeVar("T")


class Changes(Struct, Generic[P, U], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Replacement records by id; None removes one."""

    units: dict[str, U | None] = {}
    markers: dict[str, Marker | None] = {}
    modules: dict[str, dict[str, str] | None] = {}
    progress: P | UnsetType = UNSET
    flow: Flow | UnsetType = UNSET
    result: Result | UnsetType | None = UNSET
    # Fields of the setup, as plain data.
    setup: dict[str, Any] = {}
    # For a take-back or a rewind: the game stands again as it did after this many entries of the whole log.
    back_to: int | None = None


AnyChanges = Changes[Any, Any]


def between(before: Game[S, P, U], after: Game[S, P, U]) -> Changes[P, U]:
    return Changes(
        units=_replaced(before.units, after.units),
        markers=_replaced(before.markers, after.markers),
        modules=_replaced(before.modules, after.modules),
        progress=UNSET if before.progress == after.progress else after.progress,
        flow=UNSET if before.flow == after.flow else after.flow,
        result=UNSET if before.result == after.result else after.result,
        setup=differences(before.setup, after.setup),
    )


def apply(game: Game[S, P, U], changes: Changes[P, U]) -> Game[S, P, U]:
    return replace(
        game,
        setup=with_fields(game.setup, changes.setup),
        units=merged(game.units, changes.units),
        markers=merged(game.markers, changes.markers),
        modules=merged(game.modules, changes.modules),
        progress=game.progress if changes.progress is UNSET else changes.progress,
        flow=game.flow if changes.flow is UNSET else changes.flow,
        result=game.result if changes.result is UNSET else changes.result,
    )


def merged(records: dict[str, T], replacements: Mapping[str, T | None]) -> dict[str, T]:
    if not replacements:
        return records
    result = dict(records)
    for key, record in replacements.items():
        if record is None:
            result.pop(key, None)
        else:
            result[key] = record
    return result if result.keys() <= records.keys() else dict(sorted(result.items()))


def _replaced(before: dict[str, T], after: dict[str, T]) -> dict[str, T | None]:
    if before is after:
        return {}
    changed: dict[str, T | None] = {
        key: record for key, record in after.items() if (old := before.get(key)) is not record and old != record
    }
    return changed | {key: None for key in before if key not in after}
