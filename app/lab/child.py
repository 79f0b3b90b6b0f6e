"""The program of a child process. It reads a line of JSON for each battle, and writes one back.

It ends the moment that its input closes, which is how it dies with its parent, however that dies.
"""

import os
import queue
import signal
import sys
import threading


def main(niceness: int) -> None:
    # Ctrl-C and a service manager signal the whole group. The parent decides, or a battle would count as a fault.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    # Only now, so that loading the rules is done at low priority too.
    from app.lab.orders import carry_out

    while True:
        reply = carry_out(orders.get())
        try:
            replies.write(reply + b"\n")
            replies.flush()
        except OSError:
            os._exit(0)


def _listen(orders: queue.SimpleQueue[bytes]) -> None:
    # A reader of its own: the interpreter cannot exit on an error while this thread holds the lock of `sys.stdin`.
    for line in open(sys.stdin.fileno(), "rb", closefd=False):  # noqa: SIM115
        if line.endswith(b"\n"):
            orders.put(line)
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
