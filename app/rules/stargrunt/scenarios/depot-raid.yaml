id: depot-raid
name: The Depot Raid
summary: Grav bikes and motorcycle scouts cross a salt flat to strike a supply depot, held by militia with a few riders of their own.
modules: [mech-cavalry]
turns: 7
sides:
  - id: raiders
    name: Raiders
    briefing: >-
      Hold more of the five objectives than the garrison when time runs out. Ride fast, and get off to fight. Riders
      who are suppressed must flee, and the salt flat has nowhere to hide. Your scouts can call the mortars.
  - id: garrison
    name: Garrison
    briefing: >-
      Hold more of the five objectives than the raiders when time runs out. Any suppression turns their riders back, so
      spread your fire. Nobody outruns your mortar. Your outriders start hidden, beside their scooters.
table:
  width: 60
  depth: 44
  features:
    # The salt flat fills the south-west. Nothing on it gives cover.
    - {kind: swamp, name: Salt marsh, points: [[-1, 19], [2.5, 18], [6, 19.5], [8.5, 22.5], [9, 26], [6.5, 29], [3, 30.5], [-1, 30]]}
    - {kind: water, name: Brine pool, points: [[1, 22], [3.5, 21.2], [5.8, 23], [6, 25.8], [4, 27.6], [1.5, 27], [0.4, 24.6]]}
    - {kind: scrub, points: [[15, 17], [18, 15.4], [21.5, 16.2], [23, 18.8], [21.4, 21.6], [17.6, 22.4], [14.8, 20.4]]}
    - {kind: scrub, points: [[27, 3.4], [30, 2], [33.4, 3.2], [34, 6], [31.6, 8], [28, 7.2]]}
    - {kind: hill, name: Long Dune, level: 1, points: [[26.5, 13], [29, 11], [33, 10.6], [36.6, 12], [37.6, 14.4], [35, 16.4], [31, 16.2], [28, 15.4]]}
    - {kind: hill, name: Signal Hill, level: 1, points: [[13, 38], [15, 35], [19, 33.6], [23.4, 34.4], [26, 37.2], [25.4, 41], [21.6, 43.2], [16.6, 42.8], [13.6, 40.8]]}
    - {kind: rocks, points: [[17.6, 37.4], [19.4, 36], [22, 36.4], [23, 38.4], [21.4, 40], [18.6, 39.6]]}
    - {kind: river, name: Bitter Creek, width: 1.4, points: [[61, 15.5], [56.5, 13.6], [53, 10.4], [51.6, 6.4], [49, 3], [48.4, -1]]}
    - {kind: field, points: [[51.6, 27.6], [58.6, 26.8], [59.2, 32.4], [52.4, 33.4]]}
    - {kind: crops, points: [[52.6, 34.4], [59.3, 33.4], [59.6, 39], [53.4, 40]]}
    - {kind: road, width: 2, points: [[43, -1], [42.4, 6], [43.6, 13], [42.8, 20], [41, 26], [40.6, 33], [41.4, 39], [40.6, 45]]}
    - {kind: road, name: Beacon track, width: 1.4, points: [[42.8, 20], [36, 21.4], [29, 19.6], [24, 14.6], [18, 11.6], [11, 10.6]]}
    - {kind: road, width: 1.4, points: [[42.8, 20], [47, 19.2], [51, 20.4]]}
    - {kind: wall, width: 0.4, points: [[39, 27.4], [33.4, 28], [32.6, 33]]}
    - {kind: wall, width: 0.4, points: [[32.6, 36], [33.2, 40.6], [39.4, 41]]}
    - {kind: wall, width: 0.4, points: [[43, 27.2], [48.6, 27.6], [49.4, 34], [48.8, 40.4], [43.2, 41]]}
    - {kind: building, name: Warehouse, points: [[34.6, 35], [38.8, 34.8], [39, 39.2], [34.8, 39.4]]}
    - {kind: building, name: Fuel store, points: [[43.4, 31.4], [47.2, 31.2], [47.4, 34.6], [43.6, 34.8]]}
    - {kind: building, name: Barracks, points: [[43.8, 36.8], [47.4, 36.6], [47.5, 39], [43.9, 39.2]]}
    - {kind: building, name: Pump house, points: [[52.4, 20], [55.6, 19.2], [56.4, 22.2], [53.2, 23]]}
    - {kind: hedge, width: 0.5, points: [[47.4, 23.4], [50.6, 25], [54.6, 25.2], [58.6, 24.2]]}
    - {kind: light-woods, name: Creek wood, points: [[54.6, 4], [57, 2.4], [61, 2.8], [61, 11.6], [58, 11.2], [55.4, 8.6]]}
    - {kind: light-woods, points: [[3, 38.6], [5.4, 36.6], [8.8, 37.2], [10.4, 40.2], [9.4, 45], [3.4, 45], [2, 41.6]]}
    - {kind: rough, points: [[45.4, 10.4], [47.4, 9], [49.8, 10.6], [50.6, 13.6], [48.6, 15.4], [46, 14.2]]}
    - {kind: bushes, points: [[26.6, 30.8], [28.4, 29.4], [30.6, 30.2], [30.8, 32.8], [28.8, 34], [26.8, 33.2]]}
    - {kind: bushes, points: [[38.2, 16], [39.8, 15], [41.4, 16], [41.2, 18.2], [39.4, 18.8], [38, 17.8]]}
