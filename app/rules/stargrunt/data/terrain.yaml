# `costs` is the allowance spent on each inch, and `tolls` on each crossing, by kind of mover. One that is left out cannot pass.
# A unit with the trait `amphibious` pays the `amphibious-` cost of its kind wherever there is one.
# A `linear` kind with `costs` can be crossed but not followed.
open:
  name: Open ground
  looks: open
  costs: {infantry: 1, power-armour: 1, low-wheeled: 2, high-wheeled: 1, tracked: 1, gev: 1, grav: 1, walker: 1}
road:
  name: Road
  looks: road
  text: Clear going for everyone.
  road: true
  costs: {infantry: 1, power-armour: 1, low-wheeled: 1, high-wheeled: 1, tracked: 1, gev: 1, grav: 1, walker: 1}
scrub:
  name: Light scrub
  looks: scrub
  text: Slows wheels and hovercraft.
  costs: {infantry: 1, power-armour: 1, low-wheeled: 3, high-wheeled: 2, tracked: 1, gev: 2, grav: 1, walker: 1}
bushes:
  name: Bushes
  looks: bushes
  text: Soft cover.
  cover: 1
  costs: {infantry: 1, power-armour: 1, low-wheeled: 3, high-wheeled: 2, tracked: 1, gev: 2, grav: 1, walker: 1}
rough:
  name: Rough ground
  looks: rough
  text: Slow, with soft cover.
  cover: 1
  costs: {infantry: 2, power-armour: 1, high-wheeled: 3, tracked: 2, gev: 3, grav: 2, walker: 2}
rocks:
  name: Rocks
  looks: rocks
  text: Slow, with hard cover.
  cover: 2
  costs: {infantry: 2, power-armour: 1, high-wheeled: 3, tracked: 2, gev: 3, grav: 2, walker: 2}
field:
  name: Cultivated field
  looks: field
  text: Slow, with no cover.
  costs: {infantry: 2, power-armour: 1, low-wheeled: 3, high-wheeled: 2, tracked: 2, gev: 2, grav: 1, walker: 2}
crops:
  name: Tall crops
  looks: crops
  text: Slow, with soft cover.
  cover: 1
  costs: {infantry: 2, power-armour: 1, low-wheeled: 3, high-wheeled: 2, tracked: 2, gev: 2, grav: 1, walker: 2}
hill:
  name: Hill
  looks: hill
  text: Blocks sight from lower ground, and slows vehicles.
  costs: {infantry: 1, power-armour: 1, low-wheeled: 2, high-wheeled: 2, tracked: 2, gev: 2, grav: 2, walker: 1}
swamp:
  name: Swamp
  looks: swamp
  text: Slow, and closed to tracks.
  costs: {infantry: 2, power-armour: 2, high-wheeled: 3, gev: 1, grav: 1, walker: 3}
light-woods:
  name: Light woods
  looks: wood
  text: Soft cover. Only its outer inch can see out or be seen.
  cover: 1
  wood: true
  costs: {infantry: 2, power-armour: 2, tracked: 3, walker: 3}
dense-woods:
  name: Dense woods
  looks: dense-wood
  text: As light woods, and closed to all vehicles.
  cover: 1
  wood: true
  costs: {infantry: 2, power-armour: 2}
river:
  name: River
  looks: water
  text: Difficult to cross. Only grav and amphibious units can follow it.
  linear: true
  costs: {infantry: 3, power-armour: 3, high-wheeled: 3, tracked: 3, gev: 3, grav: 1, walker: 3}
ford:
  name: Ford
  looks: ford
  text: Difficult, but open to everyone.
  road: true
  costs: {infantry: 3, power-armour: 3, low-wheeled: 3, high-wheeled: 3, tracked: 3, gev: 3, grav: 1, walker: 3}
water:
  name: Open water
  looks: water
  text: Closed to infantry, wheels and tracks.
  costs: {power-armour: 3, gev: 1, grav: 1, walker: 3, amphibious-infantry: 2, amphibious-power-armour: 2,
    amphibious-low-wheeled: 3, amphibious-high-wheeled: 2, amphibious-tracked: 2}
building:
  name: Building
  looks: building
  text: Hard cover. Blocks sight and vehicles.
  cover: 2
  building: true
  costs: {infantry: 2, power-armour: 2}
trench:
  name: Trench
  looks: trench
  text: Hard cover all round.
  cover: 2
crest:
  name: Crest
  looks: crest
  text: Hard cover against fire from beyond it.
  cover: 2
  linear: true
wall:
  name: Wall
  looks: wall
  text: Hard cover against fire across it. An inch to cross; stops wheels and hovercraft.
  cover: 2
  linear: true
  tolls: {infantry: 1, power-armour: 1, tracked: 1, grav: 1, walker: 1}
hedge:
  name: Hedge
  looks: hedge
  text: Soft cover against fire across it. An inch to cross; stops wheels and hovercraft.
  cover: 1
  linear: true
  tolls: {infantry: 1, power-armour: 1, tracked: 1, grav: 1, walker: 1}
