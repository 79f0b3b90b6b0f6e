"""A team's rows as the records of a scenario, and back."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from app.engine.columns import Row, Table
from app.engine.forces import Entry, Muster, ReadyMade, cells_of, file_under, names_for, slug
from app.engine.state import PUBLIC, Side
from app.engine.table.terrain import Tabletop
from app.rules.shadowrun.kit import Animal, Carried, Profile, Vehicle
from app.rules.shadowrun.scenario import Data, Force, Placed, Scenario, lay_out
from app.rules.shadowrun.state import Fight, Unit

Team = Muster[Data]
FIELDED = ("characters", "mounts", "vehicles")
_Kind = TypeVar("_Kind", Profile, Vehicle)
_LISTS = ("powers", "notes")
_YARD = Tabletop(width=10, depth=10)


def profile_of(team: Team, entry: Entry) -> Profile:
    fields: Row = {key: tuple(filter(None, map(str.strip, entry[key].splitlines()))) for key in _LISTS}
    if entry.table.id == "mounts":
        prices = [each for each in (entry["least_price"], entry["most_price"]) if each is not None]
        fields["animal"] = entry.record(Animal, price=(min(prices), max(prices)) if prices else None)
    arms = tuple(arm.record(Carried) for arm in team.parts(entry, "arms"))
    return entry.record(Profile, name=entry["archetype"] or entry.name, arms=arms, **fields)


def placed_units(
    team: Team, taken: Iterable[str], characters: dict[str, Profile], vehicles: dict[str, Vehicle]
) -> list[Placed]:
    """They have no places yet. Their profiles are added to `characters` and `vehicles`, unless they are stock ones."""
    ids, units = team.ids(*FIELDED, taken=taken), []
    for entry in team.rows(*FIELDED):
        unit = Placed(
            id=ids[entry.name], name=entry.name, at=(0, 0), hidden=_is_hidden(team, entry), physical=entry["physical"]
        )
        if entry.table.id == "vehicles":
            vehicle = entry.record(Vehicle, name=entry["model"] or entry.name)
            unit = replace(unit, vehicle=_filed(vehicle, vehicles, team.data.vehicles))
        else:
            unit = replace(unit, character=_filed(profile_of(team, entry), characters, team.data.characters))
        if entry.table.id == "characters":
            mount = ids.get(entry["mount"])
            unit = replace(unit, mount=mount, passenger=bool(mount and entry["passenger"]), ambush=entry["ambush"])
        units.append(unit)
    return units


def _filed(row: _Kind, own: dict[str, _Kind], stock: Mapping[str, _Kind]) -> str:
    same = next((key for key, each in {**stock, **own}.items() if each == row), None)
    return same or file_under(slug(row.name) or "own", row, own, stock)


def _is_hidden(team: Team, entry: Entry) -> bool:
    """A mount and all who are on it hide together."""
    mount = entry.cells.get("mount") or entry.name
    together = (each for each in team.rows(*FIELDED) if mount in (each.name, each.cells.get("mount")))
    return any(each["hidden"] for each in together)


def paraded(team: Team) -> tuple[Fight, dict[str, Unit]]:
    """The team alone on a table, for the rules to work its values out; and its units, by name."""
    characters: dict[str, Profile] = {}
    vehicles: dict[str, Vehicle] = {}
    units = tuple(placed_units(team, (), characters, vehicles))
    sides = (Side(id="own", name="Own"), Side(id="other", name="Other"))
    forces = {"own": Force(units=units), "other": Force(units=())}
    scenario = Scenario(
        id="yard", name="Yard", sides=sides, table=_YARD, forces=forces, characters=characters, vehicles=vehicles
    )
    game = replace(lay_out(scenario, team.data, team.options), modules=team.modules)
    return game, {unit.name: unit for unit in game.units.values()}


def rows_of(scenario: Scenario, side: str, data: Data, tables: Mapping[str, Table]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {key: [] for key in tables}
    if side not in scenario.forces:
        return rows
    force = scenario.forces[side]
    order = {each.id: number for number, each in enumerate(force.units)}
    laid_out = lay_out(replace(scenario, forces={side: force}, table=_YARD), data, {})
    units = sorted(laid_out.units.values(), key=lambda unit: order.get(unit.id, len(order)))
    names = names_for((unit.id, unit.name) for unit in units)
    for unit in units:
        held = (
            replace(own, ready=arm.ready) if data.weapons[own.weapon].hands else own
            for own, arm in zip(unit.profile.arms, unit.arms, strict=True)
        )
        profile = replace(unit.profile, arms=tuple(held))
        cells = Row(id=unit.id, hidden=unit.seen_by != PUBLIC, physical=unit.physical)
        if not (profile.vehicle or profile.animal):
            cells |= {"mount": names.get(unit.mount or ""), "passenger": unit.passenger, "ambush": unit.ambush}
        for table, added in _rows(profile.vehicle or profile, tables, names[unit.id], cells).items():
            rows[table] += added
    return rows


def _rows(profile: Profile | Vehicle, tables: Mapping[str, Table], name: str, cells: Row) -> dict[str, list[Row]]:
    if isinstance(profile, Vehicle):
        return {"vehicles": [cells_of(profile, tables["vehicles"]) | cells | {"name": name, "model": profile.name}]}
    table = tables["mounts" if profile.animal else "characters"]
    row = cells_of(profile, table) | {key: "\n".join(getattr(profile, key)) for key in _LISTS}
    if animal := profile.animal:
        row |= cells_of(animal, table) | dict(zip(("least_price", "most_price"), animal.price or (), strict=False))
    arms = [cells_of(arm, tables["arms"]) | {"carrier": name} for arm in profile.arms]
    return {table.id: [row | cells | {"name": name, "archetype": profile.name}], "arms": arms}


def ready_made(data: Data, tables: Mapping[str, Table]) -> Iterator[ReadyMade]:
    steeds = {profile.steed for profile in data.characters.values()}
    for key, profile in sorted(data.characters.items(), key=lambda pair: not pair[1].steed):
        if key in steeds:
            continue
        rows = _rows(profile, tables, profile.name, {})
        if steed := data.characters.get(profile.steed or ""):
            name = f"{profile.name[:38]}'s {steed.name[:38].lower()}"
            rows["characters"][0]["mount"], own = name, _rows(steed, tables, name, {})
            rows = rows | own | {"arms": rows["arms"] + own["arms"]}
        text = profile.text or f"Body {profile.body}, Quickness {profile.quickness}, Strength {profile.strength}"
        yield ReadyMade(key, profile.name, "mounts" if profile.animal else "characters", rows, text)
    for key, vehicle in data.vehicles.items():
        text = f"{vehicle.seats} seats, top speed {vehicle.top}"
        yield ReadyMade(f"vehicle-{key}", vehicle.name, "vehicles", _rows(vehicle, tables, vehicle.name, {}), text)
