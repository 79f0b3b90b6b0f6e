"""The tests that follow an attack (DS-CONF-2, DS-CONF-4, DS-CONF-6)."""

from app.engine.dice import Modifier
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.confidence import confidence_test, reaction
from app.rules.dirtside.field import Field, field_for
from app.rules.dirtside.hidden import recount
from app.rules.dirtside.leaders import NewLeader, lose_command, lost_leader
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.state import QUALITIES, Blow, Umpire, Unit


def threat_of(field: Field, unit: Unit, blow: Blow, leader_lost: bool) -> Modifier | None:
    """The highest that applies."""
    roster = field.roster(unit)
    rows = (
        (leader_lost, 3, "leader destroyed"),
        (blow.casualties and 2 * sum(each.casualty for each in roster) >= len(roster), 2, "half are casualties"),
        (4 * len(blow.casualties) >= len(roster), 1, "a quarter fell in one attack"),
        (blow.first_blood, 1, "first casualty"),
        (blow.shelled, 0, "under bombardment"),
    )
    return next((Modifier(level, reason, "DS-CONF-2") for applies, level, reason in rows if applies), None)


@stored("dirtside.aftermath")
class Aftermath(Step, frozen=True):
    """Tests every unit that has been attacked since the last one. Those in a close assault have their own tests."""

    untested: tuple[str, ...] = ()

    def run(self, umpire: Umpire) -> None:
        leaderless: list[str] = []
        for unit in [unit for unit in field_for(umpire).units.values() if unit.blow]:
            blow = unit.blow or Blow()
            change(umpire, unit.id, blow=None)
            leader_lost = bool(blow.casualties) and lost_leader(umpire, unit)
            if unit.gone:
                tell(umpire, unit, f"{unit.name} was wiped out.", "DS-UNIT-1")
            elif unit.id not in self.untested and _has_confidence(field_for(umpire), unit):
                _test(umpire, unit, blow, leader_lost)
            umpire.then(*[NewLeader(unit.id)] * (leader_lost and not unit.gone))
            leaderless += [unit.side] * (unit.command and (leader_lost or unit.gone))
        for side in leaderless:
            lose_command(umpire, side)
        recount(umpire)


def _has_confidence(field: Field, unit: Unit) -> bool:
    """DS-AIR-1."""
    return not any((mobility := field.mobility(each)) and mobility.kind == "aerospace" for each in field.roster(unit))


def _test(umpire: Umpire, unit: Unit, blow: Blow, leader_lost: bool) -> None:
    if QUALITIES[unit.quality] == "green" and not unit.panic_tested:
        check = reaction(field_for(umpire), unit, "avoid panic", Modifier(2, "first attack", "DS-CONF-6"))
        steady = umpire.test(unit.side, check, unit.seen_by)
        change(umpire, unit.id, panic_tested=True, panicked=not steady)
        tell(umpire, unit, f"{unit.name} {'stood up to' if steady else 'panicked at'} its first attack.", "DS-CONF-9")
    if leader_lost:
        tell(umpire, unit, f"{unit.name} lost its leader.", "DS-CONF-7")
    if threat := threat_of(field_for(umpire), unit, blow, leader_lost):
        confidence_test(umpire, unit.id, threat, Modifier(0, "", "DS-CONF-4"))
