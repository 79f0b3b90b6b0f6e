"""Standing orders: a side's answers to out-of-turn questions, given in advance and decided from its view alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from app.engine.errors import Refusal, listing
from app.engine.questions import Action, AnyQuestion, Pick
from app.engine.state import PUBLIC, AnyGame, Id, Record, Unit
from app.engine.views import table_view

# `ask`, `never`, `when`, `computer`, or the id of one of a topic's fixed answers.
Answer = Id
Advise = Callable[[AnyGame, AnyQuestion], Action]


@dataclass(frozen=True)
class Chance:
    """One way of saying yes to a question: a shot, say, with its range and its odds from 0 to 1."""

    unit: str
    action: Action
    inches: float
    odds: float


class StandingOrder(Record, frozen=True):
    answer: Answer
    # The limits of `when`. One that is left out is always met.
    within: Annotated[float, Meta(gt=0, le=1000)] | None = None
    percent: Annotated[int, Meta(ge=0, le=100)] | None = None

    def takes(self, chance: Chance) -> bool:
        near = self.within is None or round(chance.inches, 1) <= self.within
        # Rounded as the page shows them, so that a shot shown as 40% meets an order for 40%.
        return self.answer == "when" and near and round(100 * chance.odds) >= (self.percent or 0)


ASK, NEVER, COMPUTER = StandingOrder("ask"), StandingOrder("never"), StandingOrder("computer")


def _unit_named(view: AnyGame, question: AnyQuestion) -> Iterable[str]:
    return [question.unit] if isinstance(question, Pick) and question.unit in view.units and question.unit else []


@dataclass(frozen=True)
class Fixed:
    """A further answer that a topic names for itself, such as "all the dice". `give` must be legal."""

    id: str
    label: str
    give: Callable[[AnyGame, AnyQuestion], Action]


@dataclass(frozen=True, kw_only=True)
class Topic:
    """A kind of out-of-turn question. Its id is a Pick's `topic`, or another question's stored name after the dot."""

    id: str
    name: str
    text: str
    default: StandingOrder
    # What `never` does here, in a few words.
    never: str
    # The answer that it gives, where that is not the question's fallback.
    declined: Action | None = None
    # For a topic without `chances`.
    fixed: tuple[Fixed, ...] = ()
    # Other questions that the same order answers.
    also: tuple[str, ...] = ()
    by_unit: bool = True
    # The house-rule module that asks it, if one does.
    module: str | None = None
    # With these a player can set a condition; without, the computer can be left to answer.
    chances: Callable[[AnyGame, AnyQuestion], Iterable[Chance]] | None = None
    # The units and face-down markers that might answer. It is given only what is open to everyone.
    concerns: Callable[[AnyGame, AnyQuestion], Iterable[str]] = _unit_named

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(self.labels)

    @property
    def labels(self) -> dict[Answer, str]:
        last = {"when": "When, as below"} if self.chances else {"computer": "Let the computer answer"}
        return {"ask": "Ask me", "never": self.never} | {each.id: each.label for each in self.fixed} | last


OTHER = Topic(
    id="other",
    name="Anything else",
    text="Any other out-of-turn question for which the rules give an answer for an absent player.",
    default=NEVER,
    never="Give the rules' answer",
    by_unit=False,
)


class Standing(Record, frozen=True, kw_only=True):
    """A seat's standing orders, by topic and then by unit. A unit follows its side, and a side the topic's default."""

    side: dict[Id, StandingOrder] = {}
    units: dict[Id, dict[Id, StandingOrder]] = {}

    def order(self, topic: Topic, unit_id: str | None = None) -> StandingOrder:
        return self.units.get(topic.id, {}).get(unit_id or "") or self.side.get(topic.id, topic.default)


@dataclass(frozen=True)
class Decision:
    action: Action
    # Hidden units that were set to "ask me" and were not asked, since the pause would have told.
    unasked: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Doctrine:
    """What a system declares, so that its players can leave standing orders."""

    topics: tuple[Topic, ...] = ()
    # Questions that follow from a player's own wish to be asked, and so are never answered for them.
    in_person: tuple[str, ...] = ()
    # The side whose go it is, if any. Its player is at the table, and is asked everything.
    whose_go: Callable[[AnyGame], str | None] = lambda view: None
    # Whether a side's unit is one that can be given orders.
    takes_orders: Callable[[Unit], bool] = lambda unit: True
    # What `within` is measured in.
    length: str = "inches"

    @property
    def all_topics(self) -> tuple[Topic, ...]:
        return (*self.topics, OTHER)

    def topics_in(self, view: AnyGame) -> list[Topic]:
        return [topic for topic in self.all_topics if topic.module is None or topic.module in view.modules]

    def units(self, view: AnyGame, side: str) -> list[Unit]:
        own = (unit for unit in view.units.values() if unit.side == side and view.may_order(unit.id))
        return [unit for unit in own if self.takes_orders(unit)]

    def always_ask(self) -> Standing:
        return Standing(side={topic.id: ASK for topic in self.all_topics})

    def check(self, view: AnyGame, side: str, standing: Standing) -> None:
        """Says the same of an enemy's hidden unit as of one that does not exist."""
        topics = {topic.id: topic for topic in self.all_topics}
        own = [unit.id for unit in view.units.values() if unit.side == side and view.may_order(unit.id)]
        for topic_id in (*standing.side, *standing.units):
            if topic_id not in topics:
                raise Refusal(f"There is no standing order called {topic_id!r}. Use {listing(topics)}.")
            topic, by_unit = topics[topic_id], standing.units.get(topic_id, {})
            if by_unit and not topic.by_unit:
                raise Refusal(f"“{topic.name}” is set for the whole side. Leave the units out.")
            if strangers := [unit_id for unit_id in by_unit if unit_id not in own]:
                yours = listing(unit.id for unit in self.units(view, side))
                raise Refusal(f"You have no unit {strangers[0]!r}. Give orders to {yours}.")
            for order in (standing.order(topic), *by_unit.values()):
                if order.answer not in topic.answers:
                    raise Refusal(f"“{topic.name}” cannot be {order.answer!r}. Choose {listing(topic.answers)}.")
                if order.answer != "when" and order != StandingOrder(order.answer):
                    raise Refusal("A range or a percentage goes with the answer 'when'. Leave them out.")

    def decide(self, view: AnyGame, question: AnyQuestion, standing: Standing, advise: Advise) -> Decision | None:
        """None if the player is to be asked. That depends on no hidden unit, and on no order given to one."""
        name = question.topic if isinstance(question, Pick) else question.stored_as.partition(".")[2]
        topic = next((each for each in self.topics if name in (each.id, *each.also)), OTHER)
        in_the_open = list(topic.concerns(table_view(view, PUBLIC), question))
        # A face-down marker concerns every seat of its side, or the pause would tell whose unit is under it.
        own = [key for key in in_the_open if view.may_order(key) or not self.takes_orders(view.units[key])]
        if ASK in ([standing.order(topic, unit_id) for unit_id in own] if in_the_open else [standing.order(topic)]):
            return None
        if name in self.in_person or (fallback := topic.declined or question.fallback(view)) is None:
            return None
        if topic.chances:
            chances = [chance for chance in topic.chances(view, question) if view.may_order(chance.unit)]
            taken = [chance for chance in chances if standing.order(topic, chance.unit).takes(chance)]
            action = max(taken, key=lambda chance: chance.odds).action if taken else fallback
            units = list(dict.fromkeys(chance.unit for chance in chances))
        else:
            units = list(_unit_named(view, question))
            givers = {COMPUTER.answer: advise} | {each.id: each.give for each in topic.fixed}
            give = givers.get(standing.order(topic, *units).answer)
            action = give(view, question) if give else fallback
        return Decision(action, tuple(unit_id for unit_id in units if standing.order(topic, unit_id) == ASK))
