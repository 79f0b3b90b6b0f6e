import pytest

from app.rules.shadowrun.damage import code
from tests.support.shadowrun import ace, area, foe, held, hits, person, refused

MISS = [1] * 4
JACKET = {"armour": ["armour-jacket"]}
WALKED = {"moved": 2, "gait": "walk"}
LINKED = {"gear": {"smartlink": 1}, "arms": [held("predator", smart=True)]}


def damage(shot):
    hit = shot.hit(1)
    return code(hit.power, hit.level, hit.stun), hit.armour


def test_the_books_pistol_shot(stage):
    table = stage([ace(skills={"firearms": 6})], [foe(body=5, state=WALKED, **JACKET)])
    entries = table.fire(3, 4, 3, 2, 5, 5, 1, 2, 6, 5, 2, 3, 4, 4, 6, *hits(5, 5), pool=4)
    assert "5 successes, with Firearms 6 + 4 against 4" in entries.text
    assert "3 successes, with Body 5 against 4" in entries.text
    assert (table.boxes(), table.unit("ace").pools) == ((6, 0), {"combat": 2})


@pytest.mark.parametrize(("resisted", "boxes"), [(0, 10), (4, 3), (5, 3), (6, 3), (7, 1), (9, 0)])
def test_staging_against_five_successes(stage, resisted, boxes):
    table = stage([ace(skills={"firearms": 5})], [foe(body=9, **JACKET)])
    table.fire(*hits(5, 5), *hits(resisted, 9), *hits(9, 9) * (0 < boxes < 10))
    assert table.boxes() == (boxes, 0)


@pytest.mark.parametrize(("from_pool", "boxes"), [(1, 3), (2, 0)])
def test_pool_dice_that_alone_outscore_the_attack_make_a_clean_miss(stage, from_pool, boxes):
    table = stage([ace()], [foe(threat=None, **JACKET)])
    table.fire(*hits(1, 4))
    table.choose("red", "5", [*MISS, *hits(from_pool, 5), *hits(4, 4) * bool(boxes)])
    assert (table.boxes(), table.unit("foe").pools) == ((boxes, 0), {"combat": 1})


def test_the_standing_order_spends_half_the_pool_and_nobody_waits(stage):
    table = stage([ace()], [foe(threat=None, **JACKET)], ask_me=False)
    table.fire(*hits(1, 4), *MISS, *hits(3, 3))
    table.fire(*hits(1, 4), *MISS, *hits(2, 2))
    assert (table.waiting_for, table.unit("foe").pools) == (["blue"], {"combat": 1})


def test_threat_dice_count_as_pool_dice(stage):
    table = stage([ace()], [foe(threat=2, **JACKET)])
    assert "a clean miss" in table.fire(*hits(1, 4), *MISS, 4, 4).text


def test_pool_dice_are_capped_by_the_skill_and_by_what_is_left(stage):
    table = stage([ace()], [foe()])
    refused("SR-POOL-3", table.fire, pool=5)
    table.fire(*MISS * 2, pool=4)
    refused("SR-POOL-3", table.fire, pool=3)


@pytest.mark.parametrize(("metres", "target"), [(5, 4), (5.1, 5), (20, 5), (40, 6), (41, 9), (60, 9)])
def test_range_bands(stage, metres, target):
    assert stage([ace()], [foe(y=10 + metres, state=WALKED)]).shot().test().target == target


def test_nothing_reaches_past_extreme_range(stage):
    refused("SR-RNG-2", stage([ace()], [foe(y=71)]).fire)


