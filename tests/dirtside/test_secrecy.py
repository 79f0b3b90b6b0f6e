"""Twin battles that differ only in Red's secrets are alike in all that Blue and a spectator can fetch."""

from tests.support.api import fix_seeds
from tests.support.dirtside import MISS, tanks, teams
from tests.support.fetching import Onlooker
from tests.support.stargrunt import area

FEATURES = [area("water", 50, -1, 73, 49), area("light-woods", 20, 30, 40, 40)]
PICKS = (
    "unit=alpha",
    "unit=alpha&order=move&at=16,12",
    "unit=alpha&order=move&at=10,20",
    "unit=alpha&target=foe&fire.firer=alpha-1",
    "unit=alpha&target=lurker",
    "unit=alpha&order=call_fire&at=24,29",
    "unit=foe",
    "unit=guns",
)


def battle(stage, *, ambush, dummy, boat, leader, mines, value, load):
    red = [
        tanks("foe", 10, 25, 3, leader=leader),
        tanks("guns", 30, 46, 2, "medium-artillery", ammunition=load),
        tanks("ambush", *ambush, hidden=True),
        teams("pickets", 36, 38, 2, hidden=True),
        tanks("lurker", *boat, 1, "hunter-submarine"),
    ]
    force = {
        "dummies": [dummy],
        "minefields": [{"at": [16, 12], "kind": mines}],
        "objectives": [{"name": "Farm", "at": [10, 20], "value": value}],
    }
    blue = [
        tanks("alpha", 10, 10, design={"fire_control": "basic"}),
        tanks("battery", None, None, 2, "medium-artillery", ammunition=["hef", "mak"]),
    ]
    water = {"modules": {"underwater": {}}, "conditions": {"water": "turbid"}}
    return stage(blue, red, FEATURES, defender="red", red_force=force, **water)


def test_the_undetected_mines_objectives_leaders_and_ammunition_reach_no_route(stage, monkeypatch):
    twins = [
        {"ambush": (24, 35, 2), "dummy": (30, 35), "boat": (70, 45), "leader": 1, "mines": "mines", "value": 1},
        {"ambush": (30, 35, 3), "dummy": (24, 35), "boat": (66, 40), "leader": 3, "mines": "dummy", "value": 3},
    ]
    outsiders, owner = [], []
    for secrets, load in zip(twins, (["hef", "hef", "mak"], ["smoke"]), strict=True):
        fix_seeds(monkeypatch)
        table = battle(stage, load=load, **secrets)
        onlooker = Onlooker(table)
        before = onlooker.fetch("blue", *PICKS)
        assert "Takes Farm" in before["blue", "/games/{}/table?unit=alpha&order=move&at=10,20"]
        table.fire(*MISS)
        table.next_turn()
        outsiders.append([before, onlooker.fetch("blue") | onlooker.fetch("spectator", "unit=guns")])
        owner.append(onlooker.fetch("red"))
    for first, second in zip(*outsiders, strict=True):
        assert [address for address in first if first[address] != second[address]] == []
    assert owner[0]["red", "/games/{}"] != owner[1]["red", "/games/{}"]


def test_a_failed_call_does_not_tell_whether_a_hidden_battery_is_on_the_table(stage):
    guns = tanks("guns", 30, 35, 2, "medium-artillery", hidden=True)
    red = [teams("spotter", 10, 25, role="observer"), guns, tanks("distant", None, None, 2, "medium-artillery")]
    logs = []
    for battery, needs in (("guns", 4), ("distant", 6)):
        table = stage([tanks("alpha", 10, 10)], red, FEATURES[1:], defender="red")
        table.act("blue", "finish_turn")
        entries = table.order("call_fire", 3, unit="spotter", at=(10, 10), battery=battery)
        assert entries.rolls[0]["check"]["needs"] == needs
        logs.append([entry for entry in table.log("blue") if entry["turn"]])
    assert logs[0] == logs[1] and "got no answer" in logs[0][-1]["text"]
