"""A campaign's pages, used as a browser would use them: each form is sent with the fields that it was drawn with."""

import json
from datetime import UTC, datetime

import pytest

from app.library.catalogue import installed
from app.site import Site
from tests.support.accounts import found_club, sign_up
from tests.web.visitors import HTMX, Html, Visitor, message

MARKUP = "<b id='x'>\"&amp;{{7*7}}"


def at(*path):
    """The name of a field within a group."""
    return json.dumps(path, separators=(",", ":"))


def forms(html):
    """Each form's address, the fields that it would send untouched, and its buttons."""
    found, menu = [], None
    for each in html.elements:
        attrs, name = each.attrs, each.attrs.get("name")
        is_on = "checked" in attrs or attrs.get("type") not in ("radio", "checkbox")
        if each.tag == "form":
            fields, buttons = {}, {}
            found.append((attrs["hx-post"], fields, buttons))
        elif each.tag == "select":
            menu = name
        elif each.tag == "option" and (menu not in fields or "selected" in attrs):
            fields[menu] = [attrs["value"]]
        elif each.tag == "button" and "type" not in attrs:
            buttons[each.text] = {name: attrs["value"]} if name else {}
        elif each.tag == "input" and name and "disabled" not in attrs and is_on:
            fields.setdefault(name, []).append(attrs.get("value", ""))
    return found


class Member(Visitor):
    def attempt(self, path, button, fields=None, **more):
        address, drawn, pressed = next(
            (address, drawn, own)
            for address, drawn, buttons in forms(self.page(path))
            for text, own in buttons.items()
            if text.startswith(button)
        )
        return self.post(address, data=drawn | pressed | (fields or {}) | more, headers=HTMX)

    def press(self, path, button, fields=None, **more):
        """Gives the address to which it leads."""
        response = self.attempt(path, button, fields, **more)
        assert response.is_success, message(response)
        return response.headers["hx-redirect"]

    def words(self, path=""):
        return next(each.text for each in self.page(path).elements if each.tag == "main")

    def offered(self, name, path=""):
        return [each.attrs["value"] for each in self.page(path).having("name", name)]

    def page(self, path=""):
        response = self.get(self.game + path)
        assert response.status_code == 200, message(response)
        return Html(response.text)

    def wander(self):
        """Every page of the campaign that links lead to, by address."""
        seen, waiting = {}, [""]
        while waiting:
            path = waiting.pop()
            html = seen[path] = self.page(path)
            links = {link.removeprefix(self.game) for link in html.values("href") if link.startswith(self.game)}
            waiting += [link for link in links if link not in (*seen, *waiting) and not link.endswith(".csv")]
        return seen


@pytest.fixture
def club(war_client):
    """Its organiser and a member, each on the club's page."""
    app = war_client.app
    people = [sign_up(app.state.resolver.database, name) for name in ("Annabel", "Benedict")]
    club_id = found_club(app.state.resolver.database, *people)
    members = [each.on(Member(app)) for each in people]
    for each in members:
        each.game = f"/clubs/{club_id}"
    yield members
    site_of(members[0]).clubs.delete(people[0].account, club_id)


def site_of(member):
    return Site(member.app.state.settings, member.app.state.resolver, "http://testserver")


def found(club, game="portable", kind="map", names=("Reds", "Blues"), roster=None, name="The War", **more):
    ann, ben = club
    wanted = {"name": name, "game": game, "kind": kind, "territories": "2", at("terms", "rounds"): "2"} | more
    ann.game = ben.game = ann.press("/campaigns/new", "Make the campaign", wanted)
    for member, faction in zip(club, names, strict=True):
        member.press("", "Enrol", {"roster": roster} if roster else {}, name=faction)
    return club


def to_battle(ann, ben, way="entered"):
    ann.press("", "Start the campaign")
    if orders := ann.offered("order"):
        ann.press("", "Seal the order", order=orders[0])
        ben.press("", "Seal the order", order="hold")
    for member in (ann, ben):
        member.press("/battles/1", "Muster", way=way)


def a_loss(member, faction):
    """The name of the first field in which that faction's losses are entered."""
    names = member.page("/battles/1").values("name")
    return next(name for name in names if name.startswith(at("losses", faction)[:-1]))


def strength(member, faction):
    figures = [each.text for each in member.page(f"/factions/{faction}").elements if each.tag == "dd"]
    now, full = map(int, figures[3].split(" of "))
    return now - full


