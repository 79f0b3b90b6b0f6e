"""The sequence of play (PW-TS-1, PW-TS-2), with the activation die and the cards (PW-OP-6, PW-OP-8, PW-OP-9)."""

from math import ceil

from app.engine.options import Choice
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.portable.activation import GiveOrders
from app.rules.portable.artillery import ArtilleryPhase
from app.rules.portable.state import Battle, Card, Umpire
from app.rules.portable.victory import (
    CARDS_A_TURN,
    CheckArmies,
    EndOfTurn,
    exhaustion_point,
    exhaustion_rules,
    starting_sp,
)


@stored("portable.opening")
class Opening(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        game, setup, board = umpire.game, umpire.game.setup, umpire.game.setup.board
        cells = "hexes" if board.shape == "hex" else "squares"
        rules = ["PW-GR-1", "PW-GR-9" if board.shape == "hex" else "PW-GR-2", *setup.rules]
        rules += [terrain.rule for terrain in setup.terrain.values() if terrain.rule]
        umpire.log(f"{setup.name}: {board.columns} by {board.rows} {cells}, for {setup.turns} turns.", *rules)
        for side in setup.sides:
            army = [unit for unit in game.units.values() if unit.side == side.id]
            rules = sorted({setup.types[unit.type].rule for unit in army})
            if any(setup.types[unit.type].sheet_sp for unit in army):
                rules.append("PW-OP-1" if setup.options["strength"] == "sheet" else "PW-UN-2")
            if any(setup.types[unit.type].rule in ("PW-UN-5", "PW-UN-6", "PW-UN-7") for unit in army):
                rules.append("PW-UN-8")
            rules += ["PW-OP-2"] * (setup.options["quality_sp"] == "on") + exhaustion_rules(game)
            strength = f"{len(army)} units of {starting_sp(game, side.id)} SP in all"
            text = f"{side.name} drew up {strength}, to be exhausted on losing {exhaustion_point(game, side.id)}."
            umpire.log(text, *rules, side=side.id)


@stored("portable.sequence")
class Sequence(Step, frozen=True):
    """Moves to the next phase and leaves its work to other steps, so that cancelling one of those never loops."""

    def run(self, umpire: Umpire) -> None:
        setup, progress = umpire.game.setup, umpire.game.progress
        match progress.phase:
            case "set_up" | "end":
                self._begin(umpire)
            case "artillery":
                umpire.advance(phase="initiative", side=setup.sides[0].id)
                umpire.then(Initiative())
            case "initiative" | "first":
                side, first = progress.side or setup.sides[0].id, progress.phase == "initiative"
                side = side if first else setup.opponent(side)
                umpire.advance(phase="first" if first else "second", side=side, left=None, active=None)
                umpire.then(*[ActivationDie(side)] * (setup.options["activation"] == "die"), GiveOrders(side))
            case "second" | "card":
                umpire.advance(phase="end", side=None, left=None, active=None)
                umpire.then(CheckArmies(), EndOfTurn())

    def _begin(self, umpire: Umpire) -> None:
        progress, cards = umpire.game.progress, umpire.game.setup.cards
        turn = progress.bound // (CARDS_A_TURN if cards else 1) + 1
        umpire.advance(turn=turn, bound=progress.bound + 1, phase="card" if cards else "artillery", acted=())
        if turn != progress.turn:
            umpire.log(f"Turn {turn} began.", "PW-OP-9" if cards else "PW-TS-1")
        umpire.then(*([DrawCard()] if cards else [ArtilleryPhase(), CheckArmies()]))


@stored("portable.initiative")
class Initiative(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        setup = umpire.game.setup
        if setup.first and umpire.game.progress.turn == 1:
            umpire.advance(side=setup.first)
            text = f"{setup.side_name(setup.first)} opened the battle, moving first without a roll."
            umpire.log(text, "PW-TS-2", side=setup.first)
            return
        rolls = {side.id: umpire.roll(side.id, f"{side.name}, initiative", luck_of=side.id) for side in setup.sides}
        high, low = sorted(rolls.values(), reverse=True)
        if high == low:
            umpire.log("The initiative was tied and rolled again.", "PW-TS-2", "PW-TS-3")
            umpire.then(self)
            return
        first = max(rolls, key=lambda side: rolls[side])
        umpire.advance(side=first)
        umpire.log(f"{setup.side_name(first)} won the initiative, {high} to {low}.", "PW-TS-2", side=first)


@stored("portable.activation_die")
class ActivationDie(Step, frozen=True):
    side: str

    def run(self, umpire: Umpire) -> None:
        name = umpire.game.setup.side_name(self.side)
        left = umpire.roll(self.side, f"{name}, activations", luck_of=self.side)
        umpire.advance(left=left)
        umpire.log(f"{name} rolled {_activations(left)}.", "PW-OP-6", side=self.side)


def deck(game: Battle) -> list[Card | None]:
    """The cards not yet drawn, the joker last. A roll picks one, so there is no hidden order to keep."""
    cards: list[Card | None] = []
    for side in game.setup.sides:
        median = ceil(sum(unit.side == side.id for unit in game.units.values()) / 2)
        cards += [Card(side.id, median + step) for step in (-1, -1, 0, 0, 1, 1)]
    for card in game.progress.discards:
        cards.remove(card)
    return [*cards, None]


def _face(game: Battle, card: Card | None) -> Choice:
    if card is None:
        return Choice("joker", "Joker")
    return Choice(f"{card.side}-{card.units}", f"{game.setup.side_name(card.side)} {card.units}")


@stored("portable.draw_card")
class DrawCard(Step, frozen=True):
    def run(self, umpire: Umpire) -> None:
        game, cards = umpire.game, deck(umpire.game)
        bag = [_face(game, card) for card in cards]
        card = cards[umpire.draw(game.setup.sides[0].id, f"One card of {len(cards)}", bag)]
        if card is None:
            umpire.advance(discards=())
            umpire.log("The joker came up, and all the cards were shuffled again.", "PW-OP-8")
            umpire.then(self)
            return
        umpire.advance(side=card.side, left=card.units, discards=(*game.progress.discards, card))
        text = f"The card gave {game.setup.side_name(card.side)} {_activations(card.units)}."
        umpire.log(text, "PW-OP-8", "PW-OP-9", side=card.side)
        umpire.then(GiveOrders(card.side))


def _activations(count: int) -> str:
    return f"{count} activation{'s' * (count != 1)}"
