"""Adding, changing, reassigning and retiring factions."""

from itertools import count
from typing import Literal

from msgspec.structs import replace
from pydantic import Field

from app.campaigns import aftermath, fighting, orders, telling
from app.campaigns.acts.base import (
    LONGEST_NAME,
    Act,
    OrganisersAct,
    Word,
    reason_of,
    require_started,
    require_unended,
    unused_id,
)
from app.campaigns.council import Council
from app.campaigns.ledger import Posting
from app.campaigns.state import Faction
from app.engine.errors import Refusal
from app.engine.forces import Force
from app.resolver.text import one_line
from app.settings import MAX_FACTIONS
from app.shelf.forces import Forces


def _name(council: Council, text: str, but_for: str = "") -> str:
    name = one_line(text, "A faction's name", LONGEST_NAME, required=True)
    if any(
        each.name.casefold() == name.casefold() and key != but_for for key, each in council.campaign.factions.items()
    ):
        raise Refusal(f"There is a faction called {name} already. Choose another name.")
    return name


def _roster(council: Council, source: str) -> Force | None:
    """The campaign keeps its own copy."""
    campaign = council.campaign
    if not source:
        if campaign.game and campaign.kind == "map":
            raise Refusal("On a map every faction needs a roster. Choose a force for it.")
        return None
    if not campaign.game:
        raise Refusal(f"Sandtable has no rosters for {campaign.other_game}. Leave the roster out.")
    forces, (scenario, _, side) = Forces(council.shelf, council.resolver.library), source.partition("/")
    force = forces.of_side(scenario, side) if side else forces.get(council.key, source).force
    if force.game != campaign.game:
        raise Refusal(f"{force.name} is a force for another game.")
    if fault := next(
        (each for each in forces.library.builder(force.game).appraise(force).faults if not each.warning), None
    ):
        raise Refusal(f"{force.name} cannot take the field yet. {fault.text}", fault.rule)
    return force


def _require_free(council: Council, account_id: str, faction: str | None) -> None:
    if account_id not in council.members:
        raise Refusal("A commander must be a member of the club. Invite them first.")
    name = council.members[account_id].name
    if any(who == account_id and key != faction for key, who in council.commanders.items()):
        raise Refusal(f"{name} commands a faction already, and would know both factions' secrets.")
    led_another = any(account_id in each.known_to for key, each in council.campaign.factions.items() if key != faction)
    if led_another and any(battle.game_id and battle.side_of(faction) for battle in council.campaign.open_battles):
        raise Refusal(f"{name} has commanded a rival, and can take this faction only when its battles are over.")


class AddFaction(Act):
    """Any member can enrol a faction of their own until the start. An organiser can add one at any time, for anyone."""

    type: Literal["add_faction"]
    name: str
    roster: Word = Field(
        "", description="A stored force's id, or a scenario's and one of its sides: `marston-moor/allies`."
    )
    commander: Word | None = Field(None, description="A member's account. With none, the computer fights its battles.")
    home: Word | None = Field(None, description="Its first territory, which one that joins after the start needs.")

    def perform(self, council: Council) -> None:
        campaign, started = council.campaign, council.campaign.phase != "planning"
        if started or self.home or not council.account or self.commander != council.account.id:
            council.require("organiser")
        require_unended(council)
        if len(campaign.factions) >= MAX_FACTIONS:
            raise Refusal(f"A campaign has at most {MAX_FACTIONS} factions, those that have retired included.")
        if self.commander:
            _require_free(council, self.commander, None)
        if started and campaign.kind == "map" and not self.home:
            raise Refusal("A faction that joins now needs a territory to start from. Choose one.")
        name, home = _name(council, self.name), council.territory(self.home) if self.home else None
        colour = next(n for n in count() if all(each.colour != n for each in campaign.factions.values()))
        key = unused_id(name, campaign.factions, "faction")
        faction = Faction(id=key, name=name, colour=colour, roster=_roster(council, self.roster))
        council.put_faction(faction)
        council.appoint(key, self.commander)
        if not started:
            first = {home.id: replace(home, first_owner=key)} if home else {}
            council.change(territories=campaign.territories | first)
            return
        if home:
            council.require_quiet(home)
        postings = [Posting(key, "supply", council.rates.starting_supply * bool(faction.roster))]
        postings += council.books.conveyance(home.id, key) if home else []
        council.post("ruling", f"{name} joined the campaign.", postings, appointed=self.commander)
        orders.fall_back(council)
        if campaign.phase == "orders":
            telling.orders_wanted(council, key)