@pytest.mark.parametrize("game", installed())
def test_a_loss_is_entered_confirmed_and_replaced_in_every_game(club, game):
    ann, ben = found(club, game)
    ann.press("/organise", "Save the settings", {at("rates", "stragglers"): "0", at("rates", "income"): "9000"})
    to_battle(ann, ben)
    ann.press("/battles/1", "Send it to Blues", {a_loss(ann, "reds"): "1"}, winner="blues")
    assert "Confirm the result: Battle of" in ben.read("/").source
    assert "Confirm and file" not in ann.words("/battles/1")
    ben.press("/battles/1", "Confirm and file")
    assert strength(ben, "reds") == -1
    assert "1 lost" in ben.words("/factions/reds")

    ann.press("", "Seal the order", order="refit")
    ben.press("", "Seal the order", order="hold")
    assert strength(ben, "reds") == 0
    assert "Won by Blues." in ben.page()["situation"].text
    assert "1 replaced" in ben.words("/chronicle")


def test_a_league_of_another_game_is_played_by_results(club):
    ann, ben = found(club, "", "league", other_game="Chess")
    ann.press("", "Start the campaign")
    assert "Chess · Round 1 of 2" in ben.words()
    assert not [each for each in ben.page("/battles/1").having("name", "winner") if "checked" in each.attrs]
    ben.press("/battles/1", "Send it to Reds", winner="blues", text="A long endgame.")
    ann.press("/battles/1", "Confirm and file")
    ann.press("/battles/1", "File the correction", winner="", reason="It was stalemate")
    ann.press("/battles/2", "File this decision", winner="reds", reason="Blues did not come")
    assert "Won by Reds." in ben.page()["situation"].text
    # The correction is an entry of round 2, so round 1 stands as it was filed.
    assert "Reds: 0, 4. Blues: 3, 1." in ben.page().having("class", "chart")[0].attrs["aria-label"]
    assert "It was stalemate" in ben.wander()["/chronicle"].source


def test_a_league_buys_its_replacements_on_the_factions_page(club):
    ann, ben = found(club, kind="league", roster="powick-bridge/royalists")
    to_battle(ann, ben)
    ann.press("/battles/1", "Send it", {a_loss(ann, "reds"): "1"}, winner="")
    ben.press("/battles/1", "Confirm and file")
    assert strength(ann, "reds") == -1
    assert "Replace its losses" not in ben.words("/factions/reds")
    ann.press("/factions/reds", "Replace its losses (1)")
    assert strength(ann, "reds") == 0


def test_markup_stays_text_on_every_page_and_the_public_ones_name_nobody(club):
    ann, ben = found(
        club, names=(f"A{MARKUP}", f"B{MARKUP}"), roster="powick-bridge/royalists", name=MARKUP, about=MARKUP
    )
    editor = next(link for link in ann.page("/map").values("href") if "territory=" in link).removeprefix(ann.game)
    ann.press(editor, "Save it", name=MARKUP, table="powick-bridge")
    to_battle(ann, ben, "computer")
    while site_of(ann).campaigns.attend(datetime.now(UTC)):
        pass
    ann.press("/battles/1", "Send it", text=MARKUP)
    ben.press("/battles/1", "Confirm and file")
    ann.press("/organise", "Make a public link")
    stranger = Member(ann.app)
    stranger.game = ann.page("/organise").having("aria-label", "Public link")[0].attrs["value"]
    stranger.game = stranger.game.removeprefix("http://testserver")

    own, public = ann.wander(), stranger.wander()
    assert {"/organise", "/map", "/chronicle", "/battles/1/report", "?round=1"} <= own.keys()
    assert public.keys() == {path for path in own if not path.startswith(("/organise", "/map"))}
    for path, html in (*own.items(), *public.items()):
        assert MARKUP in next(each.text for each in html.elements if each.tag == "h1"), path
        assert not html.having("id", "x"), path
        ids = html.values("id")
        assert len(ids) == len(set(ids)), path
        assert all("src" in each.attrs for each in html.elements if each.tag == "script"), path
        assert not [name for each in html.elements for name in each.attrs if name.startswith(("on", "hx-on"))], path
    for path, html in public.items():
        assert not forms(html), path
        assert "Annabel" not in html.source and "Benedict" not in html.source, path
    assert stranger.get(f"{stranger.game}/sheets/standings.csv").headers["content-type"].startswith("text/csv")
    ann.press("/organise", "Stop sharing")
    assert stranger.get(stranger.game).status_code == 404


