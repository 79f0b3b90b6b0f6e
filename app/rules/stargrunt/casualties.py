"""Hits on figures, and what follows an attack (SG-CAS)."""

from collections import Counter
from dataclasses import dataclass
from math import dist

from msgspec.structs import replace

from app.engine.errors import listing
from app.engine.ladder import LADDER, open_shift, overflow, smallest_die
from app.engine.orders import spot
from app.rules.stargrunt.field import SLACK, Field, field_for, field_of
from app.rules.stargrunt.hooks import AFTER_LOSSES
from app.rules.stargrunt.morale import confidence_test, suppressed, threats_from_fire
from app.rules.stargrunt.opposed import KILLED, WOUNDED, wound
from app.rules.stargrunt.situations import Notes, armour_die, cited
from app.rules.stargrunt.state import Arm, Condition, Figure, Umpire, Unit
from app.rules.stargrunt.tape import models, resolve_each, whether
from app.rules.stargrunt.vehicles import guns

MEDICAL_RANGE = 6
UNARMOURED = 4
SIDEARM = "light-autopistol"
_POWER_ARMOUR: dict[int, Condition] = {1: "dead", 5: "suit_disabled", 6: "fit"}


@dataclass(frozen=True)
class Hit:
    unit: str
    figure: int
    result: str
    # Those that shifted its dice.
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Losses:
    """Of one unit in one attack. Only fit figures that fall are counted."""

    fell: int = 0
    leader: bool = False


def at_risk(field: Field, unit: Unit) -> list[tuple[Unit, Figure]]:
    """SG-CAS-2, SG-CAS-3: the living who are with the unit, its leader last; then attached figures, and a gun."""
    living = [
        (member, figure)
        for member in (unit, *field.attached(unit))
        for figure in sorted(member.figures, key=lambda each: each.leader)
        if figure.condition == "fit" or (figure.is_casualty and not figure.left)
    ]
    return living + [(unit, gun) for gun in guns.as_figure(field.setup, unit)]


def is_suited(field: Field, unit: Unit, figure: Figure) -> bool:
    """Whether a wound calls for SG-CAS-6. A trooper who was freed from a suit is unarmoured."""
    powered = field.setup.troops[unit.troops].power_armour and not unit.vehicle
    return powered and figure.id != guns.GUN and figure.condition == "fit" and figure.armour > UNARMOURED


def pick_figure(umpire: Umpire, side: str, count: int, hit: str = "Hit") -> int:
    """SG-CAS-1: an index among that many."""
    if count == 1:
        return 0
    label = f"{hit}: which figure" if umpire.game.setup.mapless else "Figure hit"
    return (umpire.roll(side, label, smallest_die(count) if count <= LADDER[-1] else count) - 1) % count


def armour_of(field: Field, unit: Unit, figure: Figure) -> tuple[int, Notes]:
    return (figure.armour, ()) if figure.id == guns.GUN else armour_die(field, unit, figure.armour)


def strike(
    umpire: Umpire, unit: Unit, figure: Figure, impact: int, cover: int = 0, times: int = 1, hit: str = "Hit"
) -> Hit:
    """Impact against armour, which cover shifts openly (SG-COV-7). The caller logs the dice."""
    worn, notes = armour_of(field_of(umpire.game), unit, figure)
    armour, impact = open_shift(worn, cover, impact)
    label, each = f"Impact, then armour, on {unit.name}", (f"{hit}: impact", f"{hit}: armour")
    result = resolve_each(umpire, unit.side, label, each, wound, impact, armour, times)
    rules = ("SG-COV-7",) * bool(cover) + ("SG-DICE-3",) * bool(overflow(worn, cover)) + cited(notes)
    return Hit(unit.id, figure.id, result, rules)


def apply_hits(umpire: Umpire, unit_id: str, hits: list[Hit]) -> Losses:
    """SG-CAS-4 as far as the new leader. Logs the casualties, with any dice not yet logged."""
    field = field_for(umpire, unit_id)
    unit = field.units[unit_id]
    results = Counter((hit.figure, hit.result) for hit in hits if hit.unit == unit_id)
    rules = ["SG-CAS-1", "SG-CAS-2", "SG-CAS-3", "SG-CAS-4", "SG-FIRE-3", "SG-DICE-4"]
    rules += [rule for hit in hits if hit.unit == unit_id for rule in hit.rules]
    if results[guns.GUN, KILLED]:
        guns.knock_out(umpire, unit_id)
    conditions: dict[int, Condition] = {}
    for figure in unit.figures:
        if results[figure.id, KILLED] or results[figure.id, WOUNDED] > 1:
            conditions[figure.id] = "dead"
        elif results[figure.id, WOUNDED] and is_suited(field, unit, figure):
            rules.append("SG-CAS-6")
            conditions[figure.id] = _POWER_ARMOUR.get(
                umpire.roll(unit.side, "Wounded in power armour", luck_of=unit.side), "stabilised"
            )
        elif results[figure.id, WOUNDED]:
            conditions[figure.id] = "wounded"
    return take_losses(umpire, unit_id, conditions, *rules)


