"""The scenario editor, by mouse, keyboard and touch."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import centre
from tests.support.scenarios import a_picture


def saved(player):
    player.page.wait_for_function("() => !document.querySelector('#editor[aria-busy]')")
    return json.loads(player("#state").get_attribute("data-scenario"))


def on_table(player, x, y):
    """Where a place of the 48 by 36 table is on the screen."""
    box = player("#map .t-cloth").bounding_box()
    return box["x"] + box["width"] * x / 48, box["y"] + box["height"] * (1 - y / 36)


def drag(player, start, *way):
    player.page.mouse.move(*start)
    player.page.mouse.down()
    for point in way:
        player.page.mouse.move(*point, steps=2)
    player.page.mouse.up()


def near(points):
    return [[round(x), round(y)] for x, y in points]


def test_a_table_is_drawn_over_a_picture_and_played(person):
    me = person()
    keys = me.page.keyboard
    me.page.goto("/scenarios")
    me("#game").select_option("stargrunt")
    me.press(me.named("New scenario"))
    me.arrive(r"/scenarios/\w+")

    me.press("#brush-light-woods")
    drag(me, *(on_table(me, *at) for at in ((4, 12), (12, 12), (12, 20), (4, 20))))
    me.named("Name", "textbox").fill("Hag Wood")
    keys.press("Tab")
    assert saved(me)["table"]["features"][0]["name"] == "Hag Wood"

    me("#brush-wall").press("Enter")
    for key in ("Enter", "ArrowRight", "ArrowRight", "Enter", "f", "Escape"):
        keys.press(key)
    assert saved(me)["table"]["features"][1]["points"] == [[24, 18], [26, 18]]
    for key in ("ArrowUp", "ArrowUp", "Control+z"):
        keys.press(key)
    assert saved(me)["table"]["features"][1]["points"] == [[24, 19], [26, 19]]

    for side, force in enumerate(("farm-patrol/marines", "farm-patrol/militia")):
        me.press(f"#part-side-{side} > summary")
        me(f"#force-{side}").select_option(force)
    saved(me)
    drag(me, centre(me(".handle.unit .grip").first), on_table(me, 40, 15))
    assert near([saved(me)["forces"]["blue"]["units"][0]["at"]]) == [[40, 15]]
    expect(me("#faults")).to_contain_text("too far forward")
    me.press("#undo")
    expect(me("#faults")).to_be_empty()

    me.press("#part-table > summary")
    me("#picture").set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": a_picture()})
    me.press(me.named("Scale by two points"))
    for x in (4, 44):
        me.page.mouse.click(*on_table(me, x, 10))
    me("#distance").fill("50")
    keys.press("Enter")
    assert round(saved(me)["picture"]["width"]) == 60
    found = Axe().run(me.page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []

    phone = person(phone=True)
    phone.context.add_cookies(me.context.cookies())
    phone.page.goto(me.page.url)
    phone.press("#brush-building")
    for at in ((30, 10), (38, 16)):
        phone.page.touchscreen.tap(*on_table(phone, *at))
    phone.press("#finish")
    assert near(saved(phone)["table"]["features"][2]["points"]) == [[30, 10], [38, 10], [38, 16], [30, 16]]
    assert not phone.scrolls_sideways

    me.press("#play")
    me("#side-red").select_option("computer")
    me.press(me.named("Start the battle"))
    expect(me.at_the_table()("#map .underlay")).to_be_visible()
    expect(me("#map")).to_contain_text("Hag Wood")
