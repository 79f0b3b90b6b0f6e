# `move` is the base move in inches, and the combat-move die.
infantry: {name: Infantry, move: 6, encumbered: 4}
light-infantry: {name: Very light infantry, move: 8, encumbered: 6}
slow-power-armour: {name: Slow power armour, move: 6, encumbered: 4, going: power-armour, power_armour: true}
fast-power-armour: {name: Fast power armour, move: 12, encumbered: 10, going: power-armour, power_armour: true}
