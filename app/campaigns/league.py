"""A league's pairings: everybody meets everybody before anybody meets twice."""

from collections import Counter
from collections.abc import Iterator

from app.campaigns.council import Council
from app.campaigns.state import Battle, Contingent


def round_robin(factions: list[str], number: int) -> list[tuple[str, str]]:
    """One stays in its place and the rest go round it. With an odd number, whoever meets that place has a bye."""
    fixed, *ring = [""] * (len(factions) % 2) + factions
    turn = (number - 1) % len(ring)
    order = [fixed, *ring[turn:], *ring[:turn]]
    return [(order[seat], order[-1 - seat]) for seat in range(len(order) // 2) if order[seat]]


def pairings(council: Council) -> Iterator[Battle]:
    """The turn with the fewest rematches, since factions come and go. Whoever has attacked less often attacks."""
    campaign, factions = council.campaign, [faction.id for faction in council.campaign.active]
    met = Counter(frozenset(side.faction for side in battle.sides) for battle in campaign.battles)
    turns = (round_robin(factions, campaign.round + later) for later in range(len(factions)))
    attacks = Counter(battle.sides[0].faction for battle in campaign.battles)
    for pair in min(turns, key=lambda pairs: sum(met[frozenset(pair)] for pair in pairs)):
        attacker, defender = sorted(pair, key=lambda faction: attacks[faction])
        yield Battle(
            number=0,
            round=campaign.round,
            name=f"{council.name(attacker)} against {council.name(defender)}",
            table=campaign.tables[(campaign.round - 1) % len(campaign.tables)] if campaign.tables else "",
            sides=(Contingent(faction=attacker), Contingent(faction=defender)),
        )
