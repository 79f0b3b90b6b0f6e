"""The fight as house rules see it."""

from collections.abc import Iterable
from math import ceil

from app.engine.dice import Modifier
from app.engine.errors import Refusal
from app.engine.house.terms import Occasion, Party, Situation, Term
from app.rules.shadowrun.field import Field, field_of
from app.rules.shadowrun.house import OPEN_GROUND
from app.rules.shadowrun.state import Fight, Unit


def those_true(**facts: object) -> tuple[str, ...]:
    return tuple(key for key, is_so in facts.items() if is_so)


def _is_mapped(field: Field) -> bool:
    return field.has_ground and field.has_places


def _party(field: Field, unit: Unit) -> Party:
    profile, mount = unit.profile, field.units.get(unit.mount or "")
    is_person = not (profile.animal or profile.vehicle)
    traits = those_true(
        person=is_person,
        animal=profile.animal,
        vehicle=profile.vehicle,
        adept=profile.adept or profile.powers,
        npc=is_person and profile.threat is not None,
        mounted=mount and mount.profile.animal,
        aboard=mount and mount.profile.vehicle,
    )
    states = those_true(
        wounded=unit.physical or unit.stun,
        prone=unit.prone,
        walking=unit.gait == "walk",
        running=unit.gait == "run",
        shocked=unit.shocked,
    )
    terrain = [feature.kind for feature in field.ground.touching(unit.at, 0)] if _is_mapped(field) else []
    return Party((unit.id,), traits + (profile.race,) * is_person, terrain or [OPEN_GROUND], states)


def _occasion(
    game: Fight, unit: Unit, other: Unit | None, circumstances: Iterable[str], metres: int | None
) -> Occasion:
    def situation() -> Situation:
        field = field_of(game)
        theirs, unknown = _party(field, other) if other else None, () if _is_mapped(field) else ("terrain",)
        return Situation(_party(field, unit), theirs, metres, tuple(circumstances), unknown=unknown)

    return situation


def changes(
    term: Term,
    game: Fight,
    unit: Unit,
    other: Unit | None = None,
    circumstances: Iterable[str] = (),
    metres: int | None = None,
) -> tuple[Modifier, ...]:
    return term.modifiers(game, _occasion(game, unit, other, circumstances, metres)) if game.setup.house_rules else ()


def forbidden(
    term: Term,
    game: Fight,
    unit: Unit,
    other: Unit | None = None,
    circumstances: Iterable[str] = (),
    metres: int | None = None,
) -> Refusal | None:
    return term.refusal(game, _occasion(game, unit, other, circumstances, metres)) if game.setup.house_rules else None


def changed(value: int, by: tuple[Modifier, ...]) -> int:
    """No house rule takes a value below 1."""
    return max(min(1, value), value + sum(each.amount for each in by)) if by else value


def cited(by: Iterable[Modifier]) -> tuple[str, ...]:
    return tuple(each.rule for each in by)


def range_limits(game: Fight) -> set[int]:
    """Each whole range that is the last before a house rule starts or stops applying."""
    rules = [rule for rule in game.setup.house_rules if rule.id in game.modules]
    nearest = {ceil(rule.at_least) - 1 for rule in rules if rule.at_least}
    return nearest | {int(rule.at_most) for rule in rules if rule.at_most is not None}
