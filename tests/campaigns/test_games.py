"""Each game through a battle and its aftermath, and the damage that a table keeps."""

import msgspec
import pytest

from app.rules.dirtside.scenario import Scenario
from tests.support.dirtside import FAR, scenario, tanks
from tests.support.engineering import crossing

DOWN = ["Aller Bridge is down."]


@pytest.mark.parametrize(
    ("game", "table", "sides"),
    [
        ("portable", "powick-bridge", ("royalists", "royalists")),
        ("stargrunt", "farm-patrol", ("marines", "militia")),
        ("dirtside", "crossroads-skirmish", ("federals", "league")),
        ("shadowrun", "street-fight", ("runners", "gangers")),
    ],
)
def test_what_a_battle_cost_is_missing_from_the_roster_until_it_is_replaced(war, game, table, sides):
    rosters = {"red": f"{table}/{sides[0]}", "blue": f"{table}/{sides[1]}"}
    war.as_a_league(rosters, game=game, tables=[table], rates={"starting_supply": 1_000_000})
    sheet = war.muster("computer").work().battle()["sheet"]
    costs = {
        (faction, name): sum(each["lost"].values()) + sum(each["wounded"].values())
        for faction, units in sheet["losses"].items()
        for name, each in units.items()
    }
    assert sum(costs.values()) > 0

    def short():
        units = ((key, unit) for key, each in war.view()["factions"].items() for unit in each["units"])
        return {(key, unit["name"]): missing for key, unit in units if (missing := unit["full"] - unit["strength"])}

    war.confirm("blue").audit()
    assert short() == {key: cost for key, cost in costs.items() if cost}
    war.correct(winner=None if sheet["winner"] else "red").raise_for_status()
    assert short() == {key: cost for key, cost in costs.items() if cost}

    for faction in {key for key, _ in short()}:
        war.act(faction, "refit")
    assert short() == {}
    assert war.muster("table", 2).battle(2)["stage"] == "fighting"
    war.audit()


@pytest.fixture
def bridge_war(war):
    """Mill Bridge has 60 hours to stand, and a round is 24. Red attacks it."""
    weak = [{"site": "bridge", "bears": 4, "minutes": 60 * 60}]
    table = scenario([tanks("alpha", 10, 10)], [FAR], crossing(), modules=["engineering"], weaknesses=weak)
    stored = war.site.scenarios.add(war.people["red"].account.key, msgspec.convert(table, Scenario))
    rosters = {"red": "crossroads-skirmish/federals", "blue": "crossroads-skirmish/league"}
    return war.on_a_map(rosters, game="dirtside", tables=[stored.id], rates={"limit": 1})


def attack_the_bridge(war, number):
    """The table as that battle finds it. Red gives up at once."""
    game = war.orders(red="attack ford").muster("online", number).game(number)
    setup = game.stored.game.setup
    game.act("red", "concede")
    war.confirm("blue", number)
    return setup.table.features[-1].kind, [each.minutes for each in setup.weaknesses]


def test_a_collapse_timer_runs_on_between_battles_and_a_fallen_bridge_stays_down(bridge_war):
    war = bridge_war
    assert attack_the_bridge(war, 1) == ("bridge", [60 * 60])
    assert attack_the_bridge(war, 2) == ("bridge", [36 * 60])
    assert war.view()["territories"]["ford"]["damage"] == ["Mill Bridge stands, weakened by a failed demolition."]
    assert not any("minutes" in war.get("red", path).text for path in ("", "/ledger"))

    war.orders()
    assert attack_the_bridge(war, 3) == ("fallen-bridge", [])
    assert war.view()["territories"]["ford"]["damage"] == ["Mill Bridge is down."]
    assert not any(each["damage"] for each in war.ledger() if each["round"] == 4)
    war.act("red", "repair", territory="ford")
    assert attack_the_bridge(war, 4)[0] == "bridge"


def test_a_bridge_that_is_blown_in_one_battle_is_down_in_the_next(war):
    rosters = {"red": "aller-bridge/battle-group", "blue": "aller-bridge/garrison"}
    war.on_a_map(rosters, game="dirtside", tables=["aller-bridge"]).orders(red="attack ford")
    war.act("red", "muster", battle=1, way="online", units=["Lance"])
    war.act("blue", "muster", battle=1, way="online", units=["Sappers"])
    game = war.game()
    game.sides = ["blue", "red"]
    while not (firing := [each for each in game.get("blue", "/offers")["actions"] if each["type"] == "fire_charges"]):
        assert game.follow_hint()
    game.post("blue", firing[0]).raise_for_status()
    game.act("red", "concede")
    assert (war.battle()["sheet"]["damage"], war.view()["territories"]["ford"]["damage"]) == (DOWN, [])

    assert war.confirm("red").view()["territories"]["ford"]["damage"] == DOWN
    features = war.orders(red="attack ford").muster("online", 2).game(2).stored.game.setup.table.features
    assert [each.kind for each in features if "bridge" in each.kind] == ["fallen-bridge"]
