"""The obstacle plan, the referee's review of it, and the note on the odds of an attack (EN-6)."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, Any

from msgspec import Meta

from app.engine.errors import Refusal, listing
from app.engine.log import Mark
from app.engine.options import choices
from app.engine.orders import spot
from app.engine.questions import Action, Pick, Question
from app.engine.state import PUBLIC, REFEREE
from app.engine.stored import stored
from app.engine.table import terrain
from app.engine.table.shapes import length, paces, point_along, rounded
from app.engine.umpire import Step
from app.rules.dirtside.counts import on_the_table
from app.rules.dirtside.field import SLACK, Field, field_for, field_of
from app.rules.dirtside.hooks import Steps
from app.rules.dirtside.modules.engineering.charges import bridge_at, rig
from app.rules.dirtside.modules.engineering.obstacles import CHARGES, KINDS, WIRE, feature_of, features_of
from app.rules.dirtside.state import Battle, Preparation, Umpire
from app.rules.dirtside.works import sites

Obstacles = tuple[Preparation, ...]
ADVISED_ODDS = 3
APPROVE, SEND_BACK = "approve", "send_back"
# A line is checked against the ground this often.
_LOOK_EVERY = 0.5


class ObstaclePlan(Action, frozen=True, tag="plan_obstacles"):
    """With `obstacles` left out, the plan is the one suggested."""

    obstacles: Annotated[Obstacles, Meta(max_length=40)] | None = None


def amount(obstacles: Obstacles, kind: str) -> float:
    """In inches of a line, or in number."""
    return sum(length(each.points) if KINDS[kind].shape == "line" else 1 for each in obstacles if each.kind == kind)


def _in_words(kind: str, quantity: float) -> str:
    if KINDS[kind].shape == "line":
        return f'{round(quantity, 1):g}" of {KINDS[kind].name.lower()}'
    return f"{quantity:g} {'rigged bridge' if kind == CHARGES else kind}{'s' * (quantity != 1)}"


def summary(obstacles: Obstacles) -> str:
    amounts = ((kind, amount(obstacles, kind)) for kind in KINDS)
    return listing((_in_words(kind, quantity) for kind, quantity in amounts if quantity), "and") or "no obstacles"


def _marks(obstacles: Obstacles) -> list[Mark]:
    return [mark for each in obstacles for mark in spot(point_along(each.points, length(each.points) / 2))]


def check_shape(field: Field, obstacle: Preparation) -> None:
    """What holds of any obstacle, a scenario's own too."""
    if obstacle.kind not in KINDS:
        raise Refusal(f"There is no obstacle {obstacle.kind!r}. Use {listing(KINDS)}.", "EN-6")
    kind, table = KINDS[obstacle.kind], field.setup.table
    if (kind.shape == "line") != (len(obstacle.points) > 1):
        raise Refusal(f"{kind.name} takes {'two points or more' if kind.shape == 'line' else 'one point'}.", kind.rule)
    if not all(map(field.ground.contains, obstacle.points)):
        raise Refusal(f"{kind.name} must lie on the table.", "EN-6")
    if obstacle.kind != CHARGES:
        try:
            terrain.validate(
                terrain.Tabletop(width=table.width, depth=table.depth, features=(feature_of(field, obstacle),))
            )
        except Refusal:
            raise Refusal(
                f"{kind.name} needs some length, and cannot cross itself. Draw it again.", kind.rule
            ) from None


