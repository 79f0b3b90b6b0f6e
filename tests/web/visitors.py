"""A browser without scripts: it keeps its cookie and reads the HTML that it is sent."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from fastapi.testclient import TestClient

HTMX = {"HX-Request": "true"}
_VOID = {"input", "meta", "link", "img", "br", "hr"}


@dataclass
class Element:
    tag: str
    attrs: dict
    words: list = field(default_factory=list)

    @property
    def text(self):
        return " ".join("".join(self.words).split())


class Html(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.elements, self._open = source, [], []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.elements.append(Element(tag, dict(attrs)))
        if tag not in _VOID:
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self._open.pop().tag == tag, f"stray </{tag}> on line {self.getpos()[0]}"

    def handle_data(self, data):
        for element in self._open:
            element.words.append(data)

    def having(self, attribute, value=None):
        return [each for each in self.elements if attribute in each.attrs and value in (None, each.attrs[attribute])]

    def values(self, attribute):
        return [each.attrs[attribute] for each in self.having(attribute)]

    def __getitem__(self, element_id):
        (found,) = self.having("id", element_id)
        return found

    @property
    def picks(self):
        return [dict(parse_qsl(pick or "", keep_blank_values=True)) for pick in self.values("data-pick")]

    @property
    def actions(self):
        """The answers on offer, which leaves out conceding and taking back."""
        actions = map(json.loads, self.values("data-action"))
        return [action for action in actions if action["type"] not in ("concede", "take_back")]


def message(response):
    """What a refusal tells the user, on a page of its own or in place."""
    html = Html(response.text)
    (shown,) = html.having("hx-target", "#notice") or html.having("class", "lead")
    return shown.text


class Visitor(TestClient):
    game = None

    @property
    def game_id(self):
        return self.game.removeprefix("/games/")

    def read(self, path, **query):
        response = self.get(path, params=query)
        assert response.status_code == 200, message(response)
        return Html(response.text)

    def page(self, path="", **query):
        return self.read(self.game + path, **query)

    def submit(self, path, **fields):
        return self.post(self.game + path, data=fields, headers=HTMX)

    def do(self, path, **fields):
        response = self.submit(path, **fields)
        assert response.is_success, message(response)
        return response

    def enter(self, path, fields=None, **more):
        response = self.post(path, data=fields, follow_redirects=False, **more)
        assert response.status_code == 303, message(response)
        self.game = response.headers["location"].removesuffix("/seats")
        return self

    def start(self, scenario="powick-bridge", fields=None, **sides):
        wanted = {"scenario": scenario, "module.trotters-gallopers": "on", "referee": sides.pop("referee", "none")}
        wanted["ask_me"] = "on"
        return self.enter("/new", wanted | {f"side.{side}": who for side, who in sides.items()} | (fields or {}))

    def field(self, label):
        """A link or a code on the seats page."""
        return self.page("/seats").having("aria-label", label)[0].attrs["value"]

    def link(self, seat):
        return self.field(f"Link for {self.app.state.resolver.match(self.game_id).seats[seat].title}")

    def order(self, action, html=None, **instead):
        state = (html or self.page("/table"))["state"].attrs
        fields = {"acting": state["data-seat"], "version": state["data-version"], "action": json.dumps(action)}
        return self.submit("/orders", **fields | instead)

    def play(self, action, html=None):
        response = self.order(action, html)
        assert response.status_code == 200, (action, message(response))
        return Html(response.text)
