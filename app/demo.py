"""Fills a new site with a club, a campaign in its third round and games in progress, by really playing them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from app.campaigns import views
from app.campaigns.acts import ACTS
from app.campaigns.service import NewCampaign
from app.campaigns.views import CampaignView
from app.db.accounts import Account
from app.db.clubs import Role
from app.engine.errors import Refusal
from app.resolver import computer, creation, holding
from app.site import Site

_COMMANDS: dict[str, tuple[Role, str]] = {
    "Blue": ("organiser", "Eastern Association"),
    "Red": ("referee", "The King's Army"),
    "Green": ("member", "Northern Horse"),
    "Purple": ("member", "Western Levies"),
}
ROUNDS_PLAYED = 2
ACTIONS_INTO_A_GAME = 14


@dataclass(frozen=True)
class SignIn:
    account: Account
    role: Role
    password: str


def fill(site: Site, progress: Callable[[str], None]) -> list[SignIn]:
    """All of it or, if anything fails, nothing."""
    with site.resolver.database.together():
        if not site.accounts.is_first():
            raise Refusal("This site has accounts already, and the demo is for a new one. Give it another --data-dir.")
        people = [_sign_up(site, colour, role) for colour, (role, _) in _COMMANDS.items()]
        accounts = [each.account for each in people]
        club_id = _club(site, people)
        _Campaign(site, accounts, club_id).play(progress)
        progress("Starting a game of each kind")
        for number, game_id in enumerate(site.resolver.library.games):
            _game_in_progress(site, game_id, accounts[0], accounts[1 + number % (len(accounts) - 1)])
    return people


def _sign_up(site: Site, colour: str, role: Role) -> SignIn:
    password = secrets.token_hex(6)
    return SignIn(site.accounts.create(f"{colour} Player", f"{colour.lower()}@example.org", password), role, password)


def _club(site: Site, people: list[SignIn]) -> str:
    organiser, library = people[0].account, site.resolver.library
    club_id = site.clubs.found(organiser, "The Demonstration Club").id
    for person in people[1:]:
        link = site.invitations.make(organiser, club_id, person.role)
        site.invitations.accept(person.account, link.token or "")
        site.invitations.revoke(organiser, club_id, link.id)
    for game_id, game in library.games.items():
        scenario = library.scenarios_of(game_id)[1]
        force = site.forces.add(organiser.key, site.forces.of_side(scenario.id, scenario.sides[0].id))
        site.libraries.put_in(organiser, club_id, force.id)
        site.rule_sets.save(organiser, club_id, game_id, "Every house rule", {key: {} for key in game.modules}, {})
    site.libraries.put_in(organiser, club_id, site.scenarios.copy(organiser.key, next(iter(library.scenarios))).id)
    return club_id


class _Campaign:
    def __init__(self, site: Site, accounts: list[Account], club_id: str) -> None:
        self.site, self.accounts = site, accounts
        about = "Four armies contend for one island. Every battle so far was fought out by the computer."
        wanted = NewCampaign(
            club=club_id,
            name="The War of the Four Armies",
            about=about,
            game=site.resolver.library.scenario("marston-moor")[0].system.id,
            tables=["marston-moor", "the-crossing", "powick-bridge"],
        )
        self.id = site.campaigns.create(accounts[0], wanted)

    def play(self, progress: Callable[[str], None]) -> None:
        organiser, *others = self.accounts
        for number, (account, (_, name)) in enumerate(zip(self.accounts, _COMMANDS.values(), strict=True)):
            roster = f"marston-moor/{'royalists' if number % 2 else 'allies'}"
            self._act(account, "add_faction", name=name, roster=roster, commander=account.id)
        self._act(organiser, "start")
        self._act(organiser, "publish", public=True)
        for number in range(1, ROUNDS_PLAYED + 1):
            progress(f"Fighting round {number} of the campaign")
            for account in self.accounts:
                self._order(account)
            self._fight(number)
        # The first order left to give is the organiser's.
        for account in others:
            self._order(account)

    def _act(self, account: Account, kind: str, **fields: Any) -> None:
        self.site.campaigns.act(account, self.id, ACTS.validate_python({"type": kind, **fields}))

    def _view(self, account: Account) -> CampaignView:
        with self.site.campaigns.reading(account, self.id) as council:
            return views.view(council)

    def _order(self, account: Account) -> None:
        """The richest ground within reach, unless the army has lost a third of its strength."""
        seen = self._view(account)
        assert seen.command
        units, targets = seen.factions[seen.command.faction].units, seen.command.can_attack
        if targets and 3 * sum(unit.strength for unit in units) > 2 * sum(unit.full for unit in units):
            self._act(
                account,
                "order",
                round=seen.round,
                order="attack",
                to=max(targets, key=lambda key: seen.territories[key].worth),
            )
        else:
            self._act(account, "order", round=seen.round, order="refit")

    def _fight(self, number: int) -> None:
        for account in self.accounts:
            for battle in (each for each in self._view(account).battles if each.task == "muster"):
                try:
                    self._act(account, "muster", battle=battle.number, way="computer")
                except Refusal:
                    # The dice may have left it nothing to send.
                    self._act(account, "muster", battle=battle.number, way="withdraw")
        while self.site.campaigns.attend(datetime.now(UTC)):
            pass
        for battle in self._view(self.accounts[0]).battles:
            if battle.round == number and battle.sheet:
                self._act(self.accounts[0], "confirm", battle=battle.number, sheet=battle.sheet.stamp)


def _game_in_progress(site: Site, game_id: str, *players: Account) -> None:
    scenario = site.resolver.library.scenarios_of(game_id)[0]
    match = creation.create(site.resolver, creation.NewGame(scenario=scenario.id, origin="Started by the demo")).match
    with site.resolver.locked(match.id) as sitting:
        for side, account in zip(scenario.sides, players, strict=True):
            holding.appoint(sitting, side.id, account)
    for _ in range(ACTIONS_INTO_A_GAME):
        with site.resolver.locked(match.id) as sitting:
            if seat := next((each for each in sitting.match.players if each.owes_move), None):
                computer.answer_for(sitting, seat)
