from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Battles are played at low priority, so a busy machine keeps them waiting.
PATIENCE_MS = 120_000


def test_an_author_measures_a_module_cancels_and_replays_a_battle(person):
    author = person(phone=True)
    author.page.goto("/lab")
    author("#games").fill("1000")
    author("#minutes").fill("5")
    author.press(author.named("Start the run"))
    expect(author("#wins")).to_contain_text("Won by Royalists", timeout=PATIENCE_MS)
    expect(author("progress")).to_be_visible()
    author.press(author.named("Cancel"))
    expect(author("#verdict")).to_contain_text("Cancelled after")
    expect(author("#rules")).to_contain_text("Two schools of horse")
    assert not author.scrolls_sideways
    assert not Axe().run(author.page).response["violations"]

    author.press(author.named("Replay battle 1: With it"))
    author.page.wait_for_url("**/log?entry=2", timeout=PATIENCE_MS)
    expect(author("#lines")).to_contain_text("as gallopers")
