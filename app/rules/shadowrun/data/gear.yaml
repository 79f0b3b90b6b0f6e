wired-reflexes: {name: Wired Reflexes, reaction: 2, initiative_dice: 1}
muscle-replacement: {name: Muscle Replacement, quickness: 1, strength: 1}
dermal-plating: {name: Dermal Plating, body: 1, dermal: true}
control-rig: {name: vehicle control rig, reaction: 2, initiative_dice: 1, rig: true}
smartlink: {name: smartlink, sight: smartlink}
smart-goggles: {name: smart goggles, sight: goggles}
low-light-eyes: {name: low-light eyes, vision: cyber-low-light}
thermographic-eyes: {name: thermographic eyes, vision: cyber-thermographic}
flare-compensation: {name: flare compensation, flare_compensation: true}
magnification-1: {name: magnification 1, magnification: 1}
magnification-2: {name: magnification 2, magnification: 2}
magnification-3: {name: magnification 3, magnification: 3}
speed-loader: {name: speed loader, speed_loader: true}
# SR-GEAR-6
tir-helm: {name: Tir helm, sight: goggles, magnification: 2, ultrasound: true}
