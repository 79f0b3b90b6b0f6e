"""The dice of a fire action at infantry, and resolving them (SG-FIRE-5, SG-FIRE-7)."""

from functools import reduce
from math import ceil, perm

from msgspec.structs import replace

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.ladder import LADDER, open_shift, shifted
from app.engine.odds import distribution
from app.engine.orders import Preview, along
from app.engine.state import PUBLIC, Record
from app.rules.stargrunt import house
from app.rules.stargrunt.casualties import (
    Hit,
    Losses,
    apply_hits,
    armour_of,
    at_risk,
    is_suited,
    pick_figure,
    shake,
    strike,
)
from app.rules.stargrunt.cover import GRADES
from app.rules.stargrunt.field import SLACK, Field, field_of
from app.rules.stargrunt.hidden import hit_marker
from app.rules.stargrunt.hooks import QUALITY_SHIFTS, TARGET_RULES, Fighting
from app.rules.stargrunt.line_of_fire import UNMEASURED, LineOfFire, known
from app.rules.stargrunt.opposed import (
    FAILURE,
    MAJOR,
    SUCCESSES,
    UNHURT,
    WOUNDED,
    add_die,
    combined,
    hit_odds,
    potential_hits,
    success_odds,
    wound,
)
from app.rules.stargrunt.situations import Notes, acting, armour_die, band_notes, die_for, fired_at, firing
from app.rules.stargrunt.state import Confidence, Umpire, Unit
from app.rules.stargrunt.vehicles.guns import GUN


class Volley(Record, frozen=True, kw_only=True):
    # What each of the firer's dice is for, with its size.
    dice: tuple[tuple[str, int], ...]
    range_die: int
    impact: int
    times: int = 1
    cover: int = 0
    # How the dice came about, each with its rule.
    notes: tuple[tuple[str, str], ...] = ()

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(sorted(size for _, size in self.dice))


def check_line(field: Field, firer: Unit, target: Unit) -> None:
    """What all direct fire needs."""
    if firer.confidence == Confidence.ROUTED and firer.role != "individual":
        raise Refusal(f"{firer.name} is routed and will not fire. It can only withdraw.", "SG-MOR-6")
    if firer.confidence == Confidence.BROKEN and target.id not in firer.fired_on_by:
        raise Refusal(f"{firer.name} is broken. It fires only at units that have fired at it.", "SG-MOR-6")
    if field.is_within_wood(field.eye(firer)):
        raise Refusal(f'{firer.name} is too deep in the wood to fire. Move to its outer 1".', "SG-COV-6")
    if not field.sees(firer, target):
        if 2 * sum(field.is_within_wood(figure.at) for figure in target.fit) > len(target.fit):
            raise Refusal(f"{target.name} is too deep in the wood to be fired at. Pick another target.", "SG-COV-6")
        raise Refusal(f"{firer.name} cannot see {target.name}. Fire needs sight of half its figures.", "SG-COV-3")
    hosts = (
        squad for squad in field.targets(firer.side) if target.role == "individual" and target in field.attached(squad)
    )
    if host := next(hosts, None):
        raise Refusal(f"{target.name} is with {host.name}. Fire at that unit.", "SG-IND-1")


def range_shifts(field: Field, firer: Unit, target: Unit, line: LineOfFire) -> tuple[Modifier, ...]:
    return house.RANGE_DIE.modifiers(field.game, fired_at(field, target, firer, *known(line)))


