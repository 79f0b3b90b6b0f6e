"""The one reviewed step that carries a battle into the campaign, and its corrections."""

import hashlib
from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from app.campaigns import fighting, orders, telling
from app.campaigns.council import Council
from app.campaigns.ledger import Posting, netted
from app.campaigns.state import Battle, Contingent, Sheet
from app.engine.campaigning import Casualties, Rates
from app.engine.errors import Refusal
from app.resolver.match import Match


def umpires_sheet(council: Council, battle: Battle) -> Sheet | None:
    """Read from the game each time, since its players may yet rewind it."""
    match = council.match(battle)
    if match is None or match.game.result is None:
        return None
    result, before = match.game.result, council.books.scars.get(battle.territory or "", ())
    return Sheet(
        winner=next((side.faction for side in battle.sides if side.side == result.winner), None),
        losses={side.faction: _casualties(council, match, side) for side in battle.sides},
        text=result.text,
        scars=tuple(council.fielding.rules.scars(match.game, before)) if battle.territory else None,
    )


def _casualties(council: Council, match: Match, side: Contingent) -> dict[str, Casualties]:
    roster = council.faction(side.faction).roster
    found = council.fielding.casualties(match.game, side.side, roster, side.units, side.ids) if roster else {}
    return {name: each for name, each in found.items() if each != Casualties()}


def entered(council: Council, battle: Battle) -> Sheet | None:
    """What a commander entered lapses if the game is reopened, or comes to another end."""
    if battle.entered is None or council.match(battle) is None:
        return battle.entered
    seen = umpires_sheet(council, battle)
    return battle.entered if seen and stamp(seen) == battle.amends else None


def enter(council: Council, battle: Battle, sheet: Sheet) -> None:
    seen = umpires_sheet(council, battle)
    council.put_battle(replace(battle, entered=sheet, amends=stamp(seen) if seen else ""))


def under_review(council: Council, battle: Battle) -> Sheet | None:
    return (entered(council, battle) or umpires_sheet(council, battle)) if battle.is_open else None


def stamp(sheet: Sheet) -> str:
    """Whoever confirms a sheet names it, so that nobody confirms one that they have not read."""
    return hashlib.sha256(msgspec.json.encode(sheet, order="sorted")).hexdigest()[:16]


def can_be_told(council: Council, battle: Battle) -> bool:
    """It has begun and has no game still going on, so its result can be entered."""
    match = council.match(battle)
    return battle.is_open and battle.way is not None and (match is None or match.game.result is not None)


def checked(
    council: Council,
    battle: Battle,
    winner: str | None,
    losses: Mapping[str, Mapping[str, Casualties]] | None = None,
) -> Sheet:
    """A sheet that a person has filled in. It keeps what they do not say, from the sheet that it amends."""
    amends = battle.filed or under_review(council, battle) or Sheet(winner=None)
    losses = amends.losses if losses is None else losses
    if winner and not battle.side_of(winner):
        raise Refusal("The winner must be one of the two factions that fought, or nobody for a draw.")
    kept: dict[str, dict[str, Casualties]] = {side.faction: {} for side in battle.sides}
    for faction, name, casualties in ((key, *unit) for key, units in losses.items() for unit in units.items()):
        side = battle.side_of(faction)
        if side is None or name not in side.units:
            raise Refusal(f"{name[:80]} was not in this battle. Give losses only for the units that fought.")
        parts = {part.id: part for part in council.serving(faction)[name].parts}
        for key in (*casualties.lost, *casualties.wounded):
            if key not in parts:
                raise Refusal(f"{name} has no part {key[:40]!r}. It has {', '.join(parts)}.")
            brought = parts[key].full - side.units[name].missing(parts[key])
            if casualties.lost.get(key, 0) + casualties.wounded.get(key, 0) > brought:
                raise Refusal(f"{name} brought {brought} ({parts[key].name}), and cannot lose more than that.")
        lost, wounded = ({key: n for key, n in each.items() if n} for each in (casualties.lost, casualties.wounded))
        before = amends.losses.get(faction, {}).get(name, Casualties())
        if (lost, wounded) == (before.lost, before.wounded):
            kept[faction][name] = before
        else:
            kept[faction][name] = Casualties(lost=lost, wounded=wounded)
    kept = {key: {name: each for name, each in units.items() if each != Casualties()} for key, units in kept.items()}
    text = amends.text if amends.winner == (winner or None) else ""
    return Sheet(winner=winner or None, losses=kept, text=text, scars=amends.scars)


def consequences(council: Council, battle: Battle, sheet: Sheet, rates: Rates) -> list[Posting]:
    """All that a sheet posts, but for ground."""
    return netted(posting for side in battle.sides for posting in _of_side(council, battle, side, sheet, rates))


def _of_side(council: Council, battle: Battle, side: Contingent, sheet: Sheet, rates: Rates) -> Iterator[Posting]:
    faction, won, fought = side.faction, sheet.winner == side.faction, battle.way != "withdraw"
    yield Posting(faction, "won" if won else "defeated" if sheet.winner else "drawn", 1)
    yield Posting(faction, "points", rates.win_points if won else 0 if sheet.winner else rates.draw_points)
    yield Posting(faction, "supply", rates.victory_pay * (won and fought and bool(side.units)))
    for name in side.units:
        casualties = sheet.losses.get(faction, {}).get(name, Casualties())
        yield Posting(faction, "battles", 1, name)
        if council.serving(faction)[name].learns:
            yield Posting(faction, "experience", rates.battle_experience + won * rates.victory_experience, name)
        for part, lost in casualties.lost.items():
            stragglers = lost * rates.stragglers // 100
            yield Posting(faction, "lost", lost - stragglers, name, part)
            yield Posting(faction, "wounded", stragglers, name, part)
        yield from (Posting(faction, "wounded", count, name, part) for part, count in casualties.wounded.items())


