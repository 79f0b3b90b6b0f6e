"""The defender's test to stand, and its choice to give way (SG-CA-2, SG-CA-3)."""

from msgspec.structs import replace

from app.engine.dice import Check, Modifier
from app.engine.options import choices
from app.engine.questions import Pick
from app.rules.stargrunt.assault.approach import approach
from app.rules.stargrunt.assault.fight import Fight, forces, names
from app.rules.stargrunt.assault.pairing import first_round
from app.rules.stargrunt.assault.withdrawal import withdraw
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.morale import change_confidence, check_for_panic, confidence_check, confidence_test
from app.rules.stargrunt.state import Confidence, Umpire, Unit

TERROR = "terror"


def causes_terror(field: Field, unit: Unit) -> bool:
    arms = (arm for figure in unit.fit for arm in figure.arms)
    return TERROR in unit.traits or any(field.setup.weapons[arm.weapon].terror for arm in arms)


def _strength(field: Field, units: list[Unit]) -> int:
    return sum(len(unit.fit) * (2 if field.setup.troops[unit.troops].power_armour else 1) for unit in units)


def threats(field: Field, attackers: list[Unit], defenders: list[Unit]) -> list[Modifier]:
    ours, theirs = _strength(field, attackers), _strength(field, defenders)
    odds = Modifier(max(1, ours // theirs), f"odds of {ours} to {theirs}", "SG-CA-2")
    terror = any(causes_terror(field, unit) for unit in attackers)
    return [odds, *[Modifier(odds.amount, "doubled for terror", "SG-CA-2")] * terror]


def will_not_stand(unit: Unit) -> bool:
    return unit.role != "individual" and unit.confidence <= Confidence.BROKEN


def stand_check(field: Field, attackers: list[Unit], defenders: list[Unit]) -> Check:
    unit = defenders[0]
    label = f"{unit.name}, confidence test to stand"
    return confidence_check(field, unit, label, *threats(field, attackers, defenders))


def stand_test(umpire: Umpire, fight: Fight) -> Fight:
    field = field_of(umpire.game)
    attackers, defenders = forces(field, fight)
    if any(causes_terror(field, unit) for unit in attackers):
        umpire.put(*(replace(unit, met_terror=True) for unit in defenders))
    check_for_panic(umpire)
    fight = fight.without(*(key for key in fight.attackers if umpire.game.units[key].panic))
    attackers, defenders = forces(field_of(umpire.game), fight)
    if not attackers:
        return fight.at("end")

    target = defenders[0]
    if will_not_stand(target):
        change_confidence(umpire, target, -1)
        umpire.log(f"{target.name} was in no state to stand, and ran routed.", "SG-CA-2", "SG-MOR-6", side=target.side)
    elif confidence_test(umpire, target.id, *threats(field, attackers, defenders)):
        return fight.at("stand")
    withdraw(umpire, fight.defenders, attackers, False)
    return fight.at("won")


def _prospects(field: Field, fight: Fight) -> str:
    attackers, defenders = forces(field, fight)
    at_once = 1.0 if fight.pursuit else max(approach(field, unit, defenders).chance(1) for unit in attackers)
    return f"{at_once:.0%} that they arrive before you can fire; {first_round(field, fight).told(attacking=False)}"


def stand(umpire: Umpire, fight: Fight) -> Fight:
    field = field_of(umpire.game)
    attackers, defenders = forces(field, fight)
    target = defenders[0]
    question = Pick(
        target.side,
        topic="assault_stand",
        text=f"{target.name} kept their nerve before the charge of {names(attackers)}. Stand, or give up the position?",
        doing="stand or withdraw",
        choices=choices(
            {
                "stand": "Stand" if field.mapless else f"Stand: {_prospects(field, fight)}",
                "withdraw": 'Withdraw at least 6", with no loss of confidence',
            }
        ),
        rule="SG-CA-3",
        unit=target.id,
        other=attackers[0].id,
        absent="stand",
    )
    if umpire.ask(question).choice == "withdraw":
        withdraw(umpire, fight.defenders, attackers, False)
        return fight.at("won")
    umpire.log(f"{target.name} stood to meet the charge.", "SG-CA-2", "SG-CA-3", side=target.side)
    return fight.at("round") if fight.pursuit else replace(fight, stage="first_dash", short=fight.attackers)
