# Unit types. `safe` is the lowest close-combat roll that is not a hit: enemy to the front, and to the flank or rear.
# A type with the trait `horse` counts as cavalry for modules.

# English Civil War
pike: {name: Pike, rule: PW-UN-1, symbol: pike, sp: 4, sheet_sp: 3, move: 2, safe: [3, 5]}
shot: {name: Shot, rule: PW-UN-1, symbol: shot, sp: 3, sheet_sp: 2, move: 2, range: 2, safe: [4, 6]}
foot: {name: Foot, rule: PW-UN-3, symbol: foot, sp: 4, sheet_sp: 3, move: 2, range: 2, safe: [4, 5]}
clubmen: {name: Clubmen, rule: PW-UN-1, symbol: clubs, sp: 4, sheet_sp: 3, move: 2, safe: [5, 6]}
dragoons:
  {name: Mounted dragoons, rule: PW-UN-1, symbol: dragoons, sp: 3, sheet_sp: 2, move: 3, safe: [6, 6],
   remount: dragoons-on-foot}
dragoons-on-foot:
  {name: Dragoons on foot, rule: PW-UN-1, symbol: dismounted, sp: 3, sheet_sp: 2, move: 2, range: 2, safe: [5, 6],
   remount: dragoons}
horse: {name: Horse, rule: PW-UN-1, symbol: horse, sp: 3, sheet_sp: 2, move: 4, safe: [4, 5], traits: [horse]}
lobsters: {name: Lobsters, rule: PW-UN-1, symbol: lobsters, sp: 3, sheet_sp: 2, move: 3, safe: [3, 5], traits: [horse]}
culverin: {name: Culverin, rule: PW-UN-1, symbol: gun, role: gun, sp: 2, sheet_sp: 1, move: 1, range: 6, grape: 2, safe: [5, 6]}
saker: {name: Saker, rule: PW-UN-1, symbol: gun, role: gun, sp: 2, sheet_sp: 1, move: 1, range: 4, grape: 2, safe: [5, 6]}
falconet: {name: Falconet, rule: PW-UN-1, symbol: gun, role: gun, sp: 2, sheet_sp: 1, move: 2, range: 3, grape: 2, safe: [5, 6]}

# Both periods
commander: {name: Commander, rule: PW-UN-5, symbol: commander, role: commander, sp: 1, move: 3, safe: [5, 6]}
transport: {name: Transport, rule: PW-UN-5, symbol: transport, role: transport, sp: 1, move: 2, safe: [6, 6]}

# 19th century
infantry: {name: Infantry with muskets, rule: PW-UN-6, symbol: foot, sp: 4, move: 2, range: 2, safe: [3, 5]}
rifles: {name: Infantry with rifles, rule: PW-UN-7, symbol: shot, sp: 4, move: 2, range: 3, safe: [3, 5]}
warband: {name: Infantry with hand weapons, rule: PW-UN-7, symbol: clubs, sp: 4, move: 2, safe: [3, 5]}
cavalry: {name: Cavalry, rule: PW-UN-6, symbol: horse, sp: 3, move: 3, range: 2, safe: [4, 5], traits: [horse]}
dismounted-cavalry: {name: Dismounted cavalry, rule: PW-UN-7, symbol: dismounted, sp: 2, move: 2, range: 2, safe: [4, 6]}
machine-gun:
  {name: Machine gun, rule: PW-UN-7, symbol: machine-gun, role: machine_gun, sp: 2, move: 1, range: 3, fire_dice: 3,
   safe: [5, 6]}
heavy-artillery: {name: Heavy artillery, rule: PW-UN-6, symbol: gun, role: gun, sp: 2, move: 0, range: 12, indirect: true, safe: [5, 6]}
medium-artillery: {name: Medium artillery, rule: PW-UN-6, symbol: gun, role: gun, sp: 2, move: 0, range: 10, indirect: true, safe: [5, 6]}
field-artillery: {name: Field artillery, rule: PW-UN-6, symbol: gun, role: gun, sp: 2, move: 0, range: 8, indirect: true, safe: [5, 6]}
mountain-artillery: {name: Mountain artillery, rule: PW-UN-6, symbol: gun, role: gun, sp: 2, move: 0, range: 6, indirect: true, safe: [5, 6]}
