id: cape-sorrel
name: The landing at Cape Sorrel
summary: A marine brigade comes ashore over, on and under the water against a fortified coast. A long evening, or a club day.
modules: [engineering, underwater]
defender: coast-defence
turns: 7
conditions: {water: coastal, soil: sand}
sides:
  - id: marines
    name: Marines
    briefing: >-
      Take objectives worth more than half by the end of turn 7. Hovercraft and VTOLs will be ashore long before the
      crawlers and the landing craft, so choose between speed and weight. The beach is wired and mined, and a ditch
      guards the road to the airfield. Knock out the air defence before you spend your fighters. The bridge over the
      Sorrel is sure to be rigged. You can end the battle when you are ahead.
  - id: coast-defence
    name: Coast defence
    briefing: >-
      Hold objectives worth more than half until the end of turn 7. The beach platoons are there to cost the marines
      time; the tanks are there to take back what is lost. Keep the air defence alive, call the guns on whatever
      stops at the wire, and blow the bridge before it is rushed. Your chasers can catch what comes along the seabed.
commands:
  - {id: red-beach, name: Red Beach, side: marines, units: [skimmers-a, company-a, crawlers, waders]}
  - {id: green-beach, name: Green Beach, side: marines, units: [skimmers-b, otters, company-b, boat-company, gunboats]}
  - {id: air-group, name: Air group, side: marines, units: [lancers, air-company, gunships, falcon, hawk, fleet-guns]}
  - {id: beaches, name: Beach defences, side: coast-defence, units: [dunes, harbour, point, missiles, chasers]}
  - {id: inland, name: Mobile reserve, side: coast-defence, units: [heavies, tanks, scouts, airfield, flak, howitzers, sappers]}
vehicles:
  landing-craft: {name: Landing craft, size: 4, armour: 2, mobility: landing-craft, amphibious: true, teams: 4}
table:
  width: 72
  depth: 48
  features:
    - {kind: water, name: Sorrel Bay, points: [[-1, -1], [73, -1], [73, 21], [67, 20], [62, 17], [56, 15.4], [48, 15], [40, 15.6], [32, 15.2], [24, 14.4], [16, 14.6], [9, 16], [4, 18], [-1, 18.6]]}
    - {kind: deep-water, points: [[58, -1], [73, -1], [73, 10], [67, 9], [61, 5]]}
    - {kind: shallows, points: [[9, 16], [16, 14.6], [24, 14.4], [32, 15.2], [40, 15.6], [48, 15], [56, 15.4], [55, 13], [47, 12.4], [40, 13], [32, 12.6], [24, 11.8], [15, 12], [8, 13.6]]}
    - {kind: wave-zone, points: [[-1, 18.6], [4, 18], [9, 16], [8, 13.6], [3, 15.4], [-1, 16]]}
    - {kind: reef, name: The Teeth, points: [[30, 8.4], [33, 7.4], [37, 8], [37.6, 10], [34, 10.8], [30.6, 10.2]]}
    - {kind: low-kelp, points: [[3, 7.5], [8, 7], [10, 10], [6, 12], [2, 11]]}
    - {kind: scrub, name: The dunes, points: [[8, 21], [14, 20], [22, 20.2], [23, 23.4], [15, 24.4], [8.5, 24]]}
    - {kind: cultivated, points: [[44, 30], [52, 29.5], [52.5, 34], [44.5, 34.5]]}
    - {kind: hill, name: Cape Sorrel, points: [[60, 23.5], [63, 22], [68, 22.6], [73, 24], [73, 31], [66, 30.5], [61, 28]]}
    - {kind: hill, name: Signal Hill, points: [[14, 33], [17, 30.8], [22, 30.6], [25.5, 32.5], [24.5, 35.6], [19, 36.6], [15, 35.6]]}
    - {kind: light-woods, points: [[24, 23.4], [27, 22.2], [31, 22.8], [31.6, 26], [28, 27.6], [24.4, 26.6]]}
    - {kind: light-woods, name: Long Wood, points: [[40, 36], [44, 35.6], [50, 36.4], [51, 39], [46, 40.4], [41, 39.4]]}
    - {kind: dense-woods, points: [[-1, 27], [4, 26.5], [8, 29], [7.5, 35], [3, 38], [-1, 38]]}
    - {kind: urban, name: Port Sorrel, points: [[44, 21], [51, 20.6], [53, 23], [52, 26], [44.4, 26.2]]}
    - {kind: stream, name: River Sorrel, width: 1, points: [[38, 15.4], [37.4, 21], [38, 27.5], [36.6, 34], [34, 41], [34.6, 49]]}
    - {kind: road, width: 1, points: [[9, 26.6], [22, 28.6], [32, 28.8], [37.8, 28.4], [48, 27.6], [57, 28.6], [59, 36], [58, 49]]}
    - {kind: road, width: 1, points: [[33.5, 17], [33.4, 28.8], [29, 37], [27, 42]]}
    - {kind: highway, name: Runway, width: 2, points: [[14, 42.5], [29, 43.5]]}
    - {kind: bridge, name: Sorrel Bridge, grade: 4, width: 1.4, points: [[36.6, 28.5], [39, 28.3]]}
    - {kind: building, name: Hangar, grade: 5, points: [[21, 39], [24.5, 39.2], [24.4, 40.8], [20.9, 40.6]]}
    - {kind: building, points: [[68, 24.4], [69.4, 24.4], [69.4, 25.8], [68, 25.8]]}
    - {kind: building, points: [[39.6, 31.6], [41.6, 31.6], [41.6, 33], [39.6, 33]]}
