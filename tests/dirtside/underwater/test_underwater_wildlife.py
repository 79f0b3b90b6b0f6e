"""UW-15 to UW-18, and the module on and off."""

import pytest

from app.engine.errors import Refusal
from app.engine.views import view
from app.lab.simulation import play
from app.rules.dirtside.modules.underwater.creatures import creatures_of
from tests.support.api import client_for
from tests.support.dirtside import FAR, chits, scenario, tanks, teams, unit
from tests.support.stargrunt import area
from tests.support.table import with_scenario
from tests.support.underwater import BAY, DEAF, at_depth, ears, everywhere, is_seen, marker

BEAST = "neutral-1-1"
LAUNCHER = {"weapons": [{"weapon": "gms-l", "barrels": 3}]}


def creature(design, x=10, y=15):
    return [{"design": design, "at": [x, y]}]


def call(table, design, unit_id):
    table.referee("place_marker", kind=design, unit=unit_id)


def test_a_large_predator_draws_five_chits_and_only_red_numbers_count_against_a_vehicle(dive):
    table = dive([tanks("alpha", 10, 10)], neutrals=creature("large-predator", 10, 18.5))
    table.next_turn(*chits("B", "M", "Y3", "R2", "R1"), 8)
    assert table.at(BEAST) == (10, 10.5) and "UW-15" in table.log().rules
    assert table.unit("alpha-1").damaged and not table.unit("alpha-1").immobilised


@pytest.mark.parametrize(
    ("design", "group", "drawn", "dies"),
    [
        ("small-predator", {"troops": "line"}, ("G2", "Y1", "R1"), True),
        ("predator-pack", {"troops": "line"}, ("G1", "Y1", "R1", "B"), False),
        ("small-predator", {"troops": "powered", "cavalry": True}, ("G3", "Y1", "G1"), True),
        ("small-predator", {"design": "sea-scooter"}, ("G3", "Y3", "B"), False),
        ("small-predator", {"design": "sea-scooter"}, ("R2", "Y0", "G0"), True),
        ("large-predator", {"troops": "powered"}, ("G3", "Y3", "R3", "R1", "B"), False),
        ("large-predator", {"troops": "powered"}, ("G0", "Y0", "R3", "R2", "G0"), True),
    ],
)
def test_what_a_predator_draws(dive, design, group, drawn, dies):
    table = dive([unit("alpha", 10, 10, group), teams("beta", 60, 2), teams("gamma", 65, 2)], neutrals=creature(design))
    table.next_turn(*chits(*drawn))
    assert table.unit("alpha-1").is_live != dies and "UW-16" in table.log().rules


def test_a_small_predator_passes_armour_by_for_the_nearest_soft_prey(dive):
    blue = [tanks("alpha", 10, 13), teams("suit", 12, 15, troops="powered"), teams("soft", 40, 15)]
    table = dive(blue, [ears("foe", 30, 40)], neutrals=creature("small-predator"))
    table.next_turn()
    assert table.at(BEAST) == (20, 15)


def test_a_predator_keeps_to_the_water_and_does_not_point_out_the_undetected(dive):
    table = dive([teams("alpha", 10, 31), teams("beta", 40, 5)], sea=BAY, neutrals=creature("predator-pack", 10, 28))
    table.next_turn()
    assert table.at(BEAST) == (10, 28) and not is_seen(table, "beta-1")


def test_a_creature_can_be_shot_and_every_seat_can_read_of_it(dive, sqlite):
    table = dive([tanks("alpha", 10, 10)], neutrals=creature("large-predator"))
    with pytest.raises(Refusal):
        table.act("blue", "move", unit="neutral-1", path=[[10, 30]])
    entries = table.fire(1, 10, *chits("B", "R0", "R0"), target="neutral-1")
    assert table.unit("neutral-1").gone and "UW-11" not in entries.rules
    table.restart()
    table.next_turn()
    client, address = client_for(sqlite, table.resolver.library), f"/api/v1/games/{table.id}"
    for seat in ("blue", "red", "spectator", "referee"):
        token = {"Authorization": f"Bearer {table.tokens[seat]}"}
        assert "nobody" in {each["side"] for each in client.get(address, headers=token).json()["units"]}
        assert "hit Leviathan 1" in client.get(f"{address}/log", headers=token).text
    assert client.post("/api/v1/games/import", json=client.get(f"{address}/export", headers=token).json()).is_success


