"""How a close assault ends: falling back, occupying the position and following through (DS-CA-1, DS-CA-2)."""

from math import dist
from typing import Self

from app.engine.state import Record
from app.engine.stored import stored
from app.engine.table.shapes import Point
from app.engine.umpire import Step
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.assault import nerve
from app.rules.dirtside.assault.ground import plan_fall_back, plan_occupation
from app.rules.dirtside.assault.melee import Melee, grounded
from app.rules.dirtside.confidence import put_under_fire
from app.rules.dirtside.damage import destroy, shake_passengers
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.nearby import which
from app.rules.dirtside.order import amend, change, tell
from app.rules.dirtside.state import Confidence, Umpire, Unit
from app.rules.dirtside.walking import Walk, set_off


class Fight(Record, frozen=True, kw_only=True):
    """`attackers` are those still in it, and `position` is where the defender stood."""

    attackers: tuple[str, ...]
    defender: str
    position: Point
    # Each element that was live when the fighting began, and whether it was already damaged.
    began: dict[str, bool]
    # An attacking unit has fallen back.
    deserted: bool = False

    @classmethod
    def between(cls, field: Field, attackers: list[Unit], defender: Unit, position: Point) -> Self:
        began = {each.id: each.damaged for unit in (*attackers, defender) for each in field.members(unit)}
        return cls(attackers=tuple(each.id for each in attackers), defender=defender.id, position=position, began=began)

    def has_lost_half(self, field: Field, unit: Unit) -> bool:
        began = [each for each in field.roster(unit) if each.id in self.began]
        return 2 * sum(not each.is_live or each.damaged > self.began[each.id] for each in began) >= len(began)


def fall_back(umpire: Umpire, unit_id: str, fight: Fight, melee: Melee) -> list[Step]:
    if field_for(umpire).units[unit_id].gone:
        return []
    return [FallBack(unit_id, fight.attackers if unit_id == fight.defender else (fight.defender,), melee.out_of_reach)]


def victory(fight: Fight) -> list[Step]:
    return [*(Occupy(key, fight.position) for key in fight.attackers), FollowThrough(fight.attackers, fight.defender)]


@stored("dirtside.fall_back")
class FallBack(Step, frozen=True):
    """An element that cannot go is lost, unless it is one of those `out_of_reach`."""

    unit: str
    enemies: tuple[str, ...]
    out_of_reach: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit, enemies = field.units[self.unit], grounded(field, *(field.units[key] for key in self.enemies))
        if unit.gone or not enemies:
            return
        paths = plan_fall_back(field, unit, enemies)
        going, about = grounded(field, unit), f"which of {unit.name} have no room to fall back"
        able = [each for each in going if each.id in paths or not field.mapless]
        stuck = which(umpire, unit.side, about, able, lambda: [each for each in going if each.id not in paths])
        paths = {key: path for key, path in paths.items() if field.elements[key] not in stuck}
        put_under_fire(umpire, unit.id)
        tell(umpire, unit, f"{unit.name} was driven off, under fire.", "DS-CA-1")
        for element in grounded(field, unit):
            if element.id not in paths and element.id not in self.out_of_reach:
                destroy(umpire, element.id)
                tell(umpire, element, f"{element.name} could not fall back, and was lost.", "DS-CA-3")
                shake_passengers(umpire, element, None)
        umpire.then(Aftermath(untested=(unit.id,)), Walk(set_off(umpire, paths), "fall_back"))


@stored("dirtside.occupy")
class Occupy(Step, frozen=True):
    unit: str
    position: Point

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        if not unit.gone:
            tell(umpire, unit, f"{unit.name} carried the position.", "DS-CA-1")
            paths = plan_occupation(field, unit, grounded(field, unit), self.position)
            umpire.then(Walk(set_off(umpire, paths), "occupy"))


@stored("dirtside.follow_through")
class FollowThrough(Step, frozen=True):
    """Nobody is asked, since the test risks nothing and the activation that it wins need not be used."""

    winners: tuple[str, ...]
    defender: str

    def run(self, umpire: Umpire) -> None:
        for key in self.winners:
            field = field_for(umpire)
            unit, turn = field.units[key], field.progress.turn
            is_able = not (unit.gone or unit.panicked) and unit.confidence > Confidence.BROKEN
            if not is_able or unit.followed_through == turn or not field.army(field.setup.opponent(unit.side)):
                continue
            check = nerve.test_to_follow_through(field, unit, field.units[self.defender].gone)
            if not umpire.test(unit.side, check, unit.seen_by):
                tell(umpire, unit, f"{unit.name} halted on the position.", "DS-CA-2")
                continue
            wanted = (each for each in field.progress.objectives if each.holder != unit.side and not field.mapless)
            goal = min(wanted, key=lambda each: dist(each.at, field.centre(unit)), default=None)
            change(umpire, key, followed_through=turn)
            amend(umpire, key, again=True, towards=goal and goal.id)
            text = f"{unit.name} followed through{f' towards {goal.name}' if goal else ''}, with an extra activation."
            tell(umpire, unit, text, "DS-CA-2", "DS-CA-3")
