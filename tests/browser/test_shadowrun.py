"""Shadowrun with a referee and two players, one of them on a phone. Dice are entered by hand, so play never varies."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import audit, findings  # noqa: F401
from tests.support import chases
from tests.support.browser import centre
from tests.support.server import Served
from tests.support.shadowrun import area, foe, held, scenario
from tests.support.shadowrun import person as character


def rider(name, x, y, weapon, skill):
    """Two dice with the weapon, and no Combat Pool."""
    horse = character(f"{name}-horse", x, y, character="horse") | {"profile": None}
    skills = {"riding": 1, skill: 2}
    return [character(name, x, y, mount=f"{name}-horse", skills=skills, arms=[held(weapon)], threat=0), horse]


WEAK = {"body": 1, "quickness": 1, "intelligence": 1, "threat": 0, "skills": {"unarmed-combat": 1}}
JOUST = scenario(
    blue=[*rider("knight", 4, 17, "lance", "pole-arms"), *rider("roper", 14, 6, "lariat", "lariat")],
    red=[foe(22, 17, **WEAK), character("thug", 19, 6, **WEAK)],
    table={"width": 36, "depth": 24, "features": [area("parked-car", 20, 10, 24, 12)]},
    modules=["horses"],
)
GETAWAY = scenario(
    blue=chases.car(20, skills={"car": 2}),
    red=chases.bike(0, skills={"bike": 1}, intelligence=1),
    id="getaway",
    chase={"quarry": "blue", "route": ["open"]},
)


@pytest.fixture(scope="module")
def club(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("club")
    (folder := home / "shadowrun" / "scenarios").mkdir(parents=True)
    for each in (JOUST, GETAWAY):
        (folder / f"{each['id']}.yaml").write_text(json.dumps(each))
    with Served(home) as served:
        yield served
        assert "Traceback" not in served.output


def sit(referee, blue, red, name):
    referee.start(name, blue="friend", red="friend", referee="me", dice="typed")
    blue.join(referee.link("blue"))
    red.join(referee.link("red"))
    referee.go_to_the_battle()


def play_on(blue, red, last, until=None, red_rolls=2):
    """Roll what is asked, Blue always a 5. With `until`, end every action before that character's.

    `last` has just played, so its page is up to date. Gives whoever is then asked.
    """
    while not last("#result").count():
        last = last if last("#state.yours").count() else red if last is blue else blue
        expect(last("#state.yours")).to_be_visible()
        if last("#choices button").count():
            last.press(last("#choices button").nth(4 if last is blue else red_rolls - 1))
        elif until and last("#action-left > b").inner_text() != until:
            last.press("#finish")
        else:
            break
    return last


def order(player, name):
    player.press(player("#panel").get_by_role("button", name=name).first)


def test_a_lance_charge_a_rope_and_a_getaway(person, club, audit, findings):  # noqa: F811
    referee, blue, red = person(at=club), person(at=club), person(phone=True, at=club)
    sit(referee, blue, red, "test")
    blue.page.reload()
    play_on(blue, red, blue.at_the_table(), until="Knight")
    expect(referee("#track .now")).to_contain_text("Knight")

    metre, mouse = blue("[data-extent]").bounding_box()["width"] / 36, blue.page.mouse
    x, y = centre(blue("#unit-knight .t-models"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 15 * metre, y, steps=4)
    mouse.up()
    expect(blue(".card h2")).to_contain_text("Run 15")
    blue.press(".confirm")
    blue.press("#unit-foe .face")
    expect(blue(".card h2")).to_have_text("Strike Foe (lance)")
    blue.press("#working summary")
    audit(blue, "a charge, with the target's sheet")
    blue.press(".confirm")
    last = play_on(blue, red, blue)
    expect(referee("#report")).to_contain_text("HO-19")
    expect(red("#unit-foe .t-status")).to_have_text("D")
    expect(red("#report summary:has-text('Knight attacked Foe') [data-outcome=success]")).to_have_count(2)

    play_on(blue, red, last, until="Roper")
    blue("#unit-thug").focus()
    for _ in ("the target", "the throw"):
        blue.page.keyboard.press("Enter")
        blue.settle()
    play_on(blue, red, blue, until="Thug")
    expect(red("#unit-thug")).to_contain_text("Entangled 2")
    expect(referee(".t-sr-tether")).to_have_count(1)
    red.press("#working summary")
    assert not red.scrolls_sideways
    order(red, "Struggle free")
    red.press(".confirm")
    play_on(blue, red, red, red_rolls=5)
    expect(blue("#report")).to_contain_text("Thug broke free")
    expect(referee(".t-sr-tether")).to_have_count(0)

    referee.press("#open-tools")
    referee.arrive("/console").press("#tool-dice > summary")
    referee.press("#tool-call-damage summary")
    referee("#reason").fill("A spell")
    for field, value in {"unit": "thug", "level": "D", "resisted": "none"}.items():
        referee(f"#tool-call-damage [name='values.{field}']").select_option(value)
    referee.press("#tool-call-damage button")
    expect(blue("#result h2")).to_have_text("Victory")

    sit(referee, blue, red, "getaway")
    expect(referee(".sr-metres")).to_have_text("20\N{NO-BREAK SPACE}m")
    red.press("#unit-ace .face")
    expect(red(".card h2")).to_have_text("Pursue Car")
    order(red, "Fight")
    audit(red, "a manoeuvre, on a phone")
    red.press(".confirm")
    expect(blue("#report")).to_contain_text("sealed answer")
    expect(blue("#report")).not_to_contain_text("Fight Car")
    blue.press(".confirm")
    last = play_on(blue, red, blue)
    # Two successes at the Americar's speed of 35.
    expect(referee(".sr-metres")).to_have_text("90\N{NO-BREAK SPACE}m")
    while not last("#result").count():
        if last("#panel").get_by_role("button", name="Keep control").count():
            order(last, "Keep control")
            last.press(".confirm")
        else:
            last.press("#finish")
        last = play_on(blue, red, last, red_rolls=1)
    expect(blue("#whose-move")).to_have_text("Blue won: they got away.")
    expect(referee("#unit-ace")).to_contain_text("Escaped")
    assert not findings, "\n".join(findings)
