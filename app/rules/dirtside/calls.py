"""The tests that a referee can call for."""

from collections.abc import Iterator, Mapping

from app.engine.calls import Call, calling_a_test, field, names, numbers
from app.engine.dice import Modifier
from app.engine.options import Option
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.dirtside import obeying
from app.rules.dirtside.aftermath import Aftermath
from app.rules.dirtside.arms import armour_of
from app.rules.dirtside.chits import ALL_COLOURS, Draw
from app.rules.dirtside.confidence import attacked, confidence_check, confidence_test, reaction
from app.rules.dirtside.damage import Hit, infantry_draw, strike
from app.rules.dirtside.field import field_for, field_of
from app.rules.dirtside.state import NEUTRAL, Battle, Umpire, Unit

_THREAT = numbers("threat", "Threat level", 0, range(7))
_COLOURS = {ALL_COLOURS: "All colours", "RY": "Red and yellow", "R": "Red", "Y": "Yellow", "G": "Green"}


def _in_play(game: Battle) -> Iterator[Unit]:
    return (unit for unit in field_of(game).units.values() if not unit.gone and unit.side != NEUTRAL)


def _threat(level: int | str) -> Modifier:
    return Modifier(int(level), "the referee's threat", "DS-CONF-2")


@stored("dirtside.called_confidence_test")
class CalledConfidenceTest(Step, frozen=True):
    unit: str
    threat: int

    def run(self, umpire: Umpire) -> None:
        confidence_test(umpire, self.unit, _threat(self.threat))


@stored("dirtside.called_hit")
class CalledHit(Step, frozen=True):
    element: str
    chits: int
    valid: str
    face: str

    def run(self, umpire: Umpire) -> None:
        table = field_for(umpire)
        target = table.elements[self.element]
        if design := table.design(target):
            draw = obeying.against(
                table, target, Draw(self.chits, self.valid, armour_of(design, self.face), specials="BMT")
            )
        else:
            draw = infantry_draw(table, target, self.chits, self.valid)
        attacked(umpire, target.unit, None, marks=not design)
        drawer = table.setup.opponent(target.side)
        strike(umpire, target.id, Hit(draw=draw, cause="other", side=drawer, what="The referee's attack"))
        umpire.then(Aftermath())


def _hit_fields(view: Battle) -> tuple[Option, ...]:
    return (
        field("unit", "Element", names(each for each in field_of(view).on_table if each.seen_by == PUBLIC)),
        numbers("chits", "Chits", 3, range(1, 8)),
        field("valid", "Valid", _COLOURS),
        field("face", "Armour", {"front": "Front", "side": "Side or rear", "top": "Top"}),
    )


def _hit_steps(_: Battle, values: Mapping[str, str]) -> tuple[Step, ...]:
    return (CalledHit(values["unit"], int(values["chits"]), values["valid"], values["face"]),)


CALLS = (
    calling_a_test(
        "confidence",
        "Confidence test",
        "A failure costs one level, or two.",
        _in_play,
        (_THREAT,),
        lambda game, unit, values: confidence_check(field_of(game), unit, _threat(values["threat"])),
        lambda unit_id, values: CalledConfidenceTest(unit_id, int(values["threat"])),
    ),
    calling_a_test(
        "reaction",
        "Reaction test",
        "For panic, a rally, or anything that troops might refuse to do. What follows is up to you.",
        _in_play,
        (_THREAT,),
        lambda game, unit, values: reaction(field_of(game), unit, "obey", _threat(values["threat"])),
    ),
    Call(
        id="chits",
        name="Draw for damage",
        text="A hit from anything. The damage is applied, and the unit then takes its tests.",
        fields=_hit_fields,
        describe=lambda view, values: f"draw {values['chits']} for damage to {view.units[values['unit']].name}",
        steps=_hit_steps,
    ),
)
