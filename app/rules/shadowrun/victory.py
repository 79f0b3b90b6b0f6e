"""How a fight ends (SR-END-1)."""

from fractions import Fraction

from app.engine.state import Result
from app.rules.shadowrun.hidden import reveal
from app.rules.shadowrun.state import Fight, Umpire, Unit


def team(game: Fight, side: str) -> list[Unit]:
    """Its people, as far as this view shows them. Animals count only for a side that has nobody else."""
    units = [unit for unit in game.units.values() if unit.side == side and not unit.profile.vehicle]
    return [unit for unit in units if not unit.profile.animal] or units


def end(umpire: Umpire, winner: str | None, why: str, rule: str = "SR-END-1") -> None:
    verdict = f"{umpire.game.setup.side_name(winner)} won" if winner else "The fight was drawn"
    umpire.advance(acting=None)
    umpire.finish(Result(winner, f"{verdict}: {why}."))
    umpire.log(f"{verdict}: {why}.", rule, side=winner)


def check_sides(umpire: Umpire) -> bool:
    """End the fight if a side has nobody left. Once all its others are out, its hidden characters show themselves."""
    sides, standing = umpire.game.setup.sides, []
    for side in sides:
        seen = [unit for unit in umpire.game.units.values() if unit.side == side.id]
        if any(unit.fighting and not unit.profile.animal for unit in seen):
            standing.append(side)
        elif left := [unit for unit in team(umpire.peek(), side.id) if unit.fighting]:
            standing.append(side)
            for unit in left if seen else ():
                reveal(umpire, unit.id, "came out of hiding, with nobody else left")
    if not standing:
        end(umpire, None, "nobody was left fighting")
    elif len(standing) == 1:
        end(umpire, standing[0].id, "the other side had nobody left fighting")
    return len(standing) < len(sides)


def _counts(unit: Unit) -> bool:
    return unit.fighting or (unit.parted == "escaped" and unit.conscious)


def judge(umpire: Umpire) -> None:
    whole = umpire.peek()
    teams = {side.id: team(whole, side.id) for side in whole.setup.sides}
    shares = ((Fraction(sum(map(_counts, units)), len(units) or 1), side) for side, units in teams.items())
    (less, _), (more, leader) = sorted(shares)
    if more > less:
        end(umpire, leader, "when time ran out they had the greater share still fighting")
    else:
        end(umpire, None, "time ran out with neither side ahead")
