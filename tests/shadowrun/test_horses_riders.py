"""HO-1 to HO-11, HO-16, HO-17 and HO-24."""

import pytest

from app.engine.errors import Refusal
from app.engine.system import Command
from app.rules.shadowrun.blows import melee_arms
from app.rules.shadowrun.character import armour, own_pace, rating
from app.rules.shadowrun.sheet import sheet
from app.rules.shadowrun.skills import weapon_ability
from tests.support.horses import FIGHTER, HORSES, RIDER, animal, hurt, lines, novice, pair, ride
from tests.support.shadowrun import ace, foe, held, hits, person, refused, staged
from tests.support.table import Table

# Body, walk, run, Reaction, initiative dice, attack, and Difficulty and Spiritedness when broken and when wild.
SPECIES = {
    "horse": (10, 4, 16, 3, 1, "6S", (3, 1), (18, 9)),
    "unicorn": (8, 5, 30, 5, 1, "8M", (4, 2), (16, 8)),
    "greater-unicorn": (10, 5, 30, 5, 1, "10M", (4, 2), (20, 10)),
    "elephant": (15, 3, 12, 3, 1, "10D", (4, 2), (55, 27)),
    "griffin": (9, 7, 14, 6, 1, "9S", (4, 2), (18, 9)),
    "pegasus": (9, 4, 24, 5, 1, "6S", (3, 1), (16, 8)),
    "bayard": (10, 5, 40, 5, 2, "7S", (6, 3), (18, 9)),
}


@pytest.mark.parametrize("kind", SPECIES)
def test_each_animal_has_the_figures_of_the_table(stage, library, kind):
    body, walk, run, reaction, dice, attack, broken, wild = SPECIES[kind]
    row = library.data["shadowrun"].characters[kind]
    unbroken = person("wild", 30, 10, race="critter", body=row.body, strength=row.strength, animal={"broken": False})
    table = ride(stage, [animal(kind), unbroken], dice=[1, *[6] * dice, 1])
    nag, game = table.unit("nag"), table.game
    arm, pace = melee_arms(game, nag)[0], own_pace(game, nag)
    weapon = game.setup.weapons[arm.weapon]
    assert (rating(game, nag, "body"), pace.walk, pace.run, nag.initiative[0]) == (body, walk, run, reaction + 6 * dice)
    assert (f"{weapon.power}{weapon.level}", weapon.reach, weapon_ability(game, nag, arm).dice) == (attack, 1, reaction)
    assert [(lines(table, key)["Difficulty"], lines(table, key)["Spiritedness"]) for key in ("nag", "wild")] == [
        broken,
        wild,
    ]
    assert {"HO-1", "HO-2", "HO-3", "HO-4"} <= table.log().rules


@pytest.mark.parametrize(
    ("template", "pool", "initiative", "working"),
    [("mountie", 7, 19, [3, 16]), ("gaucho", 5, 10, [3, 7]), ("paladyne", 10, 29, [5, 24])],
)
def test_the_templates_come_out_as_printed(stage, template, pool, initiative, working):
    table = ride(stage, [ace(character=template, mounted=True)], dice=[4, 1])
    rider, own = table.unit("ace"), sheet(table.game, table.unit("ace"))
    assert (rider.pools["riding"], rider.initiative[0], own.initiative.dice) == (pool, initiative + 4, 1)
    assert [part.amount for part in own.initiative.score.parts] == working
    assert own.pools["riding"].rules == ("HO-6", "HO-4")
    assert (rider.mount, table.unit("ace-mount").next_phase) == ("ace-mount", 0)
    assert {"HO-5", "HO-6", "HO-7", "HO-24"} <= table.log().rules


@pytest.mark.parametrize(
    ("template", "powers", "dice"), [("paladyne", "printed", 6), ("paladyne", "pool", 8), ("gaucho", "pool", 7)]
)
def test_the_paladyne_can_trade_her_powers_for_pool_dice(stage, template, powers, dice):
    table = ride(stage, [ace(character=template, mounted=True)], modules={"horses": {"paladyne_powers": powers}})
    assert table.unit("ace").pools["combat"] == dice


