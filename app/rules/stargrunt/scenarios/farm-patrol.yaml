id: farm-patrol
name: The Farm Patrol
summary: A first firefight, with tips as you play. Two squads a side run into each other at a walled farm.
teaching: true
turns: 6
sides:
  - id: marines
    name: Marines
    briefing: >-
      Hold more of the farmyard and the bridge than the Militia when turn 6 ends. Suppress the enemy before you cross
      open ground. Alpha leads the patrol, and can spend an action to give Bravo two more.
  - id: militia
    name: Militia
    briefing: >-
      Hold more of the farmyard and the bridge than the Marines when turn 6 ends. Get behind a wall, and go in position.
      You have more rifles and the Kites are veterans, but the Hawks are green and may panic when first fired on.
table:
  width: 36
  depth: 30
  features:
    - kind: hill
      name: Beacon Knoll
      level: 1
      points: [[-1, 9.5], [1.8, 9.8], [4, 11.2], [5.2, 13.6], [4.9, 16.4], [3.3, 18.6], [1, 19.6], [-1, 19.6]]
    - {kind: rocks, points: [[1.2, 13.4], [2.6, 12.9], [3.6, 14], [3.3, 15.8], [2, 16.4], [0.9, 15.2]]}
    - {kind: field, name: Long Acre, points: [[15.6, 1], [23.4, 1.4], [23, 7.2], [15.2, 7.4]]}
    - {kind: crops, name: Barley, points: [[15.6, 23.4], [22.4, 23], [23.2, 28.8], [16, 29.2]]}
    - {kind: swamp, points: [[29.6, 1.6], [32.4, 0.8], [34.8, 2.2], [34.6, 5], [32.2, 6.4], [29.8, 5]]}
    - kind: river
      name: Mill Brook
      width: 1.2
      points: [[32.6, -1], [32, 3.4], [30, 7.4], [28.4, 11], [28, 15], [28.8, 18.8], [31, 22.2], [32, 26.4], [31.4, 31]]
    - kind: road
      name: Mill Lane
      width: 1.6
      points: [[11.4, -1], [12, 4], [13.6, 8.6], [16.4, 13], [19.6, 14.8], [24, 15.1], [28, 15], [32, 14.4], [37, 14.8]]
    - {kind: road, width: 1.2, points: [[19.6, 14.8], [16.4, 17], [13.8, 21.4], [12.6, 26], [12.8, 31]]}
    - {kind: building, points: [[8.6, 15.8], [12.4, 16.2], [12.1, 18.6], [8.3, 18.2]]}
    - {kind: building, points: [[8.5, 11.8], [12, 11.4], [12.3, 13.8], [8.8, 14.2]]}
    - {kind: building, name: Mill, points: [[30, 16.4], [32.6, 16.1], [32.9, 18.4], [30.3, 18.7]]}
    - {kind: wall, width: 0.4, points: [[6.8, 13], [6.8, 9.9], [12.6, 9.5]]}
    - {kind: wall, width: 0.4, points: [[6.8, 17], [6.7, 20.1], [12.8, 20.5]]}
    - {kind: wall, width: 0.4, points: [[17.4, 11.4], [21.6, 11.8], [26.6, 11.4]]}
    - {kind: wall, width: 0.4, points: [[17.4, 18.6], [21.6, 18.2], [26.8, 18.6]]}
    - {kind: hedge, width: 0.6, points: [[14.8, 8], [23.6, 7.8], [24, 2]]}
    - {kind: hedge, width: 0.6, points: [[15.2, 22.6], [23, 22.2], [23.8, 28]]}
    - kind: light-woods
      name: Orchard
      points: [[1.4, 23.4], [4.2, 22.4], [7.4, 23], [8.4, 25.6], [7, 28.4], [3.6, 29], [1.2, 27]]
    - kind: light-woods
      name: Badger Copse
      points: [[1, 2.6], [3.6, 1], [6.8, 1.6], [8, 4], [6.6, 6.8], [3.4, 7.4], [1.2, 5.6]]
    - {kind: bushes, points: [[30.4, 10.4], [32.4, 9.6], [34, 10.8], [33.2, 12.6], [30.6, 12.8]]}
    - {kind: scrub, points: [[25.6, 22], [28, 21.4], [29.6, 23.6], [29.4, 26.6], [26.8, 27.4], [25.4, 25]]}
objectives:
  - {name: Farmyard, at: [12.5, 15]}
  - {name: Bridge, at: [27, 15]}
forces:
  marines:
    baseline: south
    zone: 6
    units:
      - {id: alpha, name: Alpha, at: [11, 3], level: platoon, figures: [{count: 4}, {arms: [saw]}, {}], traits: [smoke]}
      - {id: bravo, name: Bravo, at: [26.5, 3], commander: alpha, figures: [{count: 4}, {arms: [saw]}, {}]}
  militia:
    baseline: north
    motivation: high
    zone: 6
    units:
      - {id: hawks, name: Hawks, at: [11, 27], quality: green, figures: [{count: 6}, {arms: [saw]}, {}]}
      - {id: kites, name: Kites, at: [26.5, 27], quality: veteran, figures: [{count: 6}, {arms: [saw]}, {}]}
