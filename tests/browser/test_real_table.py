"""Every game on a real table, played from a phone by tapping alone."""

import re

import pytest
from playwright.sync_api import expect

from app.library.catalogue import installed

ATTACK = re.compile(r"^(Fire|Shoot|Charge)\b.*…$")
ENDING = re.compile(r"^(End (?!the battle)|Finish|Hold|Decline|Done|Let it)")


def sit_down(person, library, game_id, dice="server"):
    """Both sides at one phone."""
    scenario = min(library.scenarios_of(game_id), key=lambda each: not each.teaching)
    sides = {side.id: "me" for side in scenario.sides}
    return person(phone=True).start(scenario.id, played_on="table", dice=dice, **sides).at_the_table()


def turn(phone):
    return int(phone("#state").get_attribute("data-turn"))


def fill_in(phone):
    """Measurements stay as suggested. Dice come up in the middle, and the last of them sends the form."""
    dice = phone("#choices fieldset:has([required])").all()
    for number, die in enumerate(dice):
        faces = die.locator("[type=radio]")
        count = faces.count()
        faces.nth((count // 2 + number % 2) % count).tap()
    if dice:
        phone.settle()
    else:
        phone.press("#choices .asks > button")


def attack(phone):
    """With the first unit that can. False if none can."""
    for number in range(max(1, phone("#ready button").count())):
        if phone("#ready").count():
            phone.press(phone("#ready button").nth(number))
        if (offered := phone("#options button").filter(has_text=ATTACK)).count():
            phone.press(offered.first)
            if not phone("#choices .asks").count():
                phone.press("#options button")
            return True
        if phone.named("Other units").count():
            phone.press(phone.named("Other units"))
    return False


def carry_on(phone):
    """Answer whatever is asked, and end whatever can be ended."""
    if phone("#choices .asks").count():
        fill_in(phone)
    elif (ending := phone("#choices .option > button").filter(has_text=ENDING)).count():
        phone.press(ending.last)
    else:
        phone.press("#choices .options button")
    expect(phone("#notice")).to_be_empty()


@pytest.mark.parametrize("game_id", installed())
def test_a_turn_is_played_with_real_dice_at_375_px(person, library, game_id):
    phone, attacked = sit_down(person, library, game_id, "typed"), False
    for _ in range(120):
        if turn(phone) > 1:
            break
        if turn(phone) and not attacked and attack(phone):
            attacked = True
        else:
            carry_on(phone)
        assert not phone.scrolls_sideways
    assert turn(phone) == 2 and attacked
    phone.page.goto(f"{phone.page.url}/log")
    expect(phone("main")).to_contain_text("Measured")
    expect(phone("main")).to_contain_text("typed in")


def test_a_squads_fire_takes_six_taps_and_a_wrong_range_one_more(person, library):
    phone = sit_down(person, library, "stargrunt")
    while not phone("#ready").count():
        carry_on(phone)
    phone.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    phone.press("#ready button")
    phone.press(phone("#options button").filter(has_text=re.compile("^Fire…$")))
    phone.press("#options button")
    # Neither is the suggested answer, so this is the longest way.
    phone.press(phone("#choices fieldset").nth(0).locator("[type=radio]:not(:checked)").first)
    phone.press(phone("#choices fieldset").nth(1).locator("[type=radio]:not(:checked)").first)
    phone.press("#choices .asks > button")
    expect(phone("#report")).to_contain_text(re.compile("fired at .*: (no effect|a m.... success)"))
    assert phone.page.evaluate("window.taps") == 6

    phone.press("#corrections [open] fieldset [type=radio]:not(:checked)")
    expect(phone("#report")).to_contain_text("corrected “Range”")
    assert phone.page.evaluate("window.taps") == 7


def test_a_loss_recorded_on_a_phone_shows_on_the_big_screen(person):
    host = person().start(played_on="table")
    expect(host("#seat-parliament .qr svg")).to_be_visible()
    phone = person(phone=True).join(host.link("parliament"))
    host.press(host.named("Open the big screen", "link"))
    host.arrive("/screen")
    expect(host("#unit-sandys")).to_contain_text("3/3 SP")
    phone.press("#unit-sandys")
    for left in (2, 1):
        phone.press(phone.named("Lose 1 SP"))
        expect(host("#unit-sandys")).to_contain_text(f"{left}/3 SP")
