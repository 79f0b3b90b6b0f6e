"""What a report says. All of it comes from one seat's view."""

from dataclasses import dataclass
from itertools import groupby

from app.engine.chronicle import Return
from app.engine.luck import Luck, luck_of
from app.engine.state import PUBLIC, REFEREE, AnyGame, HouseRule, Side
from app.engine.system import AnySystem
from app.engine.views import view
from app.resolver import history
from app.resolver.door import Resolver, Visit
from app.resolver.history import Turn
from app.resolver.match import Seat
from app.settings import MAX_REPORT_MAPS


@dataclass(frozen=True)
class Army:
    side: Side
    players: list[str]
    units: list[Return]
    luck: Luck

    @property
    def strength(self) -> int:
        return sum(unit.strength for unit in self.units)

    @property
    def lost(self) -> int:
        return sum(unit.lost for unit in self.units)


@dataclass(frozen=True)
class Passage:
    """What one seat's orders brought about, before another took over."""

    side: str | None
    text: str
    is_ruling: bool


@dataclass(frozen=True)
class Chapter:
    turn: Turn
    passages: list[Passage]
    # By side, from the start of the battle.
    lost: dict[str, int]
    has_map: bool

    @property
    def title(self) -> str:
        return f"Turn {self.turn.number}" if self.turn.number else "Before the battle"

    @property
    def map_file(self) -> str:
        """Its address from the Markdown, on the site and in the zip alike."""
        return f"report/turn-{self.turn.number}.svg"


@dataclass(frozen=True)
class Report:
    name: str
    system: AnySystem
    view: AnyGame
    viewer: str
    house_rules: list[str]
    # Those of them that were written in a form, each with its sentence.
    written: list[tuple[HouseRule, str]]
    armies: list[Army]
    chapters: list[Chapter]

    @property
    def outcome(self) -> str:
        turn = self.view.progress.turn
        unfinished = f"The battle is still being fought, in turn {turn}." if turn else "The battle has yet to begin."
        return self.view.result.text if self.view.result else unfinished

    @property
    def standpoint(self) -> str:
        if self.viewer == PUBLIC:
            return "As a spectator saw it, without either side's secrets."
        known = "both sides' secrets" if self.viewer == REFEREE else "their own secrets and none of the enemy's"
        return f"As {self.view.setup.side_name(self.viewer)} saw it, with {known}."

    @property
    def tells_secrets(self) -> bool:
        """Posting it now could help the enemy."""
        return self.viewer != PUBLIC and not self.view.result

    @property
    def about_luck(self) -> str:
        return (
            "A die counts for the side that wanted it high, whoever rolled it. Left out are "
            f"{self.system.chronicle.uncounted}; dice that this seat did not see; and play that was undone. "
            "One battle is a small sample, and a total cannot tell the roll that decided it from one that did not "
            "matter. Even fair dice make a side lucky or unlucky in one battle of twenty."
        )

    def losses_after(self, chapter: Chapter) -> str:
        if not any(chapter.lost.values()):
            return ""
        each = ", ".join(f"{army.side.name} {chapter.lost[army.side.id]}" for army in self.armies)
        return f"{self.system.chronicle.counted_in.capitalize()} lost so far: {each}."


def _player(seat: Seat, side: Side) -> str:
    """A seat's title is worth giving only if it is a part of the side."""
    if seat.is_computer:
        return "the computer"
    return seat.holder if seat.holder and seat.title == side.name else seat.name


def report_of(resolver: Resolver, visit: Visit) -> Report:
    match, viewer = visit.match, visit.seat.viewer
    seen, turns = view(match.game, viewer), history.turns(resolver, visit)
    rolls = [roll for turn in turns for entry in turn.entries for roll in entry.rolls]
    returns = list(match.system.chronicle.returns(seen))

    def army(side: Side) -> Army:
        seats = [seat for seat in match.players if seat.side == side.id]
        names = (_player(seat, side) for seat in seats)
        players = [name for name in dict.fromkeys(names) if name != side.name]
        return Army(side, players, [each for each in returns if each.side == side.id], luck_of(side.id, rolls))

    mapped = [] if seen.setup.mapless else [*turns[:-1][: MAX_REPORT_MAPS - 1], *turns[-1:]]
    numbers, book = {turn.number for turn in mapped}, resolver.library.phrasebook(match.system.id)
    return Report(
        name=visit.match.name,
        system=match.system,
        view=seen,
        viewer=viewer,
        house_rules=[match.modules[key].name for key in seen.modules if key in match.modules],
        written=[(rule, book.sentence(rule)) for rule in seen.setup.house_rules if rule.id in seen.modules],
        armies=[army(side) for side in seen.setup.sides],
        chapters=[_chapter(match.system, turn, turn.number in numbers) for turn in turns],
    )


def _chapter(system: AnySystem, turn: Turn, has_map: bool) -> Chapter:
    told = [(entry, text) for entry in turn.entries if (text := system.chronicle.told(entry))]
    passages = []
    for (_, is_ruling), group in groupby(told, lambda each: (each[0].actor, each[0].kind == "referee")):
        lines = list(group)
        passages.append(Passage(lines[0][0].side, " ".join(text for _, text in lines), is_ruling))
    returns = list(system.chronicle.returns(turn.view))
    lost = {side.id: sum(each.lost for each in returns if each.side == side.id) for side in turn.view.setup.sides}
    return Chapter(turn, passages, lost, has_map)
