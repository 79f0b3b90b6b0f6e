"""A team's totals, and the limits that it breaks."""

from collections.abc import Iterator

from app.engine.columns import LONGEST_NAME
from app.engine.forces import Appraisal, Entry, Fault, Stat
from app.rules.shadowrun.character import free_hands, rating, worn
from app.rules.shadowrun.roster.rows import FIELDED, Team, paraded
from app.rules.shadowrun.skills import lineage
from app.rules.shadowrun.state import Fight, Unit
from app.rules.shadowrun.validation import MOST_UNITS

MOST_ARMS = 12


def appraise(team: Team) -> Appraisal:
    totals = tuple(Stat(team.tables[key].name, str(len(team.rows(key)))) for key in FIELDED)
    if len(team.rows(*FIELDED)) > MOST_UNITS // 2:
        return Appraisal(
            totals=totals, faults=(Fault(f"A team has at most {MOST_UNITS // 2} characters, mounts and vehicles."),)
        )
    game, units = paraded(team)
    faults = [Fault("A team needs at least one character. Add one.")] * (not team.rows("characters"))
    for entry in team.rows("characters", "mounts"):
        faults += [*_kit_faults(team, game, entry, units[entry.name]), *_adept_faults(game, entry)]
    for entry in team.rows("mounts", "vehicles"):
        faults += _seat_faults(team, entry)
    return Appraisal(totals=totals, faults=tuple(faults))


def _kit_faults(team: Team, game: Fight, entry: Entry, unit: Unit) -> Iterator[Fault]:
    name, arms = entry.name, team.parts(entry, "arms")
    if free_hands(game, unit) < 0:
        yield entry.fault(f"{name} holds more than two hands can. Have fewer weapons in hand.", "SR-ACT-2")
    if len(arms) > MOST_ARMS:
        yield entry.fault(f"{name} can carry {MOST_ARMS} weapons at most.", None)
    if any(len(power) > LONGEST_NAME for power in unit.profile.powers):
        yield entry.fault(
            f"Keep each power to {LONGEST_NAME} characters, and put the rest in the notes.", None, "powers"
        )
    for piece in worn(game, unit):
        if piece.barding and not unit.profile.animal:
            yield entry.fault(f"The {piece.name} is made for an animal.", "SR-ARM-1", "armour")
        elif piece.heavy and (excess := piece.ballistic - rating(game, unit, "quickness")) > 0:
            yield entry.fault(
                f"The {piece.name} costs {name} {excess} from the Combat Pool.", "SR-POOL-1", "armour", warning=True
            )
    if any(arm["smart"] for arm in arms) and not any(team.data.gear[key].sight for key in entry["gear"]):
        yield entry.fault(
            f"{name} has a smartgun, but no smartlink or goggles to use it with.", "SR-RNG-3", "gear", warning=True
        )


def _adept_faults(game: Fight, entry: Entry) -> Iterator[Fault]:
    for key, dice in entry["adept"].items():
        skill, known = game.setup.skills[key], entry["skills"].get(key, 0)
        if skill.within:
            general = game.setup.skills[lineage(game.setup, key)[-1]].name
            yield entry.fault(f"Improved Ability goes on a general skill. Put it on {general}.", "SR-CHAR-4", "adept")
        elif skill.combat and dice > known:
            yield entry.fault(
                f"{entry.name} has {skill.name} {known}, so it takes {known} Improved Ability dice at most.",
                "SR-CHAR-4",
                "adept",
            )


def _seat_faults(team: Team, entry: Entry) -> Iterator[Fault]:
    aboard = [each for each in team.rows("characters") if each["mount"] == entry.name]
    if sum(not each["passenger"] for each in aboard) > 1:
        yield entry.fault(f"{entry.name} has one driver or rider. Make the rest passengers.", "SR-VEH-21")
    if len(aboard) > entry["seats"]:
        yield entry.fault(f"{entry.name} has room for {entry['seats']}. Put fewer aboard.", "SR-VEH-21", "seats")
    if entry.table.id == "vehicles" and entry["top"] < entry["cruising"]:
        yield entry.fault(f"{entry.name} needs a top speed no lower than its cruising speed.", "SR-VEH-1", "top")
