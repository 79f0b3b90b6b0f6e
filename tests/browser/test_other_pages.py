from playwright.sync_api import expect


def test_the_replay_slider_shows_the_table_at_each_entry(alone):
    alone.move("wilmot", "C4")
    alone.press(alone.named("Log", "link"))
    wilmot = alone.arrive("/log")("#unit-wilmot > title")
    expect(wilmot).to_contain_text("at C4")
    alone.press(alone.named("Previous entry"))
    expect(wilmot).to_contain_text("at C2")
    alone("#slider").press("Home")
    expect(alone("#lines [aria-current]")).to_have_attribute("data-entry", "1")
    alone.press("#play")
    expect(alone("#lines [aria-current]")).not_to_have_attribute("data-entry", "1")
    alone("#slider").press("End")
    expect(wilmot).to_contain_text("at C4")
    expect(alone("#play")).to_have_text("Play")


def test_the_odds_follow_the_form_and_its_address(person):
    reader = person()
    reader.page.goto("/odds")
    before = reader("#outcomes").text_content()
    for field in reader("main select").all():
        field.select_option(index=1)
    expect(reader("#outcomes")).not_to_have_text(before)
    chosen = reader("main select").evaluate_all("all => all.map(each => `${each.name}=${each.value}`)")
    reader.page.wait_for_url(lambda url: all(each in url for each in chosen))
    fresh = person()
    fresh.page.goto(reader.page.url)
    expect(reader("#outcomes")).to_have_text(fresh("#outcomes").text_content())


def test_an_exported_game_is_imported_and_played_on(person, tmp_path):
    host = person().start(parliament="me", referee="me").at_the_table()
    host.move("wilmot", "C4")
    host.page.goto(f"{host.page.url}?seat=referee")
    host.press("#menu > summary")
    with host.page.expect_download() as download:
        host.press(host.named("Export the game", "link"))
    download.value.save_as(tmp_path / "game.json")
    (tmp_path / "notes.json").write_text("{}")

    other = person()
    other.page.goto("/")
    other("[type=file]").set_input_files(tmp_path / "notes.json")
    other.press(other.named("Import"))
    expect(other("#notice")).not_to_be_empty()
    other("[type=file]").set_input_files(tmp_path / "game.json")
    other.press(other.named("Import"))
    other.join(other.arrive("/seats").link("royalists"))
    other.sees("wilmot", "C4")
    other.move("digby", "F3")


def test_a_long_sides_name_keeps_to_one_line_on_a_phone(person):
    host = person(phone=True)
    host.page.goto("/new?scenario=powick-bridge")
    short, long = (host(f"[for=side-{side}]").bounding_box()["height"] for side in ("royalists", "parliament"))
    assert long == short
