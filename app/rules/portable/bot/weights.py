"""What the computer cares about, and how much. Worth is counted in strength points: 1.0 is one SP."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stance:
    # The worth of each square gained toward the enemy, and how far off an enemy must be to be left alone.
    pace: float
    horizon: int
    # How much its own losses count: those of its own attack, and those that the enemy might then inflict.
    thrift: float
    caution: float


HOLD = Stance(pace=0.03, horizon=5, thrift=1.2, caution=0.6)
ADVANCE = Stance(pace=0.1, horizon=99, thrift=1.1, caution=0.45)
PRESS = Stance(pace=0.16, horizon=99, thrift=0.85, caution=0.25)
LAST_THROW = Stance(pace=0.2, horizon=99, thrift=0.4, caution=0.1)
# The shares of the day left at which a side that is not winning presses, and then stakes everything.
PRESS_FROM = 0.6
LAST_THROW_FROM = 0.2

# Losses, beyond the SP itself.
UNIT_DESTROYED = 0.6
COMMANDER_KILLED = 1.0
GROUND_GIVEN = 0.15
GUN_SILENCED = 0.3
# The share of a good attack that a follow-up repeats (PW-CC-8).
FOLLOW_UP = 0.3

# Ground.
COVER = 0.08
HILL = 0.04
RIVER = -0.08
OBJECTIVE = 0.5
OBJECTIVE_AT_NIGHTFALL = 1.5
OBJECTIVE_PACE = 0.12
# What a unit that is fit to fight loses for each square that it gives up unforced.
STEADINESS = 0.08

# Threats. An enemy with other things to do, or with a move to make first, is less likely to strike.
ENGAGED_ELSEWHERE = 0.25
OTHER_TARGETS = 0.6
FIRE_AFTER_MOVING = 0.4
FIRE_FROM_A_STAND = 0.7
GUNFIRE = 0.25
# Each threat counts this much of the one before: only so many can get at one unit.
FURTHER_THREAT = 0.6

# In squares of marching: how much nearer an enemy seems for each pip of advantage, and when on its last SP.
EASY_QUARRY = 1.0
WEAK_QUARRY = 1.0

# With no more units than this to order, there is time to weigh them all and take the best first.
FEW_UNITS = 4
# A unit stays as it is unless an order gains this much.
WORTH_AN_ORDER = 0.015
FRONT_TO_ENEMY = 0.04
DRILL = 0.3
# Dragoons dismount with the enemy this near, and mount with him this far.
DISMOUNT_WITHIN = 4
MOUNT_BEYOND = 8

# A commander's worth to each unit that he leads, when it is at the enemy's throat, and his pull toward the fight.
LEADERSHIP = 0.2
ESCORT = 0.15
FOLLOWING_PACE = 0.04
# A gun's shot is worth this many turns of fire when choosing where to stand.
TURNS_IN_ACTION = 3.0
ORDINARY_HIT = 0.6