def range_die(
    field: Field, firer: Unit, target: Unit, line: LineOfFire, band: float
) -> tuple[int, list[tuple[str, str]]]:
    """SG-FIRE-5, with its working. Fire that would need more than a d12 is refused."""
    bands = max(1, ceil((line.distance - SLACK) / band))
    alone = len(target.fit) == 1 and not target.carried and not field.attached(target)
    lone = target.role == "individual" or (target.role == "squad" and alone)
    shifts = [
        Modifier(line.cover, GRADES[line.cover], "SG-COV-7"),
        Modifier(int(target.in_position), "in position", "SG-COV-7"),
        Modifier(int(lone), "a lone figure", "SG-IND-2" if target.role == "individual" else "SG-IND-4"),
        Modifier(-target.travelling, "in column", "SG-MOVE-3"),
        *(changes := range_shifts(field, firer, target, line)),
    ]
    rung = bands - 1 + sum(shift.amount for shift in shifts)
    if rung >= len(LADDER) and line is not UNMEASURED:
        most = (len(LADDER) - sum(shift.amount for shift in shifts)) * band
        causes = [each.rule for each in changes if each.amount > 0]
        causes += [each.rule for each in house.BAND.modifiers(field.game, acting(field, firer)) if each.amount < 0]
        way = (
            f'Against it, fire tells up to {most:g}". Get nearer' if most > 0 else "No fire from here tells against it"
        )
        raise Refusal(f'{target.name} is {line.distance:.1f}" away. {way}.', next(iter(causes), "SG-FIRE-5"))
    notes = [(f'Range {line.distance:.1f}", band {bands} of {band:g}" each', "SG-FIRE-5"), *band_notes(field, firer)]
    notes += [(f"Range die {each.amount:+}: {each.reason}", each.rule) for each in shifts if each.amount]
    return shifted(LADDER[0], rung), notes


def firing_quality(field: Field, unit: Unit, target: Unit, line: LineOfFire) -> tuple[int, list[tuple[str, str]]]:
    return fighting_quality(
        field, unit, 0, house.FIRE_DIE.modifiers(field.game, firing(field, unit, target, *known(line)))
    )


def impact_die(field: Field, unit: Unit, target: Unit, line: LineOfFire, usual: int) -> tuple[int, Notes]:
    return die_for(house.IMPACT, field, firing(field, unit, target, *known(line)), "Impact die", usual)


def armour_notes(field: Field, target: Unit) -> Notes:
    """For the odds. A hit cites them for itself."""
    if not target.is_real or not house.ARMOUR.is_changed(field.game):
        return ()
    notes = (note for each in (target, *field.attached(target)) for note in armour_die(field, each, LADDER[0])[1])
    return tuple(dict.fromkeys(notes))


def fighting_quality(
    field: Field, unit: Unit, melee_round: int, house_shifts: tuple[Modifier, ...]
) -> tuple[int, list[tuple[str, str]]]:
    shifts = (*QUALITY_SHIFTS((), field.game, Fighting(unit, melee_round)), *house_shifts)
    notes = [(f"Quality {each.amount:+}: {each.reason}", each.rule) for each in shifts]
    return shifted(unit.quality, sum(each.amount for each in shifts)), notes


def casualty_chance(field: Field, target: Unit, volley: Volley) -> float:
    """That at least one fit figure falls. The figures are weighted as the die that picks among them falls."""
    figures = at_risk(field, target)
    faces = next((die for die in LADDER if die >= len(figures)), len(figures))
    # A hit is harmless, or is the one wound that a suit shrugs off with a 6. `shrugged[n]` is for n different suits.
    harmless, shrugged = 0.0, [1.0]
    for number, (unit, figure) in enumerate(figures):
        share = len(range(number, faces, len(figures))) / faces
        armour, impact = open_shift(armour_of(field, unit, figure)[0], volley.cover, volley.impact)
        results = distribution(wound, impact, armour, volley.times)
        can_fall = figure.condition == "fit" and figure.id != GUN
        harmless += share * (float(results.get(UNHURT, 0)) if can_fall else 1)
        if is_suited(field, unit, figure):
            saved = share * float(results.get(WOUNDED, 0)) / 6
            shrugged = [same + saved * fewer for same, fewer in zip([*shrugged, 0], [0, *shrugged], strict=True)]
    return 1 - sum(
        chance * perm(hits, suits) * ways * harmless ** (hits - suits)
        for hits, chance in hit_odds(volley.sizes, volley.range_die).items()
        for suits, ways in enumerate(shrugged[: hits + 1])
    )


