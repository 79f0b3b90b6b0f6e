id: street-fight
name: Trouble on Cinder Street
summary: A first fight. Two runners on their way home meet four go-gangers who say that the street is theirs.
teaching: true
turns: 8
sides:
  - id: runners
    name: Runners
    briefing: >-
      Put every ganger out of the fight by the end of turn 8. Razor acts more often than anyone, and her pool refills
      each time. Brick is hard to hurt and deadly up close. Keep some pool dice back for when you are hit.
  - id: gangers
    name: Gangers
    briefing: >-
      Put both runners down by the end of turn 8. You have the numbers, but each of you quits at a Moderate wound.
      Stay behind the cars, take aim, and all fire at one target to drain its pool.
commands:
  - {id: razor, name: Razor, side: runners, units: [razor]}
  - {id: brick, name: Brick, side: runners, units: [brick]}
characters:
  samurai:
    name: Street samurai
    body: 4
    quickness: 5
    strength: 4
    charisma: 3
    intelligence: 4
    willpower: 4
    essence: 3.5
    skills: {firearms: 4, armed-combat: 4, unarmed-combat: 3, athletics: 3, biotech: 2}
    gear: {wired-reflexes: 1, smartlink: 1}
    armour: [lined-coat]
    arms: [{weapon: predator, smart: true, ready: true}, {weapon: knife}]
    spare: {regular: 30, gel: 15}
  bouncer:
    name: Ork bouncer
    race: ork
    body: 7
    quickness: 4
    strength: 6
    charisma: 2
    intelligence: 3
    willpower: 3
    vision: [low-light]
    skills: {firearms: 3, armed-combat: 5, unarmed-combat: 4}
    armour: [armour-vest]
    arms: [{weapon: uzi, ready: true}, {weapon: sword, ready: true}]
    spare: {regular: 24}
table:
  width: 30
  depth: 24
  features:
    - {kind: road, name: Cinder Street, width: 9, points: [[-1, 12], [31, 12]]}
    - {kind: building, name: Noodle bar, points: [[0, 19], [11, 19], [11, 24], [0, 24]]}
    - {kind: building, name: Pawnshop, points: [[14, 19], [30, 19], [30, 24], [14, 24]]}
    - {kind: building, name: Tenement, points: [[0, 0], [12, 0], [12, 5], [0, 5]]}
    - {kind: rubble, name: Vacant lot, points: [[12, 0], [22, 0], [22, 5], [12, 5]]}
    - {kind: building, points: [[22, 0], [30, 0], [30, 5], [22, 5]]}
    - {kind: low-wall, width: 0.4, points: [[12, 5], [18, 5]]}
    - {kind: parked-car, points: [[7, 7.6], [11, 7.6], [11, 9.4], [7, 9.4]]}
    - {kind: parked-car, points: [[19.4, 13], [21.2, 12.6], [22, 16.5], [20.2, 16.9]]}
    - {kind: dumpster, points: [[8, 15.5], [9.2, 15.5], [9.2, 17.7], [8, 17.7]]}
    - {kind: dumpster, points: [[21, 6], [22.2, 6], [22.2, 8.2], [21, 8.2]]}
    - {kind: steam, points: [[14, 16], [15.5, 15.4], [16.6, 16.6], [16, 18], [14.3, 17.8]]}
forces:
  runners:
    baseline: west
    zone: 7
    units:
      - {id: razor, name: Razor, character: samurai, at: [5, 13.5]}
      - {id: brick, name: Brick, character: bouncer, at: [6, 10.5]}
  gangers:
    baseline: east
    zone: 8
    units:
      - {id: spike, name: Spike, character: go-ganger, armour: [armour-jacket], at: [22.6, 14.5]}
      - {id: moth, name: Moth, character: go-ganger, at: [23, 7]}
      - {id: tick, name: Tick, character: go-ganger, at: [25, 10]}
      - {id: dregs, name: Dregs, character: go-ganger, at: [26, 12]}
