"""A campaign as one reader may see it. Pages, JSON and spreadsheets are all made from this.

A sealed order and a picked force are their commander's alone: no role sees them. The public link names no person.
"""

from datetime import UTC, datetime
from typing import Literal

from msgspec.structs import asdict
from pydantic import BaseModel, Field

from app.campaigns import aftermath, mustering, orders, rounds, standings, supply
from app.campaigns.council import Council
from app.campaigns.state import Battle, Contingent, Faction, Kind, OrderKind, Phase, Sheet, Territory, Way
from app.db import clubs
from app.db.clubs import Role
from app.engine.campaigning import Condition, Serving

Stage = Literal["mustering", "fighting", "review", "filed", "called_off"]


class PartView(BaseModel):
    id: str
    name: str
    full: int
    lost: int
    wounded: int


class UnitView(BaseModel):
    name: str
    kind: str
    strength: int
    full: int
    parts: list[PartView]
    value: int = Field(description="Toward a battle's limit.")
    fit: bool
    fights: bool
    experience: int
    battles: int
    to_replace: int = Field(description="The supply that would bring it up to strength.")


class FactionView(BaseModel):
    id: str
    name: str
    initials: str
    colour: int
    commander: str | None = Field(description="A member's account.")
    at: str | None
    retired: bool
    has_ordered: bool
    supply: int
    place: int
    points: int
    won: int
    drawn: int
    lost: int
    ground: int
    points_by_round: list[int]
    units: list[UnitView]


class TerritoryView(BaseModel):
    id: str
    name: str
    x: int
    y: int
    links: list[str]
    table: str
    worth: int
    owner: str | None
    damage: list[str]


class UnitLossesView(BaseModel):
    lost: dict[str, int]
    wounded: dict[str, int]
    fate: str


class SheetView(BaseModel):
    stamp: str
    verdict: str
    winner: str | None
    text: str
    losses: dict[str, dict[str, UnitLossesView]]
    takes: str | None = Field(description="The territory that changes hands.")
    damage: list[str]
    entered_by: str | None = Field(description="A faction, or null for the umpire.")


class SideView(BaseModel):
    faction: str
    limit: int | None
    prize: str | None
    way: Way | None
    units: list[str] | None = Field(description="Null while they are that faction's secret.")


class BattleView(BaseModel):
    number: int
    round: int
    name: str
    territory: str | None
    table: str
    stage: Stage
    way: Way | None
    game_id: str | None
    has_report: bool
    sides: list[SideView] = Field(description="The attacker first.")
    sheet: SheetView | None
    task: str | None = Field(description="What it needs of the caller.")


class OrderView(BaseModel):
    order: OrderKind
    to: str | None
    units: list[str]


class CommandView(BaseModel):
    """What only a faction's commander is told."""

    faction: str
    order: OrderView | None
    can_attack: list[str]
    can_move_to: list[str]
    engaged: list[str] = Field(description="Its units that are picked for an open battle.")


class Task(BaseModel):
    text: str
    battle: int | None = None


class Headline(BaseModel):
    id: str
    club: str | None
    club_name: str
    name: str
    about: str
    kind: Kind
    game: str
    game_name: str
    round: int
    rounds: int
    phase: Phase
    deadline: datetime | None
    my_faction: str | None = Field(description="Its name.")
    tasks: list[Task] = Field(description="What waits for the caller.")


class CampaignView(Headline):
    role: Role | None
    public_key: str | None
    terms: dict[str, int | str]
    rates: dict[str, int]
    limit_in: str
    supply_in: str
    tables: list[str]
    table_names: dict[str, str]
    members: dict[str, str] = Field(description="Names, by account.")
    factions: dict[str, FactionView] = Field(description="In the order of the standings.")
    territories: dict[str, TerritoryView]
    battles: list[BattleView]
    command: CommandView | None


def headline(council: Council) -> Headline:
    campaign, mine = council.campaign, council.mine
    tasks = [Task(text="Give your order")] * (campaign.phase == "orders" and mine in orders.awaited(council))
    for battle in campaign.open_battles:
        if task := rounds.task_in(council, battle, mine or ""):
            tasks.append(Task(text=f"{task.capitalize()}: {battle.name}", battle=battle.number))
    return Headline(
        id=council.id,
        club=council.club_id if council.account else None,
        club_name=clubs.name_of(council.connection, council.club_id) or "",
        name=campaign.name,
        about=campaign.about,
        kind=campaign.kind,
        game=campaign.game,
        game_name=campaign.other_game or council.resolver.library.games[campaign.game].system.name,
        round=campaign.round,
        rounds=campaign.terms.rounds,
        phase=campaign.phase,
        deadline=datetime.fromtimestamp(campaign.deadline, UTC) if campaign.deadline else None,
        my_faction=council.name(mine) if mine else None,
        tasks=tasks,
    )


