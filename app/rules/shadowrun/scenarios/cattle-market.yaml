id: cattle-market
name: Rustlers at the Cattle Market
summary: >-
  Go-gangers are emptying the stock pens on Drovers Road. The Mountie, the Gaucho and the Paladyne ride in to stop them.
modules: [horses]
turns: 4
sides:
  - id: riders
    name: Riders
    briefing: >-
      Put the gang out of the fight, or have the greater share still fighting after turn 4. In the saddle you act far
      more often, and one Simple Action of riding leaves one attack, so gallop in with the lance. Rope what bullets
      cannot stop. Your mounts are easier to hurt than you are, and the Gaucho's will spook.
  - id: rustlers
    name: Rustlers
    briefing: >-
      Put the riders out of the fight, or have the greater share still fighting after turn 4. Shoot the mounts: on foot
      the riders are slow. A bike that keeps moving is hard to hit, and adds its speed to a sword. Whoever sits on the
      stolen horse has never ridden, and must give it orders.
commands:
  - {id: mountie, name: The Mountie, side: riders, units: [mountie]}
  - {id: gaucho, name: The Gaucho, side: riders, units: [gaucho]}
  - {id: paladyne, name: The Paladyne, side: riders, units: [paladyne]}
characters:
  gang-boss:
    name: Troll gang boss
    race: troll
    body: 10
    quickness: 4
    strength: 9
    intelligence: 4
    willpower: 4
    essence: 3.5
    vision: [thermographic]
    skills: {firearms: 5, armed-combat: 6, unarmed-combat: 5}
    gear: {wired-reflexes: 1, dermal-plating: 1}
    armour: [partial-heavy, helmet]
    arms: [{weapon: t-250, ready: true}, {weapon: sword}]
    spare: {regular: 15}
  outrider:
    name: Go-gang outrider
    body: 5
    quickness: 5
    strength: 5
    charisma: 2
    intelligence: 4
    willpower: 4
    skills: {bike: 5, firearms: 4, armed-combat: 5, unarmed-combat: 3}
    armour: [armour-jacket]
    arms: [{weapon: predator, ready: true}, {weapon: sword, ready: true}]
    spare: {regular: 15}
    professional: 3
  lookout:
    name: Go-gang lookout
    body: 4
    quickness: 5
    strength: 3
    charisma: 2
    intelligence: 5
    willpower: 4
    skills: {firearms: 5, stealth: 4, unarmed-combat: 2}
    armour: [lined-coat]
    arms: [{weapon: sporting-rifle, ready: true}]
    spare: {regular: 10}
    professional: 3
table:
  width: 60
  depth: 40
  features:
    - {kind: road, name: Drovers Road, width: 10, points: [[-1, 20], [61, 20]]}
    - {kind: road, name: Tallow Lane, width: 7, points: [[23.5, 20], [23.5, 41]]}
    - {kind: building, name: The Drovers' Arms, points: [[0, 28], [10, 28], [10, 40], [0, 40]]}
    - {kind: building, name: Feed store, points: [[10, 30], [19, 30], [19, 40], [10, 40]]}
    - {kind: building, name: Auction hall, points: [[29, 30], [46, 30], [46, 40], [29, 40]]}
    - {kind: building, name: Cold store, points: [[50, 28], [60, 28], [60, 40], [50, 40]]}
    - {kind: platform, name: Loading dock, level: 1, points: [[33, 27], [44, 27], [44, 30], [33, 30]]}
    - {kind: building, name: Tannery, points: [[0, 0], [14, 0], [14, 11], [0, 11]]}
    - {kind: rubble, name: Burnt-out garage, points: [[14, 0], [27, 0], [27, 9], [21, 11], [14, 11]]}
    - {kind: low-wall, name: Stock pens, width: 0.4, points: [[43, 12], [33, 12], [33, 1]]}
    - {kind: low-wall, width: 0.4, points: [[48, 12], [58, 12], [58, 1]]}
    - {kind: low-wall, width: 0.4, points: [[45.5, 1], [45.5, 7]]}
    - {kind: bushes, points: [[27.5, 2], [31, 1], [31.5, 6], [28.5, 7]]}
    - {kind: parked-car, points: [[13, 23], [17.2, 23], [17.2, 24.8], [13, 24.8]]}
    - {kind: parked-car, name: Stock truck, points: [[41, 21], [43.2, 20.4], [44.8, 26], [42.6, 26.6]]}
    - {kind: dumpster, points: [[28, 25.5], [29.2, 25.5], [29.2, 27.7], [28, 27.7]]}
    - {kind: dumpster, points: [[46.9, 29], [49.1, 29], [49.1, 30.2], [46.9, 30.2]]}
    - {kind: steam, points: [[15, 12], [17, 11.6], [18.2, 13], [17, 14.6], [15.2, 14]]}
forces:
  riders:
    baseline: west
    zone: 9
    units:
      - {id: mountie, name: Sergeant Roy, character: mountie, mounted: true, at: [6, 24]}
      - {id: gaucho, name: Facundo, character: gaucho, mounted: true, ready: [warhawk, lariat], at: [6, 16]}
      - {id: paladyne, name: Dame Ysolde, character: paladyne, mounted: true, ready: [lance, sword], at: [8, 20]}
  rustlers:
    baseline: east
    zone: 38
    units:
      - {id: slab, name: Slab, character: gang-boss, at: [23, 16]}
      - {id: jax-bike, name: Jax's Rapier, vehicle: rapier, at: [56, 22]}
      - {id: jax, name: Jax, character: outrider, mount: jax-bike, at: [56, 22]}
      - {id: nitro-bike, name: Nitro's Rapier, vehicle: rapier, at: [56, 17]}
      - {id: nitro, name: Nitro, character: outrider, mount: nitro-bike, at: [56, 17]}
      - {id: pike, name: Pike, character: go-ganger, at: [34.2, 11]}
      - {id: wick, name: Wick, character: go-ganger, at: [44.6, 23]}
      - {id: mare, name: Bonny, character: horse, armour: [kevlar-tack], at: [53, 5]}
      - {id: runt, name: Runt, character: go-ganger, mount: mare, at: [53, 5]}
      - {id: magpie, name: Magpie, character: lookout, hidden: true, ambush: 25, at: [48, 31]}
