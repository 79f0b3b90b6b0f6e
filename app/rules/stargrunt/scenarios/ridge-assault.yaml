id: ridge-assault
name: The Assault on Harrow Ridge
summary: A mechanized platoon, with a tank and artillery, attacks over a stream against defenders that it cannot yet see.
turns: 10
sides:
  - id: regulars
    name: Regulars
    briefing: >-
      Hold more of the ford, the hamlet and the ridge than the enemy after turn 10. Some of the markers are dummies:
      observe them, or shell them. Keep the vehicles back until you have found the missile team.
  - id: rebels
    name: Rebels
    briefing: >-
      Hold at least two of the ford, the hamlet and the ridge after turn 10. A unit is revealed when it acts, so wait
      for a good shot. Your HQ can call the mortars, which land a turn later.
commands:
  - {id: platoon, name: Platoon command, side: regulars, units: [command, third, tank]}
  - {id: carriers, name: Carrier section, side: regulars, units: [first, second, carrier-1, carrier-2]}
table:
  width: 72
  depth: 48
  features:
    - kind: hill
      name: Harrow Ridge
      level: 1
      points: [[5, 35], [9, 31.5], [15, 30], [22, 30.5], [28, 29.5], [33, 31.5], [36, 35], [35, 39.5], [30, 42.5], [22, 43], [14, 44], [8, 42], [4.5, 38.5]]
    - {kind: hill, level: 2, points: [[14, 38], [18, 36.5], [24, 36.8], [28, 38], [27, 40.5], [21, 41.3], [16, 41]]}
    - {kind: hill, name: Gallows Knoll, level: 1, points: [[21, 8], [25, 5.5], [30, 6], [32.5, 9], [31, 12.5], [26, 13.5], [22, 12]]}
    - {kind: field, points: [[45, 4.8], [55, 4], [55.4, 6], [49, 5.6], [45.2, 6.8]]}
    - {kind: crops, points: [[56.5, 4], [65, 3.5], [66.5, 10.5], [58, 12]]}
    - {kind: field, points: [[55.5, 39], [65, 38], [66, 45], [56, 46]]}
    - {kind: scrub, points: [[13, 24], [18, 23], [25, 24.5], [27, 27.5], [21, 28.8], [14, 28]]}
    - {kind: swamp, name: The Sinks, points: [[59, 17], [63, 15], [68, 16], [70, 19.5], [66, 22.5], [61, 21.5]]}
    - {kind: rough, points: [[29, 23.5], [32.5, 22.8], [35, 24.8], [34, 27.3], [30.5, 27.5], [28.3, 25.8]]}
    - {kind: rocks, name: The Teeth, points: [[29.5, 33], [32, 32.3], [34, 34], [33.5, 36.8], [31, 37.3], [29, 35.5]]}
    - kind: river
      name: Harrow Beck
      width: 1.6
      points: [[-1, 21], [6, 19.5], [12, 20.5], [19, 19], [26, 17.5], [33, 18.8], [40, 19.5], [47, 18], [53, 18.8], [59, 20], [65, 18.5], [73, 19.5]]
    - {kind: road, width: 2.2, points: [[38, -1], [38.5, 6], [40, 12], [40.5, 17.2]]}
    - {kind: road, width: 2.2, points: [[41, 21.8], [42.5, 26], [46, 31], [48, 37], [47, 43], [47.5, 49]]}
    - {kind: road, width: 1.6, points: [[46, 31], [53, 32.5], [61, 31.5], [73, 33.5]]}
    - {kind: ford, name: The ford, width: 2.4, points: [[40.6, 18], [40.9, 21]]}
    - {kind: light-woods, name: Long Copse, points: [[3, 8], [7, 5.5], [12, 7], [15, 11], [14, 15], [9, 16.5], [4, 14.5], [2, 11]]}
    - {kind: dense-woods, name: Crow Wood, points: [[61, 25], [65, 24], [70, 25.5], [71, 29], [67, 30.3], [62, 29.3], [60, 27]]}
    - {kind: light-woods, points: [[37.5, 40], [41, 38.5], [44, 40.5], [44, 45], [40, 46.5], [37, 44]]}
    - {kind: light-woods, points: [[1, 25], [5, 23.8], [8.5, 25.5], [8, 28.8], [4, 30], [1, 28.5]]}
    - {kind: light-woods, name: The orchard, points: [[45.5, 7.5], [49, 6.3], [53.5, 7.2], [54.3, 10.5], [50.5, 12.2], [46.2, 11.5]]}
    - {kind: bushes, points: [[32.5, 14], [35.5, 13.3], [37.3, 15], [36, 16.8], [33, 16.5]]}
    - {kind: bushes, points: [[17, 14.8], [20, 14], [22, 15.3], [20.5, 17], [17.5, 17.2]]}
    - {kind: bushes, points: [[45, 22], [48.5, 21], [51.5, 22.3], [51, 24.8], [47, 25.3]]}
    - {kind: building, name: Mill house, points: [[48.5, 26.8], [53.3, 27.5], [52.8, 30.8], [48, 30.1]]}
    - {kind: building, name: Chapel, points: [[50.3, 34.3], [54.8, 34.6], [54.6, 37.8], [50.1, 37.5]]}
    - {kind: building, name: Barn, points: [[40, 32.5], [43.6, 31.3], [44.8, 35], [41.2, 36.2]]}
    - {kind: building, points: [[56, 27.5], [58.8, 27.2], [59.1, 29.8], [56.3, 30.1]]}
    - {kind: wall, width: 0.4, points: [[52.5, 25.6], [56, 25.2], [59, 25.5]]}
    - {kind: wall, width: 0.4, points: [[36.5, 30], [38.5, 28.5], [42, 28.2]]}
    - {kind: hedge, width: 0.6, points: [[44, 4.5], [45, 14.4], [51, 13.8], [57, 12.9]]}
    - {kind: hedge, width: 0.6, points: [[59, 12.7], [67.3, 11.3], [66, 3]]}
    - {kind: hedge, width: 0.6, points: [[56, 37.8], [65.8, 37], [67, 45]]}
    - {kind: crest, width: 0.5, points: [[7.5, 35], [10.5, 32.8], [15, 31.6]]}
    - {kind: crest, width: 0.5, points: [[16, 38.6], [19, 37.6], [23.5, 37.8], [26.5, 38.7]]}
    - {kind: crest, width: 0.5, points: [[23, 11], [26.3, 12.3], [30.2, 11.5]]}
    - {kind: trench, width: 2.4, points: [[18, 33], [21.5, 32.6], [25.5, 33]]}
    - {kind: trench, width: 2.4, points: [[36.8, 25.6], [39.5, 25]]}