@pytest.mark.parametrize(
    ("skills", "kind", "bonus", "pool"),
    [
        ({"animal-handling": 5}, "horse", 2, 4),
        ({"animal-handling": 3, "training": 5}, "horse", 1, 2),
        ({"animal-handling": 2, "riding": 4, "riding-horse": 6}, "horse", 12, 5),
        ({"animal-handling": 2, "riding": 4, "riding-horse": 6}, "elephant", 4, 2),
        ({"riding": 4}, "wild-horse", 4, 0),
    ],
)
def test_the_narrowest_skill_that_fits_the_animal_counts(stage, skills, kind, bonus, pool):
    rider = ride(stage, pair(kind, skills=skills, gear={"wired-reflexes": 2})).unit("ace")
    assert (rider.initiative[0], rider.pools["riding"]) == (3 + bonus + 6, pool)


def test_under_an_untrained_rider_an_animal_rolls_for_itself(stage):
    table = ride(stage, novice(), dice=[6, 1, 3])
    assert (table.unit("ace").initiative[0], table.unit("nag").initiative[0]) == (10, 6)
    assert "riding" not in table.unit("ace").pools


def test_the_mounts_move_is_one_simple_action_however_it_is_split(stage):
    table = ride(stage, red=[foe(y=60)])
    refused("HO-2", table.move, 27, 10, run=True)
    refused("HO-2", table.order, "sprint")
    assert {"HO-2", "HO-8"} <= table.move(20, 10, run=True).rules
    table.fire(*hits(0, 4))
    refused("SR-ACT-1", table.fire)
    table.move(26, 10)
    assert table.unit("nag").at == (26, 10)


def test_after_two_simple_actions_the_mount_cannot_move(stage):
    table = ride(stage)
    table.order("improvise", deed="use_simple_object")
    table.order("improvise", deed="use_simple_object")
    refused("SR-ACT-1", table.move, 12, 10)


def test_beside_a_move_only_an_attack_becomes_simple_and_only_one(stage):
    table = ride(stage, pair(arms=[held("sword")]), [foe(y=15), person("goon", 11, 15, threat=0)], dice=[6, 1, 1])
    table.move(10, 13.5)
    refused("SR-ACT-1", table.order, "improvise", deed="use_skill")
    table.strike(*hits(0, 8))
    refused("HO-8", table.strike, target="goon")


def test_a_trained_rider_can_have_the_mount_attack(stage):
    table = ride(stage, red=[foe(y=12)])
    table.order("trample", *hits(1, 3), *hits(0, 4), *hits(0, 4), *[6, 5] * 4, target="foe")
    assert table.boxes() == (6, 0)
    refused("SR-ACT-1", table.fire)


def test_getting_on_takes_the_animals_actions_and_getting_off_gives_them_back_next_turn(stage):
    table = ride(stage, [ace(skills=RIDER), animal(x=11)], dice=[6, 1, 3])
    assert "HO-6" in table.order("board", conveyance="nag").rules
    assert table.unit("nag").next_phase == 0
    table.end()
    table.end(1, 1)
    assert table.unit("ace").initiative[0] == 8
    table.order("alight")
    table.end()
    table.end(1, 1, 6)
    assert table.acting == (9, "nag")


def test_an_untrained_rider_is_clumsy(stage):
    table = ride(stage, novice(arms=[held("sword"), held("predator")]), [foe(y=12)], dice=[6, 1, 1])
    refused("HO-9", table.strike)
    refused("HO-9", table.order, "improvise", deed="use_skill")
    refused("HO-9", table.order, "drop_prone")
    refused("HO-10", table.move, 12, 10)
    refused("SR-ACT-1", table.fire, called=True)
    table.fire(*hits(0, 4))
    refused("SR-ACT-1", table.order, "improvise", deed="speak")
    assert "HO-9" in table.order("drop", weapon="sword").rules


def test_a_word_costs_an_untrained_rider_the_shot(stage):
    table = ride(stage, novice(), dice=[6, 1, 1])
    table.order("improvise", deed="speak")
    refused("SR-ACT-1", table.fire)


def test_a_trained_rider_cannot_drop_prone_either(stage):
    refused("HO-9", ride(stage).order, "drop_prone")


def test_spiritedness_is_added_to_an_untrained_riders_target_numbers(stage):
    table = ride(stage, novice("spirited-horse"), dice=[6, 1, 1])
    # Short range 4, less 1 for a stationary target.
    assert table.shot().test().target == 3 + 2
    assert "HO-11" in table.fire(4, 4, 4, 4).rules
    assert table.boxes() == (0, 0)


def _idle_turn(table):
    """Foe and then Ace end their actions, and the next turn's initiative runs Ace, Nag, Foe."""
    table.end(6, 1, 3)
    table.end()


