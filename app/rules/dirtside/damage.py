"""A hit on an element: the draw, and what becomes of it and its passengers (DS-DMG, DS-TRN-2)."""

from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.log import Mark
from app.engine.measures import Measure, asked
from app.engine.options import Option, choices
from app.engine.stored import stored
from app.engine.table.shapes import Point, moved, rounded
from app.engine.umpire import Step
from app.rules.dirtside import chits, hooks, obeying
from app.rules.dirtside.chits import Draw, Effect
from app.rules.dirtside.confidence import attacked, put_under_fire
from app.rules.dirtside.field import OPEN, Field, field_for
from app.rules.dirtside.formation import ROOM
from app.rules.dirtside.going import Mover
from app.rules.dirtside.hidden import reveal
from app.rules.dirtside.hooks import Cause, Struck
from app.rules.dirtside.order import change, tell
from app.rules.dirtside.state import NEUTRAL, Blow, Element, Umpire

# A passenger team is lost on this or more.
_LOST_IF_DAMAGED, _LOST_IF_KNOCKED_OUT = 6, 3

BAIL_OUT = Option(
    id="bail_out",
    name="Bailing out",
    text="A crew may abandon a vehicle that has just been damaged, immobilised or had its systems put down.",
    choices=choices({"off": "Crews stay with their vehicles", "on": "A crew bails out on a D6 roll of 1 to 3"}),
    rules=("DS-DMG-6",),
)


@dataclass(frozen=True, kw_only=True)
class Hit:
    """`side` draws. `what` opens the log's sentence: "The HKP/3 of Alpha 1". An F chit downs the `firer`."""

    draw: Draw
    cause: Cause
    side: str
    what: str
    rules: tuple[str, ...] = ()
    firer: str | None = None
    marks: tuple[Mark, ...] = ()


def infantry_draw(field: Field, target: Element, count: int, valid: str) -> Draw:
    """DS-DMG-5."""
    points = field.setup.troops[str(target.troops)].points_to_kill
    return obeying.against(field, target, Draw(count, valid, points, specials="", to_kill=True))


def strike(umpire: Umpire, target_id: str, hit: Hit) -> Effect:
    """Draw, apply and log. Once the whole attack is over, resolve `Aftermath`."""
    target, terms = field_for(umpire).elements[target_id], hit.draw
    drawn = chits.draw(umpire, hit.side, f"Chit against {target.name}", terms.chits, target.seen_by)
    effect = chits.effect(terms, drawn)
    if hit.cause == "mine" and effect.result == "damaged":
        effect = Effect("nothing", True, effect.systems_down)
    if repeated := effect.result == "damaged" and target.damaged:
        effect = Effect("nothing", effect.immobilised, effect.systems_down)
    if effect.result == "void":
        text = f"{hit.what} hit {target.name}, but the F chit voided the draw."
    else:
        score = f"{chits.total(terms, drawn):g} ({terms.colours}) against {terms.target}"
        text = f"{hit.what} hit {target.name}, for {score}: {_outcome(target, effect)}."
        text += " It was already damaged." * repeated
    rules = ["DS-DMG-1", "DS-DMG-5" if target.troops else "DS-DMG-3"]
    rules += ["DS-DMG-4", "DS-DMG-6"] * ((repeated or effect != Effect("nothing")) and not effect.destroys)
    rules += obeying.cited(terms.house)
    rules += ["DS-VTOL-3"] * (target.is_airborne and effect.immobilised)
    if effect.result == "void" and hit.firer:
        change(umpire, hit.firer, systems_down=True)
        text += f" The systems of {field_for(umpire).elements[hit.firer].name} went down."
    crashed = _apply(umpire, target, effect)
    tell(umpire, target, text + " It came down where it could not land." * crashed, *hit.rules, *rules, marks=hit.marks)
    if effect.is_casualty or crashed:
        reveal(umpire, [target.id], "by a casualty")
    if effect.result == "boom" or crashed or (effect.destroys and target.is_airborne):
        shake_passengers(umpire, target, None)
    elif effect.is_casualty:
        shake_passengers(umpire, target, _LOST_IF_KNOCKED_OUT if effect.destroys else _LOST_IF_DAMAGED)
    if umpire.whole.setup.options.get(BAIL_OUT.id) == "on" and _is_newly_hurt(target, effect):
        umpire.then(BailOut(target.id))
    struck = Struck(target, target.at, hit.cause, effect, hit.side)
    umpire.then(*hooks.AFTER_HIT((), field_for(umpire).game, struck))
    return effect


def _is_newly_hurt(target: Element, effect: Effect) -> bool:
    before = (target.damaged, target.immobilised, target.systems_down)
    hurts = (effect.result == "damaged", effect.immobilised, effect.systems_down)
    return any(now and not already for now, already in zip(hurts, before, strict=True))


