"""What a map would notice by itself, and the owner of a unit has to declare."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from msgspec.structs import replace

from app.engine.real_table import Declaration
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt import hooks
from app.rules.stargrunt.detachments import may_rejoin, rejoin
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.hidden import reveal
from app.rules.stargrunt.morale import FRIGHTENING_SIGHTS, is_armoured, may_panic, panic_test
from app.rules.stargrunt.real_table.records import about, becomes, leads_to, losses, markers
from app.rules.stargrunt.state import QUALITIES, Battle, Umpire, Unit

GROUP = "On the table"


@stored("stargrunt.declared_sight")
class DeclaredSight(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        unit = umpire.game.units[self.unit]
        if may_panic(unit):
            panic_test(umpire, unit, FRIGHTENING_SIGHTS[QUALITIES[unit.quality]])


def declarations(view: Battle, side: str) -> Iterator[Declaration]:
    field = field_of(view)
    yield from _swaps(view, side)
    for unit in (each for each in view.units.values() if each.side == side and each.seen_by == PUBLIC):
        if unit.role == "marker" and unit.status == "on_table":
            label, text = 'Reveal: seen in the open, or an enemy within 2"', "was found"
            yield about(unit, GROUP, "reveal", label, text, partial(_reveal, unit), "SG-HID-5")
        elif unit.is_real:
            if unit.status == "on_table":
                yield from (*_sightings(field, unit), *_wounded(unit), *hooks.DECLARATIONS((), view, unit))
            yield from losses(field, unit)
            yield from markers(unit) if unit.status != "gone" else ()


def _swaps(view: Battle, side: str) -> Iterator[Declaration]:
    """Until the first activation. The letters would otherwise be the same in every game of a scenario."""
    progress = view.progress
    begun = any(count != waiting for count, waiting in progress.hidden.values())
    if progress.turn != 1 or begun or any(unit.activated for unit in view.units.values()):
        return
    hidden = [unit for unit in view.units.values() if unit.side == side and unit.under and unit.status != "gone"]
    # A marker shows whether what it hides is in position.
    for unit, other in (pair for pair in permutations(hidden, 2) if pair[0].in_position == pair[1].in_position):
        first, second = (view.units[str(each.under)].name for each in (unit, other))
        yield Declaration(
            id=f"swap-{other.under}:{unit.under}",
            label=second,
            text=f"{first} and {second} had changed what they hide",
            change=partial(_swap, unit, other),
            unit=unit.under,
            group="In secret, swap what it hides with",
            rules=("SG-HID-1",),
            seen_by=side,
        )


def _swap(unit: Unit, other: Unit, umpire: Umpire) -> None:
    umpire.put(replace(unit, under=other.under), replace(other, under=unit.under))
    text = f"{umpire.game.units[str(other.under)].name} now hid {unit.name if unit.is_real else 'a dummy'}."
    umpire.log(text, "SG-HID-1", side=unit.side, seen_by=unit.side)


def _reveal(marker: Unit, umpire: Umpire) -> None:
    reveal(umpire, marker, "to the enemy")


def _sightings(field: Field, unit: Unit) -> Iterator[Declaration]:
    declare = partial(about, unit, GROUP)
    quality = QUALITIES[unit.quality]
    frightful = any(quality == "untrained" or is_armoured(field, enemy) for enemy in field.located(unit.side))
    if frightful and may_panic(unit) and (sight := FRIGHTENING_SIGHTS.get(quality)):
        yield declare("sight", f"Test for {sight}", f"had {sight}", leads_to(DeclaredSight(unit.id)), "SG-MOR-9")
    if unit.role == "squad" and (unit.scattered or len(unit.fit) > 1):
        state = "back in integrity" if unit.scattered else "out of integrity"
        change = becomes(unit, scattered=not unit.scattered)
        yield declare("integrity", state.capitalize(), f"was {state}", change, "SG-COV-1")
    if may_rejoin(field, unit):
        parent = field.units[str(unit.parent)].name
        yield declare("rejoin", f"Rejoin {parent}", f"was in integrity with {parent}", partial(rejoin, part=unit))
    if unit.role == "individual":
        if field.in_play(unit.attached_to):
            yield declare("alone", "On its own", "was on its own", becomes(unit, attached_to=None), "SG-IND-1")
        for squad in field.army(unit.side):
            if (squad.role, squad.status, squad.under) == ("squad", "on_table", None) and squad.id != unit.attached_to:
                change = becomes(unit, attached_to=squad.id)
                yield declare(f"with-{squad.id}", f"With {squad.name}", f"was with {squad.name}", change, "SG-IND-1")


def _wounded(unit: Unit) -> Iterator[Declaration]:
    if not any(figure.is_casualty and figure.left for figure in unit.figures):
        return
    change = becomes(unit, figures=tuple(replace(each, left=False) for each in unit.figures), abandoned_wounded=False)
    yield about(unit, GROUP, "pick-up", "Back with its wounded", "was back with its wounded", change, "SG-MOVE-5")
    if not unit.abandoned_wounded:
        label, text = "Abandoned its wounded", "had fallen back from an enemy in sight, and abandoned its wounded"
        yield about(unit, GROUP, "abandon", label, text, becomes(unit, abandoned_wounded=True), "SG-MOR-4")
