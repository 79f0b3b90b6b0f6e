"""Who can fire at whom, and small-arms fire (PW-FI). Guns share the checks and the step."""

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.errors import Refusal, listing
from app.engine.grid import COMPASS
from app.engine.log import Mark
from app.engine.measures import or_none
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable import house
from app.rules.portable.field import Field, field_of
from app.rules.portable.hits import ResolveHit
from app.rules.portable.sight import LineOfFire, line_of_fire, obstacle
from app.rules.portable.situations import Ground, dice_of, forbidden, measure_ground, occasion, range_of, those_true
from app.rules.portable.state import Umpire, Unit

HITS_ON = 5
_OF_A_SHOT = (house.FIRE, house.FIRE_DICE)


def target_named(field: Field, unit: Unit, target_id: str) -> Unit:
    target = field.standing(target_id)
    if target is None or target.side == unit.side:
        enemies = listing(enemy.id for enemy in field.targets(unit.side))
        raise Refusal(f"There is no enemy {target_id!r} on the board. The enemy are {enemies}.", "PW-GR-6")
    if exposed := field.sheltered_by(target):
        raise Refusal(f"{target.name} is sheltered by {exposed.name}. Pick that unit instead.", "PW-GR-6")
    return target


def check_shot(field: Field, firer: Unit, target: Unit) -> None:
    kind, here, there = field.type(firer), firer.square, target.square
    rule, ground = "PW-AR-1" if kind.role == "gun" else "PW-FI-1", field.terrain(here)
    distance = field.grid.distance(here, there)
    if not kind.range:
        raise Refusal(f"{firer.name} has nothing to fire with. Give it another order.", rule)
    if firer.limbered:
        raise Refusal(f"{firer.name} is limbered. Unlimber it first.", "PW-MV-7")
    if refusal := forbidden(house.MAY_FIRE, field, firer, target):
        raise refusal
    if field.setup.mapless:
        return
    if ground.river:
        raise Refusal(f"{firer.name} cannot fire from a river. Move it out first.", "PW-TE-3")
    if distance > (reach := range_of(field, firer)).value:
        why = f"{target.name} is at range {distance}. {firer.name} can fire up to {reach.value}."
        raise Refusal(why, [rule, *reach.rules][-1])
    if ground.wood and field.terrain(there).wood and distance > 1:
        raise Refusal("From wood to wood the range is 1. Pick an adjacent enemy, or one outside the woods.", "PW-TE-2")
    if not field.grid.in_arc(here, firer.facing, there):
        arc = "PW-GR-9" if field.grid.shape == "hex" else "PW-GR-4"
        why = f"{target.name} is outside the arc of {firer.name}, facing {COMPASS[firer.facing]}."
        raise Refusal(f"{why} Pick an enemy ahead of it, or turn it.", arc)
    front = field.grid.ahead(here, firer.facing)
    if distance > 1 and ground.close and front and field.terrain(front).close:
        raise Refusal(f"{firer.name} is too deep in cover. It can fire only at an adjacent enemy.", "PW-AR-3")
    if not kind.indirect and (blocked := obstacle(field, here, there)):
        why = f"{firer.name} cannot see {target.name}: {blocked} is in the way."
        raise Refusal(f"{why} Pick an enemy in clear sight.", "PW-GR-7")


def shot(
    field: Field, firer: Unit, target: Unit, line: LineOfFire, stationary: bool, ground: Ground | None = None
) -> Check:
    """PW-AR-4 and PW-AR-5 for a gun, PW-FI-2 for the rest."""
    kind = field.type(firer)
    rule = "PW-AR-4" if kind.role == "gun" else "PW-FI-2"
    if kind.role == "gun":
        own = [
            (line.in_sight, Modifier(2, "target in sight", rule)),
            (firer.last_target == target.id, Modifier(1, "same target as last time", rule)),
            (line.distance <= kind.grape, Modifier(1, "grapeshot", "PW-AR-5")),
        ]
    else:
        own = [(stationary, Modifier(1, "not moving", rule))]
    own.append((line.cover, Modifier(-1, "target in cover", rule)))
    modifiers = (*(modifier for applies, modifier in own if applies), *field.led_by(line.leader))
    if field.setup.house_rules:
        circumstances = those_true({"stationary": stationary, "led": line.leader})
        when = occasion(field, firer, target, ground, circumstances, line.distance)
        modifiers += house.FIRE.modifiers(field.game, when)
    return Check(f"{firer.name} at {target.name}", rule, HITS_ON, "hit", "miss", modifiers)


