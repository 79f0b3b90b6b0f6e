"""What a teaching scenario says at each point of play."""

from app.engine.page.scene import Scene
from app.engine.questions import AnyQuestion
from app.rules.stargrunt.deployment import Deploy
from app.rules.stargrunt.field import Field
from app.rules.stargrunt.orders import Orders
from app.rules.stargrunt.reaction import Reaction


def tip_for(scene: Scene, field: Field, question: AnyQuestion) -> str:
    if isinstance(question, Deploy):
        return "Your squads start in the tinted strip. These places will do: press Deploy, or drag a squad first."
    if isinstance(question, Reaction):
        return "A unit that moves twice can be shot at on the way, but the firer gives up its own activation."
    return _for_orders(scene, field) if isinstance(question, Orders) else ""


def _for_orders(scene: Scene, field: Field) -> str:
    if scene.cards and not scene.selected:
        return ""
    if not scene.selected or not scene.selected.ready:
        if field.game.progress.turn > 1:
            return "You hold a flag while a squad's centre is in its dotted ring, and no enemy's is. Pick a gold unit."
        return "The sides take turns to activate one unit, which gets two actions. Pick one that is outlined in gold."
    if scene.ghost:
        return "A combat move may go twice as far, but a die decides. Drag a pale figure to tuck it into cover."
    if scene.target and scene.cards:
        return "One die that beats the range die suppresses the target, and two or more can wound. Cover enlarges it."
    if scene.target:
        return "Woods, buildings and hills block sight. The Ruler tells you what can be seen from any place."
    if scene.cards:
        tested = any(card.preview.checks for card in scene.cards)
        return "Most tests roll the unit's quality die, which must beat its leadership plus the threat." * tested
    if field.units[scene.selected.id].suppression:
        return "A suppressed squad cannot move or fire. Each try at removing a marker takes an action."
    if any(counter.odds is not None for counter in scene.counters.values()):
        return "The percentage on an enemy is your chance to suppress it. Pick it to see the dice before you fire."
    return "Drag the squad, or pick a place. The solid outline is a sure move, and the dashed one a combat move."
