"""Several people at one game, and what happens when a page falls behind."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import Served

MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"


def test_talk_arrives_as_text_and_disturbs_nothing(rivals):
    mover, talker = rivals
    mover.press("#unit-ruperts-horse")
    mover.press("#unit-sandys")
    mover("#say input").press_sequentially("Have at y")
    talker.say(MARKUP)
    expect(mover("#talk")).to_contain_text(f"Nat (Parliamentarians): {MARKUP}")
    expect(mover("#talk img")).to_have_count(0)
    expect(mover("#say input")).to_have_value("Have at y")
    expect(mover("#say input")).to_be_focused()
    mover.press("#panel .confirm")
    expect(talker("#report .die").first).to_be_attached()


def test_talk_leaves_a_hint_and_an_open_menu_alone(rivals):
    mover, talker = rivals
    mover.press("#hint")
    mover.press("#menu > summary")
    talker.say("Take your time.")
    expect(mover("#talk")).to_contain_text("Take your time.")
    expect(mover("#panel")).to_contain_text("The computer would")
    expect(mover.named("Concede")).to_be_visible()


def test_a_refused_message_is_kept_and_its_notice_goes_with_the_next(alone):
    alone("#say input").fill("   ")
    alone.press("#say button")
    expect(alone("#notice")).to_contain_text("cannot be empty")
    expect(alone("#say input")).to_have_value("   ")
    alone.say("Better.")
    expect(alone("#notice")).to_be_empty()


def test_a_stale_page_is_told_so_in_place_and_catches_up(alone):
    alone.page.route("**/stream", lambda route: route.fulfill(content_type="text/event-stream", body=""))
    alone.page.reload()
    alone.press("#unit-digby")
    other_tab = alone.context.new_page()
    other_tab.goto(alone.page.url)
    other_tab.click("#unit-wilmot")
    other_tab.click("#spot-C4")
    expect(other_tab.locator("#take-back")).to_be_visible()
    alone.press("#spot-F3")
    expect(alone("#notice")).to_contain_text("The game has moved on")
    alone.sees("wilmot", "C4")
    alone.sees("digby", "F2")
    alone.move("digby", "F3")
    expect(alone("#notice")).to_be_empty()


def test_a_proxys_error_page_is_not_met_with_silence(alone):
    alone.page.route("**/orders", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), times=1)
    alone.press("#finish")
    expect(alone("#notice")).to_contain_text("could not be reached")
    alone.move("wilmot", "C4")


def test_conceding_shows_each_side_the_result(rivals):
    winner, loser = rivals
    loser.menu("Concede")
    expect(loser("#result h2")).to_have_text("Defeat")
    expect(winner("#result h2")).to_have_text("Victory")
    expect(winner("#finish")).to_have_count(0)


def test_players_agree_on_a_proposal(rivals):
    proposer, other = rivals
    proposer.menu("Propose a change", "link")
    proposer.arrive("/console").press("#unit-digby")
    proposer("[data-cell=G3]").click(force=True)
    proposer.press(proposer.named("Propose: Move to the place"))
    proposer.press(proposer.named("Vote on the battle page", "link"))
    expect(proposer.at_the_table()("#panel")).to_contain_text("Waiting for the other players")
    expect(other("#panel")).to_contain_text("proposed to move Digby")
    other.sees("digby", "F2")
    other.press(other.named("Agree"))
    for player in rivals:
        player.sees("digby", "G3")


def test_a_player_follows_all_that_the_referee_does(person):
    player = person().start(parliament="me", referee="friend")
    referee = person().join(player.link("referee"))
    player.go_to_the_battle().move("wilmot", "C4")
    referee.sees("wilmot", "C4")

    referee.press("#open-tools")
    referee.arrive("/console").press("#unit-digby")
    referee("[data-cell=G3]").click(force=True)
    referee("#reason").fill("Misplaced")
    player.say("Is Digby right?")
    expect(referee("#report")).to_contain_text("Is Digby right?")
    referee.press(referee.named("Move to the place"))
    player.sees("digby", "G3")
    expect(player("#report")).to_contain_text("Misplaced")

    referee.press(referee.named("Let go of Digby"))
    referee.press("#tool-markers > summary")
    referee("[data-cell=E4]").click(force=True)
    referee("#tool-markers [name=label]").fill("Smoke")
    referee("#reason").fill("By the scenario")
    referee.press(referee.named("Place the marker"))
    expect(player("#map .token")).to_contain_text("Smoke")
    expect(player("#report")).to_contain_text("on E4")
    referee("#act-lift select").select_option(label="Smoke on E4")
    referee("#reason").fill("By the scenario")
    referee.press(referee.named("Remove the marker"))
    expect(player("#map .token")).to_have_count(0)

    referee.press("#tool-modules > summary")
    referee("#reason").fill("By the scenario")
    referee.press(referee.named("Switch off"))
    expect(player("#map .badge")).to_have_count(0)

    referee.press(referee.named("Log", "link"))
    referee.arrive("/log").press(referee("#lines button").filter(has_text=re.compile("Wilmot.*C4")))
    expect(referee("#moment")).to_contain_text("C4")
    referee("#reason").fill("A fresh start")
    referee.press(referee.named("Rewind to here"))
    player.sees("digby", "F2")
    player.sees("wilmot", "C4")
    expect(player("#map .badge").first).to_be_attached()

    referee.at_the_table().press("#open-tools")
    referee.arrive("/console").press("#tool-game > summary")
    referee("#reason").fill("Closing time")
    referee("[name=winner]").select_option("parliament")
    referee.press(referee.named("End the battle"))
    expect(player("#result")).to_contain_text("Victory for the Parliamentarians")
    expect(referee("#whose-move")).to_contain_text("Parliamentarians won")


def test_a_recovery_code_moves_the_seat_to_a_new_browser(person):
    lost = person().start()
    code = lost.page.get_by_label("Recovery code").input_value()
    lost.go_to_the_battle()
    found = person(phone=True)
    found.page.goto("/recover")
    found("#code").fill("wrong")
    found.press(found.named("Recover my seat"))
    expect(found("#notice")).to_contain_text("opens no seat")
    found("#code").fill(code.lower())
    found.press(found.named("Recover my seat"))
    found.arrive("/seats").go_to_the_battle().move("wilmot", "C4")
    expect(lost("h1")).to_have_text("This is not your table")


def test_a_page_catches_up_after_the_server_restarts(person, tmp_path):
    with Served(tmp_path) as server:
        mover = person(at=server).start()
        watcher = person(at=server).join(mover.link("parliament"))
        mover.go_to_the_battle().move("wilmot", "C4")
        watcher.sees("wilmot", "C4")
        server.kill()
        expect(watcher("#battle.offline")).to_be_visible()
        mover.press("#unit-digby")
        expect(mover("#notice")).to_contain_text("could not be reached")
        server.start()
        mover.move("digby", "F3")
        watcher.sees("digby", "F3")
        expect(watcher("#battle.offline")).to_have_count(0)


def test_an_update_that_was_lost_on_the_way_is_fetched_again(rivals):
    mover, watcher = rivals
    watcher.page.route("**/table*", lambda route: route.abort(), times=1)
    mover.move("wilmot", "C4")
    watcher.sees("wilmot", "C4")
    expect(watcher("#notice")).to_be_empty()


@pytest.mark.parametrize("script", ["hx-sse.min.js", "viewport.js"])
def test_a_script_that_arrives_late_costs_no_update(rivals, script):
    mover, watcher = rivals
    held = []
    watcher.page.route(f"**/{script}", lambda route: held.append(route))
    watcher.page.reload(wait_until="commit")
    watcher.page.wait_for_function("() => window.htmx && document.querySelector('#stream')")
    mover.move("wilmot", "C4")
    # Gives a stream that opened too soon its chance to announce the move to nobody.
    mover.say("Your go soon.")
    held[0].continue_()
    watcher.sees("wilmot", "C4")
