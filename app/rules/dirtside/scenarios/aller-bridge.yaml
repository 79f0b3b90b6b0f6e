id: aller-bridge
name: The bridge at Aller
summary: An armoured battle group must get through wire, ditches and mines to a bridge that is rigged to blow.
modules: [engineering]
defender: garrison
turns: 10
conditions: {soil: clay}
sides:
  - id: battle-group
    name: Battle group
    briefing: >-
      The garrison holds everything, and you need objectives worth more than half by the end of turn 10. The far end of
      the bridge is worth 3. Your tanks can plough through the shallow ditch in the east, but the deep one across the road needs the
      bridgelayer. Wire stops only wheels and feet, and there will be mines behind it. Keep the bridge or its engineers
      under fire and the demolition may fail. If it falls, there is the ford. You can end the battle when you are ahead.
  - id: garrison
    name: Garrison
    briefing: >-
      Hold objectives worth more than half until the end of turn 10. You are outnumbered, but hidden and dug in behind
      a belt of obstacles that you can redraw before the battle. Shoot whoever stops to breach it. Your engineers can
      blow the bridge from anywhere, and are sure to unless they or it are under fire: do not leave it too late.
commands:
  - {id: armour, name: Armour, side: battle-group, units: [sabre, lance, rapier, wraith]}
  - {id: assault-group, name: Assault group, side: battle-group, units: [rifles, stormers, pioneers, span, thunder]}
  - {id: belt, name: Forward line, side: garrison, units: [farm-guard, village-guard, hunters]}
  - {id: river, name: River line, side: garrison, units: [reserve, sappers, mortars]}
vehicles:
  assault-bridgelayer:
    name: Assault bridgelayer
    size: 4
    armour: 4
    plant: hmt
    mobility: fast-tracked
    bridge: 4
    ecm: superior
    pds: enhanced
