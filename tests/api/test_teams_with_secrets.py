"""Shared sides in Stargrunt, where units hide, split up and fire out of turn."""

from tests.support.api import ApiGame, refused
from tests.support.teams import hand_over, held, waited_for

REBELS = [
    {"id": "east", "name": "East", "side": "rebels", "units": ["sniper"]},
    {"id": "west", "name": "West", "side": "rebels", "units": ["wolves"]},
]


def test_the_enemy_learns_nothing_of_who_holds_a_hidden_unit(client):
    game = ApiGame(client, "ridge-assault", commands=REBELS).sit_down()
    enemy = game.get("regulars")
    assert [(seat["units"], seat["waited_for"]) for seat in enemy["seats"] if seat["side"] == "rebels"] == [
        ([], None)
    ] * 2
    assert "goes with" in refused(hand_over(game, "east", "west", "hide-1"), 422)["detail"]
    hand_over(game, "east", "west", "sniper").raise_for_status()
    assert held(game, "west") == {"wolves", "sniper", "hide-1", "hide-2"}
    game.act("east", "deploy")
    assert game.get("regulars") == enemy
    for unit in ("wolves", "nobody"):
        refused(hand_over(game, "regulars", "east", unit), 403)


def test_face_down_markers_belong_to_no_seat_that_the_enemy_can_name(client):
    game = ApiGame(client, "ridge-assault", commands=REBELS)
    for seat in ("east", "west", "regulars"):
        game.act(seat, "deploy")
    lists = {seat["id"]: seat["units"] for seat in game.get("regulars")["seats"]}
    assert not [unit for unit in lists["east"] + lists["west"] if unit.startswith("marker")]


def test_outsiders_are_not_told_which_seat_gave_an_order(client):
    game = ApiGame(client, "ridge-assault", commands=REBELS).sit_down()
    for _ in range(12):
        seat = waited_for(game)[0]
        game.post(seat, game.get(seat, "/hint")["action"]).raise_for_status()

    def actors(seat):
        return {each["actor"] for each in game.get(seat, "/log")["entries"] if each["kind"] == "play"} - {None}

    assert actors("regulars") == actors("spectator") == {"regulars", "rebels"}
    assert actors("east") & {"east", "west"} and "rebels" not in actors("east")


def test_a_detachment_stays_with_its_squads_seat_and_only_that_seat_is_waited_for(client):
    game = ApiGame(client, "farm-patrol")
    side = game.sides[0]
    *_, squad = (unit.id for unit in game.stored.game.units.values() if unit.side == side and len(unit.figures) > 4)
    commands = [
        {"id": "rest", "name": "The rest", "side": side, "units": []},
        {"id": "one", "name": "One squad", "side": side, "units": [squad]},
    ]
    game = ApiGame(client, "farm-patrol", commands=commands)
    for _ in range(20):
        offers = game.get("one", "/offers")["actions"]
        if detach := next((action for action in offers if action["type"] == "detach"), None):
            break
        seat = waited_for(game)[-1]
        game.post(seat, game.get(seat, "/hint")["action"]).raise_for_status()
    game.post("one", detach).raise_for_status()
    assert held(game, "one") == {squad, f"{squad}-d1"}
    assert waited_for(game) == ["one"]


def test_the_referee_is_offered_only_what_the_side_could_do(client):
    game = ApiGame(client, "ridge-assault", referee_side="regulars")
    assert "wolves" in [unit["id"] for unit in game.get("referee")["units"]]
    game.act("referee", "deploy")
    game.act("rebels", "deploy")
    while waited_for(game) != ["referee"]:
        game.post("rebels", game.get("rebels", "/hint")["action"]).raise_for_status()
    hidden = {unit.id for unit in game.stored.game.units.values() if unit.seen_by == "rebels"}
    assert not hidden & {action.get("target") for action in game.get("referee", "/offers")["actions"]}