def view(council: Council) -> CampaignView:
    campaign, is_member = council.campaign, council.account is not None
    rules, series = (
        council.fielding.rules if campaign.game else None,
        standings.points_by_round(campaign, council.books),
    )
    return CampaignView(
        **dict(headline(council)),
        role=council.role,
        public_key=council.public_key,
        terms={key: value for key, value in asdict(campaign.terms).items() if key != "rates"},
        rates=asdict(council.rates),
        limit_in=rules.limit_in if rules else "",
        supply_in=rules.supply_in if rules else "",
        tables=list(campaign.tables),
        table_names=campaign.table_names,
        members={key: member.name for key, member in council.members.items() if is_member},
        factions={
            row.faction: _faction(council, council.faction(row.faction), row, series[row.faction])
            for row in standings.table(campaign, council.books)
        },
        territories={key: _territory(council, each) for key, each in campaign.territories.items()},
        battles=[_battle(council, each) for each in campaign.battles],
        command=_command(council, council.own_faction()) if council.mine else None,
    )


def _faction(council: Council, faction: Faction, row: standings.Standing, series: list[int]) -> FactionView:
    conditions = council.condition(faction.id)
    return FactionView(
        id=faction.id,
        name=faction.name,
        initials=_initials(faction.name),
        colour=faction.colour,
        commander=council.commanders.get(faction.id) if council.account else None,
        at=faction.at,
        retired=faction.retired,
        has_ordered=faction.id in council.campaign.orders,
        supply=council.books.sum(faction.id, "supply"),
        **{key: value for key, value in vars(row).items() if key != "faction"},
        points_by_round=series,
        units=[
            _unit(council, faction.id, each, conditions[name]) for name, each in council.serving(faction.id).items()
        ],
    )


def _initials(name: str) -> str:
    words = [word for word in name.split() if word.casefold() not in ("the", "of")] or [name]
    return (words[0][0] + words[-1][0]).upper() if len(words) > 1 else words[0][:2].capitalize()


def _unit(council: Council, faction: str, unit: Serving, condition: Condition) -> UnitView:
    lost, wounded = condition.lost, condition.wounded
    return UnitView(
        name=unit.name,
        kind=unit.kind,
        strength=sum(part.full - condition.missing(part) for part in unit.parts),
        full=sum(part.full for part in unit.parts),
        parts=[
            PartView(
                id=each.id, name=each.name, full=each.full, lost=lost.get(each.id, 0), wounded=wounded.get(each.id, 0)
            )
            for each in unit.parts
        ],
        value=unit.value,
        fit=unit.fit,
        fights=unit.fights,
        experience=council.books.sum(faction, "experience", unit.name),
        battles=council.books.sum(faction, "battles", unit.name),
        to_replace=supply.shortfall(council, faction, unit),
    )


def _territory(council: Council, territory: Territory) -> TerritoryView:
    planning = council.campaign.phase == "planning"
    return TerritoryView.model_validate(
        asdict(territory)
        | {
            "owner": territory.first_owner if planning else council.books.owners.get(territory.id),
            "damage": [scar.text for scar in council.books.scars.get(territory.id, ())],
        }
    )


def _battle(council: Council, battle: Battle) -> BattleView:
    sheet = battle.filed or aftermath.under_review(council, battle)
    is_open: Stage = "review" if sheet else "fighting" if battle.way else "mustering"
    stage: Stage = "called_off" if battle.called_off else "filed" if battle.filed else is_open
    # The two who are to enter a result need both forces. Anybody else waits until there is one.
    told = bool(council.account and (sheet or battle.side_of(council.mine)) and aftermath.can_be_told(council, battle))
    shown, has_game = battle.filed is not None or told, council.has_game(battle)
    return BattleView(
        number=battle.number,
        round=battle.round,
        name=battle.name,
        territory=battle.territory,
        table=battle.table,
        stage=stage,
        way=battle.way,
        game_id=battle.game_id if council.account and has_game else None,
        has_report=has_game and stage in ("review", "filed"),
        sides=[_side(council, side, shown) for side in battle.sides],
        sheet=_sheet(council, battle, sheet) if sheet and shown else None,
        task=rounds.task_in(council, battle, council.mine or ""),
    )


def _side(council: Council, side: Contingent, shown: bool) -> SideView:
    return SideView(
        faction=side.faction,
        limit=mustering.limit_of(council, side) if council.faction(side.faction).roster else None,
        prize=side.prize,
        way=side.way,
        units=list(side.units) if shown or side.faction == council.mine else None,
    )


def _sheet(council: Council, battle: Battle, sheet: Sheet) -> SheetView:
    return SheetView(
        stamp=aftermath.stamp(sheet),
        verdict=aftermath.verdict(council, battle, sheet),
        winner=sheet.winner,
        text=sheet.text,
        losses={
            key: {name: UnitLossesView(**asdict(each)) for name, each in units.items()}
            for key, units in sheet.losses.items()
        },
        takes=(battle.took[0] if battle.took else None) if battle.filed else aftermath.prize_of(council, battle, sheet),
        damage=[scar.text for scar in sheet.scars or ()],
        entered_by=sheet.by,
    )


def _command(council: Council, faction: Faction) -> CommandView:
    order = council.campaign.orders.get(faction.id)
    return CommandView(
        faction=faction.id,
        order=OrderView(order=order.kind, to=order.to, units=list(order.units)) if order else None,
        can_attack=orders.destinations(council, faction, "attack"),
        can_move_to=orders.destinations(council, faction, "move"),
        engaged=sorted(supply.engaged(council, faction.id)),
    )
