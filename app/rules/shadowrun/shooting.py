"""Resolving a shot (SR-RNG-1), with the pattern of a shot load and the misfire of explosive rounds."""

from contextlib import suppress
from dataclasses import replace as altered
from math import dist
from typing import Annotated

from msgspec.structs import replace

from app.engine.errors import Refusal
from app.engine.measures import Measure, asked
from app.engine.orders import Preview, along, at_longest_range
from app.engine.stored import stored
from app.engine.table.shapes import closest, towards
from app.rules.shadowrun import pools
from app.rules.shadowrun.character import armour
from app.rules.shadowrun.chase.bodywork import check_harm
from app.rules.shadowrun.damage import Resist, chances, code, level_of
from app.rules.shadowrun.dice import roll_test
from app.rules.shadowrun.field import Field, Sighting
from app.rules.shadowrun.kit import Count
from app.rules.shadowrun.order import amend, say
from app.rules.shadowrun.shots import BANDS, LASER_RANGE, Shot, range_changes, ranges
from app.rules.shadowrun.situations import cited, range_limits
from app.rules.shadowrun.state import Hit, Umpire, Unit


@stored("shadowrun.pattern")
class Pattern(Measure, frozen=True):
    """Everyone besides the target whom a shot load reaches, with the metres to each."""

    others: Annotated[dict[str, Count], asked("Range, if caught", unit=" m", remember="never")] = {}


def check_shot(shot: Shot) -> None:
    shot.check_house_rules()
    name, metres = shot.weapon.name, shot.sighting.metres
    if shot.band == len(BANDS):
        limit = ranges(shot.game, shot.unit, shot.weapon)[-1]
        rule = ("SR-RNG-2", *cited(range_changes(shot.game, shot.unit, shot.weapon)))[-1]
        raise Refusal(f"{shot.target.name} is {metres} m away. The {name} reaches {limit:g} m.", rule)
    if shot.single_power(metres) <= 0:
        raise Refusal(f"The {name} is harmless at {metres} m. Get closer, or tighten the choke.", "SR-RNG-12")
    if shot.barrier > shot.single_power(metres):
        raise Refusal(f"The {name} cannot get through to {shot.target.name}. Move to a clear line.", "SR-RNG-14")
    if shot.target.profile.vehicle:
        check_harm(shot.hit(0), name, shot.target)


def _range_bands(shots: tuple[Shot, ...]) -> dict[int, str]:
    """Each range at which anything about these shots changes."""
    limits = set[int]()
    for shot in shots:
        own = [int(limit) for limit in ranges(shot.game, shot.unit, shot.weapon)]
        limits.update(own, [LASER_RANGE] * (shot.weapon.laser and own[-1] > LASER_RANGE))
        limits.update(metres for metres in range_limits(shot.game) if metres < own[-1])
        spreads = range(shot.choke, own[-1], shot.choke) if shot.scatters else ()
        limits.update(metres for metres in spreads if shot.single_power(metres) > 0)
    return {limit: f"Up to {limit} m" for limit in sorted(limits)}


def measure_sighting(umpire: Umpire, field: Field, *shots: Shot) -> Sighting:
    """For shots at one target, as they were checked. One that the referee has allowed always reaches."""
    line = _measured(umpire, field, shots)

    def reaching(metres: float) -> Sighting:
        nearer = replace(line, metres=int(metres), barrier=0)
        for shot in shots:
            check_shot(altered(shot, sighting=nearer))
        return nearer

    if umpire.allowed:
        with suppress(Refusal):
            return at_longest_range(line.metres, reaching)
    return line


def _measured(umpire: Umpire, field: Field, shots: tuple[Shot, ...]) -> Sighting:
    """A chase knows its own gaps."""
    unit, target = shots[0].unit, shots[0].target
    if not field.has_ground:
        return field.sighting(unit, target)
    bands = _range_bands(shots)
    line = umpire.measure(
        unit.side,
        f"the line from {unit.name} to {target.name}",
        Sighting,
        lambda: field.line(unit, target),
        offered={"metres": bands},
        # It only keeps a target from counting as stationary.
        skip=["target_in_melee"] * bool(target.moved and target.conscious),
        usual=Sighting(min(bands), visibility=field.setup.visibility),
    )
    return field.through_glass(unit, target, line)


