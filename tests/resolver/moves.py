"""Moves that several of these tests make."""

import json
from random import Random

from app.engine.questions import as_json
from app.engine.views import view
from app.resolver import exports, refereeing, storage

LABELLING = {"modules": {"trotters-gallopers": {"labels": "players"}}}


def advance(table):
    """The Royalists' first move at Powick Bridge, which rolls no die."""
    return table.act("royalists", "move", unit="wilmot", to="C3")


def random_action(table, rng):
    side = rng.choice(table.waiting_for)
    action = as_json(table.question(side).random_answer(view(table.game, side), rng))
    return side, table.act(side, action.pop("type"), **action)


def play_until_dice(table, count):
    rng, rolled = Random(1), 0
    while rolled < count:
        rolled += len(random_action(table, rng)[1].rolls)


def vote(table, seat, approve=True):
    return refereeing.vote(table.resolver, table.caller(seat), table.match.ledger.proposal.number, approve)


def agree(table, kind, **fields):
    """The Royalists propose an act and the other side agrees."""
    table.referee(kind, by="royalists", **fields)
    return vote(table, next(seat.id for seat in table.match.players if seat.id != "royalists"))


def exported(table, seat="referee"):
    return json.loads(exports.export(table.resolver, table.caller(seat)))


def assert_stored_whole(table):
    """The cache, the rows and the log's recorded changes all hold one game."""
    match = table.match
    with table.resolver.database.reading() as connection:
        loaded = storage.load(connection, table.id)
        assert storage.replayed(connection, match, match.ledger.length) == loaded.game
    assert loaded == match
    assert (list(loaded.game.units), list(loaded.game.markers)) == (list(match.game.units), list(match.game.markers))