def _check_ground(field: Field, side: str, obstacle: Preparation) -> None:
    kind, setup = KINDS[obstacle.kind], field.setup
    if kind.needs_control and side != setup.defender:
        text = "Only a defender fully controls any ground. You can lay wire and dig expedient ditches."
        raise Refusal(text, "EN-6")
    if any(field.from_baseline(side, at) > setup.zones[side] + SLACK for at in obstacle.points):
        raise Refusal(f'{kind.name} must lie where you deploy, within {setup.zones[side]:g}" of your baseline.', "EN-6")
    if obstacle.kind == CHARGES and bridge_at(field, obstacle.points[0]) is None:
        raise Refusal("Charges go on a permanent bridge. Pick a point on one.", "EN-8")
    if any(sites.is_within(e, enemy.at, 1) for e in features_of(field, [obstacle]) for enemy in field.enemies(side)):
        raise Refusal(f'{kind.name} cannot lie within 1" of the enemy. Move it.', "EN-6")
    if obstacle.kind not in (WIRE, CHARGES):
        places = (point_along(obstacle.points, inches) for inches in (0, *paces(obstacle.points, _LOOK_EVERY)))
        if any(each.water or each.bridge or each.building for at in places for each in field.terrain_at(at)):
            raise Refusal(f"{kind.name} cannot be dug in open water, a bridge or a building. Move it.", kind.rule)


@stored("engineering.obstacles")
class PlanObstacles(Question[ObstaclePlan], frozen=True):
    """`returned` is a plan that the referee has sent back."""

    returned: Obstacles | None = None

    @property
    def task(self) -> str:
        return "plan obstacles"

    def answer_type(self) -> Any:
        return ObstaclePlan

    def prompt(self, view: Battle) -> str:
        if self.returned is not None:
            return "The referee sent your obstacle plan back. Change it, and put it forward again."
        if view.setup.mapless:
            return f"Set out your obstacles on the table. The scenario suggests {summary(self.suggested(view))}."
        return f"Plan your obstacles on the map, or accept the suggestion: {summary(self.suggested(view))}."

    def suggested(self, view: Battle) -> Obstacles:
        return view.setup.preparations.get(self.side, ()) if self.returned is None else self.returned

    def kinds(self, view: Battle) -> dict[str, tuple[str, str, int]]:
        """The name, shape and allowance of each. There is always room for what the scenario suggests."""
        given, allowed = view.setup.preparations.get(self.side, ()), view.setup.allowances.get(self.side, {})
        usual = {
            key: kind.allowance * (self.side == view.setup.defender or not kind.needs_control)
            for key, kind in KINDS.items()
        }
        most = {key: max(allowed.get(key, usual[key]), ceil(amount(given, key))) for key in KINDS}
        return {key: (kind.name, kind.shape, most[key]) for key, kind in KINDS.items() if most[key]}

    def check(self, view: Battle, action: ObstaclePlan) -> ObstaclePlan:
        """What the scenario suggests may always lie where it does."""
        field, given = field_of(view), view.setup.preparations.get(self.side, ())
        listed = self.suggested(view) if action.obstacles is None else action.obstacles
        tidied = (
            each if each in given else Preparation(each.kind, tuple(map(rounded, each.points))) for each in listed
        )
        obstacles, kinds = tuple(dict.fromkeys(tidied)), self.kinds(view)
        for obstacle in (each for each in obstacles if each not in given):
            check_shape(field, obstacle)
            _check_ground(field, self.side, obstacle)
        for kind in KINDS:
            if (planned := amount(obstacles, kind)) > (most := kinds[kind][2] if kind in kinds else 0) + SLACK:
                text = f"That is {_in_words(kind, planned)}, and this battle allows you {_in_words(kind, most)}."
                raise Refusal(text, "EN-6")
        return ObstaclePlan(obstacles)

    def candidates(self, view: Battle) -> Iterator[ObstaclePlan]:
        yield ObstaclePlan()
        if self.suggested(view):
            yield ObstaclePlan(())

    def only_answer(self, view: Battle) -> None:
        """The places are free, however few are listed."""

    def fallback(self, view: Battle) -> ObstaclePlan:
        return ObstaclePlan()

    def describe(self, view: Battle, action: ObstaclePlan) -> str:
        return f"You planned {summary(action.obstacles or ())}."


@stored("engineering.review_plan")
class ReviewPlan(Pick, frozen=True, kw_only=True):
    planner: str
    obstacles: Obstacles


