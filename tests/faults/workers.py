"""The lab's runs, as a sign of which replicas' workers are at work."""

from sqlalchemy import select

from app.db.tables.lab import lab_runs
from tests.faults.clients import client_at
from tests.faults.waiting import until


class LabRun:
    def __init__(self, replica, resolver, **wanted):
        self._database = resolver.database
        with client_at(replica.url) as client:
            made = client.post("/api/v1/lab/runs", json={"scenario": "powick-bridge", "minutes": 15} | wanted)
        self.id, self._token = made.raise_for_status().json()["id"], made.json()["token"]

    @property
    def row(self):
        with self._database.reading() as connection:
            return connection.execute(select(lab_runs).filter_by(id=self.id)).one()

    def send(self, replica, method, path):
        with client_at(f"{replica.url}/api/v1/lab/runs") as client:
            reply = client.request(method, self.id + path, headers={"Authorization": f"Bearer {self._token}"})
        return reply.raise_for_status().json()


def a_run_on_each(replicas, resolver):
    """A replica plays one run at a time, so it takes both workers to have two running. They have the same seed."""
    runs = [LabRun(replicas[0], resolver, games=1_000) for _ in replicas]
    until(lambda: all((row := run.row).status == "running" and row.played for run in runs), "both workers")
    return runs