def killing(dive, kills, wildlife="attracted", **fields):
    red = [tanks(f"foe{n}", 18 + 2 * n, 25, design=DEAF) for n in range(kills)]
    blue = [tanks("alpha", 20, 20, kills), tanks("beta", 60, 2)]
    table = dive(blue, [*red, FAR], settings={"wildlife": wildlife}, **fields)
    shots = [{"element": f"alpha-{n + 1}", "target": f"foe{n}-1"} for n in range(kills)]
    table.fire(*(1, 8, *chits("R3", "R3", "R3")) * kills, target="foe0", shots=shots)
    return table


@pytest.mark.parametrize(("roll", "designs"), [(1, ["large-predator"]), (2, ["predator-pack"]), (3, [])])
def test_kills_attract_a_predator_twelve_inches_from_the_latest(dive, roll, designs):
    table = killing(dive, 2)
    table.next_turn(roll)
    beasts = creatures_of(table.field)
    assert [each.design for each in beasts] == designs and "UW-17" in table.log().rules
    assert [round(abs(complex(*each.at) - (20 + 25j)), 1) for each in beasts] == [12] * len(designs)


def test_placed_wildlife_is_not_attracted_and_none_is_placed_when_it_is_off(dive):
    table = killing(dive, 2, "placed")
    table.next_turn()
    assert not creatures_of(table.field)
    assert not creatures_of(killing(dive, 1, "off", neutrals=creature("large-predator")).field)


def test_an_explosion_cancels_a_kill(dive):
    table = dive(
        [tanks("alpha", 10, 10)], [tanks("foe", 10, 15), FAR, teams("x", 60, 46)], settings={"wildlife": "attracted"}
    )
    table.fire(1, 8, *chits("B", "R0", "R0"))
    table.next_turn()
    assert not creatures_of(table.field)


@pytest.mark.parametrize(("hits", "x", "leaves"), [(3, 22, True), (2, 22, False), (3, 22.1, False)])
def test_three_explosions_within_twelve_inches_drive_a_predator_off_and_cloud_the_water(dive, hits, x, leaves):
    beast = creature("small-predator", x, 20)
    table = dive([tanks("alpha", 10, 10, design=LAUNCHER)], [tanks("foe", 10, 20), FAR], neutrals=beast)
    table.fire(*(1, 6) * hits, *(4, 1) * (3 - hits), *chits("R0", "R0", "R0") * hits)
    table.next_turn()
    assert table.unit("neutral-1").gone == leaves
    assert table.field.clear_line((10, 10), (10, 25)) == (hits < 3)


def test_a_predator_with_its_systems_down_misses_one_attack(dive):
    table = dive([tanks("alpha", 10, 10)], neutrals=creature("large-predator"))
    table.fire(1, 10, *chits("T", "R0", "R0"), target="neutral-1")
    table.next_turn()
    assert table.at(BEAST) == (10, 15)
    table.next_turn(*chits(*["R0"] * 5))
    assert table.at(BEAST) == (10, 10.5)


def test_the_referee_calls_a_creature(dive):
    table = dive([tanks("alpha", 20, 20)], [ears("foe", 50, 40), FAR])
    call(table, "predator-pack", "alpha")
    table.next_turn()
    assert [each.design for each in creatures_of(table.field)] == ["predator-pack"]


@pytest.mark.parametrize(("kind", "x"), [("current", 12), ("strong-current", 14), ("very-strong-current", 16)])
def test_a_swarm_drifts_with_the_current(dive, kind, x):
    table = dive([tanks("alpha", 40, 5)], features=[everywhere(kind, flow=90)], neutrals=creature("stinging-swarm"))
    table.next_turn()
    assert table.at(BEAST) == (x, 15) and "UW-18" in table.log().rules


def test_a_swarm_stings_every_unsuited_team_of_the_unit_that_it_ends_on(dive):
    blue = [teams("alpha", 13, 15, 2), tanks("beta", 40, 5)]
    table = dive(blue, features=[everywhere("current", flow=90)], neutrals=creature("stinging-swarm"))
    table.next_turn(*chits("G3", "Y1"), *chits("G3", "B"), 8)
    assert (table.unit("alpha-1").is_live, table.unit("alpha-2").is_live) == (False, True)


@pytest.mark.parametrize(("group", "y"), [({"design": {}}, 10.5), ({"troops": "powered"}, 12)])
def test_a_swarm_fouls_armour_for_its_next_activation(dive, group, y):
    blue = [unit("alpha", 12, 15, group), tanks("beta", 40, 5)]
    table = dive(blue, features=[everywhere("current", flow=90)], neutrals=creature("stinging-swarm", 9.4))
    table.next_turn()
    with pytest.raises(Refusal, match="fouled"):
        table.order("run_silent")
    table.move(12, 0)
    table.end()
    assert table.at() == (12, y) and not marker(table, "fouled")


