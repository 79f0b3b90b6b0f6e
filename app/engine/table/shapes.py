"""Points, paths, arcs and templates: the measuring that needs no terrain."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely

Point = tuple[float, float]
Path = tuple[Point, ...]
Circle = tuple[Point, float]

# Far below anything a player can measure, so that "exactly 2 inches" survives floating point.
SLACK = 1e-6


def rounded(p: Point) -> Point:
    # Adding 0.0 turns -0.0 into 0.0.
    return round(p[0], 2) + 0.0, round(p[1], 2) + 0.0


def mean(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)


def length(path: Iterable[Point]) -> float:
    return math.fsum(math.dist(a, b) for a, b in pairwise(path))


def bearing(a: Point, b: Point) -> float:
    """Degrees clockwise from north."""
    return (math.degrees(math.atan2(b[0] - a[0], b[1] - a[1])) + 360) % 360


def moved(p: Point, bearing: float, distance: float) -> Point:
    angle = math.radians(bearing)
    return p[0] + distance * math.sin(angle), p[1] + distance * math.cos(angle)


def towards(a: Point, b: Point, distance: float) -> Point:
    """The point that far from `a` in the direction of `b`."""
    share = distance / (math.dist(a, b) or math.inf)
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def point_along(path: Sequence[Point], distance: float) -> Point:
    """The point that far along a path, or its end."""
    return between(path, 0, distance)[-1]


def between(path: Sequence[Point], start: float, end: float) -> Path:
    """The part of a path between two distances along it."""
    part, gone = [path[0]], 0.0
    for a, b in pairwise(path):
        leg = math.dist(a, b)
        if gone <= start:
            part = [b if gone + leg <= start else towards(a, b, start - gone)]
        if gone + leg > start and gone < end:
            part.append(b if gone + leg <= end + SLACK else towards(a, b, end - gone))
        gone += leg
    return tuple(part)


def paces(path: Sequence[Point], step: float) -> list[float]:
    """Distances along a path at each whole step, and its end."""
    whole = length(path)
    return [*(step * number for number in range(1, math.ceil(whole / step - SLACK))), whole]


def entering(path: Sequence[Point], circle: Circle) -> float | None:
    """How far along a path it is first within the circle."""
    (x, y), radius = circle
    gone = 0.0
    for a, b in pairwise(path):
        leg = math.dist(a, b)
        if math.dist(a, (x, y)) <= radius:
            return gone
        if math.dist(closest(a, b, (x, y)), (x, y)) <= radius:
            ahead = ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / leg
            return gone + ahead - math.sqrt(max(0, radius**2 - math.dist(a, (x, y)) ** 2 + ahead**2))
        gone += leg
    return gone if math.dist(path[-1], (x, y)) <= radius else None


def gap(a: Point, b: Point, c: Point, d: Point) -> float:
    """The least distance between the line from `a` to `b` and that from `c` to `d`."""

    def parts(p: Point, q: Point, r: Point, s: Point) -> bool:
        sides = [(q[0] - p[0]) * (each[1] - p[1]) - (q[1] - p[1]) * (each[0] - p[0]) for each in (r, s)]
        return sides[0] * sides[1] < 0

    if parts(a, b, c, d) and parts(c, d, a, b):
        return 0.0
    return min(math.dist(p, closest(*line, p)) for line, ends in (((a, b), (c, d)), ((c, d), (a, b))) for p in ends)


def closest(a: Point, b: Point, p: Point) -> Point:
    """The point between `a` and `b` that is nearest to `p`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along, whole = (p[0] - a[0]) * dx + (p[1] - a[1]) * dy, dx * dx + dy * dy
    if along <= 0:
        return a
    if along >= whole:
        return b
    return a[0] + dx * along / whole, a[1] + dy * along / whole


def cuts_circle(a: Point, b: Point, circle: Circle) -> bool:
    """Whether any of the line from `a` to `b` is inside the circle. Brushing the rim is not."""
    centre, radius = circle
    return math.dist(closest(a, b, centre), centre) < radius - SLACK


def in_arc(at: Point, facing: float, width_degrees: float, target: Point) -> bool:
    """Whether the target is in an arc of that whole width, half on each side of the facing."""
    return at == target or abs((bearing(at, target) - facing + 180) % 360 - 180) <= width_degrees / 2 + SLACK


def fits_circle(points: Iterable[Point], diameter: float) -> bool:
    spots = list(points)
    if len(spots) < 2:
        return True
    middle, radius = mean(spots), diameter / 2 + SLACK
    if all(math.dist(middle, spot) <= radius for spot in spots):
        return True
    return bool(shapely.minimum_bounding_radius(shapely.LineString(spots)) <= radius)


def chained(points: Iterable[Point], link: float) -> bool:
    """Whether steps of at most `link` join all the points into one group."""
    apart = list(points)
    joined = [apart.pop()] if apart else []
    while joined and apart:
        here = joined.pop()
        joined += [p for p in apart if math.dist(here, p) <= link + SLACK]
        apart = [p for p in apart if math.dist(here, p) > link + SLACK]
    return not apart


def in_blast(centre: Point, radius: float, point: Point, base_radius: float = 0) -> bool:
    return math.dist(centre, point) <= radius + base_radius + SLACK


def bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    """West, south, east and north."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def place(p: Point) -> str:
    """A point as markers and forms carry it: "12.5,30"."""
    return ",".join(f"{value:.2f}".rstrip("0").rstrip(".") for value in rounded(p))


def point_of(text: str) -> Point | None:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        return None
    return (x, y) if math.isfinite(x) and math.isfinite(y) else None
