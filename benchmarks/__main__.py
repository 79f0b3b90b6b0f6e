"""Every target of speed and strength: python -m benchmarks [PART ...]. It needs PostgreSQL, Node.js and Chromium."""

import argparse
import os
import platform
import sys

from benchmarks import actions, computer, crowd, growth, lab, peer

PARTS = {"peer": peer, "crowd": crowd, "growth": growth, "lab": lab, "actions": actions, "computer": computer}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--quick", action="store_true", help="a small trial, whose figures are not the documented ones")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    met = []
    for name in arguments.parts or PARTS:
        print(f"\n{PARTS[name].__doc__}", flush=True)
        met += PARTS[name].run(arguments.quick)
    sys.exit(0 if all(met) else f"\n{met.count(False)} of {len(met)} targets were missed.")


if __name__ == "__main__":
    main()
