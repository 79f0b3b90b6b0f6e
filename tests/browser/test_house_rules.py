"""From the form to the odds, the log and the lab."""

from playwright.sync_api import expect

from tests.house_rules.samples import CITED, SENTENCE


def test_a_referee_writes_a_rule_sees_it_in_the_odds_and_the_log_and_measures_it(person):
    referee = person()
    referee.page.goto("/")
    referee.press(referee.named("House rules", "link"))
    referee.press(referee.named("Portable", "link"))
    referee.arrive("game=portable")
    referee("#name").fill("Downhill charge")
    referee("#text").fill("Cavalry charging downhill add 1 in close combat.")
    referee("#effect").select_option(label="its roll in close combat")
    referee("#amount").select_option(label="+1")
    for row, words in enumerate(["cavalry (any mounted troops)", "charging", "fighting downhill"]):
        referee(f"#what-{row}").select_option(label=words)
    expect(referee("#sentence")).to_have_text(SENTENCE)
    referee.press(referee.named("Save the rule"))

    referee.press(referee.named("Play with it", "link"))
    referee.arrive(r"house_rule=\w+")
    expect(referee.named("Downhill charge", "checkbox")).to_be_checked()
    # Under that module a galloper who charges a trotter does not roll.
    referee("[name='module.trotters-gallopers']").uncheck()
    referee("#side-parliament").select_option("me")
    referee("#referee").select_option("me")
    referee.press(referee.named("Start the battle"))
    referee.at_the_table()
    for unit in ("digby", "wingate"):
        referee.press(f"#unit-{unit}")
    expect(
        referee(
            "#panel .modifier",
        ).filter(has_text=CITED)
    ).to_have_text(f"+1 Downhill charge {CITED}")
    referee.press("#panel .confirm")
    entry = referee("#report details").filter(has_text=CITED).first
    referee.press(entry.locator("summary"))
    referee.press(entry.get_by_role("link", name=CITED).first)
    expect(referee(".house-rule:target")).to_contain_text("Cavalry charging downhill add 1 in close combat.")

    referee.page.goto("/house-rules")
    referee.press(referee.named("Measure it in the lab", "link"))
    referee.arrive(r"/lab\?house_rule=\w+")
    expect(referee.named("Downhill charge", "radio")).to_be_checked()
    # At Powick Bridge only gallopers start on the hill. At Marston Moor, trotters have the ridge.
    referee("#scenario").select_option("marston-moor")
    referee("#games").fill("2")
    referee.press(referee.named("Start the run"))
    expect(referee("#keeping")).to_be_visible(timeout=60_000)
    expect(referee("#wins")).to_be_visible()
    with_it, without_it = (referee("#rules tr").filter(has_text=CITED).locator("td").nth(arm) for arm in (0, 1))
    expect(with_it).to_contain_text("battle")
    expect(without_it).to_have_text("never")
