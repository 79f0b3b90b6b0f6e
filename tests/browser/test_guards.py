from playwright.sync_api import expect

from tests.support.server import Served


def test_injected_script_does_not_run_and_fails_a_test(person):
    visitor = person()
    visitor.page.goto("/recover")
    with visitor.page.expect_console_message(lambda message: "Policy violation: script-src" in message.text):
        visitor.page.evaluate("""document.body.innerHTML = '<img src="/no" onerror="document.title = 1">'""")
    assert visitor.page.title() != "1" and visitor.errors
    visitor.errors.clear()


def test_a_page_whose_stream_is_refused_says_so_and_catches_up(person, tmp_path):
    with Served(tmp_path, SANDTABLE_CLIENT_STREAMS="1") as server:
        host = person(at=server).start()
        link = host.link("parliament")
        with host.page.expect_response("**/stream*"):
            host.go_to_the_battle()
        guest = person(at=server)
        guest.page.clock.install()
        guest.join(link, "Nat")
        expect(guest("#notice")).to_contain_text("not updating by itself")
        host.say("Are you there?")
        host.page.goto("/recover")
        guest.page.clock.fast_forward(8_000)
        expect(guest("main")).to_contain_text("Are you there?")
        expect(guest("#notice")).to_be_empty()
        expect(guest(".offline")).to_have_count(0)
