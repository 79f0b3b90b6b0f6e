"""Units that the referee brings on in mid-battle."""

from string import ascii_uppercase

from msgspec.structs import replace

from app.engine.console import Arrival, add_designs, muster_points
from app.engine.errors import Refusal
from app.engine.forces import file_under
from app.engine.state import Marker
from app.engine.table.shapes import place, point_of, rounded
from app.rules.dirtside.field import FACE_DOWN, field_of
from app.rules.dirtside.hidden import marker_place, show
from app.rules.dirtside.muster import Muster
from app.rules.dirtside.roster.rows import Army, own_design, placed_units
from app.rules.dirtside.scenario import Force, Scenario, lay_out
from app.rules.dirtside.state import Battle, Umpire

APART = 6


def bring_on(umpire: Umpire, army: Army, arrival: Arrival) -> list[str]:
    """They can activate in this turn."""
    game, setup, side = umpire.whole, umpire.whole.setup, arrival.side
    if arrival.hidden and side != setup.defender:
        raise Refusal("Only a defender has face-down markers. Bring them on when they are seen.", "DS-HID-1")
    designs, ids = army.data.vehicles | setup.designs, army.ids("designs")
    own = {each.name: file_under(ids[each.name], own_design(army, each), designs, {}) for each in army.rows("designs")}
    units = placed_units(army, game.units, own)
    points = muster_points(setup.table, setup.baselines[side], point_of(arrival.at or ""), len(units), APART)
    placed = tuple(
        replace(each, at=each.at and at, hidden=False, dug_in=False, formation="close")
        for each, at in zip(units, points, strict=True)
    )
    forces, bare = {side: Force(baseline=setup.baselines[side], units=placed)}, replace(setup.table, features=())
    scenario = Scenario(id="extra", name="Extra", sides=setup.sides, table=bare, forces=forces, vehicles=designs)
    new = field_of(lay_out(scenario, army.data, setup.options))
    used = {each.design for each in new.elements.values() if each.design}
    add_designs(umpire, {key: designs[key] for key in sorted(used)})
    elements = [replace(each, at=rounded(new.ground.clamped(each.at))) for each in new.elements.values()]
    umpire.put(*new.units.values(), *elements)
    umpire.place(*new.game.markers.values())
    for unit in new.units.values():
        if arrival.hidden and new.standing(unit):
            at, key = place(marker_place(new.centre(unit))), f"marker-{unit.id}"
            umpire.place(Marker(id=key, kind=FACE_DOWN, label=_unused_label(umpire.whole), at=at))
            umpire.put(replace(unit, under=key))
    # `show` sees them only if something is said to be hidden, and it then makes the true count.
    umpire.advance(hidden=umpire.whole.progress.hidden | {side: (1, 1)})
    field = field_of(umpire.whole)
    show(umpire, [each for each in elements if not field.units[each.unit].under])
    umpire.then(Muster())
    return list(new.game.units)


def _unused_label(game: Battle) -> str:
    taken = {marker.label for marker, _ in field_of(game).markers(FACE_DOWN)}
    labels = (f"Marker {letter}{number or ''}" for number in range(len(taken) + 1) for letter in ascii_uppercase)
    return next(label for label in labels if label not in taken)
