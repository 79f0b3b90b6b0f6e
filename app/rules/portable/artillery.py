"""The artillery phase (PW-AR-1, PW-AR-6)."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from app.engine.errors import Refusal, listing
from app.engine.options import Choice
from app.engine.questions import Pick, Question
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable.actions import Aim
from app.rules.portable.field import Field, field_of
from app.rules.portable.fire import check_shot, take_shot, target_named
from app.rules.portable.hits import ResolveHit
from app.rules.portable.state import Battle, Umpire, Unit


def guns(field: Field, side: str) -> list[Unit]:
    return [unit for unit in field.army(side) if field.type(unit).role == "gun" and field.game.may_order(unit.id)]


@stored("portable.aim_guns")
class AimGuns(Question[Aim], frozen=True):
    in_parts: ClassVar[str] = "targets"

    @property
    def task(self) -> str:
        return "aim their guns"

    def answer_type(self) -> Any:
        return Aim

    def prompt(self, view: Battle) -> str:
        return "Pick a target for each gun. The enemy aims at the same time."

    def check(self, view: Battle, action: Aim) -> Aim:
        field = field_of(view)
        own = {gun.id: gun for gun in guns(field, self.side)}
        for gun_id, target_id in action.targets.items():
            if gun_id not in own:
                raise Refusal(f"You have no gun {gun_id!r}. You can aim {listing(own) or 'none'}.", "PW-AR-1")
            check_shot(field, own[gun_id], target_named(field, own[gun_id], target_id))
        return Aim(dict(sorted(action.targets.items())))

    def candidates(self, view: Battle) -> Iterator[Aim]:
        field = field_of(view)
        yield Aim()
        yield from (Aim({gun.id: enemy.id}) for gun in guns(field, self.side) for enemy in field.targets(self.side))

    def actors(self, view: Battle) -> list[str]:
        return list(self.targets_by_gun(view))

    def targets_by_gun(self, view: Battle) -> dict[str, list[str]]:
        by_gun: dict[str, list[str]] = {}
        for offer in self.offers(view):
            for gun_id, target_id in offer.targets.items():
                by_gun.setdefault(gun_id, []).append(target_id)
        return by_gun

    def random_answer(self, view: Battle, rng: Random) -> Aim:
        picks = {gun: rng.choice([*targets, ""]) for gun, targets in self.targets_by_gun(view).items()}
        return Aim({gun: target for gun, target in picks.items() if target})

    def describe(self, view: Battle, action: Aim) -> str:
        laid = [f"{view.units[gun].name} on {view.units[target].name}" for gun, target in action.targets.items()]
        return f"You laid {listing(laid, 'and')}." if laid else "Your guns will hold their fire."


@stored("portable.artillery_phase")
class ArtilleryPhase(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        field, sides = field_of(umpire.game), [side.id for side in umpire.game.setup.sides]
        aims = umpire.ask_all([AimGuns(side) for side in sides])
        hits: list[ResolveHit] = []
        for side, aim in zip(sides, aims, strict=True):
            for gun in guns(field, side):
                if gun.id in aim.targets:
                    umpire.advance(acted=(*umpire.game.progress.acted, gun.id))
                    hits += take_shot(umpire, gun, field.game.units[aim.targets[gun.id]], stationary=True)
                elif gun.last_target:
                    umpire.put(replace(gun, last_target=None))
        if hits:
            umpire.log("All guns having fired, their hits were resolved one at a time.", "PW-AR-6")
        for side in sides:
            umpire.then(ArtilleryHits(side, tuple(hit for hit in hits if field.game.units[hit.unit].side == side)))


@stored("portable.artillery_hits")
class ArtilleryHits(Step, frozen=True):
    side: str
    hits: tuple[ResolveHit, ...]

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        struck = {hit.unit: unit for hit in self.hits if (unit := field.standing(hit.unit))}
        if not struck:
            return
        question = Pick(
            self.side,
            topic="first_hit",
            text="The guns hit several of your units. Pick the one to resolve first.",
            doing="put their hits in order",
            choices=tuple(Choice(unit.id, unit.name, unit.at) for unit in struck.values()),
            rule="PW-AR-6",
            absent=next(iter(struck)),
        )
        first = umpire.ask(question).choice
        index = next(index for index, hit in enumerate(self.hits) if hit.unit == first)
        umpire.then(self.hits[index], ArtilleryHits(self.side, self.hits[:index] + self.hits[index + 1 :]))
