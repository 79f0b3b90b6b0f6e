"""All that a seat of a `Table` can fetch, for comparing twin games that differ only in a secret."""

import re

from fastapi.testclient import TestClient

from app.server import create_app
from app.settings import Settings
from app.web import browsers

API = ("", "/log", "/offers", "/hint", "/export")
PAGES = ("", "/table?hint=1", "/log", "/report", "/report.md")
_DIFFERS_ANYWAY = re.compile(r"[0-9a-f]{16,}|<time.*?</time>|\d{4}-\d\d-\d\dT[\d:.+Z]+")


class Onlooker:
    def __init__(self, table):
        self.table, self.client = table, TestClient(create_app(Settings(), table.resolver))

    def fetch(self, seat, *picks):
        """By address: the API's replies, the pages, and the table with each of those selections."""
        table, bearer = self.table, {"Authorization": f"Bearer {self.table.tokens[seat]}"}
        # A cookie would take the seat from its token, which the test still plays with.
        self.client.app.dependency_overrides[browsers._caller] = lambda: table.caller(seat)
        paths = [f"/api/v1/games/{{}}{path}" for path in API]
        paths += [f"/games/{{}}{path}" for path in (*PAGES, *(f"/table?{pick}" for pick in picks))]
        replies = {path: self.client.get(path.format(table.id), headers=bearer) for path in paths}
        # Only an export or a hint can be refused.
        assert all(reply.is_success or "export" in path or "hint" in path for path, reply in replies.items())
        return {(seat, path): _DIFFERS_ANYWAY.sub("", reply.text) for path, reply in replies.items()}