@stored("dirtside.bail_out")
class BailOut(Step, frozen=True):
    vehicle: str

    def run(self, umpire: Umpire) -> None:
        vehicle = field_for(umpire).elements[self.vehicle]
        if vehicle.status != "on_table" or vehicle.is_airborne or vehicle.side == NEUTRAL:
            return
        check = Check(f"{vehicle.name}, crew", "DS-DMG-6", 4, "stays", "bails out")
        if umpire.test(vehicle.side, check, vehicle.seen_by):
            tell(umpire, vehicle, f"The crew of {vehicle.name} stayed with it.")
            return
        destroy(umpire, vehicle.id)
        tell(umpire, vehicle, f"The crew of {vehicle.name} bailed out, and it was lost.")
        reveal(umpire, [vehicle.id], "by a casualty")
        for team in field_for(umpire).passengers(vehicle):
            _settle(umpire, team, vehicle, lost=False)


def _outcome(target: Element, effect: Effect) -> str:
    if effect.destroys:
        return "killed" if target.troops else "BOOM, destroyed" if effect.result == "boom" else "knocked out"
    hurts = ["damaged"] * (effect.result == "damaged") + ["immobilised"] * effect.immobilised
    return ", ".join(hurts + ["systems down"] * effect.systems_down) or "no effect"


def can_land(field: Field, at: Point) -> bool:
    """DS-VTOL-3."""
    return all(kind.landing_ground for kind in field.terrain_at(at) or [field.setup.terrain[OPEN]])


@stored("dirtside.landing")
class Landing(Measure, frozen=True):
    safe: Annotated[bool, asked("Is it a road, open ground, scrub, fields or a hill?", remember="never")] = True


def _comes_down_safely(umpire: Umpire, craft: Element) -> bool:
    field, about = field_for(umpire), f"the ground under {craft.name}"
    return umpire.measure(
        craft.side, about, Landing, lambda: Landing(can_land(field, craft.at)), seen_by=craft.seen_by
    ).safe


def _apply(umpire: Umpire, target: Element, effect: Effect) -> bool:
    """Whether it was a VTOL that was forced down where it could not land."""
    crashed = target.is_airborne and effect.immobilised and not _comes_down_safely(umpire, target)
    hurt = replace(
        target,
        damaged=target.damaged or effect.result == "damaged",
        immobilised=target.immobilised or effect.immobilised,
        systems_down=target.systems_down or effect.systems_down,
    )
    umpire.put(replace(hurt, mode="grounded", popped_up=False) if effect.immobilised else hurt)
    if effect.destroys or crashed:
        destroy(umpire, target.id)
    elif effect.is_casualty:
        _count_casualty(umpire, target.id)
    return crashed


def _count_casualty(umpire: Umpire, element_id: str) -> None:
    field = field_for(umpire)
    element = field.elements[element_id]
    unit = field.units[element.unit]
    umpire.put(replace(element, casualty=True))
    if unit.side != NEUTRAL:
        blow, first = unit.blow or Blow(), not any(each.casualty for each in field.roster(unit))
        casualties = tuple(dict.fromkeys((*blow.casualties, element_id)))
        umpire.put(replace(unit, blow=replace(blow, casualties=casualties, first_blood=blow.first_blood or first)))
        attacked(umpire, unit.id, None, marks=True)


def destroy(umpire: Umpire, element_id: str) -> None:
    """Without a word in the log, and leaving any passengers to `shake_passengers`."""
    _count_casualty(umpire, element_id)
    remove(umpire, element_id, "destroyed")


def remove(umpire: Umpire, element_id: str, status: str = "gone", lost_as: str | None = None) -> None:
    change(
        umpire, element_id, status=status, lost_as=lost_as, mode="grounded", popped_up=False, sensors_on=False, puff=0
    )
    field = field_for(umpire)
    unit = field.units[field.elements[element_id].unit]
    if not field.members(unit):
        umpire.put(replace(unit, gone=True))


def shake_passengers(umpire: Umpire, carrier: Element, lost_on: int | None) -> None:
    """Each is lost on that roll or, with none, for certain. The survivors of a wreck get out under fire."""
    for team in field_for(umpire).passengers(carrier):
        lost = lost_on is None or umpire.roll(team.side, f"{team.name}, aboard {carrier.name}") >= lost_on
        _settle(umpire, team, carrier, lost)


def _settle(umpire: Umpire, team: Element, carrier: Element, lost: bool) -> None:
    wrecked = not field_for(umpire).elements[carrier.id].is_live
    beside = place_beside(field_for(umpire), team, carrier.at) if wrecked and not lost else None
    if lost or (wrecked and not beside):
        destroy(umpire, team.id)
        text = f"{team.name} was lost aboard {carrier.name}."
    elif beside:
        change(umpire, team.id, status="on_table", carrier=None, at=beside, halted=True)
        put_under_fire(umpire, team.unit)
        text = f"{team.name} got out of the wreck of {carrier.name}."
    else:
        text = f"{team.name} was unhurt aboard {carrier.name}."
    umpire.log(text, "DS-TRN-2", *["DS-TRN-3"] * wrecked, side=team.side)


def place_beside(field: Field, element: Element, at: Point) -> Point | None:
    """A free place within 1", on the side nearest home if it can be."""
    if field.mapless:
        return at
    mover, home = Mover(field, element), field.homeward(element.side)
    turns = (0, 60, -60, 120, -120, 180, 30, -30, 90, -90, 150, -150)
    places = (rounded(moved(at, home + turn, 0.95)) for turn in turns)
    free = (each for each in places if not field.near(each, ROOM))
    return next(filter(mover.can_stand, free), None)
