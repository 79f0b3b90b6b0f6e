# Three figures are for basic, enhanced and superior, or for light, medium and heavy. Weapons, troops, plants and kinds
# of mobility have their prices in their own files.

# For each size class. Armour is per cent of the hull, for each level.
hull: {name: Hull, points: 5, capacity: 5}
armour: {name: Armour, points: 20}
ablative: {name: Ablative armour, points: 30}
reactive: {name: Reactive armour, points: 30}

# Per cent of BVP.
amphibious: {name: Amphibious, points: 20}
# Per cent of the fire control, ECM, stealth and missiles.
backup-systems: {name: Backup systems, points: 30}

# Capacity for each class of a barrel, and what the first barrel of the largest turreted gun adds to that.
barrel: {name: Barrel, capacity: 2}
turret: {name: Main turret, capacity: 1}
# For each class of the largest gun.
fire-control: {name: Fire control, points: [2, 4, 6]}

# The points are for each size class.
apfc: {name: APFC belt, points: 5, capacity: 1}
stealth: {name: Stealth, points: 20}
repair-package: {name: Repair package, points: 75}

ecm: {name: ECM, points: [15, 30, 45]}
pds: {name: Point defence, points: [30, 45, 60], capacity: [2, 3, 4]}
ads: {name: Area defence, points: [200, 300, 400], capacity: [10, 15, 20]}
lad: {name: Local air defence, points: 75, capacity: 2}
extra-apsw: {name: Extra APSW, points: 4, capacity: 1}
teams: {name: Room for a team, capacity: 4}
cargo: {name: Cargo load, capacity: 4}
# For each size class of the vehicle that is carried.
carried-vehicle: {name: Room for a vehicle, capacity: 8}
command-centre: {name: Command centre, points: 100, capacity: 8}
radar: {name: Counter-battery radar, points: [150, 200, 250], capacity: 14}
artillery: {name: Artillery, points: [50, 100, 200], capacity: [6, 12, 18]}
dfo-load: {name: DFO load, points: 30, capacity: 4}
engineering-package: {name: General engineering package, points: 100}
# For each class.
bridge: {name: Bridge, points: 50}
minelayer: {name: Minelayer, points: 100}
mine-load: {name: Mine load, points: 100}

# An ammunition marker: for each gun of the battery, except for mines.
hef-marker: {name: HEF, points: [20, 30, 40]}
mak-marker: {name: MAK, points: [20, 30, 40]}
smoke-marker: {name: Smoke, points: 10}
mines-marker: {name: Mine rounds, points: 100}
minefield: {name: Minefield, points: 80}
jumping-minefield: {name: Field of jumping mines, points: 150}

# What a role adds to a team. Cavalry is per cent of the whole.
apsw-team: {name: APSW, points: 10}
engineer-team: {name: Engineers, points: 50}
observer-team: {name: Observer, points: 50}
lad-team: {name: Local air defence, points: 75}
cavalry: {name: Cavalry, points: 50}
