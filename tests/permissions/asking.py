"""Sends a line's request as one person, and judges what comes of it."""

import json
from string import Template

from app.resolver.keys import digest
from app.site import SIGN_IN_COOKIE
from app.web.browsers import COOKIE
from tests.permissions.lines import REFUSALS
from tests.permissions.world import SECRETS, Each


class Watched:
    """The app, noting which function answered, and hanging up on an event stream after its first event."""

    def __init__(self, app):
        self.app, self.endpoint = app, None

    async def __call__(self, scope, receive, send):
        is_stream = hung_up = False

        async def first_event_only(message):
            nonlocal is_stream, hung_up
            if message["type"] == "http.response.start":
                self.endpoint = scope.get("endpoint")
                is_stream = dict(message["headers"]).get(b"content-type", b"").startswith(b"text/event-stream")
            elif hung_up:
                return
            elif is_stream:
                hung_up, message = True, message | {"more_body": False}
            await send(message)

        await self.app(scope, receive, first_event_only)


def filled(value, world, person):
    """With each $name replaced. On its own, one keeps its type."""
    if isinstance(value, dict):
        return {key: filled(each, world, person) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, world, person) for each in value]
    if not isinstance(value, str) or "$" not in value:
        return value
    values = {}
    for name in Template(value).get_identifiers():
        assert name in world.values, f"Nothing is called {name}. Give it on the line, or add it in world.py."
        values[name] = found[person] if isinstance(found := world.values[name], Each) else found
    return values[value[1:]] if value[1:] in values else Template(value).substitute(values)


def credentials(world, person, path, browser=False):
    """An account sends its sign-in alone, unless the line asks for its browser's cookie too."""
    sign_in = world.sign_ins.get(person)
    if path.startswith("/api/"):
        return {"Authorization": f"Bearer {sign_in}"} if sign_in else {}
    cookies = {SIGN_IN_COOKIE: sign_in, COOKIE: (browser or not sign_in) and world.browsers[person]}
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items() if value)}


def send(world, line, person):
    request = filled({name: f"${name}" for name in line.parameters} | line.request, world, person)
    form = {key: each if isinstance(each, str) else json.dumps(each) for key, each in request.get("form", {}).items()}
    world.outbox.clear()
    world.client.cookies.clear()
    return world.client.request(
        line.method,
        line.path.format_map(request),
        headers=credentials(world, person, line.path, request.get("browser")),
        params=request.get("query"),
        json=request.get("json"),
        data=form or None,
        content=request.get("body"),
        files={"file": ("upload", request["file"])} if "file" in request else None,
    )


def faults(world, line, person, reply, gone, come):
    expected = line.outcomes[person]
    changed = sorted({row[0] for row in gone | come}) + ["the mail"] * bool(world.outbox)
    if expected in REFUSALS:
        if reply.status_code != int(expected):
            yield f"should be refused with {expected}, but got {_told(reply)}"
    elif not (reply.is_success or reply.status_code == 303) or reply.headers.get("location", "").startswith("/sign-in"):
        yield f"should succeed, but got {_told(reply)}"
        return
    elif reply.headers.get("content-type", "").startswith("text/event-stream") and "data:" not in reply.text:
        yield "got no event"
    if bool(changed) != (expected in ("did", "own")):
        yield f"changed {', '.join(changed) or 'nothing'}, which is not {expected!r}"
    if expected == "own" and (tables := _of_the_owner(world, gone)):
        yield f"changed the owner's rows in {tables}"
    revealed = () if expected in REFUSALS else line.request.get("reveals", ())
    for name in _secrets_in(world, reply):
        if person not in SECRETS[name].known_to and name not in revealed:
            yield f"was shown the owner's {name}, {SECRETS[name].text!r}"


def _of_the_owner(world, rows):
    owner = world.accounts["owner"]
    marks = {owner.id, digest(owner.key), digest(world.browsers["owner"])}
    return sorted({row[0] for row in rows if marks.intersection(row)})


def _secrets_in(world, reply):
    said = reply.content + repr(reply.headers.multi_items()).encode()
    return [name for name, secret in SECRETS.items() if filled(secret.text, world, "owner").encode() in said]


def _told(reply):
    _, lead, rest = reply.text.partition('class="lead">')
    return f"{reply.status_code}: {' '.join((rest.partition('<')[0] if lead else reply.text)[:200].split())}"
