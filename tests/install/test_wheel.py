"""The built package, away from the checkout and from the development tools. Nothing is downloaded."""

import subprocess
import sys
import venv
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.storage.battles import Remote
from tests.support.server import Served

ROOT = Path(__file__).parents[2]


def needed_by(package, extras=()):
    """Every installed package that this one needs, at any depth, by name."""
    found = {}
    for wanted in map(Requirement, package.requires or ()):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            each = distribution(wanted.name)
            found |= {canonicalize_name(wanted.name): each} | needed_by(each, wanted.extras)
    return found


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment with the wheel, and links to just those packages that the wheel says it needs."""
    folder = tmp_path_factory.mktemp("install")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT], check=True)
    venv.create(folder / "env", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "env/bin/python"]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", *folder.glob("*.whl")], check=True)
    (site,) = folder.glob("env/lib/python*/site-packages")
    package = PathDistribution(next(site.glob("sandtable-*.dist-info")))
    for each in needed_by(package).values():
        for top in {file.parts[0] for file in each.files} - {".."}:
            if not (site / top).exists():
                (site / top).symlink_to(each.locate_file(top))
    return folder / "env/bin/sandtable", package


def test_the_wheel_serves_a_whole_game_and_its_pages(installed, tmp_path):
    with Served(tmp_path, program=installed[0], PYTHONPATH="") as server:
        game = Remote(server, "powick-bridge")
        for _ in range(1000):
            game.move()
            if (seen := game.get("spectator"))["result"]:
                break
        assert seen["status"] == "finished"

        def page(path):
            return game.client.get(server.url + path).raise_for_status()

        assert page("/static/vendor/htmx.min.js").content == (ROOT / "static/vendor/htmx.min.js").read_bytes()
        assert "Sandtable" in page("/").text


def test_every_package_that_is_needed_is_pinned(installed):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines if "==" in line}
    assert set(needed_by(installed[1], ["dev"])) - pinned == set()
