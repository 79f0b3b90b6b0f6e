"""Engineering on a real table: the obstacle plan, and traffic on a weakened bridge."""

from functools import partial

from app.engine.questions import AnyQuestion
from app.engine.real_table import Declaration, Offer
from app.rules.dirtside.field import field_of
from app.rules.dirtside.modules.engineering.plan import ObstaclePlan, PlanObstacles, summary
from app.rules.dirtside.modules.engineering.weakening import Crossed, Load, weakened
from app.rules.dirtside.real_table.declarations import about
from app.rules.dirtside.real_table.steps import CheckArmies
from app.rules.dirtside.state import Battle, Umpire
from app.rules.dirtside.works import sites
from app.rules.dirtside.works.loads import would_load


def answers(found: tuple[Offer, ...], view: Battle, question: AnyQuestion) -> tuple[Offer, ...]:
    if not isinstance(question, PlanObstacles):
        return found
    suggested = question.suggested(view)
    offers = [Offer(action=ObstaclePlan(), title="Use the suggested obstacles", note=summary(suggested))]
    return (*offers * bool(suggested), Offer(action=ObstaclePlan(()), title="Use no obstacles"))


def declarations(found: tuple[Declaration, ...], view: Battle, side: str) -> tuple[Declaration, ...]:
    field = field_of(view)
    for key, bridge in weakened(field).items():
        name = sites.name_of(field, bridge)
        for each in field.on_table:
            if each.side == side and each.design and not each.immobilised and would_load(field, each, bridge):
                label, cross = f"{each.name} crosses {name}", partial(_cross, key, each.id)
                found += (about(each, f"cross:{key}", label, f"drove on to {name}", cross, "EN-10", "EN-11"),)
    return found


def _cross(bridge: str, element: str, umpire: Umpire) -> None:
    umpire.then(Load(bridge, element), Crossed(bridge, element), CheckArmies())
