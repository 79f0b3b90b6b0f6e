"""The versions of what is stored, and the folders that hold a sample of each."""

import json
import lzma
from pathlib import Path

from alembic.script import ScriptDirectory

from app import backup
from app.campaigns import state as campaigns
from app.engine import forces
from app.library import house_rule_files
from app.library.catalogue import installed
from app.paths import MIGRATIONS
from app.playtests import runs
from app.resolver import storage
from app.shelf import scenarios

FIXTURES = Path(__file__).with_name("fixtures")
FOLDERS = sorted((each for each in FIXTURES.iterdir() if each.name.isdigit()), key=lambda each: int(each.name))
OWNERS = {
    "backup": backup,
    "campaign": campaigns,
    "force": forces,
    "game": storage,
    "house rule": house_rule_files,
    "lab run": runs,
    "scenario": scenarios,
}


def versions():
    rules = {f"{key} rules": game.system.revision for key, game in installed().items()}
    return {name: module.FORMAT for name, module in OWNERS.items()} | rules


def schema():
    return ScriptDirectory(str(MIGRATIONS)).get_current_head()


def label(folder):
    return json.loads((folder / "formats.json").read_text())


def unsampled(wanted, folders=FOLDERS):
    held = {each for folder in folders for each in label(folder)["formats"].items()}
    return [f"{name} {n}" for name, last in wanted.items() for n in range(1, last + 1) if (name, n) not in held]


def read(folder, name):
    return lzma.decompress((folder / f"{name}.xz").read_bytes())


def write(folder, name, content):
    (folder / f"{name}.xz").write_bytes(lzma.compress(content))
