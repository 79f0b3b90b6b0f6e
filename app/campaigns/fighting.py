"""A campaign battle as a game: starting it, seating its commanders, and giving it to the computer."""

from msgspec.structs import replace

from app.campaigns import mustering
from app.campaigns.council import Council
from app.campaigns.state import Battle, Contingent, Way
from app.clubs.rule_sets import written_in
from app.db import accounts
from app.db.clubs import RuleSet
from app.engine.errors import Refusal
from app.engine.system import Scenario
from app.resolver import creation, holding, play
from app.resolver.creation import NewGame
from app.resolver.deadlines import Deadline
from app.resolver.match import Match
from app.resolver.sitting import Sitting


def agreed_way(battle: Battle) -> Way | None:
    """A commander who would play online can do so against the computer."""
    ways = {side.way for side in battle.sides}
    if "withdraw" in ways:
        return "withdraw"
    return "online" if ways == {"online", "computer"} else ways.pop() if len(ways) == 1 else None


def begin(council: Council, battle: Battle, way: Way) -> Battle:
    if way in ("entered", "withdraw"):
        return council.put_battle(replace(battle, way=way))
    scenario, sides = mustering.drawn_up(council, battle, battle.sides)
    names = [council.name(side.faction) for side in sides]
    summary = f"Round {battle.round} of {council.campaign.name}: {names[0]} attacks {names[1]}."
    rule_set = council.rule_sets.get(council.campaign.terms.rule_set)
    modules, options = _house_rules(council, scenario, rule_set)
    hours = council.campaign.terms.move_hours
    wanted = NewGame(
        scenario=replace(scenario, summary=summary),
        name=battle.name,
        modules=modules,
        options=options,
        house_rules=written_in(rule_set) if rule_set else (),
        real_table=way == "table",
        deadline=Deadline(hours=hours, then="computer") if hours and way == "online" else None,
        ask_me=True if any(side.way == "computer" for side in sides) else None,
        origin=f"Started by the campaign {council.campaign.name}",
    )
    game_id = creation.create(council.resolver, wanted).match.id
    with council.resolver.locked(game_id) as sitting:
        sitting.book(campaign=(council.id, battle.number), paced=way == "computer")
        for side in sides:
            _seat(council, sitting, side)
    return council.put_battle(replace(battle, way=way, game_id=game_id), *sides)


def _house_rules(
    council: Council, scenario: Scenario, rule_set: RuleSet | None
) -> tuple[dict[str, dict[str, str]] | None, dict[str, str]]:
    """The campaign's set as it stands today, with any module that this table cannot be laid out without."""
    if rule_set is None:
        return None, {}
    try:
        council.resolver.library.lay_out(scenario, rule_set.modules, rule_set.options)
    except Refusal:
        return {module: {} for module in scenario.modules} | rule_set.modules, rule_set.options
    return rule_set.modules, rule_set.options


def _seat(council: Council, sitting: Sitting, side: Contingent) -> None:
    """A commander who leaves a battle to the computer keeps the seat, to watch or to step in."""
    account_id = council.commanders.get(side.faction)
    holding.appoint(sitting, side.side, accounts.find(council.connection, account_id) if account_id else None)
    if sitting.match.game.setup.mapless or side.way == "computer":
        sitting.reseat(side.side, autopilot="off" if sitting.match.game.setup.mapless else "all")


def reseat(council: Council, battle: Battle, side: Contingent) -> None:
    """After a change of commander."""
    if council.match(battle):
        with council.resolver.locked(battle.game_id or "") as sitting:
            people = [each for each in battle.sides if each.faction in council.commanders and each.way != "computer"]
            sitting.book(paced=not people)
            _seat(council, sitting, side)


def owes_a_move(council: Council, battle: Battle, side: Contingent) -> bool:
    match = council.match(battle)
    return match is not None and match.seats[side.side].owes_move


def unseat_leavers(council: Council, battle: Battle) -> Battle:
    """Somebody who has left the club loses their seat, and the computer plays on."""
    match = council.match(battle)
    gone = [side for side in battle.sides if match and side.faction not in council.commanders]
    for side, seat in [(side, match.seats[side.side]) for side in gone if match]:
        if seat.claimed or (is_playing(match) and seat.autopilot != "all"):
            reseat(council, battle, side)
    if is_playing(match) and (waited_for := [side.faction for side in gone if side.way != "computer"]):
        return to_the_computer(council, battle, *waited_for)
    return battle


def is_playing(match: Match | None) -> bool:
    """It is on the map and unfinished, and the computer could play it."""
    return bool(match and not (match.game.result or match.game.setup.mapless or match.ledger.computer_stuck))


def to_the_computer(council: Council, battle: Battle, *factions: str) -> Battle:
    """Those sides of a game in play."""
    sides = [replace(side, way="computer") for side in battle.sides if side.faction in factions]
    battle = council.put_battle(battle, *sides)
    if alone := agreed_way(battle) == "computer":
        battle = council.put_battle(replace(battle, way="computer"))
    with council.resolver.locked(battle.game_id or "") as sitting:
        sitting.book(paced=alone)
        for seat in (sitting.match.seats[side.side] for side in sides):
            if seat.autopilot != "all":
                sitting.reseat(seat.id, autopilot="all", queue=())
                sitting.note(f"The campaign handed the {seat.title} seat to the computer.", "seat")
    return battle


def runs_by_itself(council: Council, battle: Battle) -> bool:
    match = council.match(battle) if battle.way == "computer" else None
    return match is not None and is_playing(match) and match.is_unattended


def play_a_while(council: Council, battle: Battle) -> None:
    with council.resolver.locked(battle.game_id or "") as sitting:
        sitting.book(paced=True)


def stop(council: Council, battle: Battle, winner: str | None) -> None:
    """End its game, if that is still going on."""
    if (match := council.match(battle)) and not match.game.result:
        with council.resolver.locked(match.id) as sitting:
            losers = [side.side for side in battle.sides if side.faction != winner]
            if not sitting.match.game.result:
                play.lose(sitting, None, losers, f"{'the' if winner else 'The'} campaign settled the battle.")


def watch(council: Council, battle: Battle) -> str:
    """Any member may watch, as a spectator."""
    if not (match := council.match(battle)) or not council.account:
        raise Refusal("That battle is not being played on Sandtable, so there is nothing to watch.")
    if not battle.side_of(council.mine):
        with council.resolver.locked(match.id) as sitting:
            holding.add_holder(sitting, sitting.match.seats["spectator"], council.account)
    return match.id
