id: powick-bridge
name: Powick Bridge, 1642
summary: >-
  A first battle, over in ten minutes. Rupert's gallopers surprise Parliament's trotters in Wick Field, outside
  Worcester. Three bodies of horse a side, loosely after the first clash of the war, with tips as you play.
teaching: true
pick_up: true
modules: [trotters-gallopers]
turns: 5
first: royalists
sides:
  - id: royalists
    name: Royalists
    briefing: Your gallopers are deadly in the charge and ordinary afterwards. Charge home, and follow up.
  - id: parliament
    name: Parliamentarians
    briefing: Your trotters shoot at whoever charges them. Strike first, and at a flank if you can.
map:
  columns: 8
  rows: 8
  terrain:
    river: [A8-H8]
    ditch: [B5-B6]
    wood: [H4-H5, A1]
    hill: [F1-G2]
  roads: [D1-D8]
  labels: {D8: Powick Bridge, G8: River Teme, F4: Wick Field}
forces:
  royalists:
    facing: "N"
    units:
      - {id: ruperts-horse, name: Rupert's Horse, short: Rupert's, type: horse, at: D2, traits: [galloper]}
      - {id: wilmot, name: Wilmot, type: horse, at: C2, traits: [galloper]}
      - {id: digby, name: Digby, type: horse, at: F2, traits: [galloper]}
      - {id: rupert, name: Rupert, type: commander, at: D2}
      - {id: maurice, name: Maurice, type: commander, at: F2}
  parliament:
    facing: S
    units:
      - {id: sandys, name: Sandys, type: horse, at: D6, traits: [trotter]}
      - {id: fiennes, name: Fiennes, type: lobsters, quality: elite, at: E6, traits: [trotter]}
      - {id: wingate, name: Wingate, type: horse, at: F6, traits: [trotter]}
      - {id: brown, name: Brown, type: commander, at: E6}
