"""The bundled scenarios keep the rules that bind a player's own deployment and designs."""

import pytest

from app.engine.commands import check_commands, check_units
from app.rules.dirtside.deployment import check_objectives, check_unit, could_conceal
from app.rules.dirtside.designs import appraise
from app.rules.dirtside.field import Field
from app.rules.dirtside.hidden import DUMMY

SCENARIOS = pytest.mark.parametrize(
    "scenario_id", ["crossroads-skirmish", "aller-bridge", "widows-reef", "cape-sorrel"]
)


@SCENARIOS
@pytest.mark.parametrize("modules_on", [True, False])
def test_the_suggested_deployment_is_one_that_a_player_could_make(library, scenario_id, modules_on):
    field = Field(library.lay_out(scenario_id, None if modules_on else {}))
    for unit in field.units.values():
        check_unit(field, unit)
    for side in field.setup.sides:
        check_objectives(field, side.id)
        drawn = sum(each.placed_by == side.id for each in field.progress.objectives)
        assert 3 <= drawn <= 6 if field.setup.defender in (None, side.id) else drawn == 0
    assert all(could_conceal(field, marker.seen_by, at) for marker, at in field.markers(DUMMY))


@SCENARIOS
def test_its_designs_are_legal_and_its_commands_share_out_every_unit(library, scenario_id):
    scenario, field = library.scenario(scenario_id)[1], Field(library.lay_out(scenario_id))
    for design in filter(None, map(field.design, field.elements.values())):
        assert appraise(library.data["dirtside"], design, scenario.modules).is_legal, design.name
    check_commands(field.game, scenario.commands)
    check_units(field.game, scenario.commands)
    assert {key for command in scenario.commands for key in command.units} == set(field.units)


def test_the_benchmark_has_a_hundred_elements_on_the_table(library):
    elements = Field(library.lay_out("cape-sorrel")).elements.values()
    assert sum(each.status != "off_table" for each in elements) >= 100
