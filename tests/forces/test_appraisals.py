"""Totals, derived values and broken limits, against the rule sheets."""

from itertools import islice

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.errors import Refusal
from app.lab.simulation import play
from app.library.drafting import Draft
from tests.support.forces import built, figures, laid_out

TANK = {"name": "Lynx", "size": 3, "armour": 3, "plant": "hmt", "mobility": "fast-tracked", "fire_control": "enhanced"}
GUN = {"design": "Lynx", "weapon": "hkp", "size": 3}
UNIT = {"name": "A", "command": True}


def test_a_dirtside_force_costs_its_designs_teams_and_ammunition(library):
    groups = [{"unit": "A", "type": "lynx", "count": 4}, {"unit": "A", "type": "line", "role": "apsw", "count": 2}]
    force = built(library, "dirtside", designs=[TANK], mounts=[GUN], units=[UNIT], elements=groups)
    # Hull 15, armour 9, turbine and tracks 40% of 24 each, gun 30, fire control 12. The turreted gun takes 9.
    assert (
        figures(library, force, "Lynx").items() >= {"points": 86, "Capacity": "9 of 15", "Armour": "3 / 2 / 1"}.items()
    )
    assert library.builder("dirtside").appraise(force).points == 4 * 86 + 2 * 30

    def battery(**cells):
        guns = [{"unit": "A", "type": "medium-artillery", "count": 3}]
        return figures(library, built(library, "dirtside", units=[UNIT | cells], elements=guns), "A")["points"]

    assert battery() - battery(ammunition="none") == 3 * (30 + 30 + 10)


def test_an_army_knows_its_exhaustion_point_and_its_board(library):
    units = [{"name": f"Foot {number}", "type": "foot"} for number in range(13)]
    totals = library.builder("portable").appraise(built(library, "portable", units=units)).totals
    assert [stat.value for stat in totals] == ["13", "52", "18 SP", "9 squares"]


def test_a_stargrunt_design_shows_its_capacity(library):
    mounts = [{"design": "Car", "weapon": "rfac-2"}, {"design": "Car", "weapon": "saw", "mount": "external"}]
    force = built(library, "stargrunt", designs=[{"name": "Car", "size": 2, "passengers": 3}], mounts=mounts)
    assert figures(library, force, "Car")["Capacity"] == "9 of 10"


@pytest.mark.parametrize(
    ("template", "name", "pool", "initiative"),
    [
        ("mountie", "Mounted Police", "7", "19 + 1D6"),
        ("gaucho", "Gaucho", "5", "10 + 1D6"),
        ("paladyne", "Paladyne", "10", "29 + 1D6"),
    ],
)
def test_a_template_comes_mounted_with_the_posts_figures(library, template, name, pool, initiative):
    builder = library.builder("shadowrun")
    draft = Draft(builder, built(library, "shadowrun"))
    draft.add_ready_made(template)
    assert (
        figures(library, draft.force, name).items() >= {"Riding Pool": pool, "Mounted initiative": initiative}.items()
    )
    game = laid_out(library, "shadowrun", builder.enlist(draft.force, library.scenario("street-fight")[1], "runners"))
    rider = next(unit for unit in game.units.values() if unit.name == name)
    assert rider.profile == library.data["shadowrun"].characters[template]
    assert game.units[rider.mount].profile == library.data["shadowrun"].characters[rider.profile.steed]
    assert list(game.modules) == ["horses"]


def _squad(*figures, **cells):
    return {"units": [{"name": "A"} | cells], "figures": [{"unit": "A"} | each for each in figures]}


def _platoon(*groups, **cells):
    return {"units": [UNIT | cells], "elements": [{"unit": "A"} | each for each in groups]}


def _runner(*arms, **cells):
    return {"characters": [{"name": "A"} | cells], "arms": [{"carrier": "A"} | each for each in arms]}


JEEP = {"name": "B", "role": "vehicle", "design": "jeep"}
RIDERS = [{"name": "A", "mount": "C"}, {"name": "B", "mount": "C"}]


