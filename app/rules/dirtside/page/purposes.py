"""What an order is for, where its name and odds do not say. By its kind, each with its rule."""

PURPOSES = {
    "activate": ("Begins its activation with no order, so that it can stand where it is.", "DS-TURN-6"),
    "recover": ("Ends its panic, and takes its whole activation.", "DS-CONF-6"),
    "rally": ("Wins back a level of confidence, and takes its whole activation.", "DS-CONF-8"),
    "take_posture": (
        "Costs half a move. Being down helps against fire at its front, but a turret that is down cannot fire.",
        "DS-LOS-5",
    ),
    "switch_sensors": ("In place of firing. An ADS defends only while on, but is then easier to hit.", "DS-GMS-4"),
    "discharge_smoke": (
        "In place of firing. Until it moves or its next activation ends, HELs and missiles cannot fire through "
        "its front arc, in or out, and other guns count one band longer.",
        "DS-SMK-2",
    ),
    "reload": ("Takes the battery's activation, and its carrier's combat action.", "DS-ART-6"),
}
