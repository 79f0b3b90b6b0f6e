"""What a game system gives the rest of the app. Nothing outside `rules` knows more of one than this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from app.engine.calculators import Calculator
from app.engine.calls import Call
from app.engine.campaigning import Campaigning
from app.engine.chronicle import Chronicle
from app.engine.console import Console
from app.engine.drafting.format import Drafting
from app.engine.forces import Roster
from app.engine.house.terms import Vocabulary
from app.engine.log import Mark
from app.engine.options import Option
from app.engine.questions import Action, AnyQuestion
from app.engine.queueing import Queueing
from app.engine.real_table import RealTable
from app.engine.standing import Doctrine
from app.engine.state import Game, Id, Name, P, Picture, Prose, Record, Result, S, Side, U
from app.engine.umpire import Step


class Command(Record, frozen=True, kw_only=True):
    """Some of a side's units, for one seat. Its id and name become the seat's."""

    id: Id
    name: Name
    side: Id
    units: tuple[Id, ...]


class Scenario(Record, frozen=True, kw_only=True):
    """What every scenario file holds. Each system adds its table and its forces."""

    id: Id
    name: Name
    summary: Prose = ""
    teaching: bool = False
    sides: tuple[Side, ...]
    modules: tuple[Id, ...] = ()
    options: dict[str, str] = {}
    module_options: dict[Id, dict[str, str]] = {}
    # A way to share the sides among more players, which whoever starts a game may take up.
    commands: tuple[Command, ...] = ()
    picture: Picture | None = None


@dataclass(frozen=True, kw_only=True)
class System(Generic[S, P, U]):
    id: str
    name: str
    description: str
    credit: str
    # Raise this when a change alters which questions a step asks: open questions of older games are then rebuilt.
    revision: int
    # Games are listed by this, the simplest first, and a newcomer is offered the first.
    weight: int = 9
    options: tuple[Option, ...]
    calculators: tuple[Calculator, ...] = ()
    concession_rule: str | None = None
    fallback_rule: str | None = None
    doctrine: Doctrine = field(default_factory=Doctrine)
    queueing: Queueing | None = None
    calls: tuple[Call, ...] = ()
    console: Console | None = None
    roster: Roster[Any] | None = None
    campaigning: Campaigning[Any] | None = None
    vocabulary: Vocabulary | None = None
    drafting: Drafting | None = None
    real_table: RealTable | None = None
    chronicle: Chronicle = field(default_factory=Chronicle)

    # The fields of `data_type` are the system's data files, by name.
    data_type: type[Record]
    scenario_type: type[Scenario]
    setup_type: type[S]
    progress_type: type[P]
    # A subclass of Unit, or a union of tagged ones.
    unit_type: Any

    # (scenario, data, options) to the table before play.
    lay_out: Callable[[Any, Any, dict[str, str]], Game[S, P, U]]
    # Refuses a game whose records do not fit together: a bad file, or a bad edit.
    validate: Callable[[Game[S, P, U]], None]
    # The step that opens the log, and the one that carries the sequence of play on whenever the stack is empty.
    opening: Step
    sequence: Step

    # Sentences, each with its rule, that a result gains from the whole game, however it ends.
    epilogue: Callable[[Game[S, P, U]], tuple[tuple[str, str], ...]] = lambda game: ()

    # (view, viewer) to the setup as it may be sent to them: without what would tell of hidden units or plans.
    known_setup: Callable[[Game[S, P, U], str], S] = lambda view, viewer: view.setup

    # The computer's answer, from a side's view alone.
    advise: Callable[[Game[S, P, U], AnyQuestion], Action]

    # For the referee: a unit's fields, each with its present value first, and the units that an edit replaces.
    unit_fields: Callable[[Game[S, P, U], U], tuple[Option, ...]]
    edit_unit: Callable[[Game[S, P, U], U, Mapping[str, str]], tuple[U, ...]]

    # For the system's templates: the ground, and (view, question, selection, marks) to all that stands on it.
    draw_ground: Callable[[S], Any]
    draw_scene: Callable[[Game[S, P, U], AnyQuestion | None, Mapping[str, str], tuple[Mark, ...]], Any]
    # A game that is only laid out, with all that a picture of its scenario may show made public.
    on_display: Callable[[Game[S, P, U]], Game[S, P, U]] = lambda game: game

    def concluded(self, game: Game[S, P, U], winner: str | None, text: str) -> tuple[Result, list[str]]:
        """The result of a battle that is conceded or ended by decision, and the rules that its epilogue cites."""
        notes = self.epilogue(game)
        return Result(winner, " ".join([text, *(note for note, _ in notes)])), [rule for _, rule in notes]


AnySystem = System[Any, Any, Any]
