# A boat with the trait `submersible` can dive. A walker with `pressurised` can enter an abyss.
sea-scooter:
  name: Sea scooter
  size: 1
  armour: 1
  plant: hmt
  mobility: scooter
  fire_control: basic
  weapons: [{weapon: gms-l}]
  module: underwater
hunter-submarine:
  name: Hunter submarine
  size: 4
  armour: 2
  plant: fgp
  mobility: gunboat
  fire_control: enhanced
  weapons: [{weapon: mdc, size: 3}, {weapon: gms-h, guidance: enhanced}]
  ecm: enhanced
  traits: [submersible]
  module: underwater
coastal-submarine:
  name: Coastal submarine
  size: 3
  armour: 1
  mobility: monitor
  amphibious: true
  fire_control: basic
  weapons: [{weapon: dffg, size: 2}, {weapon: gms-l}]
  ecm: basic
  traits: [submersible]
  module: underwater
submarine-chaser:
  name: Submarine chaser
  size: 4
  armour: 2
  plant: hmt
  mobility: gunboat
  fire_control: enhanced
  weapons: [{weapon: mdc, size: 2}]
  ecm: basic
  dfo_loads: 3
  module: underwater
seabed-crawler:
  name: Seabed crawler
  size: 3
  armour: 3
  plant: hmt
  mobility: fast-tracked
  amphibious: true
  fire_control: basic
  weapons: [{weapon: hkp, size: 3}]
  ecm: basic
  module: underwater
seabed-carrier:
  name: Seabed carrier
  size: 3
  armour: 2
  mobility: slow-tracked
  amphibious: true
  fire_control: basic
  weapons: [{weapon: dffg, size: 2}]
  teams: 2
  module: underwater
diving-walker:
  name: Diving walker
  size: 4
  armour: 3
  plant: fgp
  mobility: combat-walker
  amphibious: true
  fire_control: basic
  weapons: [{weapon: mdc, size: 3}, {weapon: dffg, size: 3}]
  traits: [pressurised]
  module: underwater

# Wildlife, for a scenario's `neutrals`. Its second trait says how it attacks.
large-predator: {name: Leviathan, size: 4, armour: 2, mobility: sea-creature, traits: [creature, large], module: underwater}
small-predator: {name: Shark, size: 1, mobility: fast-sea-creature, traits: [creature, lone], module: underwater}
predator-pack: {name: Shark pack, size: 2, mobility: sea-creature, traits: [creature, pack], module: underwater}
stinging-swarm: {name: Stinging swarm, size: 3, mobility: sea-creature, traits: [creature, swarm], module: underwater}
