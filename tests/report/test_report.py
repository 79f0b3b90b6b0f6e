"""The battle report: what it counts, what it leaves out, and what it keeps secret."""

from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from app.engine.log import Roll
from app.engine.luck import luck_of
from app.report.account import report_of
from app.report.maps import image
from app.report.markdown import markdown, plain
from tests.support.api import ApiGame, client_for, fix_seeds, refused
from tests.support.portable import Battle
from tests.support.stargrunt import skirmish, squad


@pytest.fixture(scope="module")
def client(sqlite, library):
    return client_for(sqlite, library)


def report(table, seat="spectator"):
    return report_of(table.resolver, table.visit(seat))


def story(table):
    return " ".join(passage.text for chapter in report(table).chapters for passage in chapter.passages)


def files(game, seat):
    with ZipFile(BytesIO(game.send(seat, "GET", "/report.zip").raise_for_status().content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize("scenario", ["powick-bridge", "farm-patrol", "crossroads-skirmish", "street-fight"])
def test_each_game_has_a_page_and_markdown_that_comes_with_its_maps(client, scenario, monkeypatch):
    fix_seeds(monkeypatch)
    game = ApiGame(client, scenario)
    for _ in range(4):
        game.follow_hint()
    game.act(game.sides[0], "concede")
    told, packed = game.get("spectator", "/report"), files(game, "spectator")
    text = packed.pop("report.md")
    assert told["winner"] == game.sides[1]
    assert all(side["strength"] and side["units"] for side in told["sides"])
    assert list(packed) == [turn["map"] for turn in told["turns"]] == ["report/turn-0.svg", "report/turn-1.svg"]
    for name, svg in packed.items():
        assert f"]({name})" in text
        links = [each.get("href") for each in ElementTree.fromstring(svg).iter() if each.get("href")]
        assert links and all(link.startswith("#") for link in links)
    assert game.send("spectator", "GET", "/" + name).text == svg
    refused(game.send(None, "GET", "/report.md"), 401)
    refused(game.send("spectator", "GET", "/report/turn-9.svg"), 404)

    client.post(game.created["seats"][0]["url"], data={"name": "Ann"})
    assert f"/games/{game.id}/report" in client.get(f"/games/{game.id}").text
    page = client.get(f"/games/{game.id}/report").raise_for_status().text
    assert page.count('class="map report-map"') == 2
    assert "<small>played by Ann</small>" in page
    assert not any(token in page + text + svg for token in game.tokens.values())


def test_a_real_table_has_no_maps(sqlite, library):
    told = report(Battle(sqlite, library, "foot D4", "foot D9", real_table=True))
    assert told.chapters and "![" not in markdown(told)


def test_a_targets_dice_are_its_own_luck_and_picking_a_casualty_is_nobodys(sqlite, library):
    table = skirmish(sqlite, library, [squad("alpha", 10, 10)], [squad("foe", 10, 16)])
    # Range 1; quality 2 and firepower 2 for one hit; a die to pick the figure; impact 1 against armour 6; nerve 8.
    entries = table.act("blue", "fire", (1, 2, 2, 1, 1, 6, 8), unit="alpha", target="foe")
    blue, red = (army.luck for army in report(table).armies)
    assert sorted(roll["luck_of"] for roll in entries.rolls) == ["", "blue", "blue", "blue", "red", "red", "red"]
    # With the d12s for the first activation, 12 and 1.
    assert (blue.dice, blue.rolled, blue.expected) == (4, 12 + 2 + 2 + 1, 6.5 + 4.5 + 4.5 + 5.5)
    assert (red.dice, red.rolled, red.expected) == (4, 1 + 1 + 6 + 8, 6.5 + 2.5 + 3.5 + 4.5)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([6] * 19, "Too few dice"),
        ([3, 4] * 10, "Ordinary dice"),
        # 20 dice have a standard deviation of 7.64, so 10 over is 1.31 of them, and 20 under is 2.62.
        ([4] * 20, "A little high: fair dice stray this far, one way or the other, in about one battle in 5."),
        ([2, 3] * 10, "Unlucky: fair dice stray this far, one way or the other, in about one battle in 113."),
        ([6] * 500, "Lucky: fair dice stray this far, one way or the other, in under one battle in 1,000."),
    ],
)
def test_the_verdict_allows_for_the_number_of_dice(faces, verdict):
    rolls = [Roll(label="", sides=6, value=face, luck_of="red") for face in faces]
    assert luck_of("red", rolls).verdict.startswith(verdict)


