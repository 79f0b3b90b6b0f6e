from datetime import UTC, datetime, timedelta

from app.clubs import invitations
from app.db import invitations as rows
from tests.support.accounts import sign_up
from tests.support.api import refused


def join(link):
    return f"/clubs/join/{link['token']}"


def travel(monkeypatch, moment):
    monkeypatch.setattr(invitations, "datetime", type("Clock", (), {"now": staticmethod(lambda zone: moment)}))


def test_a_link_gives_its_role_to_any_number_of_people_and_looking_changes_nothing(club):
    link, before = club.invite(role="referee"), club.roles()
    assert link["url"] == f"http://testserver{join(link)}"
    for who in (None, club.outsider):
        offer = club.do(who, "GET", join(link))
        assert (offer["club"], offer["role"], offer["made_by"]) == ("The Tuesday Club", "referee", "Ann")
    refused(club.send(None, "POST", join(link)), 401)
    assert club.roles() == before
    for who in (club.outsider, sign_up(club.database, "Eve"), club.organiser, club.member):
        assert club.do(who, "POST", join(link))["id"] == club.id
    assert club.roles() == before | {"Dan": "referee", "Eve": "referee"}


def test_a_link_lasts_its_days_and_then_makes_room(club, monkeypatch):
    start = datetime(2030, 1, 1, 12, tzinfo=UTC)
    monkeypatch.setattr(invitations, "MAX_INVITATIONS", 1)
    travel(monkeypatch, start)
    link = club.invite(days=2)
    travel(monkeypatch, start + timedelta(days=2, seconds=-1))
    assert club.do(None, "GET", join(link))["expires_at"] == "2030-01-03T12:00:00Z"
    refused(club.send(club.organiser, "POST", "invitations"), 422)
    travel(monkeypatch, start + timedelta(days=2))
    refused(club.send(club.outsider, "POST", join(link)), 404)
    assert club.do(club.organiser, "GET", "invitations") == []
    club.invite()


def test_a_revoked_link_is_dead_and_those_who_used_it_stay(club):
    link = club.invite()
    club.do(club.outsider, "POST", join(link))
    refused(club.send(club.outsider, "DELETE", f"/clubs/{club.other_id}/invitations/{link['id']}"), 404)
    club.do(club.organiser, "DELETE", f"invitations/{link['id']}")
    refused(club.send(sign_up(club.database), "POST", join(link)), 404)
    assert club.roles()["Dan"] == "member"


def test_links_die_when_their_maker_stops_being_an_organiser(club):
    for person, method, body in ((club.referee, "PATCH", {"role": "referee"}), (club.member, "DELETE", {})):
        seat = f"members/{person.account.id}"
        club.do(club.organiser, "PATCH", seat, role="organiser")
        link = club.do(person, "POST", "invitations", role="organiser")
        club.do(club.organiser, method, seat, **body)
        refused(club.send(None, "GET", join(link)), 404)


def test_removing_a_member_revokes_the_clubs_links_but_leaving_does_not(club):
    links = [club.invite(), club.invite(role="referee")]
    elsewhere = club.do(club.outsider, "POST", f"/clubs/{club.other_id}/invitations")
    club.do(club.member, "DELETE", f"members/{club.member.account.id}")
    club.do(club.member, "POST", join(links[0]))
    club.do(club.organiser, "DELETE", f"members/{club.member.account.id}")
    for link in links:
        refused(club.send(club.member, "POST", join(link)), 404)
    club.do(club.member, "POST", join(elsewhere))
    assert club.do(club.member, "POST", join(club.invite()))["id"] == club.id


def test_only_a_hash_is_kept_so_only_the_sign_in_that_made_a_link_sees_it_again(club):
    link = club.invite()
    club.do(club.organiser, "PATCH", f"members/{club.member.account.id}", role="organiser")
    assert club.do(club.organiser, "GET", "invitations") == [link]
    assert club.do(club.member, "GET", "invitations") == [link | {"token": None, "url": None}]
    with club.database.reading() as connection:
        (row,) = rows.live(connection, datetime.now(UTC), club_id=club.id)
    assert link["token"] not in repr(row)


def test_a_link_needs_a_real_role_and_a_sensible_life(club):
    for body in ({"days": 0}, {"days": 91}, {"days": 10**18}, {"days": True}, {"role": "king"}):
        refused(club.send(club.organiser, "POST", "invitations", **body), 422)
    assert club.do(club.organiser, "GET", "invitations") == []
