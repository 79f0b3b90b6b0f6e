"""The console's pages and forms, as each kind of seat meets them."""

import json

import pytest

from app.resolver.door import Resolver
from app.server import create_app
from app.settings import Settings
from app.site import Site
from tests.web.visitors import HTMX, Html, Visitor, message


@pytest.fixture(scope="module")
def app(sqlite, library):
    return create_app(Settings(), Resolver(sqlite, library))


def seated(app, scenario="powick-bridge", first="royalists"):
    modules = {"module.trotters-gallopers": "on"} if scenario == "powick-bridge" else {}
    player = Visitor(app).enter("/new", {"scenario": scenario, "referee": "friend", f"side.{first}": "me"} | modules)
    return player, Visitor(app).enter(player.link("referee"), {"name": ""})


def game_of(app, person):
    return app.state.resolver.match(person.game_id).game


def test_the_referee_sees_a_seats_page_without_what_is_hidden_from_it(app):
    player, referee = seated(app)
    referee.do(
        "/console/acts",
        type="place_marker",
        label="Ambush",
        where="place",
        places="E4",
        seen_by="parliament",
        reason="Plot",
    )
    assert "Ambush hidden" in referee.page("/console")["roll-call"].text
    own, borrowed = player.page(unit="digby"), referee.page(unit="digby", **{"as": "royalists"})
    assert [borrowed[part].text for part in ("pieces", "report")] == [own[part].text for part in ("pieces", "report")]
    assert borrowed.actions == own.actions and "Ambush" not in borrowed.source + player.page("/console").source
    assert "Ambush" in referee.page(**{"as": "parliament"}).source


def test_only_the_referee_can_see_or_act_as_another_seat(app):
    player, referee = seated(app)
    for path in ("", "/table", "/log"):
        assert player.get(player.game + path, params={"as": "parliament"}).status_code == 403
    version = player.page()["state"].attrs["data-version"]
    order = {"acting": "royalists", "version": version, "action": json.dumps({"type": "end_turn"}), "reason": "Away"}
    posts = [each.post(f"{each.game}/orders?as=royalists", data=order, headers=HTMX) for each in (player, referee)]
    assert [each.status_code for each in posts] == [401, 200]
    assert "decided to act for Royalists" in Html(posts[1].text).source


def test_a_player_puts_a_move_to_the_referee_who_allows_it(app):
    player, referee = seated(app)
    assert not player.page("/console").having("id", "tool-game")
    player.do("/console/appeals", order="Move", unit="wilmot", target="", places="B7")
    assert "Wilmot: move, to B7" in referee.page("/console")["appeal"].text
    assert "asks you to allow “Wilmot: move”" in referee.page()["appeal"].text
    assert not player.page().having("id", "appeal")
    referee.do("/console/acts", type="allow", reason="A fresh horse", places="")
    assert game_of(app, player).units["wilmot"].at == "B7"


def test_an_act_that_needs_a_place_asks_for_one(app):
    _, referee = seated(app)
    assert "Pick a place" in message(referee.submit("/console/acts", type="move_unit", unit="digby", reason="Slip"))


def test_terrain_is_redrawn_on_the_players_page_and_in_the_replay(app):
    player, referee = seated(app)
    before = player.page("/log")["slider"].attrs["max"]
    referee.do("/console/acts", type="place_terrain", kind="built-up", places="C3 C4", reason="A farm")
    pages = (player.page("/replay", entry=before), player.page("/table"))
    looks = [page.having("data-cell", "C3")[0].attrs["class"] for page in pages]
    assert looks[0] == "cell open" != looks[1]


def test_a_ready_made_unit_is_added_with_the_cells_of_its_form(app, library):
    player, referee = seated(app, "farm-patrol", library.scenario("farm-patrol")[1].sides[0].id)
    for side in game_of(app, player).setup.sides:
        referee.do("/console/acts", type="answer_for", side=side.id, reason="Deploy")
    ready = next(iter(library.builder("stargrunt").ready_made))
    assert referee.page("/console", ready=ready).having("name", "cell.units.0.quality")
    cells = {"cell.units.0.name": "Relief", "cell.units.0.quality": "elite", "cell.figures.0.count": "2"}
    referee.do(
        "/console/acts",
        type="add_units",
        ready=ready,
        side=side.id,
        where="place",
        places="9,9",
        reason="Late",
        **cells,
    )
    [unit] = [each for each in game_of(app, player).units.values() if each.name == "Relief"]
    assert (unit.quality, unit.side, tuple(map(round, unit.centre))) == (12, side.id, (9, 9))


def test_reinforcements_are_the_ticked_units_of_a_kept_force(app, library):
    player, referee = seated(app)
    builder, (_, scenario) = library.builder("portable"), library.scenario("powick-bridge")
    forces = Site(Settings(), app.state.resolver, "").forces
    kept = forces.add(referee.cookies["sandtable"], builder.force_of(scenario, "parliament"))
    assert len(referee.page("/console", force=kept.id).having("checked")) == 4
    before = set(game_of(app, player).units)
    referee.do(
        "/console/acts", type="add_units", force=kept.id, side="parliament", reason="Late", **{"take.units.1": "on"}
    )
    game = game_of(app, player)
    [new] = set(game.units) - before
    assert (game.units[new].name, game.units[new].at[1]) == ("Fiennes", "8")
    assert game.markers[f"trotters-gallopers:{new}"].label == "Trotter"
