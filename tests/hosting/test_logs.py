import json
import logging
import re
import subprocess
import sys
import time

import httpx
import pytest

from app.engine.ladder import shifted
from app.logs import Lines
from app.resolver.keys import derived, new_secret, new_sign_in
from tests.support import post
from tests.support.api import ApiGame
from tests.support.server import PATIENCE, Served

PASSWORD = "pike and shot 1644"
# The real command, with a fault that quotes everything that the request held.
FAULTY = f"""#!{sys.executable}
from app.accounts.resets import Resets
from app.cli import cli

def use(self, token, password, device):
    try:
        raise KeyError(token)
    except KeyError as error:
        raise ExceptionGroup(password, [ValueError(password), TypeError(token)]) from error

Resets.use = use
cli()
"""


def once(found):
    deadline = time.monotonic() + PATIENCE
    while not found():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found()


def use_every_secret(client, mailbox, hooks):
    def api(path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = client.post(f"/api/v1{path}", json=body, headers=headers).raise_for_status()
        return reply.json() if reply.content else None

    def mailed(kind):
        return once(lambda: re.findall(rf"/{kind}/([\w-]+)", " ".join(mail.text for mail in mailbox.mails)))[0]

    account = api("/accounts", name="Ann", email="ann@example.org", password=PASSWORD)["token"]
    client.post("/sign-in", data={"email": "ann@example.org", "password": "a wrong password"})
    game = ApiGame(client)
    game.follow_hint()
    client.post(f"/join/{game.tokens['parliament']}")
    code = re.search(r"([A-Z2-7]{4}-){5}[A-Z2-7]{4}", client.get(f"/games/{game.id}/seats").text)[0]
    assert client.post("/recover", data={"code": code}).status_code == 303
    client.post("/sign-in", data={"email": "ann@example.org", "password": PASSWORD})
    club = api("/clubs", account, name="The Club")["id"]
    channels = "/account/notices/channels"
    api(channels, account, service="email", address="ann@example.org")
    hooks.status = 500
    hook = api(channels, account, service="discord", address=post.ADDRESSES["discord"])
    client.post(f"/api/v1{channels}/{hook['id']}/test", headers={"Authorization": f"Bearer {account}"})
    api("/resets", email="ann@example.org")
    links = {
        "/join/": game.tokens["spectator"],
        "/clubs/join/": api(f"/clubs/{club}/invitations", account, role="member")["token"],
        "/sign-up?link=": json.dumps(api("/operator/sign-up-links", account)).partition("link=")[2].partition('"')[0],
        "/reserve/": api(f"{game.url.removeprefix('/api/v1')}/seats/royalists/reserve", game.tokens["royalists"])[
            "code"
        ],
        "/reset/": mailed("reset"),
        "/notices/confirm/": mailed("confirm"),
        "/notices/stop/": re.search(r"/stop/([\w-]+)", once(lambda: hooks.said)[0])[1],
        "/follow/": "5f" * 16,
    }
    for path, key in links.items():
        for address in (path + key, f"{path}{key}/mistyped", f"/static/{key}", f"/healthz?next={key}"):
            client.get(address, headers={"Referer": path + key})
    client.request(game.tokens["royalists"].upper(), "/")
    fault = client.post("/api/v1/resets/use", json={"token": links["/reset/"], "password": PASSWORD})
    assert fault.status_code == 500 and "content-security-policy" in fault.headers
    shelf = api("/scenarios", copy_of="powick-bridge")["token"]
    cookies = list(client.cookies.values())
    assert len(cookies) == 2
    passwords = [PASSWORD, "a wrong password", post.PASSWORD]
    return [account, code, shelf, post.TOKEN, *passwords, *cookies, *game.tokens.values(), *links.values()]


def test_no_secret_is_in_a_real_servers_output(tmp_path):
    (program := tmp_path / "faulty").write_text(FAULTY)
    program.chmod(0o700)
    mailbox, hooks = post.Mailbox(), post.Hooks()
    try:
        with (
            Served(tmp_path, program=program, **mailbox.env, **hooks.env) as server,
            # A fault closes its connection.
            httpx.Client(
                base_url=server.url, trust_env=False, timeout=PATIENCE, headers={"Connection": "close"}
            ) as client,
        ):
            secrets = use_every_secret(client, mailbox, hooks)
    finally:
        mailbox.close()
        hooks.close()
    assert [each for each in secrets if each.lower() in server.output.lower()] == []
    lines = [json.loads(line) for line in server.output.splitlines() if not line.startswith(("Sandtable is", "Games"))]
    requests = {(each["method"], each["route"], each["status"]) for each in lines if each["message"] == "request"}
    assert requests >= {
        ("POST", "/api/v1/games/{game_id}/actions", 200),
        ("GET", "/join/{link}", 200),
        ("GET", "/reset/{token}", 200),
        ("GET", "/static/{path}", 404),
        ("GET", None, 404),
        ("POST", "/api/v1/resets/use", 500),
        # The last request before it was stopped.
        ("POST", "/api/v1/scenarios", 201),
    }
    (fault,) = (each["traceback"] for each in lines if each["level"] == "error")
    assert all(words in fault for words in ("KeyError: [hidden]", "ValueError: [hidden]", "api/accounts.py"))


def line_of(message, error=None, plain=False):
    return Lines(plain).format(logging.LogRecord("app", logging.ERROR, "", 0, message, None, (None, error, None)))


@pytest.mark.parametrize("key", [new_secret, new_sign_in, lambda: derived("a", "b", "recovery"), lambda: "q" * 32])
def test_a_key_that_reaches_a_message_is_blanked(key):
    said = json.loads(line_of(f"Game 8bf5026fb3ebfe14 met /x/{key()} in a_long_name_from_the_source_code"))["message"]
    assert said.replace("account.", "") == "Game 8bf5026fb3ebfe14 met /x/[hidden] in a_long_name_from_the_source_code"


def test_a_fault_in_the_engine_keeps_its_words_in_the_plain_format():
    with pytest.raises(ValueError, match="not in tuple") as caught:
        shifted(7, 1)
    first, *_, last = line_of("It\nfailed", caught.value, plain=True).splitlines()
    assert re.fullmatch(r"\S+\+00:00 error app It failed", first)
    assert last == f"{caught.typename}: {caught.value}"


def test_a_log_that_nobody_reads_holds_nothing_up():
    script = (
        "import logging; from app import logs; from app.settings import Settings; logs.start(Settings())\n"
        "for _ in range(300): logging.getLogger('app').warning('word ' * 200)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        try:
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
