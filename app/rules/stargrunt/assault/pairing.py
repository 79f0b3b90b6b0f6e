"""Who fights whom (SG-CA-5, SG-CA-14). A player is asked only if the choice changes the odds."""

from dataclasses import dataclass
from itertools import cycle

from msgspec.structs import replace

from app.engine.options import choices
from app.engine.questions import Pick
from app.rules.stargrunt.assault.fight import Fight, Pair, Who
from app.rules.stargrunt.assault.fighters import Fighters, Stakes, fighters, stakes
from app.rules.stargrunt.field import Field, field_of
from app.rules.stargrunt.state import Umpire

ROSTER, BY_HAND = "roster", "by_hand"


@dataclass(frozen=True)
class Lines:
    """The two sides, and the pairs so far. With equal numbers the attackers count as the larger."""

    everyone: Fighters
    larger: list[Who]
    smaller: list[Who]
    pairs: tuple[Pair, ...]

    @classmethod
    def of(cls, everyone: Fighters, pairs: tuple[Pair, ...] = ()) -> "Lines":
        attackers = [who for who, each in everyone.items() if each.attacking]
        defenders = [who for who, each in everyone.items() if not each.attacking]
        larger, smaller = (attackers, defenders) if len(attackers) >= len(defenders) else (defenders, attackers)
        lines = cls(everyone, larger, smaller, pairs)
        # A referee's edit can take a figure out of the pairs, or add one that has none.
        stale = any(who not in everyone for pair in pairs for who in pair)
        return (
            cls(everyone, larger, smaller, ()) if stale or len(lines.free(larger)) < len(lines.free(smaller)) else lines
        )

    def free(self, side: list[Who]) -> list[Who]:
        return [who for who in side if not any(who in pair for pair in self.pairs)]

    def joined(self, of_larger: list[Who], of_smaller: list[Who]) -> "Lines":
        both = zip(of_larger, of_smaller, strict=False)
        added = ((one, other) if self.everyone[one].attacking else (other, one) for one, other in both)
        return Lines(self.everyone, self.larger, self.smaller, (*self.pairs, *added))

    def spread(self, over: list[Who]) -> "Lines":
        """The spare figures go to those of the smaller side in turn."""
        spare = self.free(self.larger)
        return self.joined(spare, [who for who, _ in zip(cycle(over), spare)])

    def in_roster_order(self) -> "Lines":
        return self.joined(self.free(self.larger), self.free(self.smaller)).spread(self.smaller)

    def best_first(self, side: list[Who]) -> list[Who]:
        return sorted(side, key=lambda who: self.everyone[who].might, reverse=True)

    def stakes(self) -> Stakes:
        return stakes(self.everyone, self.in_roster_order().pairs)

    def plans(self) -> dict[str, tuple[str, "Lines"]]:
        """Ways to make the choice that is due."""
        if self.free(self.smaller):
            ours, theirs = self.best_first(self.free(self.larger)), self.best_first(self.free(self.smaller))
            return {
                ROSTER: ("In roster order", self.joined(self.free(self.larger), self.free(self.smaller))),
                "best_on_best": ("Your best against their best", self.joined(ours, theirs)),
                "best_on_worst": ("Your best against their worst", self.joined(ours, theirs[::-1])),
                "best_spare": ("Your worst first, with your best to spare", self.joined(ours[::-1], theirs)),
            }
        best = self.best_first(self.smaller)
        return {
            ROSTER: ("Spread in roster order", self.spread(self.smaller)),
            "best_first": ("Spread over your best first", self.spread(best)),
            "all_on_best": ("All against your best", self.spread(best[:1])),
            "all_on_first": ("All against your first in the roster", self.spread(self.smaller[:1])),
        }


def first_round(field: Field, fight: Fight) -> Stakes:
    return Lines.of(fighters(field, fight, 1)).stakes()


def pair(umpire: Umpire, fight: Fight) -> Fight:
    """One choice at a time: the larger side's, and then the smaller side's for the spare figures."""
    lines = Lines.of(fighters(field_of(umpire.game), fight, fight.round), fight.pairs)
    if not lines.free(lines.larger):
        return replace(fight, pairs=lines.pairs, stage="melee")
    spares = not lines.free(lines.smaller)
    chooser, other = (lines.smaller[0], lines.larger[0]) if spares else (lines.larger[0], lines.smaller[0])
    side = lines.everyone[chooser].side
    text, options = _by_hand(lines, spares) if fight.by_hand else _by_plan(lines, spares, side == fight.side)
    labels = {key: label for key, (label, _) in options.items()}
    if len(labels) > 1 and not fight.by_hand:
        labels[BY_HAND] = "Choose figure by figure"
    question = Pick(
        side,
        topic="melee_by_hand" if fight.by_hand else "melee_spares" if spares else "melee_pairs",
        text=text,
        doing="pair the figures in a melee",
        choices=choices(labels),
        rule="SG-CA-5",
        unit=chooser[0],
        other=other[0],
        absent=next(iter(labels)),
    )
    if (choice := umpire.ask(question).choice) == BY_HAND:
        return replace(fight, by_hand=True)
    after = options[choice][1]
    same_chooser = spares or bool(after.free(after.smaller))
    if len(labels) > 1 and not (after.free(after.larger) and same_chooser):
        done = "placed the enemy's spare figures" if spares else "paired the figures off"
        umpire.log(f"{umpire.game.setup.side_name(side)} {done}.", "SG-CA-5", side=side)
    return replace(fight, pairs=after.pairs, by_hand=fight.by_hand and same_chooser)


def _by_plan(lines: Lines, spares: bool, attacking: bool) -> tuple[str, dict[str, tuple[str, Lines]]]:
    different: dict[Stakes, tuple[str, tuple[str, Lines]]] = {}
    for key, (label, after) in lines.plans().items():
        odds = after.stakes()
        leader = f", your leader {min(1, odds.leaders[not attacking]):.0%}"
        different.setdefault(odds, (key, (f"{label}: {odds.told(attacking)}{leader}", after)))
    count = len(lines.free(lines.larger))
    text = f"They have {count} to spare. Whom do those fight?" if spares else "Put one figure against each of theirs."
    return text, dict(different.values())


def _by_hand(lines: Lines, spares: bool) -> tuple[str, dict[str, tuple[str, Lines]]]:
    def described(who: Who) -> str:
        return f"{lines.everyone[who].name}, d{lines.everyone[who].die}"

    enemy = lines.free(lines.larger if spares else lines.smaller)[0]
    ours = lines.smaller if spares else lines.free(lines.larger)
    options = {
        f"{who[0]}:{who[1]}": (described(who), lines.joined([enemy], [who]) if spares else lines.joined([who], [enemy]))
        for who in ours
    }
    return f"Who fights {described(enemy)}?", options
