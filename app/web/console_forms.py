"""From the console's forms to acts. The places picked on the map come with every form, in `places`."""

from typing import Any

from msgspec import to_builtins

from app.engine.columns import Row
from app.engine.errors import Refusal
from app.engine.table.shapes import point_of
from app.library.building import Builder
from app.resolver import refereeing
from app.resolver.acts import Act
from app.resolver.door import Caller, Visit
from app.site import Site
from app.web.browsers import shelf_of
from app.web.console import pleading_of
from app.web.forms import group

# The field of each act that takes the place.
_PLACED = {"move_unit": "to", "place_wildlife": "at"}
_PICK_A_PLACE = "Pick a place on the map first."


def act_of(site: Site, visit: Visit, caller: Caller, posted: dict[str, str]) -> Act:
    """A field named `values.sp` goes into `values`. An empty one is left out."""
    fields = dict(posted)
    places, kind, where = fields.pop("places", "").split(), fields.get("type", ""), fields.pop("where", "")
    if kind == "allow" and "order" in fields:
        seat, action = plea_of(visit, posted)
        return _read({"type": kind, "reason": fields.get("reason", ""), "seat": seat, "action": action})
    act: dict[str, Any] = {}
    if kind == "add_house_rule":
        stored = [fields.pop("house_rule", "")]
        act["rule"] = to_builtins(site.house_rules.to_play(shelf_of(site, caller), visit.match.system.id, stored)[0])
    if kind == "add_units":
        act["tables"] = _rows(site, site.resolver.library.builder(visit.match.system.id), caller, fields)
        fields = {key: value for key, value in fields.items() if key in ("type", "reason", "side", "hidden")}
    for name, value in fields.items():
        part, _, key = name.partition(".")
        if key and isinstance(act.setdefault(part, {}), dict):
            act[part][key] = value
        elif value:
            act[name] = value
    if kind in (*_PLACED, "place_terrain") or where == "place":
        if not places:
            raise Refusal(_PICK_A_PLACE)
        act |= {"places": places} if kind == "place_terrain" else {_PLACED.get(kind, "at"): places[-1]}
    if where == "place":
        act.pop("unit", None)
    return _read(act)


def _read(act: dict[str, Any]) -> Act:
    return refereeing.ACTS.validate_python(act)


def plea_of(visit: Visit, fields: dict[str, str]) -> tuple[str, dict[str, Any]]:
    """The seat and its order. An order takes a target or the places only if it has a field for them."""
    pleading = pleading_of(visit.match, visit.seat)
    if pleading is None or (kind := pleading.kinds.get(fields.get("order", ""))) is None:
        raise Refusal("That order cannot be put to the referee just now. Reload the page.")
    action: dict[str, Any] = {"type": kind.__struct_config__.tag, "unit": fields.get("unit", "")}
    if "target" in kind.__struct_fields__ and fields.get("target"):
        action["target"] = fields["target"]
    aim = getattr(kind, "aimed_by", "to" if "to" in kind.__struct_fields__ else None)
    if aim and (places := [point_of(each) or each for each in fields.get("places", "").split()]):
        action[aim] = places if aim == "path" else places[-1]
    return pleading.seat.id, action


def _rows(site: Site, builder: Builder, caller: Caller, fields: dict[str, str]) -> dict[str, list[Row]]:
    if ready := builder.ready_made.get(fields.get("ready", "")):
        return _with_cells(builder, builder.force("Unit", ready.tables).tables, group(fields, "cell"))
    if not fields.get("force"):
        raise Refusal("Pick a unit or a force to bring on.")
    force = site.forces.get(shelf_of(site, caller), fields["force"]).force
    if force.game != builder.game:
        raise Refusal(f"{force.name} is a force for another game.")
    return _only(builder, force.tables, set(group(fields, "take")))


def _with_cells(builder: Builder, tables: dict[str, tuple[Row, ...]], cells: dict[str, str]) -> dict[str, list[Row]]:
    """Cells are named `table.row.column`. Rows refer to one another by name, so a new name is followed."""
    rows = {
        key: [row | group(cells, f"{key}.{number}") for number, row in enumerate(table)]
        for key, table in tables.items()
    }
    renamed = {
        (key, old["name"]): new["name"]
        for key in tables
        for old, new in zip(tables[key], rows[key], strict=True)
        if "name" in old
    }
    for key, table in rows.items():
        for column in builder.tables[key].columns:
            for row, other in ((row, other) for row in table for other in column.refers if column.id in row):
                row[column.id] = renamed.get((other, row[column.id]), row[column.id])
    return rows


def _only(builder: Builder, tables: dict[str, tuple[Row, ...]], taken: set[str]) -> dict[str, list[Row]]:
    """The units that are ticked, as `table.row`, with their parts and designs, and with no tie to those that stay."""
    fielded = [(key, each) for key in tables if builder.tables[key].fielded for each in enumerate(tables[key])]
    staying = {(key, row["name"]) for key, (number, row) in fielded if f"{key}.{number}" not in taken}
    kept: dict[str, list[Row]] = {key: [] for key in tables}
    for key, row in ((part, row) for part, rows in tables.items() for row in rows):
        table = builder.tables[key]
        loose = {name for name in row for other in table.by_id[name].refers if (other, row[name]) in staying}
        if (key, row.get("name")) not in staying and table.parent not in loose:
            kept[key].append({name: cell for name, cell in row.items() if name not in loose})
    return kept
