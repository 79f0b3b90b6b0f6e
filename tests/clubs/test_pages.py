from urllib.parse import parse_qs, urlsplit

import pytest

from tests.clubs.people import TUESDAYS
from tests.support.scenarios import SMALL
from tests.web.visitors import HTMX, Html, Visitor, message


@pytest.fixture
def browser(client):
    return lambda who=None: who.on(Visitor(client.app)) if who else Visitor(client.app)


def post(visitor, path, **fields):
    reply = visitor.post(path, data=fields)
    assert reply.status_code == 200, message(reply)
    return Html(reply.text)


def test_someone_signed_out_is_led_through_sign_in_and_back_to_join(club, browser):
    page = post(browser(club.organiser), f"{club.path}/invitations", role="referee", days=1)
    link = urlsplit(page.having("aria-label", "Link to join as a referee")[0].attrs["value"]).path
    visitor = browser()
    ways_in = [urlsplit(each) for each in visitor.read(link).values("href") if each.startswith("/sign-")]
    assert {(each.path, *parse_qs(each.query)["next"]) for each in ways_in} == {("/sign-in", link), ("/sign-up", link)}
    assert club.outsider.on(visitor).read(link).having("action", link)
    assert "Dan" not in club.roles()
    assert "You are a referee" in post(visitor, link).source
    assert "already a referee" in visitor.read(link).source


def test_each_role_is_offered_only_what_it_may_do(club, browser):
    anns, rule_set = club.put_in(club.organiser, club.a_force(club.organiser)), club.a_rule_set()
    link = club.invite()

    def offered(who):
        actions = browser(who).read(club.path).values("hx-post")
        mine = f"/members/{who.account.id}/remove"
        return {each.removeprefix(club.path) for each in actions if each.startswith(club.path)} - {mine}

    looking_after = {f"/library/{anns}/delete", f"/rule-sets/{rule_set}/delete"}
    assert offered(club.member) == set()
    assert offered(club.referee) == looking_after
    assert offered(club.organiser) > looking_after | {"/rename", "/delete", f"/invitations/{link['id']}/revoke"}
    assert browser(club.outsider).get(club.path).status_code == 404
    assert browser(club.member).get(f"{club.path}/rule-sets/{rule_set}").status_code == 403


def test_a_club_is_run_from_its_page_and_its_name_stays_text(club, browser):
    ann, cat = browser(club.organiser), f"{club.path}/members/{club.member.account.id}"
    assert "&lt;i&gt;Odd" in post(ann, f"{club.path}/rename", name="<i>Odd").source
    post(ann, f"{cat}/role", role="referee")
    post(ann, f"{club.path}/members/{club.referee.account.id}/remove")
    assert club.roles() == {"Ann": "organiser", "Cat": "referee"}
    refusal = ann.post(f"{cat}/role", data={"role": "king"}, headers=HTMX)
    assert (refusal.status_code, "Choose organiser, referee or member" in message(refusal)) == (422, True)
    assert "It is only you" in post(ann, "/clubs", name="The Diggers").source
    left = post(ann, f"{club.path}/delete").source
    assert "The Diggers" in left and club.id not in left


def test_a_set_made_in_the_form_is_chosen_on_the_new_game_page(club, browser):
    ben, cat = browser(club.referee), browser(club.member)
    form = ben.read(f"{club.path}/rule-sets/new", game="portable")
    fields = {each.attrs["name"]: "" for each in form.having("name") if each.tag == "select"}
    fields |= {"module.trotters-gallopers": "on", "trotters-gallopers.trotter_arc": "front"}
    post(
        ben, f"{club.path}/rule-sets", **fields | {"game": "portable", "name": "Tuesdays", "option.exhaustion": "half"}
    )
    (saved,) = club.do(club.member, "GET", "rule-sets")
    assert saved == TUESDAYS | {"id": saved["id"], "house_rules": []}
    again = ben.read(f"{club.path}/rule-sets/{saved['id']}")
    assert [each.attrs["value"] for each in again.having("selected")] == ["front", "half"]

    assert (
        "checked"
        in cat.read("/new", scenario="the-crossing", rule_set=saved["id"]).having("value", saved["id"])[0].attrs
    )
    assert not cat.read("/new", scenario="farm-patrol").having("name", "rule_set")
    cat.start("the-crossing", {"rule_set": saved["id"], "option.exhaustion": "third"}, french="me")
    assert club.site.resolver.match(cat.game_id).game.setup.options["exhaustion"] == "half"


def test_the_librarys_documents_appear_where_ones_own_do(club, browser):
    cat, ben = browser(club.member), browser(club.referee)
    for mine in (club.a_force(club.member), club.a_scenario(club.member)):
        post(cat, f"{club.path}/library", copy_of=mine)
    ids = {each["kind"]: each["id"] for each in club.do(club.member, "GET", "library")}
    new_game = ben.read("/new", scenario=ids["scenario"])
    assert new_game.having("value", ids["force"])[0].text == "The Red Regiment (The Tuesday Club)"
    assert new_game.having("href", f"/new?scenario={ids['scenario']}")
    assert ben.read(f"/scenarios/{club.a_scenario(club.referee)}").having("value", ids["force"])
    for kind, document_id in ids.items():
        assert ben.read(f"/{kind}s").having("href", f"/{kind}s/{document_id}")
        assert ben.read(f"/{kind}s/{document_id}").having("data-print")
        assert browser(club.outsider).get(f"/{kind}s/{document_id}").status_code == 404


@pytest.mark.parametrize("game", SMALL)
def test_a_scenario_of_any_game_can_be_read_in_the_library(club, browser, game):
    for body in ({"game": game}, {"copy_of": SMALL[game]}):
        entry = club.put_in(club.member, club.do(club.member, "POST", "/scenarios", **body)["id"])
        page = browser(club.referee).read(f"/scenarios/{entry}")
        assert ("No units yet" in page.source) == ("game" in body)
        assert not page.having("id", "editor")
