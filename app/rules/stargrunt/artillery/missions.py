"""Fire missions in flight: who may call them, and the markers that record them (SG-ART-1, SG-ART-2)."""

from collections.abc import Iterator

from app.engine.dice import Check, Modifier
from app.engine.errors import Refusal, listing
from app.engine.ladder import must_beat, shifted
from app.engine.state import Marker
from app.engine.table.shapes import Point, place, point_of
from app.rules.stargrunt import house
from app.rules.stargrunt.artillery.state import CHITS, LEVELS, WARHEADS, Battery, Mission, Warhead
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.hooks import SPECIALIST
from app.rules.stargrunt.situations import helped
from app.rules.stargrunt.state import Battle, Unit

POSSIBLE_AIM = "possible-aim"


def batteries(game: Battle, side: str) -> dict[str, Battery]:
    return {battery.id: battery for battery in game.setup.batteries if battery.side == side}


def battery_named(game: Battle, side: str, battery_id: str) -> Battery:
    own = batteries(game, side)
    if battery_id not in own:
        raise Refusal(f"You have no battery {battery_id!r}. Pick {listing(own) or 'another action'}.", "SG-ART-1")
    return own[battery_id]


def pending(game: Battle, battery_id: str) -> Mission | None:
    return next((mission for mission in game.progress.support.missions if mission.battery == battery_id), None)


def request_check(field: Field, unit: Unit, battery: Battery, chits: int) -> Check:
    attached = f"observer-{battery.id}" in unit.traits
    skipped = 0 if attached else max(0, LEVELS.index(battery.level) - unit.level - 1)
    if battery.orbital:
        threat = Modifier(3 if attached else 6, "orbital fire", "SG-ART-1")
    else:
        threat = Modifier(0 if attached else 2, "not the battery's observer", "SG-ART-1")
    label = f"{unit.name} calling {battery.name}"
    check = must_beat(label, "SG-ART-1", shifted(8, chits - skipped), unit.leadership, threat)
    return helped(check, house.SUPPORT, field, unit)


def specialist(field: Field, caller: Unit) -> str | None:
    """The rule that makes it one, while it is on the table."""
    trained = any(trait.partition("-")[0] == "observer" for trait in caller.traits)
    return SPECIALIST("SG-ART-3" if trained else None, field.game, caller) if caller.status == "on_table" else None


def accuracy_check(field: Field, caller: Unit, at: Point, sighted: bool | None = None) -> tuple[Check, tuple[str, ...]]:
    """SG-ART-3, SG-ART-6: with any rule that makes the caller a specialist. `sighted` is a measurement."""
    rule = specialist(field, caller)
    rules = (rule,) if rule and (field.clear_line(field.eye(caller), at) if sighted is None else sighted) else ()
    unguided = Modifier(0 if rules else caller.leadership, "no specialist observer in sight of it", "SG-ART-3")
    return must_beat(f"{caller.name}, accuracy", "SG-ART-3", caller.quality, caller.leadership, unguided), rules


def aim_marker(battery: Battery, at: Point, warhead: Warhead) -> Marker:
    label = f"Aim point, {warhead}"
    return Marker(id=f"aim-{battery.id}", kind=f"aim-{warhead}", label=label, at=place(at), seen_by=battery.side)


def possible_aims(battery: Battery, points: list[Point]) -> Iterator[Marker]:
    """Numbered by position, which says nothing of which is true."""
    for number, at in enumerate(sorted(points), 1):
        yield Marker(id=f"possible-{number}-{battery.id}", kind=POSSIBLE_AIM, label="Possible aim point", at=place(at))


def markers_of(game: Battle, battery: Battery) -> list[str]:
    keys = (f"aim-{battery.id}", *(f"possible-{number}-{battery.id}" for number in (1, 2, 3)))
    return [key for key in keys if key in game.markers]


def recorded_aim(game: Battle, battery: Battery) -> tuple[Point, Warhead] | None:
    """None to the other side, or if the referee has taken the marker away."""
    marker = game.markers.get(f"aim-{battery.id}")
    warhead = next((each for each in WARHEADS if marker and marker.kind == f"aim-{each}"), None)
    at = point_of(marker.at or "") if marker else None
    return (at, warhead) if at and warhead else None


def validate(game: Battle) -> None:
    known, sides = {each.id: each.side for each in game.setup.batteries}, {side.id for side in game.setup.sides}
    if len(known) < len(game.setup.batteries) or known.keys() & game.units or not sides.issuperset(known.values()):
        raise Refusal("Each battery needs an id of its own, and a side that is in the battle.", "SG-ART-1")
    support = game.progress.support
    if any(known.get(each.battery) != each.side or each.caller not in game.units for each in support.missions):
        raise Refusal("A fire mission needs a battery of its own side, and a unit that called it.", "SG-ART-2")
    if len({each.battery for each in support.missions}) < len(support.missions):
        raise Refusal("A battery has at most one mission pending.", "SG-ART-6")
    if any(not 0 <= spent <= CHITS for spent in support.chits_spent.values()):
        raise Refusal(f"A side has {CHITS} support chits to spend.", "SG-ART-6")
