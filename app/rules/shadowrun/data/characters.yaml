# Attributes are natural ones: `gear` adds to them. Guns start loaded, and `spare` is the rounds carried besides.

# SR-NPC-2
go-ganger:
  name: Go-ganger
  body: 4
  quickness: 4
  strength: 4
  charisma: 2
  intelligence: 3
  willpower: 3
  skills: {bike: 4, firearms: 3, armed-combat: 3, unarmed-combat: 3}
  armour: [armour-vest]
  arms: [{weapon: predator, ready: true}, {weapon: knife}]
  spare: {regular: 15}
  professional: 2
corporate-guard:
  name: Corporate guard
  body: 4
  quickness: 4
  strength: 4
  charisma: 3
  intelligence: 4
  willpower: 4
  skills: {firearms: 4, armed-combat: 3, unarmed-combat: 3, car: 3}
  armour: [armour-jacket, helmet]
  arms: [{weapon: uzi, ready: true}, {weapon: stun-baton}]
  spare: {regular: 48}
  professional: 3
road-bandit:
  name: Road bandit
  body: 3
  quickness: 5
  strength: 3
  charisma: 3
  intelligence: 5
  willpower: 4
  essence: 4
  skills: {car: 5, firearms: 4, unarmed-combat: 2}
  gear: {control-rig: 1}
  armour: [lined-coat]
  arms: [{weapon: t-250, ready: true}]
  spare: {regular: 10}
  professional: 3

# Michael M Scott's three templates (SR-TPL-3). A scenario's `mounted: true` puts each on its `steed`.
mountie:
  name: Mounted Police
  text: A constable whose force was dissolved with its country, and who keeps the peace for hire.
  body: 5
  quickness: 4
  strength: 6
  charisma: 2
  intelligence: 4
  willpower: 3
  essence: 2.25
  reaction: 5
  skills:
    {animal-handling: 4, riding: 6, riding-horse: 8, firearms: 5, armed-combat: 5, athletics: 4, biotech: 4,
     negotiation: 6, corporate-etiquette: 4, military-theory: 2, military-history: 4, mountie-history: 6,
     psychology: 2, deviant-behaviour: 4}
  gear: {muscle-replacement: 2, dermal-plating: 1, smartlink: 1}
  armour: [armour-jacket, lined-coat, riot-shield]
  arms: [{weapon: predator, ready: true, ammunition: apds}, {weapon: az-150}, {weapon: shield-bash}, {weapon: lariat}]
  spare: {apds: 85, gel: 200}
  steed: police-horse
  nuyen: 13208
  notes:
    - Four contacts of the player's choice.
    - Implanted radio receiver.
    - >-
      Uniform, pocket secretary, boosted earplug phone, gold DocWagon contract, binoculars (low-light and
      thermographic), two sets of metal restraints, climbing kit and gloves.
