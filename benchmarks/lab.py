"""How fast the computer plays itself, and what a run in the lab costs a live game."""

import json
import os
import statistics
import subprocess
import time
from itertools import islice

import httpx

from benchmarks.actions import WARM_UP, action_times
from benchmarks.rig import judge, served
from tests.support.server import SANDTABLE

SCENARIO = "marston-moor"


def battles_a_minute(battles: int) -> bool:
    """The whole command, from its start."""
    command = [str(SANDTABLE), "simulate", SCENARIO, "--games", str(battles), "--seed", "1", "--jobs", "2", "--json"]
    began = time.perf_counter()
    played = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["games"]
    seconds = time.perf_counter() - began
    figure = f"{played} Marston Moor battles in {seconds:.1f} s, on two of {os.cpu_count()} cores"
    return judge(figure, "500 a minute", played * 60 / seconds >= 500)


def beside_a_run(actions: int) -> None:
    with served() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:

        def median() -> float:
            return statistics.median(islice(action_times(client, SCENARIO), WARM_UP, WARM_UP + actions))

        alone = median()
        wanted = {"scenario": SCENARIO, "compare": "trotters-gallopers", "games": 1000}
        run = client.post("/api/v1/lab/runs", json=wanted).raise_for_status().json()
        time.sleep(5)
        beside = median()
        state = client.get(f"/api/v1/lab/runs/{run['id']}", headers={"Authorization": f"Bearer {run['token']}"}).json()
    print(f"The median action: {alone:.1f} ms alone, and {beside:.1f} ms beside a lab run ({state['status']} after)")


def run(quick: bool) -> list[bool]:
    beside_a_run(50 if quick else 300)
    return [battles_a_minute(50 if quick else 500)]
