id: the-crossing
name: The Crossing, 1870
summary: >-
  An imagined action of the Franco-Prussian War, on hexes. A Prussian division with the better guns must force a river
  held by French rifles and a mitrailleuse. If nobody tires first, whoever holds more of the bridge, the village and the
  heights wins.
pick_up: true
turns: 12
tie_break: {hold: [F6, F7, I8]}
sides:
  - id: prussians
    name: Prussians
    briefing: Your guns outrange theirs and can fire unseen. Bring them up, soften the defence, then cross.
  - id: french
    name: French
    briefing: Your rifles outrange theirs. Hold the village and the heights, and catch them in the water.
map:
  shape: hex
  columns: 11
  rows: 9
  terrain:
    river: [A6, B5, C6, D5, E6, F6, G6, H5, I5, J4, K5]
    built-up: [F7, G8]
    fortification: [D7]
    hill: [H7, I7-I8, J7, C2-D2, D1, E3]
    wood: [A8, B7-B8, I2-I3, J2, A3]
    impassable: [K6]
  roads: [F1-F9]
  labels: {F6: Bridge, G8: Village, I8: Heights, D7: Redoubt, K6: Marsh}
forces:
  prussians:
    facing: "N"
    units:
      - {id: grenadiers, name: Grenadiers, type: infantry, quality: elite, at: F3}
      - {id: fusiliers, name: Fusiliers, type: infantry, quality: elite, at: D3}
      - {id: musketeers, name: Musketeers, type: infantry, at: G3}
      - {id: landwehr, name: Landwehr, type: infantry, quality: poor, at: G2}
      - {id: jaegers, name: Jägers, type: rifles, quality: elite, at: H2}
      - {id: uhlans, name: Uhlans, type: cavalry, at: B2}
      - {id: hussars, name: Hussars, type: cavalry, at: K2}
      - {id: heavy-battery, name: Heavy battery, short: Heavy, type: medium-artillery, at: D2}
      - {id: light-battery, name: Light battery, short: Light, type: field-artillery, at: F1, limbered: true}
      - {id: gun-team, name: Gun team, type: transport, at: F1}
      - {id: prussian-general, name: Prussian general, short: General, type: commander, at: F2}
  french:
    facing: S
    units:
      - {id: zouaves, name: Zouaves, type: rifles, quality: elite, at: F7}
      - {id: first-line, name: 1st Line, type: rifles, at: H7}
      - {id: second-line, name: 2nd Line, type: rifles, quality: poor, at: E8}
      - {id: mobiles, name: Gardes mobiles, short: Mobiles, type: infantry, quality: poor, at: G8}
      - {id: chasseurs, name: Chasseurs, type: dismounted-cavalry, at: B7}
      - {id: cuirassiers, name: Cuirassiers, type: cavalry, at: J9}
      - {id: mitrailleuse, name: Mitrailleuse, type: machine-gun, at: D7}
      - {id: french-battery, name: French battery, short: Battery, type: mountain-artillery, at: I8}
      - {id: french-team, name: French team, short: Team, type: transport, at: I8}
      - {id: french-general, name: French general, short: General, type: commander, at: F8}
