"""A club night, from two rosters to a result, by pointer alone."""

import re
from math import dist

from playwright.sync_api import expect

from tests.browser.test_accessibility import audit, findings  # noqa: F401

ROSTER = """\
[Force]
Game,Name
Stargrunt,{name}

[Units]
Name,Quality
{name},Veteran

[Figures]
Unit,Figures,Arms
{name},5,Gauss rifle
"""
SQUADS = ("Lancers", "Guards")


def tap(person, x, y):
    """A place on the table, in inches from its south-west corner."""
    box = person("[data-extent]").bounding_box()
    width, depth = map(float, person("[data-extent]").get_attribute("data-extent").split())
    person.page.mouse.click(box["x"] + box["width"] * x / width, box["y"] + box["height"] * (1 - y / depth))
    person.settle()


def where(person, unit):
    return tuple(map(float, person(f"#unit-{unit}").get_attribute("data-at").split(",")))


def import_rosters(referee):
    for name in SQUADS:
        referee.page.goto("/forces")
        roster = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": ROSTER.format(name=name).encode()}
        referee("#sheet-file").set_input_files(roster)
        referee.press("#sheet-read")
        referee.press("#sheet-keep")
        referee.arrive("/forces/[0-9a-f]{32}")


def draw_up(referee):
    def saved():
        referee.page.wait_for_function("() => !document.querySelector('#editor[aria-busy]')")

    referee.page.goto("/scenarios")
    referee("#game").select_option("stargrunt")
    referee.press(referee.named("New scenario"))
    referee.arrive(r"/scenarios/\w+").press("#brush-light-woods")
    for corner in ((5, 20), (15, 20), (10, 28)):
        tap(referee, *corner)
    referee.press("#finish")
    saved()
    for number, name in enumerate(SQUADS):
        referee.press(f"#part-side-{number} > summary")
        referee(f"#force-{number}").select_option(label=name)
        expect(referee(f"#part-side-{number} .picks")).to_contain_text(name)
        saved()
    referee.press("#play")


def test_a_referee_imports_rosters_draws_a_table_overrules_a_move_rewinds_and_ends_it(person, audit, findings):  # noqa: F811
    referee = person()
    import_rosters(referee)
    draw_up(referee)
    for menu, choice in (("side-blue", "friend"), ("side-red", "friend"), ("referee", "me")):
        referee(f"#{menu}").select_option(choice)
    referee("#ask_me").check()
    referee.press(referee.named("Start the battle"))
    blue = person().join(referee.arrive("/seats").link("blue"))
    expect(blue("#ground .t-wood").first).to_be_attached()
    blue.press(blue.named("Deploy"))

    # Red never turns up, so the referee gives its orders.
    referee.press(referee.named("Console", "link"))
    referee.arrive("/console").press("#act-for-red")
    referee.arrive("as=red").press(referee.named("Deploy"))
    expect(blue("#report")).to_contain_text("Turn 1")
    chooser = blue if blue("#choices").count() else referee
    chooser.press("#choices [data-action*=blue]")
    referee.press(referee.named("Back to the console", "link"))

    expect(blue("#whose-move")).to_contain_text("Pick a unit")
    x, y = where(blue, "lancers")
    for inches in (5, 10):
        blue.press("#unit-lancers .face")
        tap(blue, x, y + inches)
        blue.press("#panel .confirm")
    expect(referee.arrive("/console")("#whose-move")).to_contain_text(re.compile("reaction fire, since"))
    halfway = where(referee, "lancers")

    referee.press("#line-lancers button")
    tap(referee, 20, 12)
    referee("#reason").fill("They were told to keep left")
    audit(referee, "the console")
    referee.press(referee.named("Move to the place"))
    expect(blue("#report")).to_contain_text(re.compile("keep left.*move was overruled.*no longer have to", re.S))
    expect(blue("#whose-move")).to_contain_text("Your move")
    assert dist(where(blue, "lancers"), (20, 12)) < 0.3

    referee("#reason").fill("The move was right after all")
    referee.press(referee(".entry").filter(has_text="set off again").get_by_role("button"))
    expect(blue("#whose-move")).to_contain_text("to decide on reaction fire")
    assert where(blue, "lancers") == halfway

    referee.press("#tool-game > summary")
    referee("#reason").fill("Closing time")
    referee("[name=winner]").select_option("blue")
    referee.press(referee.named("End the battle"))
    expect(blue("#result")).to_contain_text("Victory")
    assert not findings, "\n".join(findings)


def test_the_console_on_a_phone(person):
    referee = person(phone=True).start(parliament="me", referee="me").at_the_table()
    referee.page.goto(f"{referee.page.url}/console")
    referee.press("#tool-terrain > summary")
    for cell in ("C3", "C4"):
        referee(f"[data-cell={cell}]").tap(force=True)
    referee("#act-terrain select").select_option("built-up")
    referee("#reason").fill("A farm")
    referee.press(referee.named("Place the terrain"))
    expect(referee("[data-cell=C4]")).not_to_have_class("cell open")
    expect(referee("#reason")).to_have_value("")
    assert not referee.scrolls_sideways
