# `cover` shields someone within 1.5 m behind it. A `barrier` takes its rating off any shot that crosses it (SR-RNG-14).
road: {name: Road, looks: road, text: Open ground.}
building: {name: Building, looks: building, text: "Blocks movement and sight. Barrier 12.", impassable: true, blocks_sight: true, barrier: 12}
wall: {name: Brick wall, looks: wall, text: "Blocks movement and sight. Barrier 6.", impassable: true, blocks_sight: true, barrier: 6}
hoarding: {name: Hoarding, looks: wall, text: "Blocks movement and sight, but can be shot through. Barrier 3.", impassable: true, blocks_sight: true, barrier: 3}
glass: {name: Glass, looks: glass, text: "Blocks movement. Barrier 2.", impassable: true, barrier: 2}
ballistic-glass: {name: Ballistic glass, looks: glass, text: "Blocks movement. Barrier 4.", impassable: true, barrier: 4}
armoured-glass: {name: Armoured glass, looks: glass, text: "Blocks movement. Barrier 8.", impassable: true, barrier: 8}
low-wall: {name: Low wall, looks: wall, text: "Partial cover, and rough to cross.", cover: true, rough: true}
parked-car: {name: Parked car, looks: car, text: "Partial cover. Blocks movement.", cover: true, impassable: true}
dumpster: {name: Dumpster, looks: crate, text: "Partial cover. Blocks movement.", cover: true, impassable: true}
rubble: {name: Rubble, looks: rough, text: Rough ground., rough: true}
bushes: {name: Bushes, looks: bushes, text: "Partial cover, and rough ground.", cover: true, rough: true}
platform: {name: Platform, looks: hill, text: Superior position in melee against anyone on a lower level.}
steam: {name: Steam, looks: smoke, text: Light smoke for any line through it., visibility: light-smoke}
smoke: {name: Smoke, looks: smoke, text: Heavy smoke for any line through it., visibility: heavy-smoke}
