import sys
import threading

import anyio
import pytest

from app import threads


def test_actions_that_are_stuck_do_not_shut_out_another(monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_WAIT_SECONDS", 0.01)
    freed, results = threading.Event(), []

    async def stuck():
        results.append(await threads.acting(lambda: freed.wait(30)))

    async def main():
        async with anyio.create_task_group() as group:
            for _ in range(threads.ACTIONS_AT_ONCE):
                group.start_soon(stuck)
            await anyio.wait_all_tasks_blocked()
            await threads.acting(freed.set)
        return threads._actions.get().value

    assert anyio.run(main) == threads.ACTIONS_AT_ONCE
    assert results == [True] * threads.ACTIONS_AT_ONCE


def test_a_redraw_that_fails_puts_the_interpreter_back():
    usual = sys.getswitchinterval()
    with pytest.raises(ZeroDivisionError):
        anyio.run(threads.redrawing, lambda: 1 / 0)
    assert anyio.run(threads.redrawing, sys.getswitchinterval) < usual == sys.getswitchinterval()
