# `columns` are those of terrain.yaml: the first that a terrain lists is the going. `cost` is per cent of BVP.
low-wheeled: {name: Low-mobility wheeled, kind: wheeled, bmf: 10, columns: [low-wheeled], cost: 10}
high-wheeled: {name: High-mobility wheeled, kind: wheeled, bmf: 10, columns: [high-wheeled], cost: 30}
slow-tracked: {name: Slow tracked, kind: tracked, bmf: 8, columns: [tracked], cost: 20}
fast-tracked: {name: Fast tracked, kind: tracked, bmf: 12, columns: [tracked], cost: 40}
slow-gev: {name: Slow GEV, kind: gev, bmf: 12, columns: [gev], cost: 40, cushion: slow}
fast-gev: {name: Fast GEV, kind: gev, bmf: 15, columns: [gev], cost: 60, evades: true, cushion: fast}
grav: {name: Grav, kind: grav, bmf: 15, columns: [grav], cost: 100, evades: true}
combat-walker: {name: Combat walker, kind: walker, bmf: 12, columns: [walker, combat-walker], cost: 100, runs: true, tall: true}
transport-walker: {name: Transport walker, kind: walker, bmf: 8, columns: [walker], cost: 80, tall: true}
infantry-walker: {name: Infantry walker, kind: walker, bmf: 6, columns: [infantry, powered], cost: 50, only_size: 1}
monitor: {name: Monitor, kind: boat, bmf: 8, columns: [boat], cost: 10}
landing-craft: {name: Landing craft, kind: boat, bmf: 8, columns: [boat], cost: 10, beaches: true}
gunboat: {name: Gunboat, kind: boat, bmf: 12, columns: [boat], cost: 10}
assault-boat: {name: Assault boat, kind: boat, bmf: 15, columns: [boat], cost: 10, beaches: true}
hydrofoil: {name: Hydrofoil gunboat, kind: boat, bmf: 12, columns: [hydrofoil, boat], cost: 40}
air-cushion-boat: {name: Air-cushion assault boat, kind: boat, bmf: 15, columns: [hydrofoil, boat], cost: 40, beaches: true, cushion: slow}
transport-vtol: {name: Transport VTOL, kind: vtol, bmf: 24, columns: [grav], cost: 500}
attack-vtol: {name: Attack or scout VTOL, kind: vtol, bmf: 30, columns: [grav], cost: 500}
aerospace: {name: Aerospace, kind: aerospace, bmf: 0, cost: 1000}
