"""What the benchmarks share: the servers, the program that loads them, and how a figure is told."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from tests.support.postgres import Postgres, find_programs
from tests.support.server import Served

# All of a load comes from one address.
UNLIMITED: dict[str, Any] = {"SANDTABLE_CLIENT_STREAMS": "0"}


@contextmanager
def durable_postgres() -> Iterator[Postgres]:
    with Postgres(find_programs() or sys.exit("This needs PostgreSQL's server programs."), durable=True) as postgres:
        yield postgres


@contextmanager
def served(database_url: str | None = None) -> Iterator[Served]:
    with tempfile.TemporaryDirectory() as folder, Served(folder, database_url, **UNLIMITED) as server:
        yield server


@cache
def node_folder() -> Path:
    """A copy of `load/` with its packages, outside the checkout."""
    folder = user_cache_path("sandtable") / "benchmarks"
    shutil.copytree(Path(__file__).with_name("load"), folder, dirs_exist_ok=True)
    npm = shutil.which("npm") or sys.exit("This needs Node.js and npm.")
    subprocess.run([npm, "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=folder, check=True)
    return folder


def drive(**plan: Any) -> dict[str, Any]:
    command = ["node", node_folder() / "drive.js"]
    done = subprocess.run(command, input=json.dumps(plan), stdout=subprocess.PIPE, text=True, check=True, timeout=600)
    timed: dict[str, Any] = json.loads(done.stdout)
    return timed


def spread(times: Sequence[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, 99th percentile {slowest(times):.1f} ms, of {len(times)}"


def slowest(times: Sequence[float]) -> float:
    """The 99th percentile."""
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def judge(figure: str, target: str, met: bool) -> bool:
    print(f"{figure} (target: {target}; {'met' if met else 'MISSED'})", flush=True)
    return met
