"""The out-of-turn questions that a player can leave to standing orders."""

from collections.abc import Iterator
from math import dist

from app.engine.initiative import FIRST_ACTIVATION
from app.engine.questions import AnyQuestion, Choose, Pick
from app.engine.standing import ASK, COMPUTER, NEVER, Chance, Doctrine, StandingOrder, Topic
from app.rules.stargrunt.assault import defensive_fire
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.reaction import Reaction, shots, watchers
from app.rules.stargrunt.state import Battle, Unit


def _reaction_shots(view: Battle, question: AnyQuestion) -> Iterator[Chance]:
    assert isinstance(question, Reaction)
    field = field_of(view)
    for shot in shots(field, question.side, question.mover):
        inches = dist(view.units[shot.unit].centre, view.units[shot.target].centre)
        yield Chance(shot.unit, shot, inches, shot.chance(field))


def _watchers(view: Battle, question: AnyQuestion) -> Iterator[str]:
    assert isinstance(question, Reaction)
    return watchers(field_of(view), question.side, question.mover)


def _defensive_shot(view: Battle, question: AnyQuestion) -> Iterator[Chance]:
    """The first on offer, in which every figure fires its usual weapon."""
    assert isinstance(question, Pick) and question.unit and question.other
    field, unit, target = field_of(view), view.units[question.unit], view.units[question.other]
    if shot := next(defensive_fire.shots(field, unit, (target.id,)), None):
        yield Chance(unit.id, Choose("fire"), dist(unit.centre, target.centre), shot.chance(field))


DOCTRINE = Doctrine(
    topics=(
        Topic(
            id="reaction",
            name="Reaction fire",
            text="A unit can spend its activation to fire at an enemy that moves twice. The odds are those of "
            "any effect, suppression included, and the best shot is taken. A hidden unit that fires is revealed.",
            default=StandingOrder("when", within=24, percent=40),
            never="Never fire",
            chances=_reaction_shots,
            concerns=_watchers,
        ),
        Topic(
            id="assault_stand",
            name="Standing against a charge",
            text="A unit that keeps its nerve when charged may stand, or give up its position.",
            default=NEVER,
            never="Never withdraw",
        ),
        Topic(
            id="defensive_fire",
            name="Final defensive fire",
            text="A unit may fire for free at a charge that falls short.",
            default=StandingOrder("when"),
            never="Never fire",
            declined=Choose(defensive_fire.HOLD),
            chances=_defensive_shot,
        ),
        Topic(
            id="melee_pairs",
            also=("melee_spares",),
            name="Pairings in a melee",
            text="Which figure fights which, and where the spare ones join in.",
            default=COMPUTER,
            never="Never choose: pair in roster order",
        ),
        Topic(
            id="melee_fight_on",
            name="Fighting on",
            text="After a round of melee that settles nothing, each side may fight another or withdraw.",
            default=NEVER,
            never="Never withdraw",
        ),
        Topic(
            id="follow_through",
            also=("assault_go_on", "assault_short", "assault_fall_back"),
            name="Your own queued assaults",
            text="Whether to press a charge that falters, where it ends if it fails, and whether to follow through.",
            default=NEVER,
            never="Press the charge, but never follow through",
        ),
        FIRST_ACTIVATION,
        Topic(
            id="deploy",
            name="Deployment",
            text="Where your units stand when the battle begins.",
            default=ASK,
            never="Accept the suggested deployment",
            by_unit=False,
        ),
    ),
    in_person=("melee_by_hand",),
    whose_go=lambda view: view.progress.side if view.progress.phase == "activations" else None,
    takes_orders=lambda unit: isinstance(unit, Unit) and unit.is_real and unit.status != "gone",
)