forces:
  marines:
    baseline: south
    units:
      - {id: skimmers-a, name: Skimmers A, at: [14, 5], elements: [{count: 4, design: hover-tank}]}
      - {id: skimmers-b, name: Skimmers B, at: [53, 5], elements: [{count: 4, design: hover-tank}]}
      - id: company-a
        name: A Company
        at: [16, 2]
        elements: [{count: 2, design: hover-apc}, {count: 5, troops: line, mounted: true}, {troops: line, role: observer, mounted: true}]
      - id: company-b
        name: B Company
        at: [52, 2]
        elements: [{count: 2, design: hover-apc}, {count: 5, troops: line, mounted: true}, {troops: line, role: engineer, mounted: true}]
      - {id: crawlers, name: Crawlers, at: [23.5, 5.5], elements: [{count: 5, design: seabed-crawler}]}
      - {id: waders, name: Waders, at: [31, 5], quality: veteran, elements: [{count: 3, design: diving-walker}]}
      - id: boat-company
        name: Boat Company
        at: [45, 5.5]
        elements: [{count: 3, design: landing-craft}, {count: 6, troops: powered, mounted: true}]
      - {id: otters, name: Otters, at: [60, 5.8], elements: [{count: 3, design: hover-tank}]}
      - {id: gunboats, name: Gunboats, at: [43, 2], elements: [{count: 3, design: gunboat}]}
      - {id: lancers, name: Lancers, at: [38, 5], command: true, quality: veteran, leadership: 1, elements: [{count: 4, design: grav-tank}]}
      - id: air-company
        name: Air Company
        at: [6, 3]
        quality: veteran
        elements: [{count: 2, design: transport-vtol, mode: low}, {count: 4, troops: powered, mounted: true}]
      - {id: gunships, name: Gunships, at: [65, 3], elements: [{count: 2, design: attack-vtol, mode: low}]}
      - {id: falcon, name: Falcon, elements: [{design: strike-fighter}]}
      - {id: hawk, name: Hawk, elements: [{design: strike-fighter}]}
      - {id: fleet-guns, name: Fleet guns, ammunition: [hef, mak, hef], elements: [{count: 2, design: heavy-artillery}]}
  coast-defence:
    baseline: north
    zone: 36
    objectives:
      - {name: Sorrel Bridge, at: [35.5, 28.6], value: 2}
      - {name: The airfield, at: [26, 41], value: 3}
      - {name: Port Sorrel, at: [48, 21.6]}
      - {name: The dunes, at: [15, 22]}
      - {name: The lighthouse, at: [66, 25]}
      - {name: Signal Hill, at: [20, 33.5]}
    preparations:
      - {kind: wire, points: [[8, 18.6], [16, 17.6], [28, 17.8]]}
      - {kind: wire, points: [[40, 18.2], [50, 17.6], [56, 18.2]]}
      - {kind: expedient-ditch, points: [[23.5, 20.4], [31, 20], [36.6, 20.4]]}
      - {kind: crater, points: [[33.45, 24]]}
      - {kind: charges, points: [[37.8, 28.4]]}
    minefields:
      - {at: [31, 17.6], kind: mines}
      - {at: [58, 20], kind: mines}
      - {at: [5.5, 21.5], kind: jumping}
      - {at: [41.5, 21.5], kind: dummy}
    units:
      - id: dunes
        name: Dune platoon
        at: [15, 22]
        dug_in: true
        elements: [{troops: line, role: gms}, {count: 2, troops: line}, {troops: line, role: apsw}, {troops: line, role: gms}]
      - id: harbour
        name: Harbour platoon
        at: [48, 21.4]
        hidden: true
        dug_in: true
        elements: [{troops: line, role: gms}, {count: 2, troops: line}, {troops: line, role: observer}, {troops: line, role: gms}]
      - id: point
        name: Point platoon
        at: [65, 24.6]
        quality: green
        dug_in: true
        elements: [{troops: militia, role: gms}, {count: 3, troops: militia}, {troops: militia, role: lad}]
      - {id: missiles, name: Missile troop, at: [27.6, 23.1], hidden: true, dug_in: true, elements: [{count: 3, design: missile-carrier}]}
      - {id: chasers, name: Chasers, at: [67, 16], elements: [{count: 2, design: submarine-chaser}]}
      - {id: heavies, name: Heavies, at: [20, 32.5], command: true, posture: hull_down, elements: [{count: 3, design: heavy-tank}]}
      - {id: tanks, name: Tank company, at: [46, 42.5], hidden: true, elements: [{count: 4, design: medium-tank}]}
      - id: airfield
        name: Airfield guard
        at: [26.5, 38]
        dug_in: true
        elements: [{count: 4, troops: line}, {troops: line, role: gms}]
      - {id: scouts, name: Scouts, at: [56, 33], elements: [{count: 3, design: scout-car}]}
      - {id: flak, name: Flak, at: [19, 45.5], elements: [{design: ads-vehicle, sensors_on: true}]}
      - {id: howitzers, name: Howitzers, at: [64, 43], ammunition: [mak, mak, hef], elements: [{count: 3, design: medium-artillery}]}
      - {id: sappers, name: Sappers, at: [41, 30.9], dug_in: true, elements: [{count: 3, troops: line, role: engineer}]}
