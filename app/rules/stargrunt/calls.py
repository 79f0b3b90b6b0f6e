"""The tests that a referee can call for."""

from collections.abc import Iterator, Mapping

from app.engine.calls import Call, calling_a_test, field, names, numbers
from app.engine.dice import Check, Modifier
from app.engine.ladder import LADDER, must_beat
from app.engine.options import Option
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.engine.umpire import Step
from app.rules.stargrunt.casualties import at_risk, pick_figure, strike
from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.morale import confidence_check, confidence_test, reaction
from app.rules.stargrunt.state import Battle, Umpire, Unit
from app.rules.stargrunt.victory import check_armies
from app.rules.stargrunt.volley import suffer

_THREAT = numbers("threat", "Threat level", 0, range(9))
_DICE = {str(die): f"d{die}" for die in LADDER}


def _in_play(game: Battle) -> Iterator[Unit]:
    return (unit for unit in game.units.values() if unit.is_real and unit.status != "gone")


def _threat(level: int) -> Modifier:
    return Modifier(level, "the referee's threat", "SG-MOR-2")


def _confidence(game: Battle, unit: Unit, values: Mapping[str, str]) -> Check:
    label = f"{unit.name}, confidence test"
    return confidence_check(field_of(game), unit, label, _threat(int(values["threat"])))


def _quality(_: Battle, unit: Unit, values: Mapping[str, str]) -> Check:
    number = unit.leadership if values["beats"] == "leadership" else int(values["beats"])
    return must_beat(f"{unit.name}, quality roll", "SG-DICE-4", unit.quality, number)


@stored("stargrunt.called_confidence_test")
class CalledConfidenceTest(Step, frozen=True):
    unit: str
    threat: int

    def run(self, umpire: Umpire) -> None:
        confidence_test(umpire, self.unit, _threat(self.threat))
        check_armies(umpire)


@stored("stargrunt.called_hits")
class CalledHits(Step, frozen=True):
    unit: str
    count: int
    impact: int

    def run(self, umpire: Umpire) -> None:
        table = field_of(umpire.game)
        target, hits = table.units[self.unit], []
        figures, firer = at_risk(table, target), table.setup.opponent(target.side)
        for _ in range(self.count):
            unit, figure = figures[pick_figure(umpire, firer, len(figures))]
            hits.append(strike(umpire, unit, figure, self.impact))
        suffer(umpire, target, "", hits, suppresses=True, defensive=False)
        check_armies(umpire)


def _hit_fields(view: Battle) -> tuple[Option, ...]:
    exposed = (unit for unit in _in_play(view) if unit.is_infantry and unit.status == "on_table")
    return (
        field("unit", "Unit", names(unit for unit in exposed if unit.seen_by == PUBLIC)),
        numbers("count", "Potential hits", 1, range(1, 11)),
        field("impact", "Impact", {"8": "d8"} | _DICE),
    )


CALLS = (
    calling_a_test(
        "confidence",
        "Confidence test",
        "A failure costs one level, or two.",
        _in_play,
        (_THREAT,),
        _confidence,
        lambda unit_id, values: CalledConfidenceTest(unit_id, int(values["threat"])),
    ),
    calling_a_test(
        "reaction",
        "Reaction test",
        "For panic, or for anything that troops might refuse to do. What follows is up to you.",
        _in_play,
        (_THREAT,),
        lambda game, unit, values: reaction(field_of(game), unit, "obey", int(values["threat"]), "SG-MOR-7"),
    ),
    calling_a_test(
        "quality",
        "Quality roll",
        "As to communicate, to shake off suppression, to rally or to spot. What follows is up to you.",
        _in_play,
        (field("beats", "Must beat", {"leadership": "its leadership"} | {str(n): str(n) for n in range(1, 12)}),),
        _quality,
    ),
    Call(
        id="hits",
        name="Hits on infantry",
        text="From a mine, a fire or anything else. Impact is rolled against armour, and the unit is suppressed.",
        fields=_hit_fields,
        describe=lambda view, values: (
            f"roll {values['count']} × d{values['impact']} on {view.units[values['unit']].name}"
        ),
        steps=lambda game, values: (CalledHits(values["unit"], int(values["count"]), int(values["impact"])),),
    ),
)
