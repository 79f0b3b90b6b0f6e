"""How work shares the one interpreter, so that an action is not kept waiting by pages that are being redrawn."""

import sys
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar

T = TypeVar("T")
# An action waits this long for the interpreter after each of its queries. Switching so often slows everything else.
GIVING_WAY_SECONDS = 0.0005
_redraws: RunVar[CapacityLimiter] = RunVar("redraws")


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