@pytest.mark.parametrize(
    ("shooter", "table_has", "target"),
    [
        (LINKED, {}, 4),
        ({"gear": {"smartlink": 1}}, {}, 6),
        (LINKED | {"gear": {"smart-goggles": 1}}, {}, 5),
        (LINKED | {"gear": {"smartlink": 1, "magnification-3": 1}}, {}, 4),
        ({"gear": {"magnification-1": 1}}, {}, 5),
        ({"arms": [held("alta")]}, {}, 5),
        ({"arms": [held("alta")]}, {"visibility": ["mist"]}, 8),
        ({}, {"visibility": ["minimal-light"]}, 12),
        ({"vision": ["low-light"]}, {"visibility": ["minimal-light"]}, 8),
        ({"gear": {"low-light-eyes": 1}}, {"visibility": ["minimal-light"]}, 10),
        ({"gear": {"flare-compensation": 1}}, {"visibility": ["glare"]}, 6),
        ({"gear": {"thermographic-eyes": 1}}, {"features": [area("smoke", 5, 20, 15, 25)]}, 7),
        ({}, {"features": [area("low-wall", 5, 39, 15, 39.5)]}, 10),
        ({}, {"features": [area("low-wall", 5, 10.5, 15, 11)]}, 6),
        ({}, {"features": [area("hoarding", 5, 39, 15, 39.5)], "visibility": ["mist"]}, 14),
        ({"state": {"physical": 3, "stun": 1}}, {}, 9),
        ({"skills": {}}, {}, 10),
    ],
)
def test_modifiers_at_long_range(stage, shooter, table_has, target):
    assert stage([ace(**shooter)], [foe(y=40, state=WALKED)], **table_has).shot().test().target == target


def test_a_shooter_in_melee_is_hindered_and_its_target_is_not_stationary(stage):
    assert stage([ace()], [foe(y=11), person("guard", 12, 10)]).shot().test().target == 8


def test_a_called_shot(stage):
    shot = stage([ace()], [foe()]).shot(called=True)
    assert (shot.test().target, damage(shot)) == (7, ("9S", 0))


@pytest.mark.parametrize(
    ("weapon", "first", "second", "hit"), [("predator", 0, 1, "9M"), ("uzi", 2, 5, "9S"), ("t-250", 0, 2, "10S")]
)
def test_recoil_builds_in_a_phase_and_starts_afresh(stage, weapon, first, second, hit):
    table = stage([ace(arms=[held(weapon)], reaction=10)], [foe(state=WALKED)])
    assert (table.shot().test().target, damage(table.shot())[0]) == (4 + first, hit)
    table.fire(*MISS)
    assert table.shot().test().target == 4 + second
    table.end()
    assert table.shot().test().target == 4 + first


def test_a_single_shot_gun_fires_once(stage):
    table = stage([ace(arms=[held("warhawk"), held("warhawk")])], [foe()])
    table.fire(*MISS)
    refused("SR-RNG-7", table.fire, weapon="warhawk")
    assert table.shot(weapon="warhawk-2").recoil == 0


@pytest.mark.parametrize(("rounds", "recoil", "hit"), [(2, 2, "8M"), (1, 0, "6M")])
def test_short_bursts(stage, rounds, recoil, hit):
    shot = stage([ace(arms=[held("uzi")], state={"arms": {"rounds": rounds}})], [foe()]).shot()
    assert (shot.recoil, damage(shot)[0]) == (recoil, hit)


def test_the_books_three_bursts_of_full_autofire(stage):
    red = [person(key, x, 20, WALKED) for key, x in (("one", 10), ("two", 10.6), ("three", 11.2))]
    table, results = stage([ace(arms=[held("light-machine-gun")])], red), []
    refused("SR-RNG-3", table.fire, target="one", called=True)
    refused("SR-RNG-7", table.fire, target="one", rounds=2)
    for target, rounds in (("one", 3), ("two", 3), ("three", 4)):
        shot = table.shot(target, rounds=rounds)
        results.append((damage(shot)[0], shot.test().target))
        table.fire(*MISS, target=target, rounds=rounds)
    assert results == [("10D", 3), ("10D", 8), ("11D", 14)]
    refused("SR-RNG-7", table.fire, target="three")


@pytest.mark.parametrize(("smart", "left", "recoil"), [(False, 42, 5), (True, 44, 3)])
def test_sweeping_wastes_a_round_a_metre_without_a_smartgun(stage, smart, left, recoil):
    gunner = ace(arms=[held("light-machine-gun", smart=smart)], gear={"smartlink": 1})
    table = stage([gunner], [foe(), person("guard", 12, 15)])
    table.fire(*MISS)
    assert table.shot("guard").recoil == recoil
    table.fire(*MISS, target="guard")
    assert table.unit("ace").arms[0].rounds == left


