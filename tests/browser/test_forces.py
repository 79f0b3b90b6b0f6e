"""Building a force on a phone, with taps and typing alone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def test_a_player_designs_a_tank_mends_it_fields_it_and_prints_its_card(person):
    player = person(phone=True)
    page = player.page

    def field(name):
        return page.get_by_label(name, exact=True)

    def press(name, role="button"):
        player.press(player.named(name, role))
        expect(player("#builder[aria-busy]")).to_have_count(0)

    page.goto("/forces")
    player.press(player.named("Build for Dirtside"))
    player.arrive(r"/forces/\w{32}")
    press("The whole force", "link")
    press("Add a design", "link")
    press("Blank design")
    press("Add a weapon")
    # No waiting between these: each must be saved, whatever is still on its way.
    field("Name").fill("Lynx")
    field("Mobility").focus()
    field("Mobility").select_option("fast-tracked")
    field("Power plant").select_option("hmt")
    field("Fire control").select_option("enhanced")
    field("Weapon").select_option("hkp")
    field("Class").fill("3")
    field("Armour").fill("4")
    page.keyboard.press("Tab")
    expect(player("#own-faults")).to_have_text("Fault Lynx: Its armour can be 3 at most. DS-VEH-1")
    expect(player("#own-faults a")).to_have_attribute("href", "/rules/dirtside#DS-VEH-1")
    assert not player.scrolls_sideways
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    field("Armour").fill("3")

    press("The whole force", "link")
    press("Add a unit", "link")
    press("Medium tank platoon")
    field("Type").select_option("Lynx")
    expect(player("#totals dd").first).to_have_text(str(3 * 86))
    press("The whole force", "link")
    expect(player(".verdict")).to_have_text("Ready to take the field")

    player.press(player.named("Record cards", "link"))
    page.emulate_media(media="print")
    expect(player(".record").last).to_contain_text("9 of 15")
    expect(player(".masthead")).to_be_hidden()
