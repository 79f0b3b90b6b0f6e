# `cost` is per cent of BVP. `gevs` is the largest size of GEV that it lifts, and a HEL or MDC must be `classes_short`
# of the vehicle's size. A limit that is left out does not apply.
cfe: {name: Chemical-fuelled engine, cost: 20, gevs: {slow: 3, fast: 2}, classes_short: 2}
hmt: {name: Hydromagnetic turbine, cost: 40, gevs: {slow: 4, fast: 3}, classes_short: 1}
fgp: {name: Fusion generation plant, cost: 60, drives_anything: true}