def test_a_horse_keeps_to_an_order_for_one_further_action(stage):
    table = ride(stage, novice(), dice=[6, 1, 3])
    assert "HO-10" in table.order("command", to=[60, 10], run=True).rules
    table.end()
    places = [table.unit("ace").at]
    for _ in range(2):
        _idle_turn(table)
        places.append(table.unit("ace").at)
    assert places == [(26, 10), (42, 10), (42, 10)]


def test_an_animal_of_intelligence_1_needs_an_order_every_action(stage):
    dim = person("nag", 10, 10, race="critter", intelligence=1, reaction=3, arms=[], animal={})
    table = ride(stage, [novice()[0], dim], dice=[6, 1, 3])
    table.order("command", to=[60, 10])
    table.end()
    _idle_turn(table)
    assert table.unit("ace").at == (14, 10)


def test_an_untrained_rider_shoots_badly_from_a_galloping_mount(stage):
    table = ride(stage, novice(), [foe(x=26)], dice=[6, 1, 3])
    table.order("command", to=[60, 10], run=True)
    table.end()
    table.end(6, 1, 3)
    assert table.shot().test().target == 3 + 1 + 4


def test_an_animal_attacks_only_the_enemy_that_it_is_told_to(stage):
    table = ride(stage, novice(), [foe(y=14), person("goon", 11, 14, threat=0)], dice=[6, 1, 1, 3])
    table.order("command", target="foe")
    table.end()
    refused("HO-10", table.strike, unit="nag", target="goon")
    assert [offer.kind() for offer in table.offers(unit="nag")] == ["end_action", "strike", "strike"]


def test_a_mounts_wounds_count_against_its_rider(stage):
    table = ride(stage, pair("police-horse", nag={"physical": 3}, state={"stun": 1}))
    assert table.unit("ace").initiative[0] == 3 + 4 - 2 - 1 + 6
    assert table.shot().test().target == 3 + 2 + 1
    assert "HO-16" in table.fire(5, 5, 5, 5).rules
    assert ride(stage, novice(nag={"physical": 3}), dice=[6, 1, 1]).unit("ace").initiative[0] == 4 - 2 + 6


@pytest.mark.parametrize(
    ("kind", "worn", "protection", "custom"),
    [
        ("horse", "kevlar-tack", (5, 3), None),
        ("horse", "lined-coat", (4, 2), 3500),
        ("elephant", "kevlar-tack", (8, 6), None),
    ],
)
def test_barding_protects_and_has_its_price(stage, kind, worn, protection, custom):
    table = ride(stage, [pair()[0], animal(kind, armour=[worn])])
    assert tuple(armour(table.game, table.unit("nag"), each).value for each in ("ballistic", "impact")) == protection
    assert lines(table).get("Custom barding (¥)") == custom
    assert lines(table).get("Price (¥)") == (3000 if kind == "horse" else None)
    assert "HO-17" in table.log().rules


def test_a_rider_who_quits_takes_the_mount(stage):
    table = ride(stage, [*pair(professional=1), person("pal", 20, 10)], dice=[6, 1, 1])
    hurt(table, "ace", "L")
    assert table.unit("nag").quit


def test_a_mount_goes_with_its_riders_seat(sqlite, library):
    blue = [person("pal", 20, 10), ace(character="gaucho", mounted=True)]
    commands = [Command(id=key, name=key.title(), side="blue", units=(key,)) for key in ("pal", "ace")]
    table = Table(sqlite, staged(library, blue, [foe()]), "test", modules=HORSES, commands=commands)
    assert table.match.seats["ace"].units == ("ace", "ace-mount")


def test_a_hidden_pair_is_not_introduced_to_the_enemy(stage):
    lurker = person("lurker", 90, 90, character="paladyne", mounted=True, hidden=True)
    table = ride(stage, [ace(skills=FIGHTER)], [foe(), lurker], dice=[6, 1, 1])
    assert "Lurker" in table.log("red").text
    assert not [rule for rule in table.log("blue").rules if rule.startswith("HO-")]


@pytest.mark.parametrize(
    "blue",
    [
        [ace(mounted=True)],
        [ace(mount="pal"), person("pal", 10, 10)],
        [animal(mount="pal"), animal(unit_id="pal")],
        [person("nag", 10, 10, animal={"skill": "riding-yak"})],
    ],
)
def test_a_scenario_with_an_impossible_mount_is_refused(library, blue):
    with pytest.raises(Refusal):
        staged(library, blue, [foe()]).lay_out("test")