objectives:
  - {name: Depot, at: [41, 33]}
  - {name: Fuel store, at: [45.3, 33]}
  - {name: Pump house, at: [51, 21]}
  - {name: Wellhead, at: [54, 24]}
  - {name: Landing beacon, at: [10, 10.5]}
batteries:
  - {id: mortars, name: Mortar section, side: raiders, tubes: 2}
  - {id: depot-mortar, name: Depot mortar, side: garrison, tubes: 1}
forces:
  raiders:
    baseline: south
    units:
      - id: lance
        name: Lance
        at: [25, 1.6]
        level: platoon
        quality: veteran
        leadership: 1
        traits: [mcv-grav, mcv-fgp, mcv-mounted]
        figures: [{count: 3, arms: [gauss-rifle-gl]}]
      - id: sabre
        name: Sabre
        at: [45.5, 1.6]
        commander: lance
        quality: veteran
        traits: [mcv-grav, mcv-fgp, mcv-mounted]
        figures: [{count: 2, arms: [gauss-rifle], traits: [mcv-forward-saw]}, {arms: [gauss-rifle-gl]}]
      - id: dagger
        name: Dagger
        at: [16, 1.6]
        commander: lance
        quality: veteran
        traits: [mcv-grav, mcv-fgp, mcv-mounted]
        figures: [{arms: [gauss-rifle], traits: [mcv-forward-saw]}, {arms: [gauss-rifle], traits: [mcv-aft-saw]}, {arms: [gauss-rifle-gl]}]
      - id: hammer
        name: Hammer
        at: [40, 1.8]
        commander: lance
        quality: veteran
        traits: [mcv-grav, mcv-hmt, mcv-mounted]
        figures: [{count: 3, arms: [advanced-rifle, blade]}, {arms: [saw, light-autopistol]}, {arms: [advanced-rifle, blade]}]
      - id: scouts
        name: Scouts
        at: [6, 1.6]
        commander: lance
        troops: light-infantry
        traits: [mcv-wheeled, mcv-cfe, mcv-mounted]
        figures: [{count: 3}]
      - id: spotter
        name: Spotter
        at: [11, 1.6]
        commander: lance
        troops: light-infantry
        traits: [mcv-wheeled, mcv-cfe, mcv-mounted, observer-mortars]
        figures: [{}, {traits: [mcv-observer]}]
  garrison:
    baseline: north
    motivation: high
    zone: 25
    in_position: true
    units:
      - {id: staff, name: Depot staff, at: [36.8, 37], level: platoon, traits: [observer-depot-mortar], figures: [{count: 4}, {arms: [saw]}, {}]}
      - {id: gate, name: Gate guard, at: [36, 28.5], commander: staff, figures: [{count: 6}, {arms: [saw]}, {}]}
      - {id: pumps, name: Pump guard, at: [54.4, 21.2], commander: staff, figures: [{count: 6}, {arms: [saw]}, {}]}
      - {id: picket, name: Hill picket, at: [20.3, 38], commander: staff, figures: [{count: 3}, {arms: [saw]}, {}]}
      - id: outriders
        name: Outriders
        at: [28.7, 31.7]
        commander: staff
        hidden: true
        traits: [mcv-gev, mcv-hmt]
        figures: [{traits: [mcv-forward-saw]}, {count: 2}]
      - {id: decoy, name: Dummy, role: dummy, at: [56, 36.6]}
