"""A person at a real browser, who only clicks, taps and types."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 20_000
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`Policy violation: ${event.effectiveDirective} blocked ${event.blockedURI}`))"""
expect.set_options(timeout=PATIENCE_MS)


class Person:
    """One browser context. `errors` collects uncaught exceptions, logged errors, policy violations and 500s."""

    def __init__(self, browser, url, phone=False):
        self.phone, self.errors = phone, []
        self.context = browser.new_context(base_url=url, reduced_motion="reduce", **(PHONE if phone else DESK))
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(REPORT_VIOLATIONS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)
        self.page.on("response", lambda reply: reply.status == 500 and self.errors.append(f"500 from {reply.url}"))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _heard(self, message):
        # The browser reports every refusal and dropped stream as an error too.
        if message.type == "error" and not re.search("Failed to (load resource|fetch)|htmx:sse:error", message.text):
            self.errors.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def named(self, name, role="button"):
        return self.page.get_by_role(role, name=name).first

    def press(self, target):
        target = self(target).first if isinstance(target, str) else target
        if self.phone:
            target.tap()
        else:
            target.click()
        self.settle()

    def settle(self):
        self.page.wait_for_function("() => !document.querySelector('#battle[aria-busy]')")

    def arrive(self, path):
        """Wait for a page whose address ends so, and for its scripts."""
        self.page.wait_for_url(re.compile(f"{path}$"))
        return self

    def at_the_table(self):
        self.arrive(r"/games/\w+").settle()
        return self

    def start(self, scenario="powick-bridge", **choices):
        """Fill in the new-game page. Sides, `referee` and `dice` are named as its menus are."""
        self.page.goto(f"/new?scenario={scenario}")
        for name, value in choices.items():
            self(f"#side-{name}, select#{name}").select_option(value)
        self("#ask_me").check()
        self.press(self.named("Start the battle"))
        return self.arrive(r"/games/\w+(/seats)?")

    def link(self, seat):
        return self(f"#seat-{seat} input").input_value()

    def join(self, link, name=""):
        self.page.goto(link)
        if name:
            self("#name").fill(name)
        self.press("main form button")
        return self.at_the_table()

    def go_to_the_battle(self):
        self.press(self.named("Go to the battle", "link"))
        return self.at_the_table()

    def menu(self, name, role="button"):
        self.press("#menu > summary")
        self.press(self.named(name, role))

    def move(self, unit, cell):
        self.press(f"#unit-{unit}")
        self.press(f"#spot-{cell}")
        self.sees(unit, cell)

    def sees(self, unit, cell):
        expect(self(f"#unit-{unit}")).to_have_attribute("data-at", cell)

    def say(self, text):
        self("#say input").fill(text)
        self.press("#say button")
        expect(self("#say input")).to_have_value("")

    @property
    def stamp(self):
        return self("#state").get_attribute("data-stamp")

    @property
    def scrolls_sideways(self):
        # A phone widens its layout to fit a page that overflows, so the window's own width would hide it.
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
