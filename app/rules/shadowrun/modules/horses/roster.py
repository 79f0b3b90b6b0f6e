"""What a team's builder says of riders and their animals."""

from collections.abc import Iterator
from dataclasses import replace as amend

from msgspec.structs import replace

from app.engine import forces
from app.engine.forces import Appraisal, Fault, ReadyMade
from app.rules.shadowrun.modules.horses import animals
from app.rules.shadowrun.roster.rows import Team, paraded


def _ready_made(made: tuple[ReadyMade, ...], _: None, __: object) -> tuple[ReadyMade, ...]:
    return tuple(amend(each, module=animals.MODULE_ID) if "mounts" in each.tables else each for each in made)


def _faults(team: Team) -> Iterator[Fault]:
    game, units = paraded(team)
    for entry in team.rows("characters"):
        rider = units[entry.name]
        if (mount := animals.mount_of(game, rider)) is None or rider.passenger:
            continue
        if animals.is_novice(game, rider):
            spirit = animals.spiritedness(game, mount).value
            text = (
                f"{rider.name} has neither Animal Handling nor Riding, and takes +{spirit} on every test while mounted."
            )
            yield entry.fault(text, "HO-11", "skills", warning=True)
        if not animals.nature(mount).broken:
            text = f"{mount.name} is not broken in, so its Difficulty is {animals.difficulty(game, mount).value}."
            yield entry.fault(text, "HO-1", "mount", warning=True)


def _appraisal(appraisal: Appraisal, _: None, team: Team) -> Appraisal:
    return replace(appraisal, faults=(*appraisal.faults, *_faults(team)))


HOOKS = (forces.READY_MADE.filled_by(_ready_made), forces.APPRAISAL.filled_by(_appraisal))
