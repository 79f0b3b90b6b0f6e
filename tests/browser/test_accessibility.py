"""axe-core finds nothing serious on any page, in light or dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


@pytest.fixture
def findings():
    return []


@pytest.fixture
def audit(findings):
    axe = Axe()

    def audit(player, what):
        # Only colours change with the scheme, so the dark pass needs only the rules about colour.
        colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
        for scheme, rules in (("dark", colours), ("light", {})):
            player.page.emulate_media(color_scheme=scheme)
            found = axe.run(player.page, options={"resultTypes": ["violations"]} | rules).response["violations"]
            findings.extend(
                f"{what}, {scheme}: {each['id']} at {node['target']}: {node['failureSummary']}"
                for each in found
                if each["impact"] in ("serious", "critical")
                for node in each["nodes"][:3]
            )

    return audit


def test_the_pages_of_a_real_table(person, audit, findings):
    player = person(phone=True).start(parliament="me", played_on="table", dice="typed").at_the_table()
    player.press("#unit-digby")
    audit(player, "a unit's card")
    for target in (player.named("Charge"), "#options button", "#choices .asks > button"):
        player.press(target)
    audit(player, "dice, and a correction")
    player.page.goto(f"{player.page.url}/screen")
    audit(player, "the big screen")
    assert not findings, "\n".join(findings)


def test_the_pages_around_a_game(person, audit, findings):
    player = person().start()
    audit(player, "seats")
    for path in (player.link("parliament"), "/", "/new", "/rules", "/rules/portable", "/odds", "/recover", "/nowhere"):
        player.page.goto(path)
        audit(player, path)
    assert not findings, "\n".join(findings)


@pytest.mark.parametrize("phone", [False, True], ids=["desk", "phone"])
def test_the_battle_page_from_first_order_to_replay(person, audit, findings, phone):
    player = person(phone).start(parliament="me", dice="typed").at_the_table()
    player.say("Good luck.")
    player.press("#unit-ruperts-horse")
    player.press(".map-key > summary")
    audit(player, "a unit picked, with the key")
    player.page.keyboard.press("Escape")
    player.press("#unit-sandys")
    audit(player, "the odds")
    player.press("#panel .confirm")
    for _ in range(2):
        player.press("#choices button")
    player("#say input").fill(" ")
    player.press("#say button")
    expect(player("#notice")).not_to_be_empty()
    audit(player, "a question, with a notice")
    player.press("#notice button")
    player.press("#menu > summary")
    audit(player, "the menu")
    player.press(player.named("Concede"))
    audit(player, "the result")
    player.press(player.named("Watch the replay", "link"))
    audit(player.arrive("/log"), "the replay")
    player.page.goto(player.page.url.replace("/log", "/report"))
    audit(player, "the report")
    assert not player.scrolls_sideways
    assert not findings, "\n".join(findings)


def test_the_artillery_phase_and_the_referees_tools(person, audit, findings):
    player = person().start("marston-moor", royalists="me", referee="me").at_the_table()
    audit(player, "laying the guns")
    player.page.goto(f"{player.page.url}/console?unit=cromwell")
    for tool in ("markers", "modules", "game"):
        player.press(f"#tool-{tool} > summary")
    audit(player, "the referee's tools")
    assert not findings, "\n".join(findings)
