# The table of UW-8. Unlike on land, X is written out and a column that is left out means no effect.
# A current is drawn with a `flow`, the bearing that it runs towards. A strong one has `with-` and `against-` columns.
# `inshore` water bars a boat that is not amphibious, whatever its column says.
pebble-flats:
  name: Pebble flats
  looks: pebbles
  text: Firm seabed, and easy going for most vehicles.
  going: {
    sea-unsuited: N, sea-powered: N, sea-cavalry: N, sea-scooter: N, sea-low-wheeled: E, sea-high-wheeled: E,
    sea-tracked: E, sea-grav: E, sea-boat: E, sea-walker: N, sea-amphibious-walker: E}
  traits: [seabed]
  water: true
  module: underwater
sand-flats:
  name: Sand flats
  looks: sand
  text: The seabed wherever no other is drawn.
  going: {
    sea-unsuited: N, sea-powered: N, sea-cavalry: N, sea-scooter: N, sea-low-wheeled: N, sea-high-wheeled: N,
    sea-tracked: N, sea-grav: E, sea-boat: E, sea-walker: N, sea-amphibious-walker: E}
  traits: [seabed]
  water: true
  module: underwater
mud-flats:
  name: Mud flats
  looks: mud
  text: Slows wheels and tracks.
  going: {
    sea-unsuited: N, sea-powered: N, sea-cavalry: N, sea-scooter: N, sea-low-wheeled: P, sea-high-wheeled: P,
    sea-tracked: P, sea-grav: E, sea-boat: E, sea-walker: N, sea-amphibious-walker: E}
  traits: [seabed]
  water: true
  module: underwater
low-kelp:
  name: Low kelp
  looks: low-kelp
  text: Tangles wheels and tracks.
  going: {
    sea-unsuited: N, sea-powered: N, sea-cavalry: N, sea-scooter: N, sea-low-wheeled: D, sea-high-wheeled: D,
    sea-tracked: P, sea-grav: N, sea-boat: N, sea-walker: N, sea-amphibious-walker: N}
  traits: [seabed]
  water: true
  module: underwater
kelp-forest:
  name: Kelp forest
  looks: kelp
  text: A wood, for whatever is on the bottom.
  going: {
    sea-unsuited: P, sea-powered: P, sea-cavalry: P, sea-scooter: P, sea-low-wheeled: X, sea-high-wheeled: X,
    sea-tracked: D, sea-grav: X, sea-boat: D, sea-walker: P, sea-amphibious-walker: P}
  wood: true
  traits: [seabed]
  water: true
  module: underwater
reef:
  name: Reef
  looks: reef
  text: A wood, for whatever is on the bottom.
  going: {
    sea-unsuited: P, sea-powered: P, sea-cavalry: P, sea-scooter: P, sea-low-wheeled: X, sea-high-wheeled: X,
    sea-tracked: D, sea-grav: P, sea-boat: P, sea-walker: P, sea-amphibious-walker: P}
  wood: true
  traits: [seabed]
  water: true
  module: underwater
rough-seabed:
  name: Rough seabed
  looks: sea-hill
  text: A hill, for whatever is on the bottom.
  going: {
    sea-unsuited: P, sea-powered: P, sea-cavalry: P, sea-scooter: P, sea-low-wheeled: X, sea-high-wheeled: D,
    sea-tracked: P, sea-grav: N, sea-boat: N, sea-walker: P, sea-amphibious-walker: P}
  level: 1
  traits: [seabed]
  water: true
  module: underwater
seamount:
  name: Mountainous seabed
  looks: sea-hill
  text: A mountain, for whatever is on the bottom.
  going: {
    sea-unsuited: P, sea-powered: P, sea-cavalry: P, sea-scooter: P, sea-low-wheeled: X, sea-high-wheeled: X,
    sea-tracked: D, sea-grav: D, sea-boat: D, sea-walker: P, sea-amphibious-walker: P}
  level: 2
  traits: [seabed]
  water: true
  module: underwater