def test_mixed_modes_share_their_recoil_and_full_autofire_stays_complex(stage):
    table = stage([ace(arms=[held("assault-rifle", smart=True)], gear={"smartlink": 1}, reaction=10)], [foe()])
    table.fire(*MISS)
    table.order("change_mode", weapon="assault-rifle", mode="BF")
    assert table.shot().recoil == 4
    table.end()
    table.fire(*MISS)
    table.order("change_mode", weapon="assault-rifle", mode="FA")
    refused("SR-ACT-1", table.fire)


def test_two_guns_fire_together_with_each_others_recoil_and_no_smartlink(stage):
    table = stage([ace(arms=[held("predator", smart=True), held("uzi")], gear={"smartlink": 1})], [foe(state=WALKED)])
    assert table.fire(*MISS * 2, weapon="predator", second="uzi").text.count("against 9") == 2
    assert ([arm.rounds for arm in table.unit("ace").arms], table.game.progress.acting.simple) == ([14, 21], 1)


@pytest.mark.parametrize(
    ("weapon", "ammunition", "target", "expected"),
    [
        ("predator", "apds", JACKET, ("9M", 2)),
        ("predator", "gel", JACKET, ("7M Stun", 3)),
        ("predator", "explosive", JACKET, ("10M", 5)),
        ("predator", "flechette", JACKET, ("9M", 6)),
        ("predator", "flechette", {}, ("9S", 0)),
        ("predator", "flechette", {"gear": {"dermal-plating": 1}}, ("9M", 0)),
        ("roomsweeper", "flechette", {}, ("9S", 0)),
        ("roomsweeper", "flechette", JACKET, ("9M", 6)),
    ],
)
def test_ammunition(stage, weapon, ammunition, target, expected):
    assert damage(stage([ace(arms=[held(weapon, ammunition=ammunition)])], [foe(**target)]).shot()) == expected


def test_a_fumbled_explosive_round_hits_the_firer(stage):
    table = stage([ace(arms=[held("predator", ammunition="explosive")])], [foe()])
    entries = table.fire(*MISS, 2, *MISS, *hits(4, 4))
    assert {"SR-TEST-3", "SR-RNG-11"} <= entries.rules
    assert (table.boxes("ace"), table.boxes()) == ((6, 0), (0, 0))


def test_shot_spreads_and_catches_everyone_in_the_pattern(stage):
    red = [foe(y=21, state=WALKED), person("guard", 10.8, 17, threat=0), person("wide", 14, 21)]
    table = stage([ace(arms=[held("t-250", ammunition="flechette", smart=True)], gear={"smartlink": 1})], red)
    assert (table.shot().test().target, table.shot(choke=10).test().target) == (2, 3)
    text = table.fire(*hits(1, 4), *MISS, *[1] * 5).text
    assert "Guard resisted 9D" in text
    assert "Foe resisted 8D: a fumble, with Body 5" in text


def test_barriers(stage):
    def through(kind, ammunition):
        return stage([ace(arms=[held("predator", ammunition=ammunition)])], [foe()], [area(kind, 5, 12, 15, 12.2)])

    assert damage(through("armoured-glass", "regular").shot()) == ("9M", 8)
    assert damage(through("building", "apds").shot()) == ("9M", 6)
    refused("SR-RNG-14", through("building", "regular").fire)
    refused("SR-RNG-14", through("armoured-glass", "flechette").fire)


def test_a_thrown_knife_ranges_by_strength_and_is_gone(stage):
    table = stage([ace(arms=[held("throwing-knife")], skills={"throwing": 2})], [foe(y=22, **JACKET)])
    text = table.order("throw", 5, 1, *hits(4, 4), target="foe").text
    assert "Throwing 2 against 5" in text
    assert "resisted 4L: 4 successes, with Body 4 against 2" in text
    assert table.unit("ace").arms[0].dropped_at == (10, 22)


def test_a_person_can_supply_the_measurement(stage):
    table = stage([ace()], [foe()], by_hand=("measures",))
    table.fire()
    assert "against 9" in table.act("blue", "measured", MISS, values={"metres": 30, "cover": True}).text


def test_SR_TEST_2_the_log_tells_successes_from_sixes_that_are_rolled_on(stage):
    table = stage([ace()], [foe()])
    table.call("test", 6, 3, 6, 1, 5, 1, unit="ace", rating="body", target=8)
    called = table.log("blue")
    assert [roll["outcome"] for roll in called.rolls[-6:]] == ["again", "success", "again", "failure", "failure", "one"]
