"""A Dirtside battle by pointer alone. The dice are entered by hand, so it always goes the same way."""

import json
from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import audit, findings  # noqa: F401
from tests.browser.test_stargrunt import drag, where
from tests.support.dirtside import scenario, tanks, teams
from tests.support.server import Served

WIDTH, DEPTH = 36, 24
CROSSING = scenario(
    blue=[tanks("dozer", 7, 9.2, 2), tanks("hunters", 30, 6, 2, "hunter-submarine")],
    # Red has more units, so Blue chooses who goes first.
    red=[
        tanks("guard", 7, 21),
        teams("sappers", 17, 21, role="engineer"),
        tanks("lurker", 30, 16, 1, "hunter-submarine"),
    ],
    blue_force={"zone": 10},
    red_force={"zone": 16},
    table={
        "width": WIDTH,
        "depth": DEPTH,
        "features": [
            {"kind": "water", "points": [[24, -1], [37, -1], [37, 25], [24, 25]]},
            {"kind": "stream", "points": [[12, 25], [13, 17], [24, 17]], "width": 1},
            {"kind": "bridge", "name": "Mill Bridge", "points": [[17, 15.5], [17, 18.5]], "width": 1.2},
        ],
    },
    defender="red",
    conditions={"water": "clear"},
    modules=["engineering", "underwater"],
)


@pytest.fixture
def club(chromium, tmp_path):
    (folder := tmp_path / "dirtside" / "scenarios").mkdir(parents=True)
    (folder / "test.yaml").write_text(json.dumps(CROSSING))
    with Served(tmp_path) as served:
        yield served
        assert "Traceback" not in served.output


def tap(player, x, y):
    player.page.evaluate("scrollTo(0, 0)")
    table = player("[data-extent]").bounding_box()
    place = table["x"] + table["width"] * x / WIDTH, table["y"] + table["height"] * (1 - y / DEPTH)
    (player.page.touchscreen.tap if player.phone else player.page.mouse.click)(*place)
    player.settle()


def press(player, *names):
    for name in names:
        player.press(player("#battle").get_by_role("button", name=name).and_(player("button")).first)


def roll(player, *faces):
    """A face of a die, or the name of a chit."""
    for face in faces:
        player.press(player("#choices").get_by_role("button", name=str(face), exact=True).first)


def test_breach_a_ditch_under_fire_blow_a_bridge_and_sink_a_silent_boat(person, club, audit, findings):  # noqa: F811
    player = person(at=club).start("test", red="me", dice="typed").at_the_table()
    press(player, "Expedient ditch")
    tap(player, 2, 10)
    tap(player, 12, 10)
    press(player, "Charges on a bridge")
    tap(player, 17, 17)
    audit(player, "the obstacle plan")
    press(player, "Put the plan forward")
    drag(player, "#unit-guard .face", -1, 0)
    press(player, "Deploy", "Deploy")
    player.press("#choices [data-action*=blue]")
    assert dist(where(player, "guard"), (6, 21)) < 0.2

    player.press("#unit-dozer .face")
    press(player, "Breach")
    player.press(player.named("Who", "group").get_by_role("button", name="Dozer 2"))
    player.press("#panel .confirm")
    roll(player, 8)
    expect(player("#panel .card")).to_contain_text("Lurker fires at Dozer")
    player.press(player.named("Who fires", "group").get_by_role("button", name="Guard"))
    expect(player("#panel .card")).to_contain_text("Guard fires at Dozer")
    audit(player, "opportunity fire")
    player.press("#panel .confirm")
    roll(player, 8, 1)
    press(player, "Hold fire", "End activation")
    expect(player("#map .t-lane")).to_have_count(1)
    expect(player("#map .t-ditch")).to_have_count(2)

    player.press("#unit-lurker .face")
    press(player, "Run silent", "Confirm")
    roll(player, 8)
    expect(player("#unit-lurker [href$=silent]")).to_have_count(1)

    player.press("#unit-hunters .face")
    player.press("#unit-lurker .face")
    expect(player(".ds-shots")).to_contain_text("silent")
    player.press(player.named("Who", "group").get_by_role("button", name="Hunters 2"))
    player.press("#panel .confirm[data-action*=sweep]")
    roll(player, 1, 1, 8)
    expect(player("#unit-lurker [href$=silent]")).to_have_count(0)
    player.press("#unit-lurker .face")
    press(player, "Change the shot of Hunters 2", "MDC/3")
    player.press("#panel .confirm")
    roll(player, 1, 8, "red 3", "yellow 2", "green 1")
    expect(player("#unit-lurker")).to_have_count(0)
    expect(player("#report summary").get_by_role("img", name="drew yellow 2")).to_have_text("Y2")
    audit(player, "the chits")
    press(player, "End activation")

    player.press("#unit-sappers .face")
    press(player, "Mill Bridge", "Confirm")
    expect(player("#map .t-bridge")).to_have_count(0)
    expect(player("#map .t-rocks")).to_have_count(1)
    assert not findings, "\n".join(findings)


def test_a_platoon_moves_and_one_tank_is_put_apart_on_a_phone(person, club, audit, findings):  # noqa: F811
    player = person(phone=True, at=club).start("test", red="me").at_the_table()
    press(player, "Put the plan forward", "Deploy", "Deploy")
    player.press("#choices [data-action*=blue]")
    press(player, "Dozer")
    tap(player, 14, 6)
    press(player, "Dozer 2")
    tap(player, 14, 4)
    audit(player, "a move")
    assert not player.scrolls_sideways
    paths = json.loads(player("#panel .confirm").get_attribute("data-action"))["paths"]
    assert dist(paths["dozer-1"][-1], (13.1, 6)) < 0.5
    assert dist(paths["dozer-2"][-1], (14, 4)) < 0.3
    press(player, "Confirm")

    player.press(player.named("Who fires", "group").get_by_role("button", name="Guard"))
    tap(player, 10, 6.5)
    shot = json.loads(player("#panel .confirm").get_attribute("data-action"))
    assert (shot["unit"], shot["mover"]) == ("guard", "dozer-2")
    press(player, "Hold fire")
    assert dist(where(player, "dozer"), (13.5, 5)) < 0.5
    assert not findings, "\n".join(findings)
