"""A club plays a campaign through its pages."""

import re
from contextlib import closing

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from app.db.database import Database
from app.site import SIGN_IN_COOKIE
from tests.support.accounts import found_club, sign_up

FACTIONS = {"Ann": "North Riding", "Ben": "East March", "Cat": "South Downs", "Dee": "West Country"}
MOST_HINTS = 1000

PULSE = re.compile("/pulse")


class Member:
    def __init__(self, person, signed_up, url):
        self.person, self.page, self.signed_up, self.url = person, person.page, signed_up, url
        self.faction = FACTIONS[signed_up.account.name]
        person.context.add_cookies([{"name": SIGN_IN_COOKIE, "value": signed_up.token, "url": url}])

    def __call__(self, selector):
        return self.person(selector)

    def follow(self, name, role="link"):
        with self.page.expect_navigation():
            self.person.press(self.person.named(name, role))

    def send(self, button):
        self.follow(button, "button")

    def choose(self, name, role="radio"):
        self.person.named(re.compile(f"^{name}"), role).check()

    def order(self, campaign, name):
        self.page.goto(campaign)
        self.choose(name)
        self.send("Seal the order")

    def muster(self, campaign, place, way):
        self.page.goto(campaign)
        self.follow(f"Muster: Battle of {place}")
        self.choose(way)
        self.send("Muster")

    def follow_hints(self, game):
        """For as long as it is this member's move. Returns how many there were."""
        with httpx.Client(base_url=f"{self.url}/api/v1", headers=self.signed_up.bearer, trust_env=False) as api:
            version = api.get(game).raise_for_status().json()["version"]
            for count in range(MOST_HINTS):
                if not (action := api.get(f"{game}/hint").json()["action"]):
                    return count
                reply = api.post(f"{game}/actions", json={"version": version, "action": action})
                version = reply.raise_for_status().json()["version"]
        raise AssertionError("the move never ended")

    def army(self):
        return re.search(r"army-\d", self("#state").get_attribute("class"))[0]

    def game(self):
        return self.page.url.removeprefix(self.url)


