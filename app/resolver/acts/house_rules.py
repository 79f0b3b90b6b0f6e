"""Bringing a written house rule into a game that has begun."""

from typing import Any, Literal

from pydantic import Field

from app.engine.errors import Refusal
from app.engine.state import AnyGame
from app.engine.umpire import AnyUmpire
from app.library.house_rules import check_together, rule_from
from app.resolver.acts.base import TableAct, Told
from app.resolver.match import Seat
from app.resolver.sitting import Sitting


class AddHouseRule(TableAct):
    type: Literal["add_house_rule"]
    rule: dict[str, Any] = Field(description="The `rule` of a house rule, as `/house-rules` gives it. It starts on.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        rule, book = rule_from(self.rule), sitting.library.phrasebook(sitting.match.system.id)
        book.check(rule)
        if any(each.id == rule.id for each in view.setup.house_rules):
            advice = "Switch that one on or off. To play by a new version, give it another name."
            raise Refusal(f"This game already has a house rule cited as {rule.cited_as}. {advice}")
        check_together((*view.setup.house_rules, rule))
        # In full, since players may have to vote on it, and a rewind takes it out of the game again.
        said = book.sentence(rule).removesuffix(".")
        return Told(f"add the house rule “{rule.name}” ({rule.cited_as}): {said[0].lower()}{said[1:]}")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        rule = rule_from(self.rule)
        umpire.amend_setup(house_rules=(*umpire.whole.setup.house_rules, rule))
        umpire.switch(rule.id, {})
