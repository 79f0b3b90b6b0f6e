"""Who is told of play, when, and in what words."""

from datetime import datetime

import pytest
from sqlalchemy import event

from app.db import keys, operating
from app.resolver import creation, holding, play
from app.resolver.door import Caller
from app.resolver.seating import Browser
from tests.support.api import ApiGame, fix_seeds
from tests.support.notices import ORIGIN, hand_over, step


def test_exactly_one_notice_by_each_channel_if_the_opponent_moves_after_i_leave(site_on, database, mailbox, hooks):
    site = site_on(database)
    ann = site.person("email", "discord", "slack")
    game = site.game(waiter=ann)
    site.client.get(f"/games/{game.id}", headers={"Cookie": f"sandtable_account={ann.token}"}).raise_for_status()
    assert site.work(seconds=10) == 0
    hand_over(game, game.mover)

    assert site.work(seconds=60) == 0
    assert site.work(seconds=120) == 3
    assert site.work(days=1) == 0

    [mail], seen = mailbox.mails, game.get(game.waiter)
    assert sorted(path.split("/")[1] for path, _ in hooks.posts) == ["discord", "slack"]
    assert mail.recipients == [ann.account.email]
    assert mail["Subject"] == f"Your move in {game.stored.name}"
    assert seen["question"]["prompt"] in mail.text
    assert game.log(game.waiter)[-1]["text"] in mail.text
    assert f"\n{ORIGIN}/games/{game.id}\n" in mail.text
    assert not any(secret in mail.text for secret in (*game.tokens.values(), ann.token))
    assert [each["status"] for each in site.state(ann)["recent"]] == ["sent"] * 3


@pytest.mark.parametrize("move", [step, hand_over])
def test_none_if_i_move_first_even_if_my_go_is_not_over(site, mailbox, hooks, move):
    ann = site.person("email", "discord")
    game = site.game(mover=ann)
    hand_over(game, game.mover)
    while game.get(game.waiter)["my_move"] or game.get(game.mover)["question"]["kind"] != "portable.orders":
        game.follow_hint()
    move(game, game.mover)
    assert game.get(game.mover)["my_move"] == (move is step)

    assert site.work(hours=1) == 2
    assert mailbox.mails == hooks.posts == site.state(ann)["recent"] == []


def test_a_notice_says_when_the_move_is_due_and_what_follows(site, mailbox):
    for deadline in ({"hours": 48, "then": "computer"}, None):
        game = site.game(waiter=site.person("email"), deadline=deadline)
        hand_over(game, game.mover)
        site.work(minutes=2)
        text = mailbox.mails.pop().text
        for move in game.get(game.waiter, "/deadlines")["due"]:
            due = datetime.fromisoformat(move["due_at"])
            assert f"due by {due.day} {due:%b %Y, %H:%M} UTC. After that, the computer plays that go." in text
        assert ("due by" in text) == bool(deadline)


def test_the_home_page_offers_notices_only_to_a_player_who_could_get_them_and_does_not(site, site_on):
    def offered(person):
        site.game(waiter=person)
        return "turn on notices" in person.on(site.client).get("/").raise_for_status().text

    assert [offered(site.person()), offered(site.person("discord"))] == [True, False]
    assert not offered(site_on(site.database, notice_services=()).person())


def test_a_quick_exchange_ends_in_one_notice_of_what_came_after_my_last_order(site, mailbox):
    game = site.game(waiter=site.person("email"))
    game.send(game.mover, "POST", "/talk", json={"text": "Before"}).raise_for_status()
    hand_over(game, game.mover)
    hand_over(game, game.waiter)
    seen = len(game.log(game.waiter))
    hand_over(game, game.mover)
    game.send(game.mover, "POST", "/talk", json={"text": "Over to you"}).raise_for_status()

    assert site.work(hours=1) == 1
    [mail], news = mailbox.mails, [entry["text"] for entry in game.log(game.waiter)[seen:-1]]
    lines = [line.removeprefix("• ") for line in mail.text.splitlines() if line.startswith("• ")]
    assert lines == [*news, f"{game.stored.seats[game.mover].name}: “Over to you”"][-8:]
    assert "Since you last acted" in mail.text


def test_none_for_one_account_that_plays_both_sides(site):
    ann = site.person("discord")
    game = site.game(ann, ann)
    hand_over(game, game.mover)
    assert game.get(game.waiter)["my_move"]
    assert site.work(hours=1) == 0


def test_none_in_hot_seat_play(site):
    ann, sides, cookie = site.person("discord"), site.game().sides, "c" * 43
    wanted = creation.NewGame(scenario="powick-bridge", mine=sides)
    match = creation.create(site.resolver, wanted, Browser(cookie=cookie, device="A test")).match
    waiter = next(seat for seat in match.players if not seat.owes_move)
    site.seat(match, waiter.id, ann)
    caller = Caller(match.id, browser=cookie)
    while (visit := site.resolver.look(caller)).seat.id != waiter.id:
        action = play.computer.hint(visit.match, visit.seat)
        play.act(site.resolver, caller, play.Posted(visit.match.version(visit.seat), action))
    assert site.work(hours=1) == 0


