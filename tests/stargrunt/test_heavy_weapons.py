"""SG-HVY. An opposed roll takes the target's die first; a hit takes impact, then armour."""

import pytest

from app.rules.stargrunt.field import field_of
from app.rules.stargrunt.state import Confidence
from app.rules.stargrunt.vehicles.gunnery import FireHeavy
from app.rules.stargrunt.vehicles.hull import from_hull
from app.rules.stargrunt.vehicles.tank_hunting import FireAtVehicle
from tests.support.armour import armed, conditions, refused, sizes, vehicle
from tests.support.stargrunt import line, squad

MAJOR_HIT, MINOR_HIT = (4, 7, 5), (4, 7, 2)
KEEPS_NERVE = 8


@pytest.fixture
def duel(battle):
    """Worked example 11: an RFAC/1 with basic fire control, 40" from the front of a size 3, armour 2 APC."""

    def start(*passengers, design="apc", features=()):
        return battle([vehicle("gun", 30, 4)], [vehicle("apc", 30, 44, design), *passengers], features)

    return start


def shoot(table, *dice, **fields):
    return table.act("blue", "fire_heavy", dice, unit="gun", target="apc", **fields)


def test_hvy_1_impact_of_every_heavy_weapon(duel):
    weapons = duel().game.setup.weapons
    sheet = {
        "rfac": ((1, 2), 10, 1),
        "gac": ((1, 2), 12, 1),
        "hvc": ((3, 4, 5), 10, 1),
        "hkp": ((3, 4, 5), 12, 1),
        "mdc": ((3, 4, 5), 12, 1),
        "hel": ((1, 2, 3, 4, 5), 8, 1),
        "dffg": ((1, 2, 3, 4, 5), 12, 2),
    }
    expected = {f"{key}-{n}": (n, die, n * times) for key, (classes, die, times) in sheet.items() for n in classes}
    expected |= {"gms-l": (1, 12, 2), "gms-h": (2, 12, 4)}
    assert {key: (weapons[key].weapon_class, weapons[key].impact, weapons[key].times) for key in expected} == expected


def test_hvy_2_hvy_3_worked_example_11_disables(duel):
    table = duel()
    log = shoot(table, *MAJOR_HIT, 7, 4, 2, 2)
    assert sizes(log) == [6, 8, 6, 10, 12, 4, 4]
    assert "a major hit" in log.text
    assert "Apc was disabled" in log.text
    assert {"SG-HVY-1", "SG-HVY-2", "SG-HVY-3", "SG-HVY-5", "SG-HVY-11"} <= log.rules


def test_hvy_3_hvy_5_worked_example_11_destroys_on_a_9_and_doubles_the_class(duel):
    table = duel()
    # The first crewman's 2 does not beat twice class 1, and he is wounded on a 4.
    log = shoot(table, *MAJOR_HIT, 9, 4, 2, 4, 3, KEEPS_NERVE)
    assert "Apc was destroyed" in log.text
    assert conditions(table.unit("apc")) == ["wounded", "fit"]


def test_hvy_3_a_miss_does_nothing(duel):
    table = duel()
    shoot(table, 6, 6, 6)
    assert table.unit("apc").suppression == ()


def test_hvy_3_hvy_10_a_minor_hit_is_not_doubled_and_suppresses(duel):
    table = duel()
    log = shoot(table, *MINOR_HIT, 8, 4, 3, KEEPS_NERVE)
    assert "held" in log.text
    assert len(table.unit("apc").suppression) == 1
    assert "SG-HVY-10" in log.rules


def test_hvy_3_odds_match_a_count_of_every_roll(duel):
    field = field_of(duel().game)
    beats = [(q > r) + (f > r) for r in range(1, 7) for q in range(1, 9) for f in range(1, 7)]
    through = [sum(i * times > 2 * a for i in range(1, 11) for a in range(1, 13)) / 120 for times in (0, 1, 2)]
    assert dict(FireHeavy("gun", "apc").preview(field).chances) == pytest.approx(
        {
            "Suppressed": 1 - beats.count(0) / len(beats),
            "Disabled or destroyed": sum(through[each] for each in beats) / len(beats),
        }
    )


