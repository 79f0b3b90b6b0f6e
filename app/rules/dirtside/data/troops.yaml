militia: {name: Militia, bmf: 2, rifle_chits: 2, points_to_kill: 3, cost: 15}
line: {name: Line infantry, bmf: 2, rifle_chits: 2, points_to_kill: 4, cost: 20}
powered: {name: Powered infantry, bmf: 6, rifle_chits: 3, points_to_kill: 5, cost: 40, powered: true}
