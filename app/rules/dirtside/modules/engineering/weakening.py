"""A bridge that its charges failed to drop (EN-10 to EN-12).

Everyone knows that it is weakened. Every vehicle that comes to it, and every turn's end, runs the same steps and looks
at the secret whatever it is, so nothing shows until the bridge falls.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from app.engine.orders import spot
from app.engine.state import REFEREE
from app.engine.stored import stored
from app.engine.table.footprint import Line, footprint
from app.engine.table.shapes import Path
from app.engine.table.terrain import Feature
from app.engine.umpire import Step
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.hooks import Encounter, Steps, Walked
from app.rules.dirtside.modules.engineering.markers import (
    BEARS,
    LASTS,
    SHELLED,
    TIMER,
    TRAFFIC,
    UNDER_FIRE,
    WEAKENED,
    key_of,
    number_on,
    on_bridge,
)
from app.rules.dirtside.modules.engineering.obstacles import CHARGES, MODULE_ID
from app.rules.dirtside.order import change
from app.rules.dirtside.state import NEUTRAL, Battle, Element, Umpire
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.demolition import drop_bridge, elements_on
from app.rules.dirtside.works.loads import PERMANENT_CLASS, class_of, weight_of, would_load

TURNS_AN_HOUR = 4
MINUTES_A_TURN = 60 // TURNS_AN_HOUR
TURNS_A_DAY = 24 * TURNS_AN_HOUR
# EN-11, by the D6: how many dice of what size, and the turns that each pip is worth. With none, they count vehicles.
_FATES = {2: (2, 6, 0), 3: (3, 6, 0), 4: (2, 12, TURNS_AN_HOUR), 5: (1, 6, TURNS_A_DAY), 6: (2, 4, TURNS_A_DAY)}
# A vehicle is weighed this far short of the bridge, so that it is not on it when the one ahead brings it down.
_SHORT = 0.05


def weaken(umpire: Umpire, key: str, on_it: list[Element], side: str, text: str) -> None:
    """One that was weakened before starts from what it then bore, and lasts no longer than it would have."""
    field = field_of(umpire.peek())
    bridge = sites.sites(field)[key]
    mark_weakened(umpire, key, bridge)
    umpire.log(text, "EN-8", "EN-9", "EN-10", "EN-11", "EN-12", side=side, marks=spot(sites.middle(bridge)))
    knower = side if field.game.modules[MODULE_ID]["demolition_known_to"] == "demolisher" else REFEREE

    def roll(label: str, sides: int) -> int:
        # Never by hand: the number of pauses for typed dice would tell the enemy the row.
        return umpire.roll(NEUTRAL, label, sides, knower)

    score, bore = roll("What the bridge now bears", 4), number_on(field.game, BEARS, key)
    was = class_of(bridge) if bore is None else bore
    bears = score if was >= PERMANENT_CLASS else max(0, was - score)
    lasts, due = vehicles_left(field.game, key), number_on(field.game, TIMER, key)
    if fate := _FATES.get(roll("How long the bridge lasts", 6)):
        count, sides, turns = fate
        total = sum(roll("Time left" if turns else "Vehicles left", sides) for _ in range(count))
        if turns:
            due = _sooner(due, field.progress.turn + total * turns)
        else:
            lasts = _sooner(lasts, total)
    keep_secret(umpire, key, knower, bears, lasts, due)
    if heavy := next((each for each in on_it if weight_of(field, each) > bears), None):
        _give_way(umpire, key, on_it, f"under {heavy.name}", "EN-10", "EN-12")


def _sooner(old: int | None, new: int) -> int:
    return min(old or new, new)


def mark_weakened(umpire: Umpire, key: str, bridge: Feature) -> None:
    umpire.place(on_bridge(WEAKENED, key, bridge, "Weakened"))


def keep_secret(umpire: Umpire, key: str, knower: str, bears: int, lasts: int | None, due: int | None) -> None:
    """It `lasts` so many more vehicles, and is `due` to fall at the end of that turn."""
    field = field_of(umpire.peek())
    bridge = sites.sites(field)[key]
    labels = {
        BEARS: f"Bears class {bears}",
        LASTS: f"Falls after {lasts} vehicles" * bool(lasts),
        TIMER: f"Falls after turn {due}" * bool(due),
    }
    umpire.lift(*(key_of(kind, key) for kind in (LASTS, TIMER, TRAFFIC)))
    umpire.place(*(on_bridge(kind, key, bridge, label, knower) for kind, label in labels.items() if label))
    text = f"In secret: {sites.name_of(field, bridge)} {_state(umpire.peek(), key)}."
    umpire.log(text, "EN-10", "EN-11", "EN-12", seen_by=knower)


def vehicles_left(game: Battle, key: str) -> int | None:
    lasts = number_on(game, LASTS, key)
    return max(1, lasts - (number_on(game, TRAFFIC, key) or 0)) if lasts else None


def _give_way(umpire: Umpire, key: str, lost: list[Element], when: str, *rules: str) -> None:
    field = field_for(umpire)
    name = sites.name_of(field, sites.sites(field)[key])
    drop_bridge(umpire, key, lost, None, f"{name[0].upper()}{name[1:]} collapsed {when}.", *rules)


def weakened(field: Field) -> dict[str, Feature]:
    """Those still standing. It is the same in every view."""
    keys = (marker.id.partition(":")[2] for marker, _ in field.markers(WEAKENED))
    return {key: sites.sites(field)[key] for key in keys if key in sites.sites(field)}


def _onto(path: Path, bridge: Feature) -> float | None:
    """How far along a path it is first on the bridge."""
    gone = 0.0
    for a, b in pairwise(path):
        if spans := footprint(bridge).spans(Line(a, b)):
            return gone + max(0, spans[0][0])
        gone += dist(a, b)
    return None


def _driven_on(game: Battle, walked: Walked) -> Iterator[tuple[str, Feature, float]]:
    field = field_of(game)
    for key, bridge in weakened(field).items() if walked.element.design else ():
        if would_load(field, walked.element, bridge) and (inches := _onto(walked.path, bridge)) is not None:
            yield key, bridge, inches


def encounters(found: tuple[Encounter, ...], game: Battle, walked: Walked) -> tuple[Encounter, ...]:
    return found + tuple(
        Encounter(max(0, inches - _SHORT), key_of(WEAKENED, key), Load(key, walked.element.id))
        for key, _, inches in _driven_on(game, walked)
    )


def after_walk(steps: Steps, game: Battle, walked: Walked) -> Steps:
    left = (key for key, bridge, _ in _driven_on(game, walked) if not footprint(bridge).holds(walked.path[-1]))
    return (*steps, *(Crossed(key, walked.element.id) for key in left))


@stored("engineering.load")
class Load(Step, frozen=True):
    bridge: str
    element: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        bridge, vehicle = weakened(field).get(self.bridge), field.elements[self.element]
        bears = number_on(field.game, BEARS, self.bridge)
        if bridge and bears is not None and vehicle.is_live and weight_of(field, vehicle) > bears:
            others = [each for each in elements_on(umpire, vehicle.side, bridge) if each.id != vehicle.id]
            change(umpire, *[vehicle.id] * (not field.mapless), at=sites.middle(bridge))
            _give_way(umpire, self.bridge, [vehicle, *others], f"under {vehicle.name}", "EN-10", "EN-12")


@stored("engineering.crossed")
class Crossed(Step, frozen=True):
    bridge: str
    element: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        bridge, lasts = weakened(field).get(self.bridge), number_on(field.game, LASTS, self.bridge)
        if bridge is None or lasts is None:
            return
        vehicle, count = field.elements[self.element], (number_on(field.game, TRAFFIC, self.bridge) or 0) + 1
        knower = field.game.markers[key_of(LASTS, self.bridge)].seen_by
        umpire.place(on_bridge(TRAFFIC, self.bridge, bridge, f"Crossed by {count}", knower))
        if count >= lasts:
            others = [each for each in elements_on(umpire, vehicle.side, bridge) if each.id != vehicle.id]
            _give_way(umpire, self.bridge, others, f"behind {vehicle.name}", "EN-11")


@stored("engineering.time_passes")
class TimePasses(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.peek())
        for key, bridge in weakened(field).items():
            if (due := number_on(field.game, TIMER, key)) is not None and due <= field.progress.turn:
                _give_way(umpire, key, elements_on(umpire, field.setup.sides[0].id, bridge), "by itself", "EN-11")


def end_of_turn(steps: Steps, game: Battle, _: None) -> Steps:
    return (*steps, TimePasses()) if weakened(field_of(game)) else steps


@stored("engineering.clear_bridge")
class ClearBridge(Step, frozen=True):
    """The secret rolls stay, to be told when the battle ends."""

    bridge: str

    def run(self, umpire: Umpire) -> None:
        kinds = (CHARGES, SHELLED, UNDER_FIRE, WEAKENED)
        lying = (each for each in umpire.peek().markers.values() if each.kind in kinds)
        umpire.lift(*(each.id for each in lying if each.id.rpartition(":")[2] == self.bridge))


def after_collapse(steps: Steps, game: Battle, key: str) -> Steps:
    return (*steps, ClearBridge(key))


def _span_of_time(turns: int) -> str:
    days, rest = divmod(turns, TURNS_A_DAY)
    hours, quarters = divmod(rest, TURNS_AN_HOUR)
    parts = ((days, "day"), (hours, "hour"), (MINUTES_A_TURN * quarters, "minute"))
    return " ".join(f"{count} {unit}{'s' * (count > 1)}" for count, unit in parts if count) or "moments"


def _state(game: Battle, key: str) -> str:
    """Completes "the bridge ..."."""
    bears, lasts, due = (number_on(game, kind, key) for kind in (BEARS, LASTS, TIMER))
    load = f"vehicles up to class {bears}" if bears else "only infantry and cavalry"
    if key not in sites.sites(field_of(game)):
        fate = " or ".join([f"after {lasts} vehicles"] * bool(lasts) + [f"at the end of turn {due}"] * bool(due))
        return f"had been weakened to bear {load}{f' and to collapse {fate}' * bool(fate)}, and is down"
    left = vehicles_left(game, key)
    fates = [f"after {left} more vehicle{'s' * (left > 1)}"] if left else []
    fates += [f"in {_span_of_time(due - game.progress.turn)}"] if due else []
    return f"bears {load}, and will " + (f"collapse {' or '.join(fates)}" if fates else "stand")


def epilogue(notes: tuple[tuple[str, str], ...], game: Battle, _: None) -> tuple[tuple[str, str], ...]:
    field, told = field_of(game), []
    bridges = sites.of_the_table(game) | sites.sites(field)
    for key in (key for key in bridges if key_of(BEARS, key) in game.markers):
        name = sites.name_of(field, bridges[key])
        told.append((f"{name[0].upper()}{name[1:]} {_state(game, key)}.", "EN-12"))
    return (*notes, *told)
