"""Slips in a club's files are named, and never played as something else."""

import pytest

from app.library.catalogue import Library
from app.library.files import BadFile
from tests.support.dirtside import refused, tanks, teams


@pytest.mark.parametrize(
    ("name", "right", "wrong", "told"),
    [
        ("terrain", "tracked: D, walker: P", "traked: D, walker: P", "Light woods has a going for 'traked'"),
        ("mobility", "columns: [gev]", "columns: [hover]", "Slow GEV reads the column 'hover'"),
        ("ranges", "[18, 30, 42]", "[42, 30, 18]", "The ranges of hkp-3 go from close to long"),
        ("weapons", "{ablative: G}", "{ablativ: G}", "Use ablative, reactive or apfc"),
        ("plants", "{slow: 3,", "{slower: 3,", "Use slow or fast"),
    ],
)
def test_a_slip_in_a_data_file_is_named(library, tmp_path, name, right, wrong, told):
    (file := tmp_path / "dirtside" / "data" / f"{name}.yaml").parent.mkdir(parents=True)
    text = (library.games["dirtside"].folder / "data" / file.name).read_text("utf-8")
    file.write_text(text.replace(right, wrong), "utf-8")
    with pytest.raises(BadFile, match=told):
        Library(tmp_path)


@pytest.mark.parametrize(("group", "rule"), [({"mode": "low"}, "DS-VTOL-1"), ({"sensors_on": True}, "DS-GMS-4")])
def test_a_scenario_cannot_give_a_tank_what_it_lacks(stage, group, rule):
    with refused(rule):
        stage([tanks("alpha", 10, 10) | {"elements": [{"design": {}} | group]}])


def test_an_objective_off_the_table_is_named(stage):
    with refused(None, "Farm is off the table"):
        stage([teams("alpha", 10, 10)], blue_force={"objectives": [{"name": "Farm", "at": [10, 49]}]})
