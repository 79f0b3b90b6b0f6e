# SR-GEAR-1. `ranges` are the upper limits of short, medium, long and extreme range (SR-RNG-2).
unarmed: {name: unarmed, kind: melee, skill: unarmed-combat, strength: true, level: M, stun: true, hands: 0}
knife: {name: knife, kind: melee, skill: edged-weapons, strength: true, level: L, conceal: 8}
sword: {name: sword, kind: melee, skill: edged-weapons, strength: true, power: 2, level: M, reach: 1, conceal: 4}
stun-baton: {name: stun baton, kind: melee, skill: clubs, power: 6, level: S, stun: true, shock: true, reach: 1, conceal: 4}
az-150: {name: AZ-150 stun baton, kind: melee, skill: clubs, power: 8, level: S, stun: true, shock: true, reach: 1, conceal: 5}
# SR-GEAR-2
lance: {name: lance, kind: melee, skill: pole-arms, strength: true, level: S, reach: 3}
# A rope's `power` is the target number for slipping it.
lariat: {name: lariat, kind: special, skill: lariat, power: 4, ranges: [3, 6, 10, 15]}
heavy-lariat: {name: heavy lariat, kind: special, skill: lariat, power: 6, ranges: [3, 6, 10, 15]}
# The shield itself, which fills the hand, is in armour.yaml.
shield-bash: {name: shield bash, kind: melee, skill: clubs, strength: true, power: -2, level: L, stun: true, hands: 0}
throwing-knife: {name: throwing knife, kind: thrown, skill: throwing, strength: true, level: L, conceal: 9, ranges: [1, 2, 3, 5]}

predator: {name: Ares Predator, kind: gun, skill: pistols, power: 9, level: M, conceal: 5, capacity: 15, modes: [SA], ranges: [5, 20, 40, 60]}
warhawk: {name: Ruger Super Warhawk, kind: gun, skill: pistols, power: 10, level: M, conceal: 4, capacity: 6, feed: cylinder, modes: [SS], ranges: [5, 20, 40, 60]}
roomsweeper: {name: Remington Roomsweeper, kind: gun, skill: pistols, power: 9, level: S, flechette: true, shotgun: true, conceal: 8, capacity: 8, feed: magazine, modes: [SA], ranges: [5, 20, 40, 60]}
alta: {name: Morrissey Alta, kind: gun, skill: pistols, power: 9, level: M, conceal: 6, capacity: 12, modes: [SA], laser: true, ranges: [5, 20, 40, 60]}
uzi: {name: Uzi III, kind: gun, skill: submachine-guns, power: 6, level: M, conceal: 5, capacity: 24, modes: [BF], laser: true, ranges: [10, 40, 80, 150]}
t-250: {name: Defiance T-250, kind: gun, skill: shotguns, power: 10, level: S, shotgun: true, hands: 2, conceal: 4, capacity: 5, feed: magazine, modes: [SA], ranges: [10, 20, 50, 100]}

# A gun of each other class. The ranges are the book's, and the other figures typical ones of our own.
light-pistol: {name: light pistol, kind: gun, skill: pistols, power: 6, level: L, conceal: 7, capacity: 11, modes: [SA], ranges: [5, 15, 30, 50]}
sporting-rifle: {name: sporting rifle, kind: gun, skill: rifles, power: 7, level: S, hands: 2, conceal: 2, capacity: 5, feed: magazine, modes: [SA], ranges: [30, 60, 150, 300]}
assault-rifle: {name: assault rifle, kind: gun, skill: rifles, power: 8, level: M, hands: 2, conceal: 3, capacity: 38, modes: [SA, BF, FA], ranges: [15, 40, 100, 250]}
light-machine-gun: {name: light machine gun, kind: gun, skill: machine-guns, power: 7, level: S, hands: 2, capacity: 50, modes: [FA, BF], laser: true, compensation: 3, ranges: [20, 40, 80, 150]}

# A critter's own attack, which its profile names as `unarmed`.
hooves: {name: hooves, kind: melee, skill: unarmed-combat, power: 6, level: S, reach: 1, hands: 0}
bayard-hooves: {name: hooves, kind: melee, skill: unarmed-combat, power: 7, level: S, reach: 1, hands: 0}
horn: {name: horn, kind: melee, skill: unarmed-combat, power: 8, level: M, reach: 1, hands: 0}
great-horn: {name: horn, kind: melee, skill: unarmed-combat, power: 10, level: M, reach: 1, hands: 0}
tusks: {name: tusks, kind: melee, skill: unarmed-combat, power: 10, level: D, reach: 1, hands: 0}
talons: {name: talons, kind: melee, skill: unarmed-combat, power: 9, level: S, reach: 1, hands: 0}
