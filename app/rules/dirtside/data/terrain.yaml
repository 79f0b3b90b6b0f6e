# `going` is E (easy), N (normal), P (poor) or D (difficult), by column of DS-MOVE-3. A column that is left out cannot pass.
open:
  name: Open ground
  looks: open
  going: {infantry: N, low-wheeled: P, high-wheeled: N, tracked: N, gev: E, grav: E, walker: N}
  landing_ground: true
road:
  name: Road
  looks: road
  text: Easy going in travel mode. In a town it counts as urban.
  going: {infantry: E, low-wheeled: E, high-wheeled: E, tracked: E, gev: E, grav: E, walker: N}
  passage: true
  minor_road: true
  landing_ground: true
highway:
  name: Highway
  looks: road
  text: Easy going in travel mode, through towns too.
  going: {infantry: E, low-wheeled: E, high-wheeled: E, tracked: E, gev: E, grav: E, walker: N}
  passage: true
  landing_ground: true
bridge:
  name: Bridge
  looks: bridge
  text: A road. Its grade is the largest size of vehicle that it bears, and 6 if it has none.
  going: {infantry: E, low-wheeled: E, high-wheeled: E, tracked: E, gev: E, grav: E, walker: N}
  passage: true
  bridge: true
  landing_ground: true
scrub:
  name: Light scrub
  looks: scrub
  text: Slows wheels and hovercraft.
  going: {infantry: N, low-wheeled: D, high-wheeled: P, tracked: N, gev: P, grav: N, walker: N}
  landing_ground: true
rough:
  name: Rough ground
  looks: rough
  text: Slow for most vehicles.
  going: {infantry: N, high-wheeled: D, tracked: P, gev: D, grav: N, walker: N}
cultivated:
  name: Cultivated land
  looks: crops
  text: Slow for most vehicles.
  going: {infantry: N, low-wheeled: D, high-wheeled: P, tracked: P, gev: D, grav: N, walker: N}
  landing_ground: true
urban:
  name: Urban area
  looks: town
  text: Blocks sight. Its outer inch is soft cover; deeper in, nothing sees or is seen.
  going: {infantry: N, low-wheeled: P, high-wheeled: P, tracked: P, gev: D, grav: P, walker: D}
  urban: true
hill:
  name: Hill
  looks: hill
  text: Blocks sight, and gives cover against fire from below. Vehicles on it can go hull down.
  going: {infantry: N, low-wheeled: P, high-wheeled: P, tracked: P, gev: P, grav: P, walker: N}
  level: 1
  landing_ground: true
mountain:
  name: Mountain
  looks: hill
  text: Twice as high as a hill.
  going: {infantry: P, tracked: D, grav: D, walker: P}
  level: 2
swamp:
  name: Swamp
  looks: swamp
  text: Bars tracks.
  going: {infantry: P, high-wheeled: D, gev: N, grav: N, walker: P}
light-woods:
  name: Light woods
  looks: wood
  text: Blocks sight. Its outer inch is soft cover, which any vehicle can enter.
  going: {infantry: N, tracked: D, walker: P}
  wood: true
dense-woods:
  name: Dense woods
  looks: dense-wood
  text: As light woods, but no vehicle except a walker gets further in.
  going: {infantry: P, walker: P}
  wood: true
stream:
  name: River or stream
  looks: water
  text: Crossed, not followed.
  going: {infantry: D, high-wheeled: D, tracked: D, gev: D, grav: E, walker: N}
  crossed_only: true
ford:
  name: Ford
  looks: ford
  text: Lets low-mobility wheels cross a stream.
  going: {infantry: D, low-wheeled: D, high-wheeled: D, tracked: D, gev: D, grav: E, walker: N}
  passage: true
water:
  name: Open water
  looks: water
  text: For boats, hovercraft, grav and whatever can swim or wade.
  going: {gev: E, grav: E, powered: P, amphibious: P, combat-walker: P, boat: N, hydrofoil: E}
  water: true
building:
  name: Building
  looks: building
  text: Blocks sight, and is soft cover for whoever touches it. Its grade is its armour, and 3 if it has none.
  going: {infantry: N}
  building: true
  shelters: true
ruin:
  name: Ruin
  looks: rocks
  text: Soft cover that does not block sight.
  going: {infantry: N}
  shelters: true
laid-bridge:
  name: Laid bridge
  looks: bridge
  text: Left by a bridgelayer. Normal going for vehicles up to its class.
  going: {infantry: N, low-wheeled: N, high-wheeled: N, tracked: N, gev: N, grav: N, walker: N}
  passage: true
  bridge: true
  traits: [laid]
fallen-bridge:
  name: Fallen bridge
  looks: rocks
  text: The road is cut here, and what the bridge crossed decides the going.
  traits: [fallen]