def prize_of(council: Council, battle: Battle, sheet: Sheet) -> str | None:
    """The territory that changes hands."""
    side = battle.side_of(sheet.winner)
    if side is None or side.prize is None or council.faction(side.faction).retired:
        return None
    return side.prize if council.books.owners.get(side.prize) != side.faction else None


def file(council: Council, battle: Battle, sheet: Sheet) -> None:
    """Only ever for an open battle, under the campaign's lock, which is what makes it count once."""
    assert battle.is_open
    fighting.stop(council, battle, sheet.winner)
    _post(council, replace(battle, rates=council.rates), sheet, consequences(council, battle, sheet, council.rates))
    telling.battle_filed(council, battle)


def walkover(council: Council, battle: Battle) -> None:
    """Nobody fought, so nobody's picked units count as having done so. If both withdrew there is no result at all."""
    staying = [side.faction for side in battle.sides if side.way != "withdraw"]
    battle = council.put_battle(replace(battle, way="withdraw"), *(replace(side, units={}) for side in battle.sides))
    if staying:
        file(council, battle, Sheet(winner=staying[0], losses={side.faction: {} for side in battle.sides}))
    else:
        call_off(council, battle, "neither side took the field")


def give_up(council: Council, battle: Battle, faction: str) -> None:
    """For a faction that retires. A game that it had already finished stands."""
    enemy = battle.against(faction).faction
    fighting.stop(council, battle, enemy)
    if sheet := umpires_sheet(council, battle):
        file(council, battle, sheet)
    else:
        ways = (replace(side, way="withdraw" if side.faction == faction else "entered") for side in battle.sides)
        walkover(council, council.put_battle(battle, *ways))


def call_off(council: Council, battle: Battle, why: str) -> None:
    fighting.stop(council, battle, None)
    council.put_battle(replace(battle, called_off=True))
    council.post("battle", f"{battle.name} was called off: {why}.", battle=battle.number)
    telling.battle_filed(council, battle)


def correct(council: Council, battle: Battle, sheet: Sheet, reason: str) -> None:
    """A new entry for the difference. Replacements that were bought for losses which never happened are repaid."""
    assert battle.filed and battle.rates
    undone = (replace(each, amount=-each.amount) for each in consequences(council, battle, battle.filed, battle.rates))
    postings = netted([*undone, *consequences(council, battle, sheet, battle.rates)])
    for each in [each for each in postings if each.tally == "lost"]:
        price = next(part.price for part in council.serving(each.faction)[each.of].parts if part.id == each.part)
        postings.append(Posting(each.faction, "supply", price * max(0, -each.amount - council.books.sum(*each.key))))
    _post(council, battle, sheet, postings, reason)


def _post(council: Council, battle: Battle, sheet: Sheet, postings: list[Posting], reason: str | None = None) -> None:
    books, took, told = council.books, battle.took, [verdict(council, battle, sheet)]
    if battle.filed is None or battle.filed.winner != sheet.winner:
        prize = prize_of(council, battle, sheet)
        # Ground that has changed hands again since the battle stays where it is.
        if battle.filed and any(_changed_hands_since(council, battle, side.prize) for side in battle.sides):
            prize, took = None, None
            told.append("The ground has changed hands since, and was left as it is.")
        elif took and took[0] != prize:
            back_to = took[1] if took[1] and not council.faction(took[1]).retired else None
            postings, took = [*postings, *books.conveyance(took[0], back_to)], None
        if prize and sheet.winner:
            postings, took = (
                [*postings, *books.conveyance(prize, sheet.winner)],
                took or (prize, books.owners.get(prize)),
            )
            told.append(f"{council.name(sheet.winner)} took {council.territory(prize).name}.")
            if battle.round == council.campaign.round:
                council.put_faction(replace(council.faction(sheet.winner), at=prize))
    is_new = (
        battle.filed is None and battle.territory and sheet.scars not in (None, books.scars.get(battle.territory, ()))
    )
    scars = {battle.territory: sheet.scars} if is_new else {}
    for posting in (each for each in postings if battle.filed and each.tally == "ground"):
        council.require_quiet(council.territory(posting.of))
    council.put_battle(replace(battle, filed=sheet, entered=None, amends="", took=took))
    text = " ".join(told) if reason is None else f"Corrected (“{reason}”). {' '.join(told)}"
    council.post("battle" if reason is None else "correction", text, postings, battle=battle.number, scars=scars)
    orders.fall_back(council)


def _changed_hands_since(council: Council, battle: Battle, territory: str | None) -> bool:
    entries = council.books.entries
    filed = next(entry.number for entry in entries if entry.battle == battle.number and entry.kind == "battle")
    later = (entry for entry in entries[filed:] if entry.battle != battle.number)
    return any(each.tally == "ground" and each.of == territory for entry in later for each in entry.postings)


def verdict(council: Council, battle: Battle, sheet: Sheet) -> str:
    place = f" at {council.territory(battle.territory).name}" if battle.territory else ""
    if sheet.winner is None:
        return f"{' and '.join(council.name(side.faction) for side in battle.sides)} drew{place}."
    winner, loser = council.name(sheet.winner), council.name(battle.against(sheet.winner).faction)
    return f"{loser} withdrew before {winner}{place}." if battle.way == "withdraw" else f"{winner} beat {loser}{place}."
