id: crossroads-skirmish
name: Skirmish at the crossroads
summary: Three tank platoons a side meet at a farm crossroads. Ten minutes, to learn moving, firing and reading the chits.
teaching: true
turns: 4
sides:
  - id: federals
    name: Federals
    briefing: >-
      Pick a platoon, then click the ground to move it or an enemy to fire at it. It can do both, in either order, but
      shoots best if it moves no more than half its 12". Hills and the edges of woods give cover. Drive over an
      objective to take it and learn its worth: the higher total after four turns wins. Start with Baker, up the road.
  - id: league
    name: League
    briefing: >-
      Pick a platoon, then click the ground to move it or an enemy to fire at it. It can do both, in either order, but
      shoots best if it moves no more than half its 12". Hills and the edges of woods give cover. Drive over an
      objective to take it and learn its worth: the higher total after four turns wins. Start with Bolt, down the road.
commands:
  - {id: federal-left, name: Federal left, side: federals, units: [able]}
  - {id: federal-right, name: Federal right, side: federals, units: [baker, charlie]}
  - {id: league-left, name: League left, side: league, units: [anvil]}
  - {id: league-right, name: League right, side: league, units: [bolt, chisel]}
table:
  width: 48
  depth: 36
  features:
    - {kind: cultivated, points: [[14, 3], [20, 2.5], [20.5, 7.5], [14.5, 8]]}
    - {kind: cultivated, points: [[34, 33], [28, 33.5], [27.5, 28.5], [33.5, 28]]}
    - {kind: scrub, points: [[42, 7], [46, 5.5], [49, 7], [49, 13], [45, 13.5], [42.5, 11]]}
    - {kind: scrub, points: [[6, 29], [2, 30.5], [-1, 29], [-1, 23], [3, 22.5], [5.5, 25]]}
    - {kind: hill, name: Gallows Hill, points: [[3, 12], [5, 9.8], [9, 9], [13.5, 9.6], [16.5, 11.4], [16, 13.8], [12, 15], [7, 15.2], [4, 14.2]]}
    - {kind: hill, name: Beacon Hill, points: [[45, 24], [43, 26.2], [39, 27], [34.5, 26.4], [31.5, 24.6], [32, 22.2], [36, 21], [41, 20.8], [44, 21.8]]}
    - {kind: light-woods, name: Long Copse, points: [[27, 11], [29.5, 9], [34, 8.6], [38, 9.8], [39, 12], [36.5, 13.8], [32, 14.2], [28, 13.4]]}
    - {kind: light-woods, name: Hazel Wood, points: [[21, 25], [18.5, 27], [14, 27.4], [10, 26.2], [9, 24], [11.5, 22.2], [16, 21.8], [20, 22.6]]}
    - {kind: road, points: [[22, -1], [22.6, 6], [23.6, 12], [24, 18], [24.4, 24], [25.4, 30], [26, 37]], width: 1}
    - {kind: road, points: [[-1, 19.4], [8, 18.6], [16, 18.6], [24, 18], [32, 17.4], [40, 17.4], [49, 16.6]], width: 1}
    - {kind: building, points: [[25.4, 19.2], [27.8, 19], [27.9, 20.6], [25.5, 20.8]]}
    - {kind: building, points: [[22.6, 16.8], [20.2, 17], [20.1, 15.4], [22.5, 15.2]]}
    - {kind: building, points: [[18.6, 9.4], [20.4, 9.4], [20.4, 11], [18.6, 11]]}
    - {kind: building, points: [[29.4, 26.6], [27.6, 26.6], [27.6, 25], [29.4, 25]]}
forces:
  federals:
    baseline: south
    objectives: [{name: The mill, at: [22, 10]}, {name: West lane, at: [10, 18.5]}, {name: Crossroads, at: [24, 18]}]
    units:
      - {id: able, name: Able, at: [8, 4], command: true, elements: [{count: 3, design: medium-tank}]}
      - {id: baker, name: Baker, at: [24, 4], elements: [{count: 3, design: medium-tank}]}
      - {id: charlie, name: Charlie, at: [37, 4], elements: [{count: 3, design: medium-tank}]}
  league:
    baseline: north
    objectives: [{name: The chapel, at: [26, 26]}, {name: East lane, at: [38, 17.5]}, {name: The well, at: [17, 18.5]}]
    units:
      - {id: anvil, name: Anvil, at: [40, 32], command: true, elements: [{count: 3, design: medium-tank}]}
      - {id: bolt, name: Bolt, at: [24, 32], elements: [{count: 3, design: medium-tank}]}
      - {id: chisel, name: Chisel, at: [11, 32], elements: [{count: 3, design: medium-tank}]}
