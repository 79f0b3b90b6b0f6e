"""Named house-rule sets. A game copies one when it starts, and keeps no tie to it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import to_builtins

from app.clubs.access import changing, reading
from app.db import clubs
from app.db.accounts import Account
from app.db.clubs import Membership, RuleSet
from app.db.database import Connection, Database
from app.engine.errors import Refusal, listing
from app.engine.modules import toggles
from app.engine.options import settle
from app.engine.state import HouseRule
from app.library.catalogue import Installed, Library
from app.library.house_rules import Phrasebook, check_together, rule_from
from app.resolver.creation import NewGame
from app.resolver.errors import NotFound, SignInFirst
from app.resolver.text import one_line
from app.settings import MAX_CLUB_NAME, MAX_RULE_SETS

_GONE = "There is no such set of house rules in your club. It may have been deleted."


@dataclass(frozen=True)
class RuleSets:
    database: Database
    library: Library

    def of(self, me: Account, club_id: str) -> list[RuleSet]:
        with reading(self.database, me, club_id) as connection:
            return list(clubs.rule_sets_of(connection, club_id).values())

    def get(self, me: Account, club_id: str, rule_set_id: str) -> RuleSet:
        with reading(self.database, me, club_id) as connection:
            return _find(connection, club_id, rule_set_id)

    def within_reach(self, me: Account | None, game: str | None = None) -> list[tuple[Membership, RuleSet]]:
        if me is None:
            return []
        with self.database.reading() as connection:
            mine = clubs.clubs_of(connection, me.id).values()
            found = [(club, each) for club in mine for each in clubs.rule_sets_of(connection, club.id).values()]
        return [(club, each) for club, each in found if game in (None, each.game)]

    def save(
        self,
        me: Account,
        club_id: str,
        game: str,
        name: str,
        modules: Mapping[str, Mapping[str, str]],
        options: Mapping[str, str],
        replacing: str | None = None,
        house_rules: Sequence[HouseRule] = (),
    ) -> RuleSet:
        """A new set, or one in place of the set whose id is `replacing`."""
        with changing(self.database, me, club_id, "referee") as connection:
            # Campaigns choose a set for its game.
            if replacing is not None and _find(connection, club_id, replacing).game != game:
                raise Refusal("A set cannot be moved to another game. Make a new one.")
            rules = self.rules_of(game)
            toggles(rules.modules, modules)
            settle(rules.system.options, options)
            check_together(house_rules)
            for rule in house_rules:
                Phrasebook(rules.system).check(rule)
            name = one_line(name, "A set's name", MAX_CLUB_NAME, required=True)
            others = [each for each in clubs.rule_sets_of(connection, club_id).values() if each.id != replacing]
            if any(each.game == game and each.name.casefold() == name.casefold() for each in others):
                raise Refusal(f"The club already has a set called {name} for this game. Choose another name.")
            if len(others) >= MAX_RULE_SETS:
                raise Refusal(f"A club can keep {MAX_RULE_SETS} sets of house rules. Delete one first.")
            chosen = {module: dict(modules[module]) for module in sorted(modules)}
            copies = [to_builtins(rule) for rule in house_rules]
            saved = RuleSet(replacing or secrets.token_hex(8), game, name, chosen, dict(options), copies)
            clubs.put_rule_set(connection, club_id, saved)
        return saved

    def delete(self, me: Account, club_id: str, rule_set_id: str) -> None:
        with changing(self.database, me, club_id, "referee") as connection:
            clubs.remove_rule_set(connection, club_id, _find(connection, club_id, rule_set_id).id)

    def applied(self, me: Account | None, rule_set_id: str | None, wanted: NewGame) -> NewGame:
        """With that set, if one is named, in place of its modules, options and written house rules."""
        if not rule_set_id:
            return wanted
        if me is None:
            raise SignInFirst("Sign in to play by a club's house rules.")
        chosen = next((each for _, each in self.within_reach(me) if each.id == rule_set_id), None)
        if chosen is None:
            raise NotFound(_GONE)
        system = self.library.scenario(wanted.scenario)[0].system
        if chosen.game != system.id:
            raise Refusal(f"{chosen.name} is a set for another game. Choose one for {system.name}.")
        return replace(wanted, modules=chosen.modules, options=chosen.options, house_rules=written_in(chosen))

    def rules_of(self, game: str) -> Installed:
        if game not in self.library.games:
            raise Refusal(f"There is no game {game[:40]!r}. Choose {listing(self.library.games)}.")
        return self.library.games[game]


def written_in(rule_set: RuleSet) -> list[HouseRule]:
    return [rule_from(each) for each in rule_set.house_rules]


def _find(connection: Connection, club_id: str, rule_set_id: str) -> RuleSet:
    if found := clubs.rule_sets_of(connection, club_id).get(rule_set_id):
        return found
    raise NotFound(_GONE)
