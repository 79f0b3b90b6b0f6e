"""`sandtable demo`, as a newcomer runs it."""

import re

from typer.testing import CliRunner

from app.cli import cli
from app.db.database import Database
from tests.support.api import client_for, fix_seeds


def test_the_demo_fills_a_new_site_and_only_a_new_one(tmp_path, library, monkeypatch):
    fix_seeds(monkeypatch)
    first, second = (CliRunner().invoke(cli, ["demo", "--data-dir", str(tmp_path)]) for _ in range(2))
    assert (first.exit_code, second.exit_code) == (0, 1), first.output
    assert "has accounts already" in second.output

    database = Database(f"sqlite:///{next(tmp_path.glob('*.db'))}")
    client = client_for(database, library)

    def signed_in(email, password):
        reply = client.post("/api/v1/sign-ins", json={"email": email, "password": password}).raise_for_status()
        return {"Authorization": f"Bearer {reply.json()['token']}"}

    try:
        organiser, *others = (signed_in(*each) for each in re.findall(r"(\S+@\S+)\W+(\w+)", first.output))
        [campaign] = client.get("/api/v1/campaigns", headers=organiser).json()
        seen = client.get(f"/api/v1/campaigns/{campaign['id']}", headers=others[-1]).json()
        games = client.get("/api/v1/operator/games", headers=organiser).json()
    finally:
        database.close()
    assert (len(others), campaign["round"], campaign["tasks"]) == (3, 3, [{"text": "Give your order", "battle": None}])
    assert {each["round"] for each in seen["battles"] if each["has_report"]} == {1, 2}
    assert any(unit["strength"] < unit["full"] for each in seen["factions"].values() for unit in each["units"])
    assert {each["system"] for each in games["items"] if each["status"] != "finished"} == set(library.games)