gaucho:
  name: Gaucho
  text: A plainsman thrown out of Aztlan for ignoring its borders, quick with a rope and quicker with a revolver.
  body: 5
  quickness: 5
  strength: 5
  charisma: 6
  intelligence: 5
  willpower: 4
  essence: 3.3
  skills:
    {animal-handling: 5, riding: 7, firearms: 6, armed-combat: 5, lariat: 7, street-etiquette: 4, stealth: 4,
     english: 3, spanish: 5}
  gear: {wired-reflexes: 1, smartlink: 1, flare-compensation: 1, low-light-eyes: 1, magnification-3: 1}
  armour: [long-coat, armour-vest]
  arms:
    - {weapon: warhawk, smart: true, ready: true}
    - {weapon: warhawk, smart: true}
    - {weapon: roomsweeper, smart: true, ammunition: flechette}
    - {weapon: knife}
    - {weapon: lariat}
  spare: {regular: 188, flechette: 92}
  steed: cow-pony
  nuyen: 13278
  notes: [Two contacts of the player's choice., "Basic DocWagon contract, harmonica, survival kit."]
paladyne:
  name: Paladyne
  text: An adept in plate, refused a knighthood in the Tir, who lives by its code all the same.
  race: elf
  body: 4
  quickness: 5
  strength: 4
  charisma: 4
  intelligence: 3
  willpower: 4
  magic: 6
  vision: [low-light]
  skills: {animal-handling: 4, riding: 6, riding-unicorn: 8, firearms: 4, armed-combat: 6, corporate-etiquette: 5}
  adept: {animal-handling: 4, armed-combat: 4}
  gear: {tir-helm: 1}
  armour: [tir-plate]
  arms: [{weapon: sword, focus: 3, ready: true}, {weapon: lance, focus: 1}, {weapon: alta, smart: true}]
  spare: {regular: 38}
  steed: paladyne-unicorn
  powers: [Restore Life, Animal Control]
  nuyen: 5216
  notes:
    - Two contacts of the player's choice.
    - "Allergies: platinum (mild) and plastics (moderate)."
    - Restore Life and Animal Control are for the referee to judge, unless given up for 2 Combat Pool dice.
    - Ultrasound sight on the pistol, ten-channel radio in the helm, gold DocWagon contract, a month of medium lifestyle.

# SR-ANI-1. Charisma is 1 where the book prints none.
horse:
  name: Horse
  race: critter
  body: 10
  quickness: 4
  multiplier: 4
  strength: 8
  intelligence: 2
  perception: 3
  willpower: 2
  reaction: 3
  unarmed: hooves
  animal: {skill: riding-horse, price: [3000, 7000]}
unicorn:
  name: Unicorn
  race: critter
  body: 8
  quickness: 5
  multiplier: 6
  strength: 8
  intelligence: 3
  perception: 4
  willpower: 4
  reaction: 5
  unarmed: horn
  animal: {skill: riding-unicorn}
# SR-ANI-2
greater-unicorn:
  name: Greater unicorn
  race: critter
  body: 10
  quickness: 5
  multiplier: 6
  strength: 10
  intelligence: 3
  perception: 4
  willpower: 5
  reaction: 5
  unarmed: great-horn
  animal: {skill: riding-unicorn}
elephant:
  name: Elephant
  race: critter
  body: 15
  quickness: 3
  multiplier: 4
  strength: 40
  intelligence: 3
  perception: 3
  willpower: 3
  reaction: 3
  natural_armour: 3
  unarmed: tusks
  animal: {skill: riding-elephant, seats: 4}
griffin:
  name: Griffin
  race: critter
  body: 9
  quickness: 7
  multiplier: 2
  strength: 9
  intelligence: 3
  perception: 5
  willpower: 4
  reaction: 6
  notes: [It flies at five times its Quickness. Flight is for the referee to judge.]
  unarmed: talons
  animal: {skill: riding-griffin}
pegasus:
  name: Pegasus
  race: critter
  body: 9
  quickness: 4
  multiplier: 6
  strength: 7
  intelligence: 2
  perception: 2
  willpower: 3
  reaction: 5
  notes: [Flight is for the referee to judge.]
  unarmed: hooves
  animal: {skill: riding-pegasus}
bayard:
  name: Bayard
  text: A magical horse.
  race: critter
  body: 10
  quickness: 5
  multiplier: 8
  strength: 8
  intelligence: 3
  perception: 3
  willpower: 4
  reaction: 5
  charisma: 3
  initiative_dice: 2
  unarmed: bayard-hooves
  animal: {skill: riding-horse}

# Particular animals.
police-horse:
  name: Horse
  text: A fine animal, schooled to stand gunfire.
  race: critter
  body: 10
  quickness: 4
  multiplier: 4
  strength: 8
  intelligence: 2
  perception: 3
  willpower: 2
  reaction: 3
  unarmed: hooves
  animal: {skill: riding-horse, combat_trained: true, spiritedness: 1, price: [3000, 7000]}
cow-pony:
  name: Horse
  text: Raised among cattle, with a mind of its own.
  race: critter
  body: 10
  quickness: 4
  multiplier: 4
  strength: 8
  intelligence: 2
  perception: 3
  willpower: 2
  reaction: 3
  unarmed: hooves
  animal: {skill: riding-horse, spiritedness: 2, price: [3000, 7000]}
paladyne-unicorn:
  name: Unicorn
  text: A greater unicorn in barding, more companion than mount.
  race: critter
  body: 10
  quickness: 5
  multiplier: 6
  strength: 10
  intelligence: 3
  perception: 4
  willpower: 5
  reaction: 5
  armour: [unicorn-barding]
  unarmed: great-horn
  animal: {skill: riding-unicorn, combat_trained: true, spiritedness: 2}
spirited-horse:
  name: Spirited horse
  text: No ride for a beginner.
  race: critter
  body: 10
  quickness: 4
  multiplier: 4
  strength: 8
  intelligence: 2
  perception: 3
  willpower: 2
  reaction: 3
  unarmed: hooves
  animal: {skill: riding-horse, spiritedness: 2, price: [3000, 7000]}
wild-horse:
  name: Wild horse
  text: Never broken, and all but unrideable.
  race: critter
  body: 10
  quickness: 4
  multiplier: 4
  strength: 8
  intelligence: 2
  perception: 3
  willpower: 2
  reaction: 3
  unarmed: hooves
  animal: {skill: riding-horse, broken: false}
