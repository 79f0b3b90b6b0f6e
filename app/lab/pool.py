"""Child processes that play battles. Unlike an executor's, they can be killed at once, and load only the rules."""

import os
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice

NICENESS = 10
TICK_SECONDS = 0.2
# Orders in hand for each child, so that one long battle does not leave the others idle.
AHEAD = 16


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def answers(orders: Iterable[bytes], jobs: int, low_priority: bool) -> Generator[bytes | None, None, None]:
    """Each order's answer, in order, and None at every tick of waiting. Closing this kills the children.

    The answer is empty if the order killed two children running.
    """
    children, waiting = _Children(low_priority), iter(orders)
    pending: deque[Future[bytes]] = deque()
    threads = ThreadPoolExecutor(jobs, "lab")
    try:
        while True:
            pending.extend(threads.submit(children.ask, each) for each in islice(waiting, jobs * AHEAD - len(pending)))
            if not pending:
                return
            yield pending.popleft().result() if wait([pending[0]], TICK_SECONDS).done else None
    finally:
        children.kill()
        threads.shutdown(cancel_futures=True)
        children.bury()


class _Children:
    def __init__(self, low_priority: bool) -> None:
        self._low_priority, self._killed = low_priority, False
        self._all: list[subprocess.Popen[bytes]] = []
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._lock = threading.Lock()

    def ask(self, order: bytes) -> bytes:
        for _ in range(2):
            if not (child := self._take()):
                break
            assert child.stdin and child.stdout
            with suppress(OSError):
                child.stdin.write(order + b"\n")
                child.stdin.flush()
                if (line := child.stdout.readline()).endswith(b"\n"):
                    self._idle.put(child)
                    return line
            _bury(child)
        return b""

    def kill(self) -> None:
        with self._lock:
            self._killed = True
            for child in self._all:
                child.kill()

    def bury(self) -> None:
        for child in self._all:
            _bury(child)

    def _take(self) -> subprocess.Popen[bytes] | None:
        with self._lock:
            if self._killed:
                return None
            if not self._idle.empty():
                return self._idle.get()
            self._all.append(_start(self._low_priority))
            return self._all[-1]


def _start(low_priority: bool) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32" and low_priority:
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    # The same code as the parent's, wherever that was found. Each child has one core, so numpy needs no threads.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", "app.lab.child", str(NICENESS * low_priority)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, creationflags=flags)


def _bury(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    # Leaving this closes its pipes, and waits for it.
    with suppress(OSError), child:
        pass
