"""A scenario on the shelf, edited through the API."""

from io import BytesIO

from PIL import Image

from app.library.catalogue import Library

URL = "/api/v1/scenarios"
BUNDLED = {key: game.system.id for key, (game, _) in Library().scenarios.items()}
# The teaching scenario of each game, whose sides are small.
SMALL = {
    "portable": "powick-bridge",
    "stargrunt": "farm-patrol",
    "dirtside": "crossroads-skirmish",
    "shadowrun": "street-fight",
}


def a_picture(size=(120, 60), format="PNG", **options):
    out = BytesIO()
    Image.linear_gradient("L").resize(size).convert("RGB").save(out, format, **options)
    return out.getvalue()


class Kept:
    def __init__(self, client, file=None, **body):
        self.client = client
        reply = client.post(f"{URL}/import", content=file) if file else client.post(URL, json=body)
        assert reply.status_code == 201, reply.text
        self.latest = reply.json()
        self.id, self.bearer = self.latest["id"], {"Authorization": f"Bearer {self.latest['token']}"}

    @property
    def scenario(self):
        return self.latest["scenario"]

    @property
    def faults(self):
        return self.latest["faults"]

    def send(self, method, path="", **request):
        return self.client.request(method, f"{URL}/{self.id}{path}", headers=self.bearer, **request)

    def try_to(self, kind, **fields):
        return self.send("POST", "/edits", json={"type": kind, **fields})

    def edit(self, kind, **fields):
        return self._took(self.try_to(kind, **fields))

    def set(self, path, value):
        return self.edit("set", path=path, value=value)

    def upload(self, picture):
        return self._took(self.send("PUT", "/picture", content=picture))

    def export(self):
        return self.send("GET", "/export").raise_for_status().content

    def manned(self):
        source = SMALL[self.latest["game"]]
        for side, theirs in zip(
            ("blue", "red"), self.client.get(f"{URL}/{source}").json()["scenario"]["sides"], strict=True
        ):
            self.edit("enlist", side=side, force=f"{source}/{theirs['id']}")
        return self

    def start(self, **wanted):
        return self.client.post("/api/v1/games", json={"scenario": self.id, **wanted}, headers=self.bearer)

    def _took(self, reply):
        assert reply.status_code == 200, reply.text
        self.latest = reply.json()
        return self
