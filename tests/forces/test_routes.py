"""The API and the pages, as an owner and as a stranger."""

import re

import pytest

from app.db.shelf import ROW_BYTES, size
from app.engine.errors import Refusal
from app.engine.forces import Force
from app.library.catalogue import Library
from app.resolver.errors import NotFound, Stale
from app.resolver.keys import new_secret
from app.shelf import documents
from app.shelf.documents import Limit, Shelf
from app.shelf.forces import Forces
from tests.support.api import client_for, refused

URL = "/api/v1/forces"
ARMY = {
    "game": "portable",
    "name": "Waller's",
    "tables": {"units": [{"name": "Guns", "type": "Saker", "limbered": "yes"}]},
}


@pytest.fixture(scope="module")
def site(sqlite, library):
    return client_for(sqlite, library)


@pytest.fixture
def client(site):
    site.cookies.clear()
    return site


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_the_shelf_keeps_bytes_for_their_owner_on_each_database(database, monkeypatch):
    shelf, key, picture = Shelf(database), new_secret(), bytes(range(256))
    monkeypatch.setitem(documents.LIMITS, "picture", Limit(256, 1))
    kept = shelf.add(key, "picture", "Map", picture, media_type="image/png")
    assert shelf.get(key, "picture", kept.id).body == picture
    assert shelf.change(key, "picture", kept.id, 1, body=b"new").revision == 2
    with pytest.raises(Stale):
        shelf.change(key, "picture", kept.id, 1, body=b"late")
    with pytest.raises(Refusal, match="too large"):
        shelf.change(key, "picture", kept.id, body=picture + b"!")
    with pytest.raises(Refusal, match="You can keep 1"):
        shelf.add(key, "picture", "Another", b"")
    with pytest.raises(NotFound):
        shelf.get(key, "force", kept.id)
    shelf.remove(key, "picture", kept.id)
    assert shelf.mine(key, "picture") == []


def test_a_force_with_a_fault_is_stored_mended_exported_and_imported(client):
    made = client.post(URL, json=ARMY).raise_for_status().json()
    own, here = bearer(made["token"]), f"{URL}/{made['id']}"
    assert not made["appraisal"]["legal"]
    assert made["appraisal"]["faults"][0].items() >= {"rule": "PW-MV-6", "table": "units", "row": 0}.items()
    mended = client.post(f"{here}/ready-made", json={"id": "transport"}, headers=own).json()
    assert mended["appraisal"]["legal"]
    refused(client.put(f"{here}?revision=1", json=ARMY, headers=own), 409)
    again = client.post(f"{URL}/import", content=client.get(f"{here}/export", headers=own).content, headers=own).json()
    assert again["force"] == mended["force"]
    assert [card["title"] for card in client.get(f"{here}/cards", headers=own).json()] == ["Guns", "Transport"]
    assert client.delete(here, headers=own).status_code == 204
    assert [each["id"] for each in client.get(URL, headers=own).json()] == [again["id"]]


def test_a_stranger_sees_a_force_only_while_it_is_shared_and_never_changes_it(client):
    made = client.post(URL, json=client.get(f"{URL}/sides/depot-raid/raiders").json()).json()
    own, other, here = bearer(made["token"]), bearer(new_secret()), f"{URL}/{made['id']}"
    for path in (here, f"{here}/export", f"{here}/cards"):
        refused(client.get(path, headers=other), 404)
    refused(client.post(f"{here}/copy"), 404)
    client.patch(here, json={"shared": True, "name": "Lancers"}, headers=own).raise_for_status()
    assert "Copy to my forces" in client.get(made["url"]).text
    assert client.post(f"{here}/copy").json()["force"] == made["force"] | {"name": "Lancers"}
    refused(client.put(here, json=ARMY, headers=other), 403)
    refused(client.patch(here, json={"shared": False}, headers=other), 403)
    refused(client.delete(here), 401)
    assert client.post(f"/forces/{made['id']}/add", data={"revision": 2, "table": "units"}).status_code == 401
    client.patch(here, json={"shared": False}, headers=own)
    assert client.get(made["url"]).status_code == 404


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"name": " "}, "name"),
        ({"modules": ["horses"]}, "no module 'horses'"),
        ({"tables": {"ships": []}}, "no table 'ships'"),
        ({"tables": {"units": [{"name": ["A"], "type": {}}]}}, "Units, row 1, Name"),
        ({"tables": {"units": [{}] * 1001}}, "at most 1,000 rows"),
    ],
)
def test_a_bad_force_is_refused_and_nothing_is_stored(client, change, said):
    own = bearer(new_secret())
    assert said in refused(client.post(URL, json=ARMY | change, headers=own), 422)["detail"]
    assert client.get(URL, headers=own).json() == []


