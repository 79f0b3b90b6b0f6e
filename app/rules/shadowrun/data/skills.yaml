# A concentration or a specialisation lies `within` a broader skill. One in a single weapon has that weapon's id.
firearms: {name: Firearms, combat: true, defaults: {quickness: 4, gunnery: 4}}
pistols: {name: Pistols, within: firearms}
predator: {name: Ares Predator, within: pistols}
submachine-guns: {name: Submachine Guns, within: firearms}
shotguns: {name: Shotguns, within: firearms}
rifles: {name: Rifles, within: firearms}
machine-guns: {name: Light Machine Guns, within: firearms}
gunnery: {name: Gunnery, combat: true, defaults: {quickness: 4, firearms: 4}}
projectile: {name: Projectile Weapons, combat: true, defaults: {quickness: 4, throwing: 4}}
throwing: {name: Throwing, combat: true, defaults: {quickness: 4, projectile: 4}}
armed-combat: {name: Armed Combat, combat: true, defaults: {strength: 4, body: 6, unarmed-combat: 4}}
edged-weapons: {name: Edged Weapons, within: armed-combat}
clubs: {name: Clubs, within: armed-combat}
pole-arms: {name: Pole Arms, within: armed-combat}
lariat: {name: Lariat, within: armed-combat}
unarmed-combat: {name: Unarmed Combat, combat: true, defaults: {strength: 4, body: 6, armed-combat: 4}}
athletics: {name: Athletics, defaults: {quickness: 2}}
running: {name: Running, within: athletics}
stealth: {name: Stealth, defaults: {quickness: 4}}
bike: {name: Bike, defaults: {reaction: 4, car: 4}}
car: {name: Car, defaults: {reaction: 4, bike: 4}}
animal-handling: {name: Animal Handling, defaults: {reaction: 4}}
riding: {name: Riding, within: animal-handling}
riding-horse: {name: Riding (horse), within: riding}
riding-unicorn: {name: Riding (unicorn), within: riding}
riding-elephant: {name: Riding (elephant), within: riding}
riding-griffin: {name: Riding (griffin), within: riding}
riding-pegasus: {name: Riding (pegasus), within: riding}
training: {name: Training, within: animal-handling}
training-horse: {name: Training (horse), within: training}
teamster: {name: Teamster, within: animal-handling}
teamster-horse-wagon: {name: Teamster (horse and wagon), within: teamster}
biotech: {name: Biotech}
negotiation: {name: Negotiation}
corporate-etiquette: {name: Etiquette (corporate)}
street-etiquette: {name: Etiquette (street)}
military-theory: {name: Military Theory}
military-history: {name: Military History, within: military-theory}
mountie-history: {name: Mountie History, within: military-history}
psychology: {name: Psychology}
deviant-behaviour: {name: Deviant Behaviour, within: psychology}
english: {name: English}
spanish: {name: Spanish}
sorcery: {name: Sorcery}
conjuring: {name: Conjuring}
computer: {name: Computer}
