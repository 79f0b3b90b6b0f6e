"""Declaring slowest first (SR-INIT-3). `limits.py` holds a character to its word."""

from app.engine.options import Choice, Option, choices
from app.engine.questions import Pick
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.shadowrun.field import field_of
from app.rules.shadowrun.initiative import due, holders
from app.rules.shadowrun.order import say
from app.rules.shadowrun.state import Fight, Umpire, Unit

DECLARATION = "declaration"
NO_ATTACK = "none"

DECLARATIONS = Option(
    id="declarations",
    name="Declarations",
    text="In the book, those who share a phase declare before any acts. It rewards speed, and adds a wait for each.",
    choices=choices({"off": "Choose as you act", "on": "Declare slowest first"}),
    rules=("SR-INIT-3",),
)


def next_to_declare(game: Fight) -> Unit | None:
    """The fastest declares by acting, unless a held action could come first."""
    waiting = due(game) if game.setup.options[DECLARATIONS.id] == "on" else []
    slowest_first = reversed(waiting if holders(game) else waiting[1:])
    return next((each for each in slowest_first if not (each.surprised or each.id in game.progress.declared)), None)


@stored("shadowrun.declare_attack")
class DeclareAttack(Step, frozen=True):
    unit: str

    def run(self, umpire: Umpire) -> None:
        field = field_of(umpire.game)
        if (unit := next_to_declare(field.game)) is None or unit.id != self.unit:
            return
        enemies = (each for each in field.targets(unit) if each.id not in unit.barred)
        nearest = sorted(enemies, key=lambda each: (each.id in field.animals, field.distance(unit, each)))
        targets = {f"attack:{each.id}": each for each in nearest}
        offered = (*(Choice(key, f"Attack {each.name}") for key, each in targets.items()), Choice(NO_ATTACK, "Nobody"))
        question = Pick(
            unit.side,
            topic=DECLARATION,
            text=f"Phase {field.game.progress.phase}. Whom will {unit.name} attack first? Others may act before then.",
            doing="declare an action",
            choices=offered,
            rule="SR-INIT-3",
            unit=unit.id,
            absent=offered[0].id,
        )
        target = targets.get(umpire.ask(question).choice)
        umpire.advance(declared=field.game.progress.declared | {unit.id: target.id if target else None})
        say(umpire, unit, f"declared an attack on {target.name}" if target else "declared no attack", "SR-INIT-3")