objectives:
  - {name: The ford, at: [41, 22]}
  - {name: The hamlet, at: [49, 32.5]}
  - {name: The ridge, at: [22, 35]}
batteries:
  - {id: howitzers, name: Battalion howitzers, side: regulars, level: battalion, burst: medium}
  - {id: mortars, name: Battalion mortars, side: rebels, level: battalion, burst: small, tubes: 2}
forces:
  regulars:
    baseline: south
    motivation: high
    units:
      - id: command
        name: Platoon HQ
        at: [35, 2]
        level: platoon
        quality: veteran
        leadership: 1
        sensors: 8
        armour: 8
        traits: [smoke, observer-howitzers]
        figures: [{count: 3}, {traits: [medic]}, {arms: [saw]}, {}]
      - id: first
        name: 1 Squad
        at: [26, 1.5]
        aboard: carrier-1
        commander: command
        quality: veteran
        armour: 8
        figures: [{count: 5}, {arms: [saw]}, {arms: [plasma-gun]}, {}]
      - id: second
        name: 2 Squad
        at: [50, 1.5]
        aboard: carrier-2
        commander: command
        quality: veteran
        armour: 8
        figures: [{count: 5}, {arms: [saw]}, {arms: [plasma-gun]}, {}]
      - id: third
        name: 3 Squad
        at: [19, 2]
        commander: command
        armour: 8
        traits: [smoke]
        figures: [{count: 5}, {arms: [saw]}, {arms: [grenade-launcher]}, {}]
      - id: carrier-1
        name: Carrier 1
        at: [26, 1.5]
        design: apc
        commander: command
        armour: 4
        figures: [{count: 2, arms: [light-autopistol]}]
      - id: carrier-2
        name: Carrier 2
        at: [50, 1.5]
        design: apc
        commander: command
        armour: 4
        figures: [{count: 2, arms: [light-autopistol]}]
      - id: tank
        name: Tank
        at: [40, 1.5]
        design: tank
        commander: command
        armour: 4
        figures: [{count: 2, arms: [light-autopistol]}]
  rebels:
    baseline: north
    zone: 24
    in_position: true
    units:
      - id: chief
        name: Rebel HQ
        at: [21.5, 38.4]
        hidden: true
        level: platoon
        traits: [observer-mortars]
        figures: [{count: 2}, {traits: [medic]}, {}]
      - id: wolves
        name: Wolves
        at: [21.5, 32.7]
        hidden: true
        commander: chief
        figures: [{count: 4}, {arms: [advanced-rifle, iavr]}, {arms: [saw]}, {}]
      - id: foxes
        name: Foxes
        at: [50.6, 28.8]
        hidden: true
        commander: chief
        figures: [{count: 4}, {arms: [advanced-rifle, iavr]}, {arms: [saw]}, {}]
      - id: hares
        name: Hares
        at: [38.2, 25.3]
        hidden: true
        commander: chief
        quality: green
        figures: [{count: 4}, {arms: [advanced-rifle, iavr]}, {arms: [saw]}, {}]
      - id: missile-team
        name: Missile team
        at: [31.5, 34.5]
        hidden: true
        commander: chief
        figures: [{}, {arms: [gms-p, light-autopistol]}, {}]
      - id: sniper
        name: Sniper
        at: [57.5, 28.5]
        role: individual
        hidden: true
        quality: veteran
        traits: [sniper]
        figures: [{arms: [sniper-rifle]}]
      - {id: hide-1, name: Sniper's dummy 1, at: [61.2, 25.9], role: dummy, decoy_for: sniper}
      - {id: hide-2, name: Sniper's dummy 2, at: [54.5, 26], role: dummy, decoy_for: sniper}
      - {id: dummy-1, name: Dummy 1, at: [42.4, 33.7], role: dummy}
      - {id: dummy-2, name: Dummy 2, at: [11, 33.2], role: dummy}
      - {id: dummy-3, name: Dummy 3, at: [31.5, 25.5], role: dummy}
