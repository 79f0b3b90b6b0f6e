"""How often a game by post changes hands, with the computer as both people: python -m benchmarks.handovers"""

import argparse
import hashlib
import sys
import tempfile
from dataclasses import dataclass
from unittest.mock import patch

from app.db import log
from app.db.database import Database
from app.db.migrate import migrate
from app.engine.dice import Seed
from app.engine.questions import as_json
from app.engine.views import view
from app.library.catalogue import Library
from app.resolver import computer, creation, play, sitting, standing
from app.resolver.door import Caller, Resolver
from app.resolver.match import Match

TARGET = 1.2
# How many orders a person leaves behind them: about three activations.
PLANNED = 6
STYLES = {"Ask me": (True, False), "Default standing orders": (False, False), "Standing and queued": (False, True)}


@dataclass
class Count:
    handovers: int = 0
    activations: int = 0


def leave_queue(resolver: Resolver, caller: Caller) -> None:
    """Plan on the table as it stands, with no knowledge of what the enemy will do."""
    visit = resolver.look(caller)
    match, seat, queueing = visit.match, visit.seat, visit.match.system.queueing
    if queueing is None or standing.why_no_queue(match, seat):
        return
    planned, actions = queueing.foreseen(view(match.game, seat.viewer), seat.viewer, seat.queue), []
    question = queueing.question(seat.viewer)
    for _ in range(PLANNED - len(seat.queue)):
        action = question.check(planned, match.system.advise(planned, question))
        actions.append(as_json(action))
        planned = queueing.after(planned, seat.viewer, action)
    standing.enqueue(resolver, caller, actions)


def activations(resolver: Resolver, match: Match) -> int:
    """Those that a side began as its go. Reaction fire and transferred actions are left out, as are passes."""
    with resolver.database.reading() as connection:
        changes = list(log.changes(connection, match.id, match.ledger.length))
    acting = [bool(each["progress"].get("active")) for each in changes if "progress" in each]
    return sum(now and not before for before, now in zip([False, *acting], acting, strict=False))


def battle(resolver: Resolver, scenario: str, seed: int, ask_me: bool, queues: bool) -> Count:
    """The game changes hands whenever the person who has to act is not the one who acted last."""
    with patch.object(sitting, "fresh_seed", lambda: Seed.of(hashlib.sha256(str(seed).encode()).digest())):
        started = creation.create(resolver, creation.NewGame(scenario=scenario, ask_me=ask_me))
    callers = {seat: Caller(started.match.id, token=token) for seat, token in started.tokens.items()}
    match, count = started.match, Count()
    present = match.game.flow.asked[0].side
    while not match.game.result:
        if not match.seats[present].owes_move:
            if queues:
                leave_queue(resolver, callers[present])
            present = match.game.flow.asked[0].side
            count.handovers += 1
        visit = resolver.look(callers[present])
        action = computer.hint(visit.match, visit.seat) or {}
        play.act(resolver, callers[present], play.Posted(visit.match.version(visit.seat), action))
        match = resolver.match(match.id)
    count.activations = activations(resolver, match)
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="how many battles to play in each style")
    parser.add_argument("--scenario", default="ridge-assault")
    options = parser.parse_args()
    games, ratios = max(1, options.games), {}
    with tempfile.TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/handovers.db")
        migrate(database)
        resolver = Resolver(database, Library())
        for name, style in STYLES.items():
            counts = [battle(resolver, options.scenario, seed, *style) for seed in range(games)]
            handovers, acted = sum(each.handovers for each in counts), sum(each.activations for each in counts)
            ratios[name] = handovers / acted
            print(
                f"{name}: {ratios[name]:.2f} hand-overs an activation; "
                f"{handovers / games:.0f} hand-overs and {acted / games:.0f} activations a battle",
                flush=True,
            )
        database.close()
    print(f"Target with default standing orders: at most {TARGET} an activation")
    sys.exit(0 if ratios["Default standing orders"] <= TARGET else "The target was missed.")


if __name__ == "__main__":
    main()
