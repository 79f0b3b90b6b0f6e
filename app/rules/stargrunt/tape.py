"""The two plainest measurements, and the words that players at a real table need for dice and models."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from app.engine.errors import listing
from app.engine.measures import Measure, asked
from app.engine.state import PUBLIC
from app.engine.stored import stored
from app.rules.stargrunt.state import Figure, Setup, Umpire


@stored("stargrunt.whether")
class Whether(Measure, frozen=True):
    so: Annotated[bool, asked("Answer", remember="never")] = False


@stored("stargrunt.which")
class Which(Measure, frozen=True):
    chosen: Annotated[tuple[str, ...], asked("Tick any", remember="never")] = ()


def whether(
    umpire: Umpire, side: str, claim: str, on_the_map: Callable[[], object], usual: bool = False, seen_by: str = PUBLIC
) -> bool:
    return umpire.measure(
        side, f"whether {claim}", Whether, lambda: Whether(bool(on_the_map())), usual=Whether(usual), seen_by=seen_by
    ).so


def which(
    umpire: Umpire,
    side: str,
    about: str,
    names: Mapping[str, str],
    on_the_map: Callable[[str], object],
    usual: Iterable[str] = (),
) -> list[str]:
    """Those keys of `names` that it is true of, in their own order."""
    told = umpire.measure(
        side,
        f"which {about}",
        Which,
        lambda: Which(tuple(filter(on_the_map, names))),
        offered={"chosen": names},
        usual=Which(tuple(usual)),
    )
    return [key for key in names if key in told.chosen]


def known_as(setup: Setup, figure: Figure) -> str:
    """What tells one model from the rest of its squad."""
    weapons = (setup.weapons[arm.weapon] for arm in figure.arms)
    special = next((each.name for each in weapons if each.kind in ("support", "missile")), None)
    if figure.leader:
        return "leader"
    return f"{special} gunner" if special else "medic" if "medic" in figure.traits else "trooper"


def models(setup: Setup, figures: Iterable[Figure]) -> str:
    """Such as "2 troopers wounded and 1 SAW gunner dead"."""
    counts = Counter((known_as(setup, each), each.condition.replace("_", " ")) for each in figures)
    return listing((f"{count} {who}{'s' * (count > 1)} {state}" for (who, state), count in counts.items()), "and")


@dataclass
class _NamedDice:
    umpire: Umpire
    side: str
    labels: list[str]
    luck_of: list[str]

    def roll(self, sides: int) -> int:
        return self.umpire.roll(self.side, self.labels.pop(0), sides, luck_of=self.luck_of.pop(0))


def resolve_each(
    umpire: Umpire, side: str, label: str, each: Iterable[str], procedure: Callable[..., str], *args: Hashable
) -> str:
    """As `Umpire.resolve`, for an impact die and then that side's armour. On a real table they have a label `each`."""
    luck_of = umpire.game.setup.opponent(side), side
    if umpire.game.setup.mapless:
        return procedure(_NamedDice(umpire, side, list(each), list(luck_of)), *args)
    return umpire.resolve(side, label, procedure, *args, luck_of=luck_of)
