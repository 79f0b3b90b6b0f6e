"""Machines from a scenario's traits (MC-1 to MC-4).

A trait goes on a unit, for all its figures, or on a figure, whose own come first:

    mcv-grav, mcv-gev, mcv-tracked, mcv-wheeled           the figure has a machine that moves so
    mcv-hmt (the default), mcv-fgp, mcv-cfe               its power
    mcv-forward-<weapon>, mcv-aft-<weapon>, mcv-observer  what it carries
    mcv-mounted                                           the figure starts on it, and not leading it
"""

from collections import Counter
from collections.abc import Iterator

from app.engine.errors import listing
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt.modules.mech_cavalry.machines import GOINGS, MODULE_ID, OBSERVER, Machine, exchange
from app.rules.stargrunt.modules.mech_cavalry.upkeep import break_position
from app.rules.stargrunt.state import Battle, Figure, Umpire, Unit

PREFIX = "mcv-"
USUAL_SIZE = 3
POWERS = ("hmt", "fgp", "cfe")
FUEL_BURNERS = ("wheeled", "tracked")
BUILT_IN = ("saw", "rotary-saw", "gauss-saw", "iavr", "iavr-magazine")
FITTINGS = (OBSERVER, *(f"{end}-{weapon}" for end in ("forward", "aft") for weapon in BUILT_IN))


def traits_of(unit: Unit, figure: Figure) -> list[str]:
    return [trait.removeprefix(PREFIX) for trait in (*figure.traits, *unit.traits) if trait.startswith(PREFIX)]


def _machine(unit: Unit, figure: Figure, mounted: bool) -> Machine | None:
    traits = traits_of(unit, figure)
    going = next((trait for trait in traits if trait in GOINGS), None)
    if going is None:
        return None
    powers = (trait for trait in traits if trait in POWERS and (trait != "cfe" or going in FUEL_BURNERS))
    return Machine(
        unit=unit.id,
        figure=figure.id,
        state="mounted" if mounted else "led",
        going=going,
        power=next(powers, "hmt"),
        fitting=next((trait for trait in traits if trait in FITTINGS), ""),
    )


def _machines(unit: Unit) -> list[Machine]:
    """A unit starts mounted only if all of it does, on machines that move alike."""
    led = [machine for figure in unit.fit if (machine := _machine(unit, figure, mounted=False))]
    alike = len(led) == len(unit.fit) and len({machine.going for machine in led}) == 1
    if alike and all("mounted" in traits_of(unit, figure) for figure in unit.fit):
        return [machine for figure in unit.fit if (machine := _machine(unit, figure, mounted=True))]
    return led


def _notes(unit: Unit, machines: list[Machine]) -> Iterator[tuple[str, str]]:
    """What the scenario asked for and cannot have, and MC-4's advice."""
    asked = {figure.id: traits_of(unit, figure) for figure in unit.fit}
    everything = {trait for traits in asked.values() for trait in traits}
    if unknown := sorted(everything - {*GOINGS, *POWERS, *FITTINGS, "mounted"}):
        yield f"No machine can have {listing(PREFIX + trait for trait in unknown)}, which was left off.", "MC-2"
    if any(len(set(asked[machine.figure]) & set(FITTINGS)) > 1 for machine in machines):
        yield "A machine has room for one thing, so only the first was fitted.", "MC-2"
    if any("cfe" in asked[machine.figure] and machine.going not in FUEL_BURNERS for machine in machines):
        yield "Only wheels and tracks run on fuel, so the others were given turbines.", "MC-3"
    if "mounted" in everything and machines[0].state != "mounted":
        yield "They could not all start mounted on machines of one kind, so they are on foot.", "MC-11"
    if len(machines) > USUAL_SIZE:
        yield f"That is more than the usual {USUAL_SIZE} riders.", "MC-4"


def _describe(game: Battle, unit: Unit, machines: list[Machine]) -> str:
    counts = Counter(machine.name(game) for machine in machines)
    what = listing((f"{count} × {name}" for name, count in counts.items()), "and")
    loud = ", loud with fuel engines" * any(machine.power == "cfe" for machine in machines)
    return f"{unit.name} started {'mounted on' if machines[0].state == 'mounted' else 'on foot, leading'} {what}{loud}."


@stored(f"{MODULE_ID}.issue_machines")
class IssueMachines(Step, frozen=True):
    """To those units, or else to all."""

    units: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        if not self.units:
            umpire.log("Units with one-rider machines were given them.", "MC-1")
        whole = umpire.peek()
        for unit in (unit for unit in whole.units.values() if unit.status != "gone" and unit.is_real):
            if (self.units and unit.id not in self.units) or not (machines := _machines(unit)):
                continue
            if not unit.is_infantry or unit.status == "aboard":
                text = f"{unit.name} got no machines, which are for infantry on their own feet."
                umpire.log(text, "MC-1", side=unit.side, seen_by=unit.seen_by)
                continue
            exchange(umpire, [], machines)
            notes = list(_notes(unit, machines))
            text = " ".join([_describe(whole, unit, machines), *(note for note, _ in notes)])
            rules = ["MC-1", *["MC-2"] * any(machine.fitting for machine in machines), "MC-3"]
            umpire.log(text, *rules, *(rule for _, rule in notes), side=unit.side, seen_by=unit.seen_by)
            if unit.seen_by == PUBLIC:
                break_position(umpire, unit)