table:
  width: 60
  depth: 42
  features:
    - {kind: cultivated, points: [[35, 19], [42, 18.5], [42.5, 23], [35.5, 23.5]]}
    - {kind: cultivated, points: [[8, 35], [17, 34.5], [18, 40], [9, 40.5]]}
    - {kind: scrub, points: [[1, 3], [5, 1.5], [9, 3], [8, 6.5], [3, 7.5]]}
    - {kind: swamp, name: Aller Moss, points: [[-1, 11], [3, 10.5], [7.5, 12], [10.5, 14.5], [9, 18], [5, 21], [4, 26], [-1, 28]]}
    - {kind: hill, name: Windmill Down, points: [[30.4, 8], [34, 6.8], [38, 7.2], [43, 6.4], [49, 7], [53, 6.6], [56.5, 7.8], [54, 9.4], [50, 9.6], [46, 10.8], [42, 10.4], [37, 9.4], [31.5, 9.8]]}
    - {kind: hill, name: Aller Ridge, points: [[37, 35], [40, 33.6], [45, 33.8], [48, 35.5], [46.5, 38], [41, 38.6], [38, 37.4]]}
    - {kind: hill, points: [[9, 8.4], [11, 6.8], [15, 6.6], [18.5, 7.4], [18.6, 9], [14, 9.4], [10.5, 9.6]]}
    - {kind: light-woods, name: Birch Hanger, points: [[17.5, 8], [21, 6.8], [26, 7.2], [28.6, 8.6], [25, 10.6], [19, 10.4]]}
    - {kind: dense-woods, name: Blackwood, points: [[52, 14], [53.5, 11], [57, 10], [61, 10.5], [61, 20], [56, 20.5], [53, 18]]}
    - {kind: light-woods, name: The Spinney, points: [[43.5, 22], [46, 20.8], [49.5, 21.2], [50.5, 23.4], [48, 25.2], [44.5, 24.8]]}
    - {kind: light-woods, points: [[12.5, 21.6], [16, 21], [19.5, 21.8], [19.2, 24.8], [13, 25]]}
    - {kind: urban, name: Nether Aller, points: [[23, 20.4], [28.6, 20], [28.8, 24], [25.5, 24.8], [22.8, 23.6]]}
    - {kind: urban, points: [[23.5, 34], [28.8, 33.4], [29.2, 38.6], [26, 39.4], [23, 37.6]]}
    - {kind: water, name: River Aller, width: 2.4, points: [[-2, 31.5], [7, 30], [15, 30.6], [23, 30.2], [30, 29.5], [38, 29], [46, 29.8], [53, 29], [62, 27]]}
    - {kind: road, width: 1, points: [[29, -1], [29.4, 7], [30, 15], [30, 27], [30, 32], [30.8, 38], [32, 43]]}
    - {kind: road, width: 1, points: [[30, 26], [38, 25.6], [46, 26.6], [50, 27.2]]}
    - {kind: bridge, name: Aller Bridge, grade: 6, width: 1.4, points: [[30, 27.8], [30, 31.2]]}
    - {kind: ford, name: Drovers' Ford, width: 2, points: [[50, 27.4], [50.2, 31.2]]}
    - {kind: building, name: Moss Farm, points: [[20, 25.6], [22, 25.6], [22, 27], [20, 27]]}
    - {kind: building, points: [[32, 32.2], [33.8, 32.2], [33.8, 33.6], [32, 33.6]]}
forces:
  battle-group:
    baseline: south
    units:
      - {id: sabre, name: Sabre, at: [47, 4], command: true, leadership: 1, elements: [{count: 4, design: medium-tank}]}
      - {id: lance, name: Lance, at: [40, 4], elements: [{count: 3, design: medium-tank}]}
      - {id: rapier, name: Rapier, at: [22, 3], elements: [{count: 3, design: light-tank}]}
      - {id: wraith, name: Wraith, at: [54, 4], quality: veteran, elements: [{count: 2, design: grav-tank}]}
      - id: rifles
        name: Rifles
        at: [16, 5]
        elements:
          - {count: 2, design: wheeled-apc}
          - {count: 3, troops: line, mounted: true}
          - {troops: line, role: apsw, mounted: true}
      - id: stormers
        name: Stormers
        at: [26, 5.5]
        quality: veteran
        formation: close
        elements: [{count: 3, troops: powered}, {troops: powered, role: observer}]
      - {id: pioneers, name: Pioneers, at: [20.5, 5.5], elements: [{count: 2, design: engineering-vehicle}]}
      - {id: span, name: Span, at: [33.5, 5.5], elements: [{design: assault-bridgelayer}]}
      - {id: thunder, name: Thunder, ammunition: [hef, hef, mak], elements: [{count: 2, design: medium-artillery}]}
  garrison:
    baseline: north
    objectives:
      - {name: Aller Bridge, at: [30, 32], value: 3}
      - {name: Nether Aller, at: [26, 21.5]}
      - {name: The orchard, at: [16, 22]}
      - {name: The Spinney, at: [46.5, 22]}
      - {name: Aller market, at: [30.6, 38.2]}
    preparations:
      - {kind: wire, points: [[9, 14.8], [16, 14.4], [24, 15]]}
      - {kind: deliberate-ditch, points: [[23.6, 15], [30, 15.2], [36.4, 15]]}
      - {kind: expedient-ditch, points: [[36, 15], [44, 14.6], [53, 15]]}
      - {kind: crater, points: [[30, 18.5]]}
      - {kind: charges, points: [[30, 29.5]]}
    minefields:
      - {at: [12, 17.5], kind: mines}
      - {at: [17, 17.5], kind: mines}
      - {at: [22, 17.5], kind: dummy}
      - {at: [50, 18], kind: mines}
    dummies: [[55, 18.5]]
    units:
      - id: farm-guard
        name: Orchard guard
        at: [16, 21.8]
        hidden: true
        dug_in: true
        elements: [{count: 3, troops: line}, {troops: line, role: gms}]
      - id: village-guard
        name: Village guard
        at: [26, 20.9]
        hidden: true
        dug_in: true
        elements: [{troops: line, role: gms}, {count: 2, troops: line}, {troops: line, role: observer}]
      - {id: hunters, name: Hunters, at: [47, 21.7], hidden: true, dug_in: true, quality: veteran, elements: [{count: 3, design: tank-hunter}]}
      - {id: reserve, name: Reserve, at: [42.5, 35], command: true, posture: hull_down, elements: [{count: 3, design: medium-tank}]}
      - {id: sappers, name: Sappers, at: [27, 34.2], quality: green, dug_in: true, elements: [{count: 2, troops: line, role: engineer}]}
      - {id: mortars, name: Mortars, at: [26, 41], hidden: true, ammunition: [hef, mak, mak], elements: [{count: 2, design: mortar-carrier}]}
