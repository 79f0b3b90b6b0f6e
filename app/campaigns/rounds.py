"""The course of a campaign. After every act, and whenever a deadline falls, it goes on as far as it can by itself."""

import logging

from msgspec.structs import replace

from app.campaigns import aftermath, atlas, fighting, league, mustering, orders, standings, supply, telling
from app.campaigns.council import Council
from app.campaigns.ledger import Posting
from app.campaigns.state import Battle, Overdue, Phase
from app.engine.errors import Refusal, listing

# How often a battle that was left to the computer is looked at while one of its commanders has stepped in.
LOOK_AGAIN_SECONDS = 60
logger = logging.getLogger(__name__)


def start(council: Council) -> None:
    campaign, factions = council.campaign, [faction.id for faction in council.campaign.active]
    if len(factions) < 2:
        raise Refusal("A campaign needs at least two factions. Add another, or invite the club to enrol.")
    owners = atlas.shared_out(campaign.territories, factions)
    if campaign.kind == "map" and (landless := [key for key in factions if key not in owners.values()]):
        raise Refusal(f"There is no ground left for {council.name(landless[0])}. Add territories to the map.")
    postings = [Posting(faction, "ground", 1, key) for key, faction in owners.items()]
    postings += [Posting(each.id, "supply", council.rates.starting_supply) for each in campaign.active if each.roster]
    council.post("muster", f"{listing(map(council.name, factions), 'and')} took the field.", postings)
    for faction in campaign.active:
        # At the front, so that the first round can have battles.
        def fronts(key: str, own: str = faction.id) -> int:
            return sum(owners.get(other) != own for other in campaign.territories[key].links)

        council.put_faction(replace(faction, at=max(council.books.ground(faction.id), key=fronts, default=None)))
    _next_round(council)


def _enter(council: Council, phase: Phase, hours: int = 0) -> None:
    council.change(phase=phase)
    set_deadline(council, hours)


def set_deadline(council: Council, hours: int) -> None:
    """The reminder comes when a third of the time is left."""
    deadline, remind_at = (council.now + hours * 3600, council.now + hours * 2400) if hours else (None, None)
    council.change(deadline=deadline, remind_at=remind_at)


def _next_round(council: Council) -> None:
    campaign = council.campaign
    if campaign.round >= campaign.terms.rounds or len(campaign.active) < 2:
        end(council)
        return
    council.change(round=campaign.round + 1)
    if campaign.kind == "map":
        _enter(council, "orders", campaign.terms.order_hours)
        for faction in orders.awaited(council):
            telling.orders_wanted(council, faction)
        return
    for each in campaign.active:
        if each.id not in council.commanders:
            supply.refit(council, each.id)
    _join_battle(council, list(league.pairings(council)))


def _join_battle(council: Council, battles: list[Battle]) -> None:
    _enter(council, "battles", council.campaign.terms.battle_hours)
    for battle in battles:
        number, way = len(council.campaign.battles) + 1, None if council.campaign.game else "entered"
        battle = council.put_battle(replace(battle, number=number, way=way))
        for side in battle.sides:
            telling.battle_waits(council, battle, side.faction, "fight your battle" if way else "muster for battle")


def close(council: Council, overdue: Overdue) -> None:
    """End the orders or the battles now. A battle that is not settled here stays open beside the next round's."""
    if council.campaign.phase == "orders":
        telling.orders_closed(council)
        _join_battle(council, orders.reveal(council))
    elif overdue == "computer":
        _enter(council, "closing")
    else:
        for battle in council.campaign.open_battles:
            _file_if_finished(council, battle)
        _end_round(council)


def _end_round(council: Council) -> None:
    supply.upkeep(council)
    _next_round(council)


def end(council: Council) -> None:
    """A battle that has begun can still be filed."""
    _enter(council, "ended")
    council.change(orders={})
    telling.orders_closed(council)
    for battle in council.campaign.open_battles:
        if battle.way is None:
            aftermath.call_off(council, battle, "the campaign ended")
    leaders = [council.name(row.faction) for row in standings.table(council.campaign, council.books) if row.place == 1]
    text = f"The campaign ended, with {listing(leaders, 'and')} in first place."
    council.post("ruling", text)
    telling.ended(council, text)


