"""A player who comes back watches what they missed, and then plays on."""

from playwright.sync_api import expect

from tests.support.browser import DESK, PHONE


def step_forward(player, unit):
    """Gives where it was drawn, and where it is now."""
    start = player(f"#unit-{unit}").get_attribute("style")
    player.press(f"#unit-{unit}")
    player.press("#map .spot")
    end = player(f"#unit-{unit}").get_attribute("style")
    assert start != end
    return start, end


def length(player):
    return int(player("#state").get_attribute("data-length"))


def having_seen(player, entries):
    return player.page.expect_response(lambda reply: reply.request.post_data == f"upto={entries}")


def sees(player, unit, place):
    expect(player(f"#unit-{unit}")).to_have_attribute("style", place)


def test_missed_moves_are_played_back_and_hand_over_to_the_live_table(rivals):
    mover, away = rivals
    game = away.page.url
    with having_seen(away, 1 + length(mover)):
        step_forward(mover, "digby")
    away.page.goto("about:blank")
    start, end = step_forward(mover, "ruperts-horse")
    mover.press("#finish")

    # With reduced motion the table is live at once, and playback waits to be asked for.
    away.page.set_viewport_size(PHONE["viewport"])
    away.page.goto(game)
    expect(away("#missed-title")).to_have_text("Since you were last here 2 actions")
    expect(away.named("Watch")).to_be_in_viewport()
    away.page.set_viewport_size(DESK["viewport"])
    sees(away, "ruperts-horse", end)
    away.named("Watch").click()
    sees(away, "ruperts-horse", start)
    expect(away("#battle :is([data-action], [data-pick]):visible")).to_have_count(0)
    away.named("Next action").click()
    sees(away, "ruperts-horse", end)
    away.page.keyboard.press("ArrowLeft")
    sees(away, "ruperts-horse", start)
    away.press("#unit-sandys")
    sees(away, "ruperts-horse", end)
    expect(away("#missed, #map .selected")).to_have_count(0)

    # Otherwise it plays by itself, and a move that comes meanwhile waits for its end.
    mover.page.goto("about:blank")
    start, end = step_forward(away, "sandys")
    mover.page.emulate_media(reduced_motion="no-preference")
    mover.page.clock.install()
    mover.page.clock.pause_at("2100-01-01")
    mover.page.goto(game)
    sees(mover, "sandys", start)
    away.press("#finish")
    mover.page.clock.run_for(1000)
    sees(mover, "sandys", end)
    expect(mover("#playback-place")).to_have_text("Action 1 of 1.")
    expect(mover("#whose-move")).to_be_hidden()
    with having_seen(mover, length(away)):
        mover.page.clock.run_for(5000)
    # Either side may have won the new turn's initiative.
    expect(mover("#whose-move")).to_be_visible()
    expect(mover("#armies")).to_contain_text("Turn 2")
    mover.page.reload()
    expect(mover("#missed")).to_have_count(0)
