"""What a path costs one way of moving, and how far an allowance goes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from app.engine.table.footprint import Footprint, Index, Line, Span, breadth, covers
from app.engine.table.shapes import SLACK, Circle, Path, Point, cuts_circle, moved, rounded, towards
from app.engine.table.terrain import Feature, Going, Tabletop

# Part of a leg: where it starts, where it ends and what it costs. A toll starts and ends at one place.
Charge = tuple[float, float, float]
# Costs are rounded to this many places, or six inches added up in pieces could come to more than six.
_PLACES = 6
# A line that takes more than this many breadths to get from bank to bank follows a feature and does not cross it.
_LONGEST_CROSSING = 3


class Ground:
    """The table as one way of moving finds it."""

    def __init__(self, tabletop: Tabletop, footprints: Iterable[Footprint], going: Going) -> None:
        self.width, self.depth = tabletop.width, tabletop.depth
        self.open = going.open
        self.roads = frozenset(going.roads)
        self.breaks, self.mends = frozenset(going.breaks), frozenset(going.mends)
        self.rates = dict.fromkeys((*going.roads, *(each.kind for each in going.breaks)), going.open) | dict(
            going.costs
        )
        self.tolls = dict(going.tolls)
        self.crossed_only = frozenset(going.crossed_only)
        self.index = Index(each for each in footprints if each.feature.kind in self.rates or self.toll(each))
        self.cheapest = min([self.open, *(self.rate(each) for each in self.index.footprints)])

    def rate(self, footprint: Footprint) -> float:
        return self.rates.get(footprint.feature.kind, self.open)

    def toll(self, footprint: Footprint) -> float:
        return self.tolls.get(footprint.feature.kind, 0) if footprint.feature.width else 0

    def contains(self, p: Point) -> bool:
        return 0 <= p[0] <= self.width and 0 <= p[1] <= self.depth

    def passable(self, p: Point) -> bool:
        return self.contains(p) and self._rate_among(self.index.at(p)) < math.inf

    def cost(self, path: Sequence[Point], keep_out: Sequence[Circle]) -> float:
        if path and not self.contains(path[0]):
            return math.inf
        spent = 0.0
        for a, b in pairwise(path):
            spent += self.leg(a, b, keep_out)
        return round(spent, _PLACES)

    def leg(self, a: Point, b: Point, keep_out: Sequence[Circle] = ()) -> float:
        if not (self.contains(a) and self.contains(b)) or any(intrudes(a, b, circle) for circle in keep_out):
            return math.inf
        return sum([price for _, _, price in self._charges(Line(a, b))], 0.0)

    def cut(self, path: Sequence[Point], allowance: float, keep_out: Sequence[Circle]) -> Path:
        kept, spent = list(path[:1]), 0.0
        for b in map(rounded, path[1:]):
            price = self.leg(kept[-1], b, keep_out)
            if not _affords(spent + price, allowance):
                stop = self._stop(kept[-1], b, spent, allowance, keep_out)
                return (*kept, stop) if stop != kept[-1] else tuple(kept)
            kept.append(b)
            spent += price
        return tuple(kept)

    def reach(self, start: Point, allowance: float, keep_out: Sequence[Circle], rays: int) -> Path:
        far = math.hypot(self.width, self.depth)
        if 0 < self.cheapest < math.inf:
            far = min(far, allowance / self.cheapest)
        near = [circle for circle in keep_out if math.dist(start, circle[0]) <= far + circle[1] + 1]
        return tuple(self._stop(start, moved(start, 360 * ray / rays, far), 0, allowance, near) for ray in range(rays))

    def _stop(self, a: Point, b: Point, spent: float, allowance: float, keep_out: Sequence[Circle]) -> Point:
        """The furthest rounded point towards `b` that can be paid for."""
        if not (self.contains(a) and math.isfinite(math.dist(a, b)) and allowance > spent):
            return a
        free = self._free_run(Line(a, b), keep_out)
        distance = self._paid_run(Line(a, towards(a, b, free)), allowance - spent)
        # Rounding moves the end and so swings the whole leg: each candidate is costed as the server will cost it.
        back = 0.0
        while distance - back >= 0.005:
            for stop in _roundings(towards(a, b, distance - back)):
                if _affords(spent + self.leg(a, stop, keep_out), allowance):
                    return stop
            back = 2 * back or 0.01
        return a

    def _free_run(self, line: Line, keep_out: Sequence[Circle]) -> float:
        """How far the line goes before the side of the table or a circle stops it."""
        limits = [line.length]
        for here, pace, side in ((line.a[0], line.dx, self.width), (line.a[1], line.dy, self.depth)):
            if abs(pace) > 1e-9:
                limits.append(((side if pace > 0 else 0) - here) / pace)
        for (x, y), radius in keep_out:
            x, y = x - line.a[0], y - line.a[1]
            ahead, aside = x * line.dx + y * line.dy, x * line.dy - y * line.dx
            if ahead > SLACK and abs(aside) < radius - SLACK:
                limits.append(max(0, ahead - math.sqrt(radius**2 - aside**2)))
        return min(limits)

    def _paid_run(self, line: Line, left: float) -> float:
        for start, end, price in sorted(self._charges(line)):
            if price == math.inf:
                return start
            if price > left:
                return start + (end - start) * left / price
            left -= price
        return line.length

    def _charges(self, line: Line) -> list[Charge]:
        length = line.length
        if length < SLACK:
            return []
        near = self.index.along(line)
        met = [(each, spans) for each in near if each.feature.kind in self.rates and (spans := each.spans(line))]
        charges = self._over_terrain(line, met) if met else [(0.0, length, length * self.open)]
        # A toll is paid on reaching the line and not on leaving it, so a halt on a wall pays once.
        tolls = [(at, toll) for each in near if (toll := self.toll(each)) for at in each.crossings(line) if at > SLACK]
        if tolls:
            paved = [span for each, spans in met if each.feature.kind in self.roads for span in spans]
            # Where two walls join, the dearer is paid alone.
            due = {round(at, 5): toll for at, toll in sorted(tolls, key=lambda pair: pair[1]) if not covers(paved, at)}
            for at, toll in due.items():
                charges = [*_split(charges, at), (at, at, toll)]
        return charges

    def _over_terrain(self, line: Line, met: list[tuple[Footprint, list[Span]]]) -> list[Charge]:
        length = line.length
        stretches = [(start, end, each) for each, spans in met for start, end in spans]
        first = [stretch for stretch in stretches if stretch[0] <= SLACK]
        if self._rate_among([each for _, _, each in first]) == math.inf:
            stretches = [each for each in stretches if not (each in first and self._escapes(line, each[1], each[2]))]
        marks = sorted({0.0, length, *(at for stretch in stretches for at in stretch[:2] if 0 < at < length)})
        followed = [(begins, ends) for begins, ends, each in stretches if self._follows(each, ends - begins)]
        charges = []
        for start, end in pairwise(marks):
            under = [each for begins, ends, each in stretches if begins <= start and end <= ends]
            rate = self._rate_among(under)
            if followed and any(begins <= start and end <= ends for begins, ends in followed):
                rate = rate if any(each.feature.kind in self.roads for each in under) else math.inf
            # Brushing the corner of impassable ground is not entering it.
            if rate < math.inf or end - start > SLACK:
                charges.append((start, end, (end - start) * rate))
        if self._rate_among([each for _, ends, each in stretches if ends >= length - SLACK]) == math.inf:
            charges.append((length, length, math.inf))
        return charges

    def _follows(self, footprint: Footprint, stay: float) -> bool:
        """`stay` is from bank to bank, past the leg's ends, so that short legs and halts in midstream gain nothing."""
        feature = footprint.feature
        return feature.kind in self.crossed_only and stay > _LONGEST_CROSSING * breadth(feature)

    def _escapes(self, line: Line, out: float, footprint: Footprint) -> bool:
        """Whether a leg from impassable ground makes for its near side. Being stuck is no licence to cross a lake."""
        if self.rate(footprint) < math.inf:
            return False
        return out <= 2 * footprint.depth(line.a) + 1

    def _counts_at_a_break(self, feature: Feature) -> bool:
        return feature.kind not in self.roads or (feature.kind in self.mends and feature not in self.breaks)

    def _rate_among(self, footprints: list[Footprint]) -> float:
        if self.breaks and any(each.feature in self.breaks for each in footprints):
            footprints = [each for each in footprints if self._counts_at_a_break(each.feature)]
        if not footprints:
            return self.open
        if len(footprints) == 1:
            return self.rate(footprints[0])
        if roads := [self.rate(each) for each in footprints if each.feature.kind in self.roads]:
            return min(roads)
        return max(
            (self.rates[kind] for each in footprints if (kind := each.feature.kind) in self.rates), default=self.open
        )


def intrudes(a: Point, b: Point, circle: Circle) -> bool:
    """Whether a leg enters the circle. One that starts inside may go any way but nearer the centre."""
    (x, y), _ = circle
    return (x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1]) > SLACK and cuts_circle(a, b, circle)


def _affords(price: float, allowance: float) -> bool:
    return price < math.inf and round(price, _PLACES) <= allowance


def _split(charges: list[Charge], at: float) -> Iterator[Charge]:
    for start, end, price in charges:
        if start < at < end:
            yield start, at, price * (at - start) / (end - start)
            yield at, end, price * (end - at) / (end - start)
        else:
            yield start, end, price


def _roundings(p: Point) -> list[Point]:
    """The points with two decimals that surround `p`, nearest first."""
    xs, ys = ({math.floor(100 * value + SLACK) / 100, math.ceil(100 * value - SLACK) / 100} for value in p)
    return sorted(((x, y) for x in xs for y in ys), key=lambda q: (math.dist(p, q), q))
