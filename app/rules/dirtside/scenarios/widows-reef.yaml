id: widows-reef
name: Widow's Reef
summary: Submarines, walkers and divers hunt each other for a sunken cargo, on a reef whose wildlife is hunting them.
modules: [underwater]
turns: 10
conditions: {water: coastal}
sides:
  - id: salvors
    name: Salvors
    briefing: >-
      A freighter has strewn its cargo over the reef. Pass over a find to claim it: the higher total after ten turns
      wins. Nobody is seen until sonar finds them, and guns reach only a short way. Your hunter submarines hit hardest,
      so run them silent when they have no shot. Keep missiles away from your own divers, for every hit sends out a
      shock wave, and keep the skin divers away from the sharks.
  - id: coastguard
    name: Coastguard
    briefing: >-
      Claim the freighter's cargo before the salvors do, by passing over it: the higher total after ten turns wins.
      Your chasers sweep for silent submarines and drop depth charges on whatever they pass over. The coastal
      submarines have air for eight turns, and must then come up. The reef and the kelp hide whatever is on the
      bottom, and a stinging swarm is drifting down the channel.
commands:
  - {id: salvor-boats, name: Salvor submarines, side: salvors, units: [moray, darts]}
  - {id: salvor-seabed, name: Salvor seabed party, side: salvors, units: [crabs, hardsuits, skin-divers]}
  - {id: flotilla, name: Flotilla, side: coastguard, units: [terriers, minnows]}
  - {id: diving-party, name: Diving party, side: coastguard, units: [herons, frogmen, lifeguards]}
neutrals:
  - {design: large-predator, at: [4, 20]}
  - {design: predator-pack, at: [44, 14]}
  - {design: small-predator, at: [8, 34]}
  - {design: stinging-swarm, at: [14, 20]}
table:
  width: 54
  depth: 40
  features:
    # The sea is two sheets, which leave a cay dry at each baseline.
    - {kind: water, points: [[-1, -1], [30, -1], [29.5, 3], [31.5, 6], [36, 6.6], [39.5, 4.5], [40, -1], [55, -1], [55, 20], [-1, 20]]}
    - {kind: water, points: [[55, 41], [24, 41], [24.5, 37], [22.5, 34], [18, 33.4], [14.5, 35.5], [14, 41], [-1, 41], [-1, 20], [55, 20]]}
    - {kind: scrub, name: Gull Cay, points: [[32, -1], [31.5, 2], [34, 3.4], [37.5, 2.6], [38, -1]]}
    - {kind: scrub, name: Tern Cay, points: [[22, 41], [22.5, 38], [20, 36.6], [16.5, 37.4], [16, 41]]}
    - {kind: shallows, points: [[29.5, 3], [31.5, 6], [36, 6.6], [39.5, 4.5], [41.5, 5.5], [37, 8.8], [30.5, 8], [27.8, 4]]}
    - {kind: shallows, points: [[24.5, 37], [22.5, 34], [18, 33.4], [14.5, 35.5], [12.5, 34.5], [17, 31.2], [23.5, 32], [26.2, 36]]}
    - {kind: deep-water, name: The Drop, points: [[-1, 12], [3, 13], [6.5, 17], [7, 22], [4, 27], [-1, 29]]}
    - {kind: pebble-flats, points: [[17, 3], [23, 2], [26, 6], [24, 11], [18, 10], [15.5, 6.5]]}
    - {kind: mud-flats, points: [[46, 17], [51, 15], [55, 16], [55, 26], [50, 25.5], [46.5, 22]]}
    - {kind: low-kelp, points: [[37, 37], [31, 38], [28, 34], [30, 29.5], [36, 30], [38.5, 33.5]]}
    - {kind: reef, name: Widow's Reef, points: [[21, 15.5], [24, 14], [28, 14.4], [31, 16], [29.5, 17.8], [25, 17.4], [22, 17.8]]}
    - {kind: reef, name: The Orphans, points: [[33, 24.5], [30, 26], [26, 25.6], [23, 24], [24.5, 22.2], [29, 22.6], [32, 22.2]]}
    - {kind: kelp-forest, points: [[9, 10], [12, 8.5], [15.5, 10.5], [16, 14], [13, 15.8], [9.5, 14]]}
    - {kind: kelp-forest, points: [[45, 30], [42, 31.5], [38.5, 29.5], [38, 26], [41, 24.2], [44.5, 26]]}
    - {kind: rough-seabed, points: [[38, 12], [41.5, 10.6], [45.5, 12], [45, 15.4], [41, 16.4], [38, 15]]}
    - {kind: rough-seabed, points: [[16, 28], [12.5, 29.4], [8.5, 28], [9, 24.6], [13, 23.6], [16, 25]]}
    - {kind: current, name: The channel, flow: 90, width: 4, points: [[7, 20], [55, 20]]}
    - {kind: turbulence, points: [[47, 31], [51, 30], [55, 32], [55, 36], [49, 35.5]]}
forces:
  salvors:
    baseline: south
    objectives: [{name: Strongroom, at: [27, 20]}, {name: Bow section, at: [34, 12]}, {name: Deck cargo, at: [17, 18]}]
    units:
      - {id: moray, name: Moray, at: [12, 3], command: true, elements: [{count: 2, design: hunter-submarine}]}
      - {id: darts, name: Darts, at: [46, 4], elements: [{count: 3, design: sea-scooter}]}
      - {id: crabs, name: Crabs, at: [20, 4], elements: [{count: 3, design: seabed-crawler}]}
      - {id: hardsuits, name: Hardsuits, at: [26, 5], quality: veteran, elements: [{count: 4, troops: powered}]}
      - {id: skin-divers, name: Skin divers, at: [35, 5.4], elements: [{count: 3, troops: line, cavalry: true}]}
  coastguard:
    baseline: north
    objectives: [{name: Reactor, at: [37, 22]}, {name: Stern section, at: [20, 28]}, {name: Lifeboat, at: [34, 29]}]
    units:
      - {id: terriers, name: Terriers, at: [42, 37], elements: [{count: 3, design: submarine-chaser}]}
      - {id: minnows, name: Minnows, at: [8, 37], elements: [{count: 3, design: coastal-submarine}]}
      - {id: herons, name: Herons, at: [34, 36], command: true, elements: [{count: 3, design: diving-walker}]}
      - {id: frogmen, name: Frogmen, at: [27.5, 35], quality: veteran, elements: [{count: 4, troops: powered}]}
      - {id: lifeguards, name: Lifeguards, at: [19, 34.6], elements: [{count: 3, troops: line}]}
