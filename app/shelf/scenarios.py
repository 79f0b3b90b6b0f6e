"""The scenarios on the shelf. The pages and the API both come through here."""

import dataclasses
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from app.engine.drafting import edits, paths
from app.engine.errors import Refusal
from app.engine.forces import Fault, Force, slug
from app.engine.state import Picture, Record
from app.engine.system import Scenario
from app.library import pictures, reviewing, scenario_files
from app.library.catalogue import Library
from app.library.reviewing import Review
from app.resolver.errors import NotFound, Stale
from app.resolver.text import require_storable
from app.shelf.documents import LIMITS, Listed, Shelf, not_yours, owns
from app.shelf.forces import Forces

FORMAT = 1


class Enlist(Record, frozen=True, tag_field="type", tag="enlist"):
    """`force` is the id of a stored force, or a scenario's id and one of its sides: `farm-patrol/marines`."""

    side: str
    force: str


AnyEdit = edits.PureEdit | Enlist


def read_edit(raw: Any) -> AnyEdit:
    require_storable(raw, "An edit")
    try:
        edit: AnyEdit = msgspec.convert(raw, AnyEdit, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That edit is malformed. {str(error)[:300]}.") from None
    return edit


@dataclass(frozen=True)
class Stored:
    id: str
    revision: int
    game: str
    scenario: Scenario
    # The path of what the last edit made or moved.
    picked: str = ""
    # What a force that was just enlisted had to give up.
    warnings: tuple[Fault, ...] = ()
    # False of one in a club's library.
    is_mine: bool = True


@dataclass(frozen=True)
class Scenarios:
    shelf: Shelf
    library: Library

    def mine(self, key: str | None, game: str | None = None) -> list[Listed]:
        return [each for each in self.shelf.mine(key, "scenario") if game in (None, each.game)]

    def within_reach(self, key: str | None, game: str | None = None) -> list[Listed]:
        """Mine, and then my clubs'."""
        return [each for each in self.shelf.within_reach(key, "scenario") if game in (None, each.game)]

    def get(self, key: str | None, scenario_id: str) -> Stored:
        document = self.shelf.get(key, "scenario", scenario_id)
        if document.format > FORMAT:
            raise Refusal(f"{document.name} was saved by a later Sandtable. Upgrade this one to open it.")
        shape = reviewing.rules_of(self.library, document.game).system.scenario_type
        scenario = msgspec.json.decode(document.body, type=shape)
        return Stored(document.id, document.revision, document.game, scenario, is_mine=owns(key, document))

    def _to_change(self, key: str | None, scenario_id: str) -> Stored:
        if not (stored := self.get(key, scenario_id)).is_mine:
            raise not_yours(key, "scenario")
        return stored

    def find(self, key: str | None, scenario_id: str) -> Scenario:
        """Bundled or stored."""
        is_stored = scenario_id not in self.library.scenarios and re.fullmatch("[0-9a-f]{32}", scenario_id)
        return self.get(key, scenario_id).scenario if is_stored else self.library.scenario(scenario_id)[1]

    def behind(self, key: str | None, played: str) -> str | None:
        """A game keeps only the id in its scenario's file, which a stored one has from its name."""
        mine = (each.id for each in self.within_reach(key) if slug(each.name) == played)
        return played if played in self.library.scenarios else next(mine, None)

    def to_play(self, key: str | None, scenario_id: str, forces: Mapping[str, str]) -> tuple[Scenario, list[Fault]]:
        """With these forces, by side, in place of its own; and what they had to give up."""
        scenario, warnings = self.find(key, scenario_id), []
        for side, force in forces.items():
            scenario, given_up = self._enlisted(scenario, side, self._force(key, force))
            warnings += given_up
        # Tips are written for the scenario's own units.
        return replace(scenario, teaching=scenario.teaching and not forces), warnings

    def new(self, key: str, game: str, name: str = "") -> Stored:
        return self.add(key, reviewing.blank(self.library, game, name.strip() or "New scenario"))

    def copy(self, key: str, scenario_id: str, name: str = "") -> Stored:
        """Tips are written for one table, so a copy has none."""
        original = self.find(key, scenario_id)
        name = name.strip() or f"{original.name[:73]} (copy)"
        return self.add_copy(key, replace(original, id=slug(name) or original.id, name=name, teaching=False))

    def add_copy(self, key: str, scenario: Scenario) -> Stored:
        """With a copy of its picture too, if that is another's, who could delete it."""
        with self.shelf.database.together():
            if picture := scenario.picture:
                with suppress(NotFound):
                    document = self.shelf.get(key, "picture", picture.id)
                    if not owns(key, document):
                        scenario = replace(scenario, picture=replace(picture, id=self._keep(key, document.body)))
            return self.add(key, scenario)

    def add(self, key: str, scenario: Scenario) -> Stored:
        game, body = self._checked(scenario)
        return Stored(
            self.shelf.add(key, "scenario", scenario.name, body, game=game, format=FORMAT).id, 1, game, scenario
        )

    def edit(self, key: str | None, scenario_id: str, edit: AnyEdit, revision: int | None = None) -> Stored:
        stored = self._to_change(key, scenario_id)
        # A path means something else in another revision, so the edit is not even tried.
        if revision not in (None, stored.revision):
            raise Stale("This scenario was changed somewhere else meanwhile. Look at it again, and then edit it.")
        if isinstance(edit, Enlist):
            return self.enlist(key, stored, edit.side, self._force(key, edit.force))
        scenario, picked = edit.made_to(Review(self.library, stored.scenario).draft)
        if isinstance(edit, edits.Set) and edit.path == "name":
            scenario = replace(scenario, id=slug(scenario.name) or scenario.id)
        return self._save(key, stored, scenario, picked)

    def enlist(self, key: str | None, stored: Stored, side: str, force: Force) -> Stored:
        scenario, warnings = self._enlisted(stored.scenario, side, force)
        return dataclasses.replace(self._save(key, stored, scenario), warnings=tuple(warnings))

    def set_picture(self, key: str | None, scenario_id: str, raw: bytes) -> Stored:
        """At first it is as large as fits on the table."""
        stored = self._to_change(key, scenario_id)
        encoded = pictures.encode(raw)
        width, depth = Review(self.library, stored.scenario).draft.drafting.extent(stored.scenario)
        width = max(1, round(min(width, depth * encoded.pixels[0] / encoded.pixels[1]), 3))
        picture = Picture(id=self._keep(key or "", encoded.body), pixels=encoded.pixels, width=width)
        return self._save(key, stored, replace(stored.scenario, picture=picture))

    def remove(self, key: str | None, scenario_id: str) -> None:
        self.shelf.remove(key, "scenario", scenario_id)
        self._sweep(key)

    def export(self, key: str | None, scenario_id: str) -> tuple[str, str]:
        """A name for the file, and its text."""
        scenario, body = self.find(key, scenario_id), None
        if scenario.picture:
            try:
                body = self.shelf.get(key, "picture", scenario.picture.id).body
            except NotFound:
                scenario = replace(scenario, picture=None)
        return f"{scenario.id}.yaml", scenario_files.write(self.library, scenario, body)

    def import_file(self, key: str, raw: bytes, game: str | None = None) -> Stored:
        scenario, body = scenario_files.read(self.library, raw, game)
        self._checked(scenario)
        if not (scenario.picture and body):
            return self.add(key, scenario)
        encoded = pictures.encode(body)
        picture = replace(scenario.picture, id=self._keep(key, encoded.body), pixels=encoded.pixels)
        try:
            return self.add(key, replace(scenario, picture=picture))
        except Refusal:
            self.shelf.remove(key, "picture", picture.id)
            raise

    def _force(self, key: str | None, name: str) -> Force:
        scenario_id, _, side = name.partition("/")
        if not side:
            return Forces(self.shelf, self.library).get(key, name).force
        rules, scenario = self.library.scenario(self.find(key, scenario_id))
        return self.library.builder(rules.system.id).force_of(scenario, side)

    def _enlisted(self, scenario: Scenario, side: str, force: Force) -> tuple[Scenario, list[Fault]]:
        system = self.library.scenario(scenario)[0].system
        if force.game != system.id:
            raise Refusal(f"{force.name} is a force for another game. Choose one for {system.name}.")
        builder = self.library.builder(system.id)
        enlisted = builder.enlist(force, scenario, side)
        return enlisted, builder.given_up(force, enlisted, side)

    def _checked(self, scenario: Scenario) -> tuple[str, bytes]:
        """Its game, and what to store, which is sure to be read back."""
        scenario_files.check_size(msgspec.json.encode(scenario))
        require_storable(document := paths.document_of(scenario), "A scenario")
        review = Review(self.library, paths.scenario_of(document, type(scenario)))
        review.check()
        return review.rules.system.id, msgspec.json.encode(review.scenario)

    def _save(self, key: str | None, stored: Stored, scenario: Scenario, picked: str = "") -> Stored:
        body = self._checked(scenario)[1]
        saved = self.shelf.change(key, "scenario", stored.id, stored.revision, name=scenario.name, body=body)
        return Stored(stored.id, saved.revision, stored.game, msgspec.json.decode(body, type=type(scenario)), picked)

    def _keep(self, key: str, body: bytes) -> str:
        if len(self.shelf.mine(key, "picture")) >= LIMITS["picture"].documents:
            self._sweep(key)
        return self.shelf.add(key, "picture", "Map", body, media_type=pictures.MEDIA_TYPE, shared=True).id

    def _sweep(self, key: str | None) -> None:
        """A picture that is taken off a map stays until now, so that taking it off can be undone."""
        if kept := self.shelf.mine(key, "picture"):
            bodies = [self.shelf.get(key, "scenario", each.id).body for each in self.mine(key)]
            for unused in (each for each in kept if not any(each.id.encode() in body for body in bodies)):
                self.shelf.remove(key, "picture", unused.id)