def test_hvy_4_a_broken_track_immobilises_and_each_unit_aboard_tests(duel):
    table = duel(squad("riders", 30, 44, aboard="apc"))
    # At TL 3 the crew's 6 beats 5, and the passengers' 5 does not.
    log = shoot(table, *MINOR_HIT, 1, 4, 2, 6, 5, 6, 5)
    assert sizes(log)[5:8] == [6, 10, 10]
    assert table.unit("apc").vehicle.immobilised
    riders = table.unit("riders")
    assert (riders.status, riders.confidence, len(riders.suppression)) == ("on_table", Confidence.STEADY, 1)
    table.act("blue", "end_activation")
    assert refused(table, "red", "move", unit="apc", path=[[30, 40]]) == "SG-HVY-4"


def test_hvy_4_hvy_11_a_crew_that_bails_out_leaves_a_wreck(duel):
    table = duel()
    shoot(table, *MINOR_HIT, 1, 4, 1, 6, 5, 5)
    assert table.unit("apc").role == "squad"
    assert (table.unit("apc-wreck").status, table.unit("apc-wreck").vehicle.wrecked) == ("gone", True)


@pytest.mark.parametrize(("design", "die"), [("truck", 6), ("hover-apc", 8), ("armoured-car", 10)])
def test_hvy_4_the_suspension_die_and_a_tie_keeps_it_going(duel, design, die):
    table = duel(design=design)
    assert sizes(shoot(table, *MINOR_HIT, 1, 4, 1, 5, 5, KEEPS_NERVE))[7] == die
    assert not table.unit("apc").vehicle.immobilised


def test_hvy_4_grav_has_no_suspension_to_hit(duel):
    table = duel(design="grav-tank")
    shoot(table, 1, 7, 1, 1, 4, 1, KEEPS_NERVE)
    assert not table.unit("apc").vehicle.immobilised


@pytest.mark.parametrize(("score", "repaired"), [(4, False), (5, True)])
def test_hvy_4_systems_stop_fire_and_calls_until_one_repair_rolls_5(duel, score, repaired):
    table = duel(squad("boss", 50, 44, level="platoon"))
    shoot(table, *MINOR_HIT, 1, 4, 6, KEEPS_NERVE)
    table.act("blue", "end_activation")
    assert refused(table, "red", "fire_heavy", unit="apc", target="gun") == "SG-HVY-4"
    assert refused(table, "red", "communicate", unit="apc", to="boss") == "SG-HVY-4"
    table.act("red", "repair", (score,), unit="apc")
    assert table.unit("apc").vehicle.systems_down != repaired
    assert refused(table, "red", "repair", unit="apc") == "SG-ACT-1"


def test_hvy_5_hvy_11_survivors_are_put_beside_the_wreck_suppressed(duel):
    table = duel(squad("riders", 30, 44, aboard="apc"))
    log = shoot(table, *MAJOR_HIT, 7, 4, 2, 2, 1, 3, 1, 4, 2, 2, KEEPS_NERVE)
    crew, riders, wreck = (table.unit(key) for key in ("apc", "riders", "apc-wreck"))
    assert conditions(riders) == ["dead", "wounded", "fit", "fit"]
    assert [(each.status, len(each.suppression)) for each in (crew, riders)] == [("on_table", 1)] * 2
    assert all(from_hull(table.game.setup, wreck, each.at) <= 2 for each in (*crew.fit, *riders.fit))
    assert {arm.weapon for each in crew.figures for arm in each.arms} == {"light-autopistol"}
    assert "SG-MOR-3" in log.rules


def test_hvy_6_against_infantry_the_band_is_12_and_impact_d8(battle):
    table = battle([vehicle("tank", 30, 4, "tank")], [squad("foe", 30, 24)])
    log = table.act("blue", "fire_heavy", (1, 3, 3, 1, 5, 2, KEEPS_NERVE), unit="tank", target="foe")
    assert sizes(log)[:6] == [6, 8, 8, 4, 8, 6]
    assert conditions(table.unit("foe"))[0] == "dead"
    assert "SG-HVY-6" in log.rules


@pytest.mark.parametrize(("features", "ecm"), [((), 6), ([line("wall", (25, 43.2), (35, 43.2))], 8)])
def test_hvy_7_a_missile_rolls_against_ecm_at_any_range(battle, features, ecm):
    table = battle([squad("team", 30, 1, figures=armed("gms-p", "saw"))], [vehicle("apc", 30, 44)], features)
    assert (
        refused(table, "blue", "fire_at_vehicle", unit="team", target="apc", weapons=["1:gms-p", "2:saw"]) == "SG-HVY-7"
    )
    log = table.act("blue", "fire_at_vehicle", (6, 1, 1), unit="team", target="apc")
    assert sizes(log) == [ecm, 8, 8]
    assert table.unit("team").figures[0].arms[0].fired == 1
    assert "SG-HVY-7" in log.rules


