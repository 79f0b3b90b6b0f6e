import pytest

from app.engine.errors import Refusal
from app.rules.shadowrun.character import reaction
from app.rules.shadowrun.sheet import sheet
from app.rules.shadowrun.skills import ability, weapon_ability
from tests.support.shadowrun import ace, area, foe, held, refused, staged


@pytest.fixture
def built(library):
    def build(options=None, **fields):
        game = staged(library, [ace(**fields)], [foe()]).lay_out("test", {}, options)
        return game, game.units["ace"]

    return build


def values(game, unit):
    made = sheet(game, unit)
    lines = (*made.attributes, *made.pools.values(), *made.skills, *made.others)
    return {line.name: line.value for line in lines} | {"dice": made.initiative.dice}


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        ("mountie", (5, 1, 6, 6, 5)),
        ("gaucho", (7, 2, 7, 4, 2)),
        ("paladyne", (4, 1, 6, 10, 7)),
        ("go-ganger", (3, 1, 5, 2, 1)),
        ("corporate-guard", (4, 1, 6, 6, 4)),
        ("road-bandit", (5, 1, 7, 4, 2)),
    ],
)
def test_the_stock_characters(built, character, expected):
    shown = values(*built(character=character))
    names = ("Reaction", "dice", "Combat Pool", "Ballistic armour", "Impact armour")
    assert tuple(shown[name] for name in names) == expected


def test_muscle_replacement_counts_for_pool_and_movement_but_not_reaction(built):
    shown = values(*built(gear={"muscle-replacement": 2, "dermal-plating": 1}))
    names = ("Quickness", "Strength", "Body", "Reaction", "Combat Pool", "Walk", "Run")
    assert [shown[name] for name in names] == [6, 6, 5, 4, 7, 6, 18]


def test_a_rig_replaces_other_boosts_only_in_a_vehicle(built):
    game, unit = built(gear={"control-rig": 1, "wired-reflexes": 2})
    assert (reaction(game, unit).value, reaction(game, unit, rigging=True).value) == (8, 6)


def test_the_sheet_shows_its_working(built):
    pool = sheet(*built(armour=["full-heavy"])).pools["combat"]
    assert [(part.amount, part.reason) for part in pool.parts] == [
        (6, "(Quickness 4 + Intelligence 4 + Willpower 4) / 2"),
        (-4, "heavy armour"),
    ]


@pytest.mark.parametrize(("layering", "expected"), [("off", (6, 4)), ("on", (8, 5))])
def test_armour_layers(built, layering, expected):
    shown = values(*built({"layering": layering}, armour=["armour-vest", "armour-jacket", "lined-coat", "helmet"]))
    assert (shown["Ballistic armour"], shown["Impact armour"]) == expected


def test_adept_dice_raise_the_pool_cap_and_a_focus_does_not(built):
    game, unit = built(character="paladyne")
    sword = weapon_ability(game, unit, unit.arm("sword"))
    assert (sword.dice, sword.cap, ability(game, unit, "riding-unicorn").dice) == (13, 10, 12)
    assert ability(game, unit, "riding-horse").dice == 10
    assert ability(*built(skills={"firearms": 2}, adept={"firearms": 5}), "pistols").dice == 4


@pytest.mark.parametrize(
    ("skill", "label", "penalty"), [("pistols", "Quickness", 4), ("running", "Quickness", 2), ("car", "Bike", 4)]
)
def test_defaulting(built, skill, label, penalty):
    able = ability(*built(skills={"bike": 6}), skill)
    assert (able.label, able.modifiers[0].amount, able.cap) == (label, penalty, 0)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"character": "dragon"}, "no character 'dragon'"),
        ({"arms": [held("bazooka")]}, "no weapon 'bazooka'"),
        ({"skills": {"juggling": 3}}, "'juggling'"),
        ({"arms": [held("t-250"), held("knife")]}, "two hands"),
        ({"ready": ["sword"]}, "no 'sword' to ready"),
        ({"x": 500}, "off the table"),
        ({"mount": "nag"}, "'nag'"),
    ],
)
def test_a_bad_scenario_is_refused(built, fields, words):
    with pytest.raises(Refusal, match=words):
        built(**fields)


def test_deployment_is_sealed_and_keeps_to_the_zone(stage):
    table = stage([ace()], [foe(y=90)], [area("building", 20, 0, 30, 9)], dice=(), zone=12)
    for place in ([10, 13], [25, 5]):
        refused("SR-SET-1", table.act, "blue", "deploy", places={"ace": place})
    table.act("blue", "deploy", places={"ace": [40, 12]})
    assert table.unit("ace").at == (10, 10)
    table.act("red", "deploy", (6, 1))
    assert (table.unit("ace").at, table.acting) == ((40, 12), (10, "ace"))
