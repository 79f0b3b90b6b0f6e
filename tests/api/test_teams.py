"""Several seats on a side: whose unit is whose, who is waited for, and what the team does together."""

import pytest

from tests.support.api import LABELLING, ApiGame, client_for, refused
from tests.support.teams import DIGBY_ON, LEFT, RIGHT, WILMOT_ON, WINGS, hand_over, held, waited_for


@pytest.fixture
def game(client):
    return ApiGame(client, commands=WINGS).sit_down()


def test_a_plain_game_has_one_player_a_side_whatever_the_scenario_suggests(client):
    assert ApiGame(client, "marston-moor").sides == ["allies", "royalists"]


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"commands": True}, "suggests no commands"),
        ({"commands": [LEFT | {"side": "scots"}]}, "royalists or parliament"),
        ({"commands": [LEFT | {"units": ["sandys"]}]}, "not a unit of its side"),
        ({"commands": [LEFT, RIGHT | {"units": ["wilmot"]}]}, "listed twice"),
        ({"commands": [LEFT, RIGHT | {"id": "left"}]}, "is taken"),
        ({"commands": [LEFT | {"id": "parliament"}]}, "is taken"),
        ({"commands": [LEFT | {"id": "referee"}]}, "is taken"),
        ({"commands": [LEFT | {"id": "Left wing"}]}, "pattern"),
        ({"commands": [LEFT | {"name": " "}]}, "cannot be empty"),
        ({"commands": [LEFT, RIGHT | {"name": "Left wing"}]}, "its own name"),
        ({"commands": [LEFT | {"id": f"s{n}", "name": f"S{n}", "units": []} for n in range(9)]}, "at most 8"),
        ({"referee_side": "scots"}, "royalists or parliament"),
        ({"referee_side": "royalists", "commands": WINGS}, "the whole of that side"),
        ({"referee_side": "royalists", "computer": ["royalists"]}, "the whole of that side"),
    ],
)
def test_a_bad_split_is_told_what_would_do(client, wanted, words):
    assert words in refused(client.post("/api/v1/games", json={"scenario": "powick-bridge"} | wanted), 422)["detail"]


def test_a_unit_that_no_command_lists_goes_to_the_first(client):
    game = ApiGame(client, commands=[LEFT | {"units": ["wilmot"]}, RIGHT])
    assert held(game, "left") == {"wilmot", "ruperts-horse", "rupert"}


def test_a_unit_takes_orders_from_its_own_seat_alone(game):
    assert "Wilmot takes its orders from Left wing" in refused(game.post("right", WILMOT_ON), 403)["detail"]
    for seat in ("parliament", "spectator"):
        refused(game.post(seat, WILMOT_ON), 403)
    refused(game.post(None, WILMOT_ON, version="left.1"), 401)
    refused(game.post("left", WILMOT_ON | {"unit": ["digby"]}), 422)
    assert game.post("left", WILMOT_ON).json()["entries"][0]["actor"] == "left"


def test_team_mates_share_a_view_and_are_offered_only_their_own(game):
    assert game.get("left")["units"] == game.get("right")["units"]
    for command in WINGS:
        offered = {action.get("unit") for action in game.get(command["id"], "/offers")["actions"]}
        assert offered == {None, *command["units"]}
        assert game.get(command["id"], "/hint")["action"]["unit"] in command["units"]


def test_any_seat_may_answer_for_the_side(game):
    game.act("right", "end_turn")
    assert waited_for(game) == ["parliament"]


def test_a_team_mates_move_makes_a_version_stale_and_ends_a_take_back(game):
    version = game.get("right")["version"]
    game.post("left", WILMOT_ON).raise_for_status()
    refused(game.post("right", DIGBY_ON, version), 409)
    refused(game.post("right", {"type": "take_back"}), 422)
    assert game.get("left")["can_take_back"]
    game.post("right", DIGBY_ON).raise_for_status()
    assert (game.get("left")["can_take_back"], game.get("right")["can_take_back"]) == (False, True)


def test_a_seat_stands_by_for_the_rest_of_the_go_unknown_to_the_enemy(game):
    version, enemy = game.get("right")["version"], game.get("parliament")
    game.act("left", "stand_by")
    assert game.get("parliament") == enemy
    game.post("right", DIGBY_ON, version).raise_for_status()
    assert waited_for(game) == ["right"]
    assert game.get("left", "/hint")["action"] is None
    game.act("left", "step_in")
    assert waited_for(game) == ["left", "right"]
    game.act("left", "stand_by")
    game.act("right", "end_turn")
    game.act("parliament", "end_turn")
    while waited_for(game) == ["parliament"]:
        game.act("parliament", "end_turn")
    assert waited_for(game) == ["left", "right"]