def audit(member, what):
    found = Axe().run(member.page, options={"resultTypes": ["violations"]}).response["violations"]
    assert not [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
    assert not member.person.scrolls_sideways, what


@pytest.fixture
def club(person, server):
    """Its page, and four members who are signed in. The first organises it, and the third is on a phone."""
    with closing(Database(f"sqlite:///{server.data_dir / 'sandtable.db'}")) as database:
        people = [sign_up(database, name) for name in FACTIONS]
        club_id = found_club(database, *people)
    members = [Member(person(phone=each.account.name == "Cat"), each, server.url) for each in people]
    members[-1].page.emulate_media(color_scheme="dark")
    return f"/clubs/{club_id}", members


def found(club_page, members):
    """On four territories, which the members hold clockwise. Gives its address and their names in that order."""
    ann = members[0]
    ann.page.goto(club_page)
    ann.follow("New campaign")
    ann("#name").fill("The Border War")
    ann("#game").select_option(label="The Portable Wargame")
    ann("#territories").fill("4")
    ann("#rounds").fill("2")
    ann.send("Make the campaign")
    campaign = ann.page.url
    for member in members:
        member.page.goto(campaign)
        member("#roster").select_option(label="Royalists (Powick Bridge, 1642)")
        if member is members[1]:
            member("#faction-name").fill(ann.faction)
            member.person.press(member.person.named("Enrol"))
            expect(member("#notice")).to_contain_text("There is a faction called North Riding already")
            expect(member("#faction-name")).to_have_value(ann.faction)
            audit(member, "enrolling")
        member("#faction-name").fill(member.faction)
        member.send("Enrol")

    ann.follow("Edit map")
    names = ann("#atlas .place").all_text_contents()
    places = [names[corner] for corner in (0, 1, 3, 2)]
    for member, place in zip(members, places, strict=True):
        ann.follow(f"Edit {place}")
        ann("#owner").select_option(label=member.faction)
        ann.send("Set the owner")
    ann("#table").select_option(label="Powick Bridge, 1642")
    ann.send("Save it")
    expect(ann("#saved")).to_be_visible()
    audit(ann, "the map editor")
    ann.follow("Overview")
    ann.send("Start the campaign")
    return campaign, places


def test_four_members_play_two_rounds_with_a_battle_of_each_kind(club):
    club_page, members = club
    ann, ben, cat, dee = members
    # A page that reloads itself could do so just as the test leaves it, so that is allowed only where it is awaited.
    for member in members:
        member.page.route(PULSE, lambda route: route.fulfill(status=204))
    campaign, (north, east, _, west) = found(club_page, members)

    # Round 1. Ann gives her order on the map, and Ben finds his owed on the home page.
    ann.person.press(ann(".region").filter(has_text=east))
    expect(ann.person.named(f"Attack {east}", "radio")).to_be_checked()
    audit(ann, "orders")
    ann.send("Seal the order")
    ben.page.goto("/")
    ben.follow("Give your order")
    expect(ben("#atlas .march")).to_have_count(0)
    ben.order(campaign, "Hold")
    cat.order(campaign, f"Attack {west}")
    dee.order(campaign, "Hold")
    expect(dee("#atlas .march")).to_have_count(2)

    # At a real table.
    ann.muster(campaign, east, "At a real table")
    ben.muster(campaign, east, "At a real table")
    ann.page.reload()
    ann.follow("Go to the battle")
    expect(ann("#map")).to_have_count(0)
    expect(ann(".record-face")).to_have_count(10)
    ann.person.press(ann(f"#cards .{ann.army()} .record-face").filter(has_text="Digby"))
    ann.person.press(ann.person.named("Lose 1 SP"))
    ann.person.menu("Concede")
    ann.follow("Review the aftermath")
    expect(ann("#review")).to_contain_text(f"East March beat North Riding at {east}.")
    expect(ann("#review li li").filter(has_text="1 lost")).to_contain_text("Digby")
    ann.send("Confirm and file")

    # Entered and confirmed. Wilmot's horse has 3 SP, and loses 2.
    cat.muster(campaign, west, "Enter a result")
    audit(cat, "mustering")
    dee.muster(campaign, west, "Enter a result")
    cat.page.reload()
    cat.choose(dee.faction)
    cat.page.get_by_label(re.compile("South Downs, Wilmot.*: lost")).fill("2")
    cat("#story").fill("Wilmot rode into the hedges.")
    audit(cat, "entering a result")
    cat.send("Send it to West Country to confirm")
    expect(cat.person.named("Confirm and file")).to_have_count(0)
    dee.page.reload()
    expect(dee("#review")).to_contain_text("Wilmot rode into the hedges.")
    audit(dee, "reviewing")
    dee.send("Confirm and file")

    # Round 2. Ben gives his order, and is never seen again.
    ben.order(campaign, "Hold")
    expect(ben("main header")).to_contain_text("Round 2 of 2")
    ben.page.close()
    ann.order(campaign, f"Attack {east}")
    cat.order(campaign, f"Attack {west}")
    dee.order(campaign, f"Attack {north}")

    # Handed to the computer, which plays while the others do.
    ann.muster(campaign, north, "Let the computer fight")
    dee.muster(campaign, north, "Let the computer fight")
    computers = dee.page.url
    ann.muster(campaign, east, "Online")
    expect(ann("#stage")).to_contain_text("Waiting for East March")

    # Online, where Wilmot takes the field with the 1 SP that he has left.
    dee.muster(campaign, west, "Online")
    cat.muster(campaign, west, "Online")
    cat.follow("Go to the battle")
    own = cat(f"#map .counter.{cat.army()} > title")
    expect(own.filter(has_text="Wilmot")).to_contain_text(", 1 SP,")
    expect(own.filter(has_text="Digby")).to_contain_text(", 3 SP,")
    while cat.follow_hints(cat.game()) + dee.follow_hints(cat.game()):
        pass
    cat.follow("Review the aftermath")
    cat.send("Confirm and file")

    dee.page.goto(computers)
    dee.page.unroute(PULSE)
    expect(dee("#review")).to_contain_text("as the umpire saw it")
    dee.page.route(PULSE, lambda route: route.fulfill(status=204))
    dee.send("Confirm and file")

    # Only Ben's battle is left, and the organiser does not wait for him.
    ann.page.goto(f"{campaign}/organise")
    expect(ann(".fixtures li")).to_have_text([re.compile(f"Battle of {east}")])
    ann.send("Make a public link")
    public = ann.page.get_by_label("Public link").input_value()
    audit(ann, "organising")
    ann.send("Close the round, and let the computer finish")
    ann.page.unroute(PULSE)
    expect(ann("#situation")).to_contain_text("Won by")

    dee.person.context.clear_cookies()
    dee.page.goto(public)
    dee.person.press("#round-1")
    expect(dee("#atlas .swords")).to_have_count(2)
    audit(dee, "the public page")
    dee.follow("Chronicle")
    ways = ["at a real table", "away from Sandtable", "online", "by the computer", "by the computer"]
    expect(dee(".of-battle h3 small")).to_have_text([f"fought {way}" for way in ways])
    expect(dee("main")).not_to_contain_text(re.compile(rf"\b({'|'.join(FACTIONS)})\b"))
    with dee.page.expect_download() as download:
        dee.person.press(dee.person.named("Battles (CSV)", "link"))
    assert download.value.path().read_text().count("Battle of") == len(ways)