def test_the_organisers_forms_do_what_they_say(club):
    ann, ben = found(club, roster="powick-bridge/royalists")
    assert ann.press("/map", "Add it", name="Far Isle", x="500", y="90").endswith("/map?saved=1")
    ann.press("/organise", "Add it", name="Greys", home="far-isle")
    ann.press("/organise", "Save the settings", {at("terms", "order_hours"): "100"})
    ann.press("/organise", "Save the settings", about="Saved again, with the time as it was drawn.")
    assert "100 hours" in [each.text for each in ann.page("/organise").having("selected")]
    ann.press("/organise", "Start the campaign")
    ben.press("", "Seal the order", order="hold")
    assert "Waiting for Reds." in ann.words("/organise")
    ann.press("/organise", "Add the entry", faction="reds", tally="lost", amount="2", reason="Fever")
    assert strength(ben, "reds") == -2
    ann.press("/map?territory=far-isle", "Set the owner", owner="blues", reason="A treaty")
    ann.press("/organise", "Set a new deadline", hours="0")
    assert "deadline" not in ben.page()["situation"].text
    ann.press("/organise", "Reveal the orders now")
    ben.press("/factions/blues", "Rename", name="Navy Blues")
    ben.press("/factions/blues", "Resign my command")
    ann.press("/organise", "Retire it", faction="greys")
    ann.press("/organise", "End the campaign")
    story = ben.words("/chronicle")
    for told in ("Far Isle was given to Blues", "Reds gave no order", "Navy Blues was left to the", "Greys retired"):
        assert told in story
    assert ann.press("/organise", "Delete the campaign").startswith("/clubs/")
    assert ben.get(ben.game).status_code == 404


def test_bad_input_gets_only_a_notice_and_changes_nothing(club):
    ann, ben = found(club, roster="powick-bridge/royalists")
    to_battle(ann, ben)
    loss, before = a_loss(ann, "reds"), [ann.words(path) for path in ("/chronicle", "/organise", "/battles/1")]
    for path, button, fields, told in [
        ("/organise", "Save the settings", {"name": " "}, "name"),
        ("/organise", "Save the settings", {at("terms", "rounds"): "many"}, "rounds"),
        ("/organise", "Save the settings", {at("rates", "limit"): "-1"}, "limit"),
        ("/organise", "Save the settings", {"[not a path": "1"}, "could not be read"),
        ("/organise", "Add the entry", {"amount": "", "reason": "Why not"}, "amount"),
        ("/organise", "Add it", {"name": "reds"}, "There is a faction called reds already"),
        ("/map", "Add it", {"name": "x" * 31}, "30"),
        ("/map", "Add it", {"name": "Afar", "x": "5000", "y": "1"}, "1000"),
        ("/battles/1", "Send it", {"winner": "reds", loss: "4"}, "cannot lose more than that"),
        ("/battles/1", "Send it", {"winner": "reds", loss: "-1"}, "0"),
        ("/battles/1", "Send it", {"winner": "greens"}, "one of the two factions"),
        ("/battles/1", "Call it off", {"reason": ""}, "reason"),
    ]:
        response = ann.attempt(path, button, fields)
        assert (response.status_code, told in message(response)) == (422, True), (fields, message(response))
        assert "<form" not in response.text and "hx-redirect" not in response.headers
    assert before == [ann.words(path) for path in ("/chronicle", "/organise", "/battles/1")]
    for path in ("/battles/0", "/battles/2", "/battles/1/report", "/factions/greens"):
        assert ben.get(ben.game + path).status_code == 404
    assert ben.get(f"{ben.game}/organise").status_code == 403
    assert ann.press("/organise", "Make a public link", back="//example.org") == ann.game


def test_an_open_page_is_reloaded_only_when_its_forms_are_out_of_date(club):
    ann, ben = found(club, roster="powick-bridge/royalists")
    ann.press("", "Start the campaign")
    pulse = ben.page()["pulse"].attrs["data-url"]
    ann.press("", "Seal the order", order="hold")
    assert ben.get(pulse).status_code == 204
    ann.press("/organise", "Reveal the orders now")
    assert ben.get(pulse).status_code == 205