def test_when_the_last_seat_stands_by_the_others_are_asked_again(game):
    game.act("left", "stand_by")
    game.act("right", "stand_by")
    assert waited_for(game) == ["left"]


def test_a_lone_seat_cannot_stand_by(client):
    game = ApiGame(client)
    for kind in ("stand_by", "step_in"):
        refused(game.post("royalists", {"type": kind}), 422)


def test_questions_about_units_go_to_their_own_seats_at_once(client):
    game = ApiGame(client, commands=WINGS, **LABELLING).sit_down()
    assert game.get("right")["question"]["unit"] == "digby"
    version = game.get("left")["version"]
    game.post("right", game.get("right", "/hint")["action"]).raise_for_status()
    assert "for Digby" in game.log("left")[-1]["text"]
    assert waited_for(game) == ["left", "parliament"]
    assert "for Left wing to answer" in refused(game.post("right", {"type": "choose", "choice": "x"}), 403)["detail"]
    game.post("left", game.get("left", "/hint")["action"], version).raise_for_status()


def test_each_seat_gives_its_part_of_a_deployment_and_a_restart_keeps_it(database, library):
    game = ApiGame(client_for(database, library), "ridge-assault", commands=True).sit_down()
    units = game.stored.game.units
    (x, y), (other_x, other_y) = units["tank"].centre, units["carrier-1"].centre
    refused(game.post("carriers", {"type": "deploy", "places": {"tank": [x + 1, y]}}), 403)
    refused(game.post("carriers", {"type": "stand_by"}), 422)
    version = game.get("carriers")["version"]
    game.act("platoon", "deploy", places={"tank": [x + 1, y]})
    game.act("rebels", "deploy")
    game.client = client_for(database, library)
    assert waited_for(game) == ["carriers"]
    game.post("carriers", {"type": "deploy", "places": {"carrier-1": [other_x + 1, other_y]}}, version)
    units = game.stored.game.units
    assert (units["tank"].centre[0], units["carrier-1"].centre[0]) == pytest.approx((x + 1, other_x + 1), abs=0.06)


def test_an_answer_for_an_absent_side_covers_every_seat_that_is_waited_for(client):
    game = ApiGame(client, "ridge-assault", commands=True, referee=True).sit_down()
    game.referee("referee", "answer_for", side="regulars").raise_for_status()
    assert waited_for(game) == ["rebels"]


def test_a_rewind_asks_every_seat_again_and_leaves_units_where_they_were_handed(client):
    game = ApiGame(client, commands=WINGS, referee=True).sit_down()
    entry = len(game.log("referee"))
    game.post("left", WILMOT_ON).raise_for_status()
    hand_over(game, "left", "right", "wilmot").raise_for_status()
    game.act("left", "stand_by")
    game.referee("referee", "rewind", entry=entry).raise_for_status()
    assert waited_for(game) == ["left", "right"]
    game.post("right", WILMOT_ON).raise_for_status()


def test_the_computer_orders_its_own_units_and_leaves_the_last_word_to_a_person(client):
    game = ApiGame(client, commands=WINGS, computer=["right"])
    units = game.stored.game.units
    assert waited_for(game) == ["left"]
    assert (units["wilmot"].at, units["ruperts-horse"].at) == ("C2", "D2")
    assert units["digby"].at != "F2"


def test_hints_alone_finish_a_shared_game(client):
    game = ApiGame(client, commands=WINGS, computer=["parliament"])
    for _ in range(300):
        if not (waiting := waited_for(game)):
            break
        game.post(waiting[0], game.get(waiting[0], "/hint")["action"]).raise_for_status()
    assert game.stored.game.result


def test_a_queue_takes_only_the_seats_units_and_does_not_end_a_team_mates_turn(game):
    game.act("left", "end_turn")
    assert game.get("right", "/queue/offers")["units"] == ["digby", "maurice"]
    refused(game.send("right", "POST", "/queue", json={"actions": [WILMOT_ON]}), 403)
    game.send("right", "POST", "/queue", json={"actions": [DIGBY_ON, {"type": "end_turn"}]}).raise_for_status()
    assert game.get("left", "/queue")["queue"] == []
    while waited_for(game) == ["parliament"]:
        game.act("parliament", "end_turn")
    assert (waited_for(game), game.stored.game.units["digby"].at) == (["left"], "F3")


def test_standing_orders_cover_a_seats_own_units_and_do_not_follow_one_that_is_handed_over(game):
    orders = {"units": {"retreat": {"wilmot": {"answer": "never"}}}}
    assert "digby or maurice" in refused(game.send("right", "PUT", "/standing", json=orders), 422)["detail"]
    game.send("left", "PUT", "/standing", json=orders).raise_for_status()
    hand_over(game, "left", "right", "wilmot").raise_for_status()
    assert game.get("left", "/standing")["units"] == {"retreat": {}}


