"""Final defensive fire (SG-CA-4, SG-CA-13)."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.odds import chance
from app.engine.options import choices
from app.engine.questions import Pick
from app.rules.stargrunt import hooks, limits, snipers
from app.rules.stargrunt.assault.charge import reaction_in
from app.rules.stargrunt.assault.fight import Fight
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.fire import Fire
from app.rules.stargrunt.morale import reaction
from app.rules.stargrunt.order import FireOrder
from app.rules.stargrunt.state import Activation, Battle, Umpire, Unit
from app.rules.stargrunt.vehicles import orders as vehicles

HOLD = "hold"


def fire_kinds(game: Battle) -> list[type[FireOrder]]:
    """The same as the catalogue's, which cannot be asked because it lists the assault itself."""
    kinds = hooks.ORDERS((Fire, *snipers.ORDERS, *vehicles.ORDERS), game, None)
    return [kind for kind in kinds if issubclass(kind, FireOrder)]


def shots(field: Field, unit: Unit, targets: tuple[str, ...]) -> Iterator[FireOrder]:
    """Suppression calls for a test instead of barring them, and being scattered does not matter (SG-COV-1)."""
    free, fresh = replace(unit, suppression=()), Activation(unit=unit.id)
    for kind in fire_kinds(field.game):
        for order in kind.candidates(field, unit) if unit.role in kind.roles else ():
            try:
                if order.target in targets:
                    yield limits.check_order(field, free, fresh, order, None)
            except Refusal:
                continue


def _label(field: Field, order: FireOrder, gets_to_fire: float) -> str:
    # A preview's last chance is that of the worst that the fire can do.
    worst = () if field.mapless else order.preview(field).chances[-1:]
    stakes = [f": {what.lower()} {odds * gets_to_fire:.0%}" for what, odds in worst]
    return f"{order.label(field)} at {field.units[order.target].name}{''.join(stakes)}"


def defensive_fire(umpire: Umpire, fight: Fight) -> Fight:
    field = field_of(umpire.game)
    unit, onward = field.units[fight.defenders[0]], fight.at("second_dash")
    found = [] if unit.panic else list(shots(field, unit, fight.short))
    if not found:
        why = "was in a panic, and did not fire" if unit.panic else "had no shot"
        umpire.log(f"{unit.name} {why} at the charge.", "SG-MOR-10" if unit.panic else "SG-CA-4", side=unit.side)
        return onward

    test = (
        reaction(field, unit, "fire while suppressed", len(unit.suppression), "SG-CA-4") if unit.suppression else None
    )
    offered = {f"fire_{number}" if number else "fire": order for number, order in enumerate(found)}
    labels = {key: _label(field, order, chance(test) if test else 1) for key, order in offered.items()}
    question = Pick(
        unit.side,
        topic="defensive_fire",
        text=f"The charge at {unit.name} has fallen short. It may fire once, for free.",
        doing="decide on final defensive fire",
        choices=choices(labels | {HOLD: "Hold fire"}),
        rule="SG-CA-4",
        unit=unit.id,
        other=found[0].target,
        absent="fire",
    )
    if (choice := umpire.ask(question).choice) == HOLD:
        umpire.log(f"{unit.name} held their fire.", "SG-CA-4", side=unit.side)
        return onward
    if test and not umpire.test(unit.side, test):
        umpire.log(f"{unit.name} kept their heads down, and did not fire.", "SG-CA-4", side=unit.side)
        return onward
    umpire.log(f"{unit.name} gave final defensive fire.", "SG-CA-4", "SG-CA-13", side=unit.side)
    offered[choice].fire(umpire, defensive=True)
    return _under_fire(umpire, onward, field.units[offered[choice].target])


def _under_fire(umpire: Umpire, fight: Fight, before: Unit) -> Fight:
    unit = umpire.game.units[before.id]
    standing = {figure.id for figure in unit.fit}
    fallen = [figure for figure in before.fit if figure.id not in standing]
    if not fallen or not standing:
        return fight
    fight = replace(fight, lost_leaders=(*fight.lost_leaders, *(unit.id for each in fallen if each.leader)))
    threat = Modifier(len(fallen), "casualties", "SG-CA-4")
    if umpire.test(unit.side, reaction_in(field_of(umpire.game), fight, unit, "press on", threat)):
        umpire.log(f"{unit.name} pressed on through the fire.", "SG-CA-4", "SG-CA-13", side=unit.side)
        return fight
    umpire.log(f"The fire stopped the charge of {unit.name}.", "SG-CA-4", "SG-CA-13", side=unit.side)
    return replace(fight, stage="fall_back", short=(unit.id, *(key for key in fight.short if key != unit.id)))
