"""What each release stored opens whole, and plays on. Only the public API is used, as a user's program would."""

import io
import json
import re
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import app
from app import backup
from app.accounts import attempts
from app.campaigns import service
from app.cli import cli
from app.db.database import Database
from app.db.migrate import migrate
from app.library.catalogue import Library
from app.resolver import sitting
from app.settings import Settings
from app.site import Site
from tests.compatibility import formats
from tests.support.api import ApiGame, client_for, fix_seeds

HOW_TO_ADD = "Run `python -m tests.compatibility.make`, and commit the new folder."
# Opaque, or worded afresh by each release.
FREE = {"version", "log_length", "prompt", "tasks", "task"}
LOSS = re.compile(r"was cancelled|was dropped|A fault in the rules")


def missing(old, new, where=""):
    """Whatever `old` held that `new` does not. An added field is no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in (key for key in old if key not in FREE):
            yield from missing(old[key], new[key], f"{where}.{key}") if key in new else [f"{where}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from missing(*pair, f"{where}[{number}]")
    elif old != new:
        yield f"{where} was {old!r:.200} and is {new!r:.200}"


def assert_kept(old, new, where):
    assert list(missing(old, new, where)) == []


class Reopened(ApiGame):
    def __init__(self, client, game_id, tokens):
        self.client, self.id, self.url, self.tokens = client, game_id, f"/api/v1/games/{game_id}", tokens


@pytest.fixture(scope="module", params=formats.FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def record(folder):
    """What the release said of its own site. The clocks go back to that day, so no sign-in has lapsed."""
    record = json.loads(formats.read(folder, "record.json"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(attempts, "now", lambda: datetime.fromtimestamp(record["made_at"], UTC))
        patch.setattr(sitting, "time_now", lambda: record["made_at"])
        patch.setattr(service, "time", SimpleNamespace(time=lambda: record["made_at"]))
        yield record


@pytest.fixture(scope="module", params=["the SQLite file", "the backup on PostgreSQL"])
def site(request, folder, record, tmp_path_factory, library):
    settings = Settings(data_dir=tmp_path_factory.mktemp("old"))
    with ExitStack() as stack:
        if "SQLite" in request.param:
            (settings.data_dir / "sandtable.db").write_bytes(formats.read(folder, "sandtable.db"))
        else:
            settings.database_url = stack.enter_context(request.getfixturevalue("postgres").fresh_database())
            backup.restore(settings, io.BytesIO((folder / "backup.zip").read_bytes()))
        database = stack.enter_context(closing(Database(settings.database)))
        migrate(database)
        yield stack.enter_context(client_for(database, library))


@pytest.fixture(scope="module")
def client(sqlite, library):
    """Of a site that has none of it yet."""
    return client_for(sqlite, library)


def call(client, token, method, path, **request):
    reply = client.request(method, f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"}, **request)
    assert reply.is_success, f"{method} {path}: {reply.text}"
    return reply.json()


def assert_seats_kept(game, seats, but=()):
    for seat, was in seats.items():
        assert_kept({key: each for key, each in was["view"].items() if key not in but}, game.get(seat), f"{seat} view")
        log = game.log(seat)
        assert_kept(was["log"], log[: len(was["log"])], f"{seat} log")
        assert [each["text"] for each in log[len(was["log"]) :] if LOSS.search(each["text"])] == []
        if "standing" in was:
            assert_kept(was["standing"], game.get(seat, "/standing"), f"{seat} standing orders")
            assert_kept(was["queue"], [each["action"] for each in game.get(seat, "/queue")["queue"]], f"{seat} queue")


def play_on(game, answer, goes):
    """The answer that the old release would have taken, and then hints. Nothing is cancelled or dropped."""
    before = game.get("referee")["log_length"]
    game.post(answer["seat"], answer["action"]).raise_for_status()
    for _ in range(goes):
        for waiting in game.get("spectator")["waiting_for"][:1]:
            game.post(waiting["side"], game.get(waiting["side"], "/hint")["action"]).raise_for_status()
    since = game.get("referee", f"/log?after={before}")["entries"]
    assert since
    assert [each["text"] for each in since if LOSS.search(each["text"])] == []


def test_each_seat_sees_its_game_as_it_was_and_plays_on(site, record):
    for was in record["games"].values():
        game = Reopened(site, was["id"], was["tokens"])
        assert_seats_kept(game, was["seats"])
        if was["answer"]:
            play_on(game, was["answer"], goes=2)


def test_a_password_still_signs_in(site, record):
    token = call(site, "", "POST", "/sign-ins", json={key: record["sign_in"][key] for key in ("email", "password")})
    assert call(site, token["token"], "GET", "/account")["name"] == record["sign_in"]["name"]


def test_all_else_is_as_it_was_and_each_campaign_goes_through_its_next_round(site, record):
    for each in record["replies"]:
        assert_kept(each["reply"], call(site, each["token"], "GET", each["path"]), each["path"])
    for path, people in record["campaigns"].items():
        campaign = Campaign(site, path, record["made_at"], **people)
        first = campaign.view()
        for number in (first["round"], first["round"] + 1):
            campaign.finish_round(number)
        last = campaign.view()
        assert (last["round"], last["phase"]) == (first["round"] + 2, "orders")
        assert len(last["battles"]) > len(first["battles"])
        assert {battle["stage"] for battle in last["battles"]} == {"filed"}


class Campaign:
    def __init__(self, client, path, now, referee, commanders):
        self.client, self.path, self.referee, self.commanders = client, path, referee, commanders
        self.now = datetime.fromtimestamp(now + 1, UTC)

    def view(self, token=None):
        return call(self.client, token or self.referee, "GET", self.path)

    def act(self, token, kind, **fields):
        return call(self.client, token, "POST", f"{self.path}/acts", json={"type": kind, **fields})

    def finish_round(self, number):
        """The first commander who is yet to order attacks. A game that is under way is played on, and conceded."""
        attacked = False
        for token in self.commanders.values():
            seen = self.view(token)
            if (seen["round"], seen["phase"], seen["command"]["order"]) == (number, "orders", None):
                targets = [] if attacked else seen["command"]["can_attack"]
                held = [each for each in targets if seen["territories"][each]["owner"]]
                self.act(token, "order", round=number, order="attack" if held else "hold", to=next(iter(held), None))
                attacked = attacked or bool(held)
        for battle in (each for each in self.view()["battles"] if each["stage"] != "filed"):
            if battle["game_id"]:
                self._fight(battle)
            else:
                self.act(self.referee, "decide", battle=battle["number"], winner=None, reason="Night fell")
        assert self.view()["round"] == number + 1

    def _fight(self, battle):
        game = Reopened(self.client, battle["game_id"], self.commanders)
        game.sides = [side["faction"] for side in battle["sides"]]
        assert game.follow_hint()
        game.act(game.sides[0], "concede")
        state = self.client.app.state
        while Site(state.settings, state.resolver, "").campaigns.attend(self.now):
            pass
        sheet = self.view()["battles"][battle["number"] - 1]["sheet"]
        assert sheet["winner"] == game.sides[1]
        self.act(self.referee, "confirm", battle=battle["number"], sheet=sheet["stamp"])


def test_each_export_imports_and_plays_on(folder, record, client, monkeypatch):
    fix_seeds(monkeypatch)
    for name, was in record["games"].items():
        game = ApiGame(client, document=json.loads(formats.read(folder, f"{name}.json")))
        # An import has new seats, a new seed and its own copy of the picture.
        for seen in (seats := json.loads(json.dumps(was["seats"]))).values():
            (seen["view"]["setup"]["picture"] or {}).pop("id", None)
        assert_seats_kept(game, seats, but=("id", "origin", "seats", "dice", "can_take_back"))
        if was["answer"]:
            play_on(game, was["answer"], goes=1)


def test_a_finished_games_dice_still_verify(folder, tmp_path):
    (file := tmp_path / "battle.json").write_bytes(formats.read(folder, "finished.json"))
    done = CliRunner().invoke(cli, ["verify", str(file)])
    assert done.exit_code == 0 and re.match(r"[1-9]\d* dice match", done.output), done.output


def test_each_scenario_force_and_house_rule_file_imports_whole(folder, record, client):
    for name, was in record["files"].items():
        made = (
            client.post(f"/api/v1{was['route']}/import", content=formats.read(folder, name)).raise_for_status().json()
        )
        now, holds = call(client, made["token"], "GET", f"{was['route']}/{made['id']}"), was["holds"]
        if scenario := holds.get("scenario"):
            picture = {key: each for key, each in scenario["picture"].items() if key != "id"}
            holds = {"scenario": scenario | {"picture": picture}}
            call(client, made["token"], "POST", "/games", json={"scenario": made["id"]})
        assert_kept(holds, now, name)


def test_the_backup_restores_to_sqlite_with_the_clubs_own_scenario(folder, tmp_path):
    done = CliRunner().invoke(cli, ["restore", str(folder / "backup.zip"), "--data-dir", str(tmp_path)])
    assert done.exit_code == 0, done.output
    assert "club-night" in Library(tmp_path).scenarios


def test_every_stored_format_has_a_fixture():
    assert formats.unsampled(formats.versions()) == [], HOW_TO_ADD
    later = formats.versions()["game"] + 1
    assert formats.unsampled({"game": later, "map": 1}) == [f"game {later}", "map 1"]


def test_a_release_with_a_new_schema_has_a_fixture():
    labels = [formats.label(folder) for folder in formats.FOLDERS]
    assert any(each["schema"] == formats.schema() or each["sandtable"] == version("sandtable") for each in labels), (
        HOW_TO_ADD
    )


def test_no_format_is_left_off_the_list():
    sources = Path(app.__file__).parent.rglob("*.py")
    versioned = {path for path in sources if re.search(r"^FORMAT\b", path.read_text(encoding="utf-8"), re.MULTILINE)}
    # An account's export is never read back.
    listed = {Path(each.__file__) for each in formats.OWNERS.values()} | {Path(app.__file__).with_name("personal.py")}
    assert versioned == listed


def test_a_loss_is_noticed_and_an_addition_is_not():
    old = {"units": [{"id": "a", "sp": 2}], "turn": 1}
    assert list(missing(old, {"units": [{"id": "a", "sp": 2, "flag": 1}], "turn": 1, "more": 0})) == []
    assert list(missing(old, {"units": [{"id": "a", "sp": 1}]})) == [".units[0].sp was 2 and is 1", ".turn is gone"]
    assert list(missing(old, old | {"units": []})) == [".units was [{'id': 'a', 'sp': 2}] and is []"]
