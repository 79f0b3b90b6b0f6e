"""Markers, terrain and wildlife."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from app.engine.console import Plot
from app.engine.errors import Refusal, listing
from app.engine.modules import Wildlife
from app.engine.runner import Outcome, Run
from app.engine.state import PUBLIC, REFEREE, AnyGame, Marker
from app.engine.umpire import AnyUmpire
from app.resolver.acts.base import TableAct, Told, Word, check_audience, check_place, console_of, unit_named
from app.resolver.match import Match, Seat
from app.resolver.sitting import Sitting
from app.resolver.text import one_line
from app.settings import MAX_MARKERS, MAX_NAME


class PlaceMarker(TableAct):
    type: Literal["place_marker"]
    kind: Word = Field("note", description="`note`, or a kind of marker of a module that is on.")
    label: str = ""
    unit: Word | None = None
    at: Word | None = None
    seen_by: Word = Field(PUBLIC, description="`public`, `referee` or a side.")

    def _marker(self, match: Match) -> Marker:
        label = one_line(self.label, "A marker's label", MAX_NAME, required=self.kind == "note")
        if self.kind == "note":
            # Each placing adds a public entry, so this is new and tells nobody anything.
            marker_id = f"note:{match.ledger.length_for(PUBLIC)}"
            return Marker(id=marker_id, kind="note", label=label, unit=self.unit, at=self.at, seen_by=self.seen_by)
        modules = [match.modules[module] for module in match.game.modules]
        for module in modules:
            if self.kind in module.markers:
                if self.unit is None or self.seen_by != PUBLIC:
                    raise Refusal(f"A {self.kind} marker goes on a unit, for all to see.")
                return module.markers[self.kind](self.unit)
        kinds = ["note", *(kind for module in modules for kind in module.markers)]
        raise Refusal(f"This game has no marker of the kind {self.kind!r}. Use {listing(kinds)}.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        if (self.unit is None) == (self.at is None):
            raise Refusal("A marker goes either on a unit or on a place. Give one of the two.")
        if self.at is not None:
            check_place(sitting.match, view, self.at)
        if len(view.markers) >= MAX_MARKERS:
            raise Refusal(f"A game has at most {MAX_MARKERS} markers. Remove one first.")
        check_audience(view, seat, self.seen_by, "place a hidden marker")
        if self.unit is not None:
            unit_named(view, self.unit)
        return _told("place", view, self._marker(sitting.match))

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        umpire.place(self._marker(sitting.match))


def audience_of(view: AnyGame, marker: Marker) -> str:
    """A marker is seen only by those who also see its unit."""
    unit = view.units.get(marker.unit or "")
    hidden = {marker.seen_by, unit.seen_by if unit else PUBLIC} - {PUBLIC}
    return REFEREE if len(hidden) > 1 else next(iter(hidden), PUBLIC)


def _told(verb: str, view: AnyGame, marker: Marker) -> Told:
    unit = view.units.get(marker.unit or "")
    where = unit.name if unit else marker.at
    words = f"{verb} the marker “{marker.label}”" + f" on {where}" * bool(where)
    return Told.to(audience_of(view, marker), words, f"{verb} a hidden marker")


class RemoveMarker(TableAct):
    type: Literal["remove_marker"]
    marker: Word

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        if self.marker not in view.markers:
            raise Refusal(f"There is no marker {self.marker!r} on the table.")
        return _told("remove", view, view.markers[self.marker])

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        umpire.lift(self.marker)


class PlaceTerrain(TableAct):
    type: Literal["place_terrain"]
    kind: Word
    places: list[Word] = Field(
        min_length=1, max_length=60, description="Cells; or a patch's centre, a line's points or an area's corners."
    )
    size: float = Field(1, ge=0.1, le=100, description="Across a patch or a line.")
    line: bool = False

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        match = sitting.match
        kinds = console_of(match).landscaping.kinds(view, sitting.library.data[match.system.id])
        if self.kind not in kinds:
            raise Refusal(f"There is no terrain {self.kind!r} to place. Use {listing(kinds) or 'a marker'}.")
        for at in self.places:
            check_place(match, view, at)
        others = f" and {len(self.places) - 1} more" * (len(self.places) > 1)
        return Told(f"place terrain: {kinds[self.kind].lower()} at {self.places[0]}{others}")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        plot, data = Plot(self.kind, tuple(self.places), self.size, self.line), sitting.library.data
        console_of(sitting.match).landscaping.lay(umpire, data[sitting.match.system.id], plot)


class RemoveTerrain(TableAct):
    type: Literal["remove_terrain"]
    feature: Word = Field(description="One of those that `/referee/console` lists.")

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        if (found := console_of(sitting.match).landscaping.standing(view).get(self.feature)) is None:
            raise Refusal(f"There is no terrain {self.feature!r} on the table.")
        return Told(f"remove terrain: {found.name} at {found.at}")

    def change(self, umpire: AnyUmpire, sitting: Sitting) -> None:
        console_of(sitting.match).landscaping.clear(umpire, self.feature)


def wildlife_of(match: Match) -> Mapping[str, tuple[str, Wildlife]]:
    """Each kind that the modules now on can place, with its name."""
    found = (each for key in match.game.modules if (each := match.modules[key].wildlife))
    return {kind: (name, each) for each in found for kind, name in each.kinds(match.game).items()}


class PlaceWildlife(TableAct):
    type: Literal["place_wildlife"]
    kind: Word
    at: Word

    def describe(self, sitting: Sitting, seat: Seat, view: AnyGame) -> Told:
        if self.kind not in (kinds := wildlife_of(sitting.match)):
            raise Refusal(f"This game has no creature {self.kind!r}. It has {listing(kinds, 'and') or 'none'}.")
        check_place(sitting.match, view, self.at)
        return Told(f"place wildlife: {kinds[self.kind][0].lower()} at {self.at}")

    def carry_on(self, run: Run, match: Match, seat: Seat) -> Outcome:
        run.intervene(lambda umpire: wildlife_of(match)[self.kind][1].place(umpire, self.kind, self.at))
        return run.recheck()
