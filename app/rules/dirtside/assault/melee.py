"""Who is in the fight, and what each element draws against whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist
from typing import Annotated

from app.engine.house.terms import Situation
from app.engine.measures import Measure, asked
from app.engine.orders import Word
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.table.shapes import in_arc
from app.rules.dirtside import chits, house, obeying
from app.rules.dirtside.aiming import SOFT_SKIN_POINTS, Face, LineOfFire, protection_of, vehicle_draw
from app.rules.dirtside.arms import Arm
from app.rules.dirtside.chits import Draw
from app.rules.dirtside.damage import infantry_draw
from app.rules.dirtside.drills import Elements
from app.rules.dirtside.field import EDGE, SLACK, Field
from app.rules.dirtside.parties import element_party, heights, unknown
from app.rules.dirtside.state import Element, Umpire, Unit

CLOSE, FIGHTING = 2.0, 4.0
COLOURS = {"open": "RYG", "soft": "RY", "dug_in": "R"}


@stored("dirtside.melee")
class Melee(Measure, frozen=True):
    closed: Annotated[bool, asked('Is an attacker within 2" of a defender? A vehicle counts only in a town')] = True
    out_of_reach: Annotated[Elements, asked('Any over 4" from every enemy in the assault')] = ()
    in_soft_cover: Annotated[Elements, asked("Defenders in a wood, by a building or behind a crest")] = ()
    in_town: Annotated[Elements, asked("Defenders in an urban area")] = ()
    paired: Annotated[bool, asked("Say who strikes whom, one by one? If not, the umpire pairs them off")] = False


@stored("dirtside.opponent")
class Opponent(Measure, frozen=True):
    element: Annotated[Word, asked("It strikes")] = ""


@stored("dirtside.face_struck")
class FaceStruck(Measure, frozen=True):
    face: Face = "front"


def grounded(field: Field, *units: Unit) -> list[Element]:
    return [each for unit in units for each in field.standing(unit) if not each.is_airborne]


def closes_with(field: Field, attacker: Element, defender: Element) -> bool:
    """One inside a wood or a town is reached only from within it (DS-LOS-3), and a vehicle assaults only in a town."""
    if dist(attacker.at, defender.at) > CLOSE + SLACK:
        return False
    if attacker.design and not (field.lie_of(attacker.at)[1] and field.lie_of(defender.at)[1]):
        return False
    areas = (each for each in field.ground.at(defender.at) if field.terrain(each).wood or field.terrain(each).urban)
    inside = (each for each in areas if field.ground.depth_in(defender.at, each) > EDGE + SLACK)
    return all(each in field.ground.at(attacker.at) for each in inside)


def melee_of(field: Field, attackers: Sequence[Element], defenders: Sequence[Element]) -> Melee:
    near = {each.id for a in attackers for d in defenders if dist(a.at, d.at) <= FIGHTING + SLACK for each in (a, d)}
    highest = max((field.lie_of(each.at)[0] for each in attackers if each.id in near), default=0)
    lies = {each.id: field.lie_of(each.at) for each in defenders}
    return Melee(
        any(closes_with(field, attacker, defender) for attacker in attackers for defender in defenders),
        tuple(each.id for each in (*attackers, *defenders) if each.id not in near),
        tuple(key for key, (level, _, sheltered) in lies.items() if sheltered or level > highest),
        tuple(key for key, (_, urban, _) in lies.items() if urban),
        paired=True,
    )


def measured_melee(umpire: Umpire, field: Field, attackers: Sequence[Unit], defender: Unit) -> Melee:
    ours, theirs = grounded(field, *attackers), grounded(field, defender)
    about = f"the assault on {defender.name}"
    both, holding = (
        {each.id: each.name for each in some if each.seen_by == PUBLIC} for some in (ours + theirs, theirs)
    )
    offered = {"out_of_reach": both, "in_soft_cover": holding, "in_town": holding}
    return umpire.measure(attackers[0].side, about, Melee, lambda: melee_of(field, ours, theirs), offered=offered)


def fighters(field: Field, melee: Melee, *units: Unit) -> list[Element]:
    return [each for each in grounded(field, *units) if each.id not in melee.out_of_reach]


def face_struck(firer: Element, target: Element) -> FaceStruck:
    return FaceStruck("front" if in_arc(target.at, target.facing, 90, firer.at) else "side")


@dataclass(frozen=True)
class Duel:
    """One element's attack on one enemy: a draw for each of its arm's barrels."""

    firer: Element
    arm: Arm
    target: Element
    draw: Draw
    rules: tuple[str, ...] = ()
    attacking: bool = False

    @property
    def worth(self) -> float:
        effects = chits.chances(self.draw).items()
        return 1 - (1 - sum(float(chance) for effect, chance in effects if effect.is_casualty)) ** self.arm.barrels


def _arm_against(field: Field, firer: Element, target: Element) -> Arm | None:
    weapons, own, theirs = field.setup.weapons, field.design(firer), field.design(target)
    if theirs and (own or firer.role == "rifle"):
        return Arm(
            "iavr", "IAVR" if firer.troops else "close attack", weapons["iavr"], "iavr", weapons["iavr"].chits or 2
        )
    if theirs and theirs.armour:
        return None
    if own:
        return Arm("apsw", "APSW", weapons["apsw"], "apsw", 3, 1 + own.extra_apsw)
    is_heavy = firer.role in ("apsw", "assault") or field.setup.troops[str(firer.troops)].powered
    return Arm("rifles", "close attack", weapons["rifles"], f"{firer.troops}-rifles", 2 + is_heavy)


def duel_of(
    field: Field, firer: Element, target: Element, cover: Melee | None, face: FaceStruck, attacking: bool
) -> Duel | None:
    """With no `cover` the target counts as in the open. None if the firer cannot hurt it."""

    def occasion() -> Situation:
        circumstances = ("attacking" if attacking else "defending", *heights(field, firer, target))
        ours, theirs = element_party(field, firer), element_party(field, target)
        return Situation(ours, theirs, circumstances=circumstances, unknown=unknown(field))

    if not (duel := _by_the_book(field, firer, target, cover, face)):
        return None
    draw = obeying.with_chits(duel.draw, obeying.changes(house.ASSAULT_CHITS, field, occasion))
    return Duel(firer, duel.arm, target, draw, duel.rules, attacking)


def _by_the_book(field: Field, firer: Element, target: Element, cover: Melee | None, face: FaceStruck) -> Duel | None:
    if firer.systems_down or field.units[firer.unit].panicked or not (arm := _arm_against(field, firer, target)):
        return None
    if arm.id == "iavr":
        draw = vehicle_draw(field, arm, target, 0, face.face)
        return Duel(firer, arm, target, draw, ("DS-INF-3", "DS-DMG-2"))
    valid, rules = COLOURS["open"], tuple[str, ...]()
    if cover:
        line = LineOfFire(
            cover="urban" if target.id in cover.in_town else "soft" if target.id in cover.in_soft_cover else "open"
        )
        protection = protection_of(field, firer, arm, target, line)
        valid, rules = COLOURS[protection.cover], protection.rules
    if target.design:
        return Duel(firer, arm, target, Draw(arm.chits, valid, SOFT_SKIN_POINTS, to_kill=True), ("DS-INF-2", *rules))
    return Duel(firer, arm, target, infantry_draw(field, target, arm.chits, valid), rules)


# For each firer, the duels open to it with their worth, nearest first.
Openings = Mapping[str, Sequence[tuple[Duel, float]]]


def openings(field: Field, attackers: Sequence[Element], defenders: Sequence[Element], cover: Melee | None) -> Openings:
    """Attackers first, who never have cover."""
    found = {}
    for firers, targets, shelter in ((attackers, defenders, cover), (defenders, attackers, None)):
        for firer in firers:
            ranked = sorted(targets, key=lambda target: field.apart(firer.at, target.at))
            faces = ((each, FaceStruck() if field.mapless else face_struck(firer, each)) for each in ranked)
            duels = (duel_of(field, firer, target, shelter, face, firers is attackers) for target, face in faces)
            found[firer.id] = [(duel, duel.worth) for duel in duels if duel]
    return found


def measured_duel(umpire: Umpire, usual: Duel, open_to: Openings) -> Duel:
    """Of equally good opponents the map takes the nearest, which on a real table only the players can tell."""
    duels = {duel.target.id: duel for duel, _ in open_to[usual.firer.id]}
    if len(duels) == 1:
        return usual
    firer, found = usual.firer, Opponent(usual.target.id)
    offered = {"element": {key: duel.target.name for key, duel in duels.items()}}
    about = f"which enemy {firer.name} takes on"
    return duels[umpire.measure(firer.side, about, Opponent, lambda: found, offered=offered, usual=found).element]


def paired_off(open_to: Openings, fallen: frozenset[str] = frozenset()) -> list[Duel]:
    """Each takes on the enemy that it is likeliest to hurt, allowing for those that friends have already picked."""
    unhurt: dict[str, float] = {}
    chosen = []
    for firer, options in open_to.items():
        if firer not in fallen and (left := [each for each in options if each[0].target.id not in fallen]):
            duel, worth = max(left, key=lambda each: each[1] * unhurt.get(each[0].target.id, 1))
            unhurt[duel.target.id] = unhurt.get(duel.target.id, 1) * (1 - worth)
            chosen.append(duel)
    return chosen