def aim(field: Field, firer: Unit, target: Unit) -> LineOfFire:
    return replace(line_of_fire(field, firer.square, target.square), leader=field.leader(firer))


def _measured(umpire: Umpire, firer: Unit, target: Unit) -> LineOfFire:
    """By the book only a gun's roll depends on the range, and only one that fires indirectly can lack sight."""
    field = field_of(umpire.game)
    kind, reach = field.type(firer), range_of(field, firer).value
    by_range = kind.role == "gun" or any(term.turns_on(field.game, "range") for term in _OF_A_SHOT)
    return umpire.measure(
        firer.side,
        f"from {firer.name} to {target.name}",
        LineOfFire,
        lambda: aim(field, firer, target),
        offered={"distance": {n: str(n) for n in range(1, reach + 1)}, "leader": or_none(field.commanders(firer))},
        skip=["distance"] * (not by_range) + ["in_sight"] * (not kind.indirect),
        usual=LineOfFire(distance=min(reach, kind.grape + 1)),
    )


def take_shot(umpire: Umpire, firer: Unit, target: Unit, stationary: bool) -> list[ResolveHit]:
    """Roll and log one unit's fire. The hits are left for the caller to resolve."""
    field = field_of(umpire.game)
    kind, line = field.type(firer), _measured(umpire, firer, target)
    reach = range_of(field, firer)
    if line.distance > reach.value:
        text = f"{target.name} was at range {line.distance}, and {firer.name} can fire only up to {reach.value}."
        umpire.log(text, "PW-AR-1" if kind.role == "gun" else "PW-FI-1", *reach.rules, side=firer.side)
        return []
    ground = measure_ground(umpire, _OF_A_SHOT, firer, target)
    check = shot(field, firer, target, line, stationary, ground)
    dice = dice_of(field, firer, target, ground, line.distance)
    hits = sum(umpire.test(firer.side, check) for _ in range(dice.value))

    if kind.role == "gun":
        umpire.put(replace(firer, last_target=target.id))
        rules = ["PW-OP-9" if field.setup.cards else "PW-AR-1", "PW-AR-2"]
    else:
        rules = ["PW-FI-1", "PW-FI-3"]
    rules += ["PW-GR-9" if field.grid.shape == "hex" else "PW-GR-4"] + ["PW-GR-7", "PW-GR-8"] * (line.distance > 1)
    rules += ["PW-AR-3"] * (field.terrain(firer.square).close or field.terrain(target.square).close)
    rules += [rule] if line.cover and (rule := field.terrain(target.square).rule) else []
    rules += ["PW-GR-6"] * (len(field.stacks[target.square]) > 1 and not field.setup.mapless)
    rules += reach.rules + dice.rules
    outcome = {0: "missed", 1: "hit"}.get(hits, f"scored {hits} hits")
    marks = [Mark("fire", (firer.square, target.square))]
    umpire.log(f"{firer.name} fired at {target.name} and {outcome}.", *rules, side=firer.side, marks=marks)
    return [ResolveHit(target.id, firer.square)] * hits


@stored("portable.shoot")
class Shoot(Step, frozen=True):
    firer: str
    target: str
    stationary: bool

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        firer, target = field.standing(self.firer), field.standing(self.target)
        if firer and target:
            umpire.then(*take_shot(umpire, firer, target, self.stationary))