@pytest.mark.parametrize(
    ("fields", "rule"), [({"water": "soup"}, "UW-1"), ({"features": [everywhere("current")]}, "UW-8")]
)
def test_a_scenario_with_a_slip_is_refused(dive, fields, rule):
    with pytest.raises(Refusal) as refused:
        dive([tanks("alpha", 10, 10)], **fields)
    assert refused.value.rule == rule


def test_the_referee_switches_it_off_in_mid_game(dive):
    blue = [at_depth("alpha", 10, 10, "bottom")]
    table = dive(blue, features=[everywhere("reef")], neutrals=creature("stinging-swarm", 30, 30))
    table.order("change_depth", depth="swimming")
    table.referee("toggle_module", module="underwater", on=False)
    assert is_seen(table, "alpha-1") and is_seen(table, "far-1") and not creatures_of(table.field)
    assert not table.game.progress.unseen and not any(each.module for each in table.game.markers.values())
    assert not table.offers("change_depth")
    entries = table.move(10, 40)
    assert table.at() == (10, 20) and "UW-8" not in entries.rules
    table.referee("toggle_module", module="underwater", on=True)
    assert marker(table, "depth") and is_seen(table, "alpha-1")


def test_switching_it_off_during_deployment_shows_only_the_side_that_has_deployed(dive):
    table = dive([tanks("alpha", 10, 10)], begin=False, defender="red")
    table.act("red", "deploy")
    table.referee("toggle_module", module="underwater", on=False)
    assert is_seen(table, "far-1") and "alpha-1" not in view(table.game, "red").units


def played(library, battle, modules, seed, limit=60):
    game = with_scenario(library, "dirtside", battle).lay_out("test", {module: {} for module in modules})
    outcomes = play(library.games["dirtside"].system, game, seed, ["blue", "red"])
    return [outcome for _, outcome in zip(range(limit), outcomes, strict=False)]


def test_a_battle_on_land_plays_the_same_with_it_on_and_off(library):
    blue, red = [tanks("alpha", 10, 10, 2, design=LAUNCHER), teams("beta", 20, 12, 2)], [tanks("foe", 12, 24, 3)]
    battle = scenario(blue, red, [area("water", 30, 0, 40, 20), area("light-woods", 0, 15, 8, 20)], turns=4)

    def story(modules):
        outcomes = played(library, battle, modules, "1")
        return [([(e.text, e.rolls, e.rules) for e in each.entries], each.game.units, each.final) for each in outcomes]

    assert story([]) == story(["underwater"])
    assert story(["engineering"]) == story(["engineering", "underwater"])


def test_a_scripted_fight_on_land_is_the_same_with_either_module_both_or_neither(stage):
    stories = []
    for modules in ((), ("underwater",), ("engineering",), ("engineering", "underwater")):
        red = [tanks("foe", 10, 25), tanks("near", 12, 25)]
        table = stage([tanks("alpha", 10, 10, design=LAUNCHER)], red, modules={each: {} for each in modules})
        entries = [*table.move(10, 14), *table.hold(), *table.fire(1, 6, 4, 1, 4, 1, *chits("B", "R0", "R0"))]
        table.next_turn()
        stories.append(([(each["text"], each["rules"], each["rolls"]) for each in entries], table.game.units))
    assert all(story == stories[0] for story in stories)


def sea_battle():
    def force(prefix, y):
        return [
            tanks(f"{prefix}sub", 12, y, 2, design="coastal-submarine"),
            tanks(f"{prefix}ship", 20, y, design="submarine-chaser"),
            tanks(f"{prefix}crawler", 28, y, 2, design="seabed-crawler"),
            teams(f"{prefix}suits", 34, y, 2, troops="powered"),
        ]

    features = [BAY, area("reef", 8, 12, 16, 16), area("strong-current", 0, 16, 72, 19, flow=90)]
    neutrals = creature("large-predator", 40, 15) + creature("stinging-swarm", 20, 17)
    return scenario(force("b", 3), force("r", 26), features, conditions={"water": "coastal"}, neutrals=neutrals)


@pytest.mark.parametrize("modules", [["underwater"], []])
def test_random_play_at_sea_stays_sound_and_cites_the_module_only_when_it_is_on(library, modules):
    outcomes = played(library, sea_battle(), modules, "2")
    library.games["dirtside"].validate(outcomes[-1].game)
    cited = {rule for outcome in outcomes for entry in outcome.entries for rule in entry.rules}
    assert any(rule.startswith("UW-") for rule in cited) == bool(modules) and "DS-MOVE-2" in cited
    assert ("neutral-1" in outcomes[-1].game.units) == bool(modules)
