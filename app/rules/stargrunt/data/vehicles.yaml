# A design must fit its capacity of 5 × size (SG-VEH-1). `fire_control` and `ecm` are dice: 4 is none, 6 basic,
# 8 enhanced and 10 superior. `civilian` wheels are easier to shoot away.
jeep:
  name: Jeep
  size: 1
  armour: 0
  going: high-wheeled
  open_topped: true
  passengers: 4
  weapons: [{weapon: saw, mount: external}]
truck:
  name: Civilian truck
  size: 3
  armour: 0
  going: low-wheeled
  civilian: true
  passengers: 15
armoured-car:
  name: Armoured car
  size: 2
  armour: 1
  going: high-wheeled
  fire_control: 6
  weapons: [{weapon: rfac-2}, {weapon: gms-l, mount: fixed}, {weapon: saw, mount: external}]
apc:
  name: Tracked APC
  size: 3
  armour: 2
  going: tracked
  fire_control: 6
  ecm: 6
  passengers: 10
  weapons: [{weapon: rfac-1}, {weapon: saw, mount: external}]
hover-apc:
  name: Hover APC
  size: 3
  armour: 2
  going: gev
  fire_control: 8
  ecm: 6
  passengers: 8
  weapons: [{weapon: gac-1}, {weapon: gms-l, mount: fixed}, {weapon: grenade-launcher}]
command-carrier:
  name: Command carrier
  size: 3
  armour: 2
  going: tracked
  ecm: 8
  command_suite: true
  passengers: 6
  weapons: [{weapon: saw, mount: external}]
tank:
  name: Medium tank
  size: 3
  armour: 3
  going: tracked
  fire_control: 8
  ecm: 6
  weapons: [{weapon: hvc-3}, {weapon: rotary-saw}, {weapon: saw, mount: external}]
tank-destroyer:
  name: Tank destroyer
  size: 3
  armour: 3
  going: tracked
  fire_control: 8
  weapons: [{weapon: hkp-4, mount: fixed}, {weapon: rfac-2}]
grav-tank:
  name: Heavy grav tank
  size: 4
  armour: 4
  going: grav
  fire_control: 10
  ecm: 8
  weapons: [{weapon: dffg-4}, {weapon: gms-h, mount: fixed}, {weapon: gauss-saw}]
walker:
  name: Combat walker
  size: 2
  armour: 2
  going: walker
  fire_control: 8
  ecm: 6
  weapons: [{weapon: gac-2}, {weapon: launcher-pack}]