@pytest.mark.parametrize(
    ("game", "tables", "rule", "table", "column"),
    [
        ("portable", {"units": [{"name": "A", "type": "commander"}]}, "PW-EX-4", None, None),
        ("portable", {"units": [{"name": "A", "type": "saker", "limbered": True}]}, "PW-MV-6", "units", "limbered"),
        ("portable", {"units": [{"name": "A", "type": "pike", "school": "trotter"}]}, "TG-1", "units", "school"),
        ("portable", {"units": [{"name": "A", "type": "pike"}, {"name": "a", "type": "pike"}]}, None, "units", "name"),
        ("stargrunt", _squad(commander="Nobody"), None, "units", "commander"),
        ("stargrunt", _squad(commander="A"), "SG-UNIT-2", "units", "commander"),
        ("stargrunt", _squad({"count": 2, "arms": "rfac-1-tripod"}), "SG-VEH-7", "units", None),
        (
            "stargrunt",
            _squad({"count": 5}) | {"units": [{"name": "A", "aboard": "B"}, JEEP]},
            "SG-VEH-1",
            "units",
            None,
        ),
        (
            "stargrunt",
            _squad() | {"designs": [{"name": "D", "size": 1, "passengers": 6}]},
            "SG-VEH-1",
            "designs",
            "size",
        ),
        ("stargrunt", _squad() | {"designs": [{"name": "D", "size": 1, "armour": 2}]}, "SG-VEH-2", "designs", "armour"),
        ("stargrunt", _squad({"fitting": "observer"}), "MC-2", "units", "machine"),
        ("stargrunt", _squad(machine="grav", power="cfe"), "MC-3", "units", "power"),
        ("stargrunt", _squad({"machine": "grav"}, {}, mounted=True), "MC-11", "units", "mounted"),
        ("dirtside", _platoon(), "DS-UNIT-1", "units", None),
        ("dirtside", _platoon({"type": "powered", "role": "assault"}), "DS-UNIT-8", "elements", "role"),
        ("dirtside", _platoon({"type": "line", "mounted": True}), "DS-TRN-1", "units", None),
        ("dirtside", _platoon({"type": "strike-fighter", "count": 2}), "DS-AIR-1", "units", None),
        ("dirtside", _platoon({"type": "medium-tank", "mode": "low"}), "DS-VTOL-1", "units", None),
        (
            "dirtside",
            _platoon({"type": "Lynx"}) | {"designs": [TANK | {"teams": 2}], "mounts": [GUN]},
            "DS-VEH-1",
            "designs",
            None,
        ),
        (
            "dirtside",
            _platoon({"type": "Lynx"}) | {"designs": [TANK], "mounts": [GUN | {"size": 1}]},
            "DS-FIRE-1",
            "designs",
            None,
        ),
        ("shadowrun", _runner(*[{"weapon": "sword", "ready": True}] * 3), "SR-ACT-2", "characters", None),
        ("shadowrun", _runner(skills="Firearms 2", adept="Firearms 3"), "SR-CHAR-4", "characters", "adept"),
        ("shadowrun", {"characters": RIDERS, "vehicles": [{"name": "C", "seats": 2}]}, "SR-VEH-21", "vehicles", None),
    ],
)
def test_a_broken_limit_names_its_rule_and_its_place(library, game, tables, rule, table, column):
    appraisal = library.builder(game).appraise(built(library, game, **tables))
    assert [(each.rule, each.table, each.column) for each in appraisal.faults if not each.warning] == [
        (rule, table, column)
    ]
    assert rule is None or rule in library.rules


def test_an_untrained_rider_is_warned_only_with_the_horses_module(library):
    tables = {"characters": RIDERS[:1], "mounts": [{"name": "C"}]}
    appraise = library.builder("shadowrun").appraise
    assert [
        (each.rule, each.warning) for each in appraise(built(library, "shadowrun", ["horses"], **tables)).faults
    ] == [("HO-11", True)]
    assert appraise(built(library, "shadowrun", **tables)).faults == ()


def test_every_rule_that_a_column_cites_exists(library):
    tables = (table for builder in library.builders.values() for table in builder.tables.values())
    assert {column.rule for table in tables for column in table.columns} <= {None, *library.rules}


def _cells(column, names):
    keys = st.sampled_from([*(choice.id for choice in column.choices), *names] or [""])
    numbers = st.sampled_from([column.least, column.least + 1, column.most])
    return {
        "text": st.just("Words"),
        "die": st.sampled_from(column.dice or [6]),
        "flag": st.booleans(),
        "one": keys,
        "several": st.lists(keys, max_size=3),
        "rated": st.dictionaries(keys, numbers, max_size=2),
    }.get(column.kind, numbers)


@pytest.mark.parametrize("scenario_id", ["the-crossing", "depot-raid", "crossroads-skirmish", "street-fight"])
@settings(max_examples=12, deadline=None)
@given(st.data())
def test_a_force_that_is_called_legal_can_start_a_battle(library, scenario_id, data):
    rules, scenario = library.scenario(scenario_id)
    builder, side = library.builder(rules.system.id), scenario.sides[1].id
    draft = Draft(builder, builder.force_of(scenario, side))
    draft.add_ready_made(data.draw(st.sampled_from(list(builder.ready_made))))
    for _ in range(3):
        table = builder.tables[data.draw(st.sampled_from([key for key, rows in draft.rows.items() if rows]))]
        column = data.draw(st.sampled_from([each for each in table.columns if each.id not in ("id", "name")]))
        names = [row["name"] for key in column.refers for row in draft.rows[key]]
        draft.rows[table.id][data.draw(st.integers(-len(draft.rows[table.id]), -1))][column.id] = data.draw(
            _cells(column, names)
        )
    force = builder.clean(draft.force)
    appraisal = builder.appraise(force)
    assert {fault.rule for fault in appraisal.faults} <= {None, *library.rules}
    assert builder.cards(force) or not appraisal.is_legal
    if not appraisal.is_legal:
        return
    try:
        enlisted = builder.enlist(force, scenario, side)
    except Refusal as refusal:
        assert "nowhere in that side's zone" in refusal.detail
        return
    stored = msgspec.json.decode(msgspec.json.encode(enlisted), type=type(scenario))
    assert next(islice(play(rules.system, laid_out(library, builder.game, stored), "legal"), 1)).entries


def test_only_the_first_names_that_lead_nowhere_are_listed(library):
    force = built(library, "stargrunt", units=[{"name": f"Squad {number}", "commander": "HQ"} for number in range(40)])
    assert [fault.row for fault in library.builder("stargrunt").appraise(force).faults] == list(range(25))
