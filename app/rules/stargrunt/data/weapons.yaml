# Small arms have a firepower for each figure, and other weapons a die. `melee` is the shift in a close assault.
improvised-firearm: {name: improvised firearm, kind: small_arm, rule: SG-FIRE-1, firepower: 0.5, impact: 4, close: true}
light-autopistol: {name: light autopistol, kind: small_arm, rule: SG-FIRE-1, firepower: 1, impact: 6, close: true, melee: 1}
heavy-autopistol: {name: heavy autopistol, kind: small_arm, rule: SG-FIRE-1, firepower: 1, impact: 10, close: true, melee: 1}
smg: {name: SMG, kind: small_arm, rule: SG-FIRE-1, firepower: 3, impact: 8, close: true, melee: 1}
shotgun: {name: assault shotgun, kind: small_arm, rule: SG-FIRE-1, firepower: 3, impact: 8, close: true, melee: 2}
hunting-rifle: {name: hunting rifle, kind: small_arm, rule: SG-FIRE-1, firepower: 1, impact: 10}
low-tech-rifle: {name: low-tech rifle, kind: small_arm, rule: SG-FIRE-1, firepower: 2, impact: 8}
low-tech-rifle-gl: {name: low-tech rifle and launcher, kind: small_arm, rule: SG-FIRE-1, firepower: 3, impact: 8}
advanced-rifle: {name: assault rifle, kind: small_arm, rule: SG-FIRE-1, firepower: 2, impact: 10}
advanced-rifle-gl: {name: assault rifle and launcher, kind: small_arm, rule: SG-FIRE-1, firepower: 3, impact: 10}
gauss-rifle: {name: gauss rifle, kind: small_arm, rule: SG-FIRE-1, firepower: 2, impact: 12}
gauss-rifle-gl: {name: gauss rifle and launcher, kind: small_arm, rule: SG-FIRE-1, firepower: 3, impact: 12}

saw: {name: SAW, kind: support, rule: SG-FIRE-2, die: 8, impact: 10}
rotary-saw: {name: rotary SAW, kind: support, rule: SG-FIRE-2, die: 10, impact: 10}
gauss-saw: {name: gauss SAW, kind: support, rule: SG-FIRE-2, die: 10, impact: 12}
plasma-gun: {name: plasma gun, kind: support, rule: SG-FIRE-2, die: 6, impact: 12, anti_vehicle: true}
grenade-launcher: {name: automatic grenade launcher, kind: support, rule: SG-FIRE-2, die: 12, impact: 8, anti_vehicle: true}
launcher-pack: {name: launcher pack, kind: support, rule: SG-FIRE-2, die: 8, impact: 8, anti_vehicle: true}
iavr: {name: IAVR, kind: support, rule: SG-FIRE-2, die: 10, impact: 12, anti_vehicle: true, shots: 1}
iavr-magazine: {name: magazine IAVR, kind: support, rule: SG-FIRE-2, die: 10, impact: 12, anti_vehicle: true, shots: 3}
gms-p: {name: GMS/P, kind: missile, rule: SG-HVY-7, die: 8, impact: 12, anti_vehicle: true, shots: 3}

sniper-rifle: {name: sniper rifle, kind: sniper, rule: SG-SNP-1, die: 10, impact: 10}
gauss-sniper-rifle: {name: gauss sniper rifle, kind: sniper, rule: SG-SNP-1, die: 10, impact: 12}
laser-sniper-rifle: {name: laser sniper rifle, kind: sniper, rule: SG-SNP-1, die: 12, impact: 8}
anti-materiel-rifle: {name: anti-materiel rifle, kind: sniper, rule: SG-SNP-1, die: 8, impact: 12, times: 2, anti_vehicle: true}

blade: {name: blade, kind: melee, rule: SG-CA-6, melee: 1}
flamer: {name: flamer, kind: melee, rule: SG-CA-6, melee: 2, terror: true}

