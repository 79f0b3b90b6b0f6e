"""A tiny game that uses what later games need of the engine: reactions, hidden units, tapes and secret rolls."""

import msgspec
from msgspec.structs import replace

from app.engine import runner
from app.engine.changes import apply
from app.engine.dice import Check, Cup, Seed
from app.engine.errors import Refusal
from app.engine.measures import Measure
from app.engine.modules import Hook, Module, install
from app.engine.options import Choice, choices
from app.engine.questions import Pick, question_for
from app.engine.state import PUBLIC, Game, Progress, Record, Setup, Side, Unit
from app.engine.stored import stored
from app.engine.system import Scenario, System
from app.engine.umpire import Step
from app.engine.views import entry_view, view


class Scout(Unit, frozen=True, kw_only=True):
    """Stands on a track of numbered paces."""

    at: int = 0
    hits: int = 0


ToyGame = Game[Setup, Progress, Scout]
RED, BLUE = Scout(id="fox", name="Fox", side="red"), Scout(id="owl", name="Owl", side="blue", at=5)
PACES = Hook("toy.paces")


def pick(side, topic, *ids):
    return Pick(side, topic=topic, text=f"{topic}?", doing=topic, choices=choices({each: each for each in ids}))


@stored("toy.range")
class Range(Measure, frozen=True):
    paces: int = 1


@stored("toy.opening")
class Opening(Step, frozen=True):
    def run(self, umpire):
        umpire.log("The scouts set out.")


@stored("toy.sequence")
class Sequence(Step, frozen=True):
    def run(self, umpire):
        umpire.advance(turn=umpire.game.progress.turn + 1)
        umpire.then(Rest())


@stored("toy.rest")
class Rest(Step, frozen=True):
    def run(self, umpire):
        umpire.ask(pick("red", "rest", "sit", "stand"))
        umpire.log("Red rested.")


@stored("toy.improvised")
class Improvised(Step, frozen=True):
    """Runs whatever a test has set as `script`."""

    def run(self, umpire):
        script(umpire)


def script(umpire):
    raise NotImplementedError


@stored("toy.march")
class March(Step, frozen=True):
    def run(self, umpire):
        umpire.ask(pick("red", "march", "on", "slowly"))
        umpire.then(*[Leg()] * PACES(3, umpire.game, "red"))


@stored("toy.leg")
class Leg(Step, frozen=True):
    def run(self, umpire):
        fox = umpire.game.units["fox"]
        if not fox.hits:
            umpire.put(replace(fox, at=fox.at + 1))
            umpire.log(f"Fox reached {fox.at + 1}.")
            umpire.then(*[React()] * ("owl" in umpire.game.units and fox.at + 1 == 2))


@stored("toy.react")
class React(Step, frozen=True):
    def run(self, umpire):
        if umpire.ask(pick("blue", "react", "fire", "hold")).choice == "fire":
            fox = umpire.game.units["fox"]
            umpire.put(replace(fox, hits=fox.hits + 1))
            umpire.log("Owl stopped Fox.")


@stored("toy.shoot")
class Shoot(Step, frozen=True):
    """A choice, a die, a measurement and another die."""

    def run(self, umpire):
        units = umpire.game.units
        targets = [unit.id for unit in units.values() if unit.side == "blue"]
        target = units[umpire.ask(pick("red", "shoot", *targets, "fox")).choice]
        nerve = umpire.roll("red", "Nerve")
        paces = umpire.measure("red", f"the range to {target.name}", Range, lambda: Range(target.at - units["fox"].at))
        hit = umpire.test("red", Check("Shot", "TOY-1", paces.paces, "hit", "missed"))
        umpire.put(replace(target, hits=nerve * hit))
        umpire.log(f"Fox shot at {paces.paces} paces.")