def test_hvy_8_small_arms_only_suppress_armour_2(battle):
    table = battle([squad("rifles", 30, 20)], [vehicle("apc", 30, 27)])
    log = table.act("blue", "fire_at_vehicle", (1, 8, 8, KEEPS_NERVE), unit="rifles", target="apc")
    assert len(table.unit("apc").suppression) == 1
    assert "SG-HVY-8" in log.rules


@pytest.mark.parametrize(("impact", "wrecked"), [(6, False), (7, True)])
def test_hvy_8_hvy_10_small_arms_hole_a_class_1_side(battle, impact, wrecked):
    table = battle([squad("rifles", 23, 27)], [vehicle("apc", 30, 27)])
    table.act("blue", "fire_at_vehicle", (1, 8, 8, impact, 3, 2, 3, KEEPS_NERVE), unit="rifles", target="apc")
    assert conditions(table.unit("apc")) == ["wounded", "fit"]
    assert ("apc-wreck" in table.game.units) == wrecked


def test_hvy_2_hvy_9_support_weapons_keep_their_band_and_give_one_marker(battle):
    table = battle([squad("team", 30, 10, figures=armed("plasma-gun", "iavr"))], [vehicle("apc", 30, 30)])
    hit = (1, 2, 1, 1, 12, 3)
    log = table.act("blue", "fire_at_vehicle", (*hit, *hit, KEEPS_NERVE), unit="team", target="apc")
    assert sizes(log) == [8, 8, 6, 12, 12, 6, 8, 8, 10, 12, 12, 6, 8]
    assert len(table.unit("apc").suppression) == 1
    assert "SG-HVY-9" in log.rules


def test_hvy_10_cover_makes_a_vehicle_hull_down_and_leaves_its_armour(duel):
    table = duel(features=[line("wall", (25, 43.2), (35, 43.2))])
    assert sizes(shoot(table, *MAJOR_HIT, 7, 4, 2, 2))[:5] == [8, 8, 6, 10, 12]


def test_hvy_10_a_mounted_support_weapon_multiplies_its_band_by_size(duel):
    assert sizes(shoot(duel(), 6, 1, 1, mount=1)) == [6, 8, 8]


def test_hvy_10_missiles_attack_only_vehicles_and_have_three_rounds(battle):
    table = battle([vehicle("car", 30, 4, "armoured-car")], [vehicle("apc", 30, 44), squad("foe", 20, 30)])
    assert refused(table, "blue", "fire_heavy", unit="car", target="foe", mount=1) == "SG-HVY-10"
    for _ in range(3):
        table.act("blue", "fire_heavy", (6, 1, 1), unit="car", target="apc", mount=1)
        table.act("blue", "end_activation")
        table.act("red", "finish_turn")
        table.choose("blue", "blue")
    assert refused(table, "blue", "fire_heavy", unit="car", target="apc", mount=1) == "SG-HVY-10"


def test_snp_4_an_anti_materiel_rifle_has_the_snipers_band(battle):
    sniper = squad("sniper", 30, 4, role="individual", traits=["sniper"], figures=armed("anti-materiel-rifle"))
    table = battle([sniper], [vehicle("apc", 30, 34)])
    (shot,) = FireAtVehicle("sniper", "apc", ("1:anti-materiel-rifle",)).shots(field_of(table.game))
    assert (shot.against[1], shot.blow.impact, shot.blow.times) == (6, 12, 2)


def test_rf_1_a_missile_catches_a_vehicle_between_its_moves(battle):
    table = battle([vehicle("apc", 30, 4), squad("rest", 60, 4)], [squad("team", 30, 44, figures=armed("gms-p"))])
    table.act("blue", "move", unit="apc", path=[[30, 14]])
    table.act("blue", "move", unit="apc", path=[[30, 24]])
    table.act("red", "fire_at_vehicle", (*MAJOR_HIT, 7, 4, 2, 2), unit="team", target="apc")
    assert table.unit("apc-wreck").centre == (30, 14)
    assert table.unit("apc").centre[1] < 17
