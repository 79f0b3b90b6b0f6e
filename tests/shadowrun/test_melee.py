import pytest

from tests.support.shadowrun import ace, area, foe, held, hits, person, refused

MISS, FIRM = [1] * 4, [5] * 4


def targets(table, **fields):
    exchange = table.checked("strike", target="foe", **fields).exchange(table.field)
    return exchange.test(True, 0).target, exchange.test(False, 0).target


@pytest.mark.parametrize(
    ("attack", "defence", "resisted", "mine", "theirs"),
    [(1, 1, 0, 0, 3), (3, 1, 0, 0, 6), (3, 0, 3, 0, 3), (1, 2, 1, 3, 0), (0, 2, 4, 1, 0)],
)
def test_the_winner_hits_and_a_tie_goes_to_the_attacker(stage, attack, defence, resisted, mine, theirs):
    table = stage([ace(threat=0)], [foe(y=11)])
    table.strike(*hits(attack, 4), *hits(defence, 4), *hits(resisted, 4), *FIRM)
    assert (table.boxes("ace"), table.boxes()) == ((0, mine), (0, theirs))


def test_staging_stops_at_deadly_before_resistance(stage):
    table = stage([ace(skills={"unarmed-combat": 8})], [foe(y=11)])
    table.strike(*hits(8, 8), *MISS, *hits(2, 4), *FIRM)
    assert table.boxes() == (0, 6)


def test_nobody_is_hit_if_neither_scores(stage):
    table = stage([ace()], [foe(y=11)])
    assert "SR-MEL-5" in table.strike(*MISS * 2).rules
    refused("SR-MEL-2", table.strike)


@pytest.mark.parametrize(
    ("attacker", "defender", "table_has", "expected"),
    [
        ({"arms": [held("sword")]}, {}, {}, (3, 5)),
        ({}, {"race": "troll", "arms": [held("sword")]}, {}, (6, 2)),
        ({}, {"state": {"prone": True, "stun": 1}}, {}, (2, 5)),
        ({"armour": ["riot-shield"]}, {}, {}, (6, 4)),
        ({}, {}, {"visibility": ["minimal-light"]}, (7, 7)),
        ({}, {"vision": ["thermographic"]}, {"visibility": ["full-dark"]}, (12, 6)),
        ({}, {}, {"features": [area("platform", 5, 5, 15, 10.5, level=1)]}, (3, 4)),
    ],
)
def test_modifiers_for_both_sides(stage, attacker, defender, table_has, expected):
    assert targets(stage([ace(**attacker)], [foe(y=11, **defender)], **table_has)) == expected


def test_friends_in_the_fight_and_a_second_target(stage):
    table = stage([ace()], [foe(y=11), person("guard", 11, 10, threat=0)])
    assert (targets(table), targets(table, called=True)) == ((5, 3), (9, 3))
    table.strike(*MISS * 2, target="guard")
    assert targets(table) == (7, 3)


def test_an_attack_carries_one_metre_and_its_reach(stage):
    table = stage([ace(arms=[held("sword")])], [foe(y=12)])
    refused("SR-MEL-5", table.strike, weapon="unarmed")
    table.move(10, 11.1)
    assert targets(table, weapon="unarmed") == (5, 4)


def test_the_defender_commits_pool_dice_and_the_loser_may_add_more(stage):
    table = stage([ace()], [foe(y=11, threat=None)])
    table.strike(pool=1)
    assert [choice.id for choice in table.question("red").choices] == ["0", "1", "2", "3", "4", "full"]
    table.choose("red", "2", [*hits(1, 5), *hits(2, 6)])
    assert table.question("blue").unit == "ace"
    table.choose("blue", "4", [*MISS, *hits(3, 4), *FIRM])
    assert (table.boxes("ace"), table.unit("ace").pools, table.unit("foe").pools) == (
        (0, 1),
        {"combat": 1},
        {"combat": 4},
    )


def test_full_defence_can_miss_cleanly_and_never_counterattacks(stage):
    table = stage([ace(reaction=10)], [foe(y=11, threat=None)])
    table.strike()
    table.choose("red", "full", [*hits(1, 4), *MISS])
    assert "a clean miss" in table.choose("red", "2", [*MISS, 4, 4]).text
    table.end()
    table.strike()
    table.choose("red", "full", [*MISS, *FIRM])
    assert table.boxes("ace") == table.boxes() == (0, 0)


def test_the_unconscious_roll_only_to_resist(stage):
    table = stage([ace()], [foe(y=11, threat=None, state={"stun": 10}), person("guard", 50, 50)], dice=(6, 1))
    table.strike(*hits(1, 4), *MISS)
    assert table.boxes() == (3, 10)


def test_a_critter_rolls_reaction_with_its_own_attack(stage):
    table = stage([ace(character="horse")], [foe(y=12)])
    text = table.strike(3, 1, 1, *MISS, *MISS, *FIRM).text
    assert "Reaction 3 against 3" in text
    assert table.boxes() == (6, 0)


def test_a_shock_weapon_halves_armour_and_its_penalty_wears_off(stage):
    table = stage([ace(arms=[held("stun-baton")])], [foe(y=11, armour=["armour-jacket"])])
    text = table.strike(*hits(1, 4), *MISS, *FIRM, *FIRM, *hits(3, 4)).text
    assert "resisted 6S Stun: 4 successes, with Body 4 against 5" in text
    assert (table.boxes(), table.unit("foe").shocked) == ((0, 1), 2)
    table.end()
    assert "+2 shock" in table.shot("ace", unit="foe").test().working
    table.end(6, 1)
    assert table.unit("foe").shocked == 1


def test_a_defender_with_no_room_to_give_is_cornered(stage):
    table = stage([ace(strength=5, reaction=10)], [foe(y=11)], [area("wall", 5, 11.4, 15, 12)])
    assert "Body 4 against 5" in table.strike(*hits(1, 4), *MISS, *MISS, *hits(1, 4)).text
    table.end()
    assert (table.unit("foe").at, targets(table)) == ((10, 11), (3, 8))