def test_only_its_holder_hands_a_unit_over_and_it_is_logged(game):
    for seat in ("right", "parliament", "spectator"):
        refused(hand_over(game, seat, "right", "wilmot"), 403)
    refused(hand_over(game, None, "right", "wilmot"), 401)
    refused(hand_over(game, "left", "parliament", "wilmot"), 403)
    refused(hand_over(game, "left", "nobody", "wilmot"), 404)
    for to, units in [("left", ["wilmot"]), ("right", ["sandys"]), ("right", []), ("spectator", ["wilmot"])]:
        refused(hand_over(game, "left", to, *units), 422)
    version = game.get("right")["version"]
    hand_over(game, "left", "right", "wilmot").raise_for_status()
    assert game.log("parliament")[-1]["text"] == "Left wing handed Wilmot to Right wing."
    refused(game.post("left", WILMOT_ON), 403)
    refused(game.post("right", WILMOT_ON, version), 409)
    game.post("right", WILMOT_ON).raise_for_status()


def test_the_referee_moves_any_unit_and_a_seat_left_with_none_is_not_waited_for(client):
    game = ApiGame(client, commands=WINGS, referee=True).sit_down()
    hand_over(game, "referee", "left", "digby", "maurice").raise_for_status()
    assert game.log("spectator")[-1]["text"] == "The referee moved Digby and Maurice from Right wing to Left wing."
    assert waited_for(game) == ["left"]


def test_a_team_mate_takes_over_the_units_of_a_seat_that_nobody_has_claimed(client):
    game = ApiGame(client, commands=WINGS)
    refused(game.post("left", DIGBY_ON), 403)
    hand_over(game, "left", "left", "digby", "maurice").raise_for_status()
    game.post("left", DIGBY_ON).raise_for_status()


def test_one_seat_cannot_concede_for_its_team(game):
    game.act("left", "concede")
    assert (game.get("left")["status"], waited_for(game), held(game, "left")) == ("active", ["right"], set())
    refused(game.post("left", {"type": "concede"}), 422)
    game.act("right", "concede")
    assert game.get("left")["result"] == {"winner": "parliament", "text": "Parliamentarians won: Royalists conceded."}


def agree(game, seat):
    vote = {"proposal": game.get(seat)["proposal"]["number"], "approve": True}
    return game.send(seat, "POST", "/referee/votes", json=vote).json()["proposal"]


def test_a_proposal_needs_every_seat(game):
    game.referee("left", "end_game").raise_for_status()
    assert agree(game, "parliament")
    assert agree(game, "right") is None
    assert game.get("left")["status"] == "finished"


def test_a_proposal_does_not_wait_for_an_unclaimed_team_mate(client):
    game = ApiGame(client, commands=WINGS)
    game.referee("left", "end_game").raise_for_status()
    assert agree(game, "parliament") is None


def test_team_talk_stays_on_its_side(game):
    enemy = game.get("parliament")
    game.send("left", "POST", "/talk", json={"text": "Go round the flank", "team_only": True}).raise_for_status()
    assert game.log("right")[-1]["text"] == "Go round the flank"
    assert game.get("parliament") == enemy
    assert "flank" not in str(game.log("spectator"))
    refused(game.send("parliament", "POST", "/talk", json={"text": "Hello", "team_only": True}), 422)


def test_the_referee_plays_a_side_and_still_rules(client):
    game = ApiGame(client, referee_side="parliament").sit_down()
    assert list(game.tokens) == ["royalists", "spectator", "referee"]
    refused(game.post("referee", WILMOT_ON), 403)
    game.act("royalists", "end_turn")
    assert game.get("referee")["my_move"]
    game.post("referee", game.get("referee", "/hint")["action"]).raise_for_status()
    assert game.referee("royalists", "end_game").json()["proposal"]
    assert agree(game, "referee") is None


def test_an_export_keeps_the_seats_as_they_stand(database, library):
    client = client_for(database, library)
    game = ApiGame(client, commands=WINGS, referee_side="parliament")
    hand_over(game, "left", "right", "wilmot").raise_for_status()
    game.post("right", WILMOT_ON).raise_for_status()
    document = game.get("referee", "/export")
    copy = ApiGame(client, document=document)
    copy.client = client_for(database, library)
    assert [(seat.id, seat.side, seat.title) for seat in copy.stored.players] == [
        ("left", "royalists", "Left wing"),
        ("right", "royalists", "Right wing"),
        ("referee", "parliament", "Referee"),
    ]
    assert held(copy, "right") == {"wilmot", "digby", "maurice"}
    document["seats"][0]["units"].append("wilmot")
    assert "listed twice" in refused(client.post("/api/v1/games/import", json=document), 422)["detail"]
