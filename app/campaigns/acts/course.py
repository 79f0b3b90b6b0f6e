"""The organiser's acts on the campaign as a whole."""

import secrets
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict
from pydantic import Field

from app.campaigns import rounds
from app.campaigns.acts.base import LONGEST_NAME, OrganisersAct, Word, require_moment, require_started, require_unended
from app.campaigns.acts.ground import adopt_table
from app.campaigns.council import Council
from app.campaigns.state import Overdue, Terms
from app.engine.errors import Refusal
from app.resolver.errors import Stale
from app.resolver.text import one_line
from app.settings import MAX_MESSAGE


class Settle(OrganisersAct):
    """Change the settings that are given. New rates count from now on, and new times from the next deadline."""

    type: Literal["settings"]
    name: str | None = None
    about: str | None = None
    terms: dict[Word, int | Word] = Field({}, description="Any of the view's `terms`.")
    rates: dict[Word, int] = Field({}, description="Any of the view's `rates`.")
    tables: list[Word] | None = Field(None, description="The scenarios that a league takes in turn.")

    def carry_out(self, council: Council) -> None:
        before = council.campaign
        if self.name is not None:
            council.change(name=one_line(self.name, "A campaign's name", LONGEST_NAME, required=True))
        if self.about is not None:
            council.change(about=one_line(self.about, "The description", MAX_MESSAGE))
        council.change(terms=self._terms(council))
        if self.tables is not None and before.kind == "league" and before.game:
            if not self.tables:
                raise Refusal("Choose at least one table for the league's battles.")
            council.change(tables=tuple(dict.fromkeys(adopt_table(council, each) for each in self.tables)))
        old, new = (asdict(each) | asdict(each.rates) for each in (before.terms, council.campaign.terms))
        changed = [key for key in new if key != "rates" and new[key] != old[key]]
        if changed and before.phase != "planning":
            told = (
                "the house rules" if key == "rule_set" else f"{key} from {old[key]} to {new[key]}" for key in changed
            )
            council.post("ruling", f"The settings were changed: {', '.join(told).replace('_', ' ')}.")

    def _terms(self, council: Council) -> Terms:
        campaign = council.campaign
        wanted: dict[str, Any] = asdict(campaign.terms) | self.terms | {"rates": asdict(council.rates) | self.rates}
        try:
            terms = msgspec.convert(wanted, Terms, strict=False)
        except msgspec.ValidationError as error:
            fault, _, where = str(error).partition(" - at ")
            setting = where.strip("`").rpartition(".")[2].replace("_", " ")
            raise Refusal(f"The setting {f'for {setting} ' * bool(setting)}cannot be used: {fault[:120]}.") from None
        if terms.rounds < campaign.round:
            raise Refusal(f"The campaign is in round {campaign.round} already, so it cannot have fewer.")
        if terms.rule_set not in ("", campaign.terms.rule_set, *council.rule_sets):
            raise Refusal("The club has no such house-rule set for this game.")
        return terms


class Start(OrganisersAct):
    """Factions that were given no ground share what is free."""

    type: Literal["start"]

    def carry_out(self, council: Council) -> None:
        if council.campaign.phase != "planning":
            raise Stale("The campaign has started already.")
        rounds.start(council)


class Close(OrganisersAct):
    """Do now what the deadline would do."""

    type: Literal["close"]
    round: int
    phase: Literal["orders", "battles", "closing"]
    overdue: Overdue | None = Field(None, description="For unfinished battles, in place of the campaign's setting.")

    def carry_out(self, council: Council) -> None:
        require_moment(council, self.round, self.phase)
        council.post("ruling", f"The round's {'orders' if self.phase == 'orders' else 'battles'} were closed.")
        rounds.close(council, self.overdue or council.campaign.terms.overdue)


class SetDeadline(OrganisersAct):
    type: Literal["set_deadline"]
    round: int
    phase: Literal["orders", "battles"]
    hours: int = Field(ge=0, le=24 * 90, description="From now, or 0 for no deadline.")

    def carry_out(self, council: Council) -> None:
        require_moment(council, self.round, self.phase)
        rounds.set_deadline(council, self.hours)
        council.post("ruling", f"The deadline was {f'set {self.hours} hours ahead' if self.hours else 'lifted'}.")


class End(OrganisersAct):
    type: Literal["end"]

    def carry_out(self, council: Council) -> None:
        require_started(council)
        require_unended(council)
        rounds.end(council)


class Publish(OrganisersAct):
    """Make a link at which anyone can follow the campaign, or take it away for good."""

    type: Literal["publish"]
    public: bool

    def carry_out(self, council: Council) -> None:
        council.public_key = (council.public_key or secrets.token_hex(16)) if self.public else None
