"""Editing keeps a force's rows pointing at one another."""

import pytest

from app.engine.errors import Refusal
from app.library.drafting import Draft
from tests.support.forces import built


@pytest.fixture
def draft(library):
    units = [
        {"name": "HQ", "level": "platoon"},
        {"name": "Squad 1", "commander": "HQ", "id": "first"},
        {"name": "Car", "role": "vehicle", "design": "Ferret"},
    ]
    figures = [{"unit": "HQ", "count": 2}, {"unit": "Squad 1", "count": 7}, {"unit": "Squad 1", "arms": "saw"}]
    force = built(library, "stargrunt", units=units, figures=figures, designs=[{"name": "Ferret"}])
    return Draft(library.builder("stargrunt"), force)


def test_a_new_name_is_carried_to_what_refers_to_it(draft):
    draft.put("units", 0, draft.row("units", 0) | {"name": "Boss"}, draft.parts("units", 0))
    assert draft.row("units", 1)["commander"] == "Boss"
    assert [row["unit"] for row in draft.rows["figures"]] == ["Boss", "Squad 1", "Squad 1"]
    with pytest.raises(Refusal, match="Something else in this force is called car"):
        draft.put("units", 0, {"name": "car"}, {})


def test_a_copy_has_its_own_name_parts_and_id(draft):
    copy = draft.copy("units", 1)
    assert draft.row("units", copy) == {"name": "Squad 2", "commander": "HQ"}
    assert draft.parts("units", copy) == {
        "figures": [{"unit": "Squad 2", "count": 7}, {"unit": "Squad 2", "arms": ("saw",)}]
    }


def test_removing_takes_its_parts_and_frees_its_units_but_a_design_in_use_stays(draft):
    draft.remove("units", 0)
    assert [row["unit"] for row in draft.rows["figures"]] == ["Squad 1"] * 2
    assert draft.builder.appraise(draft.force).is_legal
    with pytest.raises(Refusal, match="Ferret is used by Car"):
        draft.remove("designs", 0)


def test_a_design_of_ones_own_stands_in_for_the_stock_one_of_its_name(library):
    builder = library.builder("stargrunt")
    draft = Draft(builder, built(library, "stargrunt"))
    draft.add_ready_made("unit-tank")
    draft.add_ready_made("design-tank")
    draft = Draft(builder, builder.clean(draft.force))
    assert draft.row("units", 0)["design"] == "Medium tank"
    draft.remove("designs", 0)
    assert (draft.row("units", 0)["design"], draft.rows["mounts"]) == ("tank", [])


def test_a_second_template_rides_its_own_horse(library):
    draft = Draft(library.builder("shadowrun"), built(library, "shadowrun"))
    draft.add_ready_made("gaucho")
    draft.add_ready_made("gaucho")
    assert [row["mount"] for row in draft.rows["characters"]] == ["Gaucho's horse", "Gaucho's horse 2"]
    assert draft.builder.appraise(draft.force).is_legal
