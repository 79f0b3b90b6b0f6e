"""A Stargrunt skirmish by pointer alone. The dice are entered by hand, so it always goes the same way."""

import json
import re
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect
from shapely import box

from tests.browser.test_accessibility import audit, findings  # noqa: F401
from tests.support.browser import centre
from tests.support.server import Served
from tests.support.stargrunt import area, scenario, squad

SKIRMISH = scenario(
    blue=[squad("riders", 8, 4, size=2, traits=["mcv-wheeled", "mcv-cfe"]), squad("stormers", 28, 14, size=2)],
    # Red always has more units, so Blue chooses who goes first.
    red=[squad("guard", 10, 19), squad("picket", 28, 19, 1), squad("reserve", 19, 22, 2), squad("cooks", 3, 22, 2)],
    blue_force={"zone": 15},
    red_force={"zone": 6},
    table={"width": 36, "depth": 24, "features": [area("bushes", 14, 3, 20, 8)]},
    modules=["mech-cavalry"],
)


@pytest.fixture
def club(chromium, tmp_path):
    (folder := tmp_path / "stargrunt" / "scenarios").mkdir(parents=True)
    (folder / "test.yaml").write_text(json.dumps(SKIRMISH))
    with Served(tmp_path) as served:
        yield served
        assert "Traceback" not in served.output


def where(player, unit):
    return tuple(map(float, player(f"#unit-{unit}").get_attribute("data-at").split(",")))


def drag(player, selector, east, north):
    inch = player("[data-extent]").bounding_box()["width"] / SKIRMISH["table"]["width"]
    (x, y), mouse = centre(player(selector).first), player.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + east * inch, y - north * inch, steps=4)
    mouse.up()
    player.settle()


def roll(player, *faces):
    """Those faces first. After them Blue rolls its best and Red its worst, and any other choice is the first."""
    faces = list(faces)
    while (choices := player("#choices button")).count():
        is_die = choices.first.inner_text() == "1"
        best = is_die and player("#state").get_attribute("data-seat") == "blue"
        player.press(choices.nth(faces.pop(0) - 1) if is_die and faces else choices.last if best else choices.first)


def test_deploy_mount_move_fire_assault_and_flee(person, club, audit, findings):  # noqa: F811
    player = person(at=club).start("test", red="me", dice="typed").at_the_table()
    drag(player, "#unit-riders .face", 2, 2)
    audit(player, "deployment")
    player.press(player.named("Deploy"))
    player.press(player.named("Deploy"))
    player.press("#choices [data-action*=blue]")
    assert dist(where(player, "riders"), (10, 6)) < 0.2

    player.press("#unit-riders .face")
    player.press(player("#panel").get_by_role("button", name="Mount"))
    player.press("#panel .confirm")
    expect(player("#unit-riders .t-badge")).to_have_text("Mounted")
    drag(player, "#unit-riders .face", 0, 6)
    drag(player, "#ghost [data-drag]", -1, 0)
    player.press("#panel .confirm")
    # Mounting counts as a move, so this second one offers the enemy a shot.
    expect(player("#panel")).to_contain_text("Guard: Fire")
    player.press(player.named("Hold fire"))
    assert dist(where(player, "riders"), (9.5, 12)) < 0.3

    player.press("#unit-guard .face")
    player.press("#unit-riders .face")
    expect(player("#panel .card").first).to_contain_text(re.compile(r"Suppressed\s*\d+%"))
    audit(player, "the fire line")
    player.press(player("#panel .confirm").get_by_text("Fire"))
    # Only the quality die beats the range die, which suppresses and hurts nobody.
    roll(player, 3, 8, 1)
    expect(player("#unit-riders .t-badge.alarm")).to_have_text("!")
    player.press(player.named("End activation"))

    player.press("#unit-stormers .face")
    player.press("#unit-picket .face")
    player.press("#panel .confirm[data-action*=assault]")
    roll(player, 8, 8)
    expect(player("#unit-picket")).to_have_count(0)
    assert where(player, "stormers")[1] > 17
    player.press(player.named("Finish turn"))
    player.press("#choices [data-action*=blue]")

    player.press("#unit-riders .face")
    expect(player(".t-reach")).to_have_count(0)
    player.press(".t-spot .face")
    player.press("#panel .confirm")
    roll(player)
    x, y = where(player, "riders")
    assert 13 < x < 21
    assert 2 < y < 9
    assert not findings, "\n".join(findings)


def test_a_move_planned_on_the_map_is_made_when_the_go_comes(person, club):
    blue = person(at=club).start("test")
    red = person(at=club).join(blue.link("red"))
    blue.go_to_the_battle()
    for player in (blue, red):
        player.press(player.named("Deploy"))
    blue.press("#choices [data-action*=red]")

    blue.press(blue.named("Plan ahead"))
    for east in (-3, 2):
        drag(blue, "#unit-stormers .face", east, -1)
        blue.press("#panel .confirm")
    expect(blue("#plan li")).to_have_count(2)
    blue.press(blue.named("Remove the last"))
    assert dist(where(blue, "stormers"), (25, 13)) < 0.3
    blue.press(blue.named("End activation"))
    blue.press(blue.named("Done"))
    assert where(blue, "stormers") == where(red, "stormers")
    assert dist(where(red, "stormers"), (28, 14)) < 0.1

    red.press(red.named("Finish turn"))
    assert dist(where(red, "stormers"), (25, 13)) < 0.3


@pytest.mark.parametrize("phone", [False, True], ids=["desk", "phone"])
def test_no_name_on_a_crowded_map_is_covered_by_another(person, phone):
    player = person(phone).start("ridge-assault", rebels="me").at_the_table()
    for _ in ("regulars", "rebels"):
        player.press(player.named("Deploy"))
    names = player("#map").locator(".t-tag .face, .t-place").locator("visible=true")
    boxes = names.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    shapes = [box(each["left"], each["top"], each["right"], each["bottom"]) for each in boxes]
    assert len(shapes) > 15
    assert max(a.intersection(b).area / min(a.area, b.area) for a, b in combinations(shapes, 2)) < 0.2
