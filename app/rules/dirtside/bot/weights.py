"""The computer's judgement, in numbers. Fire is measured in the elements that a volley can expect to put out."""

# What a place is worth: the fire given from it and taken there, and a whole move's progress towards the goal.
AGGRESSION, CAUTION, PACE = 1.0, 0.6, 0.55
# How many times more progress counts when there is no turn to spare.
HASTE = 4.0
CAPTURE, SHELTER, DUG_IN, CROWDING = 1.5, 0.12, 0.4, 0.15
# The share of its fire that is left after a fast move, and that counts when it must wait for the next turn.
ON_THE_MOVE, NEXT_TURN = 0.7, 0.6
# The least that is worth a volley, a move, opportunity fire, and giving away a hidden position.
SHOT, STIR, REACTION, AMBUSH = 0.02, 0.08, 0.3, 0.5
# What an objective of unknown value is taken to be worth: on average, and at most.
USUAL_VALUE, TOP_VALUE = 1.7, 3

# Which idea is tried first. Those of a module fit in between.
URGENT, TASK, BEFORE_MOVING, MOVE, AFTER_MOVING, IDLE = 6, 5, 4, 3, 2, 1
