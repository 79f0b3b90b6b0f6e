# A stable of legal designs. The first two are the worked examples of the points system.
medium-tank:
  name: Medium tank
  size: 3
  armour: 3
  plant: hmt
  mobility: fast-tracked
  fire_control: superior
  weapons: [{weapon: hkp, size: 3}, {weapon: rfac, size: 1}]
  pds: enhanced
  ecm: enhanced
wheeled-apc:
  name: Wheeled APC
  size: 3
  armour: 3
  mobility: high-wheeled
  amphibious: true
  fire_control: enhanced
  weapons: [{weapon: mdc, size: 1}]
  ecm: basic
  teams: 2

# More tanks
light-tank:
  name: Light tank
  size: 2
  armour: 2
  plant: hmt
  mobility: fast-tracked
  fire_control: enhanced
  weapons: [{weapon: hvc, size: 3}]
  ecm: basic
militia-tank:
  name: Militia tank
  size: 3
  armour: 3
  mobility: slow-tracked
  fire_control: basic
  weapons: [{weapon: hvc, size: 4}]
heavy-tank:
  name: Heavy tank
  size: 4
  armour: 4
  special_armour: reactive
  plant: fgp
  mobility: slow-tracked
  fire_control: superior
  weapons: [{weapon: mdc, size: 4}, {weapon: rfac, size: 2}]
  pds: enhanced
  ecm: enhanced
  apfc: true
tank-hunter:
  name: Tank hunter
  size: 3
  armour: 3
  plant: hmt
  mobility: slow-tracked
  fire_control: superior
  weapons: [{weapon: hkp, size: 4, mount: fixed}]
  ecm: basic
  stealth: 1
hover-tank:
  name: Hover tank
  size: 3
  armour: 2
  plant: hmt
  mobility: fast-gev
  fire_control: enhanced
  weapons: [{weapon: hkp, size: 3}, {weapon: gms-l, guidance: enhanced}]
  ecm: enhanced
grav-tank:
  name: Grav tank
  size: 3
  armour: 3
  special_armour: ablative
  plant: fgp
  mobility: grav
  fire_control: superior
  weapons: [{weapon: dffg, size: 3}, {weapon: hel, size: 2}]
  pds: basic
  ecm: superior
combat-walker:
  name: Combat walker
  size: 4
  armour: 4
  plant: fgp
  mobility: combat-walker
  fire_control: enhanced
  weapons: [{weapon: mdc, size: 3, barrels: 2}, {weapon: slam, size: 3}]
  pds: basic
  ecm: enhanced
scout-car:
  name: Scout car
  size: 2
  armour: 1
  mobility: high-wheeled
  fire_control: basic
  weapons: [{weapon: rfac, size: 2}]
  teams: 1

# More carriers
tracked-apc:
  name: Tracked APC
  size: 3
  armour: 2
  mobility: fast-tracked
  fire_control: basic
  weapons: [{weapon: rfac, size: 1}, {weapon: gms-l}]
  ecm: basic
  apfc: true
  teams: 2
hover-apc:
  name: Hover APC
  size: 4
  armour: 2
  plant: hmt
  mobility: slow-gev
  fire_control: enhanced
  weapons: [{weapon: rfac, size: 1, barrels: 2}]
  ecm: basic
  teams: 3
truck: {name: Truck, size: 3, open_topped: true, mobility: low-wheeled, teams: 3}
supply-truck: {name: Supply truck, size: 4, mobility: low-wheeled, cargo: 4}
command-vehicle:
  name: Command vehicle
  size: 3
  armour: 2
  plant: hmt
  mobility: fast-tracked
  pds: enhanced
  ecm: superior
  command_centre: true
  teams: 1

# Missiles and artillery
missile-carrier:
  name: Missile carrier
  size: 2
  armour: 1
  mobility: high-wheeled
  weapons: [{weapon: gms-h, barrels: 2, guidance: enhanced}]
  ecm: basic
rocket-carrier:
  name: Rocket carrier
  size: 3
  armour: 2
  mobility: slow-tracked
  fire_control: enhanced
  weapons: [{weapon: slam, size: 4}]
ads-vehicle: {name: Area defence vehicle, size: 4, armour: 2, plant: hmt, mobility: fast-tracked, ads: enhanced}
mortar-carrier: {name: Mortar carrier, size: 2, armour: 1, open_topped: true, mobility: high-wheeled, artillery: light}
medium-artillery: {name: Medium howitzer, size: 3, armour: 2, mobility: slow-tracked, artillery: medium}
heavy-artillery: {name: Heavy howitzer, size: 4, armour: 2, mobility: slow-tracked, artillery: heavy}
radar-vehicle: {name: Counter-battery radar, size: 3, armour: 1, mobility: slow-tracked, radar: enhanced}

# Engineers
avlb: {name: Bridgelayer, size: 4, armour: 3, plant: hmt, mobility: slow-tracked, bridge: 4}
engineering-vehicle:
  name: Engineering vehicle
  size: 3
  armour: 3
  plant: hmt
  mobility: slow-tracked
  fire_control: basic
  weapons: [{weapon: dffg, size: 2}]
  engineering_package: true
  teams: 1
repair-vehicle: {name: Repair vehicle, size: 3, armour: 2, mobility: fast-tracked, repair_package: true}
minelayer: {name: Minelayer, size: 2, armour: 1, mobility: fast-tracked, minelayer: true}

# Aircraft
attack-vtol:
  name: Attack VTOL
  size: 3
  armour: 2
  plant: fgp
  mobility: attack-vtol
  fire_control: enhanced
  weapons: [{weapon: gms-h, barrels: 2, guidance: enhanced}, {weapon: rfac, size: 1, mount: chin}]
  ecm: enhanced
transport-vtol:
  name: Transport VTOL
  size: 4
  armour: 1
  plant: fgp
  mobility: transport-vtol
  fire_control: basic
  weapons: [{weapon: rfac, size: 1, mount: chin}]
  ecm: basic
  teams: 4
strike-fighter:
  name: Strike fighter
  size: 4
  armour: 2
  plant: fgp
  mobility: aerospace
  fire_control: superior
  weapons: [{weapon: mdc, size: 2, mount: fixed}, {weapon: gms-h, guidance: enhanced}]
  ecm: enhanced
  dfo_loads: 3

# Boats
gunboat:
  name: Gunboat
  size: 4
  armour: 2
  plant: hmt
  mobility: gunboat
  fire_control: enhanced
  weapons: [{weapon: hkp, size: 3}, {weapon: rfac, size: 2}]
  pds: basic
  ecm: basic
assault-boat:
  name: Assault boat
  size: 3
  armour: 1
  mobility: assault-boat
  fire_control: basic
  weapons: [{weapon: rfac, size: 1}]
  teams: 3
