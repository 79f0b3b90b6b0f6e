"""Each unit's secret leader (DS-UNIT-1), and what follows when one is lost (DS-CONF-7)."""

from app.engine.options import Choice
from app.engine.questions import Pick
from app.engine.state import Marker
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside.confidence import shift_confidence
from app.rules.dirtside.field import Field, field_for, field_of
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.state import Element, Umpire, Unit

LEADER, BY_LOT = "leader", "by-lot"


def leader_marker(element: Element) -> Marker:
    return Marker(id=f"{LEADER}-{element.unit}", kind=LEADER, label="Leader", unit=element.id, seen_by=element.side)


def leader_of(field: Field, unit: Unit) -> Element | None:
    """Known only to its own side's view, and to a step that peeks."""
    marker = field.game.markers.get(f"{LEADER}-{unit.id}")
    return field.elements.get(marker.unit or "") if marker else None


def appoint(umpire: Umpire, unit: Unit, element_id: str | None) -> None:
    """With no element named, the unit's own side draws one by lot."""
    members = field_for(umpire).members(unit)
    if element_id is None:
        bag = [Choice("lot", each.name) for each in members]
        element_id = members[umpire.draw(unit.side, f"The leader of {unit.name}", bag, unit.side) if bag[1:] else 0].id
    leader = next(each for each in members if each.id == element_id)
    umpire.place(leader_marker(leader))
    umpire.log(f"{leader.name} leads {unit.name}.", "DS-UNIT-1", side=unit.side, seen_by=unit.side)


def lost_leader(umpire: Umpire, unit: Unit) -> bool:
    leader = leader_of(field_of(umpire.peek()), unit)
    return bool(leader and not leader.is_live)


@stored("dirtside.new_leader")
class NewLeader(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_for(umpire)
        unit = field.units[self.unit]
        if unit.gone:
            return
        question = Pick(
            unit.side,
            topic="new_leader",
            text=f"{unit.name} has lost its leader. Name the next, in secret.",
            doing="name a new leader",
            choices=(Choice(BY_LOT, "Draw by lot"), *(Choice(each.id, each.name) for each in field.members(unit))),
            rule="DS-CONF-7",
            unit=unit.id,
            absent=BY_LOT,
        )
        # Whether there is a choice would tell of elements that the enemy cannot see.
        chosen = umpire.ask(question).choice if field.progress.unseen or field.members(unit)[1:] else BY_LOT
        appoint(umpire, unit, None if chosen == BY_LOT else chosen)
        roll = umpire.roll(unit.side, f"{unit.name}, the new leader", 6, unit.seen_by, luck_of=unit.side)
        leadership = max(1, min(3, unit.leadership + (roll <= 3) - (roll == 6)))
        change(umpire, unit.id, leadership=leadership)
        tell(umpire, unit, f"A new leader took over {unit.name}, with leadership {leadership}.", "DS-CONF-7")


def lose_command(umpire: Umpire, side: str) -> None:
    field = field_for(umpire)
    if side in field.progress.leaderless:
        return
    for unit in field.army(side):
        shift_confidence(umpire, unit, -1)
    umpire.advance(leaderless=field.progress.leaderless | {side: field.progress.turn})
    text = f"{field.setup.side_name(side)} lost their command: every unit dropped a level, and none can now rally."
    umpire.log(text, "DS-CONF-7", side=side)
