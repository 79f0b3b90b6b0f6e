from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from app.accounts.leaving import delete_account
from app.clubs import members
from app.db import clubs
from app.engine.errors import Refusal
from app.resolver.door import Resolver
from app.resolver.errors import NotFound
from tests.clubs.people import site_of
from tests.support.accounts import found_club, sign_up
from tests.support.api import refused


def seat(person):
    return f"members/{person.account.id}"


def test_a_club_is_founded_renamed_and_deleted(club):
    founded = club.do(club.member, "POST", "/clubs", name="  The   Levellers ")
    path = f"/clubs/{founded['id']}"
    assert (founded["name"], founded["role"]) == ("The Levellers", "organiser")
    club.do(club.member, "PATCH", path, name="The Diggers")
    mine = [(each["name"], each["role"]) for each in club.do(club.member, "GET", "/clubs")]
    assert mine == [("The Tuesday Club", "member"), ("The Diggers", "organiser")]
    club.do(club.member, "DELETE", path)
    refused(club.send(club.member, "GET", path), 404)


def test_a_name_must_be_one_short_line(club):
    for name in ("", " ", "x" * 61, "a\x07", "a\u202eb"):
        refused(club.send(club.organiser, "POST", "/clubs", name=name), 422)
        refused(club.send(club.organiser, "PATCH", name=name), 422)
    assert [each["name"] for each in club.do(club.organiser, "GET", "/clubs")] == ["The Tuesday Club"]


def test_only_an_organiser_runs_the_club(club):
    link = club.invite()
    acts = [
        ("PATCH", "", {"name": "Mine"}),
        ("DELETE", "", {}),
        ("PATCH", seat(club.member), {"role": "organiser"}),
        ("DELETE", seat(club.organiser), {}),
        ("GET", "invitations", {}),
        ("POST", "invitations", {}),
        ("DELETE", f"invitations/{link['id']}", {}),
    ]
    for who, status in ((club.referee, 403), (club.member, 403), (club.outsider, 404), (None, 401)):
        for method, path, body in acts:
            refused(club.send(who, method, path, **body), status)
    assert club.roles() == {"Ann": "organiser", "Ben": "referee", "Cat": "member"}


def test_the_only_organiser_must_hand_over_before_stepping_down_or_leaving(club):
    ann = club.organiser
    assert "only organiser" in refused(club.send(ann, "PATCH", seat(ann), role="referee"), 422)["detail"]
    assert "only organiser" in refused(club.send(ann, "DELETE", seat(ann)), 422)["detail"]
    club.do(ann, "PATCH", seat(club.member), role="organiser")
    club.do(ann, "DELETE", seat(ann))
    assert club.roles() == {"Ben": "referee", "Cat": "organiser"}


def test_the_last_member_to_leave_takes_the_club_along(club):
    club.do(club.member, "DELETE", seat(club.member))
    club.do(club.organiser, "DELETE", seat(club.referee))
    refused(club.send(club.referee, "GET"), 404)
    assert club.roles(club.organiser) == {"Ann": "organiser"}
    club.do(club.organiser, "DELETE", seat(club.organiser))
    with club.database.reading() as connection:
        assert clubs.name_of(connection, club.id) is None


def test_a_deleted_organisers_club_passes_to_a_referee_then_a_member_and_then_goes(club):
    delete_account(club.site.resolver, club.organiser.account.id)
    assert club.roles() == {"Ben": "organiser", "Cat": "member"}
    delete_account(club.site.resolver, club.referee.account.id)
    assert club.roles() == {"Cat": "organiser"}
    delete_account(club.site.resolver, club.member.account.id)
    with club.database.reading() as connection:
        assert clubs.name_of(connection, club.id) is None


def test_limits_on_clubs_and_members(club, monkeypatch):
    join = f"/clubs/join/{club.invite()['token']}"
    monkeypatch.setattr(members, "MAX_CLUB_MEMBERS", 3)
    assert "full" in refused(club.send(club.outsider, "POST", join), 422)["detail"]
    monkeypatch.setattr(members, "MAX_CLUBS", 2)
    club.do(club.member, "POST", "/clubs", name="A second")
    assert "2 clubs" in refused(club.send(club.member, "POST", "/clubs", name="A third"), 422)["detail"]


def at_once(*acts):
    gate = Barrier(len(acts))

    def attempt(act):
        gate.wait()
        try:
            act()
        except Refusal:
            return False
        return True

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(attempt, acts))


def test_on_each_database_two_organisers_cannot_both_go_and_a_null_is_not_found(database, library):
    site = site_of(Resolver(database, library))
    ann, ben, cat = (sign_up(database) for _ in range(3))
    a, b = ann.account, ben.account

    def leave_all(account):
        with database.writing() as connection:
            clubs.leave_all(connection, account.id)

    ways = [
        lambda me, other: site.clubs.remove_member(me, club_id, me.id),
        lambda me, other: site.clubs.remove_member(me, club_id, other.id),
        lambda me, other: site.clubs.set_role(me, club_id, other.id, "member"),
        lambda me, other: leave_all(me),
    ]
    for way in ways * 3:
        club_id = found_club(database, ann, ben, cat)
        site.clubs.set_role(a, club_id, b.id, "organiser")
        assert any(at_once(lambda way=way: way(a, b), lambda way=way: way(b, a)))
        assert [each.role for each in site.clubs.members(cat.account, club_id)].count("organiser") == 1

    club_id = site.clubs.found(a, "Sound").id
    for act in (
        lambda: site.clubs.delete(a, "\0"),
        lambda: site.clubs.set_role(a, club_id, "\0", "member"),
        lambda: site.invitations.revoke(a, club_id, "\0"),
        lambda: site.invitations.accept(a, "\0"),
        lambda: site.libraries.put_in(a, club_id, "\0"),
        lambda: site.libraries.take_out(a, club_id, "\0"),
        lambda: site.rule_sets.delete(a, club_id, "\0"),
    ):
        with pytest.raises(NotFound):
            act()
