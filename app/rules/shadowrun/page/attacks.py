"""A target has been picked: each way to attack it, one of them on a card, or else why there is none."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

from app.engine.page.offering import Offering
from app.engine.page.panel import Button
from app.engine.table.shapes import place, towards
from app.rules.shadowrun.blows import melee_arms, reach
from app.rules.shadowrun.damage import chances
from app.rules.shadowrun.field import Field
from app.rules.shadowrun.fire import BURST, FULL_AUTO, Fire, guns
from app.rules.shadowrun.melee import Strike
from app.rules.shadowrun.movement import CONTACT
from app.rules.shadowrun.order import Attack, CharacterOrder
from app.rules.shadowrun.page.board import Board
from app.rules.shadowrun.page.dials import Dial, numbers, tuned
from app.rules.shadowrun.page.moves import Gaits
from app.rules.shadowrun.shots import ranges
from app.rules.shadowrun.state import Unit

_UNHURT = chances((1, 0, 0, 0, 0))[0][0]


def _arms(order: CharacterOrder) -> list[str]:
    return [arm for name in ("weapon", "second") if (arm := getattr(order, name, None))]


def _pool(order: CharacterOrder) -> int:
    return getattr(order, "pool", 0)


def ways_of(orders: Sequence[CharacterOrder]) -> dict[str, CharacterOrder]:
    """One for each kind of order and weapon, with about half of the pool dice that it could take."""
    groups: dict[str, list[CharacterOrder]] = {}
    for order in orders:
        groups.setdefault(".".join((order.kind(), *_arms(order))), []).append(order)
    return {
        key: min(group, key=lambda order: abs(2 * _pool(order) - max(map(_pool, group)) - 0.5))
        for key, group in groups.items()
    }


def chance_of(field: Field, order: CharacterOrder) -> float | None:
    """That an attack tells: by a wound, or else as the first line of its preview says. It never rounds up to 100%."""
    if not isinstance(order, Attack):
        return None
    wound = 1 - order.outcomes(field)[0]
    others = () if wound else order.preview(field).chances[:1]
    return min(0.99, next((chance for label, chance in others if label != _UNHURT), wound))


def offer_attacks(
    offering: Offering[Field], board: Board, unit: Unit, target: Unit, orders: Sequence[CharacterOrder], gaits: Gaits
) -> None:
    field, ways = offering.field, ways_of(orders)
    board.back = Button(f"Other orders for {unit.name}", pick={"unit": unit.id})
    board.target, board.selection["target"] = board.counters[target.id], target.id
    board.prompt = "Check the odds, then confirm." if ways else "Pick another enemy, or another order."
    if ways:
        _offer_card(offering, board, unit, ways)
    if not any(isinstance(order, Attack) for order in orders):
        _explain(offering, board, unit, target)
    if gaits and not any(isinstance(order, Strike) for order in orders):
        carries = CONTACT + max(reach(field.game, unit, arm) for arm in melee_arms(field.game, unit))
        if dist(unit.at, target.at) > carries + 0.1:
            aim = {"unit": unit.id, "order": gaits.kind, "at": place(towards(target.at, unit.at, carries))}
            board.group("Or", [Button(f"Close in on {target.name}…", pick=aim)])


def _offer_card(offering: Offering[Field], board: Board, unit: Unit, ways: dict[str, CharacterOrder]) -> None:
    field, here = offering.field, dict(board.selection)
    odds = {key: chance_of(field, order) for key, order in ways.items()}
    chosen = offering.selection.get("way", "")
    chosen = chosen if chosen in ways else max(ways, key=lambda key: (len(_arms(ways[key])) < 2, odds[key] or 0))
    board.selection["way"] = chosen
    order = tuned(offering, board, ways[chosen], _dials(field, unit, ways[chosen]))
    offering.confirm(order)
    if (card := board.cards[-1]).confirm and " " not in order.title:
        board.cards[-1] = replace(card, confirm=replace(card.confirm, label=order.title))
    if len(ways) > 1:
        buttons = [
            Button(_name(field, unit, each, odds[key]), pick=here | {"way": key}, on=key == chosen)
            for key, each in ways.items()
        ]
        board.settings.insert(0, ("Way", buttons))
    if field.has_ground and (arm := unit.arm(next(iter(_arms(order)), None))):
        for limit in ranges(field.game, unit, field.setup.weapons[arm.weapon]):
            board.circle("band", unit.at, limit)


def _name(field: Field, unit: Unit, order: CharacterOrder, chance: float | None) -> str:
    arms = (unit.arm(key) for key in _arms(order))
    names = [field.setup.weapons[arm.weapon if arm else unit.profile.unarmed].name for arm in arms]
    return ": ".join(filter(None, (order.title, " and ".join(names)))) + (f" {chance:.0%}" if chance else "")


def _dials(field: Field, unit: Unit, order: CharacterOrder) -> list[Dial]:
    dice = range(max(unit.pools.values(), default=0) + 1)
    dials = [numbers("pool", "Pool dice", dice)] * hasattr(order, "pool")
    if isinstance(order, Fire):
        dials += [numbers("second_pool", "For the second gun", dice)] * bool(order.second)
        dials += [numbers("rounds", "Rounds", range(BURST, FULL_AUTO + 1))] * bool(order.rounds)
        dials += [numbers("choke", "Choke", range(2, 11))] * order.shots(field)[0].scatters
    dials += [Dial("run", "Pace", {False: "Walk", True: "Run"})] * hasattr(order, "run")
    return dials + [Dial("called", "Called shot", {False: "No", True: "Yes"})] * isinstance(order, Attack)


def _explain(offering: Offering[Field], board: Board, unit: Unit, target: Unit) -> None:
    has_gun = any(arm.ready for arm in guns(offering.field, unit))
    game = offering.field.game
    longest = max(melee_arms(game, unit), key=lambda arm: reach(game, unit, arm))
    tries = [*[Fire(unit.id, target.id)] * has_gun, Strike(unit.id, target.id, longest.id)]
    reason = next(filter(None, map(offering.why_not, tries)), "")
    board.no_shot(reason)
    if not has_gun:
        board.remark = reason
