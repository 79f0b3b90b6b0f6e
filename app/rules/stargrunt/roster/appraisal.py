"""A force's totals, and the limits that it breaks."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from app.engine.forces import Appraisal, Entry, Fault, Stat, faults_of
from app.rules.stargrunt.artillery.state import LEVELS
from app.rules.stargrunt.roster.rows import Platoon, design_of, figures_of, own_design
from app.rules.stargrunt.roster.tables import is_on_foot, is_real
from app.rules.stargrunt.scenario import check_traits
from app.rules.stargrunt.state import SNIPER
from app.rules.stargrunt.validation import MOST_UNITS
from app.rules.stargrunt.vehicles.designs import check_design
from app.rules.stargrunt.vehicles.guns import is_heavy

USUAL_SQUAD, LARGEST_SQUAD = 10, 60
MOST_MOUNTS = 12


def appraise(platoon: Platoon) -> Appraisal:
    real = [unit for unit in platoon.rows("units") if is_real(unit.cells)]
    totals = (
        Stat("Units", str(len(real)), "SG-UNIT-5", "Forces are not bought with points"),
        Stat("Figures on foot", str(sum(len(figures_of(platoon, unit)) for unit in real if not unit["design"]))),
        Stat("Vehicles", str(sum(bool(unit["design"]) for unit in real))),
        Stat("Batteries", str(len(platoon.rows("batteries")))),
    )
    faults = [Fault("A force needs a unit that can fight. Add a squad or a vehicle.", "SG-UNIT-1")] * (not real)
    faults += [Fault(f"A force has at most {MOST_UNITS // 2} units.")] * (len(platoon.rows("units")) > MOST_UNITS // 2)
    for unit in platoon.rows("units"):
        faults += [*_kind_faults(platoon, unit), *_link_faults(platoon, unit), *_seat_faults(platoon, unit)]
    for design in platoon.rows("designs"):
        faults += _design_faults(platoon, design)
    return Appraisal(totals=totals, faults=tuple(faults))


def _kind_faults(platoon: Platoon, unit: Entry) -> Iterator[Fault]:
    figures, name = figures_of(platoon, unit), unit.name
    if unit["role"] == "vehicle" and not unit["design"]:
        yield unit.fault(f"{name} is a vehicle, so it needs a design.", "SG-VEH-1", "design")
    elif unit["design"] and not is_real(unit.cells):
        yield unit.fault(f"{name} is a dummy, so it has no design.", "SG-HID-1", "design")
    if unit["role"] == "individual" and len(figures) > 1:
        yield unit.fault(f"{name} is an individual, which is one figure. Make it a squad.", "SG-IND-1", "role")
    elif len(figures) > USUAL_SQUAD:
        is_allowed = len(figures) <= LARGEST_SQUAD
        text = f"{name} has {len(figures)} figures. A squad usually has 4 to {USUAL_SQUAD}"
        yield unit.fault(
            text + ("." if is_allowed else f", and {LARGEST_SQUAD} at most."), "SG-UNIT-1", warning=is_allowed
        )
    guns = [key for figure in figures for key in figure.arms if is_heavy(platoon.data.weapons[key])]
    if guns and (len(guns) > 1 or unit["role"] != "squad" or unit["design"]):
        yield unit.fault(f"{name} cannot serve that. Only a squad serves a heavy weapon, and only one.", "SG-VEH-7")
    traits = (*unit.traits, *(trait for figure in figures for trait in figure.traits))
    yield from faults_of(partial(check_traits, name, traits), unit, "traits")


def _link_faults(platoon: Platoon, unit: Entry) -> Iterator[Fault]:
    above, sniper = platoon.referred(unit, "commander"), platoon.referred(unit, "decoy_for")
    if above and LEVELS.index(above["level"]) <= LEVELS.index(unit["level"]):
        text = f"{above.name} cannot command {unit.name}. A commander's level is higher than that of his units."
        yield unit.fault(text, "SG-UNIT-2", "commander")
    if sniper and (is_real(unit.cells) or SNIPER not in sniper.traits):
        yield unit.fault(
            f"{unit.name} can be a decoy only if it is a dummy, and only for a sniper.", "SG-SNP-3", "decoy_for"
        )
    if carrier := platoon.referred(unit, "aboard"):
        if not (carrier["design"] and is_on_foot(unit.cells)):
            yield unit.fault(
                f"{unit.name} cannot ride in {carrier.name}. Infantry ride in a vehicle.", "SG-VEH-4", "aboard"
            )
        elif unit["hidden"]:
            yield unit.fault(
                f"{unit.name} is aboard a vehicle, so it has no marker to hide under.", "SG-HID-1", "hidden"
            )


def seats_taken(platoon: Platoon, carrier: Entry) -> int:
    riders = (unit for unit in platoon.rows("units") if unit["aboard"] == carrier.name)
    return sum(
        len(figures_of(platoon, unit)) * (1 + platoon.data.troops[unit["troops"]].power_armour) for unit in riders
    )


def _seat_faults(platoon: Platoon, unit: Entry) -> Iterator[Fault]:
    if (design := design_of(platoon, unit)) and (taken := seats_taken(platoon, unit)) > design.passengers:
        text = f"{unit.name} has room for {design.passengers}, and its passengers need {taken}. Put some on foot."
        yield unit.fault(text, "SG-VEH-1")


def _design_faults(platoon: Platoon, entry: Entry) -> Iterator[Fault]:
    design, weapons = own_design(platoon, entry), platoon.data.weapons
    # The check stops at its first fault, so the load and the armour are tried apart.
    yield from faults_of(partial(check_design, replace(design, armour=0), weapons), entry, "size")
    bare = replace(design, weapons=(), passengers=0, command_suite=False)
    yield from faults_of(partial(check_design, bare, weapons), entry, "armour")
    if len(design.weapons) > MOST_MOUNTS:
        yield entry.fault(f"{design.name} can have {MOST_MOUNTS} weapons at most.", "SG-VEH-1")
