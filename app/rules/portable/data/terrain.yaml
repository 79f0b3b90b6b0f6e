# Terrain. `looks` picks the drawing, and `close` terrain blocks sight. Roads lie over terrain and are not listed here.
wood:
  {name: Wood, rule: PW-TE-2, looks: wood, stops: true, cover: true, close: true, wood: true,
   text: "Stops a move, gives cover, blocks sight."}
river:
  {name: River, rule: PW-TE-3, looks: river, stops: true, river: true,
   text: "Stops a move. No fire from it, and −1 in close combat."}
built-up: {name: Built-up area, rule: PW-TE-4, looks: built-up, cover: true, close: true, text: "Gives cover, blocks sight."}
fortification:
  {name: Fortification, rule: PW-TE-4, looks: fortification, cover: true, close: true, text: "Gives cover, blocks sight."}
hill: {name: Hill, rule: PW-TE-5, looks: hill, hill: true, text: "Attackers from below are at −1. Sees over lower units."}
ditch: {name: Ditch and hedge, rule: PW-TE-6, looks: ditch, stops: true, cover: true, text: "Stops a move, gives cover."}
impassable: {name: Impassable, rule: PW-TE-7, looks: marsh, impassable: true, text: "No entry."}
