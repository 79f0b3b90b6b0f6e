"""The test to charge, and calling off a combined assault (SG-CA-1, SG-CA-9)."""

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.options import choices
from app.engine.orders import along
from app.engine.questions import Pick
from app.rules.stargrunt.assault.approach import way_to
from app.rules.stargrunt.assault.fight import Fight, call_modules, forces, names, opened
from app.rules.stargrunt.assault.withdrawal import retire
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.morale import attempt, reaction, reaction_check
from app.rules.stargrunt.nerve import LEAVE_POSITION
from app.rules.stargrunt.order import amend
from app.rules.stargrunt.state import Activation, Confidence, Umpire, Unit

ASSAULT = "assault"
_THREATS = {Confidence.CONFIDENT: 0, Confidence.STEADY: 1, Confidence.SHAKEN: 3}


def reaction_in(field: Field, fight: Fight, unit: Unit, what: str, threat: Modifier) -> Check:
    """A reaction test by an attacker, which is harder once another has dropped out."""
    label = f"{unit.name}, reaction test to {what}"
    return reaction_check(field, unit, label, threat, fight.extra_threat)


def charge_checks(field: Field, unit: Unit) -> dict[str, Check]:
    """By the kind of order that a failure bars."""
    threat = 0 if unit.role == "individual" else _THREATS[unit.confidence]
    checks = {LEAVE_POSITION: reaction(field, unit, "move from position", 2, "SG-ACT-3")} if unit.in_position else {}
    return checks | {ASSAULT: reaction(field, unit, "charge", threat, "SG-CA-1")}


def charge_test(umpire: Umpire, fight: Fight) -> Fight:
    field = field_of(umpire.game)
    attackers, defenders = forces(field, fight)
    failed = []
    for unit in attackers:
        if all(attempt(umpire, unit, check, kind) for kind, check in charge_checks(field, unit).items()):
            umpire.log(f"{unit.name} found the nerve to charge {defenders[0].name}.", "SG-CA-1", side=unit.side)
        else:
            failed.append(unit.id)
            _hand_back_an_action(umpire, unit)
    return fight.dropped(*failed, resume="set_off") if failed else fight.at("set_off")


def _hand_back_an_action(umpire: Umpire, unit: Unit) -> None:
    """SG-CA-1. A unit that had joined in takes its action after the one that gave the order."""
    active = umpire.game.progress.active
    if active and active[-1].unit != unit.id:
        umpire.advance(active=(*active[:-1], Activation(unit=unit.id, actions=1, done=(ASSAULT,)), active[-1]))
    amend(umpire, unit.id, actions=1)
    umpire.log(f"{unit.name} did not charge, and had one action left.", "SG-CA-1", side=unit.side)


def go_on(umpire: Umpire, fight: Fight) -> Fight:
    attackers, defenders = forces(field_of(umpire.game), fight)
    unmoved = fight.resume == "set_off"
    question = Pick(
        fight.side,
        topic="assault_go_on",
        text=f"A unit has dropped out of the assault on {defenders[0].name}. Go on with {names(attackers)}?",
        doing="decide whether to go on with an assault",
        choices=choices(
            {
                "go_on": "Go on, with +1 threat on every later test",
                "call_off": f"Call it off, and {'keep one action each' if unmoved else 'go back to the start'}",
            }
        ),
        rule="SG-CA-9",
        unit=attackers[0].id,
        other=defenders[0].id,
        absent="go_on",
    )
    if umpire.ask(question).choice == "go_on":
        umpire.log(f"{names(attackers)} went on with the assault.", "SG-CA-9", side=fight.side)
        return fight.at(fight.resume)
    umpire.log(f"The assault on {defenders[0].name} was called off.", "SG-CA-9", side=fight.side)
    for unit in attackers:
        if unmoved:
            _hand_back_an_action(umpire, unit)
        else:
            path = way_to(field_of(umpire.game), unit, fight.starts[unit.id])
            retire(umpire, unit, path, f"{unit.name} went back to where it started.", "SG-CA-9")
    return fight.at("end")


def set_off(umpire: Umpire, fight: Fight) -> Fight:
    call_modules(umpire, (*fight.attackers, *fight.defenders), 0)
    return fight.at("stand_test")


def declare(umpire: Umpire, attackers: list[Unit], defenders: list[Unit]) -> Fight:
    lead, *allies = attackers
    umpire.put(*(replace(ally, activated=True, activations=ally.activations + 1) for ally in allies))
    marks = [mark for unit in attackers for mark in along("clash", unit.centre, defenders[0].centre)]
    rules = ["SG-CA-1", "SG-CA-11", *["SG-CA-9"] * bool(allies), *["SG-IND-1"] * (len(defenders) > 1)]
    umpire.log(f"{names(attackers)} declared an assault on {names(defenders)}.", *rules, side=lead.side, marks=marks)
    return opened(attackers, defenders)
