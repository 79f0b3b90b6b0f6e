"""Slips in a club's files are named, and never played as something else."""

import pytest

from app.library.catalogue import Library
from app.library.files import BadFile


@pytest.mark.parametrize(
    ("name", "right", "wrong", "told"),
    [
        ("scenarios/farm-patrol.yaml", "commander: alpha", "commander: alfa", "Bravo refers to 'alfa'"),
        ("scenarios/farm-patrol.yaml", "at: [11, 3], level: platoon", "at: [11, 3]", "Alpha cannot command Bravo"),
        ("scenarios/farm-patrol.yaml", "[smoke]", "[smokes]", "Did you mean 'smoke'"),
        ("scenarios/farm-patrol.yaml", "at: [27, 15]", "at: [27, 51]", "Bridge is off the table"),
        ("scenarios/ridge-assault.yaml", "decoy_for: sniper", "decoy_for: snipers", "refers to 'snipers'"),
        ("scenarios/ridge-assault.yaml", "observer-mortars", "observer-mortar", "Did you mean 'observer-mortars'"),
        ("data/vehicles.yaml", "going: gev", "going: hover", "Hover APC has the going 'hover'. Use gev, grav"),
    ],
)
def test_a_slip_is_named(library, tmp_path, name, right, wrong, told):
    (file := tmp_path / "stargrunt" / name).parent.mkdir(parents=True)
    file.write_text((library.games["stargrunt"].folder / name).read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(BadFile, match=told):
        Library(tmp_path)
