"""What a teaching scenario says at each point of play."""

from app.rules.portable.page.parts import Scene

FOR_TOPIC = {
    "retreat": "Falling back costs nothing but the ground. Standing costs a strength point, and those never return.",
    "advance": "Following up presses the enemy, but a second round is an even fight, and you may end up alone.",
    "commander": "The gamble kills the commander one time in six and otherwise wastes the hit.",
}


def for_orders(scene: Scene, fresh_units: bool) -> str:
    if scene.cards and scene.target:
        return "Each unit rolls a die for itself and is hit on a low score. A hit costs it ground or a strength point."
    if any(counter.odds is not None for counter in scene.counters.values()):
        return "A figure on an enemy is your chance to hit it. Pick that enemy to see the odds before you commit."
    if scene.spots:
        return "Pick a dot to move there. You can take a move back until a die is rolled."
    if not fresh_units:
        return "All your units have acted. End your turn, and the enemy will take theirs."
    if scene.turns:
        return (
            "The point of a counter is its front; flanks are easier to hit. Turn it if you like, or pick another unit."
        )
    return "Pick one of your outlined units. The dots on a counter are its strength points (SP)."
