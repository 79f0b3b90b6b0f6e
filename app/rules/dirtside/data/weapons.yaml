# `valid` is the colours that score at close, medium and long range: R, Y and G. Ranges are in ranges.yaml.
hel:
  name: HEL
  kind: gun
  valid: [R, R, R]
  against: {ablative: G}
  infantry_valid: "Y"
  infantry_chits: 2
  infantry_range: 36
  stopped_by_smoke: true
  high_energy: true
  cost: [12]
rfac: {name: RFAC, kind: gun, valid: [RY, R, G], infantry_valid: "Y", infantry_chits: 2, cost: [5]}
hvc: {name: HVC, kind: gun, valid: [RY, R, G], infantry_valid: "Y", infantry_chits: 2, cost: [8]}
hkp: {name: HKP, kind: gun, valid: [RYG, RY, R], cost: [10]}
mdc: {name: MDC, kind: gun, valid: [RYG, RY, R], infantry_valid: "Y", infantry_chits: 2, high_energy: true, cost: [10]}
dffg: {name: DFFG, kind: gun, valid: [RYG, RYG, RYG], factors: [2, 1, 0.5], infantry_valid: R, infantry_chits: 3, cost: [15]}
slam:
  name: SLAM
  kind: gun
  valid: [RY, RY, RY]
  against: {reactive: R}
  infantry_valid: "Y"
  infantry_band: 0
  spills: true
  cost: [12]
gms-l: {name: GMS/L, kind: missile, chits: 3, valid: [RY, RY, RY], against: {reactive: R}, stopped_by_smoke: true, cost: [20, 30, 40], capacity: 2}
gms-h: {name: GMS/H, kind: missile, chits: 5, valid: [RY, RY, RY], against: {reactive: R}, stopped_by_smoke: true, cost: [30, 45, 60], capacity: 4}
iavr: {name: IAVR, kind: iavr, chits: 2, valid: [RY, RY, RY], against: {reactive: R, apfc: "Y"}}
apsw: {name: APSW, kind: small_arms, chits: 3}
rifles: {name: rifle fire, kind: small_arms}
