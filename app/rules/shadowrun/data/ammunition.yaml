# `armour` says which of the target's ratings comes off the Power.
regular: {name: regular}
apds: {name: APDS, armour: half}
gel: {name: gel, power: -2, stun: true, armour: impact}
# In a shotgun this is a shot load, and spreads.
flechette: {name: flechette, armour: flechette}
explosive: {name: explosive, power: 1, explosive: true}
