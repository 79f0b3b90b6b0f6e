"""A club with someone in each role, and an outsider who organises another."""

from app.settings import Settings
from app.site import Site
from tests.support.accounts import found_club, sign_up


def site_of(resolver):
    return Site(Settings(), resolver, "http://testserver")


class Club:
    def __init__(self, client):
        self.client, self.site = client, site_of(client.app.state.resolver)
        self.database = self.site.resolver.database
        self.organiser, self.referee, self.member, self.outsider = (
            sign_up(self.database, name) for name in ("Ann", "Ben", "Cat", "Dan")
        )
        self.id = found_club(self.database, self.organiser, self.member, referee=self.referee)
        self.other_id = found_club(self.database, self.outsider)
        self.path = f"/clubs/{self.id}"

    def send(self, who, method, path="", /, **body):
        """A path is under the club's own, unless it starts with a slash."""
        path = path if path.startswith("/") else f"{self.path}/{path}".rstrip("/")
        json = None if method in ("GET", "DELETE") else body
        return self.client.request(method, f"/api/v1{path}", headers=who.bearer if who else {}, json=json)

    def do(self, who, method, path="", /, **body):
        reply = self.send(who, method, path, **body)
        assert reply.is_success, reply.text
        return reply.json() if reply.headers.get("content-type") == "application/json" and reply.content else None

    def roles(self, asking=None):
        return {each["name"]: each["role"] for each in self.do(asking or self.member, "GET", "members")}

    def invite(self, **body):
        return self.do(self.organiser, "POST", "invitations", **body)

    def a_force(self, who, name="The Red Regiment"):
        force = self.do(who, "GET", "/forces/sides/the-crossing/french") | {"name": name}
        return self.do(who, "POST", "/forces", **force)["id"]

    def a_scenario(self, who, name="The Ford"):
        return self.do(who, "POST", "/scenarios", copy_of="the-crossing", name=name)["id"]

    def put_in(self, who, document_id):
        return self.do(who, "POST", "library", copy_of=document_id)["id"]

    def a_rule_set(self, **body):
        return self.do(self.referee, "POST", "rule-sets", **TUESDAYS | body)["id"]

    def started(self, who, **body):
        return self.site.resolver.match(self.do(who, "POST", "/games", **body)["id"])


TUESDAYS = {
    "game": "portable",
    "name": "Tuesdays",
    "modules": {"trotters-gallopers": {"trotter_arc": "front"}},
    "options": {"exhaustion": "half"},
}