def test_undone_play_is_left_out_until_a_rewind_returns_to_it(sqlite, library):
    battle = Battle(sqlite, library, "rifles D4, foot F4", "foot D6")
    battle.move("r2", "F5")
    battle.act("red", "take_back")
    before = battle.log("referee")[-1]["id"]
    battle.fire("r1", "b1", (6, 1))
    after, fought = battle.log("referee")[-1]["id"], markdown(report(battle))
    red, blue = report(battle).armies
    assert "F5" not in fought and "b1 lost 1 SP" in story(battle)
    assert (red.lost, blue.lost, red.luck.passed, blue.luck.tests, blue.luck.passed) == (0, 1, 1, 1, 0)
    assert [chapter.lost["blue"] for chapter in report(battle).chapters] == [0, 1]

    battle.referee("rewind", entry=before)
    assert "b1" not in story(battle)
    assert [(army.lost, army.luck.dice) for army in report(battle).armies] == [(0, 0), (0, 0)]
    battle.referee("rewind", entry=after)
    assert markdown(report(battle)) == fought


def test_twin_games_with_different_secrets_give_the_enemy_the_same_report(client, monkeypatch):
    games = []
    for label, at in (("Mine", "D4"), ("Spy", "B3")):
        fix_seeds(monkeypatch)
        game = ApiGame(client, referee=True).sit_down()
        game.referee("referee", "place_marker", seen_by="royalists", label=label, at=at).raise_for_status()
        game.follow_hint()
        games.append(game)
    assert files(games[0], "parliament") == files(games[1], "parliament")
    assert games[0].get("spectator", "/report") == games[1].get("spectator", "/report")
    assert all("Mine" in files(games[0], "royalists")[name] for name in ("report.md", "report/turn-1.svg"))


def test_a_hidden_unit_is_in_its_own_sides_report_alone(sqlite, library):
    reports = []
    for name, size in (("Ghosts", 4), ("Wraiths", 7)):
        hidden = squad("lurker", 40, 40, size, name=name, hidden=True)
        wood = {"kind": "light-woods", "points": [[30, 32], [50, 32], [50, 47], [30, 47]]}
        table = skirmish(sqlite, library, [squad("alpha", 10, 10)], [hidden, squad("foe", 10, 30)], [wood])
        assert name in markdown(report(table, "red"))
        told = report(table, "blue")
        reports.append([markdown(told), *(image(told, chapter, None) for chapter in told.chapters)])
    assert reports[0] == reports[1]


def test_a_downloaded_map_carries_its_picture(sqlite, library):
    picture = {"id": "a" * 32, "pixels": [2, 1], "width": 72}
    told = report(skirmish(sqlite, library, [squad("alpha", 10, 10)], [squad("foe", 10, 30)], picture=picture))
    assert ';base64,QUJD"' in image(told, told.chapters[0], b"ABC")
    assert "<image" not in image(told, told.chapters[0], None)


def test_a_name_stays_text(sqlite, library):
    name = "<b>A|B</b> [x](y) &"
    told = report(skirmish(sqlite, library, [squad("alpha", 10, 10, name=name)], [squad("foe", 10, 30)]))
    assert r"| &lt;b&gt;A\|B&lt;/b&gt; \[x\](y) &amp; |" in markdown(told)
    drawn = ElementTree.fromstring(image(told, told.chapters[-1], None))
    assert name in "".join(drawn.itertext())


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("1. Company\n# *Guards*", r"1\. Company \# \*Guards\*"),
        ("- see https://a.example @all", r"\- see https\://a.example \@all"),
        ('Hawks moved 6.0".', 'Hawks moved 6.0".'),
    ],
)
def test_markup_is_escaped(text, escaped):
    assert plain(text) == escaped