def _capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves SAW as it is."""
    return words[:1].upper() + words[1:]


def effect_chance(target: Unit, volley: Volley) -> float:
    odds = success_odds(volley.sizes, volley.range_die)
    return odds[MAJOR] if target.role == "marker" else 1.0 if target.travelling else 1 - odds[FAILURE]


def preview(field: Field, firer: Unit, target: Unit, volley: Volley) -> Preview:
    chances = [("Turned up, if it is real" if target.role == "marker" else "Suppressed", effect_chance(target, volley))]
    chances += [("At least one casualty", casualty_chance(field, target, volley))] if target.is_real else []
    dice = ", ".join(f"{label} d{size}" for label, size in volley.dice)
    notes = (
        (f"{_capitalised(dice)} against d{volley.range_die}", "SG-FIRE-6"),
        *volley.notes,
        *armour_notes(field, target),
    )
    return Preview(tuple(chances), (), notes, (firer.centre, target.centre))


def roll_opposed(
    umpire: Umpire, side: str, dice: tuple[tuple[str, int], ...], label: str, opposing_die: int, seen_by: str = PUBLIC
) -> tuple[int, int]:
    """SG-DICE-5: the opposing die first, then the actor's. Gives the level of success and the actor's total."""
    enemy = umpire.game.setup.opponent(side)
    # Secret dice are all rolled by the side that sees them.
    against = umpire.roll(enemy if seen_by == PUBLIC else side, label, opposing_die, seen_by, luck_of=enemy)
    rolled = [
        umpire.resolve(side, _capitalised(name), add_die, size, against, seen_by=seen_by, luck_of=side)
        for name, size in dice
    ]
    return reduce(combined, rolled)


def resolve(umpire: Umpire, firer: Unit, target: Unit, volley: Volley, defensive: bool, *rules: str) -> None:
    field = field_of(umpire.game)
    success, total = roll_opposed(umpire, firer.side, volley.dice, "Range die", volley.range_die)
    count = 0
    if success == MAJOR and target.is_real:
        count = umpire.resolve(
            target.side, "Range die, for the remainder", potential_hits, total, volley.range_die, luck_of=target.side
        )
    outcome = f"a {SUCCESSES[success]} success" if success else "no effect"
    outcome += f", with {count} potential hit{'s' * (count != 1)}" if count else ""
    cited = [
        *rules,
        "SG-DICE-5",
        "SG-FIRE-7",
        *(rule for _, rule in volley.notes),
        *["SG-COV-4", "SG-COV-5", "SG-COV-9"] * bool(volley.cover),
        *["SG-DICE-2", "SG-DICE-7"] * bool(volley.cover or target.in_position or target.travelling),
        *TARGET_RULES((), field.game, target),
    ]
    marks = along("fire", firer.centre, target.centre)
    umpire.log(f"{firer.name} fired at {target.name}: {outcome}.", *cited, side=firer.side, marks=marks)
    if not target.is_real:
        if success == MAJOR:
            hit_marker(umpire, target, firer.id)
        return

    figures, hits = at_risk(field, target), []
    for hit in (f"Hit {number + 1} on {target.name}" for number in range(count)):
        unit, figure = figures[pick_figure(umpire, firer.side, len(figures), hit)]
        hits.append(strike(umpire, unit, figure, volley.impact, volley.cover, volley.times, hit))
    suffer(umpire, target, firer.id, hits, success > FAILURE or target.travelling, defensive)


def suffer(umpire: Umpire, target: Unit, by: str, hits: list[Hit], suppresses: bool, defensive: bool) -> None:
    """SG-CAS-4, for the hits of one attack on a unit and the figures attached to it."""
    losses = {key: apply_hits(umpire, key, hits) for key in dict.fromkeys(hit.unit for hit in hits)}
    if not defensive:
        # An attached figure who falls is one of the squad's casualties (SG-IND-1).
        lost = Losses(sum(each.fell for each in losses.values()), losses.get(target.id, Losses()).leader)
        shake(umpire, target.id, by, lost, suppresses)
    elif after := field_of(umpire.game).in_play(target.id):
        umpire.put(replace(after, fired_on_by=tuple(dict.fromkeys((*after.fired_on_by, by)))))
