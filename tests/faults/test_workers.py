"""Two real replicas share the work that no request asks for."""

from datetime import UTC, datetime

from app.db import lab
from tests.faults.waiting import until
from tests.faults.workers import a_run_on_each
from tests.support.api import client_for
from tests.support.campaigns import PARLIAMENT, ROYALISTS, War


def check_that_each_battle_is_filed_once(resolver):
    # Nobody commands these, so the workers fight and file by themselves.
    rosters = {"north": ROYALISTS, "south": PARLIAMENT, "east": ROYALISTS, "west": PARLIAMENT}
    war = War(client_for(resolver.database, resolver.library)).as_a_league(rosters, terms={"rounds": 1})
    until(lambda: war.moment == (1, "ended"), "the round to be fought")
    assert sorted(each["battle"] for each in war.ledger("battle")) == [1, 2]
    assert [each["won"] + each["drawn"] + each["lost"] for each in war.view()["factions"].values()] == [1] * 4
    war.audit()


def check_that_a_dead_replicas_run_is_taken_over(replicas, resolver):
    runs, (doomed, survivor) = a_run_on_each(replicas, resolver), replicas
    doomed.kill()
    # One more save may have been on its way.
    ahead = max(run.row.seconds for run in runs) + 2
    whole = until(lambda: next((run for run in runs if run.row.seconds > ahead), None), "the survivor to play on")
    (orphan,) = (run for run in runs if run is not whole)
    left_at = orphan.row.played
    until(lambda: whole.row.played > left_at, "battles to compare")
    whole.send(survivor, "POST", "/cancel")
    with resolver.database.writing() as connection:
        # In place of waiting for the lease to lapse.
        lab.update(connection, orphan.id, held_until=datetime.now(UTC))
    until(lambda: orphan.row.played > left_at, "the run to be taken over")
    orphan.send(survivor, "POST", "/cancel")
    shared = min(run.row.played for run in runs)
    with resolver.database.reading() as connection:
        first, second = (lab.rounds(connection, run.id, 1, shared) for run in runs)
    assert len(first) == shared > left_at
    assert first == second


def test_replicas_share_a_campaign_and_the_lab(replicas, resolver):
    check_that_each_battle_is_filed_once(resolver)
    check_that_a_dead_replicas_run_is_taken_over(replicas, resolver)
    assert [each.output for each in replicas if "Traceback" in each.output] == []
