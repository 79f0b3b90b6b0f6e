"""Overrunning a position (SG-CA-10, SG-CA-15)."""

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.odds import chance
from app.engine.options import choices
from app.engine.questions import Pick
from app.engine.table.shapes import bearing, moved
from app.rules.stargrunt.assault.approach import approach, dash
from app.rules.stargrunt.assault.charge import reaction_in
from app.rules.stargrunt.assault.fight import Fight, call_modules, forces, names, opened
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.formation import combat_pace
from app.rules.stargrunt.hooks import FOLLOW_THROUGH_RULES
from app.rules.stargrunt.movement import carry_out, how_far, snapped
from app.rules.stargrunt.state import Umpire, Unit


def _check(field: Field, fight: Fight, unit: Unit) -> Check:
    level, why = (2, "the enemy withdrew") if fight.defenders else (1, "the enemy was destroyed")
    return reaction_in(field, fight, unit, "follow through", Modifier(level, why, "SG-CA-10"))


def _cited(umpire: Umpire, unit: Unit) -> tuple[str, ...]:
    return ("SG-CA-10", "SG-CA-15", *FOLLOW_THROUGH_RULES((), umpire.game, unit))


def follow_through(umpire: Umpire, fight: Fight) -> Fight:
    field = field_of(umpire.game)
    attackers, defenders = forces(field, fight)
    label = f"Follow through: {chance(_check(field, fight, attackers[0])):.0%} to pass the test, then "
    if defenders and field.mapless:
        label += f"a combat move to catch {defenders[0].name}"
    elif defenders:
        label += f"{approach(field, attackers[0], defenders).chance(1):.0%} to catch {defenders[0].name}"
    else:
        label += "a combat move straight on"
    question = Pick(
        fight.side,
        topic="follow_through",
        text=f"{names(attackers)} took the position. Follow through?",
        doing="decide whether to follow through",
        choices=choices({"stay": "Hold the position", "follow": label}),
        rule="SG-CA-10",
        unit=attackers[0].id,
        other=defenders[0].id if defenders else None,
        absent="stay",
    )
    if umpire.ask(question).choice == "stay":
        umpire.log(f"{names(attackers)} held the position.", "SG-CA-10", side=fight.side)
        return fight.at("end")
    for unit in attackers:
        if passed := umpire.test(unit.side, _check(field, fight, unit)):
            call_modules(umpire, [unit.id], 0)
        else:
            fight = fight.without(unit.id)
        text = f"{unit.name} {'followed' if passed else 'would not follow'} through."
        umpire.log(text, *_cited(umpire, unit), side=unit.side)
    return fight.at("pursue")


def pursue(umpire: Umpire, fight: Fight) -> Fight:
    attackers, defenders = forces(field_of(umpire.game), fight)
    if not defenders:
        for unit in attackers:
            _run_on(umpire, fight, unit)
        return fight.at("end")
    caught_up = [unit for unit in attackers if dash(umpire, unit.id, defenders, *_cited(umpire, unit))]
    if not caught_up:
        return fight.at("end")
    return replace(opened(caught_up, defenders), stage="stand_test", lost_leaders=fight.lost_leaders, pursuit=True)


def _run_on(umpire: Umpire, fight: Fight, unit: Unit) -> None:
    """With nobody to chase, it keeps to the line of its charge."""
    field = field_of(umpire.game)
    pace = combat_pace(field, unit)
    inches = 2 * umpire.roll(unit.side, f"{unit.name}, combat move", pace.inches, luck_of=unit.side)
    goal = moved(unit.centre, bearing(fight.starts[unit.id], fight.position), inches)
    path = (unit.centre, *snapped(field, unit, (goal,), inches))
    text = f"{unit.name} ran on {how_far(field, path, inches)} through the position."
    carry_out(umpire, unit, path, text, *_cited(umpire, unit), "SG-MOVE-2", *pace.rules)
