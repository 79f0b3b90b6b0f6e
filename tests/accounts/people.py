"""Somebody who signs up and in through the pages."""

from functools import cached_property

from app.site import SIGN_IN_COOKIE
from tests.web.visitors import Visitor, message

PASSWORD = "pike and shot 1644"


class Person(Visitor):
    def go(self, path, /, **fields):
        """Send a form that must be accepted, and say where it leads."""
        reply = self.post(path, data=fields)
        assert reply.status_code == 303, message(reply)
        return reply.headers["location"]

    def sign_up(self, name, **more):
        self.go("/sign-up", name=name, email=f"{name.lower()}@example.org", password=PASSWORD, **more)
        return self

    def try_sign_in(self, email="ann@example.org", password=PASSWORD, **more):
        return self.post("/sign-in", data={"email": email, "password": password} | more)

    def sign_in(self, *given, **more):
        reply = self.try_sign_in(*given, **more)
        assert reply.status_code == 303, message(reply)
        return self

    @property
    def known_as(self):
        """What the masthead says."""
        return self.read("/recover").having("class", "my-account")[0].text

    def api(self, method, path, **request):
        headers = {"Authorization": f"Bearer {token}"} if (token := self.cookies.get(SIGN_IN_COOKIE)) else {}
        return self.request(method, f"/api/v1{path}", **{"headers": headers} | request)

    @cached_property
    def id(self):
        return self.api("GET", "/account").json()["id"]

    def keep_a_force(self):
        return self.go("/forces/new", game="portable")

    def keep_a_scenario(self):
        return self.go("/scenarios", game="portable")
