"""All that a program or a stored file can rely on, as it is now and as it was released.

`python -m tests.compatibility.surface` adds what is new to the snapshots in released/.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path

import msgspec
import typer
from pydantic import TypeAdapter

from app.campaigns.ledger import Entry as LedgerEntry
from app.campaigns.state import Campaign
from app.cli import cli
from app.engine import stored
from app.engine.drafting.edits import Edit
from app.engine.forces import Force
from app.engine.questions import Action
from app.library.catalogue import Library
from app.resolver.exports import Document
from app.resolver.match import Ledger
from app.server import create_app
from app.settings import Settings
from tests.compatibility import breaks

RELEASED = Path(__file__).with_name("released")


def openapi(library):
    return create_app(Settings(), resolver=None).openapi()


def commands(library, app=cli):
    """Each command as the schema of an object, with a field for each flag and argument."""
    shapes = {}
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        fields, required = {}, []
        for each in command.params:
            names = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
            fields |= dict.fromkeys(names, _parameter(each))
            required += names[:1] * each.required
        shapes[name] = {"properties": fields, "required": required}
    return {"shapes": shapes}


def _parameter(parameter):
    value = TypeAdapter(parameter.type_descriptor.annotation).json_schema()
    value = value["items"] if parameter.multiple else value
    for word, attribute in (("minimum", "min"), ("maximum", "max")):
        if (limit := getattr(parameter, attribute, None)) is not None:
            value[word] = limit
    once_or_more = {"anyOf": [value, {"type": "array", "items": value}]} if parameter.multiple else value
    return once_or_more | ({} if parameter.required else {"default": parameter.default})


def records(library):
    """What is stored, and the actions and edits that OpenAPI shows only as objects."""
    types = {"campaign": [Campaign], "campaign entry": [LedgerEntry], "force": [Force], "game ledger": [Ledger]}
    for key, game in library.games.items():
        system = game.system
        types[f"{key} export"] = [Document[system.setup_type, system.progress_type, system.unit_type]]
        types[f"{key} scenario"] = [system.scenario_type]
    types |= {f"stored {name}": [each] for name, each in stored._BY_NAME.items() if _is_ours(each)}
    for word, base in (("action", Action), ("edit", Edit)):
        for each in _descendants(base):
            if _is_ours(each) and isinstance(tag := each.__struct_config__.tag, str):
                game = next((part for part in each.__module__.split(".") if part in library.games), "any")
                types.setdefault(f"{game} {word} {tag}", []).append(each)
    listed = [each for group in types.values() for each in group]
    schemas, definitions = msgspec.json.schema_components(listed, ref_template="#/$defs/{name}")
    in_order = iter(schemas)
    shapes = {name: {"anyOf": [next(in_order) for _ in group]} for name, group in types.items()}
    return {"shapes": shapes, "$defs": {name: _undescribed(each) for name, each in definitions.items()}}


def _is_ours(kind):
    return kind.__module__.startswith("app.")


def _descendants(base):
    return list(dict.fromkeys(each for child in base.__subclasses__() for each in (child, *_descendants(child))))


def _undescribed(schema):
    return {key: each for key, each in schema.items() if key not in ("title", "description")}


def ids(library):
    found = defaultdict(list, scenarios=library.scenarios, calculators=library.calculators, rules=library.rules)
    found["settings"] = [each.validation_alias or name.upper() for name, each in Settings.model_fields.items()]
    for key, game in library.games.items():
        system, data = game.system, library.data[key]
        found[f"{key} modules"] = game.modules
        for owner in (system, *game.modules.values()):
            found[f"{owner.id} options"] = [f"{each.id}={one.id}" for each in owner.options for one in each.choices]
        found[f"{key} standing orders"] = [topic.id for topic in system.doctrine.topics]
        found[f"{key} calls"] = [call.id for call in system.calls]
        words = system.vocabulary
        for term in words.terms:
            name = f"{term.kind} {term.id}"
            found[f"{key} house-rule terms"] += [name, *(f"{name} when {each}" for each in term.circumstances)]
        for kind, names in (
            ("traits", words.traits(data)),
            ("terrain", words.terrain(data)),
            ("markers", words.markers),
        ):
            found[f"{key} house-rule {kind}"] = names
    return {kind: sorted(names) for kind, names in found.items()}


PARTS = {
    "openapi": (openapi, breaks.in_openapi),
    "commands": (commands, breaks.in_shapes),
    "records": (records, breaks.in_shapes),
    "ids": (ids, breaks.in_ids),
}


def as_it_is(part, library):
    return msgspec.json.decode(msgspec.json.encode(PARTS[part][0](library)))


def as_released(part):
    return json.loads((RELEASED / f"{part}.json").read_text(encoding="utf-8"))


def broken(part, now):
    return PARTS[part][1](as_released(part), now)


def _written(value, depth):
    """A line for each route or schema, so that a diff shows which have changed."""
    if depth == 0 or not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    lines = (f"{json.dumps(key)}:{_written(value[key], depth - 1 + (key == 'schemas'))}" for key in sorted(value))
    return "{\n" + ",\n".join(lines) + "\n}"


def main():
    parser = argparse.ArgumentParser(description="Refresh the snapshots of what later releases must keep.")
    parser.add_argument("--unreleased", action="store_true", help="accept breaks: what they break was never released")
    wanted, library = parser.parse_args(), Library()
    now = {part: as_it_is(part, library) for part in PARTS}
    if not wanted.unreleased and (found := [each for part in PARTS for each in broken(part, now[part])]):
        sys.exit("\n".join([*found, "Nothing was written, since that would break a release."]))
    for part, document in now.items():
        (RELEASED / f"{part}.json").write_text(_written(document, 2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
