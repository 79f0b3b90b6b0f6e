"""How actions and redrawn pages share the one interpreter."""

import sys
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, Semaphore, move_on_after, to_thread
from anyio.lowlevel import RunVar

T = TypeVar("T")
# An action waits this long for the interpreter after each of its queries. Switching so often slows everything else.
GIVING_WAY_SECONDS = 0.0005
_redraws: RunVar[CapacityLimiter] = RunVar("redraws")
# More actions at once only fight over the interpreter. But one that is slow must not hold the others up for long.
ACTIONS_AT_ONCE, LONGEST_WAIT_SECONDS = 3, 0.5
_actions: RunVar[Semaphore] = RunVar("actions")


async def acting(act: Callable[[], T]) -> T:
    if _actions.get(None) is None:
        _actions.set(Semaphore(ACTIONS_AT_ONCE, fast_acquire=True))
    turns = _actions.get()
    with move_on_after(LONGEST_WAIT_SECONDS) as waiting:
        await turns.acquire()
    try:
        return await to_thread.run_sync(act)
    finally:
        if not waiting.cancelled_caught:
            turns.release()


async def redrawing(draw: Callable[[], T]) -> T:
    """Every page of a game asks at once. In turn, those that share a view draw it only once."""

    def giving_way() -> T:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(GIVING_WAY_SECONDS)
        try:
            return draw()
        finally:
            sys.setswitchinterval(usual)

    if _redraws.get(None) is None:
        _redraws.set(CapacityLimiter(1))
    return await to_thread.run_sync(giving_way, limiter=_redraws.get())
