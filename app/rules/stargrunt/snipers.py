"""Snipers (SG-SNP)."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from app.engine.dice import Check
from app.engine.errors import Refusal
from app.engine.ladder import must_beat, open_shift
from app.engine.odds import chance, distribution
from app.engine.orders import Order, Preview, Word, along, spot
from app.engine.state import PUBLIC
from app.engine.table.shapes import Point, moved
from app.rules.stargrunt import hooks, house, volley
from app.rules.stargrunt.barrels import Barrel, barrels, spend
from app.rules.stargrunt.casualties import armour_of, at_risk, pick_figure, strike
from app.rules.stargrunt.cover import cover_at
from app.rules.stargrunt.field import Field, field_for, field_of
from app.rules.stargrunt.formation import can_stand, going_of
from app.rules.stargrunt.hidden import cite_in_secret, conceal, reveal_unit
from app.rules.stargrunt.line_of_fire import UNMEASURED, LineOfFire, line_of_fire, measured
from app.rules.stargrunt.opposed import FAILURE, MAJOR, MINOR, UNHURT, add_die, combined, success_odds, wound
from app.rules.stargrunt.order import FireOrder, UnitOrder, enemy_named
from app.rules.stargrunt.situations import Notes, band_of, cited, die_for, house_rules_in, sniping_unseen
from app.rules.stargrunt.state import SNIPER, Activation, Figure, Role, Umpire, Unit
from app.rules.stargrunt.tape import whether

# Stands for a firer whom the target cannot name.
UNSEEN = "?"
LONE: tuple[Role, ...] = ("individual",)


def _require_sniper(unit: Unit, rule: str) -> None:
    if SNIPER not in unit.traits:
        raise Refusal(f"{unit.name} is not a sniper. Pick another action.", rule)


def _require_stealth(field: Field, unit: Unit) -> None:
    _require_sniper(unit, "SG-SNP-3")
    if refusal := hooks.NO_STEALTH(None, field.game, unit):
        raise refusal


class Snipe(FireOrder, frozen=True, tag="snipe"):
    """`figure` is the one hit on a major success; left out, it is the leader."""

    figure: int | None = None

    rule: ClassVar[str] = "SG-SNP-2"
    title: ClassVar[str] = "Snipe"
    roles: ClassVar[tuple[Role, ...]] = LONE
    stealthy: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        for target in field.located(unit.side) if SNIPER in unit.traits else ():
            yield cls(unit.id, target.id)
            yield from (
                cls(unit.id, target.id, each.id) for each in target.fit if _gun(field, each) and not each.leader
            )

    def label(self, field: Field) -> str:
        mark = next(each for each in field.units[self.target].fit if each.id == self.figure)
        return f"Snipe at the {'leader' if mark.leader else _gun(field, mark) or 'trooper'}"

    def _rifle(self, field: Field, so_far: Activation) -> Barrel | None:
        ready = barrels(field, field.units[self.unit], field.units[self.target], so_far)
        return next((each for each in ready if each.weapon.kind == "sniper"), None)

    def _shot(self, field: Field, line: LineOfFire | None = None) -> tuple[Barrel, volley.Volley]:
        unit, target = field.units[self.unit], field.units[self.target]
        rifle, line = self._rifle(field, Activation(unit=unit.id)), line or line_of_fire(field, unit, target)
        assert rifle is not None
        quality, shifts = volley.firing_quality(field, unit, target, line)
        die, notes = volley.range_die(field, unit, target, line, 2 * band_of(field, unit))
        weapon, dice = rifle.weapon, (("quality", quality), (rifle.weapon.name, rifle.weapon.die or 4))
        impact, harder = _impact(field, unit, target, line, weapon.impact)
        return rifle, volley.Volley(
            dice=dice,
            range_die=die,
            impact=impact,
            times=weapon.times,
            cover=line.cover,
            notes=(*notes, *shifts, *harder),
        )

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        _require_sniper(unit, self.rule)
        target = enemy_named(field, unit, self.target, self.rule)
        if not target.is_infantry:
            raise Refusal("A sniper needs figures to aim at. Pick infantry that is in view.", self.rule)
        volley.check_line(field, unit, target)
        if self._rifle(field, so_far) is None:
            raise Refusal(f"{unit.name} has no sniper rifle left to fire. Pick another action.", "SG-FIRE-4")
        if self.figure not in (None, *(each.id for each in target.fit)):
            raise Refusal(f"{target.name} has no such fit figure. Leave it out to aim at the leader.", self.rule)
        self._shot(field)
        leader = next((each for each in target.fit if each.leader), target.fit[0])
        return replace(self, figure=leader.id if self.figure is None else self.figure)

    def chance(self, field: Field) -> float:
        return 1.0

    def preview(self, field: Field) -> Preview:
        unit, target, (_, shot) = field.units[self.unit], field.units[self.target], self._shot(field)
        odds, mark = success_odds(shot.sizes, shot.range_die), next(e for e in target.fit if e.id == self.figure)
        armour, impact = open_shift(armour_of(field, target, mark)[0], shot.cover, shot.impact)
        hurts = 1 - float(distribution(wound, impact, armour, shot.times).get(UNHURT, 0))
        chances = [("Suppressed", 1.0), ("That figure falls", odds[MAJOR] * hurts), ("A hit at random", odds[MINOR])]
        chances += [("The sniper is revealed", 1 / shot.dice[0][1])] * bool(unit.under)
        dice = (f"Quality d{shot.dice[0][1]} and rifle d{shot.dice[1][1]} against d{shot.range_die}", self.rule)
        return Preview(
            tuple(chances), (), (dice, *shot.notes, *volley.armour_notes(field, target)), (unit.centre, target.centre)
        )

    def fire(self, umpire: Umpire, defensive: bool) -> bool:
        field = field_for(umpire, self.unit)
        unit, target = field.units[self.unit], field.units[self.target]
        if (
            aimed := measured(umpire, unit, target, lambda line: self._shot(field, line), 2 * band_of(field, unit))
        ) is None:
            return False
        rifle, shot = aimed
        # The size of the range die would tell which marker fired, so a hidden sniper's dice are his side's secret.
        seen_by = unit.side if unit.under else PUBLIC
        against = umpire.roll(unit.side, "Range die", shot.range_die, seen_by, luck_of=target.side)
        quality, weapon = (
            umpire.resolve(unit.side, name.capitalize(), add_die, size, against, seen_by=seen_by, luck_of=unit.side)
            for name, size in shot.dice
        )
        success = combined(quality, weapon)[0]
        spend(umpire, unit, [rifle], counts=not defensive)
        outcome = {FAILURE: "missed", MINOR: "hit", MAJOR: "hit the chosen figure"}[success]
        text = f"{'A hidden sniper' if unit.under else unit.name} fired at {target.name} and {outcome}."
        marks = spot(target.centre) if unit.under else along("fire", unit.centre, target.centre)
        changes = house_rules_in(field, shot.notes)
        shown = cited(_impact(field, unit, target, UNMEASURED, shot.impact)[1]) if unit.under else changes
        umpire.log(text, "SG-SNP-1", "SG-SNP-2", "SG-SNP-4", *shown, side=unit.side, marks=marks)
        if unit.under:
            cite_in_secret(umpire, unit, [rule for rule in changes if rule not in shown])
        if quality[1] == 1:
            reveal_unit(umpire, unit.id, "by a careless shot")

        figures, hits = at_risk(field, target), []
        if success:
            chosen = next(pair for pair in figures if (pair[0].id, pair[1].id) == (target.id, self.figure))
            struck, figure = chosen if success == MAJOR else figures[pick_figure(umpire, unit.side, len(figures))]
            hits = [strike(umpire, struck, figure, shot.impact, shot.cover, shot.times)]
        volley.suffer(umpire, target, unit.id if unit.id in umpire.game.units else UNSEEN, hits, True, defensive)
        return True


def _impact(field: Field, unit: Unit, target: Unit, line: LineOfFire, usual: int) -> tuple[int, Notes]:
    # Reaction fire reveals him.
    if unit.under and field.game.progress.side == unit.side:
        return die_for(house.IMPACT, field, sniping_unseen(field, target), "Impact die", usual)
    return volley.impact_die(field, unit, target, line, usual)


def _gun(field: Field, figure: Figure) -> str | None:
    weapons = (field.setup.weapons[arm.weapon] for arm in figure.arms)
    return next((f"{each.name} gunner" for each in weapons if each.kind in ("support", "missile")), None)


def _decoys(field: Field, unit: Unit) -> list[Unit]:
    return [each for each in field.units.values() if each.decoy_for == unit.id and each.status != "gone"]


def _standing_at(unit: Unit, at: Point) -> Unit:
    return replace(unit, figures=tuple(replace(figure, at=at) for figure in unit.figures))


class ChangePosition(UnitOrder, frozen=True, tag="change_position"):
    """Swap with the dummy `to` or, with none, only pretend to."""

    to: Word | None = None

    rule: ClassVar[str] = "SG-SNP-3"
    title: ClassVar[str] = "Change position"
    roles: ClassVar[tuple[Role, ...]] = LONE
    stealthy: ClassVar[bool] = True

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, to) for to in (None, *(decoy.id for decoy in _decoys(field, unit))))

    def label(self, field: Field) -> str:
        return f"Slip across to {field.units[str(field.units[self.to].under)].name}" if self.to else "Pretend to move"

    def _test(self, unit: Unit) -> Check:
        return must_beat("A sniper, to move unseen", self.rule, unit.quality, unit.leadership)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        _require_stealth(field, unit)
        decoys = [decoy.id for decoy in _decoys(field, unit)]
        if not unit.under or not decoys or self.to not in (None, *decoys):
            raise Refusal("Only a hidden sniper changes position, to one of his own dummies. Hide first.", self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        path = (unit.centre, field.units[self.to].centre) if self.to else ()
        return Preview((("Goes unseen", chance(self._test(unit))),), (self._test(unit),), (), path)

    def perform(self, umpire: Umpire) -> None:
        whole = umpire.peek()
        unit = whole.units[self.unit]
        # Whether he goes or not, the enemy no longer knows what is under that marker.
        umpire.put(replace(whole.units[str(unit.under)], turned_up=None))
        if decoy := whole.units.get(self.to or ""):
            umpire.put(replace(_standing_at(decoy, unit.centre), under=unit.under))
            umpire.put(unit := replace(_standing_at(unit, decoy.centre), under=decoy.under))
        unseen = umpire.test(unit.side, self._test(unit))
        umpire.log("A hidden sniper may have changed position.", side=unit.side)
        field = field_of(umpire.game)
        in_sight = (field.clear_line(field.eye(enemy), unit.centre) for enemy in field.located(unit.side))
        claim = f"any enemy can see {whole.units[str(unit.under)].name}"
        if not unseen and whether(umpire, unit.side, claim, lambda: any(in_sight), seen_by=unit.side):
            reveal_unit(umpire, unit.id, "on the move")


class Hide(UnitOrder, frozen=True, tag="hide"):
    """`place` says which of the three markers is the sniper; 0 is where he stands."""

    place: Annotated[int, Meta(ge=0, le=2)] = 0

    rule: ClassVar[str] = "SG-SNP-3"
    title: ClassVar[str] = "Hide"
    roles: ClassVar[tuple[Role, ...]] = LONE

    @classmethod
    def candidates(cls, field: Field, unit: Unit) -> Iterator[Self]:
        return (cls(unit.id, place) for place in range(3) if SNIPER in unit.traits and not unit.under)

    def label(self, field: Field) -> str:
        if field.mapless:
            return f"Hide under the {('first', 'second', 'third')[self.place]} of three new markers"
        return ("Hide on the spot", "Hide at the first new marker", "Hide at the second new marker")[self.place]

    def _places(self, field: Field, unit: Unit) -> list[Point]:
        if field.mapless:
            return [unit.centre] * 3
        around = (
            moved(unit.centre, heading, away)
            for away in (5, 3, 1.5)
            for heading in (90, 270, 135, 225, 45, 315, 0, 180)
        )
        spots = ((round(x, 1), round(y, 1)) for x, y in around)
        fit = (at for at in spots if cover_at(field, at) and can_stand(field, unit.side, going_of(field, unit), at))
        return [unit.centre, *islice(fit, 2)]

    def _test(self, unit: Unit) -> Check:
        return must_beat(f"{unit.name}, to hide", self.rule, unit.quality, unit.leadership + 2)

    def check(self, field: Field, unit: Unit, so_far: Activation) -> Self:
        _require_stealth(field, unit)
        if unit.under or not (field.mapless or cover_at(field, unit.centre)) or len(self._places(field, unit)) < 3:
            raise Refusal('A sniper in view hides from cover, with more of it within 6". Move there first.', self.rule)
        return self

    def preview(self, field: Field) -> Preview:
        unit = field.units[self.unit]
        places, test = self._places(field, unit), self._test(unit)
        return Preview(
            (("Hides", chance(test)),),
            (test,),
            (),
            (unit.centre, places[self.place]),
            tuple((at, 0.7) for at in places),
        )

    def perform(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        unit = field.units[self.unit]
        hides = umpire.test(unit.side, self._test(unit))
        if hides:
            places, taken = self._places(field, unit), umpire.peek().units
            sniper = replace(_standing_at(unit, places.pop(self.place)), in_position=False)
            ids = (key for number in count(1) if (key := f"{unit.id[:36]}-dummy-{number}") not in taken)
            decoys = [
                Unit(
                    id=next(ids),
                    name="Dummy",
                    side=unit.side,
                    role="dummy",
                    decoy_for=unit.id,
                    figures=(Figure(id=1, at=at),),
                )
                for at in places
            ]
            conceal(umpire, [*decoys[: self.place], sniper, *decoys[self.place :]])
        text = f"{unit.name} {'vanished, leaving three markers' if hides else 'failed to hide'}."
        umpire.log(text, self.rule, side=unit.side, marks=spot(unit.centre))


ORDERS: tuple[type[Order], ...] = (Snipe, ChangePosition, Hide)
