"""A roster's units as they now are. Each group of elements is a part, at its price in points."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as changed
from itertools import takewhile

from msgspec.structs import replace

from app.engine.campaigning import Condition, Part, Serving, promoted
from app.engine.columns import Row
from app.engine.forces import Entry, Force, names_for
from app.rules.dirtside.artillery.ammunition import STANDARD_LOAD
from app.rules.dirtside.roster.appraisal import MOST_GROUPS, points_of, price_of
from app.rules.dirtside.roster.rows import Army, design_of, flies_in
from app.rules.dirtside.state import QUALITIES

LADDER = tuple(QUALITIES.values())
_BEST_LEADERSHIP = 1
_ROLES = {"apsw": "APSW", "gms": "GMS/L", "lad": "air defence"}


def _type_of(army: Army, group: Entry) -> str:
    design = design_of(army, group)
    return design.name if design else army.data.troops[group["type"]].name


def _part_name(army: Army, group: Entry) -> str:
    team: str = f" {_ROLES.get(group['role'], group['role'])} team" + ", cavalry" * group["cavalry"]
    return _type_of(army, group) + team * (design_of(army, group) is None)


def parts_of(army: Army, unit: Entry) -> tuple[Part, ...]:
    groups = {f"group-{number}": each for number, each in enumerate(army.parts(unit, "elements"), 1)}
    names = names_for((key, _part_name(army, each)) for key, each in groups.items())
    return tuple(
        Part(id=key, name=names[key], full=each["count"], price=price_of(army, each).points)
        for key, each in groups.items()
    )


def _ratings(unit: Entry, promotions: int) -> tuple[str, int]:
    """A veteran's promotions go to its leadership. A quality left to chance is regular, so that it lasts."""
    quality = "regular" if unit["quality"] == "drawn" else unit["quality"]
    beyond = max(0, LADDER.index(quality) + promotions + 1 - len(LADDER))
    return promoted(LADDER, quality, promotions), max(_BEST_LEADERSHIP, unit["leadership"] - beyond)


def _survivors(army: Army, unit: Entry, condition: Condition) -> list[Entry]:
    pairs = zip(army.parts(unit, "elements"), parts_of(army, unit), strict=True)
    left = ((group, part.full - condition.missing(part)) for group, part in pairs)
    return [changed(group, cells=group.cells | {"count": count}) for group, count in left if count]


def _seated(army: Army, groups: list[Entry]) -> Iterator[Row]:
    """Teams board in order, as they do on the table, until one finds no room. It and the rest walk."""
    room = [design.teams for group in groups if (design := design_of(army, group)) for _ in range(group["count"])]

    def boards(needs: int) -> bool:
        if fits := max(room, default=0) >= needs:
            room[room.index(max(room))] -= needs
        return fits

    for group in groups:
        if not group["mounted"] or design_of(army, group):
            yield group.cells
            continue
        count, needs = group["count"], 1 + army.data.troops[group["type"]].powered
        riding = len(list(takewhile(boards, [needs] * count)))
        if riding < count:
            room.clear()
            riding *= len(groups) < MOST_GROUPS
        shares = ((riding, True), (count - riding, False))
        yield from (group.cells | {"count": share, "mounted": mounted} for share, mounted in shares if share)


def _guns(army: Army, groups: list[Entry]) -> int:
    return sum(group["count"] for group in groups if (design := design_of(army, group)) and design.artillery)


def _unit_row(army: Army, unit: Entry, groups: list[Entry], condition: Condition) -> Row:
    quality, leadership = _ratings(unit, condition.promotions)
    row = unit.cells | {"quality": quality, "leadership": leadership}
    if groups == army.parts(unit, "elements"):
        return row
    guns = _guns(army, groups)
    cargo = sum(group["count"] * design.cargo for group in groups if (design := design_of(army, group)))
    ready, spares = (unit["ammunition"], unit["spares"][: cargo // guns]) if guns else (STANDARD_LOAD, ())
    return row | {"leader": None, "ammunition": ready, "spares": spares}


def _flies_in(army: Army, unit: Entry) -> bool:
    return any(flies_in(army.data, design_of(army, group)) for group in army.parts(unit, "elements"))


def _stands(army: Army, unit: Entry) -> bool:
    return not (unit["off_table"] or _flies_in(army, unit))


def _as_they_are(army: Army, conditions: Mapping[str, Condition]) -> dict[str, list[Row]]:
    """The rows of those units, and of the designs that they still use."""
    rows: dict[str, list[Row]] = {"units": [], "elements": []}
    for unit in (each for each in army.rows("units") if each.name in conditions):
        groups = _survivors(army, unit, conditions[unit.name])
        rows["units"].append(_unit_row(army, unit, groups, conditions[unit.name]))
        rows["elements"] += _seated(army, groups)
    used = {group["type"] for group in rows["elements"]}
    rows["designs"] = [each.cells for each in army.rows("designs") if each.name in used]
    rows["mounts"] = [each.cells for each in army.rows("mounts") if each["design"] in used]
    return rows


def _force_of(army: Army, rows: Mapping[str, list[Row]]) -> Force:
    return replace(
        army.force, tables={key: tuple(map(army.tables[key].sparse, rows[key])) for key in rows if rows[key]}
    )


def force(army: Army, picked: Mapping[str, Condition]) -> Force:
    """If the command unit stays behind, the best led of those on the table stands in for it."""
    rows, roster = _as_they_are(army, picked), army.rows("units")
    standing = {unit.name for unit in roster if _stands(army, unit)}
    deputies = [row for row in rows["units"] if row["name"] in standing]
    if deputies and any(unit["command"] for unit in roster) and not any(row["command"] for row in rows["units"]):
        min(deputies, key=lambda row: (row["leadership"], -LADDER.index(row["quality"])))["command"] = True
    return _force_of(army, rows)


def _kind(army: Army, unit: Entry, promotions: int) -> str:
    """Such as "Veteran wheeled APC and line infantry platoon, leadership 2"."""
    groups, (quality, leadership) = army.parts(unit, "elements"), _ratings(unit, promotions)
    types = list(dict.fromkeys(_type_of(army, group) for group in groups))[:2]
    what = " and ".join(name if name[:2].isupper() else name[:1].lower() + name[1:] for name in types)
    body = " battery" if _guns(army, groups) else " platoon" * (sum(group["count"] for group in groups) > 1)
    return f"{quality.capitalize()} {what}{body}, leadership {leadership}"


def serving(army: Army, conditions: Mapping[str, Condition]) -> Iterator[Serving]:
    whole = {unit.name: conditions.get(unit.name, Condition()) for unit in army.rows("units")}
    now = changed(army, force=_force_of(army, _as_they_are(army, whole)))
    for unit, left in zip(army.rows("units"), now.rows("units"), strict=True):
        groups = now.parts(left, "elements")
        yield Serving(
            name=unit.name,
            kind=_kind(army, unit, whole[unit.name].promotions),
            parts=parts_of(army, unit),
            value=points_of(now, left),
            # Without its guns, a battery has no business off the table (DS-ART-1).
            fit=bool(groups) and (_stands(army, unit) or _flies_in(army, unit) or _guns(now, groups) > 0),
            fights=_stands(army, unit),
            learns=_ratings(unit, 1) != _ratings(unit, 0),
        )