def test_none_when_the_computer_answers_at_once(site):
    ann, sides = site.person("discord"), site.game().sides
    game = ApiGame(site.client, computer=sides[1:])
    site.seat(game, sides[0], ann)
    turn = game.stored.game.progress.turn
    while game.stored.game.progress.turn < turn + 2:
        step(game, sides[0])
    assert site.work(hours=1) == 0


def test_the_notice_goes_to_whoever_now_holds_the_seat(site, mailbox, hooks):
    leaver, reserve = site.person("discord"), site.person("email", name="Bea")
    game = site.game(waiter=leaver)
    hand_over(game, game.mover)
    with site.resolver.locked(game.id) as sitting:
        holding.appoint(sitting, game.waiter, reserve.account)

    site.work(hours=1)
    assert hooks.posts == []
    assert [mail.recipients for mail in mailbox.mails] == [[reserve.account.email]]


def test_none_once_the_account_no_longer_holds_the_seat(site, hooks):
    game = site.game(waiter=site.person("discord"))
    hand_over(game, game.mover)
    with site.database.writing() as connection:
        keys.revoke(connection, game.id, game.waiter, kind="account")
    assert (site.work(hours=1), hooks.posts) == (1, [])


def test_whoever_starts_a_game_is_not_told_that_it_is_their_move(site):
    ann, first = site.person("discord"), site.game().mover
    wanted = creation.NewGame(scenario="powick-bridge", mine=[first], computer=[site.game().waiter])
    match = creation.create(site.resolver, wanted, Browser("c" * 43, account=ann.account)).match
    with site.database.reading() as connection:
        assert [key.seat_id for key in keys.of_account(connection, ann.account.id, match.id)] == [first]
    assert match.seats[first].owes_move
    assert site.work(hours=1) == 0


def test_a_notice_is_undone_with_its_action_and_deleted_with_its_game(site):
    game = site.game(waiter=site.person("discord"))
    caller = Caller(game.id, token=game.tokens[game.mover])
    concession = play.Posted(game.get(game.mover)["version"], {"type": "concede"})
    with pytest.raises(InterruptedError), site.database.together():
        play.act(site.resolver, caller, concession)
        raise InterruptedError
    assert site.work(hours=1) == 0

    play.act(site.resolver, caller, concession)
    with site.database.writing() as connection:
        operating.remove_game(connection, game.id)
    assert site.work(hours=1) == 0


def test_a_vote_and_the_end_are_told_to_the_other_player_alone(site, mailbox, hooks):
    game = site.game(site.person("discord"), site.person("email"))
    game.referee(game.mover, "end_game").raise_for_status()
    site.work(hours=1)
    [mail], proposal = mailbox.mails, game.stored.ledger.proposal
    assert mail["Subject"].startswith("Your vote in ")
    assert proposal.text in mail.text
    assert hooks.posts == []

    game.send(
        game.waiter, "POST", "/referee/votes", json={"proposal": proposal.number, "approve": True}
    ).raise_for_status()
    site.work(hours=1)
    [said] = hooks.said
    assert " is over**" in said
    assert game.stored.game.result.text in said
    assert len(mailbox.mails) == 1


def test_a_withdrawn_proposal_is_not_told(site, hooks):
    game = site.game(waiter=site.person("discord"))
    game.referee(game.mover, "end_game").raise_for_status()
    number = game.stored.ledger.proposal.number
    game.send(game.mover, "POST", "/referee/votes", json={"proposal": number, "approve": False}).raise_for_status()
    assert site.work(hours=1) == 1
    assert hooks.posts == []


def test_games_that_differ_only_in_a_secret_send_the_same_notices(site, hooks, monkeypatch):
    ann, told, secrets = site.person("discord"), [], []
    for whisper in (False, True):
        fix_seeds(monkeypatch)
        game, heard = site.game(waiter=ann, referee=True), []
        for _ in range(2):
            for side in (game.mover, game.waiter):
                while game.get(side)["my_move"]:
                    step(game, side)
                    if whisper:
                        with site.resolver.locked(game.id) as sitting:
                            sitting.note("An ambush is laid.", "play", sitting.match.seats[game.mover], game.mover)
                    heard.append(site.work(hours=1))
        told.append((heard, [said.replace(game.id, "") for said in hooks.said]))
        secrets.append(any("ambush" in entry["text"] for entry in game.log(game.mover)))
        hooks.posts.clear()
    assert secrets == [False, True]
    assert told[0] == told[1]
    assert len(told[0][1]) >= 2


def test_a_channel_that_others_read_gets_no_more_than_a_headline(site, hooks):
    game = site.game(waiter=site.person("discord", brief=True))
    hand_over(game, game.mover)
    site.work(hours=1)
    headline, name, _, link, _ = hooks.said[0].splitlines()
    assert (headline, name) == (f"**Your move in {game.stored.name}**", "For Ann.")
    assert link == f"<{ORIGIN}/games/{game.id}>"


def test_an_action_pays_one_query_and_only_when_the_move_passes(site):
    game, asked, counts = site.game(), [], []

    def note(connection, cursor, statement, *_):
        if "channels" in statement or "notices" in statement:
            asked.append(statement)

    event.listen(site.database._engine, "before_cursor_execute", note)
    try:
        while game.get(game.mover)["my_move"]:
            step(game, game.mover)
            counts.append(len(asked))
    finally:
        event.remove(site.database._engine, "before_cursor_execute", note)
    assert len(counts) > 1
    assert counts == [0] * (len(counts) - 1) + [1]
