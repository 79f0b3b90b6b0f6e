"""What the computer cares about, and how much. An enemy trooper put out of action is worth about 1."""

# The harm that a full squad does by range die, d4 to d12. This only ranks places: real shots use the real odds.
HARM = (1.0, 0.65, 0.42, 0.27, 0.16)
FULL_SQUAD = 6
HEAVY_BAND = 12
# How much of that harm is left when the firer is pinned, is only a face-down marker, or has no weapon for armour.
PINNED, UNKNOWN, RIFLES_AT_ARMOUR = 0.45, 0.4, 0.1

# Places. A whole move toward the goal is worth PACE, and up to HASTE times that as time runs out.
PACE, HASTE = 0.4, 4.0
CAUTION, AGGRESSION = 0.45, 0.4
SHELTER, HOLDING, CROWDING = 0.06, 0.25, 0.3
# What a unit gives up by leaving its position, or by breaking cover from under a marker.
DUG_IN, AMBUSH = 0.15, 0.45
# How far inside the holding range a post lies, and how near its goal a unit counts as there.
MARGIN, ARRIVED = 1.0, 1.0

# Fire.
CASUALTY, VEHICLE = 1.2, 4.0
# A suppression marker, by how many the target has already.
SUPPRESSION = (0.6, 0.4, 0.25, 0.0)
ON_OBJECTIVE, YET_TO_ACT = 1.4, 1.15
MARKER_FIRE, SECOND_VOLLEY = 0.5, 0.8
# A reaction shot uses up an activation, so it has to be worth this much.
REACTION = 0.6

# Other actions, if they succeed.
RECOVER, REGROUP = 2.0, 1.6
TREAT, DIG_IN, SPOT, RALLY, TRANSFER = 0.22, 0.25, 0.55, 0.5, 0.9
ASSAULT, REPULSE, BARRAGE = 3.0, 1.5, 1.4
RIDE, ALIGHT, REPAIR, SET_UP, HIDE = 0.7, 1.5, 1.0, 0.8, 0.5
# In inches to go: a squad boards a carrier beyond the first, and leaves it within the second.
RIDE_BEYOND, ALIGHT_WITHIN = 24, 6
# The danger at which passengers get out.
TOO_HOT = 0.35
# A unit does nothing for less than this.
WORTH_AN_ACTION = 0.04
