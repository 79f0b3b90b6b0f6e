"""Powick Bridge with the Royalists, who move first, shared between two seats."""

LEFT = {"id": "left", "name": "Left wing", "side": "royalists", "units": ["wilmot", "ruperts-horse", "rupert"]}
RIGHT = {"id": "right", "name": "Right wing", "side": "royalists", "units": ["digby", "maurice"]}
WINGS = [LEFT, RIGHT]
WILMOT_ON = {"type": "move", "unit": "wilmot", "to": "C3"}
DIGBY_ON = {"type": "move", "unit": "digby", "to": "F3"}


def waited_for(game):
    return [seat.id for seat in game.stored.players if seat.owes_move]


def held(game, seat):
    return set(game.stored.seats[seat].units)


def hand_over(game, by, to, *units):
    return game.send(by, "POST", "/handover", json={"units": units, "to": to})