@stored("toy.plot")
class Plot(Step, frozen=True):
    """Each side with two enemies or more picks one, sealed."""

    def run(self, umpire):
        questions = [self._question(umpire.game, side.id) for side in umpire.game.setup.sides]
        umpire.log(" and ".join(answer.choice for answer in umpire.ask_all(questions)))

    def _question(self, game, side):
        enemies = tuple(Choice(unit.id, unit.name) for unit in game.units.values() if unit.side != side)
        return Pick(side, topic="plot", text="Whom?", doing="plot", choices=(*enemies, Choice("nobody", "Nobody")))


def _module(module_id, change, **fields):
    module = Module(id=module_id, name=module_id, description="", credit="", hooks=(PACES.filled_by(change),), **fields)
    install(module)
    return module


MODULES = {
    module.id: module
    for module in (
        _module("toy-boots", lambda paces, game, side: paces + 1),
        _module("toy-horses", lambda paces, game, side: paces * 2),
        _module("toy-mud", lambda paces, game, side: 1, conflicts=("toy-horses",)),
    )
}


def _unused(*_):
    raise Refusal("The toy has no such thing.")


SYSTEM = System(
    id="toy",
    name="Toy",
    description="",
    credit="",
    revision=1,
    options=(),
    data_type=Record,
    scenario_type=Scenario,
    setup_type=Setup,
    progress_type=Progress,
    unit_type=Scout,
    opening=Opening(),
    sequence=Sequence(),
    **dict.fromkeys(
        ("lay_out", "validate", "advise", "unit_fields", "edit_unit", "draw_ground", "draw_scene"), _unused
    ),
)


class Toy:
    """A game that starts at the given steps. It passes through JSON after every action, as if the server restarted."""

    def __init__(self, *steps, units=(RED, BLUE), markers=(), by_hand=(), modules=None):
        sides = (Side(id="red", name="Red"), Side(id="blue", name="Blue"))
        laid_out = ToyGame(
            setup=Setup(scenario="toy", name="Toy", sides=sides, by_hand=by_hand),
            progress=Progress(),
            modules=modules or {},
            units={unit.id: unit for unit in sorted(units, key=lambda unit: unit.id)},
            markers={marker.id: marker for marker in markers},
        )
        self.game, self.seeds, self.log = runner.blank(SYSTEM, laid_out), (Seed.of(bytes(32)),), []

        def begin(run):
            run.push(list(steps))
            return run.start(laid_out)

        self.run(begin)

    def run(self, work):
        cup = Cup(self.seeds)
        outcome = work(runner.Run(SYSTEM, self.game, cup, None))
        self.game, self.seeds = msgspec.json.decode(msgspec.json.encode(outcome.game), type=ToyGame), cup.seeds
        self.log += outcome.entries
        assert self.game == outcome.game == self.replayed(len(self.log))
        return outcome

    def choose(self, side, choice):
        return self.run(lambda run: run.answer(side, {"type": "choose", "choice": choice}))

    def measure(self, side, **values):
        return self.run(lambda run: run.answer(side, {"type": "measured", "values": values}))

    def roll(self, side, *faces):
        return self.run(lambda run: run.answer(side, {"type": "rolled", "faces": faces}))

    def edit(self, change):
        def work(run):
            run.intervene(change)
            return run.rebuild()

        return self.run(work)

    def replayed(self, length):
        game = runner.blank(SYSTEM, self.game)
        for entry in self.log[:length]:
            game = apply(game, entry.changes)
        return game

    def question(self, side):
        return question_for(view(self.game, side), side)

    @property
    def waiting(self):
        return [(asked.side, asked.task) for asked in self.game.flow.asked]

    def entries(self, viewer=PUBLIC):
        return [seen for entry in self.log if (seen := entry_view(entry, viewer))]

    def texts(self, viewer=PUBLIC):
        return [entry.text for entry in self.entries(viewer)]

    def rolls(self, viewer=PUBLIC):
        return [roll for entry in self.entries(viewer) for roll in entry.rolls]

    def seen_by(self, viewer):
        """Every entry that the viewer can read, each with its replay."""
        numbers = [number for number, entry in enumerate(self.log, 1) if entry_view(entry, viewer)]
        return self.entries(viewer), [view(self.replayed(number), viewer) for number in numbers]
