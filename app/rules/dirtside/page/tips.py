"""What a teaching scenario says at each point of play."""

from app.engine.page.scene import Scene
from app.engine.questions import AnyQuestion
from app.rules.dirtside.deployment import Deploy
from app.rules.dirtside.field import Field
from app.rules.dirtside.opportunity import Opportunity
from app.rules.dirtside.orders import Orders


def tip_for(scene: Scene, field: Field, question: AnyQuestion) -> str:
    if isinstance(question, Deploy):
        return "These places will do: press Deploy. Or first drag a platoon in the tinted strip, or a ringed flag."
    if isinstance(question, Opportunity):
        return "You may shoot at a unit as it moves, but the firer gives up its own activation for this turn."
    return _for_orders(scene, field) if isinstance(question, Orders) else ""


def _for_orders(scene: Scene, field: Field) -> str:
    if scene.cards and not scene.selected:
        return ""
    if not scene.selected or not scene.selected.ready:
        return "The sides take turns to activate a platoon, which moves and fires in either order. Pick one in gold."
    if scene.ghost:
        return "Drive over a flag to take it. Armour is thickest in front, so end facing the enemy."
    if scene.target and scene.cards:
        return (
            "Your die must beat the target's. A hit draws chits, and those of the colours shown are added up: "
            "more than the armour destroys, and the same damages."
        )
    if scene.target:
        return "Woods, buildings and hills block sight. The Ruler tells you what can be seen from any place."
    if scene.cards:
        tested = any(card.preview.checks for card in scene.cards)
        return "Most tests roll the unit's quality die, which must beat its leadership plus the threat." * tested
    if any(counter.odds is not None for counter in scene.counters.values()):
        return "The percentage on an enemy is your chance of a casualty. Pick it to see each shot before you fire."
    if field.units[scene.selected.id].acting:
        return "When this platoon has done all that you want, press End activation."
    return (
        "Drag the platoon, or pick a place. It can reach the dashed outline, and shoots best from within the solid one."
    )
