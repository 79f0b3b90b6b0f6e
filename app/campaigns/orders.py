"""Secret orders, and the battles that they bring about when they are revealed together."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.campaigns import atlas, supply
from app.campaigns.council import Council
from app.campaigns.ledger import March, Posting
from app.campaigns.state import Battle, Contingent, Faction, Order
from app.engine.errors import Refusal, listing

HOLD = Order("hold")


def destinations(council: Council, faction: Faction, kind: str) -> list[str]:
    """Where an attack or a move may go. The page offers these, and `check` accepts no other."""
    territories, own = council.campaign.territories, council.books.ground(faction.id)
    if faction.at is None:
        return []
    if kind == "move":
        return [key for key in atlas.outward(territories, faction.at, own) if key != faction.at]
    contested = {side.prize for battle in council.campaign.open_battles for side in battle.sides}
    return [key for key in (faction.at, *territories[faction.at].links) if key not in own and key not in contested]


def check(council: Council, faction: Faction, order: Order) -> None:
    if order.kind in ("attack", "move"):
        allowed = destinations(council, faction, order.kind)
        if order.to not in allowed:
            why = {
                "attack": "An army attacks ground that is linked to where it stands, and is not being fought over.",
                "move": "An army moves to other ground of its own, through its own ground.",
            }[order.kind]
            names = listing(council.territory(key).name for key in allowed)
            raise Refusal(f"{why} {f'Choose {names}.' if names else 'There is none now: give another order.'}")
    elif order.to:
        raise Refusal(f"An order to {order.kind} names no territory.")
    if order.kind == "refit" and not faction.roster:
        raise Refusal(f"{faction.name} has no roster to refit. Hold instead.")
    if unknown := [name for name in order.units if order.kind != "refit" or name not in council.serving(faction.id)]:
        raise Refusal(f"{faction.name} has no unit {unknown[0][:80]!r} to refit.")


def awaited(council: Council) -> list[str]:
    return [key for key in council.commanders if key not in council.campaign.orders]


def reveal(council: Council) -> list[Battle]:
    """Carry out every order at once. A missing one, or one that can no longer be carried out, is a hold."""
    orders = {faction.id: _standing(council, faction) for faction in council.campaign.active}
    marches = tuple(March(key, each.kind, council.faction(key).at, each.to) for key, each in orders.items())
    told = [_told(council, key, order) for key, order in orders.items()]
    for key, order in orders.items():
        if order.kind == "move":
            council.put_faction(replace(council.faction(key), at=order.to))
    taken: list[Posting] = []
    battles = list(_clashes(council, orders, told, taken))
    council.change(orders={})
    council.post("orders", " ".join(told), taken, marches=marches)
    for key, order in orders.items():
        if order.kind == "refit":
            supply.refit(council, key, order.units)
    return battles


def _standing(council: Council, faction: Faction) -> Order:
    order = council.campaign.orders.get(faction.id, HOLD)
    try:
        check(council, faction, order)
    except Refusal:
        return HOLD
    return order


def _told(council: Council, faction: str, order: Order) -> str:
    name = council.name(faction)
    if order.to:
        return f"{name} {'attacked' if order.kind == 'attack' else 'moved to'} {council.territory(order.to).name}."
    if faction in council.commanders and faction not in council.campaign.orders:
        return f"{name} gave no order, and held."
    return f"{name} {'refitted' if order.kind == 'refit' else 'held'}."


def _clashes(council: Council, orders: dict[str, Order], told: list[str], taken: list[Posting]) -> Iterator[Battle]:
    """Where several want one territory, the faction with the least ground has the right of way."""
    owners = council.books.owners
    attackers = (key for key, order in orders.items() if order.kind == "attack")
    by_target: dict[str, list[str]] = {}
    for key in sorted(attackers, key=lambda key: len(council.books.ground(key))):
        by_target.setdefault(orders[key].to or "", []).append(key)
    met: set[str] = set()
    for target, (attacker, *rivals) in by_target.items():
        place, defender = council.territory(target), owners.get(target)
        going = Contingent(faction=attacker, prize=target)
        if defender is None and rivals:
            yield _battle(council, target, going, Contingent(faction=rivals.pop(0), prize=target))
        elif defender is None:
            taken += council.books.conveyance(target, attacker)
            council.put_faction(replace(council.faction(attacker), at=target))
            told.append(f"{place.name} fell to {council.name(attacker)} without a fight.")
        elif _head_on(council, orders, by_target, attacker, defender):
            if attacker not in met:
                met.add(defender)
                told.append(f"{council.name(attacker)} and {council.name(defender)} met on the road.")
                yield _battle(council, target, going, Contingent(faction=defender, prize=orders[defender].to))
        else:
            share = 100 if _covers(council, defender, orders[defender], target) else council.rates.garrison
            yield _battle(council, target, going, Contingent(faction=defender, share=share))
        told += [f"{council.name(key)} found the road to {place.name} blocked." for key in rivals]


def _head_on(council: Council, orders: dict[str, Order], by_target: dict[str, list[str]], one: str, other: str) -> bool:
    """Each has the right of way to the territory of its own that the other's army is leaving."""

    def marches_on(attacker: str, defender: str) -> bool:
        home = council.faction(defender).at or ""
        return council.books.owners.get(home) == defender and by_target.get(home, [])[:1] == [attacker]

    return marches_on(one, other) and marches_on(other, one)


def _covers(council: Council, defender: str, order: Order, territory: str) -> bool:
    """An army that holds covers its own territory and those beside it; one that has moved, only where it is."""
    at = council.faction(defender).at
    if at is None or order.kind in ("attack", "refit"):
        return False
    return at == territory or (order.kind == "hold" and territory in council.territory(at).links)


def _battle(council: Council, territory: str, attacker: Contingent, defender: Contingent) -> Battle:
    place = council.territory(territory)
    return Battle(
        number=0,
        round=council.campaign.round,
        name=f"Battle of {place.name}",
        territory=territory,
        table=place.table,
        sides=(attacker, defender),
    )


def fall_back(council: Council) -> None:
    """An army on ground that is no longer its own goes to the nearest that is. With none, it fights on from there."""
    for faction in council.campaign.active:
        if (own := council.books.ground(faction.id)) and faction.at not in own:
            near = atlas.outward(council.campaign.territories, faction.at or own[0])
            council.put_faction(replace(faction, at=next((key for key in near if key in own), own[0])))