def go_on(council: Council) -> None:
    while True:
        for battle in council.campaign.open_battles:
            _move_along(council, battle)
        campaign = council.campaign
        waiting = [battle for battle in campaign.open_battles if battle.round == campaign.round]
        if campaign.phase == "orders" and campaign.orders and not orders.awaited(council):
            close(council, campaign.terms.overdue)
        elif (campaign.phase == "battles" and not waiting) or (
            campaign.phase == "closing"
            and not any(fighting.runs_by_itself(council, each) for each in campaign.open_battles)
        ):
            _end_round(council)
        else:
            return


def _move_along(council: Council, battle: Battle) -> None:
    closing = council.campaign.phase == "closing" and bool(council.campaign.game)
    battle = fighting.unseat_leavers(council, battle)
    if closing and not battle.entered and council.match(battle) is None:
        battle = replace(battle, way=None, game_id=None)
    if battle.way is None:
        for side in battle.sides:
            if closing or (side.faction not in council.commanders and side.way != "computer"):
                battle = council.put_battle(battle, mustering.by_default(council, battle, side))
        _begin_if_agreed(council, battle)
    elif closing and fighting.is_playing(council.match(battle)) and not fighting.runs_by_itself(council, battle):
        fighting.to_the_computer(council, battle, *(side.faction for side in battle.sides))
    battle = council.battle(battle.number)
    if battle.is_open and (closing or not any(side.faction in council.commanders for side in battle.sides)):
        _file_if_finished(council, battle)


def _begin_if_agreed(council: Council, battle: Battle) -> None:
    if (way := fighting.agreed_way(battle)) == "withdraw":
        aftermath.walkover(council, battle)
    elif way:
        try:
            with council.resolver.database.together():
                fighting.begin(council, battle, way)
        except Refusal as refusal:
            logger.warning("Battle %d of campaign %s could not begin: %s", battle.number, council.id, refusal.detail)
            aftermath.call_off(council, battle, "the two forces could not be drawn up on its table")
        else:
            for side in battle.sides:
                telling.answered(council, side.faction, battle)


def _file_if_finished(council: Council, battle: Battle) -> None:
    """Only what the umpire saw is filed unconfirmed. A result that one side entered waits for a person."""
    if (sheet := aftermath.under_review(council, battle)) and sheet.by is None:
        aftermath.file(council, battle, sheet)


def attend(council: Council) -> None:
    """For the worker: whatever the time calls for."""
    campaign = council.campaign
    if campaign.remind_at and campaign.deadline and campaign.remind_at <= council.now:
        # After the site has been down, the reminder must still leave time to act on it.
        notice = (campaign.deadline - campaign.remind_at) // 2
        council.change(remind_at=None, deadline=max(campaign.deadline, council.now + notice))
        _remind(council)
    elif campaign.deadline and campaign.deadline <= council.now:
        close(council, campaign.terms.overdue)
    if battle := next((each for each in council.campaign.open_battles if fighting.runs_by_itself(council, each)), None):
        fighting.play_a_while(council, battle)


def _remind(council: Council) -> None:
    for faction in orders.awaited(council) if council.campaign.phase == "orders" else ():
        telling.orders_wanted(council, faction, reminder=True)
    for battle in council.campaign.open_battles if council.campaign.phase == "battles" else ():
        for side in battle.sides:
            if task := task_in(council, battle, side.faction):
                telling.battle_waits(council, battle, side.faction, f"time is short to {task}")


def task_in(council: Council, battle: Battle, faction: str) -> str | None:
    """What an open battle needs of this faction, to follow "to"."""
    if (side := battle.side_of(faction)) is None or not battle.is_open:
        return None
    if battle.way is None:
        return "muster" if side.way is None else "agree how to fight" if battle.against(faction).way else None
    if entered := aftermath.entered(council, battle):
        return "confirm the result" if entered.by != faction else None
    if (match := council.match(battle)) is None:
        return "enter the result"
    return "review the aftermath" if match.game.result else None if side.way == "computer" else "finish the battle"


def next_due(council: Council) -> int | None:
    campaign = council.campaign
    times = [each for each in (campaign.remind_at, campaign.deadline) if each]
    for battle in campaign.open_battles:
        if battle.way == "computer" and fighting.is_playing(council.match(battle)):
            times.append(council.now + LOOK_AGAIN_SECONDS * (not fighting.runs_by_itself(council, battle)))
    return min(times, default=None)
