"""A unit as it is drawn: its elements under one name tag, and its card."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as altered
from functools import cached_property

from app.engine.page.counters import Badge, Counter, Model
from app.engine.page.layout import Layout
from app.engine.page.panel import Selection
from app.engine.state import PUBLIC, Marker
from app.engine.table.shapes import Point, mean, place, point_of
from app.rules.dirtside.field import Field
from app.rules.dirtside.formation import is_disorganised
from app.rules.dirtside.leaders import LEADER
from app.rules.dirtside.page.models import OVER, body_of, conditions_of, models_of
from app.rules.dirtside.state import QUALITIES, Element, Unit

# By confidence, from routed up.
_NERVES = ("dire", "dire", "wary", "plain", "calm")
# Markers so common that their pips say enough.
_UNBADGED = (LEADER, "bottom", "swimming", "surface")


@dataclass(kw_only=True)
class Platoon(Counter):
    """`bases` gives, for each element that is drawn, its place and the index of its base among the models."""

    bases: dict[str, tuple[Point, int]] = field(default_factory=dict)
    # The picture of distant guns or an aircraft, which wait beside the map.
    off_table: list[Model] = field(default_factory=list)

    def number(self) -> None:
        """Show which element is which."""
        for key, (_, index) in self.bases.items():
            x, y = self.models[index].xy
            self.models.append(
                Model(f"ds-number-{key.rpartition('-')[2]}", (x - self.girth / 4, y + self.girth / 4), style=OVER)
            )

    def handle(
        self, element: str, pick: Selection | None = None, drag: Selection | None = None, chosen: bool = False
    ) -> None:
        """Let one element be picked or dragged apart from the rest."""
        if element in self.bases:
            at, index = self.bases[element]
            style = "ds-chosen" * chosen
            self.models[index] = altered(self.models[index], pick=pick, drag=drag, place=place(at), style=style)


@dataclass
class Painter:
    """Draws the units of one view."""

    field: Field
    layout: Layout

    @cached_property
    def _markers(self) -> dict[str, list[Marker]]:
        found: dict[str, list[Marker]] = {}
        for marker in self.field.game.markers.values():
            # One that lists several places is a note for the rules, and no counter.
            if marker.unit and (not marker.at or point_of(marker.at)):
                found.setdefault(marker.unit, []).append(marker)
        return found

    def markers_on(self, piece_id: str) -> list[Marker]:
        return self._markers.get(piece_id, [])

    def army_of(self, side: str) -> int:
        """What belongs to neither side has a third colour."""
        return self.field.setup.army_of(side) if side in self.field.setup.baselines else 2

    def counter(self, unit: Unit, elements: Sequence[Element] | None = None) -> Platoon:
        """With `elements`, as they would stand."""
        field, xy = self.field, self.layout.xy
        standing = field.standing(unit) if elements is None else elements
        away = [each for each in field.members(unit) if each.status == "off_table"]
        models: list[Model] = []
        bases, house = {}, {rule.id for rule in field.setup.house_rules}
        for each in standing:
            bases[each.id] = each.at, len(models)
            marks = ["house" if marker.kind in house else marker.kind for marker in self.markers_on(each.id)]
            is_undetected = each.seen_by != PUBLIC and bool(field.progress.turn) and not unit.under
            models += models_of(field, each, xy(each.at), marks + ["unseen"] * is_undetected)
        places, nerve = [each.at for each in standing] or [field.centre(unit)], unit.confidence
        is_neutral = unit.side not in field.setup.baselines
        return Platoon(
            id=unit.id,
            name=unit.name,
            label=unit.name,
            army=self.army_of(unit.side),
            at=mean(places),
            models=models,
            stands=[xy(at) for at in places],
            girth=44 if any(each.design for each in standing) else 32,
            status=None if is_neutral else Badge(_NERVES[nerve], nerve.name[:2], nerve.name.lower()),
            badges=list(self._badges(unit)),
            kind=self._kind(unit),
            spent=unit.activated and not unit.acting,
            unseen=unit.seen_by != PUBLIC and bool(field.progress.turn),
            on_map=bool(standing),
            off_table=[Model(each.symbol, (0, 0)) for each in body_of(field, away[0], (0, 0))] if away else [],
            bases=bases,
        )

    def _badges(self, unit: Unit) -> Iterator[Badge]:
        field = self.field
        members, standing = field.members(unit), field.standing(unit)
        carriers = {each.id for each in standing if (design := field.design(each)) and design.teams + design.carries}
        riders = sum(
            each.status == "aboard" and each.carrier in carriers for each in field.elements.values() if carriers
        )
        cover = field.game.markers.get(unit.under or "")
        possible = (
            (unit.command, Badge("plain", "HQ", "Command unit")),
            (unit.under_fire, Badge("alarm", "!", "Under fire")),
            (unit.panicked, Badge("alarm", "Panic", "In a panic")),
            (unit.evading, Badge("calm", "Evading", "Evading")),
            (is_disorganised(field, unit), Badge("wary", "Scattered", "Disorganised")),
            (riders, Badge("plain", f"+{riders}", f"Carrying {riders}")),
            (any(each.status == "off_table" for each in members), Badge("plain", "", "Off the table")),
            (all(each.status == "aboard" for each in members), Badge("plain", "", "Being carried")),
        )
        yield from (badge for shown, badge in possible if shown)
        if cover:
            yield Badge("secret", cover.label, f"Hidden under {cover.label}")
        elif field.progress.turn and any(each.seen_by != PUBLIC for each in standing):
            yield Badge("secret", "Unseen", "Not seen by the enemy")
        # A battery's ammunition would bury its guns.
        for (label, is_open), count in Tally((m.label, m.seen_by == PUBLIC) for m in self.markers_on(unit.id)).items():
            meaning = label + f" × {count}" * (count > 1)
            yield Badge("plain", _short(label), meaning) if is_open else Badge("secret", "", meaning)
        worn = {marker.label: marker for each in members for marker in self.markers_on(each.id)}
        for marker in (each for each in worn.values() if each.kind not in _UNBADGED):
            yield Badge("plain" if marker.seen_by == PUBLIC else "secret", _short(marker.label), marker.label)

    def _kind(self, unit: Unit) -> str:
        count = len(self.field.members(unit))
        return f"{QUALITIES[unit.quality]}, {count} element{'s' * (count != 1)}"

    def marker(self, key: str, name: str, army: int, at: Point, symbol: str, kind: str) -> Counter:
        xy = self.layout.xy(at)
        return Counter(
            id=key,
            name=name,
            label=name,
            army=army,
            at=at,
            models=[Model(symbol, xy)],
            stands=[xy],
            girth=40,
            kind=kind,
        )

    def wreck(self, element: Element) -> tuple[str, list[Model]]:
        xy = self.layout.xy(element.at)
        if element.troops:
            return f"army-{self.army_of(element.side)}", [Model("dead", xy)]
        return "t-wreck", [*body_of(self.field, element, xy)[1:], Model("flame", xy, size=0.7)]

    def state_of(self, element: Element) -> list[str]:
        """In words, for its unit's card."""
        carrier = self.field.elements.get(element.carrier or "")
        words = [marker.label.lower() for marker in self.markers_on(element.id)]
        words += [meaning for _, meaning in conditions_of(element)]
        words += [f"aboard {carrier.name}"] if carrier and element.status == "aboard" else []
        words += [f"{len(element.loads)} load{'s' * (len(element.loads) > 1)} left"] * bool(element.loads)
        words += ["moved"] * element.moved + ["acted"] * element.acted
        return words if element.is_live else [element.status]


def _short(label: str) -> str:
    return label if len(label) <= 14 else f"{label[:13].rstrip()}…"


def short_name(element: Element) -> str:
    """Its number will do in a row of buttons, if its name is long."""
    return element.name if len(element.name) <= 10 else f"No. {element.name.rpartition(' ')[2]}"