def take_losses(umpire: Umpire, unit_id: str, conditions: dict[int, Condition], *rules: str) -> Losses:
    """Set those figures' conditions, then replace a fallen leader or remove a unit with nobody fit."""
    unit = field_for(umpire, unit_id).units[unit_id]
    fallen = [figure for figure in unit.fit if conditions.get(figure.id, "fit") != "fit"]
    figures = tuple(replace(each, condition=conditions.get(each.id, each.condition)) for each in unit.figures)
    after = replace(unit, figures=figures)
    umpire.put(after if after.fit else replace(after, status="gone", aboard=None))
    counts = Counter(condition.replace("_", " ") for condition in conditions.values() if condition != "fit")
    told = listing((f"{count} {condition}" for condition, count in sorted(counts.items())), "and")
    if umpire.game.setup.mapless:
        # The players have to know which models to take off.
        told = models(umpire.game.setup, (each for each in figures if conditions.get(each.id, "fit") != "fit"))
    text = f"{unit.name} lost {told}" if told else f"Nobody in {unit.name} was hurt"
    ending = "." if after.fit else ", and had nobody left to fight."
    out = [] if after.fit else ["SG-UNIT-8", *["SG-IND-4"] * (unit.role == "individual")]
    umpire.log(text + ending, *rules, *out, side=unit.side, marks=spot(unit.centre))

    lost_leader = any(figure.leader for figure in fallen)
    if not after.fit:
        promote_orphans(umpire)
    elif lost_leader:
        replace_leader(umpire, after)
    umpire.then(*AFTER_LOSSES((), umpire.game, after))
    return Losses(len(fallen), lost_leader)


def replace_leader(umpire: Umpire, unit: Unit) -> None:
    """SG-CAS-7, SG-CAS-8."""
    change = {1: 1, 2: 1, 6: -1}.get(umpire.roll(unit.side, f"{unit.name}, new leader", luck_of=unit.side), 0)
    leadership = max(1, min(3, unit.leadership + change))
    umpire.put(replace(unit, figures=tuple(replace(each, leader=each is unit.fit[0]) for each in unit.figures)))
    umpire.put(*(replace(each, leadership=leadership) for each in field_for(umpire, unit.id).family(unit)))
    umpire.log(
        f"A new leader took over {unit.name}, with leadership {leadership}.", "SG-CAS-7", "SG-CAS-8", side=unit.side
    )


def promote_orphans(umpire: Umpire) -> None:
    """SG-ACT-12: a detachment whose parent is gone becomes a unit."""
    field = field_of(umpire.game)
    for unit in field.units.values():
        if unit.parent and unit.status != "gone" and field.units[unit.parent].status == "gone":
            orphan = replace(unit, parent=None, activated=field.units[unit.parent].activated)
            umpire.put(orphan)
            umpire.log(f"{unit.name} became a unit of its own.", "SG-ACT-12", side=unit.side)
            replace_leader(umpire, orphan)


def shake(umpire: Umpire, unit_id: str, by: str, losses: Losses, suppresses: bool, artillery: bool = False) -> None:
    """The rest of SG-CAS-4: suppression, then one confidence test. `by` is the firer, or "" if it is not known."""
    unit = field_for(umpire, unit_id).in_play(unit_id)
    if unit is None:
        return
    after = replace(unit, fired_on_by=tuple(dict.fromkeys((*unit.fired_on_by, by))))
    for cause in [by] * suppresses + [""] * losses.leader:
        after = replace(suppressed(after, cause), was_suppressed=True)
    umpire.put(after)
    if suppresses or losses.leader:
        text = f"{unit.name} took cover from the fire: suppression {len(after.suppression)}."
        rules = ["SG-SUP-1", *["SG-CAS-7"] * losses.leader, *["SG-MOVE-3", "SG-MOVE-7"] * unit.travelling]
        umpire.log(text, *rules, side=unit.side, marks=spot(unit.centre))
    events = {
        "first suppressed": suppresses and not unit.was_suppressed,
        "casualties": losses.fell > 0,
        "more fell than are left": losses.fell > len(unit.fit),
        "leader down": losses.leader,
    }
    if threats := threats_from_fire(after, [event for event, happened in events.items() if happened], artillery):
        confidence_test(umpire, unit_id, *threats)


def _is_attended(umpire: Umpire, field: Field, unit: Unit) -> bool:
    medical = [each for each in field.army(unit.side) if "medical" in each.traits and each.status == "on_table"]
    if not medical or not any(figure.condition == "wounded" for figure in unit.carried):
        return False
    near = (dist(each.centre, unit.centre) <= MEDICAL_RANGE + SLACK for each in medical)
    claim = f'a medical unit is within 6" of {unit.name}'
    return unit in medical or whether(umpire, unit.side, claim, lambda: any(near))


def treat_wounded(umpire: Umpire, unit_id: str) -> None:
    """SG-CAS-5, and freeing the trooper from a disabled suit (SG-CAS-6)."""
    field = field_of(umpire.game)
    unit = field.units[unit_id]
    bonus = 2 if _is_attended(umpire, field, unit) else int(any("medic" in figure.traits for figure in unit.fit))
    treated = {}
    for figure in unit.carried:
        if figure.condition == "wounded":
            score = umpire.roll(unit.side, "Treatment" + (f", +{bonus}" if bonus else ""), luck_of=unit.side) + bonus
            treated[figure.id] = replace(
                figure, condition="dead" if score <= 2 else "stabilised" if score <= 5 else "fit"
            )
        elif figure.condition == "suit_disabled":
            treated[figure.id] = replace(figure, condition="fit", armour=UNARMOURED, arms=(Arm(SIDEARM),))
    if treated:
        umpire.put(replace(unit, figures=tuple(treated.get(figure.id, figure) for figure in unit.figures)))
        counts = Counter(figure.condition for figure in treated.values())
        told = listing((f"{count} {condition}" for condition, count in sorted(counts.items())), "and")
        freed = ["SG-CAS-6"] * any(figure.condition == "suit_disabled" for figure in unit.carried)
        umpire.log(f"{unit.name} saw to the wounded: {told}.", "SG-CAS-5", "SG-CAS-8", *freed, side=unit.side)
