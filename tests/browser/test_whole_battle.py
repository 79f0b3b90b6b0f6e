"""The teaching scenario, from the home page to the result, between a desk and a phone."""

from collections import Counter

from playwright.sync_api import expect

MOST_STEPS = 400
PLACES = "counters => Object.fromEntries(counters.map(counter => [counter.id, counter.dataset.at]))"


def places(player, selector="#map .counter"):
    return player(selector).evaluate_all(PLACES)


def distance(one, other):
    return abs(ord(one[0]) - ord(other[0])) + abs(int(one[1:]) - int(other[1:]))


def take_a_step(player, army, tried):
    """Answer what is asked, or else charge, or else close in, or else end the turn. Returns which it did."""
    if player("#map .spot.choice").count():
        player.press("#map .spot.choice")
        return "answer"
    if player("#choices").count():
        player.press("#choices button")
        return "answer"
    turn = player(".armies .turn").inner_text()
    for unit in places(player, "#map .counter.ready"):
        if (turn, unit) in tried or unit in ("unit-rupert", "unit-brown"):
            continue
        tried.add((turn, unit))
        player.press(f"#{unit}")
        if player("#map .in-reach").count():
            player.press("#map .in-reach")
            expect(player("#panel .chance").first).to_contain_text("%")
            assert not player.scrolls_sideways
            player.press(player("#panel .confirm").last)
            return "charge"
        enemies = places(player, f"#map .counter:not(.{army})").values()
        if spots := places(player, "#map .spot"):
            empty = [spot for spot, cell in spots.items() if cell not in places(player).values()] or list(spots)
            player.press("#" + min(empty, key=lambda spot: min(distance(spots[spot], cell) for cell in enemies)))
            return "move"
    player.press("#finish")
    return "end"


def test_two_people_finish_the_teaching_battle_by_clicking(person):
    desk, phone = person(), person(phone=True)
    desk.page.goto("/")
    desk.press(desk.named("Challenge a friend", "link"))
    desk.arrive("/new")
    expect(desk("main h2").first).to_contain_text("Powick Bridge")
    desk.press(desk.named("Start the battle"))
    phone.join(desk.arrive("/seats").link("parliament"))
    desk.go_to_the_battle()
    armies, done, tried, loads = {desk: "army-0", phone: "army-1"}, Counter(), set(), []
    for player in armies:
        player.page.on("load", loads.append)

    desk.move("wilmot", "C3")
    phone.sees("wilmot", "C3")
    for _ in range(MOST_STEPS):
        if desk("#result").count():
            break
        mover, other = (desk, phone) if desk("#state.yours").count() else (phone, desk)
        before = mover.stamp
        done[take_a_step(mover, armies[mover], tried)] += 1
        assert mover.stamp != before
        expect(mover("#notice")).to_be_empty()
        newest = mover("#report .entry").last.get_attribute("id")
        expect(other(f"#{newest}")).to_be_attached()
        other.settle()
        assert places(other) == places(mover)
        assert not phone.scrolls_sideways

    for player in armies:
        expect(player("#result")).to_be_visible()
    assert desk("#whose-move").inner_text() == phone("#whose-move").inner_text()
    assert done["charge"], done
    assert not loads


def test_a_retreat_is_answered_by_a_tap_on_the_map(person):
    """With real dice the test picks the rolls, which the battle above cannot."""
    phone = person(phone=True).start(parliament="me", dice="typed").at_the_table()
    phone.press("#unit-ruperts-horse")
    phone.press("#unit-sandys")
    phone.press("#panel .confirm")
    # The pistols miss, Sandys is hit, and the hit lets it fall back.
    for score in "116":
        phone.press(phone("#choices").get_by_role("button", name=score))
    expect(phone("#whose-move")).to_contain_text("Your move, Parliamentarians")
    phone.press("#spot-C6")
    phone.sees("sandys", "C6")
    expect(phone("#whose-move")).to_contain_text("Your move, Royalists")


def test_no_page_scrolls_sideways_on_a_phone(person):
    phone = person(phone=True).start("marston-moor", referee="me")
    game, invitation = phone.page.url.removesuffix("/seats"), phone.link("royalists")
    pages = ["/", "/new", "/rules", "/rules/portable", "/odds", "/recover", "/nowhere", invitation, game]
    wide = []
    for path in [*pages, f"{game}/log", f"{game}/seats", f"{game}/console?unit=cromwell"]:
        phone.page.goto(path)
        wide += [path] * phone.scrolls_sideways
    assert not wide
