id: marston-moor
name: Marston Moor, 1644
summary: >-
  The evening of 2 July. Some 22,500 Scots and Parliamentarians come down off the ridge against Prince Rupert's 17,000,
  drawn up behind a ditch lined with musketeers. Horse on both wings, foot in the centre, and twelve turns of daylight.
modules: [trotters-gallopers]
turns: 12
first: allies
tie_break: {side: royalists, rule: PW-MM-4}
rules: [PW-MM-2, PW-MM-3, PW-MM-4]
sides:
  - id: allies
    name: Allies
    briefing: You must attack. Exhaust the Royalists before night falls, and before they exhaust you.
  - id: royalists
    name: Royalists
    briefing: Time is on your side. You win if the Allies tire first, or if neither army is exhausted at nightfall.
commands:
  - {id: allied-left, name: Cromwell's wing, side: allies, units: [cromwell, ironsides, eastern-association, leslie, fraser]}
  - id: allied-centre
    name: Leven's foot
    side: allies
    units: [leven, crawford, lord-fairfax, baillie, manchester, scots-reserve, lumsden, allied-train]
  - {id: allied-right, name: Fairfax's wing, side: allies, units: [thomas-fairfax, lambert, commanded-musketeers]}
  - {id: royalist-right, name: Rupert's wing, side: royalists, units: [rupert, lifeguard, byron, molyneux, forlorn-west]}
  - id: royalist-centre
    name: Eythin's foot
    side: royalists
    units: [eythin, tillier-right, tillier-left, whitecoats, royalist-train]
  - {id: royalist-left, name: Goring's wing, side: royalists, units: [goring, northern-horse, lucas, forlorn-east]}
map:
  columns: 12
  rows: 10
  terrain:
    hill: [C2-J3]
    built-up: [A5, L5]
    ditch: [B6-C6, F6-K6, I9]
    wood: [C10-E10]
  roads: [B5-K5]
  labels: {A5: Tockwith, L5: Long Marston, I9: White Syke Close, D10: Wilstrop Wood}
forces:
  allies:
    facing: "N"
    units:
      - {id: ironsides, name: Ironsides, type: horse, quality: elite, at: B3, traits: [trotter]}
      - {id: eastern-association, name: Eastern Association, short: Eastern, type: horse, at: C3, traits: [trotter]}
      - {id: leslie, name: Leslie, type: horse, at: B2, traits: [trotter]}
      - {id: thomas-fairfax, name: Sir Thomas Fairfax, short: T. Fairfax, type: horse, at: J3, traits: [trotter]}
      - {id: lambert, name: Lambert, type: horse, quality: poor, at: K3, traits: [trotter]}
      - {id: fraser, name: Fraser, type: dragoons, at: A3}
      - {id: crawford, name: Crawford, type: foot, at: E3}
      - {id: lord-fairfax, name: Lord Fairfax, short: Ld Fairfax, type: foot, quality: poor, at: F3}
      - {id: baillie, name: Baillie, type: foot, at: H3}
      - {id: manchester, name: Manchester, type: foot, at: E2}
      - {id: scots-reserve, name: Scots reserve, short: Reserve, type: foot, quality: poor, at: F2}
      - {id: lumsden, name: Lumsden, type: foot, at: H2}
      - {id: commanded-musketeers, name: Commanded musketeers, short: Muskets, type: shot, at: I3}
      - {id: allied-train, name: Allied culverins, short: Culverin, type: culverin, at: G3}
      - {id: cromwell, name: Cromwell, type: commander, at: B3}
      - {id: leven, name: Leven, type: commander, at: G2}
  royalists:
    facing: S
    units:
      - {id: byron, name: Byron, type: horse, at: B7, traits: [galloper]}
      - {id: molyneux, name: Molyneux, type: horse, at: C8, traits: [galloper]}
      - {id: lifeguard, name: Lifeguard, type: horse, quality: elite, at: E9, traits: [galloper]}
      - {id: northern-horse, name: Northern Horse, short: Northern, type: horse, quality: elite, at: J7, traits: [galloper]}
      - {id: lucas, name: Lucas, type: horse, at: K8, traits: [galloper]}
      - {id: tillier-right, name: Tillier's right, short: Tillier R, type: foot, at: E7}
      - {id: tillier-left, name: Tillier's left, short: Tillier L, type: foot, at: G7}
      - {id: eythin, name: Eythin, type: foot, at: F8}
      - {id: whitecoats, name: Whitecoats, type: pike, quality: elite, at: H8}
      - {id: forlorn-west, name: Forlorn hope west, short: Forlorn W, type: shot, at: C6}
      - {id: forlorn-east, name: Forlorn hope east, short: Forlorn E, type: shot, at: H6}
      - {id: royalist-train, name: Royalist sakers, short: Saker, type: saker, at: F7}
      - {id: rupert, name: Rupert, type: commander, at: E9}
      - {id: goring, name: Goring, type: commander, at: J7}
