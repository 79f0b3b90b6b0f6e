"""Offered is legal: every offer is accepted, and anything else is refused with a rule and a way forward."""

from itertools import islice

import pytest

from app.engine import runner
from app.engine.dice import Cup, Seed
from app.engine.errors import Refusal
from app.engine.questions import Choose, Pick, as_json, question_for
from app.lab.simulation import play
from app.rules.portable.actions import Aim, Attack, Fire, Limber, Move, Remount
from app.rules.portable.artillery import AimGuns
from app.rules.portable.field import field_of
from app.rules.portable.orders import Orders
from tests.support.portable import MODULE, crowded, is_helpful, laid_out

BATTLES = [("square", "all"), ("hex", "die"), ("square", "cards")]


def positions(library, shape, activation):
    """Games in mid-battle with their open question: one in twelve of the orders, and more of the rarer kinds."""
    start = laid_out(library, crowded(shape), {MODULE: {}}, {"activation": activation})
    played = play(library.games["portable"].system, start, "offers", ("red", "blue"))
    for number, outcome in enumerate(islice(played, 180)):
        if outcome.game.result is None:
            question = question_for(outcome.game, outcome.game.flow.asked[0].side)
            if number % 12 == 0 or not isinstance(question, Orders):
                yield outcome.game, question


def attempts(game, question):
    """Every simple answer, legal or not."""
    if isinstance(question, Pick):
        return [*(Choose(choice.id) for choice in question.choices), Choose("none-of-these")]
    field, ids = field_of(game), [*game.units, "nobody"]
    if isinstance(question, AimGuns):
        return [Aim({gun: target}) for gun in ids for target in ids]
    tries = [Move(unit, "A1") for unit in ids]
    for unit in field.army(question.side):
        tries += [Move(unit.id, cell) for cell in (*field.grid.cells, "Z9") if cell != unit.at]
        tries += [kind(unit.id, facing=way) for kind in (Move, Remount, Limber) for way in (*field.grid.facings, "up")]
        tries += [Fire(unit.id, target, will_move=moves) for target in ids for moves in (False, True)]
        for enemy in field.army(game.setup.opponent(unit.side)):
            tries += [Attack(unit.id, enemy.id, cell) for cell in (unit.at, *field.grid.neighbours[enemy.at])]
    return tries


@pytest.mark.parametrize(("shape", "activation"), BATTLES)
def test_every_offer_is_accepted_as_it_stands(library, shape, activation):
    system, kinds = library.games["portable"].system, set()
    for game, question in positions(library, shape, activation):
        for offer in question.offers(game):
            assert question.read(game, as_json(offer)) == offer
            after = runner.answer(system, game, Cup((Seed.of(bytes(32)),)), question.side, as_json(offer))
            system.validate(after.game)
            kinds.add(type(offer))
    assert kinds >= {Move, Fire, Attack, Remount, Limber, Choose}


@pytest.mark.parametrize(("shape", "activation"), BATTLES)
def test_what_is_not_offered_is_refused_with_a_rule_and_what_is_allowed(library, shape, activation):
    refusals = set()
    for game, question in positions(library, shape, activation):
        offers = list(question.offers(game))
        for attempt in attempts(game, question):
            try:
                accepted = question.check(game, attempt)
            except Refusal as refusal:
                assert is_helpful(refusal), refusal.detail
                assert refusal.rule in library.rules
                refusals.add(refusal.rule)
            else:
                assert accepted in offers
    assert refusals >= {"PW-MV-1", "PW-TS-3", "PW-CC-1", "PW-FI-1"}
