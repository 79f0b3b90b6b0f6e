"""Real child processes."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from app.lab import playing, pool, trials
from app.lab.simulation import simulate


@pytest.fixture
def started(monkeypatch):
    children, start = [], pool._start

    def noted(low_priority):
        children.append(start(low_priority))
        return children[-1]

    monkeypatch.setattr(pool, "_start", noted)
    return children


def test_children_play_the_same_battles_as_one_process_even_if_one_is_killed(library, started):
    game, scenario = library.scenario("powick-bridge")
    trial, tables = trials.prepare(library, scenario, None, 7)
    played, killed = [], False
    for each in playing.rounds(trial, tables, range(1, 5), jobs=2):
        played += [each] if each else []
        if started and not killed:
            started[0].kill()
            killed = True
    assert played == list(playing.rounds(trial, tables, range(1, 5), jobs=0))
    assert sum(each["on"].actions for each in played) == simulate(game.system, library.lay_out(scenario), 4, 7).actions
    assert len(started) == 3
    assert all(child.returncode is not None for child in started)


def test_a_battle_that_keeps_killing_its_child_is_a_fault(library, monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    monkeypatch.setattr(pool, "_start", lambda _: subprocess.Popen([sys.executable, "-S", "-c", ""], **pipes))
    trial, tables = trials.prepare(library, library.scenario("powick-bridge")[1], None, 1)
    (only,) = filter(None, playing.rounds(trial, tables, range(1, 2), jobs=1))
    assert "died" in only["on"].fault


def test_stopping_early_leaves_no_child(library, started):
    trial, tables = trials.prepare(library, library.scenario("marston-moor")[1], None, 1)
    with closing(playing.rounds(trial, tables, range(1, 1000), jobs=1)) as rounds:
        while not started:
            next(rounds)
    assert [child.returncode is not None for child in started] == [True]


def test_a_child_lowers_its_priority_and_ends_when_its_parent_lets_go():
    with pool._start(low_priority=True) as child:
        child.stdin.close()
        # Waited for without being reaped, so that its priority can still be read.
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        assert os.getpriority(os.PRIO_PROCESS, child.pid) == min(19, os.nice(0) + 10)
    assert child.returncode == 0