class EditFaction(Act):
    """For its commander or an organiser. A roster can be changed only until the start."""

    type: Literal["edit_faction"]
    faction: Word
    name: str
    roster: Word | None = None

    def perform(self, council: Council) -> None:
        if self.faction != council.mine:
            council.require("organiser")
        faction = council.faction(self.faction)
        name, started = _name(council, self.name, faction.id), council.campaign.phase != "planning"
        if self.roster is not None and started:
            raise Refusal("Once the campaign has started, a roster changes only through its ledger.")
        council.put_faction(
            replace(faction, name=name, roster=faction.roster if self.roster is None else _roster(council, self.roster))
        )
        if started and name != faction.name:
            council.post("ruling", f"{faction.name} took the name {name}.")


class Reassign(Act):
    """The new commander takes over its battles in play, and the old one loses them. A commander can also resign."""

    type: Literal["reassign"]
    faction: Word
    commander: Word | None = Field(description="A member's account, or null to leave it to the computer.")

    def perform(self, council: Council) -> None:
        if self.commander or self.faction != council.mine:
            council.require("organiser")
        faction = council.active_faction(self.faction)
        if self.commander == council.commanders.get(faction.id):
            return
        if self.commander:
            _require_free(council, self.commander, faction.id)
        _change_hands(council, faction, self.commander)
        if council.campaign.phase != "planning":
            text = f"{faction.name} {'was given a new commander' if self.commander else 'was left to the computer'}."
            council.post("ruling", text, appointed=self.commander)


def _change_hands(council: Council, faction: Faction, commander: str | None) -> None:
    """A sealed order and a picked force are dropped, so that taking a faction is no way to read them."""
    telling.answered(council, faction.id)
    battles = [(battle, side) for battle in council.campaign.open_battles if (side := battle.side_of(faction.id))]
    for battle, _ in battles:
        telling.answered(council, faction.id, battle)
    council.appoint(faction.id, commander)
    council.change(orders={key: order for key, order in council.campaign.orders.items() if key != faction.id})
    if council.campaign.phase == "orders":
        telling.orders_wanted(council, faction.id)
    for battle, side in battles:
        if battle.way is None:
            council.put_battle(battle, replace(side, way=None, units={}))
        elif commander and fighting.is_playing(council.match(battle)):
            side = replace(side, way="online")
            battle = council.put_battle(replace(battle, way="online"), side)
        fighting.reseat(council, battle, side)
        # The game sends its own notice of a move that is owed.
        if not fighting.owes_a_move(council, battle, side):
            telling.battle_waits(council, battle, faction.id, "take over this battle")


class Retire(Act):
    """Its ground goes to nobody, and it loses its open battles. Before the start it is simply removed."""

    type: Literal["retire"]
    faction: Word

    def perform(self, council: Council) -> None:
        planning = council.campaign.phase == "planning"
        if not (planning and self.faction == council.mine):
            council.require("organiser")
        require_unended(council)
        faction, campaign = council.active_faction(self.faction), council.campaign
        if planning:
            council.appoint(faction.id, None)
            freed = {
                key: replace(each, first_owner=None)
                for key, each in campaign.territories.items()
                if each.first_owner == faction.id
            }
            others = {key: each for key, each in campaign.factions.items() if key != faction.id}
            council.change(factions=others, territories=campaign.territories | freed)
            return
        for battle in (each for each in campaign.open_battles if each.side_of(faction.id)):
            aftermath.give_up(council, battle, faction.id)
        _change_hands(council, faction, None)
        postings = [each for key in council.books.ground(faction.id) for each in council.books.conveyance(key, None)]
        council.put_faction(replace(council.faction(faction.id), retired=True, at=None))
        council.post("ruling", f"{faction.name} retired from the campaign.", postings)


class Adjust(OrganisersAct):
    """An entry by hand. `lost` and `wounded` name a unit and a part, and `experience` a unit."""

    type: Literal["adjust"]
    faction: Word
    tally: Literal["supply", "points", "experience", "lost", "wounded"]
    amount: int = Field(ge=-1_000_000, le=1_000_000)
    unit: Word = ""
    part: Word = ""
    reason: str

    def carry_out(self, council: Council) -> None:
        require_started(council)
        faction, reason, unit, part = council.faction(self.faction), reason_of(self.reason), "", ""
        if self.tally != "points" and not faction.roster:
            raise Refusal(f"{faction.name} has no roster, so only its points can be adjusted.")
        if self.tally not in ("supply", "points"):
            if (serving := council.serving(faction.id).get(unit := self.unit)) is None:
                raise Refusal(f"Say which unit of {faction.name} that is for.")
            parts = [each.id for each in serving.parts]
            if self.tally != "experience" and (part := self.part or "".join(parts[:1])) not in parts:
                raise Refusal(f"{unit} has no part {part[:40]!r}. It has {', '.join(parts) or 'none'}.")
        posting = Posting(faction.id, self.tally, self.amount, unit, part)
        if council.within_bounds([posting]) != [posting]:
            raise Refusal("That would change nothing, take a count below nothing, or cost a unit more than it has.")
        council.post("ruling", f"The books of {faction.name} were adjusted (“{reason}”).", [posting])
