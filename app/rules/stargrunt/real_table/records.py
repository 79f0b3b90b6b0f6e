"""What a player can put on record for one of their own units: losses, markers and confidence."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from app.engine.real_table import Declaration
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt.casualties import take_losses
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.morale import MOST_MARKERS, change_confidence, suppressed
from app.rules.stargrunt.state import Condition, Confidence, Figure, Umpire, Unit
from app.rules.stargrunt.tape import known_as
from app.rules.stargrunt.vehicles.damage import Damage
from app.rules.stargrunt.victory import check_armies

_FATES: dict[Condition, str] = {"wounded": "wounded", "dead": "killed"}


def about(
    unit: Unit, group: str, key: str, label: str, text: str, change: Callable[[Umpire], object], *rules: str
) -> Declaration:
    """`text` follows the unit's name."""
    return Declaration(
        id=f"{key}:{unit.id}",
        label=label,
        text=f"{unit.name} {text}",
        change=change,
        unit=unit.id,
        group=group,
        rules=rules,
    )


def becomes(unit: Unit, **fields: object) -> Callable[[Umpire], None]:
    def change(umpire: Umpire) -> None:
        umpire.put(replace(umpire.game.units[unit.id], **fields))

    return change


def leads_to(step: Step) -> Callable[[Umpire], None]:
    return lambda umpire: umpire.then(step)


@stored("stargrunt.declared_loss")
class DeclaredLoss(Step, frozen=True):
    """A record, and not an attack: it causes no suppression and no test."""

    unit: str
    figure: int
    condition: Condition

    def run(self, umpire: Umpire) -> None:
        unit = field_of(umpire.game).in_play(self.unit)
        if unit and any(figure.id == self.figure for figure in unit.fit):
            take_losses(umpire, unit.id, {self.figure: self.condition}, "SG-CAS-4")
            check_armies(umpire)


@stored("stargrunt.declared_wreck")
class DeclaredWreck(Step, frozen=True):
    unit: str
    destroyed: bool = False

    def run(self, umpire: Umpire) -> None:
        if (unit := field_of(umpire.game).in_play(self.unit)) and unit.vehicle:
            damage = Damage(umpire, unit)
            damage.lost, damage.destroyed = True, self.destroyed
            damage.settle("")


def losses(field: Field, unit: Unit) -> Iterator[Declaration]:
    """One button for each kind of figure. The last of a vehicle's crew goes with the vehicle."""
    if unit.status in ("on_table", "aboard") and not (unit.vehicle and len(unit.fit) == 1):
        for who, figure in _kinds(field, unit.fit).items():
            for condition, fate in _FATES.items():
                change, label = leads_to(DeclaredLoss(unit.id, figure.id, condition)), f"{_titled(who)} {fate}"
                yield about(unit, "Casualties", f"{condition}-{figure.id}", label, f"had its {who} {fate}", change)
    if unit.status == "on_table" or (unit.is_infantry and not unit.fit):
        for who, figure in _kinds(field, [each for each in unit.figures if each.condition != "fit"]).items():
            label, text = f"{_titled(who)} fit again", f"had its {who} back"
            yield about(unit, "Casualties", f"fit-{figure.id}", label, text, partial(_restore, unit.id, figure.id))


def _kinds(field: Field, figures: list[Figure]) -> dict[str, Figure]:
    found: dict[str, Figure] = {}
    for figure in figures:
        found.setdefault(known_as(field.setup, figure), figure)
    return found


def _titled(words: str) -> str:
    return words[:1].upper() + words[1:]


def _restore(unit_id: str, figure_id: int, umpire: Umpire) -> None:
    unit = umpire.game.units[unit_id]

    def restored(figure: Figure) -> Figure:
        # The first back in a unit that was wiped out leads it.
        leads = figure.leader if unit.fit else figure.id == figure_id and not unit.parent
        back = replace(figure, condition="fit", left=False) if figure.id == figure_id else figure
        return replace(back, leader=leads)

    umpire.put(replace(unit, status="on_table", figures=tuple(map(restored, unit.figures))))


def markers(unit: Unit) -> Iterator[Declaration]:
    mark, count = partial(about, unit, "Markers"), len(unit.suppression)
    if count < MOST_MARKERS and unit.status == "on_table":
        change = becomes(unit, suppression=suppressed(unit, "").suppression)
        yield mark("suppress", "Add suppression", f"had suppression {count + 1}", change, "SG-SUP-1")
    if count:
        change = becomes(unit, suppression=unit.suppression[1:])
        yield mark("unsuppress", "Take suppression off", f"had suppression {count - 1}", change, "SG-SUP-1")
    for key, levels in (("lower", -1), ("raise", 1)):
        if unit.role != "individual" and Confidence.ROUTED <= unit.confidence + levels <= unit.best_confidence:
            level = Confidence(unit.confidence + levels).name.lower()
            yield mark(key, f"Now {level}", f"was {level}", partial(_shift, unit, levels), "SG-MOR-1")
    label, text = ("Panic over", "was no longer in a panic") if unit.panic else ("In a panic", "was in a panic")
    yield mark("panic", label, text, becomes(unit, panic=int(not unit.panic)), "SG-MOR-9")
    if unit.is_infantry and unit.status == "on_table" and not unit.travelling:
        state = "out of position" if unit.in_position else "in position"
        yield mark(
            "position", _titled(state), f"was {state}", becomes(unit, in_position=not unit.in_position), "SG-ACT-2"
        )
    if vehicle := unit.vehicle:
        state = "mobile" if vehicle.immobilised else "immobilised"
        change = becomes(unit, vehicle=replace(vehicle, immobilised=not vehicle.immobilised))
        yield mark("mobility", _titled(state), f"was {state}", change, "SG-HVY-4")
        state = "systems up" if vehicle.systems_down else "systems down"
        change = becomes(unit, vehicle=replace(vehicle, systems_down=not vehicle.systems_down))
        yield mark("systems", _titled(state), f"had its {state}", change, "SG-HVY-4")
        if unit.status == "on_table":
            yield mark(
                "wreck", "Wrecked, and all bail out", "was wrecked", leads_to(DeclaredWreck(unit.id)), "SG-HVY-11"
            )
        # Only a campaign cares whether a wreck can be repaired.
        if unit.status == "on_table" and vehicle.tag:
            change = leads_to(DeclaredWreck(unit.id, destroyed=True))
            yield mark("destroy", "Destroyed past repair, and all bail out", "was destroyed", change, "SG-HVY-11")


def _shift(unit: Unit, levels: int, umpire: Umpire) -> None:
    change_confidence(umpire, unit, levels)
    check_armies(umpire)