deep-water:
  name: Deep water
  looks: deep
  text: Bars wheels and tracks, and stops most swimmers from changing depth.
  going: {
    sea-unsuited: X, sea-powered: D, sea-cavalry: X, sea-scooter: X, sea-low-wheeled: X, sea-high-wheeled: X,
    sea-tracked: X, sea-grav: D, sea-boat: D, sea-walker: X, sea-amphibious-walker: N}
  traits: [deep]
  water: true
  module: underwater
abyss:
  name: Abyss
  looks: deep
  text: Deep water that also bars a walker unless it is pressurised.
  going: {
    sea-unsuited: X, sea-powered: D, sea-cavalry: X, sea-scooter: X, sea-low-wheeled: X, sea-high-wheeled: X,
    sea-tracked: X, sea-grav: D, sea-boat: D, sea-walker: X, sea-amphibious-walker: N}
  traits: [deep, abyssal]
  water: true
  module: underwater
shallows:
  name: Shallows
  looks: shallows
  text: Bars a boat that is not amphibious.
  going: {
    sea-boat: N}
  traits: [inshore]
  water: true
  module: underwater
wave-zone:
  name: Wave zone
  looks: surf
  text: Breakers. They slow most things, and bar a boat that is not amphibious.
  going: {
    sea-unsuited: D, sea-powered: P, sea-cavalry: P, sea-scooter: P, sea-low-wheeled: P, sea-high-wheeled: P,
    sea-tracked: P, sea-grav: N, sea-boat: P, sea-walker: P, sea-amphibious-walker: N}
  traits: [inshore]
  water: true
  module: underwater
turbulence:
  name: Turbulence
  looks: turbulence
  text: Slows most things.
  going: {
    sea-unsuited: D, sea-powered: P, sea-cavalry: P, sea-scooter: P, sea-low-wheeled: P, sea-high-wheeled: P,
    sea-tracked: P, sea-grav: N, sea-boat: P, sea-walker: P, sea-amphibious-walker: N}
  water: true
  module: underwater
high-turbulence:
  name: High turbulence
  looks: turbulence
  text: Bars swimmers. An internal wave is drawn as this.
  going: {
    sea-unsuited: X, sea-powered: X, sea-cavalry: X, sea-scooter: X, sea-low-wheeled: X, sea-high-wheeled: D,
    sea-tracked: P, sea-grav: P, sea-boat: P, sea-walker: D, sea-amphibious-walker: D}
  water: true
  module: underwater
current:
  name: Current
  looks: current
  text: It carries swarms along, and hinders nobody.
  traits: [current]
  water: true
  module: underwater
strong-current:
  name: Strong current
  looks: current
  text: Helps swimmers and walkers who go with it, and slows most who head into it.
  going: {
    with-unsuited: E, with-powered: E, with-cavalry: E, with-scooter: E, with-walker: E,
    with-amphibious-walker: E, against-unsuited: D, against-powered: P, against-cavalry: P, against-scooter: P,
    against-low-wheeled: P, against-high-wheeled: P, against-tracked: P, against-grav: N, against-boat: P,
    against-walker: P, against-amphibious-walker: N}
  traits: [current, strong]
  water: true
  module: underwater
very-strong-current:
  name: Very strong current
  looks: current
  text: Hard going in any direction.
  going: {
    sea-unsuited: X, sea-powered: D, sea-cavalry: D, sea-scooter: D, sea-low-wheeled: X, sea-high-wheeled: D,
    sea-tracked: P, sea-grav: P, sea-boat: P, sea-walker: D, sea-amphibious-walker: P}
  traits: [current, very-strong]
  water: true
  module: underwater
frigid-water:
  name: Frigid water
  looks: frigid
  text: Bars all swimmers but powered armour.
  going: {
    sea-unsuited: X, sea-powered: D, sea-cavalry: X, sea-scooter: X}
  water: true
  module: underwater
