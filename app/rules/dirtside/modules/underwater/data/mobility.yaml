scooter: {name: Underwater scooter, kind: boat, bmf: 6, columns: [boat], cost: 10, only_size: 1, module: underwater}
sea-creature: {name: Sea creature, kind: boat, bmf: 8, columns: [boat], cost: 0, module: underwater}
fast-sea-creature: {name: Fast sea creature, kind: boat, bmf: 10, columns: [boat], cost: 0, module: underwater}