def test_a_roster_describes_its_columns_with_its_modules(client):
    units = client.get(f"{URL}/rosters/portable").json()["tables"][0]
    assert {"school": "trotters-gallopers", "type": None}.items() <= {
        each["id"]: each["module"] for each in units["columns"]
    }.items()


@pytest.mark.parametrize("game", ["portable", "stargrunt", "dirtside", "shadowrun"])
def test_a_blank_row_of_each_table_opens_in_the_builder(client, library, game):
    here = client.post("/forces/new", data={"game": game}).url.path
    tables = [table for table in library.builder(game).tables.values() if not table.parent]
    for revision, table in enumerate(tables, 1):
        page = client.post(f"{here}/add", data={"revision": revision, "table": table.id}).raise_for_status().text
        assert f'value="New {table.one}"' in page
    assert client.get(f"{here}/cards").text.count('class="record"') == len(tables)


def test_a_form_changes_a_row_and_its_parts_and_clears_what_no_longer_applies(client):
    here = client.post("/forces/new", data={"game": "stargrunt"}).url.path
    client.post(f"{here}/add", data={"revision": 1, "ready_made": "unit-jeep"})
    form = {
        "row.name": "<b>Foot",
        "row.role": "squad",
        "row.design": "jeep",
        "figures.0.arms": ["", "smg", "blade", ""],
    }
    page = client.post(f"{here}/rows/units/0", data=form | {"revision": 2, "do": "add.figures"}).text
    assert "<b>Foot" not in page
    assert client.get(f"{here}/file").text.partition("tables:\n")[2].splitlines() == [
        "  units:",
        "  - {name: <b>Foot}",
        "  figures:",
        "  - {unit: <b>Foot, count: 2, arms: [smg, blade]}",
        "  - {unit: <b>Foot}",
    ]
    for path, data, status in (
        ("units/0", {"revision": 2}, 409),
        ("units/7", {"revision": 3}, 422),
        ("figures/0", {"revision": 3}, 422),
        ("units/0", {"revision": 3, "do": "drop.figures.9"}, 422),
        ("units/0", {"revision": 3, "row.leadership": "4"}, 422),
    ):
        assert client.post(f"{here}/rows/{path}", data=data).status_code == status


def test_the_library_copies_renames_loads_and_deletes(client):
    def names():
        return sorted(re.findall(r'<a href="/forces/\w+"><b>(.*?)</b>', client.get("/forces").text))

    here = client.post("/forces/new", data={"game": "portable", "start": "powick-bridge/royalists"}).url.path
    client.post(f"{here}/rename", data={"name": "Cavaliers"})
    client.post(f"{here}/copy")
    assert names() == ["Cavaliers", "Cavaliers 2"]
    saved = client.get(f"{here}/file").content
    client.post(f"{here}/delete")
    assert names() == ["Cavaliers 2"]
    loaded = client.post("/forces/import", files={"file": ("army.yaml", saved)}).url.path
    assert client.get(f"{loaded}/file").content == saved


def test_a_force_outlives_a_clubs_data_and_is_mended_a_row_at_a_time(sqlite, client, tmp_path):
    (tmp_path / "portable/data").mkdir(parents=True)
    (tmp_path / "portable/data/units.yaml").write_text(
        "camel: {name: Camels, rule: PW-UN-1, symbol: horse, sp: 3, move: 3, safe: [4, 5]}"
    )
    army = Force(
        game="portable", name="Desert", tables={"units": tuple({"name": name, "type": "camel"} for name in "AB")}
    )
    client.cookies.set("sandtable", key := new_secret())
    here = f"/forces/{Forces(Shelf(sqlite), Library(tmp_path)).add(key, army).id}"
    assert "no &#39;camel&#39; to choose" in client.get(f"{here}?table=units&row=0").text
    for row in (0, 1):
        page = client.post(f"{here}/rows/units/{row}", data={"revision": row + 1, "row.type": "horse"}).text
        assert ("Ready to take the field" in page) == (row == 1)


def test_a_full_site_takes_nothing_more_from_anyone_until_room_is_made(database):
    with database.reading() as connection:
        shelf = Shelf(database, size(connection) + ROW_BYTES + 100)
    kept = shelf.add(key := new_secret(), "picture", "Map", bytes(100))
    with pytest.raises(Refusal, match="site is full"):
        shelf.add(new_secret(), "force", "Another's", b"")
    with pytest.raises(Refusal, match="site is full"):
        shelf.change(key, "picture", kept.id, body=bytes(101))
    shelf.change(key, "picture", kept.id, body=bytes(99))
    shelf.remove(key, "picture", kept.id)
    assert shelf.add(new_secret(), "force", "Another's", bytes(100)).revision == 1
