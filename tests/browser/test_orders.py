"""One person at the battle page."""

import re

from playwright.sync_api import expect

from tests.support.browser import centre


def drag(player, start, end, **button):
    mouse = player.page.mouse
    mouse.move(*start)
    mouse.down(**button)
    mouse.move(*end, steps=6)
    mouse.up(**button)
    player.settle()


def test_one_click_starts_a_battle_and_the_computer_answers(person):
    player = person()
    player.page.goto("/")
    player.press(player.named("Play the computer now"))
    expect(player.at_the_table()("#whose-move")).to_contain_text("Your move")
    expect(player.page).to_have_title(re.compile("^Your move"))
    player.press("#finish")
    expect(player("#report")).to_contain_text(re.compile("Sandys|Fiennes|Wingate"))
    expect(player("#state.yours, #result")).to_be_visible()


def test_odds_show_before_anything_is_committed(alone):
    before = alone.stamp
    alone.press("#unit-ruperts-horse")
    expect(alone("#unit-sandys .odds")).to_contain_text("%")
    alone.press("#unit-sandys")
    expect(alone("#panel .chance").first).to_contain_text("%")
    expect(alone("#panel .modifier").first).to_be_visible()
    assert alone.stamp == before
    alone.press("#panel .confirm")
    expect(alone("#report .die").first).to_be_attached()
    expect(alone("#take-back")).to_have_count(0)


def test_a_hint_changes_nothing_until_it_is_followed(alone):
    before = alone.stamp
    alone.press("#hint")
    expect(alone("#panel")).to_contain_text("The computer would")
    assert alone.stamp == before
    alone.press("#panel .confirm")
    assert alone.stamp != before
    expect(alone("#panel")).not_to_contain_text("The computer would")


def test_a_move_can_be_taken_back(alone):
    alone.move("wilmot", "C4")
    alone.press("#take-back")
    alone.sees("wilmot", "C2")
    expect(alone("#take-back")).to_have_count(0)


def test_a_counter_is_dragged_to_move_or_to_pick_a_target(alone):
    drag(alone, centre(alone("#unit-wilmot")), centre(alone("[data-cell=H7]")))
    alone.sees("wilmot", "C2")
    drag(alone, centre(alone("#unit-wilmot")), centre(alone("[data-cell=C4]")))
    alone.sees("wilmot", "C4")
    drag(alone, centre(alone("#unit-digby")), centre(alone("[data-cell=F6]")))
    expect(alone("#panel .confirm")).to_be_visible()
    alone.sees("digby", "F2")


def test_the_right_button_drags_nothing(alone):
    drag(alone, centre(alone("#unit-wilmot")), centre(alone("[data-cell=C4]")), button="right")
    expect(alone("#map .selected")).to_have_count(0)
    alone.sees("wilmot", "C2")


def test_zoom_and_pan_survive_an_update(rivals):
    mover, watcher = rivals
    views = [watcher("#map").get_attribute("viewBox")]
    watcher.press(watcher.named("Zoom in"))
    views.append(watcher("#map").get_attribute("viewBox"))
    x, y = centre(watcher("#map"))
    drag(watcher, (x, y), (x + 60, y + 40))
    views.append(watcher("#map").get_attribute("viewBox"))
    assert len(set(views)) == 3
    mover.move("wilmot", "C4")
    watcher.sees("wilmot", "C4")
    expect(watcher("#map")).to_have_attribute("viewBox", views[-1])
    watcher.press(watcher.named("Fit"))
    expect(watcher("#map")).to_have_attribute("viewBox", views[0])


def test_the_ruler_measures_until_it_is_put_away(alone):
    alone.press("#ruler")
    alone.press("#unit-wilmot")
    alone.page.mouse.click(*centre(alone("[data-cell=C5]")))
    expect(alone("#measured")).to_contain_text("C2 to C5: range 3")
    alone.say("Three, I make it.")
    expect(alone("#talk")).to_contain_text("Three")
    expect(alone("#measured")).to_be_visible()
    alone.press("#ruler")
    expect(alone("#measured")).to_have_count(0)
    alone.move("wilmot", "C4")


def test_hot_seat_follows_whoever_is_to_move(alone):
    alone.move("wilmot", "C3")
    alone.press("#finish")
    expect(alone("#whose-move")).to_contain_text("Your move, Parliamentarians")
    alone.move("wingate", "F5")


def test_a_double_click_ends_only_one_turn(alone):
    alone.press("#finish")
    before = alone.stamp
    alone("#finish").hover()
    alone.page.mouse.down(click_count=2)
    alone.page.mouse.up(click_count=2)
    alone.settle()
    assert alone.stamp == before


def test_a_move_and_an_attack_by_keyboard_alone(alone):
    def key(name):
        alone.page.keyboard.press(name)
        alone.settle()

    def tab_to(element_id):
        for _ in range(150):
            if alone.page.evaluate("document.activeElement.id") == element_id:
                break
            alone.page.keyboard.press("Tab")
        expect(alone(f"#{element_id}")).to_be_focused()

    tab_to("unit-wilmot")
    key("Enter")
    expect(alone("#unit-wilmot.selected")).to_be_focused()
    key("ArrowUp")
    expect(alone("#spot-C3, #spot-C1").and_(alone(":focus"))).to_have_count(1)
    cell = alone(":focus").get_attribute("data-at")
    key("Space")
    alone.sees("wilmot", cell)
    tab_to("unit-ruperts-horse")
    key("Enter")
    tab_to("unit-sandys")
    key("Enter")
    expect(alone("#panel .confirm")).to_be_focused()
    key("Enter")
    expect(alone("#report .die").first).to_be_attached()
    expect(alone("#battle :focus")).to_have_count(1)


def test_guns_are_laid_in_secret_and_fire_together(person):
    allies = person().start("marston-moor")
    royalists = person().join(allies.link("royalists"))
    allies.go_to_the_battle()
    royalists.press(royalists("#panel").get_by_role("button", name="Hold fire"))
    allies.press("#unit-royalist-train")
    expect(allies("#panel [aria-pressed=true]")).to_contain_text("Royalist sakers")
    allies.press("#finish")
    expect(allies("#whose-move")).to_contain_text("Waiting for Royalists")
    expect(royalists("#finish")).to_have_text("Hold fire")
    expect(royalists("#report")).not_to_contain_text("Royalist sakers")
    royalists.press("#finish")
    for player in (allies, royalists):
        expect(player("#report")).to_contain_text("Allied culverins fired at Royalist sakers")


def test_a_move_on_the_hex_map(person):
    player = person().start("the-crossing", french="me").at_the_table()
    for _ in range(12):
        if player("#map .ready").count() and player.named("End turn").count():
            break
        player.press("#choices button, #finish")
    player.press(player("#panel").get_by_role("group", name="Still to act").get_by_role("button").first)
    unit = player("#map .selected").get_attribute("id").removeprefix("unit-")
    cell = player("#map .spot").first.get_attribute("data-at")
    player.press(f"#spot-{cell}")
    player.sees(unit, cell)


def test_the_panel_goes_back_to_its_top_for_the_next_choice(alone):
    alone.page.set_viewport_size({"width": 1280, "height": 480})
    alone.press("#unit-ruperts-horse")
    alone.press("#unit-sandys")
    alone("#back").scroll_into_view_if_needed()
    assert alone("#panel").evaluate("panel => panel.scrollTop") > 0
    alone.press("#back")
    assert alone("#panel").evaluate("panel => [panel.scrollTop, panel.scrollHeight > panel.clientHeight]") == [0, True]