def _bystanders(field: Field, shot: Shot) -> list[Unit]:
    party = field.party(shot.unit)
    return [each for each in field.present() if each.id != shot.target.id and each not in party and not each.dead]


def pattern(field: Field, shot: Shot) -> Pattern:
    unit, others = shot.unit, {}
    far = towards(unit.at, shot.target.at, ranges(shot.game, unit, shot.weapon)[-1])
    for each in _bystanders(field, shot) if shot.scatters else ():
        abreast, sighting = closest(unit.at, far, each.at), field.sighting(unit, each)
        inside = abreast not in (unit.at, far) and dist(abreast, each.at) <= max(0.5, shot.spread(sighting.metres))
        if inside and sighting.barrier <= shot.sighting.barrier and shot.single_power(sighting.metres) > 0:
            others[each.id] = sighting.metres
    return Pattern(others)


def _measure_pattern(umpire: Umpire, field: Field, shot: Shot) -> Pattern:
    if not field.has_ground:
        return pattern(field, shot)
    about = f"who else is in the pattern of {shot.unit.name}'s shot, which spreads 1 m each way every {shot.choke} m"
    names = {each.id: each.name for each in _bystanders(field, shot)}
    return umpire.measure(shot.unit.side, about, Pattern, lambda: pattern(field, shot), offered={"others": names})


def preview_of(field: Field, shot: Shot) -> Preview:
    hit, test = shot.hit(0), shot.test()
    damage = f"{code(hit.power, hit.level, hit.stun)} at {shot.sighting.metres} m, against armour {hit.armour}."
    caught = [(f"{field.units[key].name} is in the pattern too.", "SR-RNG-12") for key in pattern(field, shot).others]
    reach = [
        (f"{each.amount:+} m to each range: {each.reason}", each.rule)
        for each in range_changes(shot.game, shot.unit, shot.weapon)
    ]
    return Preview(
        chances=chances(shot.outcomes()),
        notes=(
            *test.notes,
            *reach,
            (damage, hit.rules[-1]),
            *caught,
            ("If the target spends half its pool.", "SR-POOL-5"),
        ),
        path=(shot.unit.at, shot.target.at),
    )


def resolve(umpire: Umpire, field: Field, shot: Shot, doing: str, *rules: str) -> None:
    unit, target = shot.unit, shot.target
    amend(umpire, unit.id, targets=(*field.acting(unit).targets, target.id))
    if shot.band == len(BANDS) or shot.single_power(shot.sighting.metres) < max(1, shot.barrier):
        # A person's measurement can differ from the map's.
        say(umpire, unit, f"{doing}, but could not reach", "SR-RNG-2", "SR-RNG-14")
        return
    pools.spend(umpire, unit.id, shot.pool)
    score = roll_test(umpire, unit, shot.test(), doing, "SR-RNG-1", *rules, marks=along("fire", unit.at, target.at))
    if score.fumble and shot.load.explosive:
        _misfire(umpire, shot)
    elif score.successes and shot.scatters:
        others = _measure_pattern(umpire, field, shot).others
        victims = {
            key: metres for key, metres in others.items() if key in field.units and shot.single_power(metres) > 0
        }
        victims[target.id] = shot.sighting.metres
        for key, metres in sorted(victims.items(), key=lambda victim: victim[1]):
            ahead = sum(other < metres for other in victims.values())
            umpire.then(Resist(shot.hit(score.successes, field.units[key], metres, ahead)))
    elif score.successes:
        umpire.then(Resist(shot.hit(score.successes)))


def _misfire(umpire: Umpire, shot: Shot) -> None:
    unit, weapon = shot.unit, shot.weapon
    successes = umpire.roll(unit.side, f"{unit.name}, misfire")
    say(umpire, unit, "had an explosive round go off in the gun", "SR-RNG-11")
    worn = armour(shot.game, unit, "ballistic")
    hit = Hit(
        victim=unit.id,
        power=weapon.power,
        level=level_of(weapon.level),
        armour=worn.value,
        successes=successes,
        takes_pool=False,
        knockdown=weapon.power // 2,
        rules=("SR-RNG-11", *worn.house_rules),
    )
    umpire.then(Resist(hit))
