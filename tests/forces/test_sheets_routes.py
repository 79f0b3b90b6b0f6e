"""Importing and exporting spreadsheets, through the API and the pages."""

import html
import re

import pytest

from app.resolver.keys import new_secret
from tests.support.api import client_for, refused

URL = "/api/v1/forces"
ARMY = "Name;Type;Paint\nGreencoats;Pike;green\n"


@pytest.fixture(scope="module")
def client(sqlite, library):
    return client_for(sqlite, library)


def test_a_preview_and_a_failed_import_store_nothing(client):
    owner, bad = {"Authorization": f"Bearer {new_secret()}"}, ARMY + "Bluecoats;Pyke\n"
    assert client.post(f"{URL}/sheets/preview?game=portable", content=ARMY, headers=owner).json()["force"]
    shown = client.post(f"{URL}/sheets/preview?game=portable", content=bad, headers=owner).json()
    assert shown["force"] is None
    assert [(each["level"], each["row"], each["column"]) for each in shown["messages"]] == [
        ("error", 3, "B"),
        ("note", 1, "C"),
    ]
    problem = refused(client.post(f"{URL}/sheets?game=portable", content=bad, headers=owner), 422)
    assert problem["detail"].startswith("Row 3, column B (Type): There is no 'Pyke'")
    refused(client.post(f"{URL}/sheets", content=b"a" * 3 * 2**20, headers=owner), 413)
    assert client.get(URL, headers=owner).json() == []


def test_an_import_says_what_it_left_out_and_only_its_owner_exports_it(client):
    made = client.post(f"{URL}/sheets?game=portable&name=Hampden", content=ARMY).json()
    assert "'Paint'" in made["messages"][-1]["text"]
    for kind in ("csv", "xlsx"):
        url = f"{URL}/{made['id']}/sheet.{kind}"
        file = client.get(url, headers={"Authorization": f"Bearer {made['token']}"})
        assert client.post(f"{URL}/sheets", content=file.content).json()["force"] == made["force"]
        refused(client.get(url), 404)
    assert client.get(f"{URL}/sheets/portable.csv").text.startswith("\ufeff[Force]")
    refused(client.get(f"{URL}/sheets/portable.ods"), 422)


def test_the_page_stores_what_it_showed(client):
    shown = client.post("/forces/sheets/preview", data={"game": "portable"}, files={"file": ("My_army.csv", ARMY)}).text
    assert 'value="My army"' in shown and "Row 1, column C: This column was left out" in shown
    assert "My army" not in client.get("/forces").text
    force = html.unescape(re.search(r'name="force" value="(.*?)"', shown)[1])
    kept = client.post("/forces/sheets/keep", data={"force": force, "name": "Hampden"})
    file = client.get(f"{kept.url.path}/sheet.csv")
    assert file.headers["content-disposition"] == 'attachment; filename="hampden.csv"'
    assert "Greencoats,Pike" in file.text
    assert client.post("/forces/sheets/keep", data={"force": "{", "name": "Hampden"}).status_code == 422
