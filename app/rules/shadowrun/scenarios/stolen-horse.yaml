id: stolen-horse
name: The Borrowed Horse
summary: >-
  A chase. A courier who has never ridden leaves the ranch on its most spirited horse, with a gaucho for a guide and
  the owner's people behind.
modules: [horses]
turns: 8
chase:
  quarry: fugitives
  route: [normal, restricted, restricted, tight]
sides:
  - id: fugitives
    name: Fugitives
    briefing: >-
      Get one of you clean away, or stop all three pursuers. The farm track leads through two turns of wooded hills into the
      badlands, where a pursuer is easiest to lose. Wren is untrained: all her tests are harder, and the horse needs a
      whole action's order every other turn. Facundo's Riding Pool buys successes, and successes buy shots.
  - id: ranchers
    name: Ranchers
    briefing: >-
      Bring both fugitives or their horses down before they lose you, or have the greater share still fighting after
      turn 8. Match their successes and they cannot escape. Alongside you can ram, rope or strike, but keep control of
      the bike: a crash at its speed can kill.
commands:
  - {id: wren, name: The courier, side: fugitives, units: [wren]}
  - {id: gaucho, name: The Gaucho, side: fugitives, units: [gaucho]}
characters:
  courier:
    name: Courier
    text: At home on any rooftop in the city, and never before on a horse.
    race: elf
    body: 4
    quickness: 6
    strength: 3
    charisma: 4
    intelligence: 5
    willpower: 4
    essence: 3.5
    vision: [low-light]
    skills: {firearms: 5, athletics: 5, stealth: 4, unarmed-combat: 3}
    gear: {wired-reflexes: 1, smartlink: 1}
    armour: [lined-coat]
    arms: [{weapon: predator, smart: true, ready: true}]
    spare: {regular: 15}
  foreman:
    name: Ranch foreman
    race: ork
    body: 7
    quickness: 4
    strength: 6
    charisma: 2
    intelligence: 2
    willpower: 4
    vision: [low-light]
    skills: {animal-handling: 3, riding: 6, firearms: 5, armed-combat: 4, unarmed-combat: 4}
    armour: [armour-jacket, helmet]
    arms: [{weapon: warhawk, ready: true}, {weapon: knife}]
    spare: {regular: 12}
  wrangler:
    name: Wrangler
    text: Wants the horse back unharmed, and carries no gun.
    body: 4
    quickness: 5
    strength: 4
    charisma: 3
    intelligence: 2
    willpower: 4
    skills: {animal-handling: 3, riding: 6, armed-combat: 4, lariat: 6, unarmed-combat: 3}
    armour: [lined-coat]
    arms: [{weapon: heavy-lariat, ready: true}, {weapon: knife}]
    professional: 3
  ranch-hand:
    name: Ranch hand
    body: 5
    quickness: 4
    strength: 5
    charisma: 2
    intelligence: 2
    willpower: 4
    skills: {bike: 5, firearms: 4, armed-combat: 4, unarmed-combat: 3}
    armour: [armour-jacket, helmet]
    arms: [{weapon: predator, ready: true}, {weapon: stun-baton, ready: true}]
    spare: {regular: 15}
    professional: 3
forces:
  fugitives:
    units:
      - {id: tempest, name: Tempest, character: spirited-horse, at: [24, 0]}
      - {id: wren, name: Wren, character: courier, mount: tempest, at: [24, 0]}
      - {id: gaucho, name: Facundo, character: gaucho, mounted: true, at: [20, 0]}
  ranchers:
    units:
      - {id: roan, name: Hoyt's roan, character: horse, armour: [kevlar-tack], at: [8, 0]}
      - {id: hoyt, name: Hoyt, character: foreman, mount: roan, at: [8, 0]}
      - {id: paint, name: Josie's paint, character: horse, armour: [kevlar-tack], at: [12, 0]}
      - {id: josie, name: Josie, character: wrangler, mount: paint, at: [12, 0]}
      - {id: bike, name: Cole's Rapier, vehicle: rapier, at: [-40, 0]}
      - {id: cole, name: Cole, character: ranch-hand, mount: bike, at: [-40, 0]}