@stored("engineering.planning")
class Planning(Step, frozen=True):
    """With no `sides`: the defender and any side that the scenario provides for, or both in an encounter."""

    sides: tuple[str, ...] = ()
    returned: Obstacles | None = None

    def run(self, umpire: Umpire) -> None:
        setup = umpire.game.setup
        if not self.sides and any(each.kind in KINDS for each in umpire.game.progress.works):
            # The module is on again, and the obstacles of the first plan are back with it.
            return
        provided = (setup.defender, *setup.preparations, *setup.allowances)
        sides = self.sides or tuple(side.id for side in setup.sides if not setup.defender or side.id in provided)
        plans = umpire.ask_all([PlanObstacles(side, self.returned) for side in sides])
        # A plan is a secret until it is laid, so it is not one to take back once seen.
        umpire.peek()
        for side, plan in zip(sides, plans, strict=True):
            obstacles, name = plan.obstacles or (), setup.side_name(side)
            umpire.log(f"{name} put an obstacle plan forward.", "EN-6", side=side)
            umpire.log(f"The plan has {summary(obstacles)}.", "EN-6", side=side, marks=_marks(obstacles), seen_by=side)
            umpire.then(Review(side, obstacles))


@stored("engineering.review")
class Review(Step, frozen=True):
    side: str
    obstacles: Obstacles

    def run(self, umpire: Umpire) -> None:
        name = umpire.game.setup.side_name(self.side)
        question = ReviewPlan(
            REFEREE,
            topic="obstacle_plan",
            text=f"The obstacle plan of {name} has {summary(self.obstacles)}. Is it fair for this battle?",
            doing="review an obstacle plan",
            choices=choices({APPROVE: "Approve the plan", SEND_BACK: "Send it back"}),
            rule="EN-6",
            absent=APPROVE,
            planner=self.side,
            obstacles=self.obstacles,
        )
        if umpire.ask(question).choice == SEND_BACK:
            umpire.log(f"The referee sent the obstacle plan of {name} back.", "EN-6")
            umpire.then(Planning((self.side,), self.obstacles))
            return
        seen = tuple(each for each in self.obstacles if each.kind != CHARGES)
        sites.build(umpire, *features_of(field_of(umpire.game), seen))
        text = f"The plan of {name} stood, and put {summary(seen)} on the table."
        umpire.log(text, "EN-6", *(KINDS[each.kind].rule for each in seen), side=self.side, marks=_marks(seen))
        for charges in (each for each in self.obstacles if each.kind == CHARGES):
            rig(umpire, self.side, charges.points[0])


@stored("engineering.weigh_the_attack")
class WeighTheAttack(Step, frozen=True):
    """By units, whose numbers both sides know. A defender whose positions are all hidden is told alone."""

    def run(self, umpire: Umpire) -> None:
        field, setup = field_for(umpire), umpire.game.setup
        dug_in = [each for each in field.on_table if each.dug_in and each.side == setup.defender]
        if not (setup.defender and dug_in):
            return
        attacker = setup.opponent(setup.defender)
        ours, theirs = (on_the_table(field_of(umpire.game), side) for side in (attacker, setup.defender))
        if ours < ADVISED_ODDS * theirs:
            text = (
                f"{setup.side_name(attacker)} attack a dug-in force at odds of {ours} to {theirs} in units. "
                f"{ADVISED_ODDS} to 1 is advised."
            )
            is_known = any(each.seen_by == PUBLIC for each in dug_in)
            umpire.log(text, "EN-6", seen_by=PUBLIC if is_known else setup.defender)


def after_deployment(steps: Steps, game: Battle, _: None) -> Steps:
    return (*steps, WeighTheAttack())


def fault(found: Refusal | None, game: Battle, _: None) -> Refusal | None:
    field = Field(game)
    try:
        for obstacle in (each for listed in game.setup.preparations.values() for each in listed):
            check_shape(field, obstacle)
            if obstacle.kind == CHARGES and not game.progress.razed and not bridge_at(field, obstacle.points[0]):
                raise Refusal("The scenario suggests charges at a point that is on no bridge.", "EN-8")
        if unknown := {kind for each in game.setup.allowances.values() for kind in each} - set(KINDS):
            raise Refusal(f"There is no obstacle {min(unknown)!r} to allow. Use {listing(KINDS)}.", "EN-6")
    except Refusal as refusal:
        return refusal
    return found
