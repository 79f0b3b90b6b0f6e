"""Pasting a roster on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CELLS = "Name\tType\tQuality\tPaint\nGreencoats\tPike\telite\tgreen\nThe guns\tSakr\n"


def test_a_player_pastes_a_roster_sees_the_bad_cell_mends_it_and_imports_it(person):
    player = person(phone=True)
    player.page.goto("/forces")
    player.press("#sheet-read")
    expect(player("#sheet-preview")).to_contain_text("There is nothing to read.")
    player("#sheet-cells").fill(CELLS)
    player("#sheet-game").select_option("portable")
    player.press("#sheet-read")
    expect(player("#sheet-preview .faults .broken")).to_contain_text("Row 3, column B (Type)")
    expect(player(".as-read .error")).to_have_text("Sakr")
    expect(player("#heading")).to_be_focused()
    expect(player("#sheet-keep")).to_have_count(0)
    assert not player.scrolls_sideways
    found = Axe().run(player.page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []

    player("#sheet-cells").fill(CELLS.replace("Sakr", "Saker"))
    player.press("#sheet-read")
    player("#sheet-name").fill("Hampden's")
    player.press("#sheet-keep")
    player.arrive(r"/forces/\w{32}")
    expect(player("h1")).to_have_text("Hampden's")