# Heavy weapons. Impact is the die × `times`. A `die` is a missile's guidance, or a crew-served gun's fire control.
rfac-1: {name: RFAC/1 autocannon, kind: heavy, rule: SG-HVY-1, weapon_class: 1, impact: 10, times: 1, anti_vehicle: true}
rfac-2: {name: RFAC/2 autocannon, kind: heavy, rule: SG-HVY-1, weapon_class: 2, impact: 10, times: 2, anti_vehicle: true}
gac-1: {name: GAC/1 gauss autocannon, kind: heavy, rule: SG-HVY-1, weapon_class: 1, impact: 12, times: 1, anti_vehicle: true}
gac-2: {name: GAC/2 gauss autocannon, kind: heavy, rule: SG-HVY-1, weapon_class: 2, impact: 12, times: 2, anti_vehicle: true}
hvc-3: {name: HVC/3 cannon, kind: heavy, rule: SG-HVY-1, weapon_class: 3, impact: 10, times: 3, anti_vehicle: true}
hvc-4: {name: HVC/4 cannon, kind: heavy, rule: SG-HVY-1, weapon_class: 4, impact: 10, times: 4, anti_vehicle: true}
hvc-5: {name: HVC/5 cannon, kind: heavy, rule: SG-HVY-1, weapon_class: 5, impact: 10, times: 5, anti_vehicle: true}
hkp-3: {name: HKP/3 penetrator, kind: heavy, rule: SG-HVY-1, weapon_class: 3, impact: 12, times: 3, anti_vehicle: true}
hkp-4: {name: HKP/4 penetrator, kind: heavy, rule: SG-HVY-1, weapon_class: 4, impact: 12, times: 4, anti_vehicle: true}
hkp-5: {name: HKP/5 penetrator, kind: heavy, rule: SG-HVY-1, weapon_class: 5, impact: 12, times: 5, anti_vehicle: true}
mdc-3: {name: MDC/3 mass driver, kind: heavy, rule: SG-HVY-1, weapon_class: 3, impact: 12, times: 3, anti_vehicle: true}
mdc-4: {name: MDC/4 mass driver, kind: heavy, rule: SG-HVY-1, weapon_class: 4, impact: 12, times: 4, anti_vehicle: true}
mdc-5: {name: MDC/5 mass driver, kind: heavy, rule: SG-HVY-1, weapon_class: 5, impact: 12, times: 5, anti_vehicle: true}
hel-1: {name: HEL/1 laser, kind: heavy, rule: SG-HVY-1, weapon_class: 1, impact: 8, times: 1, anti_vehicle: true}
hel-2: {name: HEL/2 laser, kind: heavy, rule: SG-HVY-1, weapon_class: 2, impact: 8, times: 2, anti_vehicle: true}
hel-3: {name: HEL/3 laser, kind: heavy, rule: SG-HVY-1, weapon_class: 3, impact: 8, times: 3, anti_vehicle: true}
hel-4: {name: HEL/4 laser, kind: heavy, rule: SG-HVY-1, weapon_class: 4, impact: 8, times: 4, anti_vehicle: true}
hel-5: {name: HEL/5 laser, kind: heavy, rule: SG-HVY-1, weapon_class: 5, impact: 8, times: 5, anti_vehicle: true}
dffg-1: {name: DFFG/1 fusion gun, kind: heavy, rule: SG-HVY-1, weapon_class: 1, impact: 12, times: 2, anti_vehicle: true}
dffg-2: {name: DFFG/2 fusion gun, kind: heavy, rule: SG-HVY-1, weapon_class: 2, impact: 12, times: 4, anti_vehicle: true}
dffg-3: {name: DFFG/3 fusion gun, kind: heavy, rule: SG-HVY-1, weapon_class: 3, impact: 12, times: 6, anti_vehicle: true}
dffg-4: {name: DFFG/4 fusion gun, kind: heavy, rule: SG-HVY-1, weapon_class: 4, impact: 12, times: 8, anti_vehicle: true}
dffg-5: {name: DFFG/5 fusion gun, kind: heavy, rule: SG-HVY-1, weapon_class: 5, impact: 12, times: 10, anti_vehicle: true}
rfac-1-tripod: {name: tripod RFAC/1, kind: heavy, rule: SG-HVY-1, weapon_class: 1, die: 6, impact: 10, anti_vehicle: true}
gms-l: {name: GMS/L, kind: missile, rule: SG-HVY-1, weapon_class: 1, die: 8, impact: 12, times: 2, anti_vehicle: true, shots: 3}
gms-h: {name: GMS/H, kind: missile, rule: SG-HVY-1, weapon_class: 2, die: 8, impact: 12, times: 4, anti_vehicle: true, shots: 3}
